//! Goals and clocks, and the ways to fail them.

use serde::{Deserialize, Serialize};

use super::{Objective, ObjectiveKind};
use crate::collision::Rect;
use crate::game::bricks::BrickId;
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::seconds;
use crate::game::{Event, Game};
use crate::level::GoalKind;

/// The player is warned when this much time is left on the clock.
pub const CLOCK_WARNING_STEPS: u32 = seconds(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    OutOfTime,
    /// Too many bricks were on the field at once.
    Crowded,
    /// A one-way patrol reached the end of its path with bricks still to break.
    Overrun,
    /// The goal was not met, and no bricks were left to break.
    NothingLeft,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GoalState {
    /// How much must still be counted in this phase.
    pub left: u16,
    /// The count beyond what this phase needs. It carries over to the next phase.
    pub surplus: u16,
    /// The brick to break next, if the goal counts lit bricks.
    pub lit: Option<BrickId>,
}

impl Game {
    pub(crate) fn goal(&self) -> Option<&GoalState> {
        match &self.objective()?.kind {
            ObjectiveKind::Goal(goal) => Some(goal),
            ObjectiveKind::Guardian(_) => None,
        }
    }

    fn goal_mut(&mut self) -> Option<&mut GoalState> {
        match &mut self.state.objective.as_mut()?.kind {
            ObjectiveKind::Goal(goal) => Some(goal),
            ObjectiveKind::Guardian(_) => None,
        }
    }

    /// Returns the brick that must be broken next, if the goal counts lit bricks.
    pub fn lit_brick(&self) -> Option<Rect> {
        Some(self.state.bricks.rect(self.goal()?.lit?))
    }

    /// Advances the level's goal by one, if the goal counts things of this `kind`.
    pub(crate) fn count_toward(&mut self, kind: GoalKind, place: Rect, player_id: PlayerId) {
        if !self.is_counting(kind) {
            return;
        }
        let Some(Objective { kind: ObjectiveKind::Goal(goal), last_hit_by, .. }) =
            &mut self.state.objective
        else {
            return;
        };
        match goal.left {
            0 => goal.surplus = goal.surplus.saturating_add(1),
            _ => goal.left -= 1,
        }
        *last_hit_by = player_id;
        let gained_steps =
            self.steps_with_allowance(self.level.clock.map_or(0, |clock| clock.gain));
        self.state.clock = self.state.clock.saturating_add(gained_steps);
        self.state.stall_assist.note_progress();
        if self.mode.rewards_goal_counts {
            self.award(player_id, Award::Goal);
            self.events.push(Event::GoalCounted(place));
        }
    }

    fn is_counting(&self, kind: GoalKind) -> bool {
        let Some(goal) = &self.level.goal else { return false };
        let Some(objective) = self.objective() else { return false };
        if goal.counts != kind {
            return false;
        }
        if self.rules.version.goals_keep_counts {
            let (done, total) = self.objective_progress();
            done < total
        } else {
            objective.wait == 0 && objective.left() > 0
        }
    }

    /// Credits the new phase with the `surplus` that was counted past the end of the previous one.
    pub(crate) fn carry_over(&mut self, surplus: u16) {
        let Some(goal) = self.goal_mut() else { return };
        goal.surplus = surplus.saturating_sub(goal.left);
        goal.left = goal.left.saturating_sub(surplus);
        if goal.left == 0 {
            self.advance_objective();
        } else {
            self.ensure_lit_brick();
        }
    }

    pub(crate) fn count_broken(&mut self, id: BrickId, player_id: PlayerId) {
        let was_lit = self.goal_mut().and_then(|goal| goal.lit.take_if(|lit| *lit == id)).is_some();
        let kind = if was_lit { GoalKind::Lit } else { GoalKind::Bricks };
        self.count_toward(kind, self.state.bricks.rect(id), player_id);
    }

    /// Picks a random brick as the next target, if the goal counts lit bricks and none is lit.
    pub(crate) fn ensure_lit_brick(&mut self) {
        let Some(Objective { kind: ObjectiveKind::Goal(goal), .. }) = &mut self.state.objective
        else {
            return;
        };
        let counts_lit_bricks =
            self.level.goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Lit);
        if counts_lit_bricks && goal.lit.is_none_or(|lit| self.state.bricks.get(lit).is_none()) {
            let candidates: Vec<_> = self
                .state
                .bricks
                .ids()
                .filter(|(_, live_brick)| live_brick.brick.must_break())
                .collect();
            goal.lit =
                if candidates.is_empty() { None } else { Some(self.state.rng.pick(&candidates).0) };
        }
    }

    /// Runs the clock, keeps a brick lit if the goal needs one, and records the first failure.
    pub(crate) fn check_goal(&mut self) {
        if self.level.clock.is_some() {
            self.state.clock = self.state.clock.saturating_sub(1);
            if self.state.clock == 0 {
                self.state.failure.get_or_insert(Failure::OutOfTime);
            }
        }
        self.ensure_lit_brick();
        let Some(goal) = &self.level.goal else { return };
        let Some(objective) = self.objective() else { return };
        let has_nothing_left = matches!(goal.counts, GoalKind::Bricks | GoalKind::Lit)
            && self.state.bricks.left() == 0
            && objective.left() > 0
            && objective.unplaced_bricks.is_empty()
            && self.level.spawners.is_empty();
        let is_crowded = goal.crowd.is_some_and(|crowd| self.state.bricks.left() >= crowd.into());
        if is_crowded {
            self.state.failure.get_or_insert(Failure::Crowded);
        } else if has_nothing_left {
            self.state.failure.get_or_insert(Failure::NothingLeft);
        }
    }
}
