//! Copies of a game to look ahead in, for the autoplayer, the aim line and the lens.

use super::units::{FIELD, PADDLE_TOP};
use super::{Ball, Game, Presence};

impl Game {
    /// A copy with no help and no strike, and at most `balls` balls: those soonest at the paddle.
    pub fn lookahead(&self, balls: usize) -> Game {
        let mut copy = self.clone();
        copy.rules.help = None;
        copy.strikes = 0;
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
        copy.held.truncate(balls);
        copy
    }

    /// In an imagined game, takes the paddle away, so that all falls past it.
    pub fn without_paddle(&mut self) {
        self.paddle.presence = Presence::Absent;
    }

    /// In an imagined game, stands the paddle with its centre at `x`.
    pub fn with_paddle_at(&mut self, x: i32) {
        let paddle = &mut self.paddle;
        paddle.rect.x = (x - paddle.rect.w / 2).clamp(0, FIELD.w - paddle.rect.w);
        paddle.presence = Presence::Solid;
        paddle.still_steps = 0;
    }
}
