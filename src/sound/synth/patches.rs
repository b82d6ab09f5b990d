//! Every instrument, for the music and the effects.

use super::{Fall, Patch, Tone};

const fn fall(from: f32, seconds: f32) -> Fall {
    Fall { from, seconds }
}

const STEADY: Fall = fall(0.0, 1.0);
const SINE: Tone = Tone::Fm { ratio: 1.0, depth: STEADY };

const fn fm(ratio: f32, depth: Fall) -> Tone {
    Tone::Fm { ratio, depth }
}

const fn saws(detune: f32, cutoff: f32, sweep: Fall) -> Tone {
    Tone::Saws { detune, cutoff, sweep }
}

const fn noise(width: f32) -> Tone {
    Tone::Noise { width }
}

impl Patch {
    const fn new(tone: Tone, gain: f32) -> Patch {
        Patch { tone, gain, attack: 0.002, decay: 1.0, release: 0.1, bend: STEADY, vibrato: 0.0 }
    }

    const fn shape(self, attack: f32, decay: f32, release: f32) -> Patch {
        Patch { attack, decay, release, ..self }
    }

    /// A sound that is hit and dies away in `seconds`.
    const fn struck(self, seconds: f32) -> Patch {
        self.shape(self.attack, seconds / 2.0, seconds)
    }

    const fn bent(self, octaves: f32, seconds: f32) -> Patch {
        Patch { bend: fall(octaves, seconds), ..self }
    }

    const fn sung(self, vibrato: f32) -> Patch {
        Patch { vibrato, ..self }
    }
}

// Chords
pub const WARM_PAD: Patch = Patch::new(saws(0.005, 950.0, STEADY), 0.05).shape(0.6, 9.0, 1.0);
pub const WIDE_PAD: Patch =
    Patch::new(saws(0.008, 1100.0, fall(1600.0, 0.9)), 0.042).shape(0.25, 6.0, 0.8);
pub const FORGE_PAD: Patch =
    Patch::new(saws(0.006, 600.0, fall(1800.0, 0.35)), 0.055).shape(0.04, 3.0, 0.5);
pub const REED_PAD: Patch =
    Patch::new(fm(2.0, fall(0.13, 3.0)), 0.036).shape(0.2, 4.0, 0.7).sung(0.003);

// Basses
pub const ROUND_BASS: Patch = Patch::new(fm(1.0, fall(0.14, 0.6)), 0.14).shape(0.008, 1.6, 0.09);
pub const PLUCKED_BASS: Patch = Patch::new(fm(1.0, fall(0.24, 0.16)), 0.19).shape(0.004, 0.5, 0.07);
pub const SAW_BASS: Patch =
    Patch::new(saws(0.002, 240.0, fall(1100.0, 0.08)), 0.17).shape(0.004, 0.8, 0.06);

// Tunes and arpeggios
pub const PIANO: Patch = Patch::new(fm(1.0, fall(0.21, 0.4)), 0.11).shape(0.004, 0.8, 0.35);
pub const FLUTE: Patch =
    Patch::new(fm(2.0, fall(0.08, 0.8)), 0.075).shape(0.05, 2.5, 0.18).sung(0.008);
pub const SAW_LEAD: Patch =
    Patch::new(saws(0.005, 1900.0, fall(2200.0, 0.2)), 0.09).shape(0.015, 1.8, 0.2).sung(0.007);
pub const HORN: Patch =
    Patch::new(fm(1.0, fall(0.19, 1.5)), 0.08).shape(0.04, 2.0, 0.2).bent(-0.04, 0.04).sung(0.006);
pub const CELESTA: Patch = Patch::new(fm(4.0, fall(0.13, 0.25)), 0.1).shape(0.003, 0.6, 0.6);
pub const KALIMBA: Patch = Patch::new(fm(5.0, fall(0.16, 0.035)), 0.11).shape(0.002, 0.28, 0.3);
pub const HARP: Patch = Patch::new(fm(2.0, fall(0.2, 0.09)), 0.1).shape(0.003, 0.25, 0.3);
pub const SAW_PLUCK: Patch =
    Patch::new(saws(0.006, 600.0, fall(3800.0, 0.06)), 0.125).shape(0.002, 0.2, 0.14);

// Drums
pub const KICK: Patch = Patch::new(SINE, 0.36).struck(0.3).bent(2.0, 0.02);
pub const TOM: Patch = Patch::new(fm(1.5, fall(0.1, 0.03)), 0.15).struck(0.22).bent(0.6, 0.04);
pub const SNARE: Patch = Patch::new(noise(1.3), 0.42).struck(0.22);
pub const RIM: Patch = Patch::new(fm(1.47, fall(0.35, 0.012)), 0.13).struck(0.07);
pub const ANVIL: Patch = Patch::new(fm(1.414, fall(0.3, 0.1)), 0.04).struck(0.5);
pub const HAT: Patch = Patch::new(noise(0.7), 0.085).struck(0.07);
pub const SHAKER: Patch = Patch::new(noise(0.6), 0.07).shape(0.014, 0.05, 0.11);
pub const CYMBAL: Patch = Patch::new(noise(0.9), 0.07).struck(1.8);
pub const RISER: Patch = Patch::new(noise(0.5), 0.06).shape(2.5, 99.0, 0.15).bent(-3.0, 1.1);

// Effects
pub const CHIME: Patch = Patch::new(fm(3.0, fall(0.2, 0.07)), 0.34).struck(0.55);
pub const GLINT: Patch = Patch::new(fm(2.0, fall(0.1, 0.1)), 0.16).struck(0.45);
pub const BELL: Patch = Patch::new(fm(4.0, fall(0.14, 0.2)), 0.22).struck(1.1);
pub const COIN: Patch = Patch::new(Tone::Square, 0.15).shape(0.002, 0.12, 0.12);
pub const BOUNCE: Patch = Patch::new(fm(1.0, fall(0.22, 0.04)), 0.42).struck(0.24).bent(0.5, 0.012);
pub const KNOCK: Patch = Patch::new(fm(2.0, fall(0.15, 0.012)), 0.26).struck(0.1);
pub const WOOD: Patch = Patch::new(fm(2.76, fall(0.3, 0.02)), 0.3).struck(0.15);
pub const STEEL: Patch = Patch::new(fm(1.414, fall(0.42, 0.13)), 0.19).struck(0.38);
pub const GONG: Patch = Patch::new(fm(1.414, fall(0.6, 0.3)), 0.3).struck(0.9);
pub const BUBBLE: Patch = Patch::new(fm(1.0, fall(0.1, 0.05)), 0.28).struck(0.2).bent(-0.9, 0.025);
pub const SPRING: Patch =
    Patch::new(fm(0.5, fall(0.3, 0.1)), 0.24).shape(0.008, 0.15, 0.28).bent(0.6, 0.035);
pub const SPROUT: Patch =
    Patch::new(fm(2.0, fall(0.14, 0.3)), 0.17).shape(0.07, 0.3, 0.2).bent(-0.3, 0.06);
pub const LASER: Patch = Patch::new(fm(2.0, fall(0.16, 0.05)), 0.17).struck(0.17).bent(1.8, 0.035);
pub const DROOP: Patch = Patch::new(fm(1.0, fall(0.16, 0.15)), 0.28).struck(0.45).bent(1.0, 0.1);
pub const GROWL: Patch = Patch::new(saws(0.025, 500.0, fall(1500.0, 0.12)), 0.25)
    .shape(0.008, 0.6, 0.2)
    .bent(0.12, 0.06);
pub const BRASS: Patch =
    Patch::new(saws(0.006, 1500.0, fall(2800.0, 0.25)), 0.13).shape(0.02, 1.4, 0.45).sung(0.005);
pub const BOOM: Patch = Patch::new(fm(0.5, fall(0.25, 0.08)), 0.4).struck(0.7).bent(1.6, 0.05);
pub const RUMBLE: Patch = Patch::new(noise(1.2), 1.2).struck(0.8).bent(3.5, 0.13);
pub const SHARDS: Patch = Patch::new(noise(0.6), 0.2).struck(0.12).bent(0.6, 0.03);
pub const WHOOSH: Patch = Patch::new(noise(0.5), 0.34).shape(0.05, 0.25, 0.35).bent(-2.5, 0.09);
pub const SWISH: Patch = Patch::new(noise(0.6), 0.5).shape(0.015, 0.06, 0.09).bent(-1.2, 0.04);
pub const THUMP: Patch = Patch::new(fm(1.0, fall(0.3, 0.03)), 0.42).struck(0.3).bent(2.2, 0.022);
pub const SNAP: Patch = Patch::new(noise(1.2), 0.5).struck(0.1).bent(1.0, 0.02);
pub const ZING: Patch =
    Patch::new(saws(0.008, 1400.0, fall(5000.0, 0.07)), 0.11).struck(0.34).bent(-0.5, 0.04);
pub const HUM: Patch =
    Patch::new(fm(1.0, fall(0.12, 1.0)), 0.125).shape(0.03, 2.0, 0.1).sung(0.012);
/// Swells and stops short, like a struck note played backwards.
pub const BACKWARDS: Patch =
    Patch::new(fm(2.0, fall(0.12, 1.0)), 0.13).shape(0.13, 9.0, 0.02).bent(-0.4, 0.05);
pub const BLEEP: Patch = Patch::new(Tone::Square, 0.22).shape(0.002, 9.0, 0.015);
