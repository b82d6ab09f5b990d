//! The bonuses that a generated level hides in its bricks.

use super::canvas::{Canvas, Position};
use crate::level::Bonus::{self, *};
use crate::level::Effect::*;
use crate::rng::Rng;

const LEVELS_PER_LIFE: usize = 3;
const MORE_BALLS: [Bonus; 3] = [Triple, Triple, Double];
const WEAPONS: [Bonus; 3] = [Timed(Gun), Timed(Energy), Timed(Explosive)];
const HELPERS: [Bonus; 6] = [Wider, Wider, ExtraBall, Timed(Floor), Timed(Slow), Timed(Sticky)];
const REWARDS: [Bonus; 4] = [Points(1000), Points(2000), Timed(Magnet), Timed(GoldRush)];
/// None of these takes control of the paddle away from the player.
const HAZARDS: [Bonus; 5] = [Narrower, Timed(Fast), Timed(Weak), Timed(Darkness), Timed(Chaos)];

pub fn place(canvas: &mut Canvas, index: usize, generator_level: i32, rng: &mut Rng) {
    let mut early = canvas.bottom_edge();
    let mut anywhere = canvas.plain_positions();
    let mut put = |positions: &mut Vec<Position>, choices: &[Bonus], rng: &mut Rng| {
        if !positions.is_empty() {
            let position = positions.swap_remove(rng.index(positions.len()));
            canvas[position].bonus.get_or_insert(rng.pick(choices));
        }
    };
    // One bonus is on the bottom edge, so that the player gets something early.
    put(&mut early, &MORE_BALLS, rng);
    if index % LEVELS_PER_LIFE == LEVELS_PER_LIFE - 1 {
        put(&mut anywhere, &[Life], rng);
    }
    for choices in [&WEAPONS[..], &HELPERS, &REWARDS] {
        put(&mut anywhere, choices, rng);
    }
    // Extra bonuses become rarer as the generator level rises.
    for choices in [&WEAPONS[..], &HELPERS, &MORE_BALLS] {
        if !rng.percent(generator_level) {
            put(&mut anywhere, choices, rng);
        }
    }
    if rng.percent(generator_level) {
        put(&mut anywhere, &HAZARDS, rng);
    }
}
