//! The room that a screen has. On a phone it is a page that scrolls as a whole, so nothing in it need.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::{Form, centred};
use crate::input::Action;

/// The least height of what a thumb is to hit.
pub const THUMB: f32 = 48.0;
/// The room that screens of full width lay themselves out in, at most.
const SHEET: Vec2 = vec2(1040.0, 900.0);
/// Its height in the smallest window, which a phone's scrolling page has too.
const LEAST_SHEET: f32 = 572.0;
const MARGIN: f32 = 12.0;
/// The part of a flung page's speed that is left after a second.
const GLIDE: f32 = 0.03;
/// And that under a finger.
const GRIP: f32 = 1e-20;
const LEAST_SPEED: f32 = 20.0;

/// How far down a screen is scrolled.
#[derive(Default)]
pub struct Scroll {
    /// `None` is its top, which is known only once it has been drawn.
    place: Option<f32>,
    /// In units a second.
    speed: f32,
}

impl Scroll {
    pub fn is_gliding(&self) -> bool {
        self.speed != 0.0
    }

    /// Draws a screen, and then keeps the place within whatever it drew.
    pub fn show<T>(&mut self, ui: &mut Ui, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let (place, first_line) = (self.place.unwrap_or(0.0), ui.canvas.lines.len());
        let shift = |ui: &mut Ui, by: f32| {
            ui.canvas.scroll += by;
            ui.canvas.view = ui.canvas.page_view();
            ui.input.pointer.y += by;
        };
        shift(ui, place);
        let result = draw(ui);
        let (view, height) = (ui.canvas.page_view(), ui.canvas.page().h);
        let drawn = ui.canvas.lines[first_line..].iter().map(|(_, line)| line).chain(&ui.solids);
        let (top, bottom) = drawn.fold((0.0_f32, 0.0_f32), |(top, bottom), rect| {
            let [from, to] = [rect.y, rect.bottom()].map(|y| view.locate(Vec2::Y * y).y);
            (top.min(from - MARGIN / 2.0), bottom.max(to + MARGIN))
        });
        shift(ui, -place);
        if bottom - top > height + MARGIN {
            let part = |y: f32| height * (y - top) / (bottom - top);
            let bar = Rect::new(ui.canvas.page().w - 5.0, part(place), 3.0, part(top + height));
            ui.canvas.rounded(bar, 1.5, ui.canvas.look.quiet().faded(0.6));
        }

        self.speed = match ui.input.scrolled {
            Some(by) => by / ui.seconds.max(f32::EPSILON),
            None if self.speed.abs() < LEAST_SPEED || ui.input.press().is_some() => 0.0,
            // A finger that rests holds the page.
            None if ui.input.is_touched => self.speed * GRIP.powf(ui.seconds),
            None => self.speed * GLIDE.powf(ui.seconds),
        };
        let glided = if ui.input.is_touched { 0.0 } else { self.speed * ui.seconds };
        let moved = ui.input.scrolled.unwrap_or(glided) + THUMB * ui.input.wheel() as f32;
        let place = self.place.filter(|_| !std::mem::take(&mut ui.is_new_page));
        self.place = Some(place.map_or(top, |place| (place + moved).min(bottom - height).max(top)));
        result
    }
}

impl Ui {
    pub fn is_phone(&self) -> bool {
        self.canvas.form != Form::Desk
    }

    /// Whether there is room for only one column.
    pub fn is_narrow(&self) -> bool {
        self.canvas.form == Form::Upright
    }

    /// The height of something to click, made enough for a thumb on a phone.
    pub fn thumb(&self, height: f32) -> f32 {
        if self.is_phone() { height.max(THUMB) } else { height }
    }

    /// The part of the page for a screen of full width.
    pub fn sheet(&self) -> Rect {
        self.sheet_within(SHEET)
    }

    pub fn sheet_within(&self, most: Vec2) -> Rect {
        let page = self.canvas.page();
        if self.is_phone() {
            let width = (page.w - 2.0 * MARGIN).min(most.x);
            return Rect::new((page.w - width) / 2.0, MARGIN / 2.0, width, LEAST_SHEET);
        }
        centred(page.center(), (page.size() - vec2(48.0, 28.0)).min(most))
    }

    /// The part of the page for a menu beside the field.
    pub fn column(&self) -> Rect {
        self.layout.panel.unwrap_or(self.canvas.page())
    }

    /// Makes the page reach as far as `area`, and tells whether any of that is in the window.
    pub fn reach(&mut self, area: Rect) -> bool {
        let area = self.canvas.view.rect_on_screen(area);
        self.solids.push(area);
        area.bottom() > 0.0 && area.y < self.canvas.screen.y
    }

    /// Call when a screen shows something new in place of what it showed, such as a dialog.
    /// The page starts from its top, and ignores input that was meant for the old one.
    pub fn turn_page(&mut self) {
        self.is_new_page = true;
        self.input.begin_screen();
    }

    /// A finger that lands here is a held mouse, and neither scrolls nor steers.
    pub fn handle(&mut self, area: Rect, action: Option<Action>) {
        self.handles.push((self.canvas.view.rect_on_screen(area), action));
    }
}
