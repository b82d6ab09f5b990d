//! Immediate-mode widgets. One call draws a widget and handles this frame's input for it.
//!
//! Widgets do not depend on the game's state or on any screen.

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

pub use grid::ScrollGrid;
pub use menu::{Menu, Row, RowAction};
pub use page::Scroll;
pub use prompt::{Answer, Prompt, Question};

use crate::draw::{Canvas, Layout, RenderStyle};
use crate::input::{Action, Device, UiInput};
use crate::platform::window::{PlatformCommand, UsedKey, Viewport};
use crate::sound::Cue;
use notices::Notices;

/// Everything that a widget needs: a canvas to draw on, and this frame's input.
pub struct Ui {
    pub canvas: Canvas,
    pub input: UiInput,
    /// Where the field was last drawn.
    pub layout: Layout,
    /// The duration of the last frame.
    pub seconds: f32,
    /// Whether a text field has been shown in this frame.
    pub is_typing: bool,
    /// Where the notices start in this frame, as a fraction of the page's height.
    pub notices_top: f32,
    notices: Notices,
    cues: Vec<Cue>,
    commands: Vec<PlatformCommand>,
    /// The areas of this frame's cards, buttons and rows, in screen pixels.
    widget_areas: Vec<Rect>,
    /// This frame's touch handles, for [`TouchSurface`](crate::input::TouchSurface).
    pub handles: Vec<(Rect, Option<Action>)>,
    is_new_page: bool,
    /// The keys that this frame's screen uses, and that a browser would otherwise act on.
    pub used_keys: Vec<UsedKey>,
}

impl Ui {
    pub fn new(style: RenderStyle, viewport: Viewport) -> Ui {
        let canvas = Canvas::new(style, viewport);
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
            commands: Vec::new(),
            widget_areas: Vec::new(),
            handles: Vec::new(),
            is_new_page: false,
            used_keys: Vec::new(),
        }
    }

    pub fn begin(&mut self, style: RenderStyle, viewport: Viewport) {
        if viewport.size != self.canvas.screen {
            self.input.rest_pointer();
        }
        self.input.filter.pixels_per_point = viewport.pixels_per_point;
        self.canvas.begin(style, viewport);
        self.widget_areas.clear();
        self.handles.clear();
        self.used_keys.clear();
    }

    pub fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.cues.drain(..)
    }

    /// Copies text to the clipboard at the end of the frame. `notice` is shown if that succeeds.
    pub fn copy(&mut self, text: String, notice: Option<String>) {
        self.send_command(PlatformCommand::Copy { text, notice });
    }

    /// Queues a command for the platform, which runs it at the end of the frame.
    pub fn send_command(&mut self, command: PlatformCommand) {
        self.commands.push(command);
    }

    pub fn take_commands(&mut self) -> impl Iterator<Item = PlatformCommand> {
        self.commands.drain(..)
    }

    /// Shows an informational notice for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.add(text.into());
    }

    /// Shows a notice about a problem. It is also printed to standard error, to be read later.
    pub fn warn(&mut self, problem: impl std::fmt::Display) {
        crate::platform::print_error(&problem);
        self.notices.add(problem.to_string());
    }

    /// Removes all notices. Call this on opening a screen that they do not apply to.
    pub fn clear_notices(&mut self) {
        self.notices = Notices::default();
    }

    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn draw_notices(&mut self) {
        let top = std::mem::take(&mut self.notices_top);
        for card in self.notices.draw(&mut self.canvas, top, self.seconds) {
            self.include_in_page(card);
        }
    }
}
