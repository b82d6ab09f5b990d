//! Random play, with the invariants checked after every step.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use strum::VariantArray;

use super::random::{random_input, random_level, random_rules};
use crate::game::units::{FIELD, seconds};
use crate::game::voyage::{CATALOGUE, ROUTES_PER_STAGE, UpgradeEffect, VoyageSetup};
use crate::game::{Event, Game, Input, MAX_PLAYERS, Rules, Surface, voyage};
use crate::level;
use crate::level::{Bonus, Brick, Effect, Species};
use crate::rng::Rng;

/// The most ball-steps that one game may use, so that the test covers many games. A ball-step is
/// one ball moving for one step.
const MAX_BALL_STEPS_PER_GAME: u64 = 1_000_000;

/// Plays random games until the balls have moved for this many steps in total.
fn soak(total_ball_steps: u64) {
    let mut ball_steps = 0;
    let mut games = 0;
    let mut most_balls = 0;
    let mut guardians_defeated = 0;
    let mut events_seen = HashSet::new();
    let mut enemies_hit = HashSet::new();
    let mut bricks_hit = HashSet::new();
    let mut bonuses_caught = HashSet::new();
    while ball_steps < total_ball_steps {
        let mut rng = Rng::new(games);
        let levels = [random_level(&mut rng), random_level(&mut rng)];
        assert_eq!(level::read(&level::write("", &levels)).unwrap().levels, levels, "game {games}");
        let mut game = Game::new(levels.into(), random_rules(&mut rng), games);
        let initial = game.clone();
        let mut inputs = [Input::default(); MAX_PLAYERS];
        let ball_step_limit = ball_steps + MAX_BALL_STEPS_PER_GAME.min(total_ball_steps / 40);

        while !game.is_finished() && game.steps() < seconds(60) && ball_steps < ball_step_limit {
            inputs = inputs.map(|last| random_input(&mut rng, &game, last));
            ball_steps += game.balls().len() as u64;
            game.step(&inputs);
            assert_eq!(game.check_invariants(), Ok(()), "game {games}");
            for &event in game.events() {
                events_seen.insert(discriminant(&event));
                match event {
                    Event::Hit { surface: Surface::Brick(brick, _), .. } => {
                        bricks_hit.insert(brick);
                    }
                    Event::Hit { surface: Surface::Enemy(species, _), .. } => {
                        enemies_hit.insert(species);
                    }
                    Event::Caught { bonus, .. } => {
                        bonuses_caught.insert(bonus);
                    }
                    Event::GuardianFell(_) => guardians_defeated += 1,
                    Event::BallLost(ball) => {
                        assert!(ball.x >= 0);
                        assert!(ball.right() <= FIELD.w);
                    }
                    _ => {}
                }
            }
        }
        let restored = initial.restore(&game.snapshot());
        assert_eq!(restored.map(|game| game.snapshot()), Some(game.snapshot()), "game {games}");
        let remaining = game.bricks().iter().filter(|(_, block, _)| block.brick.must_break());
        assert_eq!(game.bricks().left() as usize, remaining.count(), "game {games}");
        most_balls = game.run_totals().most_balls.max(most_balls);
        games += 1;
    }
    println!("{ball_steps} ball-steps in {games} games, with up to {most_balls} balls");
    // A Mystery bonus is reported as the bonus that it became.
    assert_eq!(bonuses_caught.len(), Bonus::LEGEND.len() - 1);
    // Balls pass through the two kinds of portal, and never hit them.
    assert_eq!(bricks_hit.len(), Brick::LEGEND.len() - 2);
    assert_eq!(enemies_hit.len(), Species::VARIANTS.len());
    for event in [
        Event::Warped { from: FIELD, to: FIELD },
        Event::Switched(FIELD),
        Event::Loosened(FIELD),
        Event::GoalCounted(FIELD),
        Event::PhaseWon,
        Event::Parried(FIELD),
        Event::PaddleHurt(Effect::Frozen, FIELD),
        Event::ArmourCracked(FIELD),
        Event::GuardianBeaten,
        Event::PartBroke { index: 0, rect: FIELD },
        Event::Scored(0),
    ] {
        assert!(events_seen.contains(&discriminant(&event)), "{event:?}");
    }
    assert!(guardians_defeated > 0);
}

/// Plays voyages that start with many upgrades. Every third seed also randomises their strengths.
/// Returns the kinds of effect that the upgrades had.
fn soak_upgrades(seeds: impl Iterator<Item = u64>) -> HashSet<Discriminant<UpgradeEffect>> {
    let mut effects_seen = HashSet::new();
    for seed in seeds {
        let mut rng = Rng::new(seed);
        let mut choices = VoyageSetup::shared(true);
        choices.options.tier = if seed % 4 == 3 { CATALOGUE.tiers.len() as u8 - 1 } else { 0 };
        let (mut set, mut voyage_config) = voyage::generate(seed, &choices);
        let owned_percent = rng.range(10..=90);
        for upgrade in &mut voyage_config.upgrades {
            if rng.percent(owned_percent) {
                // A `max_copies` of 0 makes the player start with the upgrade.
                upgrade.max_copies = 0;
            }
            if seed % 3 == 0 {
                for rule in &mut upgrade.rules {
                    rule.every = 1;
                    rule.by = rng.bits() as u8;
                }
                for (_, amount) in &mut upgrade.stats {
                    *amount = rng.bits() as i16;
                }
            }
        }
        // Start at the levels of a random stage, since the test plays only 25 seconds.
        set.levels.rotate_left(ROUTES_PER_STAGE * rng.index(CATALOGUE.stages().count()));
        if seed % 2 == 0 {
            for level in set.levels.iter_mut().step_by(4) {
                *level = random_level(&mut rng);
            }
        }
        let rules = Rules { versus: None, ..random_rules(&mut rng) };
        let initial = Game::new_voyage(set.levels.into(), rules, seed, voyage_config.into());
        let mut game = initial.clone();
        let mut input = Input::default();
        for _ in 0..seconds(25) {
            input = random_input(&mut rng, &game, input);
            game.step(&[input]);
            assert_eq!(game.check_invariants(), Ok(()), "build {seed}");
            for event in game.events() {
                if let Event::UpgradeActivated { upgrade_effect, .. } = *event {
                    effects_seen.insert(discriminant(&upgrade_effect));
                }
            }
        }
        let restored = initial.restore(&game.snapshot()).unwrap();
        assert_eq!(restored.hash(), game.hash(), "build {seed}");
        assert_eq!(restored.rules(), game.rules(), "build {seed}");
    }
    effects_seen
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_sixty_random_sets_of_upgrades_keep_the_invariants() {
    // Seed 235 gives a build that tries to accelerate a ball that is already at the maximum speed.
    let effects_seen = soak_upgrades((0..60).chain([235]));
    let mut rules = CATALOGUE.upgrades.iter().flat_map(|entry| &entry.upgrade.rules);
    let untested = rules.find(|rule| !effects_seen.contains(&discriminant(&rule.does)));
    assert_eq!(untested, None, "no build used this rule's effect, so the test needs more seeds");
}

#[test]
#[ignore = "takes minutes"]
fn three_thousand_random_sets_of_upgrades_keep_the_invariants() {
    soak_upgrades(0..3000);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_ten_million_ball_steps_keep_the_invariants() {
    soak(10_000_000);
}

#[test]
#[ignore = "takes over an hour"]
fn ten_billion_ball_steps_keep_the_invariants() {
    soak(10_000_000_000);
}

#[test]
fn eight_random_sets_of_upgrades_keep_the_invariants() {
    soak_upgrades(0..8);
}
