//! Gamepads on a desktop, which a background thread reads.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod native;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::{PadButton, PadEvent, PadId, Rumble, StickFilter};
use crate::jobs;

/// The callback through which a background thread delivers an event.
type EventCallback = Arc<dyn Fn(PadId, PadEvent) + Send + Sync>;

/// The connected gamepads. If the system's gamepad API is unavailable, there are none.
pub struct Pads {
    events: Receiver<(PadId, PadEvent)>,
    rumbles: Sender<(PadId, Rumble)>,
}

impl Pads {
    /// Starts the background thread, which calls `wake` after each event.
    pub fn start(wake: impl Fn() + Send + Sync + 'static) -> Pads {
        let (event_sender, events) = channel();
        let (rumbles, rumble_requests) = channel();
        let report = Arc::new(move |pad, event| {
            _ = event_sender.send((pad, event));
            wake();
        });
        jobs::spawn("pads", move || native::run(report, &rumble_requests));
        Pads { events, rumbles }
    }

    pub fn poll(&self) -> impl Iterator<Item = (PadId, PadEvent)> {
        self.events.try_iter()
    }

    pub fn rumble(&self, pad: PadId, rumble: Rumble) {
        _ = self.rumbles.send((pad, rumble));
    }
}
