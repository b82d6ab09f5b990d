//! Immediate-mode widgets. Each draws itself and answers for the frame's input in one call.
//!
//! They know nothing of the game or of any screen.

#[cfg(test)]
pub mod fit;
mod grid;
mod hints;
mod menu;
mod notices;
mod page;
mod prompt;
mod text_field;
mod widgets;

use macroquad::math::Rect;

pub use grid::Grid;
pub use menu::{Gesture, Menu, Row};
pub use page::Scroll;
pub use prompt::{Answer, Prompt, Question};

use crate::draw::{Canvas, Layout, Look};
use crate::input::{Action, Device, UiInput};
use crate::platform::window::{Errand, UsedKey, Viewport};
use crate::sound::Cue;
use notices::Notices;

/// What a widget needs: somewhere to draw, and this frame's input.
pub struct Ui {
    pub canvas: Canvas,
    pub input: UiInput,
    /// Where the field was last drawn.
    pub layout: Layout,
    /// The length of the last frame.
    pub seconds: f32,
    /// A text field has been shown in this frame.
    pub is_typing: bool,
    /// How far down the page notices start in this frame, from 0 to 1.
    pub notices_top: f32,
    notices: Notices,
    cues: Vec<Cue>,
    errands: Vec<Errand>,
    /// This frame's cards, plates and rows, in screen pixels.
    solids: Vec<Rect>,
    /// This frame's, for [`Surface`](crate::input::Surface).
    pub handles: Vec<(Rect, Option<Action>)>,
    is_new_page: bool,
    /// The keys that this frame's screen uses, and that a browser would otherwise act on.
    pub used_keys: Vec<UsedKey>,
}

impl Ui {
    pub fn new(look: Look, viewport: Viewport) -> Ui {
        let canvas = Canvas::new(look, viewport);
        let mut input = UiInput::default();
        input.rest_pointer();
        if viewport.has_touch {
            input.device = Device::Touch;
        }
        Ui {
            layout: Layout::for_play(&canvas),
            canvas,
            input,
            seconds: 0.0,
            is_typing: false,
            notices_top: 0.0,
            notices: Notices::default(),
            cues: Vec::new(),
            errands: Vec::new(),
            solids: Vec::new(),
            handles: Vec::new(),
            is_new_page: false,
            used_keys: Vec::new(),
        }
    }

    pub fn begin(&mut self, look: Look, viewport: Viewport) {
        if viewport.size != self.canvas.screen {
            self.input.rest_pointer();
        }
        self.input.filter.pixels_per_point = viewport.pixels_per_point;
        self.canvas.begin(look, viewport);
        self.solids.clear();
        self.handles.clear();
        self.used_keys.clear();
    }

    pub fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    /// Puts text on the clipboard, at the end of the frame. `notice` is shown once that has worked.
    pub fn copy(&mut self, text: String, notice: Option<String>) {
        self.ask(Errand::Copy { text, notice });
    }

    pub fn ask(&mut self, errand: Errand) {
        self.errands.push(errand);
    }

    pub fn take_errands(&mut self) -> impl Iterator<Item = Errand> {
        self.errands.drain(..)
    }

    /// Tells of something that is no trouble, for a few seconds.
    pub fn inform(&mut self, text: impl Into<String>) {
        self.notices.add(text.into());
    }

    /// Tells of trouble, on standard error too, where it can be read at leisure.
    pub fn warn(&mut self, trouble: impl std::fmt::Display) {
        crate::platform::complain(&trouble);
        self.notices.add(trouble.to_string());
    }

    /// For a screen to which they do not apply.
    pub fn clear_notices(&mut self) {
        self.notices = Notices::default();
    }

    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn draw_notices(&mut self) {
        let top = std::mem::take(&mut self.notices_top);
        for card in self.notices.draw(&mut self.canvas, top, self.seconds) {
            self.reach(card);
        }
    }
}
