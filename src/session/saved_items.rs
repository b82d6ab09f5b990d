//! Renaming, deleting and restoring the things that a player has saved.

use std::path::{Path, PathBuf};

use super::Profile;
use crate::file::FileError;
use crate::level;
use crate::level::{Format, LevelSet};
use crate::store::{DeletedItem, ItemKind, SaveInfo};

#[derive(Clone, Debug)]
pub enum SavedItem {
    Game(SaveInfo),
    Set(PathBuf),
    Replay(PathBuf),
}

impl SavedItem {
    /// Returns false for a save in the first release's format. Continuing such a save converts it,
    /// and it can then be renamed.
    pub fn can_be_renamed(&self) -> bool {
        !matches!(self, SavedItem::Game(SaveInfo { level_and_score: None, .. }))
    }
}

impl Profile {
    pub fn rename(&mut self, item: &SavedItem, name: &str) -> Result<(), FileError> {
        match item {
            SavedItem::Game(save) => self.store.saves().rename(save, name),
            SavedItem::Replay(path) => self.store.rename_kept(path, name).map(drop),
            SavedItem::Set(path) => self.rename_set(path, name),
        }
    }

    /// Renames a set's file and changes its title to match, so that the player sees only one name.
    fn rename_set(&mut self, path: &Path, name: &str) -> Result<(), FileError> {
        let path = self.store.rename_kept(path, name)?;
        let disk = self.store.disk();
        let loaded = disk.load_levels(&path)?;
        // The other formats take their title from the file's name.
        if loaded.format == Format::Carom {
            // Each level stays at the position that it has in the file.
            let origins: Vec<_> = (0..loaded.set.levels.len()).map(Some).collect();
            let set = LevelSet { title: name.into(), ..loaded.set };
            disk.replace(&path, level::rewrite(&loaded.text, &set, &origins).as_bytes())?;
        }
        Ok(())
    }

    pub fn delete(&mut self, item: &SavedItem, name: &str) -> Result<(), FileError> {
        match item {
            SavedItem::Game(save) => self.store.delete(ItemKind::Save, &save.path, name),
            SavedItem::Set(path) => self.store.delete(ItemKind::Set, path, name),
            SavedItem::Replay(path) => self.store.delete(ItemKind::Replay, path, name),
        }
    }

    pub fn restore(&mut self, item: &DeletedItem) -> Result<(), FileError> {
        self.store.restore(item)
    }
}
