//! Decides which notes each instrument plays on each step of a song.

use super::layers::Layer;
use super::songs::{Drum, Song};
use super::{STEPS_PER_BAR, STEPS_PER_BEAT};
use crate::sound::notation::{Degree, OCTAVE, Sequence};
use crate::sound::synth::patches::{CELESTA, CYMBAL, RISER, SHAKER, TOM};
use crate::sound::synth::{Note, Patch, VoicePool, hash};

pub const SECTION_BARS: usize = 8;
const STEPS_PER_SECTION: usize = SECTION_BARS * STEPS_PER_BAR;
/// Melodies are written in eighth notes, which are two steps long.
const STEPS_PER_EIGHTH: usize = 2;
/// A note is held for this fraction of its written length.
const HELD_FRACTION: f32 = 0.88;
/// Chord notes stay in the octave above this degree, so that they move little between chords.
const LOWEST_CHORD_NOTE: Degree = -2;

// Intervals above a chord's root, in scale degrees.
const THIRD: Degree = 2;
const FIFTH: Degree = 4;
const SEVENTH: Degree = 6;
const NINTH: Degree = 8;

#[derive(Clone, Copy)]
enum Part {
    Verse,
    Chorus,
    Bridge,
}

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    /// The accompaniment alone, with no melody.
    Backing,
    AsWritten,
    /// A generated melody over the part's chords, different on each repeat of the song.
    Improvised,
    /// The melody over held bass notes, without the light percussion.
    Breakdown,
}

/// The sections of every song. The lead instruments and the arpeggios alternate from section to
/// section, and the number of sections is odd, so they swap places on each repeat of the song.
const SECTIONS: [(Part, Arrangement); 11] = [
    (Part::Verse, Arrangement::AsWritten),
    (Part::Verse, Arrangement::Improvised),
    (Part::Chorus, Arrangement::AsWritten),
    (Part::Verse, Arrangement::Backing),
    (Part::Bridge, Arrangement::AsWritten),
    (Part::Chorus, Arrangement::AsWritten),
    (Part::Chorus, Arrangement::Improvised),
    (Part::Bridge, Arrangement::Breakdown),
    (Part::Bridge, Arrangement::Improvised),
    (Part::Chorus, Arrangement::AsWritten),
    (Part::Chorus, Arrangement::Backing),
];

/// The song's notes, split by whether they go through the echo.
pub struct Voices {
    pub dry: VoicePool,
    pub echoed: VoicePool,
}

/// Describes one step of the song.
struct StepContext {
    /// The number of sections since the song began.
    section: usize,
    /// The number of steps since the section began.
    step: usize,
    part: Part,
    arrangement: Arrangement,
    /// The root of this bar's chord.
    root: Degree,
    layer: Layer,
    /// A gain of 1 or a little less. It varies on each step, to sound like a human player.
    velocity: f32,
}

pub struct Arranger {
    song: &'static Song,
    melodies: [Sequence; 3],
    bass_lines: [Sequence; 2],
    arpeggios: [Sequence; 2],
}

impl Arranger {
    pub fn new(song: &'static Song) -> Arranger {
        Arranger {
            song,
            melodies: song.parts.each_ref().map(|part| Sequence::parse(part.melody)),
            bass_lines: song.bass_lines.map(Sequence::parse),
            arpeggios: song.arpeggios.map(Sequence::parse),
        }
    }

    pub fn play(&self, song_step: usize, layer: Layer, voices: &mut Voices) {
        let section = song_step / STEPS_PER_SECTION;
        let step = song_step % STEPS_PER_SECTION;
        let (part, arrangement) = SECTIONS[section % SECTIONS.len()];
        // Chords are numbered from 1, and degrees from 0.
        let root = self.song.parts[part as usize].chords[step / STEPS_PER_BAR] - 1;
        let velocity = 1.0 - 0.02 * (hash(song_step as u32) % 10) as f32;
        let context = StepContext { section, step, part, arrangement, root, layer, velocity };
        self.play_chord(&context, &mut voices.dry);
        self.play_bass(&context, &mut voices.dry);
        self.play_drums(&context, &mut voices.dry);
        self.play_transition(&context, &mut voices.dry);
        self.play_arpeggio(&context, &mut voices.echoed);
        self.play_melody(&context, &mut voices.echoed);
    }

    fn note(&self, patch: &'static Patch, degree: Degree, steps: usize) -> Note {
        let held_seconds = steps as f32 * self.song.step_seconds() * HELD_FRACTION;
        Note { held_seconds, ..Note::new(patch, self.song.key.hertz(degree)) }
    }

    fn play_chord(&self, context: &StepContext, out: &mut VoicePool) {
        if context.step.is_multiple_of(STEPS_PER_BAR) {
            // Add a ninth to major chords and a seventh to minor chords. Neither clashes by a semitone.
            let is_major = matches!(context.root, 0 | 3 | 4);
            let extension = if is_major { NINTH } else { SEVENTH };
            for (interval, pan) in [(0, -0.2), (THIRD, 0.5), (FIFTH, -0.5), (extension, 0.2)] {
                let degree = LOWEST_CHORD_NOTE
                    + (context.root + interval - LOWEST_CHORD_NOTE).rem_euclid(OCTAVE);
                out.play(Note { pan, ..self.note(self.song.pad, degree, STEPS_PER_BAR) });
            }
        }
    }

    fn play_bass(&self, context: &StepContext, out: &mut VoicePool) {
        let root = context.root - 2 * OCTAVE;
        let is_chorus = matches!(context.part, Part::Chorus);
        let bass_line = &self.bass_lines[usize::from(is_chorus)];
        if context.arrangement == Arrangement::Breakdown {
            if context.step.is_multiple_of(STEPS_PER_BAR) {
                out.play(self.note(self.song.bass, root, STEPS_PER_BAR));
            }
        } else if let Some(written) = bass_line.at(context.step) {
            out.play(Note {
                gain: context.velocity,
                ..self.note(self.song.bass, root + written.degree, written.steps)
            });
        }
    }

    fn play_arpeggio(&self, context: &StepContext, out: &mut VoicePool) {
        // A section with no melody always has the arpeggio, whatever the combo.
        let has_arpeggio =
            context.layer >= Layer::Arpeggio || context.arrangement == Arrangement::Backing;
        if has_arpeggio && let Some(written) = self.arpeggios[context.section % 2].at(context.step)
        {
            // Play the higher chords an octave down, to keep the arpeggio in one register.
            let root = if context.root > 2 { context.root - OCTAVE } else { context.root };
            let accent = if context.step.is_multiple_of(STEPS_PER_BEAT) { 0.8 } else { 0.6 };
            let pan = [-0.5, 0.3, 0.5, -0.3, 0.0][context.step % 5];
            let note = self.note(self.song.arpeggio, root + written.degree, written.steps);
            out.play(Note { gain: accent * context.velocity, pan, ..note });
        }
    }

    fn play_melody(&self, context: &StepContext, out: &mut VoicePool) {
        if context.arrangement != Arrangement::Backing
            && context.step.is_multiple_of(STEPS_PER_EIGHTH)
            && let Some((degree, steps)) = self.melody_note(context)
        {
            let lead = self.song.leads[context.section % 2];
            out.play(Note { gain: context.velocity, ..self.note(lead, degree + OCTAVE, steps) });
            if context.layer >= Layer::Full {
                out.play(Note {
                    gain: 0.4,
                    pan: 0.4,
                    ..self.note(&CELESTA, degree + 2 * OCTAVE, 1)
                });
            }
        }
    }

    /// Returns the degree and the length in steps of the melody note that starts on this step, if any.
    fn melody_note(&self, context: &StepContext) -> Option<(Degree, usize)> {
        let written_melody = &self.melodies[context.part as usize];
        let bar = context.step / STEPS_PER_BAR;
        // An improvised section still ends with the last two bars of the written melody.
        if context.arrangement != Arrangement::Improvised || bar >= SECTION_BARS - 2 {
            let written = written_melody.at(context.step / STEPS_PER_EIGHTH)?;
            return Some((written.degree, written.steps * STEPS_PER_EIGHTH));
        }
        // Take a two-bar motif from any part, transpose or invert it, and repeat it with each note
        // moved onto the current chord.
        let random = hash(context.section as u32) as usize;
        let motif = &self.melodies[random % self.melodies.len()];
        let motif_length = 2 * STEPS_PER_BAR;
        let motif_start = (random >> 8) % 3 * motif_length;
        let motif_step = motif_start + context.step % motif_length;
        let written = motif.at(motif_step / STEPS_PER_EIGHTH)?;
        let is_transposed = (random >> 16).is_multiple_of(2);
        let degree = if is_transposed {
            // Each repeat of the motif is one degree higher.
            written.degree + [0, 1, 2][bar / 2]
        } else {
            FIFTH - written.degree
        };
        let in_chord = |degree: &Degree| {
            matches!((degree - context.root).rem_euclid(OCTAVE), 0 | THIRD | FIFTH)
        };
        let degree = [degree, degree - 1, degree + 1].into_iter().find(in_chord)?;
        let steps_left_in_bar = STEPS_PER_BAR - context.step % STEPS_PER_BAR;
        Some((degree, (written.steps * STEPS_PER_EIGHTH).min(steps_left_in_bar)))
    }

    fn play_drums(&self, context: &StepContext, out: &mut VoicePool) {
        const SHAKER_DRUM: Drum =
            Drum { patch: &SHAKER, hertz: 6500.0, pan: -0.4, pattern: "ooxo" };
        let kit: &[Drum] = match (context.arrangement, context.layer) {
            (_, Layer::Drums | Layer::Full) => self.song.drums,
            (Arrangement::Breakdown, _) => &[],
            _ => self.song.light_drums,
        };
        let shaker = (context.layer >= Layer::Full).then_some(&SHAKER_DRUM);
        for drum in kit.iter().chain(shaker) {
            if let Some(gain) = drum.velocity_at(context.step) {
                out.play(Note {
                    gain: gain * context.velocity,
                    pan: drum.pan,
                    ..Note::new(drum.patch, drum.hertz)
                });
            }
        }
    }

    /// Plays the riser, drum fill and cymbal that mark the change from one section to the next.
    fn play_transition(&self, context: &StepContext, out: &mut VoicePool) {
        let steps_left = STEPS_PER_SECTION - context.step;
        let (next_part, _) = SECTIONS[(context.section + 1) % SECTIONS.len()];
        if steps_left == STEPS_PER_BAR && matches!(next_part, Part::Chorus) {
            let held_seconds = STEPS_PER_BAR as f32 * self.song.step_seconds();
            out.play(Note { held_seconds, ..Note::new(&RISER, 7000.0) });
        }
        if steps_left <= STEPS_PER_BEAT && context.layer >= Layer::Drums {
            // The drum fill falls in pitch as it moves from right to left.
            let pan = 0.25 * steps_left as f32 - 0.6;
            let degree = context.root + 2 * steps_left as Degree - 2 - 2 * OCTAVE;
            out.play(Note { pan, ..self.note(&TOM, degree, 0) });
        }
        let cymbal_interval =
            if context.layer >= Layer::Full { STEPS_PER_SECTION / 2 } else { STEPS_PER_SECTION };
        if context.step.is_multiple_of(cymbal_interval) && context.layer >= Layer::Drums {
            out.play(Note::new(&CYMBAL, 7500.0));
        }
    }
}
