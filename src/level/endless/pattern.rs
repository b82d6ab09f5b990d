//! The brick patterns of generated levels. A pattern gives each position a *colour band*, which is
//! an index into the level's colours, or leaves the position empty.

use super::colours::BrickColours;
use super::half_grid::{HalfGrid, Position};
use crate::language::msg;
use crate::rng::Rng;

/// The overall shape that a generated level's bricks form.
#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum BrickPattern {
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

/// The parameters that make two levels with the same pattern look different.
struct Variation {
    width: i32,
    height: i32,
    /// Selects one of the pattern's three forms, from 0 to 2.
    variant: i32,
    noise_seed: u64,
}

impl BrickPattern {
    /// Returns the words that can end the title of a level with this pattern. The note for
    /// translators calls a pattern a "motif".
    pub fn names(self) -> [&'static str; 3] {
        match self {
            BrickPattern::Diamond => {
                [msg("Diamond // motif"), msg("Jewel // motif"), msg("Kite // motif")]
            }
            BrickPattern::Halo => {
                [msg("Halo // motif"), msg("Eye // motif"), msg("Orbit // motif")]
            }
            BrickPattern::Arch => {
                [msg("Arch // motif"), msg("Vault // motif"), msg("Dome // motif")]
            }
            BrickPattern::Pyramid => {
                [msg("Pyramid // motif"), msg("Summit // motif"), msg("Ziggurat // motif")]
            }
            BrickPattern::Chevrons => {
                [msg("Chevrons // motif"), msg("Flight // motif"), msg("Arrows // motif")]
            }
            BrickPattern::Waves => {
                [msg("Waves // motif"), msg("Ribbons // motif"), msg("Currents // motif")]
            }
            BrickPattern::Temple => {
                [msg("Temple // motif"), msg("Shrine // motif"), msg("Colonnade // motif")]
            }
            BrickPattern::Wings => {
                [msg("Wings // motif"), msg("Moth // motif"), msg("Bow // motif")]
            }
            BrickPattern::Crown => {
                [msg("Crown // motif"), msg("Diadem // motif"), msg("Ridge // motif")]
            }
            BrickPattern::Skyline => {
                [msg("Skyline // motif"), msg("Towers // motif"), msg("Citadel // motif")]
            }
            BrickPattern::Frames => {
                [msg("Cloister // motif"), msg("Keep // motif"), msg("Labyrinth // motif")]
            }
            BrickPattern::Mask => {
                [msg("Mask // motif"), msg("Idol // motif"), msg("Visitor // motif")]
            }
            BrickPattern::Mandalas => {
                [msg("Mandalas // motif"), msg("Sigils // motif"), msg("Rosettes // motif")]
            }
            BrickPattern::Quilt => {
                [msg("Quilt // motif"), msg("Lattice // motif"), msg("Mosaic // motif")]
            }
            BrickPattern::Lanterns => {
                [msg("Lanterns // motif"), msg("Pendants // motif"), msg("Chimes // motif")]
            }
            BrickPattern::Chalice => {
                [msg("Chalice // motif"), msg("Goblet // motif"), msg("Fountain // motif")]
            }
        }
    }

    pub fn draw(self, grid: &mut HalfGrid, colours: &BrickColours, rng: &mut Rng) {
        let variant = rng.range(0..=2);
        let noise_seed = rng.bits();
        let variation = Variation { width: grid.width, height: grid.height, variant, noise_seed };
        for position in grid.positions() {
            grid[position].brick =
                self.colour_band(&variation, position).map(|band| colours.brick(band));
        }
    }

    /// Returns the colour band at a position, or `None` if the position is empty.
    fn colour_band(self, variation: &Variation, (x, y): Position) -> Option<i32> {
        let &Variation { width, height, variant, .. } = variation;
        let rows_from_bottom = height - 1 - y;
        let rows_from_middle = (y - height / 2).abs();
        // Distances from the picture's centre, as percentages of half its width and half its
        // height.
        let x_percent = (200 * x + 100) / (2 * width);
        let y_percent = 200 * rows_from_middle / height;
        // The constants in these formulas only set the proportions of each shape.
        let (band, is_filled) = match self {
            BrickPattern::Diamond => {
                let ring = (x_percent + y_percent) / 21;
                (ring, ring < 5 || (variant > 0 && ring > 5 + variant))
            }
            BrickPattern::Halo => {
                let ring = distance(x_percent, y_percent) / 17;
                let is_gap = ring == 2 + variant / 2;
                let is_bridge = variant == 1 && y_percent == 0;
                (ring, ring < 6 && (!is_gap || is_bridge))
            }
            BrickPattern::Arch => {
                let ring = distance(x_percent, 100 * rows_from_bottom / height) / 13;
                (ring, (4..8).contains(&ring) || ring <= variant)
            }
            BrickPattern::Pyramid => {
                let depth = (y + 1) * width / height - x;
                let is_door = x < 2 + variant - rows_from_bottom / 2;
                let band = if variant == 0 { y / 2 } else { depth / 2 };
                (band, depth > 0 && !is_door)
            }
            BrickPattern::Chevrons => {
                let row = if variant == 0 { rows_from_bottom } else { y };
                let stripe = row - x * 4 / width;
                (stripe - stripe / 4, (0..height - 2).contains(&stripe) && stripe % 4 != 3)
            }
            BrickPattern::Waves => {
                let stripe = y - zigzag(x, 3 + variant) * 2 / (3 + variant);
                (stripe - stripe / 3, (0..height - 1).contains(&stripe) && stripe % 3 != 2)
            }
            BrickPattern::Temple => match (y, rows_from_bottom) {
                // The roof.
                (0..3, _) => (y + 1, x < (y + 1) * width / 3),
                // The floor, and the beam under the roof.
                (_, 0) | (3, _) => (2, x < width - y.min(rows_from_bottom).min(1)),
                // The columns.
                _ => (rows_from_bottom / 3, x % 4 == 1 + variant % 2 * 2 || x % 4 == 2),
            },
            BrickPattern::Wings => {
                let is_notch = x_percent - y_percent > 70 + 10 * variant;
                let is_wing = y_percent <= x_percent + 25 && x_percent + y_percent < 165;
                let band = (x_percent + y_percent / 2) / 24;
                (band, is_wing && !is_notch)
            }
            BrickPattern::Crown => {
                let rows_below_rim = y - zigzag(x, 2 + variant);
                let band = if rows_from_bottom < 2 { 3 } else { rows_below_rim };
                (band, rows_below_rim >= 0 && rows_from_bottom != 2)
            }
            BrickPattern::Skyline => {
                let building = x / 4;
                let roof_y = variation.noise_at(building) % 3 + building * variant / 2;
                let is_window = x % 4 == 1 && (y - roof_y) % 2 == 1;
                let band = if is_window { 0 } else { 1 + building % 3 };
                (band, y >= roof_y && x % 4 != 3)
            }
            BrickPattern::Frames => {
                let depth = (width - 1 - x).min(y).min(rows_from_bottom);
                let is_doorway =
                    if depth == 2 * (variant % 2) { x == 0 } else { rows_from_middle == 0 };
                (depth / 2 + x / 4 % 2, depth >= 4 || (depth % 2 == 0 && !is_doorway))
            }
            BrickPattern::Mask => {
                let distance_to_eye = (x - width / 3).abs() + (y - height / 2 + 1).abs();
                let is_mouth = rows_from_bottom == 2 && x < width / 3 + variant;
                let is_face = distance(x_percent + 12, y_percent) < 100;
                let is_horn =
                    y < height / 2 && (x - (width - 1 - y * variant / 2)).abs() < 1 + y % 2;
                let band = if distance_to_eye == 0 { 0 } else { 1 + y * 3 / height };
                (band, is_horn || (is_face && distance_to_eye != 1 && !is_mouth))
            }
            BrickPattern::Mandalas => {
                let columns_from_centre = (x - width / 2).abs();
                let larger_distance = columns_from_centre.max(rows_from_middle);
                let smaller_distance = columns_from_centre.min(rows_from_middle);
                let ring = larger_distance + smaller_distance / 2;
                let is_petal = ring % 2 == variant % 2
                    || variation.noise_at(larger_distance * 8 + smaller_distance) < 60;
                (ring, ring <= (width - 1).min(height) / 2 && is_petal)
            }
            BrickPattern::Quilt => {
                let ring = zigzag(x + variant % 2 * 3, 3) + zigzag(rows_from_middle, 3);
                (ring, ring < 3 || ring > 4 + variant / 2)
            }
            BrickPattern::Lanterns => {
                let columns_from_centre = (x % 6 - 2).abs();
                let lantern = x / 6;
                let centre = if (lantern + variant) % 2 == 0 { height - 4 } else { 3 };
                let ring = columns_from_centre + (y - centre).abs();
                let is_cord = y == 0 || (columns_from_centre == 0 && y < centre);
                let is_lantern = ring < 4 && columns_from_centre < 3 && x < width - width % 6 / 2;
                (ring.min(3), is_cord || is_lantern)
            }
            BrickPattern::Chalice => {
                let bowl_distance = distance(x_percent, 100 * y / (height - 3));
                let is_stem = x < 1 + variant / 2
                    || (rows_from_bottom < 2 && x < width / 2 - 2 * rows_from_bottom + 1);
                let is_hollow = (22..44).contains(&bowl_distance);
                (bowl_distance.min(100) / 22, (bowl_distance < 98 || is_stem) && !is_hollow)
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

fn distance(x: i32, y: i32) -> i32 {
    (x * x + y * y).isqrt()
}

/// A triangle wave: as `step` grows, the result rises from 0 to `peak`, falls to 0, and repeats.
fn zigzag(step: i32, peak: i32) -> i32 {
    peak - (step % (2 * peak) - peak).abs()
}
