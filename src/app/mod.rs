//! The main loop.

mod launch;
mod pacer;
mod step_clock;
#[cfg(test)]
mod tests;

use macroquad::window::next_frame;

pub use launch::{WindowError, run};

use crate::draw::{Gpu, Look};
use crate::input::{Controls, Translator};
use crate::platform::window::{Viewport, Window, WindowEvent, WindowRequest};
use crate::screens::{Launch, Scene, Screens};
use crate::session::{Notice, Session, Tempo};
use crate::sound::{Mix, Sound, Theme};
use crate::store::{Action, Quality};
use crate::ui::Ui;
use pacer::Pacer;
use step_clock::StepClock;

/// Frames go on for this many seconds after the last input, to let menus settle.
const SETTLE: f32 = 0.6;
/// Over a replay, the pointer hides after this many seconds.
const POINTER_SHOWN_FOR: f32 = 2.0;

async fn main_loop(app: &mut App, mut window: Window, mut gpu: Gpu) {
    let mut pacer = Pacer::new();
    while app.is_running() {
        let seconds = pacer.begin_frame();
        let (events, viewport) = (window.events(), window.viewport());
        let request = app.frame(Frame { seconds, events, viewport, quality: pacer.quality() });
        gpu.draw(&mut app.ui.canvas);
        if window.end_frame(request) || app.screens.is_working() {
            pacer.skip_judging();
        }
        next_frame().await;
    }
}

/// All that a frame gets from outside. The tests make their own.
struct Frame {
    /// Since the last frame.
    seconds: f32,
    events: Vec<WindowEvent>,
    viewport: Viewport,
    /// The best that keeps frames quick.
    quality: Quality,
}

/// The whole game but for its window.
struct App {
    session: Session,
    translator: Translator,
    controls: Controls,
    clock: StepClock,
    scene: Scene,
    screens: Screens,
    ui: Ui,
    sound: Sound,
}

impl App {
    fn new(launch: Launch, mut session: Session, sound: Sound, viewport: Viewport) -> App {
        let screens = Screens::new(launch, &mut session);
        let look = Look::new(session.game(), session.setup(), session.settings(), Quality::Medium);
        App {
            session,
            translator: Translator::default(),
            controls: Controls::default(),
            clock: StepClock::default(),
            scene: Scene::new(look),
            screens,
            ui: Ui::new(look, viewport),
            sound,
        }
    }

    fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Reads the input, runs the steps that are due, and draws.
    ///
    /// The session holds the [`Game`](crate::game::Game), which owns the paddle, ball and brick
    /// rectangles. In each step it asks [`collision`](crate::collision) which side was hit, and
    /// bounces the ball on that axis.
    fn frame(&mut self, frame: Frame) -> WindowRequest {
        self.read_input(frame.events, frame.seconds);

        let audible = !self.session.is_demo();
        let single_step = u32::from(self.session.tempo == Tempo::OneStep);
        for _ in 0..self.clock.steps_due(frame.seconds, self.session.speed()) + single_step {
            let input = self.controls.take_input(self.session.settings().aids());
            if let Some(game) = self.session.step(input) {
                self.scene.react(game);
                if audible {
                    self.sound.react(game);
                }
            }
        }

        self.draw(frame.viewport, frame.quality);
        self.mix_sound();
        self.window_request()
    }

    fn read_input(&mut self, events: Vec<WindowEvent>, seconds: f32) {
        let ui = &mut self.ui;
        ui.seconds = seconds;
        ui.input.begin_frame(seconds);
        for event in events {
            for event in self.translator.translate(event, &self.session.settings().keys) {
                self.controls.receive(&event, ui.layout.view);
                ui.input.receive(event);
            }
        }
        ui.input.next_event(ui.canvas.page_view());
        ui.input.rewind_held = self.controls.is_held(Action::Rewind);
        if self.session.tempo == Tempo::Paused {
            self.controls.forget_presses();
        }
    }

    fn draw(&mut self, viewport: Viewport, automatic: Quality) {
        let (session, ui) = (&mut self.session, &mut self.ui);
        let quality = session.settings().quality.chosen().unwrap_or(automatic);
        let look = Look::new(session.game(), session.setup(), session.settings(), quality);
        if session.take_jump() {
            self.scene.cut(session.game(), look);
        }
        ui.canvas.begin(look, viewport);
        self.scene.draw(ui, session, self.screens.background(), self.clock.behind());
        self.screens.frame(ui, session);
        for notice in session.take_notices() {
            match notice {
                Notice::Info(text) => ui.inform(text),
                Notice::Trouble(text) => ui.warn(text),
            }
        }
        ui.draw_notices();
    }

    fn mix_sound(&mut self) {
        self.ui.take_cues().for_each(|cue| self.sound.play(cue, 0.0));
        let (session, look) = (&self.session, self.ui.canvas.look);
        let (settings, demo) = (session.settings(), session.is_demo());
        let volume = |level: f32| if settings.muted { 0.0 } else { level };
        self.sound.set(Mix {
            theme: if demo { Theme::Title } else { Theme::of(look.style, look.palette) },
            combo: session.game().player().combo,
            ducked: session.speed() == 0.0 && (!demo || !self.ui.input.focused),
            music: volume(settings.music.fraction()),
            effects: volume(settings.effects.fraction()),
        });
    }

    fn window_request(&self) -> WindowRequest {
        let (session, quiet_for) = (&self.session, self.ui.input.quiet_for);
        let moving = session.tempo != Tempo::Paused;
        let is_busy =
            self.screens.is_busy() || self.scene.is_busy(session) || self.ui.has_notices();
        WindowRequest {
            fullscreen: session.settings().fullscreen,
            pointer_shown: session.speed() == 0.0
                || session.is_demo()
                || session.live().is_none() && quiet_for < POINTER_SHOWN_FOR,
            idle: !moving && !is_busy && quiet_for >= SETTLE,
        }
    }
}
