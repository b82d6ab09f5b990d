//! Voyage: a run in which the player picks an upgrade and a route after each level.
//!
//! `generator` makes a voyage from a seed and the catalogue in `assets/voyage.toml`. Each stage has
//! two levels, and the player chooses one. An upgrade consists of stat changes (`stats`) and rules.
//! A rule waits for a trigger (`triggers`) and then applies an effect (`effects`), often to a
//! pattern of bricks (`patterns`). `decisions` handles the choices between levels, and `offers`
//! draws the upgrade cards for them.

mod ball_effects;
mod code;
mod config;
mod decisions;
mod descent;
mod descriptions;
mod effects;
mod generator;
mod helpers;
mod levels;
mod offers;
mod patterns;
mod rules;
mod stats;
mod statuses;
#[cfg(test)]
mod tests;
mod triggers;
mod unlocks;
mod version_2;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use code::VoyageCode;
pub use config::{
    Rarity, Reward, Route, Rule, Stat, Trigger, Upgrade, UpgradeEffect, UpgradeFamily, UpgradeKind,
    VoyageConfig, VoyageOptions,
};
pub use decisions::{Choice, Decision, Earnings};
pub use descent::DANGER_LINE;
pub use descriptions::{Clause, changed_clauses, clauses, contribution_text, stat_clause};
pub use generator::{
    CATALOGUE, CatalogueEntry, DAILY_DIFFICULTY, TITLE, TITLE_FOR_TWO, VoyageSetup, daily_date,
    daily_twist, generate, title,
};
pub use patterns::Pattern;
pub use rules::VoyageRules;
pub(crate) use statuses::Mark;
pub use statuses::Status;
pub use unlocks::{UnlockRequirement, Unlocks};
pub use version_2::{SET_BONUS_SIZE, Version2Effect};

use super::ModeState;
use super::hooks::{ModeHooks, STANDARD};
use crate::game::bricks::BrickId;
use crate::game::units::seconds;
use crate::game::{Game, Rules};
use crate::level::{Effect, Playlist};

/// How many routes the player can choose from at each stage.
pub const ROUTES_PER_STAGE: usize = 2;
/// How many upgrade cards an offer normally has.
const OFFER_SIZE: usize = 3;

/// The multipliers for an upgrade's rule amounts and stat changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub copies: u8,
    /// The full multiplier: the number of copies, plus the family's set bonus in version 2.
    pub multiplier: u8,
}

impl Strength {
    pub const ONE: Strength = Strength { copies: 1, multiplier: 1 };

    /// `family_picks` is how many upgrades of the same family have been picked.
    pub fn new(upgrade: &Upgrade, copies: u8, family_picks: usize) -> Strength {
        let set_bonus =
            if upgrade.is_starting_upgrade() { 0 } else { family_picks / SET_BONUS_SIZE };
        Strength { copies, multiplier: copies.saturating_add(set_bonus.min(u8::MAX.into()) as u8) }
    }

    /// Scales a stat change. A drawback grows only with the copies, and not with the set bonus.
    pub fn scale(self, stat: Stat, by: i16) -> i32 {
        i32::from(by)
            * i32::from(if stat.is_drawback(by.into()) { self.copies } else { self.multiplier })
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
    // Voyage goals count every brick, so skip the per-brick goal points and event.
    rewards_goal_counts: false,
    levels_per_stage: ROUTES_PER_STAGE,
    start: Game::take_starting_upgrades,
    after_start: Game::offer_first_ball,
    adapt_level: stats::with_guardian_health,
    stats: Game::upgraded_stats,
    extra_ball: Game::make_helper,
    clock: |game| (STANDARD.clock)(game).filter(|_| !game.has_descent()),
    after_hits: Game::update_voyage,
    after_failure: Game::recover_from_failure,
    stage: |game| game.voyage().map_or(0, Voyage::stage),
    // The player decides after the last level whether to go on.
    ends_after_last_level: |game| game.voyage_rules().is_none(),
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
    /// Every upgrade that has been picked or bought, in order.
    pub picks: Vec<u8>,
    /// The upgrades on the cards that are being shown.
    pub offer: Vec<u8>,
    /// How many more upgrades the player picks before choosing a route.
    pub picks_left: u8,
    pub run: RunState,
}

/// The run state that was added after rules version 2. Voyages from version 2 leave it out of their
/// hash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunState {
    pub decision: Decision,
    /// Whether the player is picking the kind of ball to start with.
    pub is_opening: bool,
    pub coins: u32,
    /// How many decisions have been presented. This count is part of the next offer's random seed.
    pub draws: u32,
    /// How many times the current offer has been rerolled.
    pub rerolls: u32,
    /// The route that was taken at each stage after the first.
    pub routes: Vec<u8>,
}

/// The brick statuses and wave effects that upgrades have applied in the current level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LevelState {
    pub marks: BTreeMap<BrickId, Mark>,
    /// The steps at which the Halt and Hurry effects end.
    pub halted_until: u32,
    pub hurried_until: u32,
}

/// An upgrade that the player owns, with the counters for its rules.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct OwnedUpgrade {
    /// The upgrade's index in the configuration.
    pub(crate) upgrade: u8,
    pub copies: u8,
    /// How many levels had been cleared when the first copy was picked.
    pub levels_cleared_at_pick: u32,
    /// For each rule, how many times its trigger has happened since it last activated.
    pub(crate) counts: [u16; config::MAX_RULES],
    /// For each rule, its total contribution so far, such as bricks broken or coins given.
    pub contributions: [u32; config::MAX_RULES],
    /// For each rule, the step at which its cooldown ends.
    pub(crate) ready_at: [u32; config::MAX_RULES],
}

impl Voyage {
    pub fn config(&self) -> &VoyageConfig {
        &self.config
    }

    pub fn rules(&self) -> Option<&VoyageRules> {
        self.config.rules.as_ref()
    }

    pub fn coins(&self) -> u32 {
        self.build.run.coins
    }

    pub fn is_opening(&self) -> bool {
        self.build.run.is_opening
    }

    /// Returns the current stage, from 0. It keeps counting when an endless voyage repeats its levels.
    pub fn stage(&self) -> usize {
        self.build.run.routes.len()
    }

    pub fn stages_per_chapter(&self) -> usize {
        let chapters = self.rules().map_or(1, |rules| rules.chapter_stats.len());
        (self.config.routes.len() / ROUTES_PER_STAGE / chapters).max(1)
    }

    /// Returns the index of the level that was played at each stage so far.
    pub fn visited_levels(&self) -> impl Iterator<Item = usize> {
        // The first stage has no choice of route, and always uses route 0.
        let routes = [0].iter().chain(&self.build.run.routes).enumerate();
        routes.map(|(stage, &route)| {
            (ROUTES_PER_STAGE * stage + usize::from(route)) % self.config.routes.len()
        })
    }

    /// Returns the owned upgrades, in the order in which they were first picked.
    pub fn owned(&self) -> impl Iterator<Item = (&Upgrade, &OwnedUpgrade)> {
        self.build.owned.iter().map(|owned| (self.upgrade(owned.upgrade), owned))
    }

    pub fn picks(&self) -> impl Iterator<Item = &Upgrade> {
        self.build.picks.iter().map(|&index| self.upgrade(index))
    }

    /// Returns the upgrades on offer, or for sale.
    pub fn offer(&self) -> impl ExactSizeIterator<Item = &Upgrade> {
        self.build.offer.iter().map(|&index| self.upgrade(index))
    }

    pub fn picks_left(&self) -> u8 {
        self.build.picks_left
    }

    pub fn copies(&self, id: &str) -> u8 {
        self.owned().find(|(upgrade, _)| upgrade.id == id).map_or(0, |(_, owned)| owned.copies)
    }

    pub fn strength(&self, upgrade: &Upgrade, copies: u8) -> Strength {
        Strength::new(upgrade, copies, self.family_picks(upgrade.family))
    }

    fn upgrade(&self, index: u8) -> &Upgrade {
        &self.config.upgrades[usize::from(index)]
    }

    /// Copies the build from `saved`, which comes from a snapshot. Returns `None` if that build
    /// refers to upgrades that do not exist.
    pub(crate) fn restore(self, saved: Voyage) -> Option<Voyage> {
        let build = saved.build;
        let owned = build.owned.iter().map(|owned| &owned.upgrade);
        let mut indices = owned.chain(&build.picks).chain(&build.offer);
        let all_exist = indices.all(|&index| usize::from(index) < self.config.upgrades.len());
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

    pub(super) fn voyage_rules(&self) -> Option<&VoyageRules> {
        self.voyage()?.rules()
    }

    /// Runs Voyage's own rules for one step, after everything has moved.
    fn update_voyage(&mut self) {
        if let Some(rules) = self.voyage_rules() {
            let longest_floor = seconds(rules.longest_floor.into());
            self.fade_helpers();
            self.update_statuses();
            self.lower_wave();
            for player in &mut self.state.players {
                player.effects.limit(Effect::Floor, longest_floor);
            }
        }
        self.run_upgrade_rules();
    }
}
