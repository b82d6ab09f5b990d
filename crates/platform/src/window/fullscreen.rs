//! Keeps the game's fullscreen setting in sync with the window's real state.

use std::time::Duration;

use crate::clock::Stopwatch;

pub struct Fullscreen {
    /// The state that the game shows to the player.
    shown: bool,
    /// Runs from a request until the system has carried it out.
    waiting: Option<Stopwatch>,
    /// A request that takes longer than this has been refused.
    timeout: Duration,
}

impl Fullscreen {
    /// Starts tracking a window that has just been asked to enter the state `shown`.
    pub fn new(shown: bool, timeout: Duration) -> Fullscreen {
        Fullscreen { shown, waiting: Some(Stopwatch::start()), timeout }
    }

    /// Records the state that the game wants. Returns whether the system must be asked to change.
    pub fn request(&mut self, wanted: bool) -> bool {
        let is_change = wanted != self.shown;
        if is_change {
            *self = Fullscreen::new(wanted, self.timeout);
        }
        is_change
    }

    /// Records the real state, if it is known. Returns that state if the game must correct what it
    /// shows.
    pub fn observe(&mut self, real: Option<bool>) -> Option<bool> {
        // Keep waiting even if the states match, because an earlier request may still be in
        // progress.
        self.waiting.take_if(|since| since.elapsed() >= self.timeout);
        let real = real.filter(|&real| real != self.shown && !self.is_waiting())?;
        self.shown = real;
        Some(real)
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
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
