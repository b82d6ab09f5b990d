//! Positions the field and the HUD in a window of any shape.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Canvas, FormFactor, View, centred, grown};
use crate::game::units::{FIELD, UNITS_PER_PIXEL};

/// The field's size in field pixels.
pub const FIELD_SIZE: Vec2 =
    vec2((FIELD.w / UNITS_PER_PIXEL) as f32, (FIELD.h / UNITS_PER_PIXEL) as f32);

const MARGIN: f32 = 22.0;
const PANEL_WIDTH: f32 = 210.0;
const PANEL_GAP: f32 = 38.0;
/// The heights of the strips above and below the field, in a narrow window.
const STRIP_HEIGHTS: (f32, f32) = (72.0, 42.0);
/// The width of a menu that is shown beside the field.
const MENU_WIDTH: f32 = 400.0;
/// The minimum height of the area above the field, on a phone held upright.
const MIN_UPPER_AREA_HEIGHT: f32 = 128.0;
/// The minimum width on each side of the field, on a phone held sideways.
const MIN_SIDE_AREA_WIDTH: f32 = 190.0;
const PHONE_MARGIN: f32 = 10.0;

/// The areas of the window. Rectangles are in page units.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub field: Rect,
    /// Converts field pixels to screen pixels.
    pub view: View,
    /// The area beside the field, if the window is wide enough.
    pub panel: Option<Rect>,
    /// On a phone, these replace the panel. They are above and below the field, or left and right
    /// of it.
    pub phone_areas: Option<[Rect; 2]>,
}

impl Layout {
    /// The space for the buttons that a touch screen shows during play.
    pub const TOUCH_BUTTONS_SIZE: Vec2 = vec2(104.0, 48.0);
    /// The height of the hint line under the field on an upright phone, where it does not fit
    /// inside the field.
    pub const HINT_HEIGHT: f32 = 32.0;
    /// The height of a tip in the panel.
    pub const TIP_HEIGHT: f32 = 66.0;

    /// Returns the area for the touch buttons. It is at the top right on a phone. Larger touch
    /// screens have the HUD there, so their buttons are at the bottom left.
    pub fn buttons(&self, page: Rect) -> Rect {
        let corner = match self.phone_areas {
            Some([_, second]) => vec2(second.right() - Layout::TOUCH_BUTTONS_SIZE.x, PHONE_MARGIN),
            None => vec2(PHONE_MARGIN, page.h - Layout::TOUCH_BUTTONS_SIZE.y - PHONE_MARGIN),
        };
        Rect::new(corner.x, corner.y, Layout::TOUCH_BUTTONS_SIZE.x, Layout::TOUCH_BUTTONS_SIZE.y)
    }

    /// Returns the area for a tip, away from the ball: at the bottom of the panel, or in the lower
    /// strip.
    pub fn tip(&self) -> Rect {
        match self.panel.or(self.phone_areas.map(|[_, second]| second)) {
            // In a narrow area, the text needs more lines.
            Some(area) if area.w < PANEL_WIDTH => {
                Rect { y: area.bottom() - 120.0, h: 96.0, ..area }
            }
            Some(panel) => {
                Rect { y: panel.bottom() - Layout::TIP_HEIGHT, h: Layout::TIP_HEIGHT, ..panel }
            }
            None => Rect::new(
                self.field.center().x - 110.0,
                self.field.bottom() + 3.0,
                400.0,
                STRIP_HEIGHTS.1 - 2.0,
            ),
        }
    }

    /// Returns the layout for play: the largest possible field, with a side panel or two strips.
    pub fn for_play(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        if canvas.form != FormFactor::Desktop {
            return Layout::for_phone(canvas);
        }
        let beside = PANEL_WIDTH + PANEL_GAP;
        let wide = Layout::fitted(
            canvas,
            Rect::new(MARGIN, MARGIN, page.w - 2.0 * MARGIN - beside, page.h - 2.0 * MARGIN),
        );
        let narrow = Layout::fitted(
            canvas,
            Rect::new(
                MARGIN,
                STRIP_HEIGHTS.0,
                page.w - 2.0 * MARGIN,
                page.h - STRIP_HEIGHTS.0 - STRIP_HEIGHTS.1,
            ),
        );
        if wide.field.w < narrow.field.w {
            return narrow;
        }
        // Centre the field in the window if that still leaves space for the panel.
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

    /// Returns the layout for a phone. The player steers from the areas outside the field, so that
    /// their thumb does not hide it.
    fn for_phone(canvas: &Canvas) -> Layout {
        let page = grown(canvas.page(), -PHONE_MARGIN);
        let (layout, phone_areas) = if canvas.form == FormFactor::Portrait {
            let height = page.w * FIELD_SIZE.y / FIELD_SIZE.x;
            let above = (0.3 * (page.h - height)).max(MIN_UPPER_AREA_HEIGHT);
            let layout =
                Layout::fitted(canvas, Rect { y: page.y + above + 16.0, h: height, ..page });
            let below = layout.field.bottom() + Layout::HINT_HEIGHT + 8.0;
            (
                layout,
                [Rect { h: above, ..page }, Rect { y: below, h: page.bottom() - below, ..page }],
            )
        } else {
            let room = Rect::new(
                MIN_SIDE_AREA_WIDTH,
                page.y + 10.0,
                canvas.page().w - 2.0 * MIN_SIDE_AREA_WIDTH,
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
        Layout { phone_areas: Some(phone_areas), ..layout }
    }

    /// Returns the layout for a menu with the game running beside or below it. The menu goes in
    /// `panel`.
    pub fn for_menu(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let (menu, rest) = if canvas.form == FormFactor::Portrait {
            // The game is not shown.
            (
                Rect { x: page.center().x - MENU_WIDTH / 2.0 + 8.0, w: MENU_WIDTH - 16.0, ..page },
                page,
            )
        } else if canvas.form == FormFactor::Landscape {
            (
                Rect { x: 16.0, w: MENU_WIDTH, ..page },
                grown(Rect { x: MENU_WIDTH + 24.0, w: page.w - MENU_WIDTH - 24.0, ..page }, -20.0),
            )
        } else if page.h >= 1000.0 {
            let top = (page.h - 1240.0).max(0.0) / 2.0;
            (
                Rect::new((page.w - MENU_WIDTH) / 2.0, top, MENU_WIDTH, 600.0),
                Rect::new(60.0, top + 620.0, page.w - 120.0, (page.h - 660.0).min(580.0)),
            )
        } else {
            let left = 32.0 + (page.w - 1140.0).max(0.0) / 2.0;
            let menu = Rect::new(left, (page.h - 600.0) / 2.0, MENU_WIDTH, 600.0);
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

    /// Returns the largest field that fits in `room` and makes a standard brick a whole number of
    /// screen pixels.
    pub fn fitted(canvas: &Canvas, room: Rect) -> Layout {
        let page_scale = canvas.page_view().scale;
        let scale = (((room.size() / FIELD_SIZE).min_element() * page_scale * 20.0).floor() / 20.0)
            .max(0.001);
        let origin = (room.center() * page_scale - FIELD_SIZE * scale / 2.0).round();
        let corner = origin / page_scale;
        let size = FIELD_SIZE * scale / page_scale;
        Layout {
            field: Rect::new(corner.x, corner.y, size.x, size.y),
            view: View { origin: origin + canvas.page_view().origin, scale },
            panel: None,
            phone_areas: None,
        }
    }
}
