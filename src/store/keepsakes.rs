//! What the player keeps under a name of their own: sets, replays and GIFs.

use std::path::PathBuf;

use super::Store;
use super::files::lock;
use super::library::files_in;
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::platform::disk::portable_name;
use crate::replay::Record;

/// It leaves room for a number within any system's limit, in any script.
const LONGEST_NAME: usize = 50;
const MOST_NAMESAKES: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keepsake {
    Set,
    Replay,
    Gif,
}

impl Store {
    pub fn data_folder(&self) -> PathBuf {
        self.files.data_folder()
    }

    fn home_of(&self, kind: Keepsake) -> (PathBuf, &'static str) {
        match kind {
            Keepsake::Set => (self.levels_folder(), "toml"),
            Keepsake::Replay => (self.data_folder().join("kept"), Record::EXTENSION),
            Keepsake::Gif => (self.data_folder().join("gifs"), "gif"),
        }
    }

    /// Returns its file. A name that something else has gets a number, so nothing is replaced.
    pub fn keep(&self, kind: Keepsake, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let ((folder, extension), disk) = (self.home_of(kind), self.disk());
        let name = portable_name(&String::from_iter(name.chars().take(LONGEST_NAME)));
        let _lock = lock(disk, &self.data_folder())?;
        disk.create_folder(&folder)?;
        for number in 1..=MOST_NAMESAKES {
            let suffix = if number == 1 { String::new() } else { format!(" {number}") };
            let path = folder.join(format!("{name}{suffix}.{extension}"));
            if !disk.is_taken(&path) {
                return disk.replace(&path, bytes).map(|()| path);
            } else if disk
                .read_file(&path, bytes.len() as u64 + 1)
                .is_ok_and(|old| old.as_deref() == Some(bytes))
            {
                return Ok(path);
            }
        }
        Err(Fault::new(tr!("too many files are named {0}", name)).in_file(&folder))
    }

    pub fn kept_replays(&self) -> Vec<PathBuf> {
        files_in(self.disk(), &self.home_of(Keepsake::Replay).0)
    }
}
