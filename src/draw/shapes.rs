//! Plain shapes, cut from sprites so that their edges are smooth without multisampling.

use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Sprite;
use super::{Art, Canvas, Rgba, centred};

/// Soft sprites have no detail to lose, so one size in screen pixels serves for all.
const SOFT: Vec2 = Vec2::splat(96.0);

impl Canvas {
    pub fn fill(&mut self, rect: Rect, colour: Rgba) {
        self.gradient(rect, colour, colour);
    }

    pub fn gradient(&mut self, rect: Rect, top: Rgba, bottom: Rgba) {
        let mut sprite = self.sprite_in_pixels(Art::Solid, Vec2::splat(4.0));
        sprite.uv = centred(sprite.uv.center(), Vec2::ZERO);
        let (from, to) = self.snapped(rect);
        self.upright(from, to.max(from + 1.0), sprite, [top, bottom]);
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Rgba) {
        self.nine_slice(Art::Disc, rect, radius, colour);
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgba) {
        let width = (width * self.view.scale).round().max(1.0) as u8;
        self.nine_slice(
            Art::Hoop(width),
            rect,
            radius.max(f32::from(width) / self.view.scale),
            colour,
        );
    }

    /// Stretches the middle of a round sprite over `rect`, and leaves its corners as they are.
    fn nine_slice(&mut self, art: Art, rect: Rect, radius: f32, colour: Rgba) {
        let (from, to) = self.snapped(rect);
        let radius = (radius * self.view.scale)
            .round()
            .min(((to - from).min_element() / 2.0).floor())
            .max(1.0);
        let sprite = self.sprite_in_pixels(art, Vec2::splat(2.0 * radius + 2.0));
        let corner = sprite.uv.size() * radius / sprite.size.max(Vec2::ONE);
        let (low, high, middle) =
            (sprite.uv.point(), sprite.uv.point() + sprite.uv.size(), sprite.uv.center());
        let edges = [from, from + radius, to - radius, to];
        let cuts = [(low, low + corner), (middle, middle), (high - corner, high)];
        for (column, row) in (0..9).map(|slice| (slice % 3, slice / 3)) {
            if (column, row) != (1, 1) || art == Art::Disc {
                let (across, down) = (cuts[column], cuts[row]);
                let uv =
                    Rect::new(across.0.x, down.0.y, across.1.x - across.0.x, down.1.y - down.0.y);
                self.upright(
                    vec2(edges[column].x, edges[row].y),
                    vec2(edges[column + 1].x, edges[row + 1].y),
                    Sprite { uv, ..sprite },
                    [colour; 2],
                );
            }
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let pixels = (width * self.view.scale).round().max(1.0);
        let mut sprite = self.sprite_in_pixels(Art::Band, vec2(4.0, pixels + 2.0));
        sprite.uv = centred(sprite.uv.center(), vec2(0.0, sprite.uv.h));
        self.turn(
            sprite,
            from.midpoint(to),
            (to - from) / 2.0,
            (pixels + 2.0) / self.view.scale,
            colour,
        );
    }

    /// A disc that can stand between pixels, so that it moves smoothly.
    pub fn dot(&mut self, at: Vec2, size: f32, colour: Rgba) {
        let sprite = self.sprite(Art::Disc, Vec2::splat(2.0 * size));
        self.stretch(sprite, centred(at, Vec2::splat(size)), colour);
    }

    /// A soft round light, or an oval one.
    pub fn glow(&mut self, centre: Vec2, size: Vec2, colour: Rgba) {
        let sprite = self.sprite_in_pixels(Art::Glow, SOFT);
        self.stretch(sprite, centred(centre, size), colour);
    }

    /// A soft light drawn out along a line.
    pub fn streak(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let sprite = self.sprite_in_pixels(Art::Glow, SOFT);
        let along = (to - from) / 2.0;
        self.turn(
            sprite,
            from + along,
            along + along.normalize_or(Vec2::X) * width / 2.0,
            width,
            colour,
        );
    }

    /// A soft ribbon with square ends, so that pieces of it join.
    pub fn ribbon(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let mut sprite = self.sprite_in_pixels(Art::Glow, SOFT);
        sprite.uv = centred(sprite.uv.center(), vec2(0.0, sprite.uv.h));
        self.turn(sprite, from.midpoint(to), (to - from) / 2.0, width, colour);
    }

    fn snapped(&self, rect: Rect) -> (Vec2, Vec2) {
        (
            self.view.to_screen(rect.point()).round(),
            self.view.to_screen(rect.point() + rect.size()).round(),
        )
    }
}
