//! Saved games. Each has its own folder, so a new game never overwrites an old one.
//!
//! A folder has a small *head* file, which every autosave replaces, and *blob* files that are
//! written once: the levels, and each finished minute of inputs. A blob is written before the head
//! that refers to it, and is removed only after a head that does not refer to it has been written.
//! A crash therefore never leaves a head without its blobs.

mod head;
mod load;
mod packed;
mod ticket;
mod v1;
mod write;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::disk::{Disk, file_name};
use super::files::MOVED_ASIDE_MARKER;
use crate::file::{Diagnostic, FileError, crc32};
use crate::game::{Difficulty, Mode};
use crate::platform::clock::Timestamp;
use crate::platform::files::{FileInfo, FileKind};
use crate::platform::folders::Folders;
use crate::replay::{Record, RunState, SetId};
pub(super) use head::HEAD_FILE_NAME;
use head::HeadFile;
pub use load::LoadResult;
pub use packed::PackedSave;
pub use ticket::SaveTicket;

/// The most people who can take turns.
pub const MAX_TURN_PLAYERS: usize = 4;
/// How many replaced saves are kept for each mode and set. A save is *replaced* once another save
/// of its mode and set has been played more recently.
const REPLACED_SAVES_KEPT: usize = 5;

/// The contents of a save.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The title of the level set.
    pub title: String,
    /// One run for each player who takes turns.
    pub runs: Vec<RunState>,
    /// The index in `runs` of the player whose turn it is.
    pub turn: usize,
    /// The time of the last player action in this game.
    pub played_at: Timestamp,
    /// Counts the players' actions since the game was started or continued. It shows whether there
    /// is anything new to save, without trusting the clock. It is not stored.
    pub activity: u64,
}

/// The summary of a save that lists show.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveInfo {
    pub mode: Mode,
    pub set: SetId,
    pub title: String,
    /// The name that the player has given the save, or an empty string.
    pub name: String,
    pub difficulty: Difficulty,
    /// The number of players who take turns.
    pub player_count: usize,
    /// The level number, from 1, and the score. `None` for a version 1 save.
    pub level_and_score: Option<(usize, u64)>,
    /// Whether the game has ended, so that only its scores remain to be entered.
    pub is_over: bool,
    /// Whether another save of the same mode and set has been played since.
    pub is_replaced: bool,
    pub played: LastPlayed,
    /// The save's folder, or the single file of a version 1 save.
    pub path: PathBuf,
    /// Distinguishes this save from earlier and later ones at the same path.
    checksum: u32,
}

/// When a save was last played. These values sort in the true order of play, even if the system
/// clock has been set back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LastPlayed {
    /// Increases by one whenever the system clock is found to be behind an earlier save. It is
    /// compared before `at`.
    epoch: u32,
    pub at: Timestamp,
}

#[derive(Clone, Debug)]
pub enum SaveError {
    /// The save may be intact, and may load later or in a newer Carom.
    Unreadable(FileError),
    Damaged {
        save: PathBuf,
        error: Box<FileError>,
    },
}

#[derive(Clone)]
pub struct Saves {
    disk: Disk,
    data_folder: PathBuf,
}

impl SaveInfo {
    pub fn is_of(&self, mode: Mode, set: &SetId) -> bool {
        self.mode == mode && self.set == *set
    }

    fn score(&self) -> u64 {
        self.level_and_score.map_or(0, |(_, score)| score)
    }
}

impl LastPlayed {
    /// Returns the time `at`, in an epoch that makes it sort after `self`.
    fn followed_by(self, at: Timestamp) -> LastPlayed {
        let epoch = if at <= self.at { self.epoch.saturating_add(1) } else { self.epoch };
        LastPlayed { epoch, at }
    }
}

impl SaveError {
    fn damaged(save: &Path) -> impl Fn(Diagnostic) -> SaveError {
        |diagnostic| {
            let error = diagnostic.in_file(save);
            if error.diagnostic.is_newer {
                SaveError::Unreadable(error)
            } else {
                SaveError::Damaged { save: save.into(), error: error.into() }
            }
        }
    }

    pub fn into_file_error(self) -> FileError {
        match self {
            SaveError::Unreadable(error) => error,
            SaveError::Damaged { error, .. } => *error,
        }
    }
}

impl From<FileError> for SaveError {
    fn from(error: FileError) -> SaveError {
        SaveError::Unreadable(error)
    }
}

impl Saves {
    pub fn new(disk: Disk, folders: &Folders) -> Saves {
        Saves { disk, data_folder: folders.data.clone() }
    }

    /// Lists the saves, most recently played first, followed by an error for each that cannot be
    /// read. It changes nothing on disk.
    pub fn list(&self) -> Vec<Result<SaveInfo, SaveError>> {
        let mut saves = Vec::new();
        let mut migrated = Vec::new();
        match self.list_save_folders() {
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
        match self.read_version_1() {
            Ok(Some(old)) if !migrated.contains(&old.info.checksum) => saves.push(Ok(old.info)),
            Ok(_) => {}
            Err(error) => saves.push(Err(error)),
        }
        saves.sort_by_key(|save| Reverse(save.as_ref().ok().map(|save| save.played)));
        let mut seen = HashSet::new();
        for save in saves.iter_mut().flatten() {
            let is_newest = seen.insert(folder_prefix(save.mode, &save.set));
            save.is_replaced = !is_newest;
        }
        saves
    }

    /// Returns the replaced saves of a mode and set that are no longer worth keeping.
    ///
    /// These saves are kept: the latest few, any that the player has named, and the one with the
    /// highest score, so that a few short attempts do not push out a long run. A game that is over
    /// is never kept.
    pub(super) fn excess_saves(&self, mode: Mode, set: &SetId) -> Vec<SaveInfo> {
        let all = self.list().into_iter().flatten();
        let replaced = all.filter(|save| save.is_replaced && save.is_of(mode, set));
        let (mut excess, unfinished): (Vec<_>, Vec<_>) = replaced.partition(|save| save.is_over);
        let best = unfinished.iter().min_by_key(|save| Reverse(save.score()));
        let older = unfinished.iter().filter(|save| save.name.is_empty()).skip(REPLACED_SAVES_KEPT);
        excess.extend(older.filter(|&save| Some(save) != best).cloned());
        excess
    }

    /// Returns when the most recent save was played.
    fn most_recent_play(&self) -> LastPlayed {
        self.list().into_iter().flatten().next().map(|save| save.played).unwrap_or_default()
    }

    pub(super) fn root(&self) -> PathBuf {
        self.data_folder.join("saves")
    }

    fn list_save_folders(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut folders = Vec::new();
        for path in self.disk.list(&self.root())? {
            let is_folder =
                matches!(self.disk.info(&path)?, Some(FileInfo { kind: FileKind::Folder, .. }));
            if is_folder && !file_name(&path).contains(MOVED_ASIDE_MARKER) {
                folders.push(path);
            }
        }
        Ok(folders)
    }

    fn read_head(&self, folder: &Path) -> Result<Option<HeadFile>, SaveError> {
        let bytes =
            self.disk.read_file(&folder.join(head::HEAD_FILE_NAME), Record::MAX_FILE_BYTES)?;
        bytes.map(|bytes| HeadFile::decode(&bytes).map_err(SaveError::damaged(folder))).transpose()
    }
}

/// Returns the prefix that the folder names of all saves of this mode and set share.
fn folder_prefix(mode: Mode, set: &SetId) -> String {
    format!("{mode}-{:08x}", crc32(set.as_str().as_bytes())).to_lowercase()
}
