//! How the paddle answers, aims and grows.

use super::*;

fn at_serve() -> Game {
    level_with("bricks = 'r'", RULES)
}

/// How far `input` takes the paddle in `steps`, in pixels.
fn travel(game: &mut Game, input: Input, steps: u32) -> i32 {
    let before = game.players[0].paddle.rect.x;
    game.hold(input, steps);
    pixels(game.players[0].paddle.rect.x - before)
}

#[test]
fn a_key_answers_on_the_next_step_and_a_tap_moves_a_little() {
    assert_eq!(travel(&mut at_serve(), steer(Steer::Left), 1), -1);
    assert_eq!(travel(&mut at_serve(), steer(Steer::Right), millis(50)), 9);
}

#[test]
fn a_held_key_crosses_the_field_in_under_a_second() {
    let mut game = at_serve();
    game.hold(point_at(0), 1);
    assert_eq!(travel(&mut game, steer(Steer::Right), millis(750)), 560 - 72);
}

#[test]
fn the_paddle_stops_dead_and_turns_gently() {
    for (input, distance) in [(IDLE, 0), (steer(Steer::Left), -1)] {
        let mut game = at_serve();
        game.hold(steer(Steer::Right), 25);
        assert_eq!(travel(&mut game, input, 1), distance);
    }
}

#[test]
fn the_paddle_keeps_up_with_the_pointer_and_carries_the_ball() {
    let mut game = at_serve();
    assert_eq!(travel(&mut game, point_at(500), 1), 220);
    assert_eq!(game.players[0].held[0].rect.centre_x(), px(500));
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
        game.throw(274 + offset, 408, down(-30)).run(1);
        assert!(!game.heading().is_downward());
        game.heading().lean()
    });
    assert_eq!(leans, [-64, -33, 5, 33, 64]);
}

#[test]
fn a_widening_paddle_waits_for_a_pinned_ball() {
    let mut game = field("r");
    game.hold(point_at(48), 1);
    game.throw(0, 412, down(5)).throw_another(200, 300, up(5)).give("++").run(3);
    assert_eq!((game.players[0].paddle.rect.x, game.balls[0].rect.x), (px(12), 0));
    game.run(40);
    assert_eq!(game.players[0].paddle.rect.w, px(108));
}

#[test]
fn aids_widen_the_paddle_and_serve_by_themselves() {
    let mut game = at_serve();
    let aided = Input { aids: Aids { wide_paddle: true, auto_serve: true, ..IDLE.aids }, ..IDLE };
    game.hold(aided, seconds(2) - 1);
    assert_eq!((game.players[0].paddle.rect.w, game.phase), (px(108), Phase::Serve));
    assert_eq!(game.hold(aided, 1), [Event::Served]);
}

#[test]
fn a_new_ball_wider_than_the_paddle_stays_out_of_the_wall() {
    let mut game = field("r");
    for (paddle_x, ball_x) in [(0, 0), (550, 548)] {
        game.players[0].paddle.rect =
            Rect { x: px(paddle_x), w: px(10), ..game.players[0].paddle.rect };
        assert_eq!(game.new_ball(FIRST).rect.x, px(ball_x));
    }
}
