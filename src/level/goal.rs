//! Goals and clocks. A goal wins a level without clearing it, and a clock fails a level that takes
//! too long.

use std::ops::RangeInclusive;

use strum::{Display, EnumString, VariantArray};

/// A count to reach. The level is won when the count is reached, even if bricks remain.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub counts: GoalKind,
    /// The count that each phase requires.
    pub phases: Vec<u16>,
    /// The level is failed when this many bricks exist at the same time.
    pub crowd: Option<u16>,
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum GoalKind {
    Bricks,
    /// One brick is lit at a time, and only that one counts.
    Lit,
    Enemies,
    /// The goal counts each time that a ball touches the ceiling.
    Ceiling,
}

/// A time limit. The level is failed when the time runs out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// The seconds on the clock at the start.
    pub start: u32,
    /// The seconds added for each thing that the goal counts.
    pub gain: u32,
}

impl Goal {
    pub const CROWD_RANGE: RangeInclusive<i32> = 2..=9999;

    /// The count that all the phases require together.
    pub fn total(&self) -> usize {
        self.phases.iter().copied().map(usize::from).sum()
    }
}

impl Clock {
    pub const START_SECONDS_RANGE: RangeInclusive<i32> = 5..=600;
    pub const GAIN_SECONDS_RANGE: RangeInclusive<i32> = 0..=60;
}
