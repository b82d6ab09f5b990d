//! A seeded random number generator (SplitMix64). We implement it ourselves so that no update of a
//! dependency can change a replay.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// Returns the next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// Returns a random index into a list of `length` items.
    pub fn index(&mut self, length: usize) -> usize {
        // Treat 32 random bits as a fraction from 0 to 1, and multiply the length by it.
        (((self.bits() >> 32) * length as u64) >> 32) as usize
    }

    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.index((range.end() - range.start() + 1) as usize) as i32
    }

    /// Returns true with a probability of `chance` in 100.
    pub fn percent(&mut self, chance: i32) -> bool {
        self.range(0..=99) < chance
    }

    /// Returns 1 or -1, with equal probability.
    pub fn sign(&mut self) -> i32 {
        if self.percent(50) { 1 } else { -1 }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }
}
