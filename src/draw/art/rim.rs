//! Bands along some sides of a figure. They follow its outline, so that a guardian keeps its shape
//! under its armour.

use std::f32::consts::PI;

use macroquad::math::{Vec2, vec2};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::figure::{INK, STEEL_COLOURS};
use crate::collision::Sides;
use crate::draw::{Rgba, normals};

/// The depth of a band, as a fraction of the figure's shorter side.
const DEPTH: f32 = 0.15;
/// The length of a plate of armour, in depths of the band.
const PLATE_LENGTH: f32 = 1.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rim {
    /// A row of steel plates.
    Armour,
    /// White light that fades toward the inside.
    Highlight,
}

impl Rim {
    /// Replaces a painted figure with the band along its `sides`.
    pub(super) fn replace(self, picture: &mut Pixmap, sides: Sides) {
        let figure = picture.clone();
        let width = figure.width() as usize;
        let size = vec2(figure.width() as f32, figure.height() as f32);
        let band_depth = DEPTH * size.min_element();
        for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
            let at = vec2((index % width) as f32, (index / width) as f32);
            let from_centre = at + 0.5 - size / 2.0;
            let normal = nearest_side(from_centre / size);
            let colour = if normals(sides).any(|side| side == normal) {
                let depth = depth(&figure, at, normal, band_depth);
                self.colour(depth, from_centre.perp_dot(normal), band_depth)
            } else {
                Rgba::BLACK.faded(0.0)
            };
            let [red, green, blue, alpha] = colour.faded(opacity(&figure, at)).bytes();
            *pixel = PremultipliedColorU8::from_rgba(red, green, blue, alpha)
                .unwrap_or(PremultipliedColorU8::TRANSPARENT);
        }
    }

    /// Returns the colour at a point that is `depth` pixels inside the outline, and `along` pixels
    /// from the middle of its side.
    fn colour(self, depth: f32, along: f32, band_depth: f32) -> Rgba {
        match self {
            Rim::Highlight => Rgba::WHITE.faded(1.5 * (1.0 - depth / band_depth)),
            Rim::Armour => {
                let [light, middle, dark] = STEEL_COLOURS;
                // This is 1 in the middle of a plate, and 0 at the seam between two.
                let bulge = (PI * along / (PLATE_LENGTH * band_depth)).cos().abs();
                let plate_depth = band_depth * (0.7 + 0.3 * bulge);
                let steel = dark.mix(light.mix(middle, depth / plate_depth), bulge.sqrt());
                let to_edge = depth.min(plate_depth - depth).min(bulge * band_depth * 0.8);
                INK.mix(steel, to_edge - 0.1 * band_depth).faded(plate_depth - depth + 0.5)
            }
        }
    }
}

/// Returns the outward normal of the side of a square that is nearest to a point, which is measured
/// from the square's centre.
fn nearest_side(at: Vec2) -> Vec2 {
    if at.x.abs() > at.y.abs() { Vec2::X * at.x.signum() } else { Vec2::Y * at.y.signum() }
}

/// Returns how many pixels of the figure lie from `at` toward `normal`. It looks only a little
/// further than `limit`.
fn depth(figure: &Pixmap, at: Vec2, normal: Vec2, limit: f32) -> f32 {
    let opacities = (0..limit as u32 + 3).map(|step| opacity(figure, at + normal * step as f32));
    opacities.take_while(|&opacity| opacity > 0.0).sum()
}

fn opacity(figure: &Pixmap, at: Vec2) -> f32 {
    let is_inside = at.min_element() >= 0.0 && at.x < figure.width() as f32;
    let pixel = figure.pixel(at.x as u32, at.y as u32).filter(|_| is_inside);
    pixel.map_or(0.0, |pixel| f32::from(pixel.alpha()) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Art;

    #[test]
    fn armour_covers_only_the_armoured_side_and_stays_within_the_figure() {
        let figure = Art::Figure("abdomen", 0).paint(80, 80).unwrap();
        let armour = Art::Rim(Rim::Armour, "abdomen", Sides::LEFT).paint(80, 80).unwrap();
        let is_covered = |x, y| armour.pixel(x, y).unwrap().alpha() > 128;
        assert!(is_covered(5, 40));
        for (x, y) in [(74, 40), (40, 5), (40, 74), (40, 40)] {
            assert!(!is_covered(x, y), "{x}, {y}");
        }
        for (armour, figure) in armour.pixels().iter().zip(figure.pixels()) {
            assert!(armour.alpha() <= figure.alpha());
        }
    }
}
