//! A voyage in play: its kinds of ball, statuses, helpers and descending waves.

use super::*;
use crate::game::units::PADDLE_TOP;
use crate::game::voyage::{
    CATALOGUE, DANGER_LINE, Pattern, ROUTES_PER_STAGE, Route, Rule, Stat, Status, Trigger, Upgrade,
    UpgradeEffect, UpgradeKind, VoyageConfig, VoyageRules,
};
use crate::level::Patrol;

/// A ball can reach the underside of the brick at column 3, row 3.
const BLOCK: &str = "rrrrrrr rgrrrgr rrrrrrr rrrgrrr rrr.rrr rrr.rrr";

/// Returns a voyage of one level, in play, that owns these upgrades.
fn voyage_on(level: Level, upgrades: &[Upgrade], chapter_stats: &[(Stat, i16)]) -> Game {
    let config = VoyageConfig {
        upgrades: upgrades
            .iter()
            .map(|upgrade| Upgrade { max_copies: 0, ..upgrade.clone() })
            .collect(),
        routes: vec![Route::default(); ROUTES_PER_STAGE],
        rules: Some(VoyageRules {
            chapter_stats: vec![chapter_stats.into()],
            ..CATALOGUE.rules.clone()
        }),
        ..VoyageConfig::default()
    };
    let rules = Rules { moves: Rules::new(Mode::Voyage, Difficulty::Normal).moves, ..RULES };
    let mut game = Game::new_voyage([level.clone(), level].into(), rules, 1, config.into());
    game.state.players[0].held.clear();
    game.state.phase = Phase::Play;
    game.state.phase_steps = 1;
    game
}

fn voyage_owning(upgrade: Upgrade, rows: &str) -> Game {
    voyage_on(field(rows).level().clone(), &[upgrade], &[])
}

fn ball_with(on: Trigger, does: UpgradeEffect, by: u8) -> Upgrade {
    Upgrade {
        kind: UpgradeKind::Ball,
        rules: vec![Rule { on, every: 1, does, by }],
        ..Upgrade::default()
    }
}

/// Hits the middle of [`BLOCK`] from below, waits for the effects to finish, and returns the bricks
/// that are left.
fn block_after(does: UpgradeEffect, by: u8) -> String {
    let mut game = voyage_owning(ball_with(Trigger::Bottom, does, by), BLOCK);
    game.place_ball(134, 81, up(5)).run(1);
    game.park_ball().run(seconds(1));
    game.bricks_as_text()
}

/// Returns a voyage whose bricks are a wave that comes down by a quarter of a pixel a step.
fn descending(rows: &str, upgrades: &[Upgrade]) -> Game {
    let mut level =
        field_with(rows, "goal = { counts = 'bricks', phases = [99] }\nclock = { start = 600 }")
            .level()
            .clone();
    level.patrols.push(Patrol::still(std::mem::take(&mut level.tiles), Some(1)));
    let mut game = voyage_on(level, upgrades, &[(Stat::Descent, 64)]);
    game.state.rally.steps = seconds(3);
    game
}

fn lowest_edge(game: &Game) -> i32 {
    game.bricks().iter().map(|(rect, ..)| rect.bottom()).max().unwrap()
}

impl Game {
    fn mark_for_test(&mut self, column: u16, row: u16, status: Status) {
        self.mark(BrickId { layer: 0, cell: 14 * row + column }, status, FIRST);
    }
}

#[test]
fn each_pattern_hits_its_own_bricks() {
    use Pattern::*;
    for (pattern, by, expected) in [
        (Row, 4, "rrrrrrr rgrrrgr rrrrrrr r.....r rrr.rrr rrr.rrr"),
        (Above, 2, "rrrrrrr rgr.rgr rrr.rrr rrr.rrr rrr.rrr rrr.rrr"),
        (Below, 2, "rrrrrrr rgrrrgr rrrrrrr rrr.rrr rrr.rrr rrr.rrr"),
        (Cross, 4, "rrrrrrr rgr.rgr rrr.rrr rr...rr rrr.rrr rrr.rrr"),
        (Diagonal, 4, "rrrrrrr rgrrrgr rr.r.rr rrr.rrr rr...rr rrr.rrr"),
        (Lowest, 2, "rrrrrrr rgrrrgr rrrrrrr rrr.rrr rrr.rrr rr...rr"),
        (Alike, 9, "rrrrrrr r.rrr.r rrrrrrr rrr.rrr rrr.rrr rrr.rrr"),
        (Nearest, 1, "rrrrrrr rgrrrgr rrr.rrr rrr.rrr rrr.rrr rrr.rrr"),
    ] {
        assert_eq!(block_after(UpgradeEffect::Hit(pattern), by), expected, "{pattern:?}");
    }
}

#[test]
fn fire_and_acid_spread_twice_and_then_stop() {
    for (status, row) in [(Status::Burning, 3), (Status::Corroded, 0)] {
        let mut game = voyage_owning(Upgrade::default(), BLOCK);
        let before = game.bricks().left();
        game.mark_for_test(1, row, status);
        for _ in 0..5 {
            game.park_ball().run(seconds(1));
        }
        assert_eq!(before - game.bricks().left(), 3, "{status:?}");
        assert_eq!(game.marked_bricks().count(), 0, "{status:?}");
    }
}

#[test]
fn acid_damages_a_tough_brick_until_it_breaks_but_fire_hits_it_once() {
    let left = [Status::Corroded, Status::Burning].map(|status| {
        let mut game = voyage_owning(Upgrade::default(), "3.......r");
        game.mark_for_test(0, 0, status);
        for _ in 0..3 {
            game.park_ball().run(seconds(1));
        }
        game.bricks().left()
    });
    assert_eq!(left, [1, 2]);
}

#[test]
fn one_hit_shatters_all_the_frozen_bricks_that_touch() {
    let mut game = voyage_owning(Upgrade::default(), "333.3");
    for column in [0, 1, 2, 4] {
        game.mark_for_test(column, 0, Status::Frozen);
    }
    game.place_ball(14, 21, up(5)).run(1);
    game.park_ball().run(seconds(1));
    assert_eq!(game.bricks().left(), 1);
}

#[test]
fn a_move_doubles_the_rules_of_ball_upgrades_only() {
    let broken = |kind, is_boosted| {
        let upgrade =
            Upgrade { kind, ..ball_with(Trigger::Hit, UpgradeEffect::Hit(Pattern::Nearest), 2) };
        let mut game = voyage_owning(upgrade, BLOCK);
        game.place_ball(134, 81, up(5)).state.balls[0].shot.is_boosted = is_boosted;
        game.run(1);
        game.level_totals().bricks - 1
    };
    assert_eq!(
        [
            broken(UpgradeKind::Ball, false),
            broken(UpgradeKind::Ball, true),
            broken(UpgradeKind::Plain, true)
        ],
        [2, 4, 2]
    );
}

#[test]
fn a_strike_sets_off_a_rule_that_needs_a_hit_from_above() {
    let upgrade = ball_with(Trigger::Top, UpgradeEffect::Hit(Pattern::Nearest), 2);
    let mut game = voyage_owning(upgrade, "rrrrr.r.rrrrrr");
    game.park_ball().give_bonuses("S");
    game.state.players[0].moves.swerve_held = 1;
    game.run(1);
    assert_eq!(game.level_totals().bricks, 1 + 2 * 2);
}

#[test]
fn a_drill_of_two_goes_through_two_tough_bricks_from_below() {
    let drill = Upgrade { stats: vec![(Stat::Drill, 2)], ..Upgrade::default() };
    let mut game = voyage_owning(drill, "3 3 3 3");
    game.place_ball(4, 81, up(5)).run(40);
    let hits: Vec<_> = game.bricks().iter().map(|(_, live_brick, _)| live_brick.hits).collect();
    assert_eq!(hits, [3, 2]);
}

#[test]
fn a_tunnel_comes_out_above_the_column_and_only_if_there_is_room() {
    let tops = [". 3 3 3", "3 3 3 3"].map(|rows| {
        let mut game = voyage_owning(ball_with(Trigger::Bottom, UpgradeEffect::Tunnel, 1), rows);
        game.place_ball(14, 81, up(5)).run(1);
        assert_eq!(game.check_invariants(), Ok(()));
        pixels(game.balls()[0].rect.bottom()) == 20
    });
    assert_eq!(tops, [true, false]);
}

#[test]
fn a_rebound_sends_a_falling_ball_back_up() {
    let mut game = voyage_owning(ball_with(Trigger::Fall, UpgradeEffect::Rebound, 3), "333 333");
    game.place_ball(54, 41, up(5)).run(millis(100));
    assert!(game.balls()[0].heading.is_downward());
    game.run(millis(70));
    assert!(!game.balls()[0].heading.is_downward());
    assert!(game.balls()[0].is_smashed());
}

#[test]
fn a_helper_stays_above_the_paddle_fades_and_saves_no_life() {
    let mut game = voyage_owning(Upgrade::default(), "r# ##");
    game.place_ball(300, 200, up(5)).give_bonuses("b");
    let helper = |game: &Game| game.balls().iter().copied().find(Ball::is_helper);
    assert!(helper(&game).unwrap().rect.w < game.main_balls().next().unwrap().rect.w);
    let mut with_ball_lost = game.clone();
    with_ball_lost.state.balls[0].rect.y = FIELD.h;
    with_ball_lost.run(1);
    assert_eq!(with_ball_lost.phase(), Phase::LifeLost);

    let mut steps = 0;
    while let Some(helper) = helper(&game) {
        assert!(helper.rect.bottom() <= PADDLE_TOP);
        game.state.balls[0].rect.y = px(200);
        game.run(1);
        steps += 1;
    }
    assert_eq!(steps, seconds(CATALOGUE.rules.helper_seconds.into()));
}

#[test]
fn a_breakable_brick_at_the_danger_line_costs_a_life_but_steel_is_only_removed() {
    let mut game = descending("r #", &[]);
    while game.failure().is_none() {
        game.park_ball().run(1);
    }
    assert_eq!(game.failure(), Some(Failure::Overrun));
    assert_eq!(game.phase(), Phase::LifeLost);
    assert_eq!(game.bricks().iter().count(), 1);
    assert_eq!(pixels(lowest_edge(&game)), pixels(DANGER_LINE));
}

#[test]
fn after_a_wave_has_cost_a_life_its_lowest_bricks_break_and_the_rest_stay() {
    let mut game = descending("g . . . . . . . r r", &[]);
    while game.phase() != Phase::Serve {
        if game.phase() == Phase::Play {
            game.park_ball();
        }
        game.run(1);
    }
    assert_eq!(game.lives(), RULES.lives - 1);
    assert_eq!(game.bricks().left(), 1);
    assert_eq!(game.objective_progress().0, 2);
}

#[test]
fn a_wave_waits_after_a_serve_and_while_it_is_halted() {
    let pixels_descended = |mut game: Game| {
        let before = lowest_edge(&game);
        game.park_ball().run(40);
        pixels(lowest_edge(&game) - before)
    };
    let mut just_served = descending("r", &[]);
    just_served.state.rally.steps = 0;
    let mut halted = descending("r", &[ball_with(Trigger::Wall, UpgradeEffect::Halt, 1)]);
    halted.place_ball(1, 200, up(-70)).run(1);
    assert_eq!([descending("r", &[]), just_served, halted].map(pixels_descended), [10, 0, 0]);
}

#[test]
fn bonuses_lives_and_the_floor_have_limits() {
    let mut game = voyage_owning(Upgrade::default(), BLOCK);
    for _ in 0..20 {
        game.drop_bonus(Bonus::Points(200), Rect::default(), FIRST);
        game.park_ball().give_bonuses("lw");
    }
    game.run(1);
    assert_eq!(game.pickups().len(), 11);
    assert_eq!(game.lives(), RULES.lives + 1);
    assert_eq!(game.player().effects.left(Effect::Floor), seconds(10));
}

#[test]
fn a_heavy_balls_weight_adds_to_a_smash() {
    let hits_left = [0, 1].map(|power| {
        let mut game =
            voyage_owning(Upgrade { stats: vec![(Stat::Weight, 3)], ..Upgrade::default() }, "r");
        game.state.bricks.set(
            BrickId { layer: 0, cell: 0 },
            Some(LiveBrick { brick: Brick::Tough(3), hits: 9 }),
        );
        game.place_ball(14, 21, up(5)).state.balls[0].shot.power = 2 * power;
        game.run(1);
        game.bricks().iter().next().unwrap().1.hits
    });
    assert_eq!(hits_left, [9 - 4, 9 - 5]);
}
