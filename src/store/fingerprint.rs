//! Knowing a level or a set again after a rename, a reorder or a small edit.
//!
//! People edit level files by hand, and LBreakout's are not ours to write in, so no id can
//! be kept in them. They are known by what they hold.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file::crc32;
use crate::game::Mode;
use crate::language::tr;
use crate::level::{Level, LevelSet};
use crate::platform::disk::absolute;
use crate::rng::Rng;

const SAMPLE_SIZE: usize = 16;

/// Stands for a collection of parts, in whatever order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The same only if all the parts are.
    whole: u64,
    /// The least of the parts' hashes. Two collections share as much of this as of themselves (MinHash).
    sample: Hashes,
}

/// Stored as one string of hexadecimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hashes(pub BTreeSet<u32>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelFingerprint {
    pub title: String,
    pub bricks: Fingerprint,
}

#[derive(Clone, Debug)]
pub struct SetFingerprint {
    pub title: String,
    /// `None` for a built-in set.
    pub file: Option<String>,
    pub levels: Vec<LevelFingerprint>,
}

impl Fingerprint {
    fn of(parts: impl Iterator<Item = u64>) -> Fingerprint {
        let (mut whole, mut sample, mut bound) = (0_u64, BTreeSet::new(), u32::MAX);
        for hash in parts.map(mix) {
            whole = whole.wrapping_add(hash);
            if (hash as u32) < bound && sample.insert(hash as u32) && sample.len() > SAMPLE_SIZE {
                bound = sample.pop_last().unwrap_or(bound);
            }
        }
        Fingerprint { whole, sample: Hashes(sample) }
    }

    /// Of all the parts that are in either, about what percentage is in both.
    pub fn likeness(&self, other: &Fingerprint) -> usize {
        let (ours, theirs) = (&self.sample.0, &other.sample.0);
        let least: Vec<_> = ours.union(theirs).take(SAMPLE_SIZE).collect();
        let shared = least.iter().filter(|hash| ours.contains(hash) && theirs.contains(hash));
        100 * shared.count() / least.len().max(1)
    }
}

impl LevelFingerprint {
    pub fn of(level: &Level) -> LevelFingerprint {
        let bricks = level.layers().flatten().filter_map(|(cell, tile)| {
            Some(
                u64::from(tile.brick?.symbol()) << 32
                    | (cell.row as u64) << 16
                    | cell.column as u64,
            )
        });
        LevelFingerprint { title: level.title.clone(), bricks: Fingerprint::of(bricks) }
    }

    /// The same only for the same title and bricks.
    pub fn key(&self) -> u64 {
        mix(self.bricks.whole ^ u64::from(crc32(self.title.as_bytes())))
    }
}

impl SetFingerprint {
    pub fn of(set: &LevelSet, file: Option<&Path>) -> SetFingerprint {
        SetFingerprint {
            title: set.title.clone(),
            file: file.map(|path| absolute(path).to_string_lossy().into_owned()),
            levels: set.levels.iter().map(LevelFingerprint::of).collect(),
        }
    }

    /// For a set that came as a code. It is treated as a file that does not exist, so its
    /// scores and saves follow it if the player keeps it later.
    pub fn of_shared(set: &LevelSet) -> SetFingerprint {
        let unnamed = SetFingerprint::of(set, None);
        let file = format!("shared {:08x}", unnamed.fingerprint().whole as u32);
        SetFingerprint { file: Some(file), ..unnamed }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.levels.iter().map(|level| level.bricks.whole))
    }

    pub fn level_keys(&self) -> Hashes {
        Hashes(self.levels.iter().map(|level| level.key() as u32).collect())
    }

    /// The title, but for a file that has taken a built-in set's.
    pub fn name(&self) -> String {
        let is_taken = self.file.is_some() && self.title.parse::<Mode>().is_ok();
        if is_taken { format!("{} (file)", self.title) } else { self.title.clone() }
    }
}

fn mix(value: u64) -> u64 {
    Rng::new(value).bits()
}

impl From<Hashes> for String {
    fn from(hashes: Hashes) -> String {
        hashes.0.iter().map(|hash| format!("{hash:08x}")).collect()
    }
}

impl TryFrom<String> for Hashes {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Hashes, Self::Error> {
        let hash = |digits| u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let hashes = text.as_bytes().chunks(8).map(hash).collect::<Option<_>>();
        hashes.map(Hashes).ok_or(tr("expected hexadecimal digits"))
    }
}
