//! A list of rows to choose from, by keys, pad or pointer.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::colours::TEXT;
use crate::draw::{Art, Icon, Keycap, TextStyle, centred};
use crate::input::Nav;
use crate::language::tr;
use crate::sound::Cue;

const ROW_HEIGHT: f32 = 40.0;
/// The width of a choice's value, between its arrows.
const VALUE_WIDTH: f32 = 104.0;

/// A menu row. [`Menu::show`] returns its `id` when the player picks or changes it.
pub struct Row<T> {
    id: T,
    label: String,
    value: Value,
}

enum Value {
    /// Read-only text at the right of the row.
    Detail(String),
    /// A key or button that also picks the row.
    Shortcut(Keycap),
    /// The screen's main action. It shows Enter as its shortcut, but only while it has the focus.
    Main,
    /// A value that the player changes with Left and Right.
    Choice(String),
}

/// What the player did to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowAction {
    Pick,
    Less,
    More,
}

impl RowAction {
    pub fn step(self) -> i32 {
        if self == RowAction::Less { -1 } else { 1 }
    }

    /// Returns the choice before or after `current`, wrapping around at the ends.
    pub fn cycle<T: Copy + PartialEq>(self, all: &[T], current: T) -> T {
        let index = all.iter().position(|&choice| choice == current).unwrap_or(0) as i32;
        all[(index + self.step()).rem_euclid(all.len() as i32) as usize]
    }

    /// Like [`cycle`](Self::cycle), with `None` added as the first choice.
    pub fn cycle_or_none<T: Copy + PartialEq>(
        self,
        all: impl IntoIterator<Item = T>,
        current: Option<T>,
    ) -> Option<T> {
        let mut choices = vec![None];
        choices.extend(all.into_iter().map(Some));
        self.cycle(&choices, current)
    }
}

impl<T> Row<T> {
    pub fn new(id: T, label: impl ToString) -> Row<T> {
        Row { id, label: label.to_string(), value: Value::Detail(String::new()) }
    }

    pub fn detail(self, text: impl ToString) -> Row<T> {
        Row { value: Value::Detail(text.to_string()), ..self }
    }

    pub fn shortcut(self, cap: impl Into<Keycap>) -> Row<T> {
        Row { value: Value::Shortcut(cap.into()), ..self }
    }

    pub fn main_action(self) -> Row<T> {
        Row { value: Value::Main, ..self }
    }

    pub fn choice(self, text: impl ToString) -> Row<T> {
        Row { value: Value::Choice(text.to_string()), ..self }
    }

    pub fn switch(self, on: bool) -> Row<T> {
        self.choice(if on { tr("On") } else { tr("Off") })
    }
}

#[derive(Default)]
pub struct Menu {
    pub focus: usize,
    /// The first row shown.
    top: usize,
    /// The animated position of the highlight, in rows from the first visible row.
    highlight: f32,
}

impl Ui {
    pub fn menu_height(&self, rows: usize) -> f32 {
        rows as f32 * self.touch_height(ROW_HEIGHT)
    }
}

impl Menu {
    pub fn focused_on(row: usize) -> Menu {
        Menu { focus: row, top: 0, highlight: row as f32 }
    }

    pub fn focused<T: Copy>(&self, rows: &[Row<T>]) -> Option<T> {
        rows.get(self.focus).map(|row| row.id)
    }

    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        rows: &[Row<T>],
        area: Rect,
    ) -> Option<(T, RowAction)> {
        self.show_with(ui, ui.input.menu_nav(), rows, area)
    }

    /// Like [`show`](Self::show), but the caller decides which navigation input the menu gets.
    pub fn show_with<T: Copy>(
        &mut self,
        ui: &mut Ui,
        nav: Option<Nav>,
        rows: &[Row<T>],
        area: Rect,
    ) -> Option<(T, RowAction)> {
        let last = rows.len().checked_sub(1)?;
        let height = ui.menu_height(1);
        let rows_that_fit =
            if ui.is_phone() { rows.len() } else { (area.h / height + 0.01) as usize };
        let visible_rows = rows_that_fit.clamp(1, rows.len());
        let previous_focus = self.focus.min(last);
        self.focus = match nav {
            Some(Nav::Up) => previous_focus.checked_sub(1).unwrap_or(last),
            Some(Nav::Down) => (previous_focus + 1) % rows.len(),
            _ => previous_focus,
        };
        let area = self.scroll(ui, rows.len(), visible_rows, area);

        let row_area = |row: f32| Rect { y: area.y + row * height, h: height, ..area };
        let pointed_row = (0..visible_rows).find(|&row| ui.input.points_at(row_area(row as f32)));
        if let Some(row) = pointed_row {
            self.focus = self.top + row;
        }
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        let focus_position = (self.focus - self.top) as f32;
        let ease =
            if ui.canvas.style.options.reduced_motion { 1.0 } else { (ui.seconds * 24.0).min(1.0) };
        self.highlight += (focus_position - self.highlight) * ease;
        self.highlight = self.highlight.min(visible_rows as f32 - 1.0);
        ui.button_background(Rect { h: height - 4.0, ..row_area(self.highlight + 0.05) }, true);
        for (index, row) in rows.iter().enumerate().skip(self.top).take(visible_rows) {
            let area = row_area((index - self.top) as f32);
            if ui.include_in_page(area) {
                draw_row(ui, row, area, index == self.focus);
            }
        }

        let row = &rows[self.focus];
        let area = row_area(focus_position);
        let is_choice = matches!(row.value, Value::Choice(_));
        let left_arrow = centred(arrow_centres(area)[0], vec2(56.0, area.h));
        let action = if is_choice && nav == Some(Nav::Left) {
            RowAction::Less
        } else if is_choice && nav == Some(Nav::Right) {
            RowAction::More
        } else if nav == Some(Nav::Pick) {
            RowAction::Pick
        } else if is_choice && ui.input.clicked(left_arrow) {
            RowAction::Less
        } else if ui.input.clicked(area) {
            RowAction::Pick
        } else {
            return None;
        };
        ui.play(Cue::MenuPick);
        Some((row.id, action))
    }

    /// Scrolls to keep the focused row visible, and draws a scroll bar if one is needed. Returns
    /// the area that is left for the rows.
    fn scroll(&mut self, ui: &mut Ui, count: usize, visible_rows: usize, area: Rect) -> Rect {
        let min_top = (self.focus + 1).saturating_sub(visible_rows);
        self.top = self.top.clamp(min_top, self.focus).min(count - visible_rows);
        if count == visible_rows {
            return area;
        }
        let track = Rect::new(area.right() - 14.0, area.y, 14.0, ui.menu_height(visible_rows));
        self.top = ui.scroll_bar(track, self.top, visible_rows, count, ui.input.is_over(area));
        self.focus = self.focus.clamp(self.top, self.top + visible_rows - 1);
        Rect { w: area.w - 18.0, ..area }
    }
}

/// Returns the centres of a choice's left and right arrows.
fn arrow_centres(row: Rect) -> [Vec2; 2] {
    [VALUE_WIDTH + 38.0, 20.0].map(|from_right| vec2(row.right() - from_right, row.center().y))
}

fn draw_row<T>(ui: &mut Ui, row: &Row<T>, area: Rect, focused: bool) {
    let quiet = ui.canvas.style.muted_colour();
    let accent = ui.canvas.style.accent();
    let label = TextStyle::bold(18.0).colour(if focused { TEXT } else { TEXT.mix(quiet, 0.55) });
    let start = vec2(area.x + 16.0, area.center().y);
    let draw_with_shortcut = |ui: &mut Ui, cap: Keycap| {
        let cap = ui.cap_for_device(cap);
        let style = TextStyle::plain(15.0).colour(quiet);
        let width = ui.shortcut_width(&cap, style);
        ui.canvas.text(&row.label, start, label.within_two_lines(area.w - 36.0 - width));
        ui.draw_shortcut(&cap, vec2(area.right() - 14.0 - width, start.y), style);
    };
    match &row.value {
        Value::Detail(text) => {
            let style = TextStyle::plain(15.0).colour(quiet).right();
            let reserved = ui.canvas.measure(text, style).min(area.w * 0.3);
            let width =
                ui.canvas.text(&row.label, start, label.within_two_lines(area.w - 36.0 - reserved));
            ui.canvas.text(
                text,
                vec2(area.right() - 14.0, start.y),
                style.within((area.w - 48.0 - width).max(reserved + 1.0)),
            );
        }
        Value::Shortcut(cap) => draw_with_shortcut(ui, cap.clone()),
        Value::Main => draw_with_shortcut(ui, if focused { "Enter" } else { "" }.into()),
        Value::Choice(text) => {
            let [less, more] = arrow_centres(area);
            ui.canvas.text(&row.label, start, label.within_two_lines(less.x - start.x - 10.0));
            ui.canvas.text(
                text,
                less.midpoint(more),
                TextStyle::bold(16.0)
                    .colour(accent.paler(0.4))
                    .centred()
                    .within_two_lines(VALUE_WIDTH),
            );
            for (icon, at) in [(Icon::Left, less), (Icon::Right, more)] {
                ui.canvas.art(
                    Art::Icon(icon),
                    centred(at, Vec2::splat(15.0)),
                    quiet.faded(if focused { 1.0 } else { 0.45 }),
                );
            }
        }
    }
}
