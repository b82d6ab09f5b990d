//! Generated levels, for Endless and Daily.

use super::LevelSet;

pub fn generate(_seed: u64) -> LevelSet {
    super::builtin::campaign()
}
