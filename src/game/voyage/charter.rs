//! What a voyage is played with: its upgrades, and what each way on costs and gives.
//!
//! A record carries its own copy, so the catalogue can be tuned without breaking a replay.

use serde::{Deserialize, Serialize};

use super::WAYS;
use crate::level::{MAX_TEXT_CHARS, printable};

pub const MAX_RULES: usize = 3;
const MAX_UPGRADES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub upgrades: Vec<Upgrade>,
    /// One for each of the run's levels.
    pub ways: Vec<Way>,
    pub terms: Terms,
}

/// What the voyage was begun with. The rules read none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// An upgrade's id.
    pub paddle: String,
    /// From 0.
    pub tier: u8,
    /// Its seed alone decides it, so that it is the same for everyone.
    pub is_shared: bool,
    /// It is shared, and its seed is a date.
    pub is_daily: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Upgrade {
    pub id: String,
    pub name: String,
    pub family: Family,
    /// How many can be held. With none, it is never offered, and one is held from the start.
    pub most: u8,
    /// The ids of the two that must be held before it is offered, if it is a fusion.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fuses: Vec<String>,
    /// What each copy adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stats: Vec<(Stat, i16)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Hammer,
    Flank,
    Bank,
    Smash,
    Swerve,
    Powder,
    Flock,
    Gun,
    #[default]
    Keel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    /// Given or taken once, but never the last.
    Lives,
    /// In field pixels.
    PaddleWidth,
    StrikeWidth,
    /// In percent.
    BallSpeed,
    Points,
    /// In seconds, at each level's start.
    Net,
    /// Hits that a smash, a plain ball, and a shot or a spark each deal.
    SmashPower,
    Weight,
    Force,
    /// In milliseconds, before a landing and after it.
    SmashWindow,
    /// In degrees a step.
    SwerveTurn,
    /// In percent of the meter a second.
    SwerveDrain,
    /// In bricks.
    BlastReach,
    /// Hits that a plain brick takes, when it grows.
    Hardness,
    /// How many there is room for.
    Balls,
}

/// At every so many of a trigger, a deed is done. Its amount is `by` times the upgrade's strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub on: Trigger,
    pub every: u16,
    pub does: Deed,
    pub by: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// A ball harms something on this side of it.
    Top,
    Bottom,
    Side,
    /// Or clips it, with its own middle past that side's end.
    Corner,
    Wall,
    Ceiling,
    /// A ball lands anywhere on the paddle, on its middle third, or on an outer third.
    Return,
    Middle,
    End,
    Smash,
    /// A ball that was smashed, banked or swerved harms something.
    SmashHit,
    BankHit,
    SwerveHit,
    Strike,
    Blast,
    Break,
    Catch,
    Serve,
    BallLost,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// Harms so many cells in line with the place: onward from a top or bottom, and else both ways.
    Column,
    Row,
    /// Harms the nearest bricks, if they are close.
    Burst,
    /// Harms the nearest bricks, however far.
    Zap,
    /// Turns the nearest bricks into bombs.
    Mine,
    /// Gives the ball hits to deal, as a smash does.
    Charge,
    Split,
    Shoot,
    /// Drops rocks from the ceiling, and good bonuses from the place.
    Rock,
    Gift,
    /// In percent.
    Meter,
    /// In seconds.
    Floor,
    Gun,
    Energy,
    Explosive,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Way {
    /// Blank for a calm one.
    pub risk: String,
    /// They hold for its one level.
    pub stats: Vec<(Stat, i16)>,
    pub reward: Option<Reward>,
}

/// For clearing a way's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Life,
    SecondPick,
    /// All that is offered is of this family.
    Family(Family),
}

impl Stat {
    /// Whether so much of it is bad for the player.
    pub fn is_price(self, by: i32) -> bool {
        (by > 0) == matches!(self, Stat::BallSpeed | Stat::SwerveDrain | Stat::Hardness)
    }
}

impl Upgrade {
    pub fn is_fitted(&self) -> bool {
        self.most == 0
    }

    pub fn is_fusion(&self) -> bool {
        !self.fuses.is_empty()
    }
}

impl Charter {
    /// Whether a run of so many levels can be played with it. It may come from a stranger's record.
    pub fn is_sane(&self, levels: usize) -> bool {
        let is_text = |text: &String| text.len() <= MAX_TEXT_CHARS && *text == printable(text);
        let is_sane = |upgrade: &Upgrade| {
            is_text(&upgrade.id)
                && is_text(&upgrade.name)
                && upgrade.fuses.len() <= 2
                && upgrade.stats.len() <= MAX_RULES
                && upgrade.rules.len() <= MAX_RULES
                && upgrade.rules.iter().all(|rule| rule.every > 0)
        };
        self.upgrades.len() <= MAX_UPGRADES
            && self.upgrades.iter().all(is_sane)
            && self.ways.len() == levels
            && levels.is_multiple_of(WAYS)
            && self.ways.iter().all(|way| is_text(&way.risk) && way.stats.len() <= 2 * MAX_RULES)
            && is_text(&self.terms.paddle)
    }
}
