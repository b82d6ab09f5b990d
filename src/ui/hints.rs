//! Hints that show which key or pad button to press, for the device that the player is using.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::{Keycap, TextStyle};
use crate::input::Device;
use crate::language::key_name;
use crate::platform::gamepad::PadButton;

impl Ui {
    /// Converts the label of a fixed key to suit the player's device and keyboard layout. Screens
    /// name keys as on a US keyboard, such as "Ctrl+Z". The result is blank if the device has no
    /// equivalent.
    pub fn keycap_for_device(&self, keycap: impl Into<Keycap>) -> Keycap {
        let keycap = keycap.into();
        let Keycap::Key(label) = &keycap else { return keycap };
        if self.input.device == Device::Touch {
            return "".into();
        } else if self.input.device == Device::Pad {
            return match label.as_str() {
                "Enter" | "Space" => Keycap::Pad(PadButton::South),
                "Esc" => Keycap::Pad(PadButton::East),
                "← →" => Keycap::Pad(PadButton::Left),
                "↑ ↓" | "↑ ↓ ← →" | "Arrows" | "↑" | "↓" => {
                    Keycap::Pad(PadButton::Up)
                }
                _ => "".into(),
            };
        }
        let (modifiers, key) = label.split_at(label.rfind('+').map_or(0, |plus| plus + 1));
        let letter = key.to_lowercase().parse().ok().filter(char::is_ascii_lowercase);
        let layout = &self.input.keyboard;
        match letter.and_then(|letter| layout.position_of(letter)) {
            Some(position) => Keycap::Key(format!("{modifiers}{}", layout.label(position))),
            None => keycap,
        }
    }

    /// Draws a row of keys with their descriptions, centred in `area`.
    pub fn hints(&mut self, hints: &[(impl Into<Keycap> + Clone, &str)], area: Rect) {
        let hints: Vec<_> = hints
            .iter()
            .map(|(keycap, description)| (self.keycap_for_device(keycap.clone()), *description))
            .collect();
        self.canvas.keycap_row(&hints, area);
    }

    /// Draws a screen's key hints along the bottom of `area`, except on a phone, which has no room.
    pub fn footer(&mut self, hints: &[(impl Into<Keycap> + Clone, &str)], area: Rect) {
        if !self.is_phone() {
            self.hints(hints, Rect { y: area.bottom() - 24.0, h: 24.0, ..area });
        }
    }

    /// Returns the width of a shortcut inside a button or a row, where a key is drawn as plain
    /// text.
    pub(super) fn shortcut_width(&mut self, keycap: &Keycap, style: TextStyle) -> f32 {
        match keycap {
            Keycap::Key(label) => self.canvas.measure(&key_name(label), style),
            Keycap::Pad(_) | Keycap::Gesture(_) => self.canvas.keycap_width(keycap),
        }
    }

    /// Draws a shortcut, with the middle of its left edge at `at`.
    pub(super) fn draw_shortcut(&mut self, keycap: &Keycap, at: Vec2, style: TextStyle) {
        match keycap {
            Keycap::Key(label) => self.canvas.text(&key_name(label), at, style),
            Keycap::Pad(_) | Keycap::Gesture(_) => self.canvas.keycap(keycap, at + vec2(1.0, 0.0)),
        };
    }
}
