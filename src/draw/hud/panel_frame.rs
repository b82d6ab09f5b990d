//! The frame of the side panel. The backdrop is a plain colour behind it, and its boxes are
//! opaque, because blending large areas is slow in software GL.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{Canvas, Rgba, centred, grown};

/// The distance from the panel's contents to its frame.
pub const PADDING: f32 = 13.0;
const CORNER_LENGTH: f32 = 16.0;

pub(super) fn draw_frame(canvas: &mut Canvas, panel: Rect) {
    let accent = canvas.style.accent();
    let outer = grown(panel, PADDING);
    canvas.outline(outer, 1.0, 1.0, accent.faded(0.4));
    for direction in [Vec2::ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::NEG_ONE] {
        let corner = outer.center() + direction * (outer.size() / 2.0 - 1.0);
        for size in [vec2(CORNER_LENGTH, 3.0), vec2(3.0, CORNER_LENGTH)] {
            canvas.fill(centred(corner - direction * (size - 3.0) / 2.0, size), accent);
        }
    }
}

/// Draws a coloured band behind the top `height` of the panel.
pub(super) fn draw_header(canvas: &mut Canvas, panel: Rect, height: f32, tint: Rgba) {
    let band = Rect { h: height + PADDING, ..grown(panel, PADDING) };
    let colour = canvas.style.card_colour().mix(tint, 0.16);
    canvas.blocks([(band, colour)].into_iter());
    draw_divider(canvas, panel, height);
}

/// Draws a line across the panel, `y` below its top, with a diamond in its middle.
pub(super) fn draw_divider(canvas: &mut Canvas, panel: Rect, y: f32) {
    let accent = canvas.style.accent();
    let middle = vec2(panel.center().x, panel.y + y);
    canvas.fill(centred(middle, vec2(panel.w + 2.0 * PADDING, 1.0)), accent.faded(0.4));
    canvas.line(middle - 1.8, middle + 1.8, 5.0, accent);
}

/// Draws a dark box for a readout.
pub(super) fn draw_inset(canvas: &mut Canvas, area: Rect) {
    let colour = canvas.style.card_colour().mix(canvas.style.accent(), 0.04);
    canvas.blocks([(grown(area, -2.0), colour)].into_iter());
    // The thick outline rounds the box's corners.
    canvas.outline(area, 6.0, 4.0, colour);
    canvas.outline(area, 6.0, 1.0, canvas.style.accent().faded(0.35));
}
