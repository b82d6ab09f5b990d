//! Voyage: a run in which the player picks an upgrade and a route after each level.
//!
//! `generator` makes a voyage from a seed and the catalogue in `assets/voyage.toml`. Its levels come
//! in pairs, and the player chooses one of each pair. An upgrade consists of `stats` and of rules.
//! Each rule applies one of the `effects` on one of the `triggers`.

mod code;
mod config;
mod descriptions;
mod effects;
mod generator;
mod levels;
mod stats;
#[cfg(test)]
mod tests;
mod triggers;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use code::VoyageCode;
pub use config::{
    Reward, Route, Rule, Stat, Trigger, Upgrade, UpgradeEffect, UpgradeFamily, VoyageConfig,
    VoyageOptions,
};
pub use descriptions::{Clause, clauses, contribution_text, stat_clause};
pub use generator::{
    CATALOGUE, Choices, DAILY_DIFFICULTY, Entry, TITLE, TITLE_FOR_TWO, UnlockRequirement, Unlocks,
    daily_date, daily_twist, generate, title,
};

use super::ModeState;
use super::hooks::{ModeHooks, STANDARD};
use crate::game::{Event, Game, Input, Phase, Rules};
use crate::level::Playlist;
use crate::rng::Rng;

/// How many routes there are to choose from, and how many upgrades are offered.
pub const ROUTES_PER_STAGE: usize = 2;
const OFFER_SIZE: usize = 3;
/// Each time that this many upgrades of one family have been picked, the whole family gets
/// stronger.
pub const SET_BONUS_SIZE: usize = 3;

/// What an upgrade's numbers are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub copies: u8,
    /// The copies plus the family's set bonus.
    pub times: u8,
}

impl Strength {
    pub const ONE: Strength = Strength { copies: 1, times: 1 };

    /// `family_picks` is how many upgrades of the same family have been picked.
    pub fn new(upgrade: &Upgrade, copies: u8, family_picks: usize) -> Strength {
        let set_bonus =
            if upgrade.is_starting_upgrade() { 0 } else { family_picks / SET_BONUS_SIZE };
        Strength { copies, times: copies.saturating_add(set_bonus.min(u8::MAX.into()) as u8) }
    }

    /// Scales a stat change. A drawback grows only with the copies, and not with the set bonus.
    pub fn of(self, stat: Stat, by: i16) -> i32 {
        i32::from(by)
            * i32::from(if stat.is_drawback(by.into()) { self.copies } else { self.times })
    }
}

/// How a voyage changes the standard rules. It is read from `assets/rules.toml`.
#[derive(Deserialize)]
pub(crate) struct VoyageTuning {
    fewer_lives: u32,
}

impl VoyageTuning {
    pub fn apply(&self, standard: Rules) -> Rules {
        Rules { lives: standard.lives - self.fewer_lives, ..standard }
    }
}

pub(crate) const VOYAGE: ModeHooks = ModeHooks {
    can_restart_level: false,
    // A voyage's goals count every brick.
    rewards_goal_counts: false,
    levels_per_stage: ROUTES_PER_STAGE,
    start: Game::take_starting_upgrades,
    stats: Game::upgraded_stats,
    after_hits: Game::use_upgrades,
    next_level: Game::begin_choosing,
    ..STANDARD
};

/// A voyage in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Voyage {
    #[serde(skip)]
    config: Arc<VoyageConfig>,
    pub(crate) build: Build,
}

/// The part of a voyage that changes during play. Upgrades are identified by their index in the
/// configuration.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Build {
    pub seed: u64,
    pub owned: Vec<OwnedUpgrade>,
    pub picks: Vec<u8>,
    pub offer: Vec<u8>,
    /// How many more upgrades the player picks before choosing a route.
    pub picks_left: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct OwnedUpgrade {
    pub(crate) upgrade: u8,
    pub copies: u8,
    /// How many levels had been cleared when the first copy was picked.
    pub since: u32,
    /// For each rule, how many times its trigger has happened since it last activated.
    pub(crate) counts: [u16; config::MAX_RULES],
    /// For each rule, the total amount that it has been credited with.
    pub done: [u32; config::MAX_RULES],
    /// For each rule, the step at which its cooldown ends.
    pub(crate) ready_at: [u32; config::MAX_RULES],
}

impl Voyage {
    pub fn config(&self) -> &VoyageConfig {
        &self.config
    }

    /// Returns the owned upgrades, in the order in which they were first picked.
    pub fn owned(&self) -> impl Iterator<Item = (&Upgrade, &OwnedUpgrade)> {
        self.build.owned.iter().map(|owned| (self.upgrade(owned.upgrade), owned))
    }

    pub fn picks(&self) -> impl Iterator<Item = &Upgrade> {
        self.build.picks.iter().map(|&index| self.upgrade(index))
    }

    /// Returns the upgrades on offer. When there are none, the player chooses a route.
    pub fn offer(&self) -> impl ExactSizeIterator<Item = &Upgrade> {
        self.build.offer.iter().map(|&index| self.upgrade(index))
    }

    pub fn picks_left(&self) -> u8 {
        self.build.picks_left
    }

    pub fn copies(&self, id: &str) -> u8 {
        self.owned().find(|(upgrade, _)| upgrade.id == id).map_or(0, |(_, owned)| owned.copies)
    }

    /// Returns how many upgrades of a family have been picked.
    pub fn family_picks(&self, family: UpgradeFamily) -> usize {
        self.picks().filter(|upgrade| upgrade.family == family).count()
    }

    pub fn strength(&self, upgrade: &Upgrade, copies: u8) -> Strength {
        Strength::new(upgrade, copies, self.family_picks(upgrade.family))
    }

    /// Returns the fusion that picking a first copy of `upgrade` would unlock, if any.
    pub fn fusion_with(&self, upgrade: &Upgrade) -> Option<&Upgrade> {
        let is_ready = |fusion: &&Upgrade| {
            fusion.fuses.contains(&upgrade.id)
                && fusion.fuses.iter().all(|part| (*part == upgrade.id) == (self.copies(part) == 0))
        };
        self.config.upgrades.iter().find(is_ready)
    }

    fn upgrade(&self, index: u8) -> &Upgrade {
        &self.config.upgrades[usize::from(index)]
    }

    /// Draws the upgrades to offer. The result depends only on the seed and the picks so far, so
    /// rewinding and playing differently cannot change it.
    ///
    /// The first slot prefers a fusion that is unlocked, and the second an upgrade that suits the
    /// build.
    fn draw_offer(&self, only: Option<UpgradeFamily>) -> Vec<u8> {
        let mut rng = Rng::new(self.build.seed ^ (self.build.picks.len() as u64 + 1) << 48);
        let is_available = |upgrade: &Upgrade| {
            self.copies(&upgrade.id) < upgrade.most
                && upgrade.fuses.iter().all(|part| self.copies(part) > 0)
        };
        let mut available: Vec<_> =
            (0..).zip(&self.config.upgrades).filter(|(_, upgrade)| is_available(upgrade)).collect();
        let preferences: [&dyn Fn(&Upgrade) -> bool; OFFER_SIZE] = [
            &|upgrade| upgrade.is_fusion() && self.copies(&upgrade.id) == 0,
            &|upgrade| {
                self.fusion_with(upgrade).is_some()
                    || self.picks().any(|owned| owned.family == upgrade.family)
            },
            &|_| true,
        ];
        let draw = |is_preferred: &dyn Fn(&Upgrade) -> bool| {
            let rank = |upgrade: &Upgrade| (only == Some(upgrade.family), is_preferred(upgrade));
            let best = available.iter().map(|(_, upgrade)| rank(upgrade)).max()?;
            let candidates: Vec<usize> =
                (0..available.len()).filter(|&index| rank(available[index].1) == best).collect();
            Some(available.remove(rng.pick(&candidates)).0)
        };
        preferences.into_iter().filter_map(draw).collect()
    }

    /// Returns this voyage with the build of one from a snapshot, or `None` if that build refers to
    /// upgrades that do not exist.
    pub(crate) fn restore(self, saved: Voyage) -> Option<Voyage> {
        let build = saved.build;
        let owned = build.owned.iter().map(|owned| &owned.upgrade);
        let mut named = owned.chain(&build.picks).chain(&build.offer);
        let all_exist = named.all(|&index| usize::from(index) < self.config.upgrades.len());
        all_exist.then_some(Voyage { build, ..self })
    }
}

impl Game {
    /// Like [`Game::new`], for a voyage.
    pub fn new_voyage(
        levels: Playlist,
        rules: Rules,
        seed: u64,
        config: Arc<VoyageConfig>,
    ) -> Game {
        let build = Build { seed, ..Build::default() };
        let voyage = Some(Voyage { config, build });
        Game::with_mode_state(levels, rules, seed, ModeState { voyage, ..ModeState::default() })
    }

    fn take_starting_upgrades(&mut self) {
        let Some(config) = self.voyage().map(|voyage| voyage.config.clone()) else { return };
        for (index, upgrade) in (0..).zip(&config.upgrades) {
            if upgrade.is_starting_upgrade() {
                self.take_upgrade(index);
            }
        }
    }

    pub fn voyage(&self) -> Option<&Voyage> {
        self.state.mode.voyage.as_ref()
    }

    /// Returns the route that is being played.
    pub fn route(&self) -> Option<&Route> {
        self.voyage()?.config.routes.get(self.state.level_index)
    }

    /// Returns the level index of each route that can be chosen next.
    pub fn next_route_levels(&self) -> [usize; ROUTES_PER_STAGE] {
        std::array::from_fn(|route| ROUTES_PER_STAGE * (self.stage() + 1) + route)
    }

    /// Returns the index of the upgrade or route that `inputs` choose, if they make a valid choice.
    pub(crate) fn choice(&self, inputs: &[Input]) -> Option<usize> {
        let choices = match self.voyage()?.build.offer.len() {
            0 => ROUTES_PER_STAGE,
            offered => offered,
        };
        inputs
            .iter()
            .filter_map(|input| input.choice)
            .map(usize::from)
            .find(|&choice| choice < choices)
    }

    /// Gives the route's reward, and makes the first offer.
    pub(crate) fn begin_choosing(&mut self) {
        let reward = self.route().and_then(|route| route.reward);
        self.add_lives(i32::from(reward == Some(Reward::Life)));
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        voyage.build.picks_left = if reward == Some(Reward::SecondPick) { 2 } else { 1 };
        let only = if let Some(Reward::Family(family)) = reward { Some(family) } else { None };
        voyage.build.offer = voyage.draw_offer(only);
        self.enter(Phase::Choosing);
    }

    pub(crate) fn choose(&mut self, inputs: &[Input]) {
        let (Some(choice), Some(voyage)) = (self.choice(inputs), &mut self.state.mode.voyage)
        else {
            return;
        };
        let Some(&picked) = voyage.build.offer.get(choice) else {
            return self.go_to_level(self.next_route_levels()[choice]);
        };
        voyage.build.picks.push(picked);
        self.take_upgrade(picked);
        self.events.push(Event::UpgradePicked);
        if let Some(voyage) = &mut self.state.mode.voyage {
            voyage.build.picks_left = voyage.build.picks_left.saturating_sub(1);
            voyage.build.offer =
                if voyage.build.picks_left > 0 { voyage.draw_offer(None) } else { Vec::new() };
        }
    }

    fn take_upgrade(&mut self, upgrade: u8) {
        let since = self.levels_cleared() as u32;
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        match voyage.build.owned.iter_mut().find(|owned| owned.upgrade == upgrade) {
            Some(owned) => owned.copies = owned.copies.saturating_add(1),
            None => voyage.build.owned.push(OwnedUpgrade {
                upgrade,
                copies: 1,
                since,
                ..OwnedUpgrade::default()
            }),
        }
        let lives = stats::sum(&voyage.upgrade(upgrade).stats, Stat::Lives);
        self.add_lives(lives);
        self.recompute_stats();
    }
}
