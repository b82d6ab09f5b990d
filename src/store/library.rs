//! Finding the level sets on this machine.

use std::path::{Path, PathBuf};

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

pub(super) fn files_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let mut files = disk.list(folder).unwrap_or_default();
    files.retain(|path| !name(path).starts_with('.') && !name(path).ends_with('~'));
    files.retain(|path| matches!(disk.info(path), Ok(Some(Info { kind: Kind::File, .. }))));
    files.sort_by_key(|path| name(path));
    files
}
