//! Keyboard layouts: which character is printed on each key.
//!
//! A key's *position* is its physical position, named by the character that a US keyboard has there.
//! Its *symbol* is the character that it stands for in a shortcut, such as the Z of Ctrl+Z.

use std::collections::BTreeMap;

/// The positions of the keys that differ between layouts, row by row from the top.
pub const KEY_POSITIONS: &str = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

/// Whether miniquad names a key by its position, as on Windows and macOS, or by its symbol, as on X11.
/// The game needs this to read the first release's key bindings, which used miniquad's names.
pub const MINIQUAD_NAMES_POSITIONS: bool =
    cfg!(any(windows, target_os = "macos", target_family = "wasm"));

/// The font covers Latin, Greek and Cyrillic, which all come before this code point.
const END_OF_FONT: char = '\u{530}';

/// The character on each key. The default is the US layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardLayout {
    /// The lower-case character at each position where it differs from the US layout.
    printed: BTreeMap<char, char>,
}

impl KeyboardLayout {
    /// Builds a layout. `typed_at` returns the character that a position types, if it is known.
    pub fn new(typed_at: impl Fn(char) -> Option<char>) -> KeyboardLayout {
        let mut printed = BTreeMap::new();
        for position in KEY_POSITIONS.chars() {
            let character = typed_at(position).and_then(|typed| typed.to_lowercase().next());
            if let Some(character) = character
                && character != position
            {
                printed.insert(position, character);
            }
        }
        KeyboardLayout { printed }
    }

    /// Returns the symbol that the key at `position` stands for in shortcuts.
    ///
    /// A layout with no Latin letters uses the US symbols. A key whose character is not in
    /// [`KEY_POSITIONS`] also uses its US symbol, unless that symbol is printed on another key. In that
    /// case the result is `None`.
    pub fn symbol_at(&self, position: char) -> Option<char> {
        // The US layout needs none of the searches below.
        if self.printed.is_empty() {
            return Some(position);
        }
        let has_key_for =
            |symbol| KEY_POSITIONS.chars().any(|position| self.printed(position) == symbol);
        if !has_key_for('a') {
            return Some(position);
        }
        let printed = self.printed(position);
        if KEY_POSITIONS.contains(printed) {
            Some(printed)
        } else if has_key_for(position) {
            None
        } else {
            Some(position)
        }
    }

    /// Returns the position of the key that stands for `symbol` in shortcuts.
    pub fn position_of(&self, symbol: char) -> Option<char> {
        KEY_POSITIONS.chars().find(|&position| self.symbol_at(position) == Some(symbol))
    }

    /// Returns the name to display for the key at `position`.
    pub fn label(&self, position: char) -> String {
        let is_in_font = self.printed(position) < END_OF_FONT;
        let printed = if is_in_font { self.printed(position) } else { position };
        // Keep ß in lower case, because its upper case is two letters: SS.
        if printed.to_uppercase().len() == 1 {
            printed.to_uppercase().collect()
        } else {
            printed.into()
        }
    }

    fn printed(&self, position: char) -> char {
        self.printed.get(&position).copied().unwrap_or(position)
    }
}
