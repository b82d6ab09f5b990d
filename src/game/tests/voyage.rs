//! Upgrades, and the choices between levels.

use super::*;
use crate::game::bricks::BrickId;
use crate::voyage::{self, CATALOGUE, Choices};

/// A block of bricks, in which a ball can get at every side of the one at column 6 and row 5.
const BLOCK: &str = "rrrrrrrrrrrrrr .r rrrrrrrrrrrrrr rrrrrrrrrrrrrr rrrrrr.rrrrrrr rrrrr.r.rrrrrr rrrrrr.rrrrrrr rrrrrrrrrrrrrr rrrrrrrrrrrrrr";

/// A voyage of one level, in play, with these held.
fn with(upgrades: &[Upgrade], rows: &str) -> Game {
    let level = field(rows).level().clone();
    let upgrades = upgrades.iter().map(|upgrade| Upgrade { most: 0, ..upgrade.clone() }).collect();
    let charter = Charter { upgrades, ways: vec![Way::default(); WAYS], ..Charter::default() };
    let rules = Rules { moves: Rules::new(Mode::Voyage, Difficulty::Normal).moves, ..RULES };
    let mut game =
        Game::new([level.clone(), level].into(), rules, 1).with_charter(Some(charter.into()));
    (game.phase, game.phase_steps) = (Phase::Play, 1);
    game
}

fn rule(on: Trigger, does: Deed, by: u8) -> Upgrade {
    Upgrade { rules: vec![Rule { on, every: 1, does, by }], ..Upgrade::default() }
}

fn acts(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Acted { .. }))
}

/// Makes a trigger happen once, in real play.
fn provoke(game: &mut Game, trigger: Trigger) -> Vec<Event> {
    let middle = pixels(game.player().paddle.rect.centre_x()) - 6;
    let from_below = |game: &mut Game, change: fn(&mut ball::Shot)| {
        game.bricks.set(BrickId { layer: 0, cell: 8 * 14 + 6 }, Some(Brick::Tough(1).into()));
        let shot = &mut game.throw(254, 181, up(5)).balls[0].shot;
        shot.is_played = true;
        change(shot);
    };
    let regrow = |game: &mut Game, brick: Brick| {
        game.bricks.set(BrickId { layer: 0, cell: 5 * 14 + 6 }, Some(brick.into()))
    };
    regrow(game, Brick::Tough(1));
    game.steps += seconds(1);
    match trigger {
        Trigger::Top => _ = game.throw(254, 87, down(5)),
        Trigger::Bottom | Trigger::Break => _ = game.throw(254, 121, up(5)),
        Trigger::Side => _ = game.throw(227, 105, up(70)),
        Trigger::Corner => {
            game.bricks.set(BrickId { layer: 0, cell: 9 * 14 + 6 }, Some(Brick::Tough(1).into()));
            game.throw(277, 201, up(-5));
        }
        Trigger::Wall => _ = game.throw(1, 26, up(-70)),
        Trigger::Ceiling => {
            game.bricks.set(BrickId { layer: 0, cell: 6 }, None);
            game.throw(254, 1, up(5));
        }
        Trigger::Return | Trigger::Middle => _ = game.throw(middle, 407, down(5)),
        Trigger::End => _ = game.throw(middle + 22, 407, down(5)),
        Trigger::Smash => {
            game.players[0].moves.swing = Swing::Open(9);
            game.throw(middle, 407, down(5));
        }
        Trigger::SmashHit => from_below(game, |shot| shot.power = 1),
        Trigger::BankHit => from_below(game, |shot| shot.is_banked = true),
        Trigger::SwerveHit => from_below(game, |shot| shot.is_swerved = true),
        Trigger::Strike => {
            game.throw(20, 300, up(5)).give("S");
            game.players[0].moves.swerve_held = 1;
        }
        Trigger::Blast => {
            let (due, rect) = (0, Rect::new(px(240), px(100), px(40), px(20)));
            game.throw(20, 300, up(5)).pending.fuses.push_back(damage::Fuse {
                due,
                rect,
                lit_by: FIRST,
            });
        }
        Trigger::Catch => {
            let paddle = game.throw(20, 300, up(5)).player().paddle.rect;
            game.drop_bonus(Bonus::Points(200), paddle, FIRST);
        }
        Trigger::Serve => game.throw(middle, 400, up(5)).phase_steps = 0,
        Trigger::BallLost => _ = game.throw(20, 300, up(5)).throw_another(20, 447, down(5)),
        Trigger::Second => game.throw(20, 300, up(5)).level_totals.play_steps = seconds(1) - 1,
    }
    game.run(1)
}

/// What can be seen of a game, but for the build itself.
fn outward(game: &Game) -> String {
    let Player { moves, effects, stats, .. } = game.player();
    let powers = Vec::from_iter(game.balls.iter().map(|ball| ball.shot.power));
    format!(
        "{} {powers:?} {:?}",
        game.picture(),
        (
            game.lives,
            game.rules,
            stats,
            moves.meter,
            effects,
            game.bullets.len(),
            game.hazards.len(),
            game.falling.len()
        )
    )
}

#[test]
fn every_rule_of_every_upgrade_acts_at_its_own_trigger_and_count_and_changes_the_game() {
    let all = CATALOGUE
        .upgrades
        .iter()
        .chain(&CATALOGUE.paddles)
        .map(|entry| &entry.upgrade)
        .chain(&CATALOGUE.twists);
    for (upgrade, rule) in
        all.flat_map(|upgrade| upgrade.rules.iter().map(move |&rule| (upgrade, rule)))
    {
        let (mut game, mut without) =
            (with(&[Upgrade { rules: vec![rule], ..Upgrade::default() }], BLOCK), with(&[], BLOCK));
        for time in 1..=rule.every {
            assert_eq!(outward(&game), outward(&without), "{} acted early", upgrade.id);
            provoke(&mut without, rule.on);
            assert_eq!(
                acts(&provoke(&mut game, rule.on)),
                time == rule.every,
                "{} at {time}",
                upgrade.id
            );
        }
        assert_ne!(outward(&game), outward(&without), "{} did nothing", upgrade.id);
        assert!(
            game.voyage().unwrap().held().all(|(_, held)| held.done[0] > 0),
            "{} has no credit",
            upgrade.id
        );
    }
}

#[test]
fn every_stat_of_every_upgrade_changes_the_game_with_each_copy() {
    let all = CATALOGUE
        .upgrades
        .iter()
        .chain(&CATALOGUE.paddles)
        .map(|entry| &entry.upgrade)
        .chain(&CATALOGUE.twists)
        .chain(&CATALOGUE.tiers);
    for (upgrade, stat) in
        all.flat_map(|upgrade| upgrade.stats.iter().map(move |&stat| (upgrade, stat)))
    {
        let one = Upgrade { stats: vec![stat], ..Upgrade::default() };
        let mut seen = Vec::from_iter(
            (0..=upgrade.most.max(1))
                .map(|copies| outward(&with(&vec![one.clone(); copies.into()], BLOCK))),
        );
        seen.dedup();
        assert_eq!(seen.len(), usize::from(upgrade.most.max(1)) + 1, "{}: {stat:?}", upgrade.id);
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
    for (held, provoked) in
        sides.into_iter().flat_map(|held| sides.map(|provoked| (held, provoked)))
    {
        assert_eq!(
            acts(&provoke(&mut with(&[rule(held, Deed::Meter, 1)], BLOCK), provoked)),
            held == provoked,
            "{held:?} {provoked:?}"
        );
    }
}

#[test]
fn sparks_go_as_far_as_they_say() {
    let after = |on, does, by| {
        let mut game = with(&[rule(on, does, by)], BLOCK);
        provoke(&mut game, on);
        Vec::from_iter(game.picture().split(' ').skip(3).map(|row| row[3..10].to_owned())).join(" ")
    };
    assert_eq!(
        after(Trigger::Top, Deed::Column, 2),
        "rrrrrrr rrr.rrr rr...rr rrr.rrr rrr.rrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Bottom, Deed::Column, 2),
        "rrr.rrr rrr.rrr rr...rr rrr.rrr rrrrrrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Side, Deed::Row, 2),
        "rrrrrrr rrr.rrr r.....r rrr.rrr rrrrrrr rrrrrrr"
    );
    assert_eq!(
        after(Trigger::Top, Deed::Burst, 2),
        "rrr.rrr rrr.rrr rr...rr rrr.rrr rrr.rrr rrrrrrr"
    );
}

#[test]
fn weight_force_and_reach_break_what_the_plain_ones_do_not() {
    let stat = |stat, by| Upgrade { stats: vec![(stat, by)], ..Upgrade::default() };
    let left = |upgrades: &[Upgrade], rows| {
        let mut game = with(upgrades, rows);
        game.knock(2, 1);
        game.run(seconds(1));
        game.bricks.left()
    };
    assert_eq!([left(&[], "r ..3"), left(&[stat(Stat::Weight, 2)], "r ..3")], [2, 1]);
    let zap = rule(Trigger::Bottom, Deed::Zap, 1);
    assert_eq!(
        [left(std::slice::from_ref(&zap), "r ..r2"), left(&[zap, stat(Stat::Force, 1)], "r ..r2")],
        [2, 1]
    );
    assert_eq!([left(&[], ". ..*rrr"), left(&[stat(Stat::BlastReach, 1)], ". ..*rrr")], [2, 1]);
}

#[test]
fn a_hardened_brick_takes_its_hits_from_a_blast_too() {
    let mut game =
        with(&[Upgrade { stats: vec![(Stat::Hardness, 2)], ..Upgrade::default() }], ". ..*");
    game.grow(BrickId { layer: 0, cell: 14 + 3 }, Brick::from_symbol('r').unwrap());
    game.knock(2, 1);
    game.run(seconds(1));
    assert_eq!(Vec::from_iter(game.bricks.iter().map(|(_, block, _)| block.hits)), [2]);
}

#[test]
fn no_deed_sets_off_another_in_its_step() {
    let mut game = with(&[rule(Trigger::Break, Deed::Zap, 2)], BLOCK);
    let before = game.bricks.left();
    provoke(&mut game, Trigger::Break);
    game.park().run(seconds(1));
    assert_eq!(game.bricks.left(), before - 3);
}

#[test]
fn a_rule_rests_between_deeds() {
    let mut game = with(&[rule(Trigger::Wall, Deed::Meter, 1)], "r");
    assert_eq!(
        [0, 28, 0].map(|wait| {
            game.park().run(wait);
            acts(&game.throw(1, 200, up(-70)).run(1))
        }),
        [true, false, true]
    );
}

#[test]
fn every_third_of_a_family_makes_all_of_it_grow_but_no_price() {
    let mut game = with(&[], "r");
    let bargain = Upgrade {
        most: 9,
        stats: vec![(Stat::Net, 10), (Stat::PaddleWidth, -1)],
        ..Upgrade::default()
    };
    game = Game::new(game.levels.clone(), RULES, 1).with_charter(Some(
        Charter { upgrades: vec![bargain], ways: vec![Way::default(); WAYS], ..Charter::default() }
            .into(),
    ));
    let after_a_pick = |_| {
        game.begin_choosing();
        game.step(&[Input { choice: Some(0), ..IDLE }]);
        (game.rules.net, game.rules.paddle_width)
    };
    assert_eq!([(); 3].map(after_a_pick), [(10, 71), (20, 70), (40, 69)]);
}

/// At its first offer, after the level has been played for so many steps.
fn at_first_offer(steps: u32) -> Game {
    let (set, charter) = voyage::chart(7, &Choices::shared(true));
    let mut game = Game::new(set.levels.into(), RULES, 7).with_charter(Some(charter.into()));
    game.hold(FIRE, steps);
    game.clear_level();
    game.hold(FIRE, CARD_GUARD);
    game
}

fn offer(game: &Game) -> Vec<String> {
    game.voyage().unwrap().offer().map(|upgrade| upgrade.id.clone()).collect()
}

#[test]
fn an_offer_owes_nothing_to_the_play_and_no_time_passes_until_a_choice_that_there_is() {
    let (mut game, choose) = (at_first_offer(1), |choice| Input { choice: Some(choice), ..FIRE });
    let (offered, steps) = (offer(&game), game.steps);
    assert!(offered.len() == 3 && offered == offer(&at_first_offer(400)));
    [FIRE, choose(3)].into_iter().for_each(|input| game.step(&[input]));
    assert_eq!((game.phase, game.steps), (Phase::Choosing, steps));
    [choose(2), choose(2), choose(1)].into_iter().for_each(|input| game.step(&[input]));
    assert_eq!((game.phase, game.level_index, game.stage()), (Phase::Serve, 3, 1));
    assert_eq!(game.voyage().unwrap().copies(&offered[2]), 1);
}

#[test]
fn a_fusion_is_offered_as_soon_as_both_its_parts_are_held_and_not_before() {
    let charter = |parts: usize| {
        let (_, mut charter) = voyage::chart(7, &Choices::shared(true));
        let held = charter
            .upgrades
            .iter_mut()
            .filter(|upgrade| ["crush", "sparks"][..parts].contains(&upgrade.id.as_str()));
        held.for_each(|upgrade| upgrade.most = 0);
        charter
    };
    let levels = at_first_offer(1).levels;
    for (seed, parts) in (0..20).flat_map(|seed| [(seed, 1), (seed, 2)]) {
        let mut game =
            Game::new(levels.clone(), RULES, seed).with_charter(Some(charter(parts).into()));
        game.begin_choosing();
        assert_eq!(offer(&game).contains(&"crossfire".into()), parts == 2);
    }
}
