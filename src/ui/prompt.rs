//! Dialogs that ask for a line of text, or for one of a few answers.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Menu, Row, Ui};
use crate::draw::TextStyle;
use crate::input::Nav;
use crate::language::tr;
use crate::level::{MAX_TEXT_CHARS, printable};

/// The state of a dialog after this frame.
pub enum Answer<T> {
    Waiting,
    Cancelled,
    Given(T),
}

/// A dialog that asks for a line of text.
pub struct Prompt {
    pub title: &'static str,
    pub note: String,
    pub text: String,
    /// The answer if nothing is typed.
    pub fallback: String,
}

impl Prompt {
    /// Creates a prompt for a name. The `current` name is the placeholder, and is the answer if
    /// nothing is typed.
    pub fn for_name(title: &'static str, current: impl Into<String>) -> Prompt {
        Prompt { title, note: String::new(), text: String::new(), fallback: current.into() }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer<String> {
        let height = ui.touch_height(38.0);
        let inside =
            draw_dialog(ui, ui.canvas.page().center(), self.title, &self.note, 62.0 + height);
        ui.enter_text_with_pad(
            &mut self.text,
            Rect::new(inside.x, inside.bottom() - 38.0, 215.0, 38.0),
        );
        ui.text_field(
            self.title,
            &mut self.text,
            MAX_TEXT_CHARS,
            &self.fallback,
            Rect { h: ui.touch_height(42.0), ..inside },
        );
        let buttons = Rect::new(inside.right() - 260.0, inside.bottom() - height, 260.0, height);
        let labels = [(tr("Cancel"), "Esc"), (tr("OK"), "Enter")];
        let text = if self.text.is_empty() { &self.fallback } else { &self.text };
        const CANCEL_BUTTON: usize = 0;
        const OK_BUTTON: usize = 1;
        let clicked = ui.buttons(&labels, buttons, |index| index == OK_BUTTON);
        match (clicked, ui.input.nav()) {
            (Some(CANCEL_BUTTON), _) | (_, Some(Nav::Back)) => Answer::Cancelled,
            (Some(_), _) | (_, Some(Nav::Confirm)) => Answer::Given(printable(text)),
            _ => Answer::Waiting,
        }
    }
}

/// A dialog that offers a few answers, and Cancel.
pub struct Question<T> {
    title: String,
    note: String,
    rows: Vec<Row<Option<T>>>,
    menu: Menu,
}

impl<T: Copy> Question<T> {
    pub fn new(title: &str, note: impl Into<String>, answers: &[(T, &str)]) -> Question<T> {
        let cancel = Row::new(None, tr("Cancel")).shortcut("Esc");
        let rows = answers.iter().map(|&(id, label)| Row::new(Some(id), label)).chain([cancel]);
        Question {
            title: title.into(),
            note: note.into(),
            rows: rows.collect(),
            menu: Menu::default(),
        }
    }

    /// Creates a question whose answers destroy something. Cancel has the focus at first, so that
    /// pressing Enter by accident loses nothing.
    pub fn destructive(title: &str, note: impl Into<String>, answers: &[(T, &str)]) -> Question<T> {
        Question { menu: Menu::focused_on(answers.len()), ..Question::new(title, note, answers) }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer<T> {
        self.show_at(ui, ui.canvas.page().center())
    }

    pub fn show_at(&mut self, ui: &mut Ui, centre: Vec2) -> Answer<T> {
        let height = self.menu.height(ui, &self.rows, dialog_width(ui));
        let inside = draw_dialog(ui, centre, &self.title, &self.note, height);
        match self.menu.show(ui, &self.rows, inside) {
            Some((Some(id), _)) => Answer::Given(id),
            None if ui.input.nav() != Some(Nav::Back) => Answer::Waiting,
            _ => Answer::Cancelled,
        }
    }
}

fn dialog_width(ui: &Ui) -> f32 {
    ui.card_width(if ui.is_phone_landscape() { 700.0 } else { 480.0 })
}

/// Draws a card with a title and a note. Returns the free area below them, which is `height` tall.
fn draw_dialog(ui: &mut Ui, centre: Vec2, title: &str, note: &str, height: f32) -> Rect {
    let width = dialog_width(ui);
    let style = ui.muted_style(15.0);
    let note_height = if note.is_empty() {
        0.0
    } else {
        ui.canvas.wrap(note, width, style, 5).len() as f32 * ui.canvas.line_height(style) + 14.0
    };
    let inside = ui.card_at(centre, vec2(width, 44.0 + note_height + height), 26.0);
    ui.canvas.text(title, inside.point() + vec2(0.0, 12.0), TextStyle::bold(26.0).within(width));
    ui.canvas.paragraph(note, Rect { y: inside.y + 40.0, h: note_height, ..inside }, style);
    Rect { y: inside.bottom() - height, h: height, ..inside }
}
