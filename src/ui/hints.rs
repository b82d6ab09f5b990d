//! Hints that show which key or pad button to press, for the device that the player is using.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::{Cap, TextStyle};
use crate::input::Device;
use crate::language::key_name;
use crate::platform::gamepad::PadButton;

impl Ui {
    /// Converts the label of a fixed key to suit the player's device and keyboard layout. Screens
    /// name keys as on a US keyboard, such as "Ctrl+Z". The result is blank if there is no equivalent.
    pub fn cap_for_device(&self, cap: impl Into<Cap>) -> Cap {
        let cap = cap.into();
        let Cap::Key(label) = &cap else { return cap };
        if self.input.device == Device::Touch {
            return "".into();
        } else if self.input.device == Device::Pad {
            return match label.as_str() {
                "Enter" | "Space" => Cap::Pad(PadButton::South),
                "Esc" => Cap::Pad(PadButton::East),
                "← →" => Cap::Pad(PadButton::Left),
                "↑ ↓" | "↑ ↓ ← →" | "Arrows" | "↑" | "↓" => Cap::Pad(PadButton::Up),
                _ => "".into(),
            };
        }
        let (modifiers, key) = label.split_at(label.rfind('+').map_or(0, |plus| plus + 1));
        let letter = key.to_lowercase().parse().ok().filter(char::is_ascii_lowercase);
        let layout = &self.input.keyboard;
        match letter.and_then(|letter| layout.place_of(letter)) {
            Some(position) => Cap::Key(format!("{modifiers}{}", layout.label(position))),
            None => cap,
        }
    }

    /// Draws a row of keys with their descriptions, centred in `area`.
    pub fn hints(&mut self, hints: &[(impl Into<Cap> + Clone, &str)], area: Rect) {
        let hints: Vec<_> = hints
            .iter()
            .map(|(cap, description)| (self.cap_for_device(cap.clone()), *description))
            .collect();
        self.canvas.cap_row(&hints, area);
    }

    /// Draws a screen's key hints along the bottom of `area`, except on a phone, which has no room.
    pub fn footer(&mut self, hints: &[(impl Into<Cap> + Clone, &str)], area: Rect) {
        if !self.is_phone() {
            self.hints(hints, Rect { y: area.bottom() - 24.0, h: 24.0, ..area });
        }
    }

    /// Returns the width of a shortcut inside a button or a row, where a key is drawn as plain text.
    pub(super) fn shortcut_width(&mut self, cap: &Cap, style: TextStyle) -> f32 {
        match cap {
            Cap::Key(label) => self.canvas.measure(&key_name(label), style),
            Cap::Pad(_) | Cap::Gesture(_) => self.canvas.cap_width(cap),
        }
    }

    /// Draws a shortcut, with the middle of its left edge at `at`.
    pub(super) fn draw_shortcut(&mut self, cap: &Cap, at: Vec2, style: TextStyle) {
        match cap {
            Cap::Key(label) => self.canvas.text(&key_name(label), at, style),
            Cap::Pad(_) | Cap::Gesture(_) => self.canvas.cap(cap, at + vec2(1.0, 0.0)),
        };
    }
}
