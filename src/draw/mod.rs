//! Draws the game's state and events. Nothing here changes them.
//!
//! Every picture is painted by code at the window's own resolution, kept in an
//! atlas, and drawn in immediate mode through the [`Canvas`].
//!
//! Many functions take `step_lag`, which interpolates between the last two simulation steps.
//! At 0 they draw the latest step, and at 1 the step before it.

mod art;
mod atlas;
mod backdrop;
mod balls;
mod bricks;
mod canvas;
pub mod colours;
mod craft;
mod crowd;
mod demonstration;
mod ending_picture;
mod enemies;
mod festivity;
mod field;
mod figure;
mod font;
mod ghost;
mod gif_exporter;
mod goal;
mod gpu;
mod guardian;
mod health_bar;
mod hud;
mod keycaps;
mod landscape;
mod layout;
mod lens;
mod moves;
mod paddle;
mod rasteriser;
mod render_style;
mod rgba;
mod scenery;
mod shapes;
mod text;
mod vfx;
mod voyage;

use macroquad::math::{Rect, Vec2, vec2};

pub use art::{Art, Icon, UpgradeIcon, window_icon};
pub use backdrop::{Backdrop, BackdropMotion, Scenery};
pub use bricks::{brick, thumbnail};
pub use canvas::{Canvas, FormFactor, View};
pub use craft::paddle_picture;
pub use demonstration::DemonstrationPlayer;
pub use ending_picture::ending_picture;
pub use enemies::enemy;
pub use field::{bonus, field, walls};
pub use figure::{Mood, still_figure};
#[cfg(test)]
pub use font::Font;
pub use ghost::ghost;
pub use gif_exporter::GifExporter;
pub use gpu::Gpu;
pub use guardian::cores::portrait as portrait_of_cores;
pub use guardian::pose::starting_pose;
pub use guardian::{head_portrait, portrait};
pub use health_bar::health_bar;
pub use hud::{Hud, medal, upgrade_icon};
pub use keycaps::Keycap;
pub use landscape::{landscape, road_colour};
pub use layout::{FIELD_SIZE, Layout};
pub use lens::{aim_line, highlight_balls, lens};
pub use paddle::{badge, name_tags};
pub use render_style::{DisplayOptions, Quality, RenderStyle};
pub use rgba::Rgba;
pub use text::TextStyle;
pub use vfx::Vfx;

use crate::collision;
use crate::game::units::UNITS_PER_PIXEL;
use crate::rng::Rng;

/// Converts a rectangle from simulation units to field pixels.
pub fn in_pixels(rect: collision::Rect) -> Rect {
    let [x, y, w, h] =
        [rect.x, rect.y, rect.w, rect.h].map(|units| units as f32 / UNITS_PER_PIXEL as f32);
    Rect { x, y, w, h }
}

/// Converts a motion from simulation units to field pixels.
fn motion_in_pixels(motion: collision::Motion) -> Vec2 {
    vec2(motion.dx as f32, motion.dy as f32) / UNITS_PER_PIXEL as f32
}

pub fn centred(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

/// Returns `rect` with `margin` added on every side. A negative margin shrinks it.
pub fn grown(rect: Rect, margin: f32) -> Rect {
    centred(rect.center(), rect.size() + 2.0 * margin)
}

/// Returns the point at the given fractions of the width and height of `rect`.
fn point_in(rect: Rect, (across, down): (f32, f32)) -> Vec2 {
    rect.point() + rect.size() * vec2(across, down)
}

/// Returns a random number from 0 to 1.
fn random_fraction(rng: &mut Rng) -> f32 {
    rng.range(0..=1000) as f32 / 1000.0
}

/// Cubic easing from 0 to 1, which starts fast and slows down. `t` is clamped to 0..=1.
pub fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}

/// Easing from 0 to 1 that starts and ends slowly. `t` is clamped to 0..=1.
fn ease_in_out(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Like [`ease_out`], but overshoots 1 a little before it settles.
pub fn ease_out_back(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0) - 1.0;
    1.0 + t * t * (2.7 * t + 1.7)
}

/// Returns the direction into the field from the end, top or bottom, that is nearer to `at`.
fn inward(at: Vec2) -> Vec2 {
    if at.y < FIELD_SIZE.y / 2.0 { Vec2::Y } else { Vec2::NEG_Y }
}

/// Returns the outward normal of each side in `sides`.
fn normals(sides: collision::Sides) -> impl Iterator<Item = Vec2> {
    let all = [
        (sides.top, Vec2::NEG_Y),
        (sides.bottom, Vec2::Y),
        (sides.left, Vec2::NEG_X),
        (sides.right, Vec2::X),
    ];
    all.into_iter().filter_map(|(is_set, normal)| is_set.then_some(normal))
}
