//! The pictures that a theme chooses from: brick materials, field frames and drifting scenery.

use macroquad::math::{Rect, Vec2, vec2};

use super::brick::SHADOW;
use super::pen::{
    Pen, circle, linear_gradient, parse_path, polyline, rounded_rect, star, vertical_gradient,
};
use crate::draw::{Rgba, grown};
use crate::level::theme::{Frame, Material, Shape};

/// Paints the body that breakable bricks share.
pub fn paint_body(pen: &mut Pen, face: Rect, colour: Rgba, material: Material) {
    match material {
        Material::Glass => paint_glass(pen, face, colour),
        Material::Ingot => paint_ingot(pen, face, colour),
        Material::Leaf => paint_leaf(pen, face, colour),
        Material::Crystal => paint_crystal(pen, face, colour),
    }
}

fn paint_glass(pen: &mut Pen, face: Rect, colour: Rgba) {
    const RADIUS: f32 = 6.0;
    pen.fill(
        rounded_rect(face, RADIUS),
        vertical_gradient(
            face,
            &[colour.with_brightness(0.72), colour.with_brightness(0.92), colour.paler(0.3)],
        ),
    );
    pen.stroke(rounded_rect(grown(face, -0.5), RADIUS - 0.5), 1.0, colour.paler(0.55).faded(0.8));
    let gloss = Rect::new(face.x + 3.0, face.y + 1.8, face.w - 6.0, 6.5);
    pen.fill(
        rounded_rect(gloss, 3.2),
        vertical_gradient(gloss, &[Rgba::WHITE.faded(0.55), Rgba::WHITE.faded(0.06)]),
    );
    pen.stroke(
        circle(face.point() + face.size() - vec2(5.4, 5.2), 1.5),
        0.7,
        Rgba::WHITE.faded(0.6),
    );
}

/// Paints a bevelled metal bar that glows along its bottom edge.
fn paint_ingot(pen: &mut Pen, face: Rect, colour: Rgba) {
    let top = grown(face, -3.2);
    paint_bevel(
        pen,
        &corners(face),
        &corners(top),
        &[
            colour.paler(0.5),
            colour.with_brightness(0.55),
            colour.with_brightness(0.38),
            colour.with_brightness(0.8),
        ],
    );
    pen.fill(
        rounded_rect(top, 0.0),
        linear_gradient(
            top.point(),
            top.point() + top.size(),
            &[
                colour.with_brightness(0.85),
                colour.paler(0.15),
                colour.with_brightness(0.8),
                colour,
            ],
        ),
    );
    let bottom_edge =
        [vec2(face.x + 1.5, face.bottom() - 0.6), vec2(face.right() - 1.5, face.bottom() - 0.6)];
    pen.stroke(polyline(bottom_edge), 1.0, Rgba::hex(0xffb04a).faded(0.8));
}

/// Paints a leaf with two round corners, and a vein between its two sharp corners.
fn paint_leaf(pen: &mut Pen, face: Rect, colour: Rgba) {
    let left = face.x;
    let top = face.y;
    let right = face.right();
    let bottom = face.bottom();
    let radius = 10.0;
    let outline = format!(
        "M {left} {bottom} {left} {} Q {left} {top} {} {top} L {right} {top} {right} {} Q {right} {bottom} {} {bottom} Z",
        top + radius,
        left + radius,
        bottom - radius,
        right - radius
    );
    pen.fill(
        parse_path(&outline),
        vertical_gradient(face, &[colour.paler(0.22), colour, colour.with_brightness(0.7)]),
    );
    pen.stroke(parse_path(&outline), 0.8, colour.with_brightness(0.5));
    let stem = vec2(left + 1.0, bottom - 1.0);
    let tip = vec2(right - 2.0, top + 2.0);
    let vein = colour.with_brightness(0.55).faded(0.6);
    pen.stroke(polyline([stem, tip]), 1.0, vein);
    for at in [0.25, 0.5, 0.72].map(|part| stem.lerp(tip, part)) {
        pen.stroke(polyline([at + vec2(0.6, -4.4), at, at + vec2(5.0, 1.4)]), 0.7, vein);
    }
}

/// Paints a gem with cut corners and a dark centre.
fn paint_crystal(pen: &mut Pen, face: Rect, colour: Rgba) {
    let cut = |rect: Rect, by: f32| {
        let directions = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        corners(rect)
            .into_iter()
            .zip(directions)
            .flat_map(|(corner, direction)| {
                [corner + direction.perp() * by, corner + direction * by]
            })
            .collect::<Vec<Vec2>>()
    };
    let (outer, inner) = (cut(face, 3.2), cut(grown(face, -3.0), 5.4));
    paint_bevel(
        pen,
        &outer,
        &inner,
        &[0.85, 0.4, 0.6, 0.0, 0.3, 0.0, 0.45, 0.15].map(|whiteness| colour.paler(whiteness)),
    );
    pen.fill(
        polyline(inner),
        linear_gradient(
            face.point(),
            face.point() + face.size(),
            &[
                colour.with_brightness(0.45),
                colour.with_brightness(0.9),
                colour.with_brightness(0.5),
            ],
        ),
    );
}

/// Returns the corners of `rect`, clockwise from the top left.
fn corners(rect: Rect) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| rect.point() + rect.size() * corner)
}

/// Paints a facet between each side of `outer` and the matching side of `inner`.
fn paint_bevel(pen: &mut Pen, outer: &[Vec2], inner: &[Vec2], facets: &[Rgba]) {
    pen.fill(polyline(outer.iter().copied()), facets[1]);
    for (side, &facet) in facets.iter().enumerate() {
        let next = (side + 1) % facets.len();
        pen.fill(polyline([outer[side], outer[next], inner[next], inner[side]]), facet);
    }
}

/// Paints one tile of the frame. It is 40 by 20 units, repeats horizontally, and has the field
/// below it.
pub fn paint_frame(pen: &mut Pen, frame: Frame) {
    let bounds = pen.bounds();
    let grey = |brightness| Rgba::WHITE.with_brightness(brightness);
    match frame {
        Frame::Line => {}
        Frame::Rope => {
            for x in (-1..=4).map(|strand| strand as f32 * 10.0) {
                pen.at(vec2(x, 0.0), 1.0, |pen| {
                    let strand = || parse_path("M -2 15 Q 3 14 5 11 Q 7 8 12 7");
                    pen.stroke(strand(), 8.4, grey(0.16));
                    pen.stroke(strand(), 6.0, vertical_gradient(bounds, &[grey(0.95), grey(0.4)]));
                });
            }
        }
        Frame::Iron => {
            pen.fill(rounded_rect(Rect { y: 1.0, ..bounds }, 0.0), grey(0.1));
            pen.fill(
                rounded_rect(Rect::new(1.0, 2.0, 38.0, 16.0), 1.5),
                vertical_gradient(bounds, &[grey(0.55), grey(0.26)]),
            );
            for at in [vec2(8.0, 10.0), vec2(32.0, 10.0)] {
                pen.fill(circle(at + 0.8, 3.4), SHADOW);
                pen.fill(circle(at, 2.9), grey(0.95));
            }
        }
        Frame::Vine => {
            pen.stroke(parse_path("M 0 13 Q 10 21 20 13 Q 30 5 40 13"), 2.2, grey(0.4));
            pen.stroke(parse_path("M 0 13 Q 10 5 20 13 Q 30 21 40 13"), 3.2, grey(0.6));
            pen.fill(
                parse_path("M 8 9 Q 7 0 20 0.5 Q 19 10 8 9 Z M 25 13 Q 24 4 36 3 Q 36 12 25 13 Z"),
                vertical_gradient(bounds, &[grey(1.0), grey(0.5)]),
            );
        }
        Frame::Runes => {
            pen.stroke(parse_path("M 0 2 40 2"), 1.0, grey(0.5));
            pen.stroke(
                parse_path("M 4 10 10 5 16 10 10 15 Z M 24 6 24 14 M 29 6 35 10 29 14"),
                1.6,
                grey(0.85),
            );
            pen.fill(circle(vec2(10.0, 10.0), 1.4), Rgba::WHITE);
        }
    }
}

pub fn paint_drifting_sprite(pen: &mut Pen, shape: Shape) {
    pen.at(pen.bounds().center(), 1.0, |pen| match shape {
        Shape::Bubbles => {
            pen.stroke(parse_path("O 0 0 8.6 M -5 -1 Q -4.6 -4.6 -1 -5"), 1.6, Rgba::WHITE)
        }
        Shape::Fish => pen.fill(
            parse_path("M 9.6 0 Q 3 -7 -5 -1 L -9.6 -4.6 -8 0 -9.6 4.6 -5 1 Q 3 7 9.6 0 Z"),
            Rgba::WHITE,
        ),
        Shape::Leaves => {
            pen.fill(parse_path("M -9.6 0 Q -2 -9 9.6 0 Q -2 9 -9.6 0 Z"), Rgba::WHITE)
        }
        Shape::Rocks => {
            pen.fill(
                parse_path("M -9 -2 -4 -8 5 -7 9.6 1 4 8 -6 6 Z"),
                Rgba::WHITE.with_brightness(0.55),
            );
            pen.fill(parse_path("M -4 -8 5 -7 9.6 1 1 1 Z"), Rgba::WHITE);
        }
        _ => pen.fill(star(4, 9.8, 1.5), Rgba::WHITE),
    });
}
