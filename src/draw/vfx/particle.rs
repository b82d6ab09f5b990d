//! The short-lived things that effects are made of, and how each is drawn.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{Art, Canvas, FIELD_SIZE, Rgba, TextStyle, centred, ease, grown, spring};

#[derive(Clone, Debug)]
pub enum Shape {
    /// A streak of light along its way.
    Spark,
    /// A tumbling piece of brick, of this size.
    Shard(f32),
    /// The side that was hit: a bar reaching this far either way from its middle.
    Flash(Vec2),
    /// A brick's last moment, swelling and fading.
    Ghost(Vec2),
    /// A wave that grows to this radius.
    Ring(f32),
    /// A soft light of this size.
    Bloom(Vec2),
    /// A piece of a ball's trail: the way to its other end, and its width.
    Trail(Vec2, f32),
    /// A strike, of this size.
    Beam(Vec2),
    /// Rising text, of this size.
    Words(String, f32),
    /// The same on a dark plate, for among bricks.
    Label(String, f32),
}

#[derive(Clone, Debug)]
pub struct Particle {
    pub shape: Shape,
    pub at: Vec2,
    pub velocity: Vec2,
    pub colour: Rgba,
    /// In seconds. It is negative while the particle waits its turn.
    pub age: f32,
    pub life: f32,
}

impl Particle {
    pub fn new(shape: Shape, at: Vec2, colour: Rgba, life: f32) -> Particle {
        Particle { shape, at, velocity: Vec2::ZERO, colour, age: 0.0, life }
    }

    /// Tells whether it lives on.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        if self.age > 0.0 {
            let (drag, gravity) = match self.shape {
                Shape::Shard(_) => (1.6, 420.0),
                Shape::Spark => (3.2, 90.0),
                _ => (2.0, 0.0),
            };
            self.velocity = self.velocity * (-drag * seconds).exp() + vec2(0.0, gravity * seconds);
            self.at += self.velocity * seconds;
        }
        let debris = matches!(self.shape, Shape::Spark | Shape::Shard(_));
        self.age < self.life
            && (!debris
                || grown(Rect::new(0.0, 0.0, FIELD_SIZE.x, FIELD_SIZE.y), 2.0).contains(self.at))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.age < 0.0 {
            return;
        }
        let (at, colour, t) = (self.at, self.colour, self.age / self.life);
        let left = 1.0 - t;
        match self.shape {
            Shape::Spark => canvas.streak(
                at,
                at - self.velocity * 0.045,
                2.0 + 2.5 * left,
                colour.light(1.6 * left),
            ),
            Shape::Shard(size) => {
                let sprite = canvas.sprite(Art::Shard, Vec2::splat(10.0));
                let turn =
                    Vec2::from_angle(self.life * 900.0 + self.age * (self.velocity.x * 0.05 + 4.0));
                canvas.turn(
                    sprite,
                    at,
                    turn * size / 2.0,
                    size * (0.4 + 0.6 * turn.x.abs()),
                    colour.faded(left * 2.0),
                );
            }
            Shape::Flash(reach) => {
                canvas.streak(
                    at - reach * 1.3,
                    at + reach * 1.3,
                    8.0 + 16.0 * left,
                    colour.light(1.2 * left),
                );
                canvas.line(at - reach, at + reach, 2.6, colour.paler(0.85).faded(left * 1.6));
            }
            Shape::Ghost(size) => canvas.rounded(
                grown(centred(at, size), -size.min_element() * 0.45 * ease(t)),
                3.5,
                colour.light(0.9 * left),
            ),
            Shape::Ring(radius) => {
                let sprite = canvas.sprite(Art::Ring, Vec2::splat(96.0));
                canvas.stretch(
                    sprite,
                    centred(at, Vec2::splat(2.0 * radius * (0.2 + 0.8 * ease(t)))),
                    colour.light(left * left),
                );
            }
            Shape::Bloom(size) => {
                canvas.glow(at, size * (0.7 + 0.3 * ease(t)), colour.light(left * left))
            }
            Shape::Trail(way, width) => {
                canvas.ribbon(at, at + way, width * (0.35 + 1.3 * left), colour.light(0.75 * left))
            }
            Shape::Beam(size) => {
                let (top, bottom) = (at - vec2(0.0, size.y / 2.0), at + vec2(0.0, size.y / 2.0));
                canvas.ribbon(top, bottom, size.x * 3.0, colour.light(left));
                canvas.ribbon(top, bottom, size.x * 1.2 * left, Rgba::WHITE.light(left * 1.5));
            }
            Shape::Words(ref words, size) | Shape::Label(ref words, size) => {
                let style =
                    TextStyle::bold(size).centred().swollen(0.599 + 0.4 * spring(self.age / 0.16));
                let half = canvas.measure(words, style) / 2.0 + 4.0;
                let at = vec2(at.x.clamp(half, (FIELD_SIZE.x - half).max(half)), at.y.max(size));
                if matches!(self.shape, Shape::Label(..)) {
                    let plate = centred(at, vec2(2.0 * half + 6.0, size + 6.0));
                    canvas.rounded(plate, 6.0, Rgba::BLACK.faded(left * 2.5).faded(0.72));
                }
                canvas.text(
                    words,
                    at + vec2(0.0, 1.2),
                    style.colour(Rgba::BLACK.faded(left * 2.5 - 0.8).faded(0.7)),
                );
                canvas.text(words, at, style.colour(colour.faded(left * 2.5)));
            }
        }
    }
}
