//! Scenery layers that are solid shapes: ridges, stalks, rays and a volcano.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Rect, Vec2, vec2};

use super::{Geometry, SceneryFrame, random_fraction};
use crate::draw::{Canvas, Rgba};
use crate::level::theme::{Layer, Shape};
use crate::rng::Rng;

/// The limit on a ridge's segments across the window, however small its waves are.
const MAX_RIDGE_SEGMENTS: f32 = 200.0;
/// The width of each quad below a ridge's lowest valley, in segments of its crest.
const SEGMENTS_PER_BASE_QUAD: usize = 12;

/// Returns the least height of a ridge, as a fraction of its layer's, or `None` for any other shape.
fn lowest_valley(shape: Shape) -> Option<f32> {
    match shape {
        Shape::Peaks => Some(0.2),
        Shape::Bushes => Some(0.3),
        Shape::Hills => Some(0.4),
        _ => None,
    }
}

impl SceneryFrame {
    /// Returns the point at `x` that is `fraction` of the layer's height away from its edge of the
    /// window. That edge is the bottom, or the top if the height is negative.
    pub(super) fn point_at_height(&self, layer: &Layer, x: f32, fraction: f32) -> Vec2 {
        let edge = if layer.height < 0 { 0.0 } else { self.screen.y };
        vec2(x, edge - self.length(layer.height) * fraction)
    }

    /// Joins pairs of points into a strip of quads. Each point comes with a factor for the layer's
    /// opacity.
    fn quad_strip(
        &self,
        layer: &Layer,
        point_pairs: impl Iterator<Item = [(Vec2, f32); 2]>,
        geometry: &mut Geometry,
    ) {
        let corner = |(at, strength)| self.corner(layer, at, strength);
        geometry.add_grid(point_pairs.map(|point_pair| point_pair.map(corner)));
    }

    /// Fills the area between the line `crest` and the layer's edge of the window.
    fn skyline(&self, layer: &Layer, crest: &[Vec2], geometry: &mut Geometry) {
        let edge_y = self.point_at_height(layer, 0.0, 0.0).y;
        let height = |y: &f32| (y - edge_y).abs();
        let lowest = crest.iter().map(|at| at.y).min_by(|a, b| height(a).total_cmp(&height(b)));
        let valley_y = lowest.unwrap_or(edge_y);
        let slopes = crest.iter().map(|&at| [(at, 1.0), (at.with_y(valley_y), 1.0)]);
        self.quad_strip(layer, slopes, geometry);
        // Thin triangles are slow to fill, so the part below the lowest valley uses wide quads.
        let base_points = crest.iter().step_by(SEGMENTS_PER_BASE_QUAD).chain(crest.last());
        let base = base_points.map(|at| [valley_y, edge_y].map(|y| (at.with_y(y), 1.0)));
        self.quad_strip(layer, base, geometry);
        geometry.add_edge(crest);
    }

    /// Returns the part of the window below a ridge's lowest possible valley, which it always fills.
    pub(super) fn solid_band(&self, layer: &Layer) -> Option<Rect> {
        let valley = self.point_at_height(layer, 0.0, lowest_valley(layer.shape)?).y;
        let edge = self.point_at_height(layer, 0.0, 0.0).y;
        Some(Rect::new(0.0, valley.min(edge), self.screen.x, (valley - edge).abs()))
    }

    /// Adds a range of hills, peaks or bushes across the window.
    pub(super) fn ridge(&self, layer: &Layer, seed: u64, geometry: &mut Geometry) {
        let segments_per_wave: i64 = match layer.shape {
            Shape::Peaks => 2,
            _ => 10,
        };
        let step = (self.length(layer.size) / segments_per_wave as f32)
            .max(self.screen.x / MAX_RIDGE_SEGMENTS);
        let shift = self.length(layer.drift.0) * self.time / 60.0;
        let noise = |index: i64| random_fraction(&mut Rng::new(seed << 32 ^ index as u64));
        let height = |index: i64| {
            let wave = index.div_euclid(segments_per_wave);
            let within = index.rem_euclid(segments_per_wave);
            let turn = index as f32 / segments_per_wave as f32 * TAU;
            let above_valley = match layer.shape {
                Shape::Peaks if within == 0 => 0.25 + 0.55 * noise(index),
                Shape::Peaks => 0.25 * noise(index),
                Shape::Bushes => {
                    let along = within as f32 / segments_per_wave as f32;
                    let foot = noise(wave) + (noise(wave + 1) - noise(wave)) * along;
                    0.4 * foot + 0.3 * (along * PI).sin().abs().powf(0.7)
                }
                _ => 0.3 + 0.18 * turn.sin() + 0.12 * (turn * 0.43 + 2.0).sin(),
            };
            lowest_valley(layer.shape).unwrap_or_default() + above_valley
        };
        // The ridge starts before the window's edge, to leave room for the slant of rock faces.
        let first = (-shift / step).floor() as i64 - 2;
        let indices = first..=first + (self.screen.x / step) as i64 + 4;
        let crest: Vec<Vec2> = indices
            .map(|index| self.point_at_height(layer, index as f32 * step + shift, height(index)))
            .collect();
        if layer.shape == Shape::Peaks {
            self.rock_faces(layer, &crest, geometry);
        } else {
            self.skyline(layer, &crest, geometry);
        }
    }

    /// Fills the area under `crest` with faces of rock, which are lit from the left.
    fn rock_faces(&self, layer: &Layer, crest: &[Vec2], geometry: &mut Geometry) {
        let base = self.point_at_height(layer, 0.0, 0.0).y;
        let height = |at: Vec2| (at.y - base).abs();
        // The line between two faces slants, so that a peak looks solid.
        let foot = |at: Vec2| vec2(at.x + 0.15 * height(at), base);
        for &[left, right] in crest.array_windows() {
            let light = if height(right) > height(left) { 1.0 } else { 0.2 };
            let corner = |at: Vec2| {
                let fraction = height(at) / self.length(layer.height.abs()).max(1.0);
                (at, self.lit(layer, at, light * fraction))
            };
            geometry.quads.push([left, right, foot(right), foot(left)].map(corner));
        }
    }

    /// Returns a random x position in one lane. The window is divided into `layer.count` equal
    /// lanes.
    pub(super) fn lane(&self, layer: &Layer, lane: i32, rng: &mut Rng) -> f32 {
        self.screen.x * (lane as f32 + 0.1 + 0.8 * random_fraction(rng)) / layer.count as f32
    }

    pub(super) fn stalks(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        const JOINTS: usize = 12;
        for lane in 0..layer.count {
            let x = self.lane(layer, lane, rng);
            let height_fraction = 0.5 + 0.5 * random_fraction(rng);
            let phase = TAU * random_fraction(rng);
            let half = self.length(layer.size) * height_fraction / 2.0;
            let point_pairs = (0..=JOINTS).map(|joint| {
                let up = joint as f32 / JOINTS as f32;
                let wave = (self.time * 0.6 + phase - 5.0 * up).sin();
                let bend = self.length(layer.sway) * self.wind * up * wave;
                let middle = self.point_at_height(layer, x + bend, up * height_fraction);
                let half = half * (1.0 - up.powi(3)) * (0.8 + 0.2 * (up * 19.0).cos());
                [-half, half].map(|across| (middle + vec2(across, 0.0), 1.0))
            });
            self.quad_strip(layer, point_pairs, geometry);
        }
    }

    pub(super) fn rays(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        for lane in 0..layer.count {
            let x = self.lane(layer, lane, rng);
            let phase = TAU * random_fraction(rng);
            let lean = -0.3 * self.length(layer.height.abs())
                + self.length(layer.sway) * (self.time * 0.2 + phase).sin();
            let half = self.length(layer.size) / 2.0;
            let strength = self.glow * (0.75 + 0.25 * (self.time * 0.5 + phase).sin());
            let point_pairs = [0.0, 0.33, 0.67, 1.0].map(|down: f32| {
                [-half, half].map(|across| {
                    (
                        self.point_at_height(
                            layer,
                            x + lean * down + across * (0.4 + 0.6 * down),
                            down,
                        ),
                        strength * (1.0 - down),
                    )
                })
            });
            self.quad_strip(layer, point_pairs.into_iter(), geometry);
        }
    }

    pub(super) fn volcano(&self, canvas: &mut Canvas, layer: &Layer, geometry: &mut Geometry) {
        const OUTLINE: [(f32, f32); 12] = [
            (-1.0, 0.0),
            (-0.62, 0.24),
            (-0.38, 0.5),
            (-0.24, 0.72),
            (-0.11, 1.0),
            (-0.04, 0.96),
            (0.05, 0.97),
            (0.12, 0.99),
            (0.22, 0.76),
            (0.42, 0.46),
            (0.66, 0.22),
            (1.0, 0.0),
        ];
        /// The source and the end of each stream, in the same units as the outline.
        const LAVA_FLOWS: [[(f32, f32); 2]; 3] = [
            [(-0.04, 0.96), (-0.26, 0.4)],
            [(0.01, 0.96), (0.0, 0.58)],
            [(0.06, 0.97), (0.24, 0.46)],
        ];
        let x = self.screen.x * layer.at.0 as f32 / 100.0;
        let half = self.length(layer.size) / 2.0;
        let crater = self.point_at_height(layer, x, 1.0);
        let fire = Rgba::hex(layer.rim.unwrap_or(layer.colour));
        let shade = self.shade_at(crater);
        let flicker = 0.55 + 0.1 * (self.time * 0.8).sin();
        let strength = self.opacity * self.glow * shade.brightness * shade.contrast * flicker;
        canvas.glow(crater, Vec2::splat(half * 0.5), fire.additive(strength));
        let place = |(across, up): (f32, f32)| self.point_at_height(layer, x + half * across, up);
        self.skyline(layer, &OUTLINE.map(place), geometry);
        // Of the outline, only the crater's rim glows.
        geometry.edges.retain(|edge| edge.iter().all(|at| (at.x - x).abs() < half / 8.0));
        for flow in LAVA_FLOWS {
            self.lava_flow(layer, flow.map(place), half * 0.05, geometry);
        }
    }

    /// Adds a winding stream that narrows and cools from `source` to `end`.
    fn lava_flow(
        &self,
        layer: &Layer,
        [source, end]: [Vec2; 2],
        half_width: f32,
        geometry: &mut Geometry,
    ) {
        const JOINTS: usize = 14;
        let rows = (0..=JOINTS).map(|joint| {
            let along = joint as f32 / JOINTS as f32;
            let bend = 1.2 * half_width * along * (9.0 * along).sin();
            let middle = source.lerp(end, along) + vec2(bend, 0.0);
            let to_edge = vec2(half_width * (1.0 - 0.7 * along), 0.0);
            let heat = 1.0 - along * along;
            [(middle - to_edge, 0.0), (middle, heat), (middle + to_edge, 0.0)]
                .map(|(at, light)| (at, self.lit(layer, at, light)))
        });
        geometry.add_grid(rows);
    }
}
