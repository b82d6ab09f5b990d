//! Turns the combo, which can fall to zero at any return, into layers that come and go slowly.

use super::{BAR, BEAT};

/// A layer lasts four bars after the last combo that earned it.
const HOLD_BEATS: usize = 4 * BAR / BEAT;

/// Each layer adds to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Chords, bass, tune and a light pulse.
    Bed,
    Arpeggio,
    Drums,
    /// The tune doubled an octave up, a shaker and cymbals.
    Shimmer,
}

impl Layer {
    fn earned_by(combo: u32) -> Layer {
        match combo {
            0..2 => Layer::Bed,
            2..4 => Layer::Arpeggio,
            4..8 => Layer::Drums,
            8.. => Layer::Shimmer,
        }
    }

    fn below(self) -> Layer {
        match self {
            Layer::Bed | Layer::Arpeggio => Layer::Bed,
            Layer::Drums => Layer::Arpeggio,
            Layer::Shimmer => Layer::Drums,
        }
    }
}

pub struct Excitement {
    resting: Layer,
    earned: Layer,
    beats_held: usize,
}

impl Excitement {
    pub fn new(resting: Layer) -> Excitement {
        Excitement { resting, earned: Layer::Bed, beats_held: 0 }
    }

    pub fn layer(&self) -> Layer {
        self.earned.max(self.resting)
    }

    /// Takes the best combo of the last beat.
    pub fn beat(&mut self, combo: u32) {
        self.beats_held += 1;
        if Layer::earned_by(combo) >= self.earned {
            (self.earned, self.beats_held) = (Layer::earned_by(combo), 0);
        } else if self.beats_held == HOLD_BEATS {
            (self.earned, self.beats_held) = (self.earned.below(), 0);
        }
    }
}
