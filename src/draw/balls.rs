//! Drawing a few balls, each with a glow. `crowd.rs` draws them when there are many.

use macroquad::math::{Rect, Vec2, vec2};

use super::art::UpgradeIcon;
use super::colours::{ENERGY, GOLD, PLAYER_COLOURS, SMASH, SWERVE};
use super::{Art, Canvas, Rgba, Vfx, centred, grown, in_pixels, motion_in_pixels, voyage};
use crate::game::units::UNITS_PER_PIXEL;
use crate::game::{Ball, Game, Phase, Style};
use crate::level::Effect;

/// A ball that is narrower than this, in field pixels, has a ring around it during a serve.
const MIN_SIZE_WITHOUT_RING: f32 = 8.0;

/// Returns the vector from a ball to its position one step ago, in field pixels.
pub(super) fn offset_to_previous(ball: &Ball) -> Vec2 {
    vec2((ball.before.0 - ball.rect.x) as f32, (ball.before.1 - ball.rect.y) as f32)
        / UNITS_PER_PIXEL as f32
}

/// Returns the unit vector of a ball's heading.
pub(super) fn heading_vector(ball: &Ball) -> Vec2 {
    motion_in_pixels(ball.heading.motion(1000)).normalize_or_zero()
}

/// Returns where to draw a ball, in field pixels.
pub(super) fn ball_rect(ball: &Ball, step_lag: f32) -> Rect {
    in_pixels(ball.rect).offset(offset_to_previous(ball) * step_lag)
}

/// Returns the colour of a ball's glow and trail, which shows what kind of ball it is.
pub(super) fn glow_colour(game: &Game, ball: &Ball, accent: Rgba) -> Rgba {
    let owner = &game.players()[ball.owner()];
    let accent = voyage::ball_icons(game).next().map_or(accent, UpgradeIcon::colour);
    let accent = if game.players().len() > 1 { PLAYER_COLOURS[ball.owner()] } else { accent };
    if ball.is_smashed() {
        return SMASH;
    } else if owner.moves.is_swerving && !ball.heading.is_toward(owner.end()) {
        return SWERVE;
    }
    let kinds = [
        (Effect::Energy, ENERGY.paler(0.4)),
        (Effect::Explosive, GOLD),
        (Effect::Weak, Rgba::hex(0x4a4f63)),
    ];
    kinds
        .into_iter()
        .find(|&(effect, _)| owner.effects.is_on(effect))
        .map_or(accent, |(_, colour)| colour)
}

pub(super) fn draw_balls(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    let main_balls = || game.all_balls().filter(|ball| !ball.is_helper());
    if canvas.style.game_style == Style::Classic {
        for ball in main_balls() {
            canvas.fill(ball_rect(ball, step_lag), Rgba::WHITE);
        }
        return;
    }
    let size = Vec2::splat(game.level().scale.ball as f32);
    let accent = canvas.style.accent();
    let charged = game.is_on(Effect::Energy) || game.is_on(Effect::Explosive);
    for ball in main_balls() {
        let (reach, strength) =
            if charged || ball.is_smashed() { (40.0, 0.9) } else { (18.0, 0.6) };
        canvas.glow(
            ball_rect(ball, step_lag).center(),
            size * 2.5 + reach,
            glow_colour(game, ball, accent).additive(strength),
        );
    }
    let sprite = canvas.sprite(Art::Ball, size);
    for ball in main_balls() {
        let centre = ball_rect(ball, step_lag).center();
        let rect = centred(centre, size * vfx.squash(centre));
        voyage::draw_ball_pictures(canvas, game, ball, vfx, step_lag);
        // A dark rim keeps the ball visible against pale bricks, sparks and beams.
        canvas.stretch(sprite, grown(rect, 2.0), Rgba::BLACK.faded(0.85));
        canvas.stretch(sprite, rect, Rgba::WHITE);
        if size.x < MIN_SIZE_WITHOUT_RING && game.phase() == Phase::Serve {
            canvas.art(Art::Circle, centred(centre, Vec2::splat(16.0)), Rgba::WHITE);
        }
        // The second player's ball has a stripe, like their paddle.
        if ball.owner() > 0 {
            let half = vec2(0.2, -0.4) * rect.h;
            canvas.line(centre - half, centre + half, rect.w / 4.0, Rgba::BLACK.faded(0.85));
        }
        if game.players()[ball.owner()].effects.is_on(Effect::Weak) {
            canvas.stretch(sprite, grown(rect, -size.x / 4.0), glow_colour(game, ball, accent));
        }
    }
}
