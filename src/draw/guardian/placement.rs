//! Mirrors, flips or rotates a part's figure to suit its place on the guardian's body.

use macroquad::math::{Rect, Vec2, vec2};

use crate::collision::Sides;
use crate::draw::art::{Figure, Orientation};
use crate::draw::atlas::Sprite;
use crate::draw::figure::{Mood, draw_rotated_eyes, figure_of_look};
use crate::draw::{Canvas, Rgba, centred};
use crate::level::{Level, Part};

/// A figure rotates only if its box's longer side is less than this times its shorter side.
const MAX_ROTATING_ASPECT: f32 = 1.25;

/// The box of each part that is there, in field pixels.
pub(super) type PartBoxes = [Option<Rect>; Part::MAX];

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub rect: Rect,
    pub transform: Transform,
}

#[derive(Clone, Copy)]
pub(super) enum Transform {
    Reflect {
        horizontally: bool,
        vertically: bool,
    },
    /// The vector is the direction in which the figure's right side points.
    Rotate(Vec2),
}

impl Placement {
    /// Returns `None` if the part is not there.
    pub fn of(level: &Level, index: usize, boxes: &PartBoxes) -> Option<Placement> {
        let rect = boxes[index]?;
        let part = &level.parts[index];
        let orientation = Figure::named(figure_of_look(part.look)).orientation;
        let away_from = |other: Option<usize>| {
            let other_centre = boxes[other?]?.center();
            (rect.center() - other_centre).try_normalize()
        };
        let is_nearly_square =
            rect.size().max_element() < MAX_ROTATING_ASPECT * rect.size().min_element();
        // A rotated figure would not show which sides are armoured.
        let can_rotate = part.armour.is_empty() && is_nearly_square;
        let right_side = match orientation {
            Orientation::Rotating => away_from(part.parent),
            Orientation::Leading => {
                let neck = level.parts.iter().position(|other| other.parent == Some(index));
                away_from(neck).map(|forward| -forward.perp())
            }
            Orientation::Upright | Orientation::Hanging => None,
        };
        let transform = match right_side {
            Some(direction) if can_rotate => Transform::Rotate(direction),
            _ => Transform::Reflect {
                horizontally: is_on_left(level, index),
                vertically: orientation == Orientation::Hanging
                    && part.parent.is_some()
                    && part.at.1 < 0,
            },
        };
        Some(Placement { rect, transform })
    }

    pub fn draw(self, canvas: &mut Canvas, sprite: Sprite, colour: Rgba) {
        let centre = self.rect.center();
        match self.transform {
            Transform::Reflect { horizontally, vertically } => {
                let signs = [horizontally, vertically].map(|is_on| if is_on { -1.0 } else { 1.0 });
                canvas.stretch(
                    sprite,
                    centred(centre, self.rect.size() * Vec2::from(signs)),
                    colour,
                );
            }
            Transform::Rotate(direction) => {
                let size = self.size_along(direction);
                canvas.draw_rotated(sprite, centre, direction * size.x / 2.0, size.y, colour);
            }
        }
    }

    pub fn draw_eyes(self, canvas: &mut Canvas, name: &str, mood: Mood) {
        let direction = match self.transform {
            Transform::Reflect { .. } => Vec2::X,
            Transform::Rotate(direction) => direction,
        };
        let area = centred(self.rect.center(), self.size_along(direction));
        draw_rotated_eyes(canvas, name, area, direction, mood);
    }

    /// Returns the size at which a figure fills the box, if its right side points in `direction`.
    fn size_along(self, direction: Vec2) -> Vec2 {
        let extent = |axis: Vec2| (axis * self.rect.size()).length();
        vec2(extent(direction), extent(direction.perp()))
    }

    /// Returns the sides of the figure that are drawn on these sides of the box.
    pub fn sides_of_figure(self, mut sides: Sides) -> Sides {
        if let Transform::Reflect { horizontally, vertically } = self.transform {
            if horizontally {
                std::mem::swap(&mut sides.left, &mut sides.right);
            }
            if vertically {
                std::mem::swap(&mut sides.top, &mut sides.bottom);
            }
        }
        sides
    }
}

/// Returns whether a part is left of the body. Figures are designed for the right side.
fn is_on_left(level: &Level, index: usize) -> bool {
    let attached = level.part_and_ancestors(index).filter(|part| part.parent.is_some());
    attached.map(|part| part.at.0).sum::<i32>() < 0
}
