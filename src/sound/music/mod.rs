//! The song player. It keeps time on the audio thread, so the music needs no polling.

mod arranger;
mod echo;
mod layers;
mod songs;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use super::synth::VoicePool;
use arranger::{Arranger, Voices};
use echo::Echo;
use layers::MusicIntensity;
pub use songs::Song;

/// A step is a sixteenth note.
const STEPS_PER_BEAT: usize = 4;
const STEPS_PER_BAR: usize = 4 * STEPS_PER_BEAT;
const FADE_SECONDS: f32 = 1.2;
/// The echo's delay is a dotted eighth note.
const ECHO_STEPS: f32 = 3.0;

/// The mixer's handle to a [`SongPlayer`]. Dropping the handle fades the song out.
pub struct SongHandle {
    /// The highest combo since the song player last read this value.
    combo: Arc<AtomicU32>,
}

impl SongHandle {
    pub fn report_combo(&self, combo: u32) {
        self.combo.fetch_max(combo, Relaxed);
    }
}

pub struct SongPlayer {
    song: &'static Song,
    arranger: Arranger,
    voices: Voices,
    echo: Echo,
    combo: Arc<AtomicU32>,
    intensity: MusicIntensity,
    step: usize,
    seconds_to_next_step: f32,
    /// The gain of the fade in or out, from 0 to 1.
    fade: f32,
}

impl SongPlayer {
    pub fn new(song: &'static Song) -> (SongPlayer, SongHandle) {
        let combo = Arc::new(AtomicU32::new(0));
        let song_player = SongPlayer {
            song,
            arranger: Arranger::new(song),
            voices: Voices { dry: VoicePool::new(), echoed: VoicePool::new() },
            echo: Echo::new(ECHO_STEPS * song.step_seconds()),
            combo: combo.clone(),
            intensity: MusicIntensity::new(song.minimum_layer),
            step: 0,
            seconds_to_next_step: 0.0,
            fade: 0.0,
        };
        (song_player, SongHandle { combo })
    }

    fn is_handle_dropped(&self) -> bool {
        Arc::strong_count(&self.combo) == 1
    }

    fn play_step(&mut self) {
        if self.step.is_multiple_of(STEPS_PER_BEAT) {
            let highest_combo = self.combo.swap(0, Relaxed);
            self.intensity.on_beat(highest_combo);
        }
        self.arranger.play(self.step, self.intensity.layer(), &mut self.voices);
        let swing = if self.step.is_multiple_of(2) { self.song.swing } else { -self.song.swing };
        self.seconds_to_next_step += self.song.step_seconds() * (1.0 + swing);
        self.step += 1;
    }
}

impl Sound for SongPlayer {
    fn process(&mut self, block: &mut [Frame], dt: f64, _info: &Info) {
        // While fading out, start no new notes, because they would clash with the next song's key.
        let is_fading_out = self.is_handle_dropped();
        if self.seconds_to_next_step <= 0.0 && !is_fading_out {
            self.play_step();
        }
        self.seconds_to_next_step -= block.len() as f32 * dt as f32;

        block.fill(Frame::ZERO);
        self.voices.echoed.add_to(block);
        self.echo.apply(block);
        self.voices.dry.add_to(block);

        let signed_dt = if is_fading_out { -dt } else { dt };
        let change = signed_dt as f32 / FADE_SECONDS;
        for frame in block {
            self.fade = (self.fade + change).clamp(0.0, 1.0);
            *frame *= self.fade;
        }
    }

    fn finished(&self) -> bool {
        self.is_handle_dropped() && self.fade == 0.0
    }
}
