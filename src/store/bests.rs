//! A level's best time and best score, each with its replay.

use serde::{Deserialize, Serialize};

use super::{LevelFingerprint, Progress, ScoreTableKey, Store, with_player_name};
use crate::file::FileError;
use crate::replay::{Record, RunFlags, RunState};

/// The result of clearing a level once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clear {
    /// The steps of play that the level took.
    pub steps: u32,
    pub score: u64,
    #[serde(rename = "marks")]
    pub flags: RunFlags,
    /// The id in the name of the replay's file.
    replay: u64,
}

/// The fastest and the highest-scoring clear of one level, under one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bests {
    #[serde(rename = "league")]
    pub table_key: ScoreTableKey,
    pub time: Clear,
    pub score: Clear,
}

impl Bests {
    /// Takes the time or the score of `other` where it is better.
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
    /// Stores the level that a run has just cleared, if it beats that level's best time or score.
    /// Returns the new best, if there is one.
    pub fn store_if_best(&mut self, run: RunState) -> Option<Clear> {
        let game = &run.game;
        let setup = &run.record.setup;
        let set = setup.set.clone();
        let level = LevelFingerprint::of(game.level());
        let table_key = ScoreTableKey::of(setup);
        let clear = Clear {
            steps: game.level_totals().play_steps,
            score: game.level_score(),
            flags: RunFlags { retried: false, ..run.record.flags },
            replay: game.hash(),
        };
        let old = self.progress.bests(&set, &level, table_key);
        let is_improved =
            |old: Bests| clear.steps < old.time.steps || clear.score > old.score.score;
        if !old.is_none_or(is_improved) {
            return None;
        }
        self.write_in_background(move |files| {
            files.save_replay(
                &files.best_replay_path(clear.replay),
                &run.record.extract_level(&run.game),
            )
        });
        let bests = Bests { table_key, time: clear, score: clear };
        self.change_progress(move |progress| progress.add_bests(&set, &level, bests));
        // Delete the replays of the previous bests, unless the progress file still refers to them.
        self.write_in_background(move |files| {
            let on_disk: Progress = files.read()?;
            for replay in old.iter().flat_map(Bests::replays) {
                let is_in_use = on_disk.replays().any(|used| used == replay);
                if !is_in_use {
                    _ = files.disk.remove(&files.best_replay_path(replay));
                }
            }
            Ok(())
        });
        Some(clear)
    }

    /// Sets the player's name in the replay of a best time or score. That replay was stored before
    /// the name was known.
    pub fn set_player_name_on_clear(&mut self, clear: Clear, name: String) {
        self.write_in_background(move |files| {
            let path = files.best_replay_path(clear.replay);
            // The replay has been deleted if this best was beaten in the meantime.
            let Ok(replay) = Record::load(&files.disk, &path) else { return Ok(()) };
            with_player_name(replay, &name).save(&files.disk, &path)
        });
    }

    pub fn replay_of_clear(&self, clear: &Clear) -> Result<Record, FileError> {
        self.wait_for_writes();
        Record::load(self.disk(), &self.files.best_replay_path(clear.replay))
    }
}
