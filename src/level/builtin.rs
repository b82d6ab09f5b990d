//! The level sets that ship inside the program.

use std::sync::LazyLock;

use super::{Level, LevelSet, read};
use crate::date::Date;
use crate::language::{msg, tr};

pub fn campaign() -> LevelSet {
    // Several screens need the campaign, so it is parsed only once.
    static CAMPAIGN: LazyLock<LevelSet> =
        LazyLock::new(|| parse_built_in(include_str!("../../assets/levels/campaign.toml")));
    CAMPAIGN.clone()
}

/// Returns the campaign's four guardian levels, followed by one extra guardian level for each
/// chapter.
pub fn guardians() -> LevelSet {
    let mut set = parse_built_in(include_str!("../../assets/levels/guardians.toml"));
    let campaign_guardians = campaign().levels.into_iter().filter(|level| level.guardian.is_some());
    set.levels
        .splice(..0, campaign_guardians.map(|level| Level { ending: String::new(), ..level }));
    set
}

/// For each of [`bonus_rounds`], the number of the campaign level that it follows.
pub const BONUS_ROUNDS_AFTER: [usize; 6] = [5, 13, 17, 24, 27, 35];

pub fn bonus_rounds() -> LevelSet {
    parse_built_in(include_str!("../../assets/levels/bonus.toml"))
}

/// Returns the campaign's `levels` from index `first` onwards with the bonus rounds inserted, and
/// the indices of the bonus rounds in that list.
pub fn with_bonus_rounds(levels: &[Level], first: usize) -> (Vec<Level>, Vec<u32>) {
    let mut all = levels[first..].to_vec();
    let mut round_indices = Vec::new();
    let rounds = BONUS_ROUNDS_AFTER.into_iter().zip(bonus_rounds().levels);
    for (after, round) in rounds {
        if after <= first || after >= levels.len() {
            continue;
        }
        let index = after - first + round_indices.len();
        all.insert(index, round);
        round_indices.push(index as u32);
    }
    (all, round_indices)
}

pub fn classic() -> LevelSet {
    parse_built_in(include_str!("../../assets/levels/classic.toml"))
}

pub fn swarm() -> LevelSet {
    parse_built_in(include_str!("../../assets/levels/swarm.toml"))
}

pub fn arenas() -> LevelSet {
    parse_built_in(include_str!("../../assets/levels/versus.toml"))
}

fn parse_built_in(text: &str) -> LevelSet {
    read(text).expect("the tests read every built-in set")
}

/// Returns a set's title, translated if the set is built in.
pub fn translated_title(title: &str) -> String {
    const TITLES: [&str; 11] = [
        msg("Campaign"),
        msg("Classic"),
        msg("Swarm"),
        msg("Endless"),
        msg("Guardians"),
        msg("Eight guardians"),
        msg("Bonus rounds"),
        msg("Versus"),
        msg("Voyage"),
        msg("Voyage for two"),
        msg("All levels, shuffled"),
    ];
    // The title of a daily voyage ends in its date, as in "Voyage of 2027-01-05".
    let date_text = title.strip_prefix("Voyage of ");
    let date = date_text.and_then(|date| date.replace('-', "").parse().ok());
    match date {
        Some(date) => tr!("Voyage of {0}", Date(date).localized()),
        None if TITLES.contains(&title) => tr(title).into(),
        None => title.into(),
    }
}
