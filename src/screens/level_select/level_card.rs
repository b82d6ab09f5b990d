//! Draws one level's card, with its thumbnail, its stars and the buttons for its best replays.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::GOLD;
use crate::draw::{self, Art, Icon, Rgba, TextStyle, centred};
use crate::game::units::format_time;
use crate::language::format_thousands;
use crate::level::Level;
use crate::platform::gamepad::PadButton;
use crate::store::{Bests, Clear, Stars};
use crate::ui::Ui;

pub fn draw_level_card(
    ui: &mut Ui,
    level: &Level,
    index: usize,
    stars: Option<Stars>,
    is_unlocked: bool,
    area: Rect,
) {
    let picture = Rect::new(area.x + 6.0, area.y + 6.0, area.w - 12.0, area.h - 48.0);
    ui.canvas.rounded(picture, 5.0, Rgba::BLACK.faded(0.4));
    ui.faded(if is_unlocked { 1.0 } else { 0.3 }, |ui| {
        draw::thumbnail(&mut ui.canvas, level, picture)
    });
    if !is_unlocked {
        ui.canvas.art(
            Art::Icon(Icon::Lock),
            centred(picture.center(), Vec2::splat(26.0)),
            Rgba::WHITE,
        );
    }
    let start = vec2(area.x + 9.0, picture.bottom() + 13.0);
    ui.canvas.text(
        &format!("{}  {}", index + 1, level.translated_title()),
        start,
        TextStyle::bold(14.0).within_two_lines(area.w - 14.0),
    );
    ui.canvas.text(
        &level.author,
        start + vec2(0.0, 19.0),
        ui.muted_style(12.5).within(area.w - 64.0),
    );
    ui.stars(
        stars.map_or([false; 3], Stars::all),
        Rect::new(area.right() - 50.0, start.y + 12.0, 44.0, 13.0),
    );
}

/// Draws a level's best time and score on its card. Returns the one whose replay the player wants
/// to watch, if any.
pub fn show_bests(ui: &mut Ui, bests: Bests, is_focused: bool, card: Rect) -> Option<Clear> {
    let buttons = [
        (bests.time, format_time(bests.time.steps), KeyCode::D, PadButton::West, 0.0),
        (bests.score, format_thousands(bests.score.score), KeyCode::B, PadButton::North, 1.0),
    ];
    let mut chosen = None;
    // `side` is 0 for the left edge of the card, and 1 for the right edge.
    for (clear, text, key, button, side) in buttons {
        let style = TextStyle::bold(12.0).colour(GOLD.paler(0.4));
        let width = ui.canvas.measure(&text, style) + 26.0;
        let button_area = Rect::new(
            card.x + 8.0 + side * (card.w - 16.0 - width),
            card.bottom() - 44.0 - ui.touch_height(21.0),
            width,
            ui.touch_height(21.0),
        );
        ui.canvas.rounded(button_area, 8.0, ui.canvas.style.card_colour());
        let is_pressed = ui.input.shortcut() == Some(key) || ui.input.is_pad_pressed(button);
        let is_clicked = ui.button_background(button_area, false);
        if is_clicked || (is_focused && is_pressed) {
            chosen = Some(clear);
        }
        ui.canvas.art(
            Art::Icon(Icon::Play),
            Rect::new(button_area.x + 5.0, button_area.center().y - 5.5, 11.0, 11.0),
            GOLD,
        );
        ui.canvas.text(&text, vec2(button_area.x + 19.0, button_area.center().y), style);
    }
    chosen
}
