//! Lesson 2. One moving rectangle against one fixed one, by the slab method: each
//! axis overlaps during a span of time, and the two collide where the spans meet.

use crate::contact::Time;
use crate::{Contact, Motion, Rect, hit_side};

/// Returns the contact at the first moment in `motion` at which moving further would put
/// `mover` inside `obstacle`.
///
/// ```text
///  ┌───┐             ┌ ─ ┬──────────┐
///  │   │ ────────────────┼──────────┼───> motion
///  └───┘             └ ─ ┤ obstacle │
///  mover      rect, right└──────────┘
/// ```
///
/// Returns `None` for a mover that ends exactly flush, moves away, runs along a face or
/// grazes a corner. A mover that starts inside also gets `None`, so it is free to leave.
///
/// ```
/// use carom_collision::{Motion, Rect, sweep};
///
/// let brick = Rect { x: 100, y: 100, w: 40, h: 20 };
/// let ball = Rect { x: 110, y: 400, w: 12, h: 12 };
///
/// // No speed is too great.
/// let contact = sweep(ball, Motion { dx: 0, dy: -5000 }, brick).unwrap();
/// assert_eq!(contact.rect.y, 120);
/// assert!(contact.sides.top);
/// assert_eq!(contact.time(), (280, 5000));
/// ```
pub fn sweep(mover: Rect, motion: Motion, obstacle: Rect) -> Option<Contact> {
    let x = overlap_span((mover.x, mover.w), motion.dx, (obstacle.x, obstacle.w))?;
    let y = overlap_span((mover.y, mover.h), motion.dy, (obstacle.y, obstacle.h))?;

    // With no entry on either axis, the mover starts inside.
    let time = x.entry.max(y.entry)?;
    if time >= x.exit.min(y.exit) {
        return None;
    }
    let rect = mover.moved(time.part_of(motion));
    Some(Contact { rect, sides: hit_side(rect, obstacle)?, time })
}

/// The span of time during which the interiors overlap on one axis.
struct Span {
    /// `None` if they overlap from the start. `None` sorts before any time.
    entry: Option<Time>,
    exit: Time,
}

/// The mover and the obstacle are each given as a start and a size on one axis. Returns `None`
/// if they never overlap.
fn overlap_span(mover: (i32, i32), distance: i32, obstacle: (i32, i32)) -> Option<Span> {
    let ends = |(start, size): (i32, i32)| (i64::from(start), i64::from(start) + i64::from(size));
    let (mover_min, mover_max) = ends(mover);
    let (obstacle_min, obstacle_max) = ends(obstacle);

    // The distances at which the mover enters the obstacle, and leaves it at the other end.
    let (to_entry, to_exit) = if distance.is_negative() {
        (mover_min - obstacle_max, mover_max - obstacle_min)
    } else {
        (obstacle_min - mover_max, obstacle_max - mover_min)
    };
    let length = i64::from(distance).abs();
    if to_entry >= length || to_exit <= 0 {
        return None;
    }
    let time_at = |travelled| Time { numerator: travelled, denominator: length };
    Some(Span {
        entry: (to_entry >= 0).then_some(time_at(to_entry)),
        exit: if to_exit < length { time_at(to_exit) } else { Time::END },
    })
}
