//! The kinds of brick, and the characters that represent them in Carom's level format.

use serde::{Deserialize, Serialize};

use crate::collision::Sides;
use crate::language::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumCount))]
#[serde(try_from = "char", into = "char")]
pub enum Brick {
    Plain(Colour),
    /// Takes one to three hits.
    Tough(u8),
    /// Starts with one to three hit points, and regains them over time, up to three.
    Healing(u8),
    /// Invisible until the first hit, after which it takes three more hits.
    Hidden,
    Bomb,
    /// Fills the empty cells around it when it breaks.
    Seed,
    /// Armoured on these sides.
    Shield(Sides),
    /// A guardian's weak spot. Hitting a core damages the guardian.
    Core,
    /// Lets a ball through if it travels in this direction.
    Gate(Direction),
    /// A wall that only an energy ball or a strike breaks.
    Stone,
    /// Stone that makes the ball rebound in a random direction.
    Prism,
    /// A wall that nothing breaks.
    Steel,
    /// Falls when no chain of bricks connects it to the ceiling or to a brick that is not loose.
    /// It breaks what it falls on.
    Loose,
    /// Sends a ball to the other portal of its channel.
    Portal(Channel),
    /// A wall that gives the ball the same power as a smash.
    Bumper,
    /// Opens the doors of its channel for a while.
    Switch(Channel),
    Door(Channel),
}

/// Links the two portals of a pair, and links a switch to its doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    First,
    Second,
}

impl Channel {
    pub const ALL: [Channel; 2] = [Channel::First, Channel::Second];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
    White,
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Returns a shield brick. Each argument is 1 if that side is armoured.
const fn shield(top: u8, bottom: u8, left: u8, right: u8) -> Brick {
    Brick::Shield(Sides { top: top == 1, bottom: bottom == 1, left: left == 1, right: right == 1 })
}

impl Brick {
    /// Every brick, with its character. A shield's character has the shape of its armour.
    pub const LEGEND: &[(char, Brick)] = &[
        ('r', Brick::Plain(Colour::Red)),
        ('o', Brick::Plain(Colour::Orange)),
        ('y', Brick::Plain(Colour::Yellow)),
        ('g', Brick::Plain(Colour::Green)),
        ('c', Brick::Plain(Colour::Cyan)),
        ('b', Brick::Plain(Colour::Blue)),
        ('m', Brick::Plain(Colour::Magenta)),
        ('w', Brick::Plain(Colour::White)),
        ('k', Brick::Plain(Colour::Grey)),
        ('1', Brick::Tough(1)),
        ('2', Brick::Tough(2)),
        ('3', Brick::Tough(3)),
        ('X', Brick::Healing(1)),
        ('Y', Brick::Healing(2)),
        ('Z', Brick::Healing(3)),
        ('?', Brick::Hidden),
        ('*', Brick::Bomb),
        ('+', Brick::Seed),
        ('#', Brick::Steel),
        ('%', Brick::Stone),
        ('@', Brick::Prism),
        ('O', Brick::Core),
        ('^', Brick::Gate(Direction::Up)),
        ('v', Brick::Gate(Direction::Down)),
        ('<', Brick::Gate(Direction::Left)),
        ('>', Brick::Gate(Direction::Right)),
        ('U', shield(0, 1, 1, 1)),
        ('n', shield(1, 0, 1, 1)),
        ('[', shield(1, 1, 1, 0)),
        (']', shield(1, 1, 0, 1)),
        ('=', shield(1, 1, 0, 0)),
        ('H', shield(0, 0, 1, 1)),
        ('L', shield(0, 1, 1, 0)),
        ('J', shield(0, 1, 0, 1)),
        ('F', shield(1, 0, 1, 0)),
        ('7', shield(1, 0, 0, 1)),
        ('_', shield(0, 1, 0, 0)),
        ('T', shield(1, 0, 0, 0)),
        ('(', shield(0, 0, 1, 0)),
        (')', shield(0, 0, 0, 1)),
        ('W', Brick::Loose),
        ('Q', Brick::Bumper),
        ('A', Brick::Portal(Channel::First)),
        ('B', Brick::Portal(Channel::Second)),
        ('S', Brick::Switch(Channel::First)),
        ('D', Brick::Door(Channel::First)),
        ('s', Brick::Switch(Channel::Second)),
        ('d', Brick::Door(Channel::Second)),
    ];

    pub fn from_symbol(symbol: char) -> Option<Brick> {
        Brick::LEGEND.iter().find(|&&(listed, _)| listed == symbol).map(|&(_, kind)| kind)
    }

    pub fn symbol(self) -> char {
        Brick::LEGEND.iter().find(|&&(_, kind)| kind == self).map_or('.', |&(symbol, _)| symbol)
    }

    /// Returns whether this brick must be broken to clear the level.
    pub fn must_break(self) -> bool {
        !matches!(self, Brick::Stone | Brick::Prism) && !self.is_indestructible()
    }

    /// Returns whether nothing can break this brick, not even an energy ball or a strike.
    pub fn is_indestructible(self) -> bool {
        use Brick::*;
        matches!(self, Steel | Gate(_) | Portal(_) | Bumper | Switch(_) | Door(_))
    }

    /// Returns the first version of the level format that has this brick.
    pub(super) fn format_version(self) -> i64 {
        use Brick::*;
        match self {
            Plain(_) | Tough(_) | Healing(_) | Hidden | Bomb | Seed | Shield(_) | Core
            | Gate(_) | Stone | Prism | Steel => 1,
            Loose | Portal(_) | Bumper | Switch(_) | Door(_) => 2,
        }
    }

    /// Returns how many ordinary hits it takes to break the brick.
    pub fn hits(self) -> u8 {
        match self {
            Brick::Tough(hits) | Brick::Healing(hits) => hits,
            Brick::Hidden => 4,
            _ => 1,
        }
    }

    pub fn points(self) -> u32 {
        match self {
            Brick::Plain(_) => 100,
            Brick::Tough(_) | Brick::Hidden => 100 * u32::from(self.hits()),
            Brick::Healing(hits) => 200 * u32::from(hits),
            Brick::Bomb | Brick::Seed | Brick::Loose => 200,
            Brick::Shield(_) => 300,
            Brick::Core => 500,
            Brick::Stone | Brick::Prism => 1000,
            Brick::Steel
            | Brick::Gate(_)
            | Brick::Portal(_)
            | Brick::Bumper
            | Brick::Switch(_)
            | Brick::Door(_) => 0,
        }
    }

    /// Returns the brick with left and right swapped.
    pub fn mirrored(self) -> Brick {
        match self {
            Brick::Shield(armour) => {
                Brick::Shield(Sides { left: armour.right, right: armour.left, ..armour })
            }
            Brick::Gate(Direction::Left) => Brick::Gate(Direction::Right),
            Brick::Gate(Direction::Right) => Brick::Gate(Direction::Left),
            other => other,
        }
    }

    /// Returns the brick with top and bottom swapped.
    pub fn flipped(self) -> Brick {
        match self {
            Brick::Shield(armour) => {
                Brick::Shield(Sides { top: armour.bottom, bottom: armour.top, ..armour })
            }
            Brick::Gate(Direction::Up) => Brick::Gate(Direction::Down),
            Brick::Gate(Direction::Down) => Brick::Gate(Direction::Up),
            other => other,
        }
    }

    /// Returns the translated name and a one-line description.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Brick::Plain(_) => (tr("Brick"), tr("One hit breaks it.")),
            Brick::Tough(_) => (tr("Tough brick"), tr("It takes one hit for each dot.")),
            Brick::Healing(_) => {
                (tr("Healing brick"), tr("It repairs itself. A smash breaks it at once."))
            }
            Brick::Hidden => (tr("Hidden brick"), tr("It is invisible until you hit it.")),
            Brick::Bomb => (tr("Bomb"), tr("It destroys the bricks around it.")),
            Brick::Seed => (tr("Seed brick"), tr("It grows new bricks when it breaks.")),
            Brick::Shield(_) => (tr("Shield"), tr("Its white sides are armour. Hit another side.")),
            Brick::Core => (tr("Core"), tr("Hit this to damage the guardian.")),
            Brick::Gate(_) => (tr("Gate"), tr("Balls pass through it in one direction only.")),
            Brick::Stone => (tr("Stone"), tr("Only a strike or an energy ball breaks it.")),
            Brick::Prism => (tr("Prism"), tr("The ball bounces off it in a random direction.")),
            Brick::Steel => (tr("Steel"), tr("Nothing can break it.")),
            Brick::Loose => (tr("Loose brick"), tr("It falls when no other brick holds it up.")),
            Brick::Portal(_) => (tr("Portal"), tr("The ball comes out of the other portal.")),
            Brick::Bumper => (tr("Bumper"), tr("It turns the ball into a smash.")),
            Brick::Switch(_) => (tr("Switch"), tr("Hit it to open the doors for a while.")),
            Brick::Door(_) => (tr("Door"), tr("It opens when you hit its switch.")),
        }
    }
}

impl From<Brick> for char {
    fn from(brick: Brick) -> char {
        brick.symbol()
    }
}

impl TryFrom<char> for Brick {
    type Error = &'static str;

    fn try_from(symbol: char) -> Result<Brick, Self::Error> {
        Brick::from_symbol(symbol).ok_or(tr("no brick has this character"))
    }
}
