//! The icons of a voyage's upgrades, which glow when they fire, and the achievements' medals.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::art::UpgradeIcon;
use crate::draw::{Art, Canvas, Rgba, TextStyle, Vfx, centred, grown, point_in};
use crate::game::voyage::Voyage;

pub(super) const MAX_ICON_SIZE: f32 = 34.0;

/// Draws an upgrade's icon, with the number of copies in its corner if there is more than one.
pub fn upgrade_icon(canvas: &mut Canvas, id: &str, copies: u8, area: Rect) {
    canvas.art(Art::UpgradeIcon(UpgradeIcon::of(id)), area, Rgba::WHITE);
    if copies > 1 {
        let size = (area.h * 0.4).clamp(9.0, 14.0);
        let at = area.point() + area.size() * 0.88;
        canvas.dot(at, size * 1.25, Rgba::BLACK);
        canvas.text(&copies.to_string(), at, TextStyle::bold(size).centred());
    }
}

/// Draws an achievement's medal, with the symbol that has this id.
pub fn medal(canvas: &mut Canvas, id: &str, area: Rect) {
    canvas.art(Art::Figure("medal", 0), area, Rgba::WHITE);
    let symbol = centred(point_in(area, (0.5, 0.45)), area.size() * 0.6);
    canvas.art(Art::UpgradeSymbol(UpgradeIcon::of(id)), symbol, Rgba::WHITE);
}

/// Draws the icons of the upgrades in the player's slots, as large as fits in `area`.
pub(super) fn draw_owned_upgrades(canvas: &mut Canvas, voyage: &Voyage, vfx: &Vfx, area: Rect) {
    let count = voyage.slotted_upgrades().count() as f32;
    let fits = |size: &f32| (area.w / size).floor() * (area.h / size).floor() >= count;
    let size = (8..=MAX_ICON_SIZE as u32).rev().map(|size| size as f32).find(fits).unwrap_or(8.0);
    let columns = ((area.w / size) as usize).max(1);
    let slotted_upgrades =
        voyage.owned().enumerate().filter(|(_, (upgrade, _))| upgrade.takes_slot());
    for (place, (slot, (upgrade, held))) in slotted_upgrades.enumerate() {
        let corner = area.point() + vec2((place % columns) as f32, (place / columns) as f32) * size;
        let tile = grown(Rect::new(corner.x, corner.y, size, size), -1.5);
        canvas.glow(
            tile.center(),
            Vec2::splat(2.4 * size),
            UpgradeIcon::of(&upgrade.id).colour().additive(vfx.upgrade_glow(slot)),
        );
        upgrade_icon(canvas, &upgrade.id, held.copies, tile);
    }
}
