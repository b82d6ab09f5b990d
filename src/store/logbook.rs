//! The logbook: finished voyages, achievements and lifetime statistics.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::json::Json;
use crate::date::Date;
use crate::game::Totals;
use crate::game::voyage::VoyageOptions;
use crate::replay::{Run, RunFlags};

/// The most voyages that the history lists. Older ones still count in the totals.
const MAX_HISTORY_LENGTH: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logbook {
    /// Finished voyages, newest first.
    pub history: Vec<LoggedVoyage>,
    /// How many voyages have cleared at least one level.
    pub voyages: u32,
    pub wins: u32,
    /// The number of the highest voyage tier that has been won, plus one. It is 0 before the first
    /// win.
    pub tiers: u8,
    /// Experience points: one for each voyage, and one for each level that a voyage cleared.
    #[serde(default)]
    pub experience: u32,
    /// The ids of the upgrades that the player has ever picked.
    #[serde(default)]
    pub discovered: BTreeSet<String>,
    /// The dates on which the player played that day's daily voyage.
    days: BTreeSet<u64>,
    /// The date on which each achievement was earned, by its id.
    pub achievements: BTreeMap<String, Date>,
    pub lifetime: Lifetime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedVoyage {
    /// The id of the voyage's replay, which prevents logging the voyage twice.
    pub id: u64,
    /// The day on which the voyage ended. Lists show [`day`](Self::day) instead.
    date: Date,
    pub seed: u64,
    #[serde(rename = "terms")]
    pub options: VoyageOptions,
    pub won: bool,
    pub levels: u32,
    pub steps: u32,
    pub score: u64,
    /// The ids of the upgrades, in the order in which they were picked.
    pub upgrades: Vec<String>,
    /// Version 1 of the logbook has no flags.
    #[serde(default)]
    pub flags: RunFlags,
}

/// Statistics over every game that the player has played.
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
    const VERSION: u64 = 2;

    /// Version 1 did not store `experience` or `discovered`, so they are computed from its history.
    fn migrate(json: &[u8]) -> serde_json::Result<Logbook> {
        let mut logbook: Logbook = serde_json::from_slice(json)?;
        for voyage in logbook.history.clone() {
            logbook.add_experience_and_upgrades(&voyage);
        }
        Ok(logbook)
    }
}

impl LoggedVoyage {
    /// Returns `None` if the run is not a voyage, or if its first ball was never served.
    pub fn of(run: &Run, date: Date) -> Option<LoggedVoyage> {
        let game = run.game();
        let voyage = game.voyage().filter(|_| game.run_totals().play_steps > 0)?;
        Some(LoggedVoyage {
            id: game.hash(),
            date,
            seed: run.setup().seed,
            options: voyage.config().options.clone(),
            won: game.has_won(),
            levels: game.levels_cleared() as u32,
            steps: game.steps(),
            score: game.score(),
            upgrades: voyage.picks().map(|upgrade| upgrade.id.clone()).collect(),
            flags: run.flags(),
        })
    }

    pub fn experience(&self) -> u32 {
        self.levels.saturating_add(1)
    }

    /// Returns the date to show. A daily voyage shows its own date, whenever it was finished.
    pub fn day(&self) -> Date {
        if self.options.is_daily { Date(self.seed) } else { self.date }
    }
}

impl Logbook {
    pub fn has_played_daily(&self, date: Date) -> bool {
        self.days.contains(&date.0)
    }

    pub fn mark_daily_played(&mut self, date: Date) {
        self.days.insert(date.0);
    }

    pub(super) fn add(&mut self, voyage: &LoggedVoyage) {
        if self.history.iter().any(|other| other.id == voyage.id) {
            return;
        }
        if voyage.levels > 0 {
            self.voyages = self.voyages.saturating_add(1);
        }
        if voyage.won {
            self.wins = self.wins.saturating_add(1);
            self.tiers = self.tiers.max(voyage.options.tier.saturating_add(1));
        }
        self.add_experience_and_upgrades(voyage);
        self.history.insert(0, voyage.clone());
        self.history.truncate(MAX_HISTORY_LENGTH);
    }

    fn add_experience_and_upgrades(&mut self, voyage: &LoggedVoyage) {
        self.experience = self.experience.saturating_add(voyage.experience());
        self.discovered.extend(voyage.upgrades.iter().cloned());
    }

    /// Adds the voyages, days and achievements of `other`. Each counter takes the larger value and
    /// not the sum, because both logbooks may have counted the same games.
    pub(super) fn merge(&mut self, other: Logbook) {
        let known_ids: BTreeSet<u64> = self.history.iter().map(|voyage| voyage.id).collect();
        let mut new_voyages = other.history;
        new_voyages.retain(|voyage| !known_ids.contains(&voyage.id));
        if !new_voyages.is_empty() {
            self.history.extend(new_voyages);
            self.history.sort_by_key(|voyage| Reverse(voyage.date.0));
            self.history.truncate(MAX_HISTORY_LENGTH);
        }
        self.voyages = self.voyages.max(other.voyages);
        self.wins = self.wins.max(other.wins);
        self.tiers = self.tiers.max(other.tiers);
        self.experience = self.experience.max(other.experience);
        self.discovered.extend(other.discovered);
        self.days.extend(other.days);
        for (id, earned) in other.achievements {
            let first_earned = self.achievements.entry(id).or_insert(earned);
            first_earned.0 = first_earned.0.min(earned.0);
        }
        self.lifetime.merge(other.lifetime);
    }

    /// Returns on how many consecutive days the daily voyage was played, ending today or yesterday.
    pub fn streak(&self, today: Date) -> u32 {
        let days: BTreeSet<u64> = self.days.iter().map(|&day| Date(day).day_number()).collect();
        let today = today.day_number();
        let last = if days.contains(&today) { today } else { today - 1 };
        (0..=last).rev().take_while(|day| days.contains(day)).count() as u32
    }

    /// Returns the best attempt at the daily voyage of `date`.
    pub fn daily(&self, date: Date) -> Option<&LoggedVoyage> {
        let attempts =
            self.history.iter().filter(|voyage| voyage.options.is_daily && voyage.seed == date.0);
        attempts.max_by_key(|voyage| (voyage.levels, voyage.score))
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

    /// Adds the statistics of one level.
    pub fn add(&mut self, totals: &Totals, is_cleared: bool, has_guardian: bool) {
        for (sum, amount) in [
            (&mut self.levels, is_cleared.into()),
            (&mut self.guardians, (is_cleared && has_guardian).into()),
            (&mut self.play_steps, totals.play_steps),
            (&mut self.bricks, totals.bricks),
            (&mut self.smashes, totals.smashes),
            (&mut self.lives_lost, totals.lives_lost),
        ] {
            *sum = sum.saturating_add(amount.into());
        }
        self.best_combo = self.best_combo.max(totals.best_combo);
        self.most_balls = self.most_balls.max(totals.most_balls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn daily(date: u64) -> LoggedVoyage {
        let options = VoyageOptions { is_daily: true, ..VoyageOptions::default() };
        LoggedVoyage {
            id: date,
            date: Date(date),
            seed: date,
            options,
            won: true,
            levels: 20,
            steps: 1,
            score: 1,
            upgrades: Vec::new(),
            flags: RunFlags::default(),
        }
    }

    #[test]
    fn a_streak_crosses_months_lasts_until_a_day_is_missed_and_counts_no_voyage_twice() {
        let mut logbook = Logbook::default();
        for date in [20280226, 20280228, 20280229, 20280301, 20280301] {
            logbook.mark_daily_played(Date(date));
            logbook.add(&daily(date));
        }
        assert_eq!(
            [20280301, 20280302, 20280303].map(|today| logbook.streak(Date(today))),
            [3, 3, 0]
        );
        assert_eq!(logbook.voyages, 4);
        assert_eq!(logbook.wins, 4);
        assert_eq!(logbook.tiers, 1);
    }
}
