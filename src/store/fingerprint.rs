//! Recognising a level or a set after it has been renamed, reordered or slightly edited.
//!
//! An id cannot be stored in a level file, because people edit those files by hand, and the game
//! must not write to LBreakout's files. So levels and sets are identified by their contents.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::file::crc32;
use crate::game::Mode;
use crate::language::tr;
use crate::level::{Level, LevelSet};
use crate::platform::files::absolute;
use crate::rng::Rng;

const SAMPLE_SIZE: usize = 16;

/// A summary of an unordered collection of items, such as a level's bricks. It can test two
/// collections for equality, and estimate their similarity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// A hash of all the items, for testing equality.
    whole: u64,
    /// The smallest of the items' hashes. Two samples overlap by about as much as their collections
    /// do. This technique is called MinHash.
    sample: Hashes,
}

/// A set of hashes, which is stored as one string of hexadecimal digits.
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
    fn of(items: impl Iterator<Item = u64>) -> Fingerprint {
        let mut whole = 0_u64;
        let mut sample = BTreeSet::new();
        // Hashes from this value up are known to be too large for the sample.
        let mut bound = u32::MAX;
        for hash in items.map(hash_u64) {
            whole = whole.wrapping_add(hash);
            let short_hash = hash as u32;
            if short_hash < bound {
                sample.insert(short_hash);
                if sample.len() > SAMPLE_SIZE {
                    bound = sample.pop_last().unwrap_or(bound);
                }
            }
        }
        Fingerprint { whole, sample: Hashes(sample) }
    }

    /// Estimates the Jaccard similarity, in percent: the share of all the items that are in both
    /// collections.
    pub fn similarity(&self, other: &Fingerprint) -> usize {
        let ours = &self.sample.0;
        let theirs = &other.sample.0;
        let smallest: Vec<_> = ours.union(theirs).take(SAMPLE_SIZE).collect();
        let shared = smallest.iter().filter(|hash| ours.contains(hash) && theirs.contains(hash));
        100 * shared.count() / smallest.len().max(1)
    }
}

impl LevelFingerprint {
    pub fn of(level: &Level) -> LevelFingerprint {
        let bricks = level.layers().flatten().filter_map(|(cell, tile)| {
            let symbol = u64::from(tile.brick?.symbol());
            Some(symbol << 32 | (cell.row as u64) << 16 | cell.column as u64)
        });
        LevelFingerprint { title: level.title.clone(), bricks: Fingerprint::of(bricks) }
    }

    /// Returns a hash of the title and the bricks.
    pub fn key(&self) -> u64 {
        hash_u64(self.bricks.whole ^ u64::from(crc32(self.title.as_bytes())))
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

    /// Returns the fingerprint of a set that came from a share code. The set gets the name of a
    /// file that does not exist. If the player later saves the set, it looks like a moved file, and
    /// so keeps its scores and saves.
    pub fn of_shared(set: &LevelSet) -> SetFingerprint {
        let without_file = SetFingerprint::of(set, None);
        let file = format!("shared {:08x}", without_file.fingerprint().whole as u32);
        SetFingerprint { file: Some(file), ..without_file }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.levels.iter().map(|level| level.bricks.whole))
    }

    pub fn level_keys(&self) -> Hashes {
        Hashes(self.levels.iter().map(|level| level.key() as u32).collect())
    }

    /// Returns the title, with " (file)" added if a file uses the title of a built-in set.
    pub fn name(&self) -> String {
        let is_taken = self.file.is_some() && self.title.parse::<Mode>().is_ok();
        if is_taken { format!("{} (file)", self.title) } else { self.title.clone() }
    }
}

fn hash_u64(value: u64) -> u64 {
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
