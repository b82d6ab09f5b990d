//! Tracking which save a running game may overwrite.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::head::HeadFile;
use super::{LastPlayed, SaveInfo};
use crate::platform::fresh_seed;

/// A running game's permission to write its save. The game may overwrite only a save that it wrote
/// itself, or the save that it was continued from. So it never overwrites another game, or the
/// progress of another instance of Carom.
#[derive(Clone, Debug)]
pub struct SaveTicket {
    /// A random number, which marks the saves that this ticket wrote.
    pub(super) writer: u64,
    /// The save that the game was loaded from, or `None` for a new game.
    pub(super) continued_from: Option<SaveInfo>,
    /// Shared between clones, because saves are written in the background.
    last_save: Arc<Mutex<LastSave>>,
}

/// The state of the game's most recent save.
#[derive(Debug, Default)]
pub(super) struct LastSave {
    pub folder: Option<PathBuf>,
    /// The game's [`activity`](super::SavedGame::activity) at that time.
    pub activity: Option<u64>,
    /// When the game was last played. It is `None` until a save with new player actions has been
    /// written.
    pub played: Option<LastPlayed>,
}

impl SaveTicket {
    pub fn for_new_game() -> SaveTicket {
        SaveTicket { writer: fresh_seed(), continued_from: None, last_save: Arc::default() }
    }

    pub fn continuing(save: SaveInfo) -> SaveTicket {
        let last_save =
            LastSave { folder: Some(save.path.clone()), activity: Some(0), played: None };
        SaveTicket {
            writer: fresh_seed(),
            continued_from: Some(save),
            last_save: Arc::new(Mutex::new(last_save)),
        }
    }

    pub(super) fn last_save(&self) -> MutexGuard<'_, LastSave> {
        self.last_save.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether this ticket may overwrite `file`, which is the head in `folder`.
    pub(super) fn owns(&self, folder: &Path, file: &HeadFile) -> bool {
        let is_unchanged =
            |save: &SaveInfo| save.path == folder && save.checksum == file.checksum();
        file.head.writer == self.writer || self.continued_from.as_ref().is_some_and(is_unchanged)
    }
}
