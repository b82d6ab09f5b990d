//! Bricks. Each kind has a mark, so that colour never has to say it.

use macroquad::math::{Rect, Vec2, vec2};

use super::pen::{Pen, blend, circle, down, rounded, star, through, traced};
use super::place::body;
use super::toys;
use crate::collision::Sides;
use crate::draw::colours::brick_colour;
use crate::draw::{Rgba, grown, point_in};
use crate::game::LiveBrick;
use crate::level::{Brick, Direction};
use crate::theme::Material;

const RADIUS: f32 = 3.6;
pub const SHADOW: Rgba = Rgba::hex(0x140f2e);

pub fn paint(pen: &mut Pen, block: LiveBrick, material: Material, outlined: bool) {
    let face = grown(pen.bounds(), -0.9);
    let (centre, colour) = (face.center(), brick_colour(block.brick));
    match block.brick {
        Brick::Plain(_) => {
            body(pen, face, colour, material);
            dots(pen, face, if block.hits > 1 { block.hits } else { 0 });
        }
        Brick::Hidden if block.hits == Brick::Hidden.hits() => {
            pen.stroke(rounded(grown(face, -1.0), RADIUS), 1.0, colour.paler(0.3).faded(0.7));
            super::Icon::Question.paint(pen, centre, 0.8, colour.paler(0.5));
        }
        Brick::Tough(_) | Brick::Hidden => {
            body(pen, face, brick_colour(Brick::Tough(block.hits)), material);
            if block.hits < block.brick.hits().min(3) {
                cracks(pen, face, block.hits == 1);
            }
            dots(pen, face, block.hits);
        }
        Brick::Healing(_) => {
            body(pen, face, colour, material);
            let size = (face.w / 34.0).min(1.0);
            for at in in_a_row(face, block.hits, 10.5) {
                pen.at(at, size, |pen| {
                    pen.stroke(traced("M -3 0 3 0 M 0 -3 0 3"), 2.4, Rgba::hex(0x17380a))
                });
            }
        }
        Brick::Bomb => {
            pen.fill(rounded(face, RADIUS), down(face, &[colour.lit(0.55), colour.lit(0.28)]));
            pen.stroke(rounded(grown(face, -0.8), RADIUS - 0.6), 1.6, colour);
            pen.at(centre, 1.0, |pen| {
                pen.fill(star(8, 8.0, 3.9), colour.paler(0.1));
                pen.fill(star(8, 5.4, 2.8), Rgba::hex(0xffee9c));
            });
        }
        Brick::Seed => {
            body(pen, face, colour, material);
            pen.at(centre, 1.0, |pen| {
                pen.stroke(traced("M 0 6 0 0"), 1.6, Rgba::WHITE);
                pen.fill(
                    traced("M 0 1 Q -7 2 -7 -4 Q 0 -5 0 1 M 0 0 Q 0 -7 7 -6 Q 7 1 0 0"),
                    Rgba::WHITE,
                );
            });
        }
        Brick::Shield(armour) => {
            body(pen, face, colour, material);
            plates(pen, face, armour);
        }
        Brick::Core => {
            body(pen, face, colour, material);
            pen.fill(circle(centre, 6.4), Rgba::WHITE);
            pen.fill(circle(centre, 3.4), SHADOW);
        }
        Brick::Gate(way) => gate(pen, face, colour, way),
        Brick::Loose => toys::loose(pen, face, colour),
        Brick::Bumper => toys::bumper(pen, face, colour),
        Brick::Portal(channel) => toys::portal(pen, face, colour, channel),
        Brick::Switch(channel) => toys::switch(pen, face, colour, channel, block.hits == 0),
        Brick::Door(channel) => toys::door(pen, face, colour, channel, block.hits == 0),
        Brick::Stone => stone(pen, face, colour),
        Brick::Prism => prism(pen, face),
        Brick::Steel => steel(pen, face, colour),
    }
    if outlined && block.brick.must_break() {
        pen.stroke(rounded(grown(face, -0.3), RADIUS), 1.2, Rgba::WHITE);
    }
}

fn stone(pen: &mut Pen, face: Rect, colour: Rgba) {
    slab(pen, face, colour);
    let at = |x, y| point_in(face, (x, y));
    for joint in [
        [at(0.03, 0.5), at(0.97, 0.5)],
        [at(0.36, 0.06), at(0.36, 0.5)],
        [at(0.68, 0.5), at(0.68, 0.94)],
    ] {
        pen.stroke(through(joint), 1.2, colour.lit(0.35));
    }
}

fn prism(pen: &mut Pen, face: Rect) {
    let sheen = [0x5f6fd0, 0x58b5b5, 0xb9a36a, 0xb064a8].map(Rgba::hex);
    pen.fill(rounded(face, 1.5), blend(face.point(), face.point() + face.size(), &sheen));
    let zigzag = || {
        through((0..5).map(|point| {
            vec2(
                face.x + 1.0 + (face.w - 2.0) * point as f32 / 4.0,
                if point % 2 == 0 { face.bottom() - 1.0 } else { face.y + 1.0 },
            )
        }))
    };
    pen.fill(zigzag(), SHADOW.faded(0.45));
    pen.stroke(zigzag(), 1.0, Rgba::WHITE.faded(0.85));
}

fn steel(pen: &mut Pen, face: Rect, colour: Rgba) {
    slab(pen, face, colour);
    let bolts = grown(face, -3.6);
    for at in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|corner| bolts.point() + bolts.size() * corner)
    {
        pen.fill(circle(at + 0.4, 1.3), colour.lit(0.4));
        pen.fill(circle(at, 1.15), colour.paler(0.55));
    }
}

/// The dull, square body of a wall.
pub fn slab(pen: &mut Pen, face: Rect, colour: Rgba) {
    let face = grown(face, 0.4);
    pen.fill(rounded(face, 1.5), down(face, &[colour.paler(0.35), colour.lit(0.55)]));
    pen.fill(rounded(grown(face, -1.0), 1.0), down(face, &[colour, colour.lit(0.72)]));
}

/// One for each hit left.
fn dots(pen: &mut Pen, face: Rect, hits: u8) {
    let size = (face.w / 28.0).min(1.0);
    for at in in_a_row(face, hits, 8.0) {
        pen.fill(circle(at, 3.2 * size), SHADOW.faded(0.55));
        pen.fill(circle(at, 2.3 * size), Rgba::WHITE);
    }
}

fn cracks(pen: &mut Pen, face: Rect, badly: bool) {
    let left = [(0.2, 0.04), (0.13, 0.34), (0.22, 0.52), (0.12, 0.9)];
    let right = [(0.76, 0.04), (0.86, 0.3), (0.75, 0.58), (0.84, 0.9)];
    for crack in [left, right].into_iter().take(if badly { 2 } else { 1 }) {
        pen.stroke(through(crack.map(|bend| point_in(face, bend))), 1.2, SHADOW.faded(0.85));
    }
}

fn in_a_row(face: Rect, count: u8, spacing: f32) -> impl Iterator<Item = Vec2> {
    let spacing = spacing.min(face.w / 3.3);
    (0..count).map(move |index| {
        face.center() + vec2((f32::from(index) - f32::from(count - 1) / 2.0) * spacing, -0.7)
    })
}

fn plates(pen: &mut Pen, face: Rect, armour: Sides) {
    const PLATE: f32 = 4.2;
    let plates = [
        (armour.top, Rect { h: PLATE, ..face }),
        (armour.bottom, Rect { y: face.bottom() - PLATE, h: PLATE, ..face }),
        (armour.left, Rect { w: PLATE, ..face }),
        (armour.right, Rect { x: face.right() - PLATE, w: PLATE, ..face }),
    ];
    let worn = plates.into_iter().filter_map(|(is_worn, plate)| is_worn.then_some(plate));
    for plate in worn.clone() {
        pen.fill(rounded(grown(plate, 1.1), 1.5), SHADOW);
    }
    for plate in worn {
        pen.fill(rounded(plate, 1.2), down(face, &[0xf4f7ff, 0xaebbd8].map(Rgba::hex)));
    }
}

fn gate(pen: &mut Pen, face: Rect, colour: Rgba, way: Direction) {
    let ahead = match way {
        Direction::Up => Vec2::NEG_Y,
        Direction::Down => Vec2::Y,
        Direction::Left => Vec2::NEG_X,
        Direction::Right => Vec2::X,
    };
    let half = face.size() / 2.0 - 1.0;
    let (exit, across) = (face.center() + ahead * half, ahead.perp() * half);
    pen.fill(
        rounded(face, 1.5),
        blend(exit, face.center() - ahead * half, &[colour.faded(0.34), colour.faded(0.06)]),
    );
    // The bar is the side that is solid.
    pen.stroke(through([exit - across, exit + across]), 2.0, colour);
    let count = if face.w > 30.0 { 2 } else { 1 };
    let chevron =
        [ahead.perp() * 4.2 - ahead * 2.2, ahead * 2.2, -ahead.perp() * 4.2 - ahead * 2.2];
    for at in in_a_row(face.offset(vec2(0.0, 0.7) - ahead), count, 14.0) {
        pen.stroke(through(chevron.map(|point| at + point)), 1.9, colour.paler(0.5));
    }
}
