//! Enemies, attacks, armour and goals.

use super::*;
use crate::level::Species;

/// Returns a game with a motionless enemy, centred on the cell at (240, 100).
fn with_enemy(species: &str) -> Game {
    let mut game = field_with(
        "r",
        &format!(
            "spawner = [{{ makes = '{species}', at = [6, 5], every = 0, total = 1, drops = 'b' }}]"
        ),
    );
    game.park_ball().run(1);
    game.state.enemies[0].motion = Motion::default();
    game
}

/// Shoots a ball from below, from the left and from above, each in a new game. Returns whether each
/// shot destroyed the enemy or damaged the guardian.
fn damage_from_each_side(new_game: impl Fn() -> Game) -> [bool; 3] {
    [(254, 140, up(5)), (205, 112, up(70)), (254, 60, down(5))].map(|(x, y, heading)| {
        let mut game = new_game();
        game.place_ball(x, y, heading).next_hits();
        game.events
            .iter()
            .any(|event| matches!(event, Event::EnemyDestroyed { .. } | Event::GuardianHurt(_)))
    })
}

#[test]
fn each_enemy_is_vulnerable_only_on_its_unarmoured_sides() {
    for (species, sides) in [
        ("drifter", [true; 3]),
        ("shellback", [false, true, true]),
        ("spitter", [true, false, false]),
        ("brute", [false; 3]),
    ] {
        assert_eq!(damage_from_each_side(|| with_enemy(species)), sides, "{species}");
    }
}

#[test]
fn a_smash_destroys_a_brute_which_drops_its_bonus_and_is_not_replaced() {
    let mut game = with_enemy("brute");
    game.place_ball(254, 140, up(5)).state.balls[0].shot.power = 3;
    assert_eq!(game.next_hits()[0].0, Surface::Enemy(Species::Brute, Damage::Destroyed));
    game.park_ball().run(10);
    assert_eq!(game.state.enemies.len(), 0);
    assert_eq!(game.state.pickups[0].bonus, Bonus::ExtraBall);
}

#[test]
fn a_dodger_evades_a_plain_shot_but_not_a_bank() {
    let is_hit = |is_banked| {
        let mut game = with_enemy("dodger");
        game.place_ball(240, 300, up(5)).state.balls[0].shot.is_banked = is_banked;
        matches!(game.next_hits()[0].0, Surface::Enemy(..))
    };
    assert_eq!([false, true].map(is_hit), [false, true]);
}

#[test]
fn a_boulder_rolls_through_stone() {
    let mut game = field_with(
        "r ......%%",
        "spawner = [{ makes = 'boulder', at = [6, 5], every = 0, total = 1 }]",
    );
    game.park_ball().run(1);
    game.place_ball(254, 140, up(5)).next_hits();
    game.park_ball().run(seconds(1));
    assert_eq!(game.bricks_as_text(), "r");
}

#[test]
fn an_attack_lands_where_it_was_announced_and_hinders_the_paddle_without_costing_a_life() {
    for (missile, effect) in [
        ("bubble", Effect::Frozen),
        ("beam", Effect::Frozen),
        ("cinder", Effect::Shrunk),
        ("web", Effect::Webbed),
    ] {
        let mut game =
            field_with("r", &format!("attack = [{{ throws = '{missile}', every = 5 }}]"));
        game.park_ball().run(seconds(5));
        let hazard = game.state.hazards[0];
        let paddle = game.player().paddle.rect;
        let (place, steps) = hazard.landing();
        assert!(hazard.wait >= millis(800));
        assert!((place.centre_x() - paddle.centre_x()).abs() < px(2));
        assert!(!game.run(steps - 2).iter().any(|event| matches!(event, Event::PaddleHurt(..))));
        game.run(4);
        assert!(game.is_on(effect), "{missile}");
        assert_eq!(game.state.lives, RULES.lives, "{missile}");
    }
}

#[test]
fn a_missile_can_be_dodged_destroyed_or_deflected() {
    let is_hurt = |response: fn(&mut Game)| {
        let mut game = field_with("r", "attack = [{ throws = 'web', every = 9 }]");
        let moves = Rules::new(Mode::Campaign, Difficulty::Normal).moves;
        game.set_rules(Rules { moves, ..game.rules });
        game.park_ball().run(seconds(9));
        game.run(game.state.hazards[0].landing().1 - 40);
        response(&mut game);
        game.park_ball().run(45);
        game.is_on(Effect::Webbed)
    };
    assert!(is_hurt(|_| {}));
    assert!(!is_hurt(|game| _ = game.run_with(point_at(100), 2)));
    assert!(!is_hurt(|game| {
        let Rect { x, y, .. } = game.state.hazards[0].rect;
        game.place_ball(pixels(x), pixels(y), up(5)).run(1);
    }));
    assert!(!is_hurt(|game| {
        game.place_ball(20, 200, up(5)).run(36);
        game.run_with(FIRE, 1);
        game.run(8);
    }));
}

fn guardian(keys: &str) -> Game {
    field_with(". . . . . ......O", &format!("guardian = {{ phases = [9], {keys} }}"))
}

#[test]
fn armour_blocks_hits_on_its_sides_and_changes_pattern_after_each_damaging_hit() {
    assert_eq!(damage_from_each_side(|| guardian("armour = ['=']")), [false, true, false]);
    assert_eq!(damage_from_each_side(|| guardian("armour = ['U']")), [false, false, true]);
    let mut game = guardian("armour = ['n#']");
    assert_eq!(
        [(); 2].map(|()| game.hit_from_below(6, 5)),
        [Damage::Damaged, Damage::None].map(|damage| [on('O', damage, "top")])
    );
}

#[test]
fn three_hits_knock_armour_off_for_a_while() {
    let mut game = guardian("armour = ['#'], crack = 2");
    assert_eq!(
        [(); 5].map(|()| {
            game.hit_from_below(6, 5);
            game.guardian().unwrap().health
        }),
        [9, 9, 9, 8, 7]
    );
    game.run(seconds(2));
    assert_eq!(game.armour(), level::Guardian::ALL_SIDES);
}

#[test]
fn only_the_lit_brick_counts_and_each_adds_time() {
    let mut game = field_with(
        "r.r.r.r",
        "goal = { counts = 'lit', phases = [2] }\nclock = { start = 5, gain = 3 }",
    );
    game.park_ball().run(1);
    let lit = |game: &Game| pixels(game.lit_brick().unwrap().x) / 40;
    game.hit_from_below((lit(&game) + 2) % 8, 0);
    assert_eq!(game.objective_progress(), (0, 2));
    game.hit_from_below(lit(&game), 0);
    assert_eq!(game.objective_progress(), (1, 2));
    assert_eq!(game.clock(), Some(seconds(8) - 3));
    game.hit_from_below(lit(&game), 0);
    assert_eq!(game.state.phase, Phase::Won);
    assert_eq!(game.state.failure, None);
}

#[test]
fn a_failure_ends_a_bonus_round_but_costs_a_life_and_resets_any_other_level() {
    let cases = [
        ("clock = { start = 5 }", Failure::OutOfTime),
        (
            "clock = { start = 60 }\npatrol = [{ at = [9, 0], move = [0, 3], gait = 'once', bricks = 'g' }]",
            Failure::Overrun,
        ),
        (
            "clock = { start = 60 }\ngoal = { counts = 'bricks', phases = [50], crowd = 4 }\nspawner = [{ makes = 'g', at = [0, 5], size = [9, 1], every = 1, most = 9 }]",
            Failure::Crowded,
        ),
    ];
    for ((keys, failure), is_bonus) in
        cases.into_iter().flat_map(|case| [(case, true), (case, false)])
    {
        let mut game = field_with("rr", &format!("bonus = {is_bonus}\n{keys}"));
        game.hit_from_below(0, 0);
        while game.state.phase == Phase::Play {
            game.run(1);
        }
        assert_eq!(game.state.failure, Some(failure));
        assert_eq!(game.state.lives, RULES.lives - u32::from(!is_bonus));
        game.run(seconds(2));
        assert_eq!(
            (game.state.phase, game.bricks_as_text().starts_with("rr")),
            if is_bonus { (Phase::Won, false) } else { (Phase::Serve, true) }
        );
    }
}

#[test]
fn a_ball_lost_in_a_bonus_round_comes_back() {
    let mut game = field_with("r", "bonus = true\nclock = { start = 60 }");
    game.place_ball(20, 400, down(5)).run(60);
    assert_eq!(game.state.phase, Phase::Play);
    assert_eq!(game.state.lives, RULES.lives);
    assert_eq!(game.ball_count(), 1);
}
