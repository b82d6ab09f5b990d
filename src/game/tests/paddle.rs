//! How the paddle responds to input, aims the ball and grows.

use super::*;

fn at_serve() -> Game {
    level_with("bricks = 'r'", RULES)
}

/// Returns how many pixels `input` moves the paddle in `steps`.
fn travel(game: &mut Game, input: Input, steps: u32) -> i32 {
    let before = game.state.players[0].paddle.rect.x;
    game.run_with(input, steps);
    pixels(game.state.players[0].paddle.rect.x - before)
}

#[test]
fn a_key_moves_the_paddle_on_the_next_step_and_a_tap_moves_it_a_little() {
    assert_eq!(travel(&mut at_serve(), steer(Steer::Left), 1), -1);
    assert_eq!(travel(&mut at_serve(), steer(Steer::Right), millis(50)), 9);
}

#[test]
fn a_held_key_crosses_the_field_in_under_a_second() {
    let mut game = at_serve();
    game.run_with(point_at(0), 1);
    assert_eq!(travel(&mut game, steer(Steer::Right), millis(750)), 560 - 72);
}

#[test]
fn the_paddle_stops_at_once_and_reverses_at_its_lowest_speed() {
    for (input, distance) in [(IDLE, 0), (steer(Steer::Left), -1)] {
        let mut game = at_serve();
        game.run_with(steer(Steer::Right), 25);
        assert_eq!(travel(&mut game, input, 1), distance);
    }
}

#[test]
fn the_paddle_keeps_up_with_the_pointer_and_carries_the_ball() {
    let mut game = at_serve();
    assert_eq!(travel(&mut game, point_at(500), 1), 220);
    assert_eq!(game.state.players[0].held[0].rect.centre_x(), px(500));
    assert_eq!(travel(&mut game, steer(Steer::Pointer(u16::MAX)), 1), 24);
}

#[test]
fn a_stick_is_analogue_and_the_speed_setting_scales_it() {
    let slow = Aids { paddle_speed: 50, ..IDLE.aids };
    assert_eq!(travel(&mut at_serve(), steer(Steer::Stick(127)), 10), 70);
    assert_eq!(travel(&mut at_serve(), steer(Steer::Stick(-64)), 10), -35);
    assert_eq!(travel(&mut at_serve(), Input { aids: slow, ..steer(Steer::Stick(127)) }, 10), 35);
}

#[test]
fn where_the_ball_lands_sets_its_angle() {
    let leans = [-41, -21, 0, 21, 41].map(|offset| {
        let mut game = field("r");
        game.place_ball(274 + offset, 408, down(-30)).run(1);
        assert!(!game.heading().is_downward());
        game.heading().lean()
    });
    assert_eq!(leans, [-64, -33, 5, 33, 64]);
}

#[test]
fn a_widening_paddle_waits_for_a_pinned_ball() {
    let mut game = field("r");
    game.run_with(point_at(48), 1);
    game.place_ball(0, 412, down(5)).place_another_ball(200, 300, up(5)).give_bonuses("++").run(3);
    assert_eq!(game.state.players[0].paddle.rect.x, px(12));
    assert_eq!(game.state.balls[0].rect.x, 0);
    game.run(40);
    assert_eq!(game.state.players[0].paddle.rect.w, px(108));
}

#[test]
fn aids_widen_the_paddle_and_serve_by_themselves() {
    let mut game = at_serve();
    let aided = Input { aids: Aids { wide_paddle: true, auto_serve: true, ..IDLE.aids }, ..IDLE };
    game.run_with(aided, seconds(2) - 1);
    assert_eq!(game.state.players[0].paddle.rect.w, px(108));
    assert_eq!(game.state.phase, Phase::Serve);
    assert_eq!(game.run_with(aided, 1), [Event::Served]);
}

#[test]
fn a_new_ball_wider_than_the_paddle_stays_out_of_the_wall() {
    let mut game = field("r");
    for (paddle_x, ball_x) in [(0, 0), (550, 548)] {
        game.state.players[0].paddle.rect =
            Rect { x: px(paddle_x), w: px(10), ..game.state.players[0].paddle.rect };
        assert_eq!(game.new_ball(FIRST).rect.x, px(ball_x));
    }
}
