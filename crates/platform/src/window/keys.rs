//! The keys that the game knows, and what each system calls them.

use macroquad::input::KeyCode::{self, *};

use crate::keyboard::KEY_POSITIONS;

/// Each key with its `KeyboardEvent.code` in a browser. The table starts with the keys of
/// [`KEY_POSITIONS`], in the same order.
#[rustfmt::skip]
pub(super) const KEYS: &[(KeyCode, &str)] = &[
    (GraveAccent, "Backquote"), (Key1, "Digit1"), (Key2, "Digit2"), (Key3, "Digit3"), (Key4, "Digit4"),
    (Key5, "Digit5"), (Key6, "Digit6"), (Key7, "Digit7"), (Key8, "Digit8"), (Key9, "Digit9"),
    (Key0, "Digit0"), (Minus, "Minus"), (Equal, "Equal"),

    (Q, "KeyQ"), (W, "KeyW"), (E, "KeyE"), (R, "KeyR"), (T, "KeyT"), (Y, "KeyY"), (U, "KeyU"), (I, "KeyI"),
    (O, "KeyO"), (P, "KeyP"), (LeftBracket, "BracketLeft"), (RightBracket, "BracketRight"),
    (Backslash, "Backslash"),

    (A, "KeyA"), (S, "KeyS"), (D, "KeyD"), (F, "KeyF"), (G, "KeyG"), (H, "KeyH"), (J, "KeyJ"), (K, "KeyK"),
    (L, "KeyL"), (Semicolon, "Semicolon"), (Apostrophe, "Quote"),

    (Z, "KeyZ"), (X, "KeyX"), (C, "KeyC"), (V, "KeyV"), (B, "KeyB"), (N, "KeyN"), (M, "KeyM"),
    (Comma, "Comma"), (Period, "Period"), (Slash, "Slash"),

    (Left, "ArrowLeft"), (Right, "ArrowRight"), (Up, "ArrowUp"), (Down, "ArrowDown"), (Space, "Space"),
    (Enter, "Enter"), (Escape, "Escape"), (Tab, "Tab"), (Backspace, "Backspace"), (Insert, "Insert"),
    (Delete, "Delete"), (Home, "Home"), (End, "End"), (PageUp, "PageUp"), (PageDown, "PageDown"),
    (Pause, "Pause"),

    (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"), (F7, "F7"), (F8, "F8"),
    (F9, "F9"), (F10, "F10"), (F11, "F11"), (F12, "F12"),

    (LeftShift, "ShiftLeft"), (RightShift, "ShiftRight"), (LeftControl, "ControlLeft"),
    (RightControl, "ControlRight"), (LeftAlt, "AltLeft"), (RightAlt, "AltRight"),

    (Kp0, "Numpad0"), (Kp1, "Numpad1"), (Kp2, "Numpad2"), (Kp3, "Numpad3"), (Kp4, "Numpad4"),
    (Kp5, "Numpad5"), (Kp6, "Numpad6"), (Kp7, "Numpad7"), (Kp8, "Numpad8"), (Kp9, "Numpad9"),
    (KpDecimal, "NumpadDecimal"), (KpDivide, "NumpadDivide"), (KpMultiply, "NumpadMultiply"),
    (KpSubtract, "NumpadSubtract"), (KpAdd, "NumpadAdd"), (KpEnter, "NumpadEnter"),
];

/// The PC's scancode for each of [`KEY_POSITIONS`].
#[cfg(not(any(target_os = "macos", target_family = "wasm")))]
const SCANCODES: [u8; KEY_POSITIONS.len()] = [
    41, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 43,
    30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
];

/// A key that the game is using, so that a browser must not act on it too.
///
/// A screen needs to declare only these keys: Tab, F1 to F12, and Ctrl shortcuts other than Ctrl+C
/// and Ctrl+V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsedKey {
    Plain(KeyCode),
    /// Ctrl or Command with this lower-case letter, wherever the layout has it.
    Ctrl(char),
    /// Every key, while the player chooses one to bind.
    Any,
}

pub fn known_keys() -> impl Iterator<Item = KeyCode> {
    KEYS.iter().map(|&(key, _)| key)
}

/// Returns the character that a US keyboard has on a key, or `None` for a key that is the same in
/// every layout.
pub fn character_of(key: KeyCode) -> Option<char> {
    KEY_POSITIONS.chars().nth(known_keys().position(|known| known == key)?)
}

/// Returns the key that has this character on a US keyboard.
pub fn key_of(character: char) -> Option<KeyCode> {
    known_keys().nth(KEY_POSITIONS.find(character)?)
}

#[cfg(not(any(target_os = "macos", target_family = "wasm")))]
pub(super) fn scancode_of(place: char) -> Option<u8> {
    Some(SCANCODES[KEY_POSITIONS.find(place)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_starts_with_the_places_in_order() {
        // miniquad numbers each of these keys by the ASCII code of its upper-case character.
        for place in KEY_POSITIONS.chars() {
            assert_eq!(key_of(place).unwrap() as u32, u32::from(place.to_ascii_uppercase()));
        }
        assert_eq!(character_of(Left), None);
    }
}
