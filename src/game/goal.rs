//! Goals and clocks, and the ways to fail them.

use serde::{Deserialize, Serialize};

use super::bricks::BrickId;
use super::player::PlayerId;
use super::score::Award;
use super::units::seconds;
use super::{Event, Game};
use crate::collision::Rect;
use crate::level::Count;

/// The last of a clock, which is counted down.
pub const CLOCK_WARNING: u32 = seconds(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    OutOfTime,
    /// Too many bricks stood at once.
    Crowded,
    /// A patrol that goes once got to its end.
    Overrun,
    /// There was nothing left to count.
    NothingLeft,
}

impl Game {
    /// How much of the level's goal or its guardian is done, and how much there is in all.
    pub fn goal_progress(&self) -> (u32, u32) {
        let from =
            |phase: usize| self.level.phases()[phase..].iter().copied().map(u32::from).sum::<u32>();
        let left = self.fight.as_ref().map_or(0, |fight| {
            let later_phases = from(fight.phase + 1).saturating_sub(fight.surplus.into());
            u32::from(fight.health) + later_phases
        });
        (from(0).saturating_sub(left), from(0))
    }

    /// Something has happened here that a goal may count.
    pub(super) fn count_toward(&mut self, what: Count, place: Rect, by: PlayerId) {
        if !self.is_counting(what) {
            return;
        }
        let Some(fight) = &mut self.fight else { return };
        match fight.health {
            0 => fight.surplus = fight.surplus.saturating_add(1),
            _ => fight.health -= 1,
        }
        fight.last_hit_by = by;
        self.clock =
            self.clock.saturating_add(self.allowed(self.level.clock.map_or(0, |clock| clock.gain)));
        self.help.note_progress();
        // A voyage counts bricks by the hundred, and each is no news.
        if self.voyage.is_none() {
            self.award(by, Award::Goal);
            self.events.push(Event::Counted(place));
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

    /// Counts toward the phase that has just begun what was counted past the end of the last one.
    pub(super) fn carry_over(&mut self, surplus: u16) {
        let Some(fight) = &mut self.fight else { return };
        fight.surplus = surplus.saturating_sub(fight.health);
        fight.health = fight.health.saturating_sub(surplus);
        if fight.health == 0 {
            self.advance_fight();
        } else {
            self.light_a_brick();
        }
    }

    pub(super) fn count_broken(&mut self, id: BrickId, by: PlayerId) {
        let was_lit =
            self.fight.as_mut().and_then(|fight| fight.lit.take_if(|lit| *lit == id)).is_some();
        self.count_toward(
            if was_lit { Count::Lit } else { Count::Bricks },
            self.bricks.rect(id),
            by,
        );
    }

    pub(super) fn light_a_brick(&mut self) {
        let (Some(goal), Some(fight)) = (&self.level.goal, &mut self.fight) else { return };
        if goal.counts == Count::Lit && fight.lit.is_none_or(|lit| self.bricks.get(lit).is_none()) {
            let all: Vec<_> =
                self.bricks.ids().filter(|(_, block)| block.brick.must_break()).collect();
            fight.lit = (!all.is_empty()).then(|| self.rng.pick(&all).0);
        }
    }

    /// Runs the clock, keeps a brick lit if one should be, and notes any failure.
    pub(super) fn judge_goal(&mut self) {
        if self.level.clock.is_some() {
            self.clock = self.clock.saturating_sub(1);
            self.failure = self.failure.or((self.clock == 0).then_some(Failure::OutOfTime));
        }
        self.light_a_brick();
        let (Some(goal), Some(fight)) = (&self.level.goal, &self.fight) else { return };
        let is_spent = matches!(goal.counts, Count::Bricks | Count::Lit)
            && self.bricks.left() == 0
            && fight.health > 0
            && fight.coming.is_empty()
            && self.level.spawners.is_empty();
        let is_crowded = goal.crowd.is_some_and(|crowd| self.bricks.left() >= crowd.into());
        self.failure = self
            .failure
            .or(is_crowded.then_some(Failure::Crowded))
            .or(is_spent.then_some(Failure::NothingLeft));
    }
}
