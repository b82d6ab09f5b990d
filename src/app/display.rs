//! The main loop's interface to the real window, the GPU and the frame timing.

use super::App;
use super::pacer::Pacer;
use crate::draw::{Gpu, Quality};
use crate::platform::window::{Viewport, Window, WindowEvent};

/// The outside input to one frame. Tests build this themselves, so they need no window.
pub struct Frame {
    /// The time since the last frame.
    pub(super) seconds: f32,
    pub(super) events: Vec<WindowEvent>,
    pub(super) viewport: Viewport,
    /// The highest quality at which frames still arrive on time.
    pub(super) quality: Quality,
}

pub struct Display {
    window: Window,
    gpu: Gpu,
    pacer: Pacer,
}

impl Display {
    pub(super) fn new(window: Window, gpu: Gpu) -> Display {
        Display { pacer: Pacer::new(window.draws_in_software()), window, gpu }
    }

    /// Collects the window's events, and waits until the frame is due.
    pub fn begin_frame(&mut self) -> Frame {
        let events = self.window.events();
        let viewport = self.window.viewport();
        let seconds = self.pacer.begin_frame(&events, self.window.refresh_rate());
        Frame { seconds, events, viewport, quality: self.pacer.quality() }
    }

    /// Shows what the app has drawn, carries out its requests, and schedules the next frame.
    pub fn end_frame(&mut self, app: &mut App) {
        let request = app.window_request();
        self.window.clear(app.ui.canvas.clear_colour.rgb());
        self.gpu.draw(&mut app.ui.canvas);
        for command in app.ui.take_commands() {
            self.window.run(command);
        }
        let will_sleep = self.window.end_frame(request, self.pacer.until_next_frame());
        if will_sleep || app.screens.is_working() {
            self.pacer.ignore_next_gap();
        }
    }
}
