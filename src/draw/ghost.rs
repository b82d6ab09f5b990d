//! The ghost in a challenge. Its paddle and balls are outlines, and nothing collides with them.

use macroquad::math::Vec2;

use super::colours::GOLD;
use super::{Art, Canvas, grown, in_pixels};
use crate::game::Game;
use crate::replay::Ghost;

pub fn ghost(canvas: &mut Canvas, ghost: &Ghost, game: &Game) {
    let Some(moment) = ghost.frame_at(game) else { return };
    let paddle = in_pixels(moment.paddle);
    let colour = GOLD.paler(0.4);
    canvas.rounded(paddle, 9.0, colour.faded(0.1));
    canvas.outline(paddle, 9.0, 1.5, colour.faded(0.55));
    let ring = canvas.sprite(Art::Circle, Vec2::splat(20.0));
    for ball in moment.balls.into_iter().flatten().map(in_pixels) {
        canvas.dot(ball.center(), ball.w, colour.faded(0.16));
        canvas.stretch(ring, grown(ball, 1.0), colour.faded(0.7));
    }
}
