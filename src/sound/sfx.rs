//! The notes of each sound effect, and its priority when many play at once.

use std::time::Duration;

use super::ball_sounds::{BALL_SOUNDS, BallSound};
use super::music::Song;
use super::notation::{Degree, Key, OCTAVE, Sequence, pentatonic};
use super::synth::patches::*;
use super::synth::{Note, Patch, VoicePool};
use super::{Cue, Soundtrack};

/// Panning is limited, because sound in only one ear is tiring on headphones.
const MAX_PAN: f32 = 0.75;
/// The brick sound rises through this many pentatonic notes as more bricks break, and then cycles
/// through the top five.
const BRICK_NOTE_COUNT: u32 = 11;
/// When this many other cues are playing, a new cue is 3 dB quieter.
const HALF_POWER_CUE_COUNT: f32 = 6.0;
const CLASSIC_KEY: Key = Key(59);

/// Decides which cues are dropped when too many are playing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Low,
    Normal,
    High,
    /// A major event, such as a lost life or a cleared level. The music is ducked while it plays.
    Milestone,
}

impl Priority {
    pub fn of(cue: Cue) -> Priority {
        use Cue::*;
        match cue {
            Wall | Crack | Clank | Gate | Grow | Gun | Rewind | Swerve | Spark => Priority::Low,
            Paddle
            | Ball(_)
            | Brick { .. }
            | Points
            | MenuMove
            | Swing
            | ComboEnded
            | Hatch
            | Pop
            | Warp
            | Bumper => Priority::Normal,
            Serve | Smash | Shock | Early | Late | Blast | StrikeReady | Strike | GoodBonus
            | BadBonus | ExtraLife | Split | BallLost | CoreHit | ArmourOff | EnemyKilled
            | Warning | Beam | Hurt | Switch | GoalCounted | Tick | MenuPick | MenuBack => {
                Priority::High
            }
            LifeLost | Roar | GuardianPhase | Cleared | GameOver | Victory => Priority::Milestone,
        }
    }

    /// Returns the minimum time between two cues of the same kind.
    pub fn cooldown(self) -> Duration {
        Duration::from_millis(match self {
            Priority::Low => 65,
            Priority::Normal => 40,
            Priority::High => 110,
            Priority::Milestone => 700,
        })
    }

    /// Returns the gain for a new cue. It falls as more cues play, so that they do not drown the music.
    pub fn gain(self, playing_count: usize) -> f32 {
        match self {
            Priority::Milestone => 1.0,
            _ => (1.0 + playing_count as f32 / HALF_POWER_CUE_COUNT).sqrt().recip(),
        }
    }

    /// Returns the limit on cues that play at once. A new cue of this priority is dropped at that
    /// limit.
    pub fn max_playing(self) -> usize {
        match self {
            Priority::Low => 14,
            Priority::Normal => 20,
            Priority::High => 26,
            Priority::Milestone => 30,
        }
    }
}

/// Returns the notes of a cue. `play_count` is the number of times that the cue has played before,
/// which lets frequent cues vary.
pub fn build_effect(
    cue: Cue,
    soundtrack: Soundtrack,
    pan: f32,
    gain: f32,
    play_count: usize,
) -> VoicePool {
    let mut builder = EffectBuilder {
        notes: VoicePool::new(),
        gain,
        key: Song::of(soundtrack).map_or(CLASSIC_KEY, |song| song.key),
        pan: if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) * MAX_PAN },
    };
    match (soundtrack, cue) {
        (Soundtrack::Classic, Cue::Paddle) => builder.melody(&BLEEP, 0.05, "5"),
        (Soundtrack::Classic, Cue::Wall) => builder.melody(&BLEEP, 0.035, "1"),
        (Soundtrack::Classic, Cue::Brick { count }) => {
            builder.note(&BLEEP, 0.04, brick_degree(count))
        }
        _ => builder.add_cue(cue, play_count),
    };
    builder.notes
}

/// Returns the note for the `count`th brick in a row, counted from 1.
fn brick_degree(count: u32) -> Degree {
    let index = match count.saturating_sub(1) {
        index @ ..BRICK_NOTE_COUNT => index,
        index => BRICK_NOTE_COUNT - 5 + (index - BRICK_NOTE_COUNT) % 5,
    };
    OCTAVE + pentatonic(index as usize)
}

struct EffectBuilder {
    notes: VoicePool,
    key: Key,
    gain: f32,
    pan: f32,
}

impl EffectBuilder {
    /// Adds the notes of `cue`. Good events use the major key, on `1`, and bad events use the
    /// relative minor, on `6`.
    fn add_cue(&mut self, cue: Cue, play_count: usize) -> &mut Self {
        let next_variation =
            |variations: &[&'static str]| variations[play_count % variations.len()];
        // Vary the pitch of noise, so that two bursts in a row never sound the same.
        let detune = 1.0 + 0.06 * (play_count % 4) as f32;
        match cue {
            Cue::Serve => self.melody(&BUBBLE, 0.05, "5 1'").percussion(&WHOOSH, 2400.0),
            Cue::Paddle => self.melody(&BOUNCE, 0.0, "1").melody(&KNOCK, 0.0, "1,"),
            Cue::Ball(index) => {
                let BallSound { patch, notes, noise: (noise, hertz), .. } = BALL_SOUNDS[index];
                self.melody(patch, 0.04, notes).percussion(noise, hertz * detune)
            }
            Cue::Swing => self.percussion(&SWISH, 1800.0 * detune),
            Cue::Smash => self
                .melody(&THUMP, 0.0, "1,,")
                .chord(&ZING, 0.0, 0.0, "5 1' 5'")
                .percussion(&SNAP, 2600.0 * detune),
            Cue::Shock => self.melody(&LASER, 0.035, "1' 5' 3'").percussion(&SNAP, 4200.0 * detune),
            // An early miss sounds high and a late miss sounds low, so that the player can tell
            // them apart.
            Cue::Early => self.melody(&WOOD, 0.06, "7' 4'"),
            Cue::Late => self.melody(&WOOD, 0.06, "4, 7,,"),
            Cue::Swerve => {
                self.note(&HUM, 0.07, OCTAVE + pentatonic([0, 1, 2, 3, 2, 1][play_count % 6]))
            }
            Cue::ComboEnded => self.melody(&KNOCK, 0.07, ". 3' 1' 6"),
            Cue::Wall => self.melody(&KNOCK, 0.0, next_variation(&["5", "6", "5", "3"])),
            Cue::Brick { count } => {
                self.note(&CHIME, 0.0, brick_degree(count)).percussion(&SHARDS, 5200.0 * detune)
            }
            Cue::Crack => self
                .melody(&WOOD, 0.0, next_variation(&["3", "2"]))
                .percussion(&SHARDS, 2300.0 * detune),
            Cue::Clank => {
                self.melody(&STEEL, 0.0, next_variation(&["5'", "6'"])).melody(&KNOCK, 0.0, "5,")
            }
            Cue::Gate => self.melody(&SPRING, 0.0, "2'"),
            Cue::Blast => self
                .melody(&BOOM, 0.0, "6,,,")
                .percussion(&RUMBLE, 220.0 * detune)
                .percussion(&SHARDS, 3000.0),
            Cue::Grow => self.melody(&SPROUT, 0.07, "2 5"),
            Cue::Gun => self.melody(&LASER, 0.0, next_variation(&["5", "6"])),
            Cue::StrikeReady => self.melody(&BELL, 0.11, "5' 2''").melody(&SPROUT, 0.2, "5"),
            Cue::Strike => self
                .melody(&BOOM, 0.0, "1,,")
                .chord(&BRASS, 0.0, 0.06, "1 5 1'")
                .percussion(&WHOOSH, 5000.0),
            Cue::GoodBonus => self.melody(&GLINT, 0.055, "1' 3' 5' 1''").melody(&BUBBLE, 0.0, "1"),
            Cue::BadBonus => self.melody(&GROWL, 0.1, "4 3 7, -"),
            Cue::Points => self.melody(&COIN, 0.055, "5' 1'' -"),
            Cue::ExtraLife => {
                self.melody(&BELL, 0.085, "5 1' 3' 5' 3' 5' 1''").chord(&BRASS, 0.5, 0.25, "1 5")
            }
            Cue::Split => self.melody(&BUBBLE, 0.045, "1' 5' 2' 6'"),
            Cue::BallLost => self.melody(&DROOP, 0.0, "6,"),
            Cue::LifeLost => self
                .melody(&DROOP, 0.15, "3 1 6,")
                .melody(&GROWL, 0.15, ". . 6,, - - -")
                .melody(&BOOM, 0.0, "6,,,")
                .percussion(&RUMBLE, 120.0),
            Cue::CoreHit => self
                .melody(&GONG, 0.0, next_variation(&["6,", "1"]))
                .percussion(&SHARDS, 1500.0 * detune),
            Cue::Roar => {
                self.melody(&GROWL, 0.12, "3, 4, 3, 7,, 6,, - - - -").percussion(&RUMBLE, 150.0)
            }
            Cue::ArmourOff => self.melody(&STEEL, 0.07, "1'' 5' 3' 1'").percussion(&CYMBAL, 5000.0),
            Cue::Hatch => self.melody(&BUBBLE, 0.06, "6, 3"),
            Cue::EnemyKilled => {
                self.melody(&BUBBLE, 0.04, "5' 3' 1''").percussion(&SNAP, 1900.0 * detune)
            }
            Cue::Warning => self.melody(&GROWL, 0.08, "7 . 7"),
            Cue::Beam => self
                .chord(&ZING, 0.0, 0.0, "6, 7, 3")
                .percussion(&WHOOSH, 3600.0)
                .percussion(&RUMBLE, 260.0),
            Cue::Pop => self
                .melody(&BUBBLE, 0.0, next_variation(&["3'", "5'"]))
                .percussion(&SNAP, 3400.0 * detune),
            Cue::Hurt => self.melody(&THUMP, 0.0, "6,,").melody(&DROOP, 0.08, "4 7,"),
            Cue::Warp => self.melody(&SPRING, 0.05, "5 2' 6'"),
            Cue::Switch => self.melody(&WOOD, 0.0, "1").melody(&BELL, 0.08, ". 2' 5'"),
            Cue::Bumper => self
                .melody(&SPRING, 0.0, next_variation(&["5'", "1''", "6'"]))
                .melody(&BOUNCE, 0.0, "5"),
            Cue::GoalCounted => {
                self.melody(&COIN, 0.05, next_variation(&["1' 5'", "2' 6'", "3' 1''"]))
            }
            Cue::Spark => self
                .melody(&LASER, 0.0, next_variation(&["1'", "2'", "3'"]))
                .percussion(&SWISH, 4200.0 * detune),
            Cue::Tick => self.melody(&WOOD, 0.0, "6'"),
            Cue::GuardianPhase => self
                .melody(&GONG, 0.3, "6,, . 3,")
                .melody(&GROWL, 0.15, "6,, - 7,, - 3, - - - -")
                .melody(&BOOM, 0.3, "6,,, . 6,,,")
                .percussion(&CYMBAL, 4000.0),
            Cue::Cleared => self
                .melody(&BELL, 0.075, "1 3 5 1' 3' 5' 1''")
                .chord(&BRASS, 0.45, 0.7, "1, 5 1' 3'")
                .melody(&GLINT, 0.075, ". . . . . . . . 5'' . 3'' . 5'' . 1'''")
                .percussion(&CYMBAL, 7000.0),
            Cue::GameOver => self
                .melody(&BELL, 0.3, "3' 1' 7 6")
                .melody(&BRASS, 0.3, "3 1 7, 6, - - -")
                .chord(&BRASS, 0.9, 1.3, "6,, 3, 1"),
            Cue::Victory => self
                .melody(&BRASS, 0.13, "5 1' 3' 5' - 3' 6' - - 7' - - 1'' - - - - - - - - -")
                .chord(&BRASS, 0.0, 0.65, "1, 1 3")
                .chord(&BRASS, 0.78, 0.3, "4, 4 6")
                .chord(&BRASS, 1.17, 0.3, "5, 5 2'")
                .chord(&BRASS, 1.56, 1.4, "1, 5 3'")
                .melody(&BELL, 0.13, ". . . . . . . . . . . . 1' 3' 5' 1'' 3'' 5''")
                .melody(&BOOM, 0.78, "1,, . 1,,"),
            Cue::Rewind => self.note(&BACKWARDS, 0.13, pentatonic(9 - play_count % 7)),
            Cue::MenuMove => self.melody(&KNOCK, 0.0, "5'"),
            Cue::MenuPick => self.melody(&GLINT, 0.06, "1' 5'").melody(&KNOCK, 0.0, "1'"),
            Cue::MenuBack => self.melody(&KNOCK, 0.07, "3' 6"),
        }
    }

    /// Adds the notes of `notation` one after another.
    fn melody(&mut self, patch: &'static Patch, step_seconds: f32, notation: &str) -> &mut Self {
        for (index, written) in Sequence::parse(notation).0.into_iter().enumerate() {
            if let Some(written) = written {
                let hertz = self.key.hertz(written.degree);
                let delay_seconds = index as f32 * step_seconds;
                let held_seconds = written.steps as f32 * step_seconds;
                self.add(patch, hertz, delay_seconds, held_seconds);
            }
        }
        self
    }

    /// Adds the notes of `notation` so that they all start together.
    fn chord(
        &mut self,
        patch: &'static Patch,
        delay_seconds: f32,
        held_seconds: f32,
        notation: &str,
    ) -> &mut Self {
        for written in Sequence::parse(notation).0.into_iter().flatten() {
            self.add(patch, self.key.hertz(written.degree), delay_seconds, held_seconds);
        }
        self
    }

    fn note(&mut self, patch: &'static Patch, held_seconds: f32, degree: Degree) -> &mut Self {
        self.add(patch, self.key.hertz(degree), 0.0, held_seconds)
    }

    /// Adds a sound at a fixed frequency, whatever the key.
    fn percussion(&mut self, patch: &'static Patch, hertz: f32) -> &mut Self {
        self.add(patch, hertz, 0.0, 0.0)
    }

    fn add(
        &mut self,
        patch: &'static Patch,
        hertz: f32,
        delay_seconds: f32,
        held_seconds: f32,
    ) -> &mut Self {
        self.notes.play(Note {
            delay_seconds,
            held_seconds,
            gain: self.gain,
            pan: self.pan,
            ..Note::new(patch, hertz)
        });
        self
    }
}
