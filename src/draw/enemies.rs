//! Drawing enemies, missiles and their landing markers, and the targets of a level's goal.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{BAD, GOLD, TEXT, enemy_colour, missile_colour};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, TextStyle, Vfx, centred, ease_out_back, grown, in_pixels,
    motion_in_pixels,
};
use crate::collision;
use crate::game::units::{PADDLE_TOP, millis, seconds};
use crate::game::{CLOCK_WARNING_STEPS, Game, HAZARD_WARNING_STEPS, Hazard, Phase, SpeciesStats};
use crate::level::{GoalKind, Missile, Species};

/// How long a new enemy takes to grow to its full size.
const HATCH_STEPS: u32 = millis(300);
/// A landing marker starts to close and brighten this long before the missile lands.
const MARKER_LEAD_STEPS: u32 = millis(2500);

/// Draws an enemy as large as fits in `area`.
pub fn enemy(canvas: &mut Canvas, species: Species, area: Rect) {
    let SpeciesStats { size: (w, h), hits, .. } = SpeciesStats::of(species);
    let size = vec2(w as f32, h as f32);
    let fitted = centred(area.center(), size * (area.size() / size).min_element());
    canvas.art(Art::Enemy(species, hits), fitted, Rgba::WHITE);
}

pub(super) fn enemies(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    for enemy in game.enemies() {
        let now = in_pixels(enemy.rect);
        let before =
            in_pixels(collision::Rect { x: enemy.before.0, y: enemy.before.1, ..enemy.rect });
        let centre = now.center().lerp(before.center(), step_lag);
        let is_animated = enemy.species != Species::Boulder
            && !canvas.style.options.reduced_motion
            && game.phase() != Phase::Serve;
        let breath = 0.05 * (vfx.time() * 5.0 + centre.x / 30.0).sin();
        let scale = if is_animated {
            ease_out_back(enemy.age as f32 / HATCH_STEPS as f32) * vec2(1.0 + breath, 1.0 - breath)
        } else {
            Vec2::ONE
        };
        if canvas.style.options.high_contrast {
            canvas.outline(centred(centre, now.size()), 3.0, 1.2, Rgba::WHITE);
        } else {
            canvas.glow(centre, now.size() * 2.2, enemy_colour(enemy.species).additive(0.25));
        }
        let sprite = canvas.sprite(Art::Enemy(enemy.species, enemy.hits), now.size());
        canvas.stretch(sprite, centred(centre, now.size() * scale), Rgba::WHITE);
    }
}

pub(super) fn hazards(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    for hazard in game.hazards() {
        landing_marker(canvas, hazard);
        let rect = in_pixels(hazard.rect);
        let colour = missile_colour(hazard.missile);
        let readiness = 1.0 - (hazard.wait as f32 / HAZARD_WARNING_STEPS as f32).min(1.0);
        if hazard.missile == Missile::Beam {
            canvas.fill(
                centred(rect.center(), vec2(rect.w * readiness, rect.h)),
                colour.additive(0.2),
            );
            for x in [rect.x, rect.right() - 1.0] {
                canvas.fill(Rect { x, w: 1.0, ..rect }, colour.faded(0.7));
            }
            continue;
        }
        let centre = rect.center()
            - motion_in_pixels(hazard.motion) * if hazard.wait == 0 { step_lag } else { 0.0 };
        canvas.tinted(Rgba::WHITE.faded((FIELD_SIZE.y - rect.y - 8.0) / rect.h), |canvas| {
            canvas.glow(centre, rect.size() * 3.0, BAD.additive(0.75));
            let sprite = canvas.sprite(Art::Missile(hazard.missile), rect.size());
            let size = rect.size() * (0.3 + 0.7 * readiness);
            // A falling brick is too wide to spin.
            let turn = if rect.w == rect.h { Vec2::from_angle(vfx.time() * 2.5) } else { Vec2::X };
            canvas.draw_rotated(sprite, centre, turn * size.x / 2.0, size.y, Rgba::WHITE);
        });
    }
}

/// Marks where a missile will land, with an arrow above the paddle's row and brackets below it.
/// They close in as the missile approaches.
fn landing_marker(canvas: &mut Canvas, hazard: &Hazard) {
    if hazard.rect.y > PADDLE_TOP {
        return;
    }
    let (place, steps) = hazard.landing();
    let place = in_pixels(collision::Rect { y: PADDLE_TOP, ..place });
    let remaining = (steps as f32 / MARKER_LEAD_STEPS as f32).min(1.0);
    let colour = BAD.paler(0.55);
    let tip = vec2(place.center().x, place.y - 6.0 - 26.0 * remaining);
    canvas.gradient(
        Rect { y: place.y - 70.0, h: 92.0, ..place },
        BAD.additive(0.0),
        BAD.additive(0.6 - 0.35 * remaining),
    );
    for (x, inward) in [(place.x - 10.0 * remaining, 6.0), (place.right() + 10.0 * remaining, -6.0)]
    {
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

/// Highlights the brick or ceiling that the level's goal counts, and shows the last seconds of a
/// time limit.
pub(super) fn goal_targets(canvas: &mut Canvas, game: &Game, vfx: &Vfx) {
    if let Some(left) = game.clock()
        && left <= CLOCK_WARNING_STEPS
        && game.phase() == Phase::Play
    {
        let style = TextStyle::bold(64.0).colour(TEXT.faded(0.3)).centred();
        canvas.text(&left.div_ceil(seconds(1)).to_string(), FIELD_SIZE * vec2(0.5, 0.74), style);
    }
    if let Some(lit) = game.lit_brick().map(in_pixels) {
        canvas.glow(
            lit.center(),
            lit.size() + 90.0,
            GOLD.additive(0.6 + 0.1 * (vfx.time() * 5.0).sin()),
        );
        canvas.outline(grown(lit, 3.0), 6.0, 2.4, Rgba::WHITE);
    }
    if game.level().goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Ceiling) {
        for square in 0..FIELD_SIZE.x as usize / 5 {
            canvas.fill(
                Rect::new(5.0 * square as f32, 5.0 * (square % 2) as f32, 5.0, 5.0),
                GOLD.faded(0.8),
            );
        }
    }
}
