//! Which upgrades, paddles and tiers a player has unlocked.

use serde::Deserialize;

use super::{CATALOGUE, CatalogueEntry, Upgrade};

/// What a player must have done to unlock an upgrade or a paddle.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnlockRequirement {
    /// The number of voyages played.
    Voyages(u32),
    /// The number of stars won in the campaign.
    Stars(u32),
    /// Each voyage gives one point of experience, and one more for each level that it clears.
    Experience(u32),
    /// The id of an achievement.
    Achievement(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unlocks {
    /// One bit for each entry of the catalogue that has a requirement.
    pub entries: u64,
    /// How many tiers have been won.
    pub tiers: u8,
}

impl Unlocks {
    pub const ALL: Unlocks = Unlocks { entries: u64::MAX, tiers: u8::MAX };

    /// Unlocks the entries for which `is_unlocked` returns true.
    pub fn new(
        tiers: u8,
        is_unlocked: impl Fn(&CatalogueEntry, &UnlockRequirement) -> bool,
    ) -> Unlocks {
        let unlocked = lockable()
            .enumerate()
            .filter(|(_, (entry, requirement))| is_unlocked(entry, requirement));
        Unlocks { entries: unlocked.map(|(bit, _)| 1 << bit).sum(), tiers }
    }

    pub fn is_unlocked(self, entry: &CatalogueEntry) -> bool {
        let bit = lockable().position(|(other, _)| other.upgrade.id == entry.upgrade.id);
        bit.is_none_or(|bit| self.entries & (1 << bit) != 0)
    }

    /// Returns the tiers, paddles and upgrades that are unlocked.
    pub fn unlocked(self) -> impl Iterator<Item = &'static Upgrade> {
        let tiers = CATALOGUE.tiers.iter().take(usize::from(self.tiers) + 1);
        let entries = CATALOGUE.entries().filter(move |entry| self.is_unlocked(entry));
        tiers.chain(entries.map(|entry| &entry.upgrade))
    }

    /// Returns the locked upgrade that needs the least experience, with that experience.
    pub fn next_by_experience(self) -> Option<(&'static Upgrade, u32)> {
        let locked = lockable().filter(|(entry, _)| !self.is_unlocked(entry));
        let costs = locked.filter_map(|(entry, requirement)| match *requirement {
            UnlockRequirement::Experience(needed) => Some((&entry.upgrade, needed)),
            _ => None,
        });
        costs.min_by_key(|&(_, needed)| needed)
    }
}

/// Returns the entries that have an unlock requirement, in the order of their bits in [`Unlocks`].
fn lockable() -> impl Iterator<Item = (&'static CatalogueEntry, &'static UnlockRequirement)> {
    CATALOGUE.entries().filter_map(|entry| Some((entry, entry.requirement.as_ref()?)))
}
