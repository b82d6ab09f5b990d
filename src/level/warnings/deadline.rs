//! Patrols that go once, and reach their end before a ball could reach them.

use crate::language::tr;
use crate::level::{Brick, Cell, Gait, Level, PADDLE_DEPTH, Patrol, Tile, bounds};

/// In field pixels a second. No difficulty's ball is faster, which a test checks.
pub const FASTEST_BALL: i32 = 450;

pub fn overruns(level: &Level) -> Vec<String> {
    // A portal is a short cut for the ball, and what a spawner makes can hold a patrol up.
    let has_portal = level.bricks().any(|brick| matches!(brick, Brick::Portal(_)));
    if has_portal || !level.spawners.is_empty() {
        return Vec::new();
    }
    let late = (0..level.patrols.len()).filter(|&index| ends_too_soon(level, index));
    late.map(|index| {
        tr!("patrol {0} goes once, and fails the level before a ball can get to it", index + 1)
    })
    .collect()
}

fn ends_too_soon(level: &Level, index: usize) -> bool {
    let patrol = &level.patrols[index];
    // In a later phase the ball is already in play, and may be anywhere.
    let starts_at_serve = patrol.phase.is_none_or(|phase| phase == 1);
    // Loose bricks may fall out of it by themselves.
    let needs_a_ball = |tile: &Tile| tile.must_break() && tile.brick != Some(Brick::Loose);
    if patrol.gait != Gait::Once
        || !starts_at_serve
        || !patrol.tiles.values().any(needs_a_ball)
        || may_be_held_up(level, index)
    {
        return false;
    }
    // Hitting any other brick may end the phase, or set off blasts that reach the patrol.
    let patrol_rows = level.patrols.iter().map(|patrol| patrol.swept_bounds().1.row);
    let fixed_row = bounds(&level.tiles).map(|(_, last)| last.row);
    let lowest_row = patrol_rows.chain(fixed_row).max().unwrap_or(0);
    let scale = level.scale;
    let climb = PADDLE_DEPTH - scale.ball - i32::from(lowest_row + 1) * scale.cell_height;
    path_length(level, patrol) * FASTEST_BALL < climb * patrol.speed
}

/// Whether another brick may ever lie in a patrol's way, where the patrol would wait.
fn may_be_held_up(level: &Level, index: usize) -> bool {
    let (first, last) = level.patrols[index].swept_bounds();
    let overlaps = |(from, to): (Cell, Cell)| {
        from.column <= last.column
            && first.column <= to.column
            && from.row <= last.row
            && first.row <= to.row
    };
    let mut fixed = level.tiles.iter().filter(|(_, tile)| tile.brick.is_some());
    let mut others = level.patrols.iter().enumerate().filter(|&(other, _)| other != index);
    fixed.any(|(&cell, _)| overlaps((cell, cell)))
        || others.any(|(_, other)| overlaps(other.swept_bounds()))
}

/// In field pixels, with each leg rounded up.
fn path_length(level: &Level, patrol: &Patrol) -> i32 {
    let mut from = Cell::default();
    let mut length = 0;
    for &corner in &patrol.path {
        let across = i32::from(corner.column - from.column) * level.scale.cell_width;
        let down = i32::from(corner.row - from.row) * level.scale.cell_height;
        length += (across.pow(2) + down.pow(2)).isqrt() + 1;
        from = corner;
    }
    length
}
