//! Patrols and guardians.

use super::*;

/// Returns the TOML for a patrol that moves one pixel a step.
fn patrol(bricks: &str, at: [i32; 2], travel: [i32; 2]) -> String {
    format!("[[level.patrol]]\nbricks = '{bricks}'\nat = {at:?}\nmove = {travel:?}\nspeed = 120\n")
}

/// Returns the top left corner of the first brick with this symbol.
fn position_of(game: &Game, symbol: char) -> (i32, i32) {
    let (rect, ..) = game
        .state
        .bricks
        .iter()
        .find(|(_, live_brick, _)| live_brick.brick.symbol() == symbol)
        .unwrap();
    (pixels(rect.x), pixels(rect.y))
}

fn positions_after<const N: usize>(
    game: &mut Game,
    symbol: char,
    steps: [u32; N],
) -> [(i32, i32); N] {
    steps.map(|steps| {
        game.run(steps);
        position_of(game, symbol)
    })
}

#[test]
fn a_patrol_goes_back_and_forth_along_its_line() {
    let mut game = field_with(".", &patrol("g", [1, 1], [2, 3]));
    assert_eq!(
        positions_after(game.park_ball(), 'g', [50; 5]),
        [(80, 50), (120, 80), (80, 50), (40, 20), (80, 50)]
    );
}

#[test]
fn a_patrol_turns_back_at_another_brick() {
    let mut game = field_with("..#", &patrol("g", [0, 0], [5, 0]));
    assert_eq!(positions_after(game.park_ball(), 'g', [40, 21]), [(40, 0), (20, 0)]);

    let mut game = field_with(".", &(patrol("g", [0, 0], [5, 0]) + &patrol("b", [3, 0], [-3, 0])));
    assert_eq!(positions_after(game.park_ball(), 'b', [40, 21]), [(80, 0), (100, 0)]);
}

#[test]
fn a_patrol_stops_flush_against_a_ball_and_then_goes_on() {
    let mut game = field_with(".r", &patrol("#", [1, 5], [-1, 0]));
    game.park_ball().run(27);
    game.place_ball(0, 110, up(5)).run(4);
    assert_eq!(position_of(&game, '#'), (12, 100));
    assert_eq!(positions_after(game.park_ball(), '#', [12]), [(0, 100)]);
}

#[test]
fn a_patrol_is_hit_at_its_current_position() {
    let mut game = field_with("r", &patrol("g", [0, 5], [9, 0]));
    game.park_ball().run(200);
    assert_eq!(game.hit_from_below(0, 5), []);
    assert_eq!(game.hit_from_below(5, 5), [on('g', Damage::Destroyed, "top")]);
}

#[test]
fn a_bullet_never_passes_through_a_patrol_that_comes_to_meet_it() {
    for y in 100..110 {
        let mut game = field_with("r", &patrol("g", [1, 0], [0, 17]));
        game.state
            .bullets
            .push(Bullet { rect: Rect { x: px(50), y: px(y), w: px(4), h: px(10) }, owner: FIRST });
        assert_eq!(hits(&game.park_ball().run(60)), [on('g', Damage::Destroyed, "top")], "{y}");
    }
}

/// Returns a game whose guardian has two phases, of two hits and one hit. Each phase has its own
/// figure.
fn guardian(more: &str) -> Game {
    let first = patrol("O#", [2, 2], [0, 0]);
    let second = patrol("gO", [5, 2], [0, 0]);
    let keys =
        format!("guardian = {{ phases = [2, 1] }}\n{first}phase = 1\n{second}phase = 2\n{more}");
    field_with("r#", &keys)
}

#[test]
fn a_guardian_changes_figure_with_each_phase_and_its_defeat_clears_the_level() {
    let mut game = guardian("");
    assert_eq!(game.hit_from_below(2, 2), [on('O', Damage::Damaged, "top")]);
    assert_eq!(game.bricks_as_text(), "r# . ..O#");
    game.hit_from_below(2, 2);
    assert_eq!(game.bricks_as_text(), "r#");
    game.hit_from_below(0, 0);
    game.run(seconds(1));
    assert_eq!(game.bricks_as_text(), ".# . .....gO");
    assert_eq!(game.state.phase, Phase::Play);
    game.hit_from_below(6, 2);
    assert_eq!(game.state.phase, Phase::Dying);
    game.state.players[0].held.clear();
    game.run(GUARDIAN_DEATH_STEPS);
    assert_eq!(game.bricks_as_text(), ".");
    assert_eq!(game.state.phase, Phase::Won);
}

#[test]
fn a_figure_waits_for_a_ball_to_leave_its_cell() {
    let mut game = guardian("");
    game.hit_from_below(2, 2);
    game.hit_from_below(2, 2);
    game.run(millis(900));
    game.place_ball(254, 44, down(5)).run(1);
    assert_eq!(game.bricks_as_text(), "r# . .....g");
    game.run(10);
    assert_eq!(game.bricks_as_text(), "r# . .....gO");
}

#[test]
fn a_new_figure_never_crushes_a_guardians_core() {
    let core = patrol("O", [0, 2], [9, 0]);
    let figure = patrol("######", [1, 2], [0, 0]);
    let mut game =
        field_with(".", &format!("guardian = {{ phases = [1, 1] }}\n{core}{figure}phase = 2"));
    game.hit_from_below(0, 2);
    game.run(seconds(2));
    assert!(game.bricks_as_text().contains('O'));
}

#[test]
fn a_strike_hurts_a_guardian_once_however_many_cores_it_meets() {
    let mut game = field_with("......OO ......OO", "guardian = { phases = [10] }");
    game.place_ball(20, 200, up(5)).give_bonuses("S").run_with(FIRE, 1);
    assert_eq!(game.guardian().unwrap().health, 7);
}
