//! Scenery layers of small sprites that drift across the window and wrap around at its edges.

use macroquad::math::{Vec2, vec2};

use super::{SceneryFrame, random_fraction};
use crate::draw::{Art, Canvas, Rgba};
use crate::level::theme::{Layer, Shape};
use crate::rng::Rng;

impl SceneryFrame {
    pub(super) fn drifting_sprites(&self, canvas: &mut Canvas, layer: &Layer, rng: &mut Rng) {
        let largest = self.length(layer.size);
        let drift = vec2(self.length(layer.drift.0), self.length(layer.drift.1)) / 60.0;
        let room = self.screen + 2.0 * largest;
        let art = if layer.shape == Shape::Motes { Art::Glow } else { Art::Scenery(layer.shape) };
        let sprite = canvas.sprite(art, Vec2::splat(largest));
        for _ in 0..layer.count {
            let [x, y, nearness, phase] = [(); 4].map(|()| random_fraction(rng));
            let sway = vec2(
                (self.time * 0.4 + phase * 40.0).sin(),
                (self.time * 0.3 + phase * 70.0).cos(),
            ) * self.length(layer.sway);
            let at = (vec2(x, y) * room + drift * (0.4 + nearness) * self.time + sway)
                .rem_euclid(room)
                - largest;
            let direction = match layer.shape {
                Shape::Leaves | Shape::Rocks => {
                    Vec2::from_angle(phase * 60.0 + self.time * (phase - 0.5))
                }
                Shape::Fish => {
                    Vec2::from_angle(0.12 * (self.time * 2.0 + phase * 50.0).sin())
                        * 1.0_f32.copysign(drift.x)
                }
                _ => Vec2::X,
            };
            let shade = self.shade_at(at);
            // Sprites are dimmed twice inside the field, where one could be mistaken for a ball.
            let strength = layer.opacity as f32 / 100.0
                * self.opacity
                * shade.brightness.powi(2)
                * shade.contrast
                * (0.5 + 0.5 * nearness);
            let colour = match layer.shape {
                Shape::Motes | Shape::Stars => Rgba::hex(layer.colour).additive(
                    strength * self.glow * (0.75 + 0.25 * (self.time * 0.9 + phase * 20.0).sin()),
                ),
                _ => Rgba::hex(layer.colour).faded(strength),
            };
            let size = largest * (0.45 + 0.55 * nearness * nearness);
            canvas.draw_rotated(sprite, at, direction * size / 2.0, size, colour);
        }
    }
}
