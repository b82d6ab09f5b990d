//! A line of text to type in.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::Ui;
use crate::draw::{Rgba, TextStyle};
use crate::input::{Device, Nav};
use crate::language::tr;
use crate::level::printable;
use crate::platform::unicode::composed;
use crate::platform::window::{Errand, UsedKey};

impl Ui {
    /// A line of text that takes the frame's typing. Tells whether that changed it.
    pub fn text_field(&mut self, text: &mut String, most: usize, empty: &str, area: Rect) -> bool {
        self.is_typing = true;
        self.used_keys.push(UsedKey::Ctrl('u'));
        let before = text.clone();
        match (self.input.typed(), self.input.key(), self.input.shortcut()) {
            (Some(' '), ..) if text.is_empty() => {}
            (Some(typed), ..) => type_into(text, typed),
            (_, Some(KeyCode::Backspace), _) => _ = text.pop(),
            (.., Some(KeyCode::Backspace | KeyCode::U)) => text.clear(),
            _ => text.extend(self.input.pasted().map(printable)),
        }
        if let Some(entered) = self.input.entered() {
            *text = printable(entered);
        } else if self.input.device == Device::Touch && self.input.clicked(area) {
            self.ask(Errand::Edit(text.clone()));
        }
        *text = text.chars().take(most).collect();

        self.canvas.rounded(area, 8.0, Rgba::BLACK.faded(0.4));
        self.canvas.outline(area, 8.0, 1.0, self.canvas.look.accent().faded(0.6));
        let (style, start) = (TextStyle::bold(17.0), vec2(area.x + 12.0, area.center().y));
        // Long text shows its end, where the typing is.
        let mut tails = text.char_indices().map(|(index, _)| &text[index..]);
        let shown =
            tails.find(|tail| self.canvas.measure(tail, style) <= area.w - 28.0).unwrap_or("");
        let width = self.canvas.text(shown, start, style);
        self.canvas.fill(
            Rect::new(start.x + width + 1.0, start.y - 10.0, 2.0, 20.0),
            self.canvas.look.accent(),
        );
        if text.is_empty() {
            self.canvas.text(
                empty,
                start + vec2(8.0, 0.0),
                self.quiet_style(16.0).within(area.w - 56.0),
            );
        }
        *text != before
    }

    /// Spells with a pad, as on an arcade machine, and says how along `hint`. Call it before `text_field`.
    pub fn spell_with_pad(&mut self, text: &mut String, hint: Rect) {
        if self.input.device != Device::Pad {
            return;
        }
        spell(text, self.input.nav());
        self.hints(&[("↑ ↓", tr("Letter")), ("← →", tr("Erase, add"))], hint);
    }
}

/// Up and down change the last letter, right adds one and left erases it.
fn spell(text: &mut String, nav: Option<Nav>) {
    const WHEEL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. ";
    let turn = match nav {
        Some(Nav::Up) => WHEEL.len() - 1,
        Some(Nav::Down) => 1,
        Some(Nav::Right) => 0,
        Some(Nav::Left) => {
            text.pop();
            return;
        }
        _ => return,
    };
    let last = if turn == 0 { None } else { text.pop() };
    let place = last
        .and_then(|last| WHEEL.iter().position(|&known| last.eq_ignore_ascii_case(&known.into())));
    let letter = char::from(WHEEL[place.map_or(0, |place| (place + turn) % WHEEL.len())]);
    // A capital only at the start of a word.
    text.push(if text.ends_with(char::is_alphabetic) {
        letter.to_ascii_lowercase()
    } else {
        letter
    });
}

/// Adds a character. An accent typed just before a letter that can take it joins that letter,
/// which is how a dead key comes to us on X11.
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
    match accent.and_then(|(_, accent)| composed(&format!("{typed}{accent}")).parse::<char>().ok())
    {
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
        "Cr`eme br^ul´ee ~/x é".chars().for_each(|typed| super::type_into(&mut text, typed));
        assert_eq!(text, "Crème brûlée ~/x é");
    }
}
