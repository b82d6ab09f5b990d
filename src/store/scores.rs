//! The top ten of each set, mode and difficulty.

use serde::{Deserialize, Serialize};

use super::json::Json;
use crate::game::{Difficulty, Mode};
use crate::platform::clock::Date;
use crate::replay::{Marks, SetId, Setup};

const PLACES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub tables: Vec<ScoreTable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    pub set: SetId,
    pub mode: Mode,
    pub difficulty: Difficulty,
    /// Best first.
    pub entries: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: u64,
    /// The level that the run ended on, from 1.
    pub level: u32,
    pub date: Date,
    pub marks: Marks,
    /// Names the file of its replay.
    pub replay: u64,
}

impl Json for Scores {
    const NAME: &str = "scores.json";
    const VERSION: u64 = 1;
}

impl ScoreTable {
    pub fn is_for(&self, setup: &Setup) -> bool {
        (&self.set, self.mode, self.difficulty) == (&setup.set, setup.mode, setup.difficulty)
    }
}

impl Scores {
    fn entries(&self, setup: &Setup) -> &[Score] {
        self.tables.iter().find(|table| table.is_for(setup)).map_or(&[], |table| &table.entries)
    }

    pub fn best(&self, setup: &Setup) -> u64 {
        self.entries(setup).first().map_or(0, |entry| entry.score)
    }

    /// The place that a score would take, from 0, if it makes the table.
    pub fn place(&self, setup: &Setup, score: u64) -> Option<usize> {
        Some(self.entries(setup).iter().filter(|entry| entry.score >= score).count())
            .filter(|&place| place < PLACES && score > 0)
    }

    /// Enters a score, and returns the one that this leaves off the table, if any.
    pub(super) fn add(&mut self, setup: &Setup, score: Score) -> Option<Score> {
        if self.with_replay(score.replay).is_some() {
            return None;
        }
        let Some(place) = self.place(setup, score.score) else { return Some(score) };
        let index = self.tables.iter().position(|table| table.is_for(setup)).unwrap_or_else(|| {
            self.tables.push(ScoreTable {
                set: setup.set.clone(),
                mode: setup.mode,
                difficulty: setup.difficulty,
                entries: Vec::new(),
            });
            self.tables.len() - 1
        });
        let entries = &mut self.tables[index].entries;
        entries.insert(place, score);
        if entries.len() > PLACES { entries.pop() } else { None }
    }

    pub fn with_replay(&self, replay: u64) -> Option<&Score> {
        self.tables.iter().flat_map(|table| &table.entries).find(|entry| entry.replay == replay)
    }
}
