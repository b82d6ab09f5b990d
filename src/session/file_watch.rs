//! A level set's file, read again when it changes.

use std::path::{Path, PathBuf};

use crate::file::FileError;
use crate::level::{self, LevelSet};
use crate::platform::disk::{Disk, Info, Kind};

#[derive(Clone)]
pub struct FileWatch {
    path: PathBuf,
    /// The file when its levels were taken, and when it was last looked at.
    first: Option<Info>,
    last: Option<Info>,
    /// The level that was in play then.
    level: Option<usize>,
}

impl FileWatch {
    pub fn new(path: &Path) -> FileWatch {
        FileWatch { path: path.to_owned(), first: None, last: None, level: None }
    }

    /// Call when a game begins.
    pub fn begin(self, disk: &Disk) -> FileWatch {
        let info = file_info(disk, &self.path);
        FileWatch { first: self.first.or(info), last: info, level: None, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The set, if the file has changed. Once it has, it is read at each new `level` too, since
    /// the run still has that level as it was. A change that breaks the file is an error once.
    pub fn look(&mut self, disk: &Disk, level: usize) -> Result<Option<LevelSet>, FileError> {
        // An editor may remove the file for a moment while it saves.
        let Some(info) = file_info(disk, &self.path) else { return Ok(None) };
        let is_new_level = self.level.replace(level) != Some(level);
        if self.last.replace(info) != Some(info) {
            level::load(disk, &self.path).map(|loaded| Some(loaded.set))
        } else if is_new_level && self.first != self.last {
            Ok(level::load(disk, &self.path).ok().map(|loaded| loaded.set))
        } else {
            Ok(None)
        }
    }
}

/// `None` for a pipe too, which cannot be read twice.
fn file_info(disk: &Disk, path: &Path) -> Option<Info> {
    disk.info(path).ok().flatten().filter(|info| info.kind == Kind::File)
}
