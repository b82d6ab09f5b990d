//! The stall assist: when the player makes no progress, a Strike bonus falls toward the paddle.

use serde::{Deserialize, Serialize};

use crate::collision::Rect;
use crate::game::units::{millis, px, seconds};
use crate::game::{Event, Game, Input, Phase, Pickup};
use crate::level::Bonus;

/// The minimum time between one strike being used or missed and the next being offered.
const MIN_OFFER_GAP_STEPS: u32 = millis(1200);
/// A strike appears this far above the paddle, and falls this fast in field pixels a second.
const OFFER_HEIGHT: i32 = px(130);
const OFFER_SPEED: i32 = 130;

/// The timers that decide when to offer a strike. Each counts steps.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StallAssist {
    pub since_progress: u32,
    pub on_last_bricks: u32,
    pub since_strike: u32,
}

impl StallAssist {
    pub fn note_progress(&mut self) {
        self.since_progress = 0;
    }
}

impl Game {
    /// With this many bricks or fewer left, the assist comes sooner.
    pub const LAST_BRICKS: u32 = 3;

    pub fn is_on_last_bricks(&self) -> bool {
        self.state.bricks.left() <= Game::LAST_BRICKS && self.state.objective.is_none()
    }

    pub(crate) fn update_stall_assist(&mut self, inputs: &[Input]) {
        let Some(after) = self.rules.stall_assist else { return };
        if self.level.is_bonus || self.state.phase != Phase::Play {
            return;
        }
        let has_strike = self.state.players.iter().all(|player| player.strikes > 0)
            || self.state.pickups.iter().any(|pickup| pickup.bonus == Bonus::Strike);
        self.state.stall_assist = StallAssist {
            // Time with every ball held on a paddle does not count as a stall.
            since_progress: self.state.stall_assist.since_progress
                + u32::from(!self.state.balls.is_empty()),
            on_last_bricks: if self.is_on_last_bricks() {
                self.state.stall_assist.on_last_bricks + 1
            } else {
                0
            },
            since_strike: if has_strike { 0 } else { self.state.stall_assist.since_strike + 1 },
        };
        let needed = self.state.stall_assist.since_progress >= seconds(after.stalled)
            || self.state.stall_assist.on_last_bricks >= seconds(after.last_bricks);
        if needed
            && self.state.stall_assist.since_strike >= MIN_OFFER_GAP_STEPS
            && !self.is_level_done()
            && let Some((id, _)) = self
                .each_player(inputs)
                .find(|&(id, input)| input.aids.stall_assist && self.state.players[id].strikes == 0)
        {
            let paddle = self.state.players[id].paddle.rect;
            let from = Rect { y: paddle.y - OFFER_HEIGHT, ..paddle };
            self.state.pickups.push(Pickup::new(Bonus::Strike, from, OFFER_SPEED));
            self.update_totals(|totals| totals.assists += 1);
            self.events.push(Event::StrikeOffered);
        }
    }
}
