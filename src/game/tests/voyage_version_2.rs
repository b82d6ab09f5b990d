//! The upgrades and choices of a voyage that was started under rules version 2.

use super::*;
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Fuse;
use crate::game::modes::voyage::Version2Effect;
use crate::game::voyage::{
    Choice, ROUTES_PER_STAGE, Route, Rule, Stat, Trigger, Upgrade, UpgradeEffect, VoyageConfig,
};
use crate::level::Playlist;
use crate::replay::Record;

/// A block of bricks in which a ball can reach every side of the brick at column 6, row 5.
const BLOCK: &str = "rrrrrrrrrrrrrr .r rrrrrrrrrrrrrr rrrrrrrrrrrrrr rrrrrr.rrrrrrr rrrrr.r.rrrrrr rrrrrr.rrrrrrr rrrrrrrrrrrrrr rrrrrrrrrrrrrr";

/// Returns the levels and the configuration of a voyage that version 2 recorded.
fn stored_voyage() -> (Playlist, VoyageConfig) {
    let record =
        Record::from_bytes(include_bytes!("../../../tests/stored/v2/rules/voyage.carom")).unwrap();
    (record.levels, VoyageConfig::clone(&record.setup.voyage_config.unwrap()))
}

/// Returns a voyage of one level, in play, that owns these upgrades.
fn voyage_owning(upgrades: &[Upgrade], rows: &str) -> Game {
    voyage_on(field(rows).level().clone(), upgrades, Version::LATEST)
}

fn voyage_on(level: Level, upgrades: &[Upgrade], version: Version) -> Game {
    let upgrades =
        upgrades.iter().map(|upgrade| Upgrade { max_copies: 0, ..upgrade.clone() }).collect();
    let config = VoyageConfig {
        upgrades,
        routes: vec![Route::default(); ROUTES_PER_STAGE],
        ..VoyageConfig::default()
    };
    let moves = Rules::new(Mode::Voyage, Difficulty::Normal).moves;
    let rules = Rules { version, moves, ..RULES };
    let mut game = Game::new_voyage([level.clone(), level].into(), rules, 1, config.into());
    game.state.phase = Phase::Play;
    game.state.phase_steps = 1;
    game
}

fn rule(on: Trigger, does: UpgradeEffect, by: u8) -> Upgrade {
    Upgrade { rules: vec![Rule { on, every: 1, does, by }], ..Upgrade::default() }
}

/// [`BLOCK`] with a goal that counts its bricks, as a voyage's levels have.
fn block_with_goal() -> Level {
    let goal = "goal = { counts = 'bricks', phases = [100] }\nclock = { start = 600 }";
    field_with(BLOCK, goal).level().clone()
}

/// Returns the amount that the first rule of each upgrade is credited with.
fn credits(game: &Game) -> Vec<u32> {
    game.voyage().unwrap().owned().map(|(_, owned)| owned.contributions[0]).collect()
}

/// Measures what `upgrade_effect` produces, in the unit in which it is credited.
fn amount_of(upgrade_effect: UpgradeEffect, game: &Game) -> u32 {
    let seconds_of = |effect| game.player().effects.left(effect) / seconds(1);
    let bombs =
        game.state.bricks.iter().filter(|(_, live_brick, _)| live_brick.brick == Brick::Bomb);
    match upgrade_effect {
        UpgradeEffect::Version2(Version2Effect::Column)
        | UpgradeEffect::Version2(Version2Effect::Row)
        | UpgradeEffect::Version2(Version2Effect::Burst)
        | UpgradeEffect::Version2(Version2Effect::Zap) => game.state.level_totals.bricks,
        UpgradeEffect::Version2(Version2Effect::Mine) => bombs.count() as u32,
        UpgradeEffect::Charge => {
            game.state.balls.iter().map(|ball| u32::from(ball.shot.power)).sum()
        }
        UpgradeEffect::Split => game.state.balls.len() as u32,
        UpgradeEffect::Shoot => game.state.bullets.len() as u32,
        UpgradeEffect::Version2(Version2Effect::Rock) => game.state.hazards.len() as u32,
        UpgradeEffect::Gift => game.state.pickups.len() as u32,
        UpgradeEffect::Meter => game.player().moves.meter * 100 / FULL_METER,
        UpgradeEffect::Floor => seconds_of(Effect::Floor),
        UpgradeEffect::Gun => seconds_of(Effect::Gun),
        UpgradeEffect::Energy => seconds_of(Effect::Energy),
        UpgradeEffect::Explosive => seconds_of(Effect::Explosive),
        _ => unreachable!("version 2 has no {upgrade_effect:?}"),
    }
}

fn has_activation(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::UpgradeActivated { .. }))
}

/// Makes a trigger happen once, in real play.
fn cause_trigger(game: &mut Game, trigger: Trigger) -> Vec<Event> {
    let middle = pixels(game.player().paddle.rect.centre_x()) - 6;
    let from_below = |game: &mut Game, change: fn(&mut ball::Shot)| {
        game.state.bricks.set(BrickId { layer: 0, cell: 8 * 14 + 6 }, Some(Brick::Tough(1).into()));
        let shot = &mut game.place_ball(254, 181, up(5)).state.balls[0].shot;
        shot.is_played = true;
        change(shot);
    };
    let regrow = |game: &mut Game, brick: Brick| {
        game.state.bricks.set(BrickId { layer: 0, cell: 5 * 14 + 6 }, Some(brick.into()))
    };
    regrow(game, Brick::Tough(1));
    game.state.steps += seconds(1);
    match trigger {
        Trigger::Top => _ = game.place_ball(254, 87, down(5)),
        Trigger::Bottom | Trigger::Break => _ = game.place_ball(254, 121, up(5)),
        Trigger::Side => _ = game.place_ball(227, 105, up(70)),
        Trigger::Corner => {
            game.state
                .bricks
                .set(BrickId { layer: 0, cell: 9 * 14 + 6 }, Some(Brick::Tough(1).into()));
            game.place_ball(277, 201, up(-5));
        }
        Trigger::Wall => _ = game.place_ball(1, 26, up(-70)),
        Trigger::Ceiling => {
            game.state.bricks.set(BrickId { layer: 0, cell: 6 }, None);
            game.place_ball(254, 1, up(5));
        }
        Trigger::Return | Trigger::Middle => _ = game.place_ball(middle, 407, down(5)),
        Trigger::End => _ = game.place_ball(middle + 22, 407, down(5)),
        Trigger::Smash => {
            game.state.players[0].moves.swing = Swing::Open(9);
            game.place_ball(middle, 407, down(5));
        }
        Trigger::SmashHit => from_below(game, |shot| shot.power = 1),
        Trigger::BankHit => from_below(game, |shot| shot.is_banked = true),
        Trigger::SwerveHit => from_below(game, |shot| shot.is_swerved = true),
        Trigger::Strike => {
            game.place_ball(20, 300, up(5)).give_bonuses("S");
            game.state.players[0].moves.swerve_held = 1;
        }
        Trigger::Blast => {
            let due = 0;
            let rect = Rect::new(px(240), px(100), px(40), px(20));
            game.place_ball(20, 300, up(5)).state.pending.fuses.push_back(Fuse {
                due,
                rect,
                lit_by: FIRST,
            });
        }
        Trigger::Catch => {
            let paddle = game.place_ball(20, 300, up(5)).player().paddle.rect;
            game.drop_bonus(Bonus::Points(200), paddle, FIRST);
        }
        Trigger::Serve => game.place_ball(middle, 400, up(5)).state.phase_steps = 0,
        Trigger::BallLost => {
            _ = game.place_ball(20, 300, up(5)).place_another_ball(20, 447, down(5))
        }
        Trigger::Second => {
            game.place_ball(20, 300, up(5)).state.level_totals.play_steps = seconds(1) - 1
        }
        _ => unreachable!("version 2 has no {trigger:?}"),
    }
    game.run(1)
}

/// Describes the state that upgrades can affect, without the build itself.
fn observable_state(game: &Game) -> String {
    let Player { moves, effects, stats, .. } = game.player();
    let powers: Vec<_> = game.state.balls.iter().map(|ball| ball.shot.power).collect();
    format!(
        "{} {powers:?} {:?}",
        game.bricks_as_text(),
        (
            game.state.lives,
            stats,
            moves.meter,
            effects,
            game.state.bullets.len(),
            game.state.hazards.len(),
            game.state.pickups.len()
        )
    )
}

#[test]
fn every_rule_activates_after_the_right_number_of_triggers_and_changes_the_game() {
    let (_, config) = stored_voyage();
    let all = config.upgrades.iter();
    for (upgrade, rule) in
        all.flat_map(|upgrade| upgrade.rules.iter().map(move |&rule| (upgrade, rule)))
    {
        let one_rule = Upgrade { rules: vec![rule], ..Upgrade::default() };
        let mut game = voyage_on(block_with_goal(), &[one_rule], Version::LATEST);
        let mut without = voyage_on(block_with_goal(), &[], Version::LATEST);
        for time in 1..=rule.every {
            assert_eq!(
                observable_state(&game),
                observable_state(&without),
                "{} acted early",
                upgrade.id
            );
            cause_trigger(&mut without, rule.on);
            assert_eq!(
                has_activation(&cause_trigger(&mut game, rule.on)),
                time == rule.every,
                "{} at {time}",
                upgrade.id
            );
        }
        assert_ne!(
            observable_state(&game),
            observable_state(&without),
            "{} did nothing",
            upgrade.id
        );
        let made = match amount_of(rule.does, &game) - amount_of(rule.does, &without) {
            // A falling ball spends its smash power at once, in an aftershock.
            0 if rule.does == UpgradeEffect::Charge => rule.by.into(),
            made => made,
        };
        assert_eq!(credits(&game), [made], "{}", upgrade.id);
    }
}

#[test]
fn a_brick_that_a_goal_counts_is_credited_once() {
    for upgrade_effect in [
        UpgradeEffect::Version2(Version2Effect::Burst),
        UpgradeEffect::Version2(Version2Effect::Zap),
    ] {
        let credited = VERSIONS_2_AND_3.map(|version| {
            let mut game =
                voyage_on(block_with_goal(), &[rule(Trigger::Top, upgrade_effect, 2)], version);
            cause_trigger(&mut game, Trigger::Top);
            assert_eq!(
                game.state.level_totals.bricks,
                1 + 2,
                "one by the ball and two by {upgrade_effect:?}"
            );
            credits(&game)
        });
        assert_eq!(credited, [[4], [2]], "{upgrade_effect:?}");
    }
}

#[test]
fn a_hit_on_a_guardian_is_credited_once_whatever_its_force() {
    let credited = VERSIONS_2_AND_3.map(|version| {
        let level = field_with("O", "guardian = { phases = [9] }").level().clone();
        let zap = Upgrade {
            stats: vec![(Stat::Force, 2)],
            ..rule(Trigger::Wall, UpgradeEffect::Version2(Version2Effect::Zap), 1)
        };
        let mut game = voyage_on(level, &[zap], version);
        game.place_ball(1, 200, up(-70)).run(1);
        assert_eq!(game.objective_progress(), (3, 9));
        credits(&game)
    });
    assert_eq!(credited, [[3], [1]]);
}

#[test]
fn an_upgrade_that_reaches_a_limit_is_credited_with_what_it_added() {
    // The meter starts at 40%, and the floor has 20 seconds left.
    let limits = [
        (UpgradeEffect::Charge, 12),
        (UpgradeEffect::Version2(Version2Effect::Rock), 60),
        (UpgradeEffect::Gift, 30),
        (UpgradeEffect::Meter, 60),
        (UpgradeEffect::Floor, 40),
        (UpgradeEffect::Gun, 60),
    ];
    for (upgrade_effect, added) in limits {
        let credited = VERSIONS_2_AND_3.map(|version| {
            let mut game =
                voyage_on(block_with_goal(), &[rule(Trigger::Wall, upgrade_effect, 200)], version);
            game.state.players[0].moves.meter = FULL_METER * 40 / 100;
            game.state.players[0].effects.start(Effect::Floor, seconds(20));
            cause_trigger(&mut game, Trigger::Wall);
            credits(&game)
        });
        assert_eq!(credited, [[200], [added]], "{upgrade_effect:?}");
    }
}

#[test]
fn a_trigger_is_not_lost_in_a_step_with_many_events() {
    for trigger in [Trigger::Catch, Trigger::Blast, Trigger::Break, Trigger::Return] {
        let has_acted = VERSIONS_2_AND_3.map(|version| {
            let mut game =
                voyage_on(block_with_goal(), &[rule(trigger, UpgradeEffect::Meter, 1)], version);
            // Bullets move first, and each of these hits the steel.
            game.state
                .bricks
                .set(BrickId { layer: 0, cell: 8 * 14 + 12 }, Some(Brick::Steel.into()));
            for _ in 0..50 {
                game.shoot(px(500), px(175), FIRST);
            }
            has_activation(&cause_trigger(&mut game, trigger))
        });
        assert_eq!(has_acted, [false, true], "{trigger:?}");
    }
}

#[test]
fn any_number_of_upgrades_can_activate_in_one_step() {
    let acted = VERSIONS_2_AND_3.map(|version| {
        let upgrades = vec![rule(Trigger::Catch, UpgradeEffect::Meter, 1); 15];
        let mut game = voyage_on(block_with_goal(), &upgrades, version);
        cause_trigger(&mut game, Trigger::Catch);
        credits(&game).into_iter().sum::<u32>()
    });
    assert_eq!(acted, [12, 15]);
}

#[test]
fn every_stat_of_every_upgrade_changes_the_game_with_each_copy() {
    let (_, config) = stored_voyage();
    let all = config.upgrades.iter();
    for (upgrade, stat) in
        all.flat_map(|upgrade| upgrade.stats.iter().map(move |&stat| (upgrade, stat)))
    {
        let one = Upgrade { stats: vec![stat], ..Upgrade::default() };
        let state_with =
            |copies: u8| observable_state(&voyage_owning(&vec![one.clone(); copies.into()], BLOCK));
        let mut seen: Vec<_> = (0..=upgrade.max_copies.max(1)).map(state_with).collect();
        seen.dedup();
        assert_eq!(
            seen.len(),
            usize::from(upgrade.max_copies.max(1)) + 1,
            "{}: {stat:?}",
            upgrade.id
        );
    }
}

#[test]
fn a_side_triggers_only_its_own_rules() {
    let sides = [
        Trigger::Top,
        Trigger::Bottom,
        Trigger::Side,
        Trigger::Wall,
        Trigger::Ceiling,
        Trigger::Middle,
        Trigger::End,
    ];
    for (owned, caused) in sides.into_iter().flat_map(|owned| sides.map(|caused| (owned, caused))) {
        assert_eq!(
            has_activation(&cause_trigger(
                &mut voyage_owning(&[rule(owned, UpgradeEffect::Meter, 1)], BLOCK),
                caused
            )),
            owned == caused,
            "{owned:?} {caused:?}"
        );
    }
}

#[test]
fn column_row_and_burst_effects_reach_as_far_as_their_amount() {
    let after = |on, does, by| {
        let mut game = voyage_owning(&[rule(on, does, by)], BLOCK);
        cause_trigger(&mut game, on);
        let bricks_as_text = game.bricks_as_text();
        let rows: Vec<_> = bricks_as_text.split(' ').skip(3).map(|row| &row[3..10]).collect();
        rows.join(" ")
    };
    assert_eq!(
        after(Trigger::Top, UpgradeEffect::Version2(Version2Effect::Column), 2),
        "rrrrrrr rrr.rrr rr...rr rrr.rrr rrr.rrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Bottom, UpgradeEffect::Version2(Version2Effect::Column), 2),
        "rrr.rrr rrr.rrr rr...rr rrr.rrr rrrrrrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Side, UpgradeEffect::Version2(Version2Effect::Row), 2),
        "rrrrrrr rrr.rrr r.....r rrr.rrr rrrrrrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Top, UpgradeEffect::Version2(Version2Effect::Burst), 2),
        "rrr.rrr rrr.rrr rr...rr rrr.rrr rrr.rrr rrrrrrr"
    );
}

#[test]
fn more_weight_force_or_blast_reach_breaks_more_bricks() {
    let stat = |stat, by| Upgrade { stats: vec![(stat, by)], ..Upgrade::default() };
    let left = |upgrades: &[Upgrade], rows| {
        let mut game = voyage_owning(upgrades, rows);
        game.hit_from_below(2, 1);
        game.run(seconds(1));
        game.state.bricks.left()
    };
    assert_eq!([left(&[], "r ..3"), left(&[stat(Stat::Weight, 2)], "r ..3")], [2, 1]);
    let zap = rule(Trigger::Bottom, UpgradeEffect::Version2(Version2Effect::Zap), 1);
    assert_eq!(
        [left(std::slice::from_ref(&zap), "r ..r2"), left(&[zap, stat(Stat::Force, 1)], "r ..r2")],
        [2, 1]
    );
    assert_eq!([left(&[], ". ..*rrr"), left(&[stat(Stat::BlastReach, 1)], ". ..*rrr")], [2, 1]);
}

#[test]
fn a_blast_deals_only_one_hit_to_a_hardened_brick() {
    let mut game = voyage_owning(
        &[Upgrade { stats: vec![(Stat::Hardness, 2)], ..Upgrade::default() }],
        ". ..*",
    );
    game.grow(BrickId { layer: 0, cell: 14 + 3 }, Brick::from_symbol('r').unwrap());
    game.hit_from_below(2, 1);
    game.run(seconds(1));
    let hits_left: Vec<_> =
        game.state.bricks.iter().map(|(_, live_brick, _)| live_brick.hits).collect();
    assert_eq!(hits_left, [2]);
}

#[test]
fn an_upgrade_effect_never_triggers_another_in_the_same_step() {
    let mut game = voyage_owning(
        &[rule(Trigger::Break, UpgradeEffect::Version2(Version2Effect::Zap), 2)],
        BLOCK,
    );
    let before = game.state.bricks.left();
    cause_trigger(&mut game, Trigger::Break);
    game.park_ball().run(seconds(1));
    assert_eq!(game.state.bricks.left(), before - 3);
}

#[test]
fn a_rule_has_a_cooldown_between_activations() {
    let mut game = voyage_owning(&[rule(Trigger::Wall, UpgradeEffect::Meter, 1)], "r");
    assert_eq!(
        [0, 28, 0].map(|wait| {
            game.park_ball().run(wait);
            has_activation(&game.place_ball(1, 200, up(-70)).run(1))
        }),
        [true, false, true]
    );
}

#[test]
fn every_third_pick_of_a_family_strengthens_its_benefits_but_not_its_drawbacks() {
    let mut game = voyage_owning(&[], "r");
    let upgrade_with_drawback = Upgrade {
        max_copies: 9,
        stats: vec![(Stat::Net, 10), (Stat::PaddleWidth, -1)],
        ..Upgrade::default()
    };
    let routes = vec![Route::default(); ROUTES_PER_STAGE];
    let config =
        VoyageConfig { upgrades: vec![upgrade_with_drawback], routes, ..VoyageConfig::default() };
    game = Game::new_voyage(game.levels.clone(), RULES, 1, config.into());
    let after_a_pick = |_| {
        game.begin_choosing();
        game.step(&[Input { choice: Some(0), ..IDLE }]);
        let stats = game.player().stats;
        (stats.net_seconds, pixels(stats.paddle_width))
    };
    assert_eq!([(); 3].map(after_a_pick), [(10, 71), (20, 70), (40, 69)]);
}

/// Returns a voyage at its first offer, after the level has been played for `steps`.
fn at_first_offer(steps: u32) -> Game {
    let (levels, config) = stored_voyage();
    let mut game = Game::new_voyage(levels, RULES, 7, config.into());
    game.run_with(FIRE, steps);
    game.clear_level();
    game.run_with(FIRE, RESULTS_SKIP_DELAY_STEPS);
    game
}

fn offer(game: &Game) -> Vec<String> {
    game.voyage().unwrap().offer().map(|upgrade| upgrade.id.clone()).collect()
}

#[test]
fn an_offer_does_not_depend_on_play_and_no_time_passes_until_a_valid_choice() {
    let mut game = at_first_offer(1);
    let choose = |choice| Input { choice: Some(choice), ..FIRE };
    let offered = offer(&game);
    let steps = game.state.steps;
    assert_eq!(offered.len(), 3);
    assert_eq!(offered, offer(&at_first_offer(400)));
    for input in [FIRE, choose(3)] {
        game.step(&[input]);
    }
    assert_eq!(game.state.phase, Phase::Choosing);
    assert_eq!(game.state.steps, steps);
    for input in [choose(2), choose(2), choose(1)] {
        game.step(&[input]);
    }
    assert_eq!(game.state.phase, Phase::Serve);
    assert_eq!(game.state.level_index, 3);
    assert_eq!(game.stage(), 1);
    assert_eq!(game.voyage().unwrap().copies(&offered[2]), 1);
}

#[test]
fn a_fusion_is_offered_as_soon_as_both_its_parts_are_held_and_not_before() {
    let config = |parts: usize| {
        let (_, mut config) = stored_voyage();
        let owned = config
            .upgrades
            .iter_mut()
            .filter(|upgrade| ["crush", "sparks"][..parts].contains(&upgrade.id.as_str()));
        for upgrade in owned {
            upgrade.max_copies = 0;
        }
        config
    };
    let levels = at_first_offer(1).levels;
    for parts in [1, 2] {
        let config = config(parts);
        for seed in 0..20 {
            let mut game = Game::new_voyage(levels.clone(), RULES, seed, config.clone().into());
            game.begin_choosing();
            assert_eq!(offer(&game).contains(&"crossfire".into()), parts == 2);
        }
    }
}

#[test]
fn version_2_has_no_skip_or_reroll() {
    let game = at_first_offer(1);
    assert!(game.allows_choice(Choice::Card(0)));
    assert!(!game.allows_choice(Choice::Skip));
    assert!(!game.allows_choice(Choice::Reroll));
}
