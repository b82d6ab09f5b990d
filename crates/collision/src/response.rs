//! Lesson 3. One mover among many obstacles: go to what it meets first, change what is
//! left of the motion, and sweep again.

use crate::contact::Time;
use crate::{Contact, Motion, Moved, Rect, Sides, Trip, sweep};

/// Moves `mover` until it touches an obstacle, and then slides it along the other axis.
///
/// ```text
///  ┌───┐
///  │   │╲
///  └───┘ ╲ ┌ ─ ┐       ┌───┐
///         ╲────────────┼─> │
///      ┌───┴───┴──┬────┴───┴─┐
///      └──────────┴──────────┘   the seam does not snag
/// ```
///
/// At a pure corner, the horizontal direction is the one blocked. The order of
/// `obstacles` never matters.
///
/// ```
/// use carom_collision::{Motion, Rect, slide};
///
/// let floor = [Rect { x: 100, y: 100, w: 40, h: 20 }, Rect { x: 140, y: 100, w: 40, h: 20 }];
/// let moved = slide(Rect { x: 100, y: 88, w: 12, h: 12 }, Motion { dx: 60, dy: 5 }, &floor);
/// assert_eq!((moved.rect.x, moved.rect.y), (160, 88));
/// assert!(moved.sides.bottom);
/// assert_eq!(moved.motion, Motion { dx: 60, dy: 0 });
/// ```
pub fn slide(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Moved {
    let mut trip = Trip::new(mover, motion);
    while let Some(sides) = go_to_first_hit(&mut trip, obstacles) {
        trip.slide(sides);
    }
    trip.moved()
}

/// Moves `mover`, and reverses each axis that hits. The rest of the motion goes in the new
/// direction.
///
/// ```text
///      ┌──────────┬──────────┐
///      └────────┬─┴─┬────────┘   two bricks, one bounce
///              ╱└ ─ ┘╲
///       ┌───┐ ╱       ╲ ┌───┐
///       │   │╱         ╲┼─> │
///       └───┘           └───┘
/// ```
///
/// No distance is gained or lost on either axis. A mover wedged with no room on
/// one axis goes on along the other. After 1,024 contacts the rest of the motion
/// is dropped. The order of `obstacles` never matters.
///
/// ```
/// use carom_collision::{Motion, Rect, bounce};
///
/// let roof = [Rect { x: 100, y: 100, w: 40, h: 20 }, Rect { x: 140, y: 100, w: 40, h: 20 }];
/// let moved = bounce(Rect { x: 124, y: 124, w: 12, h: 12 }, Motion { dx: 8, dy: -8 }, &roof);
/// assert_eq!((moved.rect.x, moved.rect.y), (132, 124));
/// assert!(moved.sides.top);
/// assert_eq!(moved.motion, Motion { dx: 8, dy: 8 });
/// ```
pub fn bounce(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Moved {
    let mut trip = Trip::new(mover, motion);
    while let Some(sides) = go_to_first_hit(&mut trip, obstacles) {
        trip.bounce(sides);
    }
    trip.moved()
}

/// Moves to the first hit and returns its sides. If nothing is hit, completes the motion and returns `None`.
fn go_to_first_hit(trip: &mut Trip, obstacles: &[Rect]) -> Option<Sides> {
    let mover = trip.moved().rect;
    let rest = trip.rest();
    let contacts = || obstacles.iter().filter_map(|&obstacle| sweep(mover, rest, obstacle));
    let Some(first) = contacts().min_by_key(rank) else {
        trip.finish();
        return None;
    };
    trip.go_to(first);

    // All the earliest contacts count together, so the order of the list cannot matter.
    let earliest = contacts().filter(|contact| rank(contact) == rank(&first));
    Some(earliest.fold(Sides::NONE, |sides, contact| sides | contact.sides))
}

/// The sort key of a contact. Earlier contacts come first, and at the same time a face comes before
/// a corner. That makes a row of bricks act as one smooth wall.
pub(super) fn rank(contact: &Contact) -> (Time, bool) {
    (contact.time, contact.sides.is_corner())
}
