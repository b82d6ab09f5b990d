//! Finding the level sets on this machine.

use std::path::{Path, PathBuf};

use super::disk::{Disk, file_name};
use crate::file::FileError;
use crate::level::{self, Loaded};
use crate::platform::files::{FileInfo, FileKind};
use crate::platform::folders::lbreakout_levels;
use crate::replay::{Opened, Record};

/// Returns the files in the player's folder `player_folder`, followed by LBreakout's level files.
pub fn set_files(disk: &Disk, player_folder: &Path) -> Vec<PathBuf> {
    let mut lbreakout_files: Vec<_> =
        lbreakout_levels().flat_map(|folder| files_in(disk, &folder)).collect();
    // Sets that start with "N_" are arenas for network play. The LBreakout games share most of
    // their other sets, so remove duplicates too.
    lbreakout_files.retain(|path| !lowercase_name(path).starts_with("n_"));
    lbreakout_files.sort_by_key(|path| lowercase_name(path));
    lbreakout_files.dedup_by_key(|path| lowercase_name(path));
    [files_in(disk, player_folder), lbreakout_files].concat()
}

fn lowercase_name(path: &Path) -> String {
    file_name(path).to_lowercase()
}

/// Returns the files in a folder, without hidden files and the `~` backups of text editors. Errors
/// are ignored.
pub(super) fn files_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let mut files = visible_entries(disk, folder).unwrap_or_default();
    files.retain(|path| is_file(disk, path).unwrap_or(false));
    files
}

/// Like [`files_in`], but returns errors, for callers that must not miss a file.
pub(super) fn try_files_in(disk: &Disk, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in visible_entries(disk, folder)? {
        if is_file(disk, &path)? {
            files.push(path);
        }
    }
    Ok(files)
}

fn visible_entries(disk: &Disk, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = disk.list(folder)?;
    paths.retain(|path| {
        !lowercase_name(path).starts_with('.') && !lowercase_name(path).ends_with('~')
    });
    paths.sort_by_key(|path| lowercase_name(path));
    Ok(paths)
}

fn is_file(disk: &Disk, path: &Path) -> Result<bool, FileError> {
    Ok(matches!(disk.info(path)?, Some(FileInfo { kind: FileKind::File, .. })))
}

impl Disk {
    /// Loads a level set in either format.
    pub fn load_levels(&self, path: &Path) -> Result<Loaded, FileError> {
        level::parse_file(&self.read(path, level::MAX_FILE_BYTES)?, path)
    }

    /// Loads a set, a record, or a file that holds a code.
    pub fn load_shared(&self, path: &Path) -> Result<Opened, FileError> {
        let is_record = Record::is_record_file(self, path);
        let limit = if is_record { Record::MAX_FILE_BYTES } else { level::MAX_FILE_BYTES };
        Opened::from_file(&self.read(path, limit)?, path)
    }
}
