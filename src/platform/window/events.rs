//! What happens to the window, as one stream in its true order.

use std::path::PathBuf;

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::file::is_control;
use crate::platform::gamepad::PadEvent;

#[derive(Clone, Debug, PartialEq)]
pub enum WindowEvent {
    KeyDown {
        key: KeyCode,
        modifiers: Modifiers,
        repeat: bool,
    },
    KeyUp(KeyCode),
    Typed(char),
    /// To a place in screen pixels.
    PointerMoved(Vec2),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// In notches, upward.
    Wheel(f32),
    Pad(PadEvent),
    Focus(bool),
    Dropped(PathBuf),
    /// The system asks the game to end.
    Quit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl, or a Mac's Command.
    pub ctrl: bool,
    pub shift: bool,
}

impl From<KeyMods> for Modifiers {
    fn from(mods: KeyMods) -> Modifiers {
        // Ctrl with Alt is how Windows reports AltGr.
        Modifiers { ctrl: mods.ctrl && !mods.alt || mods.logo, shift: mods.shift }
    }
}

#[derive(Default)]
pub(super) struct Listener {
    pub events: Vec<WindowEvent>,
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
        // A key still held from play must not fill the next text field.
        if is_text && !repeat && !Modifiers::from(mods).ctrl {
            self.events.push(WindowEvent::Typed(typed));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(WindowEvent::PointerMoved(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.extend([WindowEvent::PointerMoved(vec2(x, y)), WindowEvent::MouseDown(button)]);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        // macroquad also sends this for a pointer that enters the window with no button down.
        if button != MouseButton::Unknown {
            self.events.push(WindowEvent::MouseUp(button));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.events.push(WindowEvent::Wheel(y.signum()));
        }
    }

    // macroquad reports a change of focus under these two names.
    fn window_minimized_event(&mut self) {
        self.events.push(WindowEvent::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.events.push(WindowEvent::Focus(true));
    }
}
