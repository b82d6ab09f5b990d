//! The current theme and the settings that affect drawing.

use super::colours::TEXT;
use super::{Rgba, festivity};
use crate::game::Style;
use crate::level::theme::{Colours, Frame, Material, Theme};

const MIN_BRIGHT_SKY_LUMA: f32 = 0.5;
/// A card takes its hue from the sky, which is first darkened to this luma.
const MAX_CARD_SKY_LUMA: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColourScheme {
    pub sky_top: Rgba,
    pub sky_bottom: Rgba,
    pub near_haze: Rgba,
    pub far_haze: Rgba,
    pub accent: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Medium,
    High,
}

/// The settings that affect drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayOptions {
    pub high_contrast: bool,
    pub reduced_motion: bool,
    pub flashes: bool,
    pub large_text: bool,
}

/// Everything from the theme and the settings that affects how this frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderStyle {
    colours: Colours,
    pub(super) frame: Frame,
    pub(super) material: Material,
    /// Whether the sky is so bright that bricks and missiles need outlines.
    pub has_bright_field: bool,
    pub game_style: Style,
    pub quality: Quality,
    pub options: DisplayOptions,
}

impl RenderStyle {
    pub fn new(
        theme: &Theme,
        game_style: Style,
        options: DisplayOptions,
        quality: Quality,
    ) -> RenderStyle {
        RenderStyle {
            colours: theme.colours,
            frame: theme.frame,
            material: theme.material,
            has_bright_field: ColourScheme::from(theme.colours).luma() > MIN_BRIGHT_SKY_LUMA,
            game_style,
            quality,
            options,
        }
    }

    /// Returns this style with the colours of a bonus round.
    pub fn festive(self) -> RenderStyle {
        RenderStyle { colours: festivity::COLOURS, ..self }
    }

    /// Returns whether the backdrop is plain black, as in high contrast and the Classic style.
    pub fn has_black_backdrop(&self) -> bool {
        self.options.high_contrast || self.game_style == Style::Classic
    }

    pub fn scheme(&self) -> ColourScheme {
        let colours = ColourScheme::from(self.colours);
        let black = Rgba::BLACK;
        let accent =
            if self.game_style == Style::Classic { Rgba::hex(0xdcdcdc) } else { colours.accent };
        if self.has_black_backdrop() {
            ColourScheme {
                sky_top: black,
                sky_bottom: black,
                near_haze: black,
                far_haze: black,
                accent,
            }
        } else {
            colours
        }
    }

    pub fn accent(&self) -> Rgba {
        self.scheme().accent
    }

    /// Returns the colour of less important text.
    pub fn muted_colour(&self) -> Rgba {
        if self.options.high_contrast {
            TEXT
        } else if self.has_bright_field {
            Rgba::hex(0xd4deee)
        } else {
            Rgba::hex(0xa3aec9)
        }
    }

    /// Returns the background colour of cards that are drawn over the scene.
    pub fn card_colour(&self) -> Rgba {
        let sky = self.scheme().sky_top;
        sky.with_brightness((MAX_CARD_SKY_LUMA / sky.luma()).min(1.0))
            .mix(Rgba::hex(0x0c0e18), 0.7)
            .mix(self.accent(), if self.has_black_backdrop() { 0.0 } else { 0.05 })
    }
}

impl ColourScheme {
    pub fn luma(&self) -> f32 {
        self.sky_top.luma().max(self.sky_bottom.luma())
    }

    /// Returns a theme's colours at a level of its chapter, counted from 1.
    pub fn at_level(theme: &Theme, level: u8) -> ColourScheme {
        let first = ColourScheme::from(theme.colours);
        let last = ColourScheme::from(theme.last_colours);
        let progress = f32::from(level - 1) / f32::from(Theme::LEVELS - 1);
        ColourScheme {
            sky_top: first.sky_top.mix(last.sky_top, progress),
            sky_bottom: first.sky_bottom.mix(last.sky_bottom, progress),
            near_haze: first.near_haze.mix(last.near_haze, progress),
            far_haze: first.far_haze.mix(last.far_haze, progress),
            accent: first.accent,
        }
    }
}

impl From<Colours> for ColourScheme {
    fn from(Colours { sky_top, sky_bottom, near_haze, far_haze, accent }: Colours) -> ColourScheme {
        let [sky_top, sky_bottom, near_haze, far_haze, accent] =
            [sky_top, sky_bottom, near_haze, far_haze, accent].map(Rgba::hex);
        ColourScheme { sky_top, sky_bottom, near_haze, far_haze, accent }
    }
}
