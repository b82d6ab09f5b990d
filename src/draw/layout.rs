//! Positions the field and the HUD in a window of any shape.

use macroquad::math::{Rect, Vec2, vec2};

use super::hud::panel_frame;
use super::{Canvas, FormFactor, View, centred, grown};
use crate::game::units::{FIELD, UNITS_PER_PIXEL};

/// The field's size in field pixels.
pub const FIELD_SIZE: Vec2 =
    vec2((FIELD.w / UNITS_PER_PIXEL) as f32, (FIELD.h / UNITS_PER_PIXEL) as f32);

const MARGIN: f32 = 22.0;
const PANEL_WIDTH: f32 = 210.0;
const PANEL_GAP: f32 = 38.0;
/// The heights of the strips above and below the field, in a narrow window.
const STRIP_HEIGHTS: (f32, f32) = (72.0, 40.0);
/// The height of the hint line under the field. An upright phone's may need two lines of text.
const HINT_HEIGHT: f32 = 26.0;
const PORTRAIT_HINT_HEIGHT: f32 = 32.0;
/// The space above and below the field in a wide window, for the health bar and the hint line.
const WIDE_MARGINS: (f32, f32) = (21.0, HINT_HEIGHT + 3.0);
/// The width of a menu that is shown beside the field.
const MENU_WIDTH: f32 = 400.0;
/// The minimum height of the area above the field, on a phone held upright.
const MIN_UPPER_AREA_HEIGHT: f32 = 128.0;
/// The minimum width on each side of the field, on a phone held sideways.
const MIN_SIDE_AREA_WIDTH: f32 = 140.0;
/// The minimum height of the area below the field, on a phone held upright.
const MIN_LOWER_AREA_HEIGHT: f32 = 100.0;
/// On a phone, only this much is left for the walls and for the bar above the field.
const PHONE_WALL_WIDTH: f32 = 2.0;
const HEALTH_BAR_HEIGHT: f32 = 19.0;
const STRIKE_BUTTON_SIZE: Vec2 = vec2(104.0, 52.0);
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
    /// The area that is kept clear for a replay's controls.
    pub controls: Rect,
}

impl Layout {
    /// The space for the buttons that a touch screen shows during play.
    pub const TOUCH_BUTTONS_SIZE: Vec2 = vec2(104.0, 48.0);
    /// The height of a tip in the panel.
    pub const TIP_HEIGHT: f32 = 66.0;
    /// The height of a tip on a phone held sideways, where the text needs more lines.
    pub const NARROW_TIP_HEIGHT: f32 = 120.0;
    /// The height of the row of Strike buttons, at the bottom of an upright phone.
    pub const STRIKE_ROW_HEIGHT: f32 = STRIKE_BUTTON_SIZE.y;

    /// Returns the line below the field for hints and lessons, where they cannot cover the ball or
    /// the paddle. A phone held sideways has no room for one, and uses the area for tips instead.
    pub fn hint_line(&self) -> Option<Rect> {
        let (gap, h) = match self.phone_areas {
            None => (3.0, HINT_HEIGHT),
            Some([first, _]) if first.w > first.h => (4.0, PORTRAIT_HINT_HEIGHT),
            Some(_) => return None,
        };
        Some(Rect { y: self.field.bottom() + gap, h, ..self.field })
    }

    /// Returns the top of the strip below the field, in a narrow window.
    pub(super) fn lower_strip_top(&self) -> f32 {
        self.field.bottom() + HINT_HEIGHT
    }

    /// Returns the area for the touch buttons. It is at the top right on a phone. Larger touch
    /// screens have the HUD there, so their buttons are at the bottom left.
    pub fn buttons(&self, page: Rect) -> Rect {
        let corner = match self.phone_areas {
            Some([_, second]) => vec2(second.right() - Layout::TOUCH_BUTTONS_SIZE.x, PHONE_MARGIN),
            None => vec2(PHONE_MARGIN, page.h - Layout::TOUCH_BUTTONS_SIZE.y - PHONE_MARGIN),
        };
        Rect::new(corner.x, corner.y, Layout::TOUCH_BUTTONS_SIZE.x, Layout::TOUCH_BUTTONS_SIZE.y)
    }

    /// Returns the area for the Strike button of the player at `seat`, on a touch screen.
    pub fn strike_button(&self, page: Rect, seat: usize, is_versus: bool) -> Rect {
        let size = STRIKE_BUTTON_SIZE;
        let bottom = page.h - size.y - PHONE_MARGIN;
        let left = self.phone_areas.map_or(PHONE_MARGIN, |[first, _]| first.x);
        let right =
            self.phone_areas.map_or(page.w - PHONE_MARGIN, |[_, second]| second.right()) - size.x;
        let corner = match (self.phone_areas, is_versus, seat) {
            // In a match, each button is next to its player's score.
            (Some([above, _]), true, 1) if above.w > above.h => {
                vec2(right, above.bottom() - size.y)
            }
            (Some([above, _]), true, _) if above.w > above.h => vec2(right, bottom),
            (Some(_), true, 1) => vec2(left, page.center().y - size.y / 2.0),
            (Some(_), true, _) => vec2(right, 2.0 * PHONE_MARGIN + Layout::TOUCH_BUTTONS_SIZE.y),
            (Some(_), false, 0) => vec2(left, bottom),
            (None, _, 0) => vec2(left, bottom - size.y - PHONE_MARGIN),
            _ => vec2(right, bottom),
        };
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// Returns the side panel together with its frame.
    pub fn framed_panel(&self) -> Option<Rect> {
        self.panel.map(|panel| grown(panel, panel_frame::PADDING))
    }

    /// Returns the area for a tip or a notice, away from the ball: at the bottom of the panel, or in
    /// the lower strip.
    pub fn tip(&self) -> Rect {
        match self.panel.or(self.phone_areas.map(|[_, second]| second)) {
            Some(area) if self.hint_line().is_none() => Rect {
                y: area.bottom() - Layout::NARROW_TIP_HEIGHT,
                h: Layout::NARROW_TIP_HEIGHT,
                ..area
            },
            Some(panel) => {
                let is_below_field = panel.y > self.field.bottom();
                let indent = if is_below_field { STRIKE_BUTTON_SIZE.x + PHONE_MARGIN } else { 0.0 };
                let y = panel.bottom() - Layout::TIP_HEIGHT;
                Rect::new(panel.x + indent, y, panel.w - indent, Layout::TIP_HEIGHT)
            }
            None => Rect::new(
                self.field.center().x - 110.0,
                self.lower_strip_top(),
                500.0,
                STRIP_HEIGHTS.1,
            ),
        }
    }

    /// Returns the layout for play: the largest possible field, with a side panel or two strips.
    pub fn for_play(canvas: &Canvas) -> Layout {
        Layout::for_play_in(canvas, canvas.page())
    }

    /// Returns the layout for a replay, whose controls are below everything else, or at the right
    /// on a phone held sideways.
    pub fn for_replay(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let (rest, controls) = if canvas.form == FormFactor::Landscape {
            let w = 170.0;
            (Rect { w: page.w - w, ..page }, Rect { x: page.w - w, w, ..page })
        } else {
            let h = if canvas.form == FormFactor::Portrait { 166.0 } else { 68.0 };
            (Rect { h: page.h - h, ..page }, Rect { y: page.h - h, h, ..page })
        };
        Layout { controls: grown(controls, -8.0), ..Layout::for_play_in(canvas, rest) }
    }

    /// `page` starts at the window's top left corner.
    fn for_play_in(canvas: &Canvas, page: Rect) -> Layout {
        if canvas.form != FormFactor::Desktop {
            return Layout::for_phone(canvas, page);
        }
        let beside = PANEL_WIDTH + PANEL_GAP;
        let wide = Layout::largest_within(
            canvas,
            Rect::new(
                MARGIN,
                WIDE_MARGINS.0,
                page.w - 2.0 * MARGIN - beside,
                page.h - WIDE_MARGINS.0 - WIDE_MARGINS.1,
            ),
        );
        let narrow = Layout::largest_within(
            canvas,
            Rect::new(
                MARGIN,
                STRIP_HEIGHTS.0,
                page.w - 2.0 * MARGIN,
                page.h - STRIP_HEIGHTS.0 - HINT_HEIGHT - STRIP_HEIGHTS.1,
            ),
        );
        if wide.field.w < narrow.field.w {
            return narrow;
        }
        // Centre the field in the window if that still leaves space for the panel.
        let centre = vec2(page.center().x, wide.field.center().y);
        let middle = Layout::largest_within(canvas, centred(centre, wide.field.size() + 1.0));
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
    fn for_phone(canvas: &Canvas, whole: Rect) -> Layout {
        let page = grown(whole, -PHONE_MARGIN);
        let (layout, phone_areas) = if canvas.form == FormFactor::Portrait {
            let width = whole.w - 2.0 * PHONE_WALL_WIDTH;
            let max_height =
                page.h - MIN_UPPER_AREA_HEIGHT - HEALTH_BAR_HEIGHT - MIN_LOWER_AREA_HEIGHT;
            let height = (width * FIELD_SIZE.y / FIELD_SIZE.x).min(max_height);
            let above = (0.3 * (page.h - height)).max(MIN_UPPER_AREA_HEIGHT);
            let top = page.y + above + HEALTH_BAR_HEIGHT;
            let layout =
                Layout::largest_within(canvas, Rect::new(PHONE_WALL_WIDTH, top, width, height));
            let below = layout.field.bottom() + PORTRAIT_HINT_HEIGHT + 8.0;
            (
                layout,
                [Rect { h: above, ..page }, Rect { y: below, h: page.bottom() - below, ..page }],
            )
        } else {
            let room = Rect::new(
                MIN_SIDE_AREA_WIDTH,
                HEALTH_BAR_HEIGHT,
                whole.w - 2.0 * MIN_SIDE_AREA_WIDTH,
                whole.h - HEALTH_BAR_HEIGHT,
            );
            let layout = Layout::largest_within(canvas, room);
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
    /// `panel`. A phone has no room for the game.
    pub fn for_menu(canvas: &Canvas) -> Layout {
        let page = canvas.page();
        let (menu, rest) = if canvas.form == FormFactor::Portrait {
            (
                Rect { x: page.center().x - MENU_WIDTH / 2.0 + 8.0, w: MENU_WIDTH - 16.0, ..page },
                page,
            )
        } else if canvas.form == FormFactor::Landscape {
            (Rect { x: 16.0, w: page.w - 32.0, ..page }, page)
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
        Layout { panel: Some(menu), ..Layout::largest_within(canvas, rest) }
    }

    /// Returns the largest field that fits in `room`. On a desktop, the scale is rounded down so that
    /// a standard brick is a whole number of pixels. A phone is too small to give up that space.
    pub fn largest_within(canvas: &Canvas, room: Rect) -> Layout {
        let page_scale = canvas.page_view().scale;
        let largest = (room.size() / FIELD_SIZE).min_element() * page_scale;
        let scale = match canvas.form {
            FormFactor::Desktop => (largest * 20.0).floor() / 20.0,
            FormFactor::Portrait | FormFactor::Landscape => largest,
        };
        let scale = scale.max(0.001);
        let origin = (room.center() * page_scale - FIELD_SIZE * scale / 2.0).round();
        let corner = origin / page_scale;
        let size = FIELD_SIZE * scale / page_scale;
        Layout {
            field: Rect::new(corner.x, corner.y, size.x, size.y),
            view: View { origin: origin + canvas.page_view().origin, scale },
            panel: None,
            phone_areas: None,
            controls: Rect::default(),
        }
    }
}
