//! The browser's pads, which are looked at in each frame.

use std::collections::BTreeMap;

use super::{PadButton, PadEvent, PadId, Rumble, Steady};
use crate::platform::browser;

/// By their numbers in the standard mapping.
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

/// For each pad, a bit for each button that is down.
pub struct Pads(BTreeMap<usize, (u32, Steady)>);

impl Pads {
    pub fn start(_ring: impl Fn()) -> Pads {
        Pads(BTreeMap::new())
    }

    pub fn poll(&mut self) -> impl Iterator<Item = (PadId, PadEvent)> {
        let (mut before, mut events) = (std::mem::take(&mut self.0), Vec::new());
        let pads: Vec<(usize, u32, f32, f32)> = browser::ask("pads", ()).unwrap_or_default();
        for (pad, down, x, y) in pads {
            let (was_down, mut steady) = before.remove(&pad).unwrap_or_default();
            let changed = BUTTONS.into_iter().filter(|(bit, _)| (down ^ was_down) >> bit & 1 == 1);
            let buttons = changed.map(|(bit, button)| {
                if down >> bit & 1 == 1 {
                    PadEvent::Pressed(button)
                } else {
                    PadEvent::Released(button)
                }
            });
            let all = buttons.chain([PadEvent::StickX(x), PadEvent::StickY(-y)]);
            events
                .extend(all.filter(|&event| steady.passes(event)).map(|event| (PadId(pad), event)));
            self.0.insert(pad, (down, steady));
        }
        events.into_iter().chain(before.into_keys().map(|pad| (PadId(pad), PadEvent::Unplugged)))
    }

    pub fn rumble(&self, PadId(pad): PadId, rumble: Rumble) {
        browser::tell("rumble", (pad, rumble.motors()));
    }
}
