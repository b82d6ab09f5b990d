//! Lesson 1. Two rectangles at rest: do they meet, and on which side?

use crate::{Rect, Sides};

/// Returns whether `a` and `b` meet on both axes. Touching counts.
///
/// ```text
///  ┌───┐          ┌───┬───┐      ┌───┐ ┌───┐
///  │ a┌┼──┐       │ a │ b │      │ a │ │ b │
///  └──┼┘b │       └───┴───┘      └───┘ └───┘
///     └───┘
///    true           true           false
/// ```
///
/// ```
/// use carom_collision::{Rect, overlaps};
///
/// let brick = Rect { x: 100, y: 100, w: 40, h: 20 };
/// assert!(overlaps(Rect { x: 110, y: 88, w: 12, h: 12 }, brick));
/// assert!(!overlaps(Rect { x: 110, y: 87, w: 12, h: 12 }, brick));
/// ```
pub fn overlaps(a: Rect, b: Rect) -> bool {
    hit_side(a, b).is_some()
}

/// Returns the sides of `a` that are least deep in `b`, or `None` if the two do not meet.
///
/// A tie reports every tied side, which makes a corner. Swapping the arguments
/// gives the opposite sides.
///
/// ```text
///      ┌───┐                  ┌───┐
///      │ a │                  │ a │
///  ┌───┴───┴───┐              └───┼───────────┐
///  │     b     │                  │     b     │
///  └───────────┘                  └───────────┘
///     bottom                 bottom and right
/// ```
///
/// The least depth can give the wrong side for a fast mover that has already gone deep
/// inside. Use [`sweep`](super::sweep) to find where it first touched.
///
/// ```
/// use carom_collision::{Rect, Sides, hit_side};
///
/// let brick = Rect { x: 100, y: 100, w: 40, h: 20 };
/// let ball = Rect { x: 110, y: 88, w: 12, h: 12 };
/// assert_eq!(hit_side(ball, brick), Some(Sides { bottom: true, ..Sides::default() }));
/// assert_eq!(hit_side(brick, ball), Some(Sides { top: true, ..Sides::default() }));
/// ```
pub fn hit_side(a: Rect, b: Rect) -> Option<Sides> {
    let depth =
        |start: i32, size: i32, edge: i32| i64::from(start) + i64::from(size) - i64::from(edge);
    let top = depth(b.y, b.h, a.y);
    let bottom = depth(a.y, a.h, b.y);
    let left = depth(b.x, b.w, a.x);
    let right = depth(a.x, a.w, b.x);

    // A negative depth is a gap.
    let least = top.min(bottom).min(left).min(right);
    (least >= 0).then_some(Sides {
        top: top == least,
        bottom: bottom == least,
        left: left == least,
        right: right == least,
    })
}
