//! Changes that would take away more than the author can see, and so must be confirmed.

use super::Document;
use super::parts::{new_goal, new_guardian};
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
    /// What going from `before` to `after` would lose, if that is something to ask about.
    pub(super) fn between(before: &Document, after: &Document) -> Option<Loss> {
        let old = &*before.pages[before.current].level;
        if after.pages.len() < before.pages.len() {
            return (!is_blank(old)).then_some(Loss::Level);
        }
        let is_same_page =
            after.pages.len() == before.pages.len() && after.current == before.current;
        Loss::in_level(old, &after.pages[after.current].level).filter(|_| is_same_page)
    }

    fn in_level(old: &Level, new: &Level) -> Option<Loss> {
        let loses_phased_parts = phased_parts(new) < phased_parts(old);
        if let (Some(guardian), None) = (&old.guardian, &new.guardian) {
            return (*guardian != new_guardian() || loses_phased_parts).then_some(Loss::Guardian);
        }
        if let (Some(goal), None) = (&old.goal, &new.goal) {
            return (*goal != new_goal(goal.counts) || loses_phased_parts).then_some(Loss::Goal);
        }
        if new.phases().len() < old.phases().len() && loses_phased_parts {
            return Some(Loss::Phase);
        }
        let mut patrols = old.patrols.iter().zip(&new.patrols);
        let stops = patrols.any(|(old, new)| !old.is_still() && new.is_still());
        (stops && old.patrols.len() == new.patrols.len()).then_some(Loss::Path)
    }

    /// The question to ask, and a note that explains it.
    pub fn question(self) -> (&'static str, &'static str) {
        match self {
            Loss::Level => (tr("Delete this level?"), ""),
            Loss::Guardian => (
                tr("Delete the guardian?"),
                tr("Its name, phases and armour would go with its last core."),
            ),
            Loss::Goal => {
                (tr("Delete the goal?"), tr("Its phases and their numbers would go with it."))
            }
            Loss::Phase => (
                tr("Delete the last phase?"),
                tr("Its patrols, spawners and attacks would go with it."),
            ),
            Loss::Path => (
                tr("Delete the patrol's path?"),
                tr("The patrol would stand still. To draw a path, drag from one cell to another."),
            ),
        }
    }
}

/// Whether a level has nothing but what a new one takes from its neighbour.
pub(super) fn is_blank(level: &Level) -> bool {
    *level == Level { author: level.author.clone(), palette: level.palette, ..Level::default() }
}

/// How many patrols, spawners and attacks belong to one phase.
fn phased_parts(level: &Level) -> usize {
    let patrols = level.patrols.iter().map(|patrol| patrol.phase);
    let spawners = level.spawners.iter().map(|spawner| spawner.phase);
    let attacks = level.attacks.iter().map(|attack| attack.phase);
    patrols.chain(spawners).chain(attacks).flatten().count()
}
