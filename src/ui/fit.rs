//! For the tests: what is wrong with the text of a frame.

use macroquad::math::{Rect, vec2};

use super::Ui;
use super::page::THUMB;
use crate::draw::{TextStyle, grown};
use crate::language::Language;
use crate::level::{Level, endless};
use crate::platform::window::Viewport;

/// The smallest window that is promised, and a small phone both ways up.
pub const SMALL: [Viewport; 3] = [
    Viewport { size: vec2(640.0, 480.0), pixels_per_point: 1.0, has_touch: false },
    Viewport { size: vec2(360.0, 640.0), pixels_per_point: 1.0, has_touch: true },
    Viewport { size: vec2(740.0, 340.0), pixels_per_point: 1.0, has_touch: true },
];

/// What may be in Latin letters in any language: names, keys, and the tests' own levels and files.
const LATIN: &str = "Carom GIF LBreakout Ctrl Shift Enter Esc Tab Del Backspace PgUp PgDn \
    Fuse Touchpaper data themes levels toml My set Guardian English Deutsch Espa ol Fran ais Portugu Svenska";

impl Ui {
    /// The generated title that takes the most room in the spoken language, as it is stored.
    pub fn widest_title(&mut self) -> String {
        let mut width = |title: &String| {
            let shown = Level { title: title.clone(), ..Level::default() }.shown_title();
            self.canvas.measure(&shown, TextStyle::bold(1000.0)) as u32
        };
        endless::titles().max_by_key(|title| width(title)).unwrap()
    }

    /// On a phone, lines may be above or below the window if it `scrolls`.
    pub fn misfits(&self, scrolls: bool) -> Vec<String> {
        let lines =
            Vec::from_iter(self.canvas.lines.iter().filter(|(text, _)| !text.trim().is_empty()));
        let screen = Rect::new(0.0, 0.0, self.canvas.screen.x, self.canvas.screen.y);
        let is_across = |outer: Rect, line: Rect| {
            outer.x - 1.0 <= line.x && line.right() <= outer.right() + 1.0
        };
        let mut misfits = Vec::new();
        for (index, &(text, line)) in lines.iter().enumerate() {
            let core = grown(*line, -0.15 * line.h);
            let ground = self.solids.iter().rfind(|solid| solid.contains(line.center()));
            let is_in_view =
                scrolls && self.is_phone() || core.y >= 0.0 && core.bottom() <= screen.h;
            let mut latin =
                text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1);
            let faults = [
                (self.canvas.cut_lines.contains(text), "is cut short"),
                (!is_across(screen, *line) || !is_in_view, "is off the screen"),
                (ground.is_some_and(|&ground| !is_across(ground, *line)), "runs over an edge"),
                (
                    Language::spoken().code() == "ru"
                        && latin.any(|word| {
                            !LATIN.split(' ').any(|known| known.eq_ignore_ascii_case(word))
                        }),
                    "is not translated",
                ),
            ];
            misfits.extend(
                faults
                    .into_iter()
                    .filter(|fault| fault.0)
                    .map(|(_, fault)| format!("{text:?} {fault}")),
            );
            let others = lines[..index]
                .iter()
                .filter(|(_, other)| grown(*other, -0.15 * other.h).overlaps(&core));
            misfits.extend(others.map(|(other, _)| format!("{text:?} runs into {other:?}")));
        }
        let least = (THUMB - 4.5) * self.canvas.page_view().scale;
        let small = self
            .solids
            .iter()
            .filter(|_| !self.has_notices())
            .filter(|solid| self.is_phone() && solid.size().min_element() < least);
        misfits.extend(small.map(|solid| format!("{solid:?} is too small for a thumb")));
        misfits
    }
}
