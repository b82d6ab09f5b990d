//! Drawing what a level's goal adds to the field: its targets and its countdown.

use macroquad::math::{Rect, vec2};

use super::colours::{GOLD, TEXT};
use super::{Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, grown, in_pixels};
use crate::game::units::seconds;
use crate::game::{CLOCK_WARNING_STEPS, Game, Phase};
use crate::level::GoalKind;

/// Shows the last seconds of a time limit as a large number.
pub(super) fn draw_countdown(canvas: &mut Canvas, game: &Game) {
    if let Some(left) = game.clock()
        && left <= CLOCK_WARNING_STEPS
        && game.phase() == Phase::Play
    {
        let style = TextStyle::bold(64.0).colour(TEXT.faded(0.3)).centred();
        canvas.text(&left.div_ceil(seconds(1)).to_string(), FIELD_SIZE * vec2(0.5, 0.74), style);
    }
}

/// Highlights the brick or the ceiling that the level's goal counts.
pub(super) fn draw_targets(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    if let Some(lit) = game.lit_brick().map(in_pixels) {
        canvas.glow(
            lit.center(),
            lit.size() + 90.0,
            GOLD.additive(0.6 + 0.1 * (vfx.time() * 5.0).sin()),
        );
        canvas.outline(grown(lit, 3.0), 6.0, 2.4, Rgba::WHITE);
    }
    if game.level().goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Ceiling) {
        for square in 0..FIELD_SIZE.x as usize / 5 {
            canvas.fill(
                Rect::new(5.0 * square as f32, 5.0 * (square % 2) as f32, 5.0, 5.0),
                GOLD.faded(0.8),
            );
        }
    }
}
