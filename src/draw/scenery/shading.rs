//! Darkens and fades the scenery in some areas, so that the ball and text stand out.
//!
//! Blending a translucent rectangle over the scenery is slow in software GL. So each quad is cut
//! along the edges of these areas, and the pieces get different colours.

use std::borrow::Cow;

use macroquad::math::{Rect, Vec2};

use super::{Corner, SceneryFrame};
use crate::draw::canvas::Shader;
use crate::draw::{Canvas, Rgba};

/// How the scenery's colours are changed in an area.
#[derive(Clone, Copy, PartialEq)]
pub struct Shade {
    pub brightness: f32,
    /// How much of the scenery shows. At 0, the area has only the sky's flat colour.
    pub contrast: f32,
}

impl Shade {
    const NONE: Shade = Shade { brightness: 1.0, contrast: 1.0 };
    const HIDDEN: Shade = Shade { brightness: 1.0, contrast: 0.0 };

    pub(super) fn hides_scenery(self) -> bool {
        self.contrast == 0.0
    }
}

impl SceneryFrame {
    /// Draws quads with the shade of each area that they cross.
    pub fn mesh(
        &self,
        canvas: &mut Canvas,
        shader: Shader,
        quads: impl Iterator<Item = [Corner; 4]>,
    ) {
        canvas.mesh(shader, self.shaded_quads(quads).into_iter());
    }

    /// Cuts quads along the edges of the shaded and the covered areas. Returns the pieces that show.
    pub(super) fn shaded_quads(&self, quads: impl Iterator<Item = [Corner; 4]>) -> Vec<Corner> {
        let covered = self.covered.iter().map(|&area| (area, Shade::HIDDEN));
        let areas: Vec<_> = covered.chain(self.shaded.iter().copied()).collect();
        let mut corners = Vec::new();
        for quad in quads {
            self.add_shaded(&quad, &areas, &mut corners);
        }
        corners
    }

    /// A point outside the window has the shade of the nearest point inside it.
    pub(super) fn shade_at(&self, at: Vec2) -> Shade {
        let at = at.min(self.screen - 1.0).max(Vec2::ZERO);
        let area = self.shaded.iter().find(|(area, _)| area.contains(at));
        area.map_or(Shade::NONE, |&(_, shade)| shade)
    }

    pub(super) fn shaded_colour(&self, colour: Rgba, shade: Shade) -> Rgba {
        self.sky.flat_colour.mix(colour, shade.contrast).with_brightness(shade.brightness)
    }

    /// Adds a convex polygon to `corners` as quads. Each piece has the shade of the first area that
    /// it is in.
    fn add_shaded(&self, polygon: &[Corner], areas: &[(Rect, Shade)], corners: &mut Vec<Corner>) {
        let Some((&(area, shade), other_areas)) = areas.split_first() else {
            return self.add_quads(polygon, Shade::NONE, corners);
        };
        // Each edge of the area is an inward normal and an offset, which give a point's depth inside it.
        let edges = [
            (Vec2::X, -area.x),
            (Vec2::NEG_X, area.right()),
            (Vec2::Y, -area.y),
            (Vec2::NEG_Y, area.bottom()),
        ];
        let depths = edges.map(|(normal, offset)| move |at: Vec2| at.dot(normal) + offset);
        if depths.iter().any(|depth| polygon.iter().all(|corner| depth(corner.0) <= 0.0)) {
            return self.add_shaded(polygon, other_areas, corners);
        }
        let mut inside = Cow::Borrowed(polygon);
        for depth in depths {
            if inside.iter().any(|corner| depth(corner.0) < 0.0) {
                self.add_shaded(&clipped(&inside, |at| -depth(at)), other_areas, corners);
                inside = clipped(&inside, depth).into();
            }
        }
        if !shade.hides_scenery() {
            self.add_quads(&inside, shade, corners);
        }
    }

    fn add_quads(&self, polygon: &[Corner], shade: Shade, corners: &mut Vec<Corner>) {
        let last = polygon.len().saturating_sub(1);
        for first in (1..last).step_by(2) {
            let quad = [0, first, first + 1, (first + 2).min(last)].map(|index| polygon[index]);
            corners.extend(quad.map(|(at, colour)| (at, self.shaded_colour(colour, shade))));
        }
    }
}

/// Returns the part of a convex polygon where `depth` is not negative.
fn clipped(polygon: &[Corner], depth: impl Fn(Vec2) -> f32) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (&(from, from_colour), &(to, to_colour)) in
        polygon.iter().zip(polygon.iter().cycle().skip(1))
    {
        if depth(from) >= 0.0 {
            kept.push((from, from_colour));
        }
        if depth(from) * depth(to) < 0.0 {
            let fraction = depth(from) / (depth(from) - depth(to));
            kept.push((from.lerp(to, fraction), from_colour.mix(to_colour, fraction)));
        }
    }
    kept
}
