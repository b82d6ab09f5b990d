//! Drawing guardians. This file has what both kinds share: their moods, armour and cracks.

pub(super) mod cores;
pub(super) mod parts;

use macroquad::math::{Rect, Vec2, vec2};

use super::art::Figure;
use super::colours::{GOLD, face_colour};
use super::figure::{Mood, PUPIL, figure_of_look, gaze_from};
use super::{Canvas, Rgba, Vfx, centred, grown, point_in};
use crate::game::units::seconds;
use crate::game::{GUARDIAN_DEATH_STEPS, Game, Phase};
use crate::level::Level;

const STEEL: Rgba = Rgba::hex(0xdbe3f7);
const PLATE_THICKNESS: f32 = 5.0;
/// A warning outline is shown for this long before the armour returns.
const ARMOUR_WARNING_STEPS: u32 = seconds(1);

/// Draws a level's guardian for a menu, as large as fits in `area`.
pub fn portrait(canvas: &mut Canvas, level: &Level, mood: Mood, area: Rect) {
    match &level.guardian {
        Some(_) if !level.parts.is_empty() => parts::portrait(canvas, level, mood, area),
        // The decoration around the cores is as wide again as they are.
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

fn dents(game: &Game) -> u8 {
    game.guardian().map_or(0, |guardian| guardian.dents)
}

/// Draws a plate along the side of `rect` that faces `direction`. It gets redder with each dent.
fn armour_plate(canvas: &mut Canvas, rect: Rect, direction: Vec2, dents: u8) {
    let steel = STEEL.mix(Rgba::hex(0xff6330), 0.3 * f32::from(dents));
    let centre = rect.center() + direction * (rect.size() - PLATE_THICKNESS + 2.0) / 2.0;
    let length = (direction.perp() * rect.size()).length();
    let count = (length / 20.0).round().max(1.0);
    let along = direction.perp().abs() * length / count;
    for index in 0..count as u32 {
        let at = centre + along * (index as f32 - (count - 1.0) / 2.0);
        let plate = centred(at, along + direction.abs() * PLATE_THICKNESS);
        canvas.fill(grown(plate, 0.6), PUPIL);
        canvas.gradient(grown(plate, -0.5), steel, steel.with_brightness(0.65));
    }
}

/// Highlights the side of `rect` that faces `direction`, as a place to hit.
fn weak_edge(canvas: &mut Canvas, rect: Rect, direction: Vec2) {
    let middle = rect.center() + direction * rect.size() / 2.0;
    let half = direction.perp() * rect.size() / 2.0;
    canvas.streak(middle - half, middle + half, 16.0, GOLD.additive(0.7));
    canvas.line(middle - half, middle + half, 2.0, GOLD);
}

fn returning_armour(canvas: &mut Canvas, game: &Game, rect: Rect) {
    let steps = game.guardian().map_or(0, |guardian| guardian.armour_off_steps);
    if (1..ARMOUR_WARNING_STEPS).contains(&steps) {
        let gap = (24 * steps / ARMOUR_WARNING_STEPS) as f32;
        canvas.outline(grown(rect, gap), 4.0, 2.0, STEEL.faded(0.6));
    }
}

/// Draws more cracks as `damage` goes from 0 to 1.
fn cracks(canvas: &mut Canvas, body: Rect, damage: f32) {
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
