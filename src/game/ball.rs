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
use super::{
    End, Enemy, Event, Game, Harm, Heading, LiveBrick, Presence, Style, Surface, Timers, Trick,
};
use crate::collision::{BroadPhase, Contact, Motion, Moved, Rect, Sides, Trip};
use crate::level::{Brick, Count, Effect, Species};

/// A ball that bounces this often to no purpose may be in an orbit, and is nudged.
const NUDGE_BOUNCES: u8 = 12;
const NUDGE_DEGREES: std::ops::RangeInclusive<i32> = 3..=9;
/// The hits that a bumper charges a ball with.
const BUMPER_POWER: u8 = 2;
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
    pub(super) shot: Shot,
    /// It has yet to leave the portal that it came out of.
    pub(super) is_in_portal: bool,
}

/// What a ball has done since it last left a paddle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shot {
    /// The step at which it was returned. `None` if it was served, or saved by the floor.
    pub landed_at: Option<u32>,
    /// It was returned by a player who has done something since the serve, and so can score for skill.
    pub is_played: bool,
    /// The hits that a smash has left to deal.
    pub power: u8,
    /// It has harmed a brick.
    pub has_hit: bool,
    /// It has met a side wall.
    pub is_banked: bool,
    /// The degrees that it has been bent by, and whether that makes its next hit a trick.
    pub bent: u8,
    pub is_swerved: bool,
    /// In Classic, it has broken its one brick.
    pub is_spent: bool,
}

impl Ball {
    /// The seat of the player who touched it last.
    pub fn owner(&self) -> usize {
        self.owner.seat()
    }

    pub fn is_smashed(&self) -> bool {
        self.shot.power > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    LeftWall,
    RightWall,
    Ceiling,
    Floor,
    Paddle(PlayerId),
    Brick(BrickId),
    /// With its index.
    Enemy(u8),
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
    /// As it set out on this step.
    motion: Motion,
    shot: Shot,
    /// Where the ball landed on a paddle's face.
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
        if area.y < 0 && game.is_closed(End::Top) {
            visit(Obstacle::Ceiling, CEILING);
        }

        if area.bottom() > PADDLE_TOP || game.is_versus() {
            for id in game.player_ids() {
                let paddle = &game.players[id].paddle;
                if paddle.presence == Presence::Solid && area.intrudes(paddle.rect) {
                    visit(Obstacle::Paddle(id), paddle.rect);
                }
            }
        }
        if area.bottom() > FIELD.h && game.is_closed(End::Bottom) {
            visit(Obstacle::Floor, FLOOR);
        }
        game.bricks.within(area, |id, rect| {
            if game.bricks.is_solid(id, motion, self.effects().is_on(Effect::Energy)) {
                visit(Obstacle::Brick(id), rect);
            }
        });
        game.enemies_within(area, visit);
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
            Obstacle::LeftWall | Obstacle::RightWall => {
                self.shot.is_banked = true;
                (if obstacle == Obstacle::LeftWall { LEFT_WALL } else { RIGHT_WALL }, Surface::Wall)
            }
            Obstacle::Floor => {
                game.judge_return(self.owner, self.shot);
                self.shot = Shot::default();
                (FLOOR, Surface::Wall)
            }
            Obstacle::Ceiling if game.is_versus() => {
                self.shot = Shot::default();
                (CEILING, Surface::Wall)
            }
            Obstacle::Ceiling => {
                (game.rally.reached_ceiling, self.shot.is_spent) = (true, false);
                game.count_toward(Count::Ceiling, contact.rect, self.owner);
                (CEILING, Surface::Wall)
            }
            Obstacle::Paddle(id) => {
                if !game.pays_for_skill() {
                    game.end_combo(id);
                }
                let has_landed = game.players[id].end().is_landing(contact.sides);
                self.landed = has_landed.then_some((id, contact.rect)).or(self.landed);
                (game.players[id].paddle.rect, Surface::Paddle)
            }
            Obstacle::Brick(id) => return self.hit_brick(id, contact),
            Obstacle::Enemy(index) => return self.hit_enemy(index.into(), contact),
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

    fn cause(&self) -> Cause {
        match self.shot {
            _ if self.effects().is_on(Effect::Energy) => Cause::Energy,
            Shot { is_spent: true, .. } => Cause::SpentBall,
            Shot { power: 0, .. } => match self.game.players[self.owner].stats.weight {
                1 => Cause::Ball,
                weight => Cause::Smash(weight),
            },
            Shot { power, .. } => Cause::Smash(power),
        }
    }

    fn hit_brick(&mut self, id: BrickId, contact: Contact) -> Reply {
        let Some(LiveBrick { brick, hits }) = self.game.bricks.get(id) else {
            return Reply::GivesWay;
        };
        let harm = self.game.hit_brick(id, contact.rect, contact.sides, self.cause(), self.owner);
        self.useful |= harm.is_lasting(brick);
        let reply = self.follow_through(harm, hits, self.game.bricks.rect(id), contact);
        if brick == Brick::Bumper {
            self.shot.power = self.shot.power.max(BUMPER_POWER);
        }
        let scatters =
            matches!(brick, Brick::Prism | Brick::Bumper) || self.effects().is_on(Effect::Chaos);
        if reply == Reply::Holds && scatters {
            self.scattered = contact.sides;
        }
        reply
    }

    fn hit_enemy(&mut self, index: usize, contact: Contact) -> Reply {
        let Enemy { species, rect: target, hits, .. } = self.game.enemies[index];
        let harm = self.game.harm_enemy(index, contact.sides.opposite(), self.cause(), self.owner);
        if species == Species::Boulder {
            self.game.enemies[index].motion = self.motion;
        }
        self.game.events.push(Event::Hit {
            mover: contact.rect,
            sides: contact.sides,
            target,
            surface: Surface::Enemy(species, harm),
        });
        self.useful |= harm != Harm::None;
        self.follow_through(harm, hits, target, contact)
    }

    /// Scores a hit on something that had `hits` left. A smash goes through what it breaks with power to spare.
    fn follow_through(&mut self, harm: Harm, hits: u8, target: Rect, contact: Contact) -> Reply {
        if harm == Harm::None {
            return Reply::Holds;
        }
        let rules = &self.game.rules;
        let is_spent = rules.style == Style::Classic && rules.version.classic_breaks_one;
        self.game.reward_hit(
            self.owner,
            self.shot,
            Trick::of(self.shot, contact.sides.opposite()),
            target,
        );
        let power = self.shot.power.saturating_sub(hits);
        self.shot =
            Shot { power, has_hit: true, bent: 0, is_swerved: false, is_spent, ..self.shot };
        let goes_through = harm == Harm::Destroyed && (power > 0 || self.cause() == Cause::Energy);
        if goes_through { Reply::GivesWay } else { Reply::Holds }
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
            let speed = self.speed_of(ball, speeds[usize::from(ball.owner.0)]);
            if self.fly(index, speed, &mut contacts) {
                index += 1;
            } else {
                self.balls.swap_remove(index);
            }
        }
        self.contacts = contacts;
        self.use_portals();
    }

    /// Moves one ball. Tells whether it is still in flight.
    #[inline(always)]
    fn fly(&mut self, index: usize, speed: i32, contacts: &mut Vec<(Obstacle, Contact)>) -> bool {
        let Ball { rect, heading, owner, shot, .. } = self.balls[index];
        let motion = heading.motion(speed);
        let mut flight = Flight {
            game: self,
            owner,
            motion,
            shot,
            landed: None,
            scattered: Sides::NONE,
            useful: false,
        };
        let moved = flight.go(rect, motion, contacts);
        let Flight { shot, landed, scattered, useful, .. } = flight;
        let ball = &mut self.balls[index];
        (ball.before, ball.rect, ball.shot) = ((rect.x, rect.y), moved.rect, shot);

        if ball.rect.bottom() > FIELD.h || ball.rect.y < 0 {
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
        // A smash never comes back at the player.
        if ball.is_smashed() && ball.heading.is_toward(self.players[owner].end()) {
            self.aftershock(index);
        }
        match landed {
            Some((id, at)) => self.land(index, id, at),
            None => self.rebound(index, scattered),
        }
    }

    /// Sends a ball back from the paddle's face, or sticks it there. Tells whether it flies on.
    fn land(&mut self, index: usize, on: PlayerId, at: Rect) -> bool {
        self.rally.returns += 1;
        self.judge_return(self.balls[index].owner, self.balls[index].shot);
        let ball = &mut self.balls[index];
        (ball.owner, ball.heading) = (on, self.players[on].aim(at));
        let is_played = self.players[on].paddle.still_steps < self.rally.steps;
        ball.shot = Shot { landed_at: Some(self.steps), is_played, ..Shot::default() };
        let sticks = !self.meet_swing(index) && self.players[on].effects.is_on(Effect::Sticky);
        if sticks {
            self.players[on].held.push(Ball { rect: at, ..self.balls[index] });
        }
        !sticks
    }

    /// Keeps a bounce from being the same for ever. Tells whether the ball flies on.
    pub(super) fn rebound(&mut self, index: usize, scattered: Sides) -> bool {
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
