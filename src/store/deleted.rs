//! Deleting a saved game, a level set or a replay, in a way that can be undone.
//!
//! The item is moved to a folder of its own, `deleted/KIND/NUMBER NAME`. The numbers count up.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::disk::{Disk, file_name};
use super::files::lock;
use super::kept_files::{numbered_paths, short_file_name, too_many_with_name_error};
use super::saves::HEAD_FILE_NAME;
use super::{KeptFileKind, Store};
use crate::file::FileError;
use crate::level::printable;
use crate::platform::files::folder_of;

/// How many deleted items of each kind can still be restored.
const MAX_RESTORABLE: usize = 10;

/// The kinds of thing that a player can rename and delete.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Save,
    Set,
    Replay,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeletedItem {
    pub name: String,
    /// A later deletion has a higher number.
    number: u32,
    kind: ItemKind,
    /// Where the deleted file or folder is now. It keeps its original file name.
    path: PathBuf,
}

impl Store {
    fn original_folder(&self, kind: ItemKind) -> PathBuf {
        match kind {
            ItemKind::Save => self.files.saves().root(),
            ItemKind::Set => self.levels_folder(),
            ItemKind::Replay => self.folder_and_extension(KeptFileKind::Replay).0,
        }
    }

    fn deleted_folder(&self, kind: ItemKind) -> PathBuf {
        self.data_folder().join("deleted").join(file_name(&self.original_folder(kind)))
    }

    /// Returns the items that can be restored, with the most recently deleted first.
    pub fn deleted(&self, kind: ItemKind) -> Vec<DeletedItem> {
        let item_in = |folder: PathBuf| {
            let folder_name = file_name(&folder);
            let (number, name) = folder_name.split_once(' ')?;
            let path = files_and_folders_in(self.disk(), &folder).pop()?;
            Some(DeletedItem { name: printable(name), number: number.parse().ok()?, kind, path })
        };
        let folders = files_and_folders_in(self.disk(), &self.deleted_folder(kind));
        let mut items: Vec<_> = folders.into_iter().filter_map(item_in).collect();
        items.sort_by_key(|item| Reverse(item.number));
        items
    }

    /// Moves an item to the folder of deleted items, and permanently removes the oldest ones over
    /// the limit. The list of deleted items shows it as `name`.
    pub fn delete(&self, kind: ItemKind, path: &Path, name: &str) -> Result<(), FileError> {
        self.wait_for_writes();
        let disk = self.disk();
        let _lock = lock(disk, &self.data_folder())?;
        let earlier = self.deleted(kind);
        let number = earlier.first().map_or(1, |latest| latest.number.saturating_add(1));
        let folder = self.deleted_folder(kind).join(format!("{number} {}", short_file_name(name)));
        disk.create_folder(&folder)?;
        disk.rename(path, &folder.join(file_name(path)))?;
        for oldest in earlier.iter().skip(MAX_RESTORABLE - 1) {
            remove_permanently(disk, oldest);
        }
        Ok(())
    }

    /// Moves an item back to its original folder. If its name is now taken, a number is added to
    /// the name.
    pub fn restore(&self, item: &DeletedItem) -> Result<(), FileError> {
        self.wait_for_writes();
        let disk = self.disk();
        let _lock = lock(disk, &self.data_folder())?;
        let name = file_name(&item.path);
        let is_version_1_save = item.kind == ItemKind::Save && name == HEAD_FILE_NAME;
        let folder =
            if is_version_1_save { self.data_folder() } else { self.original_folder(item.kind) };
        let free_path = numbered_paths(&folder.join(&name)).find(|path| !disk.is_taken(path));
        let target = free_path.ok_or_else(|| too_many_with_name_error(&name, &folder))?;
        disk.create_folder(&folder)?;
        disk.rename(&item.path, &target)?;
        _ = disk.remove(folder_of(&item.path));
        Ok(())
    }
}

/// Lists a folder without its hidden files, which a file manager may have added.
fn files_and_folders_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let mut paths = disk.list(folder).unwrap_or_default();
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths
}

/// Removes a deleted item from the disk. Errors are ignored, because they only leave the item in
/// the list for longer.
fn remove_permanently(disk: &Disk, item: &DeletedItem) {
    for file in disk.list(&item.path).unwrap_or_default() {
        _ = disk.remove(&file);
    }
    _ = disk.remove(&item.path);
    _ = disk.remove(folder_of(&item.path));
}
