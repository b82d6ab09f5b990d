//! Pictures of keyboard keys, gamepad buttons and gestures, for hints.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::TEXT;
use super::{Canvas, TextStyle, centred};
use crate::language::key_name;
use crate::platform::gamepad::PadButton;

const HEIGHT: f32 = 20.0;
const LABEL_STYLE: TextStyle = TextStyle::bold(12.0);

/// A key, button or gesture, as a hint shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Keycap {
    /// A key and its label. An empty label means that there is nothing to show.
    Key(String),
    Pad(PadButton),
    Gesture(&'static str),
}

impl From<&str> for Keycap {
    fn from(label: &str) -> Keycap {
        Keycap::Key(label.into())
    }
}

impl Keycap {
    pub fn is_blank(&self) -> bool {
        matches!(self, Keycap::Key(label) if label.is_empty())
    }
}

impl Canvas {
    pub fn keycap_width(&mut self, keycap: &Keycap) -> f32 {
        match keycap {
            Keycap::Key(label) => (self.measure(&key_name(label), LABEL_STYLE) + 12.0).max(HEIGHT),
            Keycap::Pad(_) => HEIGHT + 2.0,
            Keycap::Gesture(name) => self.measure(name, LABEL_STYLE) + 16.0,
        }
    }

    /// Draws a keycap with the middle of its left edge at `at`. Returns its width.
    pub fn keycap(&mut self, keycap: &Keycap, at: Vec2) -> f32 {
        let area = Rect::new(at.x, at.y - HEIGHT / 2.0, self.keycap_width(keycap), HEIGHT);
        match keycap {
            Keycap::Key(label) => {
                self.outline(area, 5.0, 1.0, self.style.muted_colour().faded(0.55));
                self.text(&key_name(label), area.center(), LABEL_STYLE.centred());
            }
            Keycap::Gesture(name) => {
                self.rounded(area, HEIGHT / 2.0, TEXT.faded(0.16));
                self.text(name, area.center(), LABEL_STYLE.centred());
            }
            Keycap::Pad(button) => self.pad_button(*button, area.center()),
        }
        area.w
    }

    /// Draws a button highlighted among its neighbours. Unlike a letter, its position is the same
    /// on every brand of gamepad.
    fn pad_button(&mut self, button: PadButton, centre: Vec2) {
        use PadButton::*;
        let dim = self.style.muted_colour().faded(0.45);
        let mut piece = |offset: Vec2, size: Vec2, radius: f32, is_highlighted: bool| {
            self.rounded(
                centred(centre + offset, size),
                radius,
                if is_highlighted { TEXT } else { dim },
            );
        };
        let directions = [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y];
        match button {
            South | East | West | North => {
                for (direction, candidate) in directions.into_iter().zip([South, East, West, North])
                {
                    piece(
                        direction * 7.0,
                        Vec2::splat(if candidate == button { 9.0 } else { 7.0 }),
                        4.5,
                        candidate == button,
                    );
                }
            }
            Up | Down | Left | Right => {
                let is_horizontal = matches!(button, Left | Right);
                for direction in directions {
                    piece(
                        direction * 6.5,
                        Vec2::splat(6.0) + direction.abs() * 2.0,
                        1.5,
                        (direction.x != 0.0) == is_horizontal,
                    );
                }
            }
            Start | Select => {
                piece(vec2(-6.0, 0.0), vec2(10.0, 6.0), 3.0, button == Select);
                piece(vec2(6.0, 0.0), vec2(10.0, 6.0), 3.0, button == Start);
            }
            Shoulder => {
                piece(vec2(-5.0, -5.0), vec2(10.0, 4.0), 2.0, true);
                piece(vec2(0.0, 3.0), vec2(20.0, 10.0), 4.0, false);
            }
        }
    }

    /// Draws as many keycaps as fit, each with its description, centred in `area`.
    pub fn keycap_row(&mut self, keycaps: &[(Keycap, &str)], area: Rect) {
        const GAP: f32 = 18.0;
        const SPACE: f32 = 7.0;
        let style = TextStyle::plain(14.0).colour(self.style.muted_colour());
        let keycaps: Vec<_> = keycaps.iter().filter(|(keycap, _)| !keycap.is_blank()).collect();
        let end_positions = |canvas: &mut Canvas, style| {
            let mut ends = vec![0.0];
            for (keycap, description) in &keycaps {
                let width =
                    canvas.keycap_width(keycap) + SPACE + canvas.measure(description, style);
                ends.push(ends[ends.len() - 1] + width + GAP);
            }
            ends
        };
        let style = self.fitted(style, |canvas, style| {
            end_positions(canvas, style)[keycaps.len()] - GAP <= area.w
        });
        let mut ends = end_positions(self, style);
        ends.retain(|&end| end - GAP <= area.w.max(0.0));
        let left = area.center().x - (ends[ends.len() - 1] - GAP) / 2.0;
        for ((keycap, description), span) in keycaps.iter().zip(ends.windows(2)) {
            let at = vec2(left + span[0], area.center().y);
            let width = self.keycap(keycap, at);
            self.text(description, at + vec2(width + SPACE, 0.0), style);
        }
    }
}
