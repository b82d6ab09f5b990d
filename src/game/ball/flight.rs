//! Moves every ball, and handles the result: a lost ball, a return from the paddle, or a nudge.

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

/// A ball that bounces this many times without touching a paddle or doing lasting damage may be in
/// a loop, so its angle is nudged.
const NUDGE_BOUNCES: u8 = 12;
const NUDGE_DEGREES: RangeInclusive<i32> = 3..=9;
/// A ball that touches no paddle and does no lasting damage for this long is trapped, and goes back
/// to the paddle.
const RECALL_AFTER_STEPS: u32 = seconds(10);

impl Game {
    pub(crate) fn move_balls(&mut self) {
        let mut speeds = [0; MAX_PLAYERS];
        for (seat, player) in self.state.players.iter().enumerate() {
            speeds[seat] = self.ball_speed(player);
        }
        let mut contacts = mem::take(&mut self.scratch.contacts);
        // This loops by index, because a hit may add balls to the list.
        let mut index = 0;
        while let Some(ball) = self.state.balls.get(index) {
            let speed = self.speed_of(ball, speeds[usize::from(ball.owner.0)]);
            let is_in_flight = self.move_one_ball(index, speed, &mut contacts);
            if is_in_flight {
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
    fn move_one_ball(
        &mut self,
        index: usize,
        speed: i32,
        contacts: &mut Vec<(Obstacle, Contact)>,
    ) -> bool {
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
            did_lasting_damage: false,
        };
        let moved = flight.move_and_bounce(rect, motion, contacts);
        let Flight { shot, landed, scattered, did_lasting_damage, .. } = flight;
        let ball = &mut self.state.balls[index];
        ball.before = (rect.x, rect.y);
        ball.rect = moved.rect;
        ball.shot = shot;

        if ball.rect.bottom() > FIELD.h || ball.rect.y < 0 {
            self.events.push(Event::BallLost(ball.rect));
            return false;
        }
        if did_lasting_damage || landed.is_some() {
            ball.idle_bounces = 0;
            ball.last_progress_step = self.state.steps;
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
            Some((id, landing_rect)) => self.land(index, id, landing_rect),
            None => self.rebound(index, scattered),
        }
    }

    /// Returns a ball from the paddle's face, or holds it on a sticky paddle. Returns whether the
    /// ball is still in flight.
    fn land(&mut self, index: usize, player_id: PlayerId, landing_rect: Rect) -> bool {
        self.state.rally.returns += 1;
        self.check_empty_return(self.state.balls[index].owner, self.state.balls[index].shot);
        let ball = &mut self.state.balls[index];
        ball.owner = player_id;
        ball.heading = self.state.players[player_id].aim(landing_rect);
        // The paddle has moved since the serve if it has been still for less time than the rally.
        let is_played = self.state.players[player_id].paddle.still_steps < self.state.rally.steps;
        ball.shot = Shot { landed_at: Some(self.state.steps), is_played, ..Shot::default() };
        let is_smashed = self.apply_swing(index);
        let sticks = !is_smashed && self.state.players[player_id].effects.is_on(Effect::Sticky);
        if sticks {
            self.state.players[player_id]
                .held
                .push(Ball { rect: landing_rect, ..self.state.balls[index] });
        }
        !sticks
    }

    /// Randomises a bounce where needed, so that a ball cannot repeat one path for ever, and
    /// recalls a trapped ball. `scattered` are the sides of the ball that need a random rebound.
    /// Returns whether the ball is still in flight.
    pub(crate) fn rebound(&mut self, index: usize, scattered: Sides) -> bool {
        let ball = &mut self.state.balls[index];
        if self.state.steps - ball.last_progress_step > RECALL_AFTER_STEPS && !ball.is_helper() {
            self.events.push(Event::Recalled(ball.rect));
            let owner = ball.owner;
            self.hold_new_ball(owner);
            return false;
        }
        let lean = ball.heading.lean();
        ball.idle_bounces += 1;
        if scattered != Sides::NONE {
            let direction = if scattered.stop_x() { lean.signum() } else { self.state.rng.sign() };
            let angle = self.state.rng.range(STEEPEST_DEGREES..=FLATTEST_DEGREES);
            ball.heading = ball.heading.leaning(direction * angle);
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
