//! The rules of 1976.

use super::*;

fn classic() -> Game {
    let rules = Rules::new(Mode::Classic, Difficulty::Normal);
    let mut game = Game::new(level::builtin::classic().levels.into(), rules, 1);
    game.run_with(FIRE, 1);
    game
}

/// Breaks the last brick of the lowest row, and returns its points.
fn break_lowest(game: &mut Game) -> u64 {
    let before = game.state.players[0].score;
    let (brick, ..) = game.state.bricks.iter().last().unwrap();
    game.place_ball(pixels(brick.x) + 14, pixels(brick.bottom()), up(5)).run(1);
    game.state.players[0].score - before
}

#[test]
fn two_walls_of_eight_rows_are_worth_896() {
    let mut game = classic();
    assert_eq!(game.state.lives, 3);
    assert_eq!(game.rules.stall_assist, None);
    for _wall in 0..2 {
        let points: Vec<_> = (0..8 * 14).map(|_| break_lowest(&mut game)).collect();
        assert_eq!(points, [[1; 28], [3; 28], [5; 28], [7; 28]].concat());
        game.run(seconds(2));
        game.run_with(FIRE, 2);
    }
    assert_eq!(game.state.phase, Phase::Won);
    assert_eq!(game.state.players[0].score, 896);
}

/// Does `action` `count` times, and returns which of them, counted from 1, made the ball faster.
fn speed_ups(game: &mut Game, count: u32, action: fn(&mut Game)) -> Vec<u32> {
    let speeds_up = |_: &u32| {
        let before = game.first_player_ball_speed();
        action(game);
        game.first_player_ball_speed() > before
    };
    (1..=count).filter(speeds_up).collect()
}

#[test]
fn the_ball_is_faster_after_4_and_12_hits_and_at_orange_and_red() {
    let mut game = classic();
    assert_eq!(
        speed_ups(&mut game, 30, |game| _ = game.place_ball(274, 412, down(5)).run(1)),
        [4, 12]
    );
    assert_eq!(speed_ups(&mut game, 100, |game| _ = break_lowest(game)), [4 * 14 + 1, 6 * 14 + 1]);
}

#[test]
fn the_paddle_halves_once_the_ball_reaches_the_ceiling_until_the_next_ball() {
    let mut game = classic();
    let whole = game.state.players[0].paddle.rect.w;
    game.place_ball(100, 1, up(5)).run(30);
    assert_eq!(game.state.players[0].paddle.rect.w, whole / 2);
    game.place_ball(20, 452, down(5)).run(seconds(2));
    assert_eq!(game.state.players[0].paddle.rect.w, whole);
}

#[test]
fn no_bonus_drops_in_classic() {
    let mut game = field_with("rg", "bonuses = 'l'");
    game.set_rules(Rules { style: Style::Classic, ..RULES });
    game.hit_from_below(0, 0);
    assert_eq!(game.state.players[0].score, 7);
    assert_eq!(game.state.pickups.len(), 0);
}

#[test]
fn every_mode_and_difficulty_has_valid_rules() {
    use strum::VariantArray;
    for &mode in Mode::VARIANTS {
        assert!(Difficulty::VARIANTS.iter().all(|&level| Rules::new(mode, level).is_valid()));
    }
}

#[test]
fn the_ball_breaks_one_brick_until_it_touches_the_paddle_or_the_ceiling() {
    for (version, broken) in [(Version::LATEST, [1, 1, 2, 3]), (Version::FIRST, [1, 2, 3, 4])] {
        let mut game = classic();
        game.rules.version = version;
        let counts = [None, None, Some((274, 407, down(5))), Some((100, 1, up(5)))].map(|touch| {
            let (brick, ..) = game.state.bricks.iter().last().unwrap();
            for (x, y, heading) in
                touch.into_iter().chain([(pixels(brick.x) + 14, pixels(brick.bottom()), up(5))])
            {
                let ball = &mut game.state.balls[0];
                ball.rect.x = px(x);
                ball.rect.y = px(y);
                ball.heading = heading;
                game.run(3);
            }
            game.state.run_totals.bricks
        });
        assert_eq!(counts, broken);
    }
}

/// Returns a Classic game whose spent ball is about to hit the cell at column 6, row 5 from below.
fn with_spent_ball(version: Version, rows: &str, keys: &str) -> Game {
    let mut game = field_with(rows, keys);
    game.set_rules(Rules { version, style: Style::Classic, ..RULES });
    game.park_ball().run(1);
    game.place_ball(254, 140, up(5)).state.balls[0].shot.is_spent = true;
    game
}

#[test]
fn a_spent_ball_does_not_damage_an_enemy() {
    let outcomes = VERSIONS_2_AND_3.map(|version| {
        let drifter = "spawner = [{ makes = 'drifter', at = [6, 5], every = 0, total = 1 }]";
        let mut game = with_spent_ball(version, "r", drifter);
        game.state.enemies[0].motion = Motion::default();
        let (surface, _) = game.next_hits().remove(0);
        (surface, game.state.rally.damaged_at == game.state.steps, game.state.enemies[0].hits)
    });
    let hit = |damage| Surface::Enemy(level::Species::Drifter, damage);
    assert_eq!(outcomes, [(hit(Damage::Damaged), true, 1), (hit(Damage::None), false, 1)]);
}

#[test]
fn a_spent_ball_that_a_bumper_has_charged_breaks_nothing() {
    let bricks_left = VERSIONS_2_AND_3.map(|version| {
        let mut game = with_spent_ball(version, "r . . . . ......Q . ........r", "");
        game.next_hits();
        game.state.bricks.left()
    });
    assert_eq!(bricks_left, [1, 2]);
}
