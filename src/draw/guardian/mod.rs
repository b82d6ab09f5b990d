//! Drawing guardians. This file has what both kinds share: their moods, armour and cracks.

pub(super) mod animation;
pub(super) mod cores;
mod joints;
pub(super) mod parts;
mod placement;
pub(super) mod pose;

use macroquad::math::{Rect, Vec2, vec2};

use super::art::Figure;
use super::colours::face_colour;
use super::figure::{Mood, PUPIL, draw_eyes, figure_of_look, gaze_from};
use super::{Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, ease_out, point_in};
use crate::game::units::seconds;
use crate::game::{GUARDIAN_DEATH_STEPS, Game, Phase};
use crate::level::{Level, Part};

/// A warning is shown for this long before the armour returns.
const ARMOUR_WARNING_STEPS: u32 = seconds(1);

/// Draws a level's guardian for a menu, as large as fits in `area`.
pub fn portrait(canvas: &mut Canvas, level: &Level, mood: Mood, area: Rect) {
    match &level.guardian {
        Some(_) if !level.parts.is_empty() => pose::portrait(canvas, level, mood, area),
        // With its decoration, the picture is twice as wide and high as the cores.
        Some(guardian) => {
            let height = (area.size() / vec2(4.0, 2.0)).min_element();
            cores::portrait(
                canvas,
                guardian.face,
                mood,
                centred(area.center(), vec2(2.0, 1.0) * height),
                0.0,
            )
        }
        None => {}
    }
}

/// Returns the first part that has a face.
fn head_of(level: &Level) -> Option<&Part> {
    level.parts.iter().find(|part| Figure::named(figure_of_look(part.look)).has_face())
}

/// Draws only the part that has the guardian's face, where there is no room for all of it.
pub fn head_portrait(canvas: &mut Canvas, level: &Level, mood: Mood, area: Rect) {
    let Some(head) = head_of(level) else {
        return portrait(canvas, level, mood, area);
    };
    let name = figure_of_look(head.look);
    let size = size_of_part(head);
    let fitted = centred(area.center(), size * (area.size() / size).min_element());
    canvas.art(Art::Figure(name, 0), fitted, Rgba::WHITE);
    draw_eyes(canvas, name, fitted, mood);
}

fn size_of_part(part: &Part) -> Vec2 {
    vec2(part.size.0 as f32, part.size.1 as f32)
}

pub(super) fn guardian_colour(level: &Level) -> Rgba {
    match level.parts.first() {
        Some(part) => Figure::named(figure_of_look(part.look)).colour(),
        None => {
            face_colour(level.guardian.as_ref().map(|guardian| guardian.face).unwrap_or_default())
        }
    }
}

/// Returns how far the guardian has broken apart, from 0 to 1.
fn death_progress(game: &Game) -> f32 {
    if game.phase() == Phase::Dying {
        game.phase_steps() as f32 / GUARDIAN_DEATH_STEPS as f32
    } else {
        0.0
    }
}

fn death_shake(game: &Game, vfx: &Vfx) -> Vec2 {
    vec2((vfx.time() * 57.0).sin(), (vfx.time() * 43.0).cos()) * 4.0 * death_progress(game)
}

/// Draws light that breaks out of a dying guardian, in more and longer rays until it explodes.
fn draw_death_rays(canvas: &mut Canvas, game: &Game, vfx: &Vfx, centre: Vec2) {
    const RAYS: u32 = 11;
    /// The angle from one ray to the next, which spreads any number of rays evenly.
    const GOLDEN_ANGLE: f32 = 2.4;
    let progress = death_progress(game);
    let colour = guardian_colour(game.level()).paler(0.5).additive(vfx.flash_strength());
    for ray in 0..RAYS {
        let growth = ease_out(3.0 * (progress - 0.8 * ray as f32 / RAYS as f32));
        if growth > 0.0 {
            let direction = Vec2::from_angle(GOLDEN_ANGLE * ray as f32 + 0.3 * vfx.time());
            let tip = centre + direction * growth * (130.0 + 130.0 * progress);
            let tip = tip.clamp(Vec2::ZERO, FIELD_SIZE);
            canvas.streak(centre, tip, 12.0 + 16.0 * progress, colour);
        }
    }
}

fn mood(game: &Game, vfx: &Vfx, at: Vec2, is_attacking: bool) -> Mood {
    if game.phase() == Phase::Dying {
        Mood::Beaten
    } else if game.guardian().is_some_and(|guardian| guardian.armour_off_steps > 0) {
        Mood::Dazed
    } else if vfx.is_guardian_waking() {
        Mood::Asleep
    } else if is_attacking {
        Mood::Attacking(gaze_from(at, game))
    } else {
        Mood::Watching(gaze_from(at, game))
    }
}

/// Returns the tint of the armour, which gets redder with each dent.
fn armour_tint(game: &Game) -> Rgba {
    let dents = game.guardian().map_or(0, |guardian| guardian.dents);
    Rgba::WHITE.mix(Rgba::hex(0xff6330), 0.3 * f32::from(dents))
}

/// Returns a number that goes from 0 to 1 just before removed armour returns.
fn armour_return_progress(game: &Game) -> Option<f32> {
    let steps = game.guardian()?.armour_off_steps;
    (1..ARMOUR_WARNING_STEPS)
        .contains(&steps)
        .then(|| 1.0 - steps as f32 / ARMOUR_WARNING_STEPS as f32)
}

/// Draws more cracks as `damage` goes from 0 to 1.
fn draw_cracks(canvas: &mut Canvas, body: Rect, damage: f32) {
    const CRACKS: [[(f32, f32); 3]; 6] = [
        [(0.0, 0.25), (0.1, 0.38), (0.07, 0.55)],
        [(0.85, 1.0), (0.88, 0.72), (0.97, 0.62)],
        [(0.3, 1.0), (0.22, 0.78), (0.12, 0.82)],
        [(0.92, 0.0), (0.84, 0.22), (0.9, 0.4)],
        [(0.48, 0.0), (0.53, 0.16), (0.47, 0.3)],
        [(0.14, 0.0), (0.2, 0.18), (0.13, 0.3)],
    ];
    for crack in CRACKS.iter().take((damage * 7.0) as usize) {
        let [start, bend, end] = crack.map(|point| point_in(body, point));
        canvas.line(start, bend, (body.size().min_element() / 16.0).min(2.4), PUPIL);
        canvas.line(bend, end, 1.0, PUPIL);
    }
}
