//! The player's stored data, and the operations on it that do not depend on the current game.

use std::path::PathBuf;
use std::sync::Arc;

use super::NewGame;
use crate::file::{Diagnostic, FileError, Problem};
use crate::game::Mode;
use crate::language::tr;
use crate::level;
use crate::level::theme::Theme;
use crate::level::{LevelSet, Palette};
use crate::platform::folders::open_in_file_manager;
use crate::store::{KeptFileKind, SaveInfo, Settings, Store};

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    /// Announces new achievements. `icon` is that of the first one.
    Achievement {
        text: String,
        icon: &'static str,
    },
    /// A problem. It is also printed to standard error.
    Error(Problem),
}

/// The player's data. Screens can read the [`Store`] through it, but only the `session` module can
/// change the store directly.
pub struct Profile {
    pub(super) store: Store,
    pub(super) notices: Vec<Notice>,
}

impl Profile {
    pub(super) fn new(store: Store) -> Profile {
        Profile { store, notices: Vec::new() }
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.extend(self.store.take_notices().into_iter().map(Notice::Error));
        std::mem::take(&mut self.notices)
    }

    pub fn settings(&self) -> &Settings {
        self.store.settings()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Returns the saves that can be continued, most recently played first. Each unreadable save
    /// causes a notice.
    pub fn saves(&mut self) -> Vec<SaveInfo> {
        let mut saves = Vec::new();
        for save in self.store.saves().list() {
            match save {
                Ok(save) => saves.push(save),
                Err(error) => self.store.reject_save(error),
            }
        }
        saves
    }

    /// Loads what another instance of the game has stored.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    /// Returns a new game of `mode` on its built-in levels. In a mode with stars, it starts at the
    /// furthest level reached.
    pub fn new_game_of_mode(&mut self, mode: Mode) -> NewGame {
        NewGame::of_mode(mode, &mut self.store)
    }

    /// Opens the data folder in the system's file manager, and says where it is.
    pub fn open_data_folder(&mut self) {
        let folder = self.store.data_folder();
        self.notices.push(match self.store.disk().create_folder(&folder) {
            Ok(()) if open_in_file_manager(&folder) => {
                Notice::Info(tr!("Opening {0}", folder.display()))
            }
            Ok(()) => Notice::Info(tr!(
                "No file manager could be started. The folder is {0}",
                folder.display()
            )),
            Err(error) => Notice::Error(error.into()),
        });
    }

    /// Writes a set to the player's levels folder, and returns its path.
    pub fn keep_set(&self, set: &LevelSet) -> Result<PathBuf, FileError> {
        let text = level::write(&set.title, &set.levels);
        if text.len() as u64 > level::MAX_FILE_BYTES {
            return Err(
                Diagnostic::too_large(level::MAX_FILE_BYTES).in_file(&self.store.levels_folder())
            );
        }
        self.store.keep(KeptFileKind::Set, &set.title, text.as_bytes())
    }

    pub fn theme_of(&self, palette: Palette) -> &Arc<Theme> {
        self.store.themes().get(&self.settings().theme, palette)
    }

    /// Reloads the player's theme files if they have changed, and reports any errors in them.
    pub fn reload_themes(&mut self) {
        let errors = self.store.refresh_themes();
        self.store.check_chosen_theme();
        self.notices.extend(errors.into_iter().map(|error| Notice::Error(error.into())));
    }
}
