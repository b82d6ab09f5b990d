//! Balls: a few, each with its glow, or a crowd of thousands.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{ENERGY, SEATS, SMASH, SWERVE, brick_colour};
use super::{Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, grown, in_pixels, motion_in_pixels};
use crate::game::units::UNITS_PER_PIXEL;
use crate::game::{Ball, Game, Style};
use crate::level::{Brick, Effect};

/// More balls than this are a crowd.
const CROWD: usize = 60;
/// A crowd is at its most varied in shade from this many balls.
const THRONG: f32 = 1500.0;

pub(super) fn is_crowded(game: &Game) -> bool {
    game.ball_count() > CROWD
}

/// From where a ball is to where it was a step ago.
pub(super) fn way_back(ball: &Ball) -> Vec2 {
    vec2((ball.before.0 - ball.rect.x) as f32, (ball.before.1 - ball.rect.y) as f32)
        / UNITS_PER_PIXEL as f32
}

/// The way that a ball is heading, one field pixel long.
pub(super) fn way_ahead(ball: &Ball) -> Vec2 {
    motion_in_pixels(ball.heading.motion(1000)).normalize_or_zero()
}

pub(super) fn place(ball: &Ball, behind: f32) -> Rect {
    in_pixels(ball.rect).offset(way_back(ball) * behind)
}

/// The colour of a ball's glow and trail, which says what kind of ball it is.
pub(super) fn aura(game: &Game, ball: &Ball, accent: Rgba) -> Rgba {
    let owner = &game.players()[ball.owner()];
    let accent = if game.players().len() > 1 { SEATS[ball.owner()] } else { accent };
    if ball.is_smashed() {
        return SMASH;
    } else if owner.moves.is_swerving && !ball.heading.is_toward(owner.end()) {
        return SWERVE;
    }
    let kinds = [
        (Effect::Energy, ENERGY.paler(0.4)),
        (Effect::Explosive, brick_colour(Brick::Bomb)),
        (Effect::Weak, Rgba::hex(0x4a4f63)),
    ];
    kinds
        .into_iter()
        .find(|&(effect, _)| owner.effects.is_on(effect))
        .map_or(accent, |(_, colour)| colour)
}

/// Balls with no glow. Their shades differ, so that a mass of them is not a white blot.
pub(super) fn crowd(canvas: &mut Canvas, game: &Game, behind: f32) {
    let (accent, variety) = (canvas.look.accent(), (game.balls().len() as f32 / THRONG).min(1.0));
    let shades = [Rgba::WHITE, accent.paler(0.6), accent, accent.lit(0.62)]
        .map(|colour| Rgba::WHITE.mix(colour, variety));
    // By its angle, which a bounce leaves as it is.
    let shade = |ball: &Ball| shades[ball.heading.lean().unsigned_abs() as usize % shades.len()];
    let all = game.all_balls().map(|ball| (place(ball, behind), shade(ball)));

    let size = game.level().scale.ball as f32;
    if canvas.is_speck(size) {
        // Of the balls that nearly cover each other, one is enough to draw.
        let patches = (FIELD_SIZE * 2.0 / size).ceil() + 1.0;
        let mut taken = vec![false; (patches.x * patches.y) as usize];
        canvas.blocks(all.filter(|(rect, _)| {
            let patch = (rect.point() * 2.0 / size).floor();
            taken
                .get_mut((patch.y * patches.x + patch.x) as usize)
                .is_none_or(|taken| !std::mem::replace(taken, true))
        }));
    } else {
        let sprite = canvas.sprite(Art::Ball, Vec2::splat(size));
        all.for_each(|(rect, shade)| canvas.stretch(sprite, rect, shade));
    }
}

pub(super) fn balls(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    if canvas.look.style == Style::Classic {
        return game.all_balls().for_each(|ball| canvas.fill(place(ball, behind), Rgba::WHITE));
    }
    let (size, accent) = (Vec2::splat(game.level().scale.ball as f32), canvas.look.accent());
    let charged = game.is_on(Effect::Energy) || game.is_on(Effect::Explosive);
    for ball in game.all_balls() {
        let (reach, strength) =
            if charged || ball.is_smashed() { (40.0, 0.9) } else { (18.0, 0.6) };
        canvas.glow(
            place(ball, behind).center(),
            size * 2.5 + reach,
            aura(game, ball, accent).light(strength),
        );
    }
    let sprite = canvas.sprite(Art::Ball, size);
    for ball in game.all_balls() {
        let centre = place(ball, behind).center();
        let rect = centred(centre, size * vfx.squash(centre));
        // A dark rim keeps it clear of pale bricks and sparks.
        canvas.stretch(sprite, grown(rect, 1.0), Rgba::BLACK.faded(0.35));
        canvas.stretch(sprite, rect, Rgba::WHITE);
        if ball.owner() > 0 {
            let half = vec2(0.2, -0.4) * rect.h;
            canvas.line(centre - half, centre + half, rect.w / 4.0, Rgba::BLACK.faded(0.85));
        }
        if game.players()[ball.owner()].effects.is_on(Effect::Weak) {
            canvas.stretch(sprite, grown(rect, -size.x / 4.0), aura(game, ball, accent));
        }
    }
}
