//! Where each stored thing is, and the careful reading and changing of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::{Saves, Score, Scores};
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::platform::disk::{Disk, Lock, file_name, folder_of};
use crate::platform::folders::Folders;
use crate::replay::Record;

/// In the name of a file or folder that was of no use, and was moved out of the way.
pub const KEPT: &str = ".kept-";
const LOCK: &str = ".lock";

/// Something kept in a file of its own. With no file, it has its default.
pub trait Stored: Default {
    const NAME: &str;
    const MAX_BYTES: u64;

    fn folder(folders: &Folders) -> &Path {
        &folders.data
    }

    fn decode(bytes: &[u8]) -> Result<Self, Fault>;
    fn encode(&self) -> Vec<u8>;
}

#[derive(Clone)]
pub struct Files {
    pub disk: Disk,
    folders: Folders,
    /// Where to say what the player should know.
    notices: Sender<String>,
}

impl Files {
    pub fn new(disk: Disk, folders: Folders, notices: Sender<String>) -> Files {
        Files { disk, folders, notices }
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folders.data.clone()
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.folders.data.join("levels")
    }

    pub fn themes_folder(&self) -> PathBuf {
        self.folders.data.join("themes")
    }

    pub fn replay_path(&self, id: u64) -> PathBuf {
        self.folders.data.join("replays").join(format!("{id:016x}.{}", Record::EXTENSION))
    }

    /// For the replay of a level's best.
    pub fn best_path(&self, id: u64) -> PathBuf {
        self.folders.data.join("bests").join(format!("{id:016x}.{}", Record::EXTENSION))
    }

    pub fn path<T: Stored>(&self) -> PathBuf {
        T::folder(&self.folders).join(T::NAME)
    }

    pub fn saves(&self) -> Saves {
        Saves::new(self.disk.clone(), &self.folders)
    }

    pub fn tell(&self, notice: impl ToString) {
        _ = self.notices.send(notice.to_string());
    }

    pub fn tell_unsaved(&self, error: &FileError) {
        self.tell(tr!("Could not save {0}", error));
    }

    /// What is stored, or the default with a notice if that cannot be had.
    pub fn load<T: Stored>(&self) -> T {
        self.read().unwrap_or_else(|error| {
            self.tell(error);
            T::default()
        })
    }

    /// Changes a file as it now is on disk, so that two copies of the game lose nothing of each other's.
    pub fn update<T: Stored, R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R, FileError> {
        let _lock = lock(&self.disk, T::folder(&self.folders))?;
        self.update_locked(change)
    }

    fn update_locked<T: Stored, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, FileError> {
        let (result, bytes) = self.changed_bytes(change)?;
        if let Some(bytes) = bytes {
            self.disk.replace(&self.path::<T>(), &bytes)?;
        }
        Ok(result)
    }

    /// What `change` returns, and what the file would hold afterwards if that differs. It writes nothing.
    pub fn changed_bytes<T: Stored, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<(R, Option<Vec<u8>>), FileError> {
        let mut stored = self.read::<T>()?;
        let before = stored.encode();
        let result = change(&mut stored);
        let after = stored.encode();
        if after.len() as u64 > T::MAX_BYTES {
            return Err(Fault::too_large(T::MAX_BYTES).in_file(&self.path::<T>()));
        }
        Ok((result, (after != before).then_some(after)))
    }

    /// Keeps every other copy of the game from changing any stored file.
    pub fn lock_all(&self) -> Result<Vec<Lock>, FileError> {
        let Folders { config, data } = &self.folders;
        BTreeSet::from([config, data]).into_iter().map(|folder| lock(&self.disk, folder)).collect()
    }

    /// A damaged file is kept aside. One that cannot be read or moved, or that is from a newer
    /// Carom, is an error, so that it is never written over.
    pub fn read<T: Stored>(&self) -> Result<T, FileError> {
        let path = self.path::<T>();
        let decoded = match self.disk.read_file(&path, T::MAX_BYTES + 1)? {
            None => return Ok(T::default()),
            Some(bytes) if bytes.len() as u64 > T::MAX_BYTES => Err(Fault::too_large(T::MAX_BYTES)),
            Some(bytes) => T::decode(&bytes),
        };
        match decoded {
            Ok(stored) => Ok(stored),
            Err(fault) if fault.is_newer => Err(fault.in_file(&path)),
            Err(fault) => self.keep_aside(&path, fault.in_file(&path)).map(|()| T::default()),
        }
    }

    pub fn keep_aside(&self, path: &Path, why: FileError) -> Result<(), FileError> {
        let mut names = (1..1000).map(|number| format!("{}{KEPT}{number}", file_name(path)));
        let name = names.find(|name| !self.disk.is_taken(&path.with_file_name(name)));
        let name = name.ok_or_else(|| why.clone())?;
        self.disk.rename(path, &path.with_file_name(&name)).map_err(|_| why.clone())?;
        self.tell(tr!("{0}. It is kept as {1}.", why, name));
        Ok(())
    }

    /// A replay is named by its hash, so one that is there already is the same.
    pub fn save_replay(&self, path: &Path, replay: &Record) -> Result<(), FileError> {
        if let Ok(Some(_)) = self.disk.info(path) {
            return Ok(());
        }
        self.disk.create_folder(folder_of(path))?;
        replay.save(&self.disk, path)
    }

    /// It can be done again, and then writes whatever failed the first time.
    pub fn add_score(&self, score: Score, replay: &Record) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.folders.data)?;
        let replay_saved = self.save_replay(&self.replay_path(score.replay), replay);
        // The score is worth keeping even if its replay cannot be.
        let dropped = self.update_locked(|scores: &mut Scores| {
            scores
                .add(&replay.setup, score)
                .filter(|dropped| scores.with_replay(dropped.replay).is_none())
        })?;
        if let Some(dropped) = dropped {
            _ = self.disk.remove(&self.replay_path(dropped.replay));
        }
        replay_saved
    }

    /// Removes what a crash left behind, unless another copy of the game is writing.
    pub fn tidy(&self) {
        let Folders { config, data } = &self.folders;
        if let Some(_lock) = self.disk.try_lock(&config.join(LOCK)) {
            self.disk.remove_temporaries(config);
        }
        if let Some(_lock) = self.disk.try_lock(&data.join(LOCK)) {
            for folder in [
                data,
                folder_of(&self.replay_path(0)),
                folder_of(&self.best_path(0)),
                &self.levels_folder(),
            ] {
                self.disk.remove_temporaries(folder);
            }
            self.saves().tidy();
        }
    }
}

/// Makes a folder if need be, and keeps every other copy of the game from changing what is in it.
pub fn lock(disk: &Disk, folder: &Path) -> Result<Lock, FileError> {
    disk.create_folder(folder)?;
    disk.lock(&folder.join(LOCK))
}

pub fn check_version(found: u64, known: u64) -> Result<(), Fault> {
    if found > known {
        return Err(Fault::newer(tr!(
            "it is from a newer Carom: it has version {0}, and this one knows {1}",
            found,
            known
        )));
    }
    Ok(())
}
