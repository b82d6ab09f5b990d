//! A scrolling grid of equal cells.

use macroquad::math::{Rect, vec2};

use super::Ui;
use crate::input::Nav;

const SCROLL_BAR_WIDTH: f32 = 14.0;
const CELL_GAP: f32 = 8.0;

#[derive(Default)]
pub struct ScrollGrid {
    /// The first row shown.
    pub top: usize,
}

impl ScrollGrid {
    /// Scrolls just far enough to show `row`, given that `visible_rows` rows fit.
    pub fn bring_into_view(&mut self, row: usize, visible_rows: usize) {
        self.top = self.top.clamp((row + 1).saturating_sub(visible_rows), row);
    }

    /// Like [`cells`](Self::cells), but Up and Down scroll. Use it when the cells cannot be
    /// focused.
    pub fn unfocusable_cells(
        &mut self,
        ui: &mut Ui,
        count: usize,
        columns: usize,
        height: f32,
        area: Rect,
    ) -> Vec<(usize, Rect)> {
        match ui.input.menu_nav() {
            Some(Nav::Down) => self.top += 1,
            Some(Nav::Up) => self.top = self.top.saturating_sub(1),
            _ => {}
        }
        self.cells(ui, count, columns, height, area)
    }

    /// Lays out `count` cells, and returns the index and the area of each visible one.
    pub fn cells(
        &mut self,
        ui: &mut Ui,
        count: usize,
        columns: usize,
        height: f32,
        area: Rect,
    ) -> Vec<(usize, Rect)> {
        let rows = count.div_ceil(columns);
        let visible_rows;
        let width;
        if ui.page_scrolls {
            // The whole page scrolls, so the grid does not.
            self.top = 0;
            visible_rows = rows;
            width = area.w + CELL_GAP;
        } else {
            // The 0.01 stops a rounding error from losing a row that fits exactly.
            visible_rows = (area.h / height + 0.01) as usize;
            width = area.w - SCROLL_BAR_WIDTH + CELL_GAP / 2.0;
            let track = Rect { x: area.right() - SCROLL_BAR_WIDTH, w: SCROLL_BAR_WIDTH, ..area };
            // When the pointer is to the left of the grid, the wheel belongs to the widget there.
            let takes_wheel =
                !ui.input.is_over(Rect { x: 0.0, w: area.x - SCROLL_BAR_WIDTH, ..area });
            self.top = ui.scroll_bar(track, self.top, visible_rows, rows, takes_wheel);
        }

        let size = vec2(width / columns as f32, height);
        let mut cells = Vec::new();
        for index in (self.top * columns..count).take(visible_rows * columns) {
            let column = index % columns;
            let row = index / columns - self.top;
            let corner = area.point() + size * vec2(column as f32, row as f32);
            let cell = Rect::new(corner.x, corner.y, size.x - CELL_GAP, size.y - CELL_GAP);
            let is_on_screen = ui.include_in_page(cell);
            if is_on_screen {
                cells.push((index, cell));
            }
        }
        cells
    }
}
