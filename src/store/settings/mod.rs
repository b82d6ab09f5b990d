//! The settings, as TOML that a person can edit. `assets/settings.toml` holds the defaults.

mod file;
mod statement;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

pub use file::SettingsFile;

use crate::assets::DEFAULT_SETTINGS_TOML;
use crate::draw::{DisplayOptions, Quality};
use crate::game::{Aids, Difficulty};
use crate::input::Bindings;
use crate::language::{LanguageChoice, tr};
use crate::replay::Person;

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub name: String,
    pub second_name: String,
    pub language: LanguageChoice,
    pub difficulty: Difficulty,
    pub moves: bool,
    pub unlock_all: bool,
    pub music: Percent<0, 100>,
    pub effects: Percent<0, 100>,
    pub muted: bool,
    pub fullscreen: bool,
    pub window: WindowSize,
    pub quality: QualityChoice,
    /// The name of a theme, or empty to use the theme of each level's palette.
    pub theme: String,
    pub reduced_motion: bool,
    pub flashes: bool,
    pub high_contrast: bool,
    pub large_text: bool,
    pub paddle_speed:
        Percent<{ *Aids::PADDLE_SPEED_RANGE.start() }, { *Aids::PADDLE_SPEED_RANGE.end() }>,
    pub mouse_speed: Percent<30, 250>,
    pub rumble: bool,
    #[serde(rename = "help")]
    pub stall_assist: bool,
    pub game_speed: Percent<50, 100>,
    pub wide_paddle: bool,
    pub aim_line: bool,
    pub auto_serve: bool,
    pub wide_timing: bool,
    pub keys: Bindings,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum QualityChoice {
    /// The highest quality that keeps the frame rate up.
    Auto,
    Low,
    Medium,
    High,
}

/// A percentage from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Percent<const MIN: u8, const MAX: u8>(u8);

impl<const MIN: u8, const MAX: u8> TryFrom<i64> for Percent<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let percent = u8::try_from(value).ok().filter(|percent| (MIN..=MAX).contains(percent));
        percent.map(Percent).ok_or(tr!("{0} is not from {1} to {2}", value, MIN, MAX))
    }
}

impl<const MIN: u8, const MAX: u8> TryFrom<Value> for Percent<MIN, MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let wanted = || tr!("it must be {0}", tr!("a whole number from {0} to {1}", MIN, MAX));
        value.as_integer().ok_or_else(wanted)?.try_into()
    }
}

impl<const MIN: u8, const MAX: u8> Percent<MIN, MAX> {
    pub fn get(self) -> u8 {
        self.0
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// Adds `tens` times ten to the value, and clamps the result to the range.
    pub fn adjust(&mut self, tens: i32) {
        self.0 = (i32::from(self.0) + 10 * tens).clamp(MIN.into(), MAX.into()) as u8;
    }
}

impl QualityChoice {
    /// Returns the fixed quality, or `None` for `Auto`.
    pub fn chosen(self) -> Option<Quality> {
        match self {
            QualityChoice::Auto => None,
            QualityChoice::Low => Some(Quality::Low),
            QualityChoice::Medium => Some(Quality::Medium),
            QualityChoice::High => Some(Quality::High),
        }
    }
}

/// The window's width and height, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u16; 2]")]
pub struct WindowSize([u16; 2]);

impl TryFrom<[u16; 2]> for WindowSize {
    type Error = &'static str;

    fn try_from(size: [u16; 2]) -> Result<WindowSize, Self::Error> {
        let [width, height] = size;
        let [min_width, min_height] = WindowSize::SMALLEST;
        if width >= min_width && height >= min_height {
            Ok(WindowSize(size))
        } else {
            Err("too small")
        }
    }
}

impl WindowSize {
    const SMALLEST: [u16; 2] = [320, 240];

    pub fn get(self) -> [u16; 2] {
        self.0
    }
}

static DEFAULT_SETTINGS: LazyLock<Settings> =
    LazyLock::new(|| crate::assets::parse_built_in(DEFAULT_SETTINGS_TOML));

impl Default for Settings {
    fn default() -> Settings {
        DEFAULT_SETTINGS.clone()
    }
}

impl Settings {
    pub fn display(&self) -> DisplayOptions {
        DisplayOptions {
            high_contrast: self.high_contrast,
            reduced_motion: self.reduced_motion,
            flashes: self.flashes,
            large_text: self.large_text,
        }
    }

    pub fn aids(&self) -> Aids {
        Aids {
            stall_assist: self.stall_assist,
            wide_paddle: self.wide_paddle,
            auto_serve: self.auto_serve,
            wide_timing: self.wide_timing,
            paddle_speed: self.paddle_speed.get(),
        }
    }

    /// Returns the players at the first and the second paddle.
    pub fn people(&self) -> [Person; 2] {
        [&self.name, &self.second_name].map(|name| Person::Named(name.clone().into()))
    }

    /// Returns whether a run with these settings is marked as aided on the score table.
    pub fn is_aided(&self) -> bool {
        // Every field is listed, so that a new setting causes a compile error here until someone
        // decides whether it is an aid.
        let Settings {
            game_speed,
            wide_paddle,
            aim_line,
            auto_serve,
            wide_timing,
            version: _,
            name: _,
            second_name: _,
            language: _,
            difficulty: _,
            moves: _,
            unlock_all: _,
            music: _,
            effects: _,
            muted: _,
            fullscreen: _,
            window: _,
            quality: _,
            theme: _,
            reduced_motion: _,
            flashes: _,
            high_contrast: _,
            large_text: _,
            paddle_speed: _,
            mouse_speed: _,
            rumble: _,
            stall_assist: _,
            keys: _,
        } = *self;
        game_speed.get() < 100 || wide_paddle || aim_line || auto_serve || wide_timing
    }

    pub(in crate::store) fn table(&self) -> Table {
        Table::try_from(self).expect("settings are plain data")
    }
}
