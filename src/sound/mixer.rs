//! The mixer: decides what plays and how loud, and sets kira's tracks to match.
//!
//! Every `now` is the time since the mixer was made, so that tests can bring their own clock.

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
use super::sfx::{self, Rank};
use super::synth::BLOCK_FRAMES;
use super::{Cue, Mix, SAMPLE_RATE, Soundtrack};

/// How long ducked music, or a device with no cues, runs on.
const PATIENCE: Duration = Duration::from_secs(20);
/// Long enough for dismissed music and its reverb to die away.
const TAIL: Duration = Duration::from_secs(4);
/// A milestone has chords of its own, so the music ducks under it for this long.
const FANFARE: Duration = Duration::from_secs(2);
const MUSIC_GLIDE: Duration = Duration::from_millis(300);
const EFFECTS_GLIDE: Duration = Duration::from_millis(30);

/// Leaves room for the effects.
const MUSIC_LEVEL: Decibels = Decibels(-4.0);
const DUCK: Decibels = Decibels(-9.0);
const DUCKED_CUTOFF_HZ: f64 = 700.0;
const MUSIC_REVERB: Decibels = Decibels(-9.0);
const EFFECTS_REVERB: Decibels = Decibels(-14.0);
/// Bass is kept out of the reverb, where it would turn to mud.
const REVERB_LOW_CUT_HZ: f64 = 280.0;

/// Whether the device needs to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Sounding,
    Silent,
}

#[derive(Default)]
struct CueHistory {
    rests_until: Duration,
    takes: usize,
}

pub struct Mixer {
    // Dropping the manager or a track's handle would remove its tracks.
    _manager: AudioManager<Handover>,
    reverb: SendTrackHandle,
    music: TrackHandle,
    effects: TrackHandle,
    muffler: FilterHandle,
    mix: Mix,
    song: Option<(Soundtrack, SongHandle)>,
    history: HashMap<Discriminant<Cue>, CueHistory>,
    ducked_since: Option<Duration>,
    fanfare_until: Option<Duration>,
    music_until: Duration,
    effects_until: Duration,
}

impl Mixer {
    /// A muted mixer, and the renderer that plays it.
    pub fn new() -> Option<(Mixer, Renderer)> {
        let mut manager = AudioManager::<Handover>::new(AudioManagerSettings {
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

        let mut music = TrackBuilder::new().with_send(&reverb, MUSIC_REVERB);
        let muffler =
            music.add_effect(FilterBuilder::new().cutoff(DUCKED_CUTOFF_HZ).mix(kira::Mix::DRY));
        let effects = TrackBuilder::new().with_send(&reverb, EFFECTS_REVERB);

        let mixer = Mixer {
            music: manager.add_sub_track(music).ok()?,
            effects: manager.add_sub_track(effects).ok()?,
            _manager: manager,
            reverb,
            muffler,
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
        // Any change starts the wait again, so that a volume set during a long pause is heard.
        self.ducked_since = mix.ducked.then_some(now);
        if mix.effects <= 0.0 {
            self.effects_until = self.effects_until.min(now + TAIL);
        }

        self.move_faders();
        if let Some((_, handle)) = &self.song {
            handle.report_combo(mix.combo);
        }
    }

    fn move_faders(&mut self) {
        let mix = self.mix;
        let (duck, muffle) = match mix.ducked || self.fanfare_until.is_some() {
            true => (DUCK, kira::Mix::WET),
            false => (Decibels::IDENTITY, kira::Mix::DRY),
        };
        let reverb = match mix.soundtrack {
            Soundtrack::Classic => Decibels::SILENCE,
            _ => Decibels::IDENTITY,
        };
        self.music.set_volume(loudness(mix.music) + MUSIC_LEVEL + duck, glide(MUSIC_GLIDE));
        self.muffler.set_mix(muffle, glide(MUSIC_GLIDE));
        self.reverb.set_volume(reverb, glide(MUSIC_GLIDE));
        self.effects.set_volume(loudness(mix.effects), glide(EFFECTS_GLIDE));
    }

    /// Plays a cue, unless its kind has only just sounded or too much is sounding already.
    pub fn play(&mut self, cue: Cue, pan: f32, now: Duration) {
        let rank = Rank::of(cue);
        let history = self.history.entry(discriminant(&cue)).or_default();
        let crowd = self.effects.num_sounds();
        let has_room = now >= history.rests_until && crowd < rank.crowd_limit();
        if self.mix.effects > 0.0 && has_room {
            let phrase =
                sfx::phrase(cue, self.mix.soundtrack, pan, rank.gain_in(crowd), history.takes);
            let _ = self.effects.play(Ready(phrase));
            history.rests_until = now + rank.rest();
            history.takes += 1;
            self.effects_until = now + PATIENCE;
            if rank == Rank::Milestone {
                self.fanfare_until = Some(now + FANFARE);
                self.move_faders();
            }
        }
    }

    /// Starts, changes or ends the music, as the mix and the time require.
    pub fn update(&mut self, now: Duration) -> Activity {
        if self.fanfare_until.take_if(|until| now >= *until).is_some() {
            self.move_faders();
        }
        let abandoned = self.ducked_since.is_some_and(|since| now >= since + PATIENCE);
        let wanted = (self.mix.music > 0.0 && !abandoned).then_some(self.mix.soundtrack);
        if self.song.is_some() {
            self.music_until = now + TAIL;
        }
        if wanted != self.song.as_ref().map(|(soundtrack, _)| *soundtrack) {
            // The old song player fades out when its handle drops.
            self.song = wanted.and_then(|soundtrack| {
                let (song_player, handle) = SongPlayer::new(Song::of(soundtrack)?);
                self.music.play(Ready(song_player)).ok()?;
                Some((soundtrack, handle))
            });
        }
        if self.song.is_some() || now < self.music_until.max(self.effects_until) {
            Activity::Sounding
        } else {
            Activity::Silent
        }
    }
}

/// Half the volume is 10 dB down, which is heard as half as loud.
fn loudness(volume: f32) -> Decibels {
    match volume {
        0.0.. => Decibels((10.0 * volume.log2()).clamp(Decibels::SILENCE.0, 0.0)),
        _ => Decibels::SILENCE,
    }
}

fn glide(duration: Duration) -> Tween {
    Tween { duration, ..Default::default() }
}

/// A sound that kira can play as it is.
struct Ready<S>(S);

impl<S: Sound + 'static> SoundData for Ready<S> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self.0), ()))
    }
}

/// A kira backend that only hands over the renderer, for a device or a test to drive.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _block_frames: usize) -> Result<(Self, u32), Infallible> {
        Ok((Handover(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
