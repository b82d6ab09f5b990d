//! Keys, drawn as their caps.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Canvas, TextStyle};

impl Canvas {
    const KEY: TextStyle = TextStyle::bold(12.0);

    pub fn key_width(&mut self, key: &str) -> f32 {
        (self.measure(key, Canvas::KEY) + 12.0).max(20.0)
    }

    /// Draws a key's cap from the middle of its left edge, and returns its width.
    pub fn key(&mut self, key: &str, at: Vec2) -> f32 {
        let cap = Rect::new(at.x, at.y - 10.0, self.key_width(key), 20.0);
        self.outline(cap, 5.0, 1.0, self.look.quiet().faded(0.55));
        self.text(key, cap.center(), Canvas::KEY.centred());
        cap.w
    }

    /// Keys with what they do, centred in `area`: as many as fit.
    pub fn key_row(&mut self, keys: &[(impl AsRef<str>, &str)], area: Rect) {
        const GAP: f32 = 18.0;
        let style = TextStyle::plain(14.0).colour(self.look.quiet());
        let mut ends = vec![0.0];
        for (key, does) in keys {
            ends.push(
                ends[ends.len() - 1]
                    + self.key_width(key.as_ref())
                    + 7.0
                    + self.measure(does, style)
                    + GAP,
            );
        }
        ends.retain(|&end| end - GAP <= area.w.max(0.0));
        let left = area.center().x - (ends[ends.len() - 1] - GAP) / 2.0;
        for ((key, does), span) in keys.iter().zip(ends.windows(2)) {
            let at = vec2(left + span[0], area.center().y);
            let width = self.key(key.as_ref(), at);
            self.text(does, at + vec2(width + 7.0, 0.0), style);
        }
    }
}
