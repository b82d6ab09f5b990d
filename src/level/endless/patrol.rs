//! The moving bricks of a generated level.

use super::colours::BrickColours;
use super::half_grid::HalfGrid;
use crate::level::{Brick, Cell, Patrol, PatrolKind};
use crate::rng::Rng;

/// The generator level from which a level may have a patrol.
const MIN_GENERATOR_LEVEL: i32 = 8;
/// The generator level from which the middle bricks of a platform may be steel.
const MIN_GENERATOR_LEVEL_FOR_STEEL: i32 = 24;
/// The lowest row for a platform. A rebound from below it would leave the player no time to react.
const LOWEST_ROW: i16 = 15;
const PLATFORM_CELLS: i16 = 4;

/// Sometimes returns one or two platforms of bricks that cross the field below the picture.
pub fn generate_patrol(
    grid: &HalfGrid,
    colours: &BrickColours,
    generator_level: i32,
    rng: &mut Rng,
) -> Option<Patrol> {
    let row = grid.first_free_row() + 1;
    if generator_level < MIN_GENERATOR_LEVEL || row > LOWEST_ROW {
        return None;
    }
    let patrol_percent = 30 + generator_level;
    if !rng.percent(patrol_percent) {
        return None;
    }
    let is_steel = generator_level >= MIN_GENERATOR_LEVEL_FOR_STEEL && rng.percent(50);
    let end_brick = colours.brick(1);
    let middle_brick = if is_steel { Brick::Steel } else { Brick::Tough(2) };
    let platform_count = rng.range(1..=2) as i16;
    let spacing = 2 * PLATFORM_CELLS;
    let tiles = (0..platform_count).flat_map(|platform| {
        let bricks = (platform * spacing..).zip([end_brick, middle_brick, middle_brick, end_brick]);
        bricks.map(|(column, brick)| (Cell::at(column, row), brick.into()))
    });
    let length = (platform_count - 1) * spacing + PLATFORM_CELLS;
    Some(Patrol {
        tiles: tiles.collect(),
        path: vec![Cell::at(grid.scale.columns() - length, 0)],
        gait: PatrolKind::Loop,
        speed: 40 + rng.range(0..=generator_level),
        phase: None,
    })
}
