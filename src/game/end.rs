//! The two ends of the field. Only a match has a paddle at the top.

use super::Heading;
use super::units::FIELD;
use crate::collision::{Motion, Rect, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Bottom,
    Top,
}

impl End {
    /// The one that `rect` is nearer to.
    #[inline]
    pub fn of(rect: Rect) -> End {
        if rect.centre_y() < FIELD.centre_y() { End::Top } else { End::Bottom }
    }

    /// Of a motion toward it.
    #[inline]
    pub fn sign(self) -> i32 {
        match self {
            End::Bottom => 1,
            End::Top => -1,
        }
    }

    /// `rect` in a mirror that puts this end at the bottom. It works both ways, so what is
    /// written for the bottom serves for the top.
    pub fn mirror(self, rect: Rect) -> Rect {
        match self {
            End::Bottom => rect,
            End::Top => Rect { y: FIELD.h - rect.bottom(), ..rect },
        }
    }

    pub fn mirror_motion(self, motion: Motion) -> Motion {
        Motion { dy: motion.dy * self.sign(), ..motion }
    }

    /// Whether a mover that hit with these of its sides has landed on something at this end.
    pub fn is_landing(self, sides: Sides) -> bool {
        match self {
            End::Bottom => sides.bottom,
            End::Top => sides.top,
        }
    }

    /// Away from this end, leaning right by `degrees`.
    pub(super) fn away(self, degrees: i32) -> Heading {
        let up = Heading::up(degrees);
        up.along(Motion { dx: up.lean(), dy: -self.sign() })
    }
}
