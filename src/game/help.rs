//! Help for a level that stalls: a strike falls toward the paddle.

use serde::{Deserialize, Serialize};

use super::units::{millis, px, seconds};
use super::{Event, Falling, Game, Input, Phase};
use crate::collision::Rect;
use crate::level::Bonus;

/// The least time between one strike's end and the next one's offer.
const BREATHER: u32 = millis(1200);
/// A strike appears this far above the paddle, and falls this fast in field pixels a second.
const OFFER_HEIGHT: i32 = px(130);
const OFFER_SPEED: i32 = 130;

/// Counts of steps.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Help {
    pub since_progress: u32,
    pub on_last_bricks: u32,
    pub since_strike: u32,
}

impl Help {
    pub fn note_progress(&mut self) {
        self.since_progress = 0;
    }
}

impl Game {
    /// This many bricks or fewer are a level's last.
    pub const LAST_BRICKS: u32 = 3;

    pub fn is_on_last_bricks(&self) -> bool {
        self.bricks.left() <= Game::LAST_BRICKS && self.fight.is_none()
    }

    pub(super) fn offer_help(&mut self, inputs: &[Input]) {
        let Some(after) =
            self.rules.help.filter(|_| !self.level.is_bonus && self.phase == Phase::Play)
        else {
            return;
        };
        let has_strike = self.players.iter().all(|player| player.strikes > 0)
            || self.falling.iter().any(|falling| falling.bonus == Bonus::Strike);
        self.help = Help {
            // Resting on a sticky paddle is no stall.
            since_progress: self.help.since_progress + u32::from(!self.balls.is_empty()),
            on_last_bricks: if self.is_on_last_bricks() { self.help.on_last_bricks + 1 } else { 0 },
            since_strike: if has_strike { 0 } else { self.help.since_strike + 1 },
        };
        let needed = self.help.since_progress >= seconds(after.stalled)
            || self.help.on_last_bricks >= seconds(after.last_bricks);
        if needed
            && self.help.since_strike >= BREATHER
            && !self.is_level_done()
            && let Some((id, _)) = self
                .each_player(inputs)
                .find(|&(id, input)| input.aids.help && self.players[id].strikes == 0)
        {
            let paddle = self.players[id].paddle.rect;
            let from = Rect { y: paddle.y - OFFER_HEIGHT, ..paddle };
            self.falling.push(Falling::new(Bonus::Strike, from, OFFER_SPEED));
            self.count(|totals| totals.assists += 1);
            self.events.push(Event::HelpOffered);
        }
    }
}
