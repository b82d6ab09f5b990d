//! The game modes, and how the menus, progress and records treat each one.
//!
//! A mode's tuning numbers are in `Rules::new`, and its levels are in `replay::builtin_set`.

use serde::{Deserialize, Serialize};

use crate::language::msg;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The campaign, or any other set of levels
    #[default]
    Campaign,
    /// The rules of 1976
    Classic,
    /// Generated levels
    Endless,
    /// The daily voyage: today's in UTC, or that of --seed YYYYMMDD
    // The command line turns this into `Voyage`. Only runs from earlier releases have this mode,
    // and those are Endless with a date as the seed.
    Daily,
    /// Up to 10,000 balls
    Swarm,
    /// The campaign's four guardians in a row
    Guardians,
    /// The bonus rounds
    Bonus,
    /// A run through the four places, with an upgrade after each level
    Voyage,
    /// The campaign, or any other set, with two paddles side by side
    Coop,
    /// Top against bottom
    Versus,
}

pub struct ModeTraits {
    /// The text in the New game menu. A mode that has none is started from a screen of its own.
    pub menu_description: Option<&'static str>,
    /// Whether a cleared level earns stars, and a new game starts from the furthest level reached.
    pub earns_stars: bool,
    /// Whether a lone player may be taught the moves, if the rules have them.
    pub teaches_moves: bool,
    /// Whether its levels come from the Endless generator, and so depend on the run's seed.
    pub generates_endless_levels: bool,
    /// Whether only its levels distinguish it from the campaign. A record is then labelled with
    /// this mode only if it has those levels.
    pub is_defined_by_its_levels: bool,
}

impl Mode {
    /// Returns the name to show to the player. `Display` gives the name for the command line and
    /// for files.
    pub fn name(self) -> String {
        if self == Mode::Coop { "Co-op".into() } else { self.to_string() }
    }

    /// Returns what the rest of the program needs to know about this mode.
    pub fn traits(self) -> ModeTraits {
        let base = ModeTraits {
            menu_description: None,
            earns_stars: false,
            teaches_moves: true,
            generates_endless_levels: false,
            is_defined_by_its_levels: false,
        };
        match self {
            Mode::Campaign => ModeTraits {
                menu_description: Some(msg(
                    "Four chapters, each with a guardian. It goes on from the furthest level that you have reached.",
                )),
                earns_stars: true,
                ..base
            },
            Mode::Classic => ModeTraits {
                menu_description: Some(msg(
                    "The rules of 1976: two walls, three balls, and 896 points at most.",
                )),
                ..base
            },
            Mode::Endless => ModeTraits {
                menu_description: Some(msg("New levels every time, each harder than the last.")),
                generates_endless_levels: true,
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Daily => ModeTraits {
                generates_endless_levels: true,
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Swarm => ModeTraits {
                menu_description: Some(msg(
                    "Mazes of tiny bricks, and up to 10,000 balls at once.",
                )),
                earns_stars: true,
                teaches_moves: false,
                ..base
            },
            Mode::Guardians => ModeTraits {
                menu_description: Some(msg("The campaign's four guardians, one after another.")),
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Bonus => ModeTraits {
                menu_description: Some(msg("The six rounds against the clock. None costs a life.")),
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Coop => ModeTraits { earns_stars: true, ..base },
            Mode::Voyage | Mode::Versus => base,
        }
    }
}
