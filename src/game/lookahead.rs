//! A copy of a game that is stepped to predict the future, for the autoplayer, the aim line and the
//! lens.

use std::ops::Deref;

use super::paddle::player::MAX_PLAYERS;
use super::units::{FIELD, PADDLE_TOP};
use super::{Ball, Game, Input, Player, Presence};

/// Dereferences to a [`Game`], and allows changes that the real game does not.
#[derive(Clone, Debug)]
pub struct Lookahead(Game);

impl Game {
    /// Returns a copy with no stall assist and at most `max_balls` balls. It keeps the balls that
    /// will reach the paddle first.
    pub fn lookahead(&self, max_balls: usize) -> Lookahead {
        let mut copy = self.clone();
        copy.rules.stall_assist = None;
        if self.has_more_main_balls_than(max_balls) {
            let distance_to_paddle = |ball: &Ball| match ball.rect.bottom() {
                // This ball has already passed the paddle.
                bottom if bottom > PADDLE_TOP => i32::MAX,
                bottom if ball.heading.is_downward() => PADDLE_TOP - bottom,
                // A rising ball goes up to the ceiling, and then comes down.
                bottom => PADDLE_TOP + bottom,
            };
            // The index breaks ties, so that the result does not depend on the sorting algorithm.
            let mut order: Vec<_> =
                self.state.balls.iter().map(distance_to_paddle).zip(0..).collect();
            order.select_nth_unstable(max_balls);
            order[..max_balls].sort_unstable();
            copy.state.balls = order[..max_balls]
                .iter()
                .map(|&(_, index): &(i32, usize)| self.state.balls[index])
                .collect();
        }
        for player in &mut copy.state.players {
            player.held.truncate(max_balls);
        }
        Lookahead(copy)
    }
}

impl Lookahead {
    /// Runs a step in which no paddle moves. A swerve button that is held stays held.
    pub fn step(&mut self) {
        self.step_pressing(|_| false);
    }

    /// Like [`step`](Self::step), but serves any ball that is on a paddle.
    pub fn step_serving(&mut self) {
        self.step_pressing(|player| !player.held.is_empty());
    }

    /// Like [`step`](Self::step), but presses the smash button.
    pub fn step_smashing(&mut self) {
        self.step_pressing(|_| true);
    }

    fn step_pressing(&mut self, fire: impl Fn(&Player) -> bool) {
        let mut inputs = [Input::default(); MAX_PLAYERS];
        for (input, player) in inputs.iter_mut().zip(&self.0.state.players) {
            input.fire = fire(player);
            input.swerve = player.moves.swerve_held > 0;
            input.aids.wide_paddle = player.paddle.is_aided;
        }
        self.0.step(&inputs);
    }

    /// Removes a player's paddle, so that everything falls past it.
    pub fn remove_paddle(&mut self, seat: usize) {
        self.0.state.players[seat].paddle.presence = Presence::Absent;
    }

    /// Puts a player's paddle on the field with its centre at `x`.
    pub fn place_paddle(&mut self, seat: usize, x: i32) {
        let paddle = &mut self.0.state.players[seat].paddle;
        paddle.rect.x = (x - paddle.rect.w / 2).clamp(0, FIELD.w - paddle.rect.w);
        paddle.presence = Presence::Solid;
        paddle.still_steps = 0;
    }
}

impl Deref for Lookahead {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}
