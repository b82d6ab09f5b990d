//! Still pictures of a guardian that is made of parts, for menus and the editor.

use macroquad::math::Rect;

use super::joints::draw_joints;
use super::placement::{PartBoxes, Placement};
use crate::draw::figure::{Mood, figure_of_look};
use crate::draw::{Art, Canvas, Rgba, in_pixels};
use crate::game::units::UNITS_PER_PIXEL;
use crate::level::Level;

/// A portrait shows the guardian after this much movement, so that a snake is not a straight line.
const PORTRAIT_MILLIS: i64 = 4000;

/// Draws the parts of one phase at their starting positions. `phase` counts from 1. The view must
/// be in field pixels.
pub fn starting_pose(canvas: &mut Canvas, level: &Level, phase: u8, mood: Mood) {
    draw_pose(canvas, level, &boxes_at(level, phase, 0), mood);
}

/// Draws a guardian as large as fits in `area`.
pub(super) fn portrait(canvas: &mut Canvas, level: &Level, mood: Mood, area: Rect) {
    let boxes = boxes_at(level, 1, PORTRAIT_MILLIS);
    if let Some(bounds) = boxes.into_iter().flatten().reduce(Rect::combine_with) {
        let view = canvas.view.fitting(bounds, area);
        canvas.within(view, |canvas| draw_pose(canvas, level, &boxes, mood));
    }
}

/// Returns the boxes of a phase's parts after `millis` of movement.
fn boxes_at(level: &Level, phase: u8, millis: i64) -> PartBoxes {
    std::array::from_fn(|index| {
        let is_there = level.parts.get(index)?.is_in_phase(phase);
        is_there.then(|| in_pixels(level.part_rect_at(index, millis, UNITS_PER_PIXEL)))
    })
}

fn draw_pose(canvas: &mut Canvas, level: &Level, boxes: &PartBoxes, mood: Mood) {
    draw_joints(canvas, level, boxes);
    for (index, part) in level.parts.iter().enumerate() {
        if let Some(placement) = Placement::of(level, index, boxes) {
            let name = figure_of_look(part.look);
            let sprite = canvas.sprite(Art::Figure(name, 0), placement.rect.size());
            placement.draw(canvas, sprite, Rgba::WHITE);
            placement.draw_eyes(canvas, name, mood);
        }
    }
}
