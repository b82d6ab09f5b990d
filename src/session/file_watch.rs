//! Watching a level set's file, to reload it when it changes.

use std::path::{Path, PathBuf};

use crate::file::FileError;
use crate::level::LevelSet;
use crate::platform::files::{FileInfo, FileKind};
use crate::store::disk::Disk;

#[derive(Clone)]
pub struct FileWatch {
    path: PathBuf,
    /// The file's size and modification time when the game's levels were read from it.
    initial_info: Option<FileInfo>,
    /// The file's size and modification time at the last poll.
    last_info: Option<FileInfo>,
    /// The index of the level that was in play at the last poll.
    level: Option<usize>,
}

impl FileWatch {
    pub fn new(path: &Path) -> FileWatch {
        FileWatch { path: path.to_owned(), initial_info: None, last_info: None, level: None }
    }

    /// Starts watching from the file's current state. Call this when a game begins. A game that is
    /// played again reuses the old levels, so `initial_info` is kept if it is already set.
    pub fn begin(self, disk: &Disk) -> FileWatch {
        let info = file_info(disk, &self.path);
        FileWatch { initial_info: self.initial_info.or(info), last_info: info, level: None, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the reloaded set if the file has changed. After any change, the set is also reloaded
    /// whenever `level` changes, because the run still holds the old version of that level. A
    /// change that makes the file invalid is returned as an error only once.
    pub fn poll(&mut self, disk: &Disk, level: usize) -> Result<Option<LevelSet>, FileError> {
        // An editor may remove the file for a moment while it saves.
        let Some(info) = file_info(disk, &self.path) else { return Ok(None) };
        let is_new_level = self.level != Some(level);
        let has_file_changed = self.last_info != Some(info);
        self.level = Some(level);
        self.last_info = Some(info);
        if has_file_changed {
            disk.load_levels(&self.path).map(|loaded| Some(loaded.set))
        } else if is_new_level && self.initial_info != self.last_info {
            Ok(disk.load_levels(&self.path).ok().map(|loaded| loaded.set))
        } else {
            Ok(None)
        }
    }
}

/// Returns `None` if the file is missing or is a pipe, which cannot be read twice.
fn file_info(disk: &Disk, path: &Path) -> Option<FileInfo> {
    disk.info(path).ok().flatten().filter(|info| info.kind == FileKind::File)
}
