//! Waking the loop from other threads, and after a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::platform::jobs;

/// miniquad sleeps through a call that comes just before it lies down, so the call is repeated:
/// after this long, and then ever more rarely.
const CALL_AGAIN: Duration = Duration::from_millis(1);
const NEVER: Duration = Duration::MAX;

/// Asks the loop to run a frame.
pub type Wake = Box<dyn Fn() + Send>;

/// Wakes the loop if it is asleep, and keeps it from falling asleep before its next frame.
#[derive(Clone)]
pub struct Doorbell {
    rung: Arc<AtomicBool>,
    asleep: Arc<AtomicBool>,
    /// `None` where the loop cannot be woken.
    alarm: Option<Sender<Duration>>,
}

impl Doorbell {
    pub fn new(wake: Option<Wake>) -> Doorbell {
        Doorbell { rung: Arc::default(), asleep: Arc::default(), alarm: wake.map(start_alarm) }
    }

    pub fn can_wake(&self) -> bool {
        self.alarm.is_some()
    }

    pub fn ring(&self) {
        self.rung.store(true, SeqCst);
        if self.asleep.load(SeqCst) {
            self.wake_after(Duration::ZERO);
        }
    }

    pub fn wake_after(&self, wait: Duration) {
        self.alarm.iter().for_each(|alarm| _ = alarm.send(wait));
    }

    /// Call at the start of a frame. Tells whether the loop was asleep, or the bell has rung.
    pub fn answer(&self) -> bool {
        self.wake_after(NEVER);
        self.asleep.swap(false, SeqCst) | self.rung.swap(false, SeqCst)
    }

    /// Tells whether the loop may sleep.
    pub fn fall_asleep(&self) -> bool {
        self.asleep.store(true, SeqCst);
        !self.rung.load(SeqCst)
    }
}

/// Each wait that is sent replaces the last.
fn start_alarm(wake: Wake) -> Sender<Duration> {
    let (sender, waits) = channel();
    jobs::spawn("alarm", move || {
        let (mut wait, mut again) = (NEVER, CALL_AGAIN);
        loop {
            (wait, again) = match waits.recv_timeout(wait) {
                Ok(wait) => (wait, CALL_AGAIN),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake();
                    (again, again.saturating_mul(2))
                }
            };
        }
    });
    sender
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_sleeps_through_one_call_gets_another() {
        let (caller, calls) = channel();
        let doorbell = Doorbell::new(Some(Box::new(move || _ = caller.send(()))));
        assert!(doorbell.fall_asleep());
        doorbell.ring();
        for _ in 0..3 {
            assert_eq!(calls.recv_timeout(Duration::from_secs(60)), Ok(()));
        }
    }

    #[test]
    fn a_ring_during_a_frame_keeps_the_loop_awake_for_one_more() {
        let doorbell = Doorbell::new(None);
        doorbell.ring();
        assert!(!doorbell.fall_asleep());
        assert!(doorbell.answer() && doorbell.fall_asleep());
    }
}
