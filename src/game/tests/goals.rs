//! What a goal counts when one phase ends and the next begins.

use super::*;
use crate::autoplay::{Autoplayer, Skill};
use crate::game::bricks::damage::Cause;

const TWO_DRIFTERS: &str = "
    spawner = [
        { makes = 'drifter', at = [2, 5], every = 0, total = 1 },
        { makes = 'drifter', at = [9, 5], every = 0, total = 1 },
    ]";

/// Returns a game in play with this goal. Each thing counted adds a second to the clock.
fn with_goal(version: Version, rows: &str, goal: &str, keys: &str) -> Game {
    let keys = format!("goal = {{ {goal} }}\nclock = {{ start = 60, gain = 1 }}\n{keys}");
    let mut game = field_with(rows, &keys);
    game.rules.version = version;
    game.park_ball().run(1);
    game
}

/// Destroys every brick and enemy in these columns within one step.
fn strike(game: &mut Game, columns: std::ops::Range<i32>) {
    let area = Rect { x: px(40 * columns.start), w: px(40 * columns.len() as i32), ..FIELD };
    game.damage_area(area, area, Cause::Strike, FIRST);
    game.run(1);
}

#[test]
fn a_brick_broken_between_phases_counts() {
    let outcomes = VERSIONS_2_AND_3.map(|version| {
        let mut game = with_goal(version, "rrr", "counts = 'bricks', phases = [1, 2]", "");
        for column in 0..3 {
            game.hit_from_below(column, 0);
        }
        (game.state.phase, game.state.failure)
    });
    assert_eq!(outcomes, [(Phase::LifeLost, Some(Failure::NothingLeft)), (Phase::Won, None)]);
}

#[test]
fn surplus_counts_carry_over_to_later_phases_and_give_points_and_time() {
    let outcomes = VERSIONS_2_AND_3.map(|version| {
        let mut game = with_goal(version, "rrrrrr", "counts = 'bricks', phases = [1, 2, 3]", "");
        strike(&mut game, 0..4);
        let seconds_gained = (game.state.clock + 2 - seconds(60)) / seconds(1);
        let points = game.player().tally.of(ScoreCategory::Goal);
        (game.objective_progress(), game.objective().unwrap().phase, seconds_gained, points)
    });
    assert_eq!(outcomes, [((1, 6), 1, 1, 500), ((4, 6), 2, 4, 2000)]);
}

#[test]
fn one_step_can_finish_every_phase_and_any_surplus_gives_no_points() {
    let mut game =
        with_goal(Version::LATEST, "rrrrrr", "counts = 'bricks', phases = [1, 2, 1]", "");
    strike(&mut game, 0..6);
    assert_eq!(game.state.phase, Phase::Won);
    assert_eq!(game.player().tally.of(ScoreCategory::Goal), 4 * 500);
}

#[test]
fn enemies_count_within_one_step_and_between_phases() {
    for strikes in [&[0..14, 0..0], &[0..7, 7..14]] {
        let phases = VERSIONS_2_AND_3.map(|version| {
            let goal = "counts = 'enemies', phases = [1, 1]";
            let mut game = with_goal(version, ". . . . . . . . . . #", goal, TWO_DRIFTERS);
            assert_eq!(game.state.enemies.len(), 2);
            for columns in strikes {
                strike(&mut game, columns.clone());
            }
            game.state.phase
        });
        assert_eq!(phases, [Phase::Play, Phase::Won], "{strikes:?}");
    }
}

#[test]
fn the_ceiling_counts_within_one_step_and_between_phases() {
    let counts = VERSIONS_2_AND_3.map(|version| {
        let mut game = with_goal(version, ". . r", "counts = 'ceiling', phases = [1, 5]", "");
        game.place_ball(100, 1, up(5)).place_another_ball(300, 1, up(5)).run(1);
        let after_two_at_once = game.objective_progress().0;
        game.place_ball(100, 1, up(5)).run(1);
        [after_two_at_once, game.objective_progress().0]
    });
    assert_eq!(counts, [[1, 1], [2, 3]]);
}

#[test]
fn a_brick_is_lit_and_counts_from_the_first_step_between_phases() {
    let outcomes = VERSIONS_2_AND_3.map(|version| {
        let mut game = with_goal(version, "r.r", "counts = 'lit', phases = [1, 1]", "");
        let lit_column = pixels(game.lit_brick().unwrap().x) / 40;
        game.hit_from_below(lit_column, 0);
        let is_lit = game.lit_brick().is_some();
        game.hit_from_below(2 - lit_column, 0);
        (is_lit, game.state.phase)
    });
    assert_eq!(outcomes, [(false, Phase::LifeLost), (true, Phase::Won)]);
}

#[test]
fn a_brick_or_an_enemy_that_the_next_phase_crushes_counts() {
    for (counts, makes) in [("bricks", "g"), ("enemies", "drifter")] {
        let progress = VERSIONS_2_AND_3.map(|version| {
            let keys = format!(
                "patrol = [{{ at = [9, 5], phase = 2, bricks = 'b' }}]
                spawner = [
                    {{ makes = '{makes}', at = [2, 5], every = 0, total = 1 }},
                    {{ makes = '{makes}', at = [9, 5], every = 0, total = 1 }},
                ]"
            );
            let goal = format!("counts = '{counts}', phases = [1, 2]");
            let mut game = with_goal(version, "#", &goal, &keys);
            for enemy in &mut game.state.enemies {
                enemy.motion = Motion::default();
            }
            strike(&mut game, 1..4);
            game.run(seconds(1));
            assert_eq!(game.bricks_as_text(), "# . . . . .........b");
            game.objective_progress()
        });
        assert_eq!(progress, [(1, 3), (2, 3)], "{counts}");
    }
}

#[test]
fn breaking_every_brick_meets_a_two_phase_goal_on_every_seed() {
    let set = level::read(include_str!("../../../tests/levels/goal-two-phases.toml")).unwrap();
    let seeds_failed = VERSIONS_2_AND_3.map(|version| {
        let rules = Rules { version, ..Rules::new(Mode::Campaign, Difficulty::Normal) };
        let fails = |&seed: &u64| {
            let mut game = Game::new(set.levels[..].into(), rules, seed);
            let mut novice = Autoplayer::new(Skill::Novice, Aids::default(), seed);
            while !game.is_finished() && game.state.failure.is_none() {
                game.step(&[novice.input(&game)]);
            }
            game.state.phase != Phase::Won
        };
        (1..=20).filter(fails).count()
    });
    let [under_version_2, under_version_3] = seeds_failed;
    assert!(under_version_2 > 0);
    assert_eq!(under_version_3, 0);
}
