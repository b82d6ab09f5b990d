//! A voyage: the upgrades that are held, and the choices between levels.
//!
//! Its levels come in pairs, of which one is played. An upgrade is some [stats](refit) and some
//! rules, each of which does a [deed](deeds) at a [trigger](triggers).

mod charter;
mod deeds;
mod refit;
mod triggers;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use charter::{Charter, Deed, Family, Reward, Rule, Stat, Terms, Trigger, Upgrade, Way};

use super::{Event, Game, Input, Phase, Rules};
use crate::rng::Rng;

/// How many ways on there are, and how many upgrades are offered.
pub const WAYS: usize = 2;
const OFFERED: usize = 3;
/// Each time that so many of a family have been picked, all of that family grow.
pub const KIN: usize = 3;

/// What an upgrade's numbers are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub copies: u8,
    pub times: u8,
}

impl Strength {
    pub const ONE: Strength = Strength { copies: 1, times: 1 };

    /// With `kin` of its family picked.
    pub fn new(upgrade: &Upgrade, copies: u8, kin: usize) -> Strength {
        let bond = if upgrade.is_fitted() { 0 } else { kin / KIN };
        Strength { copies, times: copies.saturating_add(bond.min(u8::MAX.into()) as u8) }
    }

    /// A price grows only with the copies.
    pub fn of(self, stat: Stat, by: i16) -> i32 {
        i32::from(by) * i32::from(if stat.is_price(by.into()) { self.copies } else { self.times })
    }
}

#[derive(Clone, Debug)]
pub struct Voyage {
    charter: Arc<Charter>,
    /// As they are with no upgrades.
    rules: Rules,
    pub(super) build: Build,
}

/// All of a voyage that changes. Upgrades are named by their place in the charter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Build {
    pub seed: u64,
    pub held: Vec<Held>,
    pub picks: Vec<u8>,
    pub offer: Vec<u8>,
    /// How many more are to be picked before the way on.
    pub picks_left: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Held {
    pub(super) upgrade: u8,
    pub copies: u8,
    /// How many levels had been cleared when the first came.
    pub since: u32,
    /// For each rule: its triggers since it last acted, and how much it has done in all.
    pub(super) counts: [u16; charter::MAX_RULES],
    pub done: [u32; charter::MAX_RULES],
    /// The step from which each may act again.
    pub(super) ready_at: [u32; charter::MAX_RULES],
}

impl Voyage {
    pub fn charter(&self) -> &Charter {
        &self.charter
    }

    /// In the order that they came.
    pub fn held(&self) -> impl Iterator<Item = (&Upgrade, &Held)> {
        self.build.held.iter().map(|held| (self.upgrade(held.upgrade), held))
    }

    pub fn picks(&self) -> impl Iterator<Item = &Upgrade> {
        self.build.picks.iter().map(|&index| self.upgrade(index))
    }

    /// What there is to pick from. When there is nothing, a way on is to be chosen.
    pub fn offer(&self) -> impl ExactSizeIterator<Item = &Upgrade> {
        self.build.offer.iter().map(|&index| self.upgrade(index))
    }

    pub fn picks_left(&self) -> u8 {
        self.build.picks_left
    }

    pub fn copies(&self, id: &str) -> u8 {
        self.held().find(|(upgrade, _)| upgrade.id == id).map_or(0, |(_, held)| held.copies)
    }

    /// How many of a family have been picked.
    pub fn kin(&self, family: Family) -> usize {
        self.picks().filter(|upgrade| upgrade.family == family).count()
    }

    pub fn strength(&self, upgrade: &Upgrade, copies: u8) -> Strength {
        Strength::new(upgrade, copies, self.kin(upgrade.family))
    }

    /// The fusion that a first `upgrade` would bring on offer, if there is one.
    pub fn fusion_with(&self, upgrade: &Upgrade) -> Option<&Upgrade> {
        let is_ready = |fusion: &&Upgrade| {
            fusion.fuses.contains(&upgrade.id)
                && fusion.fuses.iter().all(|part| (*part == upgrade.id) == (self.copies(part) == 0))
        };
        self.charter.upgrades.iter().find(is_ready)
    }

    fn upgrade(&self, index: u8) -> &Upgrade {
        &self.charter.upgrades[usize::from(index)]
    }

    /// It depends on the seed and the picks so far, and not on the play, which a rewind could change.
    /// A fusion that is ready is sure to be in it, and one place favours the build.
    fn draw_offer(&self, only: Option<Family>) -> Vec<u8> {
        let mut rng = Rng::new(self.build.seed ^ (self.build.picks.len() as u64 + 1) << 48);
        let is_open = |upgrade: &Upgrade| {
            self.copies(&upgrade.id) < upgrade.most
                && upgrade.fuses.iter().all(|part| self.copies(part) > 0)
        };
        let mut open = Vec::from_iter(
            (0..).zip(&self.charter.upgrades).filter(|(_, upgrade)| is_open(upgrade)),
        );
        let wishes: [&dyn Fn(&Upgrade) -> bool; OFFERED] = [
            &|upgrade| upgrade.is_fusion() && self.copies(&upgrade.id) == 0,
            &|upgrade| {
                self.fusion_with(upgrade).is_some()
                    || self.picks().any(|held| held.family == upgrade.family)
            },
            &|_| true,
        ];
        let draw = |wish: &dyn Fn(&Upgrade) -> bool| {
            let rank = |upgrade: &Upgrade| (only == Some(upgrade.family), wish(upgrade));
            let best = open.iter().map(|(_, upgrade)| rank(upgrade)).max()?;
            let places =
                Vec::from_iter((0..open.len()).filter(|&place| rank(open[place].1) == best));
            Some(open.remove(rng.pick(&places)).0)
        };
        wishes.into_iter().filter_map(draw).collect()
    }

    /// Whether a build from a snapshot names only upgrades that there are.
    pub(super) fn fits(&self, build: &Build) -> bool {
        let mut named =
            build.held.iter().map(|held| &held.upgrade).chain(&build.picks).chain(&build.offer);
        named.all(|&index| usize::from(index) < self.charter.upgrades.len())
    }
}

impl Game {
    /// Makes a voyage of a game that is new.
    pub fn with_charter(mut self, charter: Option<Arc<Charter>>) -> Game {
        let Some(charter) = charter else { return self };
        let build = Build { seed: self.start.seed, ..Build::default() };
        self.voyage = Some(Voyage { charter: charter.clone(), rules: self.rules, build });
        for (index, _) in (0..).zip(&charter.upgrades).filter(|(_, it)| it.is_fitted()) {
            self.take_upgrade(index);
        }
        self.start_level(self.start.seed);
        self
    }

    pub fn voyage(&self) -> Option<&Voyage> {
        self.voyage.as_ref()
    }

    /// How many levels have been left behind. It is [`level_index`](Self::level_index) but on a voyage.
    pub fn stage(&self) -> usize {
        self.level_index / self.ways()
    }

    pub fn stages(&self) -> usize {
        self.levels.len() / self.ways()
    }

    fn ways(&self) -> usize {
        if self.voyage.is_some() { WAYS } else { 1 }
    }

    /// The way that is being played.
    pub fn way(&self) -> Option<&Way> {
        self.voyage.as_ref()?.charter.ways.get(self.level_index)
    }

    /// The indices of the levels that the ways on lead to.
    pub fn ways_on(&self) -> [usize; WAYS] {
        std::array::from_fn(|way| WAYS * (self.stage() + 1) + way)
    }

    /// The index of the upgrade or the way that `inputs` choose, if they do.
    pub(super) fn choice(&self, inputs: &[Input]) -> Option<usize> {
        let choices = match self.voyage.as_ref()?.build.offer.len() {
            0 => WAYS,
            offered => offered,
        };
        inputs
            .iter()
            .filter_map(|input| input.choice)
            .map(usize::from)
            .find(|&choice| choice < choices)
    }

    /// Pays the way's reward, and makes the first offer.
    pub(super) fn begin_choosing(&mut self) {
        let reward = self.way().and_then(|way| way.reward);
        self.add_lives(i32::from(reward == Some(Reward::Life)));
        let Some(voyage) = &mut self.voyage else { return };
        voyage.build.picks_left = if reward == Some(Reward::SecondPick) { 2 } else { 1 };
        let only = if let Some(Reward::Family(family)) = reward { Some(family) } else { None };
        voyage.build.offer = voyage.draw_offer(only);
        self.enter(Phase::Choosing);
    }

    pub(super) fn choose(&mut self, inputs: &[Input]) {
        let (Some(choice), Some(voyage)) = (self.choice(inputs), &mut self.voyage) else { return };
        let Some(&picked) = voyage.build.offer.get(choice) else {
            return self.go_to_level(self.ways_on()[choice]);
        };
        voyage.build.picks.push(picked);
        self.take_upgrade(picked);
        self.events.push(Event::Picked);
        if let Some(voyage) = &mut self.voyage {
            voyage.build.picks_left = voyage.build.picks_left.saturating_sub(1);
            voyage.build.offer =
                if voyage.build.picks_left > 0 { voyage.draw_offer(None) } else { Vec::new() };
        }
    }

    fn take_upgrade(&mut self, upgrade: u8) {
        let since = self.levels_cleared() as u32;
        let Some(voyage) = &mut self.voyage else { return };
        match voyage.build.held.iter_mut().find(|held| held.upgrade == upgrade) {
            Some(held) => held.copies = held.copies.saturating_add(1),
            None => voyage.build.held.push(Held { upgrade, copies: 1, since, ..Held::default() }),
        }
        let lives = refit::sum(&voyage.upgrade(upgrade).stats, Stat::Lives);
        self.add_lives(lives);
        self.refit();
    }
}
