//! What a level is, and how its formats are read and written.

mod bonus;
mod brick;
pub mod builtin;
pub mod endless;
mod lbreakout;
mod load;
mod playlist;
mod reach;
mod read;
mod rewrite;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod topic;
mod validate;
mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use bonus::{Bonus, Effect, Family};
pub use brick::{Brick, Colour, Direction};
pub use load::{Format, Loaded, MAX_FILE_BYTES, load, parse};
pub use playlist::Playlist;
pub use read::read;
pub use rewrite::rewrite;
pub use text::{decode, printable};
pub use topic::Topic;
pub use write::write;

/// The field's width, in field pixels.
pub const FIELD_WIDTH: i32 = 560;
/// How far below the ceiling bricks may go, in field pixels.
pub const BRICK_DEPTH: i32 = 360;

pub const FORMAT_VERSION: i64 = 2;
pub const MAX_LEVELS: usize = 20_000;
pub const MAX_PATROLS: usize = 16;
/// The most characters in a title, an author or a hint.
pub const MAX_TEXT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSet {
    pub title: String,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub title: String,
    pub author: String,
    /// A line shown at the serve.
    pub hint: String,
    /// Seconds to beat for a star.
    pub par: Option<u32>,
    /// Seconds of play for which a safety net keeps every ball from falling.
    pub net: u32,
    pub palette: Option<Palette>,
    pub scale: Scale,
    /// The bricks that stand still.
    pub tiles: Tiles,
    pub patrols: Vec<Patrol>,
    pub guardian: Option<Guardian>,
}

/// The colours and music of a level.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Palette {
    #[default]
    Tide,
    Ember,
    Grove,
    Void,
}

/// The sizes of a level's cells and ball, in field pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub cell_width: i32,
    pub cell_height: i32,
    pub ball: i32,
}

/// A place in the grid. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: i16,
    pub column: i16,
}

/// What a cell holds. A bonus with no brick waits for one to grow there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub brick: Option<Brick>,
    pub bonus: Option<Bonus>,
}

/// The cells that hold something.
pub type Tiles = BTreeMap<Cell, Tile>;

/// A group of bricks that moves back and forth along a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    /// Where the bricks start.
    pub tiles: Tiles,
    /// The far end of the line, in cells from the start.
    pub travel: Cell,
    /// Field pixels a second.
    pub speed: i32,
    /// The one phase of the guardian, from 1, in which it is there.
    pub phase: Option<u8>,
}

/// An enemy whose health all the level's cores share.
#[derive(Clone, Debug, PartialEq)]
pub struct Guardian {
    pub name: String,
    /// The hits that each phase takes.
    pub phases: Vec<u16>,
}

impl Level {
    pub const NETS: RangeInclusive<i32> = 0..=600;

    /// The oldest format that can hold it. Sets are written in that, so that older Caroms open them.
    fn format_version(&self) -> i64 {
        if self.net > 0 { 2 } else { 1 }
    }

    /// The fixed bricks, then each patrol's.
    pub fn layers(&self) -> impl Iterator<Item = &Tiles> {
        std::iter::once(&self.tiles).chain(self.patrols.iter().map(|patrol| &patrol.tiles))
    }

    pub fn bricks(&self) -> impl Iterator<Item = Brick> {
        self.layers().flat_map(Tiles::values).filter_map(|tile| tile.brick)
    }

    pub fn must_break(&self) -> usize {
        self.bricks().filter(|brick| brick.must_break()).count()
    }

    /// The level's own par time in seconds, or a guess from its size that fits the novice's times.
    /// A clear is scored by it, so a change to the guess needs a new version of the rules.
    pub fn par_or_guess(&self) -> u32 {
        self.par.unwrap_or_else(|| {
            let hits = self
                .bricks()
                .filter(|brick| brick.must_break())
                .map(|brick| u32::from(brick.hits()));
            let health = self
                .guardian
                .iter()
                .flat_map(|guardian| &guardian.phases)
                .map(|&hits| u32::from(hits));
            (40 + hits.sum::<u32>().min(600) / 6 + health.sum::<u32>())
                .min(3600)
                .next_multiple_of(5)
        })
    }
}

impl Patrol {
    pub const DEFAULT_SPEED: i32 = 40;
    pub const SPEEDS: RangeInclusive<i32> = 1..=400;
}

impl Guardian {
    pub const MAX_PHASES: usize = 8;
    pub const HITS: RangeInclusive<i32> = 1..=9999;
}

impl Default for Scale {
    fn default() -> Scale {
        Scale::for_cell(40, 20)
    }
}

impl Scale {
    /// Cells of this size, with a ball to suit them.
    pub fn for_cell(cell_width: i32, cell_height: i32) -> Scale {
        Scale { cell_width, cell_height, ball: (cell_width.min(cell_height) * 3 / 5).clamp(3, 12) }
    }

    pub fn columns(self) -> i16 {
        (FIELD_WIDTH / self.cell_width) as i16
    }

    pub fn rows(self) -> i16 {
        (BRICK_DEPTH / self.cell_height) as i16
    }

    pub fn holds(self, cell: Cell) -> bool {
        (0..self.columns()).contains(&cell.column) && (0..self.rows()).contains(&cell.row)
    }

    /// A cell's place in reading order.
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

    /// The eight cells round this one.
    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        (0..9)
            .filter(|&place| place != 4)
            .map(move |place| self + Cell::at(place % 3 - 1, place / 3 - 1))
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

impl From<Brick> for Tile {
    fn from(brick: Brick) -> Tile {
        Tile { brick: Some(brick), bonus: None }
    }
}

/// The top left and bottom right cells of the smallest box round `tiles`.
pub fn bounds(tiles: &Tiles) -> Option<(Cell, Cell)> {
    let columns = || tiles.keys().map(|cell| cell.column);
    let (first, last) = (tiles.keys().next()?, tiles.keys().next_back()?);
    Some((Cell::at(columns().min()?, first.row), Cell::at(columns().max()?, last.row)))
}
