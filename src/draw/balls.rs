//! Drawing balls. A few balls each get a glow, and a crowd of thousands is drawn more cheaply.

use macroquad::math::{Rect, Vec2, vec2};

use super::art::UpgradeIcon;
use super::colours::{ENERGY, GOLD, PLAYER_COLOURS, SMASH, SWERVE};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, grown, in_pixels, motion_in_pixels, voyage,
};
use crate::game::units::{UNITS_PER_PIXEL, millis};
use crate::game::{Ball, Game, Style};
use crate::level::Effect;

/// More balls than this count as a crowd.
const CROWD_THRESHOLD: usize = 60;
/// The colours that a ball in a crowd goes through, from the time that it last hit a paddle or
/// broke something. They are all cold, so that a crowd looks like one fluid among the bricks.
const AGE_COLOURS: [Rgba; 4] =
    [Rgba::hex(0xffffff), Rgba::hex(0xa8fff0), Rgba::hex(0x48dcff), Rgba::hex(0x38a8ff)];
const STEPS_PER_AGE_COLOUR: f32 = millis(700) as f32;
/// A ball in a crowd has a tail, which shows where it is going. Its length is in ball sizes.
const TAIL_LENGTH: f32 = 3.6;
const TAIL_COLOUR: Rgba = Rgba::hex(0x1a5cc4);

pub(super) fn is_crowded(game: &Game) -> bool {
    game.ball_count() > CROWD_THRESHOLD
}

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

/// Draws many balls without glows. Their tails and their colours show how the crowd flows.
pub(super) fn draw_crowd(canvas: &mut Canvas, game: &Game, step_lag: f32) {
    let size = game.level().scale.ball as f32;
    // Balls that share a grid cell mostly cover each other, so only the first one is drawn.
    let grid_size = (FIELD_SIZE / size).ceil() + 1.0;
    let mut taken = vec![false; (grid_size.x * grid_size.y) as usize];
    let mut shown = Vec::new();
    for ball in game.all_balls() {
        let rect = ball_rect(ball, step_lag);
        let cell = (rect.point() / size).floor();
        let is_taken = taken.get_mut((cell.y * grid_size.x + cell.x) as usize);
        if is_taken.is_none_or(|is_taken| !std::mem::replace(is_taken, true)) {
            shown.push((rect, heading_vector(ball), age_colour(game, ball)));
        }
    }

    canvas.triangles(shown.iter().map(|&(rect, heading, colour)| {
        let front = rect.center() + heading * size / 2.0;
        let across = heading.perp() * size * 0.4;
        let tip = front - heading * size * TAIL_LENGTH;
        let tip = tip.clamp(Vec2::ZERO, FIELD_SIZE);
        ([front - across, front + across, tip], [colour, TAIL_COLOUR])
    }));
    // For a tiny ball, the wide end of its tail is enough.
    if !canvas.is_tiny(size) {
        let sprite = canvas.sprite(Art::Ball, Vec2::splat(size));
        for (rect, _, colour) in shown {
            canvas.stretch(sprite, rect, colour);
        }
    }
}

fn age_colour(game: &Game, ball: &Ball) -> Rgba {
    let age = (game.steps() - ball.last_progress_step) as f32 / STEPS_PER_AGE_COLOUR;
    let age = age.min(AGE_COLOURS.len() as f32 - 1.0);
    AGE_COLOURS[age as usize].mix(AGE_COLOURS[age.ceil() as usize], age.fract())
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
        // A dark rim keeps the ball visible against pale bricks and sparks.
        canvas.stretch(sprite, grown(rect, 1.6), Rgba::BLACK.faded(0.65));
        canvas.stretch(sprite, rect, Rgba::WHITE);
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
