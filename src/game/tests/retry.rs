//! How levels begin and end: retry, the net, and the wait on a cleared level.

use super::*;

const RETRY: Input = Input { retry: true, ..IDLE };

fn two_levels(rules: Rules) -> Game {
    let mut game = level_with("bricks = 'r'\n[[level]]\nbricks = 'gg'", rules);
    game.run_with(FIRE, 1);
    game.hit_from_below(0, 0);
    assert_eq!(game.state.phase, Phase::Cleared);
    game
}

#[test]
fn a_cleared_level_waits_for_the_player_unless_serves_are_automatic() {
    let level_after = |version, input| {
        let mut game = two_levels(Rules { version, ..RULES });
        game.run_with(input, seconds(5));
        game.state.level_index
    };
    let automatic = Input { aids: Aids { auto_serve: true, ..Aids::DEFAULT }, ..IDLE };
    assert_eq!([IDLE, FIRE, automatic].map(|input| level_after(Version::LATEST, input)), [0, 1, 1]);
    assert_eq!(level_after(Version::FIRST, IDLE), 1);
}

#[test]
fn a_retry_restores_the_lives_score_and_bricks_that_the_level_began_with() {
    let mut game = two_levels(RULES);
    game.run_with(FIRE, seconds(2));
    let start = (game.state.lives, game.score(), game.bricks_as_text());
    game.hit_from_below(0, 0);
    game.place_ball(20, 452, down(5)).run(1);
    assert_eq!(game.state.level_index, 1);
    assert_eq!(game.state.lives, 2);
    game.run_with(RETRY, 1);
    assert_eq!((game.state.lives, game.score(), game.bricks_as_text()), start);
    assert_eq!(game.state.phase, Phase::Serve);
    assert_eq!(game.state.level_totals, Totals::default());
}

#[test]
fn a_game_that_is_won_can_be_retried_but_daily_has_no_retry() {
    let mut game = field("r");
    game.hit_from_below(0, 0);
    assert_eq!(game.state.phase, Phase::Won);
    assert!(!game.accepts_input(&[FIRE]));
    game.run_with(RETRY, 1);
    assert_eq!(game.state.phase, Phase::Serve);
    assert_eq!(game.score(), 0);

    let mut game = two_levels(Rules::new(Mode::Daily, Difficulty::Normal));
    game.run_with(RETRY, 1);
    assert_eq!(game.state.phase, Phase::Cleared);
}

#[test]
fn the_net_saves_every_ball_in_a_levels_opening_seconds() {
    let mut game = field_with("r", "net = 2");
    game.place_ball(20, 440, down(5)).run(9);
    assert!(!game.heading().is_downward());
    game.park_ball().run(seconds(2));
    assert!(game.place_ball(20, 440, down(5)).run(9).contains(&Event::LifeLost));
}

#[test]
fn the_kids_difficulty_has_no_bad_bonuses_and_longer_effects() {
    let mut game =
        level_with("bricks = 'rrr'\nbonuses = '-+'", Rules::new(Mode::Campaign, Difficulty::Kids));
    game.enter(Phase::Play);
    for column in 0..2 {
        game.hit_from_below(column, 0);
    }
    let bonuses: Vec<_> = game.state.pickups.iter().map(|pickup| pickup.bonus).collect();
    assert_eq!(bonuses, [Bonus::Wider]);
    assert_eq!(game.give_bonuses("p").player().effects.left(Effect::Gun), seconds(10));
    game.give_bonuses(&"?".repeat(300));
    assert!(
        !game
            .events
            .iter()
            .any(|event| matches!(event, Event::Caught { bonus, .. } if bonus.is_bad()))
    );
}
