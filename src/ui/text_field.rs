//! A single-line text field.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::Ui;
use crate::draw::{Rgba, TextStyle};
use crate::input::{Device, Nav};
use crate::language::tr;
use crate::level::printable;
use crate::platform::window::{TextField, UsedKey};
use crate::unicode::composed;

impl Ui {
    /// Draws a text field and applies this frame's typing to `text`, up to `max_chars` characters.
    /// `label` names the field for the platform's native text input. `placeholder` is shown while
    /// the text is empty. Returns whether the text changed.
    pub fn text_field(
        &mut self,
        label: &str,
        text: &mut String,
        max_chars: usize,
        placeholder: &str,
        area: Rect,
    ) -> bool {
        self.used_keys.push(UsedKey::Ctrl('u'));
        let before = text.clone();
        match (self.input.typed(), self.input.key(), self.input.shortcut()) {
            (Some(' '), ..) if text.is_empty() => {}
            (Some(typed), ..) => type_into(text, typed),
            (_, Some(KeyCode::Backspace), _) => {
                text.pop();
            }
            (.., Some(KeyCode::Backspace | KeyCode::U)) => text.clear(),
            _ => {
                if let Some(pasted) = self.input.pasted() {
                    text.push_str(&printable(pasted));
                }
            }
        }
        if let Some(entered) = self.input.entered() {
            *text = printable(entered);
        }
        *text = text.chars().take(max_chars).collect();
        self.add_control(area);
        self.text_field = Some(TextField {
            id: self.input.filter.screen(),
            label: label.into(),
            text: text.clone(),
            max_chars,
            area: self.canvas.view.rect_on_screen(area),
        });

        self.canvas.rounded(area, 8.0, Rgba::BLACK.faded(0.4));
        self.canvas.outline(area, 8.0, 1.0, self.canvas.style.accent().faded(0.6));
        let style = TextStyle::bold(17.0);
        let start = vec2(area.x + 12.0, area.center().y);
        // If the text is too long to fit, show its end, where the cursor is.
        let mut suffixes = text.char_indices().map(|(index, _)| &text[index..]);
        let shown = suffixes
            .find(|suffix| self.canvas.measure(suffix, style) <= area.w - 28.0)
            .unwrap_or("");
        let width = self.canvas.text(shown, start, style);
        self.canvas.fill(
            Rect::new(start.x + width + 1.0, start.y - 10.0, 2.0, 20.0),
            self.canvas.style.accent(),
        );
        if text.is_empty() {
            self.canvas.text(
                placeholder,
                start + vec2(8.0, 0.0),
                self.muted_style(16.0).within(area.w - 56.0),
            );
        }
        *text != before
    }

    /// Lets the player enter text with a pad, as on an arcade machine, and draws the controls in
    /// the `hint` area. Call this before [`text_field`](Self::text_field).
    pub fn enter_text_with_pad(&mut self, text: &mut String, hint: Rect) {
        if self.input.device != Device::Pad {
            return;
        }
        edit_with_directions(text, self.input.nav());
        self.hints(&[("↑ ↓", tr("Letter")), ("← →", tr("Erase, add"))], hint);
    }
}

/// Up and down change the last letter, right adds one and left erases it.
fn edit_with_directions(text: &mut String, nav: Option<Nav>) {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. ";
    let offset = match nav {
        Some(Nav::Up) => ALPHABET.len() - 1,
        Some(Nav::Down) => 1,
        Some(Nav::Right) => 0,
        Some(Nav::Left) => {
            text.pop();
            return;
        }
        _ => return,
    };
    let last = if offset == 0 { None } else { text.pop() };
    let last_index = last.and_then(|last| {
        ALPHABET.iter().position(|&known| last.eq_ignore_ascii_case(&known.into()))
    });
    let index = last_index.map_or(0, |index| (index + offset) % ALPHABET.len());
    let letter = char::from(ALPHABET[index]);
    // Use a capital letter only at the start of a word.
    text.push(if text.ends_with(char::is_alphabetic) {
        letter.to_ascii_lowercase()
    } else {
        letter
    });
}

/// Appends a character. If the text ends with an accent that the character can take, the two are
/// combined, because X11 delivers a dead key as a separate character.
fn type_into(text: &mut String, typed: char) {
    const ACCENTS: [(char, char); 8] = [
        ('´', '\u{301}'),
        ('`', '\u{300}'),
        ('^', '\u{302}'),
        ('¨', '\u{308}'),
        ('~', '\u{303}'),
        ('¸', '\u{327}'),
        ('ˇ', '\u{30c}'),
        ('˚', '\u{30a}'),
    ];
    let accent = ACCENTS.into_iter().find(|&(mark, _)| text.ends_with(mark));
    let accented =
        accent.and_then(|(_, accent)| composed(&format!("{typed}{accent}")).parse::<char>().ok());
    match accented {
        Some(accented) => {
            text.pop();
            text.push(accented);
        }
        None => text.push(typed),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_accent_joins_the_letter_after_it() {
        let mut text = String::new();
        for typed in "Cr`eme br^ul´ee ~/x é".chars() {
            super::type_into(&mut text, typed);
        }
        assert_eq!(text, "Crème brûlée ~/x é");
    }
}
