//! What a level is, and how its formats are read and written.

mod arena;
mod bonus;
mod brick;
pub mod builtin;
pub mod endless;
mod foes;
mod goal;
mod lbreakout;
mod load;
mod picture;
mod playlist;
mod read;
mod rewrite;
pub mod table;
#[cfg(test)]
mod tests;
mod text;
mod topic;
mod validate;
mod warnings;
mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::language::tr;

pub use bonus::{Bonus, Effect, Family};
pub use brick::{Brick, Channel, Colour, Direction};
pub use foes::{Aim, Attack, Face, Guardian, Missile, Spawn, Spawner, Species};
pub use goal::{Clock, Count, Goal};
pub use lbreakout::write as write_lbreakout;
pub use load::{Format, Loaded, MAX_FILE_BYTES, is_meant_as_set, load, parse, parse_file};
pub use playlist::Playlist;
pub use read::read;
pub use rewrite::rewrite;
pub use text::{decode, out_of_chat, printable};
pub use topic::Topic;
#[cfg(test)]
pub use warnings::FASTEST_BALL;
pub use warnings::{Warning, notice_of};
pub use write::write;

/// The field's width, in field pixels.
pub const FIELD_WIDTH: i32 = 560;
/// How far below the ceiling bricks may go, in field pixels.
pub const BRICK_DEPTH: i32 = 360;
/// How far below the ceiling enemies may go, in field pixels.
pub const ENEMY_DEPTH: i32 = 330;
/// How far below the ceiling the top of the paddle is, in field pixels.
pub const PADDLE_DEPTH: i32 = 420;

pub const FORMAT_VERSION: i64 = 2;
pub const MAX_LEVELS: usize = 20_000;
pub const MAX_PATROLS: usize = 16;
pub const MAX_PHASES: usize = 8;
/// What one phase may take.
pub const PHASE_COUNTS: RangeInclusive<i32> = 1..=9999;
/// The author of the built-in levels.
const OUR_NAME: &str = "Carom";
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
    /// A chapter's title and a line on it, for a card before the level.
    pub chapter: String,
    pub intro: String,
    /// The words of an ending, if it is a game's last level.
    pub ending: String,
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
    pub attacks: Vec<Attack>,
    pub spawners: Vec<Spawner>,
    pub goal: Option<Goal>,
    pub clock: Option<Clock>,
    /// A bonus round costs no life, and ends when it is failed too.
    pub is_bonus: bool,
    /// Seconds for which a switch opens its doors.
    pub doors: Option<u32>,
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

/// A group of bricks that moves along a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    /// Where the bricks start.
    pub tiles: Tiles,
    /// The corners after the start, of which there is at least one, in cells from there.
    pub path: Vec<Cell>,
    pub gait: Gait,
    /// Field pixels a second.
    pub speed: i32,
    /// The one phase of the guardian or goal, from 1, in which it is there.
    pub phase: Option<u8>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Gait {
    /// Round its corners and back to the start, for ever.
    #[default]
    Loop,
    /// To its last corner, where the level is failed if any of its bricks must still break.
    Once,
    /// Along the line to its first corner, to meet a rising ball. It does not see a swerve.
    Guard,
}

impl From<Level> for LevelSet {
    fn from(level: Level) -> LevelSet {
        LevelSet { title: String::new(), levels: vec![level] }
    }
}

impl Level {
    /// One of its texts, translated if the level is ours.
    pub fn shown<'a>(&self, text: &'a str) -> &'a str {
        if self.author == OUR_NAME { tr(text) } else { text }
    }

    pub fn shown_title(&self) -> String {
        let may_be_generated = self.author == OUR_NAME || self.author.is_empty();
        let generated = may_be_generated.then(|| endless::shown_title(&self.title));
        generated.flatten().unwrap_or_else(|| self.shown(&self.title).into())
    }

    pub const PARS: RangeInclusive<i32> = 1..=3600;
    pub const NETS: RangeInclusive<i32> = 0..=600;
    pub const DOORS: RangeInclusive<i32> = 1..=600;

    /// The oldest format that can hold it. Sets are written in that, so that older Caroms open them.
    fn format_version(&self) -> i64 {
        let as_in_version_1 = Level {
            title: self.title.clone(),
            author: self.author.clone(),
            hint: self.hint.clone(),
            par: self.par,
            palette: self.palette,
            scale: self.scale,
            tiles: self.tiles.clone(),
            patrols: self.patrols.clone(),
            guardian: self.guardian.clone().map(|Guardian { name, phases, .. }| Guardian {
                name,
                phases,
                ..Guardian::default()
            }),
            ..Level::default()
        };
        let is_old = |tile: &Tile| {
            !tile.brick.is_some_and(Brick::is_toy) && tile.bonus.is_none_or(Bonus::in_version_1)
        };
        let fits = *self == as_in_version_1
            && self
                .patrols
                .iter()
                .all(|patrol| patrol.path.len() == 1 && patrol.gait == Gait::Loop)
            && self.layers().flat_map(Tiles::values).all(is_old);
        if fits { 1 } else { 2 }
    }

    /// What each phase of its guardian or goal takes.
    pub fn phases(&self) -> &[u16] {
        let of_goal = self.goal.as_ref().map(|goal| &goal.phases);
        self.guardian
            .as_ref()
            .map(|guardian| &guardian.phases)
            .or(of_goal)
            .map_or(&[], Vec::as_slice)
    }

    pub fn phases_mut(&mut self) -> Option<&mut Vec<u16>> {
        let of_goal = self.goal.as_mut().map(|goal| &mut goal.phases);
        self.guardian.as_mut().map(|guardian| &mut guardian.phases).or(of_goal)
    }

    /// Whether there is nothing to do in it, so that it is passed.
    pub fn is_empty(&self) -> bool {
        self.goal.is_none() && !self.bricks().any(Brick::must_break)
    }

    pub fn has_enemies(&self) -> bool {
        self.spawners.iter().any(|spawner| matches!(spawner.makes, Spawn::Enemy(_)))
    }

    fn spawns_bricks(&self) -> bool {
        self.spawners.iter().any(|spawner| matches!(spawner.makes, Spawn::Brick(_)))
    }

    pub fn door_seconds(&self) -> u32 {
        self.doors.unwrap_or(10)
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
            let health = self.phases().iter().map(|&hits| u32::from(hits));
            (40 + hits.sum::<u32>().min(600) / 6 + health.sum::<u32>())
                .min(3600)
                .next_multiple_of(5)
        })
    }
}

impl Patrol {
    pub const DEFAULT_SPEED: i32 = 40;
    pub const SPEEDS: RangeInclusive<i32> = 1..=400;
    pub const MAX_CORNERS: usize = 16;

    /// One that goes nowhere, which is how bricks are tied to a phase.
    pub fn still(tiles: Tiles, phase: Option<u8>) -> Patrol {
        let path = vec![Cell::default()];
        Patrol { tiles, path, gait: Gait::Loop, speed: Patrol::DEFAULT_SPEED, phase }
    }

    pub fn is_still(&self) -> bool {
        self.path.iter().all(|&corner| corner == Cell::default())
    }

    /// The top left and bottom right cells of the smallest box that it never leaves.
    fn swept_bounds(&self) -> (Cell, Cell) {
        let (first, last) = bounds(&self.tiles).unwrap_or_default();
        let mut least = Cell::default();
        let mut most = Cell::default();
        for corner in &self.path {
            least = Cell::at(least.column.min(corner.column), least.row.min(corner.row));
            most = Cell::at(most.column.max(corner.column), most.row.max(corner.row));
        }
        (first + least, last + most)
    }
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

    /// The bottom right one.
    pub fn last_cell(self) -> Cell {
        Cell::at(self.columns() - 1, self.rows() - 1)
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

    /// The four cells that share a side with this one.
    pub fn beside(self) -> impl Iterator<Item = Cell> {
        [(0, 1), (0, -1), (1, 0), (-1, 0)]
            .into_iter()
            .map(move |(column, row)| self + Cell::at(column, row))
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

/// The top left and bottom right cells of the smallest box round `tiles`.
pub fn bounds(tiles: &Tiles) -> Option<(Cell, Cell)> {
    let columns = || tiles.keys().map(|cell| cell.column);
    let (first, last) = (tiles.keys().next()?, tiles.keys().next_back()?);
    Some((Cell::at(columns().min()?, first.row), Cell::at(columns().max()?, last.row)))
}
