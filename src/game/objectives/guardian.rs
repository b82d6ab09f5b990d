//! A guardian, which is a boss: its health, its armour and its death.

use serde::{Deserialize, Serialize};

use super::{Objective, ObjectiveKind};
use crate::collision::{Rect, Sides};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::{FIELD, millis, seconds};
use crate::game::{Damage, Event, Game};
use crate::level::Brick;

/// A guardian opens its eyes and roars this long into its first serve.
pub const GUARDIAN_WAKE_STEPS: u32 = millis(1700);
/// A defeated guardian takes this long to break apart.
pub const GUARDIAN_DEATH_STEPS: u32 = millis(2400);
/// The number of hits that knock armour off, on a guardian whose armour can crack.
const DENTS_TO_CRACK: u8 = 3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GuardianState {
    /// Hits left in this phase.
    pub health: u16,
    /// How many times the guardian has been damaged. Each time, its armour moves on to the next
    /// pattern.
    pub(crate) armour_turns: u16,
    /// The hits that its armour has taken toward cracking.
    pub dents: u8,
    /// Steps left until its armour comes back.
    pub armour_off_steps: u32,
    /// The step at which a core was last hit.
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

    /// Returns the bounding box of all the guardian's cores.
    pub fn cores(&self) -> Option<Rect> {
        let cores =
            self.state.bricks.iter().filter(|(_, live_brick, _)| live_brick.brick == Brick::Core);
        cores.map(|(rect, ..)| rect).reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Rect { x, y, w: a.right().max(b.right()) - x, h: a.bottom().max(b.bottom()) - y }
        })
    }

    /// Damages the guardian or its armour. `sides` are the sides of the core that were hit.
    pub(crate) fn damage_guardian(
        &mut self,
        core: Rect,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let is_armoured = sides != Sides::NONE && self.armour().contains(sides) && !cause.pierces();
        let crack = self.level.guardian.as_ref().map_or(0, |guardian| guardian.crack);
        let Some(Objective { kind: ObjectiveKind::Guardian(guardian), last_hit_by, .. }) =
            &mut self.state.objective
        else {
            return Damage::None;
        };
        // Hits on two cores in the same step count as one. A strike always counts.
        if self.rules.version.slow_guardians {
            let previous_hit_at = std::mem::replace(&mut guardian.hit_at, self.state.steps);
            if previous_hit_at == self.state.steps && cause != Cause::Strike {
                return Damage::None;
            }
        }
        if is_armoured {
            if crack == 0 || matches!(cause, Cause::Bullet(_) | Cause::Spark(_)) {
                return Damage::None;
            }
            guardian.dents = guardian.dents.saturating_add(if cause == Cause::Ball {
                1
            } else {
                DENTS_TO_CRACK
            });
            if guardian.dents >= DENTS_TO_CRACK {
                guardian.dents = 0;
                guardian.armour_off_steps = seconds(crack);
                self.events.push(Event::ArmourCracked(core));
            }
            return Damage::Damaged;
        }
        guardian.armour_turns = guardian.armour_turns.wrapping_add(1);
        let damage = match cause {
            Cause::Strike => self.state.players[player_id].stats.strike_damage,
            Cause::Smash(_) => self.state.players[player_id].stats.smash_damage,
            Cause::Bullet(force) | Cause::Spark(force) => force.into(),
            _ => 1,
        };
        guardian.health = guardian.health.saturating_sub(damage);
        *last_hit_by = player_id;
        self.award(player_id, Award::GuardianHit);
        self.events.push(Event::GuardianHurt(core));
        Damage::Damaged
    }

    /// Lets the guardian take another hit in this step.
    pub(crate) fn allow_another_guardian_hit(&mut self) {
        if let Some(Objective { kind: ObjectiveKind::Guardian(guardian), .. }) =
            &mut self.state.objective
        {
            guardian.hit_at = 0;
        }
    }

    /// Breaks a defeated guardian apart from the outside in, ending with its cores.
    pub(crate) fn update_guardian_death(&mut self) {
        let (Some(objective), Some(cores)) = (self.objective(), self.cores()) else {
            return self.clear_level();
        };
        let phase = objective.phase;
        let player_id = objective.last_hit_by;
        if self.state.phase_steps >= GUARDIAN_DEATH_STEPS {
            self.end_phase(phase, player_id);
            return self.clear_level();
        }
        let reach = FIELD.w / GUARDIAN_DEATH_STEPS as i32
            * (GUARDIAN_DEATH_STEPS - self.state.phase_steps) as i32
            * 2
            / 3;
        let is_far = |rect: Rect| {
            (rect.centre_x() - cores.centre_x()).abs() + (rect.centre_y() - cores.centre_y()).abs()
                > reach
        };
        let far = self.state.bricks.ids().filter(|&(id, live_brick)| {
            live_brick.brick != Brick::Core && is_far(self.state.bricks.rect(id))
        });
        let far_ids: Vec<BrickId> = far.map(|(id, _)| id).collect();
        for id in far_ids {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, player_id);
        }
    }
}
