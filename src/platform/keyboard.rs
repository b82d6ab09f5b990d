//! What is printed on the player's keys.
//!
//! A key's *place* is named by the character that an American keyboard has there. Its *symbol*
//! is what it stands for in a shortcut, such as the Z of Ctrl+Z.

use std::collections::BTreeMap;

/// The keys that layouts differ in, row by row from the top.
pub const PLACES: &str = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

/// Whether miniquad names a key by its place, as on Windows and macOS, or by its symbol, as on X11.
/// The first release stored those names.
pub const MINIQUAD_NAMES_PLACES: bool =
    cfg!(any(windows, target_os = "macos", target_family = "wasm"));

/// The font has Latin, Greek and Cyrillic, which all come before this.
const END_OF_FONT: char = '\u{530}';

/// The default is the American one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardLayout {
    /// By place, in lower case, where it is not the place's own.
    printed: BTreeMap<char, char>,
}

impl KeyboardLayout {
    /// From what each place types, where that is known.
    pub fn new(typed_at: impl Fn(char) -> Option<char>) -> KeyboardLayout {
        let printed = |place| Some((place, typed_at(place)?.to_lowercase().next()?));
        let all = PLACES.chars().filter_map(printed);
        KeyboardLayout { printed: all.filter(|(place, printed)| place != printed).collect() }
    }

    /// With no Latin letters, it is the place itself. So it is for a key that shows no symbol of
    /// its own, unless another key has that one.
    pub fn symbol_at(&self, place: char) -> Option<char> {
        let shows = |symbol| PLACES.chars().any(|place| self.printed(place) == symbol);
        match self.printed(place) {
            _ if !shows('a') => Some(place),
            printed if PLACES.contains(printed) => Some(printed),
            _ => Some(place).filter(|&place| !shows(place)),
        }
    }

    pub fn place_of(&self, symbol: char) -> Option<char> {
        PLACES.chars().find(|&place| self.symbol_at(place) == Some(symbol))
    }

    /// What to call the key at a place.
    pub fn label(&self, place: char) -> String {
        let printed = Some(self.printed(place)).filter(|&printed| printed < END_OF_FONT);
        let printed = printed.unwrap_or(place);
        // The capital of ß is SS, which no key shows.
        if printed.to_uppercase().len() == 1 {
            printed.to_uppercase().collect()
        } else {
            printed.into()
        }
    }

    fn printed(&self, place: char) -> char {
        self.printed.get(&place).copied().unwrap_or(place)
    }
}

#[cfg(test)]
pub mod samples {
    use super::*;

    fn layout(rows: &str) -> KeyboardLayout {
        assert_eq!(rows.chars().count(), PLACES.len());
        KeyboardLayout::new(|place| rows.chars().nth(PLACES.find(place)?))
    }

    pub fn french() -> KeyboardLayout {
        layout("²&é\"'(-è_çà)=azertyuiop^$*qsdfghjklmùwxcvbn,;:!")
    }

    pub fn german() -> KeyboardLayout {
        layout("^1234567890ß´qwertzuiopü+#asdfghjklöäyxcvbnm,.-")
    }

    pub fn dvorak() -> KeyboardLayout {
        layout("`1234567890[]',.pyfgcrl/=\\aoeuidhtns-;qjkxbmwvz")
    }

    pub fn russian() -> KeyboardLayout {
        layout("ё1234567890-=йцукенгшщзхъ\\фывапролджэячсмитьбю.")
    }
}

#[cfg(test)]
mod tests {
    use super::samples::*;

    #[test]
    fn every_shortcut_has_one_key_in_every_layout() {
        for layout in [french(), german(), dvorak(), russian()] {
            for symbol in ('a'..='z').chain([',', '.']) {
                let places =
                    super::PLACES.chars().filter(|&place| layout.symbol_at(place) == Some(symbol));
                assert_eq!(places.count(), 1, "{symbol} in {layout:?}");
            }
        }
    }

    #[test]
    fn shortcuts_go_by_letter_or_with_no_latin_letters_by_place() {
        let layouts = [french(), german(), dvorak(), russian()];
        assert_eq!(
            layouts.each_ref().map(|layout| layout.place_of('z').unwrap()),
            ['w', 'y', '/', 'z']
        );
        assert_eq!(layouts.each_ref().map(|layout| layout.label('a')), ["Q", "A", "A", "Ф"]);
        assert_eq!(german().label('-'), "ß");
    }
}
