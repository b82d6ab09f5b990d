//! The time of day, the time zone and elapsed time.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

/// Microseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u64);

/// Measures elapsed time. It replaces `Instant`, which does not work in a browser.
pub struct Stopwatch(Duration);

pub fn now() -> Timestamp {
    cfg_select! {
        target_family = "wasm" => Timestamp(super::browser::call("now", ()).unwrap_or_default()),
        _ => SystemTime::now().into(),
    }
}

/// Returns how far the player's clock was ahead of UTC at an instant.
pub fn local_offset(instant: jiff::Timestamp) -> Offset {
    cfg_select! {
        target_family = "wasm" => {
            let seconds = super::browser::call("utcOffset", instant.as_second()).unwrap_or(0);
            Offset::from_seconds(seconds).unwrap_or(Offset::UTC)
        }
        _ => jiff::tz::TimeZone::system().to_offset(instant),
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Timestamp {
        Timestamp(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as u64))
    }
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(uptime())
    }

    pub fn elapsed(&self) -> Duration {
        uptime().saturating_sub(self.0)
    }
}

fn uptime() -> Duration {
    cfg_select! {
        target_family = "wasm" => Duration::from_secs_f64(super::browser::carom_uptime() / 1000.0),
        _ => {
            static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
            START.get_or_init(std::time::Instant::now).elapsed()
        }
    }
}

/// Blocks this thread. In a browser it does nothing, because a page cannot block and the browser
/// paces its frames.
pub fn sleep(duration: Duration) {
    if super::HAS_THREADS {
        std::thread::sleep(duration);
    }
}
