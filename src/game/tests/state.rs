//! The hash and the snapshot, which must both cover all of the state.

use super::*;

/// A game with something in every part of its state.
fn busy() -> Game {
    let keys = "bonuses = '''\n.\n01'''\nguardian = { phases = [1, 9] }
        [[level.patrol]]\nat = [3, 5]\nmove = [4, 1]\nbricks = 'gg'
        [[level.patrol]]\nat = [9, 9]\nphase = 2\nbricks = 'b'";
    let mut game = field_with("O rrZ*", keys);
    for (column, row) in [(0, 1), (0, 0), (2, 1)] {
        game.knock(column, row);
    }
    game.give("p").run(20);
    game.knock(3, 1);
    game.throw_another(300, 300, up(20)).run(1);
    assert!(game.pending.has_lit_fuse() && !game.pending.healing.is_empty());
    assert!(!game.bullets.is_empty() && !game.falling.is_empty());
    assert!(!game.fight.as_ref().unwrap().coming.is_empty());
    game
}

fn restore(game: &Game, snapshot: &[u8]) -> Option<Game> {
    game.clone().restore(snapshot)
}

#[test]
fn a_restored_game_plays_on_as_the_first_does() {
    let mut game = busy();
    let mut restored = restore(&game, &game.snapshot()).unwrap();
    assert_eq!(restored.hold(FIRE, seconds(9)), game.hold(FIRE, seconds(9)));
    assert_eq!(restored.snapshot(), game.snapshot());
}

/// A snapshot is refused only by its hash, so a change that gets through is one that the hash misses.
#[test]
fn the_hash_covers_all_that_a_snapshot_holds() {
    let game = busy();
    let snapshot = game.snapshot();
    for (byte, bit) in (0..snapshot.len()).flat_map(|byte| [(byte, 0), (byte, 1), (byte, 7)]) {
        let mut changed = snapshot.clone();
        changed[byte] ^= 1 << bit;
        let restored = restore(&game, &changed);
        assert!(restored.is_none_or(|game| game.snapshot() == snapshot), "byte {byte}, bit {bit}");
    }
}
