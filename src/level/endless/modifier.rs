//! Modifiers that add gameplay to a generated picture: tough bricks, bombs, shields and obstacles.

use super::half_grid::HalfGrid;
use crate::collision::Sides;
use crate::level::{Bonus, Brick, Channel, Direction, Tile};
use crate::rng::Rng;

type Modifier = fn(&mut HalfGrid, &mut Rng);

/// Each modifier, with the generator level at which it first appears, in ascending order.
const MODIFIERS: [(i32, Modifier); 13] = [
    (0, bomb_chain),
    (1, |grid, rng| scatter(grid, Brick::Bomb, 4, rng)),
    (2, bonus_box),
    (3, |grid, rng| single_obstacle(grid, Brick::Bumper, rng)),
    (4, |grid, rng| short_wall(grid, Brick::Steel, rng)),
    (6, add_shields),
    (7, loose_bottom_edge),
    (9, add_gates),
    (11, |grid, rng| single_obstacle(grid, Brick::Portal(Channel::First), rng)),
    (12, |grid, rng| scatter(grid, Brick::Seed, 2, rng)),
    (15, healing_bottom_edge),
    (17, add_doors),
    (20, |grid, rng| short_wall(grid, Brick::Prism, rng)),
];
/// A level gets one more modifier after this many generator levels.
const GENERATOR_LEVELS_PER_MODIFIER: i32 = 16;
const SHIELD: Brick = Brick::Shield(Sides { bottom: true, ..Sides::NONE });

pub fn apply(grid: &mut HalfGrid, generator_level: i32, rng: &mut Rng) {
    if rng.percent(generator_level * 6) {
        let hits = if rng.percent(generator_level) { 3 } else { 2 };
        toughen(grid, hits, rng);
    }
    scatter(grid, Brick::Bomb, 2, rng);

    let mut unlocked: Vec<_> =
        MODIFIERS.iter().filter(|(from, _)| generator_level >= *from).collect();
    for _ in 0..=generator_level / GENERATOR_LEVELS_PER_MODIFIER {
        // A new modifier always appears in the level that introduces it.
        let newest = unlocked.iter().position(|(from, _)| *from == generator_level);
        let index = newest.unwrap_or_else(|| rng.index(unlocked.len()));
        let (_, modifier) = unlocked.remove(index);
        modifier(grid, rng);
    }
}

/// Makes all bricks of one colour tough, so that the picture stays recognisable. It samples three
/// bricks at random, and uses the rarest of their colours.
fn toughen(grid: &mut HalfGrid, hits: u8, rng: &mut Rng) {
    let positions = grid.plain_positions();
    let samples = [(); 3].map(|()| grid[rng.pick(&positions)]);
    let count_matching =
        |tile: &Tile| positions.iter().filter(|&&position| grid[position] == *tile).count();
    let rarest = samples.into_iter().min_by_key(count_matching);
    for position in positions {
        if Some(grid[position]) == rarest {
            grid[position] = Brick::Tough(hits).into();
        }
    }
}

/// Replaces up to `count` random plain bricks with `brick`.
fn scatter(grid: &mut HalfGrid, brick: Brick, count: usize, rng: &mut Rng) {
    let positions = grid.plain_positions();
    for _ in 0..count.min(positions.len()) {
        grid[rng.pick(&positions)] = brick.into();
    }
}

/// Turns the plain bricks along a row or a diagonal into bombs.
fn bomb_chain(grid: &mut HalfGrid, rng: &mut Rng) {
    let (start_x, start_y) = rng.pick(&grid.bottom_edge());
    let slope = rng.range(0..=1);
    let direction = if start_x < grid.width / 2 { 1 } else { -1 };
    for step in 0..grid.width / 2 {
        let position = (start_x + direction * step, (start_y - slope * step).max(0));
        if grid.is_plain(position) {
            grid[position] = Brick::Bomb.into();
        }
    }
}

/// Adds a hollow box of tough bricks in the middle, around a bomb that holds a Triple bonus.
fn bonus_box(grid: &mut HalfGrid, rng: &mut Rng) {
    let middle = grid.height / 2;
    let wall_x = rng.range(2..=3);
    for (x, y) in grid.positions() {
        let rows_from_middle = (y - middle).abs();
        let is_corner = x == wall_x && rows_from_middle == 2;
        if x <= wall_x && rows_from_middle <= 2 && !is_corner {
            let is_wall = x == wall_x || rows_from_middle == 2;
            grid[(x, y)] = Tile { brick: is_wall.then_some(Brick::Tough(2)), bonus: None };
        }
    }
    grid[(0, middle)] = Tile { brick: Some(Brick::Bomb), bonus: Some(Bonus::Triple) };
}

/// Armours half of the bottom edge, so the ball must enter through the other half or from above.
fn add_shields(grid: &mut HalfGrid, rng: &mut Rng) {
    let is_inner_half = rng.percent(50);
    let half = grid.width / 2;
    for position in grid.bottom_edge().into_iter().filter(|&(x, _)| (x < half) == is_inner_half) {
        grid[position].brick = Some(SHIELD);
    }
}

/// Turns every second pair of bricks on the bottom edge into healing bricks.
fn healing_bottom_edge(grid: &mut HalfGrid, rng: &mut Rng) {
    let parity = rng.range(0..=1);
    for position in grid.bottom_edge().into_iter().filter(|&(x, _)| x / 2 % 2 == parity) {
        grid[position].brick = Some(Brick::Healing(2));
    }
}

/// Adds a row of one-way gates. A ball passes upwards through them, and can come down only past the
/// ends of the row.
fn add_gates(grid: &mut HalfGrid, rng: &mut Rng) {
    let row = grid.obstacle_row();
    let length = rng.range(grid.width / 3..=grid.width * 2 / 3);
    for x in 0..length {
        grid[(x, row)] = Brick::Gate(Direction::Up).into();
    }
}

/// Makes the bottom edge loose, so that it falls when the bricks that hold it break.
fn loose_bottom_edge(grid: &mut HalfGrid, _: &mut Rng) {
    for (x, y) in grid.bottom_edge() {
        if y > 0 && grid.is_plain((x, y)) && grid[(x, y - 1)].brick.is_some() {
            grid[(x, y)].brick = Some(Brick::Loose);
        }
    }
}

/// Blocks the middle with doors. Their switches go at the ends of the obstacle row, which no other
/// modifier uses.
fn add_doors(grid: &mut HalfGrid, rng: &mut Rng) {
    let row = grid.obstacle_row();
    let end = grid.width - 1;
    for x in 0..rng.range(grid.width / 3..=grid.width / 2) {
        grid[(x, row)] = Brick::Door(Channel::First).into();
    }
    grid[(end, row)] = Brick::Switch(Channel::First).into();
}

/// Puts one `brick` in the obstacle row. Mirroring adds another on the opposite side.
fn single_obstacle(grid: &mut HalfGrid, brick: Brick, rng: &mut Rng) {
    let position = (rng.range(grid.width / 2..=grid.width - 2), grid.obstacle_row());
    grid[position] = brick.into();
}

/// Puts two of `brick` side by side in the obstacle row.
fn short_wall(grid: &mut HalfGrid, brick: Brick, rng: &mut Rng) {
    let row = grid.obstacle_row();
    let start = rng.range(2..=grid.width - 3);
    for x in start..start + 2 {
        grid[(x, row)] = brick.into();
    }
}
