//! The stall assist: when the player makes no progress, a Strike bonus falls toward the paddle.

use serde::{Deserialize, Serialize};

use crate::collision::Rect;
use crate::game::paddle::player::PlayerId;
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
        let Some(delays) = self.rules.stall_assist else { return };
        if self.level.is_bonus || self.state.phase != Phase::Play {
            return;
        }
        self.tick_stall_timers();
        let timers = self.state.stall_assist;
        let is_stalled = timers.since_progress >= seconds(delays.stalled)
            || timers.on_last_bricks >= seconds(delays.last_bricks);
        if !is_stalled || timers.since_strike < MIN_OFFER_GAP_STEPS || self.is_level_done() {
            return;
        }
        let recipient = self
            .player_inputs(inputs)
            .find(|&(id, input)| input.aids.stall_assist && self.state.players[id].strikes == 0);
        if let Some((id, _)) = recipient {
            self.offer_strike(id);
        }
    }

    fn tick_stall_timers(&mut self) {
        let has_strike = self.state.players.iter().all(|player| player.strikes > 0)
            || self.state.pickups.iter().any(|pickup| pickup.bonus == Bonus::Strike);
        let is_on_last_bricks = self.is_on_last_bricks();
        let timers = &mut self.state.stall_assist;
        // Time with every ball held on a paddle does not count as a stall.
        if !self.state.balls.is_empty() {
            timers.since_progress += 1;
        }
        timers.on_last_bricks = if is_on_last_bricks { timers.on_last_bricks + 1 } else { 0 };
        timers.since_strike = if has_strike { 0 } else { timers.since_strike + 1 };
    }

    /// Drops a Strike bonus from above a player's paddle.
    fn offer_strike(&mut self, id: PlayerId) {
        let paddle = self.state.players[id].paddle.rect;
        let from = Rect { y: paddle.y - OFFER_HEIGHT, ..paddle };
        self.state.pickups.push(Pickup::new(Bonus::Strike, from, OFFER_SPEED));
        self.update_totals(|totals| totals.assists += 1);
        self.events.push(Event::StrikeOffered);
    }
}
