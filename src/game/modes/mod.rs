//! The game modes. [`Mode::traits`] describes each one to the rest of the program: its levels, its
//! tuning numbers and what it allows. A mode that also changes play has a file here, which fills in
//! a [`ModeHooks`].

mod classic;
pub(super) mod hooks;
pub(super) mod swarm;
pub(super) mod versus;
pub mod voyage;

use serde::{Deserialize, Serialize};

pub(crate) use hooks::ModeHooks;

use super::rules::RulesFile;
use super::{MAX_PLAYERS, Rules, Style};
use crate::date::Date;
use crate::language::msg;
use crate::level::{LevelSet, builtin, endless};
use voyage::{Voyage, VoyageSetup};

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
    // The command line turns this into `Voyage`. Only records from earlier releases have this mode.
    // They play like Endless, with a date as the seed.
    Daily,
    /// Up to 10,000 balls
    Swarm,
    /// The eight guardians in a row
    Guardians,
    /// The bonus rounds
    Bonus,
    /// A run through four chapters, with an upgrade after each level
    Voyage,
    /// The campaign, or any other set, with two paddles side by side
    Coop,
    /// Top against bottom
    Versus,
}

/// The part of a game's state that only some modes use.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ModeState {
    pub voyage: Option<Voyage>,
    /// The goals that each player has scored in a Versus match.
    pub match_goals: [u32; MAX_PLAYERS],
}

impl ModeHooks {
    /// Chooses how a game plays. This depends on the rules and not on the [`Mode`], because in a
    /// record the mode is only a label.
    pub fn of(rules: &Rules, is_voyage: bool) -> &'static ModeHooks {
        if is_voyage {
            &voyage::VOYAGE
        } else if rules.versus.is_some() {
            &versus::VERSUS
        } else if rules.style == Style::Classic {
            &classic::CLASSIC
        } else {
            &hooks::STANDARD
        }
    }
}

/// What a mode plays and what it allows. [`Mode::traits`] returns it.
pub struct ModeTraits {
    /// Returns the built-in levels for a seed.
    levels: fn(u64) -> LevelSet,
    /// Returns the mode's tuning numbers, given the standard ones for the difficulty.
    pub(crate) rules: fn(Rules, &RulesFile) -> Rules,
    /// The text in the New game menu. A mode that has none is started from a screen of its own.
    pub menu_description: Option<&'static str>,
    /// Whether a cleared level earns stars, and a new game starts from the furthest level reached.
    /// Stars and bests belong to a set, so all the modes that play one set share them.
    pub earns_stars: bool,
    /// Whether bonus rounds are inserted between the mode's built-in levels. Those levels must be
    /// the campaign's.
    pub has_bonus_rounds: bool,
    /// Whether a game enters the score tables and earns achievements.
    pub is_ranked: bool,
    /// Whether a level can be started again. A retry restores only the lives and the score.
    pub can_retry: bool,
    pub can_rewind: bool,
    /// Whether a lone player may be taught the moves, if the rules have them.
    pub teaches_moves: bool,
    /// Whether the mode's levels come from the Endless generator, and so depend on the run's seed.
    pub generates_endless_levels: bool,
    /// Whether the mode differs from the campaign only in its levels. A record can be labelled with
    /// such a mode only if it contains those levels.
    pub is_defined_by_its_levels: bool,
}

impl Mode {
    /// Returns the name to show to the player. `Display` gives the name for the command line and
    /// for files.
    pub fn name(self) -> String {
        if self == Mode::Coop { "Co-op".into() } else { self.to_string() }
    }

    /// Returns the mode's built-in levels. Only some modes generate them from `seed`.
    pub fn levels(self, seed: u64) -> LevelSet {
        (self.traits().levels)(seed)
    }

    /// Returns what the rest of the program needs to know about this mode.
    pub fn traits(self) -> ModeTraits {
        let base = ModeTraits {
            levels: |_| builtin::campaign(),
            rules: |standard, _| standard,
            menu_description: None,
            has_bonus_rounds: false,
            is_ranked: true,
            can_retry: true,
            can_rewind: true,
            earns_stars: false,
            teaches_moves: true,
            generates_endless_levels: false,
            is_defined_by_its_levels: false,
        };
        match self {
            Mode::Campaign => ModeTraits {
                menu_description: Some(msg(
                    "Play the campaign from the furthest level that you have reached.",
                )),
                has_bonus_rounds: true,
                earns_stars: true,
                ..base
            },
            Mode::Classic => ModeTraits {
                levels: |_| builtin::classic(),
                rules: |_, file| file.classic,
                menu_description: Some(msg(
                    "Play by the rules of 1976, with two walls and three lives.",
                )),
                ..base
            },
            Mode::Endless => ModeTraits {
                levels: endless::generate,
                menu_description: Some(msg(
                    "Play new levels, each harder than the last, until your lives run out.",
                )),
                generates_endless_levels: true,
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Daily => ModeTraits {
                levels: |seed| LevelSet {
                    title: format!("Daily {}", Date(seed)),
                    ..endless::generate(seed)
                },
                can_retry: false,
                generates_endless_levels: true,
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Swarm => ModeTraits {
                levels: |_| builtin::swarm(),
                rules: |standard, file| file.swarm.apply(standard),
                menu_description: Some(msg("Flood mazes of tiny bricks with up to 10,000 balls.")),
                earns_stars: true,
                teaches_moves: false,
                ..base
            },
            Mode::Guardians => ModeTraits {
                levels: |_| builtin::guardians(),
                menu_description: Some(msg("Fight the bosses, one after another.")),
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Bonus => ModeTraits {
                levels: |_| builtin::bonus_rounds(),
                menu_description: Some(msg(
                    "Play six short rounds against the clock. You cannot lose a life.",
                )),
                is_defined_by_its_levels: true,
                ..base
            },
            Mode::Voyage => ModeTraits {
                levels: |seed| voyage::generate(seed, &VoyageSetup::shared(true)).0,
                rules: |standard, file| file.voyage.apply(standard),
                can_retry: false,
                ..base
            },
            Mode::Coop => ModeTraits {
                rules: |standard, _| Rules { players: 2, ..standard },
                has_bonus_rounds: true,
                earns_stars: true,
                ..base
            },
            Mode::Versus => ModeTraits {
                levels: |_| builtin::arenas(),
                rules: |standard, file| file.versus.apply(standard),
                is_ranked: false,
                can_retry: false,
                // Each player could undo the other's goals.
                can_rewind: false,
                ..base
            },
        }
    }
}
