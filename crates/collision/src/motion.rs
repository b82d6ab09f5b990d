//! A motion, and its arithmetic.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::Sides;

/// How far something is to move.
///
/// Its operators saturate instead of overflowing. Division rounds toward zero, and dividing by zero
/// gives zero.
///
/// ```
/// # use carom_collision::Motion;
/// let mut velocity = Motion::new(3, 0) * 2;
/// velocity += Motion::new(0, 5);
/// assert_eq!(-velocity / 2, Motion::new(-3, -2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// The distance to the right. It is negative for a motion to the left.
    pub dx: i32,
    /// The distance down. It is negative for a motion up.
    pub dy: i32,
}

impl Motion {
    /// No motion.
    pub const ZERO: Motion = Motion::new(0, 0);

    /// Creates a motion of `dx` to the right and `dy` down.
    pub const fn new(dx: i32, dy: i32) -> Motion {
        Motion { dx, dy }
    }

    /// Returns the motion after a bounce: reversed on each axis that `sides` stop.
    #[inline]
    #[must_use]
    pub fn reflected(self, sides: Sides) -> Motion {
        let reflect =
            |distance: i32, stopped| distance.saturating_mul(if stopped { -1 } else { 1 });
        Motion { dx: reflect(self.dx, sides.stop_x()), dy: reflect(self.dy, sides.stop_y()) }
    }

    /// Returns the motion after a slide: zero on each axis that `sides` stop.
    #[inline]
    #[must_use]
    pub fn blocked(self, sides: Sides) -> Motion {
        let keep = |distance: i32, stopped| if stopped { 0 } else { distance };
        Motion { dx: keep(self.dx, sides.stop_x()), dy: keep(self.dy, sides.stop_y()) }
    }
}

impl Add for Motion {
    type Output = Motion;

    fn add(self, other: Motion) -> Motion {
        Motion::new(self.dx.saturating_add(other.dx), self.dy.saturating_add(other.dy))
    }
}

impl Sub for Motion {
    type Output = Motion;

    fn sub(self, other: Motion) -> Motion {
        Motion::new(self.dx.saturating_sub(other.dx), self.dy.saturating_sub(other.dy))
    }
}

impl Neg for Motion {
    type Output = Motion;

    fn neg(self) -> Motion {
        Motion::ZERO - self
    }
}

impl Mul<i32> for Motion {
    type Output = Motion;

    fn mul(self, factor: i32) -> Motion {
        Motion::new(self.dx.saturating_mul(factor), self.dy.saturating_mul(factor))
    }
}

impl Div<i32> for Motion {
    type Output = Motion;

    fn div(self, divisor: i32) -> Motion {
        if divisor == 0 {
            return Motion::ZERO;
        }
        Motion::new(self.dx.saturating_div(divisor), self.dy.saturating_div(divisor))
    }
}

impl AddAssign for Motion {
    fn add_assign(&mut self, other: Motion) {
        *self = *self + other;
    }
}

impl SubAssign for Motion {
    fn sub_assign(&mut self, other: Motion) {
        *self = *self - other;
    }
}

#[cfg(feature = "mint")]
impl From<Motion> for mint::Vector2<i32> {
    fn from(motion: Motion) -> mint::Vector2<i32> {
        mint::Vector2 { x: motion.dx, y: motion.dy }
    }
}

#[cfg(feature = "mint")]
impl From<mint::Vector2<i32>> for Motion {
    fn from(vector: mint::Vector2<i32>) -> Motion {
        Motion::new(vector.x, vector.y)
    }
}
