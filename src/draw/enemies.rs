//! Drawing enemies, missiles and their landing markers.

use macroquad::math::{Rect, Vec2, vec2};

use super::art::Rim;
use super::colours::{BAD, enemy_colour, missile_colour};
use super::figure::{Mood, draw_eyes, figure_of_species, gaze_from, ping_pong_frame, still_figure};
use super::{
    Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, ease_out_back, grown, in_pixels, motion_in_pixels,
    point_in,
};
use crate::collision;
use crate::game::units::{PADDLE_TOP, millis, px};
use crate::game::{Ball, Enemy, Game, Hazard, Phase, SpeciesStats, warning_steps};
use crate::level::{Guardian, Missile, Species};

/// A red that is pale enough to stand out from red scenery.
const WARNING_COLOUR: Rgba = Rgba::hex(0xffc9c4);
/// The widths and colours of a warning line's two strokes. The dark one is for bright scenery.
const WARNING_LINE: [(f32, Rgba); 2] = [(6.0, Rgba::BLACK), (3.2, WARNING_COLOUR)];
/// How much larger a missile is drawn than its box, whose corners its figure does not fill.
const MISSILE_OVERHANG: f32 = 3.0;
const WARNING_SIGN_SIZE: Vec2 = vec2(26.0, 24.0);
/// The markers of two landing places would overlap if they were closer than this.
const MIN_MARKER_GAP: i32 = px(20);
/// How long a new enemy takes to grow to its full size.
const HATCH_STEPS: u32 = millis(300);
const BLINK_INTERVAL_STEPS: u32 = millis(3100);
const BLINK_STEPS: u32 = millis(130);
/// An enemy's eyes widen at a ball within this many field pixels.
const ALARM_DISTANCE: f32 = 70.0;
/// A landing marker starts to close and brighten this long before the missile lands.
const MARKER_LEAD_STEPS: u32 = millis(2500);

/// Draws an enemy as large as fits in `area`.
pub fn enemy(canvas: &mut Canvas, species: Species, area: Rect) {
    let (w, h) = species.size();
    let size = vec2(w as f32, h as f32);
    let fitted = centred(area.center(), size * (area.size() / size).min_element());
    still_figure(canvas, figure_of_species(species), fitted);
}

pub(super) fn draw_enemies(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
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
        let name = figure_of_species(enemy.species);
        let cycles = vfx.time() * if enemy.species == Species::Dodger { 4.0 } else { 1.2 };
        let sprite = canvas
            .sprite(Art::Figure(name, ping_pong_frame(cycles + centre.x / 200.0)), now.size());
        let area = centred(centre, now.size() * scale);
        canvas.stretch(sprite, area, Rgba::WHITE);
        draw_eyes(canvas, name, area, mood_of(enemy, game));
        if SpeciesStats::of(enemy.species).hits > 1 {
            draw_hits_left(canvas, enemy.hits, area);
        }
    }
}

/// An enemy blinks now and then, is alarmed by a ball that comes near, and is dazed on its last hit.
fn mood_of(enemy: &Enemy, game: &Game) -> Mood {
    let centre = in_pixels(enemy.rect).center();
    let is_near = |ball: &Ball| in_pixels(ball.rect).center().distance(centre) < ALARM_DISTANCE;
    if enemy.hits == 1 && SpeciesStats::of(enemy.species).hits > 1 {
        Mood::Dazed
    } else if game.balls().first().is_some_and(is_near) {
        Mood::Attacking(gaze_from(centre, game))
    } else if enemy.age % BLINK_INTERVAL_STEPS > BLINK_INTERVAL_STEPS - BLINK_STEPS {
        Mood::Asleep
    } else {
        Mood::Watching(gaze_from(centre, game))
    }
}

/// Draws a dot for each hit that an enemy has left, as a tough brick has.
fn draw_hits_left(canvas: &mut Canvas, hits: u8, area: Rect) {
    for dot in 0..hits {
        let x = area.center().x + 6.0 * (f32::from(dot) - f32::from(hits - 1) / 2.0);
        canvas.dot(vec2(x, area.y + 7.0), 4.0, Rgba::WHITE);
    }
}

pub(super) fn draw_hazards(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    for hazard in game.hazards() {
        let rect = in_pixels(hazard.rect);
        let colour = missile_colour(hazard.missile);
        let readiness = 1.0 - (hazard.wait as f32 / warning_steps(hazard.missile) as f32).min(1.0);
        if hazard.missile == Missile::Beam {
            draw_beam_warning(canvas, rect, colour, readiness);
            continue;
        }
        let centre = rect.center()
            - motion_in_pixels(hazard.motion) * if hazard.wait == 0 { step_lag } else { 0.0 };
        let area = centred(centre, rect.size() * (0.6 + 0.4 * readiness));
        if hazard.wait > 0 {
            draw_launch_warning(canvas, area, readiness);
        }
        let opacity = (FIELD_SIZE.y - rect.y - 8.0) / rect.h;
        canvas.tinted(Rgba::WHITE.faded(opacity), |canvas| draw_missile(canvas, hazard, area, vfx));
    }
}

/// Draws four lines that close in on a missile that is about to be thrown.
fn draw_launch_warning(canvas: &mut Canvas, missile: Rect, readiness: f32) {
    const LENGTH: f32 = 9.0;
    let distance = missile.size().max_element() / 2.0 + 6.0 + 16.0 * (1.0 - readiness);
    for diagonal in [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()] {
        let outward = diagonal.normalize();
        let inner = missile.center() + outward * distance;
        for (width, colour) in WARNING_LINE {
            canvas.line(inner, inner + outward * LENGTH, width, colour);
        }
    }
}

fn draw_missile(canvas: &mut Canvas, hazard: &Hazard, area: Rect, vfx: &Vfx) {
    let centre = area.center();
    let heading = motion_in_pixels(hazard.motion).normalize_or(Vec2::Y);
    let spin = Vec2::from_angle(vfx.time() * 2.5);
    let (name, turn) = match hazard.missile {
        Missile::Cinder => ("cinder", -heading.perp()),
        Missile::Web => ("web", spin),
        // A falling brick is too wide to spin.
        Missile::Rock => ("rock", if area.w == area.h { spin } else { Vec2::X }),
        Missile::Bubble | Missile::Beam => ("bubble", Vec2::X),
    };
    // A shadow separates the missile from a guardian of the same colour.
    let shadow = canvas.sprite(Art::Disc, Vec2::splat(48.0));
    canvas.stretch(shadow, grown(area, 10.0), Rgba::BLACK.faded(0.7));
    canvas.glow(centre, area.size() * 2.6, BAD.additive(0.7));
    if hazard.wait == 0 {
        let tail = centre - heading * area.h * 2.2;
        canvas.streak(centre, tail, area.h * 1.3, BAD.additive(0.9));
    }
    let art = Art::Figure(name, ping_pong_frame(vfx.time() * 3.0));
    let full_size = in_pixels(hazard.rect).size() + MISSILE_OVERHANG;
    let sprite = canvas.sprite(art, full_size);
    let rim = canvas.sprite(Art::Rim(Rim::Highlight, name, Guardian::ALL_SIDES), full_size);
    // Every missile has a black outline inside a pale one, so that it stands out from any scenery
    // and any guardian.
    for (sprite, margin, colour) in
        [(rim, 7.5, WARNING_COLOUR), (sprite, 3.5, Rgba::BLACK), (sprite, 0.0, Rgba::WHITE)]
    {
        let size = area.size() + MISSILE_OVERHANG + margin;
        canvas.draw_rotated(sprite, centre, turn * size.x / 2.0, size.y, colour);
    }
}

/// Draws a column of light where a beam will fire. `readiness` reaches 1 when it fires.
fn draw_beam_warning(canvas: &mut Canvas, rect: Rect, colour: Rgba, readiness: f32) {
    let top = point_in(rect, (0.5, 0.0));
    let bottom = point_in(rect, (0.5, 1.0));
    canvas.gradient(rect, colour.additive(0.08), colour.additive(0.2));
    canvas.ribbon(top, bottom, rect.w * (0.2 + 0.6 * readiness), colour.additive(0.25));
    canvas.glow(top, Vec2::splat(rect.w * (1.2 + readiness)), colour.additive(1.0));
    canvas.dot(top, 6.0 + 8.0 * readiness, colour.paler(0.8));
}

/// Marks where the missiles will land. Places that are close together share one marker, which counts
/// down to the earliest landing.
pub(super) fn draw_landing_markers(canvas: &mut Canvas, game: &Game) {
    let falling = game.hazards().iter().filter(|hazard| hazard.rect.y <= PADDLE_TOP);
    let mut landings: Vec<(collision::Rect, u32)> = falling.map(Hazard::landing).collect();
    landings.sort_by_key(|(place, _)| place.x);
    let mut markers: Vec<(collision::Rect, u32)> = Vec::new();
    for (place, steps) in landings {
        match markers.last_mut() {
            Some((last, earliest)) if place.x < last.right() + MIN_MARKER_GAP => {
                last.w = last.w.max(place.right() - last.x);
                *earliest = steps.min(*earliest);
            }
            _ => markers.push((place, steps)),
        }
    }
    for (place, steps) in markers {
        draw_landing_marker(canvas, place, steps);
    }
}

/// Marks `place` with a warning sign above the paddle's row and brackets below it. They close in as
/// the missile's remaining `steps` run out.
fn draw_landing_marker(canvas: &mut Canvas, place: collision::Rect, steps: u32) {
    let place = in_pixels(collision::Rect { y: PADDLE_TOP, ..place });
    let remaining = (steps as f32 / MARKER_LEAD_STEPS as f32).min(1.0);
    let tip = vec2(place.center().x, place.y - 6.0 - 26.0 * remaining);
    canvas.gradient(
        Rect { y: place.y - 70.0, h: 92.0, ..place },
        BAD.faded(0.0),
        BAD.paler(0.25).faded(0.85 - 0.35 * remaining),
    );
    let half_marker = |x: f32, inward: f32| {
        let corner = vec2(x, place.y + 24.0);
        [(corner, corner - vec2(0.0, 12.0)), (corner, corner + vec2(inward, 0.0))]
    };
    let spread = 10.0 * remaining;
    let lines = [half_marker(place.x - spread, 7.0), half_marker(place.right() + spread, -7.0)];
    let sign = canvas.sprite(Art::Figure("warning", 0), WARNING_SIGN_SIZE);
    let sign_centre = tip - vec2(0.0, WARNING_SIGN_SIZE.y / 2.0);
    canvas.stretch(sign, centred(sign_centre, WARNING_SIGN_SIZE), Rgba::WHITE);
    for (width, colour) in WARNING_LINE {
        for &(from, to) in lines.as_flattened() {
            canvas.line(from, to, width, colour);
        }
    }
}
