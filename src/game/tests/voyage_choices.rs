//! The decisions between the levels of a voyage.

use super::*;
use crate::game::voyage::{self, CATALOGUE, Choice, Decision, Upgrade, Voyage, VoyageSetup};
use crate::rng::Rng;

fn new_voyage(seed: u64) -> Game {
    let (set, config) = voyage::generate(seed, &VoyageSetup::shared(true));
    Game::new_voyage(
        set.levels.into(),
        Rules::new(Mode::Voyage, Difficulty::Normal),
        seed,
        config.into(),
    )
}

impl Game {
    fn expect_voyage(&self) -> &Voyage {
        self.voyage().unwrap()
    }

    fn offered_ids(&self) -> Vec<String> {
        self.expect_voyage().offer().map(|upgrade| upgrade.id.clone()).collect()
    }

    fn make_choice(&mut self, choice: Choice) -> &mut Game {
        assert!(self.allows_choice(choice), "{choice:?} at {:?}", self.expect_voyage().decision());
        self.step(&[Input { choice: Some(choice.code()), ..IDLE }]);
        self
    }

    /// Clears the level after playing it for `steps`, and goes on to the first decision.
    fn clear_after(&mut self, steps: u32) -> &mut Game {
        self.run_with(FIRE, steps);
        self.clear_level();
        self.run_with(FIRE, RESULTS_SKIP_DELAY_STEPS);
        self
    }

    /// Takes the first card or leaves the shop, and clears each level, until `is_done` holds.
    fn advance_until(&mut self, is_done: impl Fn(&Game) -> bool) -> &mut Game {
        while !is_done(self) {
            match (self.phase(), self.expect_voyage().decision()) {
                (Phase::Choosing, Decision::Shop) => self.make_choice(Choice::Skip),
                (Phase::Choosing, _) => self.make_choice(Choice::Card(0)),
                _ => self.clear_after(1),
            };
        }
        self
    }

    fn is_deciding(&self, decision: Decision) -> bool {
        self.phase() == Phase::Choosing && self.expect_voyage().decision() == decision
    }

    /// Puts an upgrade on the first card, and takes it.
    fn force_pick(&mut self, id: &str) -> &mut Game {
        let index = self
            .expect_voyage()
            .config()
            .upgrades
            .iter()
            .position(|upgrade| upgrade.id == id)
            .unwrap();
        let build = &mut self.state.mode.voyage.as_mut().unwrap().build;
        build.offer = vec![index as u8];
        build.picks_left = 2;
        self.make_choice(Choice::Card(0))
    }

    fn set_coins(&mut self, coins: u32) -> &mut Game {
        self.state.mode.voyage.as_mut().unwrap().build.run.coins = coins;
        self
    }
}

fn at_first_offer(steps: u32) -> Game {
    let mut game = new_voyage(7);
    game.make_choice(Choice::Card(0)).clear_after(steps);
    game
}

#[test]
fn a_voyage_opens_with_three_kinds_of_ball_of_which_one_must_be_taken() {
    let mut game = new_voyage(7);
    assert_eq!(
        game.expect_voyage()
            .offer()
            .filter(|upgrade| upgrade.is_ball() && !upgrade.is_fusion())
            .count(),
        3
    );
    assert_eq!(game.levels_cleared(), 0);
    assert!(!game.allows_choice(Choice::Skip));
    game.make_choice(Choice::Card(2));
    assert_eq!(game.phase(), Phase::Serve);
    assert_eq!(game.level_index(), 0);
    assert_eq!(game.expect_voyage().balls().count(), 1);
}

#[test]
fn an_offer_and_its_rerolls_depend_on_neither_play_nor_reloading() {
    let mut quick = at_first_offer(1);
    let mut reloaded = new_voyage(7).restore(&at_first_offer(400).snapshot()).unwrap();
    let first = quick.offered_ids();
    assert_eq!(first, reloaded.offered_ids());
    let [second, other] = [&mut quick, &mut reloaded]
        .map(|game| game.set_coins(9).make_choice(Choice::Reroll).offered_ids());
    assert_eq!(second, other);
    assert!(second.iter().all(|id| !first.contains(id)));
}

#[test]
fn each_reroll_costs_more_and_a_skip_gives_coins() {
    let mut game = at_first_offer(1);
    game.set_coins(12).make_choice(Choice::Reroll).make_choice(Choice::Reroll);
    assert_eq!(game.expect_voyage().coins(), 0);
    assert!(!game.allows_choice(Choice::Reroll));
    game.make_choice(Choice::Skip);
    assert_eq!(game.expect_voyage().coins(), 6);
    assert!(game.is_deciding(Decision::Route));
}

#[test]
fn a_level_gives_coins_for_its_combo_for_beating_par_and_for_losing_no_life() {
    let mut game = new_voyage(7);
    game.make_choice(Choice::Card(0)).state.level_totals.best_combo = 9;
    assert_eq!(game.clone().clear_after(1).expect_voyage().coins(), 2 + 2 + 2);
    game.state.level_totals =
        Totals { lives_lost: 1, play_steps: game.par() + 1, ..Totals::default() };
    assert_eq!(game.clear_after(1).expect_voyage().coins(), 0);
}

#[test]
fn a_fusion_is_offered_once_both_parts_are_owned_and_replaces_them() {
    let mut game = new_voyage(7);
    game.force_pick("fire").force_pick("fire").force_pick("fire");
    game.state.mode.voyage.as_mut().unwrap().build.run.is_opening = false;
    assert_eq!(game.force_pick("frost").offered_ids()[0], "steam");
    game.make_choice(Choice::Card(0));
    let build: Vec<_> = game
        .expect_voyage()
        .slotted_upgrades()
        .map(|(upgrade, copies)| (upgrade.id.as_str(), copies))
        .collect();
    assert_eq!(build, [("steam", 3)]);
}

#[test]
fn the_shop_comes_before_each_guardian_and_sells_only_what_the_player_can_pay_for_and_use() {
    let mut game = new_voyage(7);
    game.advance_until(|game| game.is_deciding(Decision::Shop));
    assert!(
        game.next_route_levels().iter().all(|&index| game.levels().level(index).guardian.is_some())
    );
    assert_eq!(game.offered_ids()[2], "spare");
    let lives = game.lives();
    assert!(!game.set_coins(29).allows_choice(Choice::Card(2)));
    let mut at_limit = game.set_coins(31).clone();
    game.make_choice(Choice::Card(2));
    assert_eq!(game.lives(), lives + 1);
    assert_eq!(game.expect_voyage().coins(), 1);
    assert_eq!(game.offered_ids().len(), 2);
    at_limit.add_lives(9);
    assert!(!at_limit.allows_choice(Choice::Card(2)));
}

#[test]
fn random_choices_never_exceed_the_slots_or_offer_an_upgrade_that_cannot_act() {
    let mut rng = Rng::new(1);
    let mut game = new_voyage(3);
    let mut most_slots = 0;
    while game.stage() < 30 {
        if game.phase() != Phase::Choosing {
            game.clear_after(1).set_coins(60);
        }
        let voyage = game.expect_voyage();
        let can_act = |upgrade: &Upgrade| {
            let is_caused = |trigger| voyage.owned().any(|(owned, _)| owned.causes(trigger));
            voyage.copies(&upgrade.id) > 0 || upgrade.needed_trigger().is_none_or(is_caused)
        };
        assert!(voyage.offer().all(can_act));
        assert!(voyage.balls().count() <= 2);
        most_slots = most_slots.max(voyage.slotted_upgrades().count());
        let choices =
            [Choice::Card(0), Choice::Card(1), Choice::Card(2), Choice::Skip, Choice::Reroll];
        let choice =
            if game.is_deciding(Decision::Ending) { Choice::GO_ON } else { rng.pick(&choices) };
        game.step(&[Input { choice: Some(choice.code()), ..IDLE }]);
    }
    assert_eq!(most_slots, usize::from(CATALOGUE.rules.slots));
}

#[test]
fn after_a_win_the_player_can_finish_or_go_on_through_harder_levels() {
    let mut game = new_voyage(7);
    game.advance_until(|game| game.is_deciding(Decision::Ending));
    assert!(game.has_won());
    assert!(!game.is_finished());
    assert_eq!(game.clone().make_choice(Choice::END_VOYAGE).phase(), Phase::Won);

    let hardness = game.player().stats.hardness;
    let last_guardian: u16 = game.level().phases().iter().sum();
    game.make_choice(Choice::GO_ON).advance_until(|game| game.stage() == 29);
    assert!(game.has_won());
    assert_eq!(game.levels_cleared(), 29);
    assert!(game.player().stats.hardness > hardness);
    assert!(game.level().phases().iter().sum::<u16>() > last_guardian / 2);
    assert_eq!(new_voyage(7).restore(&game.snapshot()).unwrap().hash(), game.hash());
}
