//! What fights back: guardians, their attacks, enemies, and the spawners that make them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Bonus, Brick, Cell};
use crate::collision::Sides;
use crate::language::tr;

/// An enemy whose health all the level's cores share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guardian {
    pub name: String,
    pub face: Face,
    /// The hits that each phase takes.
    pub phases: Vec<u16>,
    /// For each of the first phases, the sides of its cores that are armoured. Each hit that
    /// hurts turns it to the next in the list.
    pub armour: Vec<Vec<Sides>>,
    /// The seconds for which a smash, or three other hits, knock its armour off. With 0 they do not.
    pub crack: u32,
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

/// Something thrown at the paddle, again and again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub throws: Missile,
    pub aim: Aim,
    /// At a time.
    pub count: u8,
    /// In seconds.
    pub every: u32,
    /// The one phase, from 1, in which it comes.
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
    /// It strikes its whole column at once, and can only be dodged.
    Beam,
    /// It breaks the bricks that it falls on.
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

/// Makes enemies or bricks, anywhere in a box of cells that has room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawner {
    pub makes: Spawn,
    /// The box's top left cell, and its columns and rows.
    pub at: Cell,
    pub size: Cell,
    /// In seconds. With 0, as soon as there are fewer than `most`.
    pub every: u32,
    /// At one time, and in all.
    pub most: u16,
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
    pub const ALL_ROUND: Sides = Sides { top: true, bottom: true, left: true, right: true };
    pub const MAX_TURNS: usize = 8;
    pub const CRACKS: RangeInclusive<i32> = 0..=60;

    /// Armour is written as a shield is, or as steel for all round and a dot for none.
    pub fn armour_from_symbol(symbol: char) -> Option<Sides> {
        match Brick::from_symbol(symbol) {
            Some(Brick::Shield(armour)) => Some(armour),
            Some(Brick::Steel) => Some(Guardian::ALL_ROUND),
            _ => (symbol == '.').then_some(Sides::NONE),
        }
    }

    pub fn armour_symbol(armour: Sides) -> char {
        if armour == Guardian::ALL_ROUND { Brick::Steel } else { Brick::Shield(armour) }.symbol()
    }
}

impl Attack {
    pub const MAX: usize = 16;
    pub const COUNTS: RangeInclusive<i32> = 1..=6;
    pub const PERIODS: RangeInclusive<i32> = 2..=120;
    pub const USUAL: Attack =
        Attack { throws: Missile::Bubble, aim: Aim::Paddle, count: 1, every: 6, phase: None };
}

impl Spawner {
    pub const MAX: usize = 8;
    pub const PERIODS: RangeInclusive<i32> = 0..=120;
    pub const MOSTS: RangeInclusive<i32> = 1..=50;
    pub const TOTALS: RangeInclusive<i32> = 1..=999;
    pub const USUAL: Spawner = Spawner {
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
        brick != Brick::Core && !brick.is_fixture()
    }

    /// The box's bottom right cell.
    pub fn last(&self) -> Cell {
        self.at + self.size - Cell::at(1, 1)
    }
}

impl Species {
    /// Its width and height, in field pixels.
    pub fn size(self) -> (i32, i32) {
        match self {
            Species::Drifter | Species::Dodger => (28, 24),
            Species::Shellback => (32, 28),
            Species::Brute => (36, 32),
            Species::Spitter => (32, 24),
            Species::Boulder => (44, 44),
        }
    }

    /// Its name, and a line on the shot that it asks for.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Species::Drifter => (tr("Drifter"), tr("Any hit will do")),
            Species::Shellback => (tr("Shellback"), tr("Hit it from the side or above")),
            Species::Brute => (tr("Brute"), tr("Takes a smash, or three hits")),
            Species::Dodger => (tr("Dodger"), tr("Only a swerve or a bank fools it")),
            Species::Spitter => (tr("Spitter"), tr("Soft only underneath")),
            Species::Boulder => (tr("Boulder"), tr("Knock it through the bricks")),
        }
    }
}
