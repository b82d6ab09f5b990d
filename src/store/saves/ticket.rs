//! Tracking which save a running game may overwrite.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::head::HeadFile;
use super::{PlayTime, SaveInfo};
use crate::platform::fresh_seed;

/// A game's permission to write its save. It may overwrite only what it wrote itself, or the save
/// that it was continued from. It therefore never overwrites another game, or the progress of
/// another instance.
#[derive(Clone, Debug)]
pub struct SaveTicket {
    /// A random number, which marks the saves that this ticket wrote.
    pub(super) writer: u64,
    pub(super) continues: Option<SaveInfo>,
    /// Shared between clones, because saves are written in the background.
    last_save: Arc<Mutex<LastSave>>,
}

/// What a ticket knows of its game's most recent save.
#[derive(Debug, Default)]
pub(super) struct LastSave {
    pub folder: Option<PathBuf>,
    /// The game's [`activity`](super::SavedGame::activity) at that time.
    pub activity: Option<u64>,
    /// When the save was played. `None` until the ticket has saved new play.
    pub played: Option<PlayTime>,
}

impl SaveTicket {
    pub fn for_new_game() -> SaveTicket {
        SaveTicket { writer: fresh_seed(), continues: None, last_save: Arc::default() }
    }

    pub fn continuing(save: SaveInfo) -> SaveTicket {
        let last_save =
            LastSave { folder: Some(save.path.clone()), activity: Some(0), played: None };
        SaveTicket {
            writer: fresh_seed(),
            continues: Some(save),
            last_save: Arc::new(Mutex::new(last_save)),
        }
    }

    pub(super) fn last_save(&self) -> MutexGuard<'_, LastSave> {
        self.last_save.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn owns(&self, folder: &Path, file: &HeadFile) -> bool {
        let is_unchanged =
            |save: &SaveInfo| save.path == folder && save.checksum == file.checksum();
        file.head.writer == self.writer || self.continues.as_ref().is_some_and(is_unchanged)
    }
}
