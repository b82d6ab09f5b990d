//! Computes each part's target position at a given time. In play, a solid obstacle can keep a part
//! from reaching it.

use super::{Part, PartMotion};
use crate::collision::{Motion, Rect};
use crate::level::Level;
use crate::trig::{times_cosine_of_millidegrees, times_sine_of_millidegrees};

impl Level {
    /// Returns a part's box after `millis` of movement. `scale` is the result's units per field
    /// pixel.
    pub fn part_rect_at(&self, index: usize, mut millis: i64, scale: i32) -> Rect {
        let (w, h) = self.parts[index].size;
        let mut rect = Rect::new(-w * scale / 2, -h * scale / 2, w * scale, h * scale);
        for part in self.part_and_ancestors(index) {
            rect = rect.moved(part.offset_from_parent(millis, scale));
            millis -= i64::from(part.lag);
        }
        rect
    }
}

impl Part {
    fn offset_from_parent(&self, millis: i64, scale: i32) -> Motion {
        let scaled = |&(x, y): &(i32, i32)| Motion { dx: x * scale, dy: y * scale };
        let at = scaled(&self.at);
        match self.motion {
            PartMotion::Still | PartMotion::Guard { .. } => at,
            PartMotion::Turn { degrees_per_second } => {
                rotated(at, i64::from(degrees_per_second) * millis)
            }
            PartMotion::Path { ref corners, speed } => {
                let distance = i64::from(speed * scale) * millis / 1000;
                let offset = match &corners[..] {
                    [only] => along_swing(scaled(only), distance),
                    _ => along_loop(corners.iter().map(scaled), distance),
                };
                Motion { dx: at.dx + offset.dx, dy: at.dy + offset.dy }
            }
        }
    }
}

fn rotated(Motion { dx, dy }: Motion, millidegrees: i64) -> Motion {
    let sine = |length| times_sine_of_millidegrees(length, millidegrees);
    let cosine = |length| times_cosine_of_millidegrees(length, millidegrees);
    Motion { dx: cosine(dx) - sine(dy), dy: sine(dx) + cosine(dy) }
}

/// Returns the offset after travelling `distance` back and forth between the start and `end`. The
/// movement slows down toward each end, as a pendulum does.
fn along_swing(end: Motion, distance: i64) -> Motion {
    // One pass from end to end is half a turn of the cosine.
    let millidegrees = distance * 180_000 / length(Motion::default(), end).max(1);
    let eased = |extent| (extent - times_cosine_of_millidegrees(extent, millidegrees)) / 2;
    Motion { dx: eased(end.dx), dy: eased(end.dy) }
}

/// Returns the offset after travelling `distance` around the closed path from the start through
/// `corners`.
fn along_loop(corners: impl Iterator<Item = Motion> + Clone, distance: i64) -> Motion {
    let start = [Motion::default()];
    let segments = start.into_iter().chain(corners.clone()).zip(corners.chain(start));
    let lap_length: i64 = segments.clone().map(|(from, to)| length(from, to)).sum();
    let mut distance_left = distance.rem_euclid(lap_length.max(1));
    for (from, to) in segments {
        let segment_length = length(from, to);
        if distance_left < segment_length {
            let lerp = |from: i32, to: i32| {
                from + (i64::from(to - from) * distance_left / segment_length) as i32
            };
            return Motion { dx: lerp(from.dx, to.dx), dy: lerp(from.dy, to.dy) };
        }
        distance_left -= segment_length;
    }
    Motion::default()
}

fn length(from: Motion, to: Motion) -> i64 {
    (i64::from(to.dx - from.dx).pow(2) + i64::from(to.dy - from.dy).pow(2)).isqrt()
}
