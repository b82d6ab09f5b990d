//! The high score tables. Choosing a score plays its replay.

use macroquad::math::{Rect, vec2};

use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::colours::{GOLD, TEXT};
use crate::draw::{Icon, TextStyle};
use crate::input::Nav;
use crate::language::{format_thousands, tr};
use crate::replay::Name;
use crate::session::Session;
use crate::store::{Score, ScoreTable};
use crate::ui::Ui;

const ROW_HEIGHT: f32 = 39.0;

#[derive(Default)]
pub struct ScoreScreen {
    table: usize,
    row: usize,
}

impl ScoreScreen {
    /// Opens the current game's table, with the focus on the score that has this replay.
    pub fn showing(session: &Session, replay: Option<u64>) -> ScoreScreen {
        let tables = &session.profile.store().scores().tables;
        let Some(table) = tables.iter().position(|table| table.is_for(session.setup())) else {
            return ScoreScreen::default();
        };
        let row = tables[table].entries.iter().position(|entry| Some(entry.replay) == replay);
        ScoreScreen { table, row: row.unwrap_or(0) }
    }

    fn choose_table(&mut self, ui: &mut Ui, session: &Session, table: &ScoreTable, area: Rect) {
        let count = session.profile.store().scores().tables.len();
        let name = super::set_and_mode(session, &table.set, table.mode);
        ui.canvas.text(
            &format!("{name}  ·  {}", table.table_key),
            area.center(),
            TextStyle::bold(20.0)
                .colour(ui.canvas.style.accent().paler(0.3))
                .centred()
                .within(area.w - 110.0),
        );
        if count > 1 {
            let previous = ui.icon_button(Icon::Left, Rect { w: area.h, ..area })
                || ui.input.menu_nav() == Some(Nav::Left);
            let next = ui
                .icon_button(Icon::Right, Rect { x: area.right() - area.h, w: area.h, ..area })
                || ui.input.menu_nav() == Some(Nav::Right);
            self.table = (self.table + count + usize::from(next) - usize::from(previous)) % count;
        }
    }
}

impl Screen for ScoreScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let sheet = ui.content_area_within(vec2(820.0, 572.0));
        let back = ui.heading(tr("Scores"), sheet);
        let Some(table) = session.profile.store().scores().tables.get(self.table).cloned() else {
            let area = Rect { y: sheet.y + 180.0, h: 100.0, ..sheet };
            ui.canvas.paragraph(
                tr("No scores yet. Each game that you finish can enter one."),
                area,
                TextStyle::plain(18.0).centred(),
            );
            return Next::back_if(back);
        };
        self.choose_table(
            ui,
            session,
            &table,
            Rect { y: sheet.y + 60.0, h: ui.touch_height(36.0), ..sheet },
        );
        ui.footer(
            &[
                ("← →", tr("Table")),
                ("↑ ↓", tr("Score")),
                ("Enter", tr("Watch its replay")),
                ("Ctrl+C", tr("Copy it")),
                ("Esc", tr("Back")),
            ],
            sheet,
        );

        let nav = ui.input.menu_nav();
        match nav {
            Some(Nav::Down) => self.row += 1,
            Some(Nav::Up) => self.row = self.row.saturating_sub(1),
            _ => {}
        }
        self.row = self.row.min(table.entries.len().saturating_sub(1));
        let mut chosen = table
            .entries
            .get(self.row)
            .filter(|_| nav == Some(Nav::Pick) || sharing::wants_copy(ui));
        for (index, entry) in table.entries.iter().enumerate().take(10) {
            let h = if ui.is_narrow() { 56.0 } else { ui.touch_height(ROW_HEIGHT) };
            let area = Rect { y: sheet.y + 116.0 + index as f32 * (h + 3.0), h, ..sheet };
            if ui.input.points_at(area) {
                self.row = index;
            }
            if ui.button_background(area, index == self.row) {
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
        Next::back_if(back)
    }
}

fn draw_entry(ui: &mut Ui, index: usize, entry: &Score, area: Rect) {
    // The columns are the name, the flags, the levels and the date. Each has a start and a width,
    // as fractions of the row. A narrow window uses two lines, each `line_offset` from the middle.
    let (columns, line_offset) = if ui.is_narrow() {
        ([(0.09, 0.55), (0.62, 0.36), (0.09, 0.27), (0.37, 0.24)], 11.0)
    } else {
        ([(0.075, 0.22), (0.305, 0.23), (0.545, 0.145), (0.695, 0.14)], 0.0)
    };
    let canvas = &mut ui.canvas;
    let at = |x_fraction: f32| vec2(area.x + area.w * x_fraction, area.center().y - line_offset);
    let small = TextStyle::plain(14.0).colour(canvas.style.muted_colour());
    let flags = super::flag_names(entry.flags);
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
    canvas.text(&format_thousands(entry.score), at(0.98), TextStyle::bold(18.0).right());
}
