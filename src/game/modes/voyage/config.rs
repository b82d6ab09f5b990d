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
    /// The description. It can have placeholders for the upgrade's numbers, which
    /// `assets/voyage.toml` lists.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The description of the upgrade's disadvantage, with the same placeholders as `text`.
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
    #[serde(rename = "most")]
    pub max_copies: u8,
    /// For a fusion, the ids of the two upgrades that it replaces.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fuses: Vec<String>,
    /// The stat changes that each copy makes.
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
    /// A shop item. It is always for sale, is never offered elsewhere, and takes no slot.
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

/// A group of related upgrades, used only in rules version 2. Every third pick from a family
/// strengthens all the upgrades in it.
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

/// A number that an upgrade, a route or a chapter can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    /// Lives gained or lost once, when the upgrade is picked. The last life is never removed.
    Lives,
    /// The widths of the paddle and of a strike, in field pixels.
    PaddleWidth,
    StrikeWidth,
    /// The ball's speed and the points scored, in percent of normal.
    BallSpeed,
    Points,
    /// How long the safety net lasts at the start of each level, in seconds.
    Net,
    /// The hits that a smash deals.
    SmashPower,
    /// The hits that a normal ball deals.
    Weight,
    /// The hits that a bullet or an upgrade's effect deals.
    Force,
    /// How long before and after a landing a press still smashes, in milliseconds.
    SmashWindow,
    /// How fast a swerve turns the ball, in degrees a step.
    SwerveTurn,
    /// How fast a swerve drains the meter, in percent a second.
    SwerveDrain,
    /// How far a blast reaches, in bricks.
    BlastReach,
    /// The hits needed to break a plain brick that grows during play.
    Hardness,
    /// The limit on balls in the field.
    Balls,
    /// How many bricks the ball goes through from below on each shot, however hard they are.
    Drill,
    /// The multiplier for a ball upgrade's rule amounts when the player smashes, swerves or
    /// strikes.
    Boost,
    /// How fast a wave of bricks comes down, in units a step.
    Descent,
    /// A guardian's health, in percent of normal.
    GuardianHealth,
    /// The damage that a strike does to a guardian.
    StrikeDamage,
    /// How many more lives than at the start the player can have.
    SpareLives,
    /// How many different upgrades the player can own.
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
    /// Like `Hit`, but only on this side of the target.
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
    /// One second of play has passed.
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
    /// Damages bricks. For every effect with a pattern, the amount is the number of bricks.
    Hit(Pattern),
    /// Gives bricks a status, such as burning.
    Mark(Status, Pattern),
    /// Turns bricks into bombs.
    Plant(Pattern),
    /// Makes bricks take one more hit to break.
    Harden(Pattern),
    /// Armours the underside of bricks.
    Armour(Pattern),
    /// Moves the main ball up through its column, and out at the top.
    Tunnel,
    /// Turns the main ball upward, and adds smash power to it.
    Rebound,
    /// Aims the main ball at the nearest brick.
    Seek,
    Coins,
    /// Throws missiles at the paddle.
    Attack(Missile),
    /// Empties the meter by a percentage.
    Drain,
    /// Adds smash power to the main ball.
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
    /// Returns whether this trigger can happen only when the moves are turned on.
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
    /// Returns whether this effect is useful only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        self == UpgradeEffect::Meter
    }
}

impl Stat {
    /// Returns whether this stat matters only when the moves are turned on.
    pub fn needs_moves(self) -> bool {
        use Stat::*;
        match self {
            SmashPower | SmashWindow | SwerveTurn | StrikeWidth | StrikeDamage | Boost => true,
            // This stat is used only as a drawback, so an upgrade that has it is still useful
            // without the moves.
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
        let is_higher_worse =
            matches!(self, BallSpeed | SwerveDrain | Hardness | Descent | GuardianHealth);
        (by > 0) == is_higher_worse
    }
}

impl Upgrade {
    pub fn is_starting_upgrade(&self) -> bool {
        self.max_copies == 0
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

    /// Returns the trigger of the first rule, if that trigger cannot happen without another
    /// upgrade.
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
        let is_valid_text =
            |text: &String| text.len() <= MAX_TEXT_CHARS && *text == printable(text);
        let is_valid_route =
            |route: &Route| is_valid_text(&route.risk) && route.stats.len() <= 2 * MAX_RULES;
        let is_valid_upgrade = |upgrade: &Upgrade| {
            is_valid_text(&upgrade.id)
                && is_valid_text(&upgrade.name)
                && is_valid_text(&upgrade.text)
                && is_valid_text(&upgrade.drawback)
                && upgrade.fuses.len() <= 2
                && upgrade.stats.len() <= MAX_RULES
                && upgrade.rules.len() <= MAX_RULES
                && upgrade.rules.iter().all(|rule| rule.every > 0)
        };
        self.upgrades.len() <= MAX_UPGRADES
            && self.upgrades.iter().all(is_valid_upgrade)
            && self.routes.len() == levels
            && levels.is_multiple_of(ROUTES_PER_STAGE)
            && self.routes.iter().all(is_valid_route)
            && is_valid_text(&self.options.paddle)
            && self.rules.as_ref().is_none_or(VoyageRules::is_valid)
    }
}
