//! Gamepads, which may come and go.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "background.rs")]
mod source;

pub use source::Pads;

/// Pads are numbered from 0, as they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// The face buttons go by where they are, since makers disagree on their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Start,
    Select,
    /// The left one.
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

/// From the lightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rumble {
    Tap,
    Thud,
    Crash,
}

impl Rumble {
    #[cfg(not(target_family = "wasm"))]
    const ALL: [Rumble; 3] = [Rumble::Tap, Rumble::Thud, Rumble::Crash];

    /// The strengths of the heavy and the light motor, and the milliseconds that they run.
    fn motors(self) -> (u16, u16, u16) {
        match self {
            Rumble::Tap => (0, 0x5000, 40),
            Rumble::Thud => (0x6000, 0x4000, 110),
            Rumble::Crash => (0xc000, 0x6000, 320),
        }
    }
}

/// Lets a stick's event through only once it has really moved, so that one that jitters at rest wakes nobody.
#[derive(Default)]
struct Steady([f32; 2]);

impl Steady {
    const LEAST_MOVE: f32 = 0.015;

    fn passes(&mut self, event: PadEvent) -> bool {
        let (last, tilt) = match event {
            PadEvent::StickX(tilt) => (&mut self.0[0], tilt),
            PadEvent::StickY(tilt) => (&mut self.0[1], tilt),
            _ => return true,
        };
        let has_moved = (tilt - *last).abs() >= Steady::LEAST_MOVE;
        if has_moved {
            *last = tilt;
        }
        has_moved
    }
}
