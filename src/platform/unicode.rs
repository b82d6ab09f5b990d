//! Unicode's normal forms. A browser has the tables already, so they need not be downloaded.

#[cfg(not(target_family = "wasm"))]
use unicode_normalization::UnicodeNormalization;

/// With each accent joined to its letter.
pub fn composed(text: &str) -> String {
    cfg_select! {
        target_family = "wasm" => normalized(text, "NFC"),
        _ => text.nfc().collect(),
    }
}

pub fn without_accents(text: &str) -> String {
    let apart: String = cfg_select! {
        target_family = "wasm" => normalized(text, "NFD"),
        _ => text.nfd().collect(),
    };
    apart.replace(|mark| ('\u{300}'..='\u{36f}').contains(&mark), "")
}

#[cfg(target_family = "wasm")]
fn normalized(text: &str, form: &str) -> String {
    let normal = (!text.is_ascii()).then(|| super::browser::ask("normalize", (text, form)).ok());
    normal.flatten().unwrap_or_else(|| text.into())
}
