//! Visual cues that help the player to time and aim the moves and the serve.

use macroquad::math::{Vec2, vec2};

use super::balls::{ball_rect, heading_vector};
use super::colours::{SMASH, SWERVE};
use super::crowd::is_crowded;
use super::lens::simulate_ahead;
use super::paddle::paddle_rect;
use super::{Art, Canvas, FIELD_SIZE, Vfx, centred, grown, in_pixels, inward};
use crate::game::units::{PADDLE_TOP, millis};
use crate::game::{Ball, Game, Phase, Swing};

/// How long the timing ring takes to close on a falling ball.
const RING_STEPS: f32 = millis(480) as f32;
/// How far from the ball the timing ring starts, in field pixels.
const RING_START_DISTANCE: f32 = 30.0;
/// How far ahead the path of a swerving ball is shown.
const SWERVE_LINE_STEPS: u32 = millis(300);
/// The length of the serve's arrow, in field pixels.
const SERVE_LINE_LENGTH: f32 = 62.0;
/// During a swerve, at most this many balls show chevrons toward the paddle.
const MAX_BALLS_WITH_CHEVRONS: usize = 3;

pub(super) fn draw_cues(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    if game.is_finale() && game.phase() == Phase::Play && !is_crowded(game) {
        draw_last_bricks(canvas, game, vfx);
    }
    for (seat, player) in game.players().iter().enumerate() {
        if game.is_aiming_serve() {
            for ball in &player.held {
                draw_serve_line(canvas, ball, vfx, step_lag);
            }
        }
        if player.moves.is_swerving {
            draw_swerve(canvas, game, seat, vfx, step_lag);
        }
        if game.rules().moves.is_some() && !is_crowded(game) {
            draw_timing_ring(canvas, game, seat, step_lag);
        }
    }
}

/// Draws a pulsing outline around each brick that remains in a finale.
fn draw_last_bricks(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    let colour = SMASH.faded(0.7 + 0.25 * (vfx.time() * 5.0).sin());
    for (rect, ..) in
        game.bricks().iter().filter(|(_, live_brick, _)| live_brick.brick.must_break())
    {
        canvas.outline(grown(in_pixels(rect), 2.0), 5.0, 1.4, colour);
    }
}

fn draw_serve_line(canvas: &mut Canvas, ball: &Ball, vfx: &Vfx, step_lag: f32) {
    let from = ball_rect(ball, step_lag).center();
    let direction = heading_vector(ball);
    let colour = canvas.style.accent().paler(0.5);
    let half = in_pixels(ball.rect).w / 2.0;
    let reflected_off_walls =
        |at: Vec2| vec2(2.0 * at.x.clamp(half, FIELD_SIZE.x - half) - at.x, at.y);
    for dot in 0..5 {
        let along = (dot as f32 + (vfx.time() * 2.0).fract()) / 5.0;
        let at = from + direction * (10.0 + along * (SERVE_LINE_LENGTH - 14.0));
        canvas.dot(reflected_off_walls(at), 3.2, colour.faded(0.9 * (along * 5.0).min(1.0)));
    }
    let straight = from + direction * (SERVE_LINE_LENGTH + 4.0);
    let tip = reflected_off_walls(straight);
    let direction = if reflected_off_walls(straight) == straight {
        direction
    } else {
        vec2(-direction.x, direction.y)
    };
    for side in [direction.perp(), -direction.perp()] {
        canvas.line(tip, tip - direction * 7.0 + side * 5.0, 2.0, colour);
    }
}

/// Draws a ring that closes on the next ball to land, at the moment when it reaches the paddle.
fn draw_timing_ring(canvas: &mut Canvas, game: &Game, seat: usize, step_lag: f32) {
    let player = &game.players()[seat];
    let end = game.players()[seat].end();
    let distance_left = |ball: &Ball| PADDLE_TOP - end.mirror(ball.rect).bottom();
    let falling = game.main_balls().filter(|ball| {
        ball.heading.is_toward(end) && distance_left(ball) >= 0 && game.seat_near(ball.rect) == seat
    });
    let steps_left =
        |ball: &Ball| distance_left(ball) as f32 / game.motion_of(ball).dy.abs() as f32 + step_lag;
    let next = falling
        .map(|ball| (steps_left(ball) / RING_STEPS, ball))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((openness, ball)) = next.filter(|&(openness, _)| openness < 1.0) else { return };
    let colour = match player.moves.swing {
        Swing::Locked(_) | Swing::Drained => canvas.style.muted_colour().faded(0.4),
        _ => SMASH.paler(0.1 + 0.45 * (1.0 - openness).powi(4)),
    };
    let rect = ball_rect(ball, step_lag);
    let size = Vec2::splat(rect.w * 1.5 + 2.0 * RING_START_DISTANCE * openness);
    let sprite = canvas.sprite(Art::Circle, Vec2::splat(48.0));
    canvas.stretch(sprite, centred(rect.center(), size), colour.faded((1.0 - openness) * 2.2));
}

/// Draws the column that balls curve toward, the pull on each ball, and each ball's predicted path.
fn draw_swerve(canvas: &mut Canvas, game: &Game, seat: usize, vfx: &Vfx, step_lag: f32) {
    let player = &game.players()[seat];
    let is_swerved = |ball: &&Ball| ball.owner() == seat && !ball.heading.is_toward(player.end());
    let paddle = paddle_rect(player, step_lag);
    let reach = in_pixels(player.strike_column()).h;
    let column_base = paddle.center() + inward(paddle.center()) * paddle.h / 2.0;
    canvas.ribbon(
        column_base,
        column_base + inward(column_base) * reach,
        34.0,
        SWERVE.additive(0.14),
    );
    canvas.glow(column_base, vec2(paddle.w * 1.4, 44.0), SWERVE.additive(0.6));
    for ball in game.main_balls().filter(is_swerved).take(MAX_BALLS_WITH_CHEVRONS) {
        let from = ball_rect(ball, step_lag).center();
        let gap = column_base.x - from.x;
        // Chevrons drift from the ball to the column.
        for chevron in 0..(gap.abs() / 16.0).min(8.0) as u32 {
            let direction = gap.signum();
            let at = from
                + Vec2::X
                    * direction
                    * 16.0
                    * (chevron as f32 + 0.5 + (vfx.time() * 6.0).fract() * 0.5);
            for side in [-4.0, 4.0] {
                canvas.line(
                    at,
                    at + vec2(-4.0 * direction, side),
                    1.5,
                    SWERVE.faded(0.7 - 0.07 * chevron as f32),
                );
            }
        }
    }
    if !is_crowded(game) {
        simulate_ahead(game, SWERVE_LINE_STEPS, |future| {
            let ahead = future.steps() - game.steps();
            let rising = future.main_balls().filter(is_swerved);
            for ball in rising.filter(|_| ahead.is_multiple_of(3)) {
                let colour = SWERVE.paler(0.5).faded(1.3 - ahead as f32 / SWERVE_LINE_STEPS as f32);
                canvas.dot(in_pixels(ball.rect).center(), 3.6, colour);
            }
            true
        });
    }
}
