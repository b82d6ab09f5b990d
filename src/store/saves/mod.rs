//! Games to continue: a folder for each mode and set.
//!
//! A folder has a small *head*, which every autosave replaces, and *blobs* that are written once:
//! the levels, and each finished minute of inputs. Blobs are written before the head that
//! names them, and removed after the head that does not.

mod head;
mod load;
mod v1;
mod write;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::files::KEPT;
use crate::file::{Fault, FileError, crc32};
use crate::game::{Difficulty, Mode};
use crate::platform::clock::Timestamp;
use crate::platform::disk::{Disk, Info, Kind, file_name};
use crate::platform::folders::Folders;
use crate::replay::{Record, RunState, SetId};
use head::HeadFile;
pub use load::Loaded;

/// The most people who can take turns.
pub const MAX_TURNS: usize = 4;

/// All that a save holds.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// Of the set.
    pub title: String,
    /// One for each of the people taking turns.
    pub runs: Vec<RunState>,
    pub turn: usize,
    /// When a player last did anything in it.
    pub played_at: Timestamp,
}

/// What a list shows of a save.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveInfo {
    pub mode: Mode,
    pub set: SetId,
    pub title: String,
    pub difficulty: Difficulty,
    pub people: usize,
    /// The level, from 1, and the score. A save of version 1 does not say.
    pub standing: Option<(usize, u64)>,
    /// All that is left of it is to enter its scores.
    pub is_over: bool,
    pub played_at: Timestamp,
    /// Its folder, or the one file of version 1.
    path: PathBuf,
    /// Tells it from what was there before, or will be.
    checksum: u32,
}

/// A game's right to write its save. It replaces only what it wrote itself, and what the
/// player continued or chose to replace.
#[derive(Clone, Debug)]
pub struct SaveTicket {
    /// The start of its folder's name.
    slot: String,
    writer: u64,
    replaces: Option<SaveInfo>,
    /// The `played_at` of what it last knew to be on disk.
    saved_up_to: Arc<Mutex<Timestamp>>,
}

#[derive(Clone, Debug)]
pub enum SaveError {
    /// It may be whole, and work another time.
    Unreadable(FileError),
    Damaged {
        save: PathBuf,
        error: FileError,
    },
}

#[derive(Clone)]
pub struct Saves {
    disk: Disk,
    data: PathBuf,
}

impl SaveTicket {
    pub fn new(mode: Mode, set: &SetId, replaces: Option<SaveInfo>) -> SaveTicket {
        let slot = format!("{mode}-{:08x}", crc32(set.to_string().as_bytes()));
        let saved_up_to =
            Arc::new(Mutex::new(replaces.as_ref().map(|save| save.played_at).unwrap_or_default()));
        SaveTicket {
            slot: slot.to_lowercase(),
            writer: crate::platform::fresh_seed(),
            replaces,
            saved_up_to,
        }
    }
}

impl SaveError {
    fn damaged(save: &Path) -> impl Fn(Fault) -> SaveError {
        |fault| SaveError::Damaged { save: save.to_owned(), error: fault.in_file(save) }
    }

    pub fn into_file_error(self) -> FileError {
        let (SaveError::Unreadable(error) | SaveError::Damaged { error, .. }) = self;
        error
    }
}

impl From<FileError> for SaveError {
    fn from(error: FileError) -> SaveError {
        SaveError::Unreadable(error)
    }
}

impl Saves {
    pub fn new(disk: Disk, folders: &Folders) -> Saves {
        Saves { disk, data: folders.data.clone() }
    }

    /// The last played first, and then those that cannot be read. It changes nothing on disk.
    pub fn list(&self) -> Vec<Result<SaveInfo, SaveError>> {
        let (mut saves, mut migrated) = (Vec::new(), Vec::new());
        match self.folders() {
            Ok(folders) => {
                for folder in folders {
                    match self.read_head(&folder) {
                        Ok(Some(file)) => {
                            migrated.extend(file.head.migrated);
                            saves.push(Ok(file.info(&folder)));
                        }
                        Ok(None) => {}
                        Err(error) => saves.push(Err(error)),
                    }
                }
            }
            Err(error) => saves.push(Err(error.into())),
        }
        match self.read_old() {
            Ok(Some(old)) if !migrated.contains(&old.info.checksum) => saves.push(Ok(old.info)),
            Ok(_) => {}
            Err(error) => saves.push(Err(error)),
        }
        saves.sort_by_key(|save| Reverse(save.as_ref().ok().map(|save| save.played_at)));
        saves
    }

    fn root(&self) -> PathBuf {
        self.data.join("saves")
    }

    fn folders(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut folders = Vec::new();
        for path in self.disk.list(&self.root())? {
            let is_folder = matches!(self.disk.info(&path)?, Some(Info { kind: Kind::Folder, .. }));
            if is_folder && !file_name(&path).contains(KEPT) {
                folders.push(path);
            }
        }
        Ok(folders)
    }

    fn read_head(&self, folder: &Path) -> Result<Option<HeadFile>, SaveError> {
        let bytes = self.disk.read_file(&folder.join(head::NAME), Record::MAX_FILE_BYTES)?;
        bytes.map(|bytes| HeadFile::decode(&bytes).map_err(SaveError::damaged(folder))).transpose()
    }
}
