//! The simulation's units of length and time, and the fixed parts of the field.

use crate::collision::{Motion, Rect};
use crate::level::{FIELD_WIDTH, PADDLE_DEPTH};

pub const STEPS_PER_SECOND: u32 = 120;
pub const UNITS_PER_PIXEL: i32 = 256;

/// Converts field pixels to units.
#[inline]
pub const fn px(pixels: i32) -> i32 {
    pixels * UNITS_PER_PIXEL
}

/// Converts field pixels a second to units a step.
#[inline]
pub const fn px_per_second(pixels: i32) -> i32 {
    px(pixels) / STEPS_PER_SECOND as i32
}

/// Converts seconds to steps.
#[inline]
pub const fn seconds(seconds: u32) -> u32 {
    seconds * STEPS_PER_SECOND
}

/// Converts milliseconds to steps.
#[inline]
pub const fn millis(millis: u32) -> u32 {
    millis * STEPS_PER_SECOND / 1000
}

/// Returns `rect` with a margin of `dx` at each side, and of `dy` above and below.
pub(crate) fn grown(rect: Rect, dx: i32, dy: i32) -> Rect {
    Rect { x: rect.x - dx, y: rect.y - dy, w: rect.w + 2 * dx, h: rect.h + 2 * dy }
}

pub(crate) fn bounding_box(a: Rect, b: Rect) -> Rect {
    let x = a.x.min(b.x);
    let y = a.y.min(b.y);
    Rect { x, y, w: a.right().max(b.right()) - x, h: a.bottom().max(b.bottom()) - y }
}

/// Returns the motion from the centre of `from` to the centre of `to`.
pub(crate) fn between(from: Rect, to: Rect) -> Motion {
    Motion { dx: to.centre_x() - from.centre_x(), dy: to.centre_y() - from.centre_y() }
}

pub(crate) fn squared_length(motion: Motion) -> i64 {
    i64::from(motion.dx).pow(2) + i64::from(motion.dy).pow(2)
}

/// Formats a number of steps as minutes and seconds.
pub fn format_time(steps: u32) -> String {
    let seconds = steps / STEPS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The inside of the walls.
pub const FIELD: Rect = Rect { x: 0, y: 0, w: px(FIELD_WIDTH), h: px(460) };
pub const PADDLE_TOP: i32 = px(PADDLE_DEPTH);
pub const PADDLE_HEIGHT: i32 = px(18);

const WALL_THICKNESS: i32 = px(100);
pub const LEFT_WALL: Rect = Rect {
    x: -WALL_THICKNESS,
    y: -WALL_THICKNESS,
    w: WALL_THICKNESS,
    h: FIELD.h + 2 * WALL_THICKNESS,
};
pub const RIGHT_WALL: Rect = Rect { x: FIELD.w, ..LEFT_WALL };
pub const CEILING: Rect = Rect { x: 0, y: -WALL_THICKNESS, w: FIELD.w, h: WALL_THICKNESS };
/// The floor lies just below the field, where no ball in play can be, so it can appear at any time.
pub const FLOOR: Rect = Rect { y: FIELD.h, ..CEILING };
/// A voyage's helpers bounce off this floor, so that they never reach a paddle.
pub const HELPER_FLOOR: Rect = Rect { y: PADDLE_TOP, ..CEILING };
