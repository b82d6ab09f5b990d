//! A level's best time and best score, each with its replay.

use serde::{Deserialize, Serialize};

use super::{League, LevelFingerprint, Progress, Store, credited};
use crate::file::FileError;
use crate::replay::{Marks, Record, RunState};

/// One clearing of a level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clear {
    /// Of play.
    pub steps: u32,
    pub score: u64,
    pub marks: Marks,
    /// Names the file of its replay.
    replay: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bests {
    pub league: League,
    pub time: Clear,
    pub score: Clear,
}

impl Bests {
    /// Takes whatever `other` does better.
    pub(super) fn merge(&mut self, other: Bests) {
        if other.time.steps < self.time.steps {
            self.time = other.time;
        }
        if other.score.score > self.score.score {
            self.score = other.score;
        }
    }

    pub(super) fn replays(&self) -> [u64; 2] {
        [self.time.replay, self.score.replay]
    }
}

impl Store {
    /// Keeps the level that a run has just cleared, if it beats that level's best time or score.
    /// Returns it if so.
    pub fn offer_clear(&mut self, run: RunState) -> Option<Clear> {
        let (game, setup) = (&run.game, &run.record.setup);
        let (set, level, league) =
            (setup.set.clone(), LevelFingerprint::of(game.level()), League::of(setup));
        let clear = Clear {
            steps: game.level_totals().play_steps,
            score: game.level_score(),
            marks: Marks { retried: false, ..run.record.marks },
            replay: game.hash(),
        };
        let old = self.progress.bests(&set, &level, league);
        if old.is_some_and(|old| old.time.steps <= clear.steps && old.score.score >= clear.score) {
            return None;
        }
        self.write(move |files| {
            files.save_replay(&files.best_path(clear.replay), &run.record.of_level(&run.game))
        });
        let bests = Bests { league, time: clear, score: clear };
        self.change_progress(move |progress| progress.add_bests(&set, &level, bests));
        self.write(move |files| {
            let on_disk: Progress = files.read()?;
            let beaten = old.iter().flat_map(Bests::replays);
            for replay in beaten.filter(|&replay| on_disk.replays().all(|kept| kept != replay)) {
                _ = files.disk.remove(&files.best_path(replay));
            }
            Ok(())
        });
        Some(clear)
    }

    /// Puts a player's name on the replay of a best, which was stored before the name was known.
    pub fn credit_clear(&mut self, clear: Clear, name: String) {
        self.write(move |files| {
            let path = files.best_path(clear.replay);
            // It is gone if it has been beaten since.
            let Ok(replay) = Record::load(&files.disk, &path) else { return Ok(()) };
            credited(replay, &name).save(&files.disk, &path)
        });
    }

    pub fn replay_of_clear(&self, clear: &Clear) -> Result<Record, FileError> {
        self.wait();
        Record::load(self.disk(), &self.files.best_path(clear.replay))
    }
}
