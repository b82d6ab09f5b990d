//! Scrolling a whole screen, on a phone.

use std::ops::Range;

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use super::page::{MARGIN, MIN_TOUCH_HEIGHT};
use crate::draw::{Art, Icon, Rgba, centred};

/// The fraction of the scroll speed that remains one second after a fling.
const FLING_SPEED_DECAY: f32 = 0.03;
/// The fraction of the scroll speed that remains after one second under a resting finger.
const HELD_SPEED_DECAY: f32 = 1e-20;
/// Scrolling stops below this speed, in page units per second.
const MIN_SCROLL_SPEED: f32 = 20.0;
/// The height of the bar that keeps the heading and its back button in view.
const HEADING_BAR_HEIGHT: f32 = 56.0;

/// How far down a screen is scrolled.
#[derive(Default)]
pub struct Scroll {
    /// `None` means the top of the page, whose position is not known until it has been drawn.
    offset: Option<f32>,
    /// The scroll speed, in page units per second.
    speed: f32,
    /// The extra space above the page that was added for a notice. The space remains after the
    /// notice has gone, so that no button moves while the player is about to tap it.
    inset: f32,
    /// The heading bar's area, if it was shown in the last frame.
    heading_bar: Option<Rect>,
}

impl Scroll {
    /// Returns whether the page has momentum from a swipe.
    pub fn has_scroll_momentum(&self) -> bool {
        self.speed != 0.0
    }

    /// Draws a screen at the scroll offset. Then updates the offset from this frame's input,
    /// keeping it within the content that was drawn.
    pub fn show<T>(&mut self, ui: &mut Ui, draw: impl FnOnce(&mut Ui) -> T) -> T {
        // The heading bar covers the page, so it gets clicks first. Its left end is the back
        // button.
        match self.heading_bar {
            Some(bar) if ui.input.clicked(Rect { w: 2.0 * bar.h, ..bar }) => ui.input.press_back(),
            Some(bar) if ui.input.clicked(bar) => ui.input.consume_press(),
            _ => {}
        }
        let offset = self.offset.unwrap_or(0.0);
        let first_line = ui.canvas.lines.len();
        shift_page(ui, offset);
        let result = draw(ui);
        let content = content_range(ui, first_line);
        shift_page(ui, -offset);

        draw_scroll_indicators(ui, offset, &content);
        let is_heading_scrolled_away = offset + ui.notices.room_needed() > content.start + MARGIN;
        self.heading_bar = match ui.heading.take() {
            Some(title) if is_heading_scrolled_away => Some(draw_heading_bar(ui, &title)),
            _ => None,
        };
        self.update_offset(ui, content);
        result
    }

    fn update_offset(&mut self, ui: &mut Ui, content: Range<f32>) {
        self.speed = match ui.input.scrolled {
            Some(distance) => distance / ui.seconds.max(f32::EPSILON),
            None if self.speed.abs() < MIN_SCROLL_SPEED || ui.input.press().is_some() => 0.0,
            // A resting finger stops the page almost at once.
            None if ui.input.is_touched => self.speed * HELD_SPEED_DECAY.powf(ui.seconds),
            None => self.speed * FLING_SPEED_DECAY.powf(ui.seconds),
        };
        let fling_distance = if ui.input.is_touched { 0.0 } else { self.speed * ui.seconds };
        let moved = ui.input.scrolled.unwrap_or(fling_distance)
            + MIN_TOUCH_HEIGHT * ui.input.wheel() as f32;
        if ui.is_new_page {
            ui.is_new_page = false;
            *self = Scroll::default();
        }
        let added_inset = (ui.notices.room_needed() - self.inset).max(0.0);
        self.inset += added_inset;
        let top = content.start - self.inset;
        let bottom = (content.end - ui.canvas.page().h).max(content.start);
        let wanted = self.offset.map_or(top, |offset| offset + moved - added_inset);
        self.offset = Some(wanted.clamp(top, bottom));
    }
}

fn shift_page(ui: &mut Ui, distance: f32) {
    ui.canvas.scroll += distance;
    ui.canvas.view = ui.canvas.page_view();
    ui.input.pointer.y += distance;
}

/// Returns the top and the bottom of everything that was drawn, in page units.
fn content_range(ui: &Ui, first_line: usize) -> Range<f32> {
    let view = ui.canvas.page_view();
    let text_areas = ui.canvas.lines[first_line..].iter().map(|(_, line)| line);
    let mut top = 0.0_f32;
    let mut bottom = 0.0_f32;
    for area in text_areas.chain(&ui.widget_areas) {
        top = top.min(view.to_local(area.point()).y - MARGIN / 2.0);
        bottom = bottom.max(view.to_local(area.point() + area.size()).y + MARGIN / 2.0);
    }
    top..bottom
}

/// Draws the scroll bar, and an arrow if there is more below the window's edge.
fn draw_scroll_indicators(ui: &mut Ui, offset: f32, content: &Range<f32>) {
    let page = ui.canvas.page();
    let length = content.end - content.start;
    if length > page.h + MARGIN {
        let y = page.h * (offset - content.start) / length;
        let bar = Rect::new(page.w - 5.0, y, 3.0, page.h * page.h / length);
        ui.canvas.rounded(bar, 1.5, ui.canvas.style.muted_colour().faded(0.6));
    }
    if content.end - offset > page.h + MARGIN {
        let fade = Rect { y: page.h - 40.0, h: 40.0, ..page };
        let arrow_area = centred(vec2(page.center().x, page.h - 12.0), vec2(52.0, 18.0));
        ui.canvas.gradient(fade, Rgba::BLACK.faded(0.0), Rgba::BLACK.faded(0.7));
        ui.canvas.rounded(arrow_area, 9.0, ui.canvas.style.accent());
        ui.canvas.art(
            Art::Icon(Icon::Down),
            centred(arrow_area.center(), Vec2::splat(16.0)),
            Rgba::BLACK,
        );
    }
}

/// Draws the heading at the top of the window, and returns the bar's area.
fn draw_heading_bar(ui: &mut Ui, title: &str) -> Rect {
    let page = ui.canvas.page();
    let bar = Rect { y: ui.notices.room_needed(), h: HEADING_BAR_HEIGHT, ..page };
    let hidden = Rect { h: bar.bottom(), ..page };
    let hidden_on_screen = ui.canvas.view.rect_on_screen(hidden);
    ui.canvas.cover(hidden);
    ui.control_areas.retain(|control| !control.overlaps(&hidden_on_screen));
    ui.canvas.fill(hidden, ui.canvas.style.card_colour());
    ui.include_in_page(bar);
    ui.draw_heading(title, Rect::new(MARGIN, bar.y + 3.0, bar.w - 2.0 * MARGIN, bar.h));
    bar
}
