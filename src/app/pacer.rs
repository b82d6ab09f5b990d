//! The frame rate and the quality, which follow the display and the load.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::step_clock::LONGEST_FRAME_SECONDS;
use crate::draw::Quality;
use crate::platform::clock::{Stopwatch, sleep};
use crate::platform::window::WindowEvent;

/// The frame rate to use if the display reports none, or an unlikely one.
const USUAL_RATE: f32 = 60.0;
const LIKELY_RATES: RangeInclusive<f32> = 20.0..=1000.0;
/// The cap is this much above a display's rate, so that it never makes a frame miss its vertical sync.
const HEADROOM: f32 = 1.05;
/// A frame is slow if its rate is below this fraction of the usual rate, or of the display's if
/// that is lower.
const SLOW_FRACTION: f32 = 0.9;
/// The quality is chosen again after each sample of this many seconds of frames.
const SAMPLE_SECONDS: f32 = 0.75;
/// The limits of how many good samples it takes before a higher quality is tried.
const SAMPLES_BEFORE_RAISING: RangeInclusive<u32> = 5..=320;

pub struct Pacer {
    clock: Stopwatch,
    last_start: Duration,
    /// When the next frame may start.
    due: Duration,
    governor: QualityGovernor,
    measures_next_gap: bool,
}

impl Pacer {
    /// Software rendering stops at medium quality, because the highest would keep the processor fully busy.
    pub fn new(draws_in_software: bool) -> Pacer {
        let best = if draws_in_software { Quality::Medium } else { Quality::High };
        Pacer {
            clock: Stopwatch::start(),
            last_start: Duration::ZERO,
            due: Duration::ZERO,
            governor: QualityGovernor::new(best),
            measures_next_gap: false,
        }
    }

    /// Sleeps until the frame is due, unless a key has been pressed. Returns the seconds since the last one.
    pub fn begin_frame(&mut self, events: &[WindowEvent], refresh_rate: Option<f32>) -> f32 {
        if !events.iter().any(WindowEvent::is_key_press) {
            sleep(self.until_next_frame());
        }
        let now = self.clock.elapsed();
        let cap = cap_for(refresh_rate);
        let seconds = (now - std::mem::replace(&mut self.last_start, now)).as_secs_f32();
        // Count from when this frame was due, so that oversleeping does not add up.
        self.due = (self.due.min(now) + Duration::from_secs_f32(cap.recip())).max(now);
        if !std::mem::replace(&mut self.measures_next_gap, true) {
            return cap.recip();
        }
        self.governor.observe(seconds, cap.min(USUAL_RATE));
        seconds.min(LONGEST_FRAME_SECONDS)
    }

    pub fn until_next_frame(&self) -> Duration {
        self.due.saturating_sub(self.clock.elapsed())
    }

    /// Call when the loop is about to sleep or background work is running, since the time until
    /// the next frame then says nothing about how fast drawing is.
    pub fn ignore_next_gap(&mut self) {
        self.measures_next_gap = false;
    }

    pub fn quality(&self) -> Quality {
        self.governor.quality
    }
}

fn cap_for(refresh_rate: Option<f32>) -> f32 {
    refresh_rate
        .filter(|rate| LIKELY_RATES.contains(rate))
        .map_or(USUAL_RATE, |rate| rate * HEADROOM)
}

/// Lowers the quality while most frames are slow, and tries raising it after a run of fast ones.
struct QualityGovernor {
    quality: Quality,
    best: Quality,
    /// The length of the current sample so far.
    seconds: f32,
    /// The slow frames in the current sample, minus the fast ones.
    slow_frame_excess: i32,
    good_samples: u32,
    /// This doubles whenever a higher quality proves too slow, so that the picture does not keep changing.
    samples_before_raising: u32,
    has_just_raised: bool,
}

impl QualityGovernor {
    fn new(best: Quality) -> QualityGovernor {
        QualityGovernor {
            quality: best,
            best,
            seconds: 0.0,
            slow_frame_excess: 0,
            good_samples: 0,
            samples_before_raising: *SAMPLES_BEFORE_RAISING.start(),
            has_just_raised: false,
        }
    }

    fn observe(&mut self, seconds: f32, wanted_rate: f32) {
        self.seconds += seconds.min(2.0 * LONGEST_FRAME_SECONDS);
        self.slow_frame_excess += if seconds * wanted_rate * SLOW_FRACTION > 1.0 { 1 } else { -1 };
        if self.seconds < SAMPLE_SECONDS {
            return;
        }
        self.good_samples += 1;
        if self.slow_frame_excess > 0 {
            let samples_before_raising = if self.has_just_raised {
                2 * self.samples_before_raising
            } else {
                *SAMPLES_BEFORE_RAISING.start()
            };
            self.samples_before_raising = samples_before_raising.min(*SAMPLES_BEFORE_RAISING.end());
            self.quality =
                if self.quality == Quality::High { Quality::Medium } else { Quality::Low };
            self.good_samples = 0;
            self.has_just_raised = false;
        } else if self.good_samples >= self.samples_before_raising {
            self.has_just_raised = self.quality < self.best;
            self.quality = if self.quality == Quality::Low { Quality::Medium } else { self.best };
            self.good_samples = 0;
        }
        self.seconds = 0.0;
        self.slow_frame_excess = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs for so many seconds, and returns how often the quality changed.
    fn run(
        governor: &mut QualityGovernor,
        mut seconds: f32,
        rate_at: impl Fn(Quality) -> f32,
    ) -> u32 {
        let mut changes = 0;
        while seconds > 0.0 {
            let before = governor.quality;
            governor.observe(rate_at(before).recip(), USUAL_RATE);
            seconds -= rate_at(before).recip();
            changes += u32::from(governor.quality != before);
        }
        changes
    }

    #[test]
    fn the_cap_follows_the_display() {
        assert!((144.0..160.0).contains(&cap_for(Some(144.0))));
        assert_eq!([None, Some(0.0), Some(f32::NAN)].map(cap_for), [USUAL_RATE; 3]);
    }

    #[test]
    fn an_occasional_slow_frame_does_not_lower_the_quality() {
        let mut governor = QualityGovernor::new(Quality::High);
        for frame in 0..600 {
            governor.observe(if frame % 50 == 0 { 0.5 } else { 1.0 / 60.0 }, USUAL_RATE);
            assert_eq!(governor.quality, Quality::High);
        }
    }

    #[test]
    fn quality_steps_down_under_load_and_back_up_after_it() {
        for best in [Quality::High, Quality::Medium] {
            let mut governor = QualityGovernor::new(best);
            run(&mut governor, 2.0, |_| 30.0);
            assert_eq!(governor.quality, Quality::Low);
            run(&mut governor, 10.0, |_| 60.0);
            assert_eq!(governor.quality, best);
        }
    }

    #[test]
    fn a_quality_that_is_too_slow_is_tried_ever_more_rarely() {
        let mut governor = QualityGovernor::new(Quality::High);
        let rate_at = |quality| if quality == Quality::High { 40.0 } else { 60.0 };
        run(&mut governor, 300.0, rate_at);
        assert!((2..=4).contains(&run(&mut governor, 480.0, rate_at)));
    }
}
