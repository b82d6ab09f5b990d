//! What the paddle fires: the gun's shots, and strikes.

use std::mem;

use super::ball::Obstacle;
use super::damage::Cause;
use super::units::{FIELD, PADDLE_TOP, millis, px, px_per_second};
use super::{Bricks, Event, Game, Presence};
use crate::collision::{Motion, Obstacles, Rect, first_contacts, hit_side};
use crate::level::Effect;

const SHOT_EVERY: u32 = millis(150);
const SHOT_SIZE: (i32, i32) = (px(4), px(10));
const STRIKE_WIDTH: i32 = px(24);
const AT_WALL: i32 = px(2);

/// What stops a shot.
struct Targets<'a>(&'a Bricks);

impl Obstacles for Targets<'_> {
    type Id = Obstacle;

    fn near(&self, shot: Rect, motion: Motion, mut visit: impl FnMut(Obstacle, Rect)) {
        self.0.within(shot.swept(motion), |id, rect| {
            if self.0.is_solid(id, motion, false) {
                visit(Obstacle::Brick(id), rect);
            }
        });
    }
}

impl Game {
    pub const SHOT_MOTION: Motion = Motion { dx: 0, dy: -px_per_second(200) };

    /// The column that a strike would go through now.
    pub fn strike_column(&self) -> Rect {
        let paddle = self.paddle.rect;
        // The paddle's middle cannot get under the outermost bricks, so at a wall the column widens.
        let left = if paddle.x < AT_WALL { 0 } else { paddle.centre_x() - STRIKE_WIDTH / 2 };
        let at_right_wall = FIELD.w - paddle.right() < AT_WALL;
        let right = if at_right_wall { FIELD.w } else { paddle.centre_x() + STRIKE_WIDTH / 2 };
        Rect { x: left, y: 0, w: right - left, h: PADDLE_TOP }
    }

    pub(super) fn use_weapons(&mut self, fire: bool) {
        if fire && self.strikes > 0 {
            self.strikes -= 1;
            let column = self.strike_column();
            self.events.push(Event::Struck(column));
            self.harm_area(column, self.paddle.rect, Cause::Strike);
        }
        if self.effects.is_on(Effect::Gun)
            && self.steps.is_multiple_of(SHOT_EVERY)
            && self.paddle.presence != Presence::Absent
        {
            let (w, h) = SHOT_SIZE;
            self.shots.push(Rect {
                x: self.paddle.rect.centre_x() - w / 2,
                y: PADDLE_TOP - h,
                w,
                h,
            });
            self.events.push(Event::Shot);
        }
        self.move_shots();
    }

    fn move_shots(&mut self) {
        let (mut shots, mut contacts) = (mem::take(&mut self.shots), mem::take(&mut self.contacts));
        shots.retain_mut(|shot| {
            if self.spend_if_overrun(*shot) {
                return false;
            }
            first_contacts(*shot, Game::SHOT_MOTION, &Targets(&self.bricks), &mut contacts);
            for &(obstacle, contact) in &contacts {
                if let Obstacle::Brick(id) = obstacle {
                    self.hit_brick(id, contact.rect, contact.sides, Cause::Shot);
                }
            }
            *shot = shot.moved(Game::SHOT_MOTION);
            contacts.is_empty() && shot.y >= 0
        });
        (self.shots, self.contacts) = (shots, contacts);
    }

    /// Spends a shot on a brick that has moved or grown onto it. Tells whether one has.
    fn spend_if_overrun(&mut self, shot: Rect) -> bool {
        let mut met = None;
        self.bricks.within(shot, |id, rect| {
            if self.bricks.is_solid(id, Game::SHOT_MOTION, false) {
                met = hit_side(shot, rect).map(|sides| (id, sides));
            }
        });
        met.and_then(|(id, sides)| self.hit_brick(id, shot, sides, Cause::Shot)).is_some()
    }
}
