//! The deep, quiet background: a hazy sky, and drifting motes.
//!
//! The sky is a mesh of plain colours, since a full-screen texture is more than
//! software GL can afford. Only the highest quality adds work for each pixel.

use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::Shader;
use super::theme::Scheme;
use super::{Canvas, Rgba};
use crate::level::Palette;
use crate::rng::Rng;
use crate::store::Quality;

/// How much of the sky's light is left inside the field.
pub(super) const FIELD_SHADE: f32 = 0.56;
/// The mesh has about this many cells across the window's height.
const CELLS: f32 = 6.0;
const MOTES: usize = 70;

#[derive(Default)]
pub struct Backdrop {
    /// The colours shown, which ease toward the palette's.
    scheme: Option<Scheme>,
    time: f32,
}

impl Backdrop {
    /// Draws the first layer of a frame. `field` is in the units of the page.
    pub fn draw(&mut self, canvas: &mut Canvas, field: Option<Rect>, seconds: f32) {
        let scheme = self.ease_toward(canvas.look.scheme(), seconds);
        if !canvas.look.reduced_motion {
            self.time += seconds;
        }
        // macroquad has cleared the window to black already.
        if canvas.look.is_stark() {
            return;
        }
        let scale = canvas.view.scale;
        let field = field.map_or(Rect::default(), |field| {
            Rect::new(field.x * scale, field.y * scale, field.w * scale, field.h * scale)
        });
        let [near_light, far_light] =
            [scheme.near_haze, scheme.far_haze].map(|haze| haze.0.truncate());
        let shader = match canvas.look.quality {
            Quality::High => Shader::Aurora { time: self.time, near_light, far_light },
            Quality::Medium | Quality::Low => Shader::Flat,
        };
        canvas.mesh(shader, sky_quads(canvas.screen, scheme, field).into_iter());
        if canvas.look.quality != Quality::Low {
            self.draw_motes(canvas, scheme);
        }
    }

    fn ease_toward(&mut self, goal: Scheme, seconds: f32) -> Scheme {
        let now = self.scheme.unwrap_or(goal);
        let step = |colour: fn(&Scheme) -> Rgba| colour(&now).mix(colour(&goal), seconds * 9.0);
        *self.scheme.insert(Scheme {
            sky_top: step(|s| s.sky_top),
            sky_bottom: step(|s| s.sky_bottom),
            near_haze: step(|s| s.near_haze),
            far_haze: step(|s| s.far_haze),
            ..goal
        })
    }

    /// Bubbles, embers, fireflies or stars.
    fn draw_motes(&self, canvas: &mut Canvas, scheme: Scheme) {
        let (drift, wander) = match canvas.look.palette {
            Palette::Tide => (vec2(0.0, -9.0), 6.0),
            Palette::Ember => (vec2(5.0, -20.0), 10.0),
            Palette::Grove => (vec2(2.0, 3.0), 26.0),
            Palette::Void => (vec2(-3.0, 0.0), 0.0),
        };
        let page = canvas.page().size() + 40.0;
        let mut rng = Rng::new(1);
        for _ in 0..MOTES {
            let [x, y, depth, phase] = [(); 4].map(|()| rng.range(0..=1000) as f32 / 1000.0);
            let sway = vec2(
                (self.time * 0.4 + phase * 40.0).sin(),
                (self.time * 0.3 + phase * 70.0).cos(),
            ) * wander;
            let at = (vec2(x, y) * page + drift * (0.3 + depth) * self.time + sway)
                .rem_euclid(page)
                - 20.0;
            let twinkle = 0.75 + 0.25 * (self.time * 0.9 + phase * 20.0).sin();
            let size = 3.5 + 16.0 * depth.powi(6);
            canvas.glow(
                at,
                Vec2::splat(size),
                scheme.accent.paler(0.3).light(twinkle * 1.5 / size),
            );
        }
    }
}

/// The corners of quads that fill the window, cut along the edges of `field` so that it can be darker.
fn sky_quads(screen: Vec2, scheme: Scheme, field: Rect) -> Vec<(Vec2, Rgba)> {
    let cell = screen.max_element() / (CELLS * 16.0 / 9.0);
    let across = cuts(screen.x, cell, [field.x, field.right()]);
    let down = cuts(screen.y, cell, [field.y, field.bottom()]);
    let quad = |(xs, ys): (&[f32], &[f32])| {
        let corners =
            [vec2(xs[0], ys[0]), vec2(xs[1], ys[0]), vec2(xs[1], ys[1]), vec2(xs[0], ys[1])];
        let shade = if field.contains(corners[0].midpoint(corners[2])) { FIELD_SHADE } else { 1.0 };
        corners.map(|corner| (corner, Rgba(sky(scheme, corner / screen).0 * shade)))
    };
    across
        .windows(2)
        .flat_map(|xs| down.windows(2).map(move |ys| (xs, ys)))
        .flat_map(quad)
        .collect()
}

/// The sky's colour at a place given in fractions of the window.
fn sky(scheme: Scheme, at: Vec2) -> Rgba {
    let haze = |colour: Rgba, centre: Vec2, reach: Vec2, strength: f32| {
        colour.light(strength * (-((at - centre) / reach).length_squared()).exp()).0
    };
    let base = scheme.sky_top.mix(scheme.sky_bottom, at.y * at.y.sqrt());
    Rgba(
        base.0
            + haze(scheme.near_haze, vec2(0.3, 1.12), vec2(0.5, 0.42), 0.27)
            + haze(scheme.far_haze, vec2(0.98, 0.08), vec2(0.42, 0.6), 0.24),
    )
}

/// Even cuts from 0 to `length`, and the `extra` ones, in order.
fn cuts(length: f32, cell: f32, extra: [f32; 2]) -> Vec<f32> {
    let count = (length / cell).ceil();
    let even = (0..=count as usize).map(|cut| length * cut as f32 / count);
    let mut cuts: Vec<f32> = even.chain(extra).map(|cut| cut.round().clamp(0.0, length)).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();
    cuts
}
