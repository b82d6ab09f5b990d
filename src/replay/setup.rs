//! What a run starts from.

use std::hash::{BuildHasher, RandomState};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::game::{Difficulty, Mode, Rules};
use crate::level::{LevelSet, builtin, endless};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub difficulty: Difficulty,
    /// The set's title, under which its scores and progress are kept.
    pub set: String,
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
            set: set.to_owned(),
            first_level: first_level as u32,
            rules: Rules::new(mode, difficulty),
            seed,
        }
    }
}

/// The levels that a mode is played on. For Daily, `seed` is a date from [`today`].
pub fn builtin_set(mode: Mode, seed: u64) -> LevelSet {
    match mode {
        Mode::Campaign => builtin::campaign(),
        Mode::Classic => builtin::classic(),
        Mode::Swarm => builtin::swarm(),
        Mode::Endless => endless::generate(seed),
        Mode::Daily => {
            LevelSet { title: format!("Daily {}", date_text(seed)), ..endless::generate(seed) }
        }
    }
}

/// A seed for a game that nobody has asked to repeat.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// A date from [`today`], as in 2027-01-31.
pub fn date_text(date: u64) -> String {
    format!("{}-{:02}-{:02}", date / 10_000, date / 100 % 100, date % 100)
}

/// The UTC date as one number, such as 20270131.
pub fn today() -> u64 {
    date_of(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() / 86_400))
}

/// The date so many days after the first of January 1970.
pub(super) fn date_of(mut days: u64) -> u64 {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let length = match month {
            2 => {
                28 + u64::from(
                    year.is_multiple_of(4)
                        && (!year.is_multiple_of(100) || year.is_multiple_of(400)),
                )
            }
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return year * 10_000 + month * 100 + days + 1;
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}
