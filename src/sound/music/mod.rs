//! The song player: keeps time on the audio thread, so that the music needs no polling.

mod arranger;
mod echo;
mod layers;
mod songs;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;

use super::synth::Ensemble;
use arranger::{Arranger, Voices};
use echo::Echo;
use layers::Excitement;
pub use songs::Song;

/// A step is a sixteenth note.
const BEAT: usize = 4;
const BAR: usize = 4 * BEAT;
const FADE_SECONDS: f32 = 1.2;
/// A dotted eighth.
const ECHO_STEPS: f32 = 3.0;

/// The mixer's hold on a song player, which fades out when this is dropped.
pub struct SongHandle {
    /// The best combo that the song player has not yet seen.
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
    excitement: Excitement,
    step: usize,
    seconds_to_step: f32,
    fade: f32,
}

impl SongPlayer {
    pub fn new(song: &'static Song) -> (SongPlayer, SongHandle) {
        let combo = Arc::new(AtomicU32::new(0));
        let song_player = SongPlayer {
            song,
            arranger: Arranger::new(song),
            voices: Voices { dry: Ensemble::new(), echoed: Ensemble::new() },
            echo: Echo::new(ECHO_STEPS * song.step_seconds()),
            combo: combo.clone(),
            excitement: Excitement::new(song.resting_layer),
            step: 0,
            seconds_to_step: 0.0,
            fade: 0.0,
        };
        (song_player, SongHandle { combo })
    }

    fn is_dismissed(&self) -> bool {
        Arc::strong_count(&self.combo) == 1
    }

    fn play_step(&mut self) {
        if self.step.is_multiple_of(BEAT) {
            self.excitement.beat(self.combo.swap(0, Relaxed));
        }
        self.arranger.play(self.step, self.excitement.layer(), &mut self.voices);
        let swing = if self.step.is_multiple_of(2) { self.song.swing } else { -self.song.swing };
        self.seconds_to_step += self.song.step_seconds() * (1.0 + swing);
        self.step += 1;
    }
}

impl Sound for SongPlayer {
    fn process(&mut self, block: &mut [Frame], dt: f64, _info: &Info) {
        // A dismissed song player only rings out, since new notes would clash with the next key.
        let dismissed = self.is_dismissed();
        if self.seconds_to_step <= 0.0 && !dismissed {
            self.play_step();
        }
        self.seconds_to_step -= block.len() as f32 * dt as f32;

        block.fill(Frame::ZERO);
        self.voices.echoed.add_to(block);
        self.echo.apply(block);
        self.voices.dry.add_to(block);

        let change = if dismissed { -dt } else { dt } as f32 / FADE_SECONDS;
        for frame in block {
            self.fade = (self.fade + change).clamp(0.0, 1.0);
            *frame *= self.fade;
        }
    }

    fn finished(&self) -> bool {
        self.is_dismissed() && self.fade == 0.0
    }
}
