//! Keyboard layouts: which character is printed on each key.
//!
//! A key's *place* is its physical position, named by the character that a US keyboard has there.
//! Its *symbol* is the character that it stands for in a shortcut, such as the Z of Ctrl+Z.

use std::collections::BTreeMap;

/// The places of the keys that differ between layouts, row by row from the top.
pub const PLACES: &str = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

/// Whether miniquad names a key by its place, as on Windows and macOS, or by its symbol, as on X11.
/// The game needs this to read the first release's key bindings, which used miniquad's names.
pub const MINIQUAD_NAMES_PLACES: bool =
    cfg!(any(windows, target_os = "macos", target_family = "wasm"));

/// The font covers Latin, Greek and Cyrillic, which all come before this code point.
const END_OF_FONT: char = '\u{530}';

/// The character on each key. The default is the US layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardLayout {
    /// The lower-case character at each place where it differs from the US layout.
    printed: BTreeMap<char, char>,
}

impl KeyboardLayout {
    /// Builds a layout. `typed_at` returns the character that a place types, if it is known.
    pub fn new(typed_at: impl Fn(char) -> Option<char>) -> KeyboardLayout {
        let mut printed = BTreeMap::new();
        for place in PLACES.chars() {
            let character = typed_at(place).and_then(|typed| typed.to_lowercase().next());
            if let Some(character) = character
                && character != place
            {
                printed.insert(place, character);
            }
        }
        KeyboardLayout { printed }
    }

    /// Returns the symbol that the key at `place` stands for in shortcuts.
    ///
    /// A layout with no Latin letters uses the US symbols. A key whose character is not in
    /// [`PLACES`] also uses its US symbol, unless that symbol is printed on another key. In that
    /// case the result is `None`.
    pub fn symbol_at(&self, place: char) -> Option<char> {
        let has_key_for = |symbol| PLACES.chars().any(|place| self.printed(place) == symbol);
        if !has_key_for('a') {
            return Some(place);
        }
        let printed = self.printed(place);
        if PLACES.contains(printed) {
            Some(printed)
        } else if has_key_for(place) {
            None
        } else {
            Some(place)
        }
    }

    /// Returns the place of the key that stands for `symbol` in shortcuts.
    pub fn place_of(&self, symbol: char) -> Option<char> {
        PLACES.chars().find(|&place| self.symbol_at(place) == Some(symbol))
    }

    /// Returns the name to display for the key at `place`.
    pub fn label(&self, place: char) -> String {
        let is_in_font = self.printed(place) < END_OF_FONT;
        let printed = if is_in_font { self.printed(place) } else { place };
        // Keep ß in lower case, because its upper case is two letters: SS.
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
