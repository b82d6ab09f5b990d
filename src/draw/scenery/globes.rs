//! Scenery layers that are round: a sun, a moon with craters, and a planet with bands and rings.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Vec2, Vec3, vec2};

use super::{Corner, Geometry, SceneryFrame, random_fraction};
use crate::draw::Rgba;
use crate::level::theme::{Layer, Shape};
use crate::rng::Rng;

/// The straight segments in half of a globe's outline.
const HALF_SEGMENTS: usize = 24;
/// The columns of the mesh that shades a globe.
const COLUMNS: usize = 8;
const TILT_RADIANS: f32 = -0.35;
/// The direction toward the light, which is up, to the right and in front.
const LIGHT: Vec3 = Vec3::new(0.7, -0.4, 0.59);
/// The circles of a halo: the radius of each as a multiple of the globe's, and its strength.
const HALO: [(f32, f32); 4] = [(1.016, 0.5), (1.06, 0.26), (1.2, 0.09), (1.42, 0.0)];
/// The inner and outer radius of each of a planet's rings, as multiples of its own.
const RINGS: [(f32, f32); 2] = [(1.3, 1.6), (1.66, 1.85)];
const CRATERS: usize = 9;

/// One globe in one frame. Its methods take points on a circle of radius 1.
struct Globe<'a> {
    frame: &'a SceneryFrame,
    layer: &'a Layer,
}

impl SceneryFrame {
    pub(super) fn globe(&self, layer: &Layer, rng: &mut Rng, geometry: &mut Geometry) {
        let globe = Globe { frame: self, layer };
        globe.halo(geometry);
        if layer.shape == Shape::Planet {
            globe.half_rings(PI, geometry);
        }
        globe.surface(geometry);
        match layer.shape {
            Shape::Planet => globe.half_rings(0.0, geometry),
            Shape::Moon => globe.craters(rng, geometry),
            _ => {}
        }
    }
}

impl Globe<'_> {
    fn corner(&self, point: Vec2, colour: Rgba, strength: f32) -> Corner {
        let Globe { frame, layer } = self;
        let centre = frame.screen * vec2(layer.at.0 as f32, layer.at.1 as f32) / 100.0;
        let radius = frame.length(layer.size) / 2.0;
        let at = centre + Vec2::from_angle(TILT_RADIANS).rotate(point) * radius;
        let opacity = layer.opacity as f32 / 100.0 * strength * frame.opacity;
        (at, frame.sky(at).mix(colour, opacity))
    }

    fn surface_colour(&self, point: Vec2) -> Rgba {
        let colour = Rgba::hex(self.layer.colour);
        let normal = point.extend((1.0 - point.length_squared()).max(0.0).sqrt());
        let lit = colour.with_brightness(0.22 + 0.78 * normal.dot(LIGHT).max(0.0));
        match self.layer.shape {
            Shape::Sun => colour.paler(0.55 * normal.z),
            Shape::Planet => {
                let bands = (point.y * 13.0).sin() + 0.6 * (point.y * 23.0 + 1.0).sin();
                lit.with_brightness(1.0 + 0.17 * bands)
            }
            _ => lit,
        }
    }

    fn halo(&self, geometry: &mut Geometry) {
        let colour = Rgba::hex(self.layer.rim.unwrap_or(self.layer.colour));
        // Only a sun or a globe with a rim shines brightly.
        let shines = self.layer.shape == Shape::Sun || self.layer.rim.is_some();
        let glow = self.frame.glow * if shines { 1.0 } else { 0.35 };
        let spoke = |direction: Vec2| {
            // Starting from the surface's colour smooths the globe's edge.
            let edge = self.corner(direction, self.surface_colour(direction), 1.0);
            let [first, second, third, last] = HALO
                .map(|(reach, strength)| self.corner(direction * reach, colour, strength * glow));
            [edge, first, second, third, last]
        };
        geometry.add_grid(half_circle(0.0).chain(half_circle(PI).skip(1)).map(spoke));
    }

    fn surface(&self, geometry: &mut Geometry) {
        let row = |right_end: Vec2| -> [Corner; COLUMNS + 1] {
            std::array::from_fn(|column| {
                let across = -(PI * column as f32 / COLUMNS as f32).cos();
                let point = right_end * vec2(across, 1.0);
                self.corner(point, self.surface_colour(point), 1.0)
            })
        };
        geometry.add_grid(half_circle(-PI / 2.0).map(row));
    }

    fn craters(&self, rng: &mut Rng, geometry: &mut Geometry) {
        for crater in 0..CRATERS {
            let [turn, depth, size] = [(); 3].map(|()| random_fraction(rng));
            let outward = Vec2::from_angle(TAU * (crater as f32 + 0.6 * turn) / CRATERS as f32);
            let distance = if crater % 3 == 0 { 0.15 + 0.2 * depth } else { 0.55 + 0.25 * depth };
            // A crater near the edge is seen from the side.
            let radii = vec2((1.0 - distance * distance).sqrt(), 1.0) * (0.06 + 0.11 * size);
            let corner = |direction: Vec2| {
                let offset = outward.rotate(direction * radii);
                let point = outward * distance + offset;
                // The wall that is further from the light faces it.
                let brightness = 0.78 - 0.26 * offset.normalize().dot(LIGHT.truncate());
                self.corner(point, self.surface_colour(point).with_brightness(brightness), 1.0)
            };
            let row = |end: Vec2| [end, end * vec2(-1.0, 1.0)].map(corner);
            geometry.add_grid(half_circle(-PI / 2.0).step_by(3).map(row));
        }
    }

    fn half_rings(&self, from_radians: f32, geometry: &mut Geometry) {
        let colour = Rgba::hex(self.layer.rim.unwrap_or(self.layer.colour));
        for (inner, outer) in RINGS {
            let spoke = |direction: Vec2| {
                let seen = direction * vec2(1.0, 0.24);
                [self.corner(seen * inner, colour, 0.4), self.corner(seen * outer, colour, 0.8)]
            };
            geometry.add_grid(half_circle(from_radians).map(spoke));
        }
    }
}

/// Returns unit vectors around half of a circle, clockwise.
fn half_circle(from_radians: f32) -> impl Iterator<Item = Vec2> {
    let angle = move |segment| from_radians + PI * segment as f32 / HALF_SEGMENTS as f32;
    (0..=HALF_SEGMENTS).map(angle).map(Vec2::from_angle)
}
