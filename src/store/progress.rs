//! How far the player has come in each set, and what they have been told.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::game::units::seconds;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// By set, the stars of each cleared level, counted from 1.
    sets: BTreeMap<String, BTreeMap<u32, Stars>>,
    /// The names of the bricks and bonuses that have been explained.
    pub explained: BTreeSet<String>,
}

/// The stars of a cleared level, beside the one for clearing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars {
    pub no_life_lost: bool,
    pub under_par: bool,
}

impl Stars {
    /// The stars for the level that `game` has just cleared.
    pub fn earned(game: &Game) -> Stars {
        Stars {
            no_life_lost: game.level_totals().lives_lost == 0,
            under_par: game.level_totals().play_steps < seconds(game.level().par_or_guess()),
        }
    }

    pub fn all(self) -> [bool; 3] {
        [true, self.no_life_lost, self.under_par]
    }
}

impl Progress {
    pub fn stars(&self, set: &str, index: usize) -> Option<Stars> {
        self.sets.get(set)?.get(&(index as u32 + 1)).copied()
    }

    pub fn cleared(&self, set: &str) -> usize {
        self.sets.get(set).map_or(0, BTreeMap::len)
    }

    /// The index of the furthest level that can be started from.
    pub fn reached(&self, set: &str) -> usize {
        self.sets
            .get(set)
            .and_then(|levels| levels.keys().next_back())
            .map_or(0, |&number| number as usize)
    }

    /// Stars once won are kept.
    pub fn award(&mut self, set: &str, index: usize, won: Stars) {
        let stars =
            self.sets.entry(set.to_owned()).or_default().entry(index as u32 + 1).or_default();
        stars.no_life_lost |= won.no_life_lost;
        stars.under_par |= won.under_par;
    }
}
