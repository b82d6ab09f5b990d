//! Limits the frame rate to suit the display, and lowers the graphics quality when frames are slow.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::step_clock::LONGEST_FRAME_SECONDS;
use crate::draw::Quality;
use crate::platform::clock::{Stopwatch, sleep};
use crate::platform::window::WindowEvent;

/// The frame rate to use if the display reports none, or one outside `PLAUSIBLE_RATES`.
const DEFAULT_RATE: f32 = 60.0;
const PLAUSIBLE_RATES: RangeInclusive<f32> = 20.0..=1000.0;
/// The frame rate cap is the display's rate times this, so that the cap never makes a frame miss
/// its vertical sync.
const HEADROOM: f32 = 1.05;
/// A frame is slow if its rate is below this fraction of the target rate. The target is
/// `DEFAULT_RATE`, or the cap if that is lower.
const SLOW_FRACTION: f32 = 0.9;
/// The quality is chosen again after each sample of this many seconds of frames.
const SAMPLE_SECONDS: f32 = 0.75;
/// The least and the greatest number of good samples to wait for before trying a higher quality.
const SAMPLES_BEFORE_RAISING: RangeInclusive<u32> = 5..=320;

pub struct Pacer {
    clock: Stopwatch,
    /// When the last frame started.
    last_start: Duration,
    /// When the next frame may start.
    due: Duration,
    governor: QualityGovernor,
    /// Whether the time until the next frame shows how fast drawing is. See `ignore_next_gap`.
    should_measure_next_gap: bool,
}

impl Pacer {
    /// Software rendering is limited to medium quality, because high quality would keep the
    /// processor fully busy.
    pub fn new(draws_in_software: bool) -> Pacer {
        let best = if draws_in_software { Quality::Medium } else { Quality::High };
        Pacer {
            clock: Stopwatch::start(),
            last_start: Duration::ZERO,
            due: Duration::ZERO,
            governor: QualityGovernor::new(best),
            should_measure_next_gap: false,
        }
    }

    /// Sleeps until the frame is due, unless a key has been pressed. Returns the seconds since the
    /// last frame.
    pub fn begin_frame(&mut self, events: &[WindowEvent], refresh_rate: Option<f32>) -> f32 {
        if !events.iter().any(WindowEvent::is_key_press) {
            sleep(self.until_next_frame());
        }
        let now = self.clock.elapsed();
        let cap = frame_rate_cap(refresh_rate);
        let seconds = (now - self.last_start).as_secs_f32();
        self.last_start = now;
        // Count from when this frame was due, so that oversleeping does not add up.
        self.due = (self.due.min(now) + Duration::from_secs_f32(cap.recip())).max(now);
        if !self.should_measure_next_gap {
            self.should_measure_next_gap = true;
            return cap.recip();
        }
        self.governor.observe(seconds, cap.min(DEFAULT_RATE));
        seconds.min(LONGEST_FRAME_SECONDS)
    }

    pub fn until_next_frame(&self) -> Duration {
        self.due.saturating_sub(self.clock.elapsed())
    }

    /// Treats the next frame as being on time. Call this when the loop is about to sleep or
    /// background work is running, since the time until the next frame then says nothing about how
    /// fast drawing is.
    pub fn ignore_next_gap(&mut self) {
        self.should_measure_next_gap = false;
    }

    pub fn quality(&self) -> Quality {
        self.governor.quality
    }
}

fn frame_rate_cap(refresh_rate: Option<f32>) -> f32 {
    refresh_rate
        .filter(|rate| PLAUSIBLE_RATES.contains(rate))
        .map_or(DEFAULT_RATE, |rate| rate * HEADROOM)
}

/// Lowers the quality while most frames are slow, and tries raising it after a run of fast ones.
struct QualityGovernor {
    quality: Quality,
    /// The highest quality that may be chosen.
    best: Quality,
    /// The length of the current sample so far.
    seconds: f32,
    /// The slow frames in the current sample, minus the fast ones.
    slow_frame_excess: i32,
    /// The number of samples in a row in which most frames were on time.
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
        let is_slow = seconds * wanted_rate * SLOW_FRACTION > 1.0;
        self.slow_frame_excess += if is_slow { 1 } else { -1 };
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

    /// Simulates `seconds` of frames at the rate that `rate_at` gives for each quality. Returns how
    /// often the quality changed.
    fn run(
        governor: &mut QualityGovernor,
        mut seconds: f32,
        rate_at: impl Fn(Quality) -> f32,
    ) -> u32 {
        let mut changes = 0;
        while seconds > 0.0 {
            let before = governor.quality;
            governor.observe(rate_at(before).recip(), DEFAULT_RATE);
            seconds -= rate_at(before).recip();
            changes += u32::from(governor.quality != before);
        }
        changes
    }

    #[test]
    fn the_frame_rate_cap_follows_the_displays_refresh_rate() {
        assert!((144.0..160.0).contains(&frame_rate_cap(Some(144.0))));
        assert_eq!([None, Some(0.0), Some(f32::NAN)].map(frame_rate_cap), [DEFAULT_RATE; 3]);
    }

    #[test]
    fn an_occasional_slow_frame_does_not_lower_the_quality() {
        let mut governor = QualityGovernor::new(Quality::High);
        for frame in 0..600 {
            governor.observe(if frame % 50 == 0 { 0.5 } else { 1.0 / 60.0 }, DEFAULT_RATE);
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
