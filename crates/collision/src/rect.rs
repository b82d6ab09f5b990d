//! The basic value types: rectangles, motions and sets of sides.

use core::ops::BitOr;

/// An axis-aligned rectangle. Y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// How far something is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    /// To the right, or to the left if negative.
    pub dx: i32,
    /// Down, or up if negative.
    pub dy: i32,
}

/// A set of a rectangle's sides. Two adjacent sides make a corner, and `|` gives the union of two sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// Creates a rectangle from its top left corner and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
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

    /// Returns whether the interiors overlap. Unlike in [`overlaps`](super::overlaps), touching does not count.
    #[inline]
    pub const fn intrudes(self, other: Rect) -> bool {
        self.y < other.bottom()
            && other.y < self.bottom()
            && self.x < other.right()
            && other.x < self.right()
    }
}

impl Motion {
    /// Standing still.
    pub const ZERO: Motion = Motion::new(0, 0);

    /// Creates a motion of `dx` to the right and `dy` down.
    pub const fn new(dx: i32, dy: i32) -> Motion {
        Motion { dx, dy }
    }

    /// Returns the motion after a bounce: reversed on each axis that `sides` stop.
    #[inline]
    #[must_use]
    pub fn reflected(self, sides: Sides) -> Motion {
        let turn = |distance: i32, stopped| distance.saturating_mul(if stopped { -1 } else { 1 });
        Motion { dx: turn(self.dx, sides.stop_x()), dy: turn(self.dy, sides.stop_y()) }
    }

    /// Returns the motion after a slide: zero on each axis that `sides` stop.
    #[inline]
    #[must_use]
    pub fn blocked(self, sides: Sides) -> Motion {
        let keep = |distance: i32, stopped| if stopped { 0 } else { distance };
        Motion { dx: keep(self.dx, sides.stop_x()), dy: keep(self.dy, sides.stop_y()) }
    }
}

// These methods use `|` and `&` instead of `||` and `&&`, because a processor cannot predict a branch on which side hit.
impl Sides {
    /// No side at all.
    pub const NONE: Sides = Sides { top: false, bottom: false, left: false, right: false };

    /// Returns whether these sides stop motion along x, which is then an axis to bounce on.
    pub const fn stop_x(self) -> bool {
        self.left | self.right
    }

    /// Returns whether these sides stop motion along y, which is then an axis to bounce on.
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
