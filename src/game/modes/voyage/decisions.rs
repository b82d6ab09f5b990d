//! What the player decides between two levels: upgrades, purchases, the route, and whether to go on
//! after a win.

use serde::{Deserialize, Serialize};

use super::{OwnedUpgrade, ROUTES_PER_STAGE, Rarity, Reward, Stat, Upgrade, Voyage, stats};
use crate::game::{Event, Game, Input, Phase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    #[default]
    Upgrade,
    Shop,
    Route,
    /// The voyage is won. The first card ends the run, and the second continues it endlessly.
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Takes the card with this index.
    Card(u8),
    /// Skips an offer, or leaves the shop.
    Skip,
    Reroll,
}

/// The coins that a level has earned: for its best combo, for losing no life, and for beating par.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earnings {
    pub combo: u32,
    pub flawless: u32,
    pub quick: u32,
}

impl Choice {
    pub const END_VOYAGE: Choice = Choice::Card(0);
    pub const GO_ON: Choice = Choice::Card(1);
    const SKIP_CODE: u8 = 100;
    const REROLL_CODE: u8 = 101;

    /// Returns the value for [`Input::choice`].
    pub fn code(self) -> u8 {
        match self {
            Choice::Card(index) => index,
            Choice::Skip => Choice::SKIP_CODE,
            Choice::Reroll => Choice::REROLL_CODE,
        }
    }

    fn from_code(code: u8) -> Choice {
        match code {
            Choice::SKIP_CODE => Choice::Skip,
            Choice::REROLL_CODE => Choice::Reroll,
            index => Choice::Card(index),
        }
    }
}

impl Earnings {
    pub fn total(self) -> u32 {
        self.combo + self.flawless + self.quick
    }
}

impl Game {
    /// Returns whether the player can make this choice now.
    pub fn allows_choice(&self, choice: Choice) -> bool {
        let Some(voyage) = self.voyage().filter(|_| self.state.phase == Phase::Choosing) else {
            return false;
        };
        let can_decline = voyage.rules().is_some() && !voyage.build.run.is_opening;
        let offered = |index: u8| voyage.offer().nth(index.into());
        match (voyage.decision(), choice) {
            (Decision::Upgrade, Choice::Card(index)) => offered(index).is_some(),
            (Decision::Shop, Choice::Card(index)) => offered(index).is_some_and(|upgrade| {
                voyage.price(upgrade) <= voyage.coins() && !self.gives_unusable_life(upgrade)
            }),
            (Decision::Upgrade | Decision::Shop, Choice::Skip) => can_decline,
            (Decision::Upgrade | Decision::Shop, Choice::Reroll) => {
                can_decline && voyage.reroll_price() <= voyage.coins()
            }
            (Decision::Route, Choice::Card(index)) => usize::from(index) < ROUTES_PER_STAGE,
            (Decision::Ending, _) => choice == Choice::END_VOYAGE || choice == Choice::GO_ON,
            (Decision::Route, Choice::Skip | Choice::Reroll) => false,
        }
    }

    /// Returns whether an upgrade gives a life that the player has no room for.
    pub fn gives_unusable_life(&self, upgrade: &Upgrade) -> bool {
        stats::total_change(&upgrade.stats, Stat::Lives) > 0 && self.has_most_lives()
    }

    pub fn has_most_lives(&self) -> bool {
        self.state.lives >= self.player().stats.most_lives
    }

    /// Returns the level index of each route that can be chosen next.
    pub fn next_route_levels(&self) -> [usize; ROUTES_PER_STAGE] {
        std::array::from_fn(|route| {
            (ROUTES_PER_STAGE * (self.stage() + 1) + route) % self.levels.len()
        })
    }

    /// Returns the coins that the current level gives if it is cleared now.
    pub fn earnings(&self) -> Earnings {
        let Some(coins) = self.voyage_rules().map(|rules| rules.coins) else {
            return Earnings::default();
        };
        let totals = self.state.level_totals;
        let combo_coins = totals.best_combo / u32::from(coins.combo_per_coin);
        Earnings {
            combo: combo_coins.min(coins.most_for_combo.into()),
            flawless: if totals.lives_lost == 0 { coins.flawless.into() } else { 0 },
            quick: if totals.play_steps <= self.par() { coins.quick.into() } else { 0 },
        }
    }

    /// Returns the first valid choice in `inputs`.
    pub(crate) fn choice(&self, inputs: &[Input]) -> Option<Choice> {
        let mut choices = inputs.iter().filter_map(|input| input.choice).map(Choice::from_code);
        choices.find(|&choice| self.allows_choice(choice))
    }

    /// Offers a kind of ball before the first serve.
    pub(super) fn offer_first_ball(&mut self) {
        let Some(voyage) = self.state.mode.voyage.as_mut() else { return };
        let is_offered_ball =
            |upgrade: &Upgrade| upgrade.is_ball() && !upgrade.is_starting_upgrade();
        if voyage.rules().is_some() && voyage.config.upgrades.iter().any(is_offered_ball) {
            voyage.build.run.is_opening = true;
            voyage.build.picks_left = 1;
            self.enter(Phase::Choosing);
            self.offer_upgrades();
        }
    }

    /// Gives the level's coins and its route's reward, and presents the first decision.
    pub(crate) fn begin_choosing(&mut self) {
        let reward = self.reward();
        let route_coins = match self.voyage_rules() {
            Some(rules) if reward == Some(Reward::Coins) => rules.coins.route,
            _ => 0,
        };
        self.add_coins(self.earnings().total() + u32::from(route_coins));
        self.add_lives(i32::from(reward == Some(Reward::Life)));
        let guardian_lives = match self.voyage_rules() {
            Some(rules) if self.level.guardian.is_some() => rules.guardian_lives,
            _ => 0,
        };
        self.add_lives(guardian_lives.into());
        self.enter(Phase::Choosing);
        let has_just_won = self.voyage_rules().is_some() && self.levels_cleared() == self.stages();
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        voyage.build.picks_left = if reward == Some(Reward::SecondPick) { 2 } else { 1 };
        if has_just_won {
            voyage.present(Decision::Ending, Vec::new());
        } else {
            self.offer_upgrades();
        }
    }

    /// Applies the first valid choice in `inputs`, if there is one.
    pub(crate) fn choose(&mut self, inputs: &[Input]) {
        let Some(choice) = self.choice(inputs) else { return };
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        match (voyage.decision(), choice) {
            (Decision::Route, Choice::Card(route)) => return self.take_route(route.into()),
            (Decision::Ending, Choice::END_VOYAGE) => self.enter(Phase::Won),
            (Decision::Ending, _) => self.offer_upgrades(),
            (Decision::Shop, Choice::Card(index)) => {
                let bought = voyage.build.offer.remove(index.into());
                voyage.build.run.coins -= voyage.price(voyage.upgrade(bought));
                self.pick(bought);
            }
            (Decision::Shop | Decision::Route, Choice::Skip) => {
                voyage.present(Decision::Route, Vec::new())
            }
            (Decision::Upgrade, Choice::Card(index)) => {
                let picked = voyage.build.offer[usize::from(index)];
                self.pick(picked);
                self.finish_pick();
            }
            (Decision::Upgrade, Choice::Skip) => self.skip_pick(),
            (_, Choice::Reroll) => self.reroll(),
        }
        self.events.push(Event::ChoiceMade);
    }

    pub(super) fn add_coins(&mut self, coins: u32) {
        if let Some(voyage) = &mut self.state.mode.voyage {
            voyage.build.run.coins = voyage.build.run.coins.saturating_add(coins);
        }
    }

    /// Returns the reward of the level that has just been cleared.
    fn reward(&self) -> Option<Reward> {
        self.route().and_then(|route| route.reward)
    }

    fn offer_upgrades(&mut self) {
        let reward = self.reward();
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        let cards = match (voyage.rules(), reward) {
            (Some(rules), Some(Reward::RareOffer)) => voyage.draw_offer(rules, Rarity::Rare),
            (Some(rules), _) => voyage.draw_offer(rules, Rarity::Common),
            (None, Some(Reward::Family(family))) => voyage.draw_version_2_offer(Some(family)),
            (None, _) => voyage.draw_version_2_offer(None),
        };
        if !cards.is_empty() {
            voyage.present(Decision::Upgrade, cards);
        } else if voyage.rules().is_some() {
            // With nothing left to offer, the player gets the coins for a skip.
            self.skip_pick();
        } else {
            voyage.present(Decision::Route, cards);
        }
    }

    fn open_shop(&mut self) {
        if let Some(voyage) = &mut self.state.mode.voyage
            && let Some(rules) = voyage.rules()
        {
            voyage.present(Decision::Shop, voyage.draw_shop(rules));
        }
    }

    fn reroll(&mut self) {
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        let rerolls = voyage.build.run.rerolls + 1;
        voyage.build.run.coins -= voyage.reroll_price();
        if voyage.decision() == Decision::Shop {
            self.open_shop()
        } else {
            self.offer_upgrades()
        }
        // Presenting the new cards has reset the count.
        if let Some(voyage) = &mut self.state.mode.voyage {
            voyage.build.run.rerolls = rerolls;
        }
    }

    fn skip_pick(&mut self) {
        self.add_coins(self.voyage_rules().map_or(0, |rules| rules.coins.skip.into()));
        self.finish_pick();
    }

    /// Moves on to the next pick, or else to the first level, the shop or the choice of route.
    fn finish_pick(&mut self) {
        let next_stage = self.stage() + 1;
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        voyage.build.picks_left = voyage.build.picks_left.saturating_sub(1);
        if voyage.build.picks_left > 0 {
            self.offer_upgrades();
        } else if voyage.has_shop_before(next_stage) && !voyage.build.run.is_opening {
            self.open_shop();
        } else {
            voyage.present(Decision::Route, Vec::new());
            if voyage.build.run.is_opening {
                voyage.build.run.is_opening = false;
                self.go_to_level(0);
            }
        }
    }

    fn take_route(&mut self, route: usize) {
        let index = self.next_route_levels()[route];
        if let Some(voyage) = &mut self.state.mode.voyage {
            voyage.build.run.routes.push(route as u8);
        }
        self.go_to_level(index);
    }

    /// Records the player's pick and takes the upgrade. Then removes the cards that can no longer
    /// be taken.
    fn pick(&mut self, upgrade: u8) {
        if let Some(voyage) = &mut self.state.mode.voyage {
            voyage.build.picks.push(upgrade);
        }
        self.take_upgrade(upgrade);
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        // A purchase can fill the last slot, or use up a part of a fusion that is also for sale.
        if let Some(rules) = voyage.rules() {
            let still_possible = voyage
                .build
                .offer
                .iter()
                .filter(|&&index| voyage.can_take(voyage.upgrade(index), rules));
            voyage.build.offer = still_possible.copied().collect();
        }
    }

    /// Adds a copy of an upgrade to the build, and applies its stats. A fusion replaces its two
    /// parts, except in version 2.
    pub(super) fn take_upgrade(&mut self, index: u8) {
        let levels_cleared_at_pick = self.levels_cleared() as u32;
        let Some(voyage) = &mut self.state.mode.voyage else { return };
        let config = voyage.config.clone();
        let upgrade = &config.upgrades[usize::from(index)];
        let copies = voyage.starting_copies(upgrade);
        let owned = &mut voyage.build.owned;
        match owned.iter_mut().find(|owned| owned.upgrade == index) {
            Some(owned) => owned.copies = owned.copies.saturating_add(1),
            None => owned.push(OwnedUpgrade {
                upgrade: index,
                copies,
                levels_cleared_at_pick,
                ..OwnedUpgrade::default()
            }),
        }
        if config.rules.is_some() {
            owned.retain(|owned| {
                !upgrade.fuses.contains(&config.upgrades[usize::from(owned.upgrade)].id)
            });
        }
        self.recompute_stats();
        self.add_lives(stats::total_change(&upgrade.stats, Stat::Lives));
    }
}

impl Voyage {
    pub fn decision(&self) -> Decision {
        self.build.run.decision
    }

    /// Returns whether the shop opens before this stage, as it does before each guardian.
    pub fn has_shop_before(&self, stage: usize) -> bool {
        self.rules().is_some() && (stage + 1).is_multiple_of(self.stages_per_chapter())
    }

    /// Makes `decision` the current one. `cards` are the indices of the upgrades on offer.
    fn present(&mut self, decision: Decision, cards: Vec<u8>) {
        let run = &mut self.build.run;
        run.decision = decision;
        run.draws += 1;
        run.rerolls = 0;
        self.build.offer = cards;
    }
}
