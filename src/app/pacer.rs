//! The frame rate and the quality, which follow the display and the load.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::step_clock::LONGEST_FRAME;
use crate::platform::clock::{Stopwatch, sleep};
use crate::platform::window::WindowEvent;
use crate::store::Quality;

/// Frames a second, for a display that does not tell or tells nonsense.
const USUAL_RATE: f32 = 60.0;
const LIKELY_RATES: RangeInclusive<f32> = 20.0..=1000.0;
/// The cap is this much above a display's rate, so that it never makes a frame miss its vertical sync.
const HEADROOM: f32 = 1.05;
/// A frame is slow if it comes at less than this much of the usual rate, or of a slower display's.
const SLOW: f32 = 0.9;
/// Quality is judged on this many seconds of frames at a time.
const JUDGING_TIME: f32 = 0.75;
/// The least and the most good spells after which a higher quality is tried.
const PATIENCE: RangeInclusive<u32> = 5..=320;

pub struct Pacer {
    clock: Stopwatch,
    last_start: Duration,
    /// When the next frame may start.
    due: Duration,
    governor: Governor,
    is_judging: bool,
}

impl Pacer {
    /// A processor that draws the highest quality in time would still have no rest.
    pub fn new(draws_in_software: bool) -> Pacer {
        let best = if draws_in_software { Quality::Medium } else { Quality::High };
        Pacer {
            clock: Stopwatch::start(),
            last_start: Duration::ZERO,
            due: Duration::ZERO,
            governor: Governor::new(best),
            is_judging: false,
        }
    }

    /// Sleeps until the frame is due, unless it has a key's press to answer. Returns the seconds since the last one.
    pub fn begin_frame(&mut self, events: &[WindowEvent], refresh_rate: Option<f32>) -> f32 {
        if !events.iter().any(WindowEvent::is_key_press) {
            sleep(self.until_next_frame());
        }
        let (now, cap) = (self.clock.elapsed(), cap_for(refresh_rate));
        let seconds = (now - std::mem::replace(&mut self.last_start, now)).as_secs_f32();
        // From when it was due, so that oversleeping does not add up.
        self.due = (self.due.min(now) + Duration::from_secs_f32(cap.recip())).max(now);
        if !std::mem::replace(&mut self.is_judging, true) {
            return cap.recip();
        }
        self.governor.observe(seconds, cap.min(USUAL_RATE));
        seconds.min(LONGEST_FRAME)
    }

    pub fn until_next_frame(&self) -> Duration {
        self.due.saturating_sub(self.clock.elapsed())
    }

    /// The loop is about to sleep or is sharing the machine, so the next gap says nothing of its speed.
    pub fn skip_judging(&mut self) {
        self.is_judging = false;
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

/// Steps the quality down while most frames are slow, and tries it higher after a quick while.
struct Governor {
    quality: Quality,
    best: Quality,
    /// Of this spell: its length so far, and its slow frames less its quick ones.
    seconds: f32,
    slowness: i32,
    good_spells: u32,
    /// It doubles with each step up that does not hold, so that the picture does not keep changing.
    patience: u32,
    is_trying: bool,
}

impl Governor {
    fn new(best: Quality) -> Governor {
        Governor {
            quality: best,
            best,
            seconds: 0.0,
            slowness: 0,
            good_spells: 0,
            patience: *PATIENCE.start(),
            is_trying: false,
        }
    }

    fn observe(&mut self, seconds: f32, wanted_rate: f32) {
        self.seconds += seconds.min(2.0 * LONGEST_FRAME);
        self.slowness += if seconds * wanted_rate * SLOW > 1.0 { 1 } else { -1 };
        if self.seconds < JUDGING_TIME {
            return;
        }
        self.good_spells += 1;
        if self.slowness > 0 {
            let patience = if self.is_trying { 2 * self.patience } else { *PATIENCE.start() };
            self.patience = patience.min(*PATIENCE.end());
            self.quality =
                if self.quality == Quality::High { Quality::Medium } else { Quality::Low };
            (self.good_spells, self.is_trying) = (0, false);
        } else if self.good_spells >= self.patience {
            self.is_trying = self.quality < self.best;
            self.quality = if self.quality == Quality::Low { Quality::Medium } else { self.best };
            self.good_spells = 0;
        }
        (self.seconds, self.slowness) = (0.0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs for so many seconds, and returns how often the quality changed.
    fn run(governor: &mut Governor, mut seconds: f32, rate_at: impl Fn(Quality) -> f32) -> u32 {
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
    fn a_hitch_costs_no_quality() {
        let mut governor = Governor::new(Quality::High);
        for frame in 0..600 {
            governor.observe(if frame % 50 == 0 { 0.5 } else { 1.0 / 60.0 }, USUAL_RATE);
            assert_eq!(governor.quality, Quality::High);
        }
    }

    #[test]
    fn quality_steps_down_under_load_and_back_up_after_it() {
        for best in [Quality::High, Quality::Medium] {
            let mut governor = Governor::new(best);
            run(&mut governor, 2.0, |_| 30.0);
            assert_eq!(governor.quality, Quality::Low);
            run(&mut governor, 10.0, |_| 60.0);
            assert_eq!(governor.quality, best);
        }
    }

    #[test]
    fn a_quality_that_is_too_much_is_tried_ever_more_rarely() {
        let mut governor = Governor::new(Quality::High);
        let rate_at = |quality| if quality == Quality::High { 40.0 } else { 60.0 };
        run(&mut governor, 300.0, rate_at);
        assert!((2..=4).contains(&run(&mut governor, 480.0, rate_at)));
    }
}
