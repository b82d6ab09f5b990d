//! Counts of what has happened in a level or a run.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Event, Trick};

/// Statistics for a whole run, or for one level of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Steps with a ball in play.
    pub play_steps: u32,
    pub lives_lost: u32,
    /// How many strikes the stall assist has offered.
    pub assists: u32,
    pub bricks: u32,
    pub best_combo: u32,
    pub most_balls: u32,
    pub smashes: u32,
}

/// How often certain things have happened in a level, for achievements. These counts are part of the
/// game's state so that they are rewound and saved with the rest. No rule reads them, so they are
/// left out of the hash that records store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventCounts {
    tricks: [u32; Trick::VARIANTS.len()],
    pub strikes: u32,
    pub parries: u32,
    pub enemies_beaten: u32,
    pub warps: u32,
    pub rocks: u32,
    pub blasts: u32,
    pub hits_taken: u32,
}

impl EventCounts {
    pub fn tricks(&self, trick: Trick) -> u32 {
        self.tricks[trick as usize]
    }

    pub(crate) fn add(&mut self, events: &[Event]) {
        for event in events {
            let count = match *event {
                Event::Trick { trick, .. } => &mut self.tricks[trick as usize],
                Event::Struck(_) => &mut self.strikes,
                Event::Parried(_) => &mut self.parries,
                Event::EnemyDestroyed { .. } => &mut self.enemies_beaten,
                Event::Warped { .. } => &mut self.warps,
                Event::Loosened(_) => &mut self.rocks,
                Event::Blast(_) => &mut self.blasts,
                Event::PaddleHurt(..) => &mut self.hits_taken,
                _ => continue,
            };
            *count = count.saturating_add(1);
        }
    }
}
