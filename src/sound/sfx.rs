//! What each cue sounds like, and how it fares in a crowd.

use std::time::Duration;

use super::music::Song;
use super::notation::{Degree, Key, Line, OCTAVE, pentatonic};
use super::synth::patches::*;
use super::synth::{Ensemble, Note, Patch};
use super::{Cue, Soundtrack};

/// Sound wholly in one ear is tiring on headphones.
const WIDEST_PAN: f32 = 0.75;
/// Brick notes climb this many rungs, then circle on the top five.
const BRICK_RUNGS: u32 = 11;
/// Among this many others, a cue is 3 dB softer.
const HALF_POWER_CROWD: f32 = 6.0;
const CLASSIC_KEY: Key = Key(59);

/// Decides which cues give way when there are too many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Chatter,
    Action,
    News,
    Milestone,
}

impl Rank {
    pub fn of(cue: Cue) -> Rank {
        use Cue::*;
        match cue {
            Wall | Crack | Clank | Gate | Grow | Gun | Rewind | Swerve | Spark => Rank::Chatter,
            Paddle
            | Brick { .. }
            | Points
            | MenuMove
            | Swing
            | ComboEnded
            | Hatch
            | Pop
            | Warp
            | Bumper => Rank::Action,
            Serve | Smash | Shock | Early | Late | Blast | StrikeReady | Strike | GoodBonus
            | BadBonus | ExtraLife | Split | BallLost | CoreHit | ArmourOff | Slain | Warning
            | Beam | Hurt | Switch | Count | Tick | MenuPick | MenuBack => Rank::News,
            LifeLost | Roar | GuardianPhase | Cleared | GameOver | Victory => Rank::Milestone,
        }
    }

    /// The least time between two cues of one kind.
    pub fn rest(self) -> Duration {
        Duration::from_millis(match self {
            Rank::Chatter => 65,
            Rank::Action => 40,
            Rank::News => 110,
            Rank::Milestone => 700,
        })
    }

    /// Cues soften as more are sounding, or a crowd would bury the music.
    pub fn gain_in(self, crowd: usize) -> f32 {
        match self {
            Rank::Milestone => 1.0,
            _ => (1.0 + crowd as f32 / HALF_POWER_CROWD).sqrt().recip(),
        }
    }

    /// A cue is dropped when this many are sounding.
    pub fn crowd_limit(self) -> usize {
        match self {
            Rank::Chatter => 14,
            Rank::Action => 20,
            Rank::News => 26,
            Rank::Milestone => 30,
        }
    }
}

/// The notes of a cue. `take` counts its plays, so that common cues can vary.
pub fn phrase(cue: Cue, soundtrack: Soundtrack, pan: f32, gain: f32, take: usize) -> Ensemble {
    let mut phrase = Phrase {
        notes: Ensemble::new(),
        gain,
        key: Song::of(soundtrack).map_or(CLASSIC_KEY, |song| song.key),
        pan: if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) * WIDEST_PAN },
    };
    match (soundtrack, cue) {
        (Soundtrack::Classic, Cue::Paddle) => phrase.tune(&BLEEP, 0.05, "5"),
        (Soundtrack::Classic, Cue::Wall) => phrase.tune(&BLEEP, 0.035, "1"),
        (Soundtrack::Classic, Cue::Brick { count }) => {
            phrase.note(&BLEEP, 0.04, brick_degree(count))
        }
        _ => phrase.compose(cue, take),
    };
    phrase.notes
}

fn brick_degree(count: u32) -> Degree {
    let rung = match count.saturating_sub(1) {
        rung @ ..BRICK_RUNGS => rung,
        rung => BRICK_RUNGS - 5 + (rung - BRICK_RUNGS) % 5,
    };
    OCTAVE + pentatonic(rung as usize)
}

struct Phrase {
    notes: Ensemble,
    key: Key,
    gain: f32,
    pan: f32,
}

impl Phrase {
    /// Good news is in the major, on `1`, and bad news in the minor, on `6`.
    fn compose(&mut self, cue: Cue, take: usize) -> &mut Self {
        let either = |tunes: &[&'static str]| tunes[take % tunes.len()];
        // No two bursts of noise in a row are quite alike.
        let shade = 1.0 + 0.06 * (take % 4) as f32;
        match cue {
            Cue::Serve => self.tune(&BUBBLE, 0.05, "5 1'").hit(&WHOOSH, 2400.0),
            Cue::Paddle => self.tune(&BOUNCE, 0.0, "1").tune(&KNOCK, 0.0, "1,"),
            Cue::Swing => self.hit(&SWISH, 1800.0 * shade),
            Cue::Smash => self
                .tune(&THUMP, 0.0, "1,,")
                .chord(&ZING, 0.0, 0.0, "5 1' 5'")
                .hit(&SNAP, 2600.0 * shade),
            Cue::Shock => self.tune(&LASER, 0.035, "1' 5' 3'").hit(&SNAP, 4200.0 * shade),
            // High for early and low for late, so that the ear can tell them apart.
            Cue::Early => self.tune(&WOOD, 0.06, "7' 4'"),
            Cue::Late => self.tune(&WOOD, 0.06, "4, 7,,"),
            Cue::Swerve => self.note(&HUM, 0.07, OCTAVE + pentatonic([0, 1, 2, 3, 2, 1][take % 6])),
            Cue::ComboEnded => self.tune(&KNOCK, 0.07, ". 3' 1' 6"),
            Cue::Wall => self.tune(&KNOCK, 0.0, either(&["5", "6", "5", "3"])),
            Cue::Brick { count } => {
                self.note(&CHIME, 0.0, brick_degree(count)).hit(&SHARDS, 5200.0 * shade)
            }
            Cue::Crack => self.tune(&WOOD, 0.0, either(&["3", "2"])).hit(&SHARDS, 2300.0 * shade),
            Cue::Clank => self.tune(&STEEL, 0.0, either(&["5'", "6'"])).tune(&KNOCK, 0.0, "5,"),
            Cue::Gate => self.tune(&SPRING, 0.0, "2'"),
            Cue::Blast => {
                self.tune(&BOOM, 0.0, "6,,,").hit(&RUMBLE, 220.0 * shade).hit(&SHARDS, 3000.0)
            }
            Cue::Grow => self.tune(&SPROUT, 0.07, "2 5"),
            Cue::Gun => self.tune(&LASER, 0.0, either(&["5", "6"])),
            Cue::StrikeReady => self.tune(&BELL, 0.11, "5' 2''").tune(&SPROUT, 0.2, "5"),
            Cue::Strike => {
                self.tune(&BOOM, 0.0, "1,,").chord(&BRASS, 0.0, 0.06, "1 5 1'").hit(&WHOOSH, 5000.0)
            }
            Cue::GoodBonus => self.tune(&GLINT, 0.055, "1' 3' 5' 1''").tune(&BUBBLE, 0.0, "1"),
            Cue::BadBonus => self.tune(&GROWL, 0.1, "4 3 7, -"),
            Cue::Points => self.tune(&COIN, 0.055, "5' 1'' -"),
            Cue::ExtraLife => {
                self.tune(&BELL, 0.085, "5 1' 3' 5' 3' 5' 1''").chord(&BRASS, 0.5, 0.25, "1 5")
            }
            Cue::Split => self.tune(&BUBBLE, 0.045, "1' 5' 2' 6'"),
            Cue::BallLost => self.tune(&DROOP, 0.0, "6,"),
            Cue::LifeLost => self
                .tune(&DROOP, 0.15, "3 1 6,")
                .tune(&GROWL, 0.15, ". . 6,, - - -")
                .tune(&BOOM, 0.0, "6,,,")
                .hit(&RUMBLE, 120.0),
            Cue::CoreHit => {
                self.tune(&GONG, 0.0, either(&["6,", "1"])).hit(&SHARDS, 1500.0 * shade)
            }
            Cue::Roar => self.tune(&GROWL, 0.12, "3, 4, 3, 7,, 6,, - - - -").hit(&RUMBLE, 150.0),
            Cue::ArmourOff => self.tune(&STEEL, 0.07, "1'' 5' 3' 1'").hit(&CYMBAL, 5000.0),
            Cue::Hatch => self.tune(&BUBBLE, 0.06, "6, 3"),
            Cue::Slain => self.tune(&BUBBLE, 0.04, "5' 3' 1''").hit(&SNAP, 1900.0 * shade),
            Cue::Warning => self.tune(&GROWL, 0.08, "7 . 7"),
            Cue::Beam => {
                self.chord(&ZING, 0.0, 0.0, "6, 7, 3").hit(&WHOOSH, 3600.0).hit(&RUMBLE, 260.0)
            }
            Cue::Pop => self.tune(&BUBBLE, 0.0, either(&["3'", "5'"])).hit(&SNAP, 3400.0 * shade),
            Cue::Hurt => self.tune(&THUMP, 0.0, "6,,").tune(&DROOP, 0.08, "4 7,"),
            Cue::Warp => self.tune(&SPRING, 0.05, "5 2' 6'"),
            Cue::Switch => self.tune(&WOOD, 0.0, "1").tune(&BELL, 0.08, ". 2' 5'"),
            Cue::Bumper => {
                self.tune(&SPRING, 0.0, either(&["5'", "1''", "6'"])).tune(&BOUNCE, 0.0, "5")
            }
            Cue::Count => self.tune(&COIN, 0.05, either(&["1' 5'", "2' 6'", "3' 1''"])),
            Cue::Spark => {
                self.tune(&LASER, 0.0, either(&["1'", "2'", "3'"])).hit(&SWISH, 4200.0 * shade)
            }
            Cue::Tick => self.tune(&WOOD, 0.0, "6'"),
            Cue::GuardianPhase => self
                .tune(&GONG, 0.3, "6,, . 3,")
                .tune(&GROWL, 0.15, "6,, - 7,, - 3, - - - -")
                .tune(&BOOM, 0.3, "6,,, . 6,,,")
                .hit(&CYMBAL, 4000.0),
            Cue::Cleared => self
                .tune(&BELL, 0.075, "1 3 5 1' 3' 5' 1''")
                .chord(&BRASS, 0.45, 0.7, "1, 5 1' 3'")
                .tune(&GLINT, 0.075, ". . . . . . . . 5'' . 3'' . 5'' . 1'''")
                .hit(&CYMBAL, 7000.0),
            Cue::GameOver => self
                .tune(&BELL, 0.3, "3' 1' 7 6")
                .tune(&BRASS, 0.3, "3 1 7, 6, - - -")
                .chord(&BRASS, 0.9, 1.3, "6,, 3, 1"),
            Cue::Victory => self
                .tune(&BRASS, 0.13, "5 1' 3' 5' - 3' 6' - - 7' - - 1'' - - - - - - - - -")
                .chord(&BRASS, 0.0, 0.65, "1, 1 3")
                .chord(&BRASS, 0.78, 0.3, "4, 4 6")
                .chord(&BRASS, 1.17, 0.3, "5, 5 2'")
                .chord(&BRASS, 1.56, 1.4, "1, 5 3'")
                .tune(&BELL, 0.13, ". . . . . . . . . . . . 1' 3' 5' 1'' 3'' 5''")
                .tune(&BOOM, 0.78, "1,, . 1,,"),
            Cue::Rewind => self.note(&BACKWARDS, 0.13, pentatonic(9 - take % 7)),
            Cue::MenuMove => self.tune(&KNOCK, 0.0, "5'"),
            Cue::MenuPick => self.tune(&GLINT, 0.06, "1' 5'").tune(&KNOCK, 0.0, "1'"),
            Cue::MenuBack => self.tune(&KNOCK, 0.07, "3' 6"),
        }
    }

    /// A line of notation, at `step` seconds a step.
    fn tune(&mut self, patch: &'static Patch, step: f32, line: &str) -> &mut Self {
        for (index, written) in Line::parse(line).0.into_iter().enumerate() {
            if let Some(written) = written {
                let hertz = self.key.hertz(written.degree);
                self.add(patch, hertz, index as f32 * step, written.steps as f32 * step);
            }
        }
        self
    }

    /// The notes of a line, all at once.
    fn chord(&mut self, patch: &'static Patch, delay: f32, held: f32, line: &str) -> &mut Self {
        for written in Line::parse(line).0.into_iter().flatten() {
            self.add(patch, self.key.hertz(written.degree), delay, held);
        }
        self
    }

    fn note(&mut self, patch: &'static Patch, held: f32, degree: Degree) -> &mut Self {
        self.add(patch, self.key.hertz(degree), 0.0, held)
    }

    /// A sound that has no key.
    fn hit(&mut self, patch: &'static Patch, hertz: f32) -> &mut Self {
        self.add(patch, hertz, 0.0, 0.0)
    }

    fn add(&mut self, patch: &'static Patch, hertz: f32, delay: f32, held: f32) -> &mut Self {
        self.notes.play(Note {
            delay,
            held,
            gain: self.gain,
            pan: self.pan,
            ..Note::new(patch, hertz)
        });
        self
    }
}
