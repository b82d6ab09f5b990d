//! Computes where each part of the level select screen goes.

use macroquad::math::Rect;

use crate::draw::FormFactor;
use crate::ui::Ui;

const LIST_WIDTH: f32 = 272.0;

/// Returns the number of level cards in a row.
pub fn columns(ui: &Ui) -> usize {
    match ui.canvas.form {
        FormFactor::Portrait => 2,
        FormFactor::Desktop => 3,
        FormFactor::Landscape => 4,
    }
}

/// The area of each part of the screen.
pub struct Areas {
    pub heading: Rect,
    pub search: Rect,
    pub filters: Rect,
    pub sets: Rect,
    pub shuffle: Rect,
    pub favourite: Rect,
    pub edit: Rect,
    /// The Share button, which only a phone has. Other devices use Ctrl+C.
    pub copy: Option<Rect>,
    pub levels: Rect,
}

impl Areas {
    pub fn new(ui: &Ui, content: Rect) -> Areas {
        // Returns the part of a row between two fractions of its width.
        let row_section = |row: Rect, from: f32, to: f32| Rect {
            x: row.x + (row.w + 6.0) * from,
            w: (row.w + 6.0) * (to - from) - 6.0,
            ..row
        };
        if ui.is_phone() {
            let row = |index: f32| Rect {
                y: content.y + 58.0 + 54.0 * index,
                h: ui.touch_height(0.0),
                ..content
            };
            let [favourite, edit, copy] =
                [0.0, 1.0, 2.0].map(|at| row_section(row(0.0), at / 3.0, (at + 1.0) / 3.0));
            return Areas {
                heading: content,
                search: row(0.0),
                filters: row_section(row(1.0), 0.0, 0.72),
                shuffle: row_section(row(1.0), 0.72, 1.0),
                sets: row(2.0),
                favourite,
                edit,
                copy: Some(copy),
                levels: Rect { h: content.h, ..row(1.0) },
            };
        }
        let body = Rect { y: content.y + 60.0, h: content.h - 88.0, ..content };
        let list = Rect { w: LIST_WIDTH, h: 32.0, ..body };
        let levels = Rect { x: body.x + LIST_WIDTH + 14.0, w: body.w - LIST_WIDTH - 14.0, ..body };
        let top = Rect { y: content.y + 6.0, h: 38.0, ..levels };
        let bottom_row = Rect { y: body.bottom() - 40.0, ..list };
        Areas {
            heading: Rect { w: LIST_WIDTH, ..content },
            search: Rect { w: top.w - 146.0, ..top },
            filters: list,
            sets: Rect { y: list.y + 38.0, h: body.h - 82.0, ..list },
            favourite: row_section(bottom_row, 0.0, 0.5),
            shuffle: row_section(bottom_row, 0.5, 1.0),
            edit: Rect { x: top.right() - 138.0, w: 120.0, ..top },
            copy: None,
            levels,
        }
    }
}
