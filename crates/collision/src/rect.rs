//! The plain values that collision speaks in.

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

/// Some of a rectangle's sides. Two adjacent ones make a corner, and `|` joins them.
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
    /// From its top left corner and its size.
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

    /// Half way across, rounded to the left.
    pub const fn centre_x(self) -> i32 {
        self.x.wrapping_add(self.w / 2)
    }

    /// Half way down, rounded upward.
    pub const fn centre_y(self) -> i32 {
        self.y.wrapping_add(self.h / 2)
    }

    /// The same rectangle further on, with no collision.
    #[inline]
    #[must_use]
    pub const fn moved(self, by: Motion) -> Rect {
        Rect { x: self.x.saturating_add(by.dx), y: self.y.saturating_add(by.dy), ..self }
    }

    /// The box round all that it covers during `motion`.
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

    /// Whether the insides overlap. Unlike in [`overlaps`](super::overlaps), touching does not count.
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

    /// To the right, and down.
    pub const fn new(dx: i32, dy: i32) -> Motion {
        Motion { dx, dy }
    }

    /// Reversed on each axis that `sides` stop: a bounce.
    #[inline]
    #[must_use]
    pub fn reflected(self, sides: Sides) -> Motion {
        let turn = |distance: i32, stopped| distance.saturating_mul(if stopped { -1 } else { 1 });
        Motion { dx: turn(self.dx, sides.stop_x()), dy: turn(self.dy, sides.stop_y()) }
    }

    /// Zero on each axis that `sides` stop: a slide.
    #[inline]
    #[must_use]
    pub fn blocked(self, sides: Sides) -> Motion {
        let keep = |distance: i32, stopped| if stopped { 0 } else { distance };
        Motion { dx: keep(self.dx, sides.stop_x()), dy: keep(self.dy, sides.stop_y()) }
    }
}

// `|` and `&` instead of `||` and `&&`: which side hits is a branch that no processor can guess.
impl Sides {
    /// No side at all.
    pub const NONE: Sides = Sides { top: false, bottom: false, left: false, right: false };

    /// Whether these sides stop motion along x, which is then an axis to bounce on.
    pub const fn stop_x(self) -> bool {
        self.left | self.right
    }

    /// Whether these sides stop motion along y, which is then an axis to bounce on.
    pub const fn stop_y(self) -> bool {
        self.top | self.bottom
    }

    /// Whether they stop both axes.
    pub const fn is_corner(self) -> bool {
        self.stop_x() & self.stop_y()
    }

    /// The same contact, as the other rectangle feels it.
    #[must_use]
    pub const fn opposite(self) -> Sides {
        Sides { top: self.bottom, bottom: self.top, left: self.right, right: self.left }
    }

    /// Whether each of `other` is among these.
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
