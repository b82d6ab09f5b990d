//! The stall assist, and the strikes that it offers.

use super::rules::StallAssistDelays;
use super::*;

/// Returns a game whose ball is trapped, and bounces for ten seconds without breaking anything.
fn stalled(rows: &str) -> Game {
    let mut game = field(&format!("###{rows} #.# ###"));
    game.rules.stall_assist = Some(StallAssistDelays { stalled: 8, last_bricks: 3 });
    game.place_ball(50, 24, up(45));
    game
}

fn steps_until_offer(game: &mut Game, input: Input) -> Option<u32> {
    (1..seconds(10)).find(|_| game.run_with(input, 1).contains(&Event::StrikeOffered))
}

#[test]
fn a_strike_is_offered_when_nothing_has_broken_for_a_while() {
    let mut game = stalled("rrrr");
    assert_eq!(steps_until_offer(&mut game, IDLE), Some(seconds(8)));
    assert_eq!(game.state.run_totals.assists, 1);
    assert_eq!(game.state.pickups[0].bonus, Bonus::Strike);
}

#[test]
fn progress_delays_the_offer() {
    let mut game = stalled("rrrrr");
    game.run(seconds(7));
    game.hit_from_below(3, 0);
    assert_eq!(steps_until_offer(game.place_ball(50, 24, up(45)), IDLE), Some(seconds(8) - 1));
}

#[test]
fn a_strike_is_offered_sooner_on_the_last_three_bricks() {
    assert_eq!(steps_until_offer(&mut stalled("rrr"), IDLE), Some(seconds(3)));
}

#[test]
fn the_stall_assist_can_be_turned_off() {
    let unaided = Input { aids: Aids { stall_assist: false, ..IDLE.aids }, ..IDLE };
    assert_eq!(steps_until_offer(&mut stalled("r"), unaided), None);
}

#[test]
fn no_strike_is_offered_while_the_player_has_one() {
    let mut game = stalled("r");
    game.run(seconds(9));
    assert_eq!(game.state.run_totals.assists, 1);
    assert_eq!(game.state.players[0].strikes, 1);
}

#[test]
fn a_strike_goes_through_anything_in_its_column() {
    let mut game = field(".r3r .### ..U. ..%.");
    game.place_ball(300, 200, up(5))
        .give_bonuses("S")
        .run_with(Input { fire: true, ..point_at(100) }, 1);
    assert_eq!(game.bricks_as_text(), ".r.r .###");
    assert_eq!(game.state.players[0].strikes, 0);
}

#[test]
fn the_widest_paddle_can_strike_the_outermost_bricks() {
    let mut game = field("r#....g.....#b ##..........##");
    game.park_ball().give_bonuses("++++++").run(60);
    for wall in [0, 560] {
        game.place_ball(300, 200, up(5))
            .give_bonuses("S")
            .run_with(Input { fire: true, ..point_at(wall) }, 1);
    }
    assert_eq!(game.bricks_as_text(), ".#....g.....# ##..........##");
}
