//! The decoration of a bonus round: a sunburst behind the field, and lights around it.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::canvas::Shader;
use super::colours::GOLD;
use super::scenery::SceneryFrame;
use super::{Canvas, FIELD_SIZE, Rgba, Vfx};

/// The luma of the brighter rays.
pub(super) const LUMA: f32 = 0.46;
const RAYS: usize = 28;
const RAY_COLOURS: [Rgba; 2] = [Rgba::hex(0xd83c9a), Rgba::hex(0x7a2cc8)];
const BULB_COLOURS: [Rgba; 3] = [GOLD, Rgba::hex(0xff78d2), Rgba::hex(0x6fe6ff)];
/// The distance between two lights, in field pixels.
const BULB_GAP: f32 = 23.0;

/// Fills the window with rays that turn slowly. They replace the sky, so they cost no more than it.
pub(super) fn draw_sunburst(canvas: &mut Canvas, scenery: &SceneryFrame) {
    let centre = scenery.screen * vec2(0.5, 0.4);
    let radius = scenery.screen.length() * 0.62;
    let rays = (0..RAYS).flat_map(|ray| {
        let colour = RAY_COLOURS[ray % 2];
        let edge =
            |ray: usize| Vec2::from_angle(TAU * ray as f32 / RAYS as f32 + scenery.time * 0.06);
        let corner =
            move |ray, fraction: f32, colour| (centre + edge(ray) * radius * fraction, colour);
        let rings =
            [(0.0, colour.mix(GOLD, 0.75)), (0.3, colour), (1.0, colour.with_brightness(0.45))];
        [0, 1].map(move |ring| {
            let (inner, inner_colour) = rings[ring];
            let (outer, outer_colour) = rings[ring + 1];
            [
                corner(ray, inner, inner_colour),
                corner(ray, outer, outer_colour),
                corner(ray + 1, outer, outer_colour),
                corner(ray + 1, inner, inner_colour),
            ]
        })
    });
    scenery.mesh(canvas, Shader::Flat, rays);
}

/// Draws coloured lights that chase each other up the walls.
pub(super) fn draw_marquee(canvas: &mut Canvas, vfx: &Vfx) {
    for bulb in 0..(FIELD_SIZE.y / BULB_GAP) as usize {
        let colour = BULB_COLOURS[bulb % BULB_COLOURS.len()];
        let strength = 0.6 + 0.4 * (vfx.time() * 4.0 + bulb as f32 * 0.9).sin();
        for x in [-7.0, FIELD_SIZE.x + 7.0] {
            let at = vec2(x, (bulb as f32 + 0.5) * BULB_GAP);
            canvas.glow(at, Vec2::splat(30.0), colour.additive(strength));
            canvas.dot(at, 8.0, colour.paler(0.6 * strength));
        }
    }
}
