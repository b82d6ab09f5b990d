//! These tests render the whole mix without a device, and measure the samples.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use kira::Frame;
use kira::backend::Renderer;

use super::notation::{Sequence, SequenceNote};
use super::*;

const SOUNDTRACKS_WITH_SONGS: [Soundtrack; 5] =
    [Soundtrack::Title, Soundtrack::Tide, Soundtrack::Ember, Soundtrack::Grove, Soundtrack::Void];
const CUES: [Cue; 49] = {
    use Cue::*;
    [
        Serve,
        Paddle,
        Swing,
        Smash,
        Shock,
        Early,
        Late,
        Swerve,
        ComboEnded,
        Wall,
        Brick { count: 1 },
        Crack,
        Clank,
        Gate,
        Blast,
        Grow,
        Gun,
        StrikeReady,
        Strike,
        GoodBonus,
        BadBonus,
        Points,
        ExtraLife,
        Split,
        BallLost,
        LifeLost,
        CoreHit,
        Roar,
        ArmourOff,
        GuardianPhase,
        Hatch,
        EnemyKilled,
        Warning,
        Beam,
        Pop,
        Hurt,
        Warp,
        Switch,
        Bumper,
        Spark,
        GoalCounted,
        Tick,
        Cleared,
        GameOver,
        Victory,
        Rewind,
        MenuMove,
        MenuPick,
        MenuBack,
    ]
};
/// The cues that a game with thousands of balls sends on every frame.
const SWARM_CUES: [Cue; 7] = {
    use Cue::*;
    [Paddle, Wall, Brick { count: 9 }, Crack, Clank, Blast, BallLost]
};
const FULL_VOLUME: Mix =
    Mix { soundtrack: Soundtrack::Tide, combo: 0, ducked: false, music: 1.0, effects: 1.0 };
const EFFECTS_ONLY: Mix = Mix { music: 0.0, ..FULL_VOLUME };
const MUTED: Mix = Mix { effects: 0.0, ..EFFECTS_ONLY };
const BUFFERS_PER_SECOND: u32 = 75;

/// A mixer with a fake clock, which advances by the length of the audio that it renders.
struct TestMixer {
    mixer: Mixer,
    renderer: Renderer,
    now: Duration,
}

impl TestMixer {
    fn new(mix: Mix) -> TestMixer {
        let (mixer, renderer) = Mixer::new().unwrap();
        let mut mixer = TestMixer { mixer, renderer, now: Duration::ZERO };
        mixer.set(mix).record(0.1);
        mixer
    }

    fn set(&mut self, mix: Mix) -> &mut Self {
        self.mixer.set(mix, self.now);
        self
    }

    fn play(&mut self, cue: Cue, pan: f32) -> &mut Self {
        self.mixer.play(cue, pan, self.now);
        self
    }

    fn activity(&mut self) -> Activity {
        self.mixer.update(self.now)
    }

    fn record(&mut self, seconds: f32) -> Vec<Frame> {
        let mut frames = Vec::new();
        let mut buffer = [0.0; (2 * SAMPLE_RATE / BUFFERS_PER_SECOND) as usize];
        for _ in 0..(seconds * BUFFERS_PER_SECOND as f32).ceil() as u32 {
            self.activity();
            self.renderer.on_start_processing();
            self.renderer.process(&mut buffer, 2);
            frames.extend(buffer.chunks(2).map(|pair| Frame::new(pair[0], pair[1])));
            self.now += Duration::from_secs(1) / BUFFERS_PER_SECOND;
        }
        frames
    }

    /// Plays all of `cues` before every buffer, and returns the rendered audio.
    fn flood(&mut self, cues: &[Cue], seconds: u32) -> Vec<Frame> {
        let mut frames = Vec::new();
        for buffer in 0..seconds * BUFFERS_PER_SECOND {
            for cue in cues {
                self.play(*cue, (buffer as f32).sin());
            }
            frames.extend(self.record(0.001));
        }
        frames
    }
}

fn peak(frames: &[Frame]) -> f32 {
    frames.iter().fold(0.0, |peak, frame| frame.left.abs().max(frame.right.abs()).max(peak))
}

fn rms(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = samples.len() as f32;
    (samples.map(|sample| sample * sample).sum::<f32>() / count).sqrt()
}

/// Returns the RMS loudness of a recording.
fn level(frames: &[Frame]) -> f32 {
    rms(frames.iter().map(|frame| frame.as_mono().left))
}

/// Returns the RMS difference between the left channels of two recordings.
fn difference(first: &[Frame], second: &[Frame]) -> f32 {
    rms(first.iter().zip(second).map(|(a, b)| a.left - b.left))
}

/// Measures clicks, as the largest third difference of the samples. It is tiny for low notes, and
/// twice the size of any jump in the waveform.
fn click_size(frames: &[Frame]) -> f32 {
    let third_difference =
        |w: &[Frame]| (w[3].left - 3.0 * w[2].left + 3.0 * w[1].left - w[0].left).abs();
    frames.windows(4).map(third_difference).fold(0.0, f32::max)
}

/// Returns the MIDI number of the strongest note.
fn pitch(frames: &[Frame]) -> i32 {
    let strength = |midi: &i32| {
        let step = TAU * 440.0 * ((midi - 69) as f32 / 12.0).exp2() / SAMPLE_RATE as f32;
        let mut real = 0.0;
        let mut imaginary = 0.0;
        for (index, frame) in frames.iter().enumerate() {
            let (sin, cos) = (step * index as f32).sin_cos();
            real += frame.left * cos;
            imaginary += frame.left * sin;
        }
        // The bits of non-negative floats sort as the floats do, and `max_by_key` needs `Ord`.
        f32::hypot(real, imaginary).to_bits()
    };
    (48..108).max_by_key(strength).unwrap()
}

fn brick_pitch(soundtrack: Soundtrack, count: u32) -> i32 {
    let mut mixer = TestMixer::new(Mix { soundtrack, ..EFFECTS_ONLY });
    let frames = mixer.play(Cue::Brick { count }, 0.0).record(0.1);
    pitch(&frames)
}

#[test]
fn notation_reads_octaves_holds_and_rests() {
    let note = |degree, steps| Some(SequenceNote { degree, steps });
    assert_eq!(
        Sequence::parse("1 - | . 5, 3''").0,
        [note(0, 2), None, None, note(-3, 1), note(16, 1)]
    );
}

#[test]
fn melodies_and_bass_lines_fill_whole_bars() {
    for song in SOUNDTRACKS_WITH_SONGS.into_iter().filter_map(music::Song::of) {
        for part in &song.parts {
            let bars: Vec<_> =
                part.melody.split('|').map(|bar| Sequence::parse(bar).0.len()).collect();
            assert_eq!(bars, [8; 8], "{}", part.melody);
        }
        for line in song.bass_lines {
            assert_eq!(Sequence::parse(line).0.len(), 16, "{line}");
        }
    }
}

#[test]
fn every_cue_is_audible_and_unlike_the_others() {
    let recordings = CUES.map(|cue| TestMixer::new(EFFECTS_ONLY).play(cue, 0.0).record(0.4));
    for (index, audio) in recordings.iter().enumerate() {
        assert!((0.1..0.85).contains(&peak(audio)), "{:?}: {}", CUES[index], peak(audio));
        for other in &recordings[..index] {
            assert!(difference(audio, other) > 0.3 * level(audio), "{:?}", CUES[index]);
        }
    }
}

#[test]
fn every_kind_of_ball_has_its_own_audible_sound() {
    let upgrades = crate::game::voyage::CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade);
    let balls = upgrades.filter(|upgrade| upgrade.is_ball()).map(|ball| ball.id.as_str());
    assert!(balls.eq(ball_sounds::BALL_SOUNDS.iter().map(|sound| sound.id)));
    let record = |index| TestMixer::new(EFFECTS_ONLY).play(Cue::Ball(index), 0.0).record(0.3);
    let recordings: Vec<_> = (0..ball_sounds::BALL_SOUNDS.len()).map(record).collect();
    for (index, audio) in recordings.iter().enumerate() {
        assert!((0.1..0.85).contains(&peak(audio)), "{index}: {}", peak(audio));
        assert!(
            recordings[..index].iter().all(|other| difference(audio, other) > 0.3 * level(audio)),
            "{index}"
        );
    }
}

#[test]
fn bricks_climb_the_pentatonic_scale_of_the_music() {
    let climb = |soundtrack| [1, 2, 3, 4, 5, 6].map(|count| brick_pitch(soundtrack, count));
    assert_eq!(climb(Soundtrack::Title), [72, 74, 76, 79, 81, 84]);
    assert_eq!(climb(Soundtrack::Ember), [70, 72, 74, 77, 79, 82]);
}

#[test]
fn very_high_brick_counts_cycle_through_the_top_notes() {
    let top = [11, 12, 16, 17, u32::MAX].map(|count| brick_pitch(Soundtrack::Title, count));
    assert_eq!(top, [96, 86, 96, 86, 93]);
}

#[test]
fn cues_are_panned() {
    let left_over_right = |pan| {
        let audio = TestMixer::new(EFFECTS_ONLY).play(Cue::Paddle, pan).record(0.1);
        rms(audio.iter().map(|frame| frame.left)) / rms(audio.iter().map(|frame| frame.right))
    };
    assert!(left_over_right(-1.0) > 2.0);
    assert!(left_over_right(1.0) < 0.5);
    assert!((left_over_right(0.0) - 1.0).abs() < 0.1);
    assert!((left_over_right(f32::NAN) - 1.0).abs() < 0.1);
}

#[test]
fn notes_start_end_and_mute_without_clicks() {
    for soundtrack in [Soundtrack::Tide, Soundtrack::Classic] {
        let mut mixer = TestMixer::new(Mix { soundtrack, ..EFFECTS_ONLY });
        let mut audio = mixer.play(Cue::Paddle, 0.0).record(0.5);
        audio.extend(mixer.play(Cue::BallLost, 0.0).record(0.05));
        audio.extend(mixer.set(Mix { soundtrack, ..MUTED }).record(0.5));
        assert!(click_size(&audio) < 0.02, "{soundtrack:?}: {}", click_size(&audio));
    }
}

#[test]
fn a_flood_of_cues_does_not_clip() {
    let peak = peak(&TestMixer::new(Mix { combo: 99, ..FULL_VOLUME }).flood(&CUES, 3));
    assert!((0.7..0.85).contains(&peak), "{peak}");
}

#[test]
fn a_milestone_is_audible_among_many_other_cues() {
    let busy_mixer = || {
        let mut mixer = TestMixer::new(EFFECTS_ONLY);
        mixer.flood(&SWARM_CUES, 1);
        mixer
    };
    let with_fanfare = busy_mixer().play(Cue::Cleared, 0.0).record(0.5);
    assert!(difference(&with_fanfare, &busy_mixer().record(0.5)) > 0.03);
}

#[test]
fn ten_thousand_cues_in_a_frame_send_one_request_for_each_kind() {
    let (mut sound, requests) = Sound::with_queue();
    // The first frame also sends the mix. The second does not, because the mix is unchanged.
    for expected in [3, 2] {
        for combo in 0..10_000 {
            sound.play(Cue::Wall, 0.0);
            sound.play(Cue::Brick { count: combo }, 0.0);
        }
        sound.set(FULL_VOLUME);
        assert_eq!(requests.try_iter().count(), expected);
    }
}

#[test]
fn a_mix_is_sent_again_if_the_queue_was_full() {
    let (mut sound, requests) = Sound::with_queue();
    for combo in 0..QUEUE_LENGTH as u32 {
        sound.set(Mix { combo, ..FULL_VOLUME });
    }
    sound.set(MUTED);
    requests.try_iter().for_each(drop);
    sound.set(MUTED);
    assert!(matches!(requests.try_recv(), Ok(Request::Set(mix)) if mix == MUTED));
}

#[test]
fn every_soundtrack_but_classic_has_music() {
    for soundtrack in SOUNDTRACKS_WITH_SONGS {
        let level = level(&TestMixer::new(Mix { soundtrack, ..FULL_VOLUME }).record(4.0));
        assert!((0.03..0.1).contains(&level), "{soundtrack:?}: {level}");
    }
    assert_eq!(
        peak(&TestMixer::new(Mix { soundtrack: Soundtrack::Classic, ..FULL_VOLUME }).record(1.0)),
        0.0
    );
}

#[test]
fn music_layers_stay_for_a_while_after_a_brief_combo_and_then_stop() {
    let mix = Mix { soundtrack: Soundtrack::Ember, ..FULL_VOLUME };
    let after_combo = |combo| TestMixer::new(mix).set(Mix { combo, ..mix }).set(mix).record(6.0);
    for pair in [0, 2, 4, 8].map(after_combo).windows(2) {
        let last_second = 5 * SAMPLE_RATE as usize..;
        assert!(difference(&pair[0][last_second.clone()], &pair[1][last_second]) > 0.003);
    }

    let later = |combo| {
        let mut mixer = TestMixer::new(mix);
        mixer.set(Mix { combo, ..mix }).set(mix).record(12.0);
        mixer.record(1.0)
    };
    assert!(difference(&later(0), &later(2)) < 0.001);
}

#[test]
fn soundtracks_cross_fade_without_a_gap() {
    let mut mixer = TestMixer::new(FULL_VOLUME);
    mixer.record(2.0);
    let audio = mixer.set(Mix { soundtrack: Soundtrack::Void, ..FULL_VOLUME }).record(2.0);
    assert!(audio.chunks(SAMPLE_RATE as usize / 5).all(|fifth| level(fifth) > 0.01));
}

#[test]
fn a_pause_ducks_the_music_then_stops_the_device_until_the_next_cue() {
    let paused = Mix { ducked: true, ..FULL_VOLUME };
    let mut mixer = TestMixer::new(paused);
    let ratio = level(&mixer.record(3.0)) / level(&TestMixer::new(FULL_VOLUME).record(3.0));
    assert!((0.2..0.45).contains(&ratio), "{ratio}");

    mixer.now += Duration::from_secs(17);
    mixer.record(4.0);
    assert!(peak(&mixer.record(0.1)) < 0.001);
    assert_eq!(mixer.activity(), Activity::Silent);
    assert_eq!(mixer.play(Cue::MenuMove, 0.0).activity(), Activity::Playing);
    assert!(level(&mixer.set(Mix { music: 0.9, ..paused }).record(2.0)) > 0.005);
    assert!(level(&mixer.set(FULL_VOLUME).record(2.0)) > 0.02);
}

#[test]
fn the_music_ducks_under_a_fanfare_and_returns() {
    let faint_effects = Mix { effects: 0.01, ..FULL_VOLUME };
    let mut plain = TestMixer::new(faint_effects);
    let mut with_fanfare = TestMixer::new(faint_effects);
    with_fanfare.play(Cue::Cleared, 0.0);
    let [during, _, after] = [2.0, 1.0, 1.0]
        .map(|seconds| level(&with_fanfare.record(seconds)) / level(&plain.record(seconds)));
    assert!(during < 0.5, "{during}");
    assert!(after > 0.95, "{after}");
}

#[test]
fn muting_stops_the_device() {
    let mut mixer = TestMixer::new(FULL_VOLUME);
    mixer.play(Cue::Victory, 0.0).record(1.0);
    mixer.set(MUTED).record(4.1);
    assert_eq!(mixer.play(Cue::Blast, 0.0).activity(), Activity::Silent);
}

/// Writes raw stereo floats to `target/sound` for listening and measuring, and prints the CPU cost.
#[test]
#[ignore = "writes 400 MB"]
fn render() {
    let folder = std::path::Path::new("target/sound");
    std::fs::create_dir_all(folder).unwrap();
    let save = |name: &str, record: &dyn Fn() -> Vec<Frame>| {
        let start = Instant::now();
        let frames = record();
        let load = start.elapsed().as_secs_f32() * SAMPLE_RATE as f32 / frames.len() as f32;
        println!("{name}: {:.2}% of a core", 100.0 * load);
        let samples = frames.iter().flat_map(|frame| [frame.left, frame.right]);
        let bytes: Vec<u8> = samples.flat_map(f32::to_le_bytes).collect();
        std::fs::write(folder.join(format!("{name}.f32")), bytes).unwrap();
    };
    for soundtrack in SOUNDTRACKS_WITH_SONGS {
        for combo in [0, 8] {
            save(&format!("{soundtrack:?}-{combo}"), &|| {
                let mix = Mix { soundtrack, combo, ..FULL_VOLUME };
                let mut mixer = TestMixer::new(mix);
                (0..100).flat_map(|_| mixer.set(mix).record(1.0)).collect()
            });
        }
    }
    save("cues", &|| {
        CUES.iter()
            .flat_map(|cue| TestMixer::new(EFFECTS_ONLY).play(*cue, 0.0).record(2.0))
            .collect()
    });
    save("crowd", &|| TestMixer::new(Mix { combo: 99, ..FULL_VOLUME }).flood(&SWARM_CUES, 20));
    save("flood", &|| TestMixer::new(Mix { combo: 99, ..FULL_VOLUME }).flood(&CUES, 20));
}

#[test]
fn a_device_that_appears_later_gets_the_latest_mix_and_no_old_cues() {
    let (mut sound, requests) = Sound::with_queue();
    let title =
        Mix { soundtrack: Soundtrack::Title, combo: 0, ducked: false, music: 1.0, effects: 1.0 };
    let level = Mix { soundtrack: Soundtrack::Ember, ..title };
    sound.set(title);
    sound.set(level);
    sound.play(Cue::Serve, 0.0);
    drop(sound);

    let mut attempts = [None, None, Some("headphones")].into_iter();
    let opened = wait_for_device(&requests, Duration::ZERO, || attempts.next()?);
    assert_eq!(opened, Some(("headphones", level)));
    assert!(requests.try_recv().is_err());
}
