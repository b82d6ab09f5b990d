//! A guardian, which is a boss: its health, its armour and its death.

use serde::{Deserialize, Serialize};

use super::{Objective, ObjectiveKind};
use crate::collision::{Rect, Sides};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::{FIELD, bounding_box, millis, seconds};
use crate::game::{Damage, Event, Game};
use crate::level::Brick;

/// A guardian opens its eyes and roars this long into its first serve.
pub const GUARDIAN_WAKE_STEPS: u32 = millis(1700);
/// A defeated guardian takes this long to break apart.
pub const GUARDIAN_DEATH_STEPS: u32 = millis(2400);
/// The time between two parts breaking off a defeated guardian.
const PART_DEATH_INTERVAL_STEPS: u32 = millis(100);
/// The number of hits that knock armour off, on a guardian whose armour can crack.
const DENTS_TO_CRACK: u8 = 3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GuardianState {
    /// Hits left in this phase.
    pub health: u16,
    /// How many times the guardian has been damaged. Each time, its armour moves on to the next
    /// pattern.
    pub(crate) armour_turns: u16,
    /// How many hits the armour has taken. It cracks at `DENTS_TO_CRACK`.
    pub dents: u8,
    /// Steps left until its armour comes back.
    pub armour_off_steps: u32,
    /// The step of the guardian's last hit. It limits the guardian to one hit a step.
    pub(crate) hit_at: u32,
}

impl Game {
    /// Returns the state of the level's guardian, until it is destroyed.
    pub fn guardian(&self) -> Option<&GuardianState> {
        match &self.objective()?.kind {
            ObjectiveKind::Guardian(guardian) => Some(guardian),
            ObjectiveKind::Goal(_) => None,
        }
    }

    /// Returns the sides of the guardian's cores that are armoured now.
    pub fn armour(&self) -> Sides {
        self.armour_pattern().unwrap_or(Sides::NONE)
    }

    fn armour_pattern(&self) -> Option<Sides> {
        let guardian = self.guardian().filter(|guardian| guardian.armour_off_steps == 0)?;
        let patterns = self.level.guardian.as_ref()?.armour.get(self.objective()?.phase)?;
        let index = usize::from(guardian.armour_turns).checked_rem(patterns.len())?;
        Some(patterns[index])
    }

    /// Returns the bounding box of the guardian's cores or parts.
    pub fn guardian_bounds(&self) -> Option<Rect> {
        let cores =
            self.state.bricks.iter().filter(|(_, live_brick, _)| live_brick.brick == Brick::Core);
        cores.map(|(rect, ..)| rect).chain(self.part_rects()).reduce(bounding_box)
    }

    fn guardian_mut(&mut self) -> Option<&mut GuardianState> {
        match &mut self.state.objective.as_mut()?.kind {
            ObjectiveKind::Guardian(guardian) => Some(guardian),
            ObjectiveKind::Goal(_) => None,
        }
    }

    /// Damages a guardian that is made of cores. `sides` are the sides of the core that were hit.
    pub(crate) fn damage_core(
        &mut self,
        core: Rect,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        // A strike is exempt from the limit of one hit a step.
        let is_accepted = self.claim_guardian_hit() || cause == Cause::Strike;
        if !is_accepted || self.guardian().is_none() {
            return Damage::None;
        }
        if is_blocked_by(self.armour(), sides, cause) {
            return self.dent_armour(core, cause);
        }
        self.hurt_guardian(core, self.damage_to_guardian(cause, player_id), player_id);
        Damage::Damaged
    }

    /// Uses up the guardian's one hit for this step. Returns false if it was already used.
    pub(crate) fn claim_guardian_hit(&mut self) -> bool {
        if !self.rules.version.slow_guardians {
            return true;
        }
        let now = self.state.steps;
        let Some(guardian) = self.guardian_mut() else { return false };
        let is_first_hit = guardian.hit_at != now;
        guardian.hit_at = now;
        is_first_hit
    }

    /// Applies a hit to the guardian's armour. If the level lets the armour crack, enough hits
    /// remove it for a while.
    pub(crate) fn dent_armour(&mut self, place: Rect, cause: Cause) -> Damage {
        let crack_seconds = self.level.guardian.as_ref().map_or(0, |guardian| guardian.crack);
        let can_dent = crack_seconds > 0
            && !matches!(cause, Cause::Bullet(_) | Cause::Upgrade(_) | Cause::Helper(_));
        let Some(guardian) = self.guardian_mut().filter(|_| can_dent) else { return Damage::None };
        // Anything stronger than an ordinary hit cracks the armour at once.
        let is_ordinary_hit = matches!(cause, Cause::Ball | Cause::HeavyBall(_));
        let dents = if is_ordinary_hit { 1 } else { DENTS_TO_CRACK };
        guardian.dents = guardian.dents.saturating_add(dents);
        if guardian.dents >= DENTS_TO_CRACK {
            guardian.dents = 0;
            guardian.armour_off_steps = seconds(crack_seconds);
            self.events.push(Event::ArmourCracked(place));
        }
        Damage::Damaged
    }

    pub(crate) fn damage_to_guardian(&self, cause: Cause, player_id: PlayerId) -> u16 {
        let stats = &self.state.players[player_id].stats;
        let weight = if self.rules.version.weight_always_counts { stats.weight.into() } else { 1 };
        match cause {
            Cause::Strike => stats.strike_damage,
            Cause::Smash(_) => stats.smash_damage * weight,
            Cause::HeavyBall(_) => weight,
            Cause::Bullet(force) | Cause::Upgrade(force) | Cause::Helper(force) => force.into(),
            _ => 1,
        }
    }

    pub(crate) fn hurt_guardian(&mut self, place: Rect, damage: u16, player_id: PlayerId) {
        let Some(Objective { kind: ObjectiveKind::Guardian(guardian), last_hit_by, .. }) =
            &mut self.state.objective
        else {
            return;
        };
        guardian.armour_turns = guardian.armour_turns.wrapping_add(1);
        guardian.health = guardian.health.saturating_sub(damage);
        *last_hit_by = player_id;
        self.award(player_id, Award::GuardianHit);
        self.events.push(Event::GuardianHurt(place));
    }

    /// Lets the guardian take another hit in this step.
    pub(crate) fn allow_another_guardian_hit(&mut self) {
        if let Some(guardian) = self.guardian_mut() {
            guardian.hit_at = 0;
        }
    }

    /// Breaks a defeated guardian apart from the outside in, ending with its middle.
    pub(crate) fn update_guardian_death(&mut self) {
        let (Some(objective), Some(bounds)) = (self.objective(), self.guardian_bounds()) else {
            return self.clear_level();
        };
        let phase = objective.phase;
        let player_id = objective.last_hit_by;
        if self.state.phase_steps >= GUARDIAN_DEATH_STEPS {
            self.end_phase(phase, player_id);
            return self.clear_level();
        }
        // Break the bricks outside a radius that shrinks from two thirds of the field's width to
        // zero.
        let steps_left = (GUARDIAN_DEATH_STEPS - self.state.phase_steps) as i32;
        let radius = FIELD.w / GUARDIAN_DEATH_STEPS as i32 * steps_left * 2 / 3;
        let is_far = |rect: Rect| {
            (rect.centre_x() - bounds.centre_x()).abs()
                + (rect.centre_y() - bounds.centre_y()).abs()
                > radius
        };
        let far = self.state.bricks.ids().filter(|&(id, live_brick)| {
            live_brick.brick != Brick::Core && is_far(self.state.bricks.rect(id))
        });
        let far_ids: Vec<BrickId> = far.map(|(id, _)| id).collect();
        for id in far_ids {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, player_id);
        }

        // The last parts are the outermost, so they break off first. One part stays until the end.
        let count = self.parts().count();
        let is_due = self.state.phase_steps.is_multiple_of(PART_DEATH_INTERVAL_STEPS);
        if is_due
            && count > 1
            && let Some((index, _)) = self.parts().last()
        {
            self.break_part(index);
        }
    }
}

/// Returns whether `armour` stops a hit on `sides`.
pub(super) fn is_blocked_by(armour: Sides, sides: Sides, cause: Cause) -> bool {
    sides != Sides::NONE && armour.contains(sides) && !cause.pierces()
}
