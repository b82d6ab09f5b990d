//! Drawing the paddle, which also shows the meter and the state of the smash, and its line of fire.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{BAD, GOLD, PLAYER_COLOURS, SMASH, SWERVE, brick_colour};
use super::craft::{Craft, Hull, paddle_picture};
use super::figure::mirrored;
use super::{Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, centred, grown, in_pixels, inward};
use crate::game::{FULL_METER, Game, Phase, Player, Presence, Style, Swing};
use crate::level::{Brick, Effect};

const STRIKE_CHEVRONS: u32 = 9;

pub(super) fn paddle_rect(player: &Player, step_lag: f32) -> Rect {
    let now = in_pixels(player.paddle.rect);
    let before = in_pixels(player.paddle.before);
    Rect {
        x: now.x + (before.x - now.x) * step_lag,
        w: now.w + (before.w - now.w) * step_lag,
        ..now
    }
}

/// If the player can strike, draws the line of fire and outlines the bricks that it would hit.
pub(super) fn draw_strike_preview(
    canvas: &mut Canvas,
    game: &Game,
    player: &Player,
    vfx: &Vfx,
    step_lag: f32,
) {
    if !player.can_strike() || game.phase() != Phase::Play {
        return;
    }
    let column = player.strike_column();
    let middle = paddle_rect(player, step_lag).center().x;
    let beam =
        in_pixels(column).offset(vec2(middle - in_pixels(player.paddle.rect).center().x, 0.0));
    let [top, bottom] = [beam.y, beam.bottom()].map(|y| vec2(middle, y));
    canvas.ribbon(top, bottom, 1.5 * beam.w, GOLD.additive(0.22));
    // Chevrons run along the beam, away from the paddle.
    let backward = player.end().sign() as f32;
    for chevron in 0..STRIKE_CHEVRONS {
        let start = beam.h * chevron as f32 / STRIKE_CHEVRONS as f32;
        let tip = top + Vec2::Y * (start - vfx.time() * 90.0 * backward).rem_euclid(beam.h);
        for side in [-5.0, 5.0] {
            canvas.line(tip, tip + vec2(side, 6.0 * backward), 2.0, GOLD.faded(0.7));
        }
    }
    for (rect, ..) in game
        .bricks()
        .iter()
        .filter(|(rect, live_brick, _)| live_brick.brick.must_break() && rect.intrudes(column))
    {
        canvas.outline(grown(in_pixels(rect), 1.5), 5.0, 1.6, GOLD);
    }
}

pub(super) fn draw_paddle(canvas: &mut Canvas, game: &Game, seat: usize, vfx: &Vfx, step_lag: f32) {
    let player = &game.players()[seat];
    let rect = paddle_rect(player, step_lag);
    if canvas.style.game_style == Style::Classic {
        return canvas.fill(rect, Rgba::hex(0x2f8fd8));
    }
    let rect = rect.offset(-inward(rect.center()) * vfx.recoil(seat));
    let front_y = rect.center().y + inward(rect.center()).y * rect.h / 2.0;
    let has_effect = |effect| player.effects.is_on(effect);
    let light_colour = if player.can_strike() {
        GOLD
    } else if game.rules().moves.is_some() {
        SWERVE
    } else {
        canvas.style.accent()
    };
    let body = match player.paddle.presence {
        Presence::Solid if has_effect(Effect::Frozen) => Rgba::hex(0x7fb8ff),
        Presence::Solid if matches!(player.moves.swing, Swing::Locked(_) | Swing::Drained) => {
            Rgba::WHITE.with_brightness(0.72)
        }
        Presence::Solid => Rgba::WHITE.mix(BAD, vfx.life_lost_pulse()),
        Presence::Vanished | Presence::Absent => Rgba::WHITE.faded(0.14),
    };
    canvas.tinted(body, |canvas| {
        canvas.glow(
            rect.center() + vec2(0.0, 4.0),
            vec2(rect.w + 36.0, 40.0),
            light_colour.additive(0.3 + vfx.recoil(seat).abs() * 0.08),
        );
        if has_effect(Effect::Gun) {
            canvas.rounded(centred(vec2(rect.center().x, front_y), vec2(8.0, 12.0)), 2.0, GOLD);
        }
        let charge =
            game.rules().moves.map_or(1.0, |_| player.moves.meter as f32 / FULL_METER as f32);
        let craft = Craft {
            hull: Hull::of(game),
            rect,
            colour: if game.players().len() > 1 { PLAYER_COLOURS[seat] } else { Rgba::WHITE },
            light: light_colour,
            charge,
            speed: in_pixels(player.paddle.rect).center().x
                - in_pixels(player.paddle.before).center().x,
            boost: vfx.swing_pulse(seat),
        };
        // Before the serve, the flames would cover the hint below the paddle.
        if game.phase() != Phase::Serve && !has_effect(Effect::Frozen) {
            craft.draw_exhaust(canvas, vfx.time());
        }
        craft.draw(canvas);
        if seat > 0 {
            draw_stripes(canvas, grown(rect, -3.0), Rgba::BLACK.faded(0.45));
        }
        if has_effect(Effect::Frozen) {
            draw_ice(canvas, rect);
        }
        if matches!(player.moves.swing, Swing::Open(_) | Swing::Landed(_)) {
            let (left, right) = (vec2(rect.x + 3.0, front_y), vec2(rect.right() - 3.0, front_y));
            canvas.streak(left, right, 20.0, SMASH.additive(0.9));
            canvas.line(left, right, 3.0, SMASH.paler(0.5));
        }
        let flash = vfx.paddle_hit_pulse(seat);
        if flash > 0.0 {
            let (left, right) = (vec2(rect.x + 4.0, front_y), vec2(rect.right() - 4.0, front_y));
            canvas.streak(left, right, 8.0 + 16.0 * flash, light_colour.additive(1.2 * flash));
            canvas.line(left, right, 2.6, light_colour.paler(0.85).faded(1.6 * flash));
        }
        if has_effect(Effect::Webbed) {
            for x in [0.2, 0.5, 0.8] {
                let at = vec2(rect.x + rect.w * x, rect.center().y);
                canvas.art(Art::Figure("web", 0), centred(at, vec2(26.0, 26.0)), Rgba::WHITE);
            }
        }
        if has_effect(Effect::Sticky) {
            canvas.rounded(
                Rect::new(rect.x + 3.0, front_y - 2.2, rect.w - 6.0, 4.5),
                2.2,
                brick_colour(Brick::Healing(1)),
            );
        }
    });
}

/// Draws a row of ice crystals over a frozen paddle.
fn draw_ice(canvas: &mut Canvas, paddle: Rect) {
    let size = vec2(1.5, 1.7) * paddle.h;
    let sprite = canvas.sprite(Art::Figure("ice", 0), size);
    let count = (paddle.w / size.x).round().max(1.0);
    for index in 0..count as u32 {
        let x = paddle.x + paddle.w * (index as f32 + 0.5) / count;
        let area = centred(
            vec2(x, paddle.center().y + 0.2 * paddle.h),
            size.with_x(paddle.w / count + 3.0),
        );
        let area = if index % 2 == 0 { area } else { mirrored(area) };
        canvas.stretch(sprite, area, Rgba::WHITE.faded(0.7));
    }
}

/// Draws the stripes that identify the second player.
fn draw_stripes(canvas: &mut Canvas, rect: Rect, colour: Rgba) {
    let count = ((rect.w - rect.h) / 11.0).max(1.0) as u32;
    for stripe in 0..count {
        let at = rect.center() + vec2(11.0 * (stripe as f32 - (count - 1) as f32 / 2.0), 0.0);
        let half = vec2(0.2, -0.4) * rect.h;
        canvas.line(at - half, at + half, 4.0, colour);
    }
}

/// Draws a small paddle that shows which player a name or number belongs to.
/// Returns its width, including a gap after it.
pub fn badge(canvas: &mut Canvas, seat: usize, left: Vec2) -> f32 {
    let rect = Rect::new(left.x, left.y - 6.0, 44.0, 12.0);
    canvas.tinted(PLAYER_COLOURS[seat], |canvas| paddle_picture(canvas, "", rect));
    if seat > 0 {
        draw_stripes(canvas, grown(rect, -2.0), Rgba::BLACK.faded(0.45));
    }
    rect.w + 8.0
}

/// Draws each player's name behind their paddle.
pub fn name_tags(canvas: &mut Canvas, game: &Game, names: &[String], step_lag: f32) {
    for (seat, (player, name)) in game.players().iter().zip(names).enumerate() {
        let rect = paddle_rect(player, step_lag);
        let style = TextStyle::bold(11.0).colour(PLAYER_COLOURS[seat]).centred().unsnapped();
        let reach = canvas.measure(name, style) / 2.0 + 2.0;
        let at = rect.center() - inward(rect.center()) * 20.0;
        canvas.text(name, vec2(at.x.max(reach).min(FIELD_SIZE.x - reach), at.y), style);
    }
}
