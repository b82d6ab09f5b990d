//! Collisions of two rectangles that are both moving, or that already overlap.

use crate::{Contact, Motion, Rect, hit_side, sweep};

/// Like [`sweep`], but both rectangles move. Returns the contact of each, with the two rectangles flush.
///
/// ```
/// use carom_collision::{Motion, Rect, sweep_pair};
///
/// let slow = (Rect::new(0, 0, 10, 10), Motion::new(20, 0));
/// let fast = (Rect::new(50, 0, 10, 10), Motion::new(-60, 0));
/// let [slow, fast] = sweep_pair(slow, fast).unwrap();
/// assert_eq!((slow.rect.x, fast.rect.x), (10, 20));
/// assert!(slow.sides.right && fast.sides.left);
/// ```
pub fn sweep_pair(
    (a, a_motion): (Rect, Motion),
    (b, b_motion): (Rect, Motion),
) -> Option<[Contact; 2]> {
    // Use the motion of `a` relative to `b`, so that `b` can be treated as fixed.
    let contact = sweep(a, a_motion - b_motion, b)?;
    let b_displacement = contact.part_of(b_motion);
    Some([
        Contact { rect: contact.rect.moved(b_displacement), ..contact },
        Contact { rect: b.moved(b_displacement), sides: contact.sides.opposite(), ..contact },
    ])
}

/// Returns the shortest motion that takes `a` out of `b` and leaves the two flush, or `None` if they
/// are apart or only touch. A tie goes up, then left, then right, then down.
///
/// To leave several rectangles at once, use [`World::move_actor`](crate::World::move_actor).
///
/// ```
/// use carom_collision::{Motion, Rect, push_out};
///
/// let floor = Rect::new(0, 100, 64, 16);
/// assert_eq!(push_out(Rect::new(20, 79, 12, 24), floor), Some(Motion::new(0, -3)));
/// assert_eq!(push_out(Rect::new(20, 76, 12, 24), floor), None);
/// ```
pub fn push_out(a: Rect, b: Rect) -> Option<Motion> {
    if !a.intrudes(b) {
        return None;
    }
    let sides = hit_side(a, b)?;
    Some(if sides.bottom {
        Motion::new(0, b.y.saturating_sub(a.bottom()))
    } else if sides.right {
        Motion::new(b.x.saturating_sub(a.right()), 0)
    } else if sides.left {
        Motion::new(b.right().saturating_sub(a.x), 0)
    } else {
        Motion::new(0, b.bottom().saturating_sub(a.y))
    })
}
