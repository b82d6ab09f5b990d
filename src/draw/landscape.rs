//! A chapter's landscape, which is the background of its road on a map.

use macroquad::math::{Rect, Vec2, vec2};

use super::figure::mirrored;
use super::{Art, Canvas, Rgba, centred, random_fraction};
use crate::level::Palette;
use crate::rng::Rng;

/// The fraction of a row's height that is sky.
const HORIZON: f32 = 0.34;
/// Landmarks are moved sideways at random within this width, so that they do not line up.
const LANDMARK_SCATTER: f32 = 30.0;

struct Landscape {
    sky: [u32; 2],
    ground: [u32; 2],
    road: u32,
    /// The colour of the clouds. A sky with no clouds has stars.
    clouds: Option<u32>,
    /// The height of the distant hills, as a fraction of the sky's.
    hill_height: f32,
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
            road: 0x2a94c8,
            clouds: Some(0xffffff),
            hill_height: 0.3,
            landmarks: &[
                "lighthouse",
                "boat",
                "island",
                "whale",
                "island",
                "boat",
                "island",
                "crag",
            ],
            foreground: &["island", "boat", "island", "whale"],
        },
        Palette::Ember => Landscape {
            sky: [0x3a1030, 0xe8702e],
            ground: [0x5a2018, 0x200a0c],
            road: 0x8a3c1c,
            clouds: Some(0x2a0c18),
            hill_height: 0.9,
            landmarks: &["crag", "volcano", "crag", "forge", "crag", "volcano"],
            foreground: &["crag", "crag", "volcano"],
        },
        Palette::Grove => Landscape {
            sky: [0x58b0f0, 0xe8f6c8],
            ground: [0x2f8a48, 0x0e3c26],
            road: 0x8a7444,
            clouds: Some(0xffffff),
            hill_height: 0.7,
            landmarks: &["cottage", "tree", "pine", "tree", "mushroom", "pine", "tree", "pine"],
            foreground: &["pine", "tree", "pine", "mushroom", "tree"],
        },
        Palette::Void => Landscape {
            sky: [0x0a0620, 0x5a2488],
            ground: [0x33205e, 0x120a2a],
            road: 0x5a3c9c,
            clouds: None,
            hill_height: 0.6,
            landmarks: &[
                "rocket", "crystal", "saturn", "crystal", "comet", "crystal", "moon", "crystal",
            ],
            foreground: &["crystal", "crag", "crystal"],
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
    let row_height = area.h / rows as f32;
    let sky = Rect { h: row_height * HORIZON, ..area };
    let ground = Rect { y: sky.bottom(), h: area.h - sky.h, ..area };
    let mut rng = Rng::new(palette as u64);
    canvas.clipped(area, |canvas| {
        landscape.draw_sky(canvas, sky, &mut rng);
        landscape.draw_ground(canvas, ground, &mut rng);
        // Small copies of the foreground's figures stand far away, at random places on the horizon.
        for &name in landscape.foreground.iter().cycle().take((area.w / 45.0) as usize) {
            let foot = random_point(Rect { h: 0.06 * row_height, ..ground }, &mut rng);
            let size = (row_height * (0.1 + 0.08 * random_fraction(&mut rng))).round();
            let tint = Rgba::WHITE.faded(0.75);
            canvas.tinted(tint, |canvas| draw_landmark(canvas, name, foot, size, &mut rng));
        }
        for (&(row, x), &name) in places.iter().zip(landscape.landmarks.iter().cycle()) {
            // A landmark that is nearer is lower and larger.
            let nearness = random_fraction(&mut rng);
            let x = x + LANDMARK_SCATTER * (random_fraction(&mut rng) - 0.5);
            let foot = vec2(x, ground.y + row_height * (row as f32 + 0.02 + 0.08 * nearness));
            draw_landmark(canvas, name, foot, row_height * (0.27 + 0.15 * nearness), &mut rng);
        }
        let in_last_row = places.iter().filter(|&&(row, _)| row == rows - 1);
        for (&(_, x), &name) in in_last_row.zip(landscape.foreground.iter().cycle()) {
            if random_fraction(&mut rng) < 0.65 {
                let size = row_height * (0.22 + 0.12 * random_fraction(&mut rng));
                let x = x + LANDMARK_SCATTER * (random_fraction(&mut rng) - 0.5);
                draw_landmark(canvas, name, vec2(x, area.bottom() - 2.0), size, &mut rng);
            }
        }
    });
    canvas.outline(area, 2.0, 1.5, Rgba::hex(landscape.sky[1]).faded(0.6));
}

/// Returns the road's colour in a chapter.
pub fn road_colour(palette: Palette) -> Rgba {
    Rgba::hex(landscape_of(palette).road)
}

impl Landscape {
    /// Draws the sky, with its clouds or stars, and two ranges of distant hills.
    fn draw_sky(&self, canvas: &mut Canvas, sky: Rect, rng: &mut Rng) {
        let [top, haze] = self.sky.map(Rgba::hex);
        canvas.gradient(sky, top, haze);
        match self.clouds {
            Some(colour) => {
                for _ in 0..(sky.w / 90.0) as u32 {
                    let size = vec2(1.3, 0.4) * sky.h * (0.5 + 0.5 * random_fraction(rng));
                    let at = random_point(Rect { h: 0.6 * sky.h, ..sky }, rng);
                    canvas.art(
                        Art::Figure("cloud", 0),
                        centred(at, size),
                        Rgba::hex(colour).faded(0.55),
                    );
                }
            }
            None => {
                for _ in 0..(sky.w / 12.0) as u32 {
                    let size = Vec2::splat(2.0 + 3.0 * random_fraction(rng));
                    canvas.art(
                        Art::Star,
                        centred(random_point(sky, rng), size),
                        Rgba::WHITE.faded(0.7),
                    );
                }
            }
        }
        let hill = canvas.sprite(Art::Figure("hill", 0), vec2(4.0, 0.8) * sky.h);
        for (haziness, height) in [(0.6, 1.0), (0.25, 0.55)] {
            let colour = Rgba::hex(self.ground[0]).mix(haze, haziness);
            for _ in 0..(sky.w / 80.0) as u32 {
                let size = vec2(4.0, self.hill_height * height)
                    * sky.h
                    * (0.5 + 0.5 * random_fraction(rng));
                let centre = vec2(random_point(sky, rng).x, sky.bottom() - size.y / 2.0 + 1.0);
                canvas.stretch(hill, centred(centre, size), colour);
            }
        }
    }

    /// Draws the ground, with patches of light and short marks, which suggest waves, grass or rock.
    fn draw_ground(&self, canvas: &mut Canvas, ground: Rect, rng: &mut Rng) {
        let [far, near] = self.ground.map(Rgba::hex);
        canvas.gradient(ground, far, near);
        for _ in 0..(ground.w / 70.0) as u32 {
            let size = vec2(190.0, 36.0) * (0.5 + random_fraction(rng));
            let at = random_point(ground, rng).max(ground.point() + size / 3.0);
            canvas.glow(at, size, Rgba::hex(self.sky[1]).additive(0.16));
        }
        for _ in 0..(ground.w * ground.h / 600.0) as u32 {
            let size = vec2(5.0 + 14.0 * random_fraction(rng), 1.2);
            canvas.fill(centred(random_point(ground, rng), size), far.paler(0.3).faded(0.3));
        }
    }
}

/// Draws a figure that stands at `foot`, with a shadow. It faces left or right at random.
fn draw_landmark(canvas: &mut Canvas, name: &'static str, foot: Vec2, size: f32, rng: &mut Rng) {
    let area = centred(foot - vec2(0.0, size / 2.0), Vec2::splat(size));
    canvas.glow(foot, vec2(1.6, 0.35) * size, Rgba::BLACK.faded(0.6));
    let sprite = canvas.sprite(Art::Figure(name, 0), area.size());
    let is_mirrored = random_fraction(rng) < 0.5;
    canvas.stretch(sprite, if is_mirrored { mirrored(area) } else { area }, Rgba::WHITE);
}

fn random_point(area: Rect, rng: &mut Rng) -> Vec2 {
    area.point() + area.size() * vec2(random_fraction(rng), random_fraction(rng))
}
