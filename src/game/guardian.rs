//! The fight with a guardian: its health, and the change from one phase to the next.

use serde::{Deserialize, Serialize};

use super::bricks::{BrickId, bricks_of};
use super::damage::Cause;
use super::player::PlayerId;
use super::score::Award;
use super::units::millis;
use super::{Event, Game, Harm};
use crate::collision::Sides;
use crate::level::Brick;

/// The breath between one figure's fall and the next one's coming.
const INTERLUDE: u32 = millis(900);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    /// From 0.
    pub phase: usize,
    /// Hits left in this phase.
    pub health: u16,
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

    pub(super) fn hurt_guardian(&mut self, cause: Cause, by: PlayerId) -> Harm {
        let Some(fight) = &mut self.fight else { return Harm::None };
        let damage = match cause {
            Cause::Strike => self.players[by].stats.strike_damage,
            Cause::Smash(_) => self.players[by].stats.smash_damage,
            _ => 1,
        };
        (fight.health, fight.last_hit_by) = (fight.health.saturating_sub(damage), by);
        self.award(by, Award::GuardianHit);
        Harm::Damaged
    }

    pub(super) fn advance_fight(&mut self) {
        let Some(mut fight) = self.fight.take() else { return };
        if fight.health == 0 {
            return self.end_phase(fight.phase, fight.last_hit_by);
        }
        if fight.wait > 0 {
            fight.wait -= 1;
        } else {
            fight.coming.retain(|&(id, brick)| {
                // Stray bricks are crushed. A core is spared, since the fight may need it.
                let mut strays = Vec::new();
                self.bricks.within(self.bricks.rect(id), |stray, _| strays.push(stray));
                strays.retain(|&stray| !self.bricks.is_core(stray));
                strays.into_iter().for_each(|stray| {
                    _ = self.shatter(stray, Sides::NONE, Cause::Blast, fight.last_hit_by)
                });
                !self.grow(id, brick)
            });
        }
        self.fight = Some(fight);
    }

    /// Brings down the phase's figure; after the last phase, everything.
    fn end_phase(&mut self, phase: usize, by: PlayerId) {
        self.fight = self.phase_of_fight(phase + 1, INTERLUDE, by);
        let in_figure = |id: BrickId| {
            id.layer
                .checked_sub(1)
                .is_some_and(|patrol| self.level().patrols[usize::from(patrol)].phase.is_some())
        };
        let doomed: Vec<_> = self
            .bricks
            .ids()
            .map(|(id, _)| id)
            .filter(|&id| self.fight.is_none() || in_figure(id))
            .collect();
        self.events.push(Event::GuardianFell);
        for id in doomed {
            self.shatter(id, Sides::NONE, Cause::Blast, by);
        }
    }

    fn phase_of_fight(&self, phase: usize, wait: u32, last_hit_by: PlayerId) -> Option<Fight> {
        let level = self.level();
        let health = *level.guardian.as_ref()?.phases.get(phase)?;
        let figure = (1..)
            .zip(&level.patrols)
            .filter(|(_, patrol)| patrol.phase.map(usize::from) == Some(phase + 1));
        let coming = figure
            .flat_map(|(layer, patrol)| bricks_of(layer, &patrol.tiles, level.scale))
            .collect();
        Some(Fight { phase, health, wait, last_hit_by, coming })
    }

    /// Whether a layer belongs to a figure that is not on the field, and so must stand still.
    pub(super) fn is_absent_figure(&self, layer: usize) -> bool {
        let phase = layer.checked_sub(1).and_then(|patrol| self.level().patrols[patrol].phase);
        phase
            .zip(self.fight.as_ref())
            .is_some_and(|(phase, fight)| usize::from(phase) != fight.phase + 1 || fight.wait > 0)
    }
}
