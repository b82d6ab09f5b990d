//! The shapes of generated levels. Each gives a spot a band of colour, or leaves it empty.

use super::canvas::{Canvas, Spot};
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

/// What makes one drawing of a motif differ from the next.
struct Cut {
    width: i32,
    height: i32,
    /// From 0 to 2.
    variant: i32,
    noise: u64,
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
        let (width, height) = (canvas.width, canvas.height);
        let cut = Cut { width, height, variant: rng.range(0..=2), noise: rng.bits() };
        for spot in canvas.spots() {
            canvas[spot].brick = self.band(&cut, spot).map(|band| scheme.brick(band));
        }
    }

    fn band(self, cut: &Cut, (x, y): Spot) -> Option<i32> {
        let &Cut { width, height, variant, .. } = cut;
        let (up, off_middle) = (height - 1 - y, (y - height / 2).abs());
        // Percentages of the way from the picture's centre to its side, and to its top or foot.
        let (out, tall) = ((200 * x + 100) / (2 * width), 200 * off_middle / height);
        let (band, drawn) = match self {
            Motif::Diamond => {
                let ring = (out + tall) / 21;
                (ring, ring < 5 || (variant > 0 && ring > 5 + variant))
            }
            Motif::Halo => {
                let ring = radius(out, tall) / 17;
                (ring, ring < 6 && (ring != 2 + variant / 2 || (variant == 1 && tall == 0)))
            }
            Motif::Arch => {
                let ring = radius(out, 100 * up / height) / 13;
                (ring, (4..8).contains(&ring) || ring <= variant)
            }
            Motif::Pyramid => {
                let inside = (y + 1) * width / height - x;
                let door = x < 2 + variant - up / 2;
                (if variant == 0 { y / 2 } else { inside / 2 }, inside > 0 && !door)
            }
            Motif::Chevrons => {
                let stripe = if variant == 0 { up } else { y } - x * 4 / width;
                (stripe - stripe / 4, (0..height - 2).contains(&stripe) && stripe % 4 != 3)
            }
            Motif::Waves => {
                let stripe = y - zigzag(x, 3 + variant) * 2 / (3 + variant);
                (stripe - stripe / 3, (0..height - 1).contains(&stripe) && stripe % 3 != 2)
            }
            Motif::Temple => match (y, up) {
                (0..3, _) => (y + 1, x < (y + 1) * width / 3),
                (_, 0) | (3, _) => (2, x < width - y.min(up).min(1)),
                _ => (up / 3, x % 4 == 1 + variant % 2 * 2 || x % 4 == 2),
            },
            Motif::Wings => {
                let notch = out - tall > 70 + 10 * variant;
                ((out + tall / 2) / 24, tall <= out + 25 && out + tall < 165 && !notch)
            }
            Motif::Crown => {
                let below_rim = y - zigzag(x, 2 + variant);
                (if up < 2 { 3 } else { below_rim }, below_rim >= 0 && up != 2)
            }
            Motif::Skyline => {
                let roof = cut.chance(x / 4) % 3 + x / 4 * variant / 2;
                let window = x % 4 == 1 && (y - roof) % 2 == 1;
                (if window { 0 } else { 1 + x / 4 % 3 }, y >= roof && x % 4 != 3)
            }
            Motif::Frames => {
                let depth = (width - 1 - x).min(y).min(up);
                let doorway = if depth == 2 * (variant % 2) { x == 0 } else { off_middle == 0 };
                (depth / 2 + x / 4 % 2, depth >= 4 || (depth % 2 == 0 && !doorway))
            }
            Motif::Mask => {
                let eye = (x - width / 3).abs() + (y - height / 2 + 1).abs();
                let mouth = up == 2 && x < width / 3 + variant;
                let face = radius(out + 12, tall) < 100;
                let horn = y < height / 2 && (x - (width - 1 - y * variant / 2)).abs() < 1 + y % 2;
                let band = if eye == 0 { 0 } else { 1 + y * 3 / height };
                (band, horn || (face && eye != 1 && !mouth))
            }
            Motif::Mandalas => {
                let across = (x - width / 2).abs();
                let (far, near) = (across.max(off_middle), across.min(off_middle));
                let ring = far + near / 2;
                let petal = ring % 2 == variant % 2 || cut.chance(far * 8 + near) < 60;
                (ring, ring <= (width - 1).min(height) / 2 && petal)
            }
            Motif::Quilt => {
                let ring = zigzag(x + variant % 2 * 3, 3) + zigzag(off_middle, 3);
                (ring, ring < 3 || ring > 4 + variant / 2)
            }
            Motif::Lanterns => {
                let (across, lantern) = ((x % 6 - 2).abs(), x / 6);
                let centre = if (lantern + variant) % 2 == 0 { height - 4 } else { 3 };
                let ring = across + (y - centre).abs();
                let cord = y == 0 || (across == 0 && y < centre);
                (ring.min(3), cord || (ring < 4 && across < 3 && x < width - width % 6 / 2))
            }
            Motif::Chalice => {
                let bowl = radius(out, 100 * y / (height - 3));
                let stem = x < 1 + variant / 2 || (up < 2 && x < width / 2 - 2 * up + 1);
                let hollow = (22..44).contains(&bowl);
                (bowl.min(100) / 22, (bowl < 98 || stem) && !hollow)
            }
        };
        drawn.then_some(band)
    }
}

impl Cut {
    /// From 0 to 99, and the same whenever `key` is.
    fn chance(&self, key: i32) -> i32 {
        Rng::new(self.noise ^ key as u64).range(0..=99)
    }
}

fn radius(x: i32, y: i32) -> i32 {
    (x * x + y * y).isqrt()
}

/// Counts from 0 up to `peak` and down again, over and over.
fn zigzag(step: i32, peak: i32) -> i32 {
    peak - (step % (2 * peak) - peak).abs()
}
