//! A look-ahead limiter: turns the mix down just before a peak arrives, so that nothing clips.

use std::mem;

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

use super::SAMPLE_RATE;

/// The amplitude that peaks are reduced to.
const THRESHOLD: f32 = 0.8;
const LOOK_AHEAD_FRAMES: usize = 128;
/// In each audio frame, the gain moves this fraction of the way to its target. At this rate it gets
/// to within 0.1% of the target during the look-ahead.
const ATTACK_COEFFICIENT: f32 = 7.0 / LOOK_AHEAD_FRAMES as f32;
const RELEASE_SECONDS: f32 = 0.2;
/// The remembered peak is multiplied by this on every frame.
const RELEASE_COEFFICIENT: f32 = 1.0 - 1.0 / (RELEASE_SECONDS * SAMPLE_RATE as f32);

pub struct Limiter {
    delay_line: [Frame; LOOK_AHEAD_FRAMES],
    cursor: usize,
    peak: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Limiter {
        Limiter {
            delay_line: [Frame::ZERO; LOOK_AHEAD_FRAMES],
            cursor: 0,
            peak: THRESHOLD,
            gain: 1.0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _dt: f64, _info: &Info) {
        for frame in frames {
            let level = frame.left.abs().max(frame.right.abs()).max(THRESHOLD);
            self.peak = level.max(self.peak * RELEASE_COEFFICIENT);
            self.gain += (THRESHOLD / self.peak - self.gain) * ATTACK_COEFFICIENT;
            *frame = mem::replace(&mut self.delay_line[self.cursor], *frame) * self.gain;
            self.cursor = (self.cursor + 1) % LOOK_AHEAD_FRAMES;
        }
    }
}
