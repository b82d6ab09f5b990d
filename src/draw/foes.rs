//! Enemies, what is thrown at the paddle and where it will land, and what a goal wants hit.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{BAD, GOLD, enemy_colour, missile_colour};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, grown, in_pixels, motion_in_pixels, spring,
};
use crate::collision;
use crate::game::units::{PADDLE_TOP, millis};
use crate::game::{Game, Hazard, Traits, WARNING};
use crate::level::{Count, Missile, Species};

/// An enemy swells to its size in this many steps.
const HATCHING: u32 = millis(300);
/// A landing's mark is at its faintest this many steps before.
const MARK_LEAD: u32 = millis(2500);

/// An enemy as large as fits in `area`.
pub fn enemy(canvas: &mut Canvas, species: Species, area: Rect) {
    let Traits { size: (w, h), hits, .. } = Traits::of(species);
    let size = vec2(w as f32, h as f32);
    let fitted = centred(area.center(), size * (area.size() / size).min_element());
    canvas.art(Art::Enemy(species, hits), fitted, Rgba::WHITE);
}

pub(super) fn enemies(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    for enemy in game.enemies() {
        let (now, before) = (
            in_pixels(enemy.rect),
            in_pixels(collision::Rect { x: enemy.before.0, y: enemy.before.1, ..enemy.rect }),
        );
        let centre = now.center().lerp(before.center(), behind);
        let is_lively = enemy.species != Species::Boulder && !canvas.look.reduced_motion;
        let breath = 0.05 * (vfx.time() * 5.0 + centre.x / 30.0).sin();
        let swell = if is_lively {
            spring(enemy.age as f32 / HATCHING as f32) * vec2(1.0 + breath, 1.0 - breath)
        } else {
            Vec2::ONE
        };
        if canvas.look.high_contrast {
            canvas.outline(centred(centre, now.size()), 3.0, 1.2, Rgba::WHITE);
        } else {
            canvas.glow(centre, now.size() * 2.2, enemy_colour(enemy.species).light(0.25));
        }
        let sprite = canvas.sprite(Art::Enemy(enemy.species, enemy.hits), now.size());
        canvas.stretch(sprite, centred(centre, now.size() * swell), Rgba::WHITE);
    }
}

pub(super) fn hazards(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    for hazard in game.hazards() {
        landing_mark(canvas, hazard);
        let (rect, colour) = (in_pixels(hazard.rect), missile_colour(hazard.missile));
        let ready = 1.0 - (hazard.wait as f32 / WARNING as f32).min(1.0);
        if hazard.missile == Missile::Beam {
            canvas.fill(centred(rect.center(), vec2(rect.w * ready, rect.h)), colour.light(0.2));
            [rect.x, rect.right() - 1.0]
                .into_iter()
                .for_each(|x| canvas.fill(Rect { x, w: 1.0, ..rect }, colour.faded(0.7)));
            continue;
        }
        let centre = rect.center()
            - motion_in_pixels(hazard.motion) * if hazard.wait == 0 { behind } else { 0.0 };
        canvas.tinted(Rgba::WHITE.faded((FIELD_SIZE.y - rect.y - 8.0) / rect.h), |canvas| {
            canvas.glow(centre, rect.size() * 2.4, BAD.light(0.4));
            let (sprite, size) = (
                canvas.sprite(Art::Missile(hazard.missile), rect.size()),
                rect.size() * (0.3 + 0.7 * ready),
            );
            // A fallen brick is too wide to turn.
            let turn = if rect.w == rect.h { Vec2::from_angle(vfx.time() * 2.5) } else { Vec2::X };
            canvas.turn(sprite, centre, turn * size.x / 2.0, size.y, Rgba::WHITE);
        });
    }
}

/// Brackets on the paddle's line, which close as it comes.
fn landing_mark(canvas: &mut Canvas, hazard: &Hazard) {
    if hazard.rect.y > PADDLE_TOP {
        return;
    }
    let (place, steps) = hazard.landing();
    let (place, far) = (
        in_pixels(collision::Rect { y: PADDLE_TOP, ..place }),
        (steps as f32 / MARK_LEAD as f32).min(1.0),
    );
    let colour = BAD.paler(0.2).faded(1.0 - 0.55 * far);
    canvas.gradient(Rect { h: 18.0, ..place }, BAD.light(0.0), BAD.light(0.45 * (1.0 - far)));
    for (x, inward) in [(place.x - 10.0 * far, 5.0), (place.right() + 10.0 * far, -5.0)] {
        let corner = vec2(x, place.y + 18.0);
        canvas.line(corner, corner - vec2(0.0, 10.0), 2.0, colour);
        canvas.line(corner, corner + vec2(inward, 0.0), 2.0, colour);
    }
}

/// Lights the brick or the ceiling that the level's goal counts.
pub(super) fn target(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    if let Some(lit) = game.lit_brick().map(in_pixels) {
        canvas.glow(
            lit.center(),
            lit.size() + 90.0,
            GOLD.light(0.6 + 0.1 * (vfx.time() * 5.0).sin()),
        );
        canvas.outline(grown(lit, 3.0), 6.0, 2.4, Rgba::WHITE);
    }
    if game.level().goal.as_ref().is_some_and(|goal| goal.counts == Count::Ceiling) {
        for square in 0..FIELD_SIZE.x as usize / 5 {
            canvas.fill(
                Rect::new(5.0 * square as f32, 5.0 * (square % 2) as f32, 5.0, 5.0),
                GOLD.faded(0.8),
            );
        }
    }
}
