//! Knows the paths of the stored files, and reads and changes them without losing data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::disk::{Disk, file_name};
use super::{Saves, Score, Scores};
use crate::file::{Diagnostic, FileError, Problem};
use crate::language::tr;
use crate::platform::files::{Lock, folder_of};
use crate::platform::folders::Folders;
use crate::replay::Record;

/// A damaged file or folder is *moved aside*: it is renamed to its old name, this marker and a
/// number.
pub const MOVED_ASIDE_MARKER: &str = ".kept-";
/// The most damaged copies of one file that can be moved aside.
const MAX_MOVED_ASIDE: u32 = 999;
pub const LOCK_FILE_NAME: &str = ".lock";

/// A value that is stored in its own file. If the file is missing, the value is the default.
pub trait Stored: Default {
    const NAME: &str;
    const MAX_BYTES: u64;

    fn folder(folders: &Folders) -> &Path {
        &folders.data
    }

    fn decode(bytes: &[u8]) -> Result<Self, Diagnostic>;
    fn encode(&self) -> Vec<u8>;
}

/// Access to the stored files. It can be cloned and sent to the background writer.
#[derive(Clone)]
pub struct Files {
    pub disk: Disk,
    folders: Folders,
    /// The channel for messages to the player.
    notices: Sender<Problem>,
}

impl Files {
    pub fn new(disk: Disk, folders: Folders, notices: Sender<Problem>) -> Files {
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

    /// Returns the path for the replay of a level's best time or score.
    pub fn best_replay_path(&self, id: u64) -> PathBuf {
        self.folders.data.join("bests").join(format!("{id:016x}.{}", Record::EXTENSION))
    }

    pub fn path<T: Stored>(&self) -> PathBuf {
        T::folder(&self.folders).join(T::NAME)
    }

    pub fn saves(&self) -> Saves {
        Saves::new(self.disk.clone(), &self.folders)
    }

    pub fn notify(&self, problem: impl Into<Problem>) {
        _ = self.notices.send(problem.into());
    }

    pub fn notify_save_failed(&self, error: &FileError) {
        self.notify(Problem::with_context(tr("Saving failed."), error.clone()));
    }

    /// Reads a stored value. On an error, it sends a notice and returns the default.
    pub fn load<T: Stored>(&self) -> T {
        self.read().unwrap_or_else(|error| {
            self.notify(error);
            T::default()
        })
    }

    /// Locks, reads, changes and writes a file, so that two instances of the game do not lose each
    /// other's changes.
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

    /// Applies `change` without writing anything. Returns its result, and the file's new contents
    /// if they differ from the old.
    pub fn changed_bytes<T: Stored, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<(R, Option<Vec<u8>>), FileError> {
        let mut stored = self.read::<T>()?;
        let before = stored.encode();
        let result = change(&mut stored);
        let after = stored.encode();
        if after.len() as u64 > T::MAX_BYTES {
            return Err(Diagnostic::too_large(T::MAX_BYTES).in_file(&self.path::<T>()));
        }
        Ok((result, (after != before).then_some(after)))
    }

    /// Stops other instances of the game from changing any stored file while the locks are held.
    pub fn lock_all(&self) -> Result<Vec<Lock>, FileError> {
        let Folders { config, data } = &self.folders;
        BTreeSet::from([config, data]).into_iter().map(|folder| lock(&self.disk, folder)).collect()
    }

    /// Reads a stored value. If the file is damaged, it is moved aside and the default is returned.
    /// If the file cannot be read or moved, or is from a newer Carom, this returns an error, so
    /// that the file is never overwritten.
    pub fn read<T: Stored>(&self) -> Result<T, FileError> {
        let path = self.path::<T>();
        let decoded = match self.disk.read_file(&path, T::MAX_BYTES + 1)? {
            None => return Ok(T::default()),
            Some(bytes) if bytes.len() as u64 > T::MAX_BYTES => {
                Err(Diagnostic::too_large(T::MAX_BYTES))
            }
            Some(bytes) => T::decode(&bytes),
        };
        match decoded {
            Ok(stored) => Ok(stored),
            Err(diagnostic) if diagnostic.is_newer => Err(diagnostic.in_file(&path)),
            Err(diagnostic) => {
                self.move_aside(&path, diagnostic.in_file(&path)).map(|()| T::default())
            }
        }
    }

    /// Renames a damaged file so that it is not overwritten, and notifies the player.
    pub fn move_aside(&self, path: &Path, error: FileError) -> Result<(), FileError> {
        let mut names = (1..=MAX_MOVED_ASIDE)
            .map(|number| format!("{}{MOVED_ASIDE_MARKER}{number}", file_name(path)));
        let name = names.find(|name| !self.disk.is_taken(&path.with_file_name(name)));
        let name = name.ok_or_else(|| error.clone())?;
        self.disk.rename(path, &path.with_file_name(&name)).map_err(|_| error.clone())?;
        self.notify(Problem {
            message: tr!(
                "{0}: the file was damaged, so Carom has set it aside and carried on without it.",
                super::problem::display_name(path)
            ),
            details: tr!("{0}. It is kept as {1}.", error, name),
        });
        Ok(())
    }

    /// Writes a replay unless its file exists. The file's name is a hash, so an existing file holds
    /// the same replay.
    pub fn save_replay(&self, path: &Path, replay: &Record) -> Result<(), FileError> {
        if let Ok(Some(_)) = self.disk.info(path) {
            return Ok(());
        }
        self.disk.create_folder(folder_of(path))?;
        replay.save(&self.disk, path)
    }

    /// Stores a score and its replay. Calling it again writes whatever failed the first time.
    pub fn add_score(&self, score: Score, replay: &Record) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.folders.data)?;
        let replay_saved = self.save_replay(&self.replay_path(score.replay), replay);
        // Store the score even if its replay could not be written.
        let unused_replay = self.update_locked(|scores: &mut Scores| {
            let dropped = scores.add(&replay.setup, score)?;
            let is_in_use = scores.find_by_replay_id(dropped.replay).is_some();
            if is_in_use { None } else { Some(dropped.replay) }
        })?;
        if let Some(id) = unused_replay {
            _ = self.disk.remove(&self.replay_path(id));
        }
        replay_saved
    }

    /// Removes the files that a crash left behind, unless another instance of the game is writing.
    pub fn clean_up(&self) {
        let Folders { config, data } = &self.folders;
        if let Some(_lock) = self.disk.try_lock(&config.join(LOCK_FILE_NAME)) {
            self.disk.remove_temporaries(config);
        }
        if let Some(_lock) = self.disk.try_lock(&data.join(LOCK_FILE_NAME)) {
            for folder in [
                data,
                folder_of(&self.replay_path(0)),
                folder_of(&self.best_replay_path(0)),
                &self.levels_folder(),
            ] {
                self.disk.remove_temporaries(folder);
            }
            self.saves().clean_up();
        }
    }
}

/// Creates a folder if necessary, and locks it against changes by other instances of the game.
pub fn lock(disk: &Disk, folder: &Path) -> Result<Lock, FileError> {
    disk.create_folder(folder)?;
    disk.lock(&folder.join(LOCK_FILE_NAME))
}

pub fn check_version(found: u64, known: u64) -> Result<(), Diagnostic> {
    if found > known {
        return Err(Diagnostic::newer(tr!(
            "it is from a newer Carom: it has version {0}, and this one knows {1}",
            found,
            known
        )));
    }
    Ok(())
}
