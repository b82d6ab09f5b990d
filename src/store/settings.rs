//! The settings, as TOML that a person can edit. `assets/settings.toml` holds the defaults.

use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use toml::{Table, Value};
use toml_edit::{Document, DocumentMut};

use super::files::{Stored, check_version};
use super::{Action, Bindings, Key};
use crate::file::Fault;
use crate::file::handwritten::{comments_missing, put, slot};
use crate::game::{Aids, Difficulty};
use crate::language::{LanguageChoice, tr};
use crate::level::{decode, printable};
use crate::platform::folders::Folders;
use crate::platform::keyboard::KeyboardLayout;
use crate::replay::Person;

const VERSION: u64 = 1;
const DEFAULTS: &str = include_str!("../../assets/settings.toml");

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
    /// A name, or blank for that of each level's place.
    pub theme: String,
    pub reduced_motion: bool,
    pub flashes: bool,
    pub high_contrast: bool,
    pub large_text: bool,
    pub paddle_speed: Percent<{ *Aids::PADDLE_SPEEDS.start() }, { *Aids::PADDLE_SPEEDS.end() }>,
    pub mouse_speed: Percent<30, 250>,
    pub rumble: bool,
    pub help: bool,
    pub game_speed: Percent<50, 100>,
    pub wide_paddle: bool,
    pub aim_line: bool,
    pub auto_serve: bool,
    pub wide_timing: bool,
    pub keys: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Medium,
    High,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum QualityChoice {
    /// The best that keeps frames quick.
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Percent<const LEAST: u8, const MOST: u8>(u8);

impl<const LEAST: u8, const MOST: u8> TryFrom<i64> for Percent<LEAST, MOST> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let percent = u8::try_from(value).ok().filter(|percent| (LEAST..=MOST).contains(percent));
        percent.map(Percent).ok_or(tr!("{0} is not from {1} to {2}", value, LEAST, MOST))
    }
}

impl<const LEAST: u8, const MOST: u8> Percent<LEAST, MOST> {
    pub fn get(self) -> u8 {
        self.0
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// Goes up or down by tens, as far as the limits.
    pub fn nudge(&mut self, tens: i32) {
        self.0 = (i32::from(self.0) + 10 * tens).clamp(LEAST.into(), MOST.into()) as u8;
    }
}

impl QualityChoice {
    /// `None` for `Auto`.
    pub fn chosen(self) -> Option<Quality> {
        match self {
            QualityChoice::Auto => None,
            QualityChoice::Low => Some(Quality::Low),
            QualityChoice::Medium => Some(Quality::Medium),
            QualityChoice::High => Some(Quality::High),
        }
    }
}

/// In points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u16; 2]")]
pub struct WindowSize([u16; 2]);

impl TryFrom<[u16; 2]> for WindowSize {
    type Error = &'static str;

    fn try_from(size: [u16; 2]) -> Result<WindowSize, Self::Error> {
        if size[0] >= 320 && size[1] >= 240 {
            Ok(WindowSize(size))
        } else {
            Err(tr("it must be at least [320, 240]"))
        }
    }
}

impl WindowSize {
    pub fn get(self) -> [u16; 2] {
        self.0
    }
}

static USUAL: LazyLock<Settings> = LazyLock::new(|| crate::assets::built_in(DEFAULTS));

pub(super) fn usual_keys() -> &'static Bindings {
    &USUAL.keys
}

impl Default for Settings {
    fn default() -> Settings {
        USUAL.clone()
    }
}

impl Settings {
    pub fn aids(&self) -> Aids {
        Aids {
            help: self.help,
            wide_paddle: self.wide_paddle,
            auto_serve: self.auto_serve,
            wide_timing: self.wide_timing,
            paddle_speed: self.paddle_speed.get(),
        }
    }

    /// At the first paddle and the second.
    pub fn people(&self) -> [Person; 2] {
        [&self.name, &self.second_name].map(|name| Person::Named(name.clone().into()))
    }

    /// Whether a run played so is marked on the score table.
    pub fn is_aided(&self) -> bool {
        self.game_speed.get() < 100
            || self.wide_paddle
            || self.aim_line
            || self.auto_serve
            || self.wide_timing
    }

    /// With one value as a file has it.
    fn with(
        &self,
        is_binding: bool,
        key: &str,
        value: &Value,
    ) -> Result<Settings, toml::de::Error> {
        let mut all = self.table();
        let table = if is_binding {
            all["keys"].as_table_mut().expect("keys are a table")
        } else {
            &mut all
        };
        let key = key.to_lowercase();
        let value = forgiving(&key, is_binding, value);
        table.insert(key, value);
        all.try_into()
    }

    fn table(&self) -> Table {
        Table::try_from(self).expect("settings are plain data")
    }
}

/// The file as it was written, so that saving keeps its comments.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    text: String,
    /// The lines that were not TOML, and are now comments.
    mended: Vec<Fault>,
}

impl Default for SettingsFile {
    fn default() -> SettingsFile {
        SettingsFile { text: DEFAULTS.to_owned(), mended: Vec::new() }
    }
}

impl Stored for SettingsFile {
    const NAME: &str = "settings.toml";
    const MAX_BYTES: u64 = 1 << 20;

    fn folder(folders: &Folders) -> &Path {
        &folders.config
    }

    fn decode(bytes: &[u8]) -> Result<SettingsFile, Fault> {
        let mut file = SettingsFile { text: decode(bytes), mended: Vec::new() };
        let table: Table = loop {
            match file.text.parse() {
                Ok(table) => break table,
                Err(error) => file.comment_out(&error)?,
            }
        };
        let version = table
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("version"))
            .and_then(|(_, version)| version.as_integer());
        check_version(version.unwrap_or(1).max(0) as u64, VERSION)?;
        Ok(file)
    }

    fn encode(&self) -> Vec<u8> {
        self.text.clone().into_bytes()
    }
}

impl SettingsFile {
    /// Turns the line at fault into a comment, if it is one setting that was mistyped.
    fn comment_out(&mut self, error: &toml::de::Error) -> Result<(), Fault> {
        const MOST_MENDED: usize = 20;
        let offset = error.span().map_or(0, |span| span.start);
        let line = Fault::line_of(&self.text, offset);
        let start: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let key = self.text[start..]
            .lines()
            .next()
            .and_then(|line| line.split_once('='))
            .map(|(key, _)| key.trim());
        let is_key = |key: &&str| {
            !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let Some(key) = key.filter(is_key).filter(|_| self.mended.len() < MOST_MENDED) else {
            return Err(Fault::at(line, tr!("not valid TOML: {0}", error.message())));
        };
        self.mended.push(Fault::at(line, tr!("\"{0}\" is ignored: {1}", key, error.message())));
        self.text.insert_str(start, "# ");
        Ok(())
    }

    /// The settings, and what was wrong with each value that fell back to its default.
    pub fn read(&self) -> (Settings, Vec<Fault>) {
        let (mut settings, mut faults) = (Settings::default(), self.mended.clone());
        let spans = Document::parse(self.text.as_str()).ok();
        let Ok(written) = self.text.parse() else {
            return (settings, faults);
        };
        for (section, key, value) in entries(&written) {
            match settings.with(section.is_some(), key, value) {
                Ok(with_it) => settings = with_it,
                Err(error) => {
                    let item = spans.as_ref().and_then(|root| {
                        section.map_or(Some(root.as_item()), |section| root.get(section))?.get(key)
                    });
                    let line = item
                        .and_then(|item| item.span())
                        .map(|span| Fault::line_of(&self.text, span.start));
                    let why = if error.message().starts_with("unknown field") {
                        tr("there is no such setting")
                    } else {
                        error.message()
                    };
                    faults.push(Fault { line, cause: tr!("\"{0}\" is ignored: {1}", key, why) });
                }
            }
        }
        settings.keys.resolve_plain_names();
        for (action, name) in [(Action::Swerve, "swerve"), (Action::Retry, "retry")] {
            if !entries(&written)
                .any(|(section, key, _)| section.is_some() && key.eq_ignore_ascii_case(name))
            {
                settings.keys.give_way(action);
            }
        }
        faults.extend(clash(&settings.keys));
        for text in [&mut settings.name, &mut settings.second_name, &mut settings.theme] {
            *text = printable(text);
        }
        (settings, faults)
    }

    /// Writes the values in which `new` differs from `old`, and leaves the rest of the text alone.
    pub fn change(&mut self, old: &Settings, new: &Settings) {
        let Ok(mut document) = self.text.parse::<DocumentMut>() else { return };
        let (old, new) = (old.table(), new.table());
        for ((section, key, value), _) in
            entries(&new).zip(entries(&old)).filter(|(new, old)| new != old)
        {
            let mut table: &mut dyn toml_edit::TableLike = document.as_table_mut();
            if let Some(section) = section {
                let item = slot(table, section);
                if !item.is_table_like() {
                    *item = toml_edit::table();
                }
                table = item.as_table_like_mut().expect("it was just made a table");
            }
            let Ok(value) = value.to_string().parse::<toml_edit::Value>() else { continue };
            put(table, key, value.into());
        }
        let text = document.to_string();
        self.text = text.clone() + &comments_missing(&self.text, &text);
    }
}

/// The first key that two actions have. What clashes only in some layouts is shown on the screen of keys.
fn clash(bindings: &Bindings) -> Option<Fault> {
    let lists = || Action::VARIANTS.iter().map(|&action| bindings.keys(action));
    let is_twice = |key: &&Key| lists().filter(|keys| keys.contains(key)).count() > 1;
    let label = lists().flatten().find(is_twice)?.label(&KeyboardLayout::default());
    Some(Fault::new(tr!("the key {0} has two uses, and only one works", label)))
}

/// Each value, with its key and with its section if it is under `[keys]`.
fn entries(table: &Table) -> impl Iterator<Item = (Option<&str>, &str, &Value)> {
    table.iter().flat_map(|(key, value)| {
        match value.as_table().filter(|_| key.eq_ignore_ascii_case("keys")) {
            Some(keys) => keys
                .iter()
                .map(|(action, value)| (Some(key.as_str()), action.as_str(), value))
                .collect(),
            None => vec![(None, key.as_str(), value)],
        }
    })
}

/// Reads a choice in any letter case, and a lone key as a list of one.
fn forgiving(key: &str, is_binding: bool, value: &Value) -> Value {
    match value {
        Value::String(_) if is_binding => Value::Array(vec![value.clone()]),
        Value::String(choice) if !key.ends_with("name") => choice.trim().to_lowercase().into(),
        _ => value.clone(),
    }
}
