//! Deleting a saved game, a level set or a replay, in a way that can be undone.
//!
//! The item is moved to a folder of its own, `deleted/KIND/NUMBER NAME`. The numbers count up.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::disk::{Disk, file_name};
use super::files::lock;
use super::kept_files::{numbered_paths, short_file_name, too_many_named};
use super::saves::HEAD_FILE_NAME;
use super::{KeptFileKind, Store};
use crate::file::FileError;
use crate::level::printable;
use crate::platform::files::folder_of;

/// How many deleted items of each kind can still be restored.
const MAX_KEPT: usize = 10;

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
    number: u32,
    kind: ItemKind,
    /// The item's file or folder, under the name that it had.
    path: PathBuf,
}

impl Store {
    fn home_of(&self, kind: ItemKind) -> PathBuf {
        match kind {
            ItemKind::Save => self.files.saves().root(),
            ItemKind::Set => self.levels_folder(),
            ItemKind::Replay => self.folder_and_extension(KeptFileKind::Replay).0,
        }
    }

    fn deleted_folder(&self, kind: ItemKind) -> PathBuf {
        self.data_folder().join("deleted").join(file_name(&self.home_of(kind)))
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

    /// `name` is what the list of deleted items will call it.
    pub fn delete(&self, kind: ItemKind, path: &Path, name: &str) -> Result<(), FileError> {
        self.wait();
        let disk = self.disk();
        let _lock = lock(disk, &self.data_folder())?;
        let earlier = self.deleted(kind);
        let number = earlier.first().map_or(1, |latest| latest.number.saturating_add(1));
        let folder = self.deleted_folder(kind).join(format!("{number} {}", short_file_name(name)));
        disk.create_folder(&folder)?;
        disk.rename(path, &folder.join(file_name(path)))?;
        for oldest in earlier.iter().skip(MAX_KEPT - 1) {
            remove_for_good(disk, oldest);
        }
        Ok(())
    }

    /// Moves an item back. If its old name has been taken since, it gets a number.
    pub fn restore(&self, item: &DeletedItem) -> Result<(), FileError> {
        self.wait();
        let disk = self.disk();
        let _lock = lock(disk, &self.data_folder())?;
        let name = file_name(&item.path);
        let is_version_1_save = item.kind == ItemKind::Save && name == HEAD_FILE_NAME;
        let home = if is_version_1_save { self.data_folder() } else { self.home_of(item.kind) };
        let free = numbered_paths(&home.join(&name)).find(|path| !disk.is_taken(path));
        let target = free.ok_or_else(|| too_many_named(&name, &home))?;
        disk.create_folder(&home)?;
        disk.rename(&item.path, &target)?;
        _ = disk.remove(folder_of(&item.path));
        Ok(())
    }
}

/// Leaves out hidden files, which a file manager may have added.
fn files_and_folders_in(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let mut paths = disk.list(folder).unwrap_or_default();
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths
}

/// A failure only leaves the item in the list for longer, so it is ignored.
fn remove_for_good(disk: &Disk, item: &DeletedItem) {
    for file in disk.list(&item.path).unwrap_or_default() {
        _ = disk.remove(&file);
    }
    _ = disk.remove(&item.path);
    _ = disk.remove(folder_of(&item.path));
}
