//! Getting the record, replay or share code of the game on the field.

use super::{Session, Source};
use crate::file::FileError;
use crate::game::voyage::VoyageCode;
use crate::replay::{Record, Shared};

impl Session {
    /// Returns the whole record of the game on the field.
    pub fn record(&self) -> Option<Record> {
        match &self.source {
            Source::Live(live) => Some(live.run().trimmed_record()),
            Source::Replay(viewer) => Some(viewer.playback().record().clone()),
            Source::Demo(_) => None,
        }
    }

    /// Returns the share code of the game on the field, if it is a voyage.
    pub(super) fn voyage_code(&self) -> Option<VoyageCode> {
        self.game().voyage()?;
        self.record()?.voyage_code()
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
        Some(self.profile.store.replay_of_clear(&self.live()?.bests()?.score))
    }
}
