//! The words in the window, in the player's language. `docs/languages.md` is the guide.
//!
//! A message is written in English where it is used, and that is its key in each catalogue.
//! Only the window chooses a language, so the command line and all that is stored stay English.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::assets::built_in;

/// What follows this in a message tells it from a namesake, and is not shown.
const CONTEXT: &str = " // ";

struct Definition {
    code: &'static str,
    own_name: &'static str,
    /// Which of its plural forms goes with a number.
    plural: fn(u64) -> usize,
}

macro_rules! languages {
    ($($code:literal, $own_name:literal, $plural:expr;)*) => {
        const LANGUAGES: &[Definition] = &[
            Definition { code: "en", own_name: "English", plural: one_and_other },
            $(Definition { code: $code, own_name: $own_name, plural: $plural }),*
        ];
        /// Apart from the rest, so that a program that never reads them does not hold them.
        const BUILT_IN: &[&str] =
            &["", $(include_str!(concat!("../../assets/languages/", $code, ".toml"))),*];
    };
}

languages! {
    "de", "Deutsch", one_and_other;
    "es", "Español", one_and_other;
    "fr", "Français", |count| usize::from(count > 1);
    "pt", "Português", |count| usize::from(count > 1);
    "sv", "Svenska", one_and_other;
    "ru", "Русский", |count| match (count % 100, count % 10) {
        (11..=14, _) => 2,
        (_, 1) => 0,
        (_, 2..=4) => 1,
        _ => 2,
    };
}

fn one_and_other(count: u64) -> usize {
    usize::from(count != 1)
}

/// The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

/// Translations, by their English.
pub type Catalogue = HashMap<String, String>;

static CATALOGUES: [OnceLock<Catalogue>; LANGUAGES.len()] = [const { OnceLock::new() }; _];

thread_local! {
    static SPOKEN: Cell<Language> = Cell::default();
}

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..LANGUAGES.len()).map(Language)
    }

    /// From a locale's name, such as `pt-BR` or `de_DE.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Language::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].code
    }

    pub fn own_name(self) -> &'static str {
        LANGUAGES[self.0].own_name
    }

    /// That of this thread. A background job has that of whoever started it.
    pub fn spoken() -> Language {
        SPOKEN.get()
    }

    /// `read` is called if no thread has spoken it before.
    pub fn speak(self, read: impl FnOnce() -> Catalogue) {
        CATALOGUES[self.0].get_or_init(read);
        SPOKEN.set(self);
    }

    pub fn built_in_catalogue(self) -> Catalogue {
        built_in(BUILT_IN[self.0])
    }
}

/// As the settings have it. `None` is the system's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LanguageChoice(pub Option<Language>);

impl TryFrom<String> for LanguageChoice {
    type Error = String;

    fn try_from(code: String) -> Result<LanguageChoice, String> {
        match Language::of_locale(&code) {
            None if code != "auto" => {
                let codes = Vec::from_iter(Language::all().map(Language::code)).join(", ");
                Err(tr!("use auto, or one of {0}", codes))
            }
            language => Ok(LanguageChoice(language)),
        }
    }
}

impl From<LanguageChoice> for String {
    fn from(choice: LanguageChoice) -> String {
        choice.0.map_or("auto", Language::code).into()
    }
}

mod macros {
    /// Translates a message, and puts its values in: `tr!("{0} {0:life|lives} left", lives)`.
    macro_rules! translate {
        ($message:literal, $($value:expr),+ $(,)?) => {
            $crate::language::fill($crate::language::tr($message), &[$(&$value),+])
        };
    }
    pub(crate) use translate as tr;
}
pub(crate) use macros::tr;

/// Translates a message. What no catalogue has stays as it is.
pub fn tr(message: &str) -> &str {
    match CATALOGUES[Language::spoken().0].get().and_then(|catalogue| catalogue.get(message)) {
        Some(translation) => translation,
        None => message.split(CONTEXT).next().unwrap_or(message),
    }
}

/// Marks a message in a table, for [`tr()`] to translate where it is shown.
pub const fn msg(message: &'static str) -> &'static str {
    message
}

/// Translates the name of an enum's variant.
pub fn named(variant: impl Display) -> String {
    tr(&variant.to_string()).into()
}

/// Replaces `{0}` with the first value, and `{0:life|lives}` with the form for its number.
pub fn fill(message: &str, values: &[&dyn Display]) -> String {
    let mut pieces = message.split(['{', '}']);
    let mut text = String::from(pieces.next().unwrap_or_default());
    while let Some(slot) = pieces.next() {
        let (index, forms) = slot.split_once(':').unwrap_or((slot, ""));
        let value = index.parse().ok().and_then(|index: usize| values.get(index));
        let value = value.map(ToString::to_string).unwrap_or_default();
        text += if forms.is_empty() { &value } else { plural_form(forms, &value) };
        text += pieces.next().unwrap_or_default();
    }
    text
}

fn plural_form<'a>(forms: &'a str, number: &str) -> &'a str {
    let digits = String::from_iter(number.chars().filter(char::is_ascii_digit));
    let form = (LANGUAGES[Language::spoken().0].plural)(digits.parse().unwrap_or(0));
    forms.split('|').take(form + 1).last().unwrap_or_default()
}

/// A number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    tr!("{0},{1} // thousands", grouped(number / 1000), format!("{:03}", number % 1000))
}

/// To so many places, of which there is at least one.
pub fn decimal(number: f32, places: usize) -> String {
    let text = format!("{number:.places$}");
    let (whole, fraction) = text.split_once('.').unwrap_or_default();
    tr!("{0}.{1} // a whole number and its fraction", whole, fraction)
}

/// "2nd", for "every 2nd hit". Other languages put the bare number into a phrase of their own.
pub fn nth(number: u16) -> String {
    let ending = match (number % 100, number % 10) {
        _ if Language::spoken() != Language::default() => "",
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub fn percent(number: impl Display) -> String {
    tr!("{0}%", number)
}

/// What a key, or keys such as `Ctrl+Space`, are called on this language's keyboards.
pub fn key_name(keys: &str) -> String {
    const NAMES: [&str; 11] = [
        msg("Ctrl // key"),
        msg("Shift // key"),
        msg("Space // key"),
        msg("Enter // key"),
        msg("Backspace // key"),
        msg("Del // key"),
        msg("Delete // key"),
        msg("LeftShift // key"),
        msg("RightShift // key"),
        msg("Arrows // key"),
        msg("PgUp PgDn // key"),
    ];
    let name = |key| NAMES.into_iter().find(|name| name.split(CONTEXT).next() == Some(key));
    Vec::from_iter(keys.split('+').map(|key| name(key).map_or(key, tr))).join("+")
}
