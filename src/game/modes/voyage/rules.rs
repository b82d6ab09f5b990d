//! The limits, prices and rising difficulty of a voyage. `assets/voyage.toml` has the values.

use serde::{Deserialize, Serialize};

use super::config::StatChanges;

/// The limit on the number of chapters in a record, and on the length of each list of stat changes.
const MAX_LIST_LENGTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VoyageRules {
    /// How many different upgrades can be owned, and how many of those can be kinds of ball.
    pub slots: u8,
    pub ball_slots: u8,
    /// How many more lives than at the start the player can have.
    pub spare_lives: u8,
    /// The lives that beating a guardian gives.
    pub guardian_lives: u8,
    /// The limits on falling bonuses, and on balls including helpers.
    pub most_pickups: u8,
    pub most_balls: u8,
    /// The most seconds that the Floor effect can add up to.
    pub longest_floor: u8,
    /// A helper's size in field pixels, and its lifetime in seconds.
    pub helper_size: u8,
    pub helper_seconds: u8,
    /// For each rarity, how likely an upgrade is to be offered, and its price in the shop.
    pub rarity_weights: [u8; 3],
    pub prices: [u8; 3],
    pub coins: CoinRules,
    /// The stat changes in each chapter.
    pub chapter_stats: Vec<StatChanges>,
    /// The stat changes that are added again for each chapter after a win, on top of the last
    /// chapter's.
    pub endless_stats: StatChanges,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoinRules {
    /// A level gives its best combo divided by `combo_per_coin` in coins, up to `most_for_combo`.
    pub combo_per_coin: u8,
    pub most_for_combo: u8,
    /// The coins for losing no life in a level, and for beating its target time.
    pub flawless: u8,
    pub quick: u8,
    /// The coins for a route whose reward is coins, and for skipping an offer.
    pub route: u8,
    pub skip: u8,
    /// The price of an offer's first reroll. Each further one costs this much more.
    pub reroll: u8,
}

impl VoyageRules {
    pub(super) fn is_valid(&self) -> bool {
        let mut lists = self.chapter_stats.iter().chain([&self.endless_stats]);
        (1..=MAX_LIST_LENGTH).contains(&self.chapter_stats.len())
            && lists.all(|list| list.len() <= MAX_LIST_LENGTH)
            && !self.rarity_weights.contains(&0)
            && self.coins.combo_per_coin > 0
            && self.helper_size > 0
            && self.helper_seconds > 0
    }
}
