//! The window's events, as one stream in the order in which they happened.

use std::path::PathBuf;

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::gamepad::{PadEvent, PadId};
use crate::keyboard::KeyboardLayout;

#[derive(Clone, Debug, PartialEq)]
pub enum WindowEvent {
    /// A key was pressed. If the key differs between layouts, `key` names its physical position.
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
    /// The keyboard layout has changed.
    Layout(KeyboardLayout),
    /// The pointer moved to this position, in screen pixels.
    PointerMoved(Vec2),
    /// The captured pointer moved this many screen pixels to the right.
    PointerDelta(f32),
    MouseDown(MouseButton),
    MouseUp(MouseButton),
    /// The wheel turned upward by this many notches. A trackpad gives fractions.
    Wheel(f32),
    Pad(PadId, PadEvent),
    /// A touch, at a position in screen pixels.
    Touch {
        id: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    /// A whole line of text, entered with the system's on-screen keyboard.
    TextEntered(String),
    /// The text on the clipboard. This event replaces the key press of the paste shortcut.
    Pasted(String),
    /// The window gained (`true`) or lost (`false`) the keyboard focus.
    Focus(bool),
    /// A file was dropped on the window, or picked in the file chooser.
    Dropped(PathBuf),
    /// The system asks the game to end.
    Quit,
    System(SystemEvent),
}

/// An event from the system that is not the player's input. Screens do not receive these.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemEvent {
    /// A [`PlatformCommand::Copy`](super::PlatformCommand::Copy) has finished. The value is the
    /// command's notice, or the cause of the failure.
    Copied(Result<String, CopyError>),
    /// Whether the window is really fullscreen. It is sent when that differs from the game's request.
    Fullscreen(bool),
    /// Another tab has changed the stored files.
    StorageChanged,
}

/// Why text could not be put on the clipboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyError {
    /// Another program is using the clipboard.
    Busy,
    Unavailable,
    RefusedByBrowser,
}

impl WindowEvent {
    /// Returns a `Typed` event, or `None` for a character that is not text or is part of a
    /// shortcut.
    pub(super) fn typed(typed: char, mods: KeyMods, repeat: bool) -> Option<WindowEvent> {
        // macOS reports its function keys as characters in Unicode's Private Use Area.
        let is_private_use = ('\u{e000}'..='\u{f8ff}').contains(&typed);
        let is_text = !typed.is_control() && !is_private_use;
        let is_shortcut = Modifiers::from(mods).ctrl;
        (is_text && !is_shortcut).then_some(WindowEvent::Typed { typed, repeat })
    }

    /// Returns the event that reports the result of a copy. A copy without a notice has none.
    pub(super) fn copied(
        notice: Option<String>,
        result: Result<(), CopyError>,
    ) -> Option<WindowEvent> {
        notice.map(|notice| WindowEvent::System(SystemEvent::Copied(result.map(|()| notice))))
    }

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
        // Windows reports AltGr as Ctrl+Alt, so that combination counts as neither modifier.
        Modifiers {
            ctrl: (mods.ctrl && !mods.alt) || mods.logo,
            shift: mods.shift,
            alt: mods.alt && !mods.ctrl,
        }
    }
}

/// Converts miniquad's input callbacks to a list of [`WindowEvent`]s.
#[derive(Default)]
pub(super) struct EventCollector {
    pub events: Vec<WindowEvent>,
    /// Whether miniquad has grabbed the pointer.
    pub is_grabbed: bool,
    pointer_x: f32,
}

impl EventHandler for EventCollector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        self.events.push(WindowEvent::KeyDown { key, modifiers: mods.into(), repeat });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(WindowEvent::KeyUp(key));
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        self.events.extend(WindowEvent::typed(typed, mods, repeat));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let dx = x - self.pointer_x;
        self.pointer_x = x;
        // macOS reports a grabbed pointer's motion in points.
        let scale =
            if cfg!(target_os = "macos") { macroquad::miniquad::window::dpi_scale() } else { 1.0 };
        self.events.push(if self.is_grabbed {
            WindowEvent::PointerDelta(dx * scale)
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
