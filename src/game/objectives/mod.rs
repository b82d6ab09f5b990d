//! Objectives, which replace breaking every brick: the player must beat a [guardian], or meet a
//! [goal].
//!
//! Both are divided into phases. A phase's *figure* is the set of bricks that appear for that phase
//! only.

pub(super) mod body;
pub(super) mod goal;
pub(super) mod guardian;

use serde::{Deserialize, Serialize};

use self::body::Body;
use super::bricks::damage::Cause;
use super::bricks::{BrickId, bricks_of};
use super::paddle::player::PlayerId;
use super::units::millis;
use super::{Event, Game, Phase};
use crate::collision::Sides;
use crate::level::{Brick, GoalKind, Species};
use goal::GoalState;
use guardian::GuardianState;

/// The pause between the destruction of one phase's figure and the appearance of the next.
const PHASE_PAUSE_STEPS: u32 = millis(900);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objective {
    pub(crate) kind: ObjectiveKind,
    /// The index of the current phase, from 0.
    pub phase: usize,
    /// Steps left of the pause before this phase's figure appears.
    pub(crate) wait: u32,
    /// The player who scores for the bricks that are destroyed when the phase ends.
    pub(crate) last_hit_by: PlayerId,
    /// The figure's bricks that have not been placed yet. Each waits until no ball is in its cell.
    pub(crate) unplaced_bricks: Vec<(BrickId, Brick)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum ObjectiveKind {
    Guardian(GuardianState),
    Goal(GoalState),
}

impl Objective {
    /// Returns what is left of this phase: the guardian's health, or what the goal must still count.
    pub fn left(&self) -> u16 {
        match self.kind {
            ObjectiveKind::Guardian(guardian) => guardian.health,
            ObjectiveKind::Goal(goal) => goal.left,
        }
    }
}

impl Game {
    /// Returns the progress through all the phases of the level's objective, as `(done, total)`.
    pub fn objective_progress(&self) -> (u32, u32) {
        let total_from =
            |phase: usize| self.level.phases()[phase..].iter().copied().map(u32::from).sum::<u32>();
        let surplus = self.goal().map_or(0, |goal| goal.surplus);
        let left = self.objective().map_or(0, |objective| {
            let later_phases = total_from(objective.phase + 1).saturating_sub(surplus.into());
            u32::from(objective.left()) + later_phases
        });
        let total = total_from(0);
        (total.saturating_sub(left), total)
    }

    pub(crate) fn start_objective(&mut self) {
        self.state.objective = self.objective_at(0, 0, PlayerId::default());
        self.state.body = Body::default();
        self.change_body_for_phase(0);
        self.move_body();
        self.advance_objective();
    }

    pub fn is_between_phases(&self) -> bool {
        self.objective().is_some_and(|objective| objective.wait > 0)
    }

    /// Returns the number of the current phase, counted from 1.
    pub fn phase_number(&self) -> u8 {
        self.objective().map_or(1, |objective| objective.phase as u8 + 1)
    }

    /// Runs the objective's timers, and ends its phase if nothing is left of it.
    pub(crate) fn advance_objective(&mut self) {
        let Some(objective) = &mut self.state.objective else { return };
        if let ObjectiveKind::Guardian(guardian) = &mut objective.kind {
            guardian.armour_off_steps = guardian.armour_off_steps.saturating_sub(1);
        }
        if objective.left() == 0 {
            let Objective { kind, phase, last_hit_by, .. } = *objective;
            self.complete_phase(kind, phase, last_hit_by);
        } else if objective.wait > 0 {
            objective.wait -= 1;
        } else {
            self.place_figure();
        }
    }

    fn complete_phase(&mut self, kind: ObjectiveKind, phase: usize, player_id: PlayerId) {
        let is_last = phase + 1 == self.level.phases().len();
        match kind {
            ObjectiveKind::Guardian(_) if is_last && self.rules.version.slow_guardians => {
                self.clear_field();
                self.events.push(Event::GuardianBeaten);
                self.enter(Phase::Dying);
            }
            ObjectiveKind::Goal(goal) if self.rules.version.goals_keep_counts => {
                self.end_phase(phase, player_id);
                self.carry_over(goal.surplus);
            }
            ObjectiveKind::Guardian(_) | ObjectiveKind::Goal(_) => self.end_phase(phase, player_id),
        }
    }

    /// Adds each missing brick of the phase's figure whose cell is free of balls.
    fn place_figure(&mut self) {
        let Some(objective) = &mut self.state.objective else { return };
        let player_id = objective.last_hit_by;
        let mut unplaced_bricks = std::mem::take(&mut objective.unplaced_bricks);
        unplaced_bricks.retain(|&(id, brick)| {
            self.make_room(id, player_id);
            let is_placed = self.grow(id, brick);
            !is_placed
        });
        if let Some(objective) = &mut self.state.objective {
            objective.unplaced_bricks = unplaced_bricks;
        }
    }

    /// Crushes the bricks and enemies that are in a figure's cell. A core is kept, because the
    /// guardian could not be beaten without it.
    fn make_room(&mut self, id: BrickId, player_id: PlayerId) {
        let cell = self.state.bricks.rect(id);
        let mut in_the_way = Vec::new();
        self.state.bricks.within(cell, |other, _| in_the_way.push(other));
        in_the_way.retain(|&other| !self.state.bricks.is_core(other));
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
            self.state.enemies.extract_if(.., |enemy| enemy.rect.intrudes(cell)).collect();
        for enemy in crushed {
            if is_counted && enemy.hits > 0 && enemy.species != Species::Boulder {
                self.count_toward(GoalKind::Enemies, enemy.rect, player_id);
            }
        }
    }

    /// Starts the next phase, and destroys this phase's figure. After the last phase, it destroys
    /// every brick.
    pub(crate) fn end_phase(&mut self, phase: usize, player_id: PlayerId) {
        self.state.objective = self.objective_at(phase + 1, PHASE_PAUSE_STEPS, player_id);
        let in_figure = |id: BrickId| self.phase_of_layer(id.layer.into()).is_some();
        let to_destroy: Vec<_> = self
            .state
            .bricks
            .ids()
            .map(|(id, _)| id)
            .filter(|&id| self.state.objective.is_none() || in_figure(id))
            .collect();
        let event = self.guardian_bounds().map_or(Event::PhaseWon, Event::GuardianFell);
        self.events.push(event);
        self.state.hazards.clear();
        self.change_body_for_phase(PHASE_PAUSE_STEPS);
        // When the goal is to reach the ceiling, the ball must start again below the next phase's
        // wall.
        let counts_ceiling =
            self.level.goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Ceiling);
        if counts_ceiling && !self.state.balls.is_empty() {
            self.events.extend(self.state.balls.drain(..).map(|ball| Event::Recalled(ball.rect)));
            self.hold_new_ball(player_id);
        }
        for id in to_destroy {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, player_id);
        }
    }

    /// Returns the state at the start of `phase`, or `None` if the level has no such phase.
    fn objective_at(&self, phase: usize, wait: u32, last_hit_by: PlayerId) -> Option<Objective> {
        let level = self.level();
        let count = *level.phases().get(phase)?;
        let kind = if level.guardian.is_some() {
            ObjectiveKind::Guardian(GuardianState { health: count, ..GuardianState::default() })
        } else {
            ObjectiveKind::Goal(GoalState { left: count, ..GoalState::default() })
        };
        let figure = (1..)
            .zip(&level.patrols)
            .filter(|(_, patrol)| patrol.phase.map(usize::from) == Some(phase + 1));
        let unplaced_bricks = figure
            .flat_map(|(layer, patrol)| bricks_of(layer, &patrol.tiles, level.scale))
            .collect();
        Some(Objective { kind, phase, wait, last_hit_by, unplaced_bricks })
    }

    /// Returns whether a layer belongs to a figure that is not on the field. Such a layer must not
    /// move.
    pub(crate) fn is_absent_figure(&self, layer: usize) -> bool {
        let Some(phase) = self.phase_of_layer(layer) else { return false };
        let Some(objective) = self.objective() else { return false };
        usize::from(phase) != objective.phase + 1 || objective.wait > 0
    }

    /// Returns the phase, counted from 1, that a layer of bricks is limited to, if any.
    fn phase_of_layer(&self, layer: usize) -> Option<u8> {
        self.level.patrols[layer.checked_sub(1)?].phase
    }
}
