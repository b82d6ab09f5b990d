//! Everything that a player, the autoplayer or a replay can tell the game in one step.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::units::{FIELD, UNITS_PER_PIXEL};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub steer: Steer,
    /// True only in the step of the press. It serves, smashes, or skips a wait. With the moves
    /// turned off, it also fires a strike.
    pub fire: bool,
    /// True while the button is down. Holding it swerves the ball, and tapping it fires a strike.
    pub swerve: bool,
    /// True only in the step of the press. It restarts the level.
    pub retry: bool,
    /// Between the levels of a voyage: the code of a [`Choice`](super::voyage::Choice).
    pub choice: Option<u8>,
    pub aids: Aids,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steer {
    #[default]
    Still,
    Left,
    Right,
    /// A stick's tilt, from -127 to 127.
    Stick(i8),
    /// Where the paddle's centre should be, in quarters of a field pixel.
    Pointer(u16),
}

/// The settings that change the simulation. They are part of each `Input`, so that a change in the
/// middle of a run is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aids {
    /// Whether the stall assist offers strikes.
    #[serde(rename = "help")]
    pub stall_assist: bool,
    pub wide_paddle: bool,
    pub auto_serve: bool,
    /// Whether the timing window for a smash is doubled.
    #[serde(default)]
    pub wide_timing: bool,
    /// The paddle's speed with keys and sticks, in percent.
    pub paddle_speed: u8,
}

impl Aids {
    pub const PADDLE_SPEED_RANGE: RangeInclusive<u8> = 50..=150;
    pub const DEFAULT: Aids = Aids {
        stall_assist: true,
        wide_paddle: false,
        auto_serve: false,
        wide_timing: false,
        paddle_speed: 100,
    };
}

impl Default for Aids {
    fn default() -> Aids {
        Aids::DEFAULT
    }
}

impl Steer {
    pub(crate) const POINTER_UNITS: i32 = UNITS_PER_PIXEL / 4;

    /// Returns the pointer input that puts the paddle's centre at `x`, which is in units.
    pub fn point_at(x: i32) -> Steer {
        Steer::Pointer((x.clamp(0, FIELD.w) / Steer::POINTER_UNITS) as u16)
    }
}
