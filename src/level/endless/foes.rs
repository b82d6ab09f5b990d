//! The enemies and attacks of a generated level. Unlike its bricks, they go on growing to the last level.

use super::canvas::Canvas;
use crate::level::{Aim, Attack, Cell, Missile, Palette, Spawn, Spawner, Species};
use crate::rng::Rng;

/// Each species with the index of the level that brings it in.
const SPECIES: [(usize, Species); 5] = [
    (5, Species::Drifter),
    (10, Species::Shellback),
    (13, Species::Brute),
    (18, Species::Dodger),
    (23, Species::Spitter),
];
const ATTACKS_FROM: usize = 14;
/// Each level adds this part of a missile a minute.
const LEVELS_PER_MISSILE: usize = 3;
const LEVELS_PER_ENEMY: usize = 40;

pub fn spawner(canvas: &Canvas, index: usize, rng: &mut Rng) -> Option<Spawner> {
    let known = &SPECIES[..SPECIES.partition_point(|&(from, _)| from <= index)];
    let (_, species) = match known.last()? {
        &newest if newest.0 == index => newest,
        _ if rng.percent(30 + index.min(70) as i32) => rng.pick(known),
        _ => return None,
    };
    let most = (1 + index / LEVELS_PER_ENEMY).min(8) as u16;
    Some(Spawner {
        makes: Spawn::Enemy(species),
        at: Cell::at(0, canvas.first_free_row() + 1),
        size: Cell::at(canvas.scale.columns(), 1),
        most,
        total: 4 * most,
        ..Spawner::USUAL
    })
}

pub fn attacks(index: usize, palette: Palette) -> Vec<Attack> {
    let a_minute = if index < ATTACKS_FROM { 0 } else { index / LEVELS_PER_MISSILE };
    let throws = match palette {
        Palette::Tide => Missile::Bubble,
        Palette::Ember => Missile::Cinder,
        Palette::Grove | Palette::Void => Missile::Web,
    };
    // Each attack takes up to 30 of the missiles a minute.
    let shares = (0..a_minute).step_by(30).map(|taken| (a_minute - taken).min(30) as u32);
    shares
        .zip([Aim::Rain, Aim::Paddle, Aim::Fan].into_iter().cycle())
        .map(|(share, aim)| {
            let count = 1 + share / 15;
            Attack { throws, aim, count: count as u8, every: 60 * count / share, phase: None }
        })
        .collect()
}
