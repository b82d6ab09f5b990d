//! Drawing one layer of a theme's scenery. All coordinates here are in screen pixels.

mod drifting_sprites;
mod forest;
mod globes;
mod shading;
mod sky;
mod terrain;

use macroquad::math::{Rect, Vec2};

use super::canvas::Shader;
use super::{Canvas, Quality, Rgba, View, random_fraction};
use crate::level::theme::{Layer, Shape};
use crate::rng::Rng;
pub use shading::Shade;
pub use sky::Sky;

type Corner = (Vec2, Rgba);

/// The state that all scenery layers share in one frame.
pub struct SceneryFrame {
    pub screen: Vec2,
    /// The areas behind the field and behind text. Where two overlap, the first one applies.
    pub shaded: Vec<(Rect, Shade)>,
    /// The areas that nearer layers will cover, where nothing needs to be drawn now.
    pub covered: Vec<Rect>,
    pub sky: Sky,
    pub time: f32,
    pub opacity: f32,
    /// Multiplies how far stalks sway.
    pub wind: f32,
    /// Multiplies the brightness of everything that shines.
    pub glow: f32,
}

/// The filled quads of a layer, and the edges that are outlined.
#[derive(Default)]
struct Geometry {
    quads: Vec<[Corner; 4]>,
    edges: Vec<[Vec2; 2]>,
}

impl Geometry {
    /// Fills the space between each row of corners and the next with quads.
    fn add_grid<const N: usize>(&mut self, rows: impl Iterator<Item = [Corner; N]>) {
        let rows: Vec<_> = rows.collect();
        for [first, second] in rows.array_windows() {
            let quad = |left: usize| [first[left], second[left], second[left + 1], first[left + 1]];
            self.quads.extend((0..N - 1).map(quad));
        }
    }

    fn add_edge(&mut self, through: &[Vec2]) {
        self.edges.extend(through.windows(2).map(|pair| [pair[0], pair[1]]));
    }
}

impl SceneryFrame {
    /// Returns the sky's colour at a point.
    pub fn sky(&self, at: Vec2) -> Rgba {
        self.sky.colour_at(at / self.screen)
    }

    /// Leaves out of the next drawing whatever `nearer_layers` will certainly cover.
    pub fn skip_what_is_behind<'a>(&mut self, nearer_layers: impl Iterator<Item = &'a Layer>) {
        self.covered = nearer_layers.filter_map(|layer| self.solid_band(layer)).collect();
        // With the tallest band first, no quad is cut along a band that is inside another.
        self.covered.sort_by(|a, b| b.h.total_cmp(&a.h));
    }

    /// Draws one layer. `seed` determines the random positions of its parts.
    pub fn draw(&self, canvas: &mut Canvas, layer: &Layer, seed: u64, shader: Shader) {
        let mut rng = Rng::new(seed);
        let mut geometry = Geometry::default();
        canvas.within(View { origin: Vec2::ZERO, scale: 1.0 }, |canvas| {
            match layer.shape {
                Shape::Hills | Shape::Peaks | Shape::Bushes => {
                    self.ridge(layer, seed, &mut geometry)
                }
                Shape::Stalks => self.stalks(layer, &mut rng, &mut geometry),
                Shape::Trunks => self.trunks(layer, &mut rng, &mut geometry),
                Shape::Pines => self.pines(layer, &mut rng, &mut geometry),
                Shape::Foliage => self.foliage(layer, &mut rng, &mut geometry),
                Shape::Rays => self.rays(layer, &mut rng, &mut geometry),
                Shape::Volcano => self.volcano(canvas, layer, &mut geometry),
                Shape::Sun | Shape::Moon | Shape::Planet => {
                    self.globe(layer, &mut rng, &mut geometry)
                }
                // Low quality leaves out the drifting sprites.
                _ if canvas.style.quality == Quality::Low => {}
                Shape::Motes
                | Shape::Bubbles
                | Shape::Fish
                | Shape::Leaves
                | Shape::Rocks
                | Shape::Stars => self.drifting_sprites(canvas, layer, &mut rng),
            }
            self.mesh(canvas, shader, geometry.quads.into_iter());
            // A layer with no rim colour still needs the line, because it antialiases the edge.
            for [from, to] in geometry.edges {
                // Skip a line that crosses into another area, because it can have only one shade.
                let shade = self.shade_at(from);
                if shade != self.shade_at(to) || shade.hides_scenery() {
                    continue;
                }
                let at = from.midpoint(to);
                let rim = layer.rim.map(|rim| Rgba::hex(rim).with_brightness(self.glow));
                let colour = rim.map_or(self.corner(layer, at, 1.0).1, |rim| {
                    self.sky(at).mix(rim, self.opacity)
                });
                canvas.line(from, to, self.length(1) / 5.0, self.shaded_colour(colour, shade));
            }
        });
    }

    /// Converts a theme's length, in hundredths of the window's height, to screen pixels.
    fn length(&self, hundredths: i32) -> f32 {
        hundredths as f32 * self.screen.y / 100.0
    }

    /// Returns the layer's colour at a point. `light` is from 0 in the shade to 1 in full light.
    fn lit(&self, layer: &Layer, at: Vec2, light: f32) -> Rgba {
        let colour = Rgba::hex(layer.colour);
        let highlight = layer.rim.map_or(colour.with_brightness(1.3), Rgba::hex);
        let opacity = layer.opacity as f32 / 100.0 * self.opacity;
        self.sky(at).mix(colour.mix(highlight, light), opacity)
    }

    /// Returns a vertex of a layer, whose opacity is multiplied by `strength`. The colour is mixed
    /// with the sky's here, so the GPU does not need to blend.
    fn corner(&self, layer: &Layer, at: Vec2, strength: f32) -> Corner {
        let opacity = layer.opacity as f32 / 100.0 * strength * self.opacity;
        (at, self.sky(at).mix(Rgba::hex(layer.colour), opacity))
    }
}
