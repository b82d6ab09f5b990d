//! Lesson 2. One moving rectangle against one fixed one, by the slab method: each
//! axis overlaps during a span of time, and the two collide where the spans meet.

use crate::contact::Time;
use crate::{Contact, Motion, Rect, hit_side};

/// The first moment in `motion` at which going on would put `mover` inside `obstacle`.
///
/// ```text
///  ┌───┐             ┌ ─ ┬──────────┐
///  │   │ ────────────────┼──────────┼───> motion
///  └───┘             └ ─ ┤ obstacle │
///  mover      rect, right└──────────┘
/// ```
///
/// It is `None` for a mover that ends exactly flush, moves away, runs along a
/// face, grazes a corner, or starts inside, which it may leave.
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

/// When the insides overlap on one axis.
struct Span {
    /// `None` if they do from the start, which sorts before any time.
    entry: Option<Time>,
    exit: Time,
}

/// Each side is given as its start and size. `None` if they never overlap.
fn overlap_span(mover: (i32, i32), distance: i32, obstacle: (i32, i32)) -> Option<Span> {
    let ends = |(start, size): (i32, i32)| (i64::from(start), i64::from(start) + i64::from(size));
    let ((low, high), (near, far)) = (ends(mover), ends(obstacle));

    // How far to go to get in, and to get out at the other end.
    let (to_entry, to_exit) =
        if distance.is_negative() { (low - far, high - near) } else { (near - high, far - low) };
    let whole = i64::from(distance).abs();
    if to_entry >= whole || to_exit <= 0 {
        return None;
    }
    Some(Span {
        entry: (to_entry >= 0).then_some(Time { gone: to_entry, whole }),
        exit: if to_exit < whole { Time { gone: to_exit, whole } } else { Time::END },
    })
}
