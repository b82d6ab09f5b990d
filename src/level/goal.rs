//! Other ways to win or lose a level than by clearing it or dropping the ball.

use std::ops::RangeInclusive;

use strum::{Display, EnumString, VariantArray};

/// The level ends when enough has been counted, whatever bricks are left.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub counts: Count,
    /// How many each phase takes.
    pub phases: Vec<u16>,
    /// It is failed when this many bricks stand at once.
    pub crowd: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Count {
    Bricks,
    /// One brick is lit at a time, and only that one counts.
    Lit,
    Enemies,
    /// Touches of it.
    Ceiling,
}

/// The level is failed when it runs out. In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub start: u32,
    /// For each thing that the goal counts.
    pub gain: u32,
}

impl Goal {
    pub const CROWDS: RangeInclusive<i32> = 2..=9999;

    /// How many all its phases take together.
    pub fn total(&self) -> usize {
        self.phases.iter().copied().map(usize::from).sum()
    }
}

impl Clock {
    pub const STARTS: RangeInclusive<i32> = 5..=600;
    pub const GAINS: RangeInclusive<i32> = 0..=60;
}
