//! Enemies, what is thrown at the paddle and where it will land, and what a goal wants hit.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{BAD, GOLD, TEXT, enemy_colour, missile_colour};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, centred, grown, in_pixels, motion_in_pixels,
    spring,
};
use crate::collision;
use crate::game::units::{PADDLE_TOP, millis, seconds};
use crate::game::{CLOCK_WARNING, Game, Hazard, Phase, Traits, WARNING};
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
        let is_lively = enemy.species != Species::Boulder
            && !canvas.look.reduced_motion
            && game.phase() != Phase::Serve;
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
            canvas.glow(centre, rect.size() * 3.0, BAD.light(0.75));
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

/// An arrow over the paddle's line and brackets under it, which close as it comes.
fn landing_mark(canvas: &mut Canvas, hazard: &Hazard) {
    if hazard.rect.y > PADDLE_TOP {
        return;
    }
    let (place, steps) = hazard.landing();
    let (place, far) = (
        in_pixels(collision::Rect { y: PADDLE_TOP, ..place }),
        (steps as f32 / MARK_LEAD as f32).min(1.0),
    );
    let (colour, tip) = (BAD.paler(0.55), vec2(place.center().x, place.y - 6.0 - 26.0 * far));
    canvas.gradient(
        Rect { y: place.y - 70.0, h: 92.0, ..place },
        BAD.light(0.0),
        BAD.light(0.6 - 0.35 * far),
    );
    for (x, inward) in [(place.x - 10.0 * far, 6.0), (place.right() + 10.0 * far, -6.0)] {
        let corner = vec2(x, place.y + 24.0);
        for (from, to) in [
            (corner, corner - vec2(0.0, 12.0)),
            (corner, corner + vec2(inward, 0.0)),
            (tip, tip + vec2(inward, -7.0)),
        ] {
            canvas.line(from, to, 2.6, colour);
        }
    }
}

/// Lights the brick or the ceiling that the level's goal counts, and counts down a clock's last seconds.
pub(super) fn target(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    if let Some(left) =
        game.clock().filter(|&left| left <= CLOCK_WARNING && game.phase() == Phase::Play)
    {
        let style = TextStyle::bold(64.0).colour(TEXT.faded(0.3)).centred();
        canvas.text(&left.div_ceil(seconds(1)).to_string(), FIELD_SIZE * vec2(0.5, 0.74), style);
    }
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
