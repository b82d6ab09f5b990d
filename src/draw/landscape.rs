//! A chapter's landscape, which is the background of its road on a map.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Art, Canvas, Rgba, centred, still_figure};
use crate::level::Palette;
use crate::rng::Rng;

/// The fraction of a row's height that is sky.
const HORIZON: f32 = 0.34;

struct Landscape {
    sky: [u32; 2],
    ground: [u32; 2],
    /// The colour of the specks in the sky, which are clouds or stars.
    specks: u32,
    /// The names of the figures that stand along the horizon.
    landmarks: &'static [&'static str],
    /// The names of the figures that stand in front of the road.
    foreground: &'static [&'static str],
}

fn landscape_of(palette: Palette) -> Landscape {
    match palette {
        Palette::Tide => Landscape {
            sky: [0x1d5fa8, 0x6cc4e8],
            ground: [0x1476b0, 0x082c5c],
            specks: 0xd8f2ff,
            landmarks: &["island", "boat", "island", "lighthouse", "boat"],
            foreground: &["boat", "island"],
        },
        Palette::Ember => Landscape {
            sky: [0x3a1030, 0xe8702e],
            ground: [0x5a2018, 0x200a0c],
            specks: 0xffc060,
            landmarks: &["crag", "volcano", "crag", "anvil", "crag", "volcano"],
            foreground: &["anvil", "crag"],
        },
        Palette::Grove => Landscape {
            sky: [0x58b0f0, 0xe8f6c8],
            ground: [0x2f8a48, 0x0e3c26],
            specks: 0xffffff,
            landmarks: &["tree", "pine", "tree", "mushroom", "pine"],
            foreground: &["mushroom", "tree"],
        },
        Palette::Void => Landscape {
            sky: [0x0a0620, 0x5a2488],
            ground: [0x33205e, 0x120a2a],
            specks: 0xefe4ff,
            landmarks: &["crystal", "saturn", "crystal", "comet"],
            foreground: &["crystal"],
        },
    }
}

/// Fills `area` with `rows` strips of landscape, one above another. The middle of each is left clear
/// for the road. Each of `places` is the row and the x of a landmark.
pub fn landscape(
    canvas: &mut Canvas,
    palette: Palette,
    area: Rect,
    rows: usize,
    places: &[(usize, f32)],
) {
    let landscape = landscape_of(palette);
    let mut rng = Rng::new(palette as u64);
    let mut fraction = || rng.range(0..=1000) as f32 / 1000.0;
    let [sky, ground] = [landscape.sky, landscape.ground].map(|colours| colours.map(Rgba::hex));
    let row_height = area.h / rows as f32;
    let horizon = area.y + row_height * HORIZON;
    canvas.clipped(area, |canvas| {
        canvas.gradient(Rect { h: horizon - area.y, ..area }, sky[0], sky[1]);
        for _ in 0..(area.w / 16.0) as u32 {
            let at = vec2(area.x + area.w * fraction(), area.y + (horizon - area.y) * fraction());
            canvas.art(
                Art::Star,
                centred(at, Vec2::splat(2.0 + 3.0 * fraction())),
                Rgba::hex(landscape.specks).faded(0.5),
            );
        }
        canvas.gradient(
            Rect { y: horizon, h: area.bottom() - horizon, ..area },
            ground[0],
            ground[1],
        );
        for _ in 0..(area.w * rows as f32 / 9.0) as u32 {
            let at = vec2(
                area.x + area.w * fraction(),
                horizon + (area.bottom() - horizon) * fraction(),
            );
            canvas.fill(
                centred(at, vec2(5.0 + 14.0 * fraction(), 1.2)),
                ground[0].paler(0.3).faded(0.3),
            );
        }
        let mut place_figure = |name, x: f32, foot: f32| {
            let size = (row_height * (0.29 + 0.05 * fraction())).round();
            still_figure(canvas, name, Rect::new(x - size / 2.0, foot - size, size, size));
        };
        for (&(row, x), &name) in places.iter().zip(landscape.landmarks.iter().cycle()) {
            place_figure(name, x, horizon + row_height * row as f32 + 3.0);
        }
        let in_front = places.iter().filter(|&&(row, _)| row == rows - 1).step_by(2);
        for (&(_, x), &name) in in_front.zip(landscape.foreground.iter().cycle()) {
            place_figure(name, x, area.bottom() - 2.0);
        }
    });
    canvas.outline(area, 2.0, 1.5, sky[1].faded(0.6));
}
