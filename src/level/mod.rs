//! The level data types, and the readers and writers of the level formats.

mod arena;
mod bonus;
mod brick;
pub mod builtin;
pub mod endless;
mod enemies;
mod goal;
mod grid;
mod lbreakout;
mod load;
mod part;
mod patrol;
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

use std::ops::RangeInclusive;

use crate::language::tr;

pub use bonus::{Bonus, BonusFamily, Effect};
pub use brick::{Brick, Channel, Colour, Direction};
pub use enemies::{Aim, Attack, Face, Guardian, Missile, Spawn, Spawner, Species};
pub use goal::{Clock, Goal, GoalKind};
pub use grid::{Cell, CellScale, Tile, Tiles, bounds, cells_between};
pub use lbreakout::write as write_lbreakout;
pub use load::{Format, Loaded, MAX_FILE_BYTES, looks_like_level_set, parse, parse_file};
pub use part::{Look, Part, PartMotion};
pub use patrol::{Patrol, PatrolKind};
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
const DEFAULT_DOOR_SECONDS: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSet {
    pub title: String,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub title: String,
    pub author: String,
    /// A line of text that is shown at the serve.
    pub hint: String,
    /// The title of the chapter that this level opens, shown on a card before the level.
    pub chapter: String,
    /// A line of introduction on the chapter's card.
    pub intro: String,
    /// The ending text, shown if this is the last level of a game.
    pub ending: String,
    /// The par time in seconds. Beating it earns a star.
    pub par: Option<u32>,
    /// How many seconds the safety net lasts. The net stops balls from falling off the field.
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
    /// How many seconds a switch opens its doors for. `None` means the default.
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

impl From<Level> for LevelSet {
    fn from(level: Level) -> LevelSet {
        LevelSet { title: String::new(), levels: vec![level] }
    }
}

impl Level {
    pub const PAR_SECONDS_RANGE: RangeInclusive<i32> = 1..=3600;
    pub const NET_SECONDS_RANGE: RangeInclusive<i32> = 0..=600;
    pub const DOOR_SECONDS_RANGE: RangeInclusive<i32> = 1..=600;

    /// Translates one of the level's texts if the level is built in, and otherwise returns it as
    /// is.
    pub fn translate<'a>(&self, text: &'a str) -> &'a str {
        if self.author == BUILT_IN_AUTHOR { tr(text) } else { text }
    }

    /// Returns the level's author, unless it has none or is one of Carom's own levels.
    pub fn credited_author(&self) -> Option<&str> {
        Some(self.author.as_str()).filter(|&author| !author.is_empty() && author != BUILT_IN_AUTHOR)
    }

    pub fn translated_title(&self) -> String {
        let may_be_generated = self.credited_author().is_none();
        if may_be_generated && let Some(title) = endless::translated_title(&self.title) {
            return title;
        }
        self.translate(&self.title).into()
    }

    /// The hits or goal count that each phase requires. Empty if there is no guardian or goal.
    pub fn phases(&self) -> &[u16] {
        match (&self.guardian, &self.goal) {
            (Some(guardian), _) => &guardian.phases,
            (None, Some(goal)) => &goal.phases,
            (None, None) => &[],
        }
    }

    pub fn phases_mut(&mut self) -> Option<&mut Vec<u16>> {
        let goal_phases = self.goal.as_mut().map(|goal| &mut goal.phases);
        self.guardian.as_mut().map(|guardian| &mut guardian.phases).or(goal_phases)
    }

    /// Returns whether the level has no goal, no guardian's parts and no brick to break. Such a
    /// level counts as passed.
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
        self.doors.unwrap_or(DEFAULT_DOOR_SECONDS)
    }

    /// Returns the level's *layers*: first the fixed bricks, and then each patrol's bricks.
    pub fn layers(&self) -> impl Iterator<Item = &Tiles> {
        std::iter::once(&self.tiles).chain(self.patrols.iter().map(|patrol| &patrol.tiles))
    }

    pub fn bricks(&self) -> impl Iterator<Item = Brick> {
        self.layers().flat_map(Tiles::values).filter_map(|tile| tile.brick)
    }

    /// Returns how far down the field the bricks reach, in field pixels. A patrol counts at the
    /// lowest point of its path.
    pub fn depth_of_bricks(&self) -> i32 {
        let patrol_rows = self.patrols.iter().map(|patrol| patrol.swept_bounds().1.row);
        let fixed_row = bounds(&self.tiles).map(|(_, last)| last.row);
        let lowest_row = patrol_rows.chain(fixed_row).max().unwrap_or(0);
        i32::from(lowest_row + 1) * self.scale.cell_height
    }

    pub fn bricks_to_break(&self) -> usize {
        self.bricks().filter(|brick| brick.must_break()).count()
    }

    /// Returns the level's par time in seconds. If it has none, estimates one from its size, with a
    /// formula fitted to the novice autoplayer's times. The score depends on the par time, so
    /// changing the formula needs a new version of the rules.
    pub fn par_or_estimate(&self) -> u32 {
        self.par.unwrap_or_else(|| {
            let to_break = self.bricks().filter(|brick| brick.must_break());
            let brick_hits: u32 = to_break.map(|brick| u32::from(brick.hits())).sum();
            let phase_hits: u32 = self.phases().iter().map(|&hits| u32::from(hits)).sum();
            let seconds = 40 + brick_hits.min(600) / 6 + phase_hits;
            seconds.min(3600).next_multiple_of(5)
        })
    }
}
