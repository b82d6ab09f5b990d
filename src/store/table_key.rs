//! The settings that decide which runs are compared with each other.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Difficulty, Scoring};
use crate::language::{tr, variant_name};
use crate::replay::Setup;

/// Runs of one set and mode share a score table and level bests only if their keys are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreTableKey {
    pub difficulty: Difficulty,
    #[serde(default)]
    pub play: PlayStyle,
    /// Whether the run has two paddles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pair: bool,
}

/// How a run is scored, and whether the paddle's moves are enabled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayStyle {
    /// The scoring of the first release. It is the default, because that release's files have no
    /// `play` field.
    #[default]
    OldScoring,
    Moves,
    NoMoves,
}

impl ScoreTableKey {
    /// Returns the key of a new one-player run.
    pub fn new(difficulty: Difficulty, moves: bool) -> ScoreTableKey {
        ScoreTableKey {
            difficulty,
            play: if moves { PlayStyle::Moves } else { PlayStyle::NoMoves },
            pair: false,
        }
    }

    pub fn of(setup: &Setup) -> ScoreTableKey {
        let table_key = ScoreTableKey::new(setup.difficulty, setup.rules.moves.is_some());
        match setup.rules.version.scoring {
            Scoring::Chains => ScoreTableKey { play: PlayStyle::OldScoring, ..table_key },
            Scoring::Skill => ScoreTableKey { pair: setup.rules.players > 1, ..table_key },
        }
    }
}

impl fmt::Display for ScoreTableKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let difficulty = variant_name(self.difficulty);
        match self.play {
            PlayStyle::OldScoring => write!(out, "{difficulty}  ·  {}", tr("old scoring")),
            PlayStyle::Moves => write!(out, "{difficulty}"),
            PlayStyle::NoMoves => write!(out, "{difficulty}  ·  {}", tr("no moves")),
        }
    }
}
