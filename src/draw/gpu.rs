//! Sends a finished [`Canvas`] to macroquad. This is the only part of `draw` that needs a window.

use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, UniformDesc,
    UniformType,
};
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{FilterMode, Image, Texture2D};

use super::Canvas;
use super::atlas::{Atlas, Page};
use super::canvas::Shader;

pub struct Gpu {
    sprite: Material,
    flat: Material,
    aurora: Material,
    /// One texture for each page of each of the canvas's atlases.
    textures: [Vec<Texture2D>; 2],
    mesh: Mesh,
}

impl Gpu {
    /// macroquad allocates a buffer for this many quads for every draw call, however few it draws.
    pub const MAX_QUADS_PER_DRAW_CALL: usize = 500;

    pub fn new() -> Result<Gpu, macroquad::Error> {
        // Colours are premultiplied, so the source factor is one.
        let destination_factor = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend =
            Some(BlendState::new(Equation::Add, BlendFactor::One, destination_factor));
        let pipeline_params = PipelineParams { color_blend, ..Default::default() };
        let uniforms = vec![
            UniformDesc::new("time", UniformType::Float1),
            UniformDesc::new("near_light", UniformType::Float3),
            UniformDesc::new("far_light", UniformType::Float3),
        ];
        Ok(Gpu {
            sprite: compile_material(
                include_str!("../../assets/shaders/sprite.frag"),
                MaterialParams { pipeline_params, ..Default::default() },
            )?,
            flat: compile_material(
                include_str!("../../assets/shaders/flat.frag"),
                Default::default(),
            )?,
            aurora: compile_material(
                include_str!("../../assets/shaders/aurora.frag"),
                MaterialParams { uniforms, ..Default::default() },
            )?,
            textures: Default::default(),
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        })
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        for (textures, Atlas { pages, filter, .. }) in
            self.textures.iter_mut().zip(&mut canvas.atlases)
        {
            textures.resize_with(pages.len(), Texture2D::empty);
            for (texture, page) in textures.iter_mut().zip(pages) {
                upload(page, *filter, texture);
            }
        }
        for (batch, vertices) in canvas.batches() {
            gl_use_material(match batch.shader {
                Shader::Sprite => &self.sprite,
                Shader::Flat => &self.flat,
                Shader::Aurora { time, near_light, far_light } => {
                    self.aurora.set_uniform("time", time);
                    self.aurora.set_uniform("near_light", near_light);
                    self.aurora.set_uniform("far_light", far_light);
                    &self.aurora
                }
            });
            self.mesh.texture = Some(self.textures[batch.filtering as usize][batch.page].clone());
            for vertices in vertices.chunks(4 * Gpu::MAX_QUADS_PER_DRAW_CALL) {
                let Mesh { vertices: mesh, indices, .. } = &mut self.mesh;
                vertices.clone_into(mesh);
                let quads = vertices.len() / 4;
                indices.truncate(quads * 6);
                let missing = (indices.len() / 6..quads).map(|quad| quad as u16 * 4);
                indices.extend(missing.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|at| first + at)));
                draw_mesh(&self.mesh);
            }
        }
    }
}

/// Copies a page's new pictures to its texture. Creates the texture first if the page is new.
fn upload(page: &mut Page, filter: FilterMode, texture: &mut Texture2D) {
    if std::mem::take(&mut page.is_new) {
        let side = page.side as u16;
        let clear = vec![0; (page.side * page.side * 4) as usize];
        *texture = Texture2D::from_rgba8(side, side, &clear);
        texture.set_filter(filter);
    }
    for ((x, y), picture) in page.pending_uploads.drain(..) {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let image = Image { bytes: picture.take(), width, height };
        texture.update_part(&image, x as i32, y as i32, width.into(), height.into());
    }
}

fn compile_material(fragment: &str, params: MaterialParams) -> Result<Material, macroquad::Error> {
    let vertex = include_str!("../../assets/shaders/plain.vert");
    load_material(ShaderSource::Glsl { vertex, fragment }, params)
}
