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

#[derive(Clone, Copy)]
enum Part {
    Verse,
    Chorus,
    Bridge,
}

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    /// No melody.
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
    /// Sections since the song began.
    section: usize,
    /// Steps since the section began.
    step: usize,
    part: Part,
    arrangement: Arrangement,
    root: Degree,
    layer: Layer,
    /// A gain of 1 or a little less. It varies on each step, to sound like a human player.
    velocity: f32,
}

pub struct Arranger {
    song: &'static Song,
    melodies: [Sequence; 3],
    basses: [Sequence; 2],
    arpeggios: [Sequence; 2],
}

impl Arranger {
    pub fn new(song: &'static Song) -> Arranger {
        Arranger {
            song,
            melodies: song.parts.each_ref().map(|part| Sequence::parse(part.melody)),
            basses: song.bass_lines.map(Sequence::parse),
            arpeggios: song.arpeggios.map(Sequence::parse),
        }
    }

    pub fn play(&self, song_step: usize, layer: Layer, voices: &mut Voices) {
        let section = song_step / STEPS_PER_SECTION;
        let step = song_step % STEPS_PER_SECTION;
        let (part, arrangement) = SECTIONS[section % SECTIONS.len()];
        let root = self.song.parts[part as usize].chords[step / STEPS_PER_BAR] - 1;
        let velocity = 1.0 - 0.02 * (hash(song_step as u32) % 10) as f32;
        let now = StepContext { section, step, part, arrangement, root, layer, velocity };
        self.play_chord(&now, &mut voices.dry);
        self.play_bass(&now, &mut voices.dry);
        self.play_drums(&now, &mut voices.dry);
        self.play_transition(&now, &mut voices.dry);
        self.play_arpeggio(&now, &mut voices.echoed);
        self.play_melody(&now, &mut voices.echoed);
    }

    fn note(&self, patch: &'static Patch, degree: Degree, steps: usize) -> Note {
        let held_seconds = steps as f32 * self.song.step_seconds() * HELD_FRACTION;
        Note { held_seconds, ..Note::new(patch, self.song.key.hertz(degree)) }
    }

    fn play_chord(&self, now: &StepContext, out: &mut VoicePool) {
        if now.step.is_multiple_of(STEPS_PER_BAR) {
            // Add a ninth to major chords and a seventh to minor chords. Neither clashes by a semitone.
            let extension = if matches!(now.root, 0 | 3 | 4) { 8 } else { 6 };
            for (interval, pan) in [(0, -0.2), (2, 0.5), (4, -0.5), (extension, 0.2)] {
                let degree = LOWEST_CHORD_NOTE
                    + (now.root + interval - LOWEST_CHORD_NOTE).rem_euclid(OCTAVE);
                out.play(Note { pan, ..self.note(self.song.pad, degree, STEPS_PER_BAR) });
            }
        }
    }

    fn play_bass(&self, now: &StepContext, out: &mut VoicePool) {
        let root = now.root - 2 * OCTAVE;
        let bass_line = &self.basses[matches!(now.part, Part::Chorus) as usize];
        if now.arrangement == Arrangement::Breakdown {
            if now.step.is_multiple_of(STEPS_PER_BAR) {
                out.play(self.note(self.song.bass, root, STEPS_PER_BAR));
            }
        } else if let Some(written) = bass_line.at(now.step) {
            out.play(Note {
                gain: now.velocity,
                ..self.note(self.song.bass, root + written.degree, written.steps)
            });
        }
    }

    fn play_arpeggio(&self, now: &StepContext, out: &mut VoicePool) {
        // A section with no melody always has the arpeggio, whatever the combo.
        let has_arpeggio = now.layer >= Layer::Arpeggio || now.arrangement == Arrangement::Backing;
        if has_arpeggio && let Some(written) = self.arpeggios[now.section % 2].at(now.step) {
            let root = if now.root > 2 { now.root - OCTAVE } else { now.root };
            let accent = if now.step.is_multiple_of(STEPS_PER_BEAT) { 0.8 } else { 0.6 };
            let pan = [-0.5, 0.3, 0.5, -0.3, 0.0][now.step % 5];
            let note = self.note(self.song.arpeggio, root + written.degree, written.steps);
            out.play(Note { gain: accent * now.velocity, pan, ..note });
        }
    }

    fn play_melody(&self, now: &StepContext, out: &mut VoicePool) {
        if now.arrangement != Arrangement::Backing
            && now.step.is_multiple_of(STEPS_PER_EIGHTH)
            && let Some((degree, steps)) = self.melody_note(now)
        {
            let lead = self.song.leads[now.section % 2];
            out.play(Note { gain: now.velocity, ..self.note(lead, degree + OCTAVE, steps) });
            if now.layer >= Layer::Full {
                out.play(Note {
                    gain: 0.4,
                    pan: 0.4,
                    ..self.note(&CELESTA, degree + 2 * OCTAVE, 1)
                });
            }
        }
    }

    /// Returns the degree and the length in steps of the melody note that starts now, if any.
    fn melody_note(&self, now: &StepContext) -> Option<(Degree, usize)> {
        let written_melody = &self.melodies[now.part as usize];
        let bar = now.step / STEPS_PER_BAR;
        // An improvised section still ends with the last two bars of the written melody.
        if now.arrangement != Arrangement::Improvised || bar >= SECTION_BARS - 2 {
            let written = written_melody.at(now.step / STEPS_PER_EIGHTH)?;
            return Some((written.degree, written.steps * STEPS_PER_EIGHTH));
        }
        // Take a two-bar motif from any part, transpose or invert it, and repeat it with each note
        // moved onto the current chord.
        let random = hash(now.section as u32) as usize;
        let motif = &self.melodies[random % self.melodies.len()];
        let motif_step = (random >> 8) % 3 * 2 * STEPS_PER_BAR + now.step % (2 * STEPS_PER_BAR);
        let written = motif.at(motif_step / STEPS_PER_EIGHTH)?;
        let degree = match (random >> 16) % 2 {
            0 => written.degree + [0, 1, 2][bar / 2],
            _ => 4 - written.degree,
        };
        let in_chord =
            |degree: &Degree| matches!((degree - now.root).rem_euclid(OCTAVE), 0 | 2 | 4);
        let degree = [degree, degree - 1, degree + 1].into_iter().find(in_chord)?;
        let steps_left_in_bar = STEPS_PER_BAR - now.step % STEPS_PER_BAR;
        Some((degree, (written.steps * STEPS_PER_EIGHTH).min(steps_left_in_bar)))
    }

    fn play_drums(&self, now: &StepContext, out: &mut VoicePool) {
        const SHAKER_DRUM: Drum =
            Drum { patch: &SHAKER, hertz: 6500.0, pan: -0.4, pattern: "ooxo" };
        let kit: &[Drum] = match (now.arrangement, now.layer) {
            (_, Layer::Drums | Layer::Full) => self.song.drums,
            (Arrangement::Breakdown, _) => &[],
            _ => self.song.light_drums,
        };
        let shaker = (now.layer >= Layer::Full).then_some(&SHAKER_DRUM);
        for drum in kit.iter().chain(shaker) {
            if let Some(gain) = drum.velocity_at(now.step) {
                out.play(Note {
                    gain: gain * now.velocity,
                    pan: drum.pan,
                    ..Note::new(drum.patch, drum.hertz)
                });
            }
        }
    }

    /// Plays the riser, drum fill and cymbal that mark the change from one section to the next.
    fn play_transition(&self, now: &StepContext, out: &mut VoicePool) {
        let steps_left = STEPS_PER_SECTION - now.step;
        let (next_part, _) = SECTIONS[(now.section + 1) % SECTIONS.len()];
        if steps_left == STEPS_PER_BAR && matches!(next_part, Part::Chorus) {
            let held_seconds = STEPS_PER_BAR as f32 * self.song.step_seconds();
            out.play(Note { held_seconds, ..Note::new(&RISER, 7000.0) });
        }
        if steps_left <= STEPS_PER_BEAT && now.layer >= Layer::Drums {
            let pan = 0.25 * steps_left as f32 - 0.6;
            let degree = now.root + 2 * steps_left as Degree - 2 - 2 * OCTAVE;
            out.play(Note { pan, ..self.note(&TOM, degree, 0) });
        }
        let cymbal_interval =
            if now.layer >= Layer::Full { STEPS_PER_SECTION / 2 } else { STEPS_PER_SECTION };
        if now.step.is_multiple_of(cymbal_interval) && now.layer >= Layer::Drums {
            out.play(Note::new(&CYMBAL, 7500.0));
        }
    }
}
