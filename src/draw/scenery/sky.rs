//! The sky, which is behind all the layers of scenery.
//!
//! Clearing the window is much cheaper than drawing on it in software GL. So the sky has a flat
//! area behind the bricks, and that area is left to the clear colour.

use macroquad::math::{Vec2, Vec4, vec2};

use super::SceneryFrame;
use crate::draw::canvas::Shader;
use crate::draw::render_style::ColourScheme;
use crate::draw::{Canvas, Rgba};

/// The columns and rows of the sky's mesh.
const CELLS: (usize, usize) = (10, 6);
/// The middle of the flat area, as fractions of the window's size.
const FLAT_CENTRE: Vec2 = vec2(0.4, 0.42);
/// The sky is flat wherever its gradient differs from the colour at `FLAT_CENTRE` by less than this,
/// in every channel.
const FLAT_TOLERANCE: Vec4 = Vec4::splat(0.06);

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

pub struct Sky {
    scheme: ColourScheme,
    pub(super) flat_colour: Rgba,
}

impl Sky {
    pub fn new(scheme: ColourScheme) -> Sky {
        Sky { scheme, flat_colour: gradient(&scheme, FLAT_CENTRE) }
    }

    /// Returns the colour at a point, which is given as fractions of the window's size.
    pub(super) fn colour_at(&self, at: Vec2) -> Rgba {
        let difference = gradient(&self.scheme, at).0 - self.flat_colour.0;
        let beyond_tolerance = difference - difference.clamp(-FLAT_TOLERANCE, FLAT_TOLERANCE);
        Rgba(self.flat_colour.0 + beyond_tolerance)
    }
}

/// Returns a blend from the sky's top colour to its bottom colour, with two patches of haze added.
fn gradient(scheme: &ColourScheme, at: Vec2) -> Rgba {
    let at = at.clamp(Vec2::ZERO, Vec2::ONE);
    let haze = |colour: Rgba, centre: Vec2, reach: Vec2, strength: f32| {
        colour.additive(strength * (-((at - centre) / reach).length_squared()).exp()).0
    };
    let base = scheme.sky_top.mix(scheme.sky_bottom, at.y * at.y.sqrt());
    let near_haze = haze(scheme.near_haze, vec2(0.3, 1.12), vec2(0.6, 0.5), 0.3);
    let far_haze = haze(scheme.far_haze, vec2(0.98, 0.08), vec2(0.42, 0.6), 0.24);
    Rgba(base.0 + near_haze + far_haze)
}

impl SceneryFrame {
    /// Sets the clear colour, and fills the areas that have no scenery. Call this before drawing
    /// anything else.
    pub fn clear(&self, canvas: &mut Canvas) {
        let flat_colour = |shade| self.shaded_colour(self.sky.flat_colour, shade);
        canvas.clear_colour = flat_colour(self.shade_at(FLAT_CENTRE * self.screen));
        for &(area, shade) in &self.shaded {
            if shade.hides_scenery() && flat_colour(shade) != canvas.clear_colour {
                let corners = CORNERS.map(|corner| area.point() + corner * area.size());
                canvas.mesh(Shader::Flat, corners.into_iter().map(|at| (at, flat_colour(shade))));
            }
        }
    }

    pub fn draw_sky(&self, canvas: &mut Canvas, shader: Shader) {
        let clear_colour = canvas.clear_colour;
        let cell_size = self.screen / vec2(CELLS.0 as f32, CELLS.1 as f32);
        let quads = (0..CELLS.0 * CELLS.1).map(|index| {
            let cell = vec2((index % CELLS.0) as f32, (index / CELLS.0) as f32);
            CORNERS.map(|corner| {
                let at = ((cell + corner) * cell_size).round();
                (at, self.sky(at))
            })
        });
        let corners = self.shaded_quads(quads);
        // The aurora shader adds light to every pixel, so it needs the flat area too.
        let is_needed = |quad: &&[(Vec2, Rgba)]| {
            shader != Shader::Flat
                || quad.iter().any(|(_, colour)| colour.bytes() != clear_colour.bytes())
        };
        canvas.mesh(shader, corners.chunks(4).filter(is_needed).flatten().copied());
    }
}
