//! The level sets that ship inside the program.

use super::{Level, LevelSet, read};
use crate::language::{msg, tr};
use crate::platform::clock::Date;

pub fn campaign() -> LevelSet {
    embedded(include_str!("../../assets/levels/campaign.toml"))
}

/// The campaign's levels that have one.
pub fn guardians() -> LevelSet {
    let levels = campaign().levels.into_iter().filter(|level| level.guardian.is_some());
    LevelSet {
        title: "Guardians".into(),
        levels: levels.map(|level| Level { ending: String::new(), ..level }).collect(),
    }
}

/// The number of the campaign's level that each of [`bonus_rounds`] follows.
pub const ROUNDS_AFTER: [usize; 6] = [5, 13, 17, 24, 27, 35];

pub fn bonus_rounds() -> LevelSet {
    embedded(include_str!("../../assets/levels/bonus.toml"))
}

/// The campaign's `levels` from `first` on with the bonus rounds between them, and the places of those.
pub fn with_rounds(levels: &[Level], first: usize) -> (Vec<Level>, Vec<u32>) {
    let (mut all, mut places) = (levels[first..].to_vec(), Vec::new());
    let rounds = ROUNDS_AFTER.into_iter().zip(bonus_rounds().levels);
    for (after, round) in rounds.filter(|&(after, _)| (first + 1..levels.len()).contains(&after)) {
        let place = after - first + places.len();
        all.insert(place, round);
        places.push(place as u32);
    }
    (all, places)
}

pub fn classic() -> LevelSet {
    embedded(include_str!("../../assets/levels/classic.toml"))
}

pub fn swarm() -> LevelSet {
    embedded(include_str!("../../assets/levels/swarm.toml"))
}

pub fn arenas() -> LevelSet {
    embedded(include_str!("../../assets/levels/versus.toml"))
}

fn embedded(text: &str) -> LevelSet {
    read(text).expect("the tests read every built-in set")
}

/// A set's title, translated if it is one of ours.
pub fn shown_title(title: &str) -> String {
    const TITLES: [&str; 10] = [
        msg("Campaign"),
        msg("Classic"),
        msg("Swarm"),
        msg("Endless"),
        msg("Guardians"),
        msg("Bonus rounds"),
        msg("Versus"),
        msg("Voyage"),
        msg("Voyage for two"),
        msg("All levels, shuffled"),
    ];
    let date = title.strip_prefix("Voyage of ").and_then(|date| date.replace('-', "").parse().ok());
    match date {
        Some(date) => tr!("Voyage of {0}", Date(date).shown()),
        None if TITLES.contains(&title) => tr(title).into(),
        None => title.into(),
    }
}
