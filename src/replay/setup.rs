//! The settings that a run starts with: its mode, difficulty, set, rules, seed and players.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Name;
use crate::game::voyage::VoyageConfig;
use crate::game::{Difficulty, Game, Mode, Rules};
use crate::language::variant_name;
use crate::level::theme::Theme;
use crate::level::{Palette, printable};

/// Levels that name no palette cycle through the palettes, changing after this many levels.
const LEVELS_PER_PALETTE: usize = 5;

/// The key under which a set's scores, stars and save are stored. It starts as the set's title,
/// and stays the same if the title changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct SetId(String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub set: SetId,
    /// The index in the set of the run's first level.
    pub first_level: u32,
    /// The indices of the bonus rounds in the run's list of levels. A bonus round has no level
    /// number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<u32>,
    pub rules: Rules,
    pub seed: u64,
    /// The seed that generated the levels, if it is not `seed`. A level that is extracted from a
    /// run of Endless is played with a seed of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generator_seed: Option<u64>,
    #[serde(rename = "charter", default, skip_serializing_if = "Option::is_none")]
    pub voyage_config: Option<Arc<VoyageConfig>>,
    /// Who controls each paddle, if that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Person>,
}

/// The human or computer that controls a paddle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Person {
    Named(Name),
    Computer(Computer),
}

/// The computer opponents, from the weakest to the strongest.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Computer {
    Rookie,
    Regular,
    Ace,
}

impl Setup {
    pub fn new(
        mode: Mode,
        difficulty: Difficulty,
        set: &str,
        first_level: usize,
        seed: u64,
    ) -> Setup {
        // Classic has one difficulty, and so one score table.
        let difficulty = if mode == Mode::Classic { Difficulty::Normal } else { difficulty };
        Setup {
            mode,
            difficulty,
            set: set.into(),
            first_level: first_level as u32,
            rounds: Vec::new(),
            voyage_config: None,
            people: Vec::new(),
            rules: Rules::new(mode, difficulty),
            seed,
            generator_seed: None,
        }
    }

    /// Keeps the mode's moves if `moves` is true, and removes them otherwise.
    pub fn with_moves(self, moves: bool) -> Setup {
        Setup { rules: if moves { self.rules } else { self.rules.without_moves() }, ..self }
    }

    /// Sets the number of paddles to two.
    pub fn for_two(self) -> Setup {
        Setup { rules: Rules { players: 2, ..self.rules }, ..self }
    }

    /// Returns the seed for the run's levels, in a mode that generates them.
    pub(super) fn levels_seed(&self) -> u64 {
        self.generator_seed.unwrap_or(self.seed)
    }

    pub fn name_at(&self, seat: usize) -> String {
        self.people.get(seat).cloned().unwrap_or_default().name(seat)
    }

    /// Returns the seats of the paddles that humans control.
    pub fn human_seats(&self) -> Vec<usize> {
        let is_human = |&seat: &usize| !matches!(self.people.get(seat), Some(Person::Computer(_)));
        (0..self.rules.players.into()).filter(is_human).collect()
    }

    /// Returns the current level's number in the set, from 1. A bonus round has the number of the
    /// level before it.
    pub fn level_number(&self, game: &Game) -> usize {
        self.levels_before(game.stage() + 1).max(1)
    }

    /// Returns the level's number within its chapter, from 1, which selects the scenery. A
    /// guardian's level counts as the last.
    pub fn level_in_chapter(&self, game: &Game) -> u8 {
        let levels_per_chapter = usize::from(Theme::LEVELS);
        let index = if game.level().guardian.is_some() {
            levels_per_chapter - 1
        } else if game.voyage().is_some() {
            // Spread the voyage's stages evenly over one chapter for each palette.
            game.stage() * Palette::VARIANTS.len() * levels_per_chapter / game.stages()
        } else {
            self.level_number(game).saturating_sub(1)
        };
        (index % levels_per_chapter) as u8 + 1
    }

    /// Returns the palette of the level that `game` is on.
    pub fn palette(&self, game: &Game) -> Palette {
        let group = (self.level_number(game) - 1) / LEVELS_PER_PALETTE;
        game.level().palette.unwrap_or(Palette::VARIANTS[group % Palette::VARIANTS.len()])
    }

    /// Returns how many of the set's levels come before the run's level at `index`.
    pub fn levels_before(&self, index: usize) -> usize {
        let rounds = self.rounds.iter().filter(|&&round| (round as usize) < index).count();
        self.first_level as usize + index.saturating_sub(rounds)
    }

    /// Returns how many levels the run has cleared, not counting bonus rounds.
    pub fn levels_cleared(&self, game: &Game) -> usize {
        self.levels_before(game.levels_cleared()) - self.first_level as usize
    }

    pub fn is_bonus_round(&self, index: usize) -> bool {
        self.rounds.contains(&(index as u32))
    }

    /// Returns the setup for a run of the same levels that starts at `index`.
    pub fn starting_at(&self, index: usize) -> Setup {
        Setup {
            first_level: self.levels_before(index) as u32,
            rounds: self
                .rounds
                .iter()
                .filter_map(|round| round.checked_sub(index as u32))
                .collect(),
            ..self.clone()
        }
    }
}

impl Person {
    /// Returns the untranslated name. A player with no name is named after their seat.
    pub fn stored_name(&self, seat: usize) -> String {
        match self {
            Person::Named(name) => name.or_numbered(seat),
            Person::Computer(computer) => computer.to_string(),
        }
    }

    pub fn name(&self, seat: usize) -> String {
        match self {
            Person::Named(name) => Name::shown(&name.or_numbered(seat)),
            Person::Computer(computer) => variant_name(computer),
        }
    }
}

impl Default for Person {
    fn default() -> Person {
        Person::Named(Name::default())
    }
}

impl SetId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for SetId {
    fn from(text: String) -> SetId {
        text.as_str().into()
    }
}

impl From<&str> for SetId {
    fn from(text: &str) -> SetId {
        SetId(printable(text))
    }
}

impl fmt::Display for SetId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
