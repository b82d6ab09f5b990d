//! The parts of the choice screen that show the voyage's status: the header and the upgrade slots.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::TEXT;
use crate::draw::{self, Icon, TextStyle, centred, grown};
use crate::game::Game;
use crate::game::voyage::{Decision, Voyage};
use crate::input::Device;
use crate::language::tr;
use crate::ui::Ui;

/// Shows the title and the status line. A phone or a touch screen also gets a pause button. Returns
/// whether that button was tapped.
pub fn show_header(ui: &mut Ui, game: &Game, voyage: &Voyage, content: Rect) -> bool {
    let button = Rect::new(content.right() - 48.0, content.y, 48.0, 48.0);
    let has_pause_button = ui.is_phone() || ui.input.device == Device::Touch;
    let is_pause_tapped = has_pause_button && ui.icon_button(Icon::Pause, button);
    let (size, status_y) = if ui.is_phone() { (24.0, 40.0) } else { (30.0, 52.0) };
    let content = if ui.is_phone() { Rect { w: content.w - 56.0, ..content } } else { content };
    let heading = match voyage.decision() {
        Decision::Route if voyage.has_shop_before(game.stage() + 1) => tr("Choose a guardian"),
        Decision::Route => tr("Choose the next level"),
        Decision::Shop => tr("Shop"),
        _ if voyage.is_opening() => tr("Pick your ball"),
        _ if voyage.picks_left() > 1 => tr("Pick the first of two upgrades"),
        _ => tr("Pick an upgrade"),
    };
    ui.canvas.text(
        heading,
        vec2(content.center().x, content.y + 0.4 * status_y),
        TextStyle::bold(size).centred().within(content.w),
    );
    let lives = if game.lives() == 1 {
        tr("last life").into()
    } else {
        tr!("{0} {0:life|lives}", game.lives())
    };
    let status = match voyage.slots() {
        _ if voyage.is_opening() && game.rules().moves.is_none() => String::new(),
        _ if voyage.is_opening() => tr("A smash or a swerve doubles its powers.").into(),
        Some(slots) => tr!(
            "{0}  ·  {1} {1:coin|coins}  ·  {2} of {3} slots",
            lives,
            voyage.coins(),
            voyage.slotted_upgrades().count(),
            slots
        ),
        None => {
            tr!("{0} of {1} levels cleared  ·  {2}", game.levels_cleared(), game.stages(), lives)
        }
    };
    ui.canvas.text(
        &status,
        vec2(content.center().x, content.y + status_y),
        ui.muted_style(16.0).centred().within(content.w),
    );
    is_pause_tapped
}

/// Draws the player's upgrade slots in a row that is centred at `row_y`. Returns the row's area.
pub fn show_slots(ui: &mut Ui, voyage: &Voyage, content: Rect, row_y: f32) -> Rect {
    let mut slotted_upgrades = voyage.slotted_upgrades();
    let count = voyage.slots().unwrap_or(0).max(voyage.slotted_upgrades().count());
    let size = (content.w / count as f32).min(34.0);
    let row = centred(vec2(content.center().x, row_y), vec2(size * count as f32, size));
    for slot in 0..count {
        let icon = grown(Rect { x: row.x + size * slot as f32, w: size, ..row }, -2.0);
        match slotted_upgrades.next() {
            Some((upgrade, copies)) => {
                draw::upgrade_icon(&mut ui.canvas, &upgrade.id, copies, icon)
            }
            None => ui.canvas.outline(icon, 6.0, 1.0, TEXT.faded(0.3)),
        }
    }
    row
}
