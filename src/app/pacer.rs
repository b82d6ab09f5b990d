//! The frame rate: a cap where there is no vertical sync, and less quality where frames are slow.

use std::time::Duration;

use super::step_clock::LONGEST_FRAME;
use crate::platform::clock::{Stopwatch, sleep};
use crate::store::Quality;

/// The cap, in frames a second, unless the display is seen to set a higher pace.
const USUAL_RATE: f32 = 60.0;
/// The first frames run uncapped, and the second half of them dawdle for this many seconds.
/// If that makes them no longer, a display is pacing them.
const DAWDLE: f32 = 0.0016;
const TRIAL_FRAMES: usize = 20;
/// With no display to wait for, only software GL takes this many seconds over a frame.
const SOFTWARE_FRAME: f32 = 0.004;
/// Quality is judged on this many seconds of frames at a time.
const JUDGING_TIME: f32 = 0.75;
const SLOW_FRAME: f32 = 1.0 / 54.0;

pub struct Pacer {
    clock: Stopwatch,
    last_start: Duration,
    /// When the next frame may start.
    due: Duration,
    /// The least time from frame to frame, once the trial has settled it.
    period: Option<Duration>,
    trial: Vec<f32>,
    governor: Governor,
    resting: bool,
}

impl Pacer {
    pub fn new() -> Pacer {
        Pacer {
            clock: Stopwatch::start(),
            last_start: Duration::ZERO,
            due: Duration::ZERO,
            period: None,
            trial: Vec::new(),
            governor: Governor::default(),
            resting: true,
        }
    }

    /// Sleeps until the frame is due, and returns the seconds since the last one.
    pub fn begin_frame(&mut self) -> f32 {
        sleep(self.due.saturating_sub(self.clock.elapsed()));
        let now = self.clock.elapsed();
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
            self.run_trial(seconds);
        }
        seconds.min(LONGEST_FRAME)
    }

    fn run_trial(&mut self, seconds: f32) {
        self.trial.push(seconds);
        if self.trial.len() == TRIAL_FRAMES {
            let (rate, quality) = judge(&mut self.trial);
            self.period = Some(Duration::from_secs_f32(rate.recip()));
            self.governor =
                Governor { quality: quality.min(self.quality()), ..Governor::default() };
        } else if self.trial.len() >= TRIAL_FRAMES / 2 {
            sleep(Duration::from_secs_f32(DAWDLE));
        }
    }

    /// The loop is about to sleep or is sharing the machine, so the next gap says nothing of its speed.
    pub fn skip_judging(&mut self) {
        self.resting = true;
    }

    pub fn quality(&self) -> Quality {
        self.governor.quality
    }
}

/// The cap and the best quality for a machine whose trial frames took these times.
fn judge(frames: &mut [f32]) -> (f32, Quality) {
    let (plain, dawdling) = frames.split_at_mut(TRIAL_FRAMES / 2);
    let [plain, dawdling] = [plain, dawdling]
        .map(|half| *half.select_nth_unstable_by(half.len() / 2, f32::total_cmp).1);
    if (dawdling - plain).abs() < DAWDLE / 4.0 {
        // A little above the display's rate, so that the cap never makes a frame miss it.
        ((1.05 / plain).max(USUAL_RATE), Quality::High)
    } else {
        (USUAL_RATE, if plain > SOFTWARE_FRAME { Quality::Medium } else { Quality::High })
    }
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

    fn judged(plain: f32, dawdling: f32) -> (f32, Quality) {
        judge(&mut [[plain; TRIAL_FRAMES / 2], [dawdling; TRIAL_FRAMES / 2]].concat())
    }

    #[test]
    fn a_fast_display_is_not_held_to_sixty() {
        let (rate, quality) = judged(1.0 / 144.0, 1.0 / 144.0);
        assert!((144.0..160.0).contains(&rate) && quality == Quality::High);
    }

    #[test]
    fn a_loop_with_no_vertical_sync_is_capped_at_sixty_however_steady() {
        assert_eq!(judged(0.01, 0.01 + DAWDLE), (USUAL_RATE, Quality::Medium));
        assert_eq!(judged(0.001, 0.001 + DAWDLE), (USUAL_RATE, Quality::High));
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
