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
    pub face: Face,
    /// The hits that each phase takes.
    pub phases: Vec<u16>,
    /// For each phase, a cycle of patterns that say which sides of the cores are armoured. Each hit
    /// that does damage advances to the next pattern. Phases past the end of the list have no
    /// armour.
    pub armour: Vec<Vec<Sides>>,
    /// The seconds for which a smash, or three other hits, remove the armour. 0 turns this off.
    pub crack: u32,
    /// For each phase, how fast the parts move, in percent. Phases past the end of the list have 100.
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
    /// Strikes its whole column at once, and can only be dodged.
    Beam,
    /// Breaks the bricks that it falls on.
    Rock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Aim {
    /// At the paddle, and to either side of it.
    #[default]
    Paddle,
    /// Evenly across the field.
    Fan,
    /// Straight down from the ceiling, anywhere.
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
    /// The maximum number that exist at one time.
    pub most: u16,
    /// The number to create in total.
    pub total: u16,
    pub drops: Option<Bonus>,
    pub phase: Option<u8>,
}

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

    /// Armour is written with a shield's character, steel's character for all sides, or a dot for
    /// none.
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

    /// The rectangle's bottom right cell.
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
