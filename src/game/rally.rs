//! How fast the balls fly.

use serde::{Deserialize, Serialize};

use super::units::{px_per_second, seconds};
use super::{Ball, Game, Player, Style};
use crate::collision::Motion;
use crate::level::{Brick, Colour, Effect};

/// In Classic, the ball speeds up after this many returns.
const CLASSIC_RETURNS: [u32; 2] = [4, 12];

/// What has happened since the serve that makes play harder.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rally {
    pub steps: u32,
    pub returns: u32,
    /// The step at which a brick or an enemy was last damaged.
    pub damaged_at: u32,
    pub reached_orange: bool,
    pub reached_red: bool,
    pub reached_ceiling: bool,
}

impl Rally {
    pub fn tick(&mut self) {
        self.steps += 1;
    }

    pub fn note_broken(&mut self, brick: Brick) {
        self.reached_orange |= brick == Brick::Plain(Colour::Orange);
        self.reached_red |= brick == Brick::Plain(Colour::Red);
    }
}

impl Game {
    /// Returns how far a ball moves in a step if nothing is in its way.
    pub fn motion_of(&self, ball: &Ball) -> Motion {
        ball.heading.motion(self.speed_of(ball, self.ball_speed(&self.players[ball.owner])))
    }

    /// Returns a ball's speed in units a step, given the speed of its owner's balls that are not
    /// smashed.
    #[inline]
    pub(super) fn speed_of(&self, ball: &Ball, base: i32) -> i32 {
        match &self.rules.moves {
            Some(rules) if ball.is_smashed() => base * rules.smash.speed / 100,
            _ => base,
        }
    }

    /// Returns the speed of a player's balls, in units a step.
    pub fn ball_speed(&self, player: &Player) -> i32 {
        let (start, top) = player.stats.ball_speed;
        let rally = self.rally;
        let (done, whole) = match self.rules.style {
            Style::Classic => {
                let [first, second] = CLASSIC_RETURNS.map(|returns| rally.returns >= returns);
                let jumps = [first, second, rally.reached_orange, rally.reached_red];
                (jumps.iter().filter(|&&reached| reached).count() as u32, jumps.len() as u32)
            }
            Style::Modern if player.effects.is_on(Effect::Slow) => (0, 1),
            Style::Modern if player.effects.is_on(Effect::Fast) => (1, 1),
            Style::Modern => (rally.steps, seconds(self.rules.speed_rise)),
        };
        let gain = (top - start) as u32 * done.min(whole) / whole;
        px_per_second(start + gain as i32)
    }
}
