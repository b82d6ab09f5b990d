//! The fight with a guardian, or for a goal: its health and armour, and the change from one phase to the next.

use serde::{Deserialize, Serialize};

use super::bricks::{BrickId, bricks_of};
use super::damage::Cause;
use super::player::PlayerId;
use super::score::Award;
use super::units::{FIELD, millis, seconds};
use super::{Event, Game, Harm, Phase};
use crate::collision::{Rect, Sides};
use crate::level::{Brick, Count, Species};

/// The breath between one figure's fall and the next one's coming.
const INTERLUDE: u32 = millis(900);
/// A guardian opens its eyes and roars this long into its first serve.
pub const WAKING: u32 = millis(1700);
/// A guardian takes this long to come apart.
pub const DYING: u32 = millis(2400);
/// The hits on its armour that knock it off, where they do.
const DENTS: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    /// From 0.
    pub phase: usize,
    /// Hits left in this phase.
    pub health: u16,
    /// What a goal has counted past the end of this phase. It goes toward the next.
    pub(super) surplus: u16,
    /// How many hits have turned its armour, and how many have dented it.
    pub(super) turns: u16,
    pub dents: u8,
    /// Steps for which its armour is off.
    pub bare_for: u32,
    /// The brick that a goal counts.
    pub(super) lit: Option<BrickId>,
    /// The step at which a core was last hit.
    pub(super) hit_at: u32,
    pub(super) wait: u32,
    /// Who scores for the bricks that it brings down.
    pub(super) last_hit_by: PlayerId,
    /// The figure's bricks that have not yet found their cell free of balls.
    pub(super) coming: Vec<(BrickId, Brick)>,
}

impl Game {
    pub(super) fn start_fight(&mut self) {
        self.fight = self.phase_of_fight(0, 0, PlayerId::default());
        self.advance_fight();
    }

    /// The sides of the guardian's cores that are armoured just now.
    pub fn armour(&self) -> Sides {
        let of = |fight: &Fight| {
            let turns = self.level.guardian.as_ref()?.armour.get(fight.phase)?;
            turns.get(usize::from(fight.turns).checked_rem(turns.len())?).copied()
        };
        self.fight.as_ref().filter(|fight| fight.bare_for == 0).and_then(of).unwrap_or(Sides::NONE)
    }

    /// A box round all the cores.
    pub fn cores(&self) -> Option<Rect> {
        let cores = self.bricks.iter().filter(|(_, block, _)| block.brick == Brick::Core);
        cores.map(|(rect, ..)| rect).reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Rect { x, y, w: a.right().max(b.right()) - x, h: a.bottom().max(b.bottom()) - y }
        })
    }

    /// The brick that a goal wants broken next.
    pub fn lit_brick(&self) -> Option<Rect> {
        Some(self.bricks.rect(self.fight.as_ref()?.lit?))
    }

    /// `sides` are the core's.
    pub(super) fn hurt_guardian(
        &mut self,
        core: Rect,
        sides: Sides,
        cause: Cause,
        by: PlayerId,
    ) -> Harm {
        let is_armoured = sides != Sides::NONE && self.armour().contains(sides) && !cause.pierces();
        let crack = self.level.guardian.as_ref().map_or(0, |guardian| guardian.crack);
        let Some(fight) = &mut self.fight else { return Harm::None };
        // Two cores that are met at once are one hit.
        if self.rules.version.slow_guardians
            && std::mem::replace(&mut fight.hit_at, self.steps) == self.steps
            && cause != Cause::Strike
        {
            return Harm::None;
        }
        if is_armoured {
            if crack == 0 || matches!(cause, Cause::Bullet(_) | Cause::Spark(_)) {
                return Harm::None;
            }
            fight.dents = fight.dents.saturating_add(if cause == Cause::Ball { 1 } else { DENTS });
            if fight.dents >= DENTS {
                (fight.dents, fight.bare_for) = (0, seconds(crack));
                self.events.push(Event::ArmourCracked(core));
            }
            return Harm::Damaged;
        }
        fight.turns = fight.turns.wrapping_add(1);
        let damage = match cause {
            Cause::Strike => self.players[by].stats.strike_damage,
            Cause::Smash(_) => self.players[by].stats.smash_damage,
            Cause::Bullet(force) | Cause::Spark(force) => force.into(),
            _ => 1,
        };
        (fight.health, fight.last_hit_by) = (fight.health.saturating_sub(damage), by);
        self.award(by, Award::GuardianHit);
        self.events.push(Event::GuardianHurt(core));
        Harm::Damaged
    }

    pub(super) fn advance_fight(&mut self) {
        let Some(mut fight) = self.fight.take() else { return };
        fight.bare_for = fight.bare_for.saturating_sub(1);
        let is_last = fight.phase + 1 == self.level.phases().len();
        if fight.health == 0
            && is_last
            && self.level.guardian.is_some()
            && self.rules.version.slow_guardians
        {
            self.fight = Some(fight);
            self.clear_field();
            self.events.push(Event::GuardianBeaten);
            return self.enter(Phase::Dying);
        }
        if fight.health == 0 {
            self.end_phase(fight.phase, fight.last_hit_by);
            if self.rules.version.goals_keep_counts {
                self.carry_over(fight.surplus);
            }
            return;
        }
        let is_waiting = fight.wait > 0;
        fight.wait = fight.wait.saturating_sub(1);
        self.fight = Some(fight);
        if !is_waiting {
            self.place_figure();
        }
    }

    /// Adds each missing brick of the phase's figure whose cell is free of balls.
    fn place_figure(&mut self) {
        let Some(fight) = &mut self.fight else { return };
        let by = fight.last_hit_by;
        let mut coming = std::mem::take(&mut fight.coming);
        coming.retain(|&(id, brick)| {
            self.make_room(id, by);
            !self.grow(id, brick)
        });
        if let Some(fight) = &mut self.fight {
            fight.coming = coming;
        }
    }

    /// Crushes the bricks and enemies in a figure's cell. A core is spared, since the fight may need it.
    fn make_room(&mut self, id: BrickId, by: PlayerId) {
        let cell = self.bricks.rect(id);
        let mut strays = Vec::new();
        self.bricks.within(cell, |stray, _| strays.push(stray));
        strays.retain(|&stray| !self.bricks.is_core(stray));
        // The goal counts what is crushed, since it may need every brick or enemy that there is.
        let is_counted = self.rules.version.goals_keep_counts;
        for stray in strays {
            let brick = self.shatter(stray, Sides::NONE, Cause::Blast, by);
            if is_counted && brick.is_some_and(Brick::must_break) {
                self.count_broken(stray, by);
            }
        }
        let crushed =
            Vec::from_iter(self.enemies.extract_if(.., |enemy| enemy.rect.intrudes(cell)));
        for enemy in crushed {
            if is_counted && enemy.hits > 0 && enemy.species != Species::Boulder {
                self.count_toward(Count::Enemies, enemy.rect, by);
            }
        }
    }

    /// Breaks a beaten guardian up, from the outside in, and at last its cores.
    pub(super) fn come_apart(&mut self) {
        let (Some(fight), Some(cores)) = (&self.fight, self.cores()) else {
            return self.clear_level();
        };
        let (phase, by) = (fight.phase, fight.last_hit_by);
        if self.phase_steps >= DYING {
            self.end_phase(phase, by);
            return self.clear_level();
        }
        let reach = FIELD.w / DYING as i32 * (DYING - self.phase_steps) as i32 * 2 / 3;
        let is_far = |rect: Rect| {
            (rect.centre_x() - cores.centre_x()).abs() + (rect.centre_y() - cores.centre_y()).abs()
                > reach
        };
        let far = self
            .bricks
            .ids()
            .filter(|&(id, block)| block.brick != Brick::Core && is_far(self.bricks.rect(id)));
        for id in Vec::from_iter(far.map(|(id, _)| id)) {
            self.shatter(id, Sides::NONE, Cause::Blast, by);
        }
    }

    /// Brings down the phase's figure; after the last phase, everything.
    fn end_phase(&mut self, phase: usize, by: PlayerId) {
        self.fight = self.phase_of_fight(phase + 1, INTERLUDE, by);
        let in_figure = |id: BrickId| self.phase_of_layer(id.layer.into()).is_some();
        let doomed: Vec<_> = self
            .bricks
            .ids()
            .map(|(id, _)| id)
            .filter(|&id| self.fight.is_none() || in_figure(id))
            .collect();
        self.events.push(self.cores().map_or(Event::PhaseWon, Event::GuardianFell));
        self.hazards.clear();
        // A ball that has got to the ceiling must start again from under the next wall.
        if self.level.goal.as_ref().is_some_and(|goal| goal.counts == Count::Ceiling)
            && !self.balls.is_empty()
        {
            self.events.extend(self.balls.drain(..).map(|ball| Event::Recalled(ball.rect)));
            self.hold_new_ball(by);
        }
        for id in doomed {
            self.shatter(id, Sides::NONE, Cause::Blast, by);
        }
    }

    fn phase_of_fight(&self, phase: usize, wait: u32, last_hit_by: PlayerId) -> Option<Fight> {
        let level = self.level();
        let health = *level.phases().get(phase)?;
        let figure = (1..)
            .zip(&level.patrols)
            .filter(|(_, patrol)| patrol.phase.map(usize::from) == Some(phase + 1));
        let coming = figure
            .flat_map(|(layer, patrol)| bricks_of(layer, &patrol.tiles, level.scale))
            .collect();
        Some(Fight { phase, health, wait, last_hit_by, coming, ..Fight::default() })
    }

    /// Whether a layer belongs to a figure that is not on the field, and so must stand still.
    pub(super) fn is_absent_figure(&self, layer: usize) -> bool {
        self.phase_of_layer(layer)
            .zip(self.fight.as_ref())
            .is_some_and(|(phase, fight)| usize::from(phase) != fight.phase + 1 || fight.wait > 0)
    }

    /// The one phase, from 1, that a layer of bricks belongs to.
    fn phase_of_layer(&self, layer: usize) -> Option<u8> {
        self.level.patrols[layer.checked_sub(1)?].phase
    }
}
