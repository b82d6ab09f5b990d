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
use crate::language::tr;
use crate::ui::Ui;
use crate::voyage::{Clause, Lock};

/// Sets each in lines of its own from the top of `area`, with a price in red.
pub fn say(ui: &mut Ui, clauses: &[Clause], area: Rect, style: TextStyle) {
    let texts = Vec::from_iter(clauses.iter().map(|Clause { text, is_price }| {
        if *is_price { tr!("Price: {0}", text) } else { text.clone() }
    }));
    let style = ui.canvas.fitted(style, |canvas, style| {
        let lines: usize =
            texts.iter().map(|text| canvas.wrap(text, area.w, style, usize::MAX).len()).sum();
        lines as f32 * canvas.line_height(style) + 3.0 * (texts.len() as f32 - 1.0) <= area.h
    });
    let mut area = area;
    for (text, clause) in texts.iter().zip(clauses) {
        let style = if clause.is_price { style.colour(BAD.paler(0.45)) } else { style };
        area.y += 3.0 + ui.canvas.paragraph(text, area, style);
    }
}

/// On one line.
pub fn joined(clauses: &[Clause]) -> String {
    Vec::from_iter(clauses.iter().map(|clause| clause.text.as_str())).join(" ")
}

pub fn lock_text(lock: Lock) -> String {
    match lock {
        Lock::Voyages(count) => tr!("Sail {0} {0:voyage|voyages}", count),
        Lock::Stars(count) => tr!("Win {0} {0:star|stars} in the campaign", count),
    }
}
