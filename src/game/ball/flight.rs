//! Moving every ball, and what follows a move: a lost ball, a return from the paddle, or a nudge.

use std::mem;
use std::ops::RangeInclusive;

use super::Shot;
use super::heading::{FLATTEST_DEGREES, STEEPEST_DEGREES};
use super::hits::Flight;
use crate::collision::{Contact, Rect, Sides};
use crate::game::bounce::Obstacle;
use crate::game::paddle::player::{MAX_PLAYERS, PlayerId};
use crate::game::units::{FIELD, seconds};
use crate::game::{Ball, Event, Game};
use crate::level::Effect;

/// A ball that bounces this often without doing anything useful may be in a loop, and is nudged.
const NUDGE_BOUNCES: u8 = 12;
const NUDGE_DEGREES: RangeInclusive<i32> = 3..=9;
/// A ball that does nothing useful for this long is trapped, and goes back to the paddle.
const RECALL_AFTER_STEPS: u32 = seconds(10);

impl Game {
    pub(crate) fn move_balls(&mut self) {
        let mut speeds = [0; MAX_PLAYERS];
        for (speed, player) in speeds.iter_mut().zip(&self.state.players) {
            *speed = self.ball_speed(player);
        }
        let mut contacts = mem::take(&mut self.scratch.contacts);
        // This loops by index, because a hit may add balls to the list.
        let mut index = 0;
        while let Some(ball) = self.state.balls.get(index) {
            let speed = self.speed_of(ball, speeds[usize::from(ball.owner.0)]);
            if self.fly(index, speed, &mut contacts) {
                index += 1;
            } else {
                self.state.balls.swap_remove(index);
            }
        }
        self.scratch.contacts = contacts;
        self.use_portals();
    }

    /// Moves one ball. Returns whether it is still in flight.
    #[inline(always)]
    fn fly(&mut self, index: usize, speed: i32, contacts: &mut Vec<(Obstacle, Contact)>) -> bool {
        let Ball { rect, heading, owner, shot, .. } = self.state.balls[index];
        let is_helper = self.state.balls[index].is_helper();
        let motion = heading.motion(speed);
        let mut flight = Flight {
            game: self,
            owner,
            is_helper,
            motion,
            shot,
            landed: None,
            scattered: Sides::NONE,
            was_useful: false,
        };
        let moved = flight.move_and_bounce(rect, motion, contacts);
        let Flight { shot, landed, scattered, was_useful, .. } = flight;
        let ball = &mut self.state.balls[index];
        ball.before = (rect.x, rect.y);
        ball.rect = moved.rect;
        ball.shot = shot;

        if ball.rect.bottom() > FIELD.h || ball.rect.y < 0 {
            self.events.push(Event::BallLost(ball.rect));
            return false;
        }
        if was_useful || landed.is_some() {
            ball.idle_bounces = 0;
            ball.useful_at = self.state.steps;
        }
        if moved.sides == Sides::NONE {
            return true;
        }
        ball.heading = heading.along(moved.motion);
        // A smashed ball spends its power when it turns back, so that it never returns at full
        // speed.
        if ball.is_smashed() && ball.heading.is_toward(self.state.players[owner].end()) {
            self.aftershock(index);
        }
        match landed {
            Some((id, at)) => self.land(index, id, at),
            None => self.rebound(index, scattered),
        }
    }

    /// Returns a ball from the paddle's face, or holds it on a sticky paddle. Returns whether the
    /// ball is still in flight.
    fn land(&mut self, index: usize, on: PlayerId, at: Rect) -> bool {
        self.state.rally.returns += 1;
        self.check_empty_return(self.state.balls[index].owner, self.state.balls[index].shot);
        let ball = &mut self.state.balls[index];
        ball.owner = on;
        ball.heading = self.state.players[on].aim(at);
        let is_played = self.state.players[on].paddle.still_steps < self.state.rally.steps;
        ball.shot = Shot { landed_at: Some(self.state.steps), is_played, ..Shot::default() };
        let is_smashed = self.apply_swing(index);
        let sticks = !is_smashed && self.state.players[on].effects.is_on(Effect::Sticky);
        if sticks {
            self.state.players[on].held.push(Ball { rect: at, ..self.state.balls[index] });
        }
        !sticks
    }

    /// Varies a bounce where needed, so that a ball cannot repeat one path for ever. Returns
    /// whether the ball is still in flight.
    pub(crate) fn rebound(&mut self, index: usize, scattered: Sides) -> bool {
        let ball = &mut self.state.balls[index];
        if self.state.steps - ball.useful_at > RECALL_AFTER_STEPS && !ball.is_helper() {
            self.events.push(Event::Recalled(ball.rect));
            let owner = ball.owner;
            self.hold_new_ball(owner);
            return false;
        }
        let lean = ball.heading.lean();
        ball.idle_bounces += 1;
        if scattered != Sides::NONE {
            let direction = if scattered.stop_x() { lean.signum() } else { self.state.rng.sign() };
            ball.heading = ball
                .heading
                .leaning(direction * self.state.rng.range(STEEPEST_DEGREES..=FLATTEST_DEGREES));
            ball.idle_bounces = 0;
        } else if ball.idle_bounces >= NUDGE_BOUNCES {
            // Near the steepest or flattest angle, nudge the other way, or clamping would undo it.
            let nudge = self.state.rng.range(NUDGE_DEGREES) * self.state.rng.sign();
            let allowed = (STEEPEST_DEGREES..=FLATTEST_DEGREES).contains(&(lean.abs() + nudge));
            let nudge = if allowed { nudge } else { -nudge };
            ball.heading = ball.heading.leaning(lean + lean.signum() * nudge);
            ball.idle_bounces = 0;
        }
        true
    }
}
