//! The rules and the built-in sets of every release, against which a record's labels are checked.
//!
//! The files in `assets/released` have one JSON object on each line, and lines are never removed.
//! They store rules and levels in the same form as records do, so checking them needs no code from
//! older releases.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Difficulty, Mode, Rules};
use crate::level::Playlist;

/// The rules that a release uses for a new run of this mode and difficulty.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct ReleasedRules {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub rules: Rules,
}

/// One release's version of a built-in set. Each level is stored as its [`digest`].
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct ReleasedSet {
    /// The mode that plays this set by default.
    pub mode: Mode,
    pub title: String,
    pub levels: Vec<u64>,
    /// The digests of the bonus rounds. Each key is the number of the level that the round follows.
    pub rounds: BTreeMap<usize, u64>,
}

pub(super) static RULES: LazyLock<Vec<ReleasedRules>> =
    LazyLock::new(|| read_lines(include_str!("../../assets/released/rules.jsonl")));

pub(super) static SETS: LazyLock<Vec<ReleasedSet>> =
    LazyLock::new(|| read_lines(include_str!("../../assets/released/sets.jsonl")));

fn read_lines<T: DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines().map(|line| serde_json::from_str(line).expect("the tests read it")).collect()
}

/// Returns a hash of a level's text. A CRC is too weak, because a forged level is easily padded to
/// match a given CRC.
pub(super) fn digest(levels: &Playlist, index: usize) -> u64 {
    #[expect(deprecated, reason = "the algorithm of `DefaultHasher` may change between builds")]
    let mut hasher = std::hash::SipHasher::new();
    // In a record of format 1, every level but the last ends in an extra line break.
    hasher.write(levels.slice(index..index + 1).to_bytes().trim_ascii_end());
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::level::builtin;
    use crate::replay::Setup;

    fn assert_listed<T: PartialEq + Serialize>(current: Vec<T>, listed: &[T], file: &str) {
        let missing = current.iter().filter(|entry| !listed.contains(entry));
        let mut lines: Vec<_> =
            missing.map(|entry| serde_json::to_string(entry).unwrap()).collect();
        lines.sort();
        lines.dedup();
        assert!(
            lines.is_empty(),
            "add these lines to assets/released/{file}:\n{}",
            lines.join("\n")
        );
    }

    #[test]
    fn the_current_rules_are_listed() {
        let mut setups = Vec::new();
        for &mode in Mode::VARIANTS {
            for &difficulty in Difficulty::VARIANTS {
                for moves in [true, false] {
                    let setup = Setup::new(mode, difficulty, "", 0, 0).with_moves(moves);
                    if mode == Mode::Voyage {
                        setups.push(setup.clone().for_two());
                    }
                    setups.push(setup);
                }
            }
        }
        let entry =
            |Setup { mode, difficulty, rules, .. }| ReleasedRules { mode, difficulty, rules };
        assert_listed(setups.into_iter().map(entry).collect(), &RULES, "rules.jsonl");
    }

    #[test]
    fn the_current_sets_are_listed() {
        let digests = |levels: Playlist| (0..levels.len()).map(move |index| digest(&levels, index));
        let entry = |mode: Mode| {
            let set = mode.levels(0);
            let mut rounds = BTreeMap::new();
            if mode == Mode::Campaign {
                let levels = digests(builtin::bonus_rounds().levels.into());
                rounds.extend(builtin::BONUS_ROUNDS_AFTER.into_iter().zip(levels));
            }
            ReleasedSet {
                mode,
                title: set.title,
                levels: digests(set.levels.into()).collect(),
                rounds,
            }
        };
        // Generated levels are checked against their generator, and the campaign's set is listed
        // once.
        let has_own_set = |&mode: &Mode| {
            let is_generated = mode.traits().generates_endless_levels || mode == Mode::Voyage;
            mode == Mode::Campaign || (!is_generated && mode.levels(0) != builtin::campaign())
        };
        let modes = Mode::VARIANTS.iter().copied().filter(has_own_set);
        assert_listed(modes.map(entry).collect(), &SETS, "sets.jsonl");
    }
}
