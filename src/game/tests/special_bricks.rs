//! Portals, bumpers, switches and doors, loose bricks, and the ways in which patrols move.

use super::*;

#[test]
fn a_ball_keeps_its_heading_through_a_portal_and_warps_only_once() {
    let mut game = field("r . . ..A . . ..........A");
    let events = game.place_ball(94, 82, up(5)).run(30);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Warped { .. })).count(), 1);
    assert!((400..440).contains(&pixels(game.state.balls[0].rect.x)));
    assert_eq!(game.heading(), up(5));
}

#[test]
fn a_bumper_charges_the_ball_and_does_not_break() {
    let mut game = field("r . ..Q");
    assert_eq!(game.place_ball(60, 52, up(70)).next_hits(), [on('Q', Damage::None, "right")]);
    assert!(game.state.balls[0].is_smashed());
    assert!(game.bricks_as_text().ends_with("..Q"));
}

#[test]
fn a_switch_opens_its_own_doors_for_a_while_and_a_door_waits_for_a_ball() {
    let mut game = field_with("r . S.D.d", "doors = 2");
    assert_eq!(game.hit_from_below(2, 2), [on('D', Damage::None, "top")]);
    game.hit_from_below(0, 2);
    assert!(game.hit_from_below(2, 2).is_empty());
    assert_eq!(game.hit_from_below(4, 2), vec![on('d', Damage::None, "top")]);
    game.run(seconds(2) - 6);
    assert_eq!(hits(&game.place_ball(94, 47, up(5)).run(8)), [], "it is due to shut meanwhile");
    game.park_ball().run(1);
    assert_eq!(game.hit_from_below(2, 2), [on('D', Damage::None, "top")]);
}

#[test]
fn loose_bricks_fall_once_nothing_holds_them_and_break_what_is_below() {
    let mut game = field("............rW .rWW . . ...g");
    game.park_ball().run(seconds(1));
    assert_eq!(game.bricks_as_text(), "............rW .rWW . . ...g");
    game.hit_from_below(1, 1);
    game.run(seconds(2));
    assert_eq!(game.bricks_as_text(), "............rW");
}

#[test]
fn a_patrol_visits_each_corner_and_returns_to_its_start() {
    let mut game = field_with(
        "",
        "[[level.patrol]]\nmove = [[2, 0], [2, 4], [0, 4]]\nspeed = 120\nbricks = 'r'",
    );
    let corners = [(); 5].map(|()| {
        game.park_ball().run(80);
        game.bricks_as_text()
    });
    assert_eq!(corners, ["..r", ". . . . ..r", ". . . . r", "r", "..r"]);
}

#[test]
fn a_guard_blocks_a_rising_ball_but_not_a_swerved_one() {
    let surface_hit = |is_swerved| {
        let mut game = field_with(
            "r",
            "[[level.patrol]]\nat = [0, 5]\nmove = [12, 0]\ngait = 'guard'\nspeed = 400\nbricks = '##'",
        );
        game.place_ball(300, 380, up(5)).state.balls[0].shot.is_swerved = is_swerved;
        game.next_hits().remove(0).0
    };
    assert_eq!(
        [false, true].map(surface_hit),
        [Surface::Brick(Brick::Steel, Damage::None), Surface::Wall]
    );
}

#[test]
fn a_ball_cannot_loop_between_two_portals_for_ever() {
    let mut game = field("r ........A . . . . . . . . . ......A");
    let events = game.place_ball(254, 205, up(22)).run(seconds(11));
    let warps = events.iter().take_while(|event| matches!(event, Event::Warped { .. })).count();
    assert!(warps >= 12, "{warps}");
    assert!(warps < events.len(), "{warps}");
}
