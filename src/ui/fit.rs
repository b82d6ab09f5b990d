//! Test support: finds layout and translation problems in the frame that was just drawn.

use macroquad::math::{Rect, vec2};

use super::Ui;
use super::page::MIN_TOUCH_HEIGHT;
use crate::draw::{TextStyle, grown};
use crate::language::Language;
use crate::level::{Level, endless};
use crate::platform::window::Viewport;

/// The smallest supported window, and a small phone in portrait and in landscape.
pub const SMALL_VIEWPORTS: [Viewport; 3] = [
    Viewport { size: vec2(640.0, 480.0), pixels_per_point: 1.0, has_touch: false },
    Viewport { size: vec2(360.0, 640.0), pixels_per_point: 1.0, has_touch: true },
    Viewport { size: vec2(740.0, 340.0), pixels_per_point: 1.0, has_touch: true },
];

/// Words that may stay in Latin letters in any language: proper names, key names, and the names of
/// the tests' own levels and files.
const ALLOWED_LATIN_WORDS: &str = "Carom GIF LBreakout Ctrl Shift Enter Esc Tab Del Backspace PgUp PgDn \
    Fuse Touchpaper data themes levels toml My set Guardian English Deutsch Espa ol Fran ais Portugu Svenska";

impl Ui {
    /// Returns the generated level title that is widest in the current language, in its stored
    /// form.
    pub fn widest_title(&mut self) -> String {
        let mut width = |title: &String| {
            let shown = Level { title: title.clone(), ..Level::default() }.translated_title();
            self.canvas.measure(&shown, TextStyle::bold(1000.0)) as u32
        };
        endless::titles().max_by_key(|title| width(title)).unwrap()
    }

    /// Describes each problem in this frame. If the screen `scrolls`, text on a phone may be above
    /// or below the window.
    pub fn layout_problems(&self, scrolls: bool) -> Vec<String> {
        let lines: Vec<_> =
            self.canvas.lines.iter().filter(|(text, _)| !text.trim().is_empty()).collect();
        let screen = Rect::new(0.0, 0.0, self.canvas.screen.x, self.canvas.screen.y);
        let mut problems = Vec::new();
        for (index, &(text, line)) in lines.iter().enumerate() {
            if self.canvas.cut_lines.contains(text) {
                problems.push(format!("{text:?} is cut short"));
            }

            let text_bounds = without_padding(*line);
            let fits_vertically = text_bounds.y >= 0.0 && text_bounds.bottom() <= screen.h;
            let is_in_view = (scrolls && self.is_phone()) || fits_vertically;
            if !fits_horizontally(screen, *line) || !is_in_view {
                problems.push(format!("{text:?} is off the screen"));
            }

            let background = self.widget_areas.iter().rfind(|area| area.contains(line.center()));
            if background.is_some_and(|&background| !fits_horizontally(background, *line)) {
                problems.push(format!("{text:?} runs over an edge"));
            }

            // Russian uses Cyrillic, so a Latin word shows that a translation is missing.
            if Language::current().code() == "ru" && has_unexpected_latin_word(text) {
                problems.push(format!("{text:?} is not translated"));
            }

            for &(other_text, other_line) in &lines[..index] {
                if without_padding(*other_line).overlaps(&text_bounds) {
                    problems.push(format!("{text:?} runs into {other_text:?}"));
                }
            }
        }

        if let Some(notices) = self.notices.area() {
            let notices = self.canvas.page_view().rect_on_screen(grown(notices, -1.0));
            if self.control_areas.iter().any(|control| control.overlaps(&notices)) {
                problems.push(format!("a notice covers a control beside {:?}", lines.first()));
            }
        }
        if self.is_phone() && !self.has_notices() {
            // Allow a few units less, because a menu row's highlight is slightly smaller than the
            // row.
            let min_size = (MIN_TOUCH_HEIGHT - 4.5) * self.canvas.page_view().scale;
            for area in &self.control_areas {
                if area.size().min_element() < min_size {
                    problems.push(format!("{area:?} is too small for a thumb"));
                }
            }
        }
        problems
    }
}

/// Shrinks a line's rectangle a little, so that lines may touch without counting as overlapping.
fn without_padding(line: Rect) -> Rect {
    grown(line, -0.15 * line.h)
}

fn fits_horizontally(outer: Rect, line: Rect) -> bool {
    outer.x - 1.0 <= line.x && line.right() <= outer.right() + 1.0
}

fn has_unexpected_latin_word(text: &str) -> bool {
    let is_allowed =
        |word: &str| ALLOWED_LATIN_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    words.any(|word| !is_allowed(word))
}
