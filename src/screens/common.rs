//! Small helpers that several screens share.

use strum::VariantArray;

use crate::game::{Difficulty, Mode};
use crate::language::{tr, variant_name};
use crate::replay::{RunFlags, SetId};
use crate::session::Session;
use crate::ui::RowAction;

pub fn cycle_difficulty(session: &mut Session, by: RowAction) {
    session.change_settings(|settings| {
        settings.difficulty = by.cycle(Difficulty::VARIANTS, settings.difficulty)
    });
}

/// Returns the translated name of each flag that is set on a run, such as "rewound".
pub fn flag_names(flags: RunFlags) -> Vec<&'static str> {
    let all = [
        (flags.rewound, tr("rewound")),
        (flags.retried, tr("retried")),
        (flags.aided, tr("aided")),
    ];
    all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect()
}

/// Returns a set's name. The mode is added unless it is Campaign or the name already starts with
/// it.
pub fn set_and_mode(session: &Session, set: &SetId, mode: Mode) -> String {
    let name = session.profile.store().progress().label(set);
    let is_mode_implied = mode == Mode::Campaign || name.starts_with(&variant_name(mode.name()));
    if is_mode_implied { name } else { format!("{name} · {}", variant_name(mode.name())) }
}
