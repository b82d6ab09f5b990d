//! Random play, with the invariants checked after every step.

use std::collections::HashSet;
use std::mem::discriminant;

use strum::VariantArray;

use super::random::{random_input, random_level, random_rules};
use crate::game::units::{FIELD, seconds};
use crate::game::{Event, Game, Input, MAX_PLAYERS, Rules, Surface, WAYS};
use crate::level::{self, Bonus, Brick, Effect, Species};
use crate::rng::Rng;
use crate::voyage::{self, CATALOGUE, Choices};

/// No one game may take more of the soak than this, so that there are many.
const BALL_STEPS_A_GAME: u64 = 1_000_000;

fn soak(goal: u64) {
    let (mut ball_steps, mut games, mut most_balls, mut guardians_felled) = (0, 0, 0, 0);
    let (mut happened, mut enemies_hit) = (HashSet::new(), HashSet::new());
    let (mut bricks_hit, mut bonuses_caught) = (HashSet::new(), HashSet::new());
    while ball_steps < goal {
        let mut rng = Rng::new(games);
        let levels = [random_level(&mut rng), random_level(&mut rng)];
        assert_eq!(level::read(&level::write("", &levels)).unwrap().levels, levels, "game {games}");
        let mut game = Game::new(levels.into(), random_rules(&mut rng), games);
        let new = game.clone();
        let (mut inputs, enough) =
            ([Input::default(); MAX_PLAYERS], ball_steps + BALL_STEPS_A_GAME.min(goal / 40));

        while !game.is_finished() && game.steps() < seconds(60) && ball_steps < enough {
            inputs = inputs.map(|last| random_input(&mut rng, &game, last));
            ball_steps += game.balls().len() as u64;
            game.step(&inputs);
            assert_eq!(game.check_invariants(), Ok(()), "game {games}");
            for &event in game.events() {
                happened.insert(discriminant(&event));
                match event {
                    Event::Hit { surface: Surface::Brick(brick, _), .. } => {
                        _ = bricks_hit.insert(brick)
                    }
                    Event::Hit { surface: Surface::Enemy(species, _), .. } => {
                        _ = enemies_hit.insert(species)
                    }
                    Event::Caught { bonus, .. } => _ = bonuses_caught.insert(bonus),
                    Event::GuardianFell(_) => guardians_felled += 1,
                    Event::BallLost(ball) => assert!(ball.x >= 0 && ball.right() <= FIELD.w),
                    _ => {}
                }
            }
        }
        let restored = new.restore(&game.snapshot());
        assert_eq!(restored.map(|game| game.snapshot()), Some(game.snapshot()), "game {games}");
        let standing = game.bricks().iter().filter(|(_, block, _)| block.brick.must_break());
        assert_eq!(game.bricks().left() as usize, standing.count(), "game {games}");
        most_balls = game.run_totals().most_balls.max(most_balls);
        games += 1;
    }
    println!("{ball_steps} ball-steps in {games} games, with up to {most_balls} balls");
    // A mystery is reported as what it turned out to be.
    assert_eq!(bonuses_caught.len(), Bonus::LEGEND.len() - 1);
    // The two portals are gone through, and not hit.
    assert_eq!(bricks_hit.len(), Brick::LEGEND.len() - 2);
    assert_eq!(enemies_hit.len(), Species::VARIANTS.len());
    for event in [
        Event::Warped { from: FIELD, to: FIELD },
        Event::Switched(FIELD),
        Event::Loosened(FIELD),
        Event::Counted(FIELD),
        Event::PhaseWon,
        Event::Parried(FIELD),
        Event::Hurt(Effect::Frozen, FIELD),
        Event::ArmourCracked(FIELD),
        Event::GuardianBeaten,
        Event::Scored(0),
    ] {
        assert!(happened.contains(&discriminant(&event)), "{event:?}");
    }
    assert!(guardians_felled > 0);
}

/// Voyages with many upgrades from the start, at their usual strength or at any.
fn soak_builds(seeds: impl Iterator<Item = u64>) {
    let mut acted = HashSet::new();
    for seed in seeds {
        let mut rng = Rng::new(seed);
        let (mut set, mut charter) = voyage::chart(seed, &Choices::shared(true));
        let share = rng.range(10..=90);
        for upgrade in &mut charter.upgrades {
            upgrade.most = if rng.percent(share) { 0 } else { upgrade.most };
            if seed % 3 == 0 {
                upgrade
                    .rules
                    .iter_mut()
                    .for_each(|rule| (rule.every, rule.by) = (1, rng.bits() as u8));
                upgrade.stats.iter_mut().for_each(|stat| stat.1 = rng.bits() as i16);
            }
        }
        set.levels.rotate_left(WAYS * rng.index(CATALOGUE.stages().count()));
        set.levels
            .iter_mut()
            .step_by(4)
            .filter(|_| seed % 2 == 0)
            .for_each(|level| *level = random_level(&mut rng));
        let new =
            Game::new(set.levels.into(), Rules { versus: None, ..random_rules(&mut rng) }, seed)
                .with_charter(Some(charter.into()));
        let (mut game, mut input) = (new.clone(), Input::default());
        for _ in 0..seconds(25) {
            input = random_input(&mut rng, &game, input);
            game.step(&[input]);
            assert_eq!(game.check_invariants(), Ok(()), "build {seed}");
            acted.extend(game.events().iter().filter_map(|event| {
                if let Event::Acted { deed, .. } = *event { Some(deed) } else { None }
            }));
        }
        let restored = new.restore(&game.snapshot()).unwrap();
        assert_eq!(
            (restored.hash(), restored.rules()),
            (game.hash(), game.rules()),
            "build {seed}"
        );
    }
    let deeds =
        CATALOGUE.upgrades.iter().flat_map(|entry| &entry.upgrade.rules).map(|rule| rule.does);
    assert_eq!(acted, deeds.collect());
}

#[test]
fn sixty_random_builds() {
    // Build 235 would speed the fastest ball up further.
    soak_builds((0..60).chain([235]));
}

#[test]
#[ignore = "takes minutes"]
fn three_thousand_random_builds() {
    soak_builds(0..3000);
}

#[test]
fn ten_million_ball_steps() {
    soak(10_000_000);
}

#[test]
#[ignore = "takes over an hour"]
fn ten_billion_ball_steps() {
    soak(10_000_000_000);
}
