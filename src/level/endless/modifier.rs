//! Modifiers that add gameplay to a generated picture: tough bricks, bombs, shields and obstacles.

use super::canvas::Canvas;
use crate::collision::Sides;
use crate::level::{Bonus, Brick, Channel, Direction, Tile};
use crate::rng::Rng;

type Modifier = fn(&mut Canvas, &mut Rng);

/// Each modifier with the generator level at which it first appears, sorted by generator level.
const MODIFIERS: [(i32, Modifier); 13] = [
    (0, bomb_chain),
    (1, |canvas, rng| scatter(canvas, Brick::Bomb, 4, rng)),
    (2, bonus_box),
    (3, |canvas, rng| single_obstacle(canvas, Brick::Bumper, rng)),
    (4, |canvas, rng| short_wall(canvas, Brick::Steel, rng)),
    (6, shields),
    (7, loose_bottom_edge),
    (9, gates),
    (11, |canvas, rng| single_obstacle(canvas, Brick::Portal(Channel::First), rng)),
    (12, |canvas, rng| scatter(canvas, Brick::Seed, 2, rng)),
    (15, healing_bottom_edge),
    (17, doors),
    (20, |canvas, rng| short_wall(canvas, Brick::Prism, rng)),
];
const GENERATOR_LEVELS_PER_MODIFIER: i32 = 16;
const SHIELD: Brick = Brick::Shield(Sides { bottom: true, ..Sides::NONE });

pub fn apply(canvas: &mut Canvas, generator_level: i32, rng: &mut Rng) {
    if rng.percent(generator_level * 6) {
        toughen(canvas, if rng.percent(generator_level) { 3 } else { 2 }, rng);
    }
    scatter(canvas, Brick::Bomb, 2, rng);

    let mut unlocked: Vec<_> =
        MODIFIERS.iter().filter(|(from, _)| generator_level >= *from).collect();
    for _ in 0..=generator_level / GENERATOR_LEVELS_PER_MODIFIER {
        // A new modifier always appears in the level that introduces it.
        let newest = unlocked.iter().position(|(from, _)| *from == generator_level);
        let index = newest.unwrap_or_else(|| rng.index(unlocked.len()));
        let (_, modifier) = unlocked.remove(index);
        modifier(canvas, rng);
    }
}

/// Makes all bricks of one colour tough, which preserves the picture. It picks the rarest colour of
/// three random samples.
fn toughen(canvas: &mut Canvas, hits: u8, rng: &mut Rng) {
    let positions = canvas.plain_positions();
    let colours = [(); 3].map(|()| canvas[rng.pick(&positions)]);
    let count =
        |colour: &Tile| positions.iter().filter(|&&position| canvas[position] == *colour).count();
    let colour = colours.into_iter().min_by_key(count);
    for position in positions {
        if Some(canvas[position]) == colour {
            canvas[position] = Brick::Tough(hits).into();
        }
    }
}

/// Replaces up to `count` random plain bricks with `brick`.
fn scatter(canvas: &mut Canvas, brick: Brick, count: usize, rng: &mut Rng) {
    let positions = canvas.plain_positions();
    for _ in 0..count.min(positions.len()) {
        canvas[rng.pick(&positions)] = brick.into();
    }
}

/// Turns the plain bricks along a row or a diagonal into bombs.
fn bomb_chain(canvas: &mut Canvas, rng: &mut Rng) {
    let start = rng.pick(&canvas.bottom_edge());
    let slope = rng.range(0..=1);
    let direction = if start.0 < canvas.width / 2 { 1 } else { -1 };
    for step in 0..canvas.width / 2 {
        let position = (start.0 + direction * step, (start.1 - slope * step).max(0));
        if canvas.is_plain(position) {
            canvas[position] = Brick::Bomb.into();
        }
    }
}

/// Adds a hollow box of tough bricks in the middle, around a bomb that holds a Triple bonus.
fn bonus_box(canvas: &mut Canvas, rng: &mut Rng) {
    let middle = canvas.height / 2;
    let wall = rng.range(2..=3);
    for (x, y) in canvas.positions() {
        let rows_from_middle = (y - middle).abs();
        if x <= wall && rows_from_middle <= 2 && (x, rows_from_middle) != (wall, 2) {
            let is_wall = x == wall || rows_from_middle == 2;
            canvas[(x, y)] = Tile { brick: is_wall.then_some(Brick::Tough(2)), bonus: None };
        }
    }
    canvas[(0, middle)] = Tile { brick: Some(Brick::Bomb), bonus: Some(Bonus::Triple) };
}

/// Armours half of the bottom edge, so the ball must enter through the other half or from above.
fn shields(canvas: &mut Canvas, rng: &mut Rng) {
    let is_inner_half = rng.percent(50);
    let half = canvas.width / 2;
    for position in canvas.bottom_edge().into_iter().filter(|&(x, _)| (x < half) == is_inner_half) {
        canvas[position].brick = Some(SHIELD);
    }
}

/// Turns every second pair of bricks on the bottom edge into healing bricks.
fn healing_bottom_edge(canvas: &mut Canvas, rng: &mut Rng) {
    let parity = rng.range(0..=1);
    for position in canvas.bottom_edge().into_iter().filter(|&(x, _)| x / 2 % 2 == parity) {
        canvas[position].brick = Some(Brick::Healing(2));
    }
}

/// Adds a row of gates that lets the ball up, and keeps it there until it passes one end.
fn gates(canvas: &mut Canvas, rng: &mut Rng) {
    let row = canvas.obstacle_row();
    let length = rng.range(canvas.width / 3..=canvas.width * 2 / 3);
    for x in 0..length {
        canvas[(x, row)] = Brick::Gate(Direction::Up).into();
    }
}

/// Makes the bottom edge loose, so that it falls when the bricks that hold it break.
fn loose_bottom_edge(canvas: &mut Canvas, _: &mut Rng) {
    for (x, y) in canvas.bottom_edge() {
        if y > 0 && canvas.is_plain((x, y)) && canvas[(x, y - 1)].brick.is_some() {
            canvas[(x, y)].brick = Some(Brick::Loose);
        }
    }
}

/// Blocks the middle with doors. Their switches go at the ends of the obstacle row, which no other
/// modifier uses.
fn doors(canvas: &mut Canvas, rng: &mut Rng) {
    let row = canvas.obstacle_row();
    let end = canvas.width - 1;
    for x in 0..rng.range(canvas.width / 3..=canvas.width / 2) {
        canvas[(x, row)] = Brick::Door(Channel::First).into();
    }
    canvas[(end, row)] = Brick::Switch(Channel::First).into();
}

/// Puts one `brick` in the obstacle row. Mirroring adds another on the opposite side.
fn single_obstacle(canvas: &mut Canvas, brick: Brick, rng: &mut Rng) {
    let position = (rng.range(canvas.width / 2..=canvas.width - 2), canvas.obstacle_row());
    canvas[position] = brick.into();
}

/// Puts two of `brick` side by side in the obstacle row.
fn short_wall(canvas: &mut Canvas, brick: Brick, rng: &mut Rng) {
    let row = canvas.obstacle_row();
    let start = rng.range(2..=canvas.width - 3);
    for x in start..start + 2 {
        canvas[(x, row)] = brick.into();
    }
}
