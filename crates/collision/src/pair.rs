//! Two movers against each other.

use crate::{Contact, Motion, Rect, sweep};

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
    let dx = a_motion.dx.saturating_sub(b_motion.dx);
    let dy = a_motion.dy.saturating_sub(b_motion.dy);
    let contact = sweep(a, Motion { dx, dy }, b)?;
    let b_displacement = contact.part_of(b_motion);
    Some([
        Contact { rect: contact.rect.moved(b_displacement), ..contact },
        Contact { rect: b.moved(b_displacement), sides: contact.sides.opposite(), ..contact },
    ])
}
