//! Files that the player keeps under a name that they choose: level sets, replays and GIFs.

use std::path::{Path, PathBuf};

use super::Store;
use super::disk::{file_name, portable_name};
use super::files::lock;
use super::library::files_in;
use crate::file::{Diagnostic, FileError};
use crate::language::tr;
use crate::platform::files::folder_of;
use crate::replay::Record;

/// The longest name for a kept file. With a number added, it still fits every system's limit on
/// file names, in any alphabet.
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

    pub(super) fn folder_and_extension(&self, kind: KeptFileKind) -> (PathBuf, &'static str) {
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
        let name = short_file_name(name);
        let _lock = lock(disk, &self.data_folder())?;
        disk.create_folder(&folder)?;
        for path in numbered_paths(&folder.join(format!("{name}.{extension}"))) {
            if !disk.is_taken(&path) {
                return disk.replace(&path, bytes).map(|()| path);
            }
            let existing = disk.read_file(&path, bytes.len() as u64 + 1);
            if existing.is_ok_and(|old| old.as_deref() == Some(bytes)) {
                return Ok(path);
            }
        }
        Err(too_many_with_name_error(&name, &folder))
    }

    /// Returns the path that a kept file would have after renaming it to `name`. Fails if another
    /// file has that name.
    pub fn renamed_path(&self, path: &Path, name: &str) -> Result<PathBuf, FileError> {
        let renamed = with_stem(path, &short_file_name(name));
        // On some systems, a name that differs only in its letter case is the same file.
        let siblings = self.disk().list(folder_of(path))?;
        let is_same_name =
            |other: &PathBuf| file_name(other).to_lowercase() == file_name(&renamed).to_lowercase();
        if siblings.iter().any(|other| file_name(other) != file_name(path) && is_same_name(other)) {
            return Err(Diagnostic::new(tr("that name is already in use")).in_file(&renamed));
        }
        Ok(renamed)
    }

    /// Renames a kept file, and returns its new path. No other file is replaced.
    pub fn rename_kept(&self, path: &Path, name: &str) -> Result<PathBuf, FileError> {
        let _lock = lock(self.disk(), &self.data_folder())?;
        let renamed = self.renamed_path(path, name)?;
        if renamed != path {
            self.disk().rename(path, &renamed)?;
        }
        Ok(renamed)
    }

    /// Returns the files in the player's levels folder.
    pub fn own_set_files(&self) -> Vec<PathBuf> {
        files_in(self.disk(), &self.levels_folder())
    }

    pub fn kept_replays(&self) -> Vec<PathBuf> {
        files_in(self.disk(), &self.folder_and_extension(KeptFileKind::Replay).0)
    }
}

pub(super) fn short_file_name(name: &str) -> String {
    portable_name(&String::from_iter(name.chars().take(MAX_NAME_CHARS)))
}

/// Replaces a file's name, and keeps its extension.
fn with_stem(path: &Path, stem: &str) -> PathBuf {
    match path.extension() {
        Some(extension) => path.with_file_name(format!("{stem}.{}", extension.display())),
        None => path.with_file_name(stem),
    }
}

/// Returns `path`, and then the same path with 2, 3 and so on after its name.
pub(super) fn numbered_paths(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = path.to_owned();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    (1..=MAX_FILES_WITH_SAME_NAME).map(move |number| match number {
        1 => path.clone(),
        _ => with_stem(&path, &format!("{stem} {number}")),
    })
}

pub(super) fn too_many_with_name_error(name: &str, folder: &Path) -> FileError {
    Diagnostic::new(tr!("too many files are named {0}", name)).in_file(folder)
}
