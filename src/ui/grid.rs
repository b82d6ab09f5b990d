//! Things in rows and columns, which scroll.

use macroquad::math::{Rect, vec2};

use super::Ui;
use crate::input::Nav;

const BAR: f32 = 14.0;
const GAP: f32 = 8.0;

#[derive(Default)]
pub struct Grid {
    /// The first row shown.
    pub top: usize,
}

impl Grid {
    /// `shown` rows fit.
    pub fn bring_into_view(&mut self, row: usize, shown: usize) {
        self.top = self.top.clamp((row + 1).saturating_sub(shown), row);
    }

    /// As [`cells`](Self::cells), for things that take no focus, so that up and down scroll.
    pub fn places(
        &mut self,
        ui: &mut Ui,
        count: usize,
        columns: usize,
        height: f32,
        area: Rect,
    ) -> Vec<(usize, Rect)> {
        let nav = ui.input.menu_nav();
        self.top = (self.top + usize::from(nav == Some(Nav::Down)))
            .saturating_sub(usize::from(nav == Some(Nav::Up)));
        self.cells(ui, count, columns, height, area)
    }

    /// The index and the place of each of `count` things that is in view.
    pub fn cells(
        &mut self,
        ui: &mut Ui,
        count: usize,
        columns: usize,
        height: f32,
        area: Rect,
    ) -> Vec<(usize, Rect)> {
        let (shown, width) = if ui.is_phone() {
            self.top = 0;
            (count.div_ceil(columns), area.w + GAP)
        } else {
            let (shown, track) =
                ((area.h / height + 0.01) as usize, Rect { x: area.right() - BAR, w: BAR, ..area });
            // What is to its left has the wheel there.
            let takes_wheel = !ui.input.is_over(Rect { x: 0.0, w: area.x - BAR, ..area });
            self.top = ui.scroll_bar(track, self.top, shown, count.div_ceil(columns), takes_wheel);
            (shown, area.w - BAR + GAP / 2.0)
        };
        let size = vec2(width / columns as f32, height);
        let place = |index: usize| {
            let corner = area.point()
                + size * vec2((index % columns) as f32, (index / columns - self.top) as f32);
            (index, Rect::new(corner.x, corner.y, size.x - GAP, size.y - GAP))
        };
        let places = (self.top * columns..count).take(shown * columns).map(place);
        places.filter(|&(_, place)| ui.reach(place)).collect()
    }
}
