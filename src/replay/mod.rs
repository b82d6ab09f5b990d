//! The record of a run: its levels, rules, seed and inputs.
//!
//! One record is the replay, the save, the proof of a score and the base of rewind.

mod format;
mod input_log;
mod playback;
mod run;
mod setup;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[cfg(test)]
pub use format::{seal, unseal};
pub use playback::Playback;
pub use run::Run;
pub use setup::{Setup, builtin_set, date_text, fresh_seed, today};

use crate::game::Game;
use crate::game::units::seconds;
use crate::level::Level;
use input_log::InputLog;

/// A run ends when it is this long.
pub const MAX_STEPS: u32 = seconds(24 * 60 * 60);
/// A state hash is kept this often, so that a mismatch is found near its cause.
const HASH_EVERY: u32 = seconds(5);

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub levels: Arc<[Level]>,
    pub marks: Marks,
    inputs: InputLog,
    hashes: Vec<u64>,
    final_hash: u64,
}

/// What a score table says beside a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub rewound: bool,
    pub aided: bool,
}

impl Record {
    pub fn steps(&self) -> u32 {
        self.inputs.len()
    }

    fn new_game(&self) -> Game {
        Game::new(self.levels.clone(), self.setup.rules, self.setup.seed)
    }
}
