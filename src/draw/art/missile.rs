//! The pictures of missiles.

use macroquad::math::Vec2;

use super::pen::{Pen, circle, parse_path, star};
use crate::draw::colours::missile_colour;
use crate::level::Missile;

/// Paints a missile. No missile is a solid, pale square, because that would look like a ball.
pub fn paint(pen: &mut Pen, missile: Missile) {
    let bounds = pen.bounds();
    let colour = missile_colour(missile);
    pen.at(bounds.center(), 1.0, |pen| match missile {
        Missile::Bubble | Missile::Beam => {
            pen.fill(circle(Vec2::ZERO, 9.0), colour.with_brightness(0.5).faded(0.55));
            pen.stroke(circle(Vec2::ZERO, 9.0), 1.5, colour);
            pen.stroke(
                parse_path("M 0 -5 0 5 M -4.4 -2.5 4.4 2.5 M -4.4 2.5 4.4 -2.5"),
                1.3,
                colour.paler(0.6),
            );
        }
        Missile::Cinder => {
            pen.fill(star(7, 10.0, 6.0), colour);
            pen.fill(star(7, 6.0, 4.0), colour.with_brightness(0.3));
        }
        Missile::Web => {
            pen.stroke(
                parse_path("M 0 -9.4 0 9.4 M -9.4 0 9.4 0 M -7 -7 7 7 M -7 7 7 -7"),
                0.9,
                colour,
            );
            for radius in [7.6, 4.0] {
                pen.stroke(star(8, radius, radius * 0.8), 0.9, colour);
            }
        }
        Missile::Rock => {
            pen.fill(
                parse_path("M -6 -9 4 -9.6 9.6 -3 8 7 0 9.6 -9 6 -9.6 -3 Z"),
                colour.with_brightness(0.8),
            );
            pen.stroke(parse_path("M 2 -9 0 -2 5 2 M 0 -2 -6 2"), 1.2, colour.with_brightness(0.3));
        }
    });
}
