//! The level data types, and the readers and writers of the level formats.

mod arena;
mod bonus;
mod brick;
pub mod builtin;
pub mod endless;
mod enemies;
mod goal;
mod lbreakout;
mod load;
mod part;
mod picture;
mod playlist;
mod read;
mod rewrite;
pub mod table;
#[cfg(test)]
mod tests;
mod text;
pub mod theme;
mod topic;
mod validate;
mod warnings;
mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::collision::Rect;
use crate::language::tr;

pub use bonus::{Bonus, BonusFamily, Effect};
pub use brick::{Brick, Channel, Colour, Direction};
pub use enemies::{Aim, Attack, Face, Guardian, Missile, Spawn, Spawner, Species};
pub use goal::{Clock, Goal, GoalKind};
pub use lbreakout::write as write_lbreakout;
pub use load::{Format, Loaded, MAX_FILE_BYTES, looks_like_level_set, parse, parse_file};
pub use part::{Look, Part, PartMotion};
pub use playlist::Playlist;
pub use read::read;
pub use rewrite::rewrite;
pub use text::{decode, printable, strip_code_fence};
pub use topic::Topic;
#[cfg(test)]
pub use warnings::MAX_BALL_PIXELS_PER_SECOND;
pub use warnings::{Warning, summarise_warnings};
pub use write::write;

/// The field's width, in field pixels.
pub const FIELD_WIDTH: i32 = 560;
/// How far below the ceiling bricks may go, in field pixels.
pub const BRICK_DEPTH: i32 = 360;
/// How far below the ceiling enemies and the parts of a guardian may go, in field pixels.
pub const ENEMY_DEPTH: i32 = 330;
/// How far below the ceiling the top of the paddle is, in field pixels.
pub const PADDLE_DEPTH: i32 = 420;

pub const FORMAT_VERSION: i64 = 3;
pub const MAX_LEVELS: usize = 20_000;
pub const MAX_PATROLS: usize = 16;
pub const MAX_PHASES: usize = 8;
/// The allowed range for one phase's hits or goal count.
pub const PHASE_COUNT_RANGE: RangeInclusive<i32> = 1..=9999;
/// The author of the built-in levels.
const BUILT_IN_AUTHOR: &str = "Carom";
/// The maximum number of characters in a title, an author or a hint.
pub const MAX_TEXT_CHARS: usize = 200;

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
    /// The title of the chapter that this level opens, shown on a card before the level.
    pub chapter: String,
    /// A line of introduction on the chapter's card.
    pub intro: String,
    /// The ending text, shown if this is the last level of a game.
    pub ending: String,
    /// The par time in seconds. Beating it earns a star.
    pub par: Option<u32>,
    /// Seconds of play for which a safety net keeps every ball from falling.
    pub net: u32,
    pub palette: Option<Palette>,
    pub scale: CellScale,
    /// The bricks that do not move.
    pub tiles: Tiles,
    pub patrols: Vec<Patrol>,
    pub guardian: Option<Guardian>,
    /// The guardian's body, unless it is made of core bricks.
    pub parts: Vec<Part>,
    pub attacks: Vec<Attack>,
    pub spawners: Vec<Spawner>,
    pub goal: Option<Goal>,
    pub clock: Option<Clock>,
    /// Whether this is a bonus round, which costs no life, and which ends even if it is failed.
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

/// The contents of a cell. A bonus with no brick goes into a brick that appears there later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub brick: Option<Brick>,
    pub bonus: Option<Bonus>,
}

/// The cells that are not empty.
pub type Tiles = BTreeMap<Cell, Tile>;

/// A group of bricks that moves along a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Patrol {
    /// Where the bricks start.
    pub tiles: Tiles,
    /// The corners of the path, as offsets in cells from the start. There is at least one.
    pub path: Vec<Cell>,
    pub gait: PatrolKind,
    /// The speed in field pixels per second.
    pub speed: i32,
    /// The only phase of the guardian or goal in which the patrol exists, counted from 1. `None`
    /// means every phase.
    pub phase: Option<u8>,
}

/// How a patrol follows the corners of its path. A level file calls this `gait`.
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
pub enum PatrolKind {
    /// Visits each corner, returns to the start, and repeats.
    #[default]
    Loop,
    /// Moves to the last corner. The level is failed if it arrives with a brick that must be
    /// broken.
    Once,
    /// Moves along the line to its first corner to intercept a rising ball. It ignores a swerve.
    Guard,
}

impl From<Level> for LevelSet {
    fn from(level: Level) -> LevelSet {
        LevelSet { title: String::new(), levels: vec![level] }
    }
}

impl Level {
    /// Translates one of the level's texts if the level is built in, and otherwise returns it as
    /// is.
    pub fn translate<'a>(&self, text: &'a str) -> &'a str {
        if self.author == BUILT_IN_AUTHOR { tr(text) } else { text }
    }

    pub fn translated_title(&self) -> String {
        let may_be_generated = self.author == BUILT_IN_AUTHOR || self.author.is_empty();
        let generated = may_be_generated.then(|| endless::translated_title(&self.title));
        generated.flatten().unwrap_or_else(|| self.translate(&self.title).into())
    }

    pub const PAR_SECONDS_RANGE: RangeInclusive<i32> = 1..=3600;
    pub const NET_SECONDS_RANGE: RangeInclusive<i32> = 0..=600;
    pub const DOOR_SECONDS_RANGE: RangeInclusive<i32> = 1..=600;

    /// Returns the oldest format version that can store this level. Sets are written in the oldest
    /// possible version, so that older releases of Carom can open them.
    fn format_version(&self) -> i64 {
        let has_tempo = self.guardian.as_ref().is_some_and(|guardian| !guardian.tempo.is_empty());
        if has_tempo || !self.parts.is_empty() {
            return 3;
        }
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
        let is_old_tile = |tile: &Tile| {
            tile.brick.is_none_or(Brick::in_version_1) && tile.bonus.is_none_or(Bonus::in_version_1)
        };
        let is_old_patrol =
            |patrol: &Patrol| patrol.path.len() == 1 && patrol.gait == PatrolKind::Loop;
        let fits_version_1 = *self == as_in_version_1
            && self.patrols.iter().all(is_old_patrol)
            && self.layers().flat_map(Tiles::values).all(is_old_tile);
        if fits_version_1 { 1 } else { 2 }
    }

    /// The hits or goal count that each phase requires. Empty if there is no guardian or goal.
    pub fn phases(&self) -> &[u16] {
        let goal_phases = self.goal.as_ref().map(|goal| &goal.phases);
        self.guardian
            .as_ref()
            .map(|guardian| &guardian.phases)
            .or(goal_phases)
            .map_or(&[], Vec::as_slice)
    }

    pub fn phases_mut(&mut self) -> Option<&mut Vec<u16>> {
        let goal_phases = self.goal.as_mut().map(|goal| &mut goal.phases);
        self.guardian.as_mut().map(|guardian| &mut guardian.phases).or(goal_phases)
    }

    /// Returns whether the level has no goal and no brick to break, in which case it counts as
    /// passed.
    pub fn is_empty(&self) -> bool {
        self.goal.is_none() && self.parts.is_empty() && !self.bricks().any(Brick::must_break)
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

    pub fn bricks_to_break(&self) -> usize {
        self.bricks().filter(|brick| brick.must_break()).count()
    }

    /// Returns the level's par time in seconds. If it has none, estimates one from its size, with a
    /// formula fitted to the novice autoplayer's times. The score depends on the par time, so
    /// changing the formula needs a new version of the rules.
    pub fn par_or_guess(&self) -> u32 {
        self.par.unwrap_or_else(|| {
            let to_break = self.bricks().filter(|brick| brick.must_break());
            let brick_hits: u32 = to_break.map(|brick| u32::from(brick.hits())).sum();
            let phase_hits: u32 = self.phases().iter().map(|&hits| u32::from(hits)).sum();
            let seconds = 40 + brick_hits.min(600) / 6 + phase_hits;
            seconds.min(3600).next_multiple_of(5)
        })
    }
}

impl Patrol {
    pub const DEFAULT_SPEED: i32 = 40;
    pub const SPEED_RANGE: RangeInclusive<i32> = 1..=400;
    pub const MAX_CORNERS: usize = 16;

    /// Creates a patrol that does not move. This is how fixed bricks are assigned to a phase.
    pub fn still(tiles: Tiles, phase: Option<u8>) -> Patrol {
        let path = vec![Cell::default()];
        Patrol { tiles, path, gait: PatrolKind::Loop, speed: Patrol::DEFAULT_SPEED, phase }
    }

    pub fn is_still(&self) -> bool {
        self.path.iter().all(|&corner| corner == Cell::default())
    }

    /// The top left and bottom right cells of the bounding box of the patrol's whole route.
    fn swept_bounds(&self) -> (Cell, Cell) {
        let (first, last) = bounds(&self.tiles).unwrap_or_default();
        let mut min_offset = Cell::default();
        let mut max_offset = Cell::default();
        for corner in &self.path {
            min_offset =
                Cell::at(min_offset.column.min(corner.column), min_offset.row.min(corner.row));
            max_offset =
                Cell::at(max_offset.column.max(corner.column), max_offset.row.max(corner.row));
        }
        (first + min_offset, last + max_offset)
    }
}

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

    /// The eight cells around this one.
    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        (0..9)
            .filter(|&index| index != 4)
            .map(move |index| self + Cell::at(index % 3 - 1, index / 3 - 1))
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
