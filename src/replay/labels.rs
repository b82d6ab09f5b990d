//! Confirming a record's labels: its difficulty, mode and set.
//!
//! A record's header names its difficulty, mode and set, but the simulation does not read those
//! labels. So a record with false labels still verifies, and the labels must be checked against the
//! record's rules and levels.

#[cfg(test)]
mod tests;

use super::released::{ReleasedRules, ReleasedSet};
use super::{Record, released};
use crate::game::voyage::{VoyageCode, VoyageConfig, VoyageSetup};
use crate::game::{Difficulty, Mode, Rules, voyage};
use crate::level::Level;

/// The labels that a record's rules and levels confirm. `None` is shown as "custom".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Labels {
    pub difficulty: Option<Difficulty>,
    pub mode: Option<Mode>,
    pub set: SetOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOrigin {
    /// The record's levels match the built-in set that it names, at the level numbers that it
    /// gives. For a voyage or a Daily, they match the levels that its seed and options, or its
    /// date, generate.
    BuiltIn,
    /// The record does not name a built-in set.
    Custom,
    /// The record names a built-in set or a voyage, but its levels do not match any version that
    /// this build knows. The record may be forged, or its levels may come from another release's
    /// generator.
    Unconfirmed,
}

impl Labels {
    /// Returns the mode, unless the record names a built-in set that its levels do not match.
    pub fn confirmed_mode(self) -> Option<Mode> {
        self.mode.filter(|_| self.set != SetOrigin::Unconfirmed)
    }
}

impl Record {
    /// Returns the record's confirmed labels. This is slow for Endless or a voyage, because it
    /// generates the levels again, so keep the result.
    pub fn labels(&self) -> Labels {
        let mode = self.setup.mode;
        let set_mode = self.mode_of_named_set();
        let set = match set_mode {
            None => SetOrigin::Custom,
            Some(set_mode) if self.has_levels_of(set_mode) => SetOrigin::BuiltIn,
            Some(_) => SetOrigin::Unconfirmed,
        };
        let needs_set_of_mode = mode.traits().is_defined_by_its_levels;
        let has_set_of_mode = set == SetOrigin::BuiltIn && set_mode == Some(mode);
        let has_released_rules = self.matching_rules().next().is_some();
        let is_mode_confirmed = has_released_rules && (has_set_of_mode || !needs_set_of_mode);
        Labels {
            difficulty: self.confirmed_difficulty(),
            mode: is_mode_confirmed.then_some(mode),
            set,
        }
    }

    /// Returns the code of the record's voyage, or `None` if it is not a voyage.
    pub fn voyage_code(&self) -> Option<VoyageCode> {
        let setup = &self.setup;
        let voyage_config = setup.voyage_config.as_ref()?;
        let moves = setup.rules.moves.is_some();
        let choices = VoyageSetup::from_config(voyage_config, moves)
            .unwrap_or_else(|| VoyageSetup::shared(moves));
        let code = VoyageCode::new(setup.seed, choices, setup.difficulty);
        Some(if self.matches_generated_voyage(voyage_config) {
            code
        } else {
            code.with_unknown_content_version()
        })
    }

    /// Returns the difficulty that the record names, if some release has these rules for that
    /// difficulty and mode.
    pub fn confirmed_difficulty(&self) -> Option<Difficulty> {
        self.matching_rules()
            .map(|released| released.difficulty)
            .find(|&difficulty| difficulty == self.setup.difficulty)
    }

    /// Returns the released rules of the record's mode that equal the record's own rules.
    fn matching_rules(&self) -> impl Iterator<Item = &ReleasedRules> {
        let setup = &self.setup;
        // A level that is extracted from a run starts with the lives that were left after the
        // earlier levels.
        let may_be_extracted =
            self.has_separate_levels() && self.levels.len() == 1 && setup.first_level > 0;
        let config_fits_mode = setup.voyage_config.is_some() == (setup.mode == Mode::Voyage);
        released::RULES.iter().filter(move |released| {
            let lives = if may_be_extracted { setup.rules.lives } else { released.rules.lives };
            let expected = Rules { version: setup.rules.version, lives, ..released.rules };
            config_fits_mode && released.mode == setup.mode && setup.rules == expected
        })
    }

    /// Returns the mode whose built-in set the record names, if it names one.
    fn mode_of_named_set(&self) -> Option<Mode> {
        let title = self.setup.set.as_str();
        let is_prefix_and_date = |prefix| {
            let date = title.strip_prefix(prefix);
            date.is_some_and(|date: &str| date.replace('-', "").parse::<u64>().is_ok())
        };
        let names_voyage = [voyage::TITLE, voyage::TITLE_FOR_TWO].contains(&title)
            || is_prefix_and_date("Voyage of ");
        if names_voyage || self.setup.voyage_config.is_some() {
            Some(Mode::Voyage)
        } else if title == "Endless" {
            Some(Mode::Endless)
        } else if is_prefix_and_date("Daily ") {
            Some(Mode::Daily)
        } else {
            released::SETS.iter().find(|set| set.title == title).map(|set| set.mode)
        }
    }

    fn has_levels_of(&self, mode: Mode) -> bool {
        let title = self.setup.set.as_str();
        match mode {
            Mode::Voyage => self
                .setup
                .voyage_config
                .as_ref()
                .is_some_and(|voyage_config| self.matches_generated_voyage(voyage_config)),
            Mode::Endless | Mode::Daily => {
                let set = mode.levels(self.setup.levels_seed());
                set.title == title && self.matches_generated_levels(&set.levels)
            }
            _ => released::SETS
                .iter()
                .any(|set| set.title == title && self.matches_released_set(set)),
        }
    }

    fn matches_released_set(&self, set: &ReleasedSet) -> bool {
        (0..self.levels.len()).all(|index| {
            let digest = released::digest(&self.levels, index);
            let levels_before = self.setup.levels_before(index);
            let is_level = set.levels.get(levels_before) == Some(&digest);
            let is_round = set.rounds.get(&levels_before) == Some(&digest);
            if self.setup.is_bonus_round(index) {
                is_round
            } else {
                // A bonus round that is extracted from a run is not marked as a round.
                is_level || (is_round && self.levels.len() == 1)
            }
        })
    }

    fn matches_generated_levels(&self, levels: &[Level]) -> bool {
        let first = self.setup.first_level as usize;
        let is_same = |index| levels.get(first + index) == Some(&self.levels.level(index));
        self.setup.rounds.is_empty() && (0..self.levels.len()).all(is_same)
    }

    /// Returns whether the record's voyage is the one that its seed and options generate.
    fn matches_generated_voyage(&self, voyage_config: &VoyageConfig) -> bool {
        let setup = &self.setup;
        let is_for_two = setup.rules.players > 1;
        let moves = setup.rules.moves.is_some();
        let choices = if voyage_config.options.is_daily {
            let has_daily_rules = moves
                && !is_for_two
                && self.confirmed_difficulty() == Some(voyage::DAILY_DIFFICULTY);
            voyage::daily_date(setup.seed).filter(|_| has_daily_rules).map(VoyageSetup::daily)
        } else {
            VoyageSetup::from_config(voyage_config, moves)
        };
        let Some(choices) = choices else { return false };
        let (set, expected) = voyage::generate(setup.seed, &choices);
        let title = setup.set.as_str();
        let has_title = title == set.title || (is_for_two && title == voyage::TITLE_FOR_TWO);
        has_title && *voyage_config == expected && self.matches_generated_levels(&set.levels)
    }
}
