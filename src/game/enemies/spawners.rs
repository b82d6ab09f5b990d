//! Spawners, and the attacks that a level repeats.

use super::hazards::warning_steps;
use crate::collision::Rect;
use crate::game::bricks::BrickId;
use crate::game::objectives::body::{LivePart, PartStatus};
use crate::game::units::{FIELD, millis, px, seconds};
use crate::game::{Game, Phase};
use crate::level::{Aim, Attack, Cell, Missile, Spawn, Spawner};

/// Each spawner and attack comes this much later than the one before it, so that they take turns.
const STAGGER_STEPS: u32 = millis(1300);
/// How many random cells a spawner tries each time, to find a free one.
const SPAWN_ATTEMPTS: u32 = 6;
/// The gap between the missiles of one attack on the paddle. It leaves room for the paddle between
/// them.
const MISSILE_GAP: i32 = px(150);

impl Game {
    /// Returns whether a spawner or attack that is limited to `phase` is active now. `None` means
    /// every phase.
    fn is_active(&self, phase: Option<u8>) -> bool {
        let is_current = |phase: u8| {
            self.objective().is_some_and(|objective| objective.phase + 1 == usize::from(phase))
        };
        phase.is_none_or(is_current) && !self.is_between_phases()
    }

    pub(crate) fn run_spawners(&mut self) {
        for index in 0..self.level.spawners.len() {
            let spawner = self.level.spawners[index];
            let period = seconds(spawner.every).max(1);
            let stagger = (index as u32 + 1) * STAGGER_STEPS;
            let is_due = self.state.level_totals.play_steps % period == stagger % period;
            // A spawner with no interval also runs before the serve, so that the player can see
            // what it makes.
            let can_run = self.state.phase == Phase::Play || spawner.every == 0;
            if is_due
                && can_run
                && self.is_active(spawner.phase)
                && self.state.spawned[index] < spawner.total
                && self.count_alive(index) < spawner.most.into()
            {
                for _ in 0..SPAWN_ATTEMPTS {
                    let has_spawned = self.spawn(spawner, index as u8);
                    if has_spawned {
                        self.state.spawned[index] += 1;
                        break;
                    }
                }
            }
        }
    }

    /// Counts a spawner's living enemies, or the bricks of its kind in its area.
    fn count_alive(&self, index: usize) -> usize {
        let spawner = &self.level.spawners[index];
        let Spawn::Brick(kind) = spawner.makes else {
            return self
                .state
                .enemies
                .iter()
                .filter(|enemy| usize::from(enemy.spawner) == index)
                .count();
        };
        let [first, last] = [spawner.at, spawner.last()]
            .map(|cell| self.state.bricks.rect(self.id_in_fixed_layer(cell)));
        let mut count = 0;
        let area = Rect { w: last.right() - first.x, h: last.bottom() - first.y, ..first };
        self.state.bricks.within(area, |id, _| {
            count += usize::from(
                self.state.bricks.get(id).is_some_and(|live_brick| live_brick.brick == kind),
            );
        });
        count
    }

    fn id_in_fixed_layer(&self, cell: Cell) -> BrickId {
        BrickId { layer: 0, cell: self.level.scale.index(cell) as u16 }
    }

    /// Tries to spawn in one random cell of the spawner's area. Returns whether there was room.
    fn spawn(&mut self, spawner: Spawner, index: u8) -> bool {
        let column = self.state.rng.index(spawner.size.column as usize) as i16;
        let row = self.state.rng.index(spawner.size.row as usize) as i16;
        let id = self.id_in_fixed_layer(spawner.at + Cell::at(column, row));
        match spawner.makes {
            Spawn::Enemy(species) => self.spawn_enemy(species, self.state.bricks.rect(id), index),
            Spawn::Brick(brick) => {
                let has_grown = self.grow(id, brick);
                if has_grown && spawner.drops.is_some() {
                    self.state.bricks.layers[0].bonuses[usize::from(id.cell)] = spawner.drops;
                }
                has_grown
            }
        }
    }

    /// Announces the attacks that are due: the level's own, and those of the guardian's parts.
    pub(crate) fn run_attacks(&mut self) {
        for index in 0..self.level.attacks.len() {
            let attack = self.level.attacks[index];
            if self.is_attack_due(attack, index) {
                self.announce_attack(attack, self.guardian_bounds());
            }
        }
        for index in 0..self.level.parts.len() {
            let LivePart { status, rect, .. } = self.state.body.parts[index];
            let Some(attack) = self.level.parts[index].attack else { continue };
            if status != PartStatus::Solid || !self.is_attack_due(attack, index) {
                continue;
            }
            self.state.body.parts[index].windup = warning_steps(attack.throws);
            if attack.throws == Missile::Beam {
                self.announce_hazard(Missile::Beam, rect, rect.centre_x());
            } else {
                self.announce_attack(attack, Some(rect));
            }
        }
    }

    /// Returns whether an attack starts in this step. A guardian does not attack while its armour
    /// is off.
    fn is_attack_due(&self, attack: Attack, index: usize) -> bool {
        let steps = self.state.level_totals.play_steps + index as u32 * STAGGER_STEPS;
        steps.is_multiple_of(seconds(attack.every))
            && self.is_active(attack.phase)
            && self.guardian().is_none_or(|guardian| guardian.armour_off_steps == 0)
    }

    /// Announces an attack's missiles. They come from below `source`, or from the ceiling if there
    /// is none.
    fn announce_attack(&mut self, Attack { throws, aim, count, .. }: Attack, source: Option<Rect>) {
        let target_seat = self.state.rng.index(self.state.players.len());
        let paddle_x = self.state.players[target_seat].paddle.rect.centre_x();
        let count = i32::from(count);
        let lane_width = FIELD.w / count;
        let fan_offset_percent = self.state.rng.range(20..=80);
        for missile in 0..count {
            let x = match aim {
                Aim::Paddle => {
                    // The first missile aims at the paddle, and the rest alternate left and right
                    // of it.
                    let side = if missile % 2 == 0 { 1 } else { -1 };
                    paddle_x + (missile + 1) / 2 * MISSILE_GAP * side
                }
                Aim::Fan => lane_width * missile + lane_width / 100 * fan_offset_percent,
                Aim::Rain => {
                    lane_width * missile + lane_width / 100 * self.state.rng.range(15..=85)
                }
            };
            let ceiling = Rect { x, y: 0, w: 0, h: 0 };
            if (0..=FIELD.w).contains(&x) {
                let source = source.filter(|_| aim != Aim::Rain).unwrap_or(ceiling);
                self.announce_hazard(throws, source, x);
            }
        }
    }
}
