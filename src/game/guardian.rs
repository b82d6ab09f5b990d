//! Fights: the health, armour and phases of a guardian (a boss). A level with a goal uses the same
//! state to track its phases.
//!
//! A phase's *figure* is the set of bricks that appear for that phase only.

use serde::{Deserialize, Serialize};

use super::bricks::{BrickId, bricks_of};
use super::damage::Cause;
use super::player::PlayerId;
use super::score::Award;
use super::units::{FIELD, millis, seconds};
use super::{Damage, Event, Game, Phase};
use crate::collision::{Rect, Sides};
use crate::level::{Brick, Count, Species};

/// The pause between the destruction of one phase's figure and the appearance of the next.
const PHASE_PAUSE_STEPS: u32 = millis(900);
/// A guardian opens its eyes and roars this long into its first serve.
pub const GUARDIAN_WAKE_STEPS: u32 = millis(1700);
/// A defeated guardian takes this long to break apart.
pub const GUARDIAN_DEATH_STEPS: u32 = millis(2400);
/// The number of hits that knock armour off, on a guardian whose armour can crack.
const DENTS_TO_CRACK: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    /// The index of the current phase, from 0.
    pub phase: usize,
    /// Hits left in this phase.
    pub health: u16,
    /// What a goal has counted past the end of this phase. It goes toward the next.
    pub(super) surplus: u16,
    /// How many times the guardian has been damaged. Each time, its armour moves on to the next
    /// pattern.
    pub(super) armour_turns: u16,
    /// The hits that its armour has taken toward cracking.
    pub dents: u8,
    /// Steps left until its armour comes back.
    pub armour_off_steps: u32,
    /// The brick to break next, if the goal counts lit bricks.
    pub(super) lit: Option<BrickId>,
    /// The step at which a core was last hit.
    pub(super) hit_at: u32,
    /// Steps left of the pause before this phase's figure appears.
    pub(super) wait: u32,
    /// The player who scores for the bricks that are destroyed when the phase ends.
    pub(super) last_hit_by: PlayerId,
    /// The figure's bricks that have not been placed yet. Each waits until no ball is in its cell.
    pub(super) unplaced_bricks: Vec<(BrickId, Brick)>,
}

impl Game {
    pub(super) fn start_fight(&mut self) {
        self.fight = self.new_fight_phase(0, 0, PlayerId::default());
        self.advance_fight();
    }

    /// Returns the sides of the guardian's cores that are armoured now.
    pub fn armour(&self) -> Sides {
        let current_pattern = |fight: &Fight| {
            let patterns = self.level.guardian.as_ref()?.armour.get(fight.phase)?;
            patterns.get(usize::from(fight.armour_turns).checked_rem(patterns.len())?).copied()
        };
        let armoured_fight = self.fight.as_ref().filter(|fight| fight.armour_off_steps == 0);
        armoured_fight.and_then(current_pattern).unwrap_or(Sides::NONE)
    }

    /// Returns the bounding box of all the guardian's cores.
    pub fn cores(&self) -> Option<Rect> {
        let cores = self.bricks.iter().filter(|(_, live_brick, _)| live_brick.brick == Brick::Core);
        cores.map(|(rect, ..)| rect).reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Rect { x, y, w: a.right().max(b.right()) - x, h: a.bottom().max(b.bottom()) - y }
        })
    }

    /// Returns the brick that must be broken next, if the goal counts lit bricks.
    pub fn lit_brick(&self) -> Option<Rect> {
        Some(self.bricks.rect(self.fight.as_ref()?.lit?))
    }

    /// Damages the guardian or its armour. `sides` are the sides of the core that were hit.
    pub(super) fn damage_guardian(
        &mut self,
        core: Rect,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let is_armoured = sides != Sides::NONE && self.armour().contains(sides) && !cause.pierces();
        let crack = self.level.guardian.as_ref().map_or(0, |guardian| guardian.crack);
        let Some(fight) = &mut self.fight else { return Damage::None };
        // Hits on two cores in the same step count as one. A strike always counts.
        if self.rules.version.slow_guardians {
            let previous_hit_at = std::mem::replace(&mut fight.hit_at, self.steps);
            if previous_hit_at == self.steps && cause != Cause::Strike {
                return Damage::None;
            }
        }
        if is_armoured {
            if crack == 0 || matches!(cause, Cause::Bullet(_) | Cause::Spark(_)) {
                return Damage::None;
            }
            fight.dents =
                fight.dents.saturating_add(if cause == Cause::Ball { 1 } else { DENTS_TO_CRACK });
            if fight.dents >= DENTS_TO_CRACK {
                fight.dents = 0;
                fight.armour_off_steps = seconds(crack);
                self.events.push(Event::ArmourCracked(core));
            }
            return Damage::Damaged;
        }
        fight.armour_turns = fight.armour_turns.wrapping_add(1);
        let damage = match cause {
            Cause::Strike => self.players[player_id].stats.strike_damage,
            Cause::Smash(_) => self.players[player_id].stats.smash_damage,
            Cause::Bullet(force) | Cause::Spark(force) => force.into(),
            _ => 1,
        };
        fight.health = fight.health.saturating_sub(damage);
        fight.last_hit_by = player_id;
        self.award(player_id, Award::GuardianHit);
        self.events.push(Event::GuardianHurt(core));
        Damage::Damaged
    }

    pub(super) fn advance_fight(&mut self) {
        let Some(mut fight) = self.fight.take() else { return };
        fight.armour_off_steps = fight.armour_off_steps.saturating_sub(1);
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
        let player_id = fight.last_hit_by;
        let mut unplaced_bricks = std::mem::take(&mut fight.unplaced_bricks);
        unplaced_bricks.retain(|&(id, brick)| {
            self.make_room(id, player_id);
            !self.grow(id, brick)
        });
        if let Some(fight) = &mut self.fight {
            fight.unplaced_bricks = unplaced_bricks;
        }
    }

    /// Crushes the bricks and enemies that are in a figure's cell. A core is kept, because the
    /// fight may be impossible without it.
    fn make_room(&mut self, id: BrickId, player_id: PlayerId) {
        let cell = self.bricks.rect(id);
        let mut in_the_way = Vec::new();
        self.bricks.within(cell, |other, _| in_the_way.push(other));
        in_the_way.retain(|&other| !self.bricks.is_core(other));
        // Crushed things count toward the goal, because it may need every brick or enemy in the
        // level.
        let is_counted = self.rules.version.goals_keep_counts;
        for other in in_the_way {
            let brick = self.remove_and_score(other, Sides::NONE, Cause::Blast, player_id);
            if is_counted && brick.is_some_and(Brick::must_break) {
                self.count_broken(other, player_id);
            }
        }
        let crushed: Vec<_> =
            self.enemies.extract_if(.., |enemy| enemy.rect.intrudes(cell)).collect();
        for enemy in crushed {
            if is_counted && enemy.hits > 0 && enemy.species != Species::Boulder {
                self.count_toward(Count::Enemies, enemy.rect, player_id);
            }
        }
    }

    /// Breaks a defeated guardian apart from the outside in, ending with its cores.
    pub(super) fn update_guardian_death(&mut self) {
        let (Some(fight), Some(cores)) = (&self.fight, self.cores()) else {
            return self.clear_level();
        };
        let phase = fight.phase;
        let player_id = fight.last_hit_by;
        if self.phase_steps >= GUARDIAN_DEATH_STEPS {
            self.end_phase(phase, player_id);
            return self.clear_level();
        }
        let reach = FIELD.w / GUARDIAN_DEATH_STEPS as i32
            * (GUARDIAN_DEATH_STEPS - self.phase_steps) as i32
            * 2
            / 3;
        let is_far = |rect: Rect| {
            (rect.centre_x() - cores.centre_x()).abs() + (rect.centre_y() - cores.centre_y()).abs()
                > reach
        };
        let far = self.bricks.ids().filter(|&(id, live_brick)| {
            live_brick.brick != Brick::Core && is_far(self.bricks.rect(id))
        });
        let far_ids: Vec<BrickId> = far.map(|(id, _)| id).collect();
        for id in far_ids {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, player_id);
        }
    }

    /// Destroys the phase's figure, or every brick if this was the last phase.
    fn end_phase(&mut self, phase: usize, player_id: PlayerId) {
        self.fight = self.new_fight_phase(phase + 1, PHASE_PAUSE_STEPS, player_id);
        let in_figure = |id: BrickId| self.phase_of_layer(id.layer.into()).is_some();
        let to_destroy: Vec<_> = self
            .bricks
            .ids()
            .map(|(id, _)| id)
            .filter(|&id| self.fight.is_none() || in_figure(id))
            .collect();
        self.events.push(self.cores().map_or(Event::PhaseWon, Event::GuardianFell));
        self.hazards.clear();
        // When the goal is to reach the ceiling, the ball must start again below the next phase's
        // wall.
        let counts_ceiling =
            self.level.goal.as_ref().is_some_and(|goal| goal.counts == Count::Ceiling);
        if counts_ceiling && !self.balls.is_empty() {
            self.events.extend(self.balls.drain(..).map(|ball| Event::Recalled(ball.rect)));
            self.hold_new_ball(player_id);
        }
        for id in to_destroy {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, player_id);
        }
    }

    /// Returns the state at the start of `phase`, or `None` if the level has no such phase.
    fn new_fight_phase(&self, phase: usize, wait: u32, last_hit_by: PlayerId) -> Option<Fight> {
        let level = self.level();
        let health = *level.phases().get(phase)?;
        let figure = (1..)
            .zip(&level.patrols)
            .filter(|(_, patrol)| patrol.phase.map(usize::from) == Some(phase + 1));
        let unplaced_bricks = figure
            .flat_map(|(layer, patrol)| bricks_of(layer, &patrol.tiles, level.scale))
            .collect();
        Some(Fight { phase, health, wait, last_hit_by, unplaced_bricks, ..Fight::default() })
    }

    /// Returns whether a layer belongs to a figure that is not on the field. Such a layer must not
    /// move.
    pub(super) fn is_absent_figure(&self, layer: usize) -> bool {
        self.phase_of_layer(layer)
            .zip(self.fight.as_ref())
            .is_some_and(|(phase, fight)| usize::from(phase) != fight.phase + 1 || fight.wait > 0)
    }

    /// Returns the phase, counted from 1, that a layer of bricks is limited to, if any.
    fn phase_of_layer(&self, layer: usize) -> Option<u8> {
        self.level.patrols[layer.checked_sub(1)?].phase
    }
}
