//! How balls fly.
//!
//! In each step a ball takes a [`Trip`]: collision says which side hit what, the game lets
//! that happen, and the ball bounces on that axis.

use std::mem;

use serde::{Deserialize, Serialize};

use super::bricks::BrickId;
use super::damage::Cause;
use super::heading::{FLATTEST, STEEPEST};
use super::player::{MAX_PLAYERS, PlayerId};
use super::units::{CEILING, FIELD, FLOOR, LEFT_WALL, PADDLE_TOP, RIGHT_WALL, seconds};
use super::{Event, Game, Harm, Heading, Presence, Surface, Timers};
use crate::collision::{BroadPhase, Contact, Motion, Moved, Rect, Sides, Trip};
use crate::level::{Brick, Effect};

/// A ball that bounces this often to no purpose may be in an orbit, and is nudged.
const NUDGE_BOUNCES: u8 = 12;
const NUDGE_DEGREES: std::ops::RangeInclusive<i32> = 3..=9;
/// A ball that does nothing for this long is trapped, and goes back to the paddle.
const RECALL_AFTER: u32 = seconds(10);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ball {
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    /// Its top left corner a step ago.
    pub before: (i32, i32),
    pub heading: Heading,
    /// Bounces since it was nudged or last did something useful.
    pub(super) idle_bounces: u8,
    /// The step at which it last touched the paddle or harmed a brick for good.
    pub(super) useful_at: u32,
    /// Who touched it last, and so scores by it.
    pub(super) owner: PlayerId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    LeftWall,
    RightWall,
    Ceiling,
    Floor,
    Paddle(PlayerId),
    Brick(BrickId),
}

/// What an obstacle does when it is hit.
#[derive(PartialEq)]
enum Reply {
    Holds,
    /// It is gone, and the ball goes straight on.
    GivesWay,
}

/// The game as one ball meets it during one step.
struct Flight<'a> {
    game: &'a mut Game,
    owner: PlayerId,
    /// Where the ball came down on a paddle's top.
    landed: Option<(PlayerId, Rect)>,
    /// The sides that hit something with a random rebound.
    scattered: Sides,
    useful: bool,
}

impl BroadPhase for Flight<'_> {
    type Id = Obstacle;

    #[inline(always)]
    fn near(&self, ball: Rect, motion: Motion, mut visit: impl FnMut(Obstacle, Rect)) {
        let (game, area) = (&*self.game, ball.swept(motion));
        if area.x < 0 {
            visit(Obstacle::LeftWall, LEFT_WALL);
        }
        if area.right() > FIELD.w {
            visit(Obstacle::RightWall, RIGHT_WALL);
        }
        if area.y < 0 {
            visit(Obstacle::Ceiling, CEILING);
        }
        if area.bottom() > PADDLE_TOP {
            for id in game.player_ids() {
                let paddle = &game.players[id].paddle;
                if paddle.presence == Presence::Solid && area.intrudes(paddle.rect) {
                    visit(Obstacle::Paddle(id), paddle.rect);
                }
            }
            if game.is_on(Effect::Floor) {
                visit(Obstacle::Floor, FLOOR);
            }
        }
        game.bricks.within(area, |id, rect| {
            if game.bricks.is_solid(id, motion, self.effects().is_on(Effect::Energy)) {
                visit(Obstacle::Brick(id), rect);
            }
        });
    }
}

impl Flight<'_> {
    #[inline(always)]
    fn go(&mut self, ball: Rect, motion: Motion, hits: &mut Vec<(Obstacle, Contact)>) -> Moved {
        let mut trip = Trip::new(ball, motion);
        while trip.advance(self, hits) {
            let mut sides = Sides::NONE;
            for &(obstacle, contact) in hits.iter() {
                if self.hit(obstacle, contact) == Reply::Holds {
                    sides = sides | contact.sides;
                }
            }
            trip.bounce(sides);
        }
        trip.moved()
    }

    #[inline(never)]
    fn hit(&mut self, obstacle: Obstacle, contact: Contact) -> Reply {
        let game = &mut *self.game;
        let (target, surface) = match obstacle {
            Obstacle::LeftWall => (LEFT_WALL, Surface::Wall),
            Obstacle::RightWall => (RIGHT_WALL, Surface::Wall),
            Obstacle::Floor => (FLOOR, Surface::Wall),
            Obstacle::Ceiling => {
                game.rally.reached_ceiling = true;
                (CEILING, Surface::Wall)
            }
            Obstacle::Paddle(id) => {
                game.players[id].combo = 0;
                self.landed = contact.sides.bottom.then_some((id, contact.rect)).or(self.landed);
                (game.players[id].paddle.rect, Surface::Paddle)
            }
            Obstacle::Brick(id) => return self.hit_brick(id, contact),
        };
        game.events.push(Event::Hit { mover: contact.rect, sides: contact.sides, target, surface });
        if surface == Surface::Wall && self.effects().is_on(Effect::Chaos) {
            self.scattered = contact.sides;
        }
        Reply::Holds
    }

    fn effects(&self) -> &Timers {
        &self.game.players[self.owner].effects
    }

    fn hit_brick(&mut self, id: BrickId, contact: Contact) -> Reply {
        let energy = self.effects().is_on(Effect::Energy);
        let cause = if energy { Cause::Energy } else { Cause::Ball };
        let Some((brick, harm)) =
            self.game.hit_brick(id, contact.rect, contact.sides, cause, self.owner)
        else {
            return Reply::GivesWay;
        };
        self.useful |= harm.is_lasting(brick);
        if energy && harm == Harm::Destroyed {
            return Reply::GivesWay;
        }
        if brick == Brick::Prism || self.effects().is_on(Effect::Chaos) {
            self.scattered = contact.sides;
        }
        Reply::Holds
    }
}

impl Game {
    pub(super) fn move_balls(&mut self) {
        let mut speeds = [0; MAX_PLAYERS];
        speeds.iter_mut().zip(&self.players).for_each(|(speed, by)| *speed = self.ball_speed(by));
        let mut contacts = mem::take(&mut self.contacts);
        // The list stays whole while they fly, so a hit may add balls to it.
        let mut index = 0;
        while let Some(ball) = self.balls.get(index) {
            if self.fly(index, speeds[usize::from(ball.owner.0)], &mut contacts) {
                index += 1;
            } else {
                self.balls.swap_remove(index);
            }
        }
        self.contacts = contacts;
    }

    /// Moves one ball. Tells whether it is still in flight.
    #[inline(always)]
    fn fly(&mut self, index: usize, speed: i32, contacts: &mut Vec<(Obstacle, Contact)>) -> bool {
        let Ball { rect, heading, owner, .. } = self.balls[index];
        let mut flight =
            Flight { game: self, owner, landed: None, scattered: Sides::NONE, useful: false };
        let moved = flight.go(rect, heading.motion(speed), contacts);
        let Flight { landed, scattered, useful, .. } = flight;
        let ball = &mut self.balls[index];
        (ball.before, ball.rect) = ((rect.x, rect.y), moved.rect);

        if ball.rect.bottom() > FIELD.h {
            self.events.push(Event::BallLost(ball.rect));
            return false;
        }
        if useful || landed.is_some() {
            (ball.idle_bounces, ball.useful_at) = (0, self.steps);
        }
        if moved.sides == Sides::NONE {
            return true;
        }
        ball.heading = heading.along(moved.motion);
        match landed {
            Some((id, at)) => self.land(index, id, at),
            None => self.rebound(index, scattered),
        }
    }

    /// Sends a ball up from the paddle's top, or sticks it there. Tells whether it flies on.
    fn land(&mut self, index: usize, on: PlayerId, at: Rect) -> bool {
        self.rally.returns += 1;
        let (ball, player) = (&mut self.balls[index], &mut self.players[on]);
        (ball.owner, ball.heading) = (on, player.aim(at));
        let sticks = player.effects.is_on(Effect::Sticky);
        if sticks {
            player.held.push(Ball { rect: at, ..*ball });
        }
        !sticks
    }

    /// Keeps a bounce from being the same for ever. Tells whether the ball flies on.
    fn rebound(&mut self, index: usize, scattered: Sides) -> bool {
        let ball = &mut self.balls[index];
        if self.steps - ball.useful_at > RECALL_AFTER {
            self.events.push(Event::Recalled(ball.rect));
            let owner = ball.owner;
            self.hold_new_ball(owner);
            return false;
        }
        let lean = ball.heading.lean();
        ball.idle_bounces += 1;
        if scattered != Sides::NONE {
            let way = if scattered.stop_x() { lean.signum() } else { self.rng.sign() };
            ball.heading = ball.heading.leaning(way * self.rng.range(STEEPEST..=FLATTEST));
            ball.idle_bounces = 0;
        } else if ball.idle_bounces >= NUDGE_BOUNCES {
            // Away from a limit, where a clamp would undo the nudge.
            let nudge = self.rng.range(NUDGE_DEGREES) * self.rng.sign();
            let allowed = (STEEPEST..=FLATTEST).contains(&(lean.abs() + nudge));
            ball.heading =
                ball.heading.leaning(lean + lean.signum() * if allowed { nudge } else { -nudge });
            ball.idle_bounces = 0;
        }
        true
    }
}
