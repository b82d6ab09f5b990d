//! A voice, which renders one note.

use kira::{Frame, Panning};

use super::oscillator::{Filter, FilterCoefficients, noise, saw, sine, square, wrap};
use super::{Note, Waveform, hash};
use crate::sound::SAMPLE_RATE;

const FRAME_SECONDS: f32 = 1.0 / SAMPLE_RATE as f32;
const VIBRATO_HZ: f32 = 5.2;
/// Vibrato fades in over this time, like a singer's.
const VIBRATO_ONSET_SECONDS: f32 = 0.5;
/// This bandwidth gives the filter a little resonance.
const SAW_FILTER_WIDTH: f32 = 0.9;
/// How much of each sawtooth wave is mixed into the opposite channel.
const SAW_CROSSFEED: f32 = 0.35;

pub struct Voice {
    note: Note,
    /// The time since the note started, in seconds. It is negative during the note's delay.
    age: f32,
    /// The amplitude at the end of the last block.
    level: f32,
    phases: [f32; 2],
    filters: [Filter; 2],
    noise_seed: u32,
}

impl Voice {
    pub fn new(note: Note, seed: u32) -> Voice {
        Voice {
            note,
            age: -note.delay_seconds,
            level: 0.0,
            phases: [0.0; 2],
            filters: Default::default(),
            noise_seed: hash(seed ^ note.hertz.to_bits()),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.age >= self.note.held_seconds + self.note.patch.release
    }

    pub fn add_to(&mut self, block: &mut [Frame]) {
        let start_age = self.age.max(0.0);
        let frames = block.len() as f32;
        self.age += frames * FRAME_SECONDS;
        if self.age <= 0.0 {
            return;
        }
        let ramp = GainRamp { from: self.level, to: self.envelope(), pan: self.note.pan };
        self.level = ramp.to;
        let hertz = self.hertz();
        let step = hertz * FRAME_SECONDS;
        let [first_phase, second_phase] = self.phases;
        let [mut left_filter, mut right_filter] = self.filters;

        // Each arm renders the block, and gives the second oscillator's phase step per frame.
        let second_step = match self.note.patch.waveform {
            Waveform::Fm { ratio, depth } => {
                let change = (depth.at(self.age) - depth.at(start_age)) / frames;
                let depth = depth.at(start_age);
                ramp.add(block, |frame| {
                    let modulation =
                        (depth + change * frame) * sine(second_phase + step * ratio * frame);
                    Frame::from_mono(sine(first_phase + step * frame + modulation))
                });
                step * ratio
            }
            Waveform::Saws { detune, cutoff, sweep } => {
                let coefficients =
                    FilterCoefficients::new(cutoff + sweep.at(self.age), SAW_FILTER_WIDTH);
                let detuned_step = step * (1.0 + detune);
                ramp.add(block, |frame| {
                    let left_saw = saw(first_phase + step * frame, step);
                    let right_saw = saw(second_phase + detuned_step * frame, step);
                    let left = left_filter.process(left_saw, coefficients).low;
                    let right = right_filter.process(right_saw, coefficients).low;
                    Frame::new(left + SAW_CROSSFEED * right, right + SAW_CROSSFEED * left)
                });
                detuned_step
            }
            Waveform::Square => {
                ramp.add(block, |frame| Frame::from_mono(square(first_phase + step * frame)));
                0.0
            }
            Waveform::Noise { width } => {
                let coefficients = FilterCoefficients::new(hertz, width);
                ramp.add(block, |_| {
                    let white_noise = noise(&mut self.noise_seed);
                    Frame::from_mono(left_filter.process(white_noise, coefficients).band)
                });
                0.0
            }
        };
        self.phases =
            [wrap(first_phase + step * frames), wrap(second_phase + second_step * frames)];
        self.filters = [left_filter, right_filter];
    }

    /// Returns the current amplitude. It starts and ends at exactly zero, so that no note clicks.
    fn envelope(&self) -> f32 {
        let Note { patch, held_seconds, gain, .. } = self.note;
        let attack = (self.age / patch.attack).min(1.0);
        let decay = (-self.age / patch.decay).exp();
        let release = (1.0 - (self.age - held_seconds) / patch.release).clamp(0.0, 1.0);
        gain * patch.gain * attack * decay * release * release
    }

    fn hertz(&self) -> f32 {
        let patch = self.note.patch;
        let vibrato = patch.vibrato * (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
        let octaves = patch.bend.at(self.age) + vibrato * sine(self.age * VIBRATO_HZ);
        self.note.hertz * octaves.exp2()
    }
}

/// A voice's amplitude at the start and end of one block, and its pan.
struct GainRamp {
    from: f32,
    to: f32,
    pan: f32,
}

impl GainRamp {
    /// Adds `wave` to the block. `wave` takes the index of a frame within the block.
    fn add(&self, block: &mut [Frame], mut wave: impl FnMut(f32) -> Frame) {
        let channel_gains = Frame::from_mono(1.0).panned(Panning(self.pan));
        let change = (self.to - self.from) / block.len() as f32;
        for (index, out) in block.iter_mut().enumerate() {
            let frame = index as i32 as f32;
            let sample = wave(frame);
            let level = self.from + change * frame;
            out.left += sample.left * level * channel_gains.left;
            out.right += sample.right * level * channel_gains.right;
        }
    }
}
