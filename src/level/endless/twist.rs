//! What turns a picture into a level: tough bands, pockets, fuses and obstacles.

use super::canvas::Canvas;
use crate::collision::Sides;
use crate::level::{Bonus, Brick, Channel, Direction, Tile};
use crate::rng::Rng;

type Twist = fn(&mut Canvas, &mut Rng);

/// Each twist with the heat at which it first appears, in that order.
const TWISTS: [(i32, Twist); 13] = [
    (0, fuse),
    (1, |canvas, rng| stud(canvas, Brick::Bomb, 4, rng)),
    (2, pocket),
    (3, |canvas, rng| post(canvas, Brick::Bumper, rng)),
    (4, |canvas, rng| ledge(canvas, Brick::Steel, rng)),
    (6, shields),
    (7, loose_hem),
    (9, gates),
    (11, |canvas, rng| post(canvas, Brick::Portal(Channel::First), rng)),
    (12, |canvas, rng| stud(canvas, Brick::Seed, 2, rng)),
    (15, healing_hem),
    (17, doors),
    (20, |canvas, rng| ledge(canvas, Brick::Prism, rng)),
];
const HEAT_PER_TWIST: i32 = 16;
const SHIELD: Brick = Brick::Shield(Sides { bottom: true, ..Sides::NONE });

pub fn apply(canvas: &mut Canvas, heat: i32, rng: &mut Rng) {
    if rng.percent(heat * 6) {
        toughen(canvas, if rng.percent(heat) { 3 } else { 2 }, rng);
    }
    stud(canvas, Brick::Bomb, 2, rng);

    let mut known: Vec<_> = TWISTS.iter().filter(|(from, _)| heat >= *from).collect();
    for _ in 0..=heat / HEAT_PER_TWIST {
        // A new twist is sure to be in the level that brings it in.
        let debut = known.iter().position(|(from, _)| *from == heat);
        let (_, twist) = known.remove(debut.unwrap_or_else(|| rng.index(known.len())));
        twist(canvas, rng);
    }
}

/// Hardens the bricks of one colour, which keeps the picture. It takes a rare one.
fn toughen(canvas: &mut Canvas, hits: u8, rng: &mut Rng) {
    let spots = canvas.plain_spots();
    let colours = [(); 3].map(|()| canvas[rng.pick(&spots)]);
    let count = |colour: &Tile| spots.iter().filter(|&&spot| canvas[spot] == *colour).count();
    let colour = colours.into_iter().min_by_key(count);
    for spot in spots {
        if Some(canvas[spot]) == colour {
            canvas[spot] = Brick::Tough(hits).into();
        }
    }
}

fn stud(canvas: &mut Canvas, brick: Brick, count: usize, rng: &mut Rng) {
    let spots = canvas.plain_spots();
    for _ in 0..count.min(spots.len()) {
        canvas[rng.pick(&spots)] = brick.into();
    }
}

/// A run of bombs along a row or a slant, wherever the picture has bricks.
fn fuse(canvas: &mut Canvas, rng: &mut Rng) {
    let (start, slope) = (rng.pick(&canvas.underside()), rng.range(0..=1));
    let way = if start.0 < canvas.width / 2 { 1 } else { -1 };
    for step in 0..canvas.width / 2 {
        let spot = (start.0 + way * step, (start.1 - slope * step).max(0));
        if canvas.is_plain(spot) {
            canvas[spot] = Brick::Bomb.into();
        }
    }
}

/// A tough cell in the middle of the picture, with a flood of balls inside.
fn pocket(canvas: &mut Canvas, rng: &mut Rng) {
    let (middle, wall) = (canvas.height / 2, rng.range(2..=3));
    for (x, y) in canvas.spots() {
        let off_middle = (y - middle).abs();
        if x <= wall && off_middle <= 2 && (x, off_middle) != (wall, 2) {
            let is_wall = x == wall || off_middle == 2;
            canvas[(x, y)] = Tile { brick: is_wall.then_some(Brick::Tough(2)), bonus: None };
        }
    }
    canvas[(0, middle)] = Tile { brick: Some(Brick::Bomb), bonus: Some(Bonus::Triple) };
}

/// Armours half of the underside, so that the way in is by the other half, or from above.
fn shields(canvas: &mut Canvas, rng: &mut Rng) {
    let (inner, half) = (rng.percent(50), canvas.width / 2);
    for spot in canvas.underside().into_iter().filter(|&(x, _)| (x < half) == inner) {
        canvas[spot].brick = Some(SHIELD);
    }
}

fn healing_hem(canvas: &mut Canvas, rng: &mut Rng) {
    let beat = rng.range(0..=1);
    for spot in canvas.underside().into_iter().filter(|&(x, _)| x / 2 % 2 == beat) {
        canvas[spot].brick = Some(Brick::Healing(2));
    }
}

/// A floor that lets the ball up and keeps it there, until it runs off an end.
fn gates(canvas: &mut Canvas, rng: &mut Rng) {
    let (row, length) = (canvas.ledge(), rng.range(canvas.width / 3..=canvas.width * 2 / 3));
    for x in 0..length {
        canvas[(x, row)] = Brick::Gate(Direction::Up).into();
    }
}

/// The picture's underside falls when what is over it breaks.
fn loose_hem(canvas: &mut Canvas, _: &mut Rng) {
    for (x, y) in canvas.underside() {
        if y > 0 && canvas.is_plain((x, y)) && canvas[(x, y - 1)].brick.is_some() {
            canvas[(x, y)].brick = Some(Brick::Loose);
        }
    }
}

/// They bar the middle, and their switches are at the ends of the ledge, where nothing else stands.
fn doors(canvas: &mut Canvas, rng: &mut Rng) {
    let (row, end) = (canvas.ledge(), canvas.width - 1);
    for x in 0..rng.range(canvas.width / 3..=canvas.width / 2) {
        canvas[(x, row)] = Brick::Door(Channel::First).into();
    }
    canvas[(end, row)] = Brick::Switch(Channel::First).into();
}

/// One on each side.
fn post(canvas: &mut Canvas, brick: Brick, rng: &mut Rng) {
    let spot = (rng.range(canvas.width / 2..=canvas.width - 2), canvas.ledge());
    canvas[spot] = brick.into();
}

fn ledge(canvas: &mut Canvas, brick: Brick, rng: &mut Rng) {
    let (row, start) = (canvas.ledge(), rng.range(2..=canvas.width - 3));
    for x in start..start + 2 {
        canvas[(x, row)] = brick.into();
    }
}
