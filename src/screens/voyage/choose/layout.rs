//! Computes where the cards of the choice screen go.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{FormFactor, centred, grown};
use crate::ui::Ui;

pub const MAX_CONTENT_SIZE: Vec2 = vec2(900.0, 572.0);
const CARD_HEIGHT: f32 = 384.0;
const ROUTE_CARD_HEIGHT: f32 = 350.0;
/// The maximum total height of the cards and the row below them, on a phone in portrait.
const MAX_STACK_HEIGHT: f32 = 700.0;

/// Returns the area of the cards, and the area of the row below them. The row holds the map if the
/// player is choosing a route, and otherwise the buttons.
pub fn cards_and_row_areas(ui: &Ui, is_route: bool) -> (Rect, Rect) {
    let content = ui.content_area_within(MAX_CONTENT_SIZE);
    // On a phone, the heights follow the window, so that the player never has to scroll.
    let page_height = ui.canvas.page().h;
    let (top, height, row_height) = match (ui.canvas.form, is_route) {
        (FormFactor::Desktop, false) => (72.0, CARD_HEIGHT + 44.0, 34.0),
        (FormFactor::Desktop, true) => (72.0, ROUTE_CARD_HEIGHT + 82.0, 72.0),
        (FormFactor::Portrait, false) => (56.0, (page_height - 72.0).min(MAX_STACK_HEIGHT), 44.0),
        (FormFactor::Portrait, true) => (56.0, (page_height - 72.0).min(MAX_STACK_HEIGHT), 110.0),
        (FormFactor::Landscape, _) => (54.0, page_height - 68.0, 48.0),
    };
    let cards = Rect { y: content.y + top, h: height - row_height - 10.0, ..content };
    let row_size = vec2(content.w.min(if is_route { 640.0 } else { 520.0 }), row_height);
    (cards, centred(vec2(content.center().x, cards.bottom() + 10.0 + row_height / 2.0), row_size))
}

/// Returns the area of each card. The cards are side by side, or stacked in a narrow window.
pub fn card_areas(ui: &Ui, count: usize, area: Rect) -> Vec<Rect> {
    let width = ((area.w + 14.0) / count.max(1) as f32).min(if ui.is_phone_landscape() {
        420.0
    } else {
        330.0
    });
    let height = (area.h + 6.0) / count.max(2) as f32;
    let area_of = |index: usize| {
        if ui.is_phone_portrait() {
            Rect { y: area.y + height * index as f32, h: height - 6.0, ..area }
        } else {
            centred(
                area.center() + vec2(width * (index as f32 - (count - 1) as f32 / 2.0), 0.0),
                vec2(width - 14.0, area.h),
            )
        }
    };
    (0..count).map(area_of).collect()
}

pub fn card_inner_area(ui: &Ui, card: Rect) -> Rect {
    grown(card, if ui.is_phone() { -10.0 } else { -16.0 })
}
