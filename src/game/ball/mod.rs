//! A ball, and what it has done since it last left a paddle.

mod aftershock;
mod flight;
pub(super) mod heading;
pub(super) mod hits;
pub(super) mod rally;
mod serve;

use serde::{Deserialize, Serialize};

use super::Heading;
use super::paddle::player::PlayerId;
use crate::collision::Rect;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    pub rect: Rect,
    /// The position of its top left corner one step ago, for interpolation.
    pub before: (i32, i32),
    pub heading: Heading,
    /// The number of bounces since the ball was last nudged, touched a paddle or did lasting
    /// damage.
    pub(crate) idle_bounces: u8,
    /// The step at which the ball last touched a paddle or did lasting damage.
    pub last_progress_step: u32,
    /// The player who touched the ball last, and who scores with it.
    pub(crate) owner: PlayerId,
    pub(crate) shot: Shot,
    /// Whether the ball still overlaps the portal that it came out of.
    pub(crate) is_in_portal: bool,
    /// For one of a voyage's helpers, the steps until it fades. It is 0 for any other ball.
    pub helper_steps_left: u16,
}

/// What a ball has done since it last left a paddle. Scoring uses this to recognise trick shots.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shot {
    /// The step at which a paddle returned the ball. `None` if it was served, or saved by the
    /// floor.
    pub landed_at: Option<u32>,
    /// Whether the player has moved that paddle since the serve, or smashed this ball. Only then
    /// can the shot earn tricks and extend the combo.
    pub is_played: bool,
    /// How many more hits of damage a smashed ball can deal. It is 0 for a normal ball.
    pub power: u8,
    /// Whether the ball has damaged anything since it left a paddle.
    pub has_hit: bool,
    /// Whether the ball has bounced off a side wall.
    pub is_banked: bool,
    /// The degrees by which the player has swerved the ball.
    pub swerved_degrees: u8,
    /// Whether the ball has swerved enough to make its next hit a trick.
    pub is_swerved: bool,
    /// In Classic, whether the ball has already broken the one brick that it is allowed per shot.
    pub is_spent: bool,
    /// Whether the ball has been smashed or swerved. On a voyage, that multiplies the effects of
    /// its ball upgrades.
    pub is_boosted: bool,
    /// How many bricks the ball has drilled through.
    pub drilled: u8,
}

impl Ball {
    /// Returns the index of the player who touched the ball last.
    pub fn owner(&self) -> usize {
        self.owner.seat()
    }

    #[inline]
    pub fn is_smashed(&self) -> bool {
        self.shot.power > 0
    }

    pub fn is_boosted(&self) -> bool {
        self.shot.is_boosted
    }

    #[inline]
    pub fn is_helper(&self) -> bool {
        self.helper_steps_left > 0
    }
}
