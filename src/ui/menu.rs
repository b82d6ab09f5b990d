//! A list of rows to choose from, by keys, pad or pointer.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::colours::TEXT;
use crate::draw::{Art, Icon, Keycap, TextStyle, centred};
use crate::input::{Device, Nav};
use crate::language::tr;
use crate::sound::Cue;

const ROW_HEIGHT: f32 = 40.0;
/// On a phone held sideways, a menu that is at least this wide has two columns.
const TWO_COLUMN_WIDTH: f32 = 600.0;
const COLUMN_GAP: f32 = 8.0;
const NOTE_SIZE: f32 = 13.5;
/// The width of a choice's value, between its arrows.
const VALUE_WIDTH: f32 = 104.0;

/// A menu row. [`Menu::show`] returns its `id` when the player picks or changes it.
pub struct Row<T> {
    id: T,
    label: String,
    value: Value,
    /// An explanation, which may be empty.
    note: String,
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
    /// Enter, or a click on the row.
    Confirm,
    /// Left, or a click on the left arrow.
    Decrease,
    /// Right.
    Increase,
}

impl RowAction {
    /// Returns -1 for `Decrease`, and otherwise 1. Confirming a row moves to its next value.
    pub fn step(self) -> i32 {
        if self == RowAction::Decrease { -1 } else { 1 }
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
        Row {
            id,
            label: label.to_string(),
            value: Value::Detail(String::new()),
            note: String::new(),
        }
    }

    pub fn note(self, text: impl ToString) -> Row<T> {
        Row { note: text.to_string(), ..self }
    }

    /// Marks a row that opens another menu.
    pub fn submenu(self) -> Row<T> {
        self.detail("›")
    }

    pub fn detail(self, text: impl ToString) -> Row<T> {
        Row { value: Value::Detail(text.to_string()), ..self }
    }

    pub fn shortcut(self, keycap: impl Into<Keycap>) -> Row<T> {
        Row { value: Value::Shortcut(keycap.into()), ..self }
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
    /// The animated distance of the highlight from the top of the menu.
    highlight: Option<f32>,
    /// Whether each row shows its note under its label. A touch screen always shows the notes,
    /// because a tap picks a row at once, so the player cannot focus a row to read its note.
    pub shows_notes: bool,
    /// The y coordinate of the bottom of the last visible row, when the menu was last shown.
    pub bottom: f32,
}

impl Ui {
    pub fn menu_height(&self, rows: usize) -> f32 {
        rows as f32 * self.touch_height(ROW_HEIGHT)
    }
}

impl Menu {
    pub fn focused_on(row: usize) -> Menu {
        Menu { focus: row, ..Menu::default() }
    }

    pub fn with_notes() -> Menu {
        Menu { shows_notes: true, ..Menu::default() }
    }

    fn has_inline_notes(&self, ui: &Ui) -> bool {
        self.shows_notes || ui.is_phone() || ui.input.device == Device::Touch
    }

    /// Returns the height that the menu needs to show every row.
    pub fn height<T>(&self, ui: &mut Ui, rows: &[Row<T>], width: f32) -> f32 {
        let areas = self.row_areas(ui, rows, Rect::new(0.0, 0.0, width, 0.0));
        areas.last().map_or(0.0, Rect::bottom)
    }

    /// Shows the menu beside the field, under a heading. `intro` is a text that describes the whole
    /// screen. Returns whether the player wants to go back, and what they did to a row.
    pub fn show_screen<T: Copy>(
        &mut self,
        ui: &mut Ui,
        title: &str,
        intro: &str,
        rows: &[Row<T>],
    ) -> (bool, Option<(T, RowAction)>) {
        let column = ui.menu_column();
        let text_area = Rect::new(column.x + 16.0, column.y, column.w - 32.0, 90.0);
        let style = ui.muted_style(15.0);
        let wants_back =
            ui.heading(title, column.offset(vec2(0.0, if ui.is_phone() { 4.0 } else { 26.0 })));
        let area = if ui.is_phone() {
            let intro_height = match intro {
                "" => 0.0,
                _ => {
                    ui.canvas.paragraph(intro, Rect { y: column.y + 60.0, ..text_area }, style)
                        + 8.0
                }
            };
            Rect { y: column.y + 60.0 + intro_height, ..column }
        } else {
            let focused = rows.get(self.focus).filter(|_| !self.has_inline_notes(ui));
            let note = focused.map(|row| row.note.as_str()).filter(|note| !note.is_empty());
            ui.canvas.paragraph(
                note.unwrap_or(intro),
                Rect { y: column.y + 508.0, ..text_area },
                style,
            );
            Rect { y: column.y + 94.0, h: ui.menu_height(10), ..column }
        };
        (wants_back, self.show(ui, rows, area))
    }

    /// Lays out every row, from the top of `area`. Rows that are side by side have the same height.
    fn row_areas<T>(&self, ui: &mut Ui, rows: &[Row<T>], area: Rect) -> Vec<Rect> {
        let has_two_columns =
            ui.is_phone_landscape() && ui.page_scrolls && area.w >= TWO_COLUMN_WIDTH;
        let columns = if has_two_columns { 2 } else { 1 };
        let width = (area.w + COLUMN_GAP) / columns as f32 - COLUMN_GAP;
        let mut heights: Vec<f32> =
            rows.iter().map(|row| self.row_height(ui, row, width)).collect();
        // A menu with its own scroll bar scrolls by whole rows, so all its rows need the same
        // height.
        let rows_per_group = if ui.page_scrolls { columns } else { rows.len().max(1) };
        for group in heights.chunks_mut(rows_per_group) {
            group.fill(group.iter().copied().fold(0.0, f32::max));
        }
        let mut areas = Vec::new();
        let mut y = area.y;
        for line in heights.chunks(columns) {
            for (column, &height) in line.iter().enumerate() {
                areas.push(Rect::new(
                    area.x + column as f32 * (width + COLUMN_GAP),
                    y,
                    width,
                    height,
                ));
            }
            y += line[0];
        }
        areas
    }

    fn row_height<T>(&self, ui: &mut Ui, row: &Row<T>, width: f32) -> f32 {
        if row.note.is_empty() || !self.has_inline_notes(ui) {
            return ui.menu_height(1);
        }
        let style = ui.muted_style(NOTE_SIZE);
        // The width allows for a scroll bar.
        let lines = ui.canvas.wrap(&row.note, width - 50.0, style, 4).len();
        ROW_HEIGHT + lines as f32 * ui.canvas.line_height(style) + 4.0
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
        let previous_focus = self.focus.min(last);
        self.focus = match nav {
            Some(Nav::Up) => previous_focus.checked_sub(1).unwrap_or(last),
            Some(Nav::Down) => (previous_focus + 1) % rows.len(),
            _ => previous_focus,
        };
        let visible = self.visible_rows(ui, rows, area);
        if let Some(&(index, _)) =
            visible.iter().find(|&&(_, row)| ui.input.hovered_or_clicked(row))
        {
            self.focus = index;
        }
        if self.focus != previous_focus {
            ui.play(Cue::MenuMove);
        }
        let &(_, focused_area) = visible.iter().find(|&&(index, _)| index == self.focus)?;
        self.bottom = visible.last()?.1.bottom();
        self.draw_highlight(ui, focused_area, area.y);
        let has_notes = self.has_inline_notes(ui);
        for &(index, row_area) in &visible {
            let is_on_screen = ui.add_control(row_area);
            if is_on_screen {
                draw_row(ui, &rows[index], row_area, index == self.focus, has_notes);
            }
        }

        let row = &rows[self.focus];
        let area = focused_area;
        let is_choice = matches!(row.value, Value::Choice(_));
        let left_arrow = Rect { x: arrow_centres(area)[0].x - 28.0, w: 56.0, ..area };
        let action = if is_choice && nav == Some(Nav::Left) {
            RowAction::Decrease
        } else if is_choice && nav == Some(Nav::Right) {
            RowAction::Increase
        } else if nav == Some(Nav::Confirm) {
            RowAction::Confirm
        } else if is_choice && ui.input.clicked(left_arrow) {
            RowAction::Decrease
        } else if ui.input.clicked(area) {
            RowAction::Confirm
        } else {
            return None;
        };
        ui.play(Cue::MenuPick);
        Some((row.id, action))
    }

    /// Scrolls to keep the focused row visible, and draws a scroll bar if one is needed. Returns
    /// the index and the area of each visible row.
    fn visible_rows<T>(&mut self, ui: &mut Ui, rows: &[Row<T>], area: Rect) -> Vec<(usize, Rect)> {
        let areas = self.row_areas(ui, rows, area);
        let height = areas[0].h;
        // The 0.01 stops a rounding error from losing a row that fits exactly.
        let count = if ui.page_scrolls { rows.len() } else { (area.h / height + 0.01) as usize };
        let count = count.clamp(1, rows.len());
        let min_top = (self.focus + 1).saturating_sub(count);
        self.top = self.top.clamp(min_top, self.focus).min(rows.len() - count);
        if count == rows.len() {
            return areas.into_iter().enumerate().collect();
        }
        let track = Rect::new(area.right() - 14.0, area.y, 14.0, height * count as f32);
        self.top = ui.scroll_bar(track, self.top, count, rows.len(), ui.input.is_over(area));
        self.focus = self.focus.clamp(self.top, self.top + count - 1);
        let narrowed = areas.into_iter().map(|row| Rect { w: row.w - 18.0, ..row });
        (self.top..).zip(narrowed).take(count).collect()
    }

    fn draw_highlight(&mut self, ui: &mut Ui, row: Rect, menu_top: f32) {
        let is_instant = ui.canvas.style.options.reduced_motion || ui.is_phone();
        let ease = if is_instant { 1.0 } else { (ui.seconds * 24.0).min(1.0) };
        let target = row.y - menu_top;
        let y = self.highlight.map_or(target, |y| y + (target - y) * ease);
        self.highlight = Some(y);
        ui.button_background(Rect { y: menu_top + y + 2.0, h: row.h - 4.0, ..row }, true);
    }
}

/// Returns the centres of a choice's left and right arrows.
fn arrow_centres(row: Rect) -> [Vec2; 2] {
    [VALUE_WIDTH + 38.0, 20.0].map(|from_right| vec2(row.right() - from_right, row.center().y))
}

fn draw_row<T>(ui: &mut Ui, row: &Row<T>, area: Rect, focused: bool, has_notes: bool) {
    if ui.is_phone() && !focused {
        ui.canvas.rounded(Rect { y: area.y + 2.0, h: area.h - 4.0, ..area }, 8.0, TEXT.faded(0.06));
    }
    if has_notes && !row.note.is_empty() {
        let note =
            Rect::new(area.x + 16.0, area.y + ROW_HEIGHT - 4.0, area.w - 30.0, area.h - ROW_HEIGHT);
        ui.canvas.paragraph(&row.note, note, ui.muted_style(NOTE_SIZE));
        draw_label_and_value(ui, row, Rect { h: ROW_HEIGHT, ..area }, focused);
    } else {
        draw_label_and_value(ui, row, area, focused);
    }
}

fn draw_label_and_value<T>(ui: &mut Ui, row: &Row<T>, area: Rect, focused: bool) {
    let muted = ui.canvas.style.muted_colour();
    let accent = ui.canvas.style.accent();
    let label_style =
        TextStyle::bold(18.0).colour(if focused { TEXT } else { TEXT.mix(muted, 0.55) });
    let start = vec2(area.x + 16.0, area.center().y);
    let draw_with_shortcut = |ui: &mut Ui, keycap: Keycap| {
        let keycap = ui.keycap_for_device(keycap);
        let style = TextStyle::plain(15.0).colour(muted);
        let width = ui.shortcut_width(&keycap, style);
        ui.canvas.text(&row.label, start, label_style.within_two_lines(area.w - 36.0 - width));
        ui.draw_shortcut(&keycap, vec2(area.right() - 14.0 - width, start.y), style);
    };
    match &row.value {
        Value::Detail(text) => {
            let style = TextStyle::plain(15.0).colour(muted).right();
            let reserved = ui.canvas.measure(text, style).min(area.w * 0.3);
            let width = ui.canvas.text(
                &row.label,
                start,
                label_style.within_two_lines(area.w - 36.0 - reserved),
            );
            ui.canvas.text(
                text,
                vec2(area.right() - 14.0, start.y),
                style.within((area.w - 48.0 - width).max(reserved + 1.0)),
            );
        }
        Value::Shortcut(keycap) => draw_with_shortcut(ui, keycap.clone()),
        Value::Main => draw_with_shortcut(ui, if focused { "Enter" } else { "" }.into()),
        Value::Choice(text) => {
            let [less, more] = arrow_centres(area);
            ui.canvas.text(
                &row.label,
                start,
                label_style.within_two_lines(less.x - start.x - 10.0),
            );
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
                    muted.faded(if focused { 1.0 } else { 0.45 }),
                );
            }
        }
    }
}
