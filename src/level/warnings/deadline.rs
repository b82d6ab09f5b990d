//! Finds one-way patrols that reach the end of their path before any ball could hit them.

use crate::language::tr;
use crate::level::{Brick, Cell, Level, PADDLE_DEPTH, Patrol, PatrolKind, Tile};

/// The top ball speed in field pixels per second. A test checks that no difficulty exceeds it.
pub const MAX_BALL_PIXELS_PER_SECOND: i32 = 450;

pub fn patrols_ending_too_soon(level: &Level) -> Vec<String> {
    // A portal gives the ball a short cut, and anything that a spawner creates can block a patrol.
    let has_portal = level.bricks().any(|brick| matches!(brick, Brick::Portal(_)));
    if has_portal || !level.spawners.is_empty() {
        return Vec::new();
    }
    let mut messages = Vec::new();
    for index in 0..level.patrols.len() {
        if ends_too_soon(level, index) {
            messages.push(tr!(
                "moving group {0} goes once, and fails the level before a ball can get to it",
                index + 1
            ));
        }
    }
    messages
}

fn ends_too_soon(level: &Level, index: usize) -> bool {
    let patrol = &level.patrols[index];
    // In a later phase the ball is already in play, and may be anywhere.
    let starts_at_serve = patrol.phase.is_none_or(|phase| phase == 1);
    // Loose bricks may fall out of the patrol without being hit.
    let needs_a_ball = |tile: &Tile| tile.must_break() && tile.brick != Some(Brick::Loose);
    let can_fail_the_level =
        patrol.gait == PatrolKind::Once && patrol.tiles.values().any(needs_a_ball);
    if !can_fail_the_level || !starts_at_serve || may_be_blocked(level, index) {
        return false;
    }
    // Measure to the level's lowest brick, because hitting any brick may end the phase or set off
    // blasts that reach the patrol.
    let ball_distance = PADDLE_DEPTH - level.scale.ball - level.depth_of_bricks();
    // Compare the two travel times, cross-multiplied to avoid dividing.
    path_length(level, patrol) * MAX_BALL_PIXELS_PER_SECOND < ball_distance * patrol.speed
}

/// Returns whether another brick could ever block the patrol, which would make it wait.
fn may_be_blocked(level: &Level, index: usize) -> bool {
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

/// Returns the length of the path in field pixels, with each segment rounded up.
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
