//! Sharing the game on the field, and keeping sets that others have shared.

use std::path::PathBuf;

use super::{Notice, Session, Source};
use crate::file::{Diagnostic, FileError};
use crate::game::voyage::VoyageCode;
use crate::language::tr;
use crate::level;
use crate::level::LevelSet;
use crate::platform::folders::open_in_file_manager;
use crate::replay::{Record, Shared};
use crate::store::KeptFileKind;

impl Session {
    /// Returns the whole record of the game on the field.
    pub fn record(&self) -> Option<Record> {
        match &self.source {
            Source::Live(live) => Some(live.run().trimmed_record()),
            Source::Replay(viewer) => Some(viewer.playback().record().clone()),
            Source::Demo(_) => None,
        }
    }

    pub(super) fn voyage_code(&self) -> Option<VoyageCode> {
        self.game().voyage().and(self.record())?.voyage_code()
    }

    /// Returns what to share: a voyage's code, the replay of a level that has been played, or
    /// otherwise the level itself.
    pub fn to_share(&self) -> Shared {
        if let Some(code) = self.voyage_code() {
            return Shared::Voyage(code);
        }
        let game = self.game();
        let is_played =
            self.live().is_none() || game.levels_cleared() > game.stage() || game.is_finished();
        match self.record().filter(|_| is_played) {
            Some(record) if record.has_separate_levels() => record.extract_level(game).into(),
            Some(record) => record.into(),
            None => Shared::Levels(game.level().clone().into()),
        }
    }

    /// Returns the replay of the best score on the current level.
    pub fn best_replay(&self) -> Option<Result<Record, FileError>> {
        Some(self.store.replay_of_clear(&self.live()?.bests()?.score))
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
            Err(error) => Notice::Error(error.to_string()),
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
}
