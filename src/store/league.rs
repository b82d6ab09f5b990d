//! Which runs are set against each other.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Difficulty, Scoring};
use crate::language::{tr, variant_name};
use crate::replay::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct League {
    pub difficulty: Difficulty,
    #[serde(default)]
    pub play: Play,
    /// With two paddles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pair: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Play {
    /// Under the first release's scoring, whose files do not say so.
    #[default]
    OldScoring,
    Moves,
    NoMoves,
}

impl League {
    /// For a new run.
    pub fn new(difficulty: Difficulty, moves: bool) -> League {
        League { difficulty, play: if moves { Play::Moves } else { Play::NoMoves }, pair: false }
    }

    pub fn of(setup: &Setup) -> League {
        let league = League::new(setup.difficulty, setup.rules.moves.is_some());
        match setup.rules.version.scoring {
            Scoring::Chains => League { play: Play::OldScoring, ..league },
            Scoring::Skill => League { pair: setup.rules.players > 1, ..league },
        }
    }
}

impl fmt::Display for League {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let difficulty = variant_name(self.difficulty);
        match self.play {
            Play::OldScoring => write!(out, "{difficulty}  ·  {}", tr("old scoring")),
            Play::Moves => write!(out, "{difficulty}"),
            Play::NoMoves => write!(out, "{difficulty}  ·  {}", tr("no moves")),
        }
    }
}
