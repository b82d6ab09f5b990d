//! Keeps the game's fullscreen setting in sync with the window's real state.

use std::time::Duration;

use crate::clock::Stopwatch;

pub struct Fullscreen {
    /// Whether the game's setting says that the window is fullscreen.
    setting: bool,
    /// The time since the last request. It is `None` once `timeout` has passed.
    since_request: Option<Stopwatch>,
    /// A request that has had no effect after this long counts as refused.
    timeout: Duration,
}

impl Fullscreen {
    /// Starts tracking a window that has just been asked to enter the state `setting`.
    pub fn new(setting: bool, timeout: Duration) -> Fullscreen {
        Fullscreen { setting, since_request: Some(Stopwatch::start()), timeout }
    }

    /// Records the state that the game wants. Returns whether the system must be asked to change.
    pub fn request(&mut self, wanted: bool) -> bool {
        let is_change = wanted != self.setting;
        if is_change {
            *self = Fullscreen::new(wanted, self.timeout);
        }
        is_change
    }

    /// Records the window's real state, if it is known. Returns that state if the game must change
    /// its setting to match.
    pub fn observe(&mut self, real: Option<bool>) -> Option<bool> {
        // Keep waiting even if the states match, because an earlier request may still be in
        // progress.
        if self.since_request.as_ref().is_some_and(|since| since.elapsed() >= self.timeout) {
            self.since_request = None;
        }
        let real = real?;
        if real == self.setting || self.is_waiting() {
            return None;
        }
        self.setting = real;
        Some(real)
    }

    pub fn is_waiting(&self) -> bool {
        self.since_request.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_reported_once_and_causes_no_further_request() {
        let mut fullscreen = Fullscreen::new(false, Duration::ZERO);
        assert!(fullscreen.request(true));
        assert_eq!(fullscreen.observe(None), None);
        assert_eq!(fullscreen.observe(Some(false)), Some(false));
        assert!(!fullscreen.request(false));
        assert_eq!(fullscreen.observe(Some(false)), None);
    }

    #[test]
    fn a_slow_response_is_not_treated_as_a_refusal() {
        let mut fullscreen = Fullscreen::new(false, Duration::MAX);
        assert!(fullscreen.request(true));
        assert_eq!(fullscreen.observe(Some(false)), None);
    }
}
