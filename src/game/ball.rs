//! A ball, and what it has done since it last left a paddle.

use serde::{Deserialize, Serialize};

use super::Heading;
use super::player::PlayerId;
use crate::collision::Rect;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    /// The position of its top left corner one step ago, for interpolation.
    pub before: (i32, i32),
    pub heading: Heading,
    /// The number of bounces since it was nudged or last did something useful.
    pub(super) idle_bounces: u8,
    /// The step at which it last touched a paddle or did lasting damage.
    pub(super) useful_at: u32,
    /// The player who touched it last, and who scores with it.
    pub(super) owner: PlayerId,
    pub(super) shot: Shot,
    /// Whether it still overlaps the portal that it came out of.
    pub(super) is_in_portal: bool,
}

/// What a ball has done since it last left a paddle. The score's tricks are read from this.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shot {
    /// The step at which a paddle returned the ball. `None` if it was served, or saved by the floor.
    pub landed_at: Option<u32>,
    /// Whether that paddle has been used since the serve. Only then can the shot score for skill.
    pub is_played: bool,
    /// The hits that a smash has left to deal.
    pub power: u8,
    /// Whether the ball has damaged a brick or an enemy.
    pub has_hit: bool,
    /// Whether the ball has bounced off a side wall.
    pub is_banked: bool,
    /// The degrees by which the player has swerved the ball.
    pub bent: u8,
    /// Whether it has swerved enough to make its next hit a trick.
    pub is_swerved: bool,
    /// In Classic, whether the ball has broken the one brick that it may.
    pub is_spent: bool,
}

impl Ball {
    /// Returns the seat of the player who touched it last.
    pub fn owner(&self) -> usize {
        self.owner.seat()
    }

    pub fn is_smashed(&self) -> bool {
        self.shot.power > 0
    }
}
