//! Still pictures of a guardian that is made of parts, for menus and the editor.

use macroquad::math::Rect;

use super::joints::draw_joint;
use super::placement::Placement;
use crate::draw::figure::{Mood, draw_eyes, figure_of_look};
use crate::draw::{Art, Canvas, Rgba, View, in_pixels};
use crate::game::units::UNITS_PER_PIXEL;
use crate::level::Level;

/// A portrait shows the guardian after this much movement, so that a snake is not a straight line.
const PORTRAIT_MILLIS: i64 = 4000;

/// A guardian at one moment of its movement.
struct Pose<'a> {
    level: &'a Level,
    /// Counts from 1.
    phase: u8,
    millis: i64,
}

/// Draws the parts of one phase at their starting positions. `phase` counts from 1. The view must
/// be in field pixels.
pub fn starting_pose(canvas: &mut Canvas, level: &Level, phase: u8, mood: Mood) {
    Pose { level, phase, millis: 0 }.draw(canvas, mood);
}

/// Draws a guardian as large as fits in `area`.
pub(super) fn portrait(canvas: &mut Canvas, level: &Level, mood: Mood, area: Rect) {
    let pose = Pose { level, phase: 1, millis: PORTRAIT_MILLIS };
    let Some(bounds) = pose.indices().map(|index| pose.rect(index)).reduce(Rect::combine_with)
    else {
        return;
    };
    let scale = canvas.view.scale * (area.size() / bounds.size()).min_element();
    let origin = canvas.view.to_screen(area.center()) - bounds.center() * scale;
    canvas.within(View { origin, scale }, |canvas| pose.draw(canvas, mood));
}

impl Pose<'_> {
    fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.level.parts.len()).filter(|&index| self.level.parts[index].is_in_phase(self.phase))
    }

    fn rect(&self, index: usize) -> Rect {
        in_pixels(self.level.part_rect_at(index, self.millis, UNITS_PER_PIXEL))
    }

    fn parent_rect(&self, index: usize) -> Option<Rect> {
        self.level.parts[index].parent.map(|parent| self.rect(parent))
    }

    fn draw(&self, canvas: &mut Canvas, mood: Mood) {
        for index in self.indices() {
            if let Some(parent) = self.parent_rect(index) {
                draw_joint(canvas, self.level, index, self.rect(index), parent);
            }
        }
        for index in self.indices() {
            let name = figure_of_look(self.level.parts[index].look);
            let rect = self.rect(index);
            let sprite = canvas.sprite(Art::Figure(name, 0), rect.size());
            let placement = Placement::of(self.level, index, rect, self.parent_rect(index));
            placement.draw(canvas, sprite, Rgba::WHITE);
            draw_eyes(canvas, name, rect, mood);
        }
    }
}
