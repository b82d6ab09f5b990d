//! Unicode normalization. The web build uses the browser's tables, to keep the download small.

#[cfg(not(target_family = "wasm"))]
use unicode_normalization::UnicodeNormalization;

/// Returns the text in NFC, in which each accent is combined with its letter.
pub fn composed(text: &str) -> String {
    cfg_select! {
        target_family = "wasm" => normalized(text, "NFC"),
        _ => text.nfc().collect(),
    }
}

pub fn without_accents(text: &str) -> String {
    let decomposed: String = cfg_select! {
        target_family = "wasm" => normalized(text, "NFD"),
        _ => text.nfd().collect(),
    };
    decomposed.replace(|mark| ('\u{300}'..='\u{36f}').contains(&mark), "")
}

#[cfg(target_family = "wasm")]
fn normalized(text: &str, form: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    super::browser::call("normalize", (text, form)).unwrap_or_else(|_| text.into())
}
