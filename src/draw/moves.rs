//! What helps the player time and aim the moves and the serve.

use macroquad::math::{Vec2, vec2};

use super::balls::{is_crowded, place, way_ahead};
use super::colours::{SMASH, SWERVE};
use super::lens::foresee;
use super::paddle::paddle_rect;
use super::{Art, Canvas, FIELD_SIZE, Vfx, centred, grown, in_pixels, inward};
use crate::game::units::{PADDLE_TOP, millis};
use crate::game::{Ball, Game, Phase, Swing};

/// The ring takes this many steps to close on a falling ball, from this many field pixels out.
const RING_STEPS: f32 = millis(480) as f32;
const RING_REACH: f32 = 30.0;
/// How far ahead the lines of a swerve and a serve go.
const SWERVE_LINE: u32 = millis(300);
const SERVE_LINE: f32 = 62.0;
/// No more balls than this are tied to the paddle by a swerve.
const TETHERS: usize = 3;

pub(super) fn cues(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    if game.is_finale() && game.phase() == Phase::Play && !is_crowded(game) {
        last_bricks(canvas, game, vfx);
    }
    for (seat, player) in game.players().iter().enumerate() {
        if game.is_aiming_serve() {
            player.held.iter().for_each(|ball| serve_line(canvas, ball, vfx, behind));
        }
        if player.moves.is_swerving {
            swerve(canvas, game, seat, vfx, behind);
        }
        if game.rules().moves.is_some() && !is_crowded(game) {
            timing_ring(canvas, game, seat, behind);
        }
    }
}

/// In a finale, what is left smoulders.
fn last_bricks(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    let colour = SMASH.faded(0.7 + 0.25 * (vfx.time() * 5.0).sin());
    for (rect, ..) in game.bricks().iter().filter(|(_, block, _)| block.brick.must_break()) {
        canvas.outline(grown(in_pixels(rect), 2.0), 5.0, 1.4, colour);
    }
}

fn serve_line(canvas: &mut Canvas, ball: &Ball, vfx: &Vfx, behind: f32) {
    let (from, way) = (place(ball, behind).center(), way_ahead(ball));
    let colour = canvas.look.accent().paler(0.5);
    let half = in_pixels(ball.rect).w / 2.0;
    let banked = |at: Vec2| vec2(2.0 * at.x.clamp(half, FIELD_SIZE.x - half) - at.x, at.y);
    for dot in 0..5 {
        let along = (dot as f32 + (vfx.time() * 2.0).fract()) / 5.0;
        let at = from + way * (10.0 + along * (SERVE_LINE - 14.0));
        canvas.dot(banked(at), 3.2, colour.faded(0.9 * (along * 5.0).min(1.0)));
    }
    let straight = from + way * (SERVE_LINE + 4.0);
    let (tip, way) =
        (banked(straight), if banked(straight) == straight { way } else { vec2(-way.x, way.y) });
    for side in [way.perp(), -way.perp()] {
        canvas.line(tip, tip - way * 7.0 + side * 5.0, 2.0, colour);
    }
}

/// A ring that closes on the next ball to land, just as it does.
fn timing_ring(canvas: &mut Canvas, game: &Game, seat: usize, behind: f32) {
    let (player, end) = (&game.players()[seat], game.players()[seat].end());
    let to_go = |ball: &Ball| PADDLE_TOP - end.mirror(ball.rect).bottom();
    let falling = game.balls().iter().filter(|ball| {
        ball.heading.is_toward(end) && to_go(ball) >= 0 && game.seat_near(ball.rect) == seat
    });
    let steps_left =
        |ball: &Ball| to_go(ball) as f32 / game.motion_of(ball).dy.abs() as f32 + behind;
    let next = falling
        .map(|ball| (steps_left(ball) / RING_STEPS, ball))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((open, ball)) = next.filter(|&(open, _)| open < 1.0) else { return };
    let colour = match player.moves.swing {
        Swing::Locked(_) | Swing::Drained => canvas.look.quiet().faded(0.4),
        _ => SMASH.paler(0.1 + 0.45 * (1.0 - open).powi(4)),
    };
    let rect = place(ball, behind);
    let size = Vec2::splat(rect.w * 1.5 + 2.0 * RING_REACH * open);
    let sprite = canvas.sprite(Art::Circle, Vec2::splat(48.0));
    canvas.stretch(sprite, centred(rect.center(), size), colour.faded((1.0 - open) * 2.2));
}

/// The column that balls bend toward, the pull on each, and the way that each will go.
fn swerve(canvas: &mut Canvas, game: &Game, seat: usize, vfx: &Vfx, behind: f32) {
    let player = &game.players()[seat];
    let is_bent = |ball: &&Ball| ball.owner() == seat && !ball.heading.is_toward(player.end());
    let (paddle, reach) = (paddle_rect(player, behind), in_pixels(player.strike_column()).h);
    let foot = paddle.center() + inward(paddle.center()) * paddle.h / 2.0;
    canvas.ribbon(foot, foot + inward(foot) * reach, 34.0, SWERVE.light(0.14));
    canvas.glow(foot, vec2(paddle.w * 1.4, 44.0), SWERVE.light(0.6));
    for ball in game.balls().iter().filter(is_bent).take(TETHERS) {
        let from = place(ball, behind).center();
        let gap = foot.x - from.x;
        // Chevrons drift from the ball to the column.
        for chevron in 0..(gap.abs() / 16.0).min(8.0) as u32 {
            let way = gap.signum();
            let at = from
                + Vec2::X * way * 16.0 * (chevron as f32 + 0.5 + (vfx.time() * 6.0).fract() * 0.5);
            for side in [-4.0, 4.0] {
                canvas.line(
                    at,
                    at + vec2(-4.0 * way, side),
                    1.5,
                    SWERVE.faded(0.7 - 0.07 * chevron as f32),
                );
            }
        }
    }
    if !is_crowded(game) {
        foresee(game, SWERVE_LINE, |future| {
            let ahead = future.steps() - game.steps();
            let rising = future.balls().iter().filter(is_bent);
            for ball in rising.filter(|_| ahead.is_multiple_of(3)) {
                let colour = SWERVE.paler(0.5).faded(1.3 - ahead as f32 / SWERVE_LINE as f32);
                canvas.dot(in_pixels(ball.rect).center(), 3.6, colour);
            }
            true
        });
    }
}
