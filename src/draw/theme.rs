//! The art direction: every colour, and the settings that change the look.

use super::Rgba;
use crate::game::{Game, Style};
use crate::level::{Bonus, Brick, Colour, Family, Palette};
use crate::replay::Setup;
use crate::store::{Quality, Settings};

pub const TEXT: Rgba = Rgba::hex(0xf2f5ff);
pub const GOOD: Rgba = Rgba::hex(0x4be8d4);
pub const BAD: Rgba = Rgba::hex(0xff4d3d);
pub const GOLD: Rgba = Rgba::hex(0xffd75e);
pub const SMASH: Rgba = Rgba::hex(0xff9440);
pub const SWERVE: Rgba = Rgba::hex(0x6cf5c2);
pub const ENERGY: Rgba = Rgba::hex(0x8fd8ff);

/// Each level in a set with no palettes of its own shares one with this many neighbours.
const LEVELS_PER_PALETTE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scheme {
    pub sky_top: Rgba,
    pub sky_bottom: Rgba,
    pub near_haze: Rgba,
    pub far_haze: Rgba,
    pub accent: Rgba,
}

/// How things are to be drawn just now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub palette: Palette,
    pub style: Style,
    pub quality: Quality,
    pub high_contrast: bool,
    pub reduced_motion: bool,
    pub flashes: bool,
    pub large_text: bool,
}

impl Look {
    pub fn new(game: &Game, setup: &Setup, settings: &Settings, quality: Quality) -> Look {
        let palettes = <Palette as strum::VariantArray>::VARIANTS;
        let in_turn =
            palettes[(setup.level_number(game) - 1) / LEVELS_PER_PALETTE % palettes.len()];
        Look {
            palette: game.level().palette.unwrap_or(in_turn),
            style: game.rules().style,
            quality,
            high_contrast: settings.high_contrast,
            reduced_motion: settings.reduced_motion,
            flashes: settings.flashes,
            large_text: settings.large_text,
        }
    }

    /// Whether the backdrop is plain black.
    pub fn is_stark(&self) -> bool {
        self.high_contrast || self.style == Style::Classic
    }

    pub fn scheme(&self) -> Scheme {
        let colours = scheme(self.palette);
        let black = Rgba::BLACK;
        let accent =
            if self.style == Style::Classic { Rgba::hex(0xdcdcdc) } else { colours.accent };
        if self.is_stark() {
            Scheme { sky_top: black, sky_bottom: black, near_haze: black, far_haze: black, accent }
        } else {
            colours
        }
    }

    pub fn accent(&self) -> Rgba {
        self.scheme().accent
    }

    /// For text that matters less.
    pub fn quiet(&self) -> Rgba {
        if self.high_contrast { TEXT } else { Rgba::hex(0xa3aec9) }
    }

    /// For cards that lie over the scene.
    pub fn card(&self) -> Rgba {
        self.scheme()
            .sky_top
            .mix(Rgba::hex(0x10131f), 0.5)
            .mix(self.accent(), if self.is_stark() { 0.0 } else { 0.05 })
    }
}

pub fn scheme(palette: Palette) -> Scheme {
    let [sky_top, sky_bottom, near_haze, far_haze, accent] = match palette {
        Palette::Tide => [0x050b22, 0x08294a, 0x0f8fb5, 0x3b47d6, 0x4fd4ff],
        Palette::Ember => [0x12060f, 0x381012, 0xd9531e, 0x8a1b5a, 0xffa24a],
        Palette::Grove => [0x03120f, 0x0a2e26, 0x2ba866, 0x157a96, 0x86ee8e],
        Palette::Void => [0x070417, 0x1c0c3c, 0x8d3ae0, 0xc22f8e, 0xc9a0ff],
    }
    .map(Rgba::hex);
    Scheme { sky_top, sky_bottom, near_haze, far_haze, accent }
}

/// A brick's main colour. Its marks, not this, say what it is.
pub fn brick_colour(brick: Brick) -> Rgba {
    Rgba::hex(match brick {
        Brick::Plain(Colour::Red) => 0xf7405f,
        Brick::Plain(Colour::Orange) => 0xff8a33,
        Brick::Plain(Colour::Yellow) => 0xffd23e,
        Brick::Plain(Colour::Green) => 0x35d97c,
        Brick::Plain(Colour::Cyan) => 0x2bd2ee,
        Brick::Plain(Colour::Blue) => 0x3f7dff,
        Brick::Plain(Colour::Magenta) => 0xd452f2,
        Brick::Plain(Colour::White) => 0xcdd7ec,
        Brick::Plain(Colour::Grey) => 0x626d8a,
        Brick::Tough(1) => 0xb3a9f0,
        Brick::Tough(2) => 0x9382ec,
        Brick::Tough(_) | Brick::Hidden => 0x7660dd,
        Brick::Healing(_) => 0xa4dc3a,
        Brick::Bomb => 0xff6330,
        Brick::Seed => 0x17b8a0,
        Brick::Shield(_) => 0xf2a129,
        Brick::Core => 0xff3d96,
        Brick::Gate(_) => 0x6fe6ff,
        Brick::Stone => 0x80695c,
        Brick::Prism => 0x7f86b8,
        Brick::Steel => 0x414c66,
    })
}

pub fn bonus_colour(bonus: Bonus) -> Rgba {
    match bonus.family() {
        Family::Points => GOLD,
        Family::Paddle => Rgba::hex(0x58a6ff),
        Family::Balls => Rgba::hex(0xeaf6ff),
        Family::Weapon => Rgba::hex(0xff78d2),
        Family::Safety => Rgba::hex(0x4df0a0),
        Family::Wild => Rgba::hex(0xab8cff),
        Family::Bad => BAD,
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::{Mat3, Vec3};
    use strum::VariantArray;

    use super::*;

    /// Normal sight, then protanopia, deuteranopia and tritanopia, by the
    /// matrices of Machado, Oliveira and Fernandes (2009), row by row.
    const SIGHTS: [[f32; 9]; 4] = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];

    /// The contrast ratio of WCAG 2, for the sight that sees least of it.
    fn least_contrast(a: Rgba, b: Rgba) -> f32 {
        let ratios = SIGHTS.map(|sight| {
            let [a, b] = [a, b].map(|colour| {
                let seen =
                    Mat3::from_cols_array(&sight).transpose() * colour.0.truncate().powf(2.2);
                seen.clamp(Vec3::ZERO, Vec3::ONE).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05
            });
            a.max(b) / a.min(b)
        });
        ratios.into_iter().fold(f32::MAX, f32::min)
    }

    #[test]
    fn every_palette_reads_under_colour_blindness() {
        for &palette in Palette::VARIANTS {
            let colours = scheme(palette);
            let field = colours.sky_bottom.lit(crate::draw::backdrop::FIELD_SHADE);
            for colour in [TEXT, GOOD, GOLD, colours.accent] {
                assert!(least_contrast(colour, colours.sky_bottom) > 4.5, "{palette}: {colour:?}");
            }
            assert!(least_contrast(BAD, field) > 3.0, "{palette}");
            for (symbol, brick) in Brick::LEGEND.into_iter().filter(|(_, brick)| brick.must_break())
            {
                assert!(least_contrast(brick_colour(brick), field) > 3.0, "{palette}: {symbol}");
            }
        }
        assert!(least_contrast(GOOD, BAD) > 1.5);
    }
}
