//! Each bonus, alone and with others.

use std::collections::HashSet;

use super::*;
use Damage::Destroyed;

/// Drops these bonuses from the top left corner of the field.
fn drop_far_away(game: &mut Game, symbols: &str) {
    for symbol in symbols.chars() {
        game.drop_bonus(
            Bonus::from_symbol(symbol).unwrap(),
            Rect { x: 0, y: 0, w: 0, h: px(20) },
            FIRST,
        );
    }
}

/// Returns the symbols of the first player's running effects.
fn running_effects(game: &Game) -> String {
    game.state.players[0].effects.running().map(|effect| Bonus::Timed(effect).symbol()).collect()
}

#[test]
fn a_bonus_falls_from_its_brick_and_counts_only_if_caught() {
    for (paddle, lives) in [(60, 4), (280, 3)] {
        let mut game = field_with("rg", "bonuses = '.l'");
        game.hit_from_below(1, 0);
        game.run_with(point_at(paddle), seconds(1) - 1);
        assert_eq!(game.state.pickups[0].rect, Rect { x: px(40), y: px(60), w: px(40), h: px(20) });
        game.run(seconds(7));
        assert_eq!(game.state.lives, lives);
        assert_eq!(game.state.pickups.len(), 0);
    }
}

#[test]
fn point_bonuses_score_their_value() {
    let scores =
        ["0", "1", "2", "3", "4", "5"].map(|symbol| field("r").give_bonuses(symbol).score());
    assert_eq!(scores, [200, 500, 1000, 2000, 5000, 10_000]);
}

#[test]
fn each_effect_lasts_for_its_duration() {
    for (symbols, time) in [("f", 1), ("mp", 5), ("*Wwc", 10), ("gs<>d~}{", 20)] {
        for symbol in symbols.chars().map(String::from) {
            let mut game = field("r");
            game.give_bonuses(&symbol).state.players[0].effects.tick();
            for _ in 2..seconds(time) {
                game.state.players[0].effects.tick();
            }
            assert_eq!(running_effects(&game), symbol);
            game.run(1);
            assert_eq!(running_effects(&game), "");
        }
    }
}

#[test]
fn catching_an_effect_again_adds_its_time_but_frozen_restarts() {
    let effects = field("r").give_bonuses("mmff").state.players[0].effects;
    assert_eq!([Effect::Energy, Effect::Frozen].map(|e| effects.left(e)), [10, 1].map(seconds));
}

#[test]
fn exclusive_effects_replace_each_other() {
    for (caught, left) in
        [("m*", "*"), ("*W", "W"), ("Wm", "m"), ("<>", ">"), ("{}", "}"), ("m<}", "m<}")]
    {
        assert_eq!(running_effects(field("r").give_bonuses(caught)), left);
    }
}

#[test]
fn more_time_adds_seven_seconds_to_running_effects_only() {
    let mut game = field("r");
    game.give_bonuses("m&");
    assert_eq!(running_effects(&game), "m");
    assert_eq!(game.state.players[0].effects.left(Effect::Energy), seconds(12));
}

#[test]
fn reset_and_a_lost_life_end_all_effects() {
    assert_eq!(running_effects(field("r").give_bonuses("mpd!")), "");
    let mut game = field("r");
    game.give_bonuses("mpd+S").place_ball(20, 448, down(5)).run(seconds(2));
    assert_eq!(running_effects(&game), "");
    assert_eq!(game.state.players[0].strikes, 0);
    assert_eq!(game.state.players[0].paddle.rect.w, px(72));
}

#[test]
fn gold_rush_drops_1000_points_from_bricks_with_no_bonus() {
    let mut game = field_with("rgb", "bonuses = '.l'");
    game.give_bonuses("g").hit_from_below(0, 0);
    game.hit_from_below(1, 0);
    let pickups: Vec<_> = game.state.pickups.iter().map(|pickup| pickup.bonus).collect();
    assert_eq!(pickups, [Bonus::Points(1000), Bonus::Life]);
}

#[test]
fn the_paddle_widens_and_narrows_by_18_within_limits() {
    for (caught, width) in [("+", 90), ("-", 54), ("----", 36), ("----+", 54), ("++++++++", 180)] {
        let mut game = field("r");
        game.park_ball().give_bonuses(caught).run(60);
        assert_eq!(game.state.players[0].paddle.rect.w, px(width));
        assert_eq!(game.state.players[0].paddle.rect.centre_x(), px(280));
    }
}

#[test]
fn extra_ball_double_and_triple_add_balls_at_new_angles() {
    for (caught, balls) in [("b", 2), ("D", 2), ("T", 3), ("bTD", 12)] {
        let mut game = field("r");
        game.place_ball(100, 200, up(20)).give_bonuses(caught).run(1);
        assert_eq!(game.state.balls.len(), balls);
        assert!(game.state.balls[1..].iter().any(|ball| ball.heading != up(20)));
    }
}

#[test]
fn balls_split_in_a_tight_place_or_on_the_paddle_overlap_nothing() {
    let mut game = field("###r #.# ###");
    game.place_ball(40, 20, up(20)).hold_new_ball(FIRST);
    game.give_bonuses("TT").run(60);
    assert_eq!(game.state.balls.len(), 17);
    assert_eq!(game.state.players[0].held.len(), 1);
}

#[test]
fn at_the_cap_further_balls_turn_into_points() {
    let mut game = field("r");
    game.place_ball(100, 200, up(20)).give_bonuses("TTTTTTTTT").run(1);
    assert_eq!(game.state.balls.len(), 10_000);
    assert_eq!(game.state.players[0].score, 10 * (3_u64.pow(9) - 10_000));
}

#[test]
fn a_sticky_paddle_carries_the_ball_until_it_is_served() {
    let mut game = field("r");
    game.give_bonuses("s").place_ball(300, 407, down(5)).run(1);
    game.run_with(point_at(180), seconds(5));
    assert_eq!(game.state.balls.len(), 0);
    assert_eq!(pixels(game.state.players[0].held[0].rect.x), 200);
    game.run_with(FIRE, 1);
    assert_eq!(game.heading(), up(40));
}

#[test]
fn an_energy_ball_goes_through_all_but_steel() {
    let mut game = field("#r @ % v U ? 3");
    game.give_bonuses("m").place_ball(4, 141, up(5)).run(60);
    assert_eq!(game.bricks_as_text(), "#r . . v");
    assert_eq!(game.heading(), up(5));
    assert_eq!(game.next_hits(), [on('#', Damage::None, "top")]);
}

#[test]
fn an_explosive_ball_blasts_the_neighbours_of_a_hit_except_walls() {
    let mut game = field("3#%g 3r@");
    game.give_bonuses("*").hit_from_below(1, 1);
    assert_eq!(game.bricks_as_text(), ".#%g ..@");
}

#[test]
fn two_in_five_hits_of_a_weak_ball_do_nothing() {
    let mut game = field("rg");
    game.give_bonuses("W");
    let misses = (0..1000).filter(|&seed| {
        let mut game = game.clone();
        game.state.rng = Rng::new(seed);
        game.hit_from_below(0, 0) == [on('r', Damage::None, "top")]
    });
    assert!((360..440).contains(&misses.count()));
}

#[test]
fn a_floor_returns_the_ball() {
    let mut game = field("r");
    assert_eq!(
        game.give_bonuses("w").place_ball(20, 440, down(5)).next_hits(),
        [(Surface::Wall, "bottom".into())]
    );
    assert_eq!(game.heading(), up(5));
}

#[test]
fn the_gun_fires_every_150_ms_and_each_bullet_is_one_hit() {
    let mut game = field("r.....# ......2");
    game.park_ball().run_with(point_at(260), 1);
    let events = game.give_bonuses("p").run(seconds(8));
    assert_eq!(events.iter().filter(|&&event| event == Event::Fired).count(), 33);
    let hits = hits(&events);
    assert_eq!(
        hits[..3],
        [on('2', Damage::Damaged, "top"), on('2', Destroyed, "top"), on('#', Damage::None, "top")]
    );
    assert_eq!(hits.len(), 33);
}

#[test]
fn slow_and_fast_set_the_balls_speed() {
    let mut game = field("r");
    game.park_ball().run(seconds(30));
    assert_eq!(
        ["<", ">", "!"].map(|caught| game.give_bonuses(caught).first_player_ball_speed()),
        [2, 4, 3].map(px)
    );
}

#[test]
fn a_frozen_paddle_cannot_move_for_a_second() {
    let mut game = field("r");
    game.give_bonuses("f").run_with(point_at(100), seconds(1));
    assert_eq!(game.state.players[0].paddle.rect.centre_x(), px(280));
    game.run_with(point_at(100), 1);
    assert_eq!(game.state.players[0].paddle.rect.centre_x(), px(100));
}

#[test]
fn chaos_makes_rebounds_random_but_never_into_the_wall() {
    let mut game = field("r");
    game.give_bonuses("c");
    let rebound = |_| {
        game.place_ball(0, 200, up(-30)).run(1);
        game.heading().lean()
    };
    let leans: HashSet<_> = (0..30).map(rebound).collect();
    assert!(leans.len() > 15);
    assert!(leans.iter().all(|&lean| lean > 0));
}

#[test]
fn a_ghost_paddle_vanishes_when_still_and_never_returns_onto_a_ball() {
    let mut game = field("r");
    game.give_bonuses("~").run(millis(200) - 1);
    assert_eq!(game.state.players[0].paddle.presence, Presence::Solid);
    assert_eq!(hits(&game.place_ball(274, 407, down(5)).run(5)), []);
    game.run_with(steer(Steer::Left), 1);
    assert_eq!(game.state.players[0].paddle.presence, Presence::Vanished);
    game.run_with(steer(Steer::Left), 12);
    assert_eq!(game.state.players[0].paddle.presence, Presence::Solid);
}

#[test]
fn a_magnet_pulls_good_bonuses_and_a_jinx_bad_ones() {
    for (caught, expected) in [("}", [260, 0]), ("{", [0, 260]), ("", [0, 0])] {
        let mut game = field("r");
        drop_far_away(&mut game, "l-");
        game.park_ball().give_bonuses(caught).run(seconds(3));
        assert_eq!([0, 1].map(|index| pixels(game.state.pickups[index].rect.x)), expected);
    }
}

#[test]
fn the_bad_bonuses_are_those_of_lbreakout_plus_the_effects_of_hazards() {
    let bad = Bonus::LEGEND.iter().filter(|entry| entry.1.is_bad()).map(|entry| entry.0);
    assert_eq!(bad.collect::<HashSet<_>>(), "-f>dc~{Wnx".chars().collect());
}

#[test]
fn a_joker_takes_the_good_bonuses_twice_and_removes_the_others() {
    let mut game = field("r");
    drop_far_away(&mut game, "l0dj");
    game.give_bonuses("j");
    assert_eq!(game.state.lives, 5);
    assert_eq!(game.state.players[0].score, 400);
    assert_eq!(running_effects(&game), "");
    assert_eq!(game.state.pickups.len(), 0);
}

#[test]
fn a_mystery_can_become_any_other_lbreakout_bonus() {
    let mut game = field("r");
    game.events.clear();
    game.give_bonuses(&"?".repeat(500));
    let revealed = game.events.iter().map(|event| match event {
        Event::Caught { bonus, .. } => bonus.symbol(),
        other => panic!("{other:?}"),
    });
    assert_eq!(revealed.collect::<HashSet<_>>(), "012345g+-lbsm*Wwp<>fdc~}{j&!".chars().collect());
}

#[test]
fn any_two_bonuses_play_together_with_nothing_overlapping() {
    let start = field("rg*+3Y?%@#U^v> . .+.*.rrrrr.+.*");
    for &(first, _) in Bonus::LEGEND {
        for &(second, _) in Bonus::LEGEND {
            let mut game = start.clone();
            game.place_ball(250, 80, up(30)).place_another_ball(250, 400, down(9));
            game.give_bonuses(&format!("{first}{second}")).run_with(FIRE, seconds(2));
            assert!(
                game.state.players[0].score > 0 || [first, second].contains(&'W'),
                "{first}{second}"
            );
        }
    }
}

#[test]
fn a_joker_discards_reset_and_mystery_and_a_magnet_leaves_reset_alone() {
    for (version, is_left_out) in [(Version::LATEST, true), (Version::FIRST, false)] {
        let mut game = field("r");
        game.rules.version = version;
        for bonus in [Bonus::Reset, Bonus::Mystery] {
            game.drop_bonus(bonus, Rect { w: px(40), h: px(20), ..FIELD }, FIRST);
        }
        game.park_ball().give_bonuses("}").run(9);
        assert_eq!([0, 1].map(|index| game.state.pickups[index].rect.x == 0), [is_left_out, false]);
        game.events.clear();
        assert_eq!(game.give_bonuses("j").events.len() == 1, is_left_out);
    }
}
