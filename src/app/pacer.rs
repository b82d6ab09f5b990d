//! The frame rate: a cap where there is no vertical sync, and less quality where frames are slow.

use std::thread;
use std::time::{Duration, Instant};

use super::clock::LONGEST_FRAME;
use crate::store::Quality;

/// The cap, in frames a second, unless the display is seen to set a higher pace.
const USUAL_RATE: f32 = 60.0;
const DISPLAY_RATES: [f32; 9] = [60.0, 75.0, 85.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
/// The first frames run uncapped, to show whether a display is pacing them.
const TRIAL_FRAMES: usize = 24;
/// Quality is judged on this many seconds of frames at a time.
const JUDGING_TIME: f32 = 0.75;
const SLOW_FRAME: f32 = 1.0 / 54.0;

pub struct Pacer {
    last_start: Instant,
    /// When the next frame may start.
    due: Instant,
    /// The least time from frame to frame, once the trial has settled it.
    period: Option<Duration>,
    trial: Vec<f32>,
    governor: Governor,
    resting: bool,
}

impl Pacer {
    pub fn new() -> Pacer {
        let now = Instant::now();
        Pacer {
            last_start: now,
            due: now,
            period: None,
            trial: Vec::new(),
            governor: Governor::default(),
            resting: true,
        }
    }

    /// Sleeps until the frame is due, and returns the seconds since the last one.
    pub fn begin_frame(&mut self) -> f32 {
        thread::sleep(self.due.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_start, now)).as_secs_f32();
        if let Some(period) = self.period {
            // From when it was due, so that oversleeping does not add up.
            self.due = (self.due + period).max(now);
        }
        if std::mem::take(&mut self.resting) {
            return USUAL_RATE.recip();
        }
        self.governor.observe(seconds);
        if self.period.is_none() {
            self.trial.push(seconds);
            self.period = (self.trial.len() == TRIAL_FRAMES)
                .then(|| Duration::from_secs_f32(cap(&self.trial).recip()));
        }
        seconds.min(LONGEST_FRAME)
    }

    /// The loop is about to sleep, so the next gap says nothing of its speed.
    pub fn rest(&mut self) {
        self.resting = true;
    }

    pub fn quality(&self) -> Quality {
        self.governor.quality
    }
}

/// The cap for a machine whose uncapped frames took these times.
fn cap(frames: &[f32]) -> f32 {
    let paced_at = |rate: &f32| {
        frames.iter().filter(|&&seconds| (seconds * rate - 1.0).abs() < 0.04).count() * 3
            >= frames.len() * 2
    };
    // A little above the display's rate, so that the cap never makes a frame miss it.
    DISPLAY_RATES.into_iter().find(paced_at).map_or(USUAL_RATE, |rate| rate * 1.05)
}

/// Steps the quality down while most frames are slow.
struct Governor {
    quality: Quality,
    seconds: f32,
    /// Slow frames less quick ones.
    slowness: i32,
}

impl Default for Governor {
    fn default() -> Governor {
        Governor { quality: Quality::High, seconds: 0.0, slowness: 0 }
    }
}

impl Governor {
    fn observe(&mut self, seconds: f32) {
        self.seconds += seconds.min(2.0 * LONGEST_FRAME);
        self.slowness += if seconds > SLOW_FRAME { 1 } else { -1 };
        if self.seconds >= JUDGING_TIME {
            let lower = if self.quality == Quality::High { Quality::Medium } else { Quality::Low };
            *self = Governor {
                quality: if self.slowness > 0 { lower } else { self.quality },
                ..Governor::default()
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_display_is_not_held_to_sixty() {
        assert!((144.0..160.0).contains(&cap(&[1.0 / 144.0; TRIAL_FRAMES])));
    }

    #[test]
    fn a_loop_with_no_vertical_sync_is_capped_at_sixty() {
        let uneven: Vec<f32> =
            (0..TRIAL_FRAMES).map(|frame| 0.004 + 0.0003 * frame as f32).collect();
        assert_eq!(cap(&uneven), USUAL_RATE);
    }

    #[test]
    fn quality_steps_down_for_slow_frames_and_not_for_a_hitch() {
        let mut governor = Governor::default();
        (0..600).for_each(|frame| governor.observe(if frame % 50 == 0 { 0.5 } else { 1.0 / 60.0 }));
        assert_eq!(governor.quality, Quality::High);
        let mut governor = Governor::default();
        (0..30).for_each(|_| governor.observe(1.0 / 30.0));
        assert_eq!(governor.quality, Quality::Medium);
    }
}
