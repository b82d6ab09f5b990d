//! One layer of a theme's scenery. All here is in screen pixels.

mod drifters;
mod land;

use macroquad::math::{Rect, Vec2, vec2};

use super::backdrop::FIELD_SHADE;
use super::canvas::Shader;
use super::look::Scheme;
use super::{Canvas, Rgba, View};
use crate::rng::Rng;
use crate::store::Quality;
use crate::theme::{Layer, Shape};

type Corner = (Vec2, Rgba);

/// What the layers are drawn against.
pub struct Stage {
    pub screen: Vec2,
    /// Where all is darker, so that nothing competes with the ball.
    pub field: Rect,
    pub scheme: Scheme,
    pub time: f32,
    pub opacity: f32,
    /// What sways and what shines do so this many times as much as usual.
    pub wind: f32,
    pub glow: f32,
}

/// The solid parts of a layer, and the edges that catch the light.
#[derive(Default)]
struct Cutout {
    quads: Vec<[Corner; 4]>,
    edges: Vec<[Vec2; 2]>,
}

impl Cutout {
    fn add_edge(&mut self, through: &[Vec2]) {
        self.edges.extend(through.windows(2).map(|pair| [pair[0], pair[1]]));
    }
}

impl Stage {
    /// The sky's colour at a place.
    pub fn sky(&self, at: Vec2) -> Rgba {
        let (scheme, at) = (self.scheme, (at / self.screen).clamp(Vec2::ZERO, Vec2::ONE));
        let haze = |colour: Rgba, centre: Vec2, reach: Vec2, strength: f32| {
            colour.light(strength * (-((at - centre) / reach).length_squared()).exp()).0
        };
        let base = scheme.sky_top.mix(scheme.sky_bottom, at.y * at.y.sqrt());
        Rgba(
            base.0
                + haze(scheme.near_haze, vec2(0.3, 1.12), vec2(0.6, 0.5), 0.3)
                + haze(scheme.far_haze, vec2(0.98, 0.08), vec2(0.42, 0.6), 0.24),
        )
    }

    /// `seed` places its parts.
    pub fn draw(&self, canvas: &mut Canvas, layer: &Layer, seed: u64, shader: Shader) {
        let (mut rng, mut cutout) = (Rng::new(seed), Cutout::default());
        canvas.within(View { origin: Vec2::ZERO, scale: 1.0 }, |canvas| {
            match layer.shape {
                Shape::Hills | Shape::Peaks | Shape::Bushes => self.ridge(layer, seed, &mut cutout),
                Shape::Stalks | Shape::Trunks => self.stalks(layer, &mut rng, &mut cutout),
                Shape::Rays => self.rays(layer, &mut rng, &mut cutout),
                Shape::Volcano => self.volcano(canvas, layer, &mut cutout),
                Shape::Moon | Shape::Planet => self.globe(layer, &mut cutout),
                _ if canvas.look.quality == Quality::Low => {}
                Shape::Motes
                | Shape::Bubbles
                | Shape::Fish
                | Shape::Leaves
                | Shape::Rocks
                | Shape::Stars => self.drifters(canvas, layer, &mut rng),
            }
            self.mesh(canvas, shader, cutout.quads.into_iter());
            // With no rim, the line is still needed: it smooths the edge.
            for [from, to] in cutout.edges {
                let (at, rim) =
                    (from.midpoint(to), layer.rim.map(|rim| Rgba::hex(rim).lit(self.glow)));
                let colour = rim.map_or(self.corner(layer, at, 1.0).1, |rim| {
                    self.sky(at).mix(rim, self.opacity)
                });
                canvas.line(from, to, self.length(1) / 5.0, colour.lit(self.shade(at)));
            }
        });
    }

    /// Draws quads, cut along the field's edges so that it can be darker.
    pub fn mesh(
        &self,
        canvas: &mut Canvas,
        shader: Shader,
        quads: impl Iterator<Item = [Corner; 4]>,
    ) {
        let field = self.field;
        let mut pieces: Vec<Vec<Corner>> = quads.map(Vec::from).collect();
        for (axis, at) in [(0, field.x), (0, field.right()), (1, field.y), (1, field.bottom())] {
            for index in 0..pieces.len() {
                let has = |side: f32| {
                    pieces[index].iter().any(|corner| side * (corner.0[axis] - at) > 0.0)
                };
                if has(1.0) && has(-1.0) {
                    let [before, after] = [-1.0, 1.0]
                        .map(|side| clipped(&pieces[index], |point| side * (point[axis] - at)));
                    pieces[index] = before;
                    pieces.push(after);
                }
            }
        }
        let corners = pieces.iter().flat_map(|piece| {
            let shade =
                self.shade(piece.iter().map(|corner| corner.0).sum::<Vec2>() / piece.len() as f32);
            let fan = (1..piece.len() - 1)
                .step_by(2)
                .flat_map(|first| [0, first, first + 1, (first + 2).min(piece.len() - 1)]);
            fan.map(move |corner| (piece[corner].0, Rgba(piece[corner].1.0 * shade)))
        });
        canvas.mesh(shader, corners);
    }

    fn shade(&self, at: Vec2) -> f32 {
        if self.field.contains(at) { FIELD_SHADE } else { 1.0 }
    }

    /// A theme's length, in screen pixels.
    fn length(&self, hundredths: i32) -> f32 {
        hundredths as f32 * self.screen.y / 100.0
    }

    /// A point of a layer, with `strength` of its opacity. It is mixed with the sky, and so needs no blending.
    fn corner(&self, layer: &Layer, at: Vec2, strength: f32) -> Corner {
        let opacity = layer.opacity as f32 / 100.0 * strength * self.opacity;
        (at, self.sky(at).mix(Rgba::hex(layer.colour), opacity))
    }
}

/// The part of a convex polygon in which `depth` is not negative.
fn clipped(polygon: &[Corner], depth: impl Fn(Vec2) -> f32) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (&(from, ink), &(to, next_ink)) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        kept.extend((depth(from) >= 0.0).then_some((from, ink)));
        if depth(from) * depth(to) < 0.0 {
            let part = depth(from) / (depth(from) - depth(to));
            kept.push((from.lerp(to, part), ink.mix(next_ink, part)));
        }
    }
    kept
}

/// From 0 to 1.
fn chance(rng: &mut Rng) -> f32 {
    rng.range(0..=1000) as f32 / 1000.0
}
