//! The paddle: how it is steered, how it grows, and what it does to a ball in its way.

pub(super) mod end;
pub(super) mod moves;
pub(super) mod player;
pub(super) mod stats;
pub(super) mod weapons;

use serde::{Deserialize, Serialize};

use super::paddle::player::PlayerId;
use super::units::{FIELD, LEFT_WALL, PADDLE_HEIGHT, PADDLE_TOP, RIGHT_WALL, millis, px};
use super::{Aids, End, Event, Game, Heading, HitSource, Input, Player, Steer, Surface};
use crate::collision::{Motion, Rect, slide, sweep};
use crate::level::Effect;

/// The paddle's speed, in field pixels a step, for each step that a key has been held. It starts
/// slowly for fine control, and ends fast enough to cross the field.
const KEY_SPEED_RAMP: [i32; 19] = [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7];
/// The width that the wide paddle aid adds.
const AID_WIDTH: i32 = px(36);
/// How far each end of the paddle moves in a step while its width changes.
const STRETCH_PER_STEP: i32 = px(1);
/// The furthest that a webbed paddle moves in a step.
const WEBBED_SPEED: i32 = px(2);
/// Under the Ghost effect, the paddle vanishes after standing still for this long.
const GHOST_DELAY_STEPS: u32 = millis(200);

/// Returns the units moved in one step by a key that has already been held for `held` steps.
pub fn key_speed(held: u32) -> i32 {
    px(KEY_SPEED_RAMP[(held as usize).min(KEY_SPEED_RAMP.len() - 1)])
}

/// Whether a paddle can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Solid,
    /// The paddle has the Ghost effect and has stood still, so balls pass through it.
    Vanished,
    /// The paddle has been removed from a lookahead.
    Absent,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Paddle {
    pub rect: Rect,
    /// The paddle's rectangle one step ago.
    pub before: Rect,
    pub presence: Presence,
    /// Steps for which a key has been held: positive to the right, negative to the left.
    pub key_held_steps: i32,
    /// Width gained from bonuses.
    pub(crate) growth: i32,
    /// Steps since the paddle last moved.
    pub(crate) still_steps: u32,
    /// Whether the wide paddle aid was on in the last step.
    pub(crate) is_aided: bool,
}

impl Paddle {
    pub(crate) fn new(end: End, centre: i32, w: i32) -> Paddle {
        let rect = end.mirror(Rect { x: centre - w / 2, y: PADDLE_TOP, w, h: PADDLE_HEIGHT });
        Paddle {
            rect,
            before: rect,
            presence: Presence::Solid,
            key_held_steps: 0,
            growth: 0,
            still_steps: 0,
            is_aided: false,
        }
    }

    /// Returns how far `steer` asks the paddle to move, and updates the count of steps for which a
    /// key has been held.
    fn requested_move(&mut self, steer: Steer, aids: Aids) -> i32 {
        self.key_held_steps = match steer {
            Steer::Left => self.key_held_steps.min(0) - 1,
            Steer::Right => self.key_held_steps.max(0) + 1,
            _ => 0,
        };
        let distance = match steer {
            Steer::Still => 0,
            Steer::Left | Steer::Right => {
                self.key_held_steps.signum() * key_speed(self.key_held_steps.unsigned_abs() - 1)
            }
            Steer::Stick(tilt) => key_speed(u32::MAX) * i32::from(tilt) / i32::from(i8::MAX),
            // A pointer has no speed limit, because `slide` makes a jump of any length safe.
            Steer::Pointer(at) => {
                return i32::from(at) * Steer::POINTER_UNITS - self.rect.centre_x();
            }
        };
        distance * i32::from(aids.paddle_speed) / 100
    }
}

impl Player {
    /// Returns a ball's heading after it lands on the paddle. The further from the centre, the
    /// flatter the angle.
    pub fn aim(&self, ball: Rect) -> Heading {
        let offset = ball.centre_x() - self.paddle.rect.centre_x();
        let lean = offset * self.stats.edge_lean / ((self.paddle.rect.w + ball.w) / 2);
        self.end().away(if lean == 0 { offset.signum() } else { lean })
    }

    /// Returns how far right of the paddle's centre a ball must land to leave with `lean`.
    pub fn offset_for(&self, lean: i32, ball_size: i32) -> i32 {
        lean * ((self.paddle.rect.w + ball_size) / 2) / self.stats.edge_lean
    }

    /// Widens the paddle by this many Wider bonuses, or narrows it if `bonuses` is negative.
    pub(crate) fn resize_paddle(&mut self, bonuses: i32) {
        let stats = &self.stats;
        let width = stats.paddle_width + self.paddle.growth + bonuses * stats.paddle_growth;
        self.paddle.growth =
            width.clamp(stats.narrowest_paddle, stats.widest_paddle) - stats.paddle_width;
    }

    /// Moves the held balls along with the paddle, and keeps them on it and inside the field.
    fn carry_held(&mut self, dx: i32) {
        let paddle = self.paddle.rect;
        for ball in &mut self.held {
            ball.before = (ball.rect.x, ball.rect.y);
            let overhang = ball.rect.w / 2;
            let on_paddle =
                (ball.rect.x + dx).clamp(paddle.x - overhang, paddle.right() - overhang);
            ball.rect.x = on_paddle.clamp(0, FIELD.w - ball.rect.w);
        }
    }
}

impl Game {
    pub(crate) fn move_paddle(&mut self, id: PlayerId, input: Input) {
        let Player { paddle, effects, .. } = &mut self.state.players[id];
        paddle.before = paddle.rect;
        paddle.is_aided = input.aids.wide_paddle;
        if paddle.presence == Presence::Absent {
            return;
        }
        let mut wanted = paddle.requested_move(input.steer, input.aids);
        if effects.is_on(Effect::Webbed) {
            wanted = wanted.clamp(-WEBBED_SPEED, WEBBED_SPEED);
        }
        let dx = if effects.is_on(Effect::Frozen) { 0 } else { self.push_balls(id, wanted) };
        let paddle = &mut self.state.players[id].paddle;
        paddle.rect.x += dx;
        paddle.still_steps = if dx == 0 { paddle.still_steps + 1 } else { 0 };
        self.stretch_paddle(id, input.aids);
        self.fade_ghost_paddle(id);
        self.state.players[id].carry_held(dx);
    }

    /// Pushes balls out of the way of a paddle that wants to move by `dx`, and returns how far it
    /// can move.
    ///
    /// A ball that is pinned against a wall or another paddle stops the paddle where they touch.
    fn push_balls(&mut self, id: PlayerId, dx: i32) -> i32 {
        if dx == 0 {
            return 0;
        }
        // The barriers are the two walls, and the other player's paddle if there is one.
        let barriers: &[Rect] = match self.state.players.get(1 - id.seat()) {
            Some(other) => &[LEFT_WALL, other.paddle.rect, RIGHT_WALL],
            None => &[LEFT_WALL, RIGHT_WALL],
        };

        let sideways = |dx| Motion { dx, dy: 0 };
        // Returns how much of `dx` a rectangle can move before it meets a barrier.
        let free_distance = |rect: Rect, dx| slide(rect, sideways(dx), barriers).rect.x - rect.x;
        let Paddle { rect: paddle, presence, .. } = self.state.players[id].paddle;
        let mut dx = free_distance(paddle, dx);
        if presence != Presence::Solid {
            return dx;
        }
        let path = paddle.swept(sideways(dx));
        // First shorten the move to what the balls allow, and then push them.
        let mut has_ball_in_path = false;
        for ball in self.state.balls.iter().filter(|ball| ball.rect.intrudes(path)) {
            if let Some(contact) = sweep(paddle, sideways(dx), ball.rect) {
                let gap = contact.rect.x - paddle.x;
                dx = gap + free_distance(ball.rect, dx - gap);
                has_ball_in_path = true;
            }
        }
        if !has_ball_in_path {
            return dx;
        }
        for ball in self.state.balls.iter_mut().filter(|ball| ball.rect.intrudes(path)) {
            if let Some(contact) = sweep(paddle, sideways(dx), ball.rect) {
                ball.rect.x += paddle.x + dx - contact.rect.x;
                ball.heading = ball.heading.leaning(ball.heading.lean().abs() * dx.signum());
                let sides = contact.sides.opposite();
                let target = paddle.moved(sideways(dx));
                let surface = Surface::Paddle;
                self.events.push(Event::Hit {
                    source: HitSource::Ball,
                    mover: ball.rect,
                    sides,
                    target,
                    surface,
                });
            }
        }
        dx
    }

    /// Moves each end of the paddle a little toward the width that the paddle should have.
    fn stretch_paddle(&mut self, id: PlayerId, aids: Aids) {
        let mut width =
            self.state.players[id].stats.paddle_width + self.state.players[id].paddle.growth;
        if aids.wide_paddle {
            width += AID_WIDTH;
        }
        if self.state.players[id].effects.is_on(Effect::Shrunk) {
            width -= width / 3;
        }
        let width = (self.mode.paddle_width)(self, width);
        if width == self.state.players[id].paddle.rect.w {
            return;
        }
        for side in [-1, 1] {
            let change = (width - self.state.players[id].paddle.rect.w)
                .clamp(-STRETCH_PER_STEP, STRETCH_PER_STEP);
            let change =
                if change > 0 { self.push_balls(id, change * side) * side } else { change };
            let rect = &mut self.state.players[id].paddle.rect;
            rect.w += change;
            if side < 0 {
                rect.x -= change;
            }
        }
    }

    fn fade_ghost_paddle(&mut self, id: PlayerId) {
        let Player { paddle, effects, .. } = &mut self.state.players[id];
        if effects.is_on(Effect::Ghost) && paddle.still_steps >= GHOST_DELAY_STEPS {
            paddle.presence = Presence::Vanished;
        } else if paddle.presence == Presence::Vanished
            && !self.state.balls.iter().any(|ball| ball.rect.intrudes(paddle.rect))
        {
            paddle.presence = Presence::Solid;
        }
    }
}
