//! Themes: colours, scenery, frame, brick material and song. `docs/themes.md` describes the format.

mod read;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use strum::{Display, EnumString, VariantArray};

pub use read::{MAX_FILE_BYTES, looks_like_theme, read};

use crate::level::Palette;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub colours: Colours,
    /// The colours at a chapter's last level. The sky changes gradually from `colours` to these,
    /// but the accent does not change.
    pub last_colours: Colours,
    pub frame: Frame,
    pub material: Material,
    pub song: Song,
    /// Ordered from back to front.
    pub layers: Vec<Layer>,
}

/// A theme's colours, each as `0xrrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colours {
    pub sky_top: u32,
    pub sky_bottom: u32,
    pub near_haze: u32,
    pub far_haze: u32,
    pub accent: u32,
}

/// The style of the border around the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Frame {
    #[default]
    Line,
    Rope,
    Iron,
    Vine,
    Runes,
}

/// What breakable bricks are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Material {
    #[default]
    Glass,
    Ingot,
    Leaf,
    Crystal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Song {
    #[default]
    Tide,
    Ember,
    Grove,
    Void,
    Title,
}

/// One layer of scenery. Lengths are in hundredths of the window's height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub shape: Shape,
    pub colour: u32,
    /// How much the layer hides the sky, in percent.
    pub opacity: i32,
    /// The colour of the light along the layer's edge, if it has one.
    pub rim: Option<u32>,
    pub size: i32,
    /// How far the layer rises from the window's bottom. If negative, how far it hangs from the
    /// top.
    pub height: i32,
    pub count: i32,
    /// The position of a single object, such as a moon, in percent of the window's width and
    /// height.
    pub at: (i32, i32),
    /// The velocity, in hundredths of the window's height per minute.
    pub drift: (i32, i32),
    /// How far the layer swings from side to side.
    pub sway: i32,
    /// The first and the last level of a chapter that have this layer.
    pub levels: (i32, i32),
}

impl Layer {
    pub fn is_in_level(&self, level: u8) -> bool {
        (self.levels.0..=self.levels.1).contains(&level.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, Display, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Shape {
    Hills,
    Peaks,
    Bushes,
    Stalks,
    Trunks,
    Pines,
    Foliage,
    Rays,
    Volcano,
    Sun,
    Moon,
    Planet,
    Motes,
    Bubbles,
    Fish,
    Leaves,
    Rocks,
    Stars,
}

impl Theme {
    /// The number of levels in a chapter.
    pub const LEVELS: u8 = 10;

    pub fn built_in(palette: Palette) -> &'static Arc<Theme> {
        static ALL: LazyLock<[Arc<Theme>; 4]> = LazyLock::new(|| {
            BUILT_IN.map(|text| {
                let (theme, _) = read::read_with_base(text, |_| Theme::default())
                    .expect("the tests read every built-in theme");
                Arc::new(theme)
            })
        });
        &ALL[palette as usize]
    }
}

/// The built-in theme files, indexed by [`Palette`].
const BUILT_IN: [&str; 4] = [
    include_str!("../../../assets/themes/tide.toml"),
    include_str!("../../../assets/themes/ember.toml"),
    include_str!("../../../assets/themes/grove.toml"),
    include_str!("../../../assets/themes/void.toml"),
];
