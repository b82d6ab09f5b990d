//! The window: opening it, what happens to it, and putting its loop to sleep.

mod events;
mod open;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{clear_input_queue, get_dropped_files, show_mouse};
use macroquad::math::Vec2;
use macroquad::miniquad::window;

pub use events::{Modifiers, WindowEvent};
pub use open::{WindowConfig, open};

use super::gamepad::Pads;

/// The room to draw in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In screen pixels.
    pub size: Vec2,
    /// More than 1 on a high-DPI screen.
    pub pixels_per_point: f32,
}

/// What the game wants of the window after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowRequest {
    pub fullscreen: bool,
    pub pointer_shown: bool,
    /// Nothing moves, so no frame is needed until the player does something.
    pub idle: bool,
}

pub struct Window {
    subscriber: usize,
    pads: Pads,
    /// Set by SIGINT, SIGTERM or SIGHUP.
    quit_signalled: Arc<AtomicBool>,
    can_be_woken: bool,
    request: WindowRequest,
}

impl Window {
    /// Takes over the window that macroquad has opened.
    fn new(fullscreen: bool) -> Window {
        #[cfg(target_os = "linux")]
        let wake = x11::Link::connect().map(|link| move || link.wake());
        #[cfg(not(target_os = "linux"))]
        let wake = None::<fn()>;

        let (can_be_woken, quit_signalled) = (wake.is_some(), Arc::new(AtomicBool::new(false)));
        let signalled = quit_signalled.clone();
        // If it fails, a signal ends the program at once, and the last autosave stands.
        _ = ctrlc::set_handler(move || {
            signalled.store(true, Ordering::Relaxed);
            wake.iter().for_each(|wake| wake());
        });
        Window {
            subscriber: register_input_subscriber(),
            pads: Pads::new(),
            quit_signalled,
            can_be_woken,
            request: WindowRequest { fullscreen, pointer_shown: true, idle: false },
        }
    }

    pub fn viewport(&self) -> Viewport {
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE);
        Viewport { size, pixels_per_point: window::dpi_scale() }
    }

    /// All that has happened since the last call.
    pub fn events(&mut self) -> Vec<WindowEvent> {
        let mut listener = events::Listener::default();
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        // macroquad keeps its own copy of typed text until someone clears it.
        clear_input_queue();
        let mut events = listener.events;
        let dropped = get_dropped_files().into_iter().filter_map(|file| file.path);
        events.extend(dropped.map(WindowEvent::Dropped));
        events.extend(self.pads.poll().into_iter().map(WindowEvent::Pad));
        if self.quit_signalled.swap(false, Ordering::Relaxed) {
            events.push(WindowEvent::Quit);
        }
        events
    }

    /// Tells whether the loop will now sleep.
    pub fn end_frame(&mut self, request: WindowRequest) -> bool {
        let last = std::mem::replace(&mut self.request, request);
        if request.fullscreen != last.fullscreen {
            window::set_fullscreen(request.fullscreen);
        }
        if request.pointer_shown != last.pointer_shown {
            show_mouse(request.pointer_shown);
        }
        // A pad cannot wake the loop, so it stays awake while there is one.
        let sleeps = request.idle && self.can_be_woken && !self.pads.any_connected();
        if !sleeps {
            window::schedule_update();
        }
        sleeps
    }
}

pub fn clipboard_text() -> String {
    window::clipboard_get().unwrap_or_default()
}
