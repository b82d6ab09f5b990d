//! The colours that carry meaning, and so are the same in every theme.

use super::Rgba;
use super::art::Figure;
use super::figure::figure_of_species;
use crate::level::{Bonus, BonusFamily, Brick, Channel, Colour, Face, Missile, Species};

pub const TEXT: Rgba = Rgba::hex(0xf2f5ff);
pub const GOOD: Rgba = Rgba::hex(0x4be8d4);
pub const HEART: Rgba = Rgba::hex(0xffc4dc);
pub const BAD: Rgba = Rgba::hex(0xff4d3d);
pub const GOLD: Rgba = Rgba::hex(0xffd75e);
pub const SMASH: Rgba = Rgba::hex(0xff9440);
pub const SWERVE: Rgba = Rgba::hex(0x6cf5c2);
pub const ENERGY: Rgba = Rgba::hex(0x8fd8ff);

/// One colour for each player. The second player also has stripes, for colour-blind people.
pub const PLAYER_COLOURS: [Rgba; 2] = [Rgba::hex(0x8fdcff), Rgba::hex(0xffb070)];

/// Returns a brick's main colour. Its markings, and not its colour, identify its kind.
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
        Brick::Loose => 0xd9a86c,
        Brick::Bumper => 0xff9440,
        Brick::Portal(Channel::First) => 0x4fb0ff,
        Brick::Portal(Channel::Second) => 0xff9a4f,
        Brick::Switch(Channel::First) | Brick::Door(Channel::First) => 0xf0d040,
        Brick::Switch(Channel::Second) | Brick::Door(Channel::Second) => 0x5ce0c8,
    })
}

pub fn enemy_colour(species: Species) -> Rgba {
    Figure::named(figure_of_species(species)).colour()
}

pub fn face_colour(face: Face) -> Rgba {
    Rgba::hex(match face {
        Face::Eye => 0xff3d96,
        Face::Crab => 0xff6a4a,
        Face::Smith => 0xff9a2e,
        Face::Spider => 0xa768ff,
    })
}

pub fn missile_colour(missile: Missile) -> Rgba {
    Rgba::hex(match missile {
        Missile::Bubble => 0x8fd8ff,
        Missile::Cinder => 0xff7a2e,
        Missile::Web => 0xe6ffe9,
        Missile::Beam => 0xff5fd2,
        Missile::Rock => 0xd9a86c,
    })
}

pub fn bonus_colour(bonus: Bonus) -> Rgba {
    match bonus.family() {
        BonusFamily::Points => GOLD,
        BonusFamily::Paddle => Rgba::hex(0x58a6ff),
        BonusFamily::Balls => Rgba::hex(0xeaf6ff),
        BonusFamily::Weapon => Rgba::hex(0xff78d2),
        BonusFamily::Safety => Rgba::hex(0x4df0a0),
        BonusFamily::Wild => Rgba::hex(0xab8cff),
        BonusFamily::Bad => BAD,
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::{Mat3, Vec3};
    use strum::VariantArray;

    use super::*;
    use crate::draw::backdrop::{BRIGHT_LUMA, DARK_LUMA, brightness};
    use crate::draw::render_style::ColourScheme;
    use crate::level::Palette;
    use crate::level::theme::Theme;

    /// Simulates normal vision, protanopia, deuteranopia and tritanopia. These are the
    /// matrices of Machado, Oliveira and Fernandes (2009), row by row.
    const VISION_MATRICES: [[f32; 9]; 4] = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];

    /// Returns the lowest WCAG 2 contrast ratio of two colours over all the kinds of vision.
    fn min_contrast(a: Rgba, b: Rgba) -> f32 {
        let ratios = VISION_MATRICES.map(|matrix| {
            let [a, b] = [a, b].map(|colour| {
                let seen =
                    Mat3::from_cols_array(&matrix).transpose() * colour.0.truncate().powf(2.2);
                seen.clamp(Vec3::ZERO, Vec3::ONE).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05
            });
            a.max(b) / a.min(b)
        });
        ratios.into_iter().fold(f32::MAX, f32::min)
    }

    #[test]
    fn every_palette_has_enough_contrast_under_colour_blindness() {
        for (&palette, level) in
            Palette::VARIANTS.iter().flat_map(|palette| [(palette, 1), (palette, Theme::LEVELS)])
        {
            let colours = ColourScheme::at_level(Theme::built_in(palette), level);
            let [dark, bright] = [DARK_LUMA, BRIGHT_LUMA].map(|max_luma| {
                colours.sky_bottom.with_brightness(brightness(colours.luma(), max_luma))
            });
            for colour in [TEXT, GOOD, GOLD, colours.accent] {
                assert!(min_contrast(colour, dark) > 4.5, "{palette}: {colour:?}");
            }
            assert!(min_contrast(BAD, dark) > 3.0, "{palette}");
            for (symbol, brick) in
                Brick::LEGEND.iter().copied().filter(|(_, brick)| brick.must_break())
            {
                assert!(
                    min_contrast(brick_colour(brick), dark) > 3.0,
                    "{palette} {level}: {symbol}"
                );
            }
            // On a bright field, the ball and the bricks' outlines are white, and a missile has a black outline.
            assert!(min_contrast(Rgba::WHITE, bright) > 4.5, "{palette}");
            if palette == Palette::Grove {
                assert!(min_contrast(Rgba::BLACK, bright) > 3.0);
            }
        }
        assert!(min_contrast(GOOD, BAD) > 1.5);
    }
}
