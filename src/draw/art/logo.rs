//! The logo and the window's icon. In the logo, the A and M are a ball's path and the O is the
//! ball.

use macroquad::math::{Rect, Vec2, vec2};

use super::pen::{Pen, linear_gradient, parse_path, rounded_rect, vertical_gradient};
use crate::draw::Rgba;

/// The logo's height in design units. Its width is four times this.
pub const HEIGHT: f32 = 80.0;

const SPECTRUM: [Rgba; 4] =
    [Rgba::hex(0x4be8d4), Rgba::hex(0x4fb4ff), Rgba::hex(0xb583ff), Rgba::hex(0xff6fb0)];
const LETTERS: &str = "M 54 17 32 17 Q 14 17 14 35 L 14 45 Q 14 63 32 63 L 54 63 \
    M 70 63 93 17 116 63 \
    M 134 63 134 17 158 17 Q 172 17 172 30 Q 172 43 158 43 L 152 43 172 63 \
    M 256 63 256 17 281 48 306 17 306 63";

pub fn paint(pen: &mut Pen) {
    let ball = || rounded_rect(Rect::new(186.0, 13.0, 54.0, 54.0), 16.0);
    let spectrum = |opacity| {
        linear_gradient(
            Vec2::ZERO,
            vec2(4.0 * HEIGHT, 0.0),
            &SPECTRUM.map(|colour| colour.faded(opacity)),
        )
    };
    for spread in [14.0, 11.0, 8.0, 5.0, 2.5] {
        pen.stroke(parse_path(LETTERS), 10.0 + spread, spectrum(0.045));
        pen.stroke(ball(), spread + 2.0, Rgba::hex(0xbcd0ff).faded(0.06));
    }
    pen.stroke(parse_path(LETTERS), 10.0, spectrum(1.0));
    pen.fill(
        ball(),
        vertical_gradient(pen.bounds(), &[Rgba::WHITE, Rgba::WHITE, Rgba::hex(0xcfdcff)]),
    );
}

/// Returns the window's icon, `side` pixels square, as RGBA bytes that are not premultiplied.
pub fn window_icon(side: u32) -> Vec<u8> {
    let Some(mut pen) = Pen::new(side, side, 64.0) else { return Vec::new() };
    pen.fill(
        rounded_rect(pen.bounds(), 14.0),
        vertical_gradient(pen.bounds(), &[0x0a1440, 0x1c0c3c].map(Rgba::hex)),
    );
    pen.stroke(
        parse_path("M 9 24 25 52 42 24"),
        7.0,
        linear_gradient(vec2(9.0, 0.0), vec2(44.0, 0.0), &SPECTRUM),
    );
    pen.fill(rounded_rect(Rect::new(35.0, 9.0, 20.0, 20.0), 6.0), Rgba::WHITE);
    let straight = pen.picture.pixels().iter().map(|pixel| pixel.demultiply());
    straight.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect()
}
