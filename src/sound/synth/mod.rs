//! The synthesiser: a note of a patch becomes a voice, and an ensemble sums voices.

mod oscillator;
pub mod patches;
mod voice;

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use voice::Voice;

/// Pitch, filters and note starts move once a block, and loudness slides across it.
pub const BLOCK_FRAMES: usize = 64;
/// The most notes that one ensemble holds.
const VOICE_CAP: usize = 48;

/// A quantity that starts at `from` and decays towards zero, by 1/e each `seconds`.
#[derive(Clone, Copy)]
pub struct Fall {
    pub from: f32,
    pub seconds: f32,
}

impl Fall {
    fn at(self, age: f32) -> f32 {
        self.from * (-age / self.seconds).exp()
    }
}

#[derive(Clone, Copy)]
pub enum Tone {
    /// A sine whose phase is bent, by `depth` turns, by another at `ratio` times its pitch.
    Fm { ratio: f32, depth: Fall },
    /// Two detuned saws, one to each side, low-passed at `cutoff + sweep` hertz.
    Saws { detune: f32, cutoff: f32, sweep: Fall },
    /// A square wave with its corners rounded.
    Square,
    /// Noise in a band around the pitch. A `width` of 1 is broad, and 0.1 whistles.
    Noise { width: f32 },
}

/// An instrument. Times are in seconds.
#[derive(Clone, Copy)]
pub struct Patch {
    pub tone: Tone,
    pub gain: f32,
    pub attack: f32,
    /// The time in which a held note falls by 1/e.
    pub decay: f32,
    /// The time from a note's end to silence.
    pub release: f32,
    /// Octaves off pitch.
    pub bend: Fall,
    /// Octaves to either side.
    pub vibrato: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub patch: &'static Patch,
    pub hertz: f32,
    /// Seconds before it starts.
    pub delay: f32,
    /// Seconds before it is released.
    pub held: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Note {
    /// A note struck now, in the centre, and let go at once.
    pub fn new(patch: &'static Patch, hertz: f32) -> Note {
        Note { patch, hertz, delay: 0.0, held: 0.0, gain: 1.0, pan: 0.0 }
    }
}

pub struct Ensemble {
    voices: Vec<Voice>,
    /// Gives each voice noise of its own.
    notes_played: u32,
}

impl Ensemble {
    pub fn new() -> Ensemble {
        // All the room is taken now, so that the audio thread never allocates.
        Ensemble { voices: Vec::with_capacity(VOICE_CAP), notes_played: 0 }
    }

    pub fn play(&mut self, note: Note) {
        if self.voices.len() < VOICE_CAP {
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

impl Sound for Ensemble {
    fn process(&mut self, block: &mut [Frame], _dt: f64, _info: &Info) {
        block.fill(Frame::ZERO);
        self.add_to(block);
    }

    fn finished(&self) -> bool {
        self.voices.is_empty()
    }
}

/// Mixes the bits of `seed`, for chance that is the same on every run.
pub fn scramble(seed: u32) -> u32 {
    let seed = (seed ^ (seed >> 16)).wrapping_mul(0x7feb_352d);
    let seed = (seed ^ (seed >> 15)).wrapping_mul(0x846c_a68b);
    seed ^ (seed >> 16)
}
