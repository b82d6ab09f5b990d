//! A player's meter in the HUD.

use macroquad::math::{Rect, vec2};

use crate::draw::colours::{GOLD, SWERVE, TEXT};
use crate::draw::{Canvas, Keycap, TextStyle};
use crate::game::{FULL_METER, Player};
use crate::language::tr;

/// Draws the label on the top line of `area`, and the bar just below it.
pub fn draw_meter(
    canvas: &mut Canvas,
    player: &Player,
    name: &str,
    strike_key: &Keycap,
    area: Rect,
) {
    let (label, text_colour) = match player.strikes {
        0 if player.moves.is_full() => (tr("STRIKE"), GOLD),
        0 => (name, canvas.style.muted_colour()),
        _ => (tr("FREE STRIKE"), GOLD),
    };
    let width =
        canvas.text(label, area.point(), TextStyle::label().colour(text_colour).within(area.w));
    let left = area.right() - canvas.keycap_width(strike_key);
    if player.can_strike() && !strike_key.is_blank() && left > area.x + width {
        canvas.keycap(strike_key, vec2(left, area.y - 2.0));
    }
    let bar = Rect { y: area.y + 11.0, h: 7.0, ..area };
    let fraction = player.moves.meter as f32 / FULL_METER as f32;
    canvas.rounded(bar, bar.h, TEXT.faded(0.14));
    if fraction > 0.0 {
        let colour = if player.moves.is_full() { GOLD } else { SWERVE };
        canvas.rounded(Rect { w: (bar.w * fraction).max(bar.h), ..bar }, bar.h, colour);
    }
}
