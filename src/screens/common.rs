//! Small helpers that several screens share.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use crate::game::{Difficulty, Mode};
use crate::language::{tr, variant_name};
use crate::replay::SetId;
use crate::session::Session;
use crate::ui::{Row, RowAction, Ui};

/// Returns the Difficulty row, for any menu that starts a game. Pass its action to
/// [`cycle_difficulty`].
pub fn difficulty_row<T>(id: T, session: &Session) -> Row<T> {
    let difficulty = session.settings().difficulty;
    Row::new(id, tr("Difficulty"))
        .choice(variant_name(difficulty))
        .note(describe_difficulty(difficulty))
}

pub fn describe_difficulty(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Kids => {
            tr("The ball is slow, the paddle is wide, and there are no bad bonuses.")
        }
        Difficulty::Easy => {
            tr("The ball is slower and the paddle is wider, and you have an extra life.")
        }
        Difficulty::Normal => tr("This is the standard game."),
        Difficulty::Hard => {
            tr("The ball is faster and the paddle is narrower, and you have fewer lives.")
        }
    }
}

pub fn cycle_difficulty(session: &mut Session, action: RowAction) {
    session.change_settings(|settings| {
        settings.difficulty = action.cycle(Difficulty::VARIANTS, settings.difficulty)
    });
}

/// Draws the card of a results screen. Returns the area for its summary, and the area for its menu,
/// which is below the summary, or beside it on a phone held sideways.
pub fn results_card(ui: &mut Ui, summary_height: f32, menu_rows: usize) -> (Rect, Rect) {
    let menu_height = ui.menu_height(menu_rows);
    if ui.is_phone_landscape() {
        let inside = ui.card_at(
            ui.canvas.page().center(),
            vec2(740.0, summary_height.max(menu_height)),
            10.0,
        );
        let w = inside.w / 2.0 - 12.0;
        return (Rect { w, ..inside }, Rect { x: inside.right() - w, w, ..inside });
    }
    let centre = if ui.is_phone() { ui.canvas.page().center() } else { ui.layout.field.center() };
    let inside = ui.card_at(centre, vec2(460.0, summary_height + menu_height), 24.0);
    (inside, Rect { y: inside.bottom() - menu_height, h: menu_height, ..inside })
}

/// Returns a mode's name in the player's language.
pub fn mode_name(mode: Mode) -> String {
    variant_name(mode.name())
}

/// Returns a set's name. The mode is added unless it is Campaign or the name already starts with
/// it.
pub fn set_and_mode(session: &Session, set: &SetId, mode: Mode) -> String {
    let name = session.profile.store().progress().label(set);
    let is_mode_implied = mode == Mode::Campaign || name.starts_with(&mode_name(mode));
    if is_mode_implied { name } else { format!("{name} · {}", mode_name(mode)) }
}
