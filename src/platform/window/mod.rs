//! The window: opening it, what happens to it, and putting its loop to sleep.
//!
//! miniquad does most of it. Each system's file makes up for what miniquad lacks there.

#[cfg(not(target_family = "wasm"))]
mod clipboard;
mod doorbell;
mod errand;
mod events;
mod fullscreen;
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

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self, MouseButton};
use macroquad::math::Vec2;
use macroquad::miniquad::window;

pub use errand::Errand;
pub use events::{Modifiers, SystemEvent, WindowEvent};
pub use keys::{UsedKey, character_of, key_of, known_keys};
pub use open::{WindowConfig, open};

use super::clock::{Stopwatch, sleep};
use super::gamepad::{PadId, Pads, Rumble};
use super::keyboard::KeyboardLayout;
use doorbell::{Doorbell, Wake};
use fullscreen::Fullscreen;

/// How often the display and the keyboard's layout are looked at.
const SURVEY_EVERY: Duration = Duration::from_secs(1);
/// How often an idle loop runs, where it cannot be woken and so cannot sleep.
const IDLE_FRAME: Duration = Duration::from_millis(50);
/// How often a sleeping loop runs while it watches files.
const WATCH_FRAME: Duration = Duration::from_millis(1500);
/// A new size reaches the buffers a frame or two late.
const FRAMES_AFTER_WAKING: u32 = 3;
/// How long a desktop may take to enter or leave fullscreen.
const FULLSCREEN_TIMEOUT: Duration = Duration::from_secs(2);

/// The room to draw in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In screen pixels.
    pub size: Vec2,
    /// More than 1 on a high-DPI screen.
    pub pixels_per_point: f32,
    /// A finger is what points at it.
    pub has_touch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Shown,
    Hidden,
    /// Hidden and kept in the window, where it gives [`WindowEvent::PointerPushed`].
    /// What it steers is at this x, in screen pixels.
    Captured(f32),
}

/// What the game wants of the window after a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowRequest {
    pub fullscreen: bool,
    pub pointer: Pointer,
    /// A text field has the keyboard, so an input method may too.
    pub typing: bool,
    /// For each player.
    pub rumbles: [Option<(PadId, Rumble)>; 2],
    /// Nothing moves, so no frame is needed until something happens.
    pub idle: bool,
    /// Even so, it wants one now and then, to look at its files.
    pub watches: bool,
}

/// What one system adds to miniquad. The defaults leave it to miniquad.
trait Desktop {
    /// How any thread can have the sleeping loop run a frame, if it can.
    fn waker(&self) -> Option<Wake> {
        None
    }

    /// Rings whenever something happens that miniquad would sleep through.
    fn listen(&mut self, _doorbell: Doorbell) {}

    /// Corrects miniquad's events, and adds those that it misses. Keys must end up named by place.
    fn amend(&mut self, _events: &mut Vec<WindowEvent>) {}

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        None
    }

    /// Of the display that the window is on, in frames a second.
    fn refresh_rate(&self) -> Option<f32> {
        None
    }

    fn has_touch(&self) -> bool {
        false
    }

    /// The name of what does the drawing.
    #[expect(unsafe_code, reason = "miniquad has the call, but does not wrap it")]
    fn renderer(&self) -> String {
        const GL_RENDERER: u32 = 0x1f01;
        // SAFETY: the window's context is current, and the answer is null or a C string that lasts.
        let name = unsafe {
            let name = macroquad::miniquad::gl::glGetString(GL_RENDERER);
            name.as_ref().map(|_| std::ffi::CStr::from_ptr(name.cast()))
        };
        name.unwrap_or_default().to_string_lossy().into()
    }

    /// Called in a frame after which the loop is to sleep, for a system on which miniquad will not.
    fn sleep_after_frame(&self) {}

    /// Where there is no [`waker`](Self::waker).
    fn ask_for_frame(&self, is_idle: bool) {
        sleep(if is_idle { IDLE_FRAME } else { Duration::ZERO });
        window::schedule_update();
    }

    fn run(&mut self, _errand: Errand) {}

    /// Whether a button really is down, wherever the pointer is.
    fn is_down(&self, _button: MouseButton) -> Option<bool> {
        None
    }

    /// Called in every frame, with the x of [`Pointer::Captured`]. Tells whether it is miniquad
    /// that holds the pointer, whose motion then comes as places that run on past the window.
    fn capture_pointer(&mut self, steered_x: Option<f32>) -> bool {
        input::set_cursor_grab(steered_x.is_some());
        steered_x.is_some()
    }

    /// `windowed` is the size to go back to, in screen pixels.
    fn set_fullscreen(&mut self, on: bool, _windowed: Vec2) {
        window::set_fullscreen(on);
    }

    /// `None` if the system does not say, or has yet to answer a request.
    fn is_fullscreen(&self) -> Option<bool> {
        None
    }

    fn fullscreen_timeout(&self) -> Duration {
        FULLSCREEN_TIMEOUT
    }
}

/// For when a system's own desktop cannot be had.
struct Plain;

impl Desktop for Plain {}

pub struct Window {
    desktop: Box<dyn Desktop>,
    listener: events::Listener,
    subscriber: usize,
    pads: Pads,
    doorbell: Doorbell,

    /// Set by SIGINT, SIGTERM or SIGHUP.
    quit_signalled: Arc<AtomicBool>,
    request: WindowRequest,
    focused: bool,
    windowed_size: Vec2,
    /// The mouse's buttons that are down, each with whether the system has since denied it.
    buttons: Vec<(MouseButton, bool)>,
    frames_owed: u32,
    fullscreen: Fullscreen,
    #[cfg(not(target_family = "wasm"))]
    clipboard: clipboard::Clipboard,
    surveyed: Option<Stopwatch>,
    layout: KeyboardLayout,
    refresh_rate: Option<f32>,
}

impl Window {
    /// Takes over the window that macroquad has opened.
    fn new(fullscreen: bool, windowed_size: Vec2) -> Window {
        let mut desktop = native::desktop().unwrap_or_else(|| Box::new(Plain));
        let doorbell = Doorbell::new(desktop.waker());
        desktop.listen(doorbell.clone());
        let quit_signalled = Arc::new(AtomicBool::new(false));
        #[cfg(not(target_family = "wasm"))]
        {
            let (signalled, bell) = (quit_signalled.clone(), doorbell.clone());
            // If it fails, a signal ends the program at once, and the last autosave stands.
            _ = ctrlc::set_handler(move || {
                signalled.store(true, Ordering::Relaxed);
                bell.ring();
            });
        }
        window::set_ime_enabled(false);
        let bell = doorbell.clone();
        Window {
            fullscreen: Fullscreen::new(fullscreen, desktop.fullscreen_timeout()),
            desktop,
            listener: events::Listener::default(),
            subscriber: register_input_subscriber(),
            pads: Pads::start(move || bell.ring()),
            doorbell,
            quit_signalled,
            request: WindowRequest {
                fullscreen,
                pointer: Pointer::Shown,
                typing: false,
                rumbles: [None; 2],
                idle: false,
                watches: false,
            },
            focused: true,
            windowed_size,
            buttons: Vec::new(),
            frames_owed: 0,
            #[cfg(not(target_family = "wasm"))]
            clipboard: Default::default(),
            surveyed: None,
            layout: KeyboardLayout::default(),
            refresh_rate: None,
        }
    }

    pub fn viewport(&self) -> Viewport {
        let size = Vec2::from(window::screen_size()).max(Vec2::ONE);
        Viewport {
            size,
            pixels_per_point: window::dpi_scale(),
            has_touch: self.desktop.has_touch(),
        }
    }

    /// In frames a second, if the system tells.
    pub fn refresh_rate(&self) -> Option<f32> {
        self.refresh_rate
    }

    /// Whether the processor does the drawing, for want of a graphics card.
    pub fn draws_in_software(&self) -> bool {
        let name = self.desktop.renderer().to_lowercase();
        ["llvmpipe", "softpipe", "software", "swiftshader", "basic render"]
            .iter()
            .any(|word| name.contains(word))
    }

    /// The longest side that a texture may have, in pixels.
    #[expect(unsafe_code, reason = "miniquad has the call, but does not wrap it")]
    pub fn max_texture_side(&self) -> u32 {
        use macroquad::miniquad::gl::{GL_MAX_TEXTURE_SIZE, glGetIntegerv};
        let mut side = 0;
        // SAFETY: the window's context is current, and the call writes one integer.
        unsafe { glGetIntegerv(GL_MAX_TEXTURE_SIZE, &mut side) };
        side as u32
    }

    /// All that has happened since the last call.
    pub fn events(&mut self) -> Vec<WindowEvent> {
        if self.doorbell.answer() {
            self.frames_owed = FRAMES_AFTER_WAKING;
        }
        repeat_all_miniquad_input(&mut self.listener, self.subscriber);
        // macroquad keeps its own copy of typed text until someone clears it.
        input::clear_input_queue();
        let mut events = std::mem::take(&mut self.listener.events);
        self.desktop.amend(&mut events);
        // X11 can take the focus and give it back in one breath, which is no reason to pause.
        let blink = [false, true].map(WindowEvent::Focus);
        if let Some(at) = events.windows(2).position(|pair| pair == blink) {
            events.remove(at);
        }
        // A key that the desktop added must not go down after the loss of focus that releases all keys.
        if let Some(at) = events.iter().rposition(|event| matches!(event, WindowEvent::Focus(_)))
            && events[at] == WindowEvent::Focus(false)
        {
            events[at..].rotate_left(1);
        }
        let corrected = self.fullscreen.observe(self.desktop.is_fullscreen());
        events.extend(corrected.map(|on| WindowEvent::System(SystemEvent::Fullscreen(on))));
        self.survey(&mut events);
        self.release_lost_buttons(&mut events);
        self.paste(&mut events);
        let dropped = input::get_dropped_files().into_iter().filter_map(|file| file.path);
        events.extend(dropped.map(WindowEvent::Dropped));
        events.extend(self.pads.poll().map(|(pad, event)| WindowEvent::Pad(pad, event)));
        if self.quit_signalled.swap(false, Ordering::Relaxed) || input::is_quit_requested() {
            events.push(WindowEvent::Quit);
        }
        for event in &events {
            if let WindowEvent::Focus(focused) = *event {
                self.focused = focused;
            }
        }
        events
    }

    /// Looks at the display and the layout now and then, and before any key is read.
    fn survey(&mut self, events: &mut Vec<WindowEvent>) {
        let is_due = self.surveyed.as_ref().is_none_or(|since| since.elapsed() > SURVEY_EVERY);
        if is_due {
            self.surveyed = Some(Stopwatch::start());
            self.refresh_rate = self.desktop.refresh_rate();
        }

        if (is_due || events.iter().any(WindowEvent::is_key_press))
            && let Some(layout) = self.desktop.keyboard_layout()
            && layout != self.layout
        {
            self.layout = layout.clone();
            events.insert(0, WindowEvent::Layout(layout));
        }
    }

    fn paste(&mut self, events: &mut [WindowEvent]) {
        for event in events {
            if let WindowEvent::KeyDown { key, modifiers, repeat: false } = *event
                && modifiers.ctrl
                && Some(key) == self.layout.place_of('v').and_then(key_of)
            {
                *event = WindowEvent::Pasted(cfg_select! {
                    target_family = "wasm" => native::pasted_text(),
                    _ => self.clipboard.text(),
                });
            }
        }
    }

    /// A button that is let go over another window sends us nothing.
    fn release_lost_buttons(&mut self, events: &mut Vec<WindowEvent>) {
        for event in events.iter() {
            if let WindowEvent::MouseDown(button) | WindowEvent::MouseUp(button) = *event {
                self.buttons.retain(|&(held, _)| held != button);
                self.buttons
                    .extend(matches!(event, WindowEvent::MouseDown(_)).then_some((button, false)));
            }
        }
        // Only at the second denial, since at the first the real event may be on its way.
        self.buttons.retain_mut(|(button, was_denied)| {
            let is_denied = self.desktop.is_down(*button) == Some(false);
            let is_lost = std::mem::replace(was_denied, is_denied) && is_denied;
            events.extend(is_lost.then_some(WindowEvent::MouseUp(*button)));
            !is_lost
        });
    }

    /// Has the next frame come after `wait`. Tells whether it will instead come when something happens.
    pub fn end_frame(&mut self, request: WindowRequest, wait: Duration) -> bool {
        self.obey(request);
        self.frames_owed = self.frames_owed.saturating_sub(1);
        let is_idle = request.idle
            && self.buttons.is_empty()
            && self.listener.events.is_empty()
            && !self.fullscreen.is_waiting()
            && self.frames_owed == 0;
        if !self.doorbell.can_wake() {
            self.desktop.ask_for_frame(is_idle);
        } else if is_idle && self.doorbell.fall_asleep() {
            self.desktop.sleep_after_frame();
            if request.watches {
                self.doorbell.wake_after(WATCH_FRAME);
            }
        } else if wait.is_zero() {
            window::schedule_update();
        } else {
            // Waiting between frames, and not in one, lets the next frame see the latest input.
            self.doorbell.wake_after(wait);
        }
        is_idle
    }

    pub fn run(&mut self, errand: Errand) {
        match errand {
            #[cfg(not(target_family = "wasm"))]
            Errand::Copy { text, notice } => {
                let result = self.clipboard.set_text(text);
                self.listener.events.extend(WindowEvent::copied(notice, result));
            }
            errand => self.desktop.run(errand),
        }
    }

    fn obey(&mut self, request: WindowRequest) {
        let last = std::mem::replace(&mut self.request, request);
        if self.fullscreen.request(request.fullscreen) {
            if request.fullscreen {
                self.windowed_size = self.viewport().size;
            }
            self.desktop.set_fullscreen(request.fullscreen, self.windowed_size);
        }
        if (request.pointer == Pointer::Shown) != (last.pointer == Pointer::Shown) {
            input::show_mouse(request.pointer == Pointer::Shown);
        }
        let steered_x = match request.pointer {
            Pointer::Captured(x) if self.focused => Some(x),
            _ => None,
        };
        self.listener.is_grabbed = self.desktop.capture_pointer(steered_x);
        if request.typing != last.typing {
            window::set_ime_enabled(request.typing);
        }
        for (pad, rumble) in request.rumbles.into_iter().flatten() {
            self.pads.rumble(pad, rumble);
        }
    }
}
