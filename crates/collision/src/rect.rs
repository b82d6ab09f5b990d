//! The basic value types: rectangles and sets of sides.

use core::ops::BitOr;

use crate::Motion;

/// An axis-aligned rectangle. Y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

/// A set of a rectangle's sides. Two adjacent sides make a corner, and `|` gives the union of two sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sides {
    /// The side with the least y.
    pub top: bool,
    /// The side with the greatest y.
    pub bottom: bool,
    /// The side with the least x.
    pub left: bool,
    /// The side with the greatest x.
    pub right: bool,
}

impl Rect {
    /// Results are exact while every edge is at most this far from the origin.
    pub const LIMIT: i32 = 1 << 29;

    /// Creates a rectangle from its top left corner and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
    }

    /// Like [`new`](Rect::new), but returns `None` unless both sizes are positive and every edge is
    /// within [`LIMIT`](Rect::LIMIT).
    ///
    /// ```
    /// # use carom_collision::Rect;
    /// assert_eq!(Rect::checked(5, 5, 8, 8), Some(Rect::new(5, 5, 8, 8)));
    /// assert_eq!(Rect::checked(5, 5, 0, 0), None);
    /// ```
    pub fn checked(x: i32, y: i32, w: i32, h: i32) -> Option<Rect> {
        let is_valid = |start: i32, size: i32| {
            size > 0 && start >= -Rect::LIMIT && start.saturating_add(size) <= Rect::LIMIT
        };
        (is_valid(x, w) && is_valid(y, h)).then_some(Rect { x, y, w, h })
    }

    /// The right edge.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.wrapping_add(self.w)
    }

    /// The bottom edge.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.wrapping_add(self.h)
    }

    /// The x of the centre, rounded to the left.
    pub const fn centre_x(self) -> i32 {
        self.x.wrapping_add(self.w / 2)
    }

    /// The y of the centre, rounded upward.
    pub const fn centre_y(self) -> i32 {
        self.y.wrapping_add(self.h / 2)
    }

    /// Returns the rectangle moved by a motion, without checking for collisions.
    #[inline]
    #[must_use]
    pub const fn moved(self, by: Motion) -> Rect {
        Rect { x: self.x.saturating_add(by.dx), y: self.y.saturating_add(by.dy), ..self }
    }

    /// Returns the motion that takes this rectangle's top left corner to that of `other`.
    ///
    /// ```
    /// # use carom_collision::{Motion, Rect};
    /// assert_eq!(Rect::new(1, 1, 8, 8).motion_to(Rect::new(4, 0, 8, 8)), Motion::new(3, -1));
    /// ```
    pub const fn motion_to(self, other: Rect) -> Motion {
        Motion { dx: other.x.saturating_sub(self.x), dy: other.y.saturating_sub(self.y) }
    }

    /// Returns whether this rectangle's bottom is flush with the top of `floor`, and at least one
    /// unit of it is over `floor`.
    ///
    /// ```
    /// # use carom_collision::Rect;
    /// let floor = Rect::new(0, 10, 20, 5);
    /// assert!(Rect::new(19, 2, 8, 8).stands_on(floor));
    /// assert!(!Rect::new(20, 2, 8, 8).stands_on(floor));
    /// ```
    pub const fn stands_on(self, floor: Rect) -> bool {
        self.bottom() == floor.y && self.x < floor.right() && floor.x < self.right()
    }

    /// Returns the bounding box of everything that the rectangle covers during `motion`.
    #[inline]
    #[must_use]
    pub fn swept(self, Motion { dx, dy }: Motion) -> Rect {
        Rect {
            x: self.x.wrapping_add(dx.min(0)),
            y: self.y.wrapping_add(dy.min(0)),
            w: self.w.wrapping_add_unsigned(dx.unsigned_abs()),
            h: self.h.wrapping_add_unsigned(dy.unsigned_abs()),
        }
    }

    /// Returns whether the interiors overlap. Unlike in [`overlaps`](super::overlaps), touching
    /// does not count.
    #[inline]
    pub const fn intrudes(self, other: Rect) -> bool {
        self.y < other.bottom()
            && other.y < self.bottom()
            && self.x < other.right()
            && other.x < self.right()
    }
}

// These methods use `|` and `&` instead of `||` and `&&`, because a processor cannot predict a
// branch on which side hit.
impl Sides {
    /// No side at all.
    pub const NONE: Sides = Sides { top: false, bottom: false, left: false, right: false };

    /// Only the top.
    pub const TOP: Sides = Sides { top: true, ..Sides::NONE };
    /// Only the bottom.
    pub const BOTTOM: Sides = Sides { bottom: true, ..Sides::NONE };
    /// Only the left.
    pub const LEFT: Sides = Sides { left: true, ..Sides::NONE };
    /// Only the right.
    pub const RIGHT: Sides = Sides { right: true, ..Sides::NONE };
    /// All four sides.
    pub const ALL: Sides = Sides { top: true, bottom: true, left: true, right: true };

    /// Returns the normal of a surface that a mover hit with these sides. It points back at the
    /// mover, and is -1, 0 or 1 on each axis.
    ///
    /// ```
    /// # use carom_collision::{Motion, Sides};
    /// assert_eq!(Sides::BOTTOM.normal(), Motion::new(0, -1));
    /// ```
    pub const fn normal(self) -> Motion {
        Motion {
            dx: self.left as i32 - self.right as i32,
            dy: self.top as i32 - self.bottom as i32,
        }
    }

    /// Returns the sides of this set that are not in `other`.
    ///
    /// ```
    /// # use carom_collision::Sides;
    /// assert_eq!((Sides::TOP | Sides::LEFT).without(Sides::TOP), Sides::LEFT);
    /// ```
    #[must_use]
    pub const fn without(self, other: Sides) -> Sides {
        Sides {
            top: self.top & !other.top,
            bottom: self.bottom & !other.bottom,
            left: self.left & !other.left,
            right: self.right & !other.right,
        }
    }

    /// Returns whether these sides stop motion along x. If so, a bounce reverses x.
    pub const fn stop_x(self) -> bool {
        self.left | self.right
    }

    /// Returns whether these sides stop motion along y. If so, a bounce reverses y.
    pub const fn stop_y(self) -> bool {
        self.top | self.bottom
    }

    /// Returns whether these sides stop motion on both axes.
    pub const fn is_corner(self) -> bool {
        self.stop_x() & self.stop_y()
    }

    /// Returns the sides of the other rectangle in the same contact.
    #[must_use]
    pub const fn opposite(self) -> Sides {
        Sides { top: self.bottom, bottom: self.top, left: self.right, right: self.left }
    }

    /// Returns whether every side in `other` is also in this set.
    pub fn contains(self, other: Sides) -> bool {
        self | other == self
    }
}

impl BitOr for Sides {
    type Output = Sides;

    fn bitor(self, other: Sides) -> Sides {
        Sides {
            top: self.top | other.top,
            bottom: self.bottom | other.bottom,
            left: self.left | other.left,
            right: self.right | other.right,
        }
    }
}
