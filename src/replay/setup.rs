//! What a run starts from.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Difficulty, Game, Mode, Rules};
use crate::level::{LevelSet, builtin, endless, printable};
use crate::platform::clock::Date;

/// What a set's scores, stars and save are kept under. It begins as the set's title, and
/// stays when that changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct SetId(String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub set: SetId,
    /// Where the run's first level stands in the set, from 0.
    pub first_level: u32,
    pub rules: Rules,
    pub seed: u64,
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
            rules: Rules::new(mode, difficulty),
            seed,
        }
    }

    /// With the moves that its mode has, or with none.
    pub fn with_moves(self, moves: bool) -> Setup {
        Setup { rules: if moves { self.rules } else { self.rules.without_moves() }, ..self }
    }

    /// Where the level that `game` is on stands in the set, from 1.
    pub fn level_number(&self, game: &Game) -> usize {
        self.first_level as usize + game.level_index() + 1
    }
}

/// The levels that a mode is played on. For Daily, `seed` is a [`Date`].
pub fn builtin_set(mode: Mode, seed: u64) -> LevelSet {
    match mode {
        Mode::Campaign => builtin::campaign(),
        Mode::Classic => builtin::classic(),
        Mode::Swarm => builtin::swarm(),
        Mode::Endless => endless::generate(seed),
        Mode::Daily => {
            LevelSet { title: format!("Daily {}", Date(seed)), ..endless::generate(seed) }
        }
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
