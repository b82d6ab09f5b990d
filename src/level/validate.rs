//! Checks that a level is consistent, whether it came from a file or the editor.

use super::{Brick, Channel, GoalKind, Level, Patrol, Spawn, Spawner, Tiles};
use crate::language::tr;

/// Why a level cannot be played.
#[derive(Debug, PartialEq)]
pub struct ValidationError {
    pub place: ErrorPlace,
    pub cause: String,
}

/// Where in a level an error is, with the index of the item.
#[derive(Debug, PartialEq)]
pub enum ErrorPlace {
    Level,
    Patrol(usize),
    Attack(usize),
    Spawner(usize),
    Part(usize),
}

impl Level {
    /// Returns the first validation error, if there is one.
    pub fn validate(&self) -> Result<(), ValidationError> {
        self.validation_errors().into_iter().next().map_or(Ok(()), Err)
    }

    pub fn validation_errors(&self) -> Vec<ValidationError> {
        let mut errors = Vec::new();
        let mut check_item = |place, name: &str, index: usize, result: Result<(), String>| {
            if let Err(cause) = result {
                errors.push(ValidationError {
                    place,
                    cause: format!("{name} {} {cause}", index + 1),
                });
            }
        };
        for (index, patrol) in self.patrols.iter().enumerate() {
            let result = self.check_patrol(patrol, &self.patrols[..index]);
            check_item(ErrorPlace::Patrol(index), tr("patrol"), index, result);
        }
        for (index, attack) in self.attacks.iter().enumerate() {
            check_item(
                ErrorPlace::Attack(index),
                tr("attack"),
                index,
                self.check_phase(attack.phase),
            );
        }
        for (index, spawner) in self.spawners.iter().enumerate() {
            check_item(
                ErrorPlace::Spawner(index),
                tr("spawner"),
                index,
                self.check_spawner(spawner),
            );
        }
        for index in 0..self.parts.len() {
            check_item(ErrorPlace::Part(index), tr("part"), index, self.check_part(index));
        }
        let level_checks =
            [self.check_guardian(), self.check_goal().map_err(String::from), self.check_portals()];
        for cause in level_checks.into_iter().filter_map(Result::err) {
            errors.push(ValidationError { place: ErrorPlace::Level, cause });
        }
        errors
    }

    pub(super) fn check_phase(&self, phase: Option<u8>) -> Result<(), String> {
        match phase.filter(|&phase| usize::from(phase) > self.phases().len()) {
            Some(phase) => Err(tr!("is for phase {0}, which no guardian or goal here has", phase)),
            None => Ok(()),
        }
    }

    fn check_spawner(&self, spawner: &Spawner) -> Result<(), String> {
        if !self.scale.contains(spawner.at) || !self.scale.contains(spawner.last()) {
            return Err(tr("reaches outside the grid").into());
        }
        if matches!(spawner.makes, Spawn::Brick(brick) if !Spawner::can_make(brick)) {
            return Err(tr("can make no core, and no brick that cannot be broken").into());
        }
        self.check_phase(spawner.phase)
    }

    fn check_goal(&self) -> Result<(), &'static str> {
        Err(match &self.goal {
            Some(_) if self.guardian.is_some() => tr("a level has a guardian or a goal, not both"),
            Some(goal) if goal.phases.is_empty() => tr("a goal needs at least one phase"),
            Some(_) if self.clock.is_none() => tr("a goal needs a clock"),
            Some(goal) if goal.counts == GoalKind::Enemies && !self.has_enemies() => {
                tr("this goal needs a spawner of enemies")
            }
            None if self.is_bonus && self.clock.is_none() => tr("a bonus round needs a clock"),
            _ => return Ok(()),
        })
    }

    /// Allows at most two portals on each channel. A single portal leads nowhere, but is allowed so
    /// that the editor can place portals one at a time.
    fn check_portals(&self) -> Result<(), String> {
        for portal in Channel::ALL.map(Brick::Portal) {
            if self.bricks().filter(|&brick| brick == portal).count() > 2 {
                return Err(tr!("there are more than two portals '{0}'", portal.symbol()));
            }
        }
        Ok(())
    }

    fn check_patrol(&self, patrol: &Patrol, earlier: &[Patrol]) -> Result<(), String> {
        let fits = |&corner| patrol.tiles.keys().all(|&cell| self.scale.contains(cell + corner));
        if !patrol.path.iter().all(fits) {
            return Err(tr("would leave the grid: shorten its move").into());
        }
        self.check_phase(patrol.phase)?;
        let shares_a_phase = |other: &&Patrol| match (other.phase, patrol.phase) {
            (Some(theirs), Some(ours)) => theirs == ours,
            _ => true,
        };
        let in_same_phase = earlier.iter().filter(shares_a_phase);
        for other in in_same_phase.map(|other| &other.tiles).chain([&self.tiles]) {
            let overlap = patrol.tiles.iter().find(|(cell, tile)| {
                tile.brick.is_some() && other.get(cell).is_some_and(|tile| tile.brick.is_some())
            });
            if let Some((cell, _)) = overlap {
                return Err(tr!("starts on another brick, at [{0}, {1}]", cell.column, cell.row));
            }
        }
        Ok(())
    }

    fn check_guardian(&self) -> Result<(), String> {
        let has_core = |tiles: &Tiles| tiles.values().any(|tile| tile.brick == Some(Brick::Core));
        let Some(guardian) = self.guardian.as_ref().filter(|guardian| !guardian.phases.is_empty())
        else {
            if !self.parts.is_empty() {
                return Err(tr("a part needs a guardian with at least one phase").into());
            }
            let needs_guardian = self.guardian.is_some() || self.layers().any(has_core);
            return if needs_guardian {
                Err(tr("a core needs a guardian with at least one phase").into())
            } else {
                Ok(())
            };
        };
        if guardian.armour.len() > guardian.phases.len() {
            return Err(tr("the guardian has armour for more phases than it has").into());
        }
        if !self.parts.is_empty() {
            return self.check_body(guardian);
        }
        for phase in 1..=guardian.phases.len() as u8 {
            let mut patrols_in_phase = self
                .patrols
                .iter()
                .filter(|patrol| patrol.phase.is_none_or(|own_phase| own_phase == phase));
            if !has_core(&self.tiles) && !patrols_in_phase.any(|patrol| has_core(&patrol.tiles)) {
                return Err(tr!("the guardian has no core ('O') in phase {0}", phase));
            }
        }
        Ok(())
    }
}
