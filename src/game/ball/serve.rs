//! New balls, and how they leave the paddle.

use super::Shot;
use crate::collision::Rect;
use crate::game::paddle::player::PlayerId;
use crate::game::units::{FIELD, PADDLE_TOP, px, seconds};
use crate::game::{Ball, End, Event, Game, Heading, Input, Phase, Player};
use crate::level::Effect;

/// How long a ball stays on the paddle before an automatic serve.
const AUTO_SERVE_STEPS: u32 = seconds(2);
const SERVE_LEAN_DEGREES: std::ops::RangeInclusive<i32> = 12..=30;
/// The serve turns by one degree each time the paddle moves this far, up to `MAX_SERVE_DEGREES`.
const AIM_UNITS_PER_DEGREE: i32 = px(2);
const MAX_SERVE_DEGREES: i32 = 55;

impl Game {
    /// Creates a ball on the middle of a paddle, where there can never be a brick.
    pub(crate) fn new_ball(&mut self, owner: PlayerId) -> Ball {
        let size = px(self.level.scale.ball);
        let x =
            (self.state.players[owner].paddle.rect.centre_x() - size / 2).clamp(0, FIELD.w - size);
        let end = self.state.players[owner].end();
        let rect = end.mirror(Rect { x, y: PADDLE_TOP - size, w: size, h: size });
        let lean = self.state.rng.range(SERVE_LEAN_DEGREES) * self.state.rng.sign();
        let heading = end.away(lean);
        Ball {
            rect,
            before: (rect.x, rect.y),
            heading,
            idle_bounces: 0,
            last_progress_step: self.state.steps,
            owner,
            shot: Shot::default(),
            is_in_portal: false,
            helper_steps_left: 0,
        }
    }

    pub(crate) fn hold_new_ball(&mut self, owner: PlayerId) {
        let ball = self.new_ball(owner);
        self.state.players[owner].held.push(ball);
    }

    /// Returns whether moving the paddle aims the serve now.
    pub fn is_aiming_serve(&self) -> bool {
        self.state.phase == Phase::Serve && self.rules.version.aimed_serve
    }

    /// Turns the held balls in the direction that the paddle has just moved.
    pub(crate) fn aim_serve(&mut self, id: PlayerId) {
        let Player { paddle, held, .. } = &mut self.state.players[id];
        let turn = paddle.rect.centre_x() / AIM_UNITS_PER_DEGREE
            - paddle.before.centre_x() / AIM_UNITS_PER_DEGREE;
        for ball in held {
            let lean = ball.heading.turned(turn).lean();
            ball.heading = ball.heading.leaning(lean.clamp(-MAX_SERVE_DEGREES, MAX_SERVE_DEGREES));
        }
    }

    /// Serves the balls on a paddle, on a press or after the automatic delay. Returns whether it
    /// did.
    pub(crate) fn serve_held_balls(&mut self, id: PlayerId, input: Input) -> bool {
        let player = &mut self.state.players[id];
        let Some(first) = player.held.first() else { return false };
        let waits_for_player =
            self.state.phase == Phase::Serve || player.effects.is_on(Effect::Sticky);
        let is_automatic = (input.aids.auto_serve || !waits_for_player)
            && self.state.steps - first.last_progress_step >= AUTO_SERVE_STEPS;
        if !input.fire && !is_automatic {
            return false;
        }
        for ball in player.held.drain(..) {
            self.state.balls.push(Ball { last_progress_step: self.state.steps, ..ball });
        }
        self.events.push(Event::Served);
        true
    }

    /// For demonstrations: starts play with the paddle's centre and a falling ball at `x`.
    pub fn with_falling_ball(mut self, x: i32, y: i32) -> Game {
        let paddle = &mut self.state.players[0].paddle;
        paddle.rect.x = x - paddle.rect.w / 2;
        paddle.before = paddle.rect;
        let mut game = self.with_balls([((x, y), 0)].into_iter());
        let ball = &mut game.state.balls[0];
        ball.heading = End::Top.away(0);
        ball.before = (x, y);
        game
    }

    /// For benchmarks: starts play with one ball for each `(top left corner, lean)`.
    pub fn with_balls(mut self, balls: impl Iterator<Item = ((i32, i32), i32)>) -> Game {
        let first = self.state.players[0].held.remove(0);
        self.state.balls.extend(balls.map(|((x, y), lean)| Ball {
            rect: Rect { x, y, ..first.rect },
            heading: Heading::up(lean),
            ..first
        }));
        self.enter(Phase::Play);
        self
    }
}
