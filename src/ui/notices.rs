//! Short messages that show over any screen for a few seconds.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{Canvas, Rgba, TextStyle, ease, grown};

const MOST_SHOWN: usize = 3;
/// The space above the first notice, around each one's text, and between two of them.
const MARGIN: f32 = 14.0;
const PADDING: f32 = 10.0;
const GAP: f32 = 6.0;

#[derive(Default)]
pub struct Notices {
    /// Each with the seconds that it has left.
    waiting: Vec<(String, f32)>,
}

impl Notices {
    pub fn add(&mut self, text: String) {
        let reading_time = (1.5 + text.chars().count() as f32 / 20.0).min(9.0);
        self.waiting.retain(|(other, _)| *other != text);
        self.waiting.push((text, reading_time));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Returns their cards.
    pub fn draw(&mut self, canvas: &mut Canvas, down_page: f32, seconds: f32) -> Vec<Rect> {
        let mut cards = Vec::new();
        let (page, style) = (canvas.page(), TextStyle::plain(15.0).centred());
        let mut sizes = Vec::new();
        for (text, _) in self.waiting.iter().take(MOST_SHOWN) {
            let width = (canvas.measure(text, style) + 2.0).min(700.0).min(page.w - 40.0);
            let lines = canvas.wrap(text, width, style, 6).len();
            sizes.push(vec2(width, lines as f32 * canvas.leading(style) + 1.0));
        }
        // Notices that start low on the page move up if they would run off it.
        let total_height: f32 = sizes.iter().map(|size| size.y + 2.0 * PADDING + GAP).sum();
        let mut top = MARGIN + (page.h * down_page).min(page.h - total_height - MARGIN).max(0.0);
        for ((text, left), size) in self.waiting.iter_mut().zip(sizes) {
            *left -= seconds;
            let words = Rect::new((page.w - size.x) / 2.0, top + PADDING, size.x, size.y);
            let card = grown(words, PADDING)
                .combine_with(grown(words, PADDING).offset(vec2(6.0, 0.0)))
                .offset(vec2(-3.0, 0.0));
            canvas.tinted(Rgba::WHITE.faded(ease(*left * 3.0)), |canvas| {
                canvas.cover(card);
                canvas.rounded(card, 10.0, canvas.look.card());
                canvas.outline(card, 10.0, 1.0, GOLD.faded(0.7));
                canvas.paragraph(text, words, style);
            });
            top = card.bottom() + GAP;
            cards.push(card);
        }
        self.waiting.retain(|&(_, left)| left > 0.0);
        cards
    }
}
