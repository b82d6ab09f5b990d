//! The screens of a voyage, from the harbour to its summary.

mod build;
mod choose;
mod harbour;
mod summary;

use macroquad::math::Rect;

pub use build::BuildScreen;
pub use choose::Choose;
pub use harbour::Harbour;
pub use summary::{Summary, track};

use crate::draw::TextStyle;
use crate::draw::colours::BAD;
use crate::ui::Ui;
use crate::voyage::Clause;

/// Sets each in lines of its own from the top of `area`, with a price in red. Returns their height.
pub fn say(ui: &mut Ui, clauses: &[Clause], area: Rect, style: TextStyle) -> f32 {
    clauses.iter().fold(0.0, |height, Clause { text, is_price }| {
        let (text, style) = if *is_price {
            (format!("Price: {}", lowered(text)), style.colour(BAD.paler(0.45)))
        } else {
            (text.clone(), style)
        };
        height
            + 4.0
            + ui.canvas.paragraph(
                &text,
                Rect { y: area.y + height, h: area.h - height, ..area },
                style,
            )
    })
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// On one line.
pub fn joined(clauses: &[Clause]) -> String {
    Vec::from_iter(clauses.iter().map(|clause| clause.text.as_str())).join(" ")
}
