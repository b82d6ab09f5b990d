//! Two paddles on one field.

use super::*;

const SECOND: PlayerId = PlayerId(1);

fn two_player_game(rows: &str) -> Game {
    let mut game = level_with(&format!("bricks = '{rows}'"), Rules { players: 2, ..RULES });
    game.enter(Phase::Play);
    game.state.players[SECOND].held.clear();
    game
}

#[test]
fn two_paddles_stop_where_they_touch() {
    let mut game = two_player_game("r");
    game.step(&[point_at(560), point_at(0)]);
    assert_eq!(
        game.state.players[FIRST].paddle.rect.right(),
        game.state.players[SECOND].paddle.rect.x
    );
}

#[test]
fn a_ball_between_two_paddles_stops_them_and_keeps_falling() {
    let mut game = two_player_game("r");
    game.place_ball(274, 422, down(5)).step(&[point_at(560), point_at(0)]);
    game.check_invariants().unwrap();
    let gap =
        game.state.players[SECOND].paddle.rect.x - game.state.players[FIRST].paddle.rect.right();
    assert_eq!(gap, px(12));
    assert!(game.state.balls[0].rect.y > px(422));
}

#[test]
fn a_brick_scores_for_whoever_returned_the_ball_last() {
    let mut game = two_player_game("rrrrrrrrrrrrrr");
    game.place_ball(414, 400, down(5)).run(seconds(2));
    assert_eq!([FIRST, SECOND].map(|id| game.state.players[id].score > 0), [false, true]);
}

#[test]
fn an_effect_applies_only_to_the_player_who_caught_it() {
    let mut game = two_player_game("r");
    game.give_bonuses(">");
    assert!(
        game.ball_speed(&game.state.players[FIRST]) > game.ball_speed(&game.state.players[SECOND])
    );
}
