//! Pads that a thread reads.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod native;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::{PadButton, PadEvent, PadId, Rumble, Steady};
use crate::platform::jobs;

/// How the background hands over an event.
type Report = Arc<dyn Fn(PadId, PadEvent) + Send + Sync>;

/// If the system cannot tell us of any pads, there are none.
pub struct Pads {
    events: Receiver<(PadId, PadEvent)>,
    rumbles: Sender<(PadId, Rumble)>,
}

impl Pads {
    /// `ring` is called after each event.
    pub fn start(ring: impl Fn() + Send + Sync + 'static) -> Pads {
        let ((report, events), (rumbles, asked)) = (channel(), channel());
        let report = Arc::new(move |pad, event| {
            _ = report.send((pad, event));
            ring();
        });
        jobs::spawn("pads", move || native::serve(report, &asked));
        Pads { events, rumbles }
    }

    pub fn poll(&self) -> impl Iterator<Item = (PadId, PadEvent)> {
        self.events.try_iter()
    }

    pub fn rumble(&self, pad: PadId, rumble: Rumble) {
        _ = self.rumbles.send((pad, rumble));
    }
}
