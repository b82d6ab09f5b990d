//! The grid that a level's bricks are placed on: its scale, its cells and their contents.

use std::collections::BTreeMap;

use super::{BRICK_DEPTH, Bonus, Brick, FIELD_WIDTH};
use crate::collision::Rect;

/// The sizes of a level's cells and ball, in field pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellScale {
    pub cell_width: i32,
    pub cell_height: i32,
    pub ball: i32,
}

/// A position in the grid. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: i16,
    pub column: i16,
}

/// The contents of a cell. If a cell has a bonus but no brick, the bonus goes into a brick that
/// appears there later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub brick: Option<Brick>,
    pub bonus: Option<Bonus>,
}

/// The cells that are not empty.
pub type Tiles = BTreeMap<Cell, Tile>;

impl Default for CellScale {
    fn default() -> CellScale {
        CellScale::for_cell(40, 20)
    }
}

impl CellScale {
    /// Returns a scale with this cell size and a ball of a suitable size.
    pub fn for_cell(cell_width: i32, cell_height: i32) -> CellScale {
        CellScale {
            cell_width,
            cell_height,
            ball: (cell_width.min(cell_height) * 3 / 5).clamp(3, 12),
        }
    }

    pub fn columns(self) -> i16 {
        (FIELD_WIDTH / self.cell_width) as i16
    }

    pub fn rows(self) -> i16 {
        (BRICK_DEPTH / self.cell_height) as i16
    }

    /// The bottom right cell of the grid.
    pub fn last_cell(self) -> Cell {
        Cell::at(self.columns() - 1, self.rows() - 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (0..self.columns()).contains(&cell.column) && (0..self.rows()).contains(&cell.row)
    }

    /// Returns a cell's box, in field pixels.
    pub fn rect(self, cell: Cell) -> Rect {
        let x = i32::from(cell.column) * self.cell_width;
        let y = i32::from(cell.row) * self.cell_height;
        Rect::new(x, y, self.cell_width, self.cell_height)
    }

    /// Returns a cell's index in reading order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.columns() as usize + cell.column as usize
    }

    pub fn cell(self, index: usize) -> Cell {
        let columns = self.columns() as usize;
        Cell::at((index % columns) as i16, (index / columns) as i16)
    }
}

impl Cell {
    pub const fn at(column: i16, row: i16) -> Cell {
        Cell { row, column }
    }

    /// The four cells that share a side with this one.
    pub fn side_neighbours(self) -> impl Iterator<Item = Cell> {
        [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .into_iter()
            .map(move |(column, row)| self + Cell::at(column, row))
    }

    /// The eight cells around this one, in reading order.
    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        cells_between(self - Cell::at(1, 1), self + Cell::at(1, 1))
            .filter(move |&cell| cell != self)
    }
}

impl std::ops::Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        Cell::at(self.column + other.column, self.row + other.row)
    }
}

impl std::ops::Sub for Cell {
    type Output = Cell;

    fn sub(self, other: Cell) -> Cell {
        Cell::at(self.column - other.column, self.row - other.row)
    }
}

impl Tile {
    pub fn must_break(&self) -> bool {
        self.brick.is_some_and(Brick::must_break)
    }
}

impl From<Brick> for Tile {
    fn from(brick: Brick) -> Tile {
        Tile { brick: Some(brick), bonus: None }
    }
}

/// The cells of the box with these top left and bottom right corners, in reading order.
pub fn cells_between(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    (first.row..=last.row)
        .flat_map(move |row| (first.column..=last.column).map(move |column| Cell { row, column }))
}

/// The top left and bottom right cells of the bounding box of `tiles`.
pub fn bounds(tiles: &Tiles) -> Option<(Cell, Cell)> {
    let columns = || tiles.keys().map(|cell| cell.column);
    let (first, last) = (tiles.keys().next()?, tiles.keys().next_back()?);
    Some((Cell::at(columns().min()?, first.row), Cell::at(columns().max()?, last.row)))
}
