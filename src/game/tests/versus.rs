//! Versus matches, with one paddle at the top and one at the bottom.

use super::*;
use crate::level::{Cell, Tiles, builtin};

const TOP: PlayerId = PlayerId(1);
const TIMES: MatchRules = MatchRules { length: 20, sudden_death: 10, rebuild: 8 };

/// Returns a match in play, with no ball.
fn match_with(rows: &str) -> Game {
    let moves = Rules::new(Mode::Versus, Difficulty::Normal).moves;
    let rules = Rules { players: 2, versus: Some(TIMES), moves, ..RULES };
    let mut game =
        level_with(&format!("bricks = '''\n{}{}'''", ".\n".repeat(11), lines(rows)), rules);
    game.enter(Phase::Play);
    for player in &mut game.state.players {
        player.held.clear();
    }
    game
}

#[test]
fn the_countdown_serves_both_balls_and_no_button_does() {
    let mut game = level_with("bricks = ''", Rules::new(Mode::Versus, Difficulty::Normal));
    game.run_with(FIRE, COUNTDOWN_STEPS - 1);
    assert_eq!(game.phase(), Phase::Serve);
    game.run(1);
    let is_downward: Vec<_> =
        game.state.balls.iter().map(|ball| ball.heading.is_downward()).collect();
    assert_eq!(is_downward, [false, true]);
}

#[test]
fn the_top_paddle_mirrors_the_bottom_one_and_becomes_the_balls_owner() {
    let mut low = match_with(".");
    let mut high = match_with(".");
    low.place_ball(290, 400, down(10)).run(20);
    high.place_ball(290, 48, up(10)).run(20);
    assert_eq!(End::Top.mirror(high.state.balls[0].rect), low.state.balls[0].rect);
    assert_eq!(
        [&low, &high].map(|game| (game.state.balls[0].owner(), game.heading().is_downward())),
        [(0, false), (1, true)]
    );
}

#[test]
fn a_ball_that_gets_past_is_a_goal_and_the_loser_serves_the_next() {
    let mut game = match_with(".");
    assert!(game.place_ball(20, 10, up(5)).run(10).contains(&Event::Scored(0)));
    assert_eq!(game.match_goals(), [1, 0]);
    assert_eq!(game.state.players[TOP].held.len(), 1);
    assert_eq!(game.phase(), Phase::Play);
}

#[test]
fn bonuses_bullets_and_the_floor_are_mirrored_for_the_top_player() {
    let mut game = match_with(".");
    game.drop_bonus(Bonus::Timed(Effect::Gun), Rect::new(px(260), px(50), px(40), px(20)), TOP);
    game.catch(Bonus::Timed(Effect::Floor), FIELD, TOP);
    game.place_ball(20, 10, up(5)).run(seconds(1));
    assert!(game.heading().is_downward());
    assert_eq!(game.floor_left(End::Bottom), 0);
    assert!(!game.state.bullets.is_empty());
    assert!(game.state.bullets.iter().all(|bullet| game.motion_of_bullet(bullet).dy > 0));
}

#[test]
fn a_strike_freezes_a_rival_in_its_way() {
    for (x, is_frozen) in [(280, true), (60, false)] {
        let mut game = match_with(".");
        game.catch(Bonus::Strike, FIELD, TOP);
        for swerve in [true, false] {
            game.step(&[point_at(x), Input { swerve, ..IDLE }]);
        }
        assert_eq!(game.state.players[FIRST].effects.is_on(Effect::Frozen), is_frozen);
    }
}

#[test]
fn bricks_grow_back_and_breaking_them_all_does_not_end_the_match() {
    let mut game = match_with("r");
    game.place_ball(14, 241, up(5)).run(1);
    game.state.balls.clear();
    assert_eq!(game.state.bricks.left(), 0);
    assert_eq!(game.phase(), Phase::Play);
    game.run(seconds(TIMES.rebuild));
    assert_eq!(game.state.bricks.left(), 1);
}

#[test]
fn a_match_ends_at_full_time_and_a_tie_is_decided_by_the_next_goal_or_by_points() {
    let at_full_time = |goals| {
        let mut game = match_with(".");
        game.state.mode.match_goals = goals;
        game.run(seconds(TIMES.length));
        game
    };
    assert_eq!(at_full_time([1, 2]).phase(), Phase::Won);
    assert_eq!(at_full_time([1, 2]).leader(), Some(1));
    let mut game = at_full_time([2, 2]);
    let events_of_goal = game.clone().place_ball(20, 10, up(5)).run(10);
    assert_eq!(events_of_goal.last(), Some(&Event::LevelCleared));
    game.state.players[TOP].score = 1;
    game.run(seconds(TIMES.sudden_death) - 1);
    assert!(game.is_sudden_death());
    assert!(!game.is_finished());
    game.run(1);
    assert_eq!(game.phase(), Phase::Won);
    assert_eq!(game.leader(), Some(1));
}

#[test]
fn every_match_takes_three_to_five_minutes() {
    let MatchRules { length, sudden_death, .. } =
        Rules::new(Mode::Versus, Difficulty::Normal).versus.unwrap();
    assert!(length >= 180);
    assert!(COUNTDOWN_STEPS + seconds(length + sudden_death) <= seconds(300));
}

#[test]
fn every_arena_is_the_same_after_a_half_turn() {
    let turn = |tiles: &Tiles| -> Tiles {
        let turned = |tile: level::Tile| level::Tile {
            brick: tile.brick.map(|brick| brick.flipped().mirrored()),
            ..tile
        };
        tiles.iter().map(|(&cell, &tile)| (Cell::at(13, 22) - cell, turned(tile))).collect()
    };
    let arenas = builtin::arenas().levels;
    assert!(arenas.len() >= 8);
    for arena in arenas {
        assert_eq!(&turn(&arena.tiles), &arena.tiles);
        assert_eq!(&arena.clone().into_arena(), &arena);
        for patrol in &arena.patrols {
            let path = patrol.path.iter().map(|&corner| Cell::default() - corner).collect();
            assert!(arena.patrols.contains(&level::Patrol {
                tiles: turn(&patrol.tiles),
                path,
                ..patrol.clone()
            }));
        }
    }
}

#[test]
fn an_empty_arena_is_refilled_within_three_seconds_but_not_under_the_old_rules() {
    let refilled = VERSIONS_2_AND_3.map(|version| {
        let rules = Rules { version, ..Rules::new(Mode::Versus, Difficulty::Normal) };
        let mut game = Game::new(Mode::Versus.levels(0).levels.into(), rules, 1);
        game.enter(Phase::Play);
        for (id, _) in Vec::from_iter(game.state.bricks.ids()) {
            game.state.bricks.set(id, None);
        }
        game.run(seconds(3));
        game.bricks().left() > 0
    });
    assert_eq!(refilled, [false, true]);
}
