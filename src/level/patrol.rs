//! Patrols, which are the moving bricks of a level.

use std::ops::RangeInclusive;

use super::{Cell, Tiles, bounds};

/// A group of bricks that moves along a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    /// Where the bricks start.
    pub tiles: Tiles,
    /// The corners of the path, as offsets in cells from the start. There is at least one.
    pub path: Vec<Cell>,
    pub gait: PatrolKind,
    /// The speed in field pixels per second.
    pub speed: i32,
    /// The only phase of the guardian or goal in which the patrol exists, counted from 1. `None`
    /// means every phase.
    pub phase: Option<u8>,
}

/// How a patrol follows the corners of its path. A level file calls this `gait`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum PatrolKind {
    /// Visits each corner, returns to the start, and repeats.
    #[default]
    Loop,
    /// Follows the path once. The level is failed if the patrol reaches the last corner while it
    /// still has a brick that must be broken.
    Once,
    /// Moves between the start and the first corner to block a rising ball. It does not react to a
    /// swerve.
    Guard,
}

impl Patrol {
    pub const DEFAULT_SPEED: i32 = 40;
    pub const SPEED_RANGE: RangeInclusive<i32> = 1..=400;
    pub const MAX_CORNERS: usize = 16;

    /// Creates a patrol that does not move. Use one to make fixed bricks exist in only one phase.
    pub fn still(tiles: Tiles, phase: Option<u8>) -> Patrol {
        let path = vec![Cell::default()];
        Patrol { tiles, path, gait: PatrolKind::Loop, speed: Patrol::DEFAULT_SPEED, phase }
    }

    pub fn is_still(&self) -> bool {
        self.path.iter().all(|&corner| corner == Cell::default())
    }

    /// Returns the top left and bottom right cells of the box that the patrol covers along its
    /// whole path.
    pub(super) fn swept_bounds(&self) -> (Cell, Cell) {
        let (first, last) = bounds(&self.tiles).unwrap_or_default();
        let mut min_offset = Cell::default();
        let mut max_offset = Cell::default();
        for corner in &self.path {
            min_offset =
                Cell::at(min_offset.column.min(corner.column), min_offset.row.min(corner.row));
            max_offset =
                Cell::at(max_offset.column.max(corner.column), max_offset.row.max(corner.row));
        }
        (first + min_offset, last + max_offset)
    }
}
