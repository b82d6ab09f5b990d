//! A copy of a game to see the future in, for the autoplayer, the aim line and the lens.

use std::ops::Deref;

use super::player::MAX_PLAYERS;
use super::units::{FIELD, PADDLE_TOP};
use super::{Ball, Game, Input, Player, Presence};

/// It reads as a [`Game`], and can be changed in ways that the real one cannot.
#[derive(Clone, Debug)]
pub struct Lookahead(Game);

impl Game {
    /// A copy with no help, and at most `balls` balls: those soonest at the paddle.
    pub fn lookahead(&self, balls: usize) -> Lookahead {
        let mut copy = self.clone();
        copy.rules.help = None;
        if copy.balls.len() > balls {
            let to_go = |ball: &Ball| match ball.rect.bottom() {
                bottom if bottom > PADDLE_TOP => i32::MAX,
                bottom if ball.heading.is_downward() => PADDLE_TOP - bottom,
                bottom => PADDLE_TOP + bottom,
            };
            // The place in the list breaks ties, so that no change of library can.
            let mut order: Vec<_> = self.balls.iter().map(to_go).zip(0..).collect();
            order.select_nth_unstable(balls);
            order[..balls].sort_unstable();
            copy.balls =
                order[..balls].iter().map(|&(_, index): &(i32, usize)| self.balls[index]).collect();
        }
        for player in &mut copy.players {
            player.held.truncate(balls);
        }
        Lookahead(copy)
    }
}

impl Lookahead {
    /// A step in which no paddle moves, and a swerve that is held stays held.
    pub fn step(&mut self) {
        self.step_pressing(|_| false);
    }

    /// As [`step`](Self::step), but any ball on a paddle is served.
    pub fn step_serving(&mut self) {
        self.step_pressing(|player| !player.held.is_empty());
    }

    /// As [`step`](Self::step), with a press of the smash button.
    pub fn step_smashing(&mut self) {
        self.step_pressing(|_| true);
    }

    fn step_pressing(&mut self, fire: impl Fn(&Player) -> bool) {
        let mut inputs = [Input::default(); MAX_PLAYERS];
        for (input, player) in inputs.iter_mut().zip(&self.0.players) {
            (input.fire, input.swerve) = (fire(player), player.moves.swerve_held > 0);
            input.aids.wide_paddle = player.paddle.is_aided;
        }
        self.0.step(&inputs);
    }

    /// Takes a player's paddle away, so that all falls past it.
    pub fn remove_paddle(&mut self, seat: usize) {
        self.0.players[seat].paddle.presence = Presence::Absent;
    }

    /// Stands a player's paddle with its centre at `x`.
    pub fn place_paddle(&mut self, seat: usize, x: i32) {
        let paddle = &mut self.0.players[seat].paddle;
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
