//! Keys, and the numbered notation in which every tune is written.
//!
//! A line has a word for each step. `1` to `7` are notes of the major scale, raised an octave by
//! each `'` and lowered by each `,`. A `-` holds the last note, `.` rests, and `|` is only a bar line.

/// Scale steps above the key's root, so that the note written `1` is 0.
pub type Degree = i32;

pub const OCTAVE: Degree = 7;

/// A major scale, by the MIDI number of its root. Music in the relative minor centres on `6`.
#[derive(Clone, Copy)]
pub struct Key(pub i32);

impl Key {
    pub fn hertz(self, degree: Degree) -> f32 {
        const SEMITONES: [i32; OCTAVE as usize] = [0, 2, 4, 5, 7, 9, 11];
        let midi =
            self.0 + 12 * degree.div_euclid(OCTAVE) + SEMITONES[degree.rem_euclid(OCTAVE) as usize];
        440.0 * ((midi - 69) as f32 / 12.0).exp2()
    }
}

/// Climbs the pentatonic scale, whose notes sit well on every chord of the key.
pub fn pentatonic(rung: usize) -> Degree {
    [0, 1, 2, 4, 5][rung % 5] + OCTAVE * (rung / 5) as Degree
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    pub degree: Degree,
    pub steps: usize,
}

/// For each step, the note that starts on it.
pub struct Line(pub Vec<Option<Written>>);

impl Line {
    pub fn parse(text: &str) -> Line {
        let words: Vec<_> = text.split_whitespace().filter(|word| *word != "|").collect();
        let note_at = |step: usize| {
            let word = words[step];
            let number = word.chars().next()?.to_digit(10)? as Degree;
            let octaves =
                word.matches('\'').count() as Degree - word.matches(',').count() as Degree;
            let holds = words[step + 1..].iter().take_while(|word| **word == "-").count();
            Some(Written { degree: number - 1 + octaves * OCTAVE, steps: 1 + holds })
        };
        Line((0..words.len()).map(note_at).collect())
    }

    /// The line repeats for ever.
    pub fn at(&self, step: usize) -> Option<Written> {
        self.0[step % self.0.len()]
    }
}
