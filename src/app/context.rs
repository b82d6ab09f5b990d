//! All that lasts from frame to frame, and the start and end of each frame.

use macroquad::input::show_mouse;
use macroquad::miniquad::window::{schedule_update, set_fullscreen};

use super::controls::Controls;
use super::inbox::Inbox;
use super::notices::Notices;
use super::pacer::Pacer;
use super::signals::Signals;
use super::stage::{Show, Stage, Tempo};
use super::window::{Outcome, WindowError};
use crate::draw::{Backdrop, Canvas, Layout, Look, Vfx};
use crate::sound::{Mix, Sound, Theme};
use crate::store::{Quality, QualityChoice, Settings, Store};

/// Frames go on for this many seconds after the last input, to let menus settle.
const SETTLE: f32 = 0.6;

pub struct Context {
    pub stage: Stage,
    pub controls: Controls,
    pub inbox: Inbox,
    pub canvas: Canvas,
    pub backdrop: Backdrop,
    pub vfx: Vfx,
    pub sound: Sound,
    pub notices: Notices,
    pub store: Store,
    /// Where the field was last drawn.
    pub layout: Layout,
    /// The length of the last frame.
    pub seconds: f32,
    signals: Signals,
    pacer: Pacer,
    fullscreen: bool,
    pointer_shown: bool,
    outcome: Outcome,
}

impl Context {
    pub fn new(store: Store, outcome: Outcome) -> Result<Context, macroquad::Error> {
        let stage = Stage::new(Show::demo());
        let look = Look::new(stage.game(), 0, store.settings(), Quality::Medium);
        let mut canvas = Canvas::new(look)?;
        canvas.begin(look);
        Ok(Context {
            stage,
            controls: Controls::default(),
            inbox: Inbox::default(),
            layout: Layout::for_play(&canvas),
            canvas,
            backdrop: Backdrop::new()?,
            vfx: Vfx::new(look),
            sound: Sound::start(),
            notices: Notices::default(),
            seconds: 0.0,
            signals: Signals::new(),
            pacer: Pacer::new(),
            fullscreen: store.settings().fullscreen,
            pointer_shown: true,
            store,
            outcome,
        })
    }

    pub fn settings(&self) -> &Settings {
        self.store.settings()
    }

    /// Waits for the frame's time, takes in what the player has done, and returns the seconds gone.
    pub fn read_input(&mut self) -> f32 {
        self.seconds = self.pacer.begin_frame();
        self.inbox.begin_frame(self.seconds);
        for signal in self.signals.take(&self.store.settings().keys) {
            self.controls.receive(&signal, self.layout.view);
            self.inbox.receive(signal);
        }
        self.inbox.deal(self.canvas.page_view());
        if self.stage.tempo == Tempo::Still {
            self.controls.forget_presses();
        }
        self.seconds
    }

    pub fn look(&self) -> Look {
        let quality = match self.settings().quality {
            QualityChoice::Auto => self.pacer.quality(),
            QualityChoice::Low => Quality::Low,
            QualityChoice::Medium => Quality::Medium,
            QualityChoice::High => Quality::High,
        };
        Look::new(
            self.stage.game(),
            self.stage.setup().first_level as usize,
            self.settings(),
            quality,
        )
    }

    /// Puts something else on the stage, after saving what was there.
    pub fn show(&mut self, show: Show) {
        self.put_away();
        self.stage = Stage::new(show);
        self.vfx = Vfx::new(self.look());
        self.controls.forget_presses();
    }

    fn put_away(&mut self) {
        if let Some(Err(error)) = self.stage.session().map(|session| session.put_away(&self.store))
        {
            self.notices.add(error.to_string());
            *self.outcome.borrow_mut() = Some(WindowError::Record(error));
        }
    }

    /// `busy` is whether a screen needs frames though nothing moves.
    pub fn end_frame(&mut self, busy: bool) {
        for notice in self.store.notices() {
            self.notices.add(notice);
        }
        self.notices.draw(&mut self.canvas, self.seconds);
        self.canvas.flush();
        self.mix_sound();

        if self.fullscreen != self.settings().fullscreen {
            self.fullscreen = !self.fullscreen;
            set_fullscreen(self.fullscreen);
        }
        let moving = self.stage.tempo != Tempo::Still;
        let pointer_shown = !moving
            || self.stage.is_demo()
            || self.stage.session().is_none() && self.inbox.quiet_for < 2.0;
        if std::mem::replace(&mut self.pointer_shown, pointer_shown) != pointer_shown {
            show_mouse(pointer_shown);
        }
        if busy
            || moving
            || self.inbox.quiet_for < SETTLE
            || !self.notices.is_empty()
            || self.signals.need_polling()
        {
            schedule_update();
        } else {
            self.pacer.rest();
        }
    }

    fn mix_sound(&mut self) {
        let (settings, look) = (self.store.settings(), self.canvas.look);
        let volume = |level: f32| if settings.muted { 0.0 } else { level };
        let demo = self.stage.is_demo();
        self.sound.set(Mix {
            theme: if demo { Theme::Title } else { Theme::of(look.style, look.palette) },
            combo: self.stage.game().player().combo,
            ducked: self.stage.tempo == Tempo::Still && (!demo || !self.inbox.focused),
            music: volume(settings.music.fraction()),
            effects: volume(settings.effects.fraction()),
        });
    }
}

/// However the window ends, by Ctrl+Q or by its close button, the game is saved.
///
/// macroquad's `prevent_quit` would not do: a sleeping loop never hears of the request.
impl Drop for Context {
    fn drop(&mut self) {
        self.put_away();
        self.store.wait();
        self.store.notices().for_each(|notice| crate::file::complain(&notice));
    }
}
