//! Where the field and the figures beside it go, in a window of any shape.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Canvas, View, centred};
use crate::game::units::{FIELD, UNITS_PER_PIXEL};

/// In field pixels.
pub const FIELD_SIZE: Vec2 =
    vec2((FIELD.w / UNITS_PER_PIXEL) as f32, (FIELD.h / UNITS_PER_PIXEL) as f32);

const MARGIN: f32 = 22.0;
const PANEL_WIDTH: f32 = 210.0;
const PANEL_GAP: f32 = 38.0;
/// The heights of the strips above and below the field, in a narrow window.
const STRIPS: (f32, f32) = (72.0, 42.0);
/// The width of a menu that stands beside the field.
const COLUMN: f32 = 400.0;

/// Rectangles are in the units of the page.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub field: Rect,
    /// Field pixels on the screen.
    pub view: View,
    /// The room beside the field, if the window is wide enough.
    pub panel: Option<Rect>,
}

impl Layout {
    /// In the panel.
    pub const TIP_HEIGHT: f32 = 66.0;

    /// Where a tip goes, out of the ball's way: at the foot of the panel, or in the lower strip.
    pub fn tip(&self) -> Rect {
        match self.panel {
            Some(panel) => {
                Rect { y: panel.bottom() - Layout::TIP_HEIGHT, h: Layout::TIP_HEIGHT, ..panel }
            }
            None => Rect::new(
                self.field.center().x - 110.0,
                self.field.bottom() + 3.0,
                400.0,
                STRIPS.1 - 2.0,
            ),
        }
    }

    /// For play: the field as large as it can be, with a side panel or two strips.
    pub fn for_play(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let beside = PANEL_WIDTH + PANEL_GAP;
        let wide = Layout::fitted(
            canvas,
            Rect::new(MARGIN, MARGIN, page.w - 2.0 * MARGIN - beside, page.h - 2.0 * MARGIN),
        );
        let narrow = Layout::fitted(
            canvas,
            Rect::new(MARGIN, STRIPS.0, page.w - 2.0 * MARGIN, page.h - STRIPS.0 - STRIPS.1),
        );
        if wide.field.w < narrow.field.w {
            return narrow;
        }
        // In the very middle, once the panel has room all the same.
        let middle = Layout::fitted(canvas, centred(page.center(), wide.field.size() + 1.0));
        let layout = if middle.field.right() + beside + MARGIN <= page.w { middle } else { wide };
        Layout {
            panel: Some(Rect {
                x: layout.field.right() + PANEL_GAP,
                w: PANEL_WIDTH,
                ..layout.field
            }),
            ..layout
        }
    }

    /// For a menu with the game going on beside or below it. The panel is the menu's.
    pub fn for_menu(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let (menu, rest) = if page.h >= 1000.0 {
            let top = (page.h - 1240.0).max(0.0) / 2.0;
            (
                Rect::new((page.w - COLUMN) / 2.0, top, COLUMN, 600.0),
                Rect::new(60.0, top + 620.0, page.w - 120.0, (page.h - 660.0).min(580.0)),
            )
        } else {
            let left = 32.0 + (page.w - 1140.0).max(0.0) / 2.0;
            let menu = Rect::new(left, (page.h - 600.0) / 2.0, COLUMN, 600.0);
            (
                menu,
                Rect::new(
                    menu.right() + 36.0,
                    40.0,
                    page.w - left - menu.right() - 36.0,
                    page.h - 80.0,
                ),
            )
        };
        Layout { panel: Some(menu), ..Layout::fitted(canvas, rest) }
    }

    /// The largest field that fits in `room`, with a standard brick a whole number of screen pixels.
    pub fn fitted(canvas: &Canvas, room: Rect) -> Layout {
        let page_scale = canvas.page_view().scale;
        let scale = (((room.size() / FIELD_SIZE).min_element() * page_scale * 20.0).floor() / 20.0)
            .max(0.001);
        let origin = (room.center() * page_scale - FIELD_SIZE * scale / 2.0).round();
        let (corner, size) = (origin / page_scale, FIELD_SIZE * scale / page_scale);
        Layout {
            field: Rect::new(corner.x, corner.y, size.x, size.y),
            view: View { origin, scale },
            panel: None,
        }
    }
}
