//! The one surface that everything is drawn on: a list of textured quads, for the [`Gpu`](super::Gpu).

use macroquad::math::{Rect, Vec2, Vec3, Vec4, vec2};
use macroquad::models::Vertex;
use macroquad::texture::FilterMode;

use super::atlas::{Atlas, Key, LARGEST_PAGE, Sprite};
use super::font::{Font, Glyph};
use super::{Art, Look, Rgba};
use crate::platform::window::Viewport;
use crate::store::Quality;

/// A touch screen with a side of fewer points than this is a phone's.
const PHONE: f32 = 600.0;
/// In screen pixels.
const SPECK: f32 = 11.0;
const LARGEST_PICTURE: f32 = 4000.0;

/// The shape of the page that screens are laid out on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Desk,
    /// A phone's two. Their units are larger, and what does not fit scrolls.
    Upright,
    Sideways,
}

impl Form {
    fn of(viewport: Viewport) -> Form {
        match viewport.size / viewport.pixels_per_point {
            points if !viewport.has_touch || points.min_element() >= PHONE => Form::Desk,
            points if points.x < points.y => Form::Upright,
            _ => Form::Sideways,
        }
    }

    /// Every window of this form has at least this many units.
    fn least_page(self) -> Vec2 {
        match self {
            Form::Desk => vec2(800.0, 600.0),
            Form::Upright => vec2(400.0, 620.0),
            Form::Sideways => vec2(800.0, 330.0),
        }
    }
}

/// A system of coordinates: where its origin is on the screen, and its screen pixels to a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub origin: Vec2,
    pub scale: f32,
}

impl View {
    #[inline]
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub fn rect_on_screen(self, rect: Rect) -> Rect {
        let corner = self.to_screen(rect.point());
        Rect::new(corner.x, corner.y, rect.w * self.scale, rect.h * self.scale)
    }

    pub fn locate(self, screen: Vec2) -> Vec2 {
        (screen - self.origin) / self.scale
    }
}

pub struct Canvas {
    pub look: Look,
    pub view: View,
    /// Multiplies all that is drawn, which dims or fades it at no cost.
    pub tint: Rgba,
    /// The window, in screen pixels.
    pub screen: Vec2,
    pub form: Form,
    /// How far down the page the window starts.
    pub scroll: f32,
    pub(super) font: Font,
    /// By [`Filtering`].
    pub(super) atlases: [Atlas; 2],
    /// The longest side that a page of an atlas may have.
    texture_limit: u32,
    /// macroquad counts in points, of which a high-DPI screen has fewer than pixels.
    points_per_pixel: f32,
    /// Four to a quad.
    vertices: Vec<Vertex>,
    /// Each with its first vertex. The last is the one being drawn in.
    batches: Vec<(Batch, usize)>,
    /// Each line of text in this frame, and its place in screen pixels.
    pub lines: Vec<(String, Rect)>,
    /// Those that did not fit.
    #[cfg(test)]
    pub cut_lines: Vec<String>,
}

/// How a stretch of quads is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Batch {
    pub shader: Shader,
    pub filtering: Filtering,
    /// Which page of that filtering's atlas is the texture.
    pub page: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shader {
    #[default]
    Sprite,
    /// Opaque, and with no texture.
    Flat,
    Aurora {
        time: f32,
        near_light: Vec3,
        far_light: Vec3,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Filtering {
    #[default]
    Linear,
    Nearest,
}

impl Canvas {
    pub fn new(look: Look, viewport: Viewport) -> Canvas {
        let mut canvas = Canvas {
            look,
            view: View { origin: Vec2::ZERO, scale: 1.0 },
            tint: Rgba::WHITE,
            screen: Vec2::ZERO,
            font: Font::new(),
            atlases: atlases(0, LARGEST_PAGE),
            texture_limit: LARGEST_PAGE,
            points_per_pixel: 1.0,
            vertices: Vec::new(),
            batches: Vec::new(),
            lines: Vec::new(),
            #[cfg(test)]
            cut_lines: Vec::new(),
            form: Form::Desk,
            scroll: 0.0,
        };
        canvas.begin(look, viewport);
        canvas
    }

    /// Starts a frame, in the units of the page.
    pub fn begin(&mut self, look: Look, viewport: Viewport) {
        (self.look, self.tint, self.form) = (look, Rgba::WHITE, Form::of(viewport));
        self.points_per_pixel = viewport.pixels_per_point.recip();
        if std::mem::replace(&mut self.screen, viewport.size) == viewport.size {
            self.atlases.iter_mut().for_each(Atlas::tidy);
        } else {
            self.reset_atlases();
        }
        self.view = self.page_view();
        self.vertices.clear();
        self.batches = vec![(Batch::default(), 0)];
        self.lines.clear();
        #[cfg(test)]
        self.cut_lines.clear();
    }

    /// Keeps every texture within the GPU's limit for a side, in pixels. Call it between frames.
    pub fn limit_textures(&mut self, side: u32) {
        self.texture_limit = side.min(LARGEST_PAGE);
        self.reset_atlases();
    }

    fn reset_atlases(&mut self) {
        let side = (self.page_view().scale * self.form.least_page().x).max(512.0) as u32;
        self.atlases = atlases(side, self.texture_limit);
    }

    /// All that has been drawn since [`begin`](Self::begin), from back to front.
    pub(super) fn batches(&self) -> impl Iterator<Item = (Batch, &[Vertex])> {
        let ends =
            self.batches.iter().skip(1).map(|&(_, start)| start).chain([self.vertices.len()]);
        self.batches
            .iter()
            .zip(ends)
            .map(|(&(batch, start), end)| (batch, &self.vertices[start..end]))
    }

    fn batch(&self) -> Batch {
        self.batches[self.batches.len() - 1].0
    }

    fn in_batch(&mut self, batch: Batch, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.batch();
        self.batches.push((batch, self.vertices.len()));
        draw(self);
        self.batches.push((outer, self.vertices.len()));
    }

    /// Draws quads that have their own colour at each corner. Corners are in screen pixels.
    pub(super) fn mesh(&mut self, shader: Shader, corners: impl Iterator<Item = (Vec2, Rgba)>) {
        let (scale, height) = (self.points_per_pixel, self.screen.y);
        let vertices = corners.map(|(corner, colour)| Vertex {
            position: (corner * scale).extend(0.0),
            uv: corner / height,
            color: colour.bytes(),
            normal: Vec4::ZERO,
        });
        self.in_batch(Batch { shader, ..self.batch() }, |canvas| canvas.vertices.extend(vertices));
    }

    pub(super) fn glyph(&mut self, glyph: Glyph) -> Sprite {
        let atlas = self.batch().filtering as usize;
        self.atlases[atlas].sprite(Key::Glyph(glyph), || self.font.paint(glyph))
    }

    pub fn page_view(&self) -> View {
        let scale = (self.screen / self.form.least_page()).min_element();
        View { origin: vec2(0.0, -(self.scroll * scale).round()), scale }
    }

    /// The window, in the units of the page.
    pub fn page(&self) -> Rect {
        let size = self.screen / self.page_view().scale;
        Rect::new(0.0, 0.0, size.x, size.y)
    }

    /// Forgets the lines that something opaque is about to hide, in whole or in part.
    pub fn cover(&mut self, area: Rect) {
        let area = self.view.rect_on_screen(area);
        self.lines
            .iter_mut()
            .filter(|(_, line)| line.overlaps(&area))
            .for_each(|(text, _)| text.clear());
    }

    /// Draws in other coordinates for a while.
    pub fn within(&mut self, view: View, draw: impl FnOnce(&mut Canvas)) {
        let outer = std::mem::replace(&mut self.view, view);
        draw(self);
        self.view = outer;
    }

    /// Draws under a further tint for a while.
    pub fn tinted(&mut self, tint: Rgba, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.tint;
        self.tint = Rgba(outer.0 * tint.0);
        draw(self);
        self.tint = outer;
    }

    /// `art`, painted to be drawn at `size`.
    pub fn sprite(&mut self, art: Art, size: Vec2) -> Sprite {
        self.sprite_in_pixels(art, size * self.view.scale)
    }

    pub(super) fn sprite_in_pixels(&mut self, art: Art, size: Vec2) -> Sprite {
        let atlas = self.batch().filtering as usize;
        let atlas = &mut self.atlases[atlas];
        let largest = LARGEST_PICTURE.min(atlas.largest_picture() as f32);
        let size = size.round().clamp(Vec2::ONE, Vec2::splat(largest));
        let (width, height) = (size.x as u16, size.y as u16);
        atlas.sprite(Key::Art(art, width, height), || {
            Some((art.paint(width.into(), height.into())?, Vec2::ZERO))
        })
    }

    /// Draws `art` pixel for pixel, at its sharpest.
    pub fn art(&mut self, art: Art, rect: Rect, colour: Rgba) {
        let sprite = self.sprite(art, rect.size());
        self.place(sprite, rect.point(), colour);
    }

    /// Draws a sprite pixel for pixel, from its top left corner.
    pub fn place(&mut self, sprite: Sprite, corner: Vec2, colour: Rgba) {
        let corner = self.view.to_screen(corner).round();
        self.upright(corner, corner + sprite.size, sprite, [colour; 2]);
    }

    /// Draws a sprite at any place and size, for things that move or swell.
    #[inline]
    pub fn stretch(&mut self, sprite: Sprite, rect: Rect, colour: Rgba) {
        let corner = self.view.to_screen(rect.point());
        self.upright(corner, corner + rect.size() * self.view.scale, sprite, [colour; 2]);
    }

    /// Draws a sprite whose width lies along `half_length` from its centre, either way.
    pub fn turn(
        &mut self,
        sprite: Sprite,
        centre: Vec2,
        half_length: Vec2,
        thickness: f32,
        colour: Rgba,
    ) {
        let across = half_length.perp().normalize_or_zero() * thickness / 2.0;
        let corners = [
            -half_length - across,
            half_length - across,
            half_length + across,
            across - half_length,
        ];
        self.quad(corners.map(|corner| self.view.to_screen(centre + corner)), sprite, [colour; 2]);
    }

    #[inline]
    pub(super) fn upright(&mut self, from: Vec2, to: Vec2, sprite: Sprite, colours: [Rgba; 2]) {
        self.quad([from, vec2(to.x, from.y), to, vec2(from.x, to.y)], sprite, colours);
    }

    /// Corners are in screen pixels, clockwise from the top left. Colours are the top's and the bottom's.
    #[inline]
    fn quad(&mut self, corners: [Vec2; 4], sprite: Sprite, colours: [Rgba; 2]) {
        let Sprite { uv, page, .. } = sprite;
        if page != self.batch().page {
            self.batches.push((Batch { page, ..self.batch() }, self.vertices.len()));
        }
        let [top, bottom] = colours.map(|colour| Rgba(colour.0 * self.tint.0).bytes());
        let vertex = |corner: usize, u, v, color| Vertex {
            position: (corners[corner] * self.points_per_pixel).extend(0.0),
            uv: vec2(u, v),
            color,
            normal: Vec4::ZERO,
        };
        let quad = [
            vertex(0, uv.x, uv.y, top),
            vertex(1, uv.right(), uv.y, top),
            vertex(2, uv.right(), uv.bottom(), bottom),
            vertex(3, uv.x, uv.bottom(), bottom),
        ];
        self.vertices.extend_from_slice(&quad);
    }

    /// Draws with no filtering for a while, which is cheaper in software GL and the same for what is placed pixel for pixel.
    pub fn unfiltered(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.in_batch(Batch { filtering: Filtering::Nearest, page: 0, ..self.batch() }, draw);
    }

    /// Whether something of this size is better drawn with [`blocks`](Self::blocks).
    pub fn is_speck(&self, size: f32) -> bool {
        self.look.quality != Quality::High && size * self.view.scale <= SPECK
    }

    /// Draws opaque blocks of plain colour on whole pixels. In software GL they cost a
    /// fraction of what sprites do, and at a few pixels across they look the same.
    pub fn blocks(&mut self, blocks: impl Iterator<Item = (Rect, Rgba)>) {
        self.in_batch(Batch { shader: Shader::Flat, ..self.batch() }, |canvas| {
            for (rect, colour) in blocks {
                let corner = canvas.view.to_screen(rect.point()).round();
                let size = (rect.size() * canvas.view.scale).round().max(Vec2::ONE);
                canvas.upright(corner, corner + size, Sprite::default(), [colour; 2]);
            }
        });
    }
}

fn atlases(side: u32, limit: u32) -> [Atlas; 2] {
    [Atlas::new(side, limit, FilterMode::Linear), Atlas::new(side / 2, limit, FilterMode::Nearest)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::raster::Raster;
    use crate::game::Style;
    use crate::store::{Settings, Themes};

    #[test]
    fn a_frame_that_overfills_the_atlas_is_drawn_whole_within_the_texture_limit() {
        const LIMIT: u32 = 256;
        let themes = Themes::default();
        let theme = themes.get("", Default::default());
        let look = Look::new(theme, Style::Modern, &Settings::default(), Quality::Low);
        let viewport =
            Viewport { size: vec2(800.0, 600.0), pixels_per_point: 1.0, has_touch: false };
        let mut canvas = Canvas::new(look, viewport);
        canvas.limit_textures(LIMIT);
        let mut raster = Raster::default();
        // Each has its own size, so each is a picture of its own. No two fit in one texture.
        let discs = [0.0, 1.0, 2.0, 3.0].map(|n| Rect::new(200.0 * n, 0.0, 150.0 + n, 150.0));

        for frame in 0..4 {
            canvas.begin(look, viewport);
            for disc in discs {
                canvas.art(Art::Disc, disc, Rgba::WHITE);
            }
            let pixels = raster.paint(&mut canvas);
            for centre in discs.map(|disc| disc.center()) {
                let pixel = pixels[centre.y as usize * 800 + centre.x as usize];
                assert_eq!(pixel, [255; 3], "frame {frame}, at {centre}");
            }
            let mut pages = canvas.atlases.iter().flat_map(|atlas| &atlas.pages);
            assert!(pages.all(|page| page.side <= LIMIT));
        }
    }
}
