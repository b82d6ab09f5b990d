//! The main loop.

mod launch;
mod pacer;
mod rumble;
mod step_clock;
mod system;
#[cfg(test)]
mod tests;

use macroquad::math::Rect;
use macroquad::window::next_frame;

pub use launch::{WindowError, run};

use crate::draw::{Gpu, Look, in_pixels};
use crate::file::FileError;
use crate::game::{Event, Game, Input, MAX_PLAYERS};
use crate::input::{Controller, Device, Hands, Surface, Translator};
use crate::language::Language;
use crate::platform::gamepad::Rumble;
use crate::platform::speak;
use crate::platform::window::{Pointer, Viewport, Window, WindowEvent, WindowRequest};
use crate::screens::{Launch, Scene, Screens};
use crate::session::{Notice, Session, Tempo};
use crate::sound::{Mix, Sound, Soundtrack};
use crate::store::{Action, Quality, WindowSize};
use crate::ui::Ui;
use pacer::Pacer;
use rumble::rumble_for;
use step_clock::StepClock;

/// Frames go on for this many seconds after the last input, to let menus settle.
const SETTLE: f32 = 0.6;
/// The picture holds for this many seconds at a smash.
const HIT_STOP: f32 = 0.05;
/// Over a replay, the pointer hides after this many seconds.
const POINTER_SHOWN_FOR: f32 = 2.0;

/// Seconds between looks at the themes' files.
const THEMES_EVERY: f32 = 0.5;

async fn main_loop(app: &mut App, mut window: Window, mut gpu: Gpu) {
    let mut pacer = Pacer::new(window.draws_in_software());
    while app.is_running() {
        let (events, viewport) = (window.events(), window.viewport());
        let seconds = pacer.begin_frame(&events, window.refresh_rate());
        let request = app.frame(Frame { seconds, events, viewport, quality: pacer.quality() });
        gpu.draw(&mut app.ui.canvas);
        app.ui.take_errands().for_each(|errand| window.run(errand));
        if window.end_frame(request, pacer.until_next_frame()) || app.screens.is_working() {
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
    controls: Hands,
    clock: StepClock,
    scene: Scene,
    screens: Screens,
    ui: Ui,
    sound: Sound,
    /// The size that the player has given the window and the seconds since, until it is stored.
    resized: Option<(WindowSize, f32)>,
    /// Seconds since the last look at the themes' files.
    since_themes: f32,
    since_described: f32,
    system_language: Language,
}

impl App {
    fn new(launch: Launch, mut session: Session, sound: Sound, viewport: Viewport) -> App {
        session.follow_theme_files();
        let screens = Screens::new(launch, &mut session);
        let look = Look::new(
            session.theme(),
            session.game().rules().style,
            session.settings(),
            Quality::Medium,
        );
        App {
            session,
            translator: Translator::new(),
            controls: Hands::default(),
            clock: StepClock::default(),
            scene: Scene::new(look),
            screens,
            ui: Ui::new(look, viewport),
            sound,
            resized: None,
            since_themes: 0.0,
            since_described: 0.0,
            system_language: Language::spoken(),
        }
    }

    fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Reads the input, runs the steps that are due, and draws.
    ///
    /// The session holds the [`Game`], which owns the paddle, ball and brick
    /// rectangles. In each step it asks [`collision`](crate::collision) which side was hit, and
    /// bounces the ball on that axis.
    fn frame(&mut self, frame: Frame) -> WindowRequest {
        speak(self.session.settings().language.0.unwrap_or(self.system_language));
        let was_focused = self.ui.input.focused;
        let input = self.take_system_events(frame.events);
        self.read_input(input, frame.seconds);
        self.remember_size(frame.viewport, frame.seconds);
        self.follow_themes(frame.seconds, was_focused);
        // A tab that is hidden may be closed with no further word.
        if was_focused && !self.ui.input.focused {
            self.session.pause();
        } else if !was_focused && self.ui.input.focused {
            self.reload_store();
        }

        let rumbles = self.run_steps(frame.seconds);
        self.draw(frame.viewport, frame.quality);
        self.mix_sound();
        self.describe_screen(frame.seconds);
        self.window_request(rumbles)
    }

    /// Returns the strongest rumble that they give each person.
    fn run_steps(&mut self, seconds: f32) -> [Option<Rumble>; MAX_PLAYERS] {
        let (audible, mut rumbles) = (!self.session.is_demo(), [None; MAX_PLAYERS]);
        let single_step = u32::from(self.session.tempo == Tempo::OneStep);
        let seats = self.session.setup().human_seats();
        for _ in 0..self.clock.steps_due(seconds, self.session.speed()) + single_step {
            let mut inputs = [Input::default(); MAX_PLAYERS];
            for (controls, &seat) in self.controls.0.iter_mut().zip(&seats) {
                let paddle = self.session.game().players()[seat].paddle.rect;
                inputs[seat] = controls.take_input(self.session.settings().aids(), paddle);
            }
            if let Some(game) = self.session.step(&inputs) {
                self.scene.react(game);
                for (rumble, &seat) in rumbles.iter_mut().zip(&seats) {
                    *rumble = (*rumble).max(rumble_for(game, seat));
                }
                if audible {
                    self.sound.react(game);
                }
                // A new level centres the paddle, and the mouse takes it on from there.
                if game.level_start().step == game.steps() {
                    self.controls.forget_presses();
                }
                if is_hit_stop(game) && !self.ui.canvas.look.reduced_motion {
                    self.clock.hold(HIT_STOP);
                    break;
                }
            }
        }
        rumbles
    }

    fn read_input(&mut self, events: Vec<WindowEvent>, seconds: f32) {
        let ui = &mut self.ui;
        (ui.seconds, ui.is_typing) = (seconds, false);
        ui.input.begin_frame(seconds);
        let settings = self.session.settings();
        self.translator.has_moves =
            self.screens.is_play() && self.session.game().rules().moves.is_some();
        let mouse_gain = settings.mouse_speed.fraction() / ui.layout.view.scale;
        let pair = self.session.is_pair().then_some(ui.input.pair);
        self.translator.is_split = self.screens.is_play() && pair.is_some();
        self.translator.fingers.surface = Surface {
            scale: ui.canvas.page_view().scale,
            scrolls_whole: ui.is_phone(),
            is_gliding: self.screens.is_gliding(),
            screen: ui.input.filter.screen(),
            handles: std::mem::take(&mut ui.handles),
            second_side: self.screens.is_play().then(|| second_side(&self.session, ui)),
        };
        for (event, by) in self.translator.translate(events, seconds, &settings.keys) {
            // A double-click on the row that starts a game must not serve too.
            if !ui.input.is_second_click(&event, by) {
                self.controls.receive(&event, by, pair, mouse_gain);
            }
            ui.input.receive(event, by);
        }
        ui.input.is_touched = self.translator.fingers.are_down();
        ui.input.next_event(ui.canvas.page_view());
        ui.input.rewind_held = self.controls.is_held(Action::Rewind) && self.session.can_rewind();
        if matches!(self.session.tempo, Tempo::Paused | Tempo::Rewinding) {
            self.controls.forget_presses();
        }
    }

    /// Stores a new size once it has stopped changing.
    fn remember_size(&mut self, viewport: Viewport, seconds: f32) {
        if viewport.size != self.ui.canvas.screen && !self.session.settings().fullscreen {
            let points = (viewport.size / viewport.pixels_per_point).round();
            self.resized =
                [points.x as u16, points.y as u16].try_into().ok().map(|size| (size, 0.0));
        }
        if let Some((_, age)) = &mut self.resized {
            *age += seconds;
        }
        if let Some((size, _)) = self.resized.take_if(|(_, age)| *age >= SETTLE) {
            self.session.change_settings(|settings| settings.window = size);
        }
    }

    /// A player with no folder of themes is spared the disk, but for when they come back from another window.
    fn follow_themes(&mut self, seconds: f32, was_focused: bool) {
        self.since_themes += seconds;
        let is_due = self.since_themes >= THEMES_EVERY
            || self.session.speed() == 0.0 && self.ui.input.quiet_for >= SETTLE;
        let is_back = self.ui.input.focused && !was_focused;
        if is_back || is_due && self.session.store().themes().has_folder() {
            self.since_themes = 0.0;
            self.session.follow_theme_files();
        }
    }

    /// Puts all on disk. Returns why `--record` could not be written, if so.
    fn close(&mut self) -> Option<FileError> {
        if let Some((size, _)) = self.resized {
            self.session.change_settings(|settings| settings.window = size);
        }
        self.session.close()
    }

    fn draw(&mut self, viewport: Viewport, automatic: Quality) {
        let (session, ui) = (&mut self.session, &mut self.ui);
        let quality = session.settings().quality.chosen().unwrap_or(automatic);
        let background = self.screens.background();
        let look = Look::new(
            background.theme(session),
            background.style(session),
            session.settings(),
            quality,
        );
        if session.take_jump() {
            self.controls.forget_presses();
            self.scene.cut(session.game(), look);
        }
        ui.begin(look, viewport);
        self.scene.draw(ui, session, background, self.clock.behind());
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
            soundtrack: if demo {
                Soundtrack::Title
            } else {
                Soundtrack::of(look.style, self.screens.background().theme(session).song)
            },
            combo: session.game().hottest_player().combo,
            ducked: session.speed() == 0.0 && (!demo || !self.ui.input.focused),
            music: volume(settings.music.fraction()),
            effects: volume(settings.effects.fraction()),
        });
    }

    fn pointer(&self) -> Pointer {
        let (session, ui) = (&self.session, &self.ui);
        let is_watching =
            !session.is_demo() && session.speed() > 0.0 && ui.input.quiet_for >= POINTER_SHOWN_FOR;
        if self.screens.is_play() {
            let person = usize::from(session.is_pair() && ui.input.pair[1] == Controller::Mouse);
            let seat = session.setup().human_seats().get(person).copied().unwrap_or(0);
            let paddle = in_pixels(session.game().players()[seat].paddle.rect);
            Pointer::Captured(ui.layout.view.to_screen(paddle.center()).x)
        } else if is_watching {
            Pointer::Hidden
        } else {
            Pointer::Shown
        }
    }

    fn window_request(&self, rumbles: [Option<Rumble>; MAX_PLAYERS]) -> WindowRequest {
        let (session, ui) = (&self.session, &self.ui);
        let is_play = self.screens.is_play();
        let pad_of = |person: usize| match ui.input.pair[person] {
            _ if !is_play || !session.settings().rumble => None,
            _ if !session.is_pair() => ui.input.pad.filter(|_| ui.input.device == Device::Pad),
            Controller::Pad(pad) => Some(pad),
            Controller::LeftKeys
            | Controller::RightKeys
            | Controller::Mouse
            | Controller::Fingers(_) => None,
        };
        let is_busy = is_play
            || session.tempo != Tempo::Paused
            || self.screens.is_busy()
            || self.scene.is_busy(session)
            || ui.has_notices()
            || self.resized.is_some();
        WindowRequest {
            fullscreen: session.settings().fullscreen,
            pointer: self.pointer(),
            typing: ui.is_typing,
            rumbles: std::array::from_fn(|person| pad_of(person).zip(rumbles[person])),
            idle: !is_busy && ui.input.quiet_for >= SETTLE,
            watches: session.store().themes().has_folder(),
        }
    }
}

/// Where on the screen the second player's fingers land: above the field's middle in a match, or else right of it.
fn second_side(session: &Session, ui: &Ui) -> Rect {
    let (screen, middle) =
        (ui.canvas.screen, ui.canvas.page_view().to_screen(ui.layout.field.center()));
    if !session.is_pair() {
        Rect::default()
    } else if session.game().is_versus() {
        Rect::new(0.0, 0.0, screen.x, middle.y)
    } else {
        Rect::new(middle.x, 0.0, screen.x, screen.y)
    }
}

/// With many balls or another player about, a hold would only be a stutter.
fn is_hit_stop(game: &Game) -> bool {
    game.balls().len() <= 3
        && game.players().len() == 1
        && game.events().iter().any(|event| matches!(event, Event::Smashed(_)))
}
