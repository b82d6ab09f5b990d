//! Keys drawn as their caps, and pictures of a pad's buttons.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::TEXT;
use super::{Canvas, TextStyle, centred};
use crate::language::key_name;
use crate::platform::gamepad::PadButton;

const HEIGHT: f32 = 20.0;
const KEY: TextStyle = TextStyle::bold(12.0);

/// Something to press, as a hint shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Cap {
    /// With what is printed on it. If that is empty, there is nothing to show.
    Key(String),
    Pad(PadButton),
    Gesture(&'static str),
}

impl From<&str> for Cap {
    fn from(label: &str) -> Cap {
        Cap::Key(label.into())
    }
}

impl Cap {
    pub fn is_blank(&self) -> bool {
        matches!(self, Cap::Key(label) if label.is_empty())
    }
}

impl Canvas {
    pub fn cap_width(&mut self, cap: &Cap) -> f32 {
        match cap {
            Cap::Key(label) => (self.measure(&key_name(label), KEY) + 12.0).max(HEIGHT),
            Cap::Pad(_) => HEIGHT + 2.0,
            Cap::Gesture(name) => self.measure(name, KEY) + 16.0,
        }
    }

    /// Draws a cap from the middle of its left edge, and returns its width.
    pub fn cap(&mut self, cap: &Cap, at: Vec2) -> f32 {
        let area = Rect::new(at.x, at.y - HEIGHT / 2.0, self.cap_width(cap), HEIGHT);
        match cap {
            Cap::Key(label) => {
                self.outline(area, 5.0, 1.0, self.look.quiet().faded(0.55));
                self.text(&key_name(label), area.center(), KEY.centred());
            }
            Cap::Gesture(name) => {
                self.rounded(area, HEIGHT / 2.0, TEXT.faded(0.16));
                self.text(name, area.center(), KEY.centred());
            }
            Cap::Pad(button) => self.pad_button(*button, area.center()),
        }
        area.w
    }

    /// A button is shown lit among its neighbours, which is true of any maker's pad.
    fn pad_button(&mut self, button: PadButton, centre: Vec2) {
        use PadButton::*;
        let dim = self.look.quiet().faded(0.45);
        let mut piece = |offset: Vec2, size: Vec2, radius: f32, lit: bool| {
            self.rounded(centred(centre + offset, size), radius, if lit { TEXT } else { dim });
        };
        let ways = [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y];
        match button {
            South | East | West | North => {
                for (way, there) in ways.into_iter().zip([South, East, West, North]) {
                    piece(
                        way * 7.0,
                        Vec2::splat(if there == button { 9.0 } else { 7.0 }),
                        4.5,
                        there == button,
                    );
                }
            }
            Up | Down | Left | Right => {
                let is_across = matches!(button, Left | Right);
                for way in ways {
                    piece(
                        way * 6.5,
                        Vec2::splat(6.0) + way.abs() * 2.0,
                        1.5,
                        (way.x != 0.0) == is_across,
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

    /// Caps with what they do, centred in `area`: as many as fit.
    pub fn cap_row(&mut self, caps: &[(Cap, &str)], area: Rect) {
        const GAP: f32 = 18.0;
        const SPACE: f32 = 7.0;
        let style = TextStyle::plain(14.0).colour(self.look.quiet());
        let caps = Vec::from_iter(caps.iter().filter(|(cap, _)| !cap.is_blank()));
        let ends_in = |canvas: &mut Canvas, style| {
            let mut ends = vec![0.0];
            for (cap, does) in &caps {
                let width = canvas.cap_width(cap) + SPACE + canvas.measure(does, style);
                ends.push(ends[ends.len() - 1] + width + GAP);
            }
            ends
        };
        let style =
            self.fitted(style, |canvas, style| ends_in(canvas, style)[caps.len()] - GAP <= area.w);
        let mut ends = ends_in(self, style);
        ends.retain(|&end| end - GAP <= area.w.max(0.0));
        let left = area.center().x - (ends[ends.len() - 1] - GAP) / 2.0;
        for ((cap, does), span) in caps.iter().zip(ends.windows(2)) {
            let at = vec2(left + span[0], area.center().y);
            let width = self.cap(cap, at);
            self.text(does, at + vec2(width + SPACE, 0.0), style);
        }
    }
}
