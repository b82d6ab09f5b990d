//! Drawing a figure, with eyes that follow the ball.

use macroquad::math::{Rect, Vec2, vec2};

use super::art::Figure;
use super::colours::GOLD;
use super::{Art, Canvas, Rgba, centred, in_pixels};
use crate::game::Game;
use crate::level::{Look, Species};

pub(super) const PUPIL: Rgba = Rgba::hex(0x1c0618);
const EYE_WHITE: Rgba = Rgba::hex(0xfff0e6);

/// The expression of a guardian's or an enemy's eyes.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    /// The vector is the direction in which the eyes look.
    Watching(Vec2),
    Attacking(Vec2),
    Dazed,
    Beaten,
    Asleep,
}

pub(super) fn figure_of_look(look: Look) -> &'static str {
    look.into()
}

pub(super) fn figure_of_species(species: Species) -> &'static str {
    match species {
        Species::Drifter => "drifter",
        Species::Shellback => "shellback",
        Species::Brute => "brute",
        Species::Dodger => "dodger",
        Species::Spitter => "spitter",
        Species::Boulder => "boulder",
    }
}

/// Returns the frame of an animation that plays forward and then backward. `cycles` is the time,
/// measured in whole loops.
pub(super) fn ping_pong_frame(cycles: f32) -> u8 {
    let fraction = (2.0 * cycles.rem_euclid(1.0) - 1.0).abs();
    (fraction * f32::from(Figure::LAST_FRAME)).round() as u8
}

/// Returns the direction from a point to the ball, or to the paddle if there is no ball.
pub(super) fn gaze_from(at: Vec2, game: &Game) -> Vec2 {
    let watched = game.all_balls().next().map_or(game.player().paddle.rect, |ball| ball.rect);
    (in_pixels(watched).center() - at).normalize_or_zero()
}

/// Returns `rect` with a negative width, so that a sprite drawn in it is flipped horizontally.
pub(super) fn mirrored(rect: Rect) -> Rect {
    Rect { x: rect.right(), w: -rect.w, ..rect }
}

pub(super) fn draw_eyes(canvas: &mut Canvas, name: &str, area: Rect, mood: Mood) {
    draw_rotated_eyes(canvas, name, area, Vec2::X, mood);
}

/// Draws the eyes of a figure whose right side points in `direction`.
pub(super) fn draw_rotated_eyes(
    canvas: &mut Canvas,
    name: &str,
    area: Rect,
    direction: Vec2,
    mood: Mood,
) {
    let unit = area.size() / 100.0;
    let figure = Figure::named(name);
    for &[x, y, w, h] in &figure.eyes {
        for x in [x, 100.0 - x] {
            let from_centre = direction.rotate((vec2(x, y) - 50.0) * unit);
            let eye = centred(area.center() + from_centre, vec2(w, h) * unit);
            draw_eye(canvas, eye, mood, figure.colour().paler(0.3));
        }
    }
}

/// Draws a figure that does not move.
pub fn still_figure(canvas: &mut Canvas, name: &'static str, area: Rect) {
    canvas.art(Art::Figure(name, 0), area, Rgba::WHITE);
    draw_eyes(canvas, name, area, Mood::Watching(Vec2::Y));
}

pub(super) fn draw_eye(canvas: &mut Canvas, area: Rect, mood: Mood, lid_colour: Rgba) {
    let centre = area.center();
    let size = area.size().min_element();
    match mood {
        Mood::Asleep => {
            canvas.rounded(area, size, lid_colour);
            let sprite = canvas.sprite(Art::Figure("closed_eye", 0), area.size());
            canvas.stretch(sprite, area, PUPIL);
        }
        Mood::Dazed => {
            canvas.rounded(area, size, Rgba::WHITE.with_brightness(0.9));
            for part in [0.75, 0.35] {
                canvas.outline(
                    centred(centre, Vec2::splat((size * part).round())),
                    size,
                    size / 10.0,
                    PUPIL,
                );
            }
        }
        Mood::Beaten => {
            canvas.rounded(area, size, Rgba::WHITE.with_brightness(0.9));
            for arm in [Vec2::ONE, Vec2::ONE.perp()].map(|arm| arm * size * 0.26) {
                canvas.line(centre - arm, centre + arm, size / 6.0, PUPIL);
            }
        }
        Mood::Watching(direction) | Mood::Attacking(direction) => {
            let is_calm = mood == Mood::Watching(direction);
            canvas.rounded(area, size, if is_calm { EYE_WHITE } else { GOLD });
            let width = size * if is_calm { 0.66 } else { 0.42 };
            let pupil = centre + direction * (area.size() - width) / 2.0;
            canvas.rounded(centred(pupil, Vec2::splat(width)), size, PUPIL);
            canvas.rounded(
                centred(pupil - width * 0.18, Vec2::splat(width * 0.28)),
                size,
                Rgba::WHITE,
            );
        }
    }
}
