//! Finding out, without playing it, that a valid level cannot be cleared.
//!
//! Every analysis assumes perfect play and perfect luck, so a warning is never a guess. They all
//! leave out what the game gives whatever the level holds: help, and the moves with their meter.

mod deadline;
mod loose;
mod reach;
mod supply;

use std::fmt::{self, Display};

use super::{Brick, Cell, Channel, Count, Gait, Guardian, Level, LevelSet, Tiles};
use crate::language::tr;
use reach::Reach;

#[cfg(test)]
pub use deadline::FASTEST_BALL;

/// Something that a level's author should know, although the level loads.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub message: String,
    /// The bricks that no ball can reach, if that is the cause, and their index in [`Level::layers`].
    pub unreachable: Vec<Cell>,
    pub layer: usize,
}

impl From<String> for Warning {
    fn from(message: String) -> Warning {
        Warning { message, unreachable: Vec::new(), layer: 0 }
    }
}

/// The first of `warnings` and the number of the others, as one message for the screen.
pub fn notice_of(warnings: &[impl Display]) -> Option<String> {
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
    /// The warnings of the first `count` levels, each with its level's number.
    pub fn warnings(&self, count: usize) -> impl Iterator<Item = String> {
        self.levels.iter().take(count).zip(1..).flat_map(|(level, number)| {
            let warnings = level.warnings().into_iter();
            warnings.map(move |warning| tr!("level {0}: {1}", number, warning))
        })
    }
}

impl Level {
    /// Why the level cannot be cleared, or clears itself. A cause comes before its effects.
    pub fn warnings(&self) -> Vec<Warning> {
        if self.is_empty() {
            return vec![tr("there is nothing to break").to_owned().into()];
        }
        let reach = Reach::of(self);
        let unmet_goal = match (&self.guardian, &self.goal) {
            (Some(guardian), _) => unbeatable_guardian(self, guardian, &reach),
            (_, Some(goal)) => supply::shortages(self, goal, &reach),
            (None, None) => Vec::new(),
        };
        let layers = 0..self.layers().count();
        let needed = layers.filter(|&layer| !unmet_goal.is_empty() || self.must_clear(layer));
        let unreachable: Vec<Warning> =
            needed.filter_map(|layer| unreachable_bricks(layer, &reach)).collect();
        let is_blocked = !unmet_goal.is_empty() || !unreachable.is_empty();

        let mut messages = unpaired_toys(self);
        if is_blocked {
            messages.extend(unreachable_switches(self, &reach));
        }
        messages.extend(unmet_goal);
        messages.extend(supply::overcrowding(self));
        messages.extend(deadline::overruns(self));
        messages.extend(loose::clears_itself(self));
        messages.into_iter().map(Warning::from).chain(unreachable).collect()
    }

    /// Whether one unreachable brick in a layer can cost the level. A guardian or a goal usually
    /// needs only some of the bricks, but any brick may be the one that is lit.
    fn must_clear(&self, layer: usize) -> bool {
        let goes_once = layer.checked_sub(1).is_some_and(|index| {
            let patrol = &self.patrols[index];
            patrol.gait == Gait::Once && patrol.phase.is_none()
        });
        let is_lit = self.goal.as_ref().is_some_and(|goal| goal.counts == Count::Lit);
        self.phases().is_empty() || goes_once || is_lit
    }

    /// Each layer, with the one phase that it belongs to, if there is one.
    fn layers_with_phases(&self) -> impl Iterator<Item = (&Tiles, Option<u8>)> {
        let phases = self.patrols.iter().map(|patrol| patrol.phase);
        self.layers().zip(std::iter::once(None).chain(phases))
    }

    fn count_of(&self, kind: Brick) -> usize {
        self.bricks().filter(|&brick| brick == kind).count()
    }

    /// `message`, with the phase that it is about if the level has several.
    fn in_phase(&self, phase: u8, message: String) -> String {
        if self.phases().len() > 1 { tr!("in phase {0}, {1}", phase, message) } else { message }
    }
}

fn unpaired_toys(level: &Level) -> Vec<String> {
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

fn unreachable_switches(level: &Level, reach: &Reach) -> Vec<String> {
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

fn unreachable_bricks(layer: usize, reach: &Reach) -> Option<Warning> {
    let unreachable = reach.unreachable(layer);
    let Cell { row, column } = *unreachable.first()?;
    let bricks = match unreachable.len() {
        1 => tr("the brick").into(),
        count => tr!("{0} bricks, the first", count),
    };
    let mut message =
        tr!("no ball can reach {0} in row {1}, column {2}", bricks, row + 1, column + 1);
    if layer > 0 {
        message = tr!("in patrol {0}, {1}", layer, message);
    }
    Some(Warning { message, unreachable, layer })
}

fn unbeatable_guardian(level: &Level, guardian: &Guardian, reach: &Reach) -> Vec<String> {
    let mut messages = Vec::new();
    for (index, phase) in (1..=guardian.phases.len() as u8).enumerate() {
        let has_reachable_core = level.layers_with_phases().enumerate().any(|(layer, (_, own))| {
            own.is_none_or(|own| own == phase)
                && reach.breakable(layer).any(|brick| brick == Brick::Core)
        });
        // Armour turns only when a hit hurts, so it never gets past a first turn that is closed.
        let first_armour = guardian.armour.get(index).and_then(|turns| turns.first());
        let is_closed = first_armour == Some(&Guardian::ALL_ROUND) && guardian.crack == 0;
        let cause = if !has_reachable_core {
            tr("no ball can reach a core of the guardian")
        } else if is_closed && !reach.pierces_armour() {
            tr("the guardian has armour on every side, and nothing knocks it off")
        } else {
            continue;
        };
        messages.push(level.in_phase(phase, cause.into()));
    }
    messages
}
