//! The particles that visual effects are made of, and how each is drawn.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::figure::{Mood, draw_rotated_eyes};
use crate::draw::{
    Art, Canvas, FIELD_SIZE, Rgba, TextStyle, centred, ease_out, ease_out_back, grown,
};

/// In field pixels per second per second.
pub const SHARD_GRAVITY: f32 = 420.0;

#[derive(Clone, Debug)]
pub enum Shape {
    /// A streak of light along the particle's velocity.
    Spark,
    /// A tumbling piece of brick, of this size.
    Shard(f32),
    /// A bar on the side that was hit. The vector goes from its middle to one end.
    Flash(Vec2),
    /// A bright rectangle of this size that shrinks and fades, where a brick broke or grew.
    Afterimage(Vec2),
    /// A wave that grows to this radius.
    Ring(f32),
    /// A soft light of this size.
    Bloom(Vec2),
    /// A segment of a ball's trail: the vector to its other end, and its width.
    Trail(Vec2, f32),
    /// The beam of a strike or a missile, of this size.
    Beam(Vec2),
    /// Rising text, of this size.
    Text(String, f32),
    /// A piece of a guardian, which tumbles and fades.
    Wreck { figure: &'static str, size: Vec2, gravity: f32 },
}

#[derive(Clone, Debug)]
pub struct Particle {
    pub shape: Shape,
    pub at: Vec2,
    pub velocity: Vec2,
    pub colour: Rgba,
    /// In seconds. A negative age delays the particle's appearance.
    pub age: f32,
    pub lifetime: f32,
}

impl Particle {
    pub fn new(shape: Shape, at: Vec2, colour: Rgba, lifetime: f32) -> Particle {
        Particle { shape, at, velocity: Vec2::ZERO, colour, age: 0.0, lifetime }
    }

    /// Moves and ages the particle. Returns whether it is still alive.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        if self.age > 0.0 {
            let (drag, gravity) = match self.shape {
                Shape::Shard(_) => (1.6, SHARD_GRAVITY),
                Shape::Wreck { gravity, .. } => (1.0, gravity),
                Shape::Spark => (3.2, 90.0),
                _ => (2.0, 0.0),
            };
            self.velocity = self.velocity * (-drag * seconds).exp() + vec2(0.0, gravity * seconds);
            self.at += self.velocity * seconds;
        }
        let is_debris = matches!(self.shape, Shape::Spark | Shape::Shard(_) | Shape::Wreck { .. });
        let bounds = grown(Rect::new(0.0, 0.0, FIELD_SIZE.x, FIELD_SIZE.y), 2.0);
        self.age < self.lifetime && (!is_debris || bounds.contains(self.at))
    }

    /// Text fades out near any of the points in `keep_clear`.
    pub fn draw(&self, canvas: &mut Canvas, keep_clear: &[Vec2]) {
        if self.age < 0.0 {
            return;
        }
        let at = self.at;
        let colour = self.colour;
        let t = self.age / self.lifetime;
        let remaining = 1.0 - t;
        match self.shape {
            Shape::Spark => canvas.streak(
                at,
                at - self.velocity * 0.045,
                2.0 + 2.5 * remaining,
                colour.additive(1.6 * remaining),
            ),
            Shape::Shard(size) => {
                let sprite = canvas.sprite(Art::Shard, Vec2::splat(10.0));
                let turn = Vec2::from_angle(
                    self.lifetime * 900.0 + self.age * (self.velocity.x * 0.05 + 4.0),
                );
                canvas.draw_rotated(
                    sprite,
                    at,
                    turn * size / 2.0,
                    size * (0.4 + 0.6 * turn.x.abs()),
                    colour.faded(remaining * 2.0),
                );
            }
            Shape::Flash(reach) => {
                canvas.streak(
                    at - reach * 1.3,
                    at + reach * 1.3,
                    8.0 + 16.0 * remaining,
                    colour.additive(1.2 * remaining),
                );
                canvas.line(at - reach, at + reach, 2.6, colour.paler(0.85).faded(remaining * 1.6));
            }
            Shape::Afterimage(size) => canvas.rounded(
                grown(centred(at, size), -size.min_element() * 0.45 * ease_out(t)),
                3.5,
                colour.additive(0.9 * remaining),
            ),
            Shape::Ring(radius) => {
                let sprite = canvas.sprite(Art::Ring, Vec2::splat(96.0));
                canvas.stretch(
                    sprite,
                    centred(at, Vec2::splat(2.0 * radius * (0.2 + 0.8 * ease_out(t)))),
                    colour.additive(remaining * remaining),
                );
            }
            Shape::Bloom(size) => canvas.glow(
                at,
                size * (0.7 + 0.3 * ease_out(t)),
                colour.additive(remaining * remaining),
            ),
            Shape::Trail(direction, width) => canvas.ribbon(
                at,
                at + direction,
                width * (0.35 + 1.3 * remaining),
                colour.additive(0.75 * remaining),
            ),
            Shape::Beam(size) => {
                let (top, bottom) = (at - vec2(0.0, size.y / 2.0), at + vec2(0.0, size.y / 2.0));
                canvas.ribbon(top, bottom, size.x * 3.0, colour.additive(remaining));
                // The core is not white, so that a ball stays visible inside it.
                let core = colour.with_brightness(0.9).faded(remaining * 1.5);
                canvas.ribbon(top, bottom, size.x * 1.6 * remaining, core);
            }
            Shape::Wreck { figure, size, .. } => {
                let sprite = canvas.sprite(Art::Figure(figure, 0), size);
                let turn = Vec2::from_angle(self.age * self.velocity.x * 0.04);
                let size = size * (0.5 + 0.5 * remaining);
                canvas.tinted(colour.faded(2.0 * remaining), |canvas| {
                    canvas.draw_rotated(sprite, at, turn * size.x / 2.0, size.y, Rgba::WHITE);
                    draw_rotated_eyes(canvas, figure, centred(at, size), turn, Mood::Beaten);
                });
            }
            Shape::Text(ref text, size) => {
                let style = TextStyle::bold(size)
                    .centred()
                    .scaled(0.599 + 0.4 * ease_out_back(self.age / 0.16));
                let half = canvas.measure(text, style) / 2.0 + 4.0;
                let at = vec2(at.x.clamp(half, (FIELD_SIZE.x - half).max(half)), at.y.max(size));
                let gap_to =
                    |point: &Vec2| ((*point - at).abs() - vec2(half, size / 2.0)).max_element();
                let gap = keep_clear.iter().map(gap_to).fold(f32::MAX, f32::min);
                let opacity = (remaining * 2.5).min(gap / 12.0 - 0.7);
                // A dark patch and a shadow keep the text readable over bricks.
                let shadow = Rgba::BLACK.faded(opacity - 0.3);
                canvas.glow(at, vec2(3.0 * half, 2.6 * size), shadow.faded(0.55));
                canvas.text(text, at + vec2(0.0, 1.2), style.colour(shadow));
                canvas.text(text, at, style.colour(colour.faded(opacity)));
            }
        }
    }
}
