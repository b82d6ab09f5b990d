//! The area that a screen is laid out in. On a phone the whole page scrolls, so individual widgets
//! do not have to.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::{FormFactor, centred};
use crate::input::Action;

/// The minimum height of a touch target, in page units.
pub const MIN_TOUCH_HEIGHT: f32 = 48.0;
/// The maximum size of the content area of a full-width screen.
const MAX_CONTENT_SIZE: Vec2 = vec2(1040.0, 900.0);
/// The height of the content area in the smallest window. A phone's scrolling page uses it too.
const MIN_CONTENT_HEIGHT: f32 = 572.0;
const MARGIN: f32 = 12.0;
/// The fraction of the scroll speed that remains one second after a fling.
const FLING_SPEED_DECAY: f32 = 0.03;
/// The fraction of the scroll speed that remains after one second under a resting finger.
const HELD_SPEED_DECAY: f32 = 1e-20;
/// Scrolling stops below this speed, in page units per second.
const MIN_SCROLL_SPEED: f32 = 20.0;

/// How far down a screen is scrolled.
#[derive(Default)]
pub struct Scroll {
    /// `None` means the top of the page, whose position is not known until it has been drawn.
    offset: Option<f32>,
    /// The scroll speed, in page units per second.
    speed: f32,
}

impl Scroll {
    pub fn is_gliding(&self) -> bool {
        self.speed != 0.0
    }

    /// Draws a screen at the scroll offset. Then updates the offset from this frame's input, keeping
    /// it within the content that was drawn.
    pub fn show<T>(&mut self, ui: &mut Ui, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let offset = self.offset.unwrap_or(0.0);
        let first_line = ui.canvas.lines.len();
        let shift = |ui: &mut Ui, distance: f32| {
            ui.canvas.scroll += distance;
            ui.canvas.view = ui.canvas.page_view();
            ui.input.pointer.y += distance;
        };
        shift(ui, offset);
        let result = draw(ui);

        // Find the top and the bottom of everything that was drawn, in page units.
        let view = ui.canvas.page_view();
        let height = ui.canvas.page().h;
        let text_areas = ui.canvas.lines[first_line..].iter().map(|(_, line)| line);
        let mut top = 0.0_f32;
        let mut bottom = 0.0_f32;
        for area in text_areas.chain(&ui.widget_areas) {
            let [area_top, area_bottom] =
                [area.y, area.bottom()].map(|y| view.to_local(Vec2::Y * y).y);
            top = top.min(area_top - MARGIN / 2.0);
            bottom = bottom.max(area_bottom + MARGIN);
        }
        shift(ui, -offset);
        if bottom - top > height + MARGIN {
            let to_bar_position = |y: f32| height * (y - top) / (bottom - top);
            let bar = Rect::new(
                ui.canvas.page().w - 5.0,
                to_bar_position(offset),
                3.0,
                to_bar_position(top + height),
            );
            ui.canvas.rounded(bar, 1.5, ui.canvas.style.muted_colour().faded(0.6));
        }

        self.speed = match ui.input.scrolled {
            Some(distance) => distance / ui.seconds.max(f32::EPSILON),
            None if self.speed.abs() < MIN_SCROLL_SPEED || ui.input.press().is_some() => 0.0,
            // A resting finger stops the page almost at once.
            None if ui.input.is_touched => self.speed * HELD_SPEED_DECAY.powf(ui.seconds),
            None => self.speed * FLING_SPEED_DECAY.powf(ui.seconds),
        };
        let glided = if ui.input.is_touched { 0.0 } else { self.speed * ui.seconds };
        let moved =
            ui.input.scrolled.unwrap_or(glided) + MIN_TOUCH_HEIGHT * ui.input.wheel() as f32;
        let starts_at_top = self.offset.is_none() || std::mem::take(&mut ui.is_new_page);
        let scrolled_to = (offset + moved).min(bottom - height).max(top);
        self.offset = Some(if starts_at_top { top } else { scrolled_to });
        result
    }
}

impl Ui {
    pub fn is_phone(&self) -> bool {
        self.canvas.form != FormFactor::Desktop
    }

    /// Returns whether there is room for only one column.
    pub fn is_narrow(&self) -> bool {
        self.canvas.form == FormFactor::Portrait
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

    /// Call this when a screen replaces its content, for example with a dialog. The page scrolls to
    /// its top, and ignores input that was meant for the old content.
    pub fn begin_page(&mut self) {
        self.is_new_page = true;
        self.input.begin_screen();
    }

    /// Makes a touch in `area` act as a held mouse button, so that it neither scrolls nor steers.
    pub fn add_touch_handle(&mut self, area: Rect, action: Option<Action>) {
        self.handles.push((self.canvas.view.rect_on_screen(area), action));
    }
}
