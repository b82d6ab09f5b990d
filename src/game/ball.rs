//! Balls: how they are served, and how they fly.
//!
//! A ball's step is one call to [`bounce_among`]. Collision asks the game what is
//! near, tells it which side hit what, and reverses the ball on that axis.

use std::mem;

use super::bricks::BrickId;
use super::damage::Cause;
use super::heading::{FLATTEST, STEEPEST};
use super::units::{CEILING, FIELD, FLOOR, LEFT_WALL, PADDLE_TOP, RIGHT_WALL, px, seconds};
use super::{Event, Game, Harm, Heading, Input, Phase, Presence, Surface};
use crate::collision::{Contact, Motion, Obstacles, Rect, Reply, Sides, bounce_among};
use crate::level::{Brick, Effect};

/// A ball that bounces this often to no purpose may be in an orbit, and is nudged.
const NUDGE_BOUNCES: u8 = 12;
const NUDGE_DEGREES: std::ops::RangeInclusive<i32> = 3..=9;
/// A ball that does nothing for this long is trapped, and goes back to the paddle.
const RECALL_AFTER: u32 = seconds(10);
/// How long a ball rides on the paddle before it leaves by itself, where it does.
const AUTO_SERVE: u32 = seconds(2);
const SERVE_LEAN: std::ops::RangeInclusive<i32> = 12..=30;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub rect: Rect,
    /// Its top left corner a step ago.
    pub before: (i32, i32),
    pub heading: Heading,
    /// Bounces since it was nudged or last did something useful.
    pub(super) idle_bounces: u8,
    /// The step at which it last touched the paddle or harmed a brick for good.
    pub(super) useful_at: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    LeftWall,
    RightWall,
    Ceiling,
    Floor,
    Paddle,
    Brick(BrickId),
}

/// The game as one ball meets it during one step.
struct Flight<'a> {
    game: &'a mut Game,
    /// Where the ball came down on the paddle's top.
    landed: Option<Rect>,
    /// The sides that hit something with a random rebound.
    scattered: Sides,
    useful: bool,
}

impl Obstacles for Flight<'_> {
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
            if game.paddle.presence == Presence::Solid && area.intrudes(game.paddle.rect) {
                visit(Obstacle::Paddle, game.paddle.rect);
            }
            if game.effects.is_on(Effect::Floor) {
                visit(Obstacle::Floor, FLOOR);
            }
        }
        game.bricks.within(area, |id, rect| {
            if game.bricks.is_solid(id, motion, game.effects.is_on(Effect::Energy)) {
                visit(Obstacle::Brick(id), rect);
            }
        });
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
            Obstacle::Paddle => {
                game.combo = 0;
                self.landed = contact.sides.bottom.then_some(contact.rect).or(self.landed);
                (game.paddle.rect, Surface::Paddle)
            }
            Obstacle::Brick(id) => return self.hit_brick(id, contact),
        };
        if surface == Surface::Wall && game.effects.is_on(Effect::Chaos) {
            self.scattered = contact.sides;
        }
        game.events.push(Event::Hit { mover: contact.rect, sides: contact.sides, target, surface });
        Reply::Holds
    }
}

impl Flight<'_> {
    fn hit_brick(&mut self, id: BrickId, contact: Contact) -> Reply {
        let energy = self.game.effects.is_on(Effect::Energy);
        let cause = if energy { Cause::Energy } else { Cause::Ball };
        let Some((brick, harm)) = self.game.hit_brick(id, contact.rect, contact.sides, cause)
        else {
            return Reply::GivesWay;
        };
        self.useful |= harm.is_lasting(brick);
        if energy && harm == Harm::Destroyed {
            return Reply::GivesWay;
        }
        if brick == Brick::Prism || self.game.effects.is_on(Effect::Chaos) {
            self.scattered = contact.sides;
        }
        Reply::Holds
    }
}

impl Game {
    pub(super) fn move_balls(&mut self) {
        let speed = self.ball_speed();
        let mut balls = mem::take(&mut self.balls);
        let mut contacts = mem::take(&mut self.contacts);
        let mut index = 0;
        while let Some(ball) = balls.get_mut(index) {
            if self.fly(ball, speed, &mut contacts) {
                index += 1;
            } else {
                balls.swap_remove(index);
            }
        }
        self.balls = balls;
        self.contacts = contacts;
    }

    /// Moves one ball. Tells whether it is still in flight.
    #[inline(always)]
    fn fly(
        &mut self,
        ball: &mut Ball,
        speed: i32,
        contacts: &mut Vec<(Obstacle, Contact)>,
    ) -> bool {
        let mut flight = Flight { game: self, landed: None, scattered: Sides::NONE, useful: false };
        let moved = bounce_among(ball.rect, ball.heading.motion(speed), &mut flight, contacts);
        let Flight { landed, scattered, useful, .. } = flight;
        ball.before = (ball.rect.x, ball.rect.y);
        ball.rect = moved.rect;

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
        ball.heading = ball.heading.along(moved.motion);
        match landed {
            Some(landed) => self.land(ball, landed),
            None => self.rebound(ball, scattered),
        }
    }

    /// Sends a ball up from the paddle's top, or sticks it there. Tells whether it flies on.
    fn land(&mut self, ball: &mut Ball, at: Rect) -> bool {
        self.rally.returns += 1;
        ball.heading = self.paddle.aim(at);
        let sticks = self.effects.is_on(Effect::Sticky);
        if sticks {
            self.held.push(Ball { rect: at, ..*ball });
        }
        !sticks
    }

    /// Keeps a bounce from being the same for ever. Tells whether the ball flies on.
    fn rebound(&mut self, ball: &mut Ball, scattered: Sides) -> bool {
        if self.steps - ball.useful_at > RECALL_AFTER {
            self.events.push(Event::Recalled(ball.rect));
            self.hold_new_ball();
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

    /// A ball on the middle of the paddle, where no brick ever is.
    pub(super) fn new_ball(&mut self) -> Ball {
        let size = px(self.level().scale.ball);
        let rect = Rect {
            x: (self.paddle.rect.centre_x() - size / 2).clamp(0, FIELD.w - size),
            y: PADDLE_TOP - size,
            w: size,
            h: size,
        };
        let heading = Heading::up(self.rng.range(SERVE_LEAN) * self.rng.sign());
        Ball { rect, before: (rect.x, rect.y), heading, idle_bounces: 0, useful_at: self.steps }
    }

    pub(super) fn hold_new_ball(&mut self) {
        let ball = self.new_ball();
        self.held.push(ball);
    }

    /// Lets go of the balls on the paddle, if it is time. Tells whether it did.
    pub(super) fn release_held(&mut self, input: Input) -> bool {
        let Some(first) = self.held.first() else { return false };
        let waits_for_player = self.phase == Phase::Serve || self.effects.is_on(Effect::Sticky);
        let by_itself = (input.aids.auto_serve || !waits_for_player)
            && self.steps - first.useful_at >= AUTO_SERVE;
        if !input.fire && !by_itself {
            return false;
        }
        self.balls.extend(self.held.drain(..).map(|ball| Ball { useful_at: self.steps, ..ball }));
        self.events.push(Event::Served);
        true
    }
}
