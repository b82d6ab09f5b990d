//! Which upgrades a voyage offers, and what they cost.

use super::{OFFER_SIZE, Rarity, Stat, Upgrade, UpgradeKind, Voyage, VoyageRules};
use crate::rng::Rng;

impl Voyage {
    /// Returns the owned upgrades that take a slot, with their copies.
    pub fn slotted_upgrades(&self) -> impl Iterator<Item = (&Upgrade, u8)> {
        self.owned()
            .filter(|(upgrade, _)| upgrade.takes_slot())
            .map(|(upgrade, owned)| (upgrade, owned.copies))
    }

    /// Returns the kinds of ball that the player owns, in the order in which they were picked.
    pub fn balls(&self) -> impl Iterator<Item = &Upgrade> {
        self.owned().map(|(upgrade, _)| upgrade).filter(|upgrade| upgrade.is_ball())
    }

    /// Returns how many slots there are, if there is a limit.
    pub fn slots(&self) -> Option<usize> {
        Some(self.changed_by_upgrades(Stat::Slots, self.rules()?.slots.into()).max(1) as usize)
    }

    pub fn price(&self, upgrade: &Upgrade) -> u32 {
        self.rules().map_or(0, |rules| rules.prices[upgrade.rarity as usize].into())
    }

    pub fn reroll_price(&self) -> u32 {
        self.rules().map_or(0, |rules| u32::from(rules.coins.reroll) * (self.build.run.rerolls + 1))
    }

    pub fn copies_after_taking(&self, upgrade: &Upgrade) -> u8 {
        self.copies(&upgrade.id).saturating_add(1).max(self.starting_copies(upgrade))
    }

    /// Returns how many copies a new upgrade starts with. A fusion starts with as many as whichever
    /// of its parts has more.
    pub(super) fn starting_copies(&self, upgrade: &Upgrade) -> u8 {
        let replaced = upgrade.fuses.iter().filter(|_| self.rules().is_some());
        replaced.map(|part| self.copies(part)).fold(1, u8::max)
    }

    /// Returns the fusion that picking a first copy of `upgrade` would make possible, if any.
    pub fn fusion_with(&self, upgrade: &Upgrade) -> Option<&Upgrade> {
        let is_completed = |fusion: &&Upgrade| {
            // `upgrade` must be the only part that is missing.
            fusion.fuses.contains(&upgrade.id)
                && fusion.fuses.iter().all(|part| {
                    let is_missing = self.copies(part) == 0;
                    is_missing == (*part == upgrade.id)
                })
        };
        self.config.upgrades.iter().find(is_completed)
    }

    /// Returns whether the build has room for `upgrade`, and can use it.
    pub(super) fn can_take(&self, upgrade: &Upgrade, rules: &VoyageRules) -> bool {
        let copies = self.copies(&upgrade.id);
        if copies > 0 || !upgrade.takes_slot() {
            return copies < upgrade.max_copies;
        } else if upgrade.is_fusion() {
            return upgrade.fuses.iter().all(|part| self.copies(part) > 0);
        }
        // An upgrade that was picked but is no longer owned has been replaced by a fusion.
        let was_fused = self.picks().any(|picked| picked.id == upgrade.id);
        let has_slot = self.slots().is_some_and(|slots| self.slotted_upgrades().count() < slots);
        let has_ball_slot = !upgrade.is_ball() || self.balls().count() < rules.ball_slots.into();
        let can_trigger = |trigger| self.owned().any(|(owned, _)| owned.causes(trigger));
        !was_fused && has_slot && has_ball_slot && upgrade.needed_trigger().is_none_or(can_trigger)
    }

    /// Returns the cards of an upgrade offer. The opening offer has only kinds of ball.
    pub(super) fn draw_offer(&self, rules: &VoyageRules, min_rarity: Rarity) -> Vec<u8> {
        let count =
            self.changed_by_upgrades(Stat::Cards, OFFER_SIZE as i64).clamp(1, OFFER_SIZE as i64);
        self.draw(rules, count as usize, |upgrade| {
            if self.build.run.is_opening { upgrade.is_ball() } else { upgrade.rarity >= min_rarity }
        })
    }

    /// Returns the shop's cards: random upgrades, and then the supply item.
    pub(super) fn draw_shop(&self, rules: &VoyageRules) -> Vec<u8> {
        let supply =
            self.config.upgrades.iter().position(|upgrade| upgrade.kind == UpgradeKind::Supply);
        let mut cards = self.draw(rules, OFFER_SIZE - 1, |_| true);
        cards.extend(supply.map(|index| index as u8));
        cards
    }

    /// Draws `count` different upgrades. It prefers those that pass `is_wanted`, and then those
    /// that were not in the previous offer. The result depends only on the seed and the choices so
    /// far, so rewinding or reloading cannot change it.
    ///
    /// The first card prefers a new fusion, and the second an upgrade that builds on what is owned.
    fn draw(
        &self,
        rules: &VoyageRules,
        count: usize,
        is_wanted: impl Fn(&Upgrade) -> bool,
    ) -> Vec<u8> {
        let mut rng =
            Rng::new(self.build.seed ^ u64::from(self.build.run.draws + 1).rotate_right(16));
        let mut available: Vec<_> = (0..)
            .zip(&self.config.upgrades)
            .filter(|(_, upgrade)| upgrade.takes_slot() && self.can_take(upgrade, rules))
            .collect();
        let is_owned = |upgrade: &Upgrade| self.copies(&upgrade.id) > 0;
        let preferences: [&dyn Fn(&Upgrade) -> bool; OFFER_SIZE] = [
            &|upgrade| upgrade.is_fusion() && !is_owned(upgrade),
            &|upgrade| is_owned(upgrade) || self.fusion_with(upgrade).is_some(),
            &|_| true,
        ];
        let draw_card = |is_preferred: &dyn Fn(&Upgrade) -> bool| {
            let was_just_offered =
                |upgrade: &Upgrade| self.offer().any(|offered| offered.id == upgrade.id);
            let rank = |upgrade: &Upgrade| {
                (is_wanted(upgrade), !was_just_offered(upgrade), is_preferred(upgrade))
            };
            let best = available.iter().map(|(_, upgrade)| rank(upgrade)).max()?;
            // A weighted random pick: each candidate is listed once for each unit of its weight.
            let mut weighted_positions = Vec::new();
            for (position, (_, upgrade)) in available.iter().enumerate() {
                if rank(upgrade) != best {
                    continue;
                }
                // Rarity affects only the first copy. Further copies count as common.
                let rarity = if is_owned(upgrade) { Rarity::Common } else { upgrade.rarity };
                let weight = rules.rarity_weights[rarity as usize];
                weighted_positions.extend(std::iter::repeat_n(position, weight.into()));
            }
            let (index, _) = available.remove(rng.pick(&weighted_positions));
            Some(index)
        };
        preferences.into_iter().take(count).filter_map(draw_card).collect()
    }
}
