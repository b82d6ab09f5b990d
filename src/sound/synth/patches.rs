//! Every instrument, for the music and the effects.

use super::{Decay, Patch, Waveform};

const fn decay(from: f32, seconds: f32) -> Decay {
    Decay { from, seconds }
}

const ZERO_DECAY: Decay = decay(0.0, 1.0);
const SINE: Waveform = Waveform::Fm { ratio: 1.0, depth: ZERO_DECAY };

const fn fm(ratio: f32, depth: Decay) -> Waveform {
    Waveform::Fm { ratio, depth }
}

const fn saws(detune: f32, cutoff: f32, sweep: Decay) -> Waveform {
    Waveform::Saws { detune, cutoff, sweep }
}

const fn noise(width: f32) -> Waveform {
    Waveform::Noise { width }
}

impl Patch {
    const fn new(waveform: Waveform, gain: f32) -> Patch {
        Patch {
            waveform,
            gain,
            attack: 0.002,
            decay: 1.0,
            release: 0.1,
            bend: ZERO_DECAY,
            vibrato: 0.0,
        }
    }

    const fn envelope(self, attack: f32, decay: f32, release: f32) -> Patch {
        Patch { attack, decay, release, ..self }
    }

    /// Sets an envelope for a struck sound that fades out in `seconds`.
    const fn percussive(self, seconds: f32) -> Patch {
        self.envelope(self.attack, seconds / 2.0, seconds)
    }

    const fn pitch_bend(self, octaves: f32, seconds: f32) -> Patch {
        Patch { bend: decay(octaves, seconds), ..self }
    }

    const fn vibrato(self, vibrato: f32) -> Patch {
        Patch { vibrato, ..self }
    }
}

// Chords
pub const WARM_PAD: Patch =
    Patch::new(saws(0.005, 950.0, ZERO_DECAY), 0.05).envelope(0.6, 9.0, 1.0);
pub const WIDE_PAD: Patch =
    Patch::new(saws(0.008, 1100.0, decay(1600.0, 0.9)), 0.042).envelope(0.25, 6.0, 0.8);
pub const FORGE_PAD: Patch =
    Patch::new(saws(0.006, 600.0, decay(1800.0, 0.35)), 0.055).envelope(0.04, 3.0, 0.5);
pub const REED_PAD: Patch =
    Patch::new(fm(2.0, decay(0.13, 3.0)), 0.036).envelope(0.2, 4.0, 0.7).vibrato(0.003);

// Basses
pub const ROUND_BASS: Patch =
    Patch::new(fm(1.0, decay(0.14, 0.6)), 0.14).envelope(0.008, 1.6, 0.09);
pub const PLUCKED_BASS: Patch =
    Patch::new(fm(1.0, decay(0.24, 0.16)), 0.19).envelope(0.004, 0.5, 0.07);
pub const SAW_BASS: Patch =
    Patch::new(saws(0.002, 240.0, decay(1100.0, 0.08)), 0.17).envelope(0.004, 0.8, 0.06);

// Melodies and arpeggios
pub const PIANO: Patch = Patch::new(fm(1.0, decay(0.21, 0.4)), 0.11).envelope(0.004, 0.8, 0.35);
pub const FLUTE: Patch =
    Patch::new(fm(2.0, decay(0.08, 0.8)), 0.075).envelope(0.05, 2.5, 0.18).vibrato(0.008);
pub const SAW_LEAD: Patch = Patch::new(saws(0.005, 1900.0, decay(2200.0, 0.2)), 0.09)
    .envelope(0.015, 1.8, 0.2)
    .vibrato(0.007);
pub const HORN: Patch = Patch::new(fm(1.0, decay(0.19, 1.5)), 0.08)
    .envelope(0.04, 2.0, 0.2)
    .pitch_bend(-0.04, 0.04)
    .vibrato(0.006);
pub const CELESTA: Patch = Patch::new(fm(4.0, decay(0.13, 0.25)), 0.1).envelope(0.003, 0.6, 0.6);
pub const KALIMBA: Patch = Patch::new(fm(5.0, decay(0.16, 0.035)), 0.11).envelope(0.002, 0.28, 0.3);
pub const HARP: Patch = Patch::new(fm(2.0, decay(0.2, 0.09)), 0.1).envelope(0.003, 0.25, 0.3);
pub const SAW_PLUCK: Patch =
    Patch::new(saws(0.006, 600.0, decay(3800.0, 0.06)), 0.125).envelope(0.002, 0.2, 0.14);

// Drums
pub const KICK: Patch = Patch::new(SINE, 0.36).percussive(0.3).pitch_bend(2.0, 0.02);
pub const TOM: Patch =
    Patch::new(fm(1.5, decay(0.1, 0.03)), 0.15).percussive(0.22).pitch_bend(0.6, 0.04);
pub const SNARE: Patch = Patch::new(noise(1.3), 0.42).percussive(0.22);
pub const RIM: Patch = Patch::new(fm(1.47, decay(0.35, 0.012)), 0.13).percussive(0.07);
pub const ANVIL: Patch = Patch::new(fm(1.414, decay(0.3, 0.1)), 0.04).percussive(0.5);
pub const HAT: Patch = Patch::new(noise(0.7), 0.085).percussive(0.07);
pub const SHAKER: Patch = Patch::new(noise(0.6), 0.07).envelope(0.014, 0.05, 0.11);
pub const CYMBAL: Patch = Patch::new(noise(0.9), 0.07).percussive(1.8);
pub const RISER: Patch =
    Patch::new(noise(0.5), 0.06).envelope(2.5, 99.0, 0.15).pitch_bend(-3.0, 1.1);

// Effects
pub const CHIME: Patch = Patch::new(fm(3.0, decay(0.2, 0.07)), 0.34).percussive(0.55);
pub const GLINT: Patch = Patch::new(fm(2.0, decay(0.1, 0.1)), 0.16).percussive(0.45);
pub const BELL: Patch = Patch::new(fm(4.0, decay(0.14, 0.2)), 0.22).percussive(1.1);
pub const COIN: Patch = Patch::new(Waveform::Square, 0.15).envelope(0.002, 0.12, 0.12);
pub const BOUNCE: Patch =
    Patch::new(fm(1.0, decay(0.22, 0.04)), 0.42).percussive(0.24).pitch_bend(0.5, 0.012);
pub const KNOCK: Patch = Patch::new(fm(2.0, decay(0.15, 0.012)), 0.26).percussive(0.1);
pub const WOOD: Patch = Patch::new(fm(2.76, decay(0.3, 0.02)), 0.3).percussive(0.15);
pub const STEEL: Patch = Patch::new(fm(1.414, decay(0.42, 0.13)), 0.19).percussive(0.38);
pub const GONG: Patch = Patch::new(fm(1.414, decay(0.6, 0.3)), 0.3).percussive(0.9);
pub const BUBBLE: Patch =
    Patch::new(fm(1.0, decay(0.1, 0.05)), 0.28).percussive(0.2).pitch_bend(-0.9, 0.025);
pub const SPRING: Patch =
    Patch::new(fm(0.5, decay(0.3, 0.1)), 0.24).envelope(0.008, 0.15, 0.28).pitch_bend(0.6, 0.035);
pub const SPROUT: Patch =
    Patch::new(fm(2.0, decay(0.14, 0.3)), 0.17).envelope(0.07, 0.3, 0.2).pitch_bend(-0.3, 0.06);
pub const LASER: Patch =
    Patch::new(fm(2.0, decay(0.16, 0.05)), 0.17).percussive(0.17).pitch_bend(1.8, 0.035);
pub const DROOP: Patch =
    Patch::new(fm(1.0, decay(0.16, 0.15)), 0.28).percussive(0.45).pitch_bend(1.0, 0.1);
pub const GROWL: Patch = Patch::new(saws(0.025, 500.0, decay(1500.0, 0.12)), 0.25)
    .envelope(0.008, 0.6, 0.2)
    .pitch_bend(0.12, 0.06);
pub const BRASS: Patch = Patch::new(saws(0.006, 1500.0, decay(2800.0, 0.25)), 0.13)
    .envelope(0.02, 1.4, 0.45)
    .vibrato(0.005);
pub const BOOM: Patch =
    Patch::new(fm(0.5, decay(0.25, 0.08)), 0.4).percussive(0.7).pitch_bend(1.6, 0.05);
pub const RUMBLE: Patch = Patch::new(noise(1.2), 1.2).percussive(0.8).pitch_bend(3.5, 0.13);
pub const SHARDS: Patch = Patch::new(noise(0.6), 0.2).percussive(0.12).pitch_bend(0.6, 0.03);
pub const WHOOSH: Patch =
    Patch::new(noise(0.5), 0.34).envelope(0.05, 0.25, 0.35).pitch_bend(-2.5, 0.09);
pub const SWISH: Patch =
    Patch::new(noise(0.6), 0.5).envelope(0.015, 0.06, 0.09).pitch_bend(-1.2, 0.04);
pub const THUMP: Patch =
    Patch::new(fm(1.0, decay(0.3, 0.03)), 0.42).percussive(0.3).pitch_bend(2.2, 0.022);
pub const SNAP: Patch = Patch::new(noise(1.2), 0.5).percussive(0.1).pitch_bend(1.0, 0.02);
pub const ZING: Patch = Patch::new(saws(0.008, 1400.0, decay(5000.0, 0.07)), 0.11)
    .percussive(0.34)
    .pitch_bend(-0.5, 0.04);
pub const HUM: Patch =
    Patch::new(fm(1.0, decay(0.12, 1.0)), 0.125).envelope(0.03, 2.0, 0.1).vibrato(0.012);
/// A sound that grows louder and then stops suddenly, like a struck note played backwards.
pub const BACKWARDS: Patch =
    Patch::new(fm(2.0, decay(0.12, 1.0)), 0.13).envelope(0.13, 9.0, 0.02).pitch_bend(-0.4, 0.05);
pub const BLEEP: Patch = Patch::new(Waveform::Square, 0.22).envelope(0.002, 9.0, 0.015);
