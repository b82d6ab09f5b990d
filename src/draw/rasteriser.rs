//! A software rasteriser. It paints a [`Canvas`] as the [`Gpu`](super::Gpu) would, without a
//! window.

use macroquad::math::{Vec2, Vec3, Vec4};
use macroquad::models::Vertex;

use super::Canvas;
use super::atlas::Page;
use super::canvas::Shader;

#[derive(Default)]
pub struct Rasteriser {
    /// One texture for each page of each of the canvas's atlases.
    textures: [Vec<Texture>; 2],
}

#[derive(Default)]
struct Texture {
    side: usize,
    texels: Vec<[u8; 4]>,
}

/// The vertex attributes that are interpolated across a triangle.
#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    uv: Vec2,
    colour: Vec4,
}

impl Rasteriser {
    /// Paints the canvas and returns its RGB pixels, row by row.
    pub fn paint(&mut self, canvas: &mut Canvas) -> Vec<[u8; 3]> {
        for (textures, atlas) in self.textures.iter_mut().zip(&mut canvas.atlases) {
            textures.resize_with(atlas.pages.len(), Texture::default);
            for (texture, page) in textures.iter_mut().zip(&mut atlas.pages) {
                texture.update(page);
            }
        }
        let (width, height) = (canvas.screen.x as usize, canvas.screen.y as usize);
        let mut pixels = vec![Vec3::from(canvas.clear_colour.rgb()); width * height];
        for (batch, vertices) in canvas.batches() {
            let texture = (batch.shader == Shader::Sprite)
                .then(|| &self.textures[batch.filtering as usize][batch.page]);
            for quad in vertices.as_chunks::<4>().0 {
                for triangle in [[0, 1, 2], [0, 2, 3]] {
                    fill_triangle(
                        &mut pixels,
                        width,
                        triangle.map(|corner| quad[corner].into()),
                        texture,
                    );
                }
            }
        }
        pixels
            .into_iter()
            .map(|pixel| (pixel * 255.0 + 0.5).to_array().map(|channel| channel as u8))
            .collect()
    }
}

impl From<Vertex> for Corner {
    fn from(Vertex { position, uv, color, .. }: Vertex) -> Corner {
        Corner { at: position.truncate(), uv, colour: colour_of(color) }
    }
}

impl Corner {
    #[inline]
    fn lerp(self, other: Corner, fraction: f32) -> Corner {
        Corner {
            at: self.at.lerp(other.at, fraction),
            uv: self.uv.lerp(other.uv, fraction),
            colour: self.colour.lerp(other.colour, fraction),
        }
    }
}

/// Fills the pixels whose centres are inside a triangle. Two triangles compute a shared edge
/// identically, so no pixel is painted twice.
fn fill_triangle(
    pixels: &mut [Vec3],
    width: usize,
    mut corners: [Corner; 3],
    texture: Option<&Texture>,
) {
    corners.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    let [top, middle, bottom] = corners;
    let pixel_range = |from: f32, to: f32, end: usize| {
        (from - 0.5).ceil() as usize..((to - 0.5).ceil() as usize).min(end)
    };
    for row in pixel_range(top.at.y, bottom.at.y, pixels.len() / width) {
        let y = row as f32 + 0.5;
        let on_edge =
            |from: Corner, to: Corner| from.lerp(to, (y - from.at.y) / (to.at.y - from.at.y));
        let long = on_edge(top, bottom);
        let short = if y < middle.at.y { on_edge(top, middle) } else { on_edge(middle, bottom) };
        let (left, right) = if long.at.x < short.at.x { (long, short) } else { (short, long) };
        for column in pixel_range(left.at.x, right.at.x, width) {
            let Corner { uv, colour, .. } =
                left.lerp(right, (column as f32 + 0.5 - left.at.x) / (right.at.x - left.at.x));
            let paint = texture.map_or(colour.with_w(1.0), |texture| colour * texture.sample(uv));
            let pixel = &mut pixels[row * width + column];
            *pixel = (paint.truncate() + *pixel * (1.0 - paint.w)).min(Vec3::ONE);
        }
    }
}

impl Texture {
    fn update(&mut self, page: &mut Page) {
        if std::mem::take(&mut page.is_new) {
            let side = page.side as usize;
            *self = Texture { side, texels: vec![[0; 4]; side * side] };
        }
        for ((x, y), picture) in page.pending_uploads.drain(..) {
            let rows = picture.data().as_chunks().0.chunks(picture.width() as usize);
            for (row, texels) in rows.enumerate() {
                let start = (y as usize + row) * self.side + x as usize;
                self.texels[start..][..texels.len()].copy_from_slice(texels);
            }
        }
    }

    /// Samples the texture with bilinear filtering.
    #[inline]
    fn sample(&self, uv: Vec2) -> Vec4 {
        let at =
            (uv * self.side as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat(self.side as f32 - 2.0));
        let (x, y) = (at.x as usize, at.y as usize);
        let texel =
            |right: usize, down: usize| colour_of(self.texels[(y + down) * self.side + x + right]);
        let across = |down| texel(0, down).lerp(texel(1, down), at.x - x as f32);
        across(0).lerp(across(1), at.y - y as f32)
    }
}

#[inline]
fn colour_of(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) / 255.0
}
