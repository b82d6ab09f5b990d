use super::*;
use crate::level::{Brick, Cell, read, write};

const SEEDS: [u64; 4] = [0, 1, 20_000_101, u64::MAX];

#[test]
fn a_seed_always_gives_the_same_levels() {
    assert!(generate(7) == generate(7));
    assert!(generate(7) != generate(8));
}

#[test]
fn every_level_is_valid_and_has_no_warning() {
    for seed in SEEDS {
        let set = generate(seed);
        assert_eq!(set.levels.len(), LEVEL_COUNT);
        for (number, level) in (1..).zip(&set.levels) {
            assert_eq!(level.validate(), Ok(()), "seed {seed}, level {number}");
            assert_eq!(level.warnings(), [], "seed {seed}, level {number}");
        }
    }
}

#[test]
fn a_set_survives_writing_and_reading() {
    let set = generate(1);
    assert!(read(&write(&set.title, &set.levels)).unwrap() == set);
}

#[test]
fn fixed_bricks_are_symmetric_and_do_not_touch_the_walls_or_the_ceiling() {
    for level in generate(2).levels {
        let last = level.scale.columns() - 1;
        for (cell, tile) in &level.tiles {
            assert!(cell.row > 0, "{}", level.title);
            assert!((1..last).contains(&cell.column), "{}", level.title);
            let mirror_image = level.tiles[&Cell::at(last - cell.column, cell.row)];
            assert_eq!(tile.brick.map(Brick::mirrored), mirror_image.brick, "{}", level.title);
        }
    }
}

#[test]
fn the_palette_changes_every_five_levels() {
    for (number, pair) in (1..).zip(generate(3).levels.windows(2)) {
        assert_eq!(pair[0].palette != pair[1].palette, number % 5 == 0);
    }
}

#[test]
fn later_levels_take_more_hits() {
    let hits = |levels: &[Level]| -> u32 {
        let bricks = levels.iter().flat_map(Level::bricks).filter(|brick| brick.must_break());
        bricks.map(|brick| u32::from(brick.hits())).sum()
    };
    for seed in SEEDS {
        let levels = generate(seed).levels;
        assert!(hits(&levels[..10]) < hits(&levels[60..70]), "seed {seed}");
    }
}

#[test]
fn every_special_brick_and_enemy_appears_and_attacks_keep_growing() {
    let levels = generate(5).levels;
    // A loose brick, a bumper, a portal, a switch and a door.
    for symbol in "WQASD".chars() {
        assert!(
            levels[..20].iter().flat_map(Level::bricks).any(|brick| brick.symbol() == symbol),
            "{symbol}"
        );
    }
    let spawned = levels[..25]
        .iter()
        .flat_map(|level| &level.spawners)
        .map(|spawner| format!("{:?}", spawner.makes));
    assert_eq!(spawned.collect::<std::collections::HashSet<_>>().len(), 5);
    let missiles_per_minute = |level: &Level| {
        level.attacks.iter().map(|attack| 60 * u32::from(attack.count) / attack.every).sum::<u32>()
    };
    let rates: Vec<u32> = levels.iter().step_by(50).map(missiles_per_minute).collect();
    assert!(rates.is_sorted_by(|a, b| a < b), "{rates:?}");
}
