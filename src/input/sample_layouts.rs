//! Real keyboard layouts, for tests.

use crate::platform::keyboard::{KEY_POSITIONS, KeyboardLayout};

/// Builds a layout from the character on each key, in the order of `KEY_POSITIONS`.
fn layout(rows: &str) -> KeyboardLayout {
    assert_eq!(rows.chars().count(), KEY_POSITIONS.len());
    KeyboardLayout::new(|place| rows.chars().nth(KEY_POSITIONS.find(place)?))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_has_one_key_in_every_layout() {
        for layout in [french(), german(), dvorak(), russian()] {
            for symbol in ('a'..='z').chain([',', '.']) {
                let places =
                    KEY_POSITIONS.chars().filter(|&place| layout.symbol_at(place) == Some(symbol));
                assert_eq!(places.count(), 1, "{symbol} in {layout:?}");
            }
        }
    }

    #[test]
    fn shortcuts_follow_the_letter_or_the_position_if_the_layout_is_not_latin() {
        let layouts = [french(), german(), dvorak(), russian()];
        assert_eq!(
            layouts.each_ref().map(|layout| layout.position_of('z').unwrap()),
            ['w', 'y', '/', 'z']
        );
        assert_eq!(layouts.each_ref().map(|layout| layout.label('a')), ["Q", "A", "A", "Ф"]);
        assert_eq!(german().label('-'), "ß");
    }
}
