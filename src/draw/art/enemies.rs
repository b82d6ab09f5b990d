//! The pictures of enemies, their missiles, and the static parts of a guardian's face.

use macroquad::math::Vec2;
use tiny_skia::Transform;

use super::brick::SHADOW;
use super::pen::{Pen, circle, parse_path, star, vertical_gradient};
use crate::draw::Rgba;
use crate::draw::colours::{enemy_colour, face_colour, missile_colour};
use crate::level::{Face, Missile, Species};

const ARMOUR_COLOURS: [Rgba; 2] = [Rgba::hex(0xf4f7ff), Rgba::hex(0x97a5c6)];

/// The paths that make up a creature. They are centred on the origin and reach 10 units up and
/// down.
#[derive(Default)]
struct Figure {
    limbs: &'static str,
    body: &'static str,
    armour: &'static str,
    whites: &'static str,
    pupils: &'static str,
    lines: &'static str,
}

impl Figure {
    fn paint(&self, pen: &mut Pen, colour: Rgba) {
        let bounds = pen.bounds();
        let shaded = |colours: &[Rgba]| vertical_gradient(bounds.offset(-bounds.center()), colours);
        pen.at(bounds.center(), 1.0, |pen| {
            pen.stroke(parse_path(self.limbs), 1.7, colour);
            pen.fill(
                parse_path(self.body),
                shaded(&[colour.paler(0.35), colour, colour.with_brightness(0.6)]),
            );
            pen.stroke(parse_path(self.armour), 1.4, SHADOW);
            pen.fill(parse_path(self.armour), shaded(&ARMOUR_COLOURS));
            pen.fill(parse_path(self.whites), Rgba::WHITE);
            pen.fill(parse_path(self.pupils), SHADOW);
            pen.stroke(parse_path(self.lines), 1.2, SHADOW);
        });
    }
}

pub fn enemy(pen: &mut Pen, species: Species, hits: u8) {
    let empty = Figure::default();
    let figure = match species {
        Species::Drifter => Figure {
            limbs: "M -8 2 Q -11 6 -8 9 M -3 2 Q 0 6 -3 9 M 3 2 Q 0 6 3 9 M 8 2 Q 11 6 8 9",
            body: "M -11.4 3 Q -11.4 -9.8 0 -9.8 Q 11.4 -9.8 11.4 3 Q 0 5 -11.4 3 Z",
            whites: "O -4 -2.4 2.8 O 4 -2.4 2.8",
            pupils: "O -4 -1.6 1.4 O 4 -1.6 1.4",
            ..empty
        },
        Species::Shellback => Figure {
            body: "M -11 4 -11 -3 Q -11 -9.8 -4 -9.8 L 4 -9.8 Q 11 -9.8 11 -3 L 11 4 Z",
            armour: "M -11.2 2.4 11.2 2.4 11.2 6 Q 11 9.6 7 9.6 L -7 9.6 Q -11 9.6 -11.2 6 Z",
            whites: "O -4.4 -3.6 3 O 4.4 -3.6 3",
            pupils: "O -4.4 -2.8 1.5 O 4.4 -2.8 1.5",
            lines: "M -4 3 -4 9 M 4 3 4 9",
            ..empty
        },
        Species::Brute => Figure {
            body: "M -11 -10 -6 -6.6 6 -6.6 11 -10 11 7 8 9.8 -8 9.8 -11 7 Z",
            whites: "M -8 -3.6 -1.8 -1.2 -2.6 1.4 -7.4 1 Z M 8 -3.6 1.8 -1.2 2.6 1.4 7.4 1 Z",
            // A brute has one tooth for each hit that it has left.
            armour: match hits {
                0 | 1 => "M -1.7 4.4 1.7 4.4 1.7 8 -1.7 8 Z",
                2 => "M -4.4 4.4 -1 4.4 -1 8 -4.4 8 Z M 1 4.4 4.4 4.4 4.4 8 1 8 Z",
                _ => {
                    "M -7 4.4 -3.6 4.4 -3.6 8 -7 8 Z M -1.7 4.4 1.7 4.4 1.7 8 -1.7 8 Z M 3.6 4.4 7 4.4 7 8 3.6 8 Z"
                }
            },
            pupils: "O -4.4 -0.3 1.2 O 4.4 -0.3 1.2",
            lines: "M -8.6 4 8.6 4",
            ..empty
        },
        Species::Dodger => Figure {
            body: "M 0 -5 Q 6 -11 11.5 -9.5 Q 12 -2 6.6 0.6 Q 12 4 10 9.6 Q 4 10 0 5 Q -4 10 -10 9.6 Q -12 4 -6.6 0.6 Q -12 -2 -11.5 -9.5 Q -6 -11 0 -5 Z",
            whites: "O -3.4 -0.6 3.3 O 3.4 -0.6 3.3",
            pupils: "O -2.6 0.4 1.7 O 4.2 0.4 1.7 O -8 -6 1.3 O 8 -6 1.3",
            ..empty
        },
        Species::Spitter => Figure {
            body: "M -10 -6 10 -6 10 5 Q 8 9.8 0 9.8 Q -8 9.8 -10 5 Z",
            armour: "M -12.8 9.4 -12.8 -5 Q -12.8 -9.5 -8 -9.5 L 8 -9.5 Q 12.8 -9.5 12.8 -5 L 12.8 9.4 9 9.4 9 -5.4 -9 -5.4 -9 9.4 Z",
            whites: "O -4.4 -1.2 2.5 O 4.4 -1.2 2.5",
            pupils: "O -4.4 -0.5 1.2 O 4.4 -0.5 1.2 O 0 5.4 2.9",
            ..empty
        },
        Species::Boulder => Figure {
            body: "M -6 -9.8 5 -9.8 9.8 -6 9.8 5.5 6 9.8 -5 9.8 -9.8 6 -9.8 -5 Z",
            pupils: "O -4 -4 1 O 5 4.6 1.3",
            lines: "M 2 -9 1 -4 4.6 -1.6 M -9 2.4 -4 3 -2.4 7",
            ..empty
        },
    };
    figure.paint(pen, enemy_colour(species));
}

/// Paints a guardian's face in a box twice as wide as it is high. The eyes move, so they are drawn
/// separately.
pub fn face(pen: &mut Pen, face: Face, is_attacking: bool) {
    let empty = Figure::default();
    let by_mood = |calm, angry| if is_attacking { angry } else { calm };
    let figure = match face {
        Face::Eye => Figure {
            lines: by_mood(
                "M -18 0 -15 0 M 18 0 15 0 M -16 -7 -13 -5 M 16 -7 13 -5 M -16 7 -13 5 M 16 7 13 5",
                "M -19 -3 -15 0 -19 3 M 19 -3 15 0 19 3 M -13 -9 0 -7.6 13 -9",
            ),
            ..empty
        },
        Face::Crab => Figure {
            pupils: by_mood(
                "M -9 4 Q 0 7 9 4 Q 0 10 -9 4 Z",
                "M -9 3 9 3 Q 8 9.4 0 9.4 Q -8 9.4 -9 3 Z",
            ),
            armour: "M -6.6 3.6 -3.4 4 -5 7 Z M 6.6 3.6 3.4 4 5 7 Z",
            lines: "M -13 -9 -3 -6.6 M 13 -9 3 -6.6 M -18 2 -15 3 M 18 2 15 3 M -18 6 -15 6 M 18 6 15 6",
            ..empty
        },
        Face::Smith => Figure {
            armour: "M -19 -9.4 19 -9.4 19 -3 14 -5.6 2 -4.4 2 1.6 -2 1.6 -2 -4.4 -14 -5.6 -19 -3 Z",
            pupils: by_mood("M -11 4.4 11 4.4 9 8.6 -9 8.6 Z", "M -13 3 13 3 10 9.6 -10 9.6 Z"),
            lines: "M -17 2 -15 8 M 17 2 15 8",
            ..empty
        },
        Face::Spider => Figure {
            armour: by_mood(
                "M -6 4 -2.6 4 -3 9.6 Z M 6 4 2.6 4 3 9.6 Z",
                "M -7 3.6 -3 3.6 -8 9.6 Z M 7 3.6 3 3.6 8 9.6 Z",
            ),
            pupils: by_mood("", "O 0 6 3"),
            lines: "M -9 3.6 9 3.6",
            ..empty
        },
    };
    figure.paint(pen, face_colour(face));
    if face == Face::Smith {
        let coals =
            parse_path("M -7 5.6 -7 7.6 M -2.4 5.6 -2.4 7.6 M 2.4 5.6 2.4 7.6 M 7 5.6 7 7.6");
        pen.at(pen.bounds().center(), 1.0, |pen| pen.stroke(coals, 1.8, Rgba::hex(0xffee9c)));
    }
}

/// Paints the decoration around a guardian. The picture is 40 by 20 units, and the body covers the
/// middle 20 by 10.
pub fn decoration(pen: &mut Pen, face: Face) {
    // Each path is the right half, which is mirrored to make the left.
    let half = match face {
        Face::Eye => {
            "M 0 -8.6 Q 11 -8.6 19.6 0 Q 11 8.6 0 8.6 Z M 3 -8 5 -10 7 -7 Z M 10 -6 14 -8.6 13 -4 Z M 3 8 5 10 7 7 Z M 10 6 14 8.6 13 4 Z"
        }
        Face::Crab => {
            "M 0 -7.6 2 -9.4 3.6 -7.4 6.4 -8.6 7 -6.4 Q 11 -5.4 11.6 -1 L 14 -2 15 0 11 2 Q 10 7 0 7 Z M 14 -1 Q 10.6 -6 14.6 -9.8 L 15.6 -4.6 18 -9.4 Q 22 -3 16 0 Z"
        }
        Face::Smith => {
            "M 0 -7.4 6 -7 Q 10 -7 10 -10 Q 14 -6 10.6 -3 L 13 -2 13 3 10 5 6 8.4 3 7 0 9.8 Z M 12 2 15.4 2 15.4 -2 16.8 -2 16.8 3.6 12 3.6 Z M 13.4 -6.6 19.6 -6.6 19.6 -2 13.4 -2 Z"
        }
        Face::Spider => "M 0 -10 Q 9 -10 9.6 -4 Q 13 0 9.6 4.6 L 5.4 6 3.6 9.8 2.6 6.4 0 6.4 Z",
    };
    let bounds = pen.bounds();
    let colour = face_colour(face);
    for direction in [1.0, -1.0] {
        let path = || parse_path(half)?.transform(Transform::from_scale(direction, 1.0));
        pen.at(bounds.center(), 1.0, |pen| {
            pen.fill(
                path(),
                vertical_gradient(
                    bounds.offset(-bounds.center()),
                    &[colour.with_brightness(0.72), colour.with_brightness(0.34)],
                ),
            )
        });
    }
}

/// Paints a missile. No missile is a solid, pale square, because that would look like a ball.
pub fn missile(pen: &mut Pen, missile: Missile) {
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
