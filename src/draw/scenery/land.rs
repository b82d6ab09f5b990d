//! The layers that are solid: ridges, stalks, rays, a volcano and globes.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Vec2, vec2};

use super::{Cutout, Stage, chance};
use crate::draw::{Canvas, Rgba};
use crate::rng::Rng;
use crate::theme::{Layer, Shape};

/// A ridge has no more pieces than this, however fine it is.
const MOST_PIECES: f32 = 200.0;

impl Stage {
    /// The point that is `part` of a layer's height from the edge that it stands on or hangs from.
    fn above(&self, layer: &Layer, x: f32, part: f32) -> Vec2 {
        let edge = if layer.height < 0 { 0.0 } else { self.screen.y };
        vec2(x, edge - self.length(layer.height) * part)
    }

    /// Joins pairs of points into a band. Each pair has the layer's strength at its two points.
    fn band(
        &self,
        layer: &Layer,
        rungs: impl Iterator<Item = [(Vec2, f32); 2]>,
        cutout: &mut Cutout,
    ) {
        let rungs = Vec::from_iter(
            rungs.map(|rung| rung.map(|(at, strength)| self.corner(layer, at, strength))),
        );
        cutout
            .quads
            .extend(rungs.windows(2).map(|pair| [pair[0][0], pair[1][0], pair[1][1], pair[0][1]]));
    }

    /// Fills from a line to the window's edge.
    fn skyline(&self, layer: &Layer, crest: &[Vec2], cutout: &mut Cutout) {
        self.band(
            layer,
            crest.iter().map(|&at| [(at, 1.0), (self.above(layer, at.x, 0.0), 1.0)]),
            cutout,
        );
        cutout.add_edge(crest);
    }

    pub(super) fn ridge(&self, layer: &Layer, seed: u64, cutout: &mut Cutout) {
        let pieces_a_wave: i64 = match layer.shape {
            Shape::Peaks => 2,
            Shape::Bushes => 6,
            _ => 10,
        };
        let step =
            (self.length(layer.size) / pieces_a_wave as f32).max(self.screen.x / MOST_PIECES);
        let shift = self.length(layer.drift.0) * self.time / 60.0;
        let noise = |index: i64| chance(&mut Rng::new(seed << 32 ^ index as u64));
        let height = |index: i64| {
            let (wave, within) = (index.div_euclid(pieces_a_wave), index.rem_euclid(pieces_a_wave));
            let turn = index as f32 / pieces_a_wave as f32 * TAU;
            match layer.shape {
                Shape::Peaks if within == 0 => 0.45 + 0.55 * noise(index),
                Shape::Peaks => 0.2 + 0.25 * noise(index),
                Shape::Bushes => {
                    let along = within as f32 / pieces_a_wave as f32;
                    let foot = noise(wave) + (noise(wave + 1) - noise(wave)) * along;
                    0.3 + 0.4 * foot + 0.3 * (along * PI).sin().abs().powf(0.7)
                }
                _ => 0.7 + 0.18 * turn.sin() + 0.12 * (turn * 0.43 + 2.0).sin(),
            }
        };
        let first = (-shift / step).floor() as i64;
        let indices = first..=first + (self.screen.x / step) as i64 + 2;
        let crest = Vec::from_iter(
            indices.map(|index| self.above(layer, index as f32 * step + shift, height(index))),
        );
        self.skyline(layer, &crest, cutout);
    }

    /// Somewhere in one of a layer's even lanes.
    fn lane(&self, layer: &Layer, lane: i32, rng: &mut Rng) -> f32 {
        self.screen.x * (lane as f32 + 0.1 + 0.8 * chance(rng)) / layer.count as f32
    }

    pub(super) fn stalks(&self, layer: &Layer, rng: &mut Rng, cutout: &mut Cutout) {
        const JOINTS: usize = 12;
        for lane in 0..layer.count {
            let (x, tall, phase) =
                (self.lane(layer, lane, rng), 0.5 + 0.5 * chance(rng), TAU * chance(rng));
            let half = self.length(layer.size) * tall / 2.0;
            let rungs = (0..=JOINTS).map(|joint| {
                let up = joint as f32 / JOINTS as f32;
                let (middle, half) = if layer.shape == Shape::Trunks {
                    // It is widest at its roots and its crown.
                    let lean = half * (phase + 3.0 * up).sin();
                    (
                        vec2(x + lean, self.screen.y * (1.0 - up)),
                        half * (1.0 + 1.8 * (2.0 * up - 1.0).powi(6)),
                    )
                } else {
                    let bend = self.length(layer.sway)
                        * self.wind
                        * up
                        * (self.time * 0.6 + phase - 5.0 * up).sin();
                    (
                        self.above(layer, x + bend, up * tall),
                        half * (1.0 - up.powi(3)) * (0.8 + 0.2 * (up * 19.0).cos()),
                    )
                };
                [-half, half].map(|across| (middle + vec2(across, 0.0), 1.0))
            });
            self.band(layer, rungs, cutout);
        }
    }

    pub(super) fn rays(&self, layer: &Layer, rng: &mut Rng, cutout: &mut Cutout) {
        for lane in 0..layer.count {
            let (x, phase) = (self.lane(layer, lane, rng), TAU * chance(rng));
            let lean = -0.3 * self.length(layer.height.abs())
                + self.length(layer.sway) * (self.time * 0.2 + phase).sin();
            let (half, strength) = (
                self.length(layer.size) / 2.0,
                self.glow * (0.75 + 0.25 * (self.time * 0.5 + phase).sin()),
            );
            let rungs = [0.0, 0.33, 0.67, 1.0].map(|down: f32| {
                [-half, half].map(|across| {
                    (
                        self.above(layer, x + lean * down + across * (0.4 + 0.6 * down), down),
                        strength * (1.0 - down),
                    )
                })
            });
            self.band(layer, rungs.into_iter(), cutout);
        }
    }

    pub(super) fn volcano(&self, canvas: &mut Canvas, layer: &Layer, cutout: &mut Cutout) {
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
        let (x, half) = (self.screen.x * layer.at.0 as f32 / 100.0, self.length(layer.size) / 2.0);
        let (crater, fire) =
            (self.above(layer, x, 1.0), Rgba::hex(layer.rim.unwrap_or(layer.colour)));
        let strength =
            self.opacity * self.glow * self.shade(crater) * (0.55 + 0.1 * (self.time * 0.8).sin());
        canvas.glow(crater, Vec2::splat(half * 0.5), fire.light(strength));
        self.skyline(
            layer,
            &OUTLINE.map(|(across, up)| self.above(layer, x + half * across, up)),
            cutout,
        );
        // Only the lip and two runs of lava are alight.
        cutout.edges.retain(|edge| edge.iter().all(|at| (at.x - x).abs() < half / 8.0));
        for run in [
            [(-0.04, 0.96), (-0.08, 0.82), (-0.03, 0.7), (-0.12, 0.52)],
            [(0.05, 0.97), (0.07, 0.86), (0.13, 0.78), (0.12, 0.66)],
        ] {
            cutout.add_edge(&run.map(|(across, up)| self.above(layer, x + half * across, up)));
        }
    }

    /// A ball lit from its upper right, and a planet's ring.
    pub(super) fn globe(&self, layer: &Layer, cutout: &mut Cutout) {
        const SLICES: usize = 24;
        let centre = self.screen * vec2(layer.at.0 as f32, layer.at.1 as f32) / 100.0;
        let (radius, tilt) = (self.length(layer.size) / 2.0, Vec2::from_angle(-0.35));
        let turns = |from: f32| {
            (0..=SLICES)
                .map(move |slice| Vec2::from_angle(from + PI * slice as f32 / SLICES as f32))
        };
        let place = |at: Vec2| centre + tilt.rotate(at) * radius;
        let ring = |from: f32, cutout: &mut Cutout| {
            if layer.shape != Shape::Planet {
                return;
            }
            for (inner, outer) in [(1.3, 1.6), (1.66, 1.85)] {
                let rungs = turns(from).map(|way| {
                    [(inner, 0.45), (outer, 0.95)]
                        .map(|(reach, strength)| (place(way * vec2(reach, reach * 0.24)), strength))
                });
                self.band(layer, rungs, cutout);
            }
        };
        ring(PI, cutout);
        let slices = || turns(-PI / 2.0).map(|way| [way, way * vec2(-1.0, 1.0)]);
        self.band(
            layer,
            slices().map(|ends| ends.map(|end| (place(end), 0.62 + 0.38 * end.x))),
            cutout,
        );
        if layer.rim.is_some() {
            let lit_limb = slices().take(SLICES / 2 - 1).map(|[end, _]| place(end));
            cutout.add_edge(&Vec::from_iter(lit_limb));
        }
        ring(0.0, cutout);
    }
}
