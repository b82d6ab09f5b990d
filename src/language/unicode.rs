//! Unicode normalization.

use unicode_normalization::UnicodeNormalization;

/// Returns the text in NFC, in which each accent is combined with its letter.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

pub fn without_accents(text: &str) -> String {
    text.nfd().filter(|mark| !('\u{300}'..='\u{36f}').contains(mark)).collect()
}
