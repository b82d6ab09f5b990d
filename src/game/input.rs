//! All that a player, the autoplayer or a replay can tell the game in one step.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::units::{FIELD, UNITS_PER_PIXEL};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub steer: Steer,
    /// A fresh press: it serves, smashes, or skips a wait. With no moves it also fires a strike.
    pub fire: bool,
    /// Held, it swerves. Tapped, it fires a strike.
    pub swerve: bool,
    /// A fresh press: it starts the level again.
    pub retry: bool,
    /// Between the levels of a voyage: the index of an upgrade on offer, or of a way on.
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

/// The settings that change the simulation. They travel with the input, so that
/// a change in the middle of a run is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aids {
    /// Strikes are offered when a level stalls.
    pub help: bool,
    pub wide_paddle: bool,
    pub auto_serve: bool,
    /// A smash has twice the time.
    #[serde(default)]
    pub wide_timing: bool,
    /// In percent, for keys and sticks.
    pub paddle_speed: u8,
}

impl Aids {
    pub const PADDLE_SPEEDS: RangeInclusive<u8> = 50..=150;
    pub const USUAL: Aids = Aids {
        help: true,
        wide_paddle: false,
        auto_serve: false,
        wide_timing: false,
        paddle_speed: 100,
    };
}

impl Default for Aids {
    fn default() -> Aids {
        Aids::USUAL
    }
}

impl Steer {
    pub(super) const POINTER_UNITS: i32 = UNITS_PER_PIXEL / 4;

    /// Points at `x`, in units.
    pub fn point_at(x: i32) -> Steer {
        Steer::Pointer((x.clamp(0, FIELD.w) / Steer::POINTER_UNITS) as u16)
    }
}
