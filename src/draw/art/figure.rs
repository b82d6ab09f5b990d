//! Figures: the layered vector pictures in `assets/figures.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use macroquad::math::Rect;
use serde::Deserialize;
use tiny_skia::{Path, Transform};

use super::pen::{Pen, parse_path, vertical_gradient};
use crate::draw::Rgba;

pub(super) const STEEL_COLOURS: [Rgba; 3] =
    [Rgba::hex(0xf4f7ff), Rgba::hex(0xb4bfda), Rgba::hex(0x6d7a9e)];
pub(super) const INK: Rgba = Rgba::hex(0x1a0a1c);

static FIGURES: LazyLock<HashMap<String, Figure>> =
    LazyLock::new(|| crate::assets::parse_built_in(include_str!("../../../assets/figures.toml")));

/// Coordinates are in percent of the picture's width and height.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// The two colours, as 0xRRGGBB.
    colour: u32,
    second: u32,
    /// The centre and the size of each eye on the left or in the middle. Eyes follow the ball, so
    /// they are drawn separately.
    #[serde(default)]
    pub eyes: Vec<[f32; 4]>,
    #[serde(default)]
    pub orientation: Orientation,
    /// The figure that joins a guardian's part to its parent, if it is not a plain thread.
    pub tether: Option<String>,
    /// Whether a tether of this figure arches like a branch, instead of sagging.
    #[serde(default)]
    pub arches: bool,
    /// Whether specks of light show this part's path while it circles its parent.
    #[serde(default)]
    pub has_track: bool,
    /// The layers, from back to front.
    layers: Vec<Layer>,
}

/// How the figure of a guardian's part is placed in the part's box.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    #[default]
    Upright,
    /// The figure is designed to hang below its parent, and is flipped if it is above.
    Hanging,
    /// The figure is round, and is rotated so that its right side points away from its parent.
    Rotating,
    /// The figure is a head seen from above, and is rotated so that its bottom side points away from
    /// the first part that is attached to it.
    Leading,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    paint: Paint,
    /// The layer's shape, in the syntax of [`parse_path`].
    path: String,
    /// The path's shape in the last frame of the animation. Only its numbers may differ from `path`.
    moves_to: Option<String>,
    /// Whether the layer is painted again with left and right swapped.
    #[serde(default)]
    mirror: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Paint {
    /// Shaded and outlined fills in the first colour, the second colour and steel.
    Body,
    Second,
    Steel,
    /// Flat fills. `Light` is a pale form of the second colour.
    Dark,
    White,
    Light,
    /// Translucent black and white.
    Shade,
    Shine,
    /// Strokes in the dark colour and in the second colour.
    Line,
    Trim,
}

impl Figure {
    /// The frames of an animation are numbered from 0 to this.
    pub const LAST_FRAME: u8 = 4;

    /// Panics if there is no such figure. The tests paint every name that the code uses.
    pub fn named(name: &str) -> &'static Figure {
        &FIGURES[name]
    }

    pub fn has_face(&self) -> bool {
        !self.eyes.is_empty()
    }

    pub fn colour(&self) -> Rgba {
        Rgba::hex(self.colour)
    }

    pub fn second_colour(&self) -> Rgba {
        Rgba::hex(self.second)
    }

    /// The pen's units must be pixels.
    pub(super) fn paint(&self, pen: &mut Pen, frame: u8) {
        let line = 0.8 + pen.size.min_element() / 50.0;
        let scale = (pen.size - line) / 100.0;
        let fitted = Transform::from_row(scale.x, 0.0, 0.0, scale.y, line / 2.0, line / 2.0);
        let mirrored = fitted.pre_translate(100.0, 0.0).pre_scale(-1.0, 1.0);
        for layer in &self.layers {
            let Some(path) = parse_path(&layer.path_at(frame)) else { continue };
            for transform in [fitted].into_iter().chain(layer.mirror.then_some(mirrored)) {
                self.paint_path(pen, layer.paint, path.clone().transform(transform), line);
            }
        }
    }

    fn paint_path(&self, pen: &mut Pen, paint: Paint, path: Option<Path>, line: f32) {
        let shaded = |colour: Rgba| [colour.paler(0.3), colour, colour.with_brightness(0.62)];
        let colours = match paint {
            Paint::Body => shaded(self.colour()),
            Paint::Second => shaded(self.second_colour()),
            Paint::Steel => STEEL_COLOURS,
            Paint::Dark => return pen.fill(path, INK),
            Paint::White => return pen.fill(path, Rgba::WHITE),
            Paint::Light => return pen.fill(path, self.second_colour().paler(0.35)),
            Paint::Shade => return pen.fill(path, INK.faded(0.3)),
            Paint::Shine => return pen.fill(path, Rgba::WHITE.faded(0.45)),
            Paint::Line => return pen.stroke(path, line, INK.faded(0.7)),
            Paint::Trim => return pen.stroke(path, line * 1.3, self.second_colour()),
        };
        let Some(bounds) = path.as_ref().map(Path::bounds) else { return };
        let bounds = Rect::new(bounds.x(), bounds.y(), bounds.width(), bounds.height());
        pen.fill(path.clone(), vertical_gradient(bounds, &colours));
        pen.stroke(path, line, colours[1].with_brightness(0.25));
    }
}

impl Layer {
    /// Interpolates each number of the path, for one frame of the animation.
    fn path_at(&self, frame: u8) -> String {
        let fraction = f32::from(frame) / f32::from(Figure::LAST_FRAME);
        let last = self.moves_to.as_ref().unwrap_or(&self.path);
        let word = |(first, last): (&str, &str)| match (first.parse::<f32>(), last.parse::<f32>()) {
            (Ok(first), Ok(last)) => format!("{} ", first + (last - first) * fraction),
            _ => format!("{first} "),
        };
        self.path.split_whitespace().zip(last.split_whitespace()).map(word).collect()
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::draw::Art;
    use crate::draw::figure::{figure_of_look, figure_of_species};
    use crate::level::{Look, Species};

    #[test]
    fn every_tether_exists_and_every_layer_is_a_path_in_every_frame() {
        for (name, figure) in FIGURES.iter() {
            assert!(figure.tether.iter().all(|tether| FIGURES.contains_key(tether)), "{name}");
            for layer in &figure.layers {
                let words = |path: &String| path.split_whitespace().count();
                assert!(
                    layer.moves_to.iter().all(|last| words(last) == words(&layer.path)),
                    "{name}"
                );
                assert!(parse_path(&layer.path_at(2)).is_some(), "{name}: {}", layer.path);
            }
        }
    }

    #[test]
    fn whatever_is_solid_fills_two_thirds_of_its_box_and_reaches_every_side() {
        let looks = Look::VARIANTS.iter().map(|&look| figure_of_look(look));
        for name in looks.chain(Species::VARIANTS.iter().map(|&species| figure_of_species(species)))
        {
            let picture = Art::Figure(name, 0).paint(50, 50).unwrap();
            let is_filled = |x, y| picture.pixel(x, y).unwrap().alpha() > 128;
            let filled = (0..2500).filter(|index| is_filled(index % 50, index / 50)).count();
            assert!(3 * filled >= 2 * 2500, "{name} fills {filled} of 2500");
            for edge in [2, 47] {
                assert!((0..50).any(|along| is_filled(edge, along)), "{name}");
                assert!((0..50).any(|along| is_filled(along, edge)), "{name}");
            }
        }
    }
}
