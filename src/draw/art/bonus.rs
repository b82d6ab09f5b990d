//! Bonuses: a good one is a smooth pill, and a bad one has spikes.

use macroquad::math::vec2;

use super::Icon;
use super::pen::{Pen, down, rounded, through};
use crate::draw::theme::bonus_colour;
use crate::draw::{Rgba, grown};
use crate::level::Bonus;

pub fn paint(pen: &mut Pen, bonus: Bonus) {
    let (face, colour) = (grown(pen.bounds(), -1.0), bonus_colour(bonus));
    let shape = || {
        if !bonus.is_bad() {
            return rounded(face, face.h);
        }
        let right = [(0.94, 0.0), (0.86, 0.26), (1.0, 0.5), (0.86, 0.74), (0.94, 1.0)];
        let outline =
            right.into_iter().chain(right.map(|(x, y)| (1.0 - x, 1.0 - y))).chain([right[0]]);
        through(outline.map(|(x, y)| face.point() + face.size() * vec2(x, y)))
    };
    pen.fill(shape(), down(face, &[colour.lit(0.36), colour.lit(0.14)]));
    pen.stroke(shape(), 1.5, colour);
    // Points are written on, in the game's own type.
    if !matches!(bonus, Bonus::Points(_)) {
        Icon::Bonus(bonus).paint(pen, face.center(), 0.98, colour.mix(Rgba::WHITE, 0.8));
    }
}
