//! The window: opening it, reading its events, and letting the main loop sleep.
//!
//! miniquad does most of the work. Each system has a backend that adds what miniquad lacks there.

mod backend;
#[cfg(not(target_family = "wasm"))]
mod clipboard;
mod command;
mod events;
mod fullscreen;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod keys;
#[cfg(target_family = "wasm")]
#[path = "browser.rs"]
mod native;
#[cfg(target_os = "macos")]
#[path = "macos/mod.rs"]
mod native;
#[cfg(windows)]
#[path = "windows/mod.rs"]
mod native;
#[cfg(not(any(windows, target_os = "macos", target_family = "wasm")))]
#[path = "x11/mod.rs"]
mod native;
mod open;
mod waker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self, MouseButton};
use macroquad::math::Vec2;
use macroquad::miniquad::window;

pub use command::{PlatformCommand, TextField};
pub use events::{CopyError, Modifiers, SystemEvent, WindowEvent};
pub use keys::{UsedKey, character_of, key_of, known_keys};
pub use open::{WindowConfig, open};

use super::clock::Stopwatch;
use super::gamepad::{PadId, Pads, Rumble};
use super::keyboard::KeyboardLayout;
use backend::{Backend, FallbackBackend};
use fullscreen::Fullscreen;
use waker::Waker;

/// How often the refresh rate and the keyboard layout are checked.
const SYSTEM_POLL_INTERVAL: Duration = Duration::from_secs(1);
/// The time between frames while the loop is idle but is watching files.
const FILE_WATCH_INTERVAL: Duration = Duration::from_millis(1500);
/// The loop runs this many frames after it wakes, because a resize reaches the framebuffer a frame
/// or two late.
const FRAMES_AFTER_WAKING: u32 = 3;

/// The area that the game can draw in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The width and height, in screen pixels.
    pub size: Vec2,
    /// The display's scale factor, which is more than 1 on a high-DPI screen.
    pub pixels_per_point: f32,
    /// Whether the main pointing device is a touch screen.
    pub has_touch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Shown,
    Hidden,
    /// Hidden and confined to the window. Its motion is reported as [`WindowEvent::PointerDelta`].
    /// The value is the x of the paddle that it steers, in screen pixels.
    Captured(f32),
}

/// The window state that the game asks for at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowRequest {
    pub fullscreen: bool,
    pub pointer: Pointer,
    /// Whether a text field has the keyboard focus, which enables the input method (IME).
    pub typing: bool,
    /// The rumble to start on each player's gamepad.
    pub rumbles: [Option<(PadId, Rumble)>; 2],
    /// Whether nothing is moving, so that no frame is needed until an event arrives.
    pub idle: bool,
    /// Whether the game needs an occasional frame even when idle, to check its files for changes.
    pub watches_files: bool,
}

pub struct Window {
    backend: Box<dyn Backend>,
    collector: events::EventCollector,
    /// The ID with which macroquad replays its input events to `collector`.
    subscriber: usize,
    pads: Pads,
    waker: Waker,

    /// Set by SIGINT, SIGTERM or SIGHUP.
    quit_signalled: Arc<AtomicBool>,
    /// The request that was last applied.
    request: WindowRequest,
    focused: bool,
    windowed_size: Vec2,
    /// The mouse buttons that are down. Each has a flag for whether the system reported it as up in
    /// the last frame.
    held_buttons: Vec<(MouseButton, bool)>,
    /// How many more frames must run before the loop may sleep.
    frames_before_sleep: u32,
    fullscreen: Fullscreen,
    #[cfg(not(target_family = "wasm"))]
    clipboard: clipboard::Clipboard,
    since_system_poll: Option<Stopwatch>,
    layout: KeyboardLayout,
    refresh_rate: Option<f32>,
}

impl Window {
    /// Takes over the window that macroquad has opened.
    fn new(fullscreen: bool, windowed_size: Vec2) -> Window {
        let mut backend = native::backend().unwrap_or_else(|| Box::new(FallbackBackend));
        let waker = Waker::new(backend.wake_fn());
        backend.listen(waker.clone());
        let quit_signalled = Arc::new(AtomicBool::new(false));
        #[cfg(not(target_family = "wasm"))]
        {
            let signalled = quit_signalled.clone();
            let thread_waker = waker.clone();
            // If this fails, a signal ends the program at once, and the last autosave is kept.
            _ = ctrlc::set_handler(move || {
                signalled.store(true, Ordering::Relaxed);
                thread_waker.wake();
            });
        }
        window::set_ime_enabled(false);
        let thread_waker = waker.clone();
        Window {
            fullscreen: Fullscreen::new(fullscreen, backend.fullscreen_timeout()),
            backend,
            collector: events::EventCollector::default(),
            subscriber: register_input_subscriber(),
            pads: Pads::start(move || thread_waker.wake()),
            waker,
            quit_signalled,
            request: WindowRequest {
                fullscreen,
                pointer: Pointer::Shown,
                typing: false,
                rumbles: [None; 2],
                idle: false,
                watches_files: false,
            },
            focused: true,
            windowed_size,
            held_buttons: Vec::new(),
            frames_before_sleep: 0,
            #[cfg(not(target_family = "wasm"))]
            clipboard: Default::default(),
            since_system_poll: None,
            layout: KeyboardLayout::default(),
            refresh_rate: None,
        }
    }

    pub fn viewport(&self) -> Viewport {
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE);
        Viewport {
            size,
            pixels_per_point: window::dpi_scale(),
            has_touch: self.backend.has_touch(),
        }
    }

    /// Returns the display's refresh rate in hertz, if the system reports it.
    pub fn refresh_rate(&self) -> Option<f32> {
        self.refresh_rate
    }

    /// Returns whether OpenGL is rendering on the CPU, because there is no usable graphics card.
    pub fn draws_in_software(&self) -> bool {
        let name = self.backend.renderer().to_lowercase();
        ["llvmpipe", "softpipe", "software", "swiftshader", "basic render"]
            .iter()
            .any(|word| name.contains(word))
    }

    /// The longest side that a texture may have, in pixels.
    #[expect(unsafe_code, reason = "miniquad has no safe wrapper for this call")]
    pub fn max_texture_side(&self) -> u32 {
        use macroquad::miniquad::gl::{GL_MAX_TEXTURE_SIZE, glGetIntegerv};
        let mut side = 0;
        // SAFETY: the window's context is current, and the call writes one integer.
        unsafe { glGetIntegerv(GL_MAX_TEXTURE_SIZE, &mut side) };
        side as u32
    }

    /// Fills the window with a colour. macroquad's `clear_background` would also clear the depth
    /// buffer, which the game does not use, and which doubles the cost in software rendering.
    #[expect(unsafe_code, reason = "miniquad has no safe wrapper for these calls")]
    pub fn clear(&self, [red, green, blue]: [f32; 3]) {
        use macroquad::miniquad::gl;
        // SAFETY: the window's context is current, and the calls take no pointers.
        unsafe {
            // The scissor box may have the window's previous size. Each draw call enables it again.
            gl::glDisable(gl::GL_SCISSOR_TEST);
            gl::glClearColor(red, green, blue, 1.0);
            gl::glClear(gl::GL_COLOR_BUFFER_BIT);
        }
    }

    /// Returns all the events since the last call.
    pub fn events(&mut self) -> Vec<WindowEvent> {
        if self.waker.begin_frame() {
            self.frames_before_sleep = FRAMES_AFTER_WAKING;
        }
        repeat_all_miniquad_input(&mut self.collector, self.subscriber);
        // macroquad keeps its own queue of typed characters, which grows unless it is cleared.
        input::clear_input_queue();
        let mut events = std::mem::take(&mut self.collector.events);
        self.backend.correct_events(&mut events);
        correct_focus_events(&mut events);
        let corrected = self.fullscreen.observe(self.backend.is_fullscreen());
        if let Some(on) = corrected {
            events.push(WindowEvent::System(SystemEvent::Fullscreen(on)));
        }
        self.poll_display_and_layout(&mut events);
        self.add_missing_mouse_ups(&mut events);
        self.convert_paste_shortcuts(&mut events);
        let dropped = input::get_dropped_files().into_iter().filter_map(|file| file.path);
        events.extend(dropped.map(WindowEvent::Dropped));
        events.extend(self.pads.poll().map(|(pad, event)| WindowEvent::Pad(pad, event)));
        let was_signalled = self.quit_signalled.swap(false, Ordering::Relaxed);
        if was_signalled || input::is_quit_requested() {
            events.push(WindowEvent::Quit);
        }
        for event in &events {
            if let WindowEvent::Focus(focused) = *event {
                self.focused = focused;
            }
        }
        events
    }

    /// Checks the refresh rate and the keyboard layout periodically. The layout is also checked
    /// before any key press is handled.
    fn poll_display_and_layout(&mut self, events: &mut Vec<WindowEvent>) {
        let is_due = self
            .since_system_poll
            .as_ref()
            .is_none_or(|since| since.elapsed() > SYSTEM_POLL_INTERVAL);
        if is_due {
            self.since_system_poll = Some(Stopwatch::start());
            self.refresh_rate = self.backend.refresh_rate();
        }

        let should_check_layout = is_due || events.iter().any(WindowEvent::is_key_press);
        if should_check_layout
            && let Some(layout) = self.backend.keyboard_layout()
            && layout != self.layout
        {
            self.layout = layout.clone();
            events.insert(0, WindowEvent::Layout(layout));
        }
    }

    /// Replaces each press of Ctrl+V with the text on the clipboard.
    fn convert_paste_shortcuts(&mut self, events: &mut [WindowEvent]) {
        for event in events {
            if let WindowEvent::KeyDown { key, modifiers, repeat: false } = *event
                && modifiers.ctrl
                && Some(key) == self.layout.position_of('v').and_then(key_of)
            {
                *event = WindowEvent::Pasted(cfg_select! {
                    target_family = "wasm" => native::pasted_text(),
                    _ => self.clipboard.text(),
                });
            }
        }
    }

    /// Adds a `MouseUp` event for each button that was released over another window, because the
    /// system sends none in that case.
    fn add_missing_mouse_ups(&mut self, events: &mut Vec<WindowEvent>) {
        for event in events.iter() {
            if let WindowEvent::MouseDown(button) | WindowEvent::MouseUp(button) = *event {
                self.held_buttons.retain(|&(held, _)| held != button);
                if matches!(event, WindowEvent::MouseDown(_)) {
                    self.held_buttons.push((button, false));
                }
            }
        }
        // Wait until a button is up in two frames in a row, because the real event may still be
        // queued after the first.
        self.held_buttons.retain_mut(|(button, was_up)| {
            let is_up = self.backend.is_down(*button) == Some(false);
            let is_released = is_up && *was_up;
            *was_up = is_up;
            if is_released {
                events.push(WindowEvent::MouseUp(*button));
            }
            !is_released
        });
    }

    /// Applies `request`, and schedules the next frame after `wait`. Returns whether the loop is
    /// idle, in which case the next frame waits for an event instead.
    pub fn end_frame(&mut self, request: WindowRequest, wait: Duration) -> bool {
        self.apply(request);
        self.frames_before_sleep = self.frames_before_sleep.saturating_sub(1);
        let is_idle = request.idle
            && self.held_buttons.is_empty()
            && self.collector.events.is_empty()
            && !self.fullscreen.is_waiting()
            && self.frames_before_sleep == 0;
        if !self.waker.can_wake() {
            self.backend.request_frame(is_idle);
        } else if is_idle && self.waker.try_sleep() {
            self.backend.sleep_after_frame();
            if request.watches_files {
                self.waker.wake_after(FILE_WATCH_INTERVAL);
            }
        } else if wait.is_zero() {
            window::schedule_update();
        } else {
            // Wait between frames instead of inside one, so that the next frame sees the latest input.
            self.waker.wake_after(wait);
        }
        is_idle
    }

    pub fn run(&mut self, command: PlatformCommand) {
        match command {
            #[cfg(not(target_family = "wasm"))]
            PlatformCommand::Copy { text, notice } => {
                let result = self.clipboard.set_text(text);
                self.collector.events.extend(WindowEvent::copied(notice, result));
            }
            #[cfg(not(target_family = "wasm"))]
            PlatformCommand::AskToPaste(_) => {
                self.collector.events.push(WindowEvent::Pasted(self.clipboard.text()));
            }
            command => self.backend.run(command),
        }
    }

    fn apply(&mut self, request: WindowRequest) {
        let last = std::mem::replace(&mut self.request, request);
        if self.fullscreen.request(request.fullscreen) {
            if request.fullscreen {
                self.windowed_size = self.viewport().size;
            }
            self.backend.set_fullscreen(request.fullscreen, self.windowed_size);
        }
        let shows_pointer = request.pointer == Pointer::Shown;
        let showed_pointer = last.pointer == Pointer::Shown;
        if shows_pointer != showed_pointer {
            input::show_mouse(shows_pointer);
        }
        let paddle_x = match request.pointer {
            Pointer::Captured(x) if self.focused => Some(x),
            _ => None,
        };
        self.collector.is_grabbed = self.backend.capture_pointer(paddle_x);
        if request.typing != last.typing {
            window::set_ime_enabled(request.typing);
        }
        for (pad, rumble) in request.rumbles.into_iter().flatten() {
            self.pads.rumble(pad, rumble);
        }
    }
}

/// Removes a momentary loss of focus, and moves a lasting one to the end of the frame's events.
fn correct_focus_events(events: &mut Vec<WindowEvent>) {
    // X11 can take the focus and return it immediately, which must not pause the game.
    let focus_flicker = [false, true].map(WindowEvent::Focus);
    if let Some(index) = events.windows(2).position(|pair| pair == focus_flicker) {
        events.remove(index);
    }
    // A loss of focus releases all keys, so move it after any key press that the backend added.
    let last_focus_event = events.iter().rposition(|event| matches!(event, WindowEvent::Focus(_)));
    if let Some(index) = last_focus_event
        && events[index] == WindowEvent::Focus(false)
    {
        events[index..].rotate_left(1);
    }
}
