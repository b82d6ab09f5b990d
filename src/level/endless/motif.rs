//! The shapes of generated levels. A motif gives each position a colour band, or leaves it empty.

use super::canvas::{Canvas, Position};
use super::scheme::Scheme;
use crate::language::msg;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum Motif {
    Diamond,
    Halo,
    Arch,
    Pyramid,
    Chevrons,
    Waves,
    Temple,
    Wings,
    Crown,
    Skyline,
    Frames,
    Mask,
    Mandalas,
    Quilt,
    Lanterns,
    Chalice,
}

/// The parameters that make one drawing of a motif differ from another.
struct Variation {
    width: i32,
    height: i32,
    /// From 0 to 2.
    variant: i32,
    noise_seed: u64,
}

impl Motif {
    pub fn names(self) -> [&'static str; 3] {
        match self {
            Motif::Diamond => {
                [msg("Diamond // motif"), msg("Jewel // motif"), msg("Kite // motif")]
            }
            Motif::Halo => [msg("Halo // motif"), msg("Eye // motif"), msg("Orbit // motif")],
            Motif::Arch => [msg("Arch // motif"), msg("Vault // motif"), msg("Dome // motif")],
            Motif::Pyramid => {
                [msg("Pyramid // motif"), msg("Summit // motif"), msg("Ziggurat // motif")]
            }
            Motif::Chevrons => {
                [msg("Chevrons // motif"), msg("Flight // motif"), msg("Arrows // motif")]
            }
            Motif::Waves => {
                [msg("Waves // motif"), msg("Ribbons // motif"), msg("Currents // motif")]
            }
            Motif::Temple => {
                [msg("Temple // motif"), msg("Shrine // motif"), msg("Colonnade // motif")]
            }
            Motif::Wings => [msg("Wings // motif"), msg("Moth // motif"), msg("Bow // motif")],
            Motif::Crown => [msg("Crown // motif"), msg("Diadem // motif"), msg("Ridge // motif")],
            Motif::Skyline => {
                [msg("Skyline // motif"), msg("Towers // motif"), msg("Citadel // motif")]
            }
            Motif::Frames => {
                [msg("Cloister // motif"), msg("Keep // motif"), msg("Labyrinth // motif")]
            }
            Motif::Mask => [msg("Mask // motif"), msg("Idol // motif"), msg("Visitor // motif")],
            Motif::Mandalas => {
                [msg("Mandalas // motif"), msg("Sigils // motif"), msg("Rosettes // motif")]
            }
            Motif::Quilt => {
                [msg("Quilt // motif"), msg("Lattice // motif"), msg("Mosaic // motif")]
            }
            Motif::Lanterns => {
                [msg("Lanterns // motif"), msg("Pendants // motif"), msg("Chimes // motif")]
            }
            Motif::Chalice => {
                [msg("Chalice // motif"), msg("Goblet // motif"), msg("Fountain // motif")]
            }
        }
    }

    pub fn draw(self, canvas: &mut Canvas, scheme: &Scheme, rng: &mut Rng) {
        let variant = rng.range(0..=2);
        let noise_seed = rng.bits();
        let variation =
            Variation { width: canvas.width, height: canvas.height, variant, noise_seed };
        for position in canvas.positions() {
            canvas[position].brick = self.band(&variation, position).map(|band| scheme.brick(band));
        }
    }

    /// Returns the colour band at a position, or `None` if the position is empty.
    fn band(self, variation: &Variation, (x, y): Position) -> Option<i32> {
        let &Variation { width, height, variant, .. } = variation;
        let rows_from_bottom = height - 1 - y;
        let rows_from_middle = (y - height / 2).abs();
        // Distances from the picture's centre, as percentages of half its width and half its
        // height.
        let x_percent = (200 * x + 100) / (2 * width);
        let y_percent = 200 * rows_from_middle / height;
        let (band, is_filled) = match self {
            Motif::Diamond => {
                let ring = (x_percent + y_percent) / 21;
                (ring, ring < 5 || (variant > 0 && ring > 5 + variant))
            }
            Motif::Halo => {
                let ring = radius(x_percent, y_percent) / 17;
                (ring, ring < 6 && (ring != 2 + variant / 2 || (variant == 1 && y_percent == 0)))
            }
            Motif::Arch => {
                let ring = radius(x_percent, 100 * rows_from_bottom / height) / 13;
                (ring, (4..8).contains(&ring) || ring <= variant)
            }
            Motif::Pyramid => {
                let inside = (y + 1) * width / height - x;
                let door = x < 2 + variant - rows_from_bottom / 2;
                (if variant == 0 { y / 2 } else { inside / 2 }, inside > 0 && !door)
            }
            Motif::Chevrons => {
                let stripe = if variant == 0 { rows_from_bottom } else { y } - x * 4 / width;
                (stripe - stripe / 4, (0..height - 2).contains(&stripe) && stripe % 4 != 3)
            }
            Motif::Waves => {
                let stripe = y - zigzag(x, 3 + variant) * 2 / (3 + variant);
                (stripe - stripe / 3, (0..height - 1).contains(&stripe) && stripe % 3 != 2)
            }
            Motif::Temple => match (y, rows_from_bottom) {
                (0..3, _) => (y + 1, x < (y + 1) * width / 3),
                (_, 0) | (3, _) => (2, x < width - y.min(rows_from_bottom).min(1)),
                _ => (rows_from_bottom / 3, x % 4 == 1 + variant % 2 * 2 || x % 4 == 2),
            },
            Motif::Wings => {
                let notch = x_percent - y_percent > 70 + 10 * variant;
                (
                    (x_percent + y_percent / 2) / 24,
                    y_percent <= x_percent + 25 && x_percent + y_percent < 165 && !notch,
                )
            }
            Motif::Crown => {
                let below_rim = y - zigzag(x, 2 + variant);
                (
                    if rows_from_bottom < 2 { 3 } else { below_rim },
                    below_rim >= 0 && rows_from_bottom != 2,
                )
            }
            Motif::Skyline => {
                let roof = variation.noise_at(x / 4) % 3 + x / 4 * variant / 2;
                let window = x % 4 == 1 && (y - roof) % 2 == 1;
                (if window { 0 } else { 1 + x / 4 % 3 }, y >= roof && x % 4 != 3)
            }
            Motif::Frames => {
                let depth = (width - 1 - x).min(y).min(rows_from_bottom);
                let doorway =
                    if depth == 2 * (variant % 2) { x == 0 } else { rows_from_middle == 0 };
                (depth / 2 + x / 4 % 2, depth >= 4 || (depth % 2 == 0 && !doorway))
            }
            Motif::Mask => {
                let eye = (x - width / 3).abs() + (y - height / 2 + 1).abs();
                let mouth = rows_from_bottom == 2 && x < width / 3 + variant;
                let face = radius(x_percent + 12, y_percent) < 100;
                let horn = y < height / 2 && (x - (width - 1 - y * variant / 2)).abs() < 1 + y % 2;
                let band = if eye == 0 { 0 } else { 1 + y * 3 / height };
                (band, horn || (face && eye != 1 && !mouth))
            }
            Motif::Mandalas => {
                let across = (x - width / 2).abs();
                let far = across.max(rows_from_middle);
                let near = across.min(rows_from_middle);
                let ring = far + near / 2;
                let petal = ring % 2 == variant % 2 || variation.noise_at(far * 8 + near) < 60;
                (ring, ring <= (width - 1).min(height) / 2 && petal)
            }
            Motif::Quilt => {
                let ring = zigzag(x + variant % 2 * 3, 3) + zigzag(rows_from_middle, 3);
                (ring, ring < 3 || ring > 4 + variant / 2)
            }
            Motif::Lanterns => {
                let across = (x % 6 - 2).abs();
                let lantern = x / 6;
                let centre = if (lantern + variant) % 2 == 0 { height - 4 } else { 3 };
                let ring = across + (y - centre).abs();
                let cord = y == 0 || (across == 0 && y < centre);
                (ring.min(3), cord || (ring < 4 && across < 3 && x < width - width % 6 / 2))
            }
            Motif::Chalice => {
                let bowl = radius(x_percent, 100 * y / (height - 3));
                let stem = x < 1 + variant / 2
                    || (rows_from_bottom < 2 && x < width / 2 - 2 * rows_from_bottom + 1);
                let hollow = (22..44).contains(&bowl);
                (bowl.min(100) / 22, (bowl < 98 || stem) && !hollow)
            }
        };
        is_filled.then_some(band)
    }
}

impl Variation {
    /// Returns a pseudo-random number from 0 to 99, which is always the same for the same `key`.
    fn noise_at(&self, key: i32) -> i32 {
        Rng::new(self.noise_seed ^ key as u64).range(0..=99)
    }
}

fn radius(x: i32, y: i32) -> i32 {
    (x * x + y * y).isqrt()
}

/// Counts from 0 up to `peak` and down again, over and over.
fn zigzag(step: i32, peak: i32) -> i32 {
    peak - (step % (2 * peak) - peak).abs()
}
