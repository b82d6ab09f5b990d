//! What the paddle fires: the gun's shots, and strikes.

use std::mem;

use serde::{Deserialize, Serialize};

use super::ball::Obstacle;
use super::damage::Cause;
use super::player::PlayerId;
use super::units::{FIELD, PADDLE_TOP, px, px_per_second};
use super::{Bricks, Event, Game, Player, Presence};
use crate::collision::{BroadPhase, Motion, Rect, Trip, hit_side};
use crate::level::Effect;

const SHOT_SIZE: (i32, i32) = (px(4), px(10));
const AT_WALL: i32 = px(2);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    pub(super) owner: PlayerId,
}

impl Shot {
    pub const MOTION: Motion = Motion { dx: 0, dy: -px_per_second(200) };
}

/// What stops a shot.
struct Targets<'a>(&'a Bricks);

impl BroadPhase for Targets<'_> {
    type Id = Obstacle;

    fn near(&self, shot: Rect, motion: Motion, mut visit: impl FnMut(Obstacle, Rect)) {
        self.0.within(shot.swept(motion), |id, rect| {
            if self.0.is_solid(id, motion, false) {
                visit(Obstacle::Brick(id), rect);
            }
        });
    }
}

impl Player {
    /// The column that a strike would go through now.
    pub fn strike_column(&self) -> Rect {
        let (paddle, reach) = (self.paddle.rect, self.stats.strike_width / 2);
        // The paddle's middle cannot get under the outermost bricks, so at a wall the column widens.
        let left = if paddle.x < AT_WALL { 0 } else { paddle.centre_x() - reach };
        let at_right_wall = FIELD.w - paddle.right() < AT_WALL;
        let right = if at_right_wall { FIELD.w } else { paddle.centre_x() + reach };
        Rect { x: left, y: 0, w: right - left, h: PADDLE_TOP }
    }
}

impl Game {
    pub(super) fn use_weapons(&mut self, id: PlayerId, fire: bool) {
        let player = &mut self.players[id];
        let paddle = player.paddle;
        if fire && player.strikes > 0 {
            player.strikes -= 1;
            let column = player.strike_column();
            self.events.push(Event::Struck(column));
            self.harm_area(column, paddle.rect, Cause::Strike, id);
        }
        let Player { effects, stats, .. } = &self.players[id];
        if effects.is_on(Effect::Gun)
            && self.steps.is_multiple_of(stats.shot_every)
            && paddle.presence != Presence::Absent
        {
            let (w, h) = SHOT_SIZE;
            let rect = Rect { x: paddle.rect.centre_x() - w / 2, y: PADDLE_TOP - h, w, h };
            self.shots.push(Shot { rect, owner: id });
            self.events.push(Event::Shot);
        }
    }

    pub(super) fn move_shots(&mut self) {
        if self.shots.is_empty() {
            return;
        }
        let (mut shots, mut contacts) = (mem::take(&mut self.shots), mem::take(&mut self.contacts));
        shots.retain_mut(|shot| {
            if self.spend_if_overrun(*shot) {
                return false;
            }
            Trip::new(shot.rect, Shot::MOTION).advance(&Targets(&self.bricks), &mut contacts);
            for &(obstacle, contact) in &contacts {
                if let Obstacle::Brick(id) = obstacle {
                    self.hit_brick(id, contact.rect, contact.sides, Cause::Shot, shot.owner);
                }
            }
            shot.rect = shot.rect.moved(Shot::MOTION);
            contacts.is_empty() && shot.rect.y >= 0
        });
        (self.shots, self.contacts) = (shots, contacts);
    }

    /// Spends a shot on a brick that has moved or grown onto it. Tells whether one has.
    fn spend_if_overrun(&mut self, Shot { rect: shot, owner }: Shot) -> bool {
        let mut met = None;
        self.bricks.within(shot, |id, rect| {
            if self.bricks.is_solid(id, Shot::MOTION, false) {
                met = hit_side(shot, rect).map(|sides| (id, sides));
            }
        });
        met.and_then(|(id, sides)| self.hit_brick(id, shot, sides, Cause::Shot, owner)).is_some()
    }
}
