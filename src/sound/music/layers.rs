//! Chooses the music's layers from the combo. The combo can drop to zero whenever the ball returns
//! to the paddle, so layers are removed slowly.

use super::{STEPS_PER_BAR, STEPS_PER_BEAT};

/// A layer lasts four bars after the last combo that earned it.
const HOLD_BEATS: usize = 4 * STEPS_PER_BAR / STEPS_PER_BEAT;

/// How many instruments are playing. Each layer also includes the layers before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Chords, bass, melody and light percussion.
    Base,
    Arpeggio,
    Drums,
    /// Adds the melody an octave higher, a shaker and extra cymbals.
    Full,
}

impl Layer {
    fn earned_by(combo: u32) -> Layer {
        match combo {
            0..2 => Layer::Base,
            2..4 => Layer::Arpeggio,
            4..8 => Layer::Drums,
            8.. => Layer::Full,
        }
    }

    fn below(self) -> Layer {
        match self {
            Layer::Base | Layer::Arpeggio => Layer::Base,
            Layer::Drums => Layer::Arpeggio,
            Layer::Full => Layer::Drums,
        }
    }
}

/// Tracks the current layer. It rises with the combo at once, and falls one layer at a time.
pub struct MusicIntensity {
    minimum: Layer,
    earned: Layer,
    beats_held: usize,
}

impl MusicIntensity {
    pub fn new(minimum: Layer) -> MusicIntensity {
        MusicIntensity { minimum, earned: Layer::Base, beats_held: 0 }
    }

    pub fn layer(&self) -> Layer {
        self.earned.max(self.minimum)
    }

    /// Updates the layer. Call this once per beat, with the highest combo since the previous beat.
    pub fn on_beat(&mut self, combo: u32) {
        self.beats_held += 1;
        if Layer::earned_by(combo) >= self.earned {
            self.earned = Layer::earned_by(combo);
            self.beats_held = 0;
        } else if self.beats_held == HOLD_BEATS {
            self.earned = self.earned.below();
            self.beats_held = 0;
        }
    }
}
