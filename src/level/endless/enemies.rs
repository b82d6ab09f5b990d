//! The enemies and attacks of a generated level. The bricks stop getting harder at
//! `MAX_GENERATOR_LEVEL`, but these do not.

use super::canvas::Canvas;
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

pub fn spawner(canvas: &Canvas, index: usize, rng: &mut Rng) -> Option<Spawner> {
    let unlocked = &SPECIES[..SPECIES.partition_point(|&(from, _)| from <= index)];
    let &(introduced_at, newest) = unlocked.last()?;
    let species = if introduced_at == index {
        newest
    } else if rng.percent(30 + index.min(70) as i32) {
        rng.pick(unlocked).1
    } else {
        return None;
    };
    let most = (1 + index / LEVELS_PER_ENEMY).min(8) as u16;
    Some(Spawner {
        makes: Spawn::Enemy(species),
        at: Cell::at(0, canvas.first_free_row() + 1),
        size: Cell::at(canvas.scale.columns(), 1),
        most,
        total: 4 * most,
        ..Spawner::DEFAULT
    })
}

pub fn attacks(index: usize, palette: Palette) -> Vec<Attack> {
    let missiles_per_minute =
        if index < FIRST_ATTACK_LEVEL { 0 } else { index / LEVELS_PER_MISSILE };
    let throws = match palette {
        Palette::Tide => Missile::Bubble,
        Palette::Ember => Missile::Cinder,
        Palette::Grove | Palette::Void => Missile::Web,
    };
    // Split the rate among attacks, each of which throws up to 30 missiles per minute.
    let shares = (0..missiles_per_minute)
        .step_by(30)
        .map(|taken| (missiles_per_minute - taken).min(30) as u32);
    shares
        .zip([Aim::Rain, Aim::Paddle, Aim::Fan].into_iter().cycle())
        .map(|(share, aim)| {
            let count = 1 + share / 15;
            Attack { throws, aim, count: count as u8, every: 60 * count / share, phase: None }
        })
        .collect()
}
