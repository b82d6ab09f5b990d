//! The level sets that ship inside the program.

use super::{LevelSet, read};

pub fn campaign() -> LevelSet {
    embedded(include_str!("../../assets/levels/campaign.toml"))
}

pub fn classic() -> LevelSet {
    embedded(include_str!("../../assets/levels/classic.toml"))
}

pub fn swarm() -> LevelSet {
    embedded(include_str!("../../assets/levels/swarm.toml"))
}

fn embedded(text: &str) -> LevelSet {
    read(text).expect("the tests read every built-in set")
}
