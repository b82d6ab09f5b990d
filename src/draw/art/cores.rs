//! The face and the decoration of a guardian that is made of core bricks.

use tiny_skia::Transform;

use super::brick::SHADOW;
use super::pen::{Pen, parse_path, vertical_gradient};
use crate::draw::Rgba;
use crate::draw::colours::face_colour;
use crate::level::Face;

const ARMOUR_COLOURS: [Rgba; 2] = [Rgba::hex(0xf4f7ff), Rgba::hex(0x97a5c6)];

/// The paths that make up a face. They are centred on the origin and reach 10 units up and
/// down.
#[derive(Default)]
struct FacePaths {
    armour: &'static str,
    mouth: &'static str,
    lines: &'static str,
}

impl FacePaths {
    fn paint(&self, pen: &mut Pen) {
        let bounds = pen.bounds();
        let shaded = |colours: &[Rgba]| vertical_gradient(bounds.offset(-bounds.center()), colours);
        pen.at(bounds.center(), 1.0, |pen| {
            pen.stroke(parse_path(self.armour), 1.4, SHADOW);
            pen.fill(parse_path(self.armour), shaded(&ARMOUR_COLOURS));
            pen.fill(parse_path(self.mouth), SHADOW);
            pen.stroke(parse_path(self.lines), 1.2, SHADOW);
        });
    }
}

/// Paints a guardian's face in a box twice as wide as it is high. The eyes move, so they are drawn
/// separately.
pub fn paint_face(pen: &mut Pen, face: Face, is_attacking: bool) {
    let empty = FacePaths::default();
    let by_mood = |calm, angry| if is_attacking { angry } else { calm };
    let paths = match face {
        Face::Eye => FacePaths {
            lines: by_mood(
                "M -18 0 -15 0 M 18 0 15 0 M -16 -7 -13 -5 M 16 -7 13 -5 M -16 7 -13 5 M 16 7 13 5",
                "M -19 -3 -15 0 -19 3 M 19 -3 15 0 19 3 M -13 -9 0 -7.6 13 -9",
            ),
            ..empty
        },
        Face::Crab => FacePaths {
            mouth: by_mood(
                "M -9 4 Q 0 7 9 4 Q 0 10 -9 4 Z",
                "M -9 3 9 3 Q 8 9.4 0 9.4 Q -8 9.4 -9 3 Z",
            ),
            armour: "M -6.6 3.6 -3.4 4 -5 7 Z M 6.6 3.6 3.4 4 5 7 Z",
            lines: "M -13 -9 -3 -6.6 M 13 -9 3 -6.6 M -18 2 -15 3 M 18 2 15 3 M -18 6 -15 6 M 18 6 15 6",
        },
        Face::Smith => FacePaths {
            armour: "M -19 -9.4 19 -9.4 19 -3 14 -5.6 2 -4.4 2 1.6 -2 1.6 -2 -4.4 -14 -5.6 -19 -3 Z",
            mouth: by_mood("M -11 4.4 11 4.4 9 8.6 -9 8.6 Z", "M -13 3 13 3 10 9.6 -10 9.6 Z"),
            lines: "M -17 2 -15 8 M 17 2 15 8",
        },
        Face::Spider => FacePaths {
            armour: by_mood(
                "M -6 4 -2.6 4 -3 9.6 Z M 6 4 2.6 4 3 9.6 Z",
                "M -7 3.6 -3 3.6 -8 9.6 Z M 7 3.6 3 3.6 8 9.6 Z",
            ),
            mouth: by_mood("", "O 0 6 3"),
            lines: "M -9 3.6 9 3.6",
        },
    };
    paths.paint(pen);
    if face == Face::Smith {
        let coals =
            parse_path("M -7 5.6 -7 7.6 M -2.4 5.6 -2.4 7.6 M 2.4 5.6 2.4 7.6 M 7 5.6 7 7.6");
        pen.at(pen.bounds().center(), 1.0, |pen| pen.stroke(coals, 1.8, Rgba::hex(0xffee9c)));
    }
}

/// Paints the decoration around a guardian. The picture is 40 by 20 units, and the body covers the
/// middle 20 by 10.
pub fn paint_decoration(pen: &mut Pen, face: Face) {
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
