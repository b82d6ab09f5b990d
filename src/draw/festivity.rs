//! The decoration of a bonus round: a sunburst behind the field, and lights around it.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::canvas::Shader;
use super::colours::GOLD;
use super::scenery::SceneryFrame;
use super::{Canvas, FIELD_SIZE, Rgba, Vfx};
use crate::level::theme::{Colours, Layer, Shape};

/// The colours that replace the theme's. The rays alternate between the two colours of the sky.
pub(super) const COLOURS: Colours = Colours {
    sky_top: 0x34189c,
    sky_bottom: 0x5c20b8,
    near_haze: 0,
    far_haze: 0,
    accent: 0xff8ae0,
};
const CENTRE_COLOUR: Rgba = Rgba::hex(0xc848c8);
const RAYS: usize = 24;
/// The fraction of a ray's width over which it blends into the next, which hides its jagged edge.
const RAY_BLEND: f32 = 0.12;
const FALLING_STARS: Layer = Layer {
    shape: Shape::Stars,
    colour: 0xffd75e,
    opacity: 100,
    rim: None,
    size: 7,
    height: 0,
    count: 40,
    at: (0, 0),
    drift: (0, 420),
    sway: 4,
    levels: (1, 1),
};
const BULB_COLOURS: [Rgba; 3] = [GOLD, Rgba::hex(0xff78d2), Rgba::hex(0x6fe6ff)];
/// The distance between two lights, in field pixels.
const BULB_GAP: f32 = 23.0;

/// Fills the window with rays that turn slowly around `centre`, and with falling stars.
pub(super) fn draw_sunburst(canvas: &mut Canvas, scenery: &SceneryFrame, centre: Vec2) {
    let radius = scenery.screen.length();
    // Each spoke has an angle, measured in rays, and a colour.
    let spokes: Vec<(f32, Rgba)> = (0..=RAYS)
        .flat_map(|ray| {
            let colour = Rgba::hex([COLOURS.sky_top, COLOURS.sky_bottom][ray % 2]);
            [(ray as f32, colour), (ray as f32 + 1.0 - RAY_BLEND, colour)]
        })
        .take(2 * RAYS + 1)
        .collect();
    let corner = |(angle, colour): (f32, Rgba), distance: f32| {
        let direction = Vec2::from_angle(TAU * angle / RAYS as f32 + scenery.time * 0.06);
        let colour = if distance == 0.0 { CENTRE_COLOUR } else { colour };
        (centre + direction * radius * distance, colour)
    };
    let quads = spokes.array_windows().flat_map(|&[first, second]| {
        [(0.0, 0.16), (0.16, 1.0)].map(|(inner, outer)| {
            [
                corner(first, inner),
                corner(first, outer),
                corner(second, outer),
                corner(second, inner),
            ]
        })
    });
    scenery.mesh(canvas, Shader::Flat, quads);
    scenery.draw(canvas, &FALLING_STARS, 0, Shader::Flat);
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
