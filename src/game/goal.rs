//! Goals and clocks, and the ways to fail them.

use serde::{Deserialize, Serialize};

use super::bricks::BrickId;
use super::player::PlayerId;
use super::score::Award;
use super::units::seconds;
use super::{Event, Game};
use crate::collision::Rect;
use crate::level::Count;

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

impl Game {
    /// Returns the progress toward the level's goal, or the damage to its guardian, as `(done,
    /// total)`.
    pub fn goal_progress(&self) -> (u32, u32) {
        let total_from =
            |phase: usize| self.level.phases()[phase..].iter().copied().map(u32::from).sum::<u32>();
        let left = self.fight.as_ref().map_or(0, |fight| {
            let later_phases = total_from(fight.phase + 1).saturating_sub(fight.surplus.into());
            u32::from(fight.health) + later_phases
        });
        let total = total_from(0);
        (total.saturating_sub(left), total)
    }

    /// Advances the level's goal by one, if the goal counts `what`.
    pub(super) fn count_toward(&mut self, what: Count, place: Rect, player_id: PlayerId) {
        if !self.is_counting(what) {
            return;
        }
        let Some(fight) = &mut self.fight else { return };
        match fight.health {
            0 => fight.surplus = fight.surplus.saturating_add(1),
            _ => fight.health -= 1,
        }
        fight.last_hit_by = player_id;
        let gained_steps =
            self.steps_with_allowance(self.level.clock.map_or(0, |clock| clock.gain));
        self.clock = self.clock.saturating_add(gained_steps);
        self.stall_assist.note_progress();
        // Voyage goals count every brick, so skip the per-brick points and event.
        if self.voyage.is_none() {
            self.award(player_id, Award::Goal);
            self.events.push(Event::GoalCounted(place));
        }
    }

    fn is_counting(&self, what: Count) -> bool {
        let (Some(goal), Some(fight)) = (&self.level.goal, &self.fight) else { return false };
        if goal.counts != what {
            return false;
        }
        if self.rules.version.goals_keep_counts {
            let (done, total) = self.goal_progress();
            done < total
        } else {
            fight.wait == 0 && fight.health > 0
        }
    }

    /// Credits the new phase with the `surplus` that was counted past the end of the previous one.
    pub(super) fn carry_over(&mut self, surplus: u16) {
        let Some(fight) = &mut self.fight else { return };
        fight.surplus = surplus.saturating_sub(fight.health);
        fight.health = fight.health.saturating_sub(surplus);
        if fight.health == 0 {
            self.advance_fight();
        } else {
            self.ensure_lit_brick();
        }
    }

    pub(super) fn count_broken(&mut self, id: BrickId, player_id: PlayerId) {
        let was_lit =
            self.fight.as_mut().and_then(|fight| fight.lit.take_if(|lit| *lit == id)).is_some();
        let what = if was_lit { Count::Lit } else { Count::Bricks };
        self.count_toward(what, self.bricks.rect(id), player_id);
    }

    /// Picks a random brick as the next target, if the goal counts lit bricks and none is lit.
    pub(super) fn ensure_lit_brick(&mut self) {
        let (Some(goal), Some(fight)) = (&self.level.goal, &mut self.fight) else { return };
        if goal.counts == Count::Lit && fight.lit.is_none_or(|lit| self.bricks.get(lit).is_none()) {
            let all: Vec<_> =
                self.bricks.ids().filter(|(_, live_brick)| live_brick.brick.must_break()).collect();
            fight.lit = (!all.is_empty()).then(|| self.rng.pick(&all).0);
        }
    }

    /// Runs the clock, keeps a brick lit if the goal needs one, and records the first failure.
    pub(super) fn check_goal(&mut self) {
        if self.level.clock.is_some() {
            self.clock = self.clock.saturating_sub(1);
            if self.clock == 0 {
                self.failure.get_or_insert(Failure::OutOfTime);
            }
        }
        self.ensure_lit_brick();
        let (Some(goal), Some(fight)) = (&self.level.goal, &self.fight) else { return };
        let has_nothing_left = matches!(goal.counts, Count::Bricks | Count::Lit)
            && self.bricks.left() == 0
            && fight.health > 0
            && fight.unplaced_bricks.is_empty()
            && self.level.spawners.is_empty();
        let is_crowded = goal.crowd.is_some_and(|crowd| self.bricks.left() >= crowd.into());
        if is_crowded {
            self.failure.get_or_insert(Failure::Crowded);
        } else if has_nothing_left {
            self.failure.get_or_insert(Failure::NothingLeft);
        }
    }
}
