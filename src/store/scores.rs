//! The top ten of each set, mode and league.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::League;
use super::json::Json;
use crate::game::Mode;
use crate::platform::clock::Date;
use crate::replay::{Marks, Run, SetId, Setup};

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

impl Score {
    /// `player` is the run's place among those that take turns.
    pub fn of(run: &Run, player: usize, name: String, date: Date) -> Score {
        Score {
            name,
            score: run.game().score(),
            first_level: Some(run.setup().first_level + 1),
            level: run.setup().level_number(run.game()) as u32,
            date,
            marks: run.marks(),
            replay: Score::replay_id(run, player),
        }
    }

    pub fn replay_id(run: &Run, player: usize) -> u64 {
        run.game().hash() ^ player as u64
    }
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

    /// Adds the entries of `other` that make their tables. A tie goes to the entry that was here.
    pub(super) fn merge(&mut self, other: Scores) {
        for mut theirs in other.tables {
            let mut entries = std::mem::take(&mut theirs.entries);
            entries.retain(|entry| self.with_replay(entry.replay).is_none());
            if entries.is_empty() {
                continue;
            }
            let is_same = |ours: &ScoreTable| {
                ours.set == theirs.set && ours.mode == theirs.mode && ours.league == theirs.league
            };
            let index = self.tables.iter().position(is_same).unwrap_or(self.tables.len());
            if index == self.tables.len() {
                self.tables.push(theirs);
            }
            let ours = &mut self.tables[index].entries;
            ours.extend(entries);
            ours.sort_by_key(|entry| Reverse(entry.score));
            ours.truncate(PLACES);
        }
    }

    pub fn with_replay(&self, replay: u64) -> Option<&Score> {
        self.tables.iter().flat_map(|table| &table.entries).find(|entry| entry.replay == replay)
    }
}
