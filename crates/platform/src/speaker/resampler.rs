//! Converts the game's stereo samples to a device's own rate and number of channels.

use kira::{Frame, interpolate_frame};

use super::{CHANNELS, SAMPLE_RATE};

/// How many frames are taken from the source at a time. A frame is one sample for each channel.
const BLOCK_FRAMES: usize = 256;
const BLOCK_SAMPLES: usize = BLOCK_FRAMES * CHANNELS as usize;

pub struct Resampler<Source> {
    source: Source,
    block: [f32; BLOCK_SAMPLES],
    /// The index in `block` of the next unread sample.
    cursor: usize,
    /// The last four source frames. The output is interpolated between the middle two.
    window: [Frame; 4],
    /// How far the output is past the second frame of `window`, in source frames.
    position: f64,
}

impl<Source: FnMut(&mut [f32])> Resampler<Source> {
    pub fn new(source: Source) -> Self {
        Resampler {
            source,
            block: [0.0; BLOCK_SAMPLES],
            cursor: BLOCK_SAMPLES,
            window: [Frame::ZERO; 4],
            position: 0.0,
        }
    }

    /// Fills a buffer of interleaved samples. Channels after the first two are silent.
    pub fn fill(&mut self, samples: &mut [f32], sample_rate: u32, channels: u16) {
        let step = f64::from(SAMPLE_RATE) / f64::from(sample_rate);
        for output in samples.chunks_mut(channels.into()) {
            let frame = self.next_frame(step);
            output.fill(0.0);
            match output {
                [left, right, ..] => {
                    *left = frame.left;
                    *right = frame.right;
                }
                mono => mono.fill(frame.as_mono().left),
            }
        }
    }

    fn next_frame(&mut self, step: f64) -> Frame {
        self.position += step;
        while self.position >= 1.0 {
            self.position -= 1.0;
            self.window.rotate_left(1);
            self.window[3] = self.read_source();
        }
        let [before, from, to, after] = self.window;
        interpolate_frame(before, from, to, after, self.position as f32)
    }

    fn read_source(&mut self) -> Frame {
        if self.cursor == BLOCK_SAMPLES {
            (self.source)(&mut self.block);
            self.cursor = 0;
        }
        let frame = Frame::new(self.block[self.cursor], self.block[self.cursor + 1]);
        self.cursor += usize::from(CHANNELS);
        frame
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// The interpolation starts this many source frames late.
    const DELAY_FRAMES: f64 = 3.0;

    fn tone(source_frame: f64) -> f32 {
        (TAU * 440.0 * source_frame / f64::from(SAMPLE_RATE)).sin() as f32
    }

    #[test]
    fn a_tone_keeps_its_pitch_and_its_channel_on_any_device() {
        for (rate, channels) in [(44_100, 2), (48_000, 2), (96_000, 6), (16_000, 1)] {
            let mut frames_read = 0.0;
            let mut resampler = Resampler::new(|samples: &mut [f32]| {
                for frame in samples.chunks_mut(2) {
                    frame.copy_from_slice(&[tone(frames_read), 0.0]);
                    frames_read += 1.0;
                }
            });
            let width = usize::from(channels);
            let mut samples = vec![1.0; 5000 * width];
            for buffer in samples.chunks_mut(441 * width) {
                resampler.fill(buffer, rate, channels);
            }

            let gain = if channels == 1 { 0.5 } else { 1.0 };
            let step = f64::from(SAMPLE_RATE) / f64::from(rate);
            for (index, frame) in samples.chunks(width).enumerate().skip(10) {
                let expected = gain * tone((index + 1) as f64 * step - DELAY_FRAMES);
                assert!((frame[0] - expected).abs() < 1e-3, "frame {index} at {rate} Hz");
                assert!(frame[1..].iter().all(|&sample| sample == 0.0));
            }
        }
    }
}
