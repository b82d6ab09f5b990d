//! The field, from back to front. All here is in field pixels.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::{balls, crowd, is_crowded};
use super::bricks::bricks;
use super::colours::{GOLD, GOOD, SEATS, bonus_colour};
use super::paddle::{paddle, strike_sight};
use super::{Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, View, in_pixels, motion_in_pixels};
use super::{foes, moves};
use crate::game::units::seconds;
use crate::game::{End, Game, Style};
use crate::level::Bonus;
use crate::theme::Frame;

const FRAME_PIECE: Vec2 = vec2(24.0, 12.0);

/// Draws the game as it was `behind` of a step ago, which makes motion smooth at any frame rate.
pub fn field(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    let view = canvas.view;
    let shaken = View { origin: view.origin + (vfx.shake() * view.scale).round(), ..view };
    canvas.within(shaken, |canvas| {
        if game.is_versus() {
            court(canvas)
        } else {
            walls(canvas)
        }
        [End::Bottom, End::Top].into_iter().for_each(|end| floor(canvas, game, end));
        vfx.draw_under(canvas);
        bricks(canvas, game, vfx, behind);
        foes::target(canvas, game, vfx);
        foes::enemies(canvas, game, vfx, behind);
        game.players().iter().for_each(|player| strike_sight(canvas, game, player, vfx, behind));
        vfx.draw_over(canvas);
        // Nothing ever hides a ball, unless there are so many that they would hide all else.
        let crowded = is_crowded(game);
        if crowded {
            crowd(canvas, game, behind);
        }
        falling_bonuses(canvas, game, behind);
        bullets(canvas, game, behind);

        (0..game.players().len()).for_each(|seat| paddle(canvas, game, seat, vfx, behind));
        foes::hazards(canvas, game, vfx, behind);
        moves::cues(canvas, game, vfx, behind);
        if !crowded {
            balls(canvas, game, vfx, behind);
        }
    });
}

pub fn walls(canvas: &mut Canvas) {
    let (accent, Vec2 { x: w, y: h }) = (canvas.look.accent(), FIELD_SIZE);
    let (thick, foot) =
        if canvas.look.style == Style::Classic { (8.0, accent) } else { (2.0, accent.faded(0.12)) };
    if !canvas.look.is_stark() && canvas.look.frame != Frame::Line {
        frame(canvas);
    }
    for x in [-thick, w] {
        canvas.gradient(Rect::new(x, 0.0, thick, h), accent, foot);
    }
    canvas.fill(Rect::new(-thick, -thick, w + 2.0 * thick, thick), accent);
    if !canvas.look.is_stark() {
        canvas.gradient(Rect::new(0.0, 0.0, w, 9.0), accent.light(0.14), accent.light(0.0));
    }
}

/// The theme's frame, in pieces up the left wall, along the top and down the right.
fn frame(canvas: &mut Canvas) {
    let (accent, Vec2 { x: w, y: h }) = (canvas.look.accent(), FIELD_SIZE);
    let sprite = canvas.sprite(Art::Frame(canvas.look.frame), FRAME_PIECE);
    let (out, down) = (FRAME_PIECE.y / 2.0 + 1.0, vec2(0.0, h));
    let corners = [
        vec2(-out, 0.0) + down,
        vec2(-out, 0.0),
        vec2(-2.0 * out, -out),
        vec2(w + 2.0 * out, -out),
        vec2(w + out, 0.0),
        vec2(w + out, 0.0) + down,
    ];
    for side in corners.chunks(2) {
        let pieces = (side[0].distance(side[1]) / FRAME_PIECE.x).round();
        let piece = (side[1] - side[0]) / pieces;
        for at in (0..pieces as u32).map(|index| side[0] + piece * (index as f32 + 0.5)) {
            canvas.turn(sprite, at, piece / 2.0, FRAME_PIECE.y, accent.paler(0.15));
        }
    }
}

/// The walls of a match, which is open at both ends.
fn court(canvas: &mut Canvas) {
    let (Vec2 { x: w, y: h }, accent) = (FIELD_SIZE, canvas.look.accent());
    for x in [-3.0, w] {
        canvas.gradient(Rect::new(x, 0.0, 3.0, h / 2.0), SEATS[1], accent);
        canvas.gradient(Rect::new(x, h / 2.0, 3.0, h / 2.0), accent, SEATS[0]);
    }
    for dash in 0..(w / 20.0) as usize {
        for (y, colour) in
            [(h, SEATS[0].faded(0.5)), (h / 2.0, accent.faded(0.2)), (0.0, SEATS[1].faded(0.5))]
        {
            canvas.fill(Rect::new(dash as f32 * 20.0 + 5.0, y - 0.75, 10.0, 1.5), colour);
        }
    }
}

pub fn bonus(canvas: &mut Canvas, bonus: Bonus, rect: Rect) {
    let sprite = canvas.sprite(Art::Bonus(bonus), rect.size());
    canvas.stretch(sprite, rect, Rgba::WHITE);
    if let Bonus::Points(points) = bonus {
        let label = if points < 1000 { points.to_string() } else { format!("{}K", points / 1000) };
        let style = TextStyle::bold(rect.h * 0.58).colour(GOLD.lit(0.12)).centred().gliding();
        canvas.text(&label, rect.center(), style);
    }
}

fn falling_bonuses(canvas: &mut Canvas, game: &Game, behind: f32) {
    for falling in game.falling() {
        let rect = in_pixels(falling.rect).offset(-motion_in_pixels(falling.motion) * behind);
        let to_edge = if falling.motion.dy > 0 { FIELD_SIZE.y - rect.y } else { rect.bottom() };
        canvas.tinted(Rgba::WHITE.faded((to_edge - 8.0) / rect.h), |canvas| {
            canvas.glow(rect.center(), rect.size() + 30.0, bonus_colour(falling.bonus).light(0.3));
            bonus(canvas, falling.bonus, rect);
        });
    }
}

fn bullets(canvas: &mut Canvas, game: &Game, behind: f32) {
    for bullet in game.bullets() {
        let rect = in_pixels(bullet.rect)
            .offset(-motion_in_pixels(game.motion_of_bullet(bullet)) * behind);
        canvas.glow(rect.center(), vec2(16.0, 30.0), GOLD.light(0.6));
        canvas.rounded(rect, 2.0, GOLD.paler(0.6));
    }
}

/// The net that keeps balls from falling. Its bright line shortens through its last seconds.
fn floor(canvas: &mut Canvas, game: &Game, end: End) {
    const MESH: f32 = 14.0;
    let strength = (game.floor_left(end) as f32 / seconds(3) as f32).min(1.0);
    if strength == 0.0 {
        return;
    }
    let (w, out) = (FIELD_SIZE.x, end.sign() as f32);
    let (y, glow) = (FIELD_SIZE.y * (1.0 + out) / 2.0, |way: f32| GOOD.light(0.3 * strength * way));
    canvas.gradient(Rect::new(0.0, y - 9.0 * (1.0 + out), w, 18.0), glow(-out), glow(out));
    for knot in 0..(w / MESH) as usize {
        let (x, colour) = (knot as f32 * MESH, GOOD.faded(0.1 + 0.45 * strength));
        canvas.line(vec2(x, y), vec2(x + MESH / 2.0, y + 7.0 * out), 1.0, colour);
        canvas.line(vec2(x + MESH, y), vec2(x + MESH / 2.0, y + 7.0 * out), 1.0, colour);
    }
    canvas.fill(Rect::new(0.0, y + out - 1.0, w, 2.0), GOOD.faded(0.35));
    canvas.fill(Rect::new(w * (1.0 - strength) / 2.0, y + out - 1.0, w * strength, 2.0), GOOD);
}
