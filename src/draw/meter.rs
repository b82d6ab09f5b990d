//! A player's meter, in the figures round the field.

use macroquad::math::{Rect, vec2};

use super::colours::{GOLD, SWERVE, TEXT};
use super::{Canvas, Cap, TextStyle};
use crate::game::{FULL_METER, Player};
use crate::language::tr;

/// Its label is on the top line of `area`, and its bar just under that.
pub fn meter(canvas: &mut Canvas, player: &Player, name: &str, strike_key: &Cap, area: Rect) {
    let (label, ink) = match player.strikes {
        0 if player.moves.is_full() => (tr("STRIKE"), GOLD),
        0 => (name, canvas.look.quiet()),
        _ => (tr("+ STRIKE"), GOLD),
    };
    let width = canvas.text(label, area.point(), TextStyle::label().colour(ink).within(area.w));
    let left = area.right() - canvas.cap_width(strike_key);
    if player.can_strike() && !strike_key.is_blank() && left > area.x + width {
        canvas.cap(strike_key, vec2(left, area.y - 2.0));
        if left > area.x + width + 34.0 {
            canvas.text(
                tr("tap"),
                vec2(left - 6.0, area.y - 1.0),
                TextStyle::plain(13.0).colour(GOLD).right(),
            );
        }
    }
    let (bar, part) =
        (Rect { y: area.y + 11.0, h: 7.0, ..area }, player.moves.meter as f32 / FULL_METER as f32);
    canvas.rounded(bar, bar.h, TEXT.faded(0.14));
    if part > 0.0 {
        let colour = if player.moves.is_full() { GOLD } else { SWERVE };
        canvas.rounded(Rect { w: (bar.w * part).max(bar.h), ..bar }, bar.h, colour);
    }
}
