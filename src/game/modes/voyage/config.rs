//! The configuration of a voyage: its upgrades, and the risk and reward of each route.
//!
//! A record stores its own copy, so the catalogue can be tuned without breaking a replay.

use serde::{Deserialize, Serialize};

use super::{Pattern, ROUTES_PER_STAGE, Status, Version2Effect, VoyageRules};
use crate::level::{MAX_TEXT_CHARS, Missile, printable};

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
    /// `None` in a voyage that was started under rules version 2. See `version_2.rs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<VoyageRules>,
}

pub type StatChanges = Vec<(Stat, i16)>;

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
    /// Describes the upgrade. `assets/voyage.toml` lists the numbers that it can hold.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub drawback: String,
    #[serde(default)]
    pub kind: UpgradeKind,
    #[serde(default)]
    pub rarity: Rarity,
    #[serde(default)]
    pub family: UpgradeFamily,
    /// How many copies can be owned. If 0, the upgrade is never offered and the player starts with
    /// one copy.
    #[serde(default)]
    pub most: u8,
    /// For a fusion, the ids of the two upgrades that it replaces.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fuses: Vec<String>,
    /// What each copy adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stats: StatChanges,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UpgradeKind {
    #[default]
    Plain,
    /// A kind of ball. A smash, a swerve or a strike multiplies the amounts of its rules.
    Ball,
    /// It is always in the shop, is never offered elsewhere, and takes no slot.
    Supply,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    #[default]
    Common,
    Rare,
    Epic,
}

/// Only version 2 has families. Every third pick from one strengthens the others.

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
    /// How many bricks the ball goes through from below on each shot, however hard they are.
    Drill,
    /// What a move multiplies the amounts of a ball's rules by.
    Boost,
    /// How fast a wave of bricks comes down, in units a step.
    Descent,
    /// In percent.
    GuardianHealth,
    /// The damage that a strike does to a guardian.
    StrikeDamage,
    /// How many more lives than at the start the player can have.
    SpareLives,
    Slots,
    /// How many upgrades an offer has.
    Cards,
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
    /// The main ball damages a brick, an enemy or a guardian.
    Hit,
    /// The same, on this side only.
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
    /// The main ball is falling, a moment after its last hit.
    Fall,
    HelperHit,
    HelperFaded,
    /// A brick with this status breaks or loses it.
    Ended(Status),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UpgradeEffect {
    /// Each of the effects with a pattern acts on as many bricks as its amount.
    Hit(Pattern),
    Mark(Status, Pattern),
    /// Turns bricks into bombs.
    Plant(Pattern),
    /// Gives bricks one more hit.
    Harden(Pattern),
    /// Armours the underside of bricks.
    Armour(Pattern),
    /// Moves the main ball up through its column, and out at the top.
    Tunnel,
    /// Turns the main ball upward, and gives it hits to deal.
    Rebound,
    /// Aims the main ball at the nearest brick.
    Seek,
    Coins,
    /// Throws missiles at the paddle.
    Attack(Missile),
    /// Empties the meter by a percentage.
    Drain,
    /// Gives the ball hits to deal, as a smash does.
    Charge,
    /// Adds balls.
    Split,
    Shoot,
    /// Drops good bonuses from where the trigger happened.
    Gift,
    /// Fills the meter by a percentage.
    Meter,
    /// This and the variants below give a timed effect for a number of seconds.
    Floor,
    Gun,
    Energy,
    Explosive,
    Shrink,
    Darkness,
    /// Stops the wave from coming down.
    Halt,
    /// Brings the wave down faster.
    Hurry,
    #[serde(untagged)]
    Version2(Version2Effect),
}

/// One of the choices of next level, with its risk and reward.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The name of the risk. It is empty for a route with no risk.
    pub risk: String,
    /// Stat changes that apply to this level only.
    pub stats: StatChanges,
    pub reward: Option<Reward>,
}

/// The reward for clearing a route's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Life,
    SecondPick,
    Coins,
    /// The next offer has no common upgrade, as far as possible.
    RareOffer,
    /// In version 2, the next offer is drawn from this family, as far as possible.
    Family(UpgradeFamily),
}

impl Trigger {
    /// Returns whether this can happen only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use Trigger::*;
        match self {
            Smash | SmashHit | SwerveHit | Strike => true,
            Top | Bottom | Side | Corner | Wall | Ceiling | Return | Middle | End | BankHit
            | Blast | Break | Catch | Serve | BallLost | Second | Hit | Fall | HelperHit
            | HelperFaded | Ended(_) => false,
        }
    }
}

impl UpgradeEffect {
    /// Returns whether this is useful only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        self == UpgradeEffect::Meter
    }
}

impl Stat {
    /// Returns whether this matters only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use Stat::*;
        match self {
            SmashPower | SmashWindow | SwerveTurn | StrikeWidth | StrikeDamage | Boost => true,
            // This is used only as a drawback, so an upgrade that has it is useful with no moves.
            SwerveDrain => false,
            Lives | PaddleWidth | BallSpeed | Points | Net | Weight | Force | BlastReach
            | Hardness | Balls | Drill | Descent | GuardianHealth | SpareLives | Slots | Cards => {
                false
            }
        }
    }
    /// Returns whether changing this stat `by` that amount is bad for the player.
    pub fn is_drawback(self, by: i32) -> bool {
        use Stat::*;
        (by > 0) == matches!(self, BallSpeed | SwerveDrain | Hardness | Descent | GuardianHealth)
    }
}

impl Upgrade {
    pub fn is_starting_upgrade(&self) -> bool {
        self.most == 0
    }

    pub fn is_fusion(&self) -> bool {
        !self.fuses.is_empty()
    }

    pub fn is_ball(&self) -> bool {
        self.kind == UpgradeKind::Ball
    }

    pub fn takes_slot(&self) -> bool {
        !self.is_starting_upgrade() && self.kind != UpgradeKind::Supply
    }

    /// Returns whether one of this upgrade's rules makes `trigger` possible.
    pub fn causes(&self, trigger: Trigger) -> bool {
        self.rules.iter().any(|rule| match (rule.does, trigger) {
            (UpgradeEffect::Split, Trigger::HelperHit | Trigger::HelperFaded) => true,
            (UpgradeEffect::Mark(given, _), Trigger::Ended(status)) => given == status,
            _ => false,
        })
    }

    /// Returns the trigger of this upgrade that only another upgrade makes possible, if any.
    pub fn needed_trigger(&self) -> Option<Trigger> {
        let first = self.rules.first()?.on;
        matches!(first, Trigger::HelperHit | Trigger::HelperFaded | Trigger::Ended(_))
            .then_some(first)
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
                && is_text(&upgrade.text)
                && is_text(&upgrade.drawback)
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
            && self.rules.as_ref().is_none_or(VoyageRules::is_valid)
    }
}
