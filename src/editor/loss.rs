//! Detects changes that need confirmation, because they also delete content that is not on screen.

use super::structure::{new_goal, new_guardian};
use super::{Document, GUARDIAN_TEMPLATES};
use crate::language::tr;
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Level,
    Guardian,
    Goal,
    Phase,
    Path,
}

impl Loss {
    /// Returns what the change from `before` to `after` would delete, if it needs confirmation.
    pub(super) fn between(before: &Document, after: &Document) -> Option<Loss> {
        let old = &*before.entries[before.current].level;
        if after.entries.len() < before.entries.len() {
            return (!is_blank(old)).then_some(Loss::Level);
        }
        let is_same_level =
            after.entries.len() == before.entries.len() && after.current == before.current;
        Loss::in_level(old, &after.entries[after.current].level).filter(|_| is_same_level)
    }

    fn in_level(old: &Level, new: &Level) -> Option<Loss> {
        let loses_phased_items = phased_items(new) < phased_items(old);
        let has_another_body =
            new.parts.first().map(|part| part.look) != old.parts.first().map(|part| part.look);
        if let Some(guardian) = &old.guardian
            && (new.guardian.is_none() || has_another_body)
        {
            // An unchanged template can be added again in one click.
            let is_template = GUARDIAN_TEMPLATES
                .iter()
                .any(|template| template.guardian == old.guardian && template.parts == old.parts);
            let is_own_work = *guardian != new_guardian() && !is_template;
            return (is_own_work || loses_phased_items && !is_template).then_some(Loss::Guardian);
        }
        if let Some(goal) = &old.goal
            && new.goal.is_none()
        {
            return (*goal != new_goal(goal.counts) || loses_phased_items).then_some(Loss::Goal);
        }
        if new.phases().len() < old.phases().len() && loses_phased_items {
            return Some(Loss::Phase);
        }
        let mut patrols = old.patrols.iter().zip(&new.patrols);
        let stops_a_patrol = patrols.any(|(old, new)| !old.is_still() && new.is_still());
        (stops_a_patrol && old.patrols.len() == new.patrols.len()).then_some(Loss::Path)
    }

    /// The question to ask, and a note that explains it.
    pub fn question(self) -> (&'static str, &'static str) {
        match self {
            Loss::Level => (tr("Delete this level?"), ""),
            Loss::Guardian => (
                tr("Delete the guardian?"),
                tr("Its name, phases and armour would be deleted too."),
            ),
            Loss::Goal => (tr("Delete the goal?"), tr("Its phases would be deleted too.")),
            Loss::Phase => (
                tr("Delete the last phase?"),
                tr("Its moving bricks, spawners and attacks would be deleted too."),
            ),
            Loss::Path => (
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
fn phased_items(level: &Level) -> usize {
    let patrols = level.patrols.iter().map(|patrol| patrol.phase);
    let spawners = level.spawners.iter().map(|spawner| spawner.phase);
    let attacks = level.attacks.iter().map(|attack| attack.phase);
    let parts = level.parts.iter().map(|part| part.phases.first().copied());
    patrols.chain(spawners).chain(attacks).chain(parts).flatten().count()
}
