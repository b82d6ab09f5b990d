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
mod scroll;
mod text_field;
mod widgets;

use macroquad::math::Rect;

use crate::draw::{Canvas, Layout, RenderStyle};
use crate::file::Problem;
use crate::input::{Device, TouchZone, UiInput};
use crate::platform::window::{PlatformCommand, TextField, UsedKey, Viewport};
use crate::sound::Cue;
use notices::{Notices, PageContents};

pub use grid::ScrollGrid;
pub use menu::{Menu, Row, RowAction};
pub use prompt::{Answer, Prompt, Question};
pub use scroll::Scroll;

/// Everything that a widget needs: a canvas to draw on, and this frame's input.
pub struct Ui {
    pub canvas: Canvas,
    pub input: UiInput,
    /// Where the field was last drawn.
    pub layout: Layout,
    /// The duration of the last frame.
    pub seconds: f32,
    /// The text field that has been shown in this frame, if any.
    pub text_field: Option<TextField>,
    /// Whether the screen scrolls as a whole, which most do on a phone. Lists then show every row.
    pub page_scrolls: bool,
    /// The title of the heading that has been shown in this frame, if it has a back button.
    heading: Option<String>,
    notices: Notices,
    cues: Vec<Cue>,
    commands: Vec<PlatformCommand>,
    /// The areas of this frame's cards, buttons and rows, in screen pixels.
    widget_areas: Vec<Rect>,
    /// The widget areas that can be clicked, in screen pixels. Notices avoid covering them.
    control_areas: Vec<Rect>,
    /// This frame's touch zones, for [`TouchSurface`](crate::input::TouchSurface).
    pub touch_zones: Vec<(Rect, TouchZone)>,
    /// Set by [`begin_page`](Self::begin_page), to make the page scroll back to its top.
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
            text_field: None,
            page_scrolls: false,
            heading: None,
            control_areas: Vec::new(),
            notices: Notices::default(),
            cues: Vec::new(),
            commands: Vec::new(),
            widget_areas: Vec::new(),
            touch_zones: Vec::new(),
            is_new_page: false,
            used_keys: Vec::new(),
        }
    }

    /// Starts a new frame, and forgets the widgets of the previous one.
    pub fn begin(&mut self, style: RenderStyle, viewport: Viewport) {
        if viewport.size != self.canvas.screen {
            self.input.rest_pointer();
        }
        self.input.filter.pixels_per_point = viewport.pixels_per_point;
        self.canvas.begin(style, viewport);
        self.text_field = None;
        self.heading = None;
        self.widget_areas.clear();
        self.control_areas.clear();
        self.touch_zones.clear();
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
        self.notices.add(text.into(), None);
    }

    /// Shows a notice with a medal, whose symbol is `icon`.
    pub fn notify_with_medal(&mut self, text: String, icon: &'static str) {
        self.notices.add(text, Some(icon));
    }

    /// Shows a notice about a problem. Its details are printed to standard error.
    pub fn warn(&mut self, problem: impl Into<Problem>) {
        let problem = problem.into();
        crate::platform::print_error(&problem);
        self.notices.add(problem.message, None);
    }

    pub fn drop_seen_notices(&mut self) {
        self.notices.drop_seen();
    }

    /// Removes all notices. Call this on opening a screen that they do not apply to.
    pub fn clear_notices(&mut self) {
        self.notices = Notices::default();
    }

    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn draw_notices(&mut self, is_in_play: bool) {
        let field = self.canvas.view.rect_on_screen(self.layout.field);
        let page = PageContents {
            screen: self.input.filter.screen(),
            controls: &self.control_areas,
            field,
            hint_line: self.layout.hint_line().map(|line| self.canvas.view.rect_on_screen(line)),
            scrolls: self.page_scrolls,
            tip_area: is_in_play.then(|| self.layout.tip()),
        };
        for card in self.notices.draw(&mut self.canvas, &page, self.seconds) {
            self.include_in_page(card);
        }
    }
}
