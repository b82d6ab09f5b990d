//! The basic effects that the reactions to events are built from.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::particle::{Particle, Shape};
use super::{Distortion, MAX_RIPPLES, Pool, Vfx};
use crate::draw::Rgba;
use crate::draw::colours::GOLD;
use crate::language::format_thousands;

/// The least distance between rising numbers, in field pixels. The vertical distance is large
/// because a new number rises faster than an old one, and would catch up with it.
const NUMBER_SPACING: Vec2 = vec2(40.0, 32.0);

impl Vfx {
    /// Emits particles within `spread` radians of `direction`, or in all directions if `direction`
    /// is zero.
    pub(super) fn spray(
        &mut self,
        shape: Shape,
        at: Vec2,
        direction: Vec2,
        spread: f32,
        count: usize,
        colour: Rgba,
    ) {
        let share = self.free_fraction(Pool::Debris).sqrt() * self.motion_scale();
        for _ in 0..(count as f32 * share).ceil() as usize {
            let angle = if direction == Vec2::ZERO {
                self.random_between(0.0, TAU)
            } else {
                direction.to_angle() + self.random_between(-spread, spread)
            };
            let (speed, lifetime) = if matches!(shape, Shape::Spark) {
                (self.random_between(70.0, 280.0), self.random_between(0.25, 0.5))
            } else {
                (self.random_between(50.0, 170.0), self.random_between(0.45, 0.8))
            };
            let particle = Particle::new(shape.clone(), at, colour, lifetime);
            self.add(
                Pool::Debris,
                Particle { velocity: Vec2::from_angle(angle) * speed, ..particle },
            );
        }
    }

    pub(super) fn add_rising_text(
        &mut self,
        pool: Pool,
        text: Shape,
        at: Vec2,
        colour: Rgba,
        lifetime: f32,
    ) {
        let velocity = vec2(0.0, -50.0) * self.motion_scale();
        self.add(pool, Particle { velocity, ..Particle::new(text, at, colour, lifetime) });
    }

    pub(super) fn ring(&mut self, at: Vec2, radius: f32, colour: Rgba) {
        if !self.style.options.reduced_motion {
            self.add_static(Pool::Lights, Shape::Ring(radius), at, colour, 0.4);
        }
    }

    pub(super) fn ripple(&mut self, at: Vec2, push: f32) {
        if self.ripples.len() < MAX_RIPPLES && !self.style.options.reduced_motion {
            self.ripples.push(Distortion { at, age: 0.0, amount: push });
        }
    }

    pub(super) fn start_shake(&mut self, pixels: f32) {
        self.shake_amplitude = self.shake_amplitude.max(pixels);
    }

    pub(super) fn blast(&mut self, at: Vec2, radius: f32, colour: Rgba) {
        // Explosions get dimmer as they accumulate, so that a chain reaction never turns the field
        // white.
        let colour = colour.faded(0.25 + 0.75 * self.free_fraction(Pool::Lights));
        self.add_static(
            Pool::Lights,
            Shape::Bloom(Vec2::splat(radius * 1.7)),
            at,
            colour.paler(0.15),
            0.35,
        );
        self.ring(at, radius, colour.paler(0.3));
        self.spray(Shape::Spark, at, Vec2::ZERO, 0.0, 14, GOLD);
        if radius > 30.0 {
            self.ripple(at, 4.0);
            self.start_shake(2.2);
        }
    }

    /// Shows a rising number, unless it would run into one that is still showing.
    pub(super) fn show_points(&mut self, points: u32, size: f32, at: Vec2, colour: Rgba) {
        let is_near = |other: &Particle| (other.at - at).abs().cmplt(NUMBER_SPACING).all();
        if !self.pools[Pool::Numbers as usize].iter().any(is_near) {
            let text = Shape::Text(format_thousands(points.into()), size);
            self.add_rising_text(Pool::Numbers, text, at, colour, 0.8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{DisplayOptions, Quality, RenderStyle};
    use crate::game::Style;
    use crate::level::theme::Theme;
    use crate::store::Settings;

    #[test]
    fn a_rising_number_is_skipped_if_it_would_overlap_another() {
        let options = DisplayOptions { reduced_motion: true, ..Settings::default().display() };
        let style = RenderStyle::new(&Theme::default(), Style::Modern, options, Quality::High);
        let mut vfx = Vfx::new(style);
        let first = vec2(100.0, 100.0);
        let overlapping = first + NUMBER_SPACING / 2.0;
        let clear = first + vec2(NUMBER_SPACING.x, 0.0);
        for at in [first, overlapping, clear] {
            vfx.show_points(10, 11.0, at, GOLD);
        }
        let numbers = &vfx.pools[Pool::Numbers as usize];
        assert_eq!(numbers.iter().map(|number| number.at).collect::<Vec<_>>(), [first, clear]);
    }
}
