//! Small pieces that several screens share.

use strum::VariantArray;

use crate::game::{Difficulty, Mode};
use crate::language::{tr, variant_name};
use crate::replay::{Marks, SetId};
use crate::session::Session;
use crate::ui::RowAction;

pub fn turn_difficulty(session: &mut Session, by: RowAction) {
    session.change_settings(|settings| {
        settings.difficulty = by.cycle(Difficulty::VARIANTS, settings.difficulty)
    });
}

/// The words for the marks that a run has.
pub fn mark_names(marks: Marks) -> Vec<&'static str> {
    let all = [
        (marks.rewound, tr("rewound")),
        (marks.retried, tr("retried")),
        (marks.aided, tr("aided")),
    ];
    all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect()
}

/// A set's name, with the mode if that does not go without saying.
pub fn set_and_mode(session: &Session, set: &SetId, mode: Mode) -> String {
    let name = session.store().progress().label(set);
    let is_plain = mode == Mode::Campaign || name.starts_with(&variant_name(mode.name()));
    if is_plain { name } else { format!("{name} · {}", variant_name(mode.name())) }
}
