//! The grid on which half of a level is generated. The other half is its mirror image. The
//! *picture* is the main block of bricks, without the obstacle row below it.

use std::ops::{Index, IndexMut};

use crate::level::{Brick, Cell, CellScale, Tile, Tiles};
use crate::rng::Rng;

const WIDE_CELLS: CellScale = CellScale { cell_width: 28, cell_height: 20, ball: 12 };
const NARROW_CELLS: CellScale = CellScale { cell_width: 20, cell_height: 20, ball: 10 };
/// The empty rows above the picture, where a ball can bounce around freely.
const ROWS_ABOVE: i32 = 2;
/// The rows below the picture: an empty row, then the obstacle row.
const ROWS_BELOW: i32 = 2;

/// A position as `(x, y)`: columns outwards from the field's middle, and rows down from the
/// picture's top.
pub type Position = (i32, i32);

pub struct HalfGrid {
    pub scale: CellScale,
    /// The size of half of the picture, in cells. The column next to the wall stays empty.
    pub width: i32,
    pub height: i32,
    tiles: Vec<Tile>,
}

impl HalfGrid {
    /// Creates an empty grid. At a higher generator level, the grid is more likely to have small
    /// cells and extra rows.
    pub fn for_generator_level(generator_level: i32, rng: &mut Rng) -> HalfGrid {
        let narrow_cells_percent = (generator_level * 3).min(90);
        let scale = if rng.percent(narrow_cells_percent) { NARROW_CELLS } else { WIDE_CELLS };
        let width = i32::from(scale.columns()) / 2 - 1;
        let extra_rows_percent = generator_level * 3 / 2;
        let height = if rng.percent(extra_rows_percent) { 11 } else { 9 };
        let tiles = vec![Tile::default(); (width * (height + ROWS_BELOW)) as usize];
        HalfGrid { scale, width, height, tiles }
    }

    /// The row below the picture that holds obstacles.
    pub fn obstacle_row(&self) -> i32 {
        self.height + ROWS_BELOW - 1
    }

    /// The first row below every brick, in the level's coordinates.
    pub fn first_free_row(&self) -> i16 {
        let last = self.tiles.iter().rposition(|tile| tile.brick.is_some()).unwrap_or(0);
        (ROWS_ABOVE + last as i32 / self.width + 1) as i16
    }

    /// Every position in the picture, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn is_plain(&self, position: Position) -> bool {
        matches!(self[position].brick, Some(Brick::Plain(_)))
    }

    pub fn plain_positions(&self) -> Vec<Position> {
        self.positions().filter(|&position| self.is_plain(position)).collect()
    }

    /// The picture's lowest brick in each column that has one.
    pub fn bottom_edge(&self) -> Vec<Position> {
        let lowest =
            |x| (0..self.height).map(|y| (x, y)).rfind(|&position| self[position].brick.is_some());
        (0..self.width).filter_map(lowest).collect()
    }

    /// Returns the tiles of both halves, in the level's coordinates.
    pub fn tiles(&self) -> Tiles {
        let middle = i32::from(self.scale.columns()) / 2;
        let mut tiles = Vec::with_capacity(2 * self.tiles.len());
        for y in 0..=self.obstacle_row() {
            for x in -self.width..self.width {
                let mirrored_x = if x < 0 { -1 - x } else { x };
                let tile = self[(mirrored_x, y)];
                if tile.brick.is_some() {
                    let cell = Cell::at((middle + x) as i16, (ROWS_ABOVE + y) as i16);
                    // Keep each bonus on one side only, or mirroring would double it.
                    let keeps_bonus = (x < 0) == (y % 2 == 0);
                    tiles.push((cell, Tile { bonus: tile.bonus.filter(|_| keeps_bonus), ..tile }));
                }
            }
        }
        tiles.into_iter().collect()
    }
}

impl Index<Position> for HalfGrid {
    type Output = Tile;

    fn index(&self, (x, y): Position) -> &Tile {
        &self.tiles[(y * self.width + x) as usize]
    }
}

impl IndexMut<Position> for HalfGrid {
    fn index_mut(&mut self, (x, y): Position) -> &mut Tile {
        &mut self.tiles[(y * self.width + x) as usize]
    }
}
