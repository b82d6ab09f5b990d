//! The area that a screen is laid out in. On a phone the whole page scrolls, so individual widgets
//! do not have to.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::{FormFactor, centred};
use crate::input::TouchZone;

/// The minimum height of a touch target, in page units.
pub const MIN_TOUCH_HEIGHT: f32 = 48.0;
/// The maximum size of the content area of a full-width screen.
const MAX_CONTENT_SIZE: Vec2 = vec2(1040.0, 900.0);
/// The height of the content area in the smallest window. A phone's scrolling page uses it too.
const MIN_CONTENT_HEIGHT: f32 = 572.0;
pub(super) const MARGIN: f32 = 12.0;

impl Ui {
    pub fn is_phone(&self) -> bool {
        self.canvas.form != FormFactor::Desktop
    }

    /// Returns whether this is a phone in portrait, which has room for only one column.
    pub fn is_phone_portrait(&self) -> bool {
        self.canvas.form == FormFactor::Portrait
    }

    /// Returns whether this is a phone in landscape, whose page is wide but very short.
    pub fn is_phone_landscape(&self) -> bool {
        self.canvas.form == FormFactor::Landscape
    }

    /// Returns `height`, increased on a phone to the minimum height of a touch target.
    pub fn touch_height(&self, height: f32) -> f32 {
        if self.is_phone() { height.max(MIN_TOUCH_HEIGHT) } else { height }
    }

    /// Returns the area in which a full-width screen lays out its content.
    pub fn content_area(&self) -> Rect {
        self.content_area_within(MAX_CONTENT_SIZE)
    }

    pub fn content_area_within(&self, max_size: Vec2) -> Rect {
        let page = self.canvas.page();
        if self.is_phone() {
            let width = (page.w - 2.0 * MARGIN).min(max_size.x);
            return Rect::new((page.w - width) / 2.0, MARGIN / 2.0, width, MIN_CONTENT_HEIGHT);
        }
        centred(page.center(), (page.size() - vec2(48.0, 28.0)).min(max_size))
    }

    /// Returns the area for a menu that is shown beside the field.
    pub fn menu_column(&self) -> Rect {
        self.layout.panel.unwrap_or(self.canvas.page())
    }

    /// Extends the scrollable page to include `area`. Returns whether any of the area is visible.
    pub fn include_in_page(&mut self, area: Rect) -> bool {
        let area = self.canvas.view.rect_on_screen(area);
        self.widget_areas.push(area);
        area.bottom() > 0.0 && area.y < self.canvas.screen.y
    }

    /// Like [`include_in_page`](Self::include_in_page), for something that can be clicked.
    pub fn add_control(&mut self, area: Rect) -> bool {
        self.control_areas.push(self.canvas.view.rect_on_screen(area));
        self.include_in_page(area)
    }

    /// Forgets the text and the controls that have been drawn, because a dialog will cover them.
    pub fn disable_page(&mut self) {
        self.touch_zones.clear();
        self.control_areas.clear();
        self.canvas.cover(self.canvas.page());
    }

    /// Call this when a screen replaces its content, for example with a dialog. The page scrolls to
    /// its top, and ignores input that was meant for the old content.
    pub fn begin_page(&mut self) {
        self.is_new_page = true;
        self.input.begin_screen();
    }

    pub fn add_touch_zone(&mut self, area: Rect, handle: TouchZone) {
        self.touch_zones.push((self.canvas.view.rect_on_screen(area), handle));
    }
}
