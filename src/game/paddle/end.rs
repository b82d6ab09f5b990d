//! The two ends of the field. Only a Versus match has a paddle at the top.

use crate::collision::{Motion, Rect, Sides};
use crate::game::Heading;
use crate::game::units::FIELD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Bottom,
    Top,
}

impl End {
    /// Returns the end that is nearer to `rect`.
    #[inline]
    pub fn of(rect: Rect) -> End {
        if rect.centre_y() < FIELD.centre_y() { End::Top } else { End::Bottom }
    }

    /// Returns the sign of `dy` for a motion toward this end.
    #[inline]
    pub fn sign(self) -> i32 {
        match self {
            End::Bottom => 1,
            End::Top => -1,
        }
    }

    /// Flips `rect` vertically if this end is the top. The flip is its own inverse, so code that is
    /// written for the bottom paddle also works for the top one.
    pub fn mirror(self, rect: Rect) -> Rect {
        match self {
            End::Bottom => rect,
            End::Top => Rect { y: FIELD.h - rect.bottom(), ..rect },
        }
    }

    pub fn mirror_motion(self, motion: Motion) -> Motion {
        Motion { dy: motion.dy * self.sign(), ..motion }
    }

    /// Returns whether a mover that hit with `sides` was moving into something at this end.
    pub fn is_landing(self, sides: Sides) -> bool {
        match self {
            End::Bottom => sides.bottom,
            End::Top => sides.top,
        }
    }

    /// Returns a heading away from this end, leaning right by `degrees`.
    pub(crate) fn away(self, degrees: i32) -> Heading {
        let up = Heading::up(degrees);
        up.along(Motion { dx: up.lean(), dy: -self.sign() })
    }
}
