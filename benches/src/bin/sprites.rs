//! The baseline for Swarm: bare macroquad drawing 10,000 plain sprites of the same size as its balls.

use macroquad::prelude::*;

const SPRITES: usize = 10_000;
/// The size of a Swarm ball, in screen pixels at 1280 × 720.
const SIZE: f32 = 6.0;
/// The size of the field, in the same pixels.
const FIELD: Vec2 = vec2(812.0, 667.0);

fn window() -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: "Sprites".into(),
            window_width: 1280,
            window_height: 720,
            ..Default::default()
        },
        // Macroquad is fastest when all the sprites fit in one draw call.
        draw_call_vertex_capacity: 4 * SPRITES + 8,
        draw_call_index_capacity: 6 * SPRITES + 8,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let texture = Texture2D::from_image(&Image::gen_image_color(SIZE as u16, SIZE as u16, WHITE));
    let random = || vec2(rand::gen_range(0.0, 1.0), rand::gen_range(0.0, 1.0));
    let mut sprites: Vec<_> =
        (0..SPRITES).map(|_| (random() * FIELD, (random() - 0.5) * 10.0)).collect();
    loop {
        for (at, velocity) in &mut sprites {
            *at = (*at + *velocity).rem_euclid(FIELD);
            draw_texture(&texture, at.x, at.y, WHITE);
        }
        next_frame().await;
    }
}
