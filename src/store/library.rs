//! Finding the level sets on this machine.

use std::path::{Path, PathBuf};

use crate::file::FileError;
use crate::platform::disk::{Disk, Info, Kind, file_name};
use crate::platform::folders::lbreakout_levels;

/// The files in `own`, and then LBreakout's.
pub fn set_files(disk: &Disk, own: &Path) -> Vec<PathBuf> {
    let mut theirs: Vec<_> =
        lbreakout_levels().flat_map(|folder| files_in(disk, &folder)).collect();
    // Sets named so are arenas for network play, and the two games share most of the others.
    theirs.retain(|path| !name(path).starts_with("n_"));
    theirs.sort_by_key(|path| name(path));
    theirs.dedup_by_key(|path| name(path));
    [files_in(disk, own), theirs].concat()
}

fn name(path: &Path) -> String {
    file_name(path).to_lowercase()
}

/// The files that can be listed in a folder, without hidden ones and editors' backups.
pub(super) fn files_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let mut files = candidates(disk, folder).unwrap_or_default();
    files.retain(|path| is_file(disk, path).unwrap_or(false));
    files
}

/// As [`files_in`], for callers that must not miss a file.
pub(super) fn try_files_in(disk: &Disk, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in candidates(disk, folder)? {
        if is_file(disk, &path)? {
            files.push(path);
        }
    }
    Ok(files)
}

fn candidates(disk: &Disk, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = disk.list(folder)?;
    paths.retain(|path| !name(path).starts_with('.') && !name(path).ends_with('~'));
    paths.sort_by_key(|path| name(path));
    Ok(paths)
}

fn is_file(disk: &Disk, path: &Path) -> Result<bool, FileError> {
    Ok(matches!(disk.info(path)?, Some(Info { kind: Kind::File, .. })))
}
