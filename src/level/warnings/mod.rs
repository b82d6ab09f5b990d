//! Static analysis that finds valid levels which cannot be cleared.
//!
//! Every analysis assumes perfect play and perfect luck, so a warning is never a guess. The
//! analyses ignore what the game provides in every level: the stall assist, and the moves and their
//! meter.

mod deadline;
mod loose;
mod reach;
mod supply;

use std::fmt::{self, Display};

use super::{Brick, Cell, Channel, GoalKind, Guardian, Level, LevelSet, PatrolKind, Tiles};
use crate::language::tr;
use reach::Reachability;

#[cfg(test)]
pub use deadline::MAX_BALL_PIXELS_PER_SECOND;

/// A problem in a level that does not stop the level from loading.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub message: String,
    /// The bricks that no ball can reach, if that is the cause of the warning.
    pub unreachable: Vec<Cell>,
    /// The index in [`Level::layers`] of the layer that has those bricks.
    pub layer: usize,
}

impl From<String> for Warning {
    fn from(message: String) -> Warning {
        Warning { message, unreachable: Vec::new(), layer: 0 }
    }
}

/// Returns one message for the screen, with the first warning and the number of others.
pub fn summarise_warnings(warnings: &[impl Display]) -> Option<String> {
    let (first, others) = warnings.split_first()?;
    Some(match others.len() {
        0 => tr!("Warning: {0}.", first),
        count => tr!("Warning: {0} (and {1} more).", first, count),
    })
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl LevelSet {
    /// Returns the warnings for the first `count` levels, each with its level's number.
    pub fn warnings(&self, count: usize) -> impl Iterator<Item = String> {
        self.levels.iter().take(count).zip(1..).flat_map(|(level, number)| {
            let warnings = level.warnings().into_iter();
            warnings.map(move |warning| tr!("level {0}: {1}", number, warning))
        })
    }
}

impl Level {
    /// Returns the reasons why the level cannot be cleared, or clears itself. Causes are listed
    /// before their effects.
    pub fn warnings(&self) -> Vec<Warning> {
        if self.is_empty() {
            return vec![tr("there is nothing to break").to_owned().into()];
        }
        let reach = Reachability::of(self);
        let objective_warnings = match (&self.guardian, &self.goal) {
            (Some(guardian), _) if !self.parts.is_empty() => {
                unbeatable_guardian_with_parts(self, guardian, &reach)
            }
            (Some(guardian), _) => unbeatable_guardian_with_cores(self, guardian, &reach),
            (_, Some(goal)) => supply::shortages(self, goal, &reach),
            (None, None) => Vec::new(),
        };
        let layers = 0..self.layers().count();
        let layers_to_check =
            layers.filter(|&layer| !objective_warnings.is_empty() || self.must_clear(layer));
        let unreachable: Vec<Warning> =
            layers_to_check.filter_map(|layer| unreachable_bricks(layer, &reach)).collect();
        let is_blocked = !objective_warnings.is_empty() || !unreachable.is_empty();

        let mut messages = unpaired_portals_and_doors(self);
        if is_blocked {
            messages.extend(unreachable_switches(self, &reach));
        }
        messages.extend(objective_warnings);
        messages.extend(supply::overcrowding(self));
        messages.extend(deadline::patrols_ending_too_soon(self));
        messages.extend(loose::clears_itself(self));
        messages.into_iter().map(Warning::from).chain(unreachable).collect()
    }

    /// Returns whether one unreachable brick in `layer` can make the level impossible. A guardian
    /// or a goal usually needs only some of the bricks. The exceptions are a one-way patrol, and a
    /// goal that counts lit bricks, because any brick may be lit.
    fn must_clear(&self, layer: usize) -> bool {
        // Layer 0 has the fixed bricks, and the patrols follow it.
        let goes_once = layer.checked_sub(1).is_some_and(|index| {
            let patrol = &self.patrols[index];
            patrol.gait == PatrolKind::Once && patrol.phase.is_none()
        });
        let is_lit = self.goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Lit);
        self.phases().is_empty() || goes_once || is_lit
    }

    /// Returns each layer with its phase. The phase is `None` if the layer exists in every phase.
    fn layers_with_phases(&self) -> impl Iterator<Item = (&Tiles, Option<u8>)> {
        let phases = self.patrols.iter().map(|patrol| patrol.phase);
        self.layers().zip(std::iter::once(None).chain(phases))
    }

    fn count_of(&self, kind: Brick) -> usize {
        self.bricks().filter(|&brick| brick == kind).count()
    }

    /// Prefixes `message` with its phase, if the level has more than one.
    fn in_phase(&self, phase: u8, message: String) -> String {
        if self.phases().len() > 1 { tr!("in phase {0}, {1}", phase, message) } else { message }
    }
}

fn unpaired_portals_and_doors(level: &Level) -> Vec<String> {
    let mut messages = Vec::new();
    for channel in Channel::ALL {
        let portal = Brick::Portal(channel);
        if level.count_of(portal) == 1 {
            messages.push(tr!("the portal '{0}' has no twin", portal.symbol()));
        }
        let door = Brick::Door(channel);
        let switch = Brick::Switch(channel);
        if level.count_of(door) > 0 && level.count_of(switch) == 0 {
            messages.push(tr!(
                "the door '{0}' has no switch '{1}'",
                door.symbol(),
                switch.symbol()
            ));
        }
    }
    messages
}

fn unreachable_switches(level: &Level, reach: &Reachability) -> Vec<String> {
    let mut messages = Vec::new();
    for channel in Channel::ALL {
        let door = Brick::Door(channel);
        let switch = Brick::Switch(channel);
        if level.count_of(door) > 0 && level.count_of(switch) > 0 && !reach.opens(channel) {
            messages.push(tr!(
                "no ball can reach the switch '{0}', so the door '{1}' never opens",
                switch.symbol(),
                door.symbol()
            ));
        }
    }
    messages
}

fn unreachable_bricks(layer: usize, reach: &Reachability) -> Option<Warning> {
    let unreachable = reach.unreachable(layer);
    let Cell { row, column } = *unreachable.first()?;
    let bricks = match unreachable.len() {
        1 => tr("the brick").into(),
        count => tr!("{0} bricks, the first", count),
    };
    let mut message =
        tr!("no ball can reach {0} in row {1}, column {2}", bricks, row + 1, column + 1);
    if layer > 0 {
        message = tr!("in moving group {0}, {1}", layer, message);
    }
    Some(Warning { message, unreachable, layer })
}

fn unbeatable_guardian_with_parts(
    level: &Level,
    guardian: &Guardian,
    reach: &Reachability,
) -> Vec<String> {
    if guardian.crack > 0 || reach.pierces_armour() {
        return Vec::new();
    }
    let is_fully_armoured = |&phase: &u8| {
        let mut weak_parts =
            level.parts.iter().filter(|part| part.damage > 0 && part.is_in_phase(phase));
        weak_parts.all(|part| part.armour_after(0, phase) == Guardian::ALL_SIDES)
    };
    let cause = tr("the guardian has armour on every side, and nothing knocks it off");
    let phases = 1..=guardian.phases.len() as u8;
    phases.filter(is_fully_armoured).map(|phase| level.in_phase(phase, cause.into())).collect()
}

fn unbeatable_guardian_with_cores(
    level: &Level,
    guardian: &Guardian,
    reach: &Reachability,
) -> Vec<String> {
    let mut messages = Vec::new();
    for (index, phase) in (1..=guardian.phases.len() as u8).enumerate() {
        let has_reachable_core =
            level.layers_with_phases().enumerate().any(|(layer, (_, own_phase))| {
                own_phase.is_none_or(|own_phase| own_phase == phase)
                    && reach.breakable(layer).any(|brick| brick == Brick::Core)
            });
        // The armour pattern advances only when a hit does damage, so a first pattern that covers
        // every side never changes.
        let first_armour = guardian.armour.get(index).and_then(|patterns| patterns.first());
        let is_fully_armoured = first_armour == Some(&Guardian::ALL_SIDES) && guardian.crack == 0;
        let cause = if !has_reachable_core {
            tr("no ball can reach a core of the guardian")
        } else if is_fully_armoured && !reach.pierces_armour() {
            tr("the guardian has armour on every side, and nothing knocks it off")
        } else {
            continue;
        };
        messages.push(level.in_phase(phase, cause.into()));
    }
    messages
}
