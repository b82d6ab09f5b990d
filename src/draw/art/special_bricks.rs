//! The pictures of special bricks. Bricks on the same channel share a symbol as well as a colour.

use macroquad::math::{Rect, Vec2, vec2};

use super::brick::{SHADOW, paint_slab};
use super::pen::{Pen, circle, parse_path, polyline, rounded_rect, vertical_gradient};
use crate::draw::{Rgba, grown, point_in};
use crate::level::Channel;

fn paint_channel_symbol(pen: &mut Pen, centre: Vec2, channel: Channel, colour: Rgba) {
    let shape = match channel {
        Channel::First => "O 0 0 3.6",
        Channel::Second => "M 0 -4.6 5.4 4 -5.4 4 Z",
    };
    pen.at(centre, 1.0, |pen| pen.fill(parse_path(shape), colour));
}

/// Paints a rough block with an arrow, which shows that it will fall.
pub fn paint_loose(pen: &mut Pen, face: Rect, colour: Rgba) {
    let corners = [
        (0.0, 0.2),
        (0.12, 0.0),
        (0.6, 0.06),
        (0.92, 0.0),
        (1.0, 0.3),
        (0.97, 0.85),
        (0.8, 1.0),
        (0.35, 0.94),
        (0.06, 1.0),
        (0.0, 0.2),
    ];
    let outline = || polyline(corners.map(|corner| point_in(face, corner)));
    pen.fill(
        outline(),
        vertical_gradient(face, &[colour.paler(0.3), colour, colour.with_brightness(0.6)]),
    );
    pen.at(face.center(), 1.0, |pen| {
        pen.stroke(
            parse_path("M 0 -4.5 0 4 M -4 0.4 0 4.4 4 0.4"),
            2.0,
            colour.with_brightness(0.25),
        )
    });
}

pub fn paint_bumper(pen: &mut Pen, face: Rect, colour: Rgba) {
    pen.fill(
        rounded_rect(face, 6.0),
        vertical_gradient(face, &[0xf4f7ff, 0x8e9bbd].map(Rgba::hex)),
    );
    pen.fill(rounded_rect(grown(face, -2.2), 4.5), colour.with_brightness(0.3));
    pen.stroke(rounded_rect(grown(face, -4.2), 3.5), 1.8, colour);
    pen.fill(circle(face.center(), 2.4), colour.paler(0.7));
}

pub fn paint_portal(pen: &mut Pen, face: Rect, colour: Rgba, channel: Channel) {
    pen.fill(rounded_rect(face, 9.0), SHADOW.faded(0.9));
    pen.stroke(rounded_rect(grown(face, -0.8), 9.0), 1.8, colour.paler(0.3));
    pen.stroke(rounded_rect(grown(face, -3.4), 9.0), 1.0, colour.faded(0.55));
    paint_channel_symbol(pen, face.center(), channel, colour.paler(0.5));
}

pub fn paint_switch(pen: &mut Pen, face: Rect, colour: Rgba, channel: Channel, is_on: bool) {
    paint_slab(pen, face, Rgba::hex(0xc3cee6));
    let (button, symbol_colour) = if is_on { (SHADOW, colour) } else { (colour, SHADOW) };
    pen.fill(circle(face.center(), 7.4), button);
    pen.stroke(circle(face.center(), 7.4), 1.4, SHADOW);
    paint_channel_symbol(pen, face.center(), channel, symbol_colour);
}

/// Paints a closed door as bars, and an open door as a faint outline.
pub fn paint_door(pen: &mut Pen, face: Rect, colour: Rgba, channel: Channel, is_open: bool) {
    if is_open {
        return pen.stroke(rounded_rect(grown(face, -0.6), 1.5), 0.9, colour.faded(0.3));
    }
    pen.fill(rounded_rect(face, 1.5), colour.with_brightness(0.18));
    let bars = (face.w / 5.5) as usize;
    for bar in 0..bars {
        let x = face.x + face.w * (bar as f32 + 0.5) / bars as f32;
        pen.stroke(
            polyline([vec2(x, face.y + 1.0), vec2(x, face.bottom() - 1.0)]),
            1.6,
            colour.with_brightness(0.6),
        );
    }
    pen.stroke(rounded_rect(grown(face, -0.6), 1.5), 1.5, colour.with_brightness(0.85));
    pen.fill(circle(face.center(), 6.2), colour.with_brightness(0.18));
    paint_channel_symbol(pen, face.center(), channel, colour);
}
