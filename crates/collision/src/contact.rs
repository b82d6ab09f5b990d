//! A contact, and its exact time of impact.

use core::cmp::Ordering;

use crate::{Motion, Rect, Sides};

/// Where and how a mover first met an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The mover at that moment. It touches the obstacle exactly. Along the edge that touches, its
    /// position is rounded toward where it started.
    pub rect: Rect,
    /// The mover's sides that hit.
    pub sides: Sides,
    pub(super) time: Time,
}

impl Contact {
    /// Returns the exact fraction of the motion that was completed, as a numerator and a positive
    /// denominator. It is not always in lowest terms.
    pub fn time(&self) -> (i64, i64) {
        (self.time.numerator, self.time.denominator)
    }

    /// Compares the times of two contacts exactly, each as a fraction of its own motion.
    pub fn cmp_time(&self, other: &Contact) -> Ordering {
        self.time.cmp(&other.time)
    }

    /// Returns the part of `motion` that is completed at the time of this contact, rounded toward
    /// its start. Use it to find where another moving object is at that moment.
    pub fn part_of(&self, motion: Motion) -> Motion {
        self.time.part_of(motion)
    }
}

/// A time within a motion, as the exact fraction `numerator / denominator`, from 0 to 1.
///
/// Neither part exceeds 2³¹, so products fit an `i64`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Time {
    pub numerator: i64,
    pub denominator: i64,
}

impl Time {
    pub const START: Time = Time { numerator: 0, denominator: 1 };
    pub const END: Time = Time { numerator: 1, denominator: 1 };

    /// Returns how much of `motion` is completed at this time, rounded toward its start.
    #[inline]
    pub fn part_of(self, motion: Motion) -> Motion {
        // The division is unsigned, since processors divide small positive numbers much faster.
        let part = |distance: i32| {
            let length = u64::from(distance.unsigned_abs()) * self.numerator as u64
                / self.denominator as u64;
            (length as i32).wrapping_mul(distance.signum())
        };
        Motion { dx: part(motion.dx), dy: part(motion.dy) }
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Time) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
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
