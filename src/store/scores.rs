//! The high score tables: the top ten for each set, mode and [`ScoreTableKey`].

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::ScoreTableKey;
use super::json::Json;
use crate::date::Date;
use crate::game::Mode;
use crate::replay::{Run, RunFlags, SetId, Setup};

const MAX_ENTRIES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub tables: Vec<ScoreTable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    pub set: SetId,
    pub mode: Mode,
    #[serde(flatten)]
    pub table_key: ScoreTableKey,
    /// The scores, highest first.
    pub entries: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: u64,
    /// The level that the run began on, from 1. Version 1 did not store it.
    pub first_level: Option<u32>,
    /// The level that the run ended on, from 1.
    pub level: u32,
    pub date: Date,
    #[serde(rename = "marks")]
    pub flags: RunFlags,
    /// The id in the name of the replay's file.
    pub replay: u64,
}

impl Json for Scores {
    const NAME: &str = "scores.json";
    const VERSION: u64 = 2;
}

impl Score {
    /// Returns a run's score. `player` is the run's index among the players who take turns.
    pub fn of(run: &Run, player: usize, name: String, date: Date) -> Score {
        Score {
            name,
            score: run.game().score(),
            first_level: Some(run.setup().first_level + 1),
            level: run.setup().level_number(run.game()) as u32,
            date,
            flags: run.flags(),
            replay: Score::replay_id(run, player),
        }
    }

    pub fn replay_id(run: &Run, player: usize) -> u64 {
        run.game().hash() ^ player as u64
    }
}

impl ScoreTable {
    pub fn is_for(&self, setup: &Setup) -> bool {
        self.set == setup.set
            && self.mode == setup.mode
            && self.table_key == ScoreTableKey::of(setup)
    }
}

impl Scores {
    fn entries(&self, setup: &Setup) -> &[Score] {
        self.tables.iter().find(|table| table.is_for(setup)).map_or(&[], |table| &table.entries)
    }

    /// Returns the best score among the runs that began at the same level as `setup`.
    pub fn best(&self, setup: &Setup) -> Option<u64> {
        let has_same_start =
            |entry: &&Score| entry.first_level.unwrap_or(1) == setup.first_level + 1;
        self.entries(setup).iter().find(has_same_start).map(|entry| entry.score)
    }

    /// Returns the position, from 0, that a score would take, or `None` if it is too low.
    pub fn place(&self, setup: &Setup, score: u64) -> Option<usize> {
        let place = self.entries(setup).iter().filter(|entry| entry.score >= score).count();
        (place < MAX_ENTRIES && score > 0).then_some(place)
    }

    /// Adds a score. Returns the score that no longer fits the table, which may be the new one.
    pub(super) fn add(&mut self, setup: &Setup, score: Score) -> Option<Score> {
        if self.find_by_replay_id(score.replay).is_some() {
            return None;
        }
        let Some(place) = self.place(setup, score.score) else { return Some(score) };
        let existing = self.tables.iter().position(|table| table.is_for(setup));
        let index = existing.unwrap_or(self.tables.len());
        if existing.is_none() {
            self.tables.push(ScoreTable {
                set: setup.set.clone(),
                mode: setup.mode,
                table_key: ScoreTableKey::of(setup),
                entries: Vec::new(),
            });
        }
        let entries = &mut self.tables[index].entries;
        entries.insert(place, score);
        if entries.len() > MAX_ENTRIES { entries.pop() } else { None }
    }

    /// Adds the entries of `other` that are high enough. In a tie, the existing entry comes first.
    pub(super) fn merge(&mut self, other: Scores) {
        for mut theirs in other.tables {
            let mut entries = std::mem::take(&mut theirs.entries);
            entries.retain(|entry| self.find_by_replay_id(entry.replay).is_none());
            if entries.is_empty() {
                continue;
            }
            let is_same = |ours: &ScoreTable| {
                ours.set == theirs.set
                    && ours.mode == theirs.mode
                    && ours.table_key == theirs.table_key
            };
            let index = self.tables.iter().position(is_same).unwrap_or(self.tables.len());
            if index == self.tables.len() {
                self.tables.push(theirs);
            }
            let ours = &mut self.tables[index].entries;
            ours.extend(entries);
            ours.sort_by_key(|entry| Reverse(entry.score));
            ours.truncate(MAX_ENTRIES);
        }
    }

    pub fn find_by_replay_id(&self, replay: u64) -> Option<&Score> {
        self.tables.iter().flat_map(|table| &table.entries).find(|entry| entry.replay == replay)
    }
}
