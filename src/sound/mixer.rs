//! The mixer: decides what plays and how loud, and sets kira's tracks to match.
//!
//! Every `now` parameter is the time since the mixer was created, so tests can use a fake clock.

use std::collections::HashMap;
use std::convert::Infallible;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::filter::{FilterBuilder, FilterHandle, FilterMode};
use kira::effect::reverb::ReverbBuilder;
use kira::sound::{Sound, SoundData};
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::limiter::Limiter;
use super::music::{Song, SongHandle, SongPlayer};
use super::sfx::{self, Priority};
use super::synth::BLOCK_FRAMES;
use super::{Cue, Mix, SAMPLE_RATE, Soundtrack};

/// Music that stays ducked (turned down and muffled) stops after this long. The device also keeps
/// running for this long after a cue.
const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
/// The time that stopped music and its reverb need to fade to silence.
const TAIL_DURATION: Duration = Duration::from_secs(4);
/// How long the music is turned down after a fanfare starts, so that their chords do not clash. A
/// fanfare is a cue with [`Priority::Milestone`].
const FANFARE_DURATION: Duration = Duration::from_secs(2);
const MUSIC_RAMP_DURATION: Duration = Duration::from_millis(300);
const EFFECTS_RAMP_DURATION: Duration = Duration::from_millis(30);

/// The music is turned down to leave headroom for the sound effects.
const MUSIC_GAIN: Decibels = Decibels(-4.0);
const DUCKED_GAIN: Decibels = Decibels(-9.0);
const DUCKED_CUTOFF_HZ: f64 = 700.0;
const MUSIC_REVERB_SEND: Decibels = Decibels(-9.0);
const EFFECTS_REVERB_SEND: Decibels = Decibels(-14.0);
/// Bass is filtered out of the reverb, where it would sound muddy.
const REVERB_LOW_CUT_HZ: f64 = 280.0;

/// Whether the audio device needs to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Playing,
    Silent,
}

/// How one kind of cue has been played so far.
#[derive(Default)]
struct CueHistory {
    cooldown_until: Duration,
    play_count: usize,
}

pub struct Mixer {
    // Dropping the manager or a track's handle would remove its tracks.
    _manager: AudioManager<ManualBackend>,
    reverb: SendTrackHandle,
    music: TrackHandle,
    effects: TrackHandle,
    music_low_pass: FilterHandle,
    mix: Mix,
    song: Option<(Soundtrack, SongHandle)>,
    history: HashMap<Discriminant<Cue>, CueHistory>,
    ducked_since: Option<Duration>,
    fanfare_until: Option<Duration>,
    /// The device keeps running until both of these times have passed.
    music_until: Duration,
    effects_until: Duration,
}

impl Mixer {
    /// Returns a muted mixer, and the renderer that produces its samples.
    pub fn new() -> Option<(Mixer, Renderer)> {
        let mut manager = AudioManager::<ManualBackend>::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(Limiter::new())),
            internal_buffer_size: BLOCK_FRAMES,
            ..Default::default()
        })
        .ok()?;
        let renderer = manager.backend_mut().0.take()?;

        let low_cut = FilterBuilder::new().mode(FilterMode::HighPass).cutoff(REVERB_LOW_CUT_HZ);
        let hall = ReverbBuilder::new().feedback(0.87).damping(0.4).mix(kira::Mix::WET);
        let reverb = SendTrackBuilder::new().with_effect(low_cut).with_effect(hall);
        let reverb = manager.add_send_track(reverb).ok()?;

        let mut music = TrackBuilder::new().with_send(&reverb, MUSIC_REVERB_SEND);
        let music_low_pass =
            music.add_effect(FilterBuilder::new().cutoff(DUCKED_CUTOFF_HZ).mix(kira::Mix::DRY));
        let effects = TrackBuilder::new().with_send(&reverb, EFFECTS_REVERB_SEND);

        let mixer = Mixer {
            music: manager.add_sub_track(music).ok()?,
            effects: manager.add_sub_track(effects).ok()?,
            _manager: manager,
            reverb,
            music_low_pass,
            mix: Mix {
                soundtrack: Soundtrack::Title,
                combo: 0,
                ducked: false,
                music: 0.0,
                effects: 0.0,
            },
            song: None,
            history: HashMap::new(),
            ducked_since: None,
            fanfare_until: None,
            music_until: Duration::ZERO,
            effects_until: Duration::ZERO,
        };
        Some((mixer, renderer))
    }

    pub fn set(&mut self, mix: Mix, now: Duration) {
        self.mix = mix;
        // Any change restarts the idle timeout, so that a volume set during a long pause is heard.
        self.ducked_since = mix.ducked.then_some(now);
        if mix.effects <= 0.0 {
            self.effects_until = self.effects_until.min(now + TAIL_DURATION);
        }

        self.update_volumes();
        if let Some((_, handle)) = &self.song {
            handle.report_combo(mix.combo);
        }
    }

    fn update_volumes(&mut self) {
        let mix = self.mix;
        let is_ducked = mix.ducked || self.fanfare_until.is_some();
        let duck_gain = if is_ducked { DUCKED_GAIN } else { Decibels::IDENTITY };
        let low_pass_mix = if is_ducked { kira::Mix::WET } else { kira::Mix::DRY };
        let reverb_gain = match mix.soundtrack {
            Soundtrack::Classic => Decibels::SILENCE,
            _ => Decibels::IDENTITY,
        };
        self.music.set_volume(
            volume_to_decibels(mix.music) + MUSIC_GAIN + duck_gain,
            ramp(MUSIC_RAMP_DURATION),
        );
        self.music_low_pass.set_mix(low_pass_mix, ramp(MUSIC_RAMP_DURATION));
        self.reverb.set_volume(reverb_gain, ramp(MUSIC_RAMP_DURATION));
        self.effects.set_volume(volume_to_decibels(mix.effects), ramp(EFFECTS_RAMP_DURATION));
    }

    /// Plays a cue, unless its kind is still in its cooldown or too many cues are playing.
    pub fn play(&mut self, cue: Cue, pan: f32, now: Duration) {
        let priority = Priority::of(cue);
        let history = self.history.entry(discriminant(&cue)).or_default();
        let playing_count = self.effects.num_sounds();
        let is_allowed = now >= history.cooldown_until && playing_count < priority.max_playing();
        if self.mix.effects > 0.0 && is_allowed {
            let gain = priority.gain(playing_count);
            let notes = sfx::build_effect(cue, self.mix.soundtrack, pan, gain, history.play_count);
            let _ = self.effects.play(LoadedSound(notes));
            history.cooldown_until = now + priority.cooldown();
            history.play_count += 1;
            self.effects_until = now + IDLE_TIMEOUT;
            if priority == Priority::Milestone {
                self.fanfare_until = Some(now + FANFARE_DURATION);
                self.update_volumes();
            }
        }
    }

    /// Starts, changes or ends the music, as the mix and the time require.
    pub fn update(&mut self, now: Duration) -> Activity {
        if self.fanfare_until.is_some_and(|until| now >= until) {
            self.fanfare_until = None;
            self.update_volumes();
        }
        let has_timed_out = self.ducked_since.is_some_and(|since| now >= since + IDLE_TIMEOUT);
        let wanted = (self.mix.music > 0.0 && !has_timed_out).then_some(self.mix.soundtrack);
        if self.song.is_some() {
            self.music_until = now + TAIL_DURATION;
        }
        if wanted != self.song.as_ref().map(|(soundtrack, _)| *soundtrack) {
            // The old song player fades out when its handle drops.
            self.song = wanted.and_then(|soundtrack| {
                let (song_player, handle) = SongPlayer::new(Song::of(soundtrack)?);
                self.music.play(LoadedSound(song_player)).ok()?;
                Some((soundtrack, handle))
            });
        }
        if self.song.is_some() || now < self.music_until.max(self.effects_until) {
            Activity::Playing
        } else {
            Activity::Silent
        }
    }
}

/// Converts a volume setting to decibels. Halving the setting gives 10 dB less, which sounds half
/// as loud.
fn volume_to_decibels(volume: f32) -> Decibels {
    match volume {
        0.0.. => Decibels((10.0 * volume.log2()).clamp(Decibels::SILENCE.0, 0.0)),
        // The volume is negative or NaN.
        _ => Decibels::SILENCE,
    }
}

fn ramp(duration: Duration) -> Tween {
    Tween { duration, ..Default::default() }
}

/// Adapts a [`Sound`] that needs no loading to kira's [`SoundData`].
struct LoadedSound<S>(S);

impl<S: Sound + 'static> SoundData for LoadedSound<S> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self.0), ()))
    }
}

/// A kira backend that only stores the renderer, so that a device or a test can drive it.
struct ManualBackend(Option<Renderer>);

impl Backend for ManualBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _block_frames: usize) -> Result<(Self, u32), Infallible> {
        Ok((ManualBackend(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
