//! The record of a run: its levels, rules, seed and inputs.
//!
//! The same record serves as the replay, the save, the proof of a score and the data for rewinding.

mod challenge;
mod code;
mod format;
mod format_v1;
mod input_log;
mod labels;
mod name;
mod playback;
mod released;
mod run;
mod setup;
mod shared;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use challenge::{Challenge, Gap, Ghost};
pub use format::RECORD;
pub use labels::{Labels, SetOrigin};
pub use name::Name;
pub use playback::Playback;
pub use run::{Run, RunState};
pub use setup::{Computer, Person, SetId, Setup};
pub use shared::{Opened, Shared};

use crate::game::Game;
use crate::game::units::seconds;
use crate::language::tr;
use crate::level::Playlist;
use input_log::InputLog;

/// A run ends after this many steps.
pub const MAX_STEPS: u32 = seconds(24 * 60 * 60);
/// A run also ends after this much *work*, which is the number of moving objects summed over all
/// steps. The limit allows two hours with the maximum number of balls in play. It stops a malicious
/// record from taking days to verify.
const MAX_WORK: u64 = 10_000 * seconds(2 * 60 * 60) as u64;
/// A hash of the state is stored at this interval, so that a desync is detected soon after it
/// happens.
const HASH_INTERVAL_STEPS: u32 = seconds(5);

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub levels: Playlist,
    pub flags: RunFlags,
    inputs: InputLog,
    /// The hash of the state at every [`HASH_INTERVAL_STEPS`]. A record from a share code has none.
    hashes: Vec<u64>,
    final_hash: u64,
}

/// The flags that a score table shows beside a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunFlags {
    pub rewound: bool,
    pub aided: bool,
    #[serde(default)]
    pub retried: bool,
}

impl RunFlags {
    /// Returns the translated name of each flag that is set, such as "rewound".
    pub fn names(self) -> Vec<&'static str> {
        let all = [
            (self.rewound, tr("rewound")),
            (self.retried, tr("retried")),
            (self.aided, tr("assisted")),
        ];
        all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect()
    }
}

impl Record {
    pub fn steps(&self) -> u32 {
        self.inputs.len()
    }

    /// Restores the game from `snapshot`. Returns `None` unless the snapshot matches the state at
    /// the record's end.
    pub fn game_from_snapshot(&self, snapshot: &[u8]) -> Option<Game> {
        let game = self.new_game().restore(snapshot)?;
        (game.steps() == self.steps() && game.hash() == self.final_hash).then_some(game)
    }

    #[cfg(test)]
    pub fn input_at(&self, step: u32) -> crate::game::Input {
        self.inputs.get(step).unwrap()[0]
    }

    /// Returns the hash of the state after `step` steps, if one is stored for that step.
    fn hash_at(&self, step: u32) -> Option<u64> {
        if !step.is_multiple_of(HASH_INTERVAL_STEPS) {
            return None;
        }
        let index = (step / HASH_INTERVAL_STEPS).checked_sub(1)?;
        self.hashes.get(index as usize).copied()
    }

    fn new_game(&self) -> Game {
        let Setup { rules, seed, .. } = self.setup;
        match &self.setup.voyage_config {
            Some(config) => Game::new_voyage(self.levels.clone(), rules, seed, config.clone()),
            None => Game::new(self.levels.clone(), rules, seed),
        }
    }
}
