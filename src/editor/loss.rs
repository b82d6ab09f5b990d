//! Detects changes that need confirmation, because they also delete content that is not on screen.

use super::structure::{new_goal, new_guardian};
use super::{Document, GUARDIAN_TEMPLATES};
use crate::language::tr;
use crate::level::Level;

/// The content that a change would delete.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DataLoss {
    Level,
    Guardian,
    Goal,
    Phase,
    Path,
}

impl DataLoss {
    /// Returns what the change from `before` to `after` would delete, if it needs confirmation.
    pub(super) fn between(before: &Document, after: &Document) -> Option<DataLoss> {
        let old = &*before.entries[before.current].level;
        if after.entries.len() < before.entries.len() {
            return (!is_blank(old)).then_some(DataLoss::Level);
        }
        let is_same_level =
            after.entries.len() == before.entries.len() && after.current == before.current;
        if !is_same_level {
            return None;
        }
        DataLoss::in_level(old, &after.entries[after.current].level)
    }

    fn in_level(old: &Level, new: &Level) -> Option<DataLoss> {
        let loses_phased_items = count_phased_items(new) < count_phased_items(old);
        let has_different_body =
            new.parts.first().map(|part| part.look) != old.parts.first().map(|part| part.look);
        if let Some(guardian) = &old.guardian
            && (new.guardian.is_none() || has_different_body)
        {
            // Deleting an unchanged template needs no confirmation, because one click adds it
            // again.
            let is_template = GUARDIAN_TEMPLATES
                .iter()
                .any(|template| template.guardian == old.guardian && template.parts == old.parts);
            let is_customised = *guardian != new_guardian();
            let loses_work = !is_template && (is_customised || loses_phased_items);
            return loses_work.then_some(DataLoss::Guardian);
        }
        if let Some(goal) = &old.goal
            && new.goal.is_none()
        {
            let is_customised = *goal != new_goal(goal.counts);
            return (is_customised || loses_phased_items).then_some(DataLoss::Goal);
        }
        if new.phases().len() < old.phases().len() && loses_phased_items {
            return Some(DataLoss::Phase);
        }
        let mut patrols = old.patrols.iter().zip(&new.patrols);
        let stops_a_patrol = patrols.any(|(old, new)| !old.is_still() && new.is_still());
        (stops_a_patrol && old.patrols.len() == new.patrols.len()).then_some(DataLoss::Path)
    }

    /// Returns the question to ask the author, and a note that explains it.
    pub fn question(self) -> (&'static str, &'static str) {
        match self {
            DataLoss::Level => (tr("Delete this level?"), ""),
            DataLoss::Guardian => (
                tr("Delete the guardian?"),
                tr("Its name, phases and armour would be deleted too."),
            ),
            DataLoss::Goal => (tr("Delete the goal?"), tr("Its phases would be deleted too.")),
            DataLoss::Phase => (
                tr("Delete the last phase?"),
                tr("Its moving bricks, spawners and attacks would be deleted too."),
            ),
            DataLoss::Path => (
                tr("Delete the path?"),
                tr("The bricks would stop moving. To draw a path, drag from one cell to another."),
            ),
        }
    }
}

/// Returns whether a level is empty apart from the author and palette, which a new level inherits.
pub(super) fn is_blank(level: &Level) -> bool {
    *level == Level { author: level.author.clone(), palette: level.palette, ..Level::default() }
}

/// Counts the patrols, spawners, attacks and parts that are assigned to a phase.
fn count_phased_items(level: &Level) -> usize {
    let patrols = level.patrols.iter().map(|patrol| patrol.phase);
    let spawners = level.spawners.iter().map(|spawner| spawner.phase);
    let attacks = level.attacks.iter().map(|attack| attack.phase);
    let parts = level.parts.iter().map(|part| part.phases.first().copied());
    patrols.chain(spawners).chain(attacks).chain(parts).flatten().count()
}
