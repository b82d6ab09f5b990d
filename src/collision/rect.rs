//! The plain values that collision speaks in.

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

/// Some of a rectangle's sides. Two adjacent ones make a corner.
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
    #[inline]
    pub(crate) fn moved(self, by: Motion) -> Rect {
        Rect { x: self.x.saturating_add(by.dx), y: self.y.saturating_add(by.dy), ..self }
    }
}

impl Motion {
    /// Reversed on each axis that `sides` stop.
    #[inline]
    pub(crate) fn reflected(self, sides: Sides) -> Motion {
        let turn = |distance: i32, stopped| distance.saturating_mul(if stopped { -1 } else { 1 });
        Motion { dx: turn(self.dx, sides.stop_x()), dy: turn(self.dy, sides.stop_y()) }
    }
}

// `|` and `&` instead of `||` and `&&`: which side hits is a branch that no processor can guess.
impl Sides {
    pub(crate) const NONE: Sides = Sides { top: false, bottom: false, left: false, right: false };

    /// Whether these sides stop motion along x.
    pub(crate) fn stop_x(self) -> bool {
        self.left | self.right
    }

    /// Whether these sides stop motion along y.
    pub(crate) fn stop_y(self) -> bool {
        self.top | self.bottom
    }

    pub(crate) fn is_corner(self) -> bool {
        self.stop_x() & self.stop_y()
    }

    pub(crate) fn with(self, other: Sides) -> Sides {
        Sides {
            top: self.top | other.top,
            bottom: self.bottom | other.bottom,
            left: self.left | other.left,
            right: self.right | other.right,
        }
    }
}

/// Shorthand for the game, whose rectangles are far too small to overflow.
#[cfg(feature = "game")]
impl Rect {
    #[inline]
    pub(crate) const fn right(self) -> i32 {
        self.x + self.w
    }

    #[inline]
    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub(crate) fn centre_x(self) -> i32 {
        self.x + self.w / 2
    }

    /// Everything that the rectangle may cover during `motion`.
    #[inline]
    pub(crate) fn swept(self, Motion { dx, dy }: Motion) -> Rect {
        Rect {
            x: self.x + dx.min(0),
            y: self.y + dy.min(0),
            w: self.w + dx.abs(),
            h: self.h + dy.abs(),
        }
    }

    /// Whether the insides overlap. Unlike in `overlaps`, touching does not count.
    #[inline]
    pub(crate) fn intrudes(self, other: Rect) -> bool {
        self.y < other.bottom()
            && other.y < self.bottom()
            && self.x < other.right()
            && other.x < self.right()
    }
}

#[cfg(feature = "game")]
impl Sides {
    /// The same contact, as the other rectangle feels it.
    pub(crate) fn opposite(self) -> Sides {
        Sides { top: self.bottom, bottom: self.top, left: self.right, right: self.left }
    }

    /// Whether each of `other` is among these.
    pub(crate) fn cover(self, other: Sides) -> bool {
        self.with(other) == self
    }
}

#[cfg(all(test, feature = "game"))]
mod tests {
    use super::*;

    const TOP: Sides = Sides { top: true, ..Sides::NONE };
    const TOP_LEFT: Sides = Sides { left: true, ..TOP };

    #[test]
    fn the_centre_is_half_way_across() {
        assert_eq!(Rect { x: 100, y: 0, w: 40, h: 20 }.centre_x(), 120);
    }

    #[test]
    fn the_other_rectangle_feels_the_opposite_sides() {
        assert_eq!(TOP_LEFT.opposite(), Sides { bottom: true, right: true, ..Sides::NONE });
    }

    #[test]
    fn a_corner_covers_its_side_but_a_side_does_not_cover_its_corner() {
        assert_eq!([TOP_LEFT.cover(TOP), TOP.cover(TOP_LEFT)], [true, false]);
    }
}
