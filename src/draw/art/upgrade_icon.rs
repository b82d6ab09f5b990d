//! The pictures of a voyage's upgrades, which `assets/upgrade_icons.toml` describes.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::pen::{Pen, parse_path, rounded_rect, vertical_gradient};
use crate::draw::colours::GOLD;
use crate::draw::{Rgba, grown};
use crate::game::voyage::CATALOGUE;

static PICTURES: LazyLock<HashMap<String, Picture>> = LazyLock::new(|| {
    crate::assets::parse_built_in(include_str!("../../../assets/upgrade_icons.toml"))
});

const RETIRED_COLOUR: Rgba = Rgba::hex(0xa8b0c4);

#[derive(Deserialize)]
struct Picture {
    colour: u32,
    #[serde(default)]
    stroked: String,
    #[serde(default)]
    filled: String,
    #[serde(default)]
    motion: PictureMotion,
}

/// How a picture is rotated when it is drawn around the ball.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureMotion {
    #[default]
    Spins,
    /// The picture points in the ball's direction.
    Leads,
    /// The picture points back along the ball's path.
    Trails,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpgradeIcon {
    picture: &'static str,
    is_fusion: bool,
    /// A retired upgrade has its successor's picture, in grey.
    is_retired: bool,
}

impl UpgradeIcon {
    /// `id` may name an upgrade, a paddle, a tier or a twist from any release, or a picture itself.
    pub fn of(id: &str) -> UpgradeIcon {
        let retired = CATALOGUE.find_retired(id);
        let name = match retired {
            Some(retired) => &retired.successor,
            None if CATALOGUE.paddles.iter().any(|entry| entry.upgrade.id == id) => "paddle",
            None if CATALOGUE.tiers.iter().any(|tier| tier.id == id) => "tier",
            None if CATALOGUE.twists.iter().any(|twist| twist.id == id) => "twist",
            None => id,
        };
        UpgradeIcon {
            picture: PICTURES.get_key_value(name).map_or("unknown", |(name, _)| name),
            is_fusion: CATALOGUE.find(id).is_some_and(|upgrade| upgrade.is_fusion()),
            is_retired: retired.is_some(),
        }
    }

    pub fn colour(self) -> Rgba {
        if self.is_retired { RETIRED_COLOUR } else { Rgba::hex(PICTURES[self.picture].colour) }
    }

    pub fn motion(self) -> PictureMotion {
        PICTURES[self.picture].motion
    }

    /// Paints the picture on a tile.
    pub(super) fn paint(self, pen: &mut Pen) {
        let tile = grown(pen.bounds(), -0.6);
        let colour = self.colour();
        let (background, symbol_colour, rim) = if self.is_fusion {
            (
                [colour.paler(0.3), colour.with_brightness(0.75)],
                colour.with_brightness(0.12),
                GOLD.paler(0.4),
            )
        } else {
            (
                [colour.with_brightness(0.36), colour.with_brightness(0.16)],
                colour.paler(0.35),
                colour,
            )
        };
        pen.fill(rounded_rect(tile, 4.0), vertical_gradient(tile, &background));
        pen.stroke(rounded_rect(tile, 4.0), 0.9, rim);
        self.paint_paths(pen, 0.88, 0.0, symbol_colour);
    }

    /// Paints the picture alone, with a dark outline that shows on any background.
    pub(super) fn paint_symbol(self, pen: &mut Pen) {
        self.paint_paths(pen, 1.1, 1.3, Rgba::BLACK.faded(0.7));
        self.paint_paths(pen, 1.1, 0.0, self.colour());
    }

    fn paint_paths(self, pen: &mut Pen, scale: f32, extra_width: f32, colour: Rgba) {
        let Picture { stroked, filled, .. } = &PICTURES[self.picture];
        pen.at(pen.bounds().center(), scale, |pen| {
            pen.stroke(parse_path(stroked), 1.5 + extra_width, colour);
            pen.fill(parse_path(filled), colour);
            if extra_width > 0.0 {
                pen.stroke(parse_path(filled), extra_width, colour);
            }
        });
    }
}
