//! The boxes that the index works with.

use crate::Rect;

/// The first and the last unit that something covers on each axis. They are in order even for a
/// rectangle with a negative size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A cell's width and height, as exponents of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize(pub u32, pub u32);

impl Bounds {
    #[inline]
    pub fn of(rect: Rect) -> Bounds {
        let last_x = rect.x.saturating_add(rect.w.saturating_sub(1));
        let last_y = rect.y.saturating_add(rect.h.saturating_sub(1));
        Bounds {
            left: rect.x.min(last_x),
            top: rect.y.min(last_y),
            right: rect.x.max(last_x),
            bottom: rect.y.max(last_y),
        }
    }

    /// Returns the smallest box that contains both.
    #[inline]
    pub fn join(self, other: Bounds) -> Bounds {
        Bounds {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Adds `x` units on the left and the right, and `y` units above and below.
    pub fn grown(self, x: i32, y: i32) -> Bounds {
        Bounds {
            left: self.left.saturating_sub(x),
            top: self.top.saturating_sub(y),
            right: self.right.saturating_add(x),
            bottom: self.bottom.saturating_add(y),
        }
    }

    /// Returns whether the two boxes share a unit. This uses `&` instead of `&&`, so that there is
    /// one branch to predict and not four.
    #[inline]
    pub fn meets(self, other: Bounds) -> bool {
        (self.left <= other.right)
            & (other.left <= self.right)
            & (self.top <= other.bottom)
            & (other.top <= self.bottom)
    }

    /// Converts the box to cell coordinates.
    #[inline]
    pub fn in_cells(self, CellSize(w, h): CellSize) -> Bounds {
        Bounds {
            left: self.left >> w,
            top: self.top >> h,
            right: self.right >> w,
            bottom: self.bottom >> h,
        }
    }

    /// Returns the number of columns and rows of a box in cell coordinates.
    #[inline]
    pub fn size(self) -> (u64, u64) {
        (
            u64::from(self.right.abs_diff(self.left)) + 1,
            u64::from(self.bottom.abs_diff(self.top)) + 1,
        )
    }

    /// Returns the number of cells of a box in cell coordinates.
    #[inline]
    pub fn count(self) -> u64 {
        self.size().0.saturating_mul(self.size().1)
    }

    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }
}
