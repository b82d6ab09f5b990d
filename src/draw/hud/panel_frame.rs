//! The frame of the side panel. The backdrop is a plain colour behind it, and its boxes are
//! opaque, because blending large areas is slow in software GL.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::{Canvas, Rgba, centred, grown};

/// The distance from the panel's contents to its frame.
pub const PADDING: f32 = 13.0;
const CORNER_LENGTH: f32 = 16.0;

/// A coloured band across the panel, behind a heading.
pub(super) struct Header {
    /// The band's top and bottom, measured from the top of the panel's contents.
    pub top: f32,
    pub bottom: f32,
    pub tint: Rgba,
}

/// Draws everything in the panel that is behind its text. `insets` are dark boxes for readouts, and
/// `dividers` are lines across the panel, measured from its top.
pub(super) fn draw(
    canvas: &mut Canvas,
    panel: Rect,
    headers: &[Header],
    insets: &[Rect],
    dividers: &[f32],
) {
    let card_colour = canvas.style.card_colour();
    let accent = canvas.style.accent();
    let inset_colour = card_colour.mix(accent, 0.04);
    let bands = headers.iter().map(|&Header { top, bottom, tint }| {
        let band = Rect { y: panel.y + top, h: bottom - top, ..grown(panel, PADDING) };
        (band, card_colour.mix(tint, 0.16))
    });
    canvas.blocks(bands.chain(insets.iter().map(|&inset| (grown(inset, -2.0), inset_colour))));
    for &inset in insets {
        // The thick outline rounds the box's corners.
        canvas.outline(inset, 6.0, 4.0, inset_colour);
        canvas.outline(inset, 6.0, 1.0, accent.faded(0.35));
    }
    for &y in headers.iter().map(|header| &header.bottom).chain(dividers) {
        draw_divider(canvas, panel, y);
    }
    draw_border(canvas, grown(panel, PADDING));
}

/// Draws a line across the panel, `y` below its top, with a diamond in its middle.
fn draw_divider(canvas: &mut Canvas, panel: Rect, y: f32) {
    let accent = canvas.style.accent();
    let middle = vec2(panel.center().x, panel.y + y);
    canvas.fill(centred(middle, vec2(panel.w + 2.0 * PADDING, 1.0)), accent.faded(0.4));
    canvas.line(middle - 1.8, middle + 1.8, 5.0, accent);
}

fn draw_border(canvas: &mut Canvas, outer: Rect) {
    let accent = canvas.style.accent();
    canvas.outline(outer, 1.0, 1.0, accent.faded(0.4));
    for direction in [Vec2::ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::NEG_ONE] {
        let corner = outer.center() + direction * (outer.size() / 2.0 - 1.0);
        for size in [vec2(CORNER_LENGTH, 3.0), vec2(3.0, CORNER_LENGTH)] {
            canvas.fill(centred(corner - direction * (size - 3.0) / 2.0, size), accent);
        }
    }
}
