//! Scenery layers that are solid shapes: ridges, stalks, rays, a volcano and globes.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Vec2, vec2};

use super::{Geometry, SceneryFrame, random_fraction};
use crate::draw::{Canvas, Rgba};
use crate::level::theme::{Layer, Shape};
use crate::rng::Rng;

/// The limit on a ridge's segments across the window, however small its waves are.
const MAX_RIDGE_SEGMENTS: f32 = 200.0;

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
        let point_pairs: Vec<_> = point_pairs
            .map(|point_pair| point_pair.map(|(at, strength)| self.corner(layer, at, strength)))
            .collect();
        let quads =
            point_pairs.windows(2).map(|pair| [pair[0][0], pair[1][0], pair[1][1], pair[0][1]]);
        geometry.quads.extend(quads);
    }

    /// Fills the area between the line `crest` and the layer's edge of the window.
    fn skyline(&self, layer: &Layer, crest: &[Vec2], geometry: &mut Geometry) {
        self.quad_strip(
            layer,
            crest.iter().map(|&at| [(at, 1.0), (self.point_at_height(layer, at.x, 0.0), 1.0)]),
            geometry,
        );
        geometry.add_edge(crest);
    }

    pub(super) fn ridge(&self, layer: &Layer, seed: u64, geometry: &mut Geometry) {
        let segments_per_wave: i64 = match layer.shape {
            Shape::Peaks => 2,
            Shape::Bushes => 6,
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
            match layer.shape {
                Shape::Peaks if within == 0 => 0.45 + 0.55 * noise(index),
                Shape::Peaks => 0.2 + 0.25 * noise(index),
                Shape::Bushes => {
                    let along = within as f32 / segments_per_wave as f32;
                    let foot = noise(wave) + (noise(wave + 1) - noise(wave)) * along;
                    0.3 + 0.4 * foot + 0.3 * (along * PI).sin().abs().powf(0.7)
                }
                _ => 0.7 + 0.18 * turn.sin() + 0.12 * (turn * 0.43 + 2.0).sin(),
            }
        };
        let first = (-shift / step).floor() as i64;
        let indices = first..=first + (self.screen.x / step) as i64 + 2;
        let crest: Vec<Vec2> = indices
            .map(|index| self.point_at_height(layer, index as f32 * step + shift, height(index)))
            .collect();
        self.skyline(layer, &crest, geometry);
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
        let x = self.screen.x * layer.at.0 as f32 / 100.0;
        let half = self.length(layer.size) / 2.0;
        let crater = self.point_at_height(layer, x, 1.0);
        let fire = Rgba::hex(layer.rim.unwrap_or(layer.colour));
        let strength =
            self.opacity * self.glow * self.shade(crater) * (0.55 + 0.1 * (self.time * 0.8).sin());
        canvas.glow(crater, Vec2::splat(half * 0.5), fire.additive(strength));
        self.skyline(
            layer,
            &OUTLINE.map(|(across, up)| self.point_at_height(layer, x + half * across, up)),
            geometry,
        );
        // Only the crater's rim and two lava flows glow.
        geometry.edges.retain(|edge| edge.iter().all(|at| (at.x - x).abs() < half / 8.0));
        for run in [
            [(-0.04, 0.96), (-0.08, 0.82), (-0.03, 0.7), (-0.12, 0.52)],
            [(0.05, 0.97), (0.07, 0.86), (0.13, 0.78), (0.12, 0.66)],
        ] {
            geometry.add_edge(
                &run.map(|(across, up)| self.point_at_height(layer, x + half * across, up)),
            );
        }
    }

    /// Adds a sphere that is lit from its upper right, with rings if it is a planet.
    pub(super) fn globe(&self, layer: &Layer, geometry: &mut Geometry) {
        const SLICES: usize = 24;
        let centre = self.screen * vec2(layer.at.0 as f32, layer.at.1 as f32) / 100.0;
        let radius = self.length(layer.size) / 2.0;
        let tilt = Vec2::from_angle(-0.35);
        let turns = |from: f32| {
            (0..=SLICES)
                .map(move |slice| Vec2::from_angle(from + PI * slice as f32 / SLICES as f32))
        };
        let place = |at: Vec2| centre + tilt.rotate(at) * radius;
        let ring = |from: f32, geometry: &mut Geometry| {
            if layer.shape != Shape::Planet {
                return;
            }
            for (inner, outer) in [(1.3, 1.6), (1.66, 1.85)] {
                let point_pairs = turns(from).map(|direction| {
                    [(inner, 0.45), (outer, 0.95)].map(|(reach, strength)| {
                        (place(direction * vec2(reach, reach * 0.24)), strength)
                    })
                });
                self.quad_strip(layer, point_pairs, geometry);
            }
        };
        ring(PI, geometry);
        let slices = || turns(-PI / 2.0).map(|direction| [direction, direction * vec2(-1.0, 1.0)]);
        self.quad_strip(
            layer,
            slices().map(|ends| ends.map(|end| (place(end), 0.62 + 0.38 * end.x))),
            geometry,
        );
        if layer.rim.is_some() {
            let lit_edge = slices().take(SLICES / 2 - 1).map(|[end, _]| place(end));
            geometry.add_edge(&lit_edge.collect::<Vec<Vec2>>());
        }
        ring(0.0, geometry);
    }
}
