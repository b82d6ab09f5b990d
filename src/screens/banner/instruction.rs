//! The instruction that says what to press, before a serve or during a lesson. It is drawn outside
//! the field, so that it covers nothing in play.

use macroquad::math::{Rect, Vec2, vec2};

use super::lesson::lesson_instruction;
use super::serve::serve_instruction;
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Canvas, Keycap, TextStyle, centred};
use crate::game::Phase;
use crate::session::{Lesson, Session};
use crate::ui::Ui;

/// The width of one progress dot. A lesson shows one dot for each successful move that it needs.
const DOT_WIDTH: f32 = 13.0;
/// The space between the keycap, the text and the dots.
const GAP: f32 = 8.0;
const ROW_HEIGHT: f32 = 25.0;

pub struct Instruction {
    pub keycap: Keycap,
    pub text: String,
    pub style: TextStyle,
    /// The lesson, and how many of its moves have succeeded.
    pub lesson: Option<(Lesson, u32)>,
}

impl Instruction {
    /// There is no instruction in a replay, where the keys do not apply.
    pub fn current(ui: &Ui, session: &Session) -> Option<Instruction> {
        let live = session.live()?;
        let game = session.game();
        // A phone held sideways has one place for notices, tips and instructions.
        let has_tip = game.phase() == Phase::Play && live.tip().is_some();
        if ui.layout.hint_line().is_none() && (ui.has_notices() || has_tip) {
            return None;
        }
        match game.phase() {
            Phase::Serve if !game.is_versus() => Some(serve_instruction(ui, session)),
            Phase::Play if game.players().len() == 1 => lesson_instruction(ui, session),
            _ => None,
        }
    }

    pub fn draw(&self, ui: &mut Ui) {
        match ui.layout.hint_line() {
            Some(line) => self.draw_in_line(ui, line),
            None => self.draw_in_column(&mut ui.canvas, ui.layout.tip()),
        }
    }

    fn draw_in_line(&self, ui: &mut Ui, line: Rect) {
        let is_phone = ui.is_phone();
        let canvas = &mut ui.canvas;
        let keycap_width =
            if self.keycap.is_blank() { 0.0 } else { canvas.keycap_width(&self.keycap) + GAP };
        let dots_width =
            self.lesson.map_or(0.0, |(lesson, _)| GAP + DOT_WIDTH * lesson.goal() as f32);
        let max_width = line.w - keycap_width - dots_width - 2.0 * GAP;
        let width =
            keycap_width + canvas.measure(&self.text, self.style).min(max_width) + dots_width;
        // The scenery of a wide window may be bright. In the other layouts, the backdrop is dark.
        if ui.layout.panel.is_some() {
            let background = centred(line.center(), vec2(width + 2.0 * GAP, ROW_HEIGHT));
            canvas.rounded(background, 8.0, canvas.style.card_colour());
        }
        let mut at = line.center() - vec2(width / 2.0, 0.0);
        if !self.keycap.is_blank() {
            canvas.keycap(&self.keycap, at);
        }
        at.x += keycap_width;
        let style = if is_phone {
            self.style.within_two_lines(max_width)
        } else {
            self.style.within(max_width)
        };
        at.x += canvas.text(&self.text, at, style) + GAP;
        self.draw_dots(canvas, at);
    }

    /// Draws the text, with the keycap and the dots in a row below it.
    fn draw_in_column(&self, canvas: &mut Canvas, area: Rect) {
        let text_area = Rect { h: area.h - ROW_HEIGHT, ..area };
        let y = area.y + canvas.paragraph(&self.text, text_area, self.style) + ROW_HEIGHT / 2.0;
        let mut at = vec2(area.x, y);
        if !self.keycap.is_blank() {
            at.x += canvas.keycap(&self.keycap, at) + GAP;
        }
        self.draw_dots(canvas, at);
    }

    fn draw_dots(&self, canvas: &mut Canvas, left: Vec2) {
        let Some((lesson, done)) = self.lesson else { return };
        for dot in 0..lesson.goal() {
            let colour = if dot < done { GOLD } else { TEXT.faded(0.3) };
            canvas.dot(left + vec2(DOT_WIDTH * (dot as f32 + 0.5), 0.0), 9.0, colour);
        }
    }
}
