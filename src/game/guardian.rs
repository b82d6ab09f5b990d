//! The fight with a guardian: its health, and the change from one phase to the next.

use super::bricks::{BrickId, bricks_of};
use super::damage::Cause;
use super::units::millis;
use super::{Event, Game, Harm};
use crate::collision::Sides;
use crate::level::Brick;

/// The breath between one figure's fall and the next one's coming.
const INTERLUDE: u32 = millis(900);
const STRIKE_DAMAGE: u16 = 3;

#[derive(Clone, Debug, Default)]
pub struct Fight {
    /// From 0.
    pub phase: usize,
    /// Hits left in this phase.
    pub health: u16,
    pub(super) wait: u32,
    /// The figure's bricks that have not yet found their cell free of balls.
    pub(super) coming: Vec<(BrickId, Brick)>,
}

impl Game {
    pub(super) fn start_fight(&mut self) {
        self.fight = self.phase_of_fight(0, 0);
        self.advance_fight();
    }

    pub(super) fn hurt_guardian(&mut self, cause: Cause) -> Harm {
        let Some(fight) = &mut self.fight else { return Harm::None };
        fight.health =
            fight.health.saturating_sub(if cause == Cause::Strike { STRIKE_DAMAGE } else { 1 });
        self.score += u64::from(Brick::Core.points() * self.multiplier());
        Harm::Damaged
    }

    pub(super) fn advance_fight(&mut self) {
        let Some(mut fight) = self.fight.take() else { return };
        if fight.health == 0 {
            return self.end_phase(fight.phase);
        }
        if fight.wait > 0 {
            fight.wait -= 1;
        } else {
            fight.coming.retain(|&(id, brick)| {
                // Stray bricks are crushed. A core is spared, since the fight may need it.
                let mut strays = Vec::new();
                self.bricks.within(self.bricks.rect(id), |stray, _| strays.push(stray));
                strays.retain(|&stray| !self.bricks.is_core(stray));
                strays.into_iter().for_each(|stray| _ = self.shatter(stray, Sides::NONE));
                !self.grow(id, brick)
            });
        }
        self.fight = Some(fight);
    }

    /// Brings down the phase's figure; after the last phase, everything.
    fn end_phase(&mut self, phase: usize) {
        self.fight = self.phase_of_fight(phase + 1, INTERLUDE);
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
            self.shatter(id, Sides::NONE);
        }
    }

    fn phase_of_fight(&self, phase: usize, wait: u32) -> Option<Fight> {
        let level = self.level();
        let health = *level.guardian.as_ref()?.phases.get(phase)?;
        let figure = (1..)
            .zip(&level.patrols)
            .filter(|(_, patrol)| patrol.phase.map(usize::from) == Some(phase + 1));
        let coming = figure
            .flat_map(|(layer, patrol)| bricks_of(layer, &patrol.tiles, level.scale))
            .collect();
        Some(Fight { phase, health, wait, coming })
    }

    /// Whether a layer belongs to a figure that is not on the field, and so must stand still.
    pub(super) fn is_waiting_in_wings(&self, layer: usize) -> bool {
        let phase = layer.checked_sub(1).and_then(|patrol| self.level().patrols[patrol].phase);
        phase
            .zip(self.fight.as_ref())
            .is_some_and(|(phase, fight)| usize::from(phase) != fight.phase + 1 || fight.wait > 0)
    }
}
