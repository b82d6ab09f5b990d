//! Musical keys, and the numbered notation in which every melody is written.
//!
//! A sequence has one word for each step. `1` to `7` are the notes of the major scale. Each `'`
//! raises a note by an octave, and each `,` lowers it. A `-` holds the previous note and a `.` is a
//! rest. A `|` is a bar line, which takes no step and is only there for the reader.

/// A scale degree, counted from the key's root: the note written `1` is degree 0.
pub type Degree = i32;

/// The number of scale degrees in an octave.
pub const OCTAVE: Degree = 7;

/// A major key, given by the MIDI number of its root. Music in the relative minor centres on `6`.
#[derive(Clone, Copy)]
pub struct Key(pub i32);

impl Key {
    pub fn hertz(self, degree: Degree) -> f32 {
        const SEMITONES: [i32; OCTAVE as usize] = [0, 2, 4, 5, 7, 9, 11];
        let octave = degree.div_euclid(OCTAVE);
        let semitone = SEMITONES[degree.rem_euclid(OCTAVE) as usize];
        let midi = self.0 + 12 * octave + semitone;
        // MIDI note 69 is the A at 440 Hz.
        440.0 * ((midi - 69) as f32 / 12.0).exp2()
    }
}

/// Returns the note at `index` in the pentatonic scale, whose notes suit every chord of the key.
pub fn pentatonic(index: usize) -> Degree {
    [0, 1, 2, 4, 5][index % 5] + OCTAVE * (index / 5) as Degree
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SequenceNote {
    pub degree: Degree,
    pub steps: usize,
}

/// For each step, the note that starts on that step, if any.
pub struct Sequence(pub Vec<Option<SequenceNote>>);

impl Sequence {
    pub fn parse(text: &str) -> Sequence {
        let words: Vec<_> = text.split_whitespace().filter(|word| *word != "|").collect();
        let note_at = |step: usize| {
            let word = words[step];
            let number = word.chars().next()?.to_digit(10)? as Degree;
            let octaves =
                word.matches('\'').count() as Degree - word.matches(',').count() as Degree;
            let holds = words[step + 1..].iter().take_while(|word| **word == "-").count();
            Some(SequenceNote { degree: number - 1 + octaves * OCTAVE, steps: 1 + holds })
        };
        Sequence((0..words.len()).map(note_at).collect())
    }

    /// Returns the note that starts on `step`. The sequence repeats for ever.
    pub fn at(&self, step: usize) -> Option<SequenceNote> {
        self.0[step % self.0.len()]
    }
}
