//! Which of a record's labels are true.
//!
//! A record's header names its difficulty, mode and set, but the simulation reads none of those.
//! So a record with false labels still verifies, and they must be checked against its rules and levels.

#[cfg(test)]
mod tests;

use super::released::{self, ReleasedRules, ReleasedSet};
use super::{Record, builtin_set};
use crate::game::{Charter, Difficulty, Mode, Rules};
use crate::level::Level;
use crate::voyage::{self, Choices, VoyageCode};

/// The labels of a record that follow from its rules and levels. `None` stands for "custom".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Labels {
    pub difficulty: Option<Difficulty>,
    pub mode: Option<Mode>,
    pub set: SetOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOrigin {
    /// The levels are those of the built-in set that the record names, at the level numbers that
    /// it gives. A voyage is the one that its seed and options give, and is the Daily if it says so.
    BuiltIn,
    /// The record does not name a built-in set.
    Own,
    /// The record names a built-in set or a voyage, but this build does not know its levels as such.
    /// It may be forged, or its levels may come from the generator of another release.
    Unconfirmed,
}

impl Labels {
    /// The mode, unless the levels fail to bear out the built-in set that the record names.
    pub fn true_mode(self) -> Option<Mode> {
        self.mode.filter(|_| self.set != SetOrigin::Unconfirmed)
    }
}

impl Record {
    /// It generates the levels of Endless or of a voyage again, so keep the result.
    pub fn labels(&self) -> Labels {
        let mode = self.setup.mode;
        let set_mode = self.mode_of_named_set();
        let set = match set_mode {
            None => SetOrigin::Own,
            Some(set_mode) if self.has_levels_of(set_mode) => SetOrigin::BuiltIn,
            Some(_) => SetOrigin::Unconfirmed,
        };
        // Only their levels set these modes apart from the campaign.
        let needs_own_set =
            matches!(mode, Mode::Endless | Mode::Daily | Mode::Guardians | Mode::Bonus);
        let has_own_set = set == SetOrigin::BuiltIn && set_mode == Some(mode);
        let has_rules = self.matching_rules().next().is_some();
        let is_mode_true = has_rules && (has_own_set || !needs_own_set);
        Labels { difficulty: self.true_difficulty(), mode: is_mode_true.then_some(mode), set }
    }

    /// The code of its voyage, if it is one.
    pub fn voyage_code(&self) -> Option<VoyageCode> {
        let setup = &self.setup;
        let charter = setup.charter.as_ref()?;
        let moves = setup.rules.moves.is_some();
        let choices = Choices::of_charter(charter, moves).unwrap_or_else(|| Choices::shared(moves));
        let code = VoyageCode::new(setup.seed, choices, setup.difficulty);
        Some(if self.is_charted(charter) { code } else { code.of_earlier_content() })
    }

    /// The difficulty that the record names, if its rules are that difficulty's for its mode in any release.
    pub fn true_difficulty(&self) -> Option<Difficulty> {
        self.matching_rules()
            .map(|released| released.difficulty)
            .find(|&difficulty| difficulty == self.setup.difficulty)
    }

    /// The released rules of the record's mode that are the same as its own.
    fn matching_rules(&self) -> impl Iterator<Item = &ReleasedRules> {
        let setup = &self.setup;
        // A level that is cut from a run starts with the lives that the levels before it left.
        let may_be_cut =
            self.has_separate_levels() && self.levels.len() == 1 && setup.first_level > 0;
        let charter_fits_mode = setup.charter.is_some() == (setup.mode == Mode::Voyage);
        released::RULES.iter().filter(move |released| {
            let lives = if may_be_cut { setup.rules.lives } else { released.rules.lives };
            let expected = Rules { version: setup.rules.version, lives, ..released.rules };
            charter_fits_mode && released.mode == setup.mode && setup.rules == expected
        })
    }

    /// The mode whose built-in set the record names, if it names one.
    fn mode_of_named_set(&self) -> Option<Mode> {
        let title = self.setup.set.as_str();
        let is_dated = |prefix| {
            let date = title.strip_prefix(prefix);
            date.is_some_and(|date: &str| date.replace('-', "").parse::<u64>().is_ok())
        };
        let names_voyage =
            [voyage::TITLE, voyage::TITLE_FOR_TWO].contains(&title) || is_dated("Voyage of ");
        if names_voyage || self.setup.charter.is_some() {
            Some(Mode::Voyage)
        } else if title == "Endless" {
            Some(Mode::Endless)
        } else if is_dated("Daily ") {
            Some(Mode::Daily)
        } else {
            released::SETS.iter().find(|set| set.title == title).map(|set| set.mode)
        }
    }

    fn has_levels_of(&self, mode: Mode) -> bool {
        let title = self.setup.set.as_str();
        match mode {
            Mode::Voyage => {
                self.setup.charter.as_ref().is_some_and(|charter| self.is_charted(charter))
            }
            Mode::Endless | Mode::Daily => {
                let set = builtin_set(mode, self.setup.levels_seed());
                set.title == title && self.is_part_of_generated(&set.levels)
            }
            _ => {
                released::SETS.iter().any(|set| set.title == title && self.is_part_of_released(set))
            }
        }
    }

    fn is_part_of_released(&self, set: &ReleasedSet) -> bool {
        (0..self.levels.len()).all(|index| {
            let digest = released::digest(&self.levels, index);
            let levels_before = self.setup.levels_before(index);
            let is_level = set.levels.get(levels_before) == Some(&digest);
            let is_round = set.rounds.get(&levels_before) == Some(&digest);
            if self.setup.is_round(index) {
                is_round
            } else {
                // A bonus round that is cut from a run is not marked as a round.
                is_level || is_round && self.levels.len() == 1
            }
        })
    }

    fn is_part_of_generated(&self, levels: &[Level]) -> bool {
        let first = self.setup.first_level as usize;
        let is_same = |index| levels.get(first + index) == Some(&self.levels.level(index));
        self.setup.rounds.is_empty() && (0..self.levels.len()).all(is_same)
    }

    /// Whether this is the voyage that its seed and options give.
    fn is_charted(&self, charter: &Charter) -> bool {
        let setup = &self.setup;
        let is_for_two = setup.rules.players > 1;
        let moves = setup.rules.moves.is_some();
        let choices = if charter.terms.is_daily {
            let has_daily_rules =
                moves && !is_for_two && self.true_difficulty() == Some(voyage::DAILY_DIFFICULTY);
            voyage::daily_date(setup.seed).filter(|_| has_daily_rules).map(Choices::daily)
        } else {
            Choices::of_charter(charter, moves)
        };
        let Some(choices) = choices else { return false };
        let (set, expected) = voyage::chart(setup.seed, &choices);
        let title = setup.set.as_str();
        let has_title = title == set.title || is_for_two && title == voyage::TITLE_FOR_TWO;
        has_title && *charter == expected && self.is_part_of_generated(&set.levels)
    }
}
