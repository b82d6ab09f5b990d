//! Wakes the main loop from other threads, or after a delay.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::jobs;

/// miniquad misses a wake-up that arrives just before it goes to sleep, so the wake-up is repeated.
/// The first repeat comes after this delay, and the delay then doubles each time.
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(1);
const NEVER: Duration = Duration::MAX;

/// Asks the loop to run a frame.
pub type WakeFn = Box<dyn Fn() + Send>;

/// Wakes the loop if it is asleep, and keeps it from falling asleep before its next frame.
#[derive(Clone)]
pub struct Waker {
    wake_requested: Arc<AtomicBool>,
    asleep: Arc<AtomicBool>,
    /// Sends delays to the timer thread. It is `None` on a system where the loop cannot be woken.
    timer: Option<Sender<Duration>>,
}

impl Waker {
    pub fn new(wake_fn: Option<WakeFn>) -> Waker {
        Waker {
            wake_requested: Arc::default(),
            asleep: Arc::default(),
            timer: wake_fn.map(start_timer),
        }
    }

    pub fn can_wake(&self) -> bool {
        self.timer.is_some()
    }

    pub fn wake(&self) {
        self.wake_requested.store(true, SeqCst);
        if self.asleep.load(SeqCst) {
            self.wake_after(Duration::ZERO);
        }
    }

    pub fn wake_after(&self, wait: Duration) {
        if let Some(timer) = &self.timer {
            _ = timer.send(wait);
        }
    }

    /// Cancels the timer at the start of a frame. Returns whether the loop was asleep or a wake-up
    /// was requested.
    pub fn begin_frame(&self) -> bool {
        self.wake_after(NEVER);
        let was_asleep = self.asleep.swap(false, SeqCst);
        let was_wake_requested = self.wake_requested.swap(false, SeqCst);
        was_asleep || was_wake_requested
    }

    /// Marks the loop as asleep. Returns false if a wake-up is pending, in which case it must not
    /// sleep.
    pub fn try_sleep(&self) -> bool {
        self.asleep.store(true, SeqCst);
        !self.wake_requested.load(SeqCst)
    }
}

/// Starts the thread that calls `wake_fn` after a delay. Each delay that is sent replaces the previous
/// one.
fn start_timer(wake_fn: WakeFn) -> Sender<Duration> {
    let (sender, waits) = channel();
    jobs::spawn("alarm", move || {
        let mut wait = NEVER;
        let mut retry_delay = FIRST_RETRY_DELAY;
        loop {
            match waits.recv_timeout(wait) {
                Ok(new_wait) => {
                    wait = new_wait;
                    retry_delay = FIRST_RETRY_DELAY;
                }
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake_fn();
                    wait = retry_delay;
                    retry_delay = retry_delay.saturating_mul(2);
                }
            }
        }
    });
    sender
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_wake_up_is_repeated() {
        let (caller, calls) = channel();
        let waker = Waker::new(Some(Box::new(move || _ = caller.send(()))));
        assert!(waker.try_sleep());
        waker.wake();
        for _ in 0..3 {
            assert_eq!(calls.recv_timeout(Duration::from_secs(60)), Ok(()));
        }
    }

    #[test]
    fn a_wake_up_during_a_frame_keeps_the_loop_awake_for_one_more() {
        let waker = Waker::new(None);
        waker.wake();
        assert!(!waker.try_sleep());
        assert!(waker.begin_frame());
        assert!(waker.try_sleep());
    }
}
