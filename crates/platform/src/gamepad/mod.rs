//! Gamepads, which can be connected and disconnected at any time.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "background.rs")]
mod source;

pub use source::Pads;

/// Pads are numbered from 0, in the order in which they are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// The face buttons are named by position, because manufacturers label them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Start,
    Select,
    /// The left shoulder button.
    Shoulder,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// From -1 at the left to 1, with no dead zone.
    StickX(f32),
    /// From -1 at the bottom to 1.
    StickY(f32),
    Unplugged,
}

/// The vibration effects, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rumble {
    Tap,
    Thud,
    Crash,
}

impl Rumble {
    #[cfg(not(target_family = "wasm"))]
    const ALL: [Rumble; 3] = [Rumble::Tap, Rumble::Thud, Rumble::Crash];

    /// Returns the strengths of the heavy and the light motor, and the duration in milliseconds.
    fn motors(self) -> (u16, u16, u16) {
        match self {
            Rumble::Tap => (0, 0x5000, 40),
            Rumble::Thud => (0x6000, 0x4000, 110),
            Rumble::Crash => (0xc000, 0x6000, 320),
        }
    }
}

/// Drops very small stick movements, so that a stick that jitters at rest does not wake the main
/// loop. It holds the last reported x and y.
#[derive(Default)]
struct StickFilter([f32; 2]);

impl StickFilter {
    const MIN_MOVEMENT: f32 = 0.015;

    fn accepts(&mut self, event: PadEvent) -> bool {
        let (last, tilt) = match event {
            PadEvent::StickX(tilt) => (&mut self.0[0], tilt),
            PadEvent::StickY(tilt) => (&mut self.0[1], tilt),
            _ => return true,
        };
        let has_moved = (tilt - *last).abs() >= StickFilter::MIN_MOVEMENT;
        if has_moved {
            *last = tilt;
        }
        has_moved
    }
}
