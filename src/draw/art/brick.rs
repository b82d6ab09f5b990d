//! The pictures of bricks. Each kind has its own marking, so players never depend on colour alone.

use macroquad::math::{Rect, Vec2, vec2};

use super::pen::{
    Pen, circle, linear_gradient, parse_path, polyline, rounded_rect, star, vertical_gradient,
};
use super::special_bricks;
use super::themed::paint_body;
use crate::collision::Sides;
use crate::draw::colours::brick_colour;
use crate::draw::{Rgba, grown, point_in};
use crate::game::LiveBrick;
use crate::level::theme::Material;
use crate::level::{Brick, Direction};

const CORNER_RADIUS: f32 = 3.6;
pub const SHADOW: Rgba = Rgba::hex(0x140f2e);

pub fn paint(pen: &mut Pen, live_brick: LiveBrick, material: Material, outlined: bool) {
    let face = grown(pen.bounds(), -0.9);
    let centre = face.center();
    let colour = brick_colour(live_brick.brick);
    match live_brick.brick {
        Brick::Plain(_) => {
            paint_body(pen, face, colour, material);
            paint_hit_dots(pen, face, if live_brick.hits > 1 { live_brick.hits } else { 0 });
        }
        Brick::Hidden if live_brick.hits == Brick::Hidden.hits() => {
            pen.stroke(
                rounded_rect(grown(face, -1.0), CORNER_RADIUS),
                1.0,
                colour.paler(0.3).faded(0.7),
            );
            super::Icon::Question.paint(pen, centre, 0.8, colour.paler(0.5));
        }
        Brick::Tough(_) | Brick::Hidden => {
            paint_body(pen, face, brick_colour(Brick::Tough(live_brick.hits)), material);
            if live_brick.hits < live_brick.brick.hits().min(3) {
                paint_cracks(pen, face, live_brick.hits == 1);
            }
            paint_hit_dots(pen, face, live_brick.hits);
        }
        Brick::Healing(_) => {
            paint_body(pen, face, colour, material);
            let size = (face.w / 34.0).min(1.0);
            for at in points_in_a_row(face, live_brick.hits, 10.5) {
                pen.at(at, size, |pen| {
                    pen.stroke(parse_path("M -3 0 3 0 M 0 -3 0 3"), 2.4, Rgba::hex(0x17380a))
                });
            }
        }
        Brick::Bomb => {
            pen.fill(
                rounded_rect(face, CORNER_RADIUS),
                vertical_gradient(
                    face,
                    &[colour.with_brightness(0.55), colour.with_brightness(0.28)],
                ),
            );
            pen.stroke(rounded_rect(grown(face, -0.8), CORNER_RADIUS - 0.6), 1.6, colour);
            pen.at(centre, 1.0, |pen| {
                pen.fill(star(8, 8.0, 3.9), colour.paler(0.1));
                pen.fill(star(8, 5.4, 2.8), Rgba::hex(0xffee9c));
            });
        }
        Brick::Seed => {
            paint_body(pen, face, colour, material);
            pen.at(centre, 1.0, |pen| {
                pen.stroke(parse_path("M 0 6 0 0"), 1.6, Rgba::WHITE);
                pen.fill(
                    parse_path("M 0 1 Q -7 2 -7 -4 Q 0 -5 0 1 M 0 0 Q 0 -7 7 -6 Q 7 1 0 0"),
                    Rgba::WHITE,
                );
            });
        }
        Brick::Shield(armour) => {
            paint_body(pen, face, colour, material);
            paint_plates(pen, face, armour);
        }
        Brick::Core => {
            paint_body(pen, face, colour, material);
            pen.fill(circle(centre, 6.4), Rgba::WHITE);
            pen.fill(circle(centre, 3.4), SHADOW);
        }
        Brick::Gate(direction) => paint_gate(pen, face, colour, direction),
        Brick::Loose => special_bricks::paint_loose(pen, face, colour),
        Brick::Bumper => special_bricks::paint_bumper(pen, face, colour),
        Brick::Portal(channel) => special_bricks::paint_portal(pen, face, colour, channel),
        Brick::Switch(channel) => {
            special_bricks::paint_switch(pen, face, colour, channel, live_brick.hits == 0)
        }
        Brick::Door(channel) => {
            special_bricks::paint_door(pen, face, colour, channel, live_brick.hits == 0)
        }
        Brick::Stone => paint_stone(pen, face, colour),
        Brick::Prism => paint_prism(pen, face),
        Brick::Steel => paint_steel(pen, face, colour),
    }
    if outlined && live_brick.brick.must_break() {
        pen.stroke(rounded_rect(grown(face, -0.3), CORNER_RADIUS), 1.2, Rgba::WHITE);
    }
}

/// Paints rounded cobbles in dark mortar.
fn paint_stone(pen: &mut Pen, face: Rect, colour: Rgba) {
    /// The area of each cobble, in fractions of the face, and its brightness.
    const COBBLES: [(Rect, f32); 4] = [
        (Rect::new(0.0, 0.0, 0.4, 0.56), 1.25),
        (Rect::new(0.4, 0.0, 0.6, 0.46), 1.05),
        (Rect::new(0.0, 0.56, 0.4, 0.44), 0.95),
        (Rect::new(0.4, 0.46, 0.6, 0.54), 1.15),
    ];
    pen.fill(rounded_rect(grown(face, 0.4), 3.0), colour.with_brightness(0.3));
    for (area, brightness) in COBBLES {
        let corner = point_in(face, (area.x, area.y));
        let size = face.size() * area.size();
        let cobble = grown(Rect::new(corner.x, corner.y, size.x, size.y), -0.5);
        let colour = colour.with_brightness(brightness);
        let shades = [colour.paler(0.3), colour, colour.with_brightness(0.6)];
        pen.fill(rounded_rect(cobble, 3.0), vertical_gradient(cobble, &shades));
        let gloss = Rect::new(cobble.x + 1.8, cobble.y + 1.0, cobble.w * 0.45, 1.3);
        pen.fill(rounded_rect(gloss, 0.6), Rgba::WHITE.faded(0.35));
    }
}

fn paint_prism(pen: &mut Pen, face: Rect) {
    let sheen = [0x5f6fd0, 0x58b5b5, 0xb9a36a, 0xb064a8].map(Rgba::hex);
    pen.fill(
        rounded_rect(face, 1.5),
        linear_gradient(face.point(), face.point() + face.size(), &sheen),
    );
    let zigzag = || {
        polyline((0..5).map(|point| {
            vec2(
                face.x + 1.0 + (face.w - 2.0) * point as f32 / 4.0,
                if point % 2 == 0 { face.bottom() - 1.0 } else { face.y + 1.0 },
            )
        }))
    };
    pen.fill(zigzag(), SHADOW.faded(0.45));
    pen.stroke(zigzag(), 1.0, Rgba::WHITE.faded(0.85));
}

fn paint_steel(pen: &mut Pen, face: Rect, colour: Rgba) {
    paint_slab(pen, face, colour);
    let bolts = grown(face, -3.6);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    for at in corners.map(|corner| bolts.point() + bolts.size() * corner) {
        pen.fill(circle(at + 0.4, 1.3), colour.with_brightness(0.4));
        pen.fill(circle(at, 1.15), colour.paler(0.55));
    }
}

/// Paints the dull, square body that steel and switches share.
pub fn paint_slab(pen: &mut Pen, face: Rect, colour: Rgba) {
    let face = grown(face, 0.4);
    pen.fill(
        rounded_rect(face, 1.5),
        vertical_gradient(face, &[colour.paler(0.35), colour.with_brightness(0.55)]),
    );
    pen.fill(
        rounded_rect(grown(face, -1.0), 1.0),
        vertical_gradient(face, &[colour, colour.with_brightness(0.72)]),
    );
}

/// Paints one dot for each hit that the brick has left.
fn paint_hit_dots(pen: &mut Pen, face: Rect, hits: u8) {
    let size = (face.w / 28.0).min(1.0);
    for at in points_in_a_row(face, hits, 8.0) {
        pen.fill(circle(at, 3.2 * size), SHADOW.faded(0.55));
        pen.fill(circle(at, 2.3 * size), Rgba::WHITE);
    }
}

fn paint_cracks(pen: &mut Pen, face: Rect, is_badly_damaged: bool) {
    let left = [(0.2, 0.04), (0.13, 0.34), (0.22, 0.52), (0.12, 0.9)];
    let right = [(0.76, 0.04), (0.86, 0.3), (0.75, 0.58), (0.84, 0.9)];
    for crack in [left, right].into_iter().take(if is_badly_damaged { 2 } else { 1 }) {
        pen.stroke(polyline(crack.map(|bend| point_in(face, bend))), 1.2, SHADOW.faded(0.85));
    }
}

/// Returns `count` evenly spaced points in a row across the middle of the brick.
fn points_in_a_row(face: Rect, count: u8, spacing: f32) -> impl Iterator<Item = Vec2> {
    let spacing = spacing.min(face.w / 3.3);
    (0..count).map(move |index| {
        face.center() + vec2((f32::from(index) - f32::from(count - 1) / 2.0) * spacing, -0.7)
    })
}

fn paint_plates(pen: &mut Pen, face: Rect, armour: Sides) {
    const PLATE_THICKNESS: f32 = 4.2;
    let plates = [
        (armour.top, Rect { h: PLATE_THICKNESS, ..face }),
        (armour.bottom, Rect { y: face.bottom() - PLATE_THICKNESS, h: PLATE_THICKNESS, ..face }),
        (armour.left, Rect { w: PLATE_THICKNESS, ..face }),
        (armour.right, Rect { x: face.right() - PLATE_THICKNESS, w: PLATE_THICKNESS, ..face }),
    ];
    let present = plates.into_iter().filter_map(|(is_present, plate)| is_present.then_some(plate));
    for plate in present.clone() {
        pen.fill(rounded_rect(grown(plate, 1.1), 1.5), SHADOW);
    }
    for plate in present {
        pen.fill(
            rounded_rect(plate, 1.2),
            vertical_gradient(face, &[0xf4f7ff, 0xaebbd8].map(Rgba::hex)),
        );
    }
}

fn paint_gate(pen: &mut Pen, face: Rect, colour: Rgba, direction: Direction) {
    let ahead = match direction {
        Direction::Up => Vec2::NEG_Y,
        Direction::Down => Vec2::Y,
        Direction::Left => Vec2::NEG_X,
        Direction::Right => Vec2::X,
    };
    let half = face.size() / 2.0 - 1.0;
    let exit = face.center() + ahead * half;
    let across = ahead.perp() * half;
    pen.fill(
        rounded_rect(face, 1.5),
        linear_gradient(
            exit,
            face.center() - ahead * half,
            &[colour.faded(0.34), colour.faded(0.06)],
        ),
    );
    // The bar marks the solid side of the gate.
    pen.stroke(polyline([exit - across, exit + across]), 2.0, colour);
    let count = if face.w > 30.0 { 2 } else { 1 };
    let chevron =
        [ahead.perp() * 4.2 - ahead * 2.2, ahead * 2.2, -ahead.perp() * 4.2 - ahead * 2.2];
    for at in points_in_a_row(face.offset(vec2(0.0, 0.7) - ahead), count, 14.0) {
        pen.stroke(polyline(chevron.map(|point| at + point)), 1.9, colour.paler(0.5));
    }
}
