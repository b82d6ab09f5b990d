//! The synthesiser. A [`Patch`] defines an instrument, each [`Note`] plays as one voice, and a
//! [`VoicePool`] adds voices together.

mod oscillator;
pub mod patches;
mod voice;

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use voice::Voice;

/// The number of audio frames in a block. Pitch and filters are updated, and notes start, once per
/// block. Amplitude is interpolated across the block.
pub const BLOCK_FRAMES: usize = 64;
/// The maximum number of notes in one [`VoicePool`].
const MAX_VOICES: usize = 48;

/// A value that starts at `from` and decays exponentially, with a time constant of `seconds`.
#[derive(Clone, Copy)]
pub struct Decay {
    pub from: f32,
    pub seconds: f32,
}

impl Decay {
    fn at(self, age: f32) -> f32 {
        self.from * (-age / self.seconds).exp()
    }
}

#[derive(Clone, Copy)]
pub enum Waveform {
    /// Frequency modulation: a sine wave whose phase is shifted, by up to `depth` cycles, by a
    /// second sine wave at `ratio` times its frequency.
    Fm { ratio: f32, depth: Decay },
    /// Two detuned sawtooth waves, one on each side, low-pass filtered at `cutoff + sweep` hertz.
    Saws { detune: f32, cutoff: f32, sweep: Decay },
    /// A square wave with its corners rounded.
    Square,
    /// Band-pass filtered noise around the pitch. A `width` of 1 gives a broad hiss, and 0.1 gives
    /// a whistle.
    Noise { width: f32 },
}

/// An instrument. Times are in seconds.
#[derive(Clone, Copy)]
pub struct Patch {
    pub waveform: Waveform,
    pub gain: f32,
    /// The time that a note takes to rise from silence.
    pub attack: f32,
    /// The time constant of the exponential decay in a note's amplitude.
    pub decay: f32,
    /// The time from a note's end to silence.
    pub release: f32,
    /// The pitch offset, in octaves.
    pub bend: Decay,
    /// The vibrato depth, in octaves above and below the pitch.
    pub vibrato: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub patch: &'static Patch,
    pub hertz: f32,
    /// The time until the note starts, in seconds.
    pub delay_seconds: f32,
    /// The time from the note's start to its release, in seconds.
    pub held_seconds: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Note {
    /// Returns a centred note that starts now and is released immediately.
    pub fn new(patch: &'static Patch, hertz: f32) -> Note {
        Note { patch, hertz, delay_seconds: 0.0, held_seconds: 0.0, gain: 1.0, pan: 0.0 }
    }
}

/// The notes that are playing or waiting to start.
pub struct VoicePool {
    voices: Vec<Voice>,
    /// Seeds each voice, so that no two voices play the same noise.
    notes_played: u32,
}

impl VoicePool {
    pub fn new() -> VoicePool {
        // Reserve the full capacity now, so that the audio thread never allocates.
        VoicePool { voices: Vec::with_capacity(MAX_VOICES), notes_played: 0 }
    }

    /// Adds a note, unless the pool is full.
    pub fn play(&mut self, note: Note) {
        if self.voices.len() < MAX_VOICES {
            self.notes_played = self.notes_played.wrapping_add(1);
            self.voices.push(Voice::new(note, self.notes_played));
        }
    }

    pub fn add_to(&mut self, block: &mut [Frame]) {
        for voice in &mut self.voices {
            voice.add_to(block);
        }
        self.voices.retain(|voice| !voice.has_ended());
    }
}

impl Sound for VoicePool {
    fn process(&mut self, block: &mut [Frame], _dt: f64, _info: &Info) {
        block.fill(Frame::ZERO);
        self.add_to(block);
    }

    fn finished(&self) -> bool {
        self.voices.is_empty()
    }
}

/// An integer hash. It gives random-looking values that are the same on every run.
pub fn hash(seed: u32) -> u32 {
    let seed = (seed ^ (seed >> 16)).wrapping_mul(0x7feb_352d);
    let seed = (seed ^ (seed >> 15)).wrapping_mul(0x846c_a68b);
    seed ^ (seed >> 16)
}
