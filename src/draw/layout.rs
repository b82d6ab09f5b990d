//! Where the field and the figures beside it go, in a window of any shape.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Canvas, Form, View, centred, grown};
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
/// On a phone: the least height of the room above the field, and the least width of that beside it.
const UPPER_WING: f32 = 128.0;
const SIDE_WING: f32 = 190.0;
const PHONE_MARGIN: f32 = 10.0;

/// Rectangles are in the units of the page.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub field: Rect,
    /// Field pixels on the screen.
    pub view: View,
    /// The room beside the field, if the window is wide enough.
    pub panel: Option<Rect>,
    /// On a phone, in place of that: the room above and below the field, or left and right of it.
    pub wings: Option<[Rect; 2]>,
}

impl Layout {
    /// The room for the buttons that a touch screen has in play.
    pub const BUTTONS: Vec2 = vec2(104.0, 48.0);
    /// Of the line under an upright phone's field, which has no room for it within.
    pub const HINT_HEIGHT: f32 = 32.0;
    /// In the panel.
    pub const TIP_HEIGHT: f32 = 66.0;

    /// Top right, but on a touch screen that is no phone's, where the figures are there, bottom left.
    pub fn buttons(&self, page: Rect) -> Rect {
        let corner = match self.wings {
            Some([_, second]) => vec2(second.right() - Layout::BUTTONS.x, PHONE_MARGIN),
            None => vec2(PHONE_MARGIN, page.h - Layout::BUTTONS.y - PHONE_MARGIN),
        };
        Rect::new(corner.x, corner.y, Layout::BUTTONS.x, Layout::BUTTONS.y)
    }

    /// Where a tip goes, out of the ball's way: at the foot of the panel, or in the lower strip.
    pub fn tip(&self) -> Rect {
        match self.panel.or(self.wings.map(|[_, second]| second)) {
            // Its words take more lines.
            Some(wing) if wing.w < PANEL_WIDTH => {
                Rect { y: wing.bottom() - 120.0, h: 96.0, ..wing }
            }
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
        if canvas.form != Form::Desk {
            return Layout::for_phone(canvas);
        }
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

    /// A thumb steers from the wings, where it hides nothing of the field.
    fn for_phone(canvas: &Canvas) -> Layout {
        let page = grown(canvas.page(), -PHONE_MARGIN);
        let (layout, wings) = if canvas.form == Form::Upright {
            let height = page.w * FIELD_SIZE.y / FIELD_SIZE.x;
            let above = (0.3 * (page.h - height)).max(UPPER_WING);
            let layout =
                Layout::fitted(canvas, Rect { y: page.y + above + 16.0, h: height, ..page });
            let below = layout.field.bottom() + Layout::HINT_HEIGHT + 8.0;
            (
                layout,
                [Rect { h: above, ..page }, Rect { y: below, h: page.bottom() - below, ..page }],
            )
        } else {
            let room = Rect::new(
                SIDE_WING,
                page.y + 10.0,
                canvas.page().w - 2.0 * SIDE_WING,
                page.h - 4.0,
            );
            let layout = Layout::fitted(canvas, room);
            let w = (layout.field.x - 3.0 * PHONE_MARGIN).min(PANEL_WIDTH);
            (
                layout,
                [
                    layout.field.x - 2.0 * PHONE_MARGIN - w,
                    layout.field.right() + 2.0 * PHONE_MARGIN,
                ]
                .map(|x| Rect { x, w, ..page }),
            )
        };
        Layout { wings: Some(wings), ..layout }
    }

    /// For a menu with the game going on beside or below it. The panel is the menu's.
    pub fn for_menu(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let (menu, rest) = if canvas.form == Form::Upright {
            // The game is not shown.
            (Rect { x: page.center().x - COLUMN / 2.0 + 8.0, w: COLUMN - 16.0, ..page }, page)
        } else if canvas.form == Form::Sideways {
            (
                Rect { x: 16.0, w: COLUMN, ..page },
                grown(Rect { x: COLUMN + 24.0, w: page.w - COLUMN - 24.0, ..page }, -20.0),
            )
        } else if page.h >= 1000.0 {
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
            view: View { origin: origin + canvas.page_view().origin, scale },
            panel: None,
            wings: None,
        }
    }
}
