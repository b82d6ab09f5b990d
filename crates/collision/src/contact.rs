//! A contact, and its exact moment.

use core::cmp::Ordering;

use crate::{Motion, Rect, Sides};

/// Where and how a mover first met an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The mover at that moment: flush on the axis that hit, and rounded toward
    /// its start on the other.
    pub rect: Rect,
    /// The mover's sides that hit.
    pub sides: Sides,
    pub(super) time: Time,
}

impl Contact {
    /// The exact part of the motion that was done, as a numerator and a positive
    /// denominator, not always in lowest terms.
    pub fn time(&self) -> (i64, i64) {
        (self.time.gone, self.time.whole)
    }

    /// Which of two contacts comes earlier in its motion, exactly.
    pub fn cmp_time(&self, other: &Contact) -> Ordering {
        self.time.cmp(&other.time)
    }

    /// How far something that moves by `motion` in the same time has gone by then, rounded toward its start.
    pub fn part_of(&self, motion: Motion) -> Motion {
        self.time.part_of(motion)
    }
}

/// A moment in a motion: the exact fraction `gone / whole`, from 0 to 1.
///
/// Neither part exceeds 2³¹, so products fit an `i64`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Time {
    pub gone: i64,
    pub whole: i64,
}

impl Time {
    pub const START: Time = Time { gone: 0, whole: 1 };
    pub const END: Time = Time { gone: 1, whole: 1 };

    /// How much of `motion` is done by now, rounded toward its start.
    #[inline]
    pub fn part_of(self, motion: Motion) -> Motion {
        // Unsigned, since processors divide small positive numbers much faster.
        let part = |distance: i32| {
            let length = u64::from(distance.unsigned_abs()) * self.gone as u64 / self.whole as u64;
            (length as i32).wrapping_mul(distance.signum())
        };
        Motion { dx: part(motion.dx), dy: part(motion.dy) }
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Time) -> Ordering {
        (self.gone * other.whole).cmp(&(other.gone * self.whole))
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Time) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Time) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}
