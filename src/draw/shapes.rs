//! Basic shapes. They are cut from sprites, so their edges are smooth without multisampling.

use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Sprite;
use super::{Art, Canvas, Rgba, centred};

/// A glow has no detail to lose when it is stretched, so one size in screen pixels is enough.
const GLOW_SPRITE_SIZE: Vec2 = Vec2::splat(96.0);

impl Canvas {
    pub fn fill(&mut self, rect: Rect, colour: Rgba) {
        self.gradient(rect, colour, colour);
    }

    pub fn gradient(&mut self, rect: Rect, top: Rgba, bottom: Rgba) {
        let sprite = self.solid_sprite();
        let (from, to) = self.snapped(rect);
        self.axis_aligned_quad(from, to.max(from + 1.0), sprite, [top, bottom]);
    }

    /// Returns a sprite that is opaque white all over.
    pub(super) fn solid_sprite(&mut self) -> Sprite {
        let sprite = self.sprite_in_pixels(Art::Solid, Vec2::splat(4.0));
        Sprite { uv: centred(sprite.uv.center(), Vec2::ZERO), ..sprite }
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Rgba) {
        self.nine_slice(Art::Disc, rect, radius, colour);
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgba) {
        let width = (width * self.view.scale).round().max(1.0) as u8;
        self.nine_slice(
            Art::Outline(width),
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
        let low = sprite.uv.point();
        let high = sprite.uv.point() + sprite.uv.size();
        let middle = sprite.uv.center();
        let edges = [from, from + radius, to - radius, to];
        let cuts = [(low, low + corner), (middle, middle), (high - corner, high)];
        for (column, row) in (0..9).map(|slice| (slice % 3, slice / 3)) {
            if (column, row) != (1, 1) || art == Art::Disc {
                let (across, down) = (cuts[column], cuts[row]);
                let uv =
                    Rect::new(across.0.x, down.0.y, across.1.x - across.0.x, down.1.y - down.0.y);
                self.axis_aligned_quad(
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
        self.draw_rotated(
            sprite,
            from.midpoint(to),
            (to - from) / 2.0,
            (pixels + 2.0) / self.view.scale,
            colour,
        );
    }

    /// Draws a disc that is not snapped to pixels, so that it moves smoothly.
    pub fn dot(&mut self, centre: Vec2, diameter: f32, colour: Rgba) {
        // The sprite is painted at twice the size, so that its edge stays smooth.
        let sprite = self.sprite(Art::Disc, Vec2::splat(2.0 * diameter));
        self.stretch(sprite, centred(centre, Vec2::splat(diameter)), colour);
    }

    /// Draws a soft round or oval light.
    pub fn glow(&mut self, centre: Vec2, size: Vec2, colour: Rgba) {
        let sprite = self.sprite_in_pixels(Art::Glow, GLOW_SPRITE_SIZE);
        self.stretch(sprite, centred(centre, size), colour);
    }

    /// Draws a soft light stretched along a line.
    pub fn streak(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let sprite = self.sprite_in_pixels(Art::Glow, GLOW_SPRITE_SIZE);
        let along = (to - from) / 2.0;
        self.draw_rotated(
            sprite,
            from + along,
            along + along.normalize_or(Vec2::X) * width / 2.0,
            width,
            colour,
        );
    }

    /// Draws a soft line with square ends, so that consecutive pieces join.
    pub fn ribbon(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        let mut sprite = self.sprite_in_pixels(Art::Glow, GLOW_SPRITE_SIZE);
        sprite.uv = centred(sprite.uv.center(), vec2(0.0, sprite.uv.h));
        self.draw_rotated(sprite, from.midpoint(to), (to - from) / 2.0, width, colour);
    }

    /// Returns the top left and bottom right corners of `rect`, rounded to screen pixels.
    fn snapped(&self, rect: Rect) -> (Vec2, Vec2) {
        (
            self.view.to_screen(rect.point()).round(),
            self.view.to_screen(rect.point() + rect.size()).round(),
        )
    }
}
