//! The compositions, written in [`notation`](crate::sound::notation).

use super::STEPS_PER_BEAT;
use super::arranger::SECTION_BARS;
use super::layers::Layer;
use crate::sound::Soundtrack;
use crate::sound::notation::Key;
use crate::sound::synth::Patch;
use crate::sound::synth::patches::*;

pub struct Song {
    pub key: Key,
    pub beats_per_minute: f32,
    /// The delay of every second sixteenth note, as a fraction of a step.
    pub swing: f32,
    /// The layer that plays when there is no combo.
    pub minimum_layer: Layer,
    /// The verse, the chorus and the bridge, in that order.
    pub parts: [Part; 3],
    /// The two instruments that play the melody, in alternate sections.
    pub leads: [&'static Patch; 2],
    /// The instrument that plays the chords.
    pub pad: &'static Patch,
    pub bass: &'static Patch,
    /// One bass line for the verse and bridge, and one for the chorus. Each step is a sixteenth
    /// note, and `1` is the chord's root.
    pub bass_lines: [&'static str; 2],
    pub arpeggio: &'static Patch,
    /// Two arpeggios, used in alternate sections. Each step is a sixteenth note, and `1` is the
    /// chord's root.
    pub arpeggios: [&'static str; 2],
    /// The percussion that plays until the combo earns the full `drums`.
    pub light_drums: &'static [Drum],
    pub drums: &'static [Drum],
}

pub struct Part {
    /// The root of each bar's chord, numbered from 1 as in the notation.
    pub chords: [i32; SECTION_BARS],
    /// The melody, in which each step is an eighth note.
    pub melody: &'static str,
}

pub struct Drum {
    pub patch: &'static Patch,
    pub hertz: f32,
    pub pan: f32,
    /// The rhythm, with a letter for each sixteenth note: `x` is a hard hit, `o` a soft hit and `.`
    /// a rest.
    pub pattern: &'static str,
}

impl Song {
    pub fn of(soundtrack: Soundtrack) -> Option<&'static Song> {
        match soundtrack {
            Soundtrack::Title => Some(&TITLE),
            Soundtrack::Tide => Some(&TIDE),
            Soundtrack::Ember => Some(&EMBER),
            Soundtrack::Grove => Some(&GROVE),
            Soundtrack::Void => Some(&VOID),
            Soundtrack::Classic => None,
        }
    }

    pub fn step_seconds(&self) -> f32 {
        60.0 / self.beats_per_minute / STEPS_PER_BEAT as f32
    }
}

impl Drum {
    pub fn velocity_at(&self, step: usize) -> Option<f32> {
        match self.pattern.as_bytes()[step % self.pattern.len()] {
            b'x' => Some(1.0),
            b'o' => Some(0.5),
            _ => None,
        }
    }
}

const fn drum(patch: &'static Patch, hertz: f32, pan: f32, pattern: &'static str) -> Drum {
    Drum { patch, hertz, pan, pattern }
}

const fn kick(pattern: &'static str) -> Drum {
    drum(&KICK, 50.0, 0.0, pattern)
}

const fn snare(pattern: &'static str) -> Drum {
    drum(&SNARE, 2100.0, 0.0, pattern)
}

const fn rim(pattern: &'static str) -> Drum {
    drum(&RIM, 820.0, -0.25, pattern)
}

const fn hat(pattern: &'static str) -> Drum {
    drum(&HAT, 9000.0, 0.3, pattern)
}

/// The title song, which starts in A minor and moves to C major.
const TITLE: Song = Song {
    key: Key(60),
    beats_per_minute: 108.0,
    swing: 0.0,
    minimum_layer: Layer::Drums,
    parts: [
        Part {
            chords: [6, 4, 1, 5, 6, 4, 2, 5],
            melody: "6, - 1 3 - - 2 1 | 1 - - 6, - - . . | 5, - 1 3 - - 5 3 | 2 - - - - - . . |
                   6, - 1 3 - - 5 6 | 6 - - 5 - - 3 1 | 2 - - 3 4 - 3 1 | 2 - - - - - . .",
        },
        Part {
            chords: [4, 5, 6, 1, 4, 5, 1, 1],
            melody: "6 - - 5 - - 1 - | 2 - - 3 - - 5 - | 3 - - - - 2 1 2 | 3 - - - . . 3 5 |
                   6 - - 5 - - 1' - | 7 - - 5 - - 2 - | 3 - - 2 1 - - - | - - - - . . . .",
        },
        Part {
            chords: [2, 6, 4, 1, 2, 3, 4, 5],
            melody: "4 - - - 3 - 2 - | 3 - - - 1 - . . | 1 - - - 6, - 1 2 | 3 - - - - - . . |
                   4 - - - 3 - 2 - | 5 - - - 3 - . . | 6 - - - 5 - 6 - | 5 - - - - - . .",
        },
    ],
    leads: [&SAW_LEAD, &PIANO],
    pad: &WIDE_PAD,
    bass: &SAW_BASS,
    bass_lines: ["1 - - 1 - - 1 - 1 - - 1 - - 5 -", "1 - 1 - 1 - 1' . 1 - 1 - 1 - 1' 5"],
    arpeggio: &SAW_PLUCK,
    arpeggios: ["1 . 5 1' . 5 3' . 1 . 5 1' . 5 3' 1'", "1 5 1' 3' 1' 5 1 5"],
    light_drums: &[],
    drums: &[kick("x.......x.o....."), snare("....o.......o..."), hat("..x...x...x...xo")],
};

/// A slow song in E flat major, which often returns to the IV chord, A flat.
const TIDE: Song = Song {
    key: Key(63),
    beats_per_minute: 90.0,
    swing: 0.08,
    minimum_layer: Layer::Base,
    parts: [
        Part {
            chords: [1, 4, 1, 4, 6, 3, 4, 5],
            melody: "3 - - 2 1 - 5, - | 6, - - - - - . . | 3 - - 2 1 - 5 - | 3 - - - - - . . |
                   . . 1 2 3 - 5 - | 3 - - 2 7, - 5, - | 6, - - 1 - - 3 - | 2 - - - - - . .",
        },
        Part {
            chords: [4, 5, 3, 6, 4, 5, 1, 1],
            melody: ". 1 3 5 6 - 5 - | 5 - - 2 - - . . | . 7, 2 3 5 - 3 - | 3 - - 1 - - . . |
                   . 6, 1 3 6 - 5 3 | 2 - - 3 2 - 5, - | 1 - - - - - - - | . . . . . . . .",
        },
        Part {
            chords: [2, 6, 2, 6, 4, 1, 2, 5],
            melody: "6, - - - 2 - 1 - | 1 - - - - - . . | 6, - - - 4 - 3 - | 3 - - - - - . . |
                   6 - - 5 3 - 1 - | 5 - - 3 2 - 1 - | 2 - - - 6, - 1 - | 7, - - - 2 - . .",
        },
    ],
    leads: [&PIANO, &FLUTE],
    pad: &WARM_PAD,
    bass: &ROUND_BASS,
    bass_lines: ["1 - - - - - - . . . 1 - - - 5, -", "1 - - - - . 1 - 5 - - - 1 - - ."],
    arpeggio: &HARP,
    arpeggios: ["1 . 5 . 1' . 3' . 5' . 3' . 1' . 5 .", "1 5 1' . 3' . 1' 5 . 1' 3' . 5' . 3' ."],
    light_drums: &[kick("o.........o....."), hat("....o.......o...")],
    drums: &[
        kick("x......o..x....."),
        rim("....x.......x......ox.......x..o"),
        hat("o.x.o.xoo.x.o.x."),
    ],
};

/// An energetic song in G minor, with an anvil among its drums.
const EMBER: Song = Song {
    key: Key(58),
    beats_per_minute: 122.0,
    swing: 0.0,
    minimum_layer: Layer::Base,
    parts: [
        Part {
            chords: [6, 6, 4, 5, 6, 6, 2, 3],
            melody: "6, - . 6, 1 - 2 - | 3 - - 2 1 - 6, - | 1 - - 6, - - . . | 7, - 1 - 2 - 5, - |
                   6, - . 6, 1 - 2 - | 3 - - 5 3 - 2 1 | 2 - - 4 - - 2 - | 3 - - - - - . .",
        },
        Part {
            chords: [4, 5, 6, 6, 4, 5, 3, 6],
            melody: "6 - - 6 - - 5 4 | 5 - - 5 - - 2 - | 3 - - 1 - - 2 3 | 6, - - - . . 3 5 |
                   6 - - 6 - - 1' - | 7 - - 5 - - 2 - | 3 - 5 - 7 - 5 - | 6 - - - - - . .",
        },
        Part {
            chords: [2, 2, 6, 6, 4, 1, 5, 5],
            melody: "2 - - - 4 - 6 - | 5 - 4 - 2 - . . | 1 - - - 3 - 6 - | 5 - 3 - 1 - . . |
                   4 - - 3 4 - 6 - | 5 - - 3 1 - 3 - | 2 - - - - - 1 2 | 7, - - - - - . .",
        },
    ],
    leads: [&HORN, &SAW_LEAD],
    pad: &FORGE_PAD,
    bass: &SAW_BASS,
    bass_lines: ["1 - . 1 . . 1 - 1 - . 1 . . 5, -", "1 - 1 1 1 - 1 1 1 - 1 1 1' - 5 -"],
    arpeggio: &SAW_PLUCK,
    arpeggios: ["1' . 1 5 . 1 1' . 1 5 . 1 3' . 1' 5", "1 1' 5 1 1' 5 3' 1'"],
    light_drums: &[kick("x.......o......."), hat("..o...o...o...o."), rim("............o...")],
    drums: &[
        kick("x...x...x...x...x...x...x...x.o."),
        snare("....x.......x..."),
        hat("o.x.o.x.o.x.o.xo"),
        drum(&ANVIL, 1175.0, -0.5, "......x.......................o."),
    ],
};

/// A swung song in D major, played on wooden and reed instruments.
const GROVE: Song = Song {
    key: Key(62),
    beats_per_minute: 104.0,
    swing: 0.22,
    minimum_layer: Layer::Base,
    parts: [
        Part {
            chords: [1, 6, 2, 5, 1, 6, 4, 5],
            melody: "5, 1 3 . 5 - 3 . | 6 5 3 . 1 - . . | 2 3 4 . 6 - 4 2 | 5 - - - . . . . |
                   5, 1 3 . 5 - 3 . | 6 5 3 . 1 - 2 3 | 1 - 6, - 1 2 3 1 | 2 - - - . . . .",
        },
        Part {
            chords: [4, 1, 5, 6, 4, 1, 5, 1],
            melody: "6 - . 6 5 6 1' - | 5 - 3 - . . 1 3 | 2 - . 2 3 2 5 - | 3 - 1 - . . 3 5 |
                   6 - . 6 5 6 1' - | 5 - 3 - 1 - 3 - | 2 - 5, - 6, - 7, - | 1 - - - . . . .",
        },
        Part {
            chords: [6, 3, 4, 1, 2, 6, 4, 5],
            melody: "3 - - 1 6, - . . | 7, - - 2 3 - . . | 1 - - 6, 1 - 4 - | 3 - - - - - . . |
                   4 - - 2 6, - . . | 1 - - 2 3 - . . | 6 - 5 - 4 - 3 - | 2 - - - 5, - . .",
        },
    ],
    leads: [&FLUTE, &KALIMBA],
    pad: &REED_PAD,
    bass: &PLUCKED_BASS,
    bass_lines: ["1 - - . . . 5 - . . 1 - 5, - - .", "1 - - 1 . . 5 - 1' - . 5 3 - 5 -"],
    arpeggio: &KALIMBA,
    arpeggios: [". . 5 1' . . 3' . . 1' 5 . 3 . 5 1'", "1 . 3 5 . 1' . 5 3' . 1' . 5 1' . 3"],
    light_drums: &[kick("o.......o......."), rim("......o.....o..."), hat("..o.......o....o")],
    drums: &[
        kick("x.....o.x......."),
        rim("...o..x.....x..o"),
        hat("x.ox.ox.x.oxo.xo"),
        drum(&TOM, 220.0, 0.4, "....x.....o..o.."),
    ],
};

/// A sparse song in F sharp minor. Its arpeggios are 6 and 7 steps long, so they start at a
/// different point in each bar.
const VOID: Song = Song {
    key: Key(57),
    beats_per_minute: 116.0,
    swing: 0.0,
    minimum_layer: Layer::Base,
    parts: [
        Part {
            chords: [6, 6, 4, 4, 2, 2, 3, 3],
            melody: "3 - - - - - 7 - | 6 - - - - - . . | 3 - - - - - 1' - | 6 - - - - - . . |
                   4 - - - 6 - - - | 3 - - - 2 - . . | 7, - - - 2 - 5 - | 3 - - - - - . .",
        },
        Part {
            chords: [6, 4, 1, 3, 6, 4, 5, 6],
            melody: "6 - - 7 - - 1' - | 1' - - 6 - - 3 - | 5 - - 3 - - 1' - | 7 - - - - - . . |
                   6 - - 7 - - 1' - | 3' - - 1' - - 6 - | 2' - - 7 - - 5 - | 6 - - - - - . .",
        },
        Part {
            chords: [4, 3, 4, 3, 2, 6, 4, 5],
            melody: ". . 6 - 3 - 1 - | 7, - - - - - . . | . . 6 - 3 - 4 - | 5 - - - - - . . |
                   6 - - - 4 - 2 - | 3 - - - 1 - 6, - | 1 - - - 4 - 6 - | 7 - - - - - . .",
        },
    ],
    leads: [&CELESTA, &SAW_LEAD],
    pad: &WIDE_PAD,
    bass: &ROUND_BASS,
    bass_lines: ["1 - - - - . 1 - - - - . 1 - - .", "1 - . 1 - . 1 - . 1 - . 1 - 1' ."],
    arpeggio: &SAW_PLUCK,
    arpeggios: ["1 5 1' 3' 5' 1'", "5' 1' 5 3' . 1' 5"],
    light_drums: &[kick("x..o............"), hat("........o.....o.")],
    drums: &[
        kick("x.....x...x.....x..o..x...x...o."),
        snare("....x.......x..."),
        hat("x.o.xoo.x.o.xo.o"),
    ],
};
