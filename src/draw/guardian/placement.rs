//! Mirrors, flips or rotates a part's figure to suit its place on the guardian's body.

use macroquad::math::{Rect, Vec2};

use crate::collision::Sides;
use crate::draw::art::{Figure, Orientation};
use crate::draw::atlas::Sprite;
use crate::draw::figure::figure_of_look;
use crate::draw::{Canvas, Rgba, centred};
use crate::level::Level;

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
    /// `rect` is the part's box, and `parent` is its parent's.
    pub fn of(level: &Level, index: usize, rect: Rect, parent: Option<Rect>) -> Placement {
        let part = &level.parts[index];
        let orientation = Figure::named(figure_of_look(part.look)).orientation;
        // A rotated figure would not show which sides are armoured, and it fits only a square box.
        let can_rotate = part.armour.is_empty() && part.size.0 == part.size.1;
        let transform = match parent {
            Some(parent) if orientation == Orientation::Rotating && can_rotate => {
                Transform::Rotate((rect.center() - parent.center()).normalize_or(Vec2::X))
            }
            _ => Transform::Reflect {
                horizontally: is_on_left(level, index),
                vertically: orientation == Orientation::Hanging
                    && parent.is_some()
                    && part.at.1 < 0,
            },
        };
        Placement { rect, transform }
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
            Transform::Rotate(direction) => canvas.draw_rotated(
                sprite,
                centre,
                direction * self.rect.w / 2.0,
                self.rect.h,
                colour,
            ),
        }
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
