//! Music and sound effects, synthesised as they play. See `docs/sound.md` for an overview.

mod ball_sounds;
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
use crate::platform::{HAS_THREADS, jobs, print_error};
use mixer::{Activity, Mixer};

/// The request queue is long enough for several frames in which every kind of cue plays.
const QUEUE_LENGTH: usize = 256;
/// How often the mixer checks its timers when the game sends nothing.
const TIMER_POLL_INTERVAL: Duration = Duration::from_millis(250);
/// The minimum time between attempts to open a device, while there is none.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Serve,
    Paddle,
    /// A hit by the kind of ball that has this index in `BALL_SOUNDS`.
    Ball(usize),

    /// The smash button was pressed.
    Swing,
    Smash,
    Shock,
    /// A smash missed because it was too early.
    Early,
    /// A smash missed because it was too late. `Miss::Drained` has the same sound.
    Late,
    /// The ball is swerving. Send this on every step of a swerve.
    Swerve,
    ComboEnded,
    Wall,
    /// A brick broke. The pitch rises with `count`, which starts at 1.
    Brick {
        count: u32,
    },
    /// A brick was damaged but not broken.
    Crack,
    /// A hit on armour or steel.
    Clank,
    /// A ball bounced off a gate.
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
    /// An enemy appeared.
    Hatch,
    EnemyKilled,
    /// An enemy attack is about to start.
    Warning,
    Beam,
    /// A hazard was destroyed, or an upgrade split a ball.
    Pop,
    /// An attack hit a paddle.
    Hurt,
    /// A ball went through a portal or a tunnel.
    Warp,
    Switch,
    Bumper,
    /// An upgrade attacked some bricks.
    Spark,
    /// The player made progress towards the level's goal.
    GoalCounted,
    /// One second of a countdown passed.
    Tick,
    Cleared,
    GameOver,
    Victory,
    /// The game is rewinding. Send this on every frame of a rewind.
    Rewind,
    MenuMove,
    MenuPick,
    MenuBack,
}

/// Selects the music, and the musical key of the sound effects.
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

/// The game state and the settings that affect the sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    pub soundtrack: Soundtrack,
    pub combo: u32,
    /// Whether the music is quieter and muffled. If it stays ducked for long, it stops.
    pub ducked: bool,
    /// The music volume, from 0 to 1.
    pub music: f32,
    /// The sound effect volume, from 0 to 1.
    pub effects: f32,
}

enum Request {
    Play { cue: Cue, pan: f32 },
    Set(Mix),
}

/// The game's handle to the sound thread. Dropping the handle ends the thread.
pub struct Sound {
    requests: SyncSender<Request>,
    /// The kinds of cue that have been sent since the last call of `set`.
    sent_this_frame: Vec<Discriminant<Cue>>,
    sent_mix: Option<Mix>,
    /// The number of bricks broken since a ball last touched the paddle.
    bricks_broken: u32,
    /// The output and its request queue. This is `Some` only on platforms without threads, where
    /// the game thread runs the output itself.
    output: Option<(Output, Receiver<Request>)>,
}

impl Sound {
    /// Starts the sound system without blocking. It is silent until the first call of
    /// [`set`](Self::set), and while there is no device.
    pub fn start() -> Sound {
        let (sound, requests) = Sound::with_queue();
        if !HAS_THREADS {
            let output = Output::open_or_warn().map(|output| (output, requests));
            return Sound { output, ..sound };
        }
        // If the thread cannot start, nothing receives the requests and the game is silent.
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

    /// Plays a cue at `pan`, from -1 (left) to 1 (right). Only the first cue of each kind in a
    /// frame is played.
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
        if self.sent_mix != Some(mix) {
            // If the queue is full, the next frame tries again.
            let is_sent = self.requests.try_send(Request::Set(mix)).is_ok();
            if is_sent {
                self.sent_mix = Some(mix);
            }
        }
        if let Some((output, requests)) = &mut self.output {
            output.poll(requests);
        }
    }
}

fn run_thread(requests: &Receiver<Request>) {
    if let Some(output) = Output::open_or_warn() {
        output.run(requests);
    } else if CAN_RETRY_OPEN
        && let Some((mut output, mix)) = wait_for_device(requests, RETRY_INTERVAL, Output::open)
    {
        output.apply(Request::Set(mix));
        output.run(requests);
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

/// The mixer and the audio device. They run on the sound thread, or once per frame on platforms
/// without threads.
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

    fn open_or_warn() -> Option<Output> {
        let output = Output::open();
        if output.is_none() {
            print_error(&"no sound device, so playing in silence");
        }
        output
    }

    /// Handles requests until the game drops its [`Sound`].
    fn run(mut self, requests: &Receiver<Request>) {
        loop {
            let timeout = self.update();
            match requests.recv_timeout(timeout) {
                Ok(request) => self.apply(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Handles the pending requests without blocking.
    fn poll(&mut self, requests: &Receiver<Request>) {
        while let Ok(request) = requests.try_recv() {
            self.apply(request);
        }
        self.update();
    }

    /// Starts or stops the device as needed. Returns the time until the next update is due.
    fn update(&mut self) -> Duration {
        match self.mixer.update(self.start.elapsed()) {
            Activity::Playing => {
                self.speaker.start();
                TIMER_POLL_INTERVAL
            }
            Activity::Silent => {
                self.speaker.stop();
                Duration::MAX
            }
        }
    }

    fn apply(&mut self, request: Request) {
        match request {
            Request::Play { cue, pan } => self.mixer.play(cue, pan, self.start.elapsed()),
            Request::Set(mix) => self.mixer.set(mix, self.start.elapsed()),
        }
    }
}
