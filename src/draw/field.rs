//! The field, from back to front. All here is in field pixels.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::{balls, crowd, is_crowded};
use super::bricks::bricks;
use super::theme::{BAD, GOLD, GOOD, bonus_colour, brick_colour};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, View, centred, grown, in_pixels,
    motion_in_pixels,
};
use crate::game::units::seconds;
use crate::game::{Game, Player, Presence, Shot, Style};
use crate::level::{Bonus, Brick, Effect};

/// Draws the game as it was `behind` of a step ago, which makes motion smooth at any frame rate.
pub fn field(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    let view = canvas.view;
    let shaken = View { origin: view.origin + (vfx.shake() * view.scale).round(), ..view };
    canvas.within(shaken, |canvas| {
        walls(canvas);
        floor(canvas, game);
        vfx.draw_under(canvas);
        bricks(canvas, game, vfx, behind);
        game.players().iter().for_each(|player| strike_sight(canvas, game, player, vfx, behind));
        vfx.draw_over(canvas);
        // Nothing ever hides a ball, unless there are so many that they would hide all else.
        let crowded = is_crowded(game);
        if crowded {
            crowd(canvas, game, behind);
        }
        falling_bonuses(canvas, game, behind);
        shots(canvas, game, behind);
        game.players().iter().for_each(|player| paddle(canvas, player, vfx, behind));
        if !crowded {
            balls(canvas, game, vfx, behind);
        }
    });
}

pub fn walls(canvas: &mut Canvas) {
    let (accent, Vec2 { x: w, y: h }) = (canvas.look.accent(), FIELD_SIZE);
    let (thick, foot) =
        if canvas.look.style == Style::Classic { (8.0, accent) } else { (2.0, accent.faded(0.12)) };
    for x in [-thick, w] {
        canvas.gradient(Rect::new(x, 0.0, thick, h), accent, foot);
    }
    canvas.fill(Rect::new(-thick, -thick, w + 2.0 * thick, thick), accent);
    if !canvas.look.is_stark() {
        canvas.gradient(Rect::new(0.0, 0.0, w, 9.0), accent.light(0.14), accent.light(0.0));
    }
}

pub fn bonus(canvas: &mut Canvas, bonus: Bonus, rect: Rect) {
    let sprite = canvas.sprite(Art::Bonus(bonus), rect.size());
    canvas.stretch(sprite, rect, Rgba::WHITE);
    if let Bonus::Points(points) = bonus {
        let label = if points < 1000 { points.to_string() } else { format!("{}K", points / 1000) };
        // A swell, however slight, lets text move by parts of a pixel with its pill.
        canvas.text(
            &label,
            rect.center(),
            TextStyle::bold(rect.h * 0.58).colour(GOLD.paler(0.5)).centred().swollen(0.999),
        );
    }
}

fn falling_bonuses(canvas: &mut Canvas, game: &Game, behind: f32) {
    for falling in game.falling() {
        let rect = in_pixels(falling.rect).offset(-motion_in_pixels(falling.motion) * behind);
        canvas.tinted(Rgba::WHITE.faded((FIELD_SIZE.y - rect.y - 8.0) / rect.h), |canvas| {
            canvas.glow(rect.center(), rect.size() + 30.0, bonus_colour(falling.bonus).light(0.3));
            bonus(canvas, falling.bonus, rect);
        });
    }
}

fn shots(canvas: &mut Canvas, game: &Game, behind: f32) {
    for shot in game.shots() {
        let rect = in_pixels(shot.rect).offset(-motion_in_pixels(Shot::MOTION) * behind);
        canvas.glow(rect.center(), vec2(16.0, 30.0), GOLD.light(0.6));
        canvas.rounded(rect, 2.0, GOLD.paler(0.6));
    }
}

fn floor(canvas: &mut Canvas, game: &Game) {
    // It fades through its last seconds, as a warning.
    let left = game.players().iter().map(|player| player.effects.left(Effect::Floor)).max();
    let strength = (left.unwrap_or(0) as f32 / seconds(2) as f32).min(1.0);
    if strength > 0.0 {
        canvas.gradient(
            Rect::new(0.0, FIELD_SIZE.y - 16.0, FIELD_SIZE.x, 16.0),
            GOOD.light(0.0),
            GOOD.light(0.35 * strength),
        );
        canvas.fill(
            Rect::new(0.0, FIELD_SIZE.y, FIELD_SIZE.x, 3.0),
            GOOD.faded(0.3 + 0.7 * strength),
        );
    }
}

fn paddle_rect(player: &Player, behind: f32) -> Rect {
    let (now, before) = (in_pixels(player.paddle.rect), in_pixels(player.paddle.before));
    Rect { x: now.x + (before.x - now.x) * behind, w: now.w + (before.w - now.w) * behind, ..now }
}

/// With a strike in hand: its line of fire, and what it would hit.
fn strike_sight(canvas: &mut Canvas, game: &Game, player: &Player, vfx: &Vfx, behind: f32) {
    if player.strikes == 0 {
        return;
    }
    let column = player.strike_column();
    let middle = paddle_rect(player, behind).center().x;
    let beam =
        in_pixels(column).offset(vec2(middle - in_pixels(player.paddle.rect).center().x, 0.0));
    canvas.gradient(beam, GOLD.light(0.04), GOLD.light(0.16));
    for dash in 0..20 {
        let y = (dash as f32 * 21.0 - vfx.time() * 60.0).rem_euclid(beam.h - 8.0);
        canvas.fill(Rect::new(middle - 0.75, y, 1.5, 8.0), GOLD.faded(0.7));
    }
    for (rect, ..) in game
        .bricks()
        .iter()
        .filter(|(rect, block, _)| block.brick.must_break() && rect.intrudes(column))
    {
        canvas.outline(grown(in_pixels(rect), 1.5), 5.0, 1.6, GOLD);
    }
}

fn paddle(canvas: &mut Canvas, player: &Player, vfx: &Vfx, behind: f32) {
    let rect = paddle_rect(player, behind);
    if canvas.look.style == Style::Classic {
        return canvas.fill(rect, Rgba::hex(0x2f8fd8));
    }
    let rect = rect.offset(vec2(0.0, vfx.recoil()));
    let on = |effect| player.effects.is_on(effect);
    let lamp = if player.strikes > 0 { GOLD } else { canvas.look.accent() };
    let body = match player.paddle.presence {
        Presence::Solid if on(Effect::Frozen) => Rgba::hex(0x7fb8ff),
        Presence::Solid => Rgba::WHITE.mix(BAD, vfx.grief()),
        Presence::Vanished | Presence::Absent => Rgba::WHITE.faded(0.14),
    };
    canvas.tinted(body, |canvas| {
        canvas.glow(
            rect.center() + vec2(0.0, 4.0),
            vec2(rect.w * 1.5 + 30.0, 52.0),
            lamp.light(0.3 + vfx.recoil() * 0.08),
        );
        if on(Effect::Gun) {
            canvas.rounded(centred(vec2(rect.center().x, rect.y), vec2(8.0, 12.0)), 2.0, GOLD);
        }
        // The ends keep their shape, and the middle stretches.
        let sprite = canvas.sprite(Art::Paddle, vec2(3.0 * rect.h, rect.h));
        let end = rect.h.min(rect.w / 2.0);
        for (third, (x, w)) in
            [(rect.x, end), (rect.x + end, rect.w - 2.0 * end), (rect.right() - end, end)]
                .into_iter()
                .enumerate()
        {
            let mut slice = sprite;
            slice.uv = Rect {
                x: sprite.uv.x + sprite.uv.w * third as f32 / 3.0,
                w: sprite.uv.w / 3.0,
                ..sprite.uv
            };
            canvas.stretch(slice, Rect { x, w, ..rect }, Rgba::WHITE);
        }
        let (left, right) =
            (vec2(rect.x + 9.0, rect.center().y), vec2(rect.right() - 9.0, rect.center().y));
        canvas.line(left, right, 3.2, lamp.paler(0.2));
        canvas.streak(left, right, 12.0, lamp.light(0.5));
        let flash = vfx.paddle_flash();
        if flash > 0.0 {
            let (left, right) = (vec2(rect.x + 4.0, rect.y), vec2(rect.right() - 4.0, rect.y));
            canvas.streak(left, right, 8.0 + 16.0 * flash, lamp.light(1.2 * flash));
            canvas.line(left, right, 2.6, lamp.paler(0.85).faded(1.6 * flash));
        }
        if on(Effect::Sticky) {
            canvas.rounded(
                Rect::new(rect.x + 3.0, rect.y - 1.0, rect.w - 6.0, 4.5),
                2.2,
                brick_colour(Brick::Healing(1)),
            );
        }
    });
}
