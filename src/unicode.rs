//! Unicode normalization.

// The web build uses ICU, whose tables are smaller. The other library is much quicker to compile.
cfg_select! {
    target_family = "wasm" => {
        fn nfc(text: &str) -> String {
            icu_normalizer::ComposingNormalizer::new_nfc().normalize(text).into()
        }

        fn nfd(text: &str) -> String {
            icu_normalizer::DecomposingNormalizer::new_nfd().normalize(text).into()
        }
    }
    _ => {
        use unicode_normalization::UnicodeNormalization;

        fn nfc(text: &str) -> String {
            text.nfc().collect()
        }

        fn nfd(text: &str) -> String {
            text.nfd().collect()
        }
    }
}

/// Returns the text with each accent combined with its letter.
pub fn composed(text: &str) -> String {
    nfc(text)
}

pub fn without_accents(text: &str) -> String {
    let combining_accents = '\u{300}'..='\u{36f}';
    nfd(text).replace(|character| combining_accents.contains(&character), "")
}
