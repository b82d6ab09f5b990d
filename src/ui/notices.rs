//! Short messages that show over any screen for a few seconds.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Canvas, Rgba, TextStyle, ease_out, grown};

const MAX_VISIBLE: usize = 3;
/// The space above the first notice, around each one's text, and between two of them.
const MARGIN: f32 = 14.0;
const PADDING: f32 = 10.0;
const GAP: f32 = 6.0;

#[derive(Default)]
pub struct Notices {
    /// The text of each notice, and the seconds for which it will still be shown.
    queue: Vec<(String, f32)>,
}

impl Notices {
    pub fn add(&mut self, text: String) {
        let reading_seconds = (1.5 + text.chars().count() as f32 / 20.0).min(9.0);
        self.queue.retain(|(other, _)| *other != text);
        self.queue.push((text, reading_seconds));
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Draws the oldest notices and counts down their time. Returns the areas of their cards.
    /// `top_fraction` is where the first one starts, as a fraction of the page's height.
    pub fn draw(&mut self, canvas: &mut Canvas, top_fraction: f32, seconds: f32) -> Vec<Rect> {
        let mut cards = Vec::new();
        let page = canvas.page();
        let style = TextStyle::plain(15.0).centred();
        let mut sizes = Vec::new();
        for (text, _) in self.queue.iter().take(MAX_VISIBLE) {
            let width = (canvas.measure(text, style) + 2.0).min(700.0).min(page.w - 40.0);
            let lines = canvas.wrap(text, width, style, 6).len();
            sizes.push(vec2(width, lines as f32 * canvas.line_height(style) + 1.0));
        }
        // Notices that start low on the page move up if they would run off it.
        let total_height: f32 = sizes.iter().map(|size| size.y + 2.0 * PADDING + GAP).sum();
        let mut top = MARGIN + (page.h * top_fraction).min(page.h - total_height - MARGIN).max(0.0);
        for ((text, seconds_left), size) in self.queue.iter_mut().zip(sizes) {
            *seconds_left -= seconds;
            let text_area = Rect::new((page.w - size.x) / 2.0, top + PADDING, size.x, size.y);
            let padded = grown(text_area, PADDING);
            // The card has 3 more units of padding at the left and the right.
            let card = padded.combine_with(padded.offset(vec2(6.0, 0.0))).offset(vec2(-3.0, 0.0));
            canvas.tinted(Rgba::WHITE.faded(ease_out(*seconds_left * 3.0)), |canvas| {
                canvas.cover(card);
                canvas.rounded(card, 10.0, canvas.style.card_colour());
                canvas.outline(card, 10.0, 1.0, GOLD.faded(0.7));
                canvas.paragraph(text, text_area, style);
            });
            top = card.bottom() + GAP;
            cards.push(card);
        }
        self.queue.retain(|&(_, seconds_left)| seconds_left > 0.0);
        cards
    }
}
