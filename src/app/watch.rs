//! A level set's file, read again whenever it changes.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::file::FileError;
use crate::level::{self, LevelSet};

pub struct Watch {
    pub path: PathBuf,
    read_at: Option<SystemTime>,
    set: Option<LevelSet>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Watch {
        Watch { path, read_at: None, set: None }
    }

    /// The set as it last read well. A change that breaks it is an error once.
    pub fn latest(&mut self) -> Result<Option<&LevelSet>, FileError> {
        // An editor may remove the file for a moment while it saves, and a pipe cannot be read twice.
        let modified = fs::metadata(&self.path)
            .ok()
            .filter(fs::Metadata::is_file)
            .and_then(|file| file.modified().ok());
        if modified.is_some() && std::mem::replace(&mut self.read_at, modified) != modified {
            self.set = Some(level::load(&self.path)?.set);
        }
        Ok(self.set.as_ref())
    }
}
