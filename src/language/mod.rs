//! Translates the text in the window into the player's language. See `docs/languages.md`.
//!
//! A message is written in English where it is used, and the English text is its key in each
//! catalogue. Only the window sets a language, so the command line and stored data stay in English.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use crate::assets::parse_built_in;

/// Text after this separator tells apart messages that have the same English words. It is not shown.
const CONTEXT_SEPARATOR: &str = " // ";

struct Definition {
    code: &'static str,
    native_name: &'static str,
    /// Returns the index of the plural form to use with a number.
    plural: fn(u64) -> usize,
}

macro_rules! languages {
    ($($code:literal, $native_name:literal, $plural:expr;)*) => {
        const LANGUAGES: &[Definition] = &[
            Definition { code: "en", native_name: "English", plural: one_and_other },
            $(Definition { code: $code, native_name: $native_name, plural: $plural }),*
        ];
        /// The text of each catalogue. It is separate from `LANGUAGES` so that a build that never
        /// reads the catalogues does not contain them.
        const BUILT_IN_CATALOGUES: &[&str] =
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

/// The plural rule of English and similar languages: one form for 1, and another for all the rest.
fn one_and_other(count: u64) -> usize {
    usize::from(count != 1)
}

/// An index into the list of languages. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

/// Maps each English message to its translation.
pub type Catalogue = HashMap<String, String>;

static CATALOGUES: [OnceLock<Catalogue>; LANGUAGES.len()] = [const { OnceLock::new() }; _];

/// Gives access to the index of the current language. The whole program shares one, but each test
/// has its own, because tests run in parallel.
fn with_current<T>(access: impl FnOnce(&AtomicUsize) -> T) -> T {
    static SHARED: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static PER_TEST: AtomicUsize = const { AtomicUsize::new(0) });
    if cfg!(test) { PER_TEST.with(access) } else { access(&SHARED) }
}

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..LANGUAGES.len()).map(Language)
    }

    /// Finds the language for a locale name such as `pt-BR` or `de_DE.UTF-8`.
    pub fn from_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Language::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].code
    }

    pub fn native_name(self) -> &'static str {
        LANGUAGES[self.0].native_name
    }

    pub fn current() -> Language {
        Language(with_current(|index| index.load(Ordering::Relaxed)))
    }

    /// Makes this the current language. If its catalogue is not loaded yet, `read` is called to
    /// load it. `read` may return `None`, as during a download, and a later call then tries again.
    pub fn activate(self, read: impl FnOnce() -> Option<Catalogue>) {
        if CATALOGUES[self.0].get().is_none()
            && let Some(catalogue) = read()
        {
            _ = CATALOGUES[self.0].set(catalogue);
        }
        with_current(|index| index.store(self.0, Ordering::Relaxed));
    }

    pub fn built_in_catalogue(self) -> Catalogue {
        parse_built_in(BUILT_IN_CATALOGUES[self.0])
    }
}

/// The language setting. `None` means the system's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LanguageChoice(pub Option<Language>);

impl TryFrom<String> for LanguageChoice {
    type Error = String;

    fn try_from(code: String) -> Result<LanguageChoice, String> {
        match Language::from_locale(&code) {
            None if code != "auto" => {
                let codes: Vec<_> = Language::all().map(Language::code).collect();
                Err(tr!("use auto, or one of {0}", codes.join(", ")))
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
    /// Translates a message and fills in its values: `tr!("{0} {0:life|lives} left", lives)`.
    macro_rules! translate {
        ($message:literal, $($value:expr),+ $(,)?) => {
            $crate::language::fill($crate::language::tr($message), &[$(&$value),+])
        };
    }
    pub(crate) use translate as tr;
}
pub(crate) use macros::tr;

/// Translates a message. If the catalogue does not have it, returns the English text.
pub fn tr(message: &str) -> &str {
    let catalogue = CATALOGUES[Language::current().0].get();
    match catalogue.and_then(|catalogue| catalogue.get(message)) {
        Some(translation) => translation,
        None => message.split(CONTEXT_SEPARATOR).next().unwrap_or(message),
    }
}

/// Marks a message in a constant as needing translation. Call [`tr()`] on it where it is shown.
pub const fn msg(message: &'static str) -> &'static str {
    message
}

/// Translates the name of an enum's variant.
pub fn variant_name(variant: impl Display) -> String {
    tr(&variant.to_string()).into()
}

/// Replaces `{0}` with the first value, and `{0:life|lives}` with the plural form for that value.
pub fn fill(message: &str, values: &[&dyn Display]) -> String {
    // The pieces alternate between plain text and the inside of a placeholder.
    let mut pieces = message.split(['{', '}']);
    let mut text = String::from(pieces.next().unwrap_or_default());
    while let Some(placeholder) = pieces.next() {
        let (index, forms) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let value = index.parse().ok().and_then(|index: usize| values.get(index));
        let value = value.map(ToString::to_string).unwrap_or_default();
        text += if forms.is_empty() { &value } else { plural_form(forms, &value) };
        text += pieces.next().unwrap_or_default();
    }
    text
}

fn plural_form<'a>(forms: &'a str, number: &str) -> &'a str {
    // In a change such as "1→2", the new number decides the form.
    let number = number.rsplit('→').next().unwrap_or(number);
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    let form = (LANGUAGES[Language::current().0].plural)(digits.parse().unwrap_or(0));
    // If the message has too few forms, use its last one.
    forms.split('|').take(form + 1).last().unwrap_or_default()
}

/// Formats a number with the current language's thousands separator.
pub fn format_thousands(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    tr!("{0},{1} // thousands", format_thousands(number / 1000), format!("{:03}", number % 1000))
}

/// Formats a number with the current language's decimal separator. `places` must be at least 1.
pub fn decimal(number: f32, places: usize) -> String {
    let text = format!("{number:.places$}");
    let (whole, fraction) = text.split_once('.').unwrap_or_default();
    tr!("{0}.{1} // a whole number and its fraction", whole, fraction)
}

/// Formats an ordinal, such as the "2nd" in "every 2nd hit". Languages other than English get the
/// plain number, and their translations of the phrase supply the rest.
pub fn ordinal(number: u16) -> String {
    if Language::current() != Language::default() {
        return number.to_string();
    }
    let ending = match (number % 100, number % 10) {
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

/// Translates the name of a key, or of a combination such as `Ctrl+Space`.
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
    let message_for =
        |key| NAMES.into_iter().find(|name| name.split(CONTEXT_SEPARATOR).next() == Some(key));
    let names: Vec<_> = keys.split('+').map(|key| message_for(key).map_or(key, tr)).collect();
    names.join("+")
}
