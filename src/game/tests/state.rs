//! The hash and the snapshot, which must both cover all of the state.

use super::*;
use crate::game::bricks::damage::Cause;
use crate::game::voyage::{
    ROUTES_PER_STAGE, Route, Rule, Trigger, Upgrade, UpgradeEffect, VoyageConfig,
};
use crate::level::Channel;

/// A guardian between its phases, with a fuse, a healing brick, bullets, bonuses and a patrol.
fn guardian_fight() -> Game {
    let keys = "bonuses = '''\n.\n01'''\nguardian = { phases = [1, 9] }
        [[level.patrol]]\nat = [3, 5]\nmove = [4, 1]\nbricks = 'gg'
        [[level.patrol]]\nat = [9, 9]\nphase = 2\nbricks = 'b'";
    let mut game = field_with("O rrZ*", keys);
    for (column, row) in [(0, 1), (0, 0), (2, 1)] {
        game.hit_from_below(column, row);
    }
    game.give_bonuses("p").run(20);
    game.hit_from_below(3, 1);
    game.place_another_ball(300, 300, up(20)).run(1);
    assert!(game.state.pending.has_lit_fuse());
    assert!(!game.state.pending.healing.is_empty());
    assert!(!game.state.bullets.is_empty());
    assert!(!game.state.pickups.is_empty());
    assert!(!game.state.objective.as_ref().unwrap().unplaced_bricks.is_empty());
    game
}

/// Two players on a voyage's level, with a goal, an enemy, a hazard, open doors and an upgrade.
fn voyage_for_two() -> Game {
    let keys = "goal = { counts = 'lit', phases = [2, 3] }\nclock = { start = 60 }
        spawner = [{ makes = 'brute', at = [9, 9], every = 0, total = 1 }]
        attack = [{ throws = 'web', every = 2 }]";
    let [door, switch] = [Brick::Door, Brick::Switch].map(|brick| brick(Channel::First).symbol());
    let level = field_with(&format!("{switch}.{door}.rrrrrrrr"), keys).level().clone();
    let rules = vec![Rule { on: Trigger::Second, every: 2, does: UpgradeEffect::Meter, by: 5 }];
    let upgrades = vec![Upgrade { max_copies: 3, rules, ..Upgrade::default() }];
    let config = VoyageConfig {
        upgrades,
        routes: vec![Route::default(); 2 * ROUTES_PER_STAGE],
        ..VoyageConfig::default()
    };
    let moves = Rules::new(Mode::Voyage, Difficulty::Normal).moves;
    let rules = Rules { players: 2, moves, ..RULES };
    let mut game =
        Game::new_voyage(vec![level; 2 * ROUTES_PER_STAGE].into(), rules, 1, config.into());
    game.begin_choosing();
    game.run_with(Input { choice: Some(0), ..IDLE }, 2);
    game.enter(Phase::Play);
    game.catch(Bonus::Timed(Effect::Sticky), FIELD, PlayerId(1));
    game.park_ball().run(seconds(3));
    game.hit_from_below(0, 0);
    game.step(&[IDLE, steer(Steer::Right)]);

    let (_, owned) = game.voyage().unwrap().owned().next().unwrap();
    assert!(owned.contributions[0] > 0);
    assert!(owned.counts[0] > 0);
    assert!(!game.state.enemies.is_empty());
    assert!(!game.state.hazards.is_empty());
    assert!(game.lit_brick().is_some());
    assert!(game.state.clock > 0);
    assert!(game.state.doors_open_for[0] > 0);
    assert!(game.state.players[1].effects.is_on(Effect::Sticky));
    game
}

/// The game from `voyage_for_two`, while it offers an upgrade.
fn voyage_at_an_offer() -> Game {
    let mut game = voyage_for_two();
    game.begin_choosing();
    assert_eq!(game.voyage().unwrap().offer().len(), 1);
    game
}

/// A goal that has counted past the end of its phase, and has not yet begun the next.
fn goal_with_a_surplus() -> Game {
    let mut game =
        field_with("rrrr", "goal = { counts = 'bricks', phases = [1, 3] }\nclock = { start = 60 }");
    game.damage_area(Rect { w: px(120), ..FIELD }, FIELD, Cause::Strike, FIRST);
    assert_eq!(game.objective_progress(), (3, 4));
    assert_eq!(game.objective().unwrap().phase, 0);
    game
}

/// A match in which a goal has been scored.
fn match_in_play() -> Game {
    let mut game = level_with("bricks = 'rr'", Rules::new(Mode::Versus, Difficulty::Normal));
    game.run(COUNTDOWN_STEPS);
    game.place_another_ball(20, 440, down(5)).run(30);
    assert_eq!(game.state.mode.match_goals, [0, 1]);
    game
}

/// Returns games that together use every part of the state.
fn busy_games() -> [Game; 5] {
    [
        guardian_fight(),
        voyage_for_two(),
        voyage_at_an_offer(),
        goal_with_a_surplus(),
        match_in_play(),
    ]
}

/// Restores into a new game, so that nothing but the snapshot can supply the state.
fn restore(game: &Game, snapshot: &[u8]) -> Option<Game> {
    let levels = game.levels.clone();
    let new = match game.voyage() {
        Some(voyage) => Game::new_voyage(levels, game.rules, 0, voyage.config().clone().into()),
        None => Game::new(levels, game.rules, 0),
    };
    new.restore(snapshot)
}

#[test]
fn a_restored_game_continues_exactly_like_the_original() {
    for mut game in busy_games() {
        let mut restored = restore(&game, &game.snapshot()).unwrap();
        assert_eq!(restored.run_with(FIRE, seconds(9)), game.run_with(FIRE, seconds(9)));
        assert_eq!(restored.snapshot(), game.snapshot());
    }
}

/// A well-formed snapshot can be rejected only by its hash. So if a changed snapshot is accepted,
/// the hash does not cover the changed state.
#[test]
fn the_hash_covers_all_that_a_snapshot_holds() {
    for (index, game) in busy_games().into_iter().enumerate() {
        let snapshot = game.snapshot();
        for (byte, bit) in (0..snapshot.len()).flat_map(|byte| [(byte, 0), (byte, 1), (byte, 7)]) {
            let mut changed = snapshot.clone();
            changed[byte] ^= 1 << bit;
            let restored = game.clone().restore(&changed);
            let is_covered = restored.is_none_or(|game| game.snapshot() == snapshot);
            assert!(is_covered, "game {index}, byte {byte}, bit {bit}");
        }
    }
}

#[test]
fn the_hash_of_version_1_ignores_effects_that_were_added_later() {
    let mut game = field("r");
    game.rules.version = Version::FIRST;
    let before = game.hash();
    assert_eq!(game.give_bonuses("nx").hash(), before);
    assert_ne!(game.give_bonuses("d").hash(), before);
}
