//! The rally, which is the play since the serve, and how it speeds up the balls.

use serde::{Deserialize, Serialize};

use crate::collision::Motion;
use crate::game::units::{px_per_second, seconds};
use crate::game::{Ball, Game, Player};
use crate::level::{Brick, Colour, Effect};

/// What has happened since the serve. The ball's speed depends on it. So do the scoring of returns,
/// the paddle's width in Classic, and the start of the descent in Voyage.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rally {
    pub steps: u32,
    /// How many times any ball has landed on a paddle.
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
        ball.heading.motion(self.speed_of(ball, self.ball_speed(&self.state.players[ball.owner])))
    }

    /// Returns a ball's speed in units a step, given the speed of its owner's balls that are not
    /// smashed.
    #[inline]
    pub(crate) fn speed_of(&self, ball: &Ball, base: i32) -> i32 {
        match &self.rules.moves {
            Some(rules) if ball.is_smashed() => base * rules.smash.speed / 100,
            _ => base,
        }
    }

    /// Returns the speed of a player's balls, in units a step.
    pub fn ball_speed(&self, player: &Player) -> i32 {
        let (start, top) = player.stats.ball_speed;
        let (numerator, denominator) = (self.mode.speed_progress)(self, player);
        let gain = (top - start) as u32 * numerator.min(denominator) / denominator;
        px_per_second(start + gain as i32)
    }

    /// The standard `ModeHooks::speed_progress`: the speed rises steadily during a rally.
    pub(crate) fn steady_speed_progress(&self, player: &Player) -> (u32, u32) {
        if player.effects.is_on(Effect::Slow) {
            (0, 1)
        } else if player.effects.is_on(Effect::Fast) {
            (1, 1)
        } else {
            (self.state.rally.steps, seconds(self.rules.speed_rise))
        }
    }
}
