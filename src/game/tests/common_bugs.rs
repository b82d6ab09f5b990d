//! Collision bugs that other Breakout games have shipped with.

use std::collections::BTreeSet;

use super::*;
use Damage::Destroyed;

/// Returns a game whose ball moves 50 pixels a step, which is more than a ball and a brick
/// together.
fn very_fast(rows: &str) -> Game {
    let rules = Rules { ball_speed: (6000, 6000), ..RULES };
    let mut game = level_with(&format!("bricks = '''\n{}'''", lines(rows)), rules);
    game.enter(Phase::Play);
    game
}

#[test]
fn a_fast_ball_passes_through_neither_brick_nor_paddle() {
    for gap in 0..50 {
        let mut game = very_fast("r . . . . .g");
        assert_eq!(game.place_ball(50, 120 + gap, up(5)).next_hits(), [on('g', Destroyed, "top")]);
        let landing = game.place_ball(270, 408 - gap, down(5)).next_hits();
        assert_eq!(landing, [(Surface::Paddle, "bottom".into())]);
    }
}

#[test]
fn a_wall_and_then_the_paddle_are_both_hit_within_one_step() {
    let mut game = very_fast("r");
    game.run_with(point_at(0), 1);
    let events = game.place_ball(5, 390, down(-45)).run(1);
    assert_eq!(hits(&events), [(Surface::Wall, "left".into()), (Surface::Paddle, "bottom".into())]);
    assert!(!game.heading().is_downward());
}

#[test]
fn an_inner_corner_reverses_both_axes() {
    let mut game = field(
        "##r
         #.",
    );
    let expected = [on('#', Damage::None, "top"), on('#', Damage::None, "left")];
    assert_eq!(game.place_ball(41, 21, up(-45)).next_hits(), expected);
    assert_eq!(game.heading(), down(45));

    let mut game = field(".r");
    assert_eq!(game.place_ball(1, 1, up(-45)).next_hits().len(), 2);
    assert_eq!(game.heading(), down(45));
}

#[test]
fn two_bricks_hit_at_once_both_break_and_reverse_the_ball_once() {
    let mut game = field("rgb");
    let expected = [on('r', Destroyed, "top"), on('g', Destroyed, "top")];
    assert_eq!(game.place_ball(33, 21, up(20)).next_hits(), expected);
    assert_eq!(game.heading(), down(20));
    assert_eq!(game.bricks_as_text(), "..b");
}

#[test]
fn seam_between_two_bricks_is_a_flat_bounce() {
    let mut game = field("rg");
    assert_eq!(game.place_ball(27, 21, up(45)).next_hits(), [on('r', Destroyed, "top")]);
    assert_eq!(game.heading(), down(45));
    assert_eq!(game.bricks_as_text(), ".g");
}

#[test]
fn a_hit_near_a_corner_bounces_off_the_side_that_was_touched_first() {
    let mut game = very_fast("r . . . .#");
    assert_eq!(game.place_ball(29, 101, up(5)).next_hits(), [on('#', Damage::None, "top")]);
    assert_eq!(game.heading(), down(5));
    assert_eq!(game.place_ball(27, 99, up(70)).next_hits()[0], on('#', Damage::None, "right"));
    assert!(!game.heading().is_downward());
}

#[test]
fn a_paddle_that_runs_into_a_ball_knocks_it_ahead_once() {
    let mut game = field("r");
    let events = game.place_ball(330, 422, down(-30)).run_with(point_at(400), 6);
    assert_eq!(hits(&events), [(Surface::Paddle, "left".into())]);
    assert_eq!(game.heading(), down(30));
    assert!(game.state.balls[0].rect.x > game.state.players[0].paddle.rect.right());
}

#[test]
fn the_paddle_stops_flush_against_a_ball_pinned_at_a_wall() {
    for (wall, paddle_x, ball_x) in [(0, 12, 0), (560, 560 - 12 - 72, 548)] {
        let mut game = field("r");
        let events =
            game.place_ball(274 + (wall - 280) / 2, 415, down(30)).run_with(point_at(wall), 1);
        assert_eq!(game.state.players[0].paddle.rect.x, px(paddle_x));
        assert_eq!(game.state.balls[0].rect.x, px(ball_x));
        assert!(game.state.balls[0].rect.y > px(416), "it goes on down");
        assert_eq!(hits(&events).len(), 3, "the knock, the wall and the paddle");
    }
}

#[test]
fn no_heading_is_horizontal_or_vertical() {
    for lean in -180..=180 {
        let Motion { dx, dy } = up(lean).motion(1000);
        assert!(dx.abs() >= 87, "{lean}");
        assert!(-dy >= 342, "{lean}");
        assert!((f64::from(dx).hypot(dy.into()) - 1000.0).abs() < 1.0, "{lean}");
    }
}

const CAGE: &str = "###r #.# ###";

#[test]
fn a_ball_that_repeats_one_path_is_nudged() {
    for lean in [5, 45, 70] {
        let mut game = field(CAGE);
        game.place_ball(50, 24, up(lean));
        let angles = (0..200).map(|_| {
            game.run(1);
            game.heading().lean().abs()
        });
        assert!(angles.collect::<BTreeSet<_>>().len() > 1, "{lean}");
    }
}

#[test]
fn a_trapped_ball_returns_to_the_paddle_and_is_served_automatically() {
    let mut game = field(CAGE);
    game.place_ball(50, 24, up(45)).run(seconds(10));
    assert!(game.state.players[0].held.is_empty());
    game.run(10);
    assert_eq!(game.state.balls.len(), 0);
    assert_eq!(game.state.players[0].held.len(), 1);
    assert_eq!(game.state.lives, 3);
    assert!(game.run(seconds(2)).contains(&Event::Served));
}

#[test]
fn only_the_last_ball_costs_a_life() {
    let mut game = field("r");
    game.place_ball(20, 445, down(5)).place_another_ball(60, 400, down(5)).run(5);
    assert_eq!(game.state.balls.len(), 1);
    assert_eq!(game.state.lives, 3);
    assert_eq!(game.state.phase, Phase::Play);
    game.run(30);
    assert_eq!(game.state.balls.len(), 0);
    assert_eq!(game.state.lives, 2);
    assert_eq!(game.state.phase, Phase::LifeLost);
}
