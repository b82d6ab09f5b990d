//! Which bricks no ball can get at, by a flood fill from the paddle.
//!
//! The fill is generous: it counts on every blast, every bonus that can fall, and
//! every patrol getting out of the way. What it cannot reach, no ball can.

use super::{Bonus, Brick, Cell, Direction, Effect, Level, Tile};
use crate::collision::Sides;

/// Each step of the fill, with the side by which it enters a cell.
const STEPS: [(Direction, Cell, Sides); 4] = [
    (Direction::Up, Cell::at(0, -1), Sides { bottom: true, ..Sides::NONE }),
    (Direction::Down, Cell::at(0, 1), Sides { top: true, ..Sides::NONE }),
    (Direction::Left, Cell::at(-1, 0), Sides { right: true, ..Sides::NONE }),
    (Direction::Right, Cell::at(1, 0), Sides { left: true, ..Sides::NONE }),
];

#[derive(Clone, Copy, Default, PartialEq)]
struct Powers {
    energy: bool,
    explosive: bool,
}

impl Level {
    /// The cells of fixed bricks that must break but that no ball can reach.
    pub fn unreachable(&self) -> Vec<Cell> {
        let mut fill = Fill::new(self);
        while fill.spread() {}
        let standing = self.tiles.iter().filter(|&(&cell, _)| !fill.broken[self.scale.index(cell)]);
        standing
            .filter(|(_, tile)| tile.brick.is_some_and(Brick::must_break))
            .map(|(&cell, _)| cell)
            .collect()
    }

    /// What a level's author should know, though it plays.
    pub fn warning(&self) -> Option<String> {
        if self.must_break() == 0 {
            return Some("there is nothing to break".into());
        }
        let cells = self.unreachable();
        let Cell { row, column } = *cells.first()?;
        let bricks = if cells.len() == 1 {
            "the brick".into()
        } else {
            format!("{} bricks, the first", cells.len())
        };
        Some(format!("no ball can reach {bricks} in row {}, column {}", row + 1, column + 1))
    }
}

struct Fill<'a> {
    level: &'a Level,
    tiles: Vec<Tile>,
    broken: Vec<bool>,
    powers: Powers,
    changed: bool,
}

impl<'a> Fill<'a> {
    fn new(level: &'a Level) -> Fill<'a> {
        let count = level.scale.columns() as usize * level.scale.rows() as usize;
        let mut fill = Fill {
            level,
            tiles: vec![Tile::default(); count],
            broken: vec![false; count],
            powers: Powers::default(),
            changed: false,
        };
        for (&cell, &tile) in &level.tiles {
            fill.tiles[level.scale.index(cell)] = tile;
        }
        level
            .layers()
            .skip(1)
            .flat_map(|tiles| tiles.values())
            .for_each(|tile| fill.collect(tile.bonus));
        fill
    }

    /// Sends a ball everywhere that it can go. Tells whether another might go further.
    fn spread(&mut self) -> bool {
        let scale = self.level.scale;
        let mut visited = vec![false; self.tiles.len()];
        let mut open: Vec<Cell> =
            (0..scale.columns()).map(|column| Cell::at(column, scale.rows())).collect();
        self.changed = false;
        while let Some(from) = open.pop() {
            for (direction, step, side) in STEPS {
                let cell = from + step;
                if scale.holds(cell)
                    && !visited[scale.index(cell)]
                    && self.enter(cell, direction, side)
                {
                    visited[scale.index(cell)] = true;
                    open.push(cell);
                }
            }
        }
        self.changed
    }

    fn enter(&mut self, cell: Cell, direction: Direction, side: Sides) -> bool {
        let index = self.level.scale.index(cell);
        let Some(brick) = self.tiles[index].brick else { return true };
        let breaks = match brick {
            Brick::Steel => false,
            // A ball on a slant enters a gate by its flanks too.
            Brick::Gate(way) => return self.powers.energy || !opposed(way, direction),
            Brick::Stone | Brick::Prism => self.powers.energy,
            Brick::Shield(armour) => self.powers.energy || !armour.contains(side),
            _ => true,
        };
        if breaks {
            let blast = self.powers.explosive && brick.must_break();
            self.destroy(
                std::iter::once(cell).chain(cell.neighbours().filter(|_| blast)).collect(),
                cell,
            );
        }
        self.broken[index]
    }

    /// Breaks the brick that was `hit` and those in a blast's way, and all that follows from it.
    fn destroy(&mut self, mut doomed: Vec<Cell>, hit: Cell) {
        let scale = self.level.scale;
        while let Some(cell) = doomed.pop() {
            if !scale.holds(cell) || self.broken[scale.index(cell)] {
                continue;
            }
            let tile = self.tiles[scale.index(cell)];
            let Some(brick) = tile.brick.filter(|brick| cell == hit || brick.must_break()) else {
                continue;
            };
            self.broken[scale.index(cell)] = true;
            self.changed = true;
            self.collect(tile.bonus);
            match brick {
                Brick::Bomb => doomed.extend(cell.neighbours()),
                Brick::Seed => {
                    for cell in cell.neighbours().filter(|&cell| scale.holds(cell)) {
                        let tile = self.tiles[scale.index(cell)];
                        self.collect(tile.bonus.filter(|_| tile.brick.is_none()));
                    }
                }
                _ => {}
            }
        }
    }

    fn collect(&mut self, bonus: Option<Bonus>) {
        self.powers.energy |= matches!(bonus, Some(Bonus::Timed(Effect::Energy) | Bonus::Mystery));
        self.powers.explosive |=
            matches!(bonus, Some(Bonus::Timed(Effect::Explosive) | Bonus::Mystery));
    }
}

fn opposed(a: Direction, b: Direction) -> bool {
    use Direction::*;
    matches!((a, b), (Up, Down) | (Down, Up) | (Left, Right) | (Right, Left))
}
