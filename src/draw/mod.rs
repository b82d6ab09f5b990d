//! Showing the game's state and events. Nothing here changes them.
//!
//! Every picture is painted by code at the window's own resolution, kept in an
//! atlas, and drawn in immediate mode through the [`Canvas`].

mod art;
mod atlas;
mod backdrop;
mod balls;
mod bricks;
mod build;
mod canvas;
pub mod colours;
mod field;
mod film;
mod foes;
mod font;
mod ghost;
mod gpu;
mod guardian;
mod health;
mod hud;
mod keycaps;
mod layout;
mod lens;
mod look;
mod meter;
mod moves;
mod paddle;
mod raster;
mod rgba;
mod scenery;
mod scoreboard;
mod shapes;
mod text;
mod timer;
mod vfx;

use macroquad::math::{Rect, Vec2, vec2};

pub use art::{Art, Icon, window_icon};
pub use backdrop::{Backdrop, Stir};
pub use bricks::{brick, thumbnail};
pub use build::emblem;
pub use canvas::{Canvas, Form, View};
pub use field::{bonus, field, walls};
pub use film::Film;
pub use foes::enemy;
#[cfg(test)]
pub use font::Font;
pub use ghost::ghost;
pub use gpu::Gpu;
pub use guardian::{Mood, portrait};
pub use health::health_bar;
pub use hud::Hud;
pub use keycaps::Cap;
pub use layout::{FIELD_SIZE, Layout};
pub use lens::{aim_line, lens, point_out_balls};
pub use look::Look;
pub use paddle::{badge, name_tags};
pub use rgba::Rgba;
pub use text::TextStyle;
pub use vfx::Vfx;

use crate::collision;
use crate::game::units::UNITS_PER_PIXEL;

/// A rectangle of the simulation, in field pixels.
pub fn in_pixels(rect: collision::Rect) -> Rect {
    let [x, y, w, h] =
        [rect.x, rect.y, rect.w, rect.h].map(|units| units as f32 / UNITS_PER_PIXEL as f32);
    Rect { x, y, w, h }
}

/// A motion of the simulation, in field pixels.
fn motion_in_pixels(motion: collision::Motion) -> Vec2 {
    vec2(motion.dx as f32, motion.dy as f32) / UNITS_PER_PIXEL as f32
}

pub fn centred(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

/// `rect` with a margin all round, or less one if negative.
pub fn grown(rect: Rect, margin: f32) -> Rect {
    centred(rect.center(), rect.size() + 2.0 * margin)
}

/// The point that is these parts of the way across and down `rect`.
fn point_in(rect: Rect, (across, down): (f32, f32)) -> Vec2 {
    rect.point() + rect.size() * vec2(across, down)
}

/// From 0 to 1 as `t` goes from 0 to 1: quick at first, then settling.
pub fn ease(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}

/// As [`ease`], but going a little too far on the way.
pub fn spring(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0) - 1.0;
    1.0 + t * t * (2.7 * t + 1.7)
}

/// The way into the field from the end that `at` is nearer to.
fn inward(at: Vec2) -> Vec2 {
    if at.y < FIELD_SIZE.y / 2.0 { Vec2::Y } else { Vec2::NEG_Y }
}

/// The way that each of `sides` faces.
fn normals(sides: collision::Sides) -> impl Iterator<Item = Vec2> {
    let all = [
        (sides.top, Vec2::NEG_Y),
        (sides.bottom, Vec2::Y),
        (sides.left, Vec2::NEG_X),
        (sides.right, Vec2::X),
    ];
    all.into_iter().filter_map(|(is_set, normal)| is_set.then_some(normal))
}
