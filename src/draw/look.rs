//! How things are to be drawn: the theme on show, and the settings that change it.

use super::Rgba;
use super::colours::TEXT;
use crate::game::Style;
use crate::store::{Quality, Settings};
use crate::theme::{Colours, Frame, Material, Theme};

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
    colours: Colours,
    pub(super) frame: Frame,
    pub(super) material: Material,
    pub style: Style,
    pub quality: Quality,
    pub high_contrast: bool,
    pub reduced_motion: bool,
    pub flashes: bool,
    pub large_text: bool,
}

impl Look {
    pub fn new(theme: &Theme, style: Style, settings: &Settings, quality: Quality) -> Look {
        Look {
            colours: theme.colours,
            frame: theme.frame,
            material: theme.material,
            style,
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
        let colours = Scheme::from(self.colours);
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
            .mix(Rgba::hex(0x0c0e18), 0.7)
            .mix(self.accent(), if self.is_stark() { 0.0 } else { 0.05 })
    }
}

impl From<Colours> for Scheme {
    fn from(Colours { sky_top, sky_bottom, near_haze, far_haze, accent }: Colours) -> Scheme {
        let [sky_top, sky_bottom, near_haze, far_haze, accent] =
            [sky_top, sky_bottom, near_haze, far_haze, accent].map(Rgba::hex);
        Scheme { sky_top, sky_bottom, near_haze, far_haze, accent }
    }
}
