//! The bonuses that a generated level hides in its bricks.

use super::half_grid::{HalfGrid, Position};
use crate::level::Bonus::{self, *};
use crate::level::Effect::*;
use crate::rng::Rng;

const LEVELS_PER_LIFE: usize = 3;
const MORE_BALLS: [Bonus; 3] = [Triple, Triple, Double];
const WEAPONS: [Bonus; 3] = [Timed(Gun), Timed(Energy), Timed(Explosive)];
const HELPFUL: [Bonus; 6] = [Wider, Wider, ExtraBall, Timed(Floor), Timed(Slow), Timed(Sticky)];
const REWARDS: [Bonus; 4] = [Points(1000), Points(2000), Timed(Magnet), Timed(GoldRush)];
/// The bad bonuses. None of them takes control of the paddle away from the player.
const HAZARDS: [Bonus; 5] = [Narrower, Timed(Fast), Timed(Weak), Timed(Darkness), Timed(Chaos)];

/// Puts bonuses into random bricks. `index` is the level's index in Endless.
pub fn place_bonuses(grid: &mut HalfGrid, index: usize, generator_level: i32, rng: &mut Rng) {
    let mut bottom_edge = grid.bottom_edge();
    let mut anywhere = grid.plain_positions();
    let mut place_one = |positions: &mut Vec<Position>, choices: &[Bonus], rng: &mut Rng| {
        if !positions.is_empty() {
            let position = positions.swap_remove(rng.index(positions.len()));
            grid[position].bonus.get_or_insert(rng.pick(choices));
        }
    };
    // One bonus is on the bottom edge, so that the player gets something early.
    place_one(&mut bottom_edge, &MORE_BALLS, rng);
    if index % LEVELS_PER_LIFE == LEVELS_PER_LIFE - 1 {
        place_one(&mut anywhere, &[Life], rng);
    }
    for choices in [&WEAPONS[..], &HELPFUL, &REWARDS] {
        place_one(&mut anywhere, choices, rng);
    }
    // Extra bonuses become rarer as the generator level rises.
    for choices in [&WEAPONS[..], &HELPFUL, &MORE_BALLS] {
        if !rng.percent(generator_level) {
            place_one(&mut anywhere, choices, rng);
        }
    }
    if rng.percent(generator_level) {
        place_one(&mut anywhere, &HAZARDS, rng);
    }
}
