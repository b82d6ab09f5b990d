//! What happens to the window, as one stream in its true order.

use std::path::PathBuf;

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::file::is_control;
use crate::platform::gamepad::{PadEvent, PadId};
use crate::platform::keyboard::{KeyboardLayout, PLACES};

/// miniquad's name for each of [`PLACES`].
const KEYS: [KeyCode; PLACES.len()] = {
    use KeyCode::*;
    [
        GraveAccent,
        Key1,
        Key2,
        Key3,
        Key4,
        Key5,
        Key6,
        Key7,
        Key8,
        Key9,
        Key0,
        Minus,
        Equal,
        Q,
        W,
        E,
        R,
        T,
        Y,
        U,
        I,
        O,
        P,
        LeftBracket,
        RightBracket,
        Backslash,
        A,
        S,
        D,
        F,
        G,
        H,
        J,
        K,
        L,
        Semicolon,
        Apostrophe,
        Z,
        X,
        C,
        V,
        B,
        N,
        M,
        Comma,
        Period,
        Slash,
    ]
};

/// The PC's scancode for each of [`PLACES`].
#[cfg(not(any(target_os = "macos", target_family = "wasm")))]
const SCANCODES: [u8; PLACES.len()] = [
    41, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 43,
    30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
];

#[derive(Clone, Debug, PartialEq)]
pub enum WindowEvent {
    /// A key that layouts differ in is named by its place.
    KeyDown {
        key: KeyCode,
        modifiers: Modifiers,
        repeat: bool,
    },
    KeyUp(KeyCode),
    Typed {
        typed: char,
        repeat: bool,
    },
    Layout(KeyboardLayout),
    /// To a place in screen pixels.
    PointerMoved(Vec2),
    /// While it is captured: by this many screen pixels to the right.
    PointerPushed(f32),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// In notches, upward. A trackpad gives parts of one.
    Wheel(f32),
    Pad(PadId, PadEvent),
    /// A finger, at a place in screen pixels.
    Touch {
        id: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    /// A whole line, from the system's own keyboard.
    #[cfg_attr(
        not(any(test, target_family = "wasm")),
        expect(dead_code, reason = "only a page has one")
    )]
    Entered(String),
    /// The text on the clipboard, in place of the keys that paste.
    Pasted(String),
    Focus(bool),
    Dropped(PathBuf),
    /// The system asks the game to end.
    Quit,
}

impl WindowEvent {
    pub fn is_key_press(&self) -> bool {
        matches!(self, WindowEvent::KeyDown { repeat: false, .. })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl, or a Mac's Command.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

impl From<KeyMods> for Modifiers {
    fn from(mods: KeyMods) -> Modifiers {
        // Ctrl with Alt is how Windows reports AltGr.
        Modifiers {
            ctrl: mods.ctrl && !mods.alt || mods.logo,
            shift: mods.shift,
            alt: mods.alt && !mods.ctrl,
        }
    }
}

/// `None` for a key that is the same in every layout.
pub fn character_of(key: KeyCode) -> Option<char> {
    PLACES.chars().nth(KEYS.iter().position(|&known| known == key)?)
}

pub fn key_of(character: char) -> Option<KeyCode> {
    Some(KEYS[PLACES.find(character)?])
}

#[cfg(not(any(target_os = "macos", target_family = "wasm")))]
pub(super) fn scancode_of(place: char) -> Option<u8> {
    Some(SCANCODES[PLACES.find(place)?])
}

#[derive(Default)]
pub(super) struct Listener {
    pub events: Vec<WindowEvent>,
    /// Whether miniquad holds the pointer.
    pub is_grabbed: bool,
    pointer_x: f32,
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        self.events.push(WindowEvent::KeyDown { key, modifiers: mods.into(), repeat });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(WindowEvent::KeyUp(key));
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        // macOS reports its function keys as characters for private use.
        let is_text = !is_control(typed) && !('\u{e000}'..='\u{f8ff}').contains(&typed);
        if is_text && !Modifiers::from(mods).ctrl {
            self.events.push(WindowEvent::Typed { typed, repeat });
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let dx = x - std::mem::replace(&mut self.pointer_x, x);
        // macOS gives a held pointer's motion in points.
        let scale =
            if cfg!(target_os = "macos") { macroquad::miniquad::window::dpi_scale() } else { 1.0 };
        self.events.push(if self.is_grabbed {
            WindowEvent::PointerPushed(dx * scale)
        } else {
            WindowEvent::PointerMoved(vec2(x, y))
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if !self.is_grabbed {
            self.mouse_motion_event(x, y);
        }
        self.events.push(WindowEvent::MouseDown(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, _: f32) {
        if !self.is_grabbed {
            self.pointer_x = x;
        }
        // macroquad also sends this for a pointer that enters the window with no button down.
        if button != MouseButton::Unknown {
            self.events.push(WindowEvent::MouseUp(button));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.events.push(WindowEvent::Wheel(y / super::native::WHEEL_NOTCH));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.events.push(WindowEvent::Touch { id, phase, at: vec2(x, y) });
    }

    // macroquad reports a change of focus under these two names.
    fn window_minimized_event(&mut self) {
        self.events.push(WindowEvent::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.events.push(WindowEvent::Focus(true));
    }
}
