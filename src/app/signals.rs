//! Everything that the player does, from any device, as one stream in its true order.

use std::path::PathBuf;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{clear_input_queue, get_dropped_files};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::store::{Action, Bindings, Key};

#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Down(Press),
    Up(Button),
    Typed(char),
    /// To a place in screen pixels.
    PointerMoved(Vec2),
    Wheel(f32),
    /// A stick's tilt, from -127 to 127.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    Tilt(i8),
    Focus(bool),
    /// The player can no longer steer: the window lost the keyboard, or a pad was unplugged.
    Interrupted,
    Dropped(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    Pad(u8),
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Pick,
    Back,
}

/// A button going down, with all that it may mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub button: Button,
    pub action: Option<Action>,
    pub nav: Option<Nav>,
    pub ctrl: bool,
    pub shift: bool,
    pub repeat: bool,
}

impl Press {
    pub fn new(button: Button, action: Option<Action>, nav: Option<Nav>) -> Press {
        Press { button, action, nav, ctrl: false, shift: false, repeat: false }
    }
}

/// The name by which a key can be bound, if it can.
pub fn key_named(code: KeyCode) -> Option<Key> {
    format!("{code:?}").try_into().ok()
}

pub struct Signals {
    subscriber: usize,
    #[cfg(feature = "gamepad")]
    pads: super::gamepad::Pads,
}

impl Signals {
    pub fn new() -> Signals {
        Signals {
            subscriber: register_input_subscriber(),
            #[cfg(feature = "gamepad")]
            pads: super::gamepad::Pads::new(),
        }
    }

    /// All that has happened since the last call.
    pub fn take(&mut self, bindings: &Bindings) -> Vec<Signal> {
        let mut listener = Listener { signals: Vec::new(), bindings };
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        // macroquad keeps its own copy of typed text until someone clears it.
        clear_input_queue();
        let mut signals = listener.signals;
        signals.extend(
            get_dropped_files().into_iter().filter_map(|file| file.path).map(Signal::Dropped),
        );
        #[cfg(feature = "gamepad")]
        self.pads.poll(&mut signals);
        signals
    }

    /// A pad cannot wake a sleeping loop, so the loop stays awake while there is one.
    pub fn need_polling(&self) -> bool {
        #[cfg(feature = "gamepad")]
        return self.pads.any_connected();
        #[cfg(not(feature = "gamepad"))]
        false
    }
}

struct Listener<'a> {
    signals: Vec<Signal>,
    bindings: &'a Bindings,
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let nav = match code {
            KeyCode::Up => Some(Nav::Up),
            KeyCode::Down => Some(Nav::Down),
            KeyCode::Left => Some(Nav::Left),
            KeyCode::Right => Some(Nav::Right),
            KeyCode::Enter | KeyCode::KpEnter => Some(Nav::Pick),
            KeyCode::Escape => Some(Nav::Back),
            _ => None,
        };
        let action = key_named(code).and_then(|key| self.bindings.action(&key));
        let nav = nav.filter(|nav| !repeat || !matches!(nav, Nav::Pick | Nav::Back));
        self.signals.push(Signal::Down(Press {
            button: Button::Key(code),
            action,
            nav,
            ctrl: is_command(mods),
            shift: mods.shift,
            repeat,
        }));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.signals.push(Signal::Up(Button::Key(code)));
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        // A key still held from play must not fill the next text field.
        if repeat {
            return;
        }
        // macOS reports its function keys as characters for private use.
        if !is_command(mods)
            && !crate::file::is_control(typed)
            && !('\u{e000}'..='\u{f8ff}').contains(&typed)
        {
            self.signals.push(Signal::Typed(typed));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.signals.push(Signal::PointerMoved(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let action = match button {
            MouseButton::Left => Action::Serve,
            MouseButton::Right => Action::Pause,
            MouseButton::Middle | MouseButton::Unknown => Action::Rewind,
        };
        self.signals.extend([
            Signal::PointerMoved(vec2(x, y)),
            Signal::Down(Press::new(Button::Mouse(button), Some(action), None)),
        ]);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        // macroquad also sends this for a pointer that enters the window with no button down.
        if button != MouseButton::Unknown {
            self.signals.push(Signal::Up(Button::Mouse(button)));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.signals.push(Signal::Wheel(y.signum()));
        }
    }

    // macroquad reports a change of focus under these two names.
    fn window_minimized_event(&mut self) {
        self.signals.extend([Signal::Focus(false), Signal::Interrupted]);
    }

    fn window_restored_event(&mut self) {
        self.signals.push(Signal::Focus(true));
    }
}

/// Ctrl, or a Mac's Command. Ctrl with Alt is how Windows reports AltGr.
fn is_command(mods: KeyMods) -> bool {
    mods.ctrl && !mods.alt || mods.logo
}
