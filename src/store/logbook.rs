//! The voyages that have ended, the achievements, and the figures of all play.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::json::Json;
use crate::game::{Terms, Totals};
use crate::platform::clock::Date;

/// The history keeps so many. Older ones still count.
const REMEMBERED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logbook {
    /// The latest first.
    pub history: Vec<LoggedVoyage>,
    /// Of those that cleared a level.
    pub voyages: u32,
    pub wins: u32,
    /// How many tiers have been won.
    pub tiers: u8,
    /// The dates whose daily voyage has been played.
    days: BTreeSet<u64>,
    /// By id, with the day that each was earned.
    pub achievements: BTreeMap<String, Date>,
    pub lifetime: Lifetime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedVoyage {
    /// That of its replay, so that it is logged only once.
    pub id: u64,
    pub date: Date,
    pub seed: u64,
    pub terms: Terms,
    pub won: bool,
    pub levels: u32,
    pub steps: u32,
    pub score: u64,
    /// Ids, in the order picked.
    pub upgrades: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lifetime {
    pub levels: u64,
    pub guardians: u64,
    pub play_steps: u64,
    pub bricks: u64,
    pub smashes: u64,
    pub lives_lost: u64,
    pub best_combo: u32,
    pub most_balls: u32,
}

impl Json for Logbook {
    const NAME: &str = "logbook.json";
    const VERSION: u64 = 1;
}

impl Logbook {
    pub(super) fn add(&mut self, voyage: &LoggedVoyage) {
        if self.history.iter().any(|other| other.id == voyage.id) {
            return;
        }
        self.voyages = self.voyages.saturating_add((voyage.levels > 0).into());
        self.wins = self.wins.saturating_add(voyage.won.into());
        self.tiers =
            self.tiers.max(if voyage.won { voyage.terms.tier.saturating_add(1) } else { 0 });
        self.days.extend(voyage.terms.is_daily.then_some(voyage.seed));
        self.history.insert(0, voyage.clone());
        self.history.truncate(REMEMBERED);
    }

    /// The days in a row whose voyage has been played, up to today or to yesterday.
    pub fn streak(&self, today: Date) -> u32 {
        let days: BTreeSet<u64> = self.days.iter().map(|&day| Date(day).day_number()).collect();
        let last = today.day_number() - u64::from(!days.contains(&today.day_number()));
        (0..=last).rev().take_while(|day| days.contains(day)).count() as u32
    }

    /// The best try at a date's voyage.
    pub fn daily(&self, date: Date) -> Option<&LoggedVoyage> {
        let tries =
            self.history.iter().filter(|voyage| voyage.terms.is_daily && voyage.seed == date.0);
        tries.max_by_key(|voyage| (voyage.levels, voyage.score))
    }
}

impl Lifetime {
    /// Adds the figures of one level.
    pub fn add(&mut self, totals: &Totals, is_cleared: bool, has_guardian: bool) {
        for (sum, more) in [
            (&mut self.levels, is_cleared.into()),
            (&mut self.guardians, (is_cleared && has_guardian).into()),
            (&mut self.play_steps, totals.play_steps),
            (&mut self.bricks, totals.bricks),
            (&mut self.smashes, totals.smashes),
            (&mut self.lives_lost, totals.lives_lost),
        ] {
            *sum = sum.saturating_add(more.into());
        }
        self.best_combo = self.best_combo.max(totals.best_combo);
        self.most_balls = self.most_balls.max(totals.most_balls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn daily(date: u64) -> LoggedVoyage {
        let terms = Terms { is_daily: true, ..Terms::default() };
        LoggedVoyage {
            id: date,
            date: Date(date),
            seed: date,
            terms,
            won: true,
            levels: 20,
            steps: 1,
            score: 1,
            upgrades: Vec::new(),
        }
    }

    #[test]
    fn a_streak_crosses_months_lasts_until_a_day_is_missed_and_counts_no_voyage_twice() {
        let mut logbook = Logbook::default();
        [20280226, 20280228, 20280229, 20280301, 20280301]
            .into_iter()
            .for_each(|date| logbook.add(&daily(date)));
        assert_eq!(
            [20280301, 20280302, 20280303].map(|today| logbook.streak(Date(today))),
            [3, 3, 0]
        );
        assert_eq!((logbook.voyages, logbook.wins, logbook.tiers), (4, 4, 1));
    }
}
