//! Enemies: solid things that roam among the bricks, and the shot that each asks for.

use std::mem;

use serde::{Deserialize, Serialize};

use super::bounce::Obstacle;
use super::damage::{Cause, facing};
use super::player::PlayerId;
use super::score::Award;
use super::units::{CEILING, FIELD, LEFT_WALL, RIGHT_WALL, px, px_per_second, seconds};
use super::{Event, Game, Harm};
use crate::collision::{Motion, Rect, Sides, bounce};
use crate::level::{Count, ENEMY_DEPTH, Missile, Species};

/// No more than this are on the field at once.
pub(super) const MAX_ENEMIES: usize = 24;
/// They keep above this, which leaves a player time for a rebound.
pub(super) const LOWEST: Rect = Rect { y: px(ENEMY_DEPTH), ..CEILING };
const SPIT_EVERY: u32 = seconds(5);
/// A dodger sees a ball from this far below, and this far to either side.
const DODGE_SIGHT: (i32, i32) = (px(150), px(60));
const DODGE_SPEED: i32 = px_per_second(300);
/// A boulder keeps this many thousandths of its speed in each step.
const ROLL: i32 = 994;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub species: Species,
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    /// Its top left corner a step ago.
    pub before: (i32, i32),
    #[serde(with = "super::snapshot::MotionFields")]
    pub motion: Motion,
    /// Hits left. With none, it goes at the end of the step.
    pub hits: u8,
    /// In steps.
    pub age: u32,
    /// The index of the spawner that made it.
    pub(super) spawner: u8,
    /// Who last hit it, and so scores by a boulder.
    pub(super) hit_by: PlayerId,
}

/// What sets a species apart, but for its habits in [`Game::move_enemies`].
pub struct Traits {
    /// In field pixels, and in those a second.
    pub size: (i32, i32),
    speed: (i32, i32),
    pub hits: u8,
    pub armour: Sides,
    pub(super) points: u32,
}

impl Traits {
    pub fn of(species: Species) -> Traits {
        let usual = Traits {
            size: species.size(),
            speed: (45, 0),
            hits: 1,
            armour: Sides::NONE,
            points: 800,
        };
        match species {
            Species::Drifter => Traits { speed: (40, 28), points: 300, ..usual },
            Species::Shellback => Traits { armour: Sides { bottom: true, ..Sides::NONE }, ..usual },
            Species::Brute => Traits { speed: (24, 12), hits: 3, ..usual },
            Species::Dodger => Traits { speed: (30, 0), points: 1200, ..usual },
            Species::Spitter => Traits {
                armour: Sides { top: true, left: true, right: true, bottom: false },
                ..usual
            },
            Species::Boulder => Traits { speed: (0, 0), points: 0, ..usual },
        }
    }
}

impl Game {
    /// Puts an enemy round the middle of `cell`, if there is room. Tells whether there was.
    pub(super) fn hatch(&mut self, species: Species, cell: Rect, spawner: u8) -> bool {
        let Traits { size: (w, h), speed: (dx, dy), hits, .. } = Traits::of(species);
        let x = (cell.centre_x() - px(w) / 2).clamp(0, FIELD.w - px(w));
        let y = (cell.centre_y() - px(h) / 2).clamp(0, LOWEST.y - px(h));
        let rect = Rect { x, y, w: px(w), h: px(h) };
        let has_room = self.enemies.len() < MAX_ENEMIES && self.is_free(rect);
        if has_room {
            let motion = Motion { dx: px_per_second(dx) * self.rng.sign(), dy: px_per_second(dy) };
            let hit_by = PlayerId::default();
            self.enemies.push(Enemy {
                species,
                rect,
                before: (x, y),
                motion,
                hits,
                age: 0,
                spawner,
                hit_by,
            });
            self.events.push(Event::Hatched(rect));
        }
        has_room
    }

    #[inline(always)]
    pub(super) fn enemies_within(&self, area: Rect, mut visit: impl FnMut(Obstacle, Rect)) {
        for (index, enemy) in self.enemies.iter().enumerate() {
            if enemy.hits > 0 && enemy.rect.intrudes(area) {
                visit(Obstacle::Enemy(index as u8), enemy.rect);
            }
        }
    }

    pub(super) fn move_enemies(&mut self) {
        for index in 0..self.enemies.len() {
            let enemy = &mut self.enemies[index];
            (enemy.age, enemy.before) = (enemy.age + 1, (enemy.rect.x, enemy.rect.y));
            let Enemy { species, rect, motion, age, hit_by, .. } = *enemy;
            let mut dodge = None;
            match species {
                Species::Drifter | Species::Shellback | Species::Brute => {}
                Species::Dodger => dodge = self.dodge(rect),
                Species::Spitter if age.is_multiple_of(SPIT_EVERY) => {
                    self.announce(Missile::Bubble, rect, rect.centre_x())
                }
                Species::Spitter => {}
                Species::Boulder => {
                    self.harm_bricks(rect.swept(motion), rect, Cause::Energy, hit_by);
                    self.enemies[index].motion =
                        Motion { dx: motion.dx * ROLL / 1000, dy: motion.dy * ROLL / 1000 };
                }
            }
            self.roam(index, dodge);
        }
    }

    /// The way out of the path of a ball that comes up with no trick.
    fn dodge(&self, rect: Rect) -> Option<Motion> {
        let (below, beside) = DODGE_SIGHT;
        let sight = Rect { x: rect.x - beside, y: rect.bottom(), w: rect.w + 2 * beside, h: below };
        let ball = self.balls.iter().find(|ball| {
            ball.rect.intrudes(sight)
                && !ball.heading.is_downward()
                && !ball.shot.is_swerved
                && !ball.shot.is_banked
        })?;
        let motion = self.motion_of(ball);
        let arrival =
            ball.rect.centre_x() + (rect.bottom() - ball.rect.y) / motion.dy.min(-1) * motion.dx;
        let gap = rect.centre_x() - arrival;
        (gap.abs() < rect.w + ball.rect.w)
            .then_some(Motion { dx: if gap < 0 { -DODGE_SPEED } else { DODGE_SPEED }, dy: 0 })
    }

    /// Moves an enemy by its own motion, or by a `dodge`, and turns it back from all that is solid.
    fn roam(&mut self, index: usize, dodge: Option<Motion>) {
        let Enemy { rect, motion, .. } = self.enemies[index];
        let wanted = dodge.unwrap_or(motion);
        // A bounce can take it as far the other way.
        let near = rect.swept(wanted).swept(Motion { dx: -wanted.dx, dy: -wanted.dy });
        let mut solids = mem::take(&mut self.solids);
        solids.clear();
        solids.extend([LEFT_WALL, RIGHT_WALL, CEILING, LOWEST]);
        self.bricks.within(near, |_, brick| solids.push(brick));
        let others = self
            .enemies
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| other.rect);
        solids.extend(
            self.balls
                .iter()
                .map(|ball| ball.rect)
                .chain(others)
                .filter(|other| other.intrudes(near)),
        );
        let moved = bounce(rect, wanted, &solids);
        self.enemies[index].rect = moved.rect;
        self.enemies[index].motion = if dodge.is_some() { motion } else { moved.motion };
        self.solids = solids;
    }

    /// Does to an enemy what `cause` does on these of its sides.
    pub(super) fn harm_enemy(
        &mut self,
        index: usize,
        sides: Sides,
        cause: Cause,
        by: PlayerId,
    ) -> Harm {
        let enemy = &mut self.enemies[index];
        enemy.hit_by = by;
        let is_armoured = Traits::of(enemy.species).armour.contains(sides) && !cause.pierces();
        let is_harmless = cause == Cause::SpentBall && self.rules.version.harmless_spent_ball;
        if enemy.hits == 0 || enemy.species == Species::Boulder || is_armoured || is_harmless {
            return Harm::None;
        }
        enemy.hits = enemy.hits.saturating_sub(cause.hits());
        self.rally.harmed_at = self.steps;
        let Enemy { species, rect, hits: 0, spawner, .. } = *enemy else { return Harm::Damaged };
        let points = self.award(by, Award::Enemy(species));
        self.events.push(Event::Slain { rect, species, points });
        let drops = self.level.spawners.get(usize::from(spawner)).and_then(|spawner| spawner.drops);
        if let Some(bonus) = drops.filter(|&bonus| self.allows(bonus)) {
            self.drop_bonus(bonus, rect, by);
        }
        self.count_toward(Count::Enemies, rect, by);
        Harm::Destroyed
    }

    /// Harms every enemy in `area` as if from `source`.
    pub(super) fn harm_enemies(&mut self, area: Rect, source: Rect, cause: Cause, by: PlayerId) {
        for index in 0..self.enemies.len() {
            let rect = self.enemies[index].rect;
            if rect.intrudes(area) {
                self.harm_enemy(index, facing(rect, source), cause, by);
            }
        }
    }
}
