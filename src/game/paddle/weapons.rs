//! What the paddle fires: the gun's bullets, and strikes.

use std::mem;

use serde::{Deserialize, Serialize};

use super::player::PlayerId;
use crate::collision::{BroadPhase, Motion, Rect, Trip, hit_side};
use crate::game::bounce::Obstacle;
use crate::game::bricks::damage::Cause;
use crate::game::units::{FIELD, PADDLE_TOP, px, px_per_second};
use crate::game::{Bricks, Event, Game, Player, Presence};
use crate::level::Effect;

const BULLET_SIZE: (i32, i32) = (px(4), px(10));
const BULLET_MOTION: Motion = Motion { dx: 0, dy: -px_per_second(200) };
/// A paddle that is closer than this to a wall counts as touching it.
const WALL_MARGIN: i32 = px(2);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bullet {
    pub rect: Rect,
    pub(crate) owner: PlayerId,
}

/// The broad phase for bullets, which finds the bricks that can stop one.
struct BulletTargets<'a>(&'a Bricks);

impl BroadPhase for BulletTargets<'_> {
    type Id = Obstacle;

    fn near(&self, bullet: Rect, motion: Motion, mut visit: impl FnMut(Obstacle, Rect)) {
        self.0.within(bullet.swept(motion), |id, rect| {
            if self.0.is_solid(id, motion, false) {
                visit(Obstacle::Brick(id), rect);
            }
        });
    }
}

impl Player {
    /// Returns the column that a strike would hit if it were fired now.
    pub fn strike_column(&self) -> Rect {
        let paddle = self.paddle.rect;
        let reach = self.stats.strike_width / 2;
        // The paddle's middle cannot get under the outermost bricks, so at a wall the column
        // widens.
        let left = if paddle.x < WALL_MARGIN { 0 } else { paddle.centre_x() - reach };
        let at_right_wall = FIELD.w - paddle.right() < WALL_MARGIN;
        let right = if at_right_wall { FIELD.w } else { paddle.centre_x() + reach };
        self.end().mirror(Rect { x: left, y: 0, w: right - left, h: PADDLE_TOP })
    }
}

impl Game {
    /// Fires a strike if the player wants one and has one, and fires the gun if a bullet is due.
    pub(crate) fn use_weapons(&mut self, id: PlayerId, wants_strike: bool) {
        let player = &mut self.state.players[id];
        let paddle = player.paddle;
        if wants_strike && player.can_strike() {
            match player.strikes {
                0 => player.moves.meter = 0,
                _ => player.strikes -= 1,
            }
            let column = player.strike_column();
            self.events.push(Event::Struck(column));
            self.damage_area(column, paddle.rect, Cause::Strike, id);
            self.freeze_opponent(column, id);
        }
        let Player { effects, stats, .. } = &self.state.players[id];
        let steps = if self.rules.version.has_independent_levels {
            self.state.level_totals.play_steps
        } else {
            self.state.steps
        };
        if effects.is_on(Effect::Gun)
            && steps.is_multiple_of(stats.fire_interval_steps)
            && paddle.presence != Presence::Absent
        {
            self.shoot(paddle.rect.centre_x(), PADDLE_TOP, id);
        }
    }

    pub fn motion_of_bullet(&self, bullet: &Bullet) -> Motion {
        self.state.players[bullet.owner].end().mirror_motion(BULLET_MOTION)
    }

    /// Fires a bullet upward from this point. For a player at the top, the point and the direction
    /// are mirrored.
    pub(crate) fn shoot(&mut self, x: i32, y: i32, owner: PlayerId) {
        let (w, h) = BULLET_SIZE;
        let rect = Rect { x: (x - w / 2).clamp(0, FIELD.w - w), y: y - h, w, h };
        let rect = self.state.players[owner].end().mirror(rect);
        self.state.bullets.push(Bullet { rect, owner });
        self.events.push(Event::Fired);
    }

    fn bullet_cause(&self, owner: PlayerId) -> Cause {
        Cause::Bullet(self.state.players[owner].stats.force)
    }

    pub(crate) fn move_bullets(&mut self) {
        if self.state.bullets.is_empty() {
            return;
        }
        let mut bullets = mem::take(&mut self.state.bullets);
        let mut contacts = mem::take(&mut self.scratch.contacts);
        bullets.retain_mut(|bullet| {
            let motion = self.motion_of_bullet(bullet);
            if self.hit_overlapping_brick(*bullet, motion) {
                return false;
            }
            let Bullet { rect: before, owner } = *bullet;
            let cause = self.bullet_cause(owner);
            Trip::new(before, motion).advance(&BulletTargets(&self.state.bricks), &mut contacts);
            for &(obstacle, contact) in &contacts {
                if let Obstacle::Brick(id) = obstacle {
                    self.hit_brick(id, contact.rect, contact.sides, cause, owner);
                }
            }
            bullet.rect = before.moved(motion);
            let enemies = self.state.enemies.iter().map(|enemy| enemy.rect);
            let has_hit_enemy_or_part =
                enemies.chain(self.part_rects()).any(|other| other.intrudes(bullet.rect));
            self.damage_enemies(bullet.rect, before, cause, owner);
            self.damage_parts(bullet.rect, before, cause, owner);
            let is_in_field = bullet.rect.y >= 0 && bullet.rect.bottom() <= FIELD.h;
            contacts.is_empty() && !has_hit_enemy_or_part && is_in_field
        });
        self.state.bullets = bullets;
        self.scratch.contacts = contacts;
    }

    /// Hits a brick that has moved or grown onto the bullet. Returns whether there was one.
    fn hit_overlapping_brick(
        &mut self,
        Bullet { rect: bullet, owner }: Bullet,
        motion: Motion,
    ) -> bool {
        let mut overlap = None;
        self.state.bricks.within(bullet, |id, rect| {
            if self.state.bricks.is_solid(id, motion, false) {
                overlap = hit_side(bullet, rect).map(|sides| (id, sides));
            }
        });
        let Some((id, sides)) = overlap else { return false };
        self.hit_brick(id, bullet, sides, self.bullet_cause(owner), owner);
        true
    }
}
