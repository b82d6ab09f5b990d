//! The enemies and attacks of a generated level. The bricks stop getting harder at
//! `MAX_GENERATOR_LEVEL`, but the enemies and attacks keep growing after it.

use super::half_grid::HalfGrid;
use crate::level::{Aim, Attack, Cell, Missile, Palette, Spawn, Spawner, Species};
use crate::rng::Rng;

/// Each species with the index of the level that introduces it.
const SPECIES: [(usize, Species); 5] = [
    (5, Species::Drifter),
    (10, Species::Shellback),
    (13, Species::Brute),
    (18, Species::Dodger),
    (23, Species::Spitter),
];
const FIRST_ATTACK_LEVEL: usize = 14;
/// The attack rate rises by one missile per minute after this many levels.
const LEVELS_PER_MISSILE: usize = 3;
/// The number of enemies at one time rises by one after this many levels.
const LEVELS_PER_ENEMY: usize = 40;
const MAX_ENEMIES_AT_ONCE: usize = 8;
/// A higher attack rate is split among several attacks.
const MAX_MISSILES_PER_MINUTE_PER_ATTACK: usize = 30;

/// Returns an enemy spawner for some levels. A level that introduces a species always has one.
pub fn random_spawner(grid: &HalfGrid, index: usize, rng: &mut Rng) -> Option<Spawner> {
    let unlocked = &SPECIES[..SPECIES.partition_point(|&(from, _)| from <= index)];
    let &(introduced_at, newest) = unlocked.last()?;
    let species = if introduced_at == index {
        newest
    } else if rng.percent(30 + index.min(70) as i32) {
        rng.pick(unlocked).1
    } else {
        return None;
    };
    let most = (1 + index / LEVELS_PER_ENEMY).min(MAX_ENEMIES_AT_ONCE) as u16;
    Some(Spawner {
        makes: Spawn::Enemy(species),
        at: Cell::at(0, grid.first_free_row() + 1),
        size: Cell::at(grid.scale.columns(), 1),
        most,
        total: 4 * most,
        ..Spawner::DEFAULT
    })
}

pub fn random_attacks(index: usize, palette: Palette) -> Vec<Attack> {
    let missiles_per_minute =
        if index < FIRST_ATTACK_LEVEL { 0 } else { index / LEVELS_PER_MISSILE };
    let throws = match palette {
        Palette::Tide => Missile::Bubble,
        Palette::Ember => Missile::Cinder,
        Palette::Grove | Palette::Void => Missile::Web,
    };
    let mut aims = [Aim::Rain, Aim::Paddle, Aim::Fan].into_iter().cycle();
    let mut attacks = Vec::new();
    let mut rate_left = missiles_per_minute;
    while rate_left > 0
        && let Some(aim) = aims.next()
    {
        let rate = rate_left.min(MAX_MISSILES_PER_MINUTE_PER_ATTACK);
        rate_left -= rate;
        // A higher rate gives larger volleys, so that the volleys stay at least 4 seconds apart.
        let volley_size = 1 + rate / 15;
        let every = (60 * volley_size / rate) as u32;
        attacks.push(Attack { throws, aim, count: volley_size as u8, every, phase: None });
    }
    attacks
}
