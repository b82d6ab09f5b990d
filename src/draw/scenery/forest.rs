//! Scenery layers of a wood: trunks, pines and foliage. Each shape has a lit side and a dark side.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::{Geometry, SceneryFrame, random_fraction};
use crate::level::theme::Layer;
use crate::rng::Rng;

/// The heights at which a trunk bends, from 0 at its roots to 1, each with its relative width there.
const TRUNK_PROFILE: [(f32, f32); 7] =
    [(0.0, 2.2), (0.08, 1.45), (0.18, 1.1), (0.4, 0.95), (0.6, 0.85), (0.8, 0.75), (1.0, 0.7)];
/// The points along a branch: how far out and up each is, and its width, all in trunk widths.
const BRANCH_PROFILE: [(f32, f32, f32); 4] =
    [(0.0, 0.0, 0.6), (1.0, 0.9, 0.4), (1.7, 2.3, 0.28), (2.1, 5.5, 0.1)];
/// The tiers of a pine: the heights of its base and its tip, and its width, as fractions.
const PINE_TIERS: [(f32, f32, f32); 3] = [(0.0, 0.68, 1.0), (0.44, 0.84, 0.66), (0.68, 1.0, 0.42)];
/// Foliage is a band that takes this fraction of the layer's height, with leaves along its edge.
const FOLIAGE_BAND: f32 = 0.4;

impl SceneryFrame {
    pub(super) fn trunks(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        for lane in 0..layer.count {
            let x = self.lane(layer, lane, rng);
            let width = self.length(layer.size) * (0.6 + 0.4 * random_fraction(rng));
            let phase = TAU * random_fraction(rng);
            let middle = |up: f32| {
                vec2(x + 0.4 * width * (phase + 4.0 * up).sin(), self.screen.y * (1.0 - up))
            };
            for side in [-1.0, 1.0] {
                let fork = middle(0.95 - 0.15 * random_fraction(rng) - 3.5 * width / self.screen.y);
                let branch = BRANCH_PROFILE.map(|(out, up, thickness)| {
                    (fork + vec2(side * out, -up) * width, thickness * width)
                });
                self.limb(layer, &branch, geometry);
            }
            let trunk = TRUNK_PROFILE.map(|(up, thickness)| (middle(up), thickness * width));
            self.limb(layer, &trunk, geometry);
        }
    }

    /// Adds a trunk or a branch through `points`, each with its width. It is lit from the left.
    fn limb(&self, layer: &Layer, points: &[(Vec2, f32)], geometry: &mut Geometry) {
        let section = |&(at, width): &(Vec2, f32)| {
            [(-0.5, 0.55), (-0.25, 1.0), (0.5, 0.0)]
                .map(|(across, light)| (at + vec2(across * width, 0.0), self.lit(layer, at, light)))
        };
        geometry.add_grid(points.iter().map(section));
    }

    pub(super) fn pines(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        for lane in 0..layer.count {
            let x = self.lane(layer, lane, rng);
            let scale = 0.6 + 0.4 * random_fraction(rng);
            let point = |across: f32, up: f32| {
                let x = x + across * scale * self.length(layer.size) / 2.0;
                self.point_at_height(layer, x, up * scale)
            };
            let [light, middle, dark] =
                [1.0, 0.3, 0.0].map(|light| self.lit(layer, point(0.0, 0.5), light));
            for (base, tip, width) in PINE_TIERS {
                geometry.quads.push([
                    (point(0.0, tip), middle),
                    (point(width, base), dark),
                    (point(0.0, base - 0.05), middle),
                    (point(-width, base), light),
                ]);
            }
        }
    }

    pub(super) fn foliage(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, FOLIAGE_BAND), (0.0, FOLIAGE_BAND)];
        geometry.quads.push(corners.map(|(across, up)| {
            let at = self.point_at_height(layer, across * self.screen.x, up);
            (at, self.lit(layer, at, 0.0))
        }));
        let outward = if layer.height < 0 { Vec2::Y } else { Vec2::NEG_Y };
        for lane in 0..layer.count {
            let x = self.lane(layer, lane, rng);
            let [depth, turn, light] = [(); 3].map(|()| random_fraction(rng));
            // Every other leaf is on the band's edge, to hide it.
            let up = FOLIAGE_BAND * if lane % 2 == 0 { 0.85 } else { 0.7 * depth };
            let stem = self.point_at_height(layer, x, up);
            let sway = 0.02 * layer.sway as f32 * self.wind * (self.time * 0.7 + TAU * depth).sin();
            let direction = Vec2::from_angle(1.8 * (turn - 0.5) + sway).rotate(outward);
            let length = direction * self.length(layer.size) * (0.65 + 0.35 * depth);
            // The two halves differ in colour, which draws the leaf's midrib.
            for (side, light) in [(-1.0, 0.35 + 0.65 * light), (1.0, 0.15 + 0.5 * light)] {
                let colour = self.lit(layer, stem, light);
                let across = length.perp() * side;
                let outline = [(0.0, 0.0), (0.22, 0.24), (0.6, 0.24), (1.0, 0.0)];
                geometry.quads.push(
                    outline.map(|(along, out)| (stem + length * along + across * out, colour)),
                );
            }
        }
    }
}
