//! Checks the level warnings against real play. A level that they report as impossible must never
//! be cleared, and a brick that they report as unreachable must never break.

use strum::VariantArray;

use super::random::{random_input, random_level};
use crate::game::units::{px, seconds};
use crate::game::{Difficulty, Event, Game, Input, Mode, Phase, Rules};
use crate::level::{Bonus, Brick, Cell, Effect, GoalKind, Level, MAX_BALL_PIXELS_PER_SECOND};
use crate::rng::Rng;

/// Returns rules with no stall assist and no moves, because a strike can reach any brick.
fn unaided_rules() -> Rules {
    Rules {
        lives: 99,
        stall_assist: None,
        moves: None,
        ..Rules::new(Mode::Campaign, Difficulty::Hard)
    }
}

#[test]
fn no_level_that_is_reported_impossible_is_cleared() {
    play_levels_reported_impossible(500);
}

#[test]
#[ignore = "takes minutes"]
fn none_of_twenty_thousand_levels_is_wrongly_reported_impossible() {
    play_levels_reported_impossible(20_000);
}

fn play_levels_reported_impossible(rounds: u64) {
    // These warnings do not claim that the level is impossible.
    let harmless = ["portal", "has no switch", "clears itself", "nothing to break"];
    let mut reported_impossible = 0;
    let mut others_cleared = 0;
    for seed in 0..rounds {
        let mut rng = Rng::new(seed);
        let level = small_level(&mut rng);
        let has_lit_goal = level.goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Lit);
        let mut warnings = level.warnings();
        warnings.retain(|warning| !harmless.iter().any(|words| warning.message.contains(words)));
        // A level with lit bricks can be cleared if, by luck, no unreachable brick is ever lit.
        warnings.retain(|warning| !has_lit_goal || warning.unreachable.is_empty());
        if !warnings.is_empty() {
            reported_impossible += 1;
            assert!(
                !random_play_clears(&level, &mut rng),
                "seed {seed}: {warnings:?} in {level:?}"
            );
        } else if others_cleared < 5 && !level.is_empty() {
            // Check that random play is able to clear a level at all.
            others_cleared += usize::from(random_play_clears(&level, &mut rng));
        }
    }
    assert!(reported_impossible > rounds / 20, "{reported_impossible}");
    assert_eq!(others_cleared, 5);
}

fn random_play_clears(level: &Level, rng: &mut Rng) -> bool {
    let mut game = Game::new([level.clone()].into(), unaided_rules(), rng.bits());
    let mut input = Input::default();
    while game.steps() < seconds(60) && game.balls().len() < 50 && !game.is_finished() {
        input = random_input(rng, &game, input);
        game.step(&[input]);
    }
    game.phase() == Phase::Won
}

/// Returns a random level with so few bricks that random play often clears it.
fn small_level(rng: &mut Rng) -> Level {
    loop {
        let mut level = Level { is_bonus: false, net: 600, ..random_level(rng) };
        level.patrols.truncate(rng.index(3));
        level.tiles.retain(|_, tile| tile.brick == Some(Brick::Core) || rng.percent(10));
        if level.scale.cell_width >= 40 && level.validate().is_ok() {
            return level;
        }
    }
}

#[test]
fn no_difficulty_has_a_faster_ball_than_the_warnings_allow_for() {
    let top_speed = |&difficulty| Rules::new(Mode::Campaign, difficulty).ball_speed.1;
    assert!(
        Difficulty::VARIANTS.iter().map(top_speed).all(|speed| speed <= MAX_BALL_PIXELS_PER_SECOND)
    );
}

#[test]
fn no_brick_that_is_reported_unreachable_breaks_in_play() {
    let rules = unaided_rules();
    let mut reported_unreachable = 0;
    let mut broken = 0;
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let level = walled_level(&mut rng);
        let unreachable: Vec<_> =
            level.warnings().into_iter().flat_map(|warning| warning.unreachable).collect();
        reported_unreachable += unreachable.len();
        let mut game = Game::new([level].into(), rules, seed);
        let mut input = Input::default();
        while game.steps() < seconds(60) && game.balls().len() < 50 && !game.is_finished() {
            input = random_input(&mut rng, &game, input);
            game.step(&[input]);
            for event in game.events() {
                if let Event::Broke { rect, .. } = event {
                    let scale = game.level().scale;
                    let column = rect.x / px(scale.cell_width);
                    let row = rect.y / px(scale.cell_height);
                    let cell = Cell::at(column as i16, row as i16);
                    assert!(!unreachable.contains(&cell), "seed {seed}: {cell:?}");
                    broken += 1;
                }
            }
        }
    }
    assert!(reported_unreachable > 1000, "{reported_unreachable}");
    assert!(broken > 1000, "{broken}");
}

/// Returns a level with many steel bricks, and usually without the bonuses that get through walls.
fn walled_level(rng: &mut Rng) -> Level {
    let Level { scale, tiles, .. } = random_level(rng);
    let mut level = Level { scale, tiles, ..Level::default() };
    let keeps_piercing_bonuses = rng.percent(20);
    for tile in level.tiles.values_mut() {
        let removes_bonus = match tile.bonus {
            Some(Bonus::Strike | Bonus::Mystery) => true,
            Some(Bonus::Timed(Effect::Energy | Effect::Explosive)) => !keeps_piercing_bonuses,
            _ => false,
        };
        if removes_bonus {
            tile.bonus = None;
        }
        if tile.brick == Some(Brick::Core) || rng.percent(50) {
            tile.brick = Some(Brick::Steel);
        }
    }
    level
}
