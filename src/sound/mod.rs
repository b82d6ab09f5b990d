//! Music and sound effects, synthesised as they play. `docs/sound.md` is the map.

mod cues;
mod limiter;
mod mixer;
mod music;
mod notation;
mod sfx;
mod synth;
#[cfg(test)]
mod tests;

use std::mem::{Discriminant, discriminant};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use crate::platform::clock::Stopwatch;
use crate::platform::speaker::{CAN_RETRY_OPEN, CHANNELS, SAMPLE_RATE, Speaker};
use crate::platform::{HAS_THREADS, complain, jobs};
use mixer::{Activity, Mixer};

/// Room for several frames in which every kind of cue sounds.
const QUEUE_LENGTH: usize = 256;
/// How often the mixer checks its timers when the game sends nothing.
const TIMER_POLL: Duration = Duration::from_millis(250);
/// The least time between attempts to open a device, while there is none.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Serve,
    Paddle,
    /// The smash button was pressed.
    Swing,
    Smash,
    Shock,
    Early,
    Late,
    /// To be sent in every step of a swerve.
    Swerve,
    ComboEnded,
    Wall,
    /// A brick broke. The note climbs with `count`, which starts at 1.
    Brick {
        count: u32,
    },
    /// A brick was damaged but not broken.
    Crack,
    /// A hit on armour or steel.
    Clank,
    /// A gate turned a ball.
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
    /// A guardian wakes, or takes its last hit.
    Roar,
    ArmourOff,
    GuardianPhase,
    Hatch,
    Slain,
    /// An attack is announced.
    Warning,
    Beam,
    Pop,
    Hurt,
    Warp,
    Switch,
    Bumper,
    /// What an upgrade does to bricks.
    Spark,
    /// A goal has counted something.
    Count,
    /// One of a clock's last seconds.
    Tick,
    Cleared,
    GameOver,
    Victory,
    /// To be sent every frame while rewinding.
    Rewind,
    MenuMove,
    MenuPick,
    MenuBack,
}

/// Chooses the music, and the key of the effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundtrack {
    Title,
    Tide,
    Ember,
    Grove,
    Void,
    /// The 1976 mode: bleeps, and no music.
    Classic,
}

/// The state of the game, as far as it can be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    pub soundtrack: Soundtrack,
    pub combo: u32,
    /// Muffles the music, and after a while ends it.
    pub ducked: bool,
    /// Volume, from 0 to 1.
    pub music: f32,
    /// Volume, from 0 to 1.
    pub effects: f32,
}

enum Request {
    Play { cue: Cue, pan: f32 },
    Set(Mix),
}

/// The game's handle on the sound thread, which ends when this is dropped.
pub struct Sound {
    requests: SyncSender<Request>,
    sent_this_frame: Vec<Discriminant<Cue>>,
    sent_mix: Option<Mix>,
    /// Since a ball last touched the paddle.
    bricks_broken: u32,
    /// Where it has no thread.
    output: Option<(Output, Receiver<Request>)>,
}

impl Sound {
    /// Returns at once, and is silent until the first [`set`](Self::set), or while there is no device.
    pub fn start() -> Sound {
        let (sound, requests) = Sound::with_queue();
        if !HAS_THREADS {
            let output = Output::open_or_complain().map(|output| (output, requests));
            return Sound { output, ..sound };
        }
        // With no thread the requests go nowhere, which is silence too.
        jobs::spawn("sound", move || run_thread(&requests));
        sound
    }

    #[cfg(test)]
    pub fn silent() -> Sound {
        Sound::with_queue().0
    }

    fn with_queue() -> (Sound, Receiver<Request>) {
        let (requests, receiver) = sync_channel(QUEUE_LENGTH);
        let sound = Sound {
            requests,
            sent_this_frame: Vec::new(),
            sent_mix: None,
            bricks_broken: 0,
            output: None,
        };
        (sound, receiver)
    }

    /// Plays a cue at `pan`, from -1 (left) to 1. Only a frame's first cue of each kind counts.
    pub fn play(&mut self, cue: Cue, pan: f32) {
        let kind = discriminant(&cue);
        if !self.sent_this_frame.contains(&kind) {
            self.sent_this_frame.push(kind);
            let _ = self.requests.try_send(Request::Play { cue, pan });
        }
    }

    /// Sets the mix, and marks a new frame for [`play`](Self::play).
    pub fn set(&mut self, mix: Mix) {
        self.sent_this_frame.clear();
        if self.sent_mix != Some(mix) && self.requests.try_send(Request::Set(mix)).is_ok() {
            self.sent_mix = Some(mix);
        }
        if let Some((output, requests)) = &mut self.output {
            output.take_turn(requests);
        }
    }
}

fn run_thread(requests: &Receiver<Request>) {
    if let Some(output) = Output::open_or_complain() {
        output.serve(requests);
    } else if CAN_RETRY_OPEN
        && let Some((mut output, mix)) = wait_for_device(requests, RETRY_INTERVAL, Output::open)
    {
        output.obey(Request::Set(mix));
        output.serve(requests);
    }
}

/// Discards cues until `open` succeeds. Returns its result and the latest mix, or `None` if the
/// game ends first. It tries only when a request arrives, so an idle game causes no work.
fn wait_for_device<T>(
    requests: &Receiver<Request>,
    interval: Duration,
    mut open: impl FnMut() -> Option<T>,
) -> Option<(T, Mix)> {
    let mut latest_mix = None;
    let mut since_attempt = Stopwatch::start();
    for request in requests {
        if let Request::Set(mix) = request {
            latest_mix = Some(mix);
        }
        if let Some(mix) = latest_mix
            && since_attempt.elapsed() >= interval
        {
            if let Some(device) = open() {
                return Some((device, mix));
            }
            since_attempt = Stopwatch::start();
        }
    }
    None
}

/// The mixer and the device. They have a thread, or where there are none a turn in each frame.
struct Output {
    mixer: Mixer,
    speaker: Speaker,
    start: Stopwatch,
}

impl Output {
    fn open() -> Option<Output> {
        let (mixer, mut renderer) = Mixer::new()?;
        let speaker = Speaker::open(move |samples| {
            renderer.on_start_processing();
            renderer.process(samples, CHANNELS);
        })?;
        Some(Output { mixer, speaker, start: Stopwatch::start() })
    }

    fn open_or_complain() -> Option<Output> {
        let output = Output::open();
        if output.is_none() {
            complain(&"no sound device, so playing in silence");
        }
        output
    }

    fn serve(mut self, requests: &Receiver<Request>) {
        loop {
            let patience = self.update();
            match requests.recv_timeout(patience) {
                Ok(request) => self.obey(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn take_turn(&mut self, requests: &Receiver<Request>) {
        while let Ok(request) = requests.try_recv() {
            self.obey(request);
        }
        self.update();
    }

    /// Returns how long it can be left alone.
    fn update(&mut self) -> Duration {
        match self.mixer.update(self.start.elapsed()) {
            Activity::Sounding => {
                self.speaker.start();
                TIMER_POLL
            }
            Activity::Silent => {
                self.speaker.stop();
                Duration::MAX
            }
        }
    }

    fn obey(&mut self, request: Request) {
        match request {
            Request::Play { cue, pan } => self.mixer.play(cue, pan, self.start.elapsed()),
            Request::Set(mix) => self.mixer.set(mix, self.start.elapsed()),
        }
    }
}
