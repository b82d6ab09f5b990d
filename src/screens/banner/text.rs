//! Positions and draws the lines of text that all the banners are made of.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{TextStyle, centred, in_pixels};
use crate::game::Game;
use crate::input::Action;
use crate::screens::keys::keycap_for;
use crate::session::Session;
use crate::ui::Ui;

// The vertical position of each line of text, as a fraction of the field's height.
pub const LEVEL_KIND_Y: f32 = 0.575;
pub const TITLE_Y: f32 = 0.635;
pub const HINT_Y: f32 = 0.705;
/// The lines above the hint are spaced as if the field were at least this high, so that they do not
/// overlap.
const MIN_SPACING_HEIGHT: f32 = 440.0;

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

/// Draws a level's title, unless it would cover bricks. The HUD has the title too.
pub fn draw_title(ui: &mut Ui, session: &Session, title: &str, style: TextStyle) {
    let size = vec2(ui.canvas.measure(title, style) + 20.0, ui.canvas.line_height(style));
    if !covers_brick(ui, session.game(), centred(field_point(ui, TITLE_Y), size)) {
        draw_headline(ui, session, title, TITLE_Y, style);
    }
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
