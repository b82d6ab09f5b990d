//! Things in rows and columns, which scroll by the wheel and by up and down.

use macroquad::math::{Rect, vec2};

use super::Ui;
use crate::input::Nav;

#[derive(Default)]
pub struct Grid {
    /// The first row shown.
    top: usize,
}

impl Grid {
    /// The index and the place of each of `count` things that is in view.
    pub fn places(
        &mut self,
        ui: &mut Ui,
        count: usize,
        columns: usize,
        height: f32,
        area: Rect,
    ) -> Vec<(usize, Rect)> {
        let (size, shown, nav) = (
            vec2((area.w - 14.0) / columns as f32, height),
            (area.h / height) as usize,
            ui.input.menu_nav(),
        );
        let top = (self.top + usize::from(nav == Some(Nav::Down)))
            .saturating_sub(usize::from(nav == Some(Nav::Up)));
        self.top = ui.scroll_bar(
            Rect { x: area.right() - 14.0, w: 14.0, ..area },
            top,
            shown,
            count.div_ceil(columns),
            true,
        );
        let place = |index: usize| {
            let corner = area.point()
                + size * vec2((index % columns) as f32, (index / columns - self.top) as f32);
            (index, Rect::new(corner.x, corner.y, size.x - 12.0, size.y - 6.0))
        };
        (self.top * columns..count).take(shown * columns).map(place).collect()
    }
}
