//! Positions and draws the lines of text that all the banners are made of.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Keycap, TextStyle, centred, in_pixels};
use crate::game::Game;
use crate::input::Action;
use crate::screens::keys::keycap_for;
use crate::session::{Lesson, Session};
use crate::ui::Ui;

// The vertical position of each line of text, as a fraction of the field's height.
pub const LEVEL_KIND_Y: f32 = 0.575;
pub const TITLE_Y: f32 = 0.635;
pub const HINT_Y: f32 = 0.705;
pub const ABOVE_PADDLES_Y: f32 = 0.775;
const BELOW_PADDLE_Y: f32 = 0.977;
/// The lines above the hint are spaced as if the field were at least this high, so that they do not
/// overlap.
const MIN_SPACING_HEIGHT: f32 = 440.0;
/// The width of one progress dot. A lesson shows one dot for each successful move that it needs.
const DOT_WIDTH: f32 = 13.0;
/// The space between a hint's keycap, text and dots.
const HINT_GAP: f32 = 8.0;
pub const HINT_BACKGROUND_HEIGHT: f32 = 25.0;

/// Returns the point on the field's vertical centre line at a fraction of its height.
pub fn field_point(ui: &Ui, y_fraction: f32) -> Vec2 {
    let field = ui.layout.field;
    let y = match y_fraction {
        LEVEL_KIND_Y..HINT_Y => {
            field.h * HINT_Y - field.h.max(MIN_SPACING_HEIGHT) * (HINT_Y - y_fraction)
        }
        _ => field.h * y_fraction,
    };
    vec2(field.center().x, field.y + y)
}

/// Draws centred text. If there are bricks behind it, a card keeps it readable.
pub fn draw_headline(
    ui: &mut Ui,
    session: &Session,
    text: &str,
    y_fraction: f32,
    style: TextStyle,
) {
    let at = field_point(ui, y_fraction);
    let max_width = ui.layout.field.w - 24.0;
    let width = ui.canvas.measure(text, style);
    let line_height = ui.canvas.line_height(style);
    // Wrap a long sentence onto a second line, because shrinking it would make it too small.
    let is_much_too_wide = width > 1.2 * max_width;
    let is_small_text = line_height < 30.0;
    let wraps = is_much_too_wide && is_small_text;
    let first_line = centred(at, vec2(width.min(max_width) + 20.0, line_height));
    let background = Rect { h: line_height * if wraps { 2.0 } else { 1.0 }, ..first_line };
    if covers_brick(ui, session.game(), background) {
        let background =
            centred(background.center(), background.size().max(Vec2::splat(background.h)));
        ui.canvas.rounded(background, 10.0, ui.canvas.style.card_colour());
        ui.canvas.outline(background, 10.0, 1.0, ui.canvas.style.accent().faded(0.4));
    }
    if wraps {
        ui.canvas.paragraph(
            text,
            Rect::new(
                at.x - max_width / 2.0,
                at.y - line_height / 2.0,
                max_width,
                2.01 * line_height,
            ),
            style.centred(),
        );
    } else {
        ui.canvas.text(text, at, style.centred().within(max_width));
    }
}

/// Returns whether any brick is under `area`, which is in page units.
fn covers_brick(ui: &Ui, game: &Game, area: Rect) -> bool {
    let on_screen = ui.canvas.page_view().rect_on_screen(area);
    game.bricks()
        .iter()
        .any(|(rect, ..)| ui.layout.view.rect_on_screen(in_pixels(rect)).overlaps(&on_screen))
}

/// Draws keys and what they do. Nothing is drawn in a replay, where the keys do not apply.
pub fn draw_key_hints(ui: &mut Ui, session: &Session, actions: &[(Action, &str)], y_fraction: f32) {
    if session.live().is_none() {
        return;
    }
    let mut hints = Vec::new();
    for &(action, label) in actions {
        if action != Action::Retry || session.can_retry() {
            hints.push((keycap_for(action, ui, session), label));
        }
    }
    ui.hints(&hints, centred(field_point(ui, y_fraction), vec2(ui.layout.field.w, 0.0)));
}

/// Returns whether hints go above the paddles. If the layout has no hint line, hints normally go
/// below the paddle. With two players, their names use that space.
pub fn has_hint_above_paddles(ui: &Ui, game: &Game) -> bool {
    ui.layout.hint_line().is_none() && game.players().len() > 1
}

/// Draws a key and an instruction on the hint line, with a dot for each move that a lesson needs.
pub fn draw_instruction(
    ui: &mut Ui,
    session: &Session,
    keycap: Keycap,
    instruction: &str,
    style: TextStyle,
    lesson: Option<(Lesson, u32)>,
) {
    let keycap = Some(keycap).filter(|keycap| !keycap.is_blank());
    let (dots, done) = lesson.map_or((0, 0), |(lesson, done)| (lesson.goal(), done));
    let is_below_paddle =
        ui.layout.hint_line().is_none() && !has_hint_above_paddles(ui, session.game());
    let mut at = match ui.layout.hint_line() {
        Some(line) => line.center(),
        None if is_below_paddle => field_point(ui, BELOW_PADDLE_Y),
        None => field_point(ui, ABOVE_PADDLES_Y),
    };
    let is_phone = ui.is_phone();
    let canvas = &mut ui.canvas;
    let keycap_width = keycap.as_ref().map_or(0.0, |keycap| canvas.keycap_width(keycap) + HINT_GAP);
    let dots_width = if dots > 0 { HINT_GAP + DOT_WIDTH * dots as f32 } else { 0.0 };
    let max_width = ui.layout.field.w - keycap_width - dots_width - 2.0 * HINT_GAP;
    let width = keycap_width + canvas.measure(instruction, style).min(max_width) + dots_width;
    let style = if is_phone { style.within_two_lines(max_width) } else { style.within(max_width) };
    // The hint needs a background over the bright scenery of a wide window. Below the paddle, its
    // background hides the names of trick shots. In the other layouts, the backdrop is already dark.
    let field = ui.layout.field;
    let background = if ui.layout.panel.is_some() {
        Some(vec2(width + 2.0 * HINT_GAP, HINT_BACKGROUND_HEIGHT))
    } else {
        is_below_paddle.then(|| vec2(field.w, 2.0 * (field.bottom() - at.y)))
    };
    if let Some(size) = background {
        canvas.rounded(centred(at, size), 8.0, canvas.style.card_colour());
    }
    at.x -= width / 2.0;
    if let Some(keycap) = &keycap {
        let drawn_width = canvas.keycap(keycap, at);
        at.x += drawn_width + HINT_GAP;
    }
    let text_width = canvas.text(instruction, at, style);
    at.x += text_width + HINT_GAP;
    for dot in 0..dots {
        let colour = if dot < done { GOLD } else { TEXT.faded(0.3) };
        canvas.dot(at + vec2(DOT_WIDTH * (dot as f32 + 0.5), 0.0), 9.0, colour);
    }
}
