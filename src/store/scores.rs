//! The top ten of each set, mode and league.

use serde::{Deserialize, Serialize};

use super::League;
use super::json::Json;
use crate::game::Mode;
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
    #[serde(flatten)]
    pub league: League,
    /// Best first.
    pub entries: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: u64,
    /// The levels that the run began and ended on, from 1. Version 1 did not keep the first.
    pub first_level: Option<u32>,
    pub level: u32,
    pub date: Date,
    pub marks: Marks,
    /// Names the file of its replay.
    pub replay: u64,
}

impl Json for Scores {
    const NAME: &str = "scores.json";
    const VERSION: u64 = 2;
}

impl ScoreTable {
    pub fn is_for(&self, setup: &Setup) -> bool {
        (&self.set, self.mode, self.league) == (&setup.set, setup.mode, League::of(setup))
    }
}

impl Scores {
    fn entries(&self, setup: &Setup) -> &[Score] {
        self.tables.iter().find(|table| table.is_for(setup)).map_or(&[], |table| &table.entries)
    }

    /// Of the runs that began at the same level.
    pub fn best(&self, setup: &Setup) -> Option<u64> {
        let is_alike = |entry: &&Score| entry.first_level.unwrap_or(1) == setup.first_level + 1;
        self.entries(setup).iter().find(is_alike).map(|entry| entry.score)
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
                league: League::of(setup),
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
