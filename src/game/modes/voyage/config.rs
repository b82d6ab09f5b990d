//! The configuration of a voyage: its upgrades, and the risk and reward of each route.
//!
//! A record stores its own copy, so the catalogue can be tuned without breaking a replay.

use serde::{Deserialize, Serialize};

use super::ROUTES_PER_STAGE;
use crate::level::{MAX_TEXT_CHARS, printable};

pub const MAX_RULES: usize = 3;
const MAX_UPGRADES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VoyageConfig {
    pub upgrades: Vec<Upgrade>,
    /// One route for each of the run's levels.
    #[serde(rename = "ways")]
    pub routes: Vec<Route>,
    #[serde(rename = "terms")]
    pub options: VoyageOptions,
}

/// The options that the voyage was started with. The simulation does not read them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VoyageOptions {
    /// The id of the upgrade that is the starting paddle.
    pub paddle: String,
    /// The difficulty tier, from 0.
    pub tier: u8,
    /// Whether the voyage depends on its seed alone, so that it is the same for everyone.
    pub is_shared: bool,
    /// Whether this is a shared voyage whose seed is a date.
    pub is_daily: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Upgrade {
    pub id: String,
    pub name: String,
    pub family: UpgradeFamily,
    /// How many copies can be owned. If 0, the upgrade is never offered and the player starts with
    /// one copy.
    pub most: u8,
    /// For a fusion, the ids of the two upgrades that must be owned before it is offered.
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
pub enum UpgradeFamily {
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
    /// Applied once, when the upgrade is picked. It never takes the last life.
    Lives,
    /// In field pixels.
    PaddleWidth,
    StrikeWidth,
    /// In percent.
    BallSpeed,
    Points,
    /// In seconds, at each level's start.
    Net,
    /// The hits dealt by a smash, by a normal ball, and by a bullet or an upgrade's effect.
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
    /// The hits needed to break a plain brick that grows during play.
    Hardness,
    /// The limit on balls in the field.
    Balls,
}

/// Each time that `on` has happened `every` times, the effect `does` is applied. Its amount is `by`
/// times the upgrade's strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub on: Trigger,
    pub every: u16,
    pub does: UpgradeEffect,
    pub by: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// A ball damages a brick or an enemy on this side.
    Top,
    Bottom,
    Side,
    /// A ball damages something while its centre is beyond the target on both axes.
    Corner,
    Wall,
    Ceiling,
    /// A ball lands anywhere on the paddle, on its middle third, or on an outer third.
    Return,
    Middle,
    End,
    Smash,
    /// A ball that was smashed, banked or swerved damages something.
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
pub enum UpgradeEffect {
    /// Damages a line of cells. A column continues in the ball's direction after a top, bottom or
    /// ceiling hit. Otherwise the line goes both ways.
    Column,
    Row,
    /// Damages the nearest bricks within a short range.
    Burst,
    /// Damages the nearest bricks at any range.
    Zap,
    /// Turns the nearest bricks into bombs.
    Mine,
    /// Gives the ball hits to deal, as a smash does.
    Charge,
    Split,
    Shoot,
    /// Drops rocks from the ceiling.
    Rock,
    /// Drops good bonuses from where the trigger happened.
    Gift,
    /// Fills the meter by a percentage.
    Meter,
    /// This and the variants below give a timed effect for a number of seconds.
    Floor,
    Gun,
    Energy,
    Explosive,
}

/// One of the choices of next level, with its risk and reward.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The name of the risk. It is empty for a route with no risk.
    pub risk: String,
    /// Stat changes that apply to this level only.
    pub stats: Vec<(Stat, i16)>,
    pub reward: Option<Reward>,
}

/// The reward for clearing a route's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Life,
    SecondPick,
    /// The next offer is drawn from this family, as far as possible.
    Family(UpgradeFamily),
}

impl Trigger {
    /// Returns whether this can happen only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use Trigger::*;
        match self {
            Smash | SmashHit | SwerveHit | Strike => true,
            Top | Bottom | Side | Corner | Wall | Ceiling | Return | Middle | End | BankHit
            | Blast | Break | Catch | Serve | BallLost | Second => false,
        }
    }
}

impl UpgradeEffect {
    /// Returns whether this is useful only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use UpgradeEffect::*;
        match self {
            Meter => true,
            Column | Row | Burst | Zap | Mine | Charge | Split | Shoot | Rock | Gift | Floor
            | Gun | Energy | Explosive => false,
        }
    }
}

impl Stat {
    /// Returns whether this matters only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use Stat::*;
        match self {
            SmashPower | SmashWindow | SwerveTurn | StrikeWidth => true,
            // This is used only as a drawback, so an upgrade that has it is useful with no moves.
            SwerveDrain => false,
            Lives | PaddleWidth | BallSpeed | Points | Net | Weight | Force | BlastReach
            | Hardness | Balls => false,
        }
    }
    /// Returns whether changing this stat `by` that amount is bad for the player.
    pub fn is_drawback(self, by: i32) -> bool {
        (by > 0) == matches!(self, Stat::BallSpeed | Stat::SwerveDrain | Stat::Hardness)
    }
}

impl Upgrade {
    pub fn is_starting_upgrade(&self) -> bool {
        self.most == 0
    }

    pub fn is_fusion(&self) -> bool {
        !self.fuses.is_empty()
    }
}

impl VoyageConfig {
    /// Returns whether a run of `levels` levels can use this configuration, which may come from an
    /// untrusted record.
    pub fn is_valid(&self, levels: usize) -> bool {
        let is_text = |text: &String| text.len() <= MAX_TEXT_CHARS && *text == printable(text);
        let is_valid = |upgrade: &Upgrade| {
            is_text(&upgrade.id)
                && is_text(&upgrade.name)
                && upgrade.fuses.len() <= 2
                && upgrade.stats.len() <= MAX_RULES
                && upgrade.rules.len() <= MAX_RULES
                && upgrade.rules.iter().all(|rule| rule.every > 0)
        };
        self.upgrades.len() <= MAX_UPGRADES
            && self.upgrades.iter().all(is_valid)
            && self.routes.len() == levels
            && levels.is_multiple_of(ROUTES_PER_STAGE)
            && self
                .routes
                .iter()
                .all(|route| is_text(&route.risk) && route.stats.len() <= 2 * MAX_RULES)
            && is_text(&self.options.paddle)
    }
}
