//! One sounding note.

use kira::{Frame, Panning};

use super::oscillator::{Filter, Tuning, noise, saw, sine, square, wrap};
use super::{Note, Tone, scramble};
use crate::sound::SAMPLE_RATE;

const FRAME_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;
const VIBRATO_HZ: f32 = 5.2;
/// Vibrato grows over this long, as a singer's does.
const VIBRATO_ONSET_SECONDS: f32 = 0.5;
/// A little resonance.
const SAW_FILTER_WIDTH: f32 = 0.9;
/// How much of each saw is heard on the other's side.
const SAW_BLEED: f32 = 0.35;

pub struct Voice {
    note: Note,
    /// Seconds since the note began: negative while it waits.
    age: f32,
    level: f32,
    phases: [f32; 2],
    filters: [Filter; 2],
    noise_seed: u32,
}

impl Voice {
    pub fn new(note: Note, seed: u32) -> Voice {
        Voice {
            note,
            age: -note.delay,
            level: 0.0,
            phases: [0.0; 2],
            filters: Default::default(),
            noise_seed: scramble(seed ^ note.hertz.to_bits()),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.age >= self.note.held + self.note.patch.release
    }

    pub fn add_to(&mut self, block: &mut [Frame]) {
        let began = self.age.max(0.0);
        let frames = block.len() as f32;
        self.age += frames * FRAME_SECONDS;
        if self.age <= 0.0 {
            return;
        }
        let slide = Slide { from: self.level, to: self.envelope(), pan: self.note.pan };
        self.level = slide.to;
        let hertz = self.hertz();
        let step = hertz * FRAME_SECONDS;
        let [first, second] = self.phases;
        let [mut left_filter, mut right_filter] = self.filters;

        let second_step = match self.note.patch.tone {
            Tone::Fm { ratio, depth } => {
                let change = (depth.at(self.age) - depth.at(began)) / frames;
                let depth = depth.at(began);
                slide.add(block, |frame| {
                    let bend = (depth + change * frame) * sine(second + step * ratio * frame);
                    Frame::from_mono(sine(first + step * frame + bend))
                });
                step * ratio
            }
            Tone::Saws { detune, cutoff, sweep } => {
                let tuning = Tuning::new(cutoff + sweep.at(self.age), SAW_FILTER_WIDTH);
                let sharp_step = step * (1.0 + detune);
                slide.add(block, |frame| {
                    let left = left_filter.pass(saw(first + step * frame, step), tuning).low;
                    let right =
                        right_filter.pass(saw(second + sharp_step * frame, step), tuning).low;
                    Frame::new(left + SAW_BLEED * right, right + SAW_BLEED * left)
                });
                sharp_step
            }
            Tone::Square => {
                slide.add(block, |frame| Frame::from_mono(square(first + step * frame)));
                0.0
            }
            Tone::Noise { width } => {
                let tuning = Tuning::new(hertz, width);
                slide.add(block, |_| {
                    Frame::from_mono(left_filter.pass(noise(&mut self.noise_seed), tuning).band)
                });
                0.0
            }
        };
        self.phases = [wrap(first + step * frames), wrap(second + second_step * frames)];
        self.filters = [left_filter, right_filter];
    }

    /// Starts and ends at exactly zero, so that no note clicks.
    fn envelope(&self) -> f32 {
        let Note { patch, held, gain, .. } = self.note;
        let attack = (self.age / patch.attack).min(1.0);
        let decay = (-self.age / patch.decay).exp();
        let release = (1.0 - (self.age - held) / patch.release).clamp(0.0, 1.0);
        gain * patch.gain * attack * decay * release * release
    }

    fn hertz(&self) -> f32 {
        let patch = self.note.patch;
        let vibrato = patch.vibrato * (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
        self.note.hertz * (patch.bend.at(self.age) + vibrato * sine(self.age * VIBRATO_HZ)).exp2()
    }
}

/// A voice's loudness over one block, and its place.
struct Slide {
    from: f32,
    to: f32,
    pan: f32,
}

impl Slide {
    /// Adds `wave`, a function of the frame's number, to the block.
    fn add(&self, block: &mut [Frame], mut wave: impl FnMut(f32) -> Frame) {
        let sides = Frame::from_mono(1.0).panned(Panning(self.pan));
        let change = (self.to - self.from) / block.len() as f32;
        for (index, out) in block.iter_mut().enumerate() {
            let frame = index as i32 as f32;
            let (sample, level) = (wave(frame), self.from + change * frame);
            out.left += sample.left * level * sides.left;
            out.right += sample.right * level * sides.right;
        }
    }
}
