//! The one surface that everything is drawn on: textured quads, batched.

use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::math::{Rect, Vec2, Vec4, vec2};
use macroquad::miniquad::{
    self, BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::FilterMode;

use super::atlas::{Atlas, Key, Sprite};
use super::font::Font;
use super::{Art, Look, Rgba};
use crate::store::Quality;

/// Screens are laid out in units, of which every window has at least this many.
const LEAST_PAGE: Vec2 = vec2(800.0, 600.0);
/// In screen pixels.
const SPECK: f32 = 11.0;
const LARGEST_PICTURE: f32 = 4000.0;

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
    pub(super) font: Font,
    pub(super) atlas: Atlas,
    unfiltered: Atlas,
    /// macroquad counts in points, of which a high-DPI screen has fewer than pixels.
    pub(super) points_per_pixel: f32,
    mesh: Mesh,
    material: Material,
    pub(super) flat: Material,
}

impl Canvas {
    /// The most quads in one draw call.
    pub const BATCH: usize = 2500;

    pub fn new(look: Look) -> Result<Canvas, macroquad::Error> {
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(over), ..Default::default() };
        let flat =
            material(include_str!("../../assets/shaders/flat.frag"), MaterialParams::default())?;
        let material = material(
            include_str!("../../assets/shaders/sprite.frag"),
            MaterialParams { pipeline_params, ..Default::default() },
        )?;
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        let view = View { origin: Vec2::ZERO, scale: 1.0 };
        Ok(Canvas {
            look,
            view,
            tint: Rgba::WHITE,
            screen: Vec2::ZERO,
            font: Font::new(),
            atlas: Atlas::new(1, FilterMode::Linear),
            unfiltered: Atlas::new(1, FilterMode::Nearest),
            points_per_pixel: 1.0,
            mesh,
            material,
            flat,
        })
    }

    /// Starts a frame, in the units of the page.
    pub fn begin(&mut self, look: Look) {
        let screen = Vec2::from(miniquad::window::screen_size()).max(Vec2::ONE);
        self.points_per_pixel = miniquad::window::dpi_scale().recip();
        self.look = look;
        self.tint = Rgba::WHITE;
        if screen == self.screen {
            self.atlas.tidy();
            self.unfiltered.tidy();
        } else {
            self.screen = screen;
            let side = (self.page_view().scale * 800.0).max(512.0) as u32;
            self.atlas = Atlas::new(side, FilterMode::Linear);
            self.unfiltered = Atlas::new(side / 2, FilterMode::Nearest);
        }
        self.view = self.page_view();
    }

    pub fn page_view(&self) -> View {
        View { origin: Vec2::ZERO, scale: (self.screen / LEAST_PAGE).min_element() }
    }

    /// The window, in the units of the page.
    pub fn page(&self) -> Rect {
        let size = self.screen / self.page_view().scale;
        Rect::new(0.0, 0.0, size.x, size.y)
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
        let size = size.round().clamp(Vec2::ONE, Vec2::splat(LARGEST_PICTURE));
        let (width, height) = (size.x as u16, size.y as u16);
        self.atlas.sprite(Key::Art(art, width, height), || {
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
        self.upright(corner, corner + sprite.size, sprite.uv, [colour; 2]);
    }

    /// Draws a sprite at any place and size, for things that move or swell.
    #[inline]
    pub fn stretch(&mut self, sprite: Sprite, rect: Rect, colour: Rgba) {
        let corner = self.view.to_screen(rect.point());
        self.upright(corner, corner + rect.size() * self.view.scale, sprite.uv, [colour; 2]);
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
        self.quad(
            corners.map(|corner| self.view.to_screen(centre + corner)),
            sprite.uv,
            [colour; 2],
        );
    }

    #[inline]
    pub(super) fn upright(&mut self, from: Vec2, to: Vec2, uv: Rect, colours: [Rgba; 2]) {
        self.quad([from, vec2(to.x, from.y), to, vec2(from.x, to.y)], uv, colours);
    }

    /// Corners are in screen pixels, clockwise from the top left. Colours are the top's and the bottom's.
    #[inline]
    fn quad(&mut self, corners: [Vec2; 4], uv: Rect, colours: [Rgba; 2]) {
        if self.mesh.vertices.len() == 4 * Canvas::BATCH {
            self.flush();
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
        self.mesh.vertices.extend_from_slice(&quad);
    }

    /// Draws with no filtering for a while, which is cheaper in software GL and the same for what is placed pixel for pixel.
    pub fn unfiltered(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.flush();
        std::mem::swap(&mut self.atlas, &mut self.unfiltered);
        draw(self);
        self.flush();
        std::mem::swap(&mut self.atlas, &mut self.unfiltered);
    }

    /// Whether something of this size is better drawn with [`blocks`](Self::blocks).
    pub fn is_speck(&self, size: f32) -> bool {
        self.look.quality != Quality::High && size * self.view.scale <= SPECK
    }

    /// Draws opaque blocks of plain colour on whole pixels. In software GL they cost a
    /// fraction of what sprites do, and at a few pixels across they look the same.
    pub fn blocks(&mut self, blocks: impl Iterator<Item = (Rect, Rgba)>) {
        self.flush();
        std::mem::swap(&mut self.material, &mut self.flat);
        for (rect, colour) in blocks {
            let corner = self.view.to_screen(rect.point()).round();
            let size = (rect.size() * self.view.scale).round().max(Vec2::ONE);
            self.upright(corner, corner + size, Rect::default(), [colour; 2]);
        }
        self.flush();
        std::mem::swap(&mut self.material, &mut self.flat);
    }

    /// Hands what has been drawn to macroquad. A frame ends with it.
    pub fn flush(&mut self) {
        self.mesh.texture = Some(self.atlas.texture.clone());
        draw_quads(&mut self.mesh, &self.material);
    }
}

pub(super) fn material(
    fragment: &str,
    params: MaterialParams,
) -> Result<Material, macroquad::Error> {
    load_material(
        ShaderSource::Glsl { vertex: include_str!("../../assets/shaders/plain.vert"), fragment },
        params,
    )
}

/// Draws and empties a mesh whose vertices come four to a quad.
pub(super) fn draw_quads(mesh: &mut Mesh, material: &Material) {
    let quads = mesh.vertices.len() / 4;
    mesh.indices.truncate(quads * 6);
    let missing = (mesh.indices.len() / 6..quads).map(|quad| quad as u16 * 4);
    mesh.indices.extend(missing.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)));
    gl_use_material(material);
    draw_mesh(mesh);
    mesh.vertices.clear();
}
