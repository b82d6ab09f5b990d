//! Chooses the language of the window.

use crate::language::Language;
use crate::platform::{DOWNLOADS_CATALOGUES, downloaded_catalogue, locales};

/// Returns the first of the system's preferred languages that the game supports.
pub fn system_language() -> Language {
    locales().iter().find_map(|locale| Language::from_locale(locale)).unwrap_or_default()
}

pub fn set_language(language: Language) {
    language.activate(|| {
        if DOWNLOADS_CATALOGUES {
            downloaded_catalogue(language.code())
        } else {
            Some(language.built_in_catalogue())
        }
    });
}
