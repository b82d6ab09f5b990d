//! Which way a ball flies.
//!
//! A heading is an angle in whole degrees and two signs. Speed is stored separately. A bounce
//! only flips a sign, so rounding errors cannot build up and slow the ball.

use serde::{Deserialize, Serialize};

use crate::collision::Motion;
use crate::game::End;
use crate::trig::times_sine;

/// The limits of a ball's angle, in degrees from vertical. A ball never flies vertically, or nearly
/// horizontally.
pub const STEEPEST_DEGREES: i32 = 5;
pub const FLATTEST_DEGREES: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// Degrees from vertical.
    angle: u8,
    x_sign: i8,
    y_sign: i8,
}

impl Heading {
    /// Returns an upward heading that leans right by `degrees`, or left if that is negative.
    pub fn up(degrees: i32) -> Heading {
        Heading { angle: 0, x_sign: 1, y_sign: -1 }.leaning(degrees)
    }

    /// Keeps the vertical direction, and sets the lean to the allowed angle nearest to `degrees`.
    pub fn leaning(self, degrees: i32) -> Heading {
        Heading {
            angle: degrees.abs().clamp(STEEPEST_DEGREES, FLATTEST_DEGREES) as u8,
            x_sign: if degrees < 0 { -1 } else { 1 },
            ..self
        }
    }

    /// Turns `degrees` further to the right, skipping the forbidden angles around vertical.
    pub fn turned(self, degrees: i32) -> Heading {
        let lean = self.lean() + degrees;
        self.leaning(if lean.abs() < STEEPEST_DEGREES { degrees.signum() } else { lean })
    }

    /// Returns the angle in degrees to the right of vertical. It is negative to the left.
    pub fn lean(self) -> i32 {
        i32::from(self.angle) * i32::from(self.x_sign)
    }

    pub fn is_downward(self) -> bool {
        self.y_sign > 0
    }

    pub fn is_toward(self, end: End) -> bool {
        i32::from(self.y_sign) == end.sign()
    }

    /// Returns the angle and the two signs, for hashing.
    pub(crate) fn hash_fields(self) -> [i32; 3] {
        [self.angle.into(), self.x_sign.into(), self.y_sign.into()]
    }

    /// Returns one step's motion at `speed` units a step.
    #[inline]
    pub fn motion(self, speed: i32) -> Motion {
        let component = |degrees: u8| times_sine(speed, degrees);
        Motion {
            dx: component(self.angle) * i32::from(self.x_sign),
            dy: component(90 - self.angle) * i32::from(self.y_sign),
        }
    }

    /// Keeps the angle, and takes both signs from `motion`.
    pub fn along(self, motion: Motion) -> Heading {
        Heading { x_sign: motion.dx.signum() as i8, y_sign: motion.dy.signum() as i8, ..self }
    }
}
