//! A list of rows to choose from, by keys, pad or pointer.

use macroquad::math::{Rect, Vec2, vec2};

use super::Ui;
use crate::draw::colours::TEXT;
use crate::draw::{Art, Cap, Icon, TextStyle, centred};
use crate::input::Nav;
use crate::language::tr;
use crate::sound::Cue;

const ROW_HEIGHT: f32 = 40.0;
/// Room for a choice's value between its arrows.
const VALUE_WIDTH: f32 = 104.0;

/// A row, known to its screen as `id`.
pub struct Row<T> {
    id: T,
    label: String,
    value: Value,
}

enum Value {
    /// Shown, and not changed here.
    Aside(String),
    /// What else picks the row.
    Shortcut(Cap),
    /// The screen's main action. It names Enter, but only while it has the focus and Enter would pick it.
    Main,
    /// Stepped through with left and right.
    Choice(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Pick,
    Less,
    More,
}

impl Gesture {
    pub fn step(self) -> i32 {
        if self == Gesture::Less { -1 } else { 1 }
    }

    /// The choice before or after `now`, going round.
    pub fn cycle<T: Copy + PartialEq>(self, all: &[T], now: T) -> T {
        let index = all.iter().position(|&choice| choice == now).unwrap_or(0) as i32;
        all[(index + self.step()).rem_euclid(all.len() as i32) as usize]
    }

    /// As [`cycle`](Self::cycle), with none of them as the first choice.
    pub fn cycle_or_none<T: Copy + PartialEq>(
        self,
        all: impl IntoIterator<Item = T>,
        now: Option<T>,
    ) -> Option<T> {
        self.cycle(&Vec::from_iter([None].into_iter().chain(all.into_iter().map(Some))), now)
    }
}

impl<T> Row<T> {
    pub fn new(id: T, label: impl ToString) -> Row<T> {
        Row { id, label: label.to_string(), value: Value::Aside(String::new()) }
    }

    pub fn aside(self, text: impl ToString) -> Row<T> {
        Row { value: Value::Aside(text.to_string()), ..self }
    }

    pub fn shortcut(self, cap: impl Into<Cap>) -> Row<T> {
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
    /// The row that the highlight has slid to.
    highlight: f32,
}

impl Ui {
    pub fn menu_height(&self, rows: usize) -> f32 {
        rows as f32 * self.thumb(ROW_HEIGHT)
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
    ) -> Option<(T, Gesture)> {
        self.show_with(ui, ui.input.menu_nav(), rows, area)
    }

    /// As `show`, for a screen that decides for itself which keys the menu gets.
    pub fn show_with<T: Copy>(
        &mut self,
        ui: &mut Ui,
        nav: Option<Nav>,
        rows: &[Row<T>],
        area: Rect,
    ) -> Option<(T, Gesture)> {
        let last = rows.len().checked_sub(1)?;
        let height = ui.menu_height(1);
        let room = if ui.is_phone() { rows.len() } else { (area.h / height + 0.01) as usize };
        let shown = room.clamp(1, rows.len());
        let before = self.focus.min(last);
        self.focus = match nav {
            Some(Nav::Up) => before.checked_sub(1).unwrap_or(last),
            Some(Nav::Down) => (before + 1) % rows.len(),
            _ => before,
        };
        let area = self.scroll(ui, rows.len(), shown, area);

        let place = |row: f32| Rect { y: area.y + row * height, h: height, ..area };
        let pointed = (0..shown).find(|&row| ui.input.points_at(place(row as f32)));
        self.focus = pointed.map_or(self.focus, |row| self.top + row);
        if self.focus != before {
            ui.play(Cue::MenuMove);
        }
        let goal = (self.focus - self.top) as f32;
        let ease = if ui.canvas.look.reduced_motion { 1.0 } else { (ui.seconds * 24.0).min(1.0) };
        self.highlight = (self.highlight + (goal - self.highlight) * ease).min(shown as f32 - 1.0);
        ui.plate(Rect { h: height - 4.0, ..place(self.highlight + 0.05) }, true);
        for (index, row) in rows.iter().enumerate().skip(self.top).take(shown) {
            let area = place((index - self.top) as f32);
            if ui.reach(area) {
                draw_row(ui, row, area, index == self.focus);
            }
        }

        let (row, area) = (&rows[self.focus], place(goal));
        let is_choice = matches!(row.value, Value::Choice(_));
        let gesture = match nav {
            Some(Nav::Left) if is_choice => Gesture::Less,
            Some(Nav::Right) if is_choice => Gesture::More,
            Some(Nav::Pick) => Gesture::Pick,
            _ if is_choice && ui.input.clicked(centred(arrows(area)[0], vec2(56.0, area.h))) => {
                Gesture::Less
            }
            _ if ui.input.clicked(area) => Gesture::Pick,
            _ => return None,
        };
        ui.play(Cue::MenuPick);
        Some((row.id, gesture))
    }

    /// Keeps the focus in view, with a scroll bar if it needs one. Returns the room left for rows.
    fn scroll(&mut self, ui: &mut Ui, count: usize, shown: usize, area: Rect) -> Rect {
        self.top =
            self.top.clamp((self.focus + 1).saturating_sub(shown), self.focus).min(count - shown);
        if count == shown {
            return area;
        }
        let track = Rect::new(area.right() - 14.0, area.y, 14.0, ui.menu_height(shown));
        self.top = ui.scroll_bar(track, self.top, shown, count, ui.input.is_over(area));
        self.focus = self.focus.clamp(self.top, self.top + shown - 1);
        Rect { w: area.w - 18.0, ..area }
    }
}

/// The centres of a choice's two arrows.
fn arrows(row: Rect) -> [Vec2; 2] {
    [VALUE_WIDTH + 38.0, 20.0].map(|from_right| vec2(row.right() - from_right, row.center().y))
}

fn draw_row<T>(ui: &mut Ui, row: &Row<T>, area: Rect, focused: bool) {
    let (quiet, accent) = (ui.canvas.look.quiet(), ui.canvas.look.accent());
    let label = TextStyle::bold(18.0).colour(if focused { TEXT } else { TEXT.mix(quiet, 0.55) });
    let start = vec2(area.x + 16.0, area.center().y);
    let draw_with_shortcut = |ui: &mut Ui, cap: Cap| {
        let cap = ui.own_cap(cap);
        let style = TextStyle::plain(15.0).colour(quiet);
        let width = ui.shortcut_width(&cap, style);
        ui.canvas.text(&row.label, start, label.within_two_lines(area.w - 36.0 - width));
        ui.shortcut(&cap, vec2(area.right() - 14.0 - width, start.y), style);
    };
    match &row.value {
        Value::Aside(text) => {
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
            let [less, more] = arrows(area);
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
