//! Files that the player keeps under a name that they choose: level sets, replays and GIFs.

use std::path::PathBuf;

use super::Store;
use super::disk::portable_name;
use super::files::lock;
use super::library::files_in;
use crate::file::{Diagnostic, FileError};
use crate::language::tr;
use crate::replay::Record;

/// This leaves room for a number within every system's limit on file names, in any alphabet.
const MAX_NAME_CHARS: usize = 50;
const MAX_FILES_WITH_SAME_NAME: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeptFileKind {
    Set,
    Replay,
    Gif,
}

impl Store {
    pub fn data_folder(&self) -> PathBuf {
        self.files.data_folder()
    }

    fn folder_and_extension(&self, kind: KeptFileKind) -> (PathBuf, &'static str) {
        match kind {
            KeptFileKind::Set => (self.levels_folder(), "toml"),
            KeptFileKind::Replay => (self.data_folder().join("kept"), Record::EXTENSION),
            KeptFileKind::Gif => (self.data_folder().join("gifs"), "gif"),
        }
    }

    /// Writes a file and returns its path. If a different file has that name, a number is added, so
    /// nothing is overwritten. If an identical file has it, that file's path is returned.
    pub fn keep(&self, kind: KeptFileKind, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let (folder, extension) = self.folder_and_extension(kind);
        let disk = self.disk();
        let shortened: String = name.chars().take(MAX_NAME_CHARS).collect();
        let name = portable_name(&shortened);
        let _lock = lock(disk, &self.data_folder())?;
        disk.create_folder(&folder)?;
        for number in 1..=MAX_FILES_WITH_SAME_NAME {
            let suffix = if number == 1 { String::new() } else { format!(" {number}") };
            let path = folder.join(format!("{name}{suffix}.{extension}"));
            if !disk.is_taken(&path) {
                return disk.replace(&path, bytes).map(|()| path);
            }
            let existing = disk.read_file(&path, bytes.len() as u64 + 1);
            if existing.is_ok_and(|old| old.as_deref() == Some(bytes)) {
                return Ok(path);
            }
        }
        Err(Diagnostic::new(tr!("too many files are named {0}", name)).in_file(&folder))
    }

    pub fn kept_replays(&self) -> Vec<PathBuf> {
        files_in(self.disk(), &self.folder_and_extension(KeptFileKind::Replay).0)
    }
}
