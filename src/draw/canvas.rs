//! The surface that everything is drawn on. It collects textured quads for the [`Gpu`](super::Gpu).

use macroquad::math::{Rect, Vec2, Vec3, Vec4, vec2};
use macroquad::models::Vertex;
use macroquad::texture::FilterMode;

use super::atlas::{Atlas, Key, MAX_PAGE_SIDE, Sprite};
use super::font::{Font, Glyph};
use super::{Art, Quality, RenderStyle, Rgba};
use crate::platform::window::Viewport;

/// A touch screen counts as a phone if its shorter side has fewer points than this.
const PHONE_THRESHOLD_POINTS: f32 = 600.0;
/// Below high quality, things up to this size are drawn as flat blocks and not as sprites.
const TINY_SIZE_PIXELS: f32 = 11.0;
const MAX_PICTURE_SIDE: f32 = 4000.0;

/// The kind of display that screens are laid out for. On a phone, page units are larger, and
/// content that does not fit scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormFactor {
    Desktop,
    /// A phone held upright.
    Portrait,
    /// A phone held sideways.
    Landscape,
}

impl FormFactor {
    fn of(viewport: Viewport) -> FormFactor {
        let points = viewport.size / viewport.pixels_per_point;
        if !viewport.has_touch || points.min_element() >= PHONE_THRESHOLD_POINTS {
            FormFactor::Desktop
        } else if points.x < points.y {
            FormFactor::Portrait
        } else {
            FormFactor::Landscape
        }
    }

    /// Returns the smallest page. Screens are laid out in page units, which are scaled so that a
    /// page of this size just fits in the window.
    fn min_page_size(self) -> Vec2 {
        match self {
            FormFactor::Desktop => vec2(800.0, 600.0),
            FormFactor::Portrait => vec2(400.0, 620.0),
            FormFactor::Landscape => vec2(800.0, 330.0),
        }
    }
}

/// A coordinate system: the screen position of its origin, and its scale in screen pixels per unit.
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

    /// Returns the view in which `content` is as large as fits in `area`, and centred there. `area` is
    /// in this view's units.
    pub fn fitting(self, content: Rect, area: Rect) -> View {
        let scale = self.scale * (area.size() / content.size()).min_element();
        View { origin: self.to_screen(area.center()) - content.center() * scale, scale }
    }

    /// Converts a point from screen pixels to this view's units.
    pub fn to_local(self, screen: Vec2) -> Vec2 {
        (screen - self.origin) / self.scale
    }
}

pub struct Canvas {
    pub style: RenderStyle,
    pub view: View,
    /// Multiplies every colour that is drawn, which dims or fades it at no extra cost.
    pub tint: Rgba,
    /// The colour of every pixel that nothing is drawn on.
    pub clear_colour: Rgba,
    /// The window's size in screen pixels.
    pub screen: Vec2,
    pub form: FormFactor,
    /// How far the page is scrolled down, in page units.
    pub scroll: f32,
    /// If this is set, nothing is drawn outside it. It is in screen pixels.
    clip: Option<Rect>,
    pub(super) font: Font,
    /// Indexed by [`Filtering`].
    pub(super) atlases: [Atlas; 2],
    /// The longest side that a page of an atlas may have.
    texture_limit: u32,
    /// macroquad measures in points. On a high-DPI screen, a point is more than one pixel.
    points_per_pixel: f32,
    /// Four vertices for each quad.
    vertices: Vec<Vertex>,
    /// Each batch and the index of its first vertex. New quads go into the last batch.
    batches: Vec<(Batch, usize)>,
    /// Each line of text in this frame, and its bounds in screen pixels.
    pub lines: Vec<(String, Rect)>,
    /// The lines that were truncated because they did not fit.
    #[cfg(test)]
    pub cut_lines: Vec<String>,
}

/// The render state that a run of consecutive quads shares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Batch {
    pub shader: Shader,
    pub filtering: Filtering,
    /// The atlas page to use as the texture. `filtering` selects the atlas.
    pub page: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shader {
    #[default]
    Sprite,
    /// Opaque and untextured.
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
    pub fn new(style: RenderStyle, viewport: Viewport) -> Canvas {
        let mut canvas = Canvas {
            style,
            view: View { origin: Vec2::ZERO, scale: 1.0 },
            tint: Rgba::WHITE,
            clear_colour: Rgba::BLACK,
            screen: Vec2::ZERO,
            clip: None,
            font: Font::new(),
            atlases: new_atlases(0, MAX_PAGE_SIDE),
            texture_limit: MAX_PAGE_SIDE,
            points_per_pixel: 1.0,
            vertices: Vec::new(),
            batches: Vec::new(),
            lines: Vec::new(),
            #[cfg(test)]
            cut_lines: Vec::new(),
            form: FormFactor::Desktop,
            scroll: 0.0,
        };
        canvas.begin(style, viewport);
        canvas
    }

    /// Starts a frame, and resets the view to page units.
    pub fn begin(&mut self, style: RenderStyle, viewport: Viewport) {
        self.style = style;
        self.tint = Rgba::WHITE;
        self.clear_colour = Rgba::BLACK;
        self.form = FormFactor::of(viewport);
        self.points_per_pixel = viewport.pixels_per_point.recip();
        let is_same_size = self.screen == viewport.size;
        self.screen = viewport.size;
        if is_same_size {
            for atlas in &mut self.atlases {
                atlas.rebuild_if_full();
            }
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

    /// Limits the side of every texture to `side` pixels, which is the GPU's limit. Call this
    /// between frames.
    pub fn limit_textures(&mut self, side: u32) {
        self.texture_limit = side.min(MAX_PAGE_SIDE);
        self.reset_atlases();
    }

    fn reset_atlases(&mut self) {
        let side = (self.page_view().scale * self.form.min_page_size().x).max(512.0) as u32;
        self.atlases = new_atlases(side, self.texture_limit);
    }

    /// Returns everything drawn since [`begin`](Self::begin), from back to front.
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
        let scale = self.points_per_pixel;
        let height = self.screen.y;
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
        let scale = (self.screen / self.form.min_page_size()).min_element();
        View { origin: vec2(0.0, -(self.scroll * scale).round()), scale }
    }

    /// Returns the window's bounds in page units.
    pub fn page(&self) -> Rect {
        let size = self.screen / self.page_view().scale;
        Rect::new(0.0, 0.0, size.x, size.y)
    }

    /// Forgets each line of text that overlaps `area`, so that screen readers and tests do not see
    /// it. Call this before drawing something opaque there.
    pub fn cover(&mut self, area: Rect) {
        let area = self.view.rect_on_screen(area);
        for (text, bounds) in &mut self.lines {
            if bounds.overlaps(&area) {
                text.clear();
            }
        }
    }

    /// Calls `draw` with `view` as the coordinate system.
    pub fn within(&mut self, view: View, draw: impl FnOnce(&mut Canvas)) {
        let outer = std::mem::replace(&mut self.view, view);
        draw(self);
        self.view = outer;
    }

    /// Calls `draw`, and cuts off what it draws outside `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.clip.replace(self.view.rect_on_screen(area));
        draw(self);
        self.clip = outer;
    }

    /// Calls `draw` with the current tint multiplied by `tint`.
    pub fn tinted(&mut self, tint: Rgba, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.tint;
        self.tint = Rgba(outer.0 * tint.0);
        draw(self);
        self.tint = outer;
    }

    /// Returns the sprite for `art`, painted at the resolution that `size` needs in the current
    /// view.
    pub fn sprite(&mut self, art: Art, size: Vec2) -> Sprite {
        self.sprite_in_pixels(art, size * self.view.scale)
    }

    pub(super) fn sprite_in_pixels(&mut self, art: Art, size: Vec2) -> Sprite {
        let atlas = self.batch().filtering as usize;
        let atlas = &mut self.atlases[atlas];
        let largest = MAX_PICTURE_SIDE.min(atlas.largest_picture() as f32);
        let size = size.round().clamp(Vec2::ONE, Vec2::splat(largest));
        let (width, height) = (size.x as u16, size.y as u16);
        atlas.sprite(Key::Art(art, width, height), || {
            Some((art.paint(width.into(), height.into())?, Vec2::ZERO))
        })
    }

    /// Draws `art` unscaled and aligned to screen pixels, which is the sharpest way.
    pub fn art(&mut self, art: Art, rect: Rect, colour: Rgba) {
        let sprite = self.sprite(art, rect.size());
        self.blit(sprite, rect.point(), colour);
    }

    /// Draws a sprite unscaled and aligned to screen pixels. `corner` is its top left.
    pub fn blit(&mut self, sprite: Sprite, corner: Vec2, colour: Rgba) {
        let corner = self.view.to_screen(corner).round();
        self.axis_aligned_quad(corner, corner + sprite.size, sprite, [colour; 2]);
    }

    /// Draws a sprite at any position and size, for things that move or change size.
    #[inline]
    pub fn stretch(&mut self, sprite: Sprite, rect: Rect, colour: Rgba) {
        let corner = self.view.to_screen(rect.point());
        self.axis_aligned_quad(corner, corner + rect.size() * self.view.scale, sprite, [colour; 2]);
    }

    /// Draws a rotated sprite. `half_length` is the vector from its centre to the middle of its
    /// right edge.
    pub fn draw_rotated(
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
        let corners = corners.map(|corner| self.view.to_screen(centre + corner));
        if is_unclipped(self.clip, corners) {
            self.quad(corners, sprite, [colour; 2]);
        }
    }

    /// Adds a quad between two opposite corners, which are in screen pixels.
    #[inline]
    pub(super) fn axis_aligned_quad(
        &mut self,
        from: Vec2,
        to: Vec2,
        sprite: Sprite,
        colours: [Rgba; 2],
    ) {
        match self.clip {
            None => self.quad(corners_between(from, to), sprite, colours),
            Some(clip) => self.clipped_quad(clip, from, to, sprite, colours),
        }
    }

    fn clipped_quad(
        &mut self,
        clip: Rect,
        from: Vec2,
        to: Vec2,
        sprite: Sprite,
        colours: [Rgba; 2],
    ) {
        let kept = [from, to].map(|corner| corner.clamp(clip.point(), clip.point() + clip.size()));
        if kept[0].x == kept[1].x || kept[0].y == kept[1].y {
            return;
        }
        let [start, end] = kept.map(|corner| (corner - from) / (to - from));
        let corner = sprite.uv.point() + sprite.uv.size() * start;
        let size = sprite.uv.size() * (end - start);
        let sprite = Sprite { uv: Rect::new(corner.x, corner.y, size.x, size.y), ..sprite };
        let colours = [start.y, end.y].map(|fraction| colours[0].mix(colours[1], fraction));
        self.quad(corners_between(kept[0], kept[1]), sprite, colours);
    }

    /// Adds a quad. `corners` are in screen pixels, clockwise from the top left.
    /// `colours` are for the top edge and the bottom edge.
    #[inline]
    fn quad(&mut self, corners: [Vec2; 4], sprite: Sprite, colours: [Rgba; 2]) {
        let top = Rgba(colours[0].0 * self.tint.0).bytes();
        let bottom = Rgba(colours[1].0 * self.tint.0).bytes();
        // An invisible quad, such as a glow that has faded out, would still cost all its pixels.
        if top == [0; 4] && bottom == [0; 4] {
            return;
        }
        self.push_quad(corners, sprite, [top, top, bottom, bottom]);
    }

    /// Adds a quad that has its own colour at each corner. The colours must already be tinted.
    #[inline]
    fn push_quad(&mut self, corners: [Vec2; 4], sprite: Sprite, colours: [[u8; 4]; 4]) {
        let Sprite { uv, page, .. } = sprite;
        if page != self.batch().page {
            self.batches.push((Batch { page, ..self.batch() }, self.vertices.len()));
        }
        let vertex = |corner: usize, u, v| Vertex {
            position: (corners[corner] * self.points_per_pixel).extend(0.0),
            uv: vec2(u, v),
            color: colours[corner],
            normal: Vec4::ZERO,
        };
        let quad = [
            vertex(0, uv.x, uv.y),
            vertex(1, uv.right(), uv.y),
            vertex(2, uv.right(), uv.bottom()),
            vertex(3, uv.x, uv.bottom()),
        ];
        self.vertices.extend_from_slice(&quad);
    }

    /// Calls `draw` with nearest-neighbour filtering. That is cheaper in software GL, and looks the
    /// same for sprites that are aligned to screen pixels.
    pub fn unfiltered(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.in_batch(Batch { filtering: Filtering::Nearest, page: 0, ..self.batch() }, draw);
    }

    /// Returns whether something of this size should be drawn with [`blocks`](Self::blocks).
    pub fn is_tiny(&self, size: f32) -> bool {
        self.style.quality != Quality::High && size * self.view.scale <= TINY_SIZE_PIXELS
    }

    /// Draws opaque blocks of plain colour on whole pixels. In software GL they cost a
    /// fraction of what sprites do, and at a few pixels across they look the same.
    pub fn blocks(&mut self, blocks: impl Iterator<Item = (Rect, Rgba)>) {
        self.in_batch(Batch { shader: Shader::Flat, ..self.batch() }, |canvas| {
            for (rect, colour) in blocks {
                let corner = canvas.view.to_screen(rect.point()).round();
                let size = (rect.size() * canvas.view.scale).round().max(Vec2::ONE);
                canvas.axis_aligned_quad(corner, corner + size, Sprite::default(), [colour; 2]);
            }
        });
    }

    /// Draws a quad that has its own colour at each corner, and that may be translucent.
    pub(super) fn blended_quad(&mut self, quad: [(Vec2, Rgba); 4]) {
        let corners = quad.map(|(corner, _)| self.view.to_screen(corner));
        let colours = quad.map(|(_, colour)| Rgba(colour.0 * self.tint.0).bytes());
        if is_unclipped(self.clip, corners) {
            let sprite = self.solid_sprite();
            self.push_quad(corners, sprite, colours);
        }
    }

    /// Draws untextured quads that have their own colour at each corner. They are as cheap as
    /// [`blocks`](Self::blocks), because they are opaque. A translucent colour is mixed with the
    /// clear colour instead.
    pub(super) fn flat_quads(&mut self, quads: impl Iterator<Item = [(Vec2, Rgba); 4]>) {
        let Canvas { view, tint, clip, clear_colour, .. } = *self;
        let place = |(corner, colour): (Vec2, Rgba)| {
            let tinted = colour.0 * tint.0;
            (view.to_screen(corner), Rgba(tinted + clear_colour.0 * (1.0 - tinted.w)))
        };
        let placed = quads.map(|quad| quad.map(place));
        let inside = placed.filter(|quad| is_unclipped(clip, quad.map(|(corner, _)| corner)));
        self.mesh(Shader::Flat, inside.flatten());
    }
}

/// Returns whether a quad is wholly inside `clip`. Quads that are not axis-aligned are small, so one
/// that crosses the edge is simply left out.
#[inline]
fn is_unclipped(clip: Option<Rect>, corners: [Vec2; 4]) -> bool {
    clip.is_none_or(|clip| corners.iter().all(|&corner| clip.contains(corner)))
}

#[inline]
fn corners_between(from: Vec2, to: Vec2) -> [Vec2; 4] {
    [from, vec2(to.x, from.y), to, vec2(from.x, to.y)]
}

fn new_atlases(side: u32, limit: u32) -> [Atlas; 2] {
    [
        Atlas::new(side * 3 / 4, limit, FilterMode::Linear),
        Atlas::new(side / 2, limit, FilterMode::Nearest),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::rasteriser::Rasteriser;
    use crate::game::Style;
    use crate::store::{Settings, Themes};

    #[test]
    fn a_frame_that_overfills_the_atlas_is_drawn_whole_within_the_texture_limit() {
        const LIMIT: u32 = 256;
        let themes = Themes::default();
        let theme = themes.get("", Default::default());
        let style =
            RenderStyle::new(theme, Style::Modern, Settings::default().display(), Quality::Low);
        let viewport =
            Viewport { size: vec2(800.0, 600.0), pixels_per_point: 1.0, has_touch: false };
        let mut canvas = Canvas::new(style, viewport);
        canvas.limit_textures(LIMIT);
        let mut rasteriser = Rasteriser::default();
        // Each disc has a different size, so it is a separate picture. No two fit in one texture.
        let discs = [0.0, 1.0, 2.0, 3.0].map(|n| Rect::new(200.0 * n, 0.0, 150.0 + n, 150.0));

        for frame in 0..4 {
            canvas.begin(style, viewport);
            for disc in discs {
                canvas.art(Art::Disc, disc, Rgba::WHITE);
            }
            let pixels = rasteriser.paint(&mut canvas);
            for centre in discs.map(|disc| disc.center()) {
                let pixel = pixels[centre.y as usize * 800 + centre.x as usize];
                assert_eq!(pixel, [255; 3], "frame {frame}, at {centre}");
            }
            let mut pages = canvas.atlases.iter().flat_map(|atlas| &atlas.pages);
            assert!(pages.all(|page| page.side <= LIMIT));
        }
    }
}
