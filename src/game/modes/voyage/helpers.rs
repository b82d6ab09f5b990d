//! Helpers: the small extra balls of a voyage.
//!
//! A helper bounces back at the paddle's height, fades after a few seconds, and never saves a life.
//! The player therefore has only the main ball to watch.

use super::VoyageRules;
use crate::collision::Rect;
use crate::game::ball::Shot;
use crate::game::units::{PADDLE_TOP, px, seconds};
use crate::game::{Ball, Event, Game, Heading};

impl Game {
    /// Turns a new extra ball into a helper that flies upward.
    pub(super) fn make_helper(&self, ball: Ball) -> Ball {
        let Some(&VoyageRules { helper_size, helper_seconds, .. }) = self.voyage_rules() else {
            return ball;
        };
        let size = px(helper_size.into()).min(ball.rect.w);
        let x = ball.rect.centre_x() - size / 2;
        let y = (ball.rect.centre_y() - size / 2).min(PADDLE_TOP - size);
        Ball {
            rect: Rect { x, y, w: size, h: size },
            before: (x, y),
            heading: Heading::up(ball.heading.lean()),
            shot: Shot::default(),
            helper_steps_left: seconds(helper_seconds.into()) as u16,
            ..ball
        }
    }

    /// Removes the helpers whose time is up, or all of them if the main ball has been lost.
    pub(super) fn fade_helpers(&mut self) {
        if self.all_balls().all(Ball::is_helper) {
            self.state.balls.clear();
        }
        self.state.balls.retain_mut(|ball| {
            let is_expired = ball.helper_steps_left == 1;
            ball.helper_steps_left = ball.helper_steps_left.saturating_sub(1);
            if is_expired {
                self.events.push(Event::HelperFaded(ball.rect));
            }
            !is_expired
        });
    }
}
