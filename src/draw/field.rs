//! Drawing the field, from back to front. All coordinates here are in field pixels.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::draw_balls;
use super::bricks::draw_bricks;
use super::colours::{GOLD, GOOD, PLAYER_COLOURS, bonus_colour};
use super::crowd::{draw_crowd, is_crowded};
use super::paddle::{draw_paddle, draw_strike_preview};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, View, enemies, festivity, goal, guardian,
    in_pixels, motion_in_pixels, moves, voyage,
};
use crate::game::units::seconds;
use crate::game::{End, Game, Style};
use crate::level::Bonus;
use crate::level::theme::Frame;

const FRAME_TILE_SIZE: Vec2 = vec2(24.0, 12.0);
/// How far the frame reaches outside the field.
pub(super) const FRAME_WIDTH: f32 = FRAME_TILE_SIZE.y + 2.0;

/// Draws the game as it was `step_lag` steps ago, from 0 to 1. This interpolation makes motion
/// smooth at any frame rate.
pub fn field(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    let view = canvas.view;
    let shaken = View { origin: view.origin + (vfx.shake() * view.scale).round(), ..view };
    canvas.within(shaken, |canvas| {
        canvas.unfiltered(if game.is_versus() { draw_versus_walls } else { walls });
        if game.level().is_bonus {
            festivity::draw_marquee(canvas, vfx);
        }
        for end in [End::Bottom, End::Top] {
            draw_floor(canvas, game, end);
        }
        voyage::draw_danger_line(canvas, game);
        vfx.draw_under(canvas);
        // Balls are normally drawn last, so that nothing hides them. A crowd is drawn first,
        // because it would hide everything else.
        let crowded = is_crowded(game);
        if crowded {
            draw_crowd(canvas, game, vfx, step_lag);
        }
        draw_bricks(canvas, game, vfx, step_lag);
        voyage::draw_statuses(canvas, game);
        guardian::parts::draw(canvas, game, vfx, step_lag);
        goal::draw_countdown(canvas, game);
        goal::draw_targets(canvas, game, vfx);
        enemies::draw_enemies(canvas, game, vfx, step_lag);
        for player in game.players() {
            draw_strike_preview(canvas, game, player, vfx, step_lag);
        }
        vfx.draw_over(canvas, game);
        voyage::draw_helpers(canvas, game, step_lag);
        draw_falling_bonuses(canvas, game, step_lag);
        draw_bullets(canvas, game, step_lag);

        enemies::draw_landing_markers(canvas, game);
        for seat in 0..game.players().len() {
            draw_paddle(canvas, game, seat, vfx, step_lag);
        }
        enemies::draw_hazards(canvas, game, vfx, step_lag);
        moves::draw_cues(canvas, game, vfx, step_lag);
        if !crowded {
            draw_balls(canvas, game, vfx, step_lag);
        }
    });
}

pub fn walls(canvas: &mut Canvas) {
    let accent = canvas.style.accent();
    let Vec2 { x: w, y: h } = FIELD_SIZE;
    let (thickness, bottom_colour) = if canvas.style.game_style == Style::Classic {
        (8.0, accent)
    } else {
        (2.0, accent.faded(0.12))
    };
    draw_frame(canvas, true);
    for x in [-thickness, w] {
        canvas.gradient(Rect::new(x, 0.0, thickness, h), accent, bottom_colour);
    }
    canvas.fill(Rect::new(-thickness, -thickness, w + 2.0 * thickness, thickness), accent);
    if !canvas.style.has_black_backdrop() {
        canvas.gradient(Rect::new(0.0, 0.0, w, 9.0), accent.additive(0.14), accent.additive(0.0));
    }
}

/// Draws the theme's frame in tiles: up the left wall, along the top and down the right wall.
fn draw_frame(canvas: &mut Canvas, has_top: bool) {
    if canvas.style.has_black_backdrop() || canvas.style.frame == Frame::Line {
        return;
    }
    let accent = canvas.style.accent();
    let Vec2 { x: w, y: h } = FIELD_SIZE;
    let sprite = canvas.sprite(Art::Frame(canvas.style.frame), FRAME_TILE_SIZE);
    let outward = FRAME_WIDTH / 2.0;
    let down = vec2(0.0, h);
    let corners = [
        vec2(-outward, 0.0) + down,
        vec2(-outward, 0.0),
        vec2(-2.0 * outward, -outward),
        vec2(w + 2.0 * outward, -outward),
        vec2(w + outward, 0.0),
        vec2(w + outward, 0.0) + down,
    ];
    for side in corners.chunks(2).step_by(if has_top { 1 } else { 2 }) {
        let pieces = (side[0].distance(side[1]) / FRAME_TILE_SIZE.x).round();
        let piece = (side[1] - side[0]) / pieces;
        for at in (0..pieces as u32).map(|index| side[0] + piece * (index as f32 + 0.5)) {
            canvas.draw_rotated(sprite, at, piece / 2.0, FRAME_TILE_SIZE.y, accent.paler(0.15));
        }
    }
}

/// Draws the walls of a versus match, where the field is open at both ends.
fn draw_versus_walls(canvas: &mut Canvas) {
    let Vec2 { x: w, y: h } = FIELD_SIZE;
    let accent = canvas.style.accent();
    draw_frame(canvas, false);
    for x in [-3.0, w] {
        canvas.gradient(Rect::new(x, 0.0, 3.0, h / 2.0), PLAYER_COLOURS[1], accent);
        canvas.gradient(Rect::new(x, h / 2.0, 3.0, h / 2.0), accent, PLAYER_COLOURS[0]);
    }
    for dash in 0..(w / 20.0) as usize {
        let rows = [
            (h, PLAYER_COLOURS[0].faded(0.5)),
            (h / 2.0, accent.faded(0.2)),
            (0.0, PLAYER_COLOURS[1].faded(0.5)),
        ];
        for (y, colour) in rows {
            canvas.fill(Rect::new(dash as f32 * 20.0 + 5.0, y - 0.75, 10.0, 1.5), colour);
        }
    }
}

pub fn bonus(canvas: &mut Canvas, bonus: Bonus, rect: Rect) {
    let sprite = canvas.sprite(Art::Bonus(bonus), rect.size());
    canvas.stretch(sprite, rect, Rgba::WHITE);
    if let Bonus::Points(points) = bonus {
        let label = if points < 1000 { points.to_string() } else { format!("{}K", points / 1000) };
        let style =
            TextStyle::bold(rect.h * 0.58).colour(GOLD.with_brightness(0.12)).centred().unsnapped();
        canvas.text(&label, rect.center(), style);
    }
}

fn draw_falling_bonuses(canvas: &mut Canvas, game: &Game, step_lag: f32) {
    for falling in game.pickups() {
        let rect = in_pixels(falling.rect).offset(-motion_in_pixels(falling.motion) * step_lag);
        let to_edge = if falling.motion.dy > 0 { FIELD_SIZE.y - rect.y } else { rect.bottom() };
        canvas.tinted(Rgba::WHITE.faded((to_edge - 8.0) / rect.h), |canvas| {
            canvas.glow(
                rect.center(),
                rect.size() + 30.0,
                bonus_colour(falling.bonus).additive(0.3),
            );
            bonus(canvas, falling.bonus, rect);
        });
    }
}

fn draw_bullets(canvas: &mut Canvas, game: &Game, step_lag: f32) {
    for bullet in game.bullets() {
        let rect = in_pixels(bullet.rect)
            .offset(-motion_in_pixels(game.motion_of_bullet(bullet)) * step_lag);
        canvas.glow(rect.center(), vec2(16.0, 30.0), GOLD.additive(0.6));
        canvas.rounded(rect, 2.0, GOLD.paler(0.6));
    }
}

/// Draws the net that keeps balls from falling. Its bright line shrinks during its last seconds.
fn draw_floor(canvas: &mut Canvas, game: &Game, end: End) {
    const MESH_WIDTH: f32 = 14.0;
    let strength = (game.floor_left(end) as f32 / seconds(3) as f32).min(1.0);
    if strength == 0.0 {
        return;
    }
    let w = FIELD_SIZE.x;
    let outward = end.sign() as f32;
    let y = FIELD_SIZE.y * (1.0 + outward) / 2.0;
    let glow = |direction: f32| GOOD.additive(0.3 * strength * direction);
    canvas.gradient(
        Rect::new(0.0, y - 9.0 * (1.0 + outward), w, 18.0),
        glow(-outward),
        glow(outward),
    );
    for knot in 0..(w / MESH_WIDTH) as usize {
        let x = knot as f32 * MESH_WIDTH;
        let colour = GOOD.faded(0.1 + 0.45 * strength);
        canvas.line(vec2(x, y), vec2(x + MESH_WIDTH / 2.0, y + 7.0 * outward), 1.0, colour);
        canvas.line(
            vec2(x + MESH_WIDTH, y),
            vec2(x + MESH_WIDTH / 2.0, y + 7.0 * outward),
            1.0,
            colour,
        );
    }
    canvas.fill(Rect::new(0.0, y + outward - 1.0, w, 2.0), GOOD.faded(0.35));
    canvas.fill(Rect::new(w * (1.0 - strength) / 2.0, y + outward - 1.0, w * strength, 2.0), GOOD);
}
