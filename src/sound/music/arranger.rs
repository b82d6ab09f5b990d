//! Decides who plays what on each step of a song.

use super::layers::Layer;
use super::songs::{Drum, Song};
use super::{BAR, BEAT};
use crate::sound::notation::{Degree, Line, OCTAVE};
use crate::sound::synth::patches::{CELESTA, CYMBAL, RISER, SHAKER, TOM};
use crate::sound::synth::{Ensemble, Note, Patch, scramble};

pub const SECTION_BARS: usize = 8;
const SECTION: usize = SECTION_BARS * BAR;
/// Tunes are written in eighth notes.
const TUNE_STEP: usize = 2;
/// The share of its written length for which a note is held.
const LEGATO: f32 = 0.88;
/// Chords keep to the octave above this degree, so that their voices barely move.
const LOWEST_CHORD_NOTE: Degree = -2;

#[derive(Clone, Copy)]
enum Part {
    Verse,
    Chorus,
    Bridge,
}

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// No tune.
    Backing,
    Written,
    /// A new tune on the old chords, different each time round.
    Improvised,
    /// The tune over held bass notes and no pulse.
    Breakdown,
}

/// Its length is odd, so the leads and arpeggios, which alternate, swap places each time round.
const FORM: [(Part, Treatment); 11] = [
    (Part::Verse, Treatment::Written),
    (Part::Verse, Treatment::Improvised),
    (Part::Chorus, Treatment::Written),
    (Part::Verse, Treatment::Backing),
    (Part::Bridge, Treatment::Written),
    (Part::Chorus, Treatment::Written),
    (Part::Chorus, Treatment::Improvised),
    (Part::Bridge, Treatment::Breakdown),
    (Part::Bridge, Treatment::Improvised),
    (Part::Chorus, Treatment::Written),
    (Part::Chorus, Treatment::Backing),
];

/// Where the notes go.
pub struct Voices {
    pub dry: Ensemble,
    pub echoed: Ensemble,
}

/// A step's place in the song.
struct Moment {
    /// Sections since the song began.
    section: usize,
    /// Steps since the section began.
    step: usize,
    part: Part,
    treatment: Treatment,
    root: Degree,
    layer: Layer,
    /// A little under 1, and different on each step, as a player's touch is.
    touch: f32,
}

pub struct Arranger {
    song: &'static Song,
    tunes: [Line; 3],
    basses: [Line; 2],
    arpeggios: [Line; 2],
}

impl Arranger {
    pub fn new(song: &'static Song) -> Arranger {
        Arranger {
            song,
            tunes: song.parts.each_ref().map(|part| Line::parse(part.tune)),
            basses: song.bass_lines.map(Line::parse),
            arpeggios: song.arpeggios.map(Line::parse),
        }
    }

    pub fn play(&self, song_step: usize, layer: Layer, voices: &mut Voices) {
        let (section, step) = (song_step / SECTION, song_step % SECTION);
        let (part, treatment) = FORM[section % FORM.len()];
        let root = self.song.parts[part as usize].chords[step / BAR] - 1;
        let touch = 1.0 - 0.02 * (scramble(song_step as u32) % 10) as f32;
        let now = Moment { section, step, part, treatment, root, layer, touch };
        self.chord(&now, &mut voices.dry);
        self.bass(&now, &mut voices.dry);
        self.drums(&now, &mut voices.dry);
        self.transition(&now, &mut voices.dry);
        self.arpeggio(&now, &mut voices.echoed);
        self.tune(&now, &mut voices.echoed);
    }

    fn note(&self, patch: &'static Patch, degree: Degree, steps: usize) -> Note {
        let held = steps as f32 * self.song.step_seconds() * LEGATO;
        Note { held, ..Note::new(patch, self.song.key.hertz(degree)) }
    }

    fn chord(&self, now: &Moment, out: &mut Ensemble) {
        if now.step.is_multiple_of(BAR) {
            // A ninth on the major chords and a seventh on the minor: neither makes a semitone.
            let colour = if matches!(now.root, 0 | 3 | 4) { 8 } else { 6 };
            for (interval, pan) in [(0, -0.2), (2, 0.5), (4, -0.5), (colour, 0.2)] {
                let degree = LOWEST_CHORD_NOTE
                    + (now.root + interval - LOWEST_CHORD_NOTE).rem_euclid(OCTAVE);
                out.play(Note { pan, ..self.note(self.song.pad, degree, BAR) });
            }
        }
    }

    fn bass(&self, now: &Moment, out: &mut Ensemble) {
        let root = now.root - 2 * OCTAVE;
        let line = &self.basses[matches!(now.part, Part::Chorus) as usize];
        if now.treatment == Treatment::Breakdown {
            if now.step.is_multiple_of(BAR) {
                out.play(self.note(self.song.bass, root, BAR));
            }
        } else if let Some(written) = line.at(now.step) {
            out.play(Note {
                gain: now.touch,
                ..self.note(self.song.bass, root + written.degree, written.steps)
            });
        }
    }

    fn arpeggio(&self, now: &Moment, out: &mut Ensemble) {
        // With no tune the arpeggio carries the section, whatever the combo.
        if (now.layer >= Layer::Arpeggio || now.treatment == Treatment::Backing)
            && let Some(written) = self.arpeggios[now.section % 2].at(now.step)
        {
            let root = if now.root > 2 { now.root - OCTAVE } else { now.root };
            let accent = if now.step.is_multiple_of(BEAT) { 0.8 } else { 0.6 };
            let pan = [-0.5, 0.3, 0.5, -0.3, 0.0][now.step % 5];
            let note = self.note(self.song.arpeggio, root + written.degree, written.steps);
            out.play(Note { gain: accent * now.touch, pan, ..note });
        }
    }

    fn tune(&self, now: &Moment, out: &mut Ensemble) {
        if now.treatment != Treatment::Backing
            && now.step.is_multiple_of(TUNE_STEP)
            && let Some((degree, steps)) = self.tune_note(now)
        {
            let lead = self.song.leads[now.section % 2];
            out.play(Note { gain: now.touch, ..self.note(lead, degree + OCTAVE, steps) });
            if now.layer >= Layer::Shimmer {
                out.play(Note {
                    gain: 0.4,
                    pan: 0.4,
                    ..self.note(&CELESTA, degree + 2 * OCTAVE, 1)
                });
            }
        }
    }

    /// The tune's degree and length in steps, if a note starts now.
    fn tune_note(&self, now: &Moment) -> Option<(Degree, usize)> {
        let own = &self.tunes[now.part as usize];
        let bar = now.step / BAR;
        // An improvisation still ends on the written cadence.
        if now.treatment != Treatment::Improvised || bar >= SECTION_BARS - 2 {
            let written = own.at(now.step / TUNE_STEP)?;
            return Some((written.degree, written.steps * TUNE_STEP));
        }
        // It borrows a two-bar motif from any part, and repeats it bent to fit each chord.
        let dice = scramble(now.section as u32) as usize;
        let motif = &self.tunes[dice % self.tunes.len()];
        let motif_step = (dice >> 8) % 3 * 2 * BAR + now.step % (2 * BAR);
        let written = motif.at(motif_step / TUNE_STEP)?;
        let degree = match (dice >> 16) % 2 {
            0 => written.degree + [0, 1, 2][bar / 2],
            _ => 4 - written.degree,
        };
        let in_chord =
            |degree: &Degree| matches!((degree - now.root).rem_euclid(OCTAVE), 0 | 2 | 4);
        let degree = [degree, degree - 1, degree + 1].into_iter().find(in_chord)?;
        Some((degree, (written.steps * TUNE_STEP).min(BAR - now.step % BAR)))
    }

    fn drums(&self, now: &Moment, out: &mut Ensemble) {
        const SHIMMER: Drum = Drum { patch: &SHAKER, hertz: 6500.0, pan: -0.4, pattern: "ooxo" };
        let kit: &[Drum] = match (now.treatment, now.layer) {
            (_, Layer::Drums | Layer::Shimmer) => self.song.drums,
            (Treatment::Breakdown, _) => &[],
            _ => self.song.pulse,
        };
        for drum in kit.iter().chain((now.layer >= Layer::Shimmer).then_some(&SHIMMER)) {
            if let Some(gain) = drum.force_at(now.step) {
                out.play(Note {
                    gain: gain * now.touch,
                    pan: drum.pan,
                    ..Note::new(drum.patch, drum.hertz)
                });
            }
        }
    }

    /// Marks the join between sections.
    fn transition(&self, now: &Moment, out: &mut Ensemble) {
        let steps_left = SECTION - now.step;
        let (next_part, _) = FORM[(now.section + 1) % FORM.len()];
        if steps_left == BAR && matches!(next_part, Part::Chorus) {
            out.play(Note {
                held: BAR as f32 * self.song.step_seconds(),
                ..Note::new(&RISER, 7000.0)
            });
        }
        if steps_left <= BEAT && now.layer >= Layer::Drums {
            let pan = 0.25 * steps_left as f32 - 0.6;
            out.play(Note {
                pan,
                ..self.note(&TOM, now.root + 2 * steps_left as Degree - 2 - 2 * OCTAVE, 0)
            });
        }
        let cymbal_every = if now.layer >= Layer::Shimmer { SECTION / 2 } else { SECTION };
        if now.step.is_multiple_of(cymbal_every) && now.layer >= Layer::Drums {
            out.play(Note::new(&CYMBAL, 7500.0));
        }
    }
}
