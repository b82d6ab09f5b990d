//! The bonuses that a generated level hides in its bricks.

use super::canvas::{Canvas, Spot};
use crate::level::Bonus::{self, *};
use crate::level::Effect::*;
use crate::rng::Rng;

const LEVELS_PER_LIFE: usize = 3;
const MORE_BALLS: [Bonus; 3] = [Triple, Triple, Double];
const WEAPONS: [Bonus; 3] = [Timed(Gun), Timed(Energy), Timed(Explosive)];
const COMFORTS: [Bonus; 6] = [Wider, Wider, ExtraBall, Timed(Floor), Timed(Slow), Timed(Sticky)];
const TREATS: [Bonus; 4] = [Points(1000), Points(2000), Timed(Magnet), Timed(GoldRush)];
/// None of these takes the paddle out of the player's hands.
const HAZARDS: [Bonus; 5] = [Narrower, Timed(Fast), Timed(Weak), Timed(Darkness), Timed(Chaos)];

pub fn hide(canvas: &mut Canvas, index: usize, heat: i32, rng: &mut Rng) {
    // One prize is on the underside, so that something happens early.
    let (mut early, mut anywhere) = (canvas.underside(), canvas.plain_spots());
    let mut put = |spots: &mut Vec<Spot>, choices: &[Bonus], rng: &mut Rng| {
        if !spots.is_empty() {
            let spot = spots.swap_remove(rng.index(spots.len()));
            canvas[spot].bonus.get_or_insert(rng.pick(choices));
        }
    };
    put(&mut early, &MORE_BALLS, rng);
    if index % LEVELS_PER_LIFE == LEVELS_PER_LIFE - 1 {
        put(&mut anywhere, &[Life], rng);
    }
    for choices in [&WEAPONS[..], &COMFORTS, &TREATS] {
        put(&mut anywhere, choices, rng);
    }
    // Second helpings grow rarer with the heat.
    for choices in [&WEAPONS[..], &COMFORTS, &MORE_BALLS] {
        if !rng.percent(heat) {
            put(&mut anywhere, choices, rng);
        }
    }
    if rng.percent(heat) {
        put(&mut anywhere, &HAZARDS, rng);
    }
}
