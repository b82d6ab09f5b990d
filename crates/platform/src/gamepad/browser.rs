//! Gamepads in a browser, which are polled every frame.

use std::collections::BTreeMap;

use super::{PadButton, PadEvent, PadId, Rumble, StickFilter};
use crate::browser;

/// Each button's index in the Gamepad API's standard mapping.
const BUTTONS: [(u32, PadButton); 11] = {
    use PadButton::*;
    [
        (0, South),
        (1, East),
        (2, West),
        (3, North),
        (4, Shoulder),
        (8, Select),
        (9, Start),
        (12, Up),
        (13, Down),
        (14, Left),
        (15, Right),
    ]
};

/// The state of each gamepad: a bit for each button that is down, and the stick's filter.
pub struct Pads(BTreeMap<usize, (u32, StickFilter)>);

impl Pads {
    pub fn start(_wake: impl Fn()) -> Pads {
        Pads(BTreeMap::new())
    }

    pub fn poll(&mut self) -> impl Iterator<Item = (PadId, PadEvent)> {
        let mut previous = std::mem::take(&mut self.0);
        let mut events = Vec::new();
        let pads: Vec<(usize, u32, f32, f32)> = browser::call("pads", ()).unwrap_or_default();
        for (pad, down_bits, x, y) in pads {
            let (previous_bits, mut stick_filter) = previous.remove(&pad).unwrap_or_default();
            let changed =
                BUTTONS.into_iter().filter(|(bit, _)| (down_bits ^ previous_bits) >> bit & 1 == 1);
            let buttons = changed.map(|(bit, button)| {
                if down_bits >> bit & 1 == 1 {
                    PadEvent::Pressed(button)
                } else {
                    PadEvent::Released(button)
                }
            });
            for event in buttons.chain([PadEvent::StickX(x), PadEvent::StickY(-y)]) {
                if stick_filter.accepts(event) {
                    events.push((PadId(pad), event));
                }
            }
            self.0.insert(pad, (down_bits, stick_filter));
        }
        let unplugged = previous.into_keys().map(|pad| (PadId(pad), PadEvent::Unplugged));
        events.into_iter().chain(unplugged)
    }

    pub fn rumble(&self, PadId(pad): PadId, rumble: Rumble) {
        browser::notify("rumble", (pad, rumble.motors()));
    }
}
