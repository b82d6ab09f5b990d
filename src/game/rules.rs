//! The tuning numbers that differ between modes and difficulties, read from `assets/rules.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::lives::MAX_LIVES;
use super::modes::swarm::SwarmTuning;
use super::modes::versus::VersusTuning;
use super::paddle::player::MAX_PLAYERS;
use super::voyage::VoyageTuning;
use super::{MatchRules, Mode, Version};

/// The percentage that is added to `par_allowance` when the moves are turned off.
const NO_MOVES_ALLOWANCE: u32 = 80;
/// The longest time that valid rules can contain.
const MAX_SECONDS: u32 = 3600;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Kids,
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Modern,
    /// Points depend on colour, the speed rises in jumps, and there are no bonuses or combos.
    Classic,
}

/// Lengths are in field pixels, speeds in field pixels a second, times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// A record stores the version separately, so that it can be read even if the other fields have
    /// changed.
    #[serde(skip)]
    pub version: Version,
    /// Paddles on the field at once.
    #[serde(default = "one_player")]
    pub players: u8,
    pub style: Style,
    pub lives: u32,
    pub paddle_width: i32,
    /// The ball's speed at the serve, and its top speed.
    pub ball_speed: (i32, i32),
    /// How long a rally takes to reach top speed.
    pub speed_rise: u32,
    pub bonus_speed: i32,
    #[serde(rename = "help")]
    pub stall_assist: Option<StallAssistDelays>,
    // Version 1 has none of the fields below.
    pub moves: Option<MoveRules>,
    /// Whether a level can be started again.
    #[serde(default)]
    pub retry: bool,
    /// Every level starts with a safety net for at least this many seconds.
    #[serde(default)]
    pub net: u32,
    /// The extra time that is added to every par time and clock, in percent.
    #[serde(default)]
    pub par_allowance: u32,
    /// Whether bad bonuses are left out and effects last twice as long.
    #[serde(default)]
    pub kind_bonuses: bool,
    /// Set in a Versus match, where the second paddle is at the top and plays against the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versus: Option<MatchRules>,
}

fn one_player() -> u8 {
    1
}

/// How many seconds the stall assist waits before it offers a strike: when there is no progress,
/// and when only the last bricks are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StallAssistDelays {
    pub stalled: u32,
    pub last_bricks: u32,
}

/// `assets/rules.toml` says what each number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveRules {
    pub smash: SmashRules,
    pub swerve: SwerveRules,
    pub meter: MeterRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmashRules {
    pub early: u32,
    pub late: u32,
    pub lock: u32,
    pub speed: i32,
    pub power: u8,
    pub reach: i32,
    pub finale: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwerveRules {
    pub turn: i32,
    pub drain: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeterRules {
    pub start: u32,
    pub hit: u32,
    pub smash: u32,
}

/// The contents of `assets/rules.toml`.
#[derive(Deserialize)]
pub(crate) struct RulesFile {
    moves: MoveRules,
    kids: Rules,
    easy: Rules,
    normal: Rules,
    hard: Rules,
    pub classic: Rules,
    pub swarm: SwarmTuning,
    pub voyage: VoyageTuning,
    pub versus: VersusTuning,
}

impl Rules {
    /// The limits of a ball's speed, in pixels a second. The sine table is too coarse for faster
    /// balls.
    pub const MIN_BALL_SPEED: i32 = 60;
    pub const MAX_BALL_SPEED: i32 = 6000;

    /// Returns the rules for a new run.
    pub fn new(mode: Mode, difficulty: Difficulty) -> Rules {
        static FILE: LazyLock<RulesFile> = LazyLock::new(|| {
            crate::assets::parse_built_in(include_str!("../../assets/rules.toml"))
        });
        let file = &*FILE;
        let rules = match difficulty {
            Difficulty::Kids => file.kids,
            Difficulty::Easy => file.easy,
            Difficulty::Normal => file.normal,
            Difficulty::Hard => file.hard,
        };
        let standard = Rules { moves: rules.moves.or(Some(file.moves)), ..rules };
        let traits = mode.traits();
        Rules { retry: traits.can_retry, ..(traits.rules)(standard, file) }
    }

    /// Turns the moves off. Play is slower without them, so par times get longer.
    pub fn without_moves(self) -> Rules {
        let extra_allowance = if self.moves.is_some() { NO_MOVES_ALLOWANCE } else { 0 };
        Rules { moves: None, par_allowance: self.par_allowance + extra_allowance, ..self }
    }

    /// Returns whether a game can run with these numbers, which may come from an untrusted record.
    pub fn is_valid(&self) -> bool {
        // Every field is named, so that adding a field causes a compile error until it is checked
        // here.
        let Rules {
            version: _,
            style: _,
            retry: _,
            kind_bonuses: _,
            players,
            lives,
            paddle_width,
            ball_speed: (start, top),
            speed_rise,
            bonus_speed,
            stall_assist,
            moves,
            net,
            par_allowance,
            versus,
        } = *self;
        let is_valid_time = |seconds: u32| (1..=MAX_SECONDS).contains(&seconds);
        let are_valid_delays = |delays: StallAssistDelays| {
            is_valid_time(delays.stalled) && is_valid_time(delays.last_bricks)
        };
        let is_valid_match = |MatchRules { length, sudden_death, rebuild }| {
            players == 2 && [length, sudden_death, rebuild].into_iter().all(is_valid_time)
        };
        (1..=MAX_PLAYERS).contains(&players.into())
            && (1..=MAX_LIVES).contains(&lives)
            && (20..=280).contains(&paddle_width)
            && (Rules::MIN_BALL_SPEED..=top).contains(&start)
            && top <= Rules::MAX_BALL_SPEED
            && is_valid_time(speed_rise)
            && (10..=1000).contains(&bonus_speed)
            && stall_assist.is_none_or(are_valid_delays)
            && par_allowance <= 1000
            && net <= MAX_SECONDS
            && moves.is_none_or(MoveRules::is_valid)
            && versus.is_none_or(is_valid_match)
    }
}

impl MoveRules {
    fn is_valid(self) -> bool {
        let MoveRules { smash, swerve, meter } = self;
        [smash.early, smash.late, smash.lock].iter().all(|&millis| millis <= 5000)
            && (100..=200).contains(&smash.speed)
            && (0..=600).contains(&smash.reach)
            && smash.power.max(smash.finale) <= 50
            && (0..=90).contains(&swerve.turn)
            && [swerve.drain, meter.start, meter.hit, meter.smash]
                .iter()
                .all(|&percent| percent <= 100)
    }
}
