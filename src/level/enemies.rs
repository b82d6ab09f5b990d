//! Guardians, attacks, enemies and spawners.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Bonus, Brick, Cell};
use crate::collision::Sides;
use crate::language::tr;

/// A boss. Its body is the level's [`Part`](super::Part)s, or else the level's core bricks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guardian {
    pub name: String,
    /// The picture that is drawn on the cores. A guardian with parts does not use it.
    pub face: Face,
    /// The guardian's health in each phase.
    pub phases: Vec<u16>,
    /// For each phase, a cycle of patterns that say which sides of the cores are armoured. Each hit
    /// that does damage advances to the next pattern. Phases past the end of the list have no
    /// armour.
    pub armour: Vec<Vec<Sides>>,
    /// How many seconds the armour stays off after a smash, or after three other hits on it. With
    /// 0, the armour never comes off.
    pub crack: u32,
    /// For each phase, the speed of the parts, in percent. Phases past the end of the list use 100.
    pub tempo: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Face {
    #[default]
    Eye,
    Crab,
    Smith,
    Spider,
}

/// Missiles that are thrown at the paddle at regular intervals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub throws: Missile,
    pub aim: Aim,
    /// The number of missiles in each volley.
    pub count: u8,
    /// The seconds between volleys.
    pub every: u32,
    /// The only phase in which the attack happens, counted from 1. `None` means every phase.
    pub phase: Option<u8>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    Display,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Missile {
    Bubble,
    Cinder,
    Web,
    /// Hits its whole column at once. The player can only dodge it.
    Beam,
    /// Breaks the bricks that it falls on.
    Rock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Aim {
    /// Missiles fly at the paddle, and to either side of it.
    #[default]
    Paddle,
    /// Missiles spread evenly across the field.
    Fan,
    /// Missiles fall straight down from random places on the ceiling.
    Rain,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    Display,
    VariantArray,
    strum::IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub enum Species {
    Drifter,
    Shellback,
    Brute,
    Dodger,
    Spitter,
    Boulder,
}

/// Creates enemies or bricks at any free position in a rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawner {
    pub makes: Spawn,
    /// The rectangle's top left cell.
    pub at: Cell,
    /// The rectangle's size in columns and rows.
    pub size: Cell,
    /// The seconds between spawns. 0 means as soon as fewer than `most` exist.
    pub every: u32,
    /// The maximum number of spawned items that exist at one time.
    pub most: u16,
    /// The total number of items that the spawner creates.
    pub total: u16,
    /// The bonus that a spawned item drops.
    pub drops: Option<Bonus>,
    /// The only phase in which the spawner works, counted from 1. `None` means every phase.
    pub phase: Option<u8>,
}

/// What a spawner creates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spawn {
    Enemy(Species),
    Brick(Brick),
}

impl Guardian {
    pub const ALL_SIDES: Sides = Sides { top: true, bottom: true, left: true, right: true };
    pub const TEMPO_PERCENT_RANGE: RangeInclusive<i32> = 10..=300;
    pub const MAX_ARMOUR_PATTERNS: usize = 8;
    pub const CRACK_SECONDS_RANGE: RangeInclusive<i32> = 0..=60;

    /// Parses an armour pattern. A level file writes one as a shield brick's character, as `#` for
    /// all sides, or as a dot for no armour.
    pub fn armour_from_symbol(symbol: char) -> Option<Sides> {
        match Brick::from_symbol(symbol) {
            Some(Brick::Shield(armour)) => Some(armour),
            Some(Brick::Steel) => Some(Guardian::ALL_SIDES),
            _ => (symbol == '.').then_some(Sides::NONE),
        }
    }

    pub fn armour_symbol(armour: Sides) -> char {
        let brick =
            if armour == Guardian::ALL_SIDES { Brick::Steel } else { Brick::Shield(armour) };
        brick.symbol()
    }
}

impl Attack {
    pub const MAX: usize = 16;
    pub const COUNT_RANGE: RangeInclusive<i32> = 1..=6;
    pub const INTERVAL_SECONDS_RANGE: RangeInclusive<i32> = 2..=120;
    pub const DEFAULT: Attack =
        Attack { throws: Missile::Bubble, aim: Aim::Paddle, count: 1, every: 6, phase: None };
}

impl Spawner {
    pub const MAX: usize = 8;
    pub const INTERVAL_SECONDS_RANGE: RangeInclusive<i32> = 0..=120;
    pub const AT_ONCE_RANGE: RangeInclusive<i32> = 1..=50;
    pub const TOTAL_RANGE: RangeInclusive<i32> = 1..=999;
    pub const DEFAULT: Spawner = Spawner {
        makes: Spawn::Enemy(Species::Drifter),
        at: Cell::at(0, 0),
        size: Cell::at(1, 1),
        every: 8,
        most: 2,
        total: 8,
        drops: None,
        phase: None,
    };

    pub fn can_make(brick: Brick) -> bool {
        brick != Brick::Core && !brick.is_indestructible()
    }

    /// Returns the bottom right cell of the spawner's rectangle.
    pub fn last(&self) -> Cell {
        self.at + self.size - Cell::at(1, 1)
    }
}

impl Species {
    /// The enemy's width and height, in field pixels.
    pub fn size(self) -> (i32, i32) {
        match self {
            Species::Drifter | Species::Dodger => (28, 24),
            Species::Shellback => (32, 28),
            Species::Brute => (36, 32),
            Species::Spitter => (32, 24),
            Species::Boulder => (44, 44),
        }
    }

    /// Returns the translated name and a one-line tip on how to hit the enemy.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Species::Drifter => (tr("Drifter"), tr("Any hit destroys it.")),
            Species::Shellback => (tr("Shellback"), tr("Hit it from the side or from above.")),
            Species::Brute => (tr("Brute"), tr("It takes one smash, or three hits.")),
            Species::Dodger => {
                (tr("Dodger"), tr("It dodges. Swerve into it, or bounce off a wall."))
            }
            Species::Spitter => (tr("Spitter"), tr("Hit it from below.")),
            Species::Boulder => (tr("Boulder"), tr("Knock it into bricks to break them.")),
        }
    }
}
