//! The joints between a guardian's parts, which are drawn behind the parts.
//!
//! A gap that is too narrow for the ball is filled in. A wider gap has only a thin tether, because
//! balls pass through it.

use macroquad::math::{Rect, Vec2, vec2};

use super::placement::PartBoxes;
use crate::draw::art::Figure;
use crate::draw::colours::GOLD;
use crate::draw::figure::figure_of_look;
use crate::draw::{Art, Canvas, Rgba, grown};
use crate::level::{Level, Part, PartMotion};

/// The size of one repeat of a tether's figure, in field pixels.
const TILE_SIZE: Vec2 = vec2(20.0, 9.0);
const OPACITY: f32 = 0.9;
/// How far a tether bows, as a fraction of its horizontal span.
const SLACK: f32 = 0.22;
/// A joint ends this far inside a part, as a fraction of its shorter side, so that the figure hides it.
const ANCHOR_INSET: f32 = 0.32;
/// How far a circling part's track reaches to each side of it, in radians.
const TRACK_REACH: f32 = 0.5;
const SOLID_JOINT_SPRITE_SIZE: Vec2 = Vec2::splat(24.0);
/// The width of a solid joint, as a fraction of the narrower part's.
const SOLID_JOINT_WIDTH: f32 = 0.72;

pub(super) fn draw_joints(canvas: &mut Canvas, level: &Level, boxes: &PartBoxes) {
    for (part, &rect) in level.parts.iter().zip(boxes) {
        if let Some((rect, parent)) = rect.zip(part.parent.and_then(|parent| boxes[parent])) {
            draw_joint(canvas, level, part, rect, parent);
        }
    }
}

/// Draws the joint from a part, which is at `rect`, to its parent.
fn draw_joint(canvas: &mut Canvas, level: &Level, part: &Part, rect: Rect, parent: Rect) {
    let figure = Figure::named(figure_of_look(part.look));
    let is_circling = matches!(part.motion, PartMotion::Turn { .. });
    let is_gap_too_narrow_for_ball = grown(rect, level.scale.ball as f32).overlaps(&parent);
    if is_circling && figure.has_track {
        draw_track(canvas, rect.center(), parent.center());
    }
    // A circling part's gap keeps changing, so its joint would flicker between the two kinds.
    if is_gap_too_narrow_for_ball && !is_circling {
        draw_solid_joint(canvas, figure, rect, parent);
    } else {
        draw_tether(canvas, figure, rect, parent, is_circling);
    }
}

/// Draws specks of light along a circling part's path. Those of neighbouring parts join into a ring.
fn draw_track(canvas: &mut Canvas, at: Vec2, centre: Vec2) {
    const SPECKS_EACH_SIDE: i32 = 7;
    for step in -SPECKS_EACH_SIDE..=SPECKS_EACH_SIDE {
        let along = step as f32 / SPECKS_EACH_SIDE as f32;
        let speck = centre + Vec2::from_angle(TRACK_REACH * along).rotate(at - centre);
        let size = 11.0 - 7.0 * along.abs();
        canvas.glow(speck, Vec2::splat(size), GOLD.paler(0.4).additive(0.9));
    }
}

fn draw_solid_joint(canvas: &mut Canvas, figure: &Figure, rect: Rect, parent: Rect) {
    let width = SOLID_JOINT_WIDTH * rect.size().min(parent.size()).min_element();
    let from = anchor(parent, rect.center());
    let to = anchor(rect, from);
    let colour = figure.colour().with_brightness(0.8);
    let sprite = canvas.sprite(Art::Figure("solid_joint", 0), SOLID_JOINT_SPRITE_SIZE);
    canvas.draw_rotated(sprite, from.midpoint(to), (to - from) / 2.0, width, colour);
}

/// Draws a line of something thin or loose, such as a chain or bubbles.
fn draw_tether(
    canvas: &mut Canvas,
    figure: &'static Figure,
    rect: Rect,
    parent: Rect,
    is_taut: bool,
) {
    let (name, colour) = match &figure.tether {
        Some(name) => (name.as_str(), Figure::named(name).colour()),
        None => ("thread", figure.colour().paler(0.2)),
    };
    let sag = if Figure::named(name).arches { -SLACK } else { SLACK };
    let from = anchor(parent, rect.center());
    let to = anchor(rect, from);
    let bow = if is_taut { 0.0 } else { sag * (to.x - from.x).abs() };
    let point_at = |t: f32| from.lerp(to, t) + vec2(0.0, 2.0 * bow * t * (1.0 - t));

    let sprite = canvas.sprite(Art::Figure(name, 0), TILE_SIZE);
    // Only the last tile is shortened, so that the others do not shift as the joint grows.
    let tiles = from.distance(to) / TILE_SIZE.x;
    for tile in 0..tiles.ceil() as u32 {
        let start = point_at(tile as f32 / tiles);
        let end = point_at(((tile + 1) as f32 / tiles).min(1.0));
        let half = (end - start) / 2.0;
        // A shadow keeps the tether visible against bright scenery.
        let shadow = Rgba::BLACK.faded(0.7);
        canvas.draw_rotated(sprite, start + half + 1.0, half, TILE_SIZE.y, shadow);
        canvas.draw_rotated(sprite, start + half, half, TILE_SIZE.y, colour.faded(OPACITY));
    }
}

/// Returns the point inside `rect` where a joint toward `target` ends.
fn anchor(rect: Rect, target: Vec2) -> Vec2 {
    let reach = rect.size() / 2.0 - ANCHOR_INSET * rect.size().min_element();
    target.clamp(rect.center() - reach, rect.center() + reach)
}
