//! Each kind of fixed brick, the combo, and the progress of a game through its levels and lives.

use super::*;
use Damage::{Damaged, Destroyed};

#[test]
fn each_brick_needs_the_right_number_of_hits_and_gives_the_right_points() {
    // Each entry is a brick's symbol, the hits that it needs, a colon, and its points.
    let table = "r1:100 11:100 22:200 33:300 X1:200 Y2:400 Z3:600 ?4:400 *1:200 +1:200 T1:300";
    for entry in table.split(' ') {
        let symbol = entry.as_bytes()[0] as char;
        let hits = entry.as_bytes()[1] - b'0';
        let mut game = field(&format!("{symbol}...r"));
        for _ in 1..hits {
            assert_eq!(game.hit_from_below(0, 0), [on(symbol, Damaged, "top")]);
        }
        assert_eq!(game.hit_from_below(0, 0), [on(symbol, Destroyed, "top")]);
        assert_eq!(game.state.players[0].score.to_string(), entry[3..], "{symbol}");
    }
}

#[test]
fn wall_bricks_resist_the_ball_and_are_not_needed_to_clear_a_level() {
    let mut game = field("#%@vr");
    for (column, symbol) in (0..).zip("#%@v".chars()) {
        assert_eq!(game.hit_from_below(column, 0), [on(symbol, Damage::None, "top")]);
    }
    game.hit_from_below(4, 0);
    assert_eq!(game.state.phase, Phase::Won);
}

#[test]
fn a_prism_sends_the_ball_away_at_random() {
    let mut game = field("@r");
    let rebound = |_| {
        game.place_ball(14, 21, up(5)).run(1);
        assert!(game.heading().is_downward());
        game.heading().lean()
    };
    let leans: Vec<_> = (0..20).map(rebound).collect();
    assert!(leans.iter().any(|&lean| lean < -30));
    assert!(leans.iter().any(|&lean| lean > 30));
}

#[test]
fn a_healing_brick_regains_a_hit_every_four_seconds_up_to_three() {
    let mut game = field("Y");
    game.hit_from_below(0, 0);
    let mut hits_after = |steps| {
        game.run(steps);
        game.state.bricks.iter().next().unwrap().1.hits
    };
    assert_eq!([seconds(4) - 1, 1, seconds(4), seconds(9)].map(&mut hits_after), [1, 2, 3, 3]);
}

#[test]
fn a_bomb_explodes_after_150_ms_spares_wall_bricks_and_sets_off_other_bombs() {
    let mut game = field(
        "#%@3g
         ?*3*.b
         ...3..",
    );
    game.hit_from_below(1, 1);
    game.run(millis(150) - 1);
    assert_eq!(game.bricks_as_text(), "#%@3g ?.3*.b ...3");
    game.run(seconds(1));
    assert_eq!(game.bricks_as_text(), "#%@3g ...*.b ...3");

    let mut game = field("***3g");
    game.hit_from_below(0, 0);
    game.run(3 * millis(150));
    assert_eq!(game.bricks_as_text(), "....g");
}

#[test]
fn a_lit_bomb_may_still_win_the_level_after_the_last_ball() {
    let mut game = field("*r");
    game.hit_from_below(0, 0);
    game.place_ball(20, 448, down(5)).run(seconds(1));
    assert_eq!(game.state.phase, Phase::Won);
    assert_eq!(game.state.lives, 3);
}

#[test]
fn a_seed_fills_its_empty_neighbours_but_spares_cells_with_a_ball() {
    let mut game = field(". #+");
    game.place_ball(54, 41, up(5)).place_another_ball(90, 4, up(5)).run(1);
    let shape = game.bricks_as_text().replace(char::is_alphabetic, "o");
    assert_eq!(shape, "oo #.o o.o");
    assert_eq!(game.state.bricks.left(), 5);
}

#[test]
fn a_bonus_in_an_empty_cell_waits_for_a_brick_to_grow_there() {
    let mut game = field_with("+...r", "bonuses = '.l'");
    game.hit_from_below(0, 0);
    assert!(game.state.pickups.is_empty());
    game.give_bonuses("m").place_ball(54, 41, up(5)).run(15);
    assert_eq!(
        game.state.pickups.iter().map(|pickup| pickup.bonus).collect::<Vec<_>>(),
        [Bonus::Life]
    );
}

/// Returns a ball that is about to hit each side of the cell in column 2, row 2: top, bottom, left,
/// right.
fn from_each_side() -> [(i32, i32, Heading); 4] {
    [(94, 27, down(5)), (94, 61, up(5)), (67, 44, up(70)), (121, 44, up(-70))]
}

#[test]
fn a_shield_breaks_only_from_an_open_side() {
    for (symbol, brick) in Brick::LEGEND.iter().copied() {
        let Brick::Shield(Sides { top, bottom, left, right }) = brick else { continue };
        let survives = from_each_side().map(|(x, y, heading)| {
            let mut game = field(&format!("r . ..{symbol}"));
            assert_eq!(hits(&game.place_ball(x, y, heading).run(1)).len(), 1);
            game.state.bricks.left() == 2
        });
        assert_eq!(survives, [top, bottom, left, right], "{symbol}");
    }
}

#[test]
fn a_blast_hits_the_side_of_a_shield_that_faces_it() {
    let mut game = field("U... *]..r");
    game.hit_from_below(0, 1);
    game.run(millis(150));
    assert_eq!(game.bricks_as_text(), "U ....r");
}

#[test]
fn a_gate_lets_balls_through_one_way_and_is_solid_the_other() {
    let [above, below, left, right] = from_each_side();
    for (gate, with, against) in
        [('^', below, above), ('v', above, below), ('>', left, right), ('<', right, left)]
    {
        let mut game = field(&format!("r . ..{gate}"));
        assert_eq!(hits(&game.place_ball(with.0, with.1, with.2).run(20)), [], "{gate}");
        assert_eq!(
            hits(&game.place_ball(against.0, against.1, against.2).run(1)).len(),
            1,
            "{gate}"
        );
    }
}

#[test]
fn in_version_1_the_combo_multiplies_points_until_the_paddle_is_touched() {
    let mut game = field("rrrrrrrrrrr");
    game.rules.version = Version::FIRST;
    let points_for = |game: &mut Game, column| {
        let before = game.state.players[0].score;
        game.hit_from_below(column, 0);
        game.state.players[0].score - before
    };
    let points: Vec<_> = (0..8).map(|column| points_for(&mut game, column)).collect();
    assert_eq!(points, [100, 100, 100, 200, 200, 200, 200, 300]);
    game.place_ball(274, 407, down(5)).run(1);
    assert_eq!(points_for(&mut game, 8), 100);
    assert_eq!(game.state.run_totals.best_combo, 8);
    game.state.players[0].combo = 1000;
    assert_eq!(points_for(&mut game, 9), 1000);
}

#[test]
fn a_game_advances_through_its_levels_and_skips_one_with_nothing_to_break() {
    let mut game =
        level_with("bricks = 'r'\n[[level]]\nbricks = '#'\n[[level]]\nbricks = 'g'", RULES);
    assert_eq!(game.run(seconds(9)), []);
    assert_eq!(game.run_with(FIRE, 1), [Event::Served]);
    game.hit_from_below(0, 0);
    assert_eq!(game.state.phase, Phase::Cleared);
    assert_eq!(game.levels_cleared(), 1);
    let score = game.score();
    game.run_with(FIRE, seconds(1));
    assert_eq!(game.levels_cleared(), 1, "a press so soon was meant for the ball");
    game.run(seconds(1));
    game.run_with(FIRE, 1);
    game.run(seconds(9));
    assert_eq!(game.state.phase, Phase::Serve);
    assert_eq!(game.bricks_as_text(), "g");
    assert_eq!(game.score(), score);
}

#[test]
fn healing_bricks_heal_from_the_start_and_a_hit_delays_it() {
    let hits_after = |version| {
        let mut game = level_with("bricks = 'XYZ'", Rules { version, ..RULES });
        game.enter(Phase::Play);
        for wait in [3, 2] {
            game.hit_from_below(2, 0);
            game.run(seconds(wait));
        }
        game.state.bricks.iter().map(|(_, live_brick, _)| live_brick.hits).collect::<Vec<_>>()
    };
    assert_eq!([Version::LATEST, Version::FIRST].map(hits_after), [[2, 3, 1], [1, 2, 2]]);
}

#[test]
fn losing_the_last_life_ends_the_game() {
    let mut game = field("r");
    for lives in [2, 1, 0] {
        game.place_ball(20, 448, down(5)).run(seconds(2));
        assert_eq!(game.state.lives, lives);
        game.run_with(FIRE, 1);
    }
    let hash = game.hash();
    assert_eq!(game.state.phase, Phase::Over);
    assert!(game.run_with(FIRE, 9).is_empty());
    assert_eq!(game.hash(), hash);
}

#[test]
fn ball_speed_rises_to_its_cap_during_a_rally_and_resets_after_a_lost_life() {
    let mut game = field("r");
    game.park_ball();
    let speeds = [0, 30, 30, 30].map(|time| {
        game.run(seconds(time));
        game.first_player_ball_speed()
    });
    assert_eq!(speeds, [2, 3, 4, 4].map(px));
    game.place_ball(20, 448, down(5)).run(seconds(2));
    assert_eq!(game.first_player_ball_speed(), px(2));
}
