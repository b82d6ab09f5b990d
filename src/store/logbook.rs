//! The voyages that have ended, the achievements, and the figures of all play.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::json::Json;
use crate::game::{Phase, Terms, Totals};
use crate::platform::clock::Date;
use crate::replay::Run;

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
    /// The dates whose daily voyage was played on that very date.
    days: BTreeSet<u64>,
    /// By id, with the day that each was earned.
    pub achievements: BTreeMap<String, Date>,
    pub lifetime: Lifetime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedVoyage {
    /// That of its replay, so that it is logged only once.
    pub id: u64,
    /// The day on which it ended. Lists show [`day`](Self::day).
    date: Date,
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

impl LoggedVoyage {
    /// `None` if the run is not a voyage, or if its first ball was never served.
    pub fn of(run: &Run, date: Date) -> Option<LoggedVoyage> {
        let game = run.game();
        let voyage = game.voyage().filter(|_| game.run_totals().play_steps > 0)?;
        Some(LoggedVoyage {
            id: game.hash(),
            date,
            seed: run.setup().seed,
            terms: voyage.charter().terms.clone(),
            won: game.phase() == Phase::Won,
            levels: game.levels_cleared() as u32,
            steps: game.steps(),
            score: game.score(),
            upgrades: voyage.picks().map(|upgrade| upgrade.id.clone()).collect(),
        })
    }

    /// A Daily belongs to its own date, whenever it was finished.
    pub fn day(&self) -> Date {
        if self.terms.is_daily { Date(self.seed) } else { self.date }
    }
}

impl Logbook {
    pub fn has_played_daily(&self, date: Date) -> bool {
        self.days.contains(&date.0)
    }

    pub fn note_daily_played(&mut self, date: Date) {
        self.days.insert(date.0);
    }

    pub(super) fn add(&mut self, voyage: &LoggedVoyage) {
        if self.history.iter().any(|other| other.id == voyage.id) {
            return;
        }
        self.voyages = self.voyages.saturating_add((voyage.levels > 0).into());
        self.wins = self.wins.saturating_add(voyage.won.into());
        self.tiers =
            self.tiers.max(if voyage.won { voyage.terms.tier.saturating_add(1) } else { 0 });
        self.history.insert(0, voyage.clone());
        self.history.truncate(REMEMBERED);
    }

    /// Unites the voyages, days and achievements. Each counter takes the larger value, since
    /// the two may have counted the same play.
    pub(super) fn merge(&mut self, other: Logbook) {
        let known = BTreeSet::from_iter(self.history.iter().map(|voyage| voyage.id));
        let new =
            Vec::from_iter(other.history.into_iter().filter(|voyage| !known.contains(&voyage.id)));
        if !new.is_empty() {
            self.history.extend(new);
            self.history.sort_by_key(|voyage| Reverse(voyage.date.0));
            self.history.truncate(REMEMBERED);
        }
        self.voyages = self.voyages.max(other.voyages);
        self.wins = self.wins.max(other.wins);
        self.tiers = self.tiers.max(other.tiers);
        self.days.extend(other.days);
        for (id, earned) in other.achievements {
            let first_earned = self.achievements.entry(id).or_insert(earned);
            first_earned.0 = first_earned.0.min(earned.0);
        }
        self.lifetime.merge(other.lifetime);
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
    fn merge(&mut self, other: Lifetime) {
        *self = Lifetime {
            levels: self.levels.max(other.levels),
            guardians: self.guardians.max(other.guardians),
            play_steps: self.play_steps.max(other.play_steps),
            bricks: self.bricks.max(other.bricks),
            smashes: self.smashes.max(other.smashes),
            lives_lost: self.lives_lost.max(other.lives_lost),
            best_combo: self.best_combo.max(other.best_combo),
            most_balls: self.most_balls.max(other.most_balls),
        };
    }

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
        [20280226, 20280228, 20280229, 20280301, 20280301].into_iter().for_each(|date| {
            logbook.note_daily_played(Date(date));
            logbook.add(&daily(date));
        });
        assert_eq!(
            [20280301, 20280302, 20280303].map(|today| logbook.streak(Date(today))),
            [3, 3, 0]
        );
        assert_eq!((logbook.voyages, logbook.wins, logbook.tiers), (4, 4, 1));
    }
}
