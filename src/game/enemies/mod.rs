//! Enemies: solid objects that move among the bricks. Each species needs a different kind of shot.

pub(super) mod hazards;
mod spawners;

use std::mem;

use serde::{Deserialize, Serialize};

use super::bounce::Obstacle;
use super::bricks::damage::{Cause, facing};
use super::paddle::player::PlayerId;
use super::score::Award;
use super::units::{CEILING, FIELD, LEFT_WALL, RIGHT_WALL, px, px_per_second, seconds};
use super::{Damage, Event, Game};
use crate::collision::{Motion, Rect, Sides, bounce};
use crate::level::{ENEMY_DEPTH, GoalKind, Missile, Species};

/// The most enemies that can be on the field at once.
pub(crate) const MAX_ENEMIES: usize = 24;
/// An invisible wall that keeps enemies high enough for the player to react to a rebound.
pub(crate) const ENEMY_FLOOR: Rect = Rect { y: px(ENEMY_DEPTH), ..CEILING };
const SPIT_INTERVAL_STEPS: u32 = seconds(5);
/// A dodger sees a ball from this far below, and this far to either side.
const DODGE_SIGHT: (i32, i32) = (px(150), px(60));
const DODGE_SPEED: i32 = px_per_second(300);
/// A boulder's friction: it keeps this many thousandths of its speed in each step.
const BOULDER_SPEED_KEPT_PER_MILLE: i32 = 994;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub species: Species,
    pub rect: Rect,
    /// The position of its top left corner one step ago, for interpolation.
    pub before: (i32, i32),
    pub motion: Motion,
    /// Hits left. An enemy with none is removed at the end of the step.
    pub hits: u8,
    /// Steps since the enemy spawned.
    pub age: u32,
    /// The index of the spawner that made it.
    pub(crate) spawner: u8,
    /// The player who last hit it. That player scores for the bricks that a boulder breaks.
    pub(crate) hit_by: PlayerId,
}

/// The numbers that differ between species. Their behaviour is in [`Game::move_enemies`].
pub struct SpeciesStats {
    /// The width and height, in field pixels.
    pub size: (i32, i32),
    /// The horizontal and vertical speed, in field pixels a second.
    speed: (i32, i32),
    pub hits: u8,
    pub armour: Sides,
    pub(crate) points: u32,
}

impl SpeciesStats {
    pub fn of(species: Species) -> SpeciesStats {
        let base = SpeciesStats {
            size: species.size(),
            speed: (45, 0),
            hits: 1,
            armour: Sides::NONE,
            points: 800,
        };
        match species {
            Species::Drifter => SpeciesStats { speed: (40, 28), points: 300, ..base },
            Species::Shellback => {
                SpeciesStats { armour: Sides { bottom: true, ..Sides::NONE }, ..base }
            }
            Species::Brute => SpeciesStats { speed: (24, 12), hits: 3, ..base },
            Species::Dodger => SpeciesStats { speed: (30, 0), points: 1200, ..base },
            Species::Spitter => SpeciesStats {
                armour: Sides { top: true, left: true, right: true, bottom: false },
                ..base
            },
            Species::Boulder => SpeciesStats { speed: (0, 0), points: 0, ..base },
        }
    }
}

impl Game {
    /// Spawns an enemy centred on `cell`, if there is room. Returns whether it did.
    pub(crate) fn spawn_enemy(&mut self, species: Species, cell: Rect, spawner: u8) -> bool {
        let SpeciesStats { size: (w, h), speed: (dx, dy), hits, .. } = SpeciesStats::of(species);
        let x = (cell.centre_x() - px(w) / 2).clamp(0, FIELD.w - px(w));
        let y = (cell.centre_y() - px(h) / 2).clamp(0, ENEMY_FLOOR.y - px(h));
        let rect = Rect { x, y, w: px(w), h: px(h) };
        let has_room = self.state.enemies.len() < MAX_ENEMIES && self.is_free(rect);
        if has_room {
            let motion =
                Motion { dx: px_per_second(dx) * self.state.rng.sign(), dy: px_per_second(dy) };
            let hit_by = PlayerId::default();
            self.state.enemies.push(Enemy {
                species,
                rect,
                before: (x, y),
                motion,
                hits,
                age: 0,
                spawner,
                hit_by,
            });
            self.events.push(Event::EnemySpawned(rect));
        }
        has_room
    }

    #[inline(always)]
    pub(crate) fn enemies_within(&self, area: Rect, mut visit: impl FnMut(Obstacle, Rect)) {
        for (index, enemy) in self.state.enemies.iter().enumerate() {
            if enemy.hits > 0 && enemy.rect.intrudes(area) {
                visit(Obstacle::Enemy(index as u8), enemy.rect);
            }
        }
    }

    pub(crate) fn move_enemies(&mut self) {
        for index in 0..self.state.enemies.len() {
            let enemy = &mut self.state.enemies[index];
            enemy.age += 1;
            enemy.before = (enemy.rect.x, enemy.rect.y);
            let Enemy { species, rect, motion, age, hit_by, .. } = *enemy;
            let mut dodge = None;
            match species {
                Species::Drifter | Species::Shellback | Species::Brute => {}
                Species::Dodger => dodge = self.dodge(rect),
                Species::Spitter if age.is_multiple_of(SPIT_INTERVAL_STEPS) => {
                    self.announce_hazard(Missile::Bubble, rect, rect.centre_x())
                }
                Species::Spitter => {}
                Species::Boulder => {
                    self.damage_bricks(rect.swept(motion), rect, Cause::Energy, hit_by);
                    self.state.enemies[index].motion = Motion {
                        dx: motion.dx * BOULDER_SPEED_KEPT_PER_MILLE / 1000,
                        dy: motion.dy * BOULDER_SPEED_KEPT_PER_MILLE / 1000,
                    };
                }
            }
            self.move_enemy(index, dodge);
        }
    }

    /// Returns the motion that takes a dodger out of a rising ball's path. A dodger does not react
    /// to a swerved or banked ball.
    fn dodge(&self, rect: Rect) -> Option<Motion> {
        let (below, beside) = DODGE_SIGHT;
        let sight = Rect { x: rect.x - beside, y: rect.bottom(), w: rect.w + 2 * beside, h: below };
        let ball = self.state.balls.iter().find(|ball| {
            ball.rect.intrudes(sight)
                && !ball.heading.is_downward()
                && !ball.shot.is_swerved
                && !ball.shot.is_banked
        })?;
        let motion = self.motion_of(ball);
        let steps_to_arrive = (rect.bottom() - ball.rect.y) / motion.dy.min(-1);
        let arrival_x = ball.rect.centre_x() + steps_to_arrive * motion.dx;
        let gap = rect.centre_x() - arrival_x;
        let is_in_path = gap.abs() < rect.w + ball.rect.w;
        let dx = if gap < 0 { -DODGE_SPEED } else { DODGE_SPEED };
        is_in_path.then_some(Motion { dx, dy: 0 })
    }

    /// Moves an enemy by `dodge`, or else by its own motion, and bounces it off anything solid.
    fn move_enemy(&mut self, index: usize, dodge: Option<Motion>) {
        let Enemy { rect, motion, .. } = self.state.enemies[index];
        let wanted = dodge.unwrap_or(motion);
        // After a bounce, the enemy can move as far in the opposite direction.
        let near = rect.swept(wanted).swept(Motion { dx: -wanted.dx, dy: -wanted.dy });
        let mut solids = mem::take(&mut self.scratch.solids);
        solids.clear();
        solids.extend([LEFT_WALL, RIGHT_WALL, CEILING, ENEMY_FLOOR]);
        self.state.bricks.within(near, |_, brick| solids.push(brick));
        let others = self
            .state
            .enemies
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| other.rect);
        let balls = self.state.balls.iter().map(|ball| ball.rect);
        solids.extend(
            balls.chain(others).chain(self.part_rects()).filter(|other| other.intrudes(near)),
        );
        let moved = bounce(rect, wanted, &solids);
        self.state.enemies[index].rect = moved.rect;
        self.state.enemies[index].motion = if dodge.is_some() { motion } else { moved.motion };
        self.scratch.solids = solids;
    }

    /// Damages an enemy. `sides` are the sides of the enemy that were hit.
    pub(crate) fn damage_enemy(
        &mut self,
        index: usize,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let enemy = &mut self.state.enemies[index];
        enemy.hit_by = player_id;
        let is_armoured =
            SpeciesStats::of(enemy.species).armour.contains(sides) && !cause.pierces();
        let is_harmless = cause == Cause::SpentBall && self.rules.version.harmless_spent_ball;
        if enemy.hits == 0 || enemy.species == Species::Boulder || is_armoured || is_harmless {
            return Damage::None;
        }
        enemy.hits = enemy.hits.saturating_sub(cause.hits());
        self.state.rally.damaged_at = self.state.steps;
        if enemy.hits > 0 {
            return Damage::Damaged;
        }
        let Enemy { species, rect, spawner, .. } = *enemy;
        let points = self.award(player_id, Award::Enemy(species));
        self.events.push(Event::EnemyDestroyed { rect, species, points });
        let drops = self.level.spawners.get(usize::from(spawner)).and_then(|spawner| spawner.drops);
        if let Some(bonus) = drops.filter(|&bonus| self.allows_bonus(bonus)) {
            self.drop_bonus(bonus, rect, player_id);
        }
        self.count_toward(GoalKind::Enemies, rect, player_id);
        Damage::Destroyed
    }

    /// Damages every enemy in `area`, on the sides that face `source`.
    pub(crate) fn damage_enemies(
        &mut self,
        area: Rect,
        source: Rect,
        cause: Cause,
        player_id: PlayerId,
    ) {
        for index in 0..self.state.enemies.len() {
            let rect = self.state.enemies[index].rect;
            if rect.intrudes(area) {
                self.damage_enemy(index, facing(rect, source), cause, player_id);
            }
        }
    }
}
