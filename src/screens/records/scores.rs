//! The high score tables. Choosing a score plays its replay.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Art, Icon, TextStyle, centred};
use crate::input::{Device, Nav};
use crate::language::{format_thousands, tr};
use crate::replay::Name;
use crate::screens::tabs::{Tab, draw_empty_message};
use crate::screens::{Next, ScreenId, sharing};
use crate::session::Session;
use crate::store::{Score, ScoreTable};
use crate::ui::Ui;

const ROW_HEIGHT: f32 = 38.0;
const MAX_ROWS: usize = 10;

#[derive(Default)]
pub struct ScoresTab {
    table: usize,
    /// The focused score. If this is `None`, the table selector above the scores has the focus.
    row: Option<usize>,
}

impl ScoresTab {
    /// Opens the current game's table, with the focus on the score that has this replay.
    pub fn showing(session: &Session, replay: Option<u64>) -> ScoresTab {
        let tables = &session.profile.store().scores().tables;
        let Some(table) = tables.iter().position(|table| table.is_for(session.setup())) else {
            return ScoresTab::default();
        };
        let row = tables[table].entries.iter().position(|entry| Some(entry.replay) == replay);
        ScoresTab { table, row: row.or(Some(0)) }
    }

    fn show_table_selector(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        table: &ScoreTable,
        area: Rect,
    ) {
        let count = session.profile.store().scores().tables.len();
        let name = crate::screens::set_and_mode(session, &table.set, table.mode);
        ui.canvas.text(
            &format!("{name}  ·  {}", table.table_key),
            area.center(),
            TextStyle::bold(20.0)
                .colour(ui.canvas.style.accent().paler(0.3))
                .centred()
                .within(area.w - 110.0),
        );
        if count == 1 {
            self.row.get_or_insert(0);
            return;
        }
        let has_focus = self.row.is_none();
        if has_focus && ui.input.device != Device::Touch {
            ui.canvas.outline(area, 8.0, 1.5, ui.canvas.style.accent());
        }
        let nav = ui.input.menu_nav().filter(|_| has_focus);
        let is_previous_clicked = ui.icon_button(Icon::Left, Rect { w: area.h, ..area });
        let is_next_clicked =
            ui.icon_button(Icon::Right, Rect { x: area.right() - area.h, w: area.h, ..area });
        if is_next_clicked || nav == Some(Nav::Confirm) {
            self.table = (self.table + 1) % count;
        }
        if is_previous_clicked {
            self.table = (self.table + count - 1) % count;
        }
    }
}

impl Tab for ScoresTab {
    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.row {
            Some(_) => vec![
                ("↑ ↓", tr("Choose")),
                ("Enter", tr("Watch the replay")),
                ("Ctrl+C", tr("Share")),
            ],
            None => vec![("↑ ↓", tr("Choose")), ("Enter", tr("Next table"))],
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let Some(table) = session.profile.store().scores().tables.get(self.table).cloned() else {
            draw_empty_message(
                ui,
                tr(
                    "There are no scores yet. When a game ends, its score and its replay appear here.",
                ),
                body,
            );
            return Next::Stay;
        };
        let selector_area = Rect { h: ui.touch_height(36.0), ..body };
        self.show_table_selector(ui, session, &table, selector_area);
        let nav = ui.input.menu_nav();
        let last = table.entries.len().saturating_sub(1);
        self.row = match (nav, self.row) {
            (Some(Nav::Down), None) => Some(0),
            (Some(Nav::Down), Some(row)) => Some((row + 1).min(last)),
            (Some(Nav::Up), Some(row)) => row.checked_sub(1),
            (_, row) => row,
        };
        let acts_on_focused_row = nav == Some(Nav::Confirm) || sharing::wants_copy(ui);
        let mut chosen = match self.row {
            Some(row) if acts_on_focused_row => table.entries.get(row),
            _ => None,
        };
        for (index, entry) in table.entries.iter().enumerate().take(MAX_ROWS) {
            let h = if ui.is_phone_portrait() { 56.0 } else { ui.touch_height(ROW_HEIGHT) };
            let area =
                Rect { y: selector_area.bottom() + 8.0 + index as f32 * (h + 3.0), h, ..body };
            if ui.input.hovered_or_clicked(area) {
                self.row = Some(index);
            }
            if ui.button_background(area, Some(index) == self.row) {
                chosen = Some(entry);
            }
            draw_entry(ui, index, entry, area);
        }
        match chosen.map(|entry| session.profile.store().replay_of(entry)) {
            Some(Ok(record)) if sharing::wants_copy(ui) => sharing::copy(ui, record.into()),
            Some(Ok(record)) => return Next::Push(ScreenId::Viewer(record.into())),
            Some(Err(error)) => ui.warn(error),
            None => {}
        }
        Next::Stay
    }
}

fn draw_entry(ui: &mut Ui, index: usize, entry: &Score, area: Rect) {
    // The columns are the name, the flags, the levels and the date. Each has a start and a width,
    // as fractions of the row. A narrow window uses two lines, each `line_offset` from the middle.
    let (columns, line_offset) = if ui.is_phone_portrait() {
        ([(0.09, 0.53), (0.62, 0.36), (0.09, 0.27), (0.37, 0.24)], 11.0)
    } else {
        ([(0.065, 0.25), (0.325, 0.19), (0.52, 0.135), (0.66, 0.12)], 0.0)
    };
    let canvas = &mut ui.canvas;
    let at = |x_fraction: f32| vec2(area.x + area.w * x_fraction, area.center().y - line_offset);
    let small = TextStyle::plain(14.0).colour(canvas.style.muted_colour());
    let flags = entry.flags.names();
    canvas.text(
        &(index + 1).to_string(),
        at(0.035),
        TextStyle::bold(16.0)
            .colour(if index == 0 { GOLD } else { canvas.style.muted_colour() })
            .centred(),
    );

    let levels = match entry.first_level {
        Some(first) if first < entry.level => tr!("Levels {0}–{1}", first, entry.level),
        _ => tr!("Level {0}", entry.level),
    };
    let texts = [
        (&Name::shown(&entry.name), TextStyle::bold(18.0), 0.0),
        (&flags.join(", "), small.colour(GOLD.mix(TEXT, 0.3)), 2.0 * line_offset),
        (&levels, small, 2.0 * line_offset),
        (&entry.date.localized(), small, 2.0 * line_offset),
    ];
    for ((text, style, y_offset), (start, width)) in texts.into_iter().zip(columns) {
        canvas.text(text, at(start) + vec2(0.0, y_offset), style.within(area.w * width));
    }
    let score_width = area.w * if line_offset > 0.0 { 0.3 } else { 0.15 };
    canvas.text(
        &format_thousands(entry.score),
        at(0.935),
        TextStyle::bold(18.0).right().within(score_width),
    );
    // The Play icon shows that choosing the row plays its replay.
    canvas.art(Art::Icon(Icon::Play), centred(at(0.968), Vec2::splat(13.0)), canvas.style.accent());
}
