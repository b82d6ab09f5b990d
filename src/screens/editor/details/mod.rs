//! The editor's menu, for the properties of a level and its set that are not painted on the board.

mod enemies_and_goals;
mod level;

use std::ops::RangeInclusive;

use macroquad::math::{Rect, vec2};

use super::dialogs::{Dialog, PendingAction, PromptField};
use super::{EditorScreen, report_edit_error};
use crate::editor::{EditError, Editor};
use crate::language::tr;
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::screens::{Next, sharing};
use crate::session::Session;
use crate::ui::{Menu, Row, RowAction, Ui};

const VISIBLE_ROWS: usize = 11;

/// A page of the menu. The page for a spawner or an attack holds its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Main,
    Texts,
    Patrol,
    Guardian,
    Goal,
    Spawner(usize),
    Attack(usize),
}

/// What a row does. Each function is called with the `usize` beside it, which is the index of the
/// phase, patrol, spawner or attack that the row is for.
#[derive(Clone, Copy)]
enum Item {
    Edit(fn(&mut Level, usize, RowAction), usize),
    Change(fn(&mut Editor, usize, RowAction) -> Result<(), EditError>, usize),
    /// Makes a change. If that succeeds, opens the page, or closes the current page if it is
    /// `Page::Main`.
    ChangeThenOpen(fn(&mut Editor, usize) -> Result<(), EditError>, usize, Page),
    OpenPage(Page),
    Prompt(PromptField),
    Open,
    Download,
}

/// Moves `value` up or down by `step`, and keeps it within `range`.
fn adjust<T: Copy + Into<i64> + TryFrom<i64>>(
    value: &mut T,
    by: RowAction,
    step: i32,
    range: RangeInclusive<i32>,
) {
    let adjusted = ((*value).into() + i64::from(step * by.step()))
        .clamp((*range.start()).into(), (*range.end()).into());
    *value = adjusted.try_into().unwrap_or(*value);
}

fn text_or(value: Option<impl ToString>, otherwise: &str) -> String {
    value.map_or(otherwise.into(), |value| value.to_string())
}

fn seconds(count: u32) -> String {
    tr!("{0} s", count)
}

impl Page {
    /// Returns the page's heading, its rows and its note.
    fn contents(self, editor: &Editor) -> (&'static str, Vec<Row<Item>>, &'static str) {
        match self {
            Page::Main => (tr("Level and set"), level::main_rows(editor), ""),
            Page::Texts => (
                tr("Words"),
                level::text_rows(editor.level()),
                tr("A chapter has a card at the serve. The last level's ending closes the set."),
            ),
            Page::Patrol => (
                tr("Patrol"),
                level::patrol_rows(editor),
                tr("With the Path tool, a line from its last outline adds a corner."),
            ),
            Page::Guardian => (
                tr("Guardian"),
                enemies_and_goals::guardian_rows(editor.level()),
                tr("Patrols, spawners and attacks can each belong to one phase."),
            ),
            Page::Goal => (
                tr("Goal and clock"),
                enemies_and_goals::goal_rows(editor.level()),
                tr("A failure costs a life, unless the level is a bonus round."),
            ),
            Page::Spawner(index) => (
                tr("Spawner"),
                enemies_and_goals::spawner_rows(editor.level(), index),
                tr("It makes them in any cell of its box that has room."),
            ),
            Page::Attack(index) => (
                tr("Attack"),
                enemies_and_goals::attack_rows(editor.level(), index),
                tr("It comes from the guardian, or else from the ceiling."),
            ),
        }
    }
}

impl EditorScreen {
    /// Shows a page of the menu, and puts it back among the dialogs unless it was closed.
    pub(super) fn show_details(
        &mut self,
        page: Page,
        mut menu: Menu,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        let editor = &mut self.editor;
        let (title, rows, note) = page.contents(editor);
        let height = ui.menu_height(VISIBLE_ROWS);
        let inside = ui.card_or_page(vec2(560.0, 100.0 + height), 18.0);
        let note_y = if ui.is_phone() { 56.0 } else { height + 62.0 };
        let menu_y = if ui.is_phone() && !note.is_empty() { 102.0 } else { 58.0 };
        if ui.heading(title, inside) || rows.is_empty() {
            return Next::Stay;
        }
        let area = Rect::new(inside.x + 16.0, inside.y + note_y, inside.w - 16.0, 46.0);
        ui.canvas.paragraph(note, area, ui.quiet_style(14.0));
        let chosen = menu.show(ui, &rows, Rect { y: inside.y + menu_y, h: height, ..inside });
        self.dialogs.push(Dialog::Details(page, menu));
        match chosen {
            Some((Item::Edit(edit, index), by)) => {
                report_edit_error(ui, editor.edit(|level| edit(level, index, by)))
            }
            Some((Item::Change(change, index), by)) => {
                report_edit_error(ui, change(editor, index, by))
            }
            Some((Item::ChangeThenOpen(change, index, next), _)) => match change(editor, index) {
                Ok(()) if next == Page::Main => _ = self.dialogs.pop(),
                Ok(()) => self.dialogs.push(Dialog::Details(next, Menu::default())),
                refused => report_edit_error(ui, refused),
            },
            Some((Item::OpenPage(page), _)) => {
                self.dialogs.push(Dialog::Details(page, Menu::default()))
            }
            Some((Item::Prompt(PromptField::Export), _)) => match editor.as_lbreakout() {
                Err(error) => ui.notify(error),
                Ok(text) if !HAS_FILE_PATHS => {
                    sharing::download(ui, editor.title(), "txt", text.into_bytes())
                }
                Ok(_) => self.ask_for(PromptField::Export, session),
            },
            Some((Item::Prompt(field), _)) => self.ask_for(field, session),
            Some((Item::Download, _)) => {
                let levels: Vec<_> = editor.levels().map(|level| Level::clone(level)).collect();
                let text = crate::level::write(editor.title(), &levels);
                sharing::download(ui, editor.title(), "toml", text.into_bytes());
            }
            Some((Item::Open, _)) => {
                return self.after_asking_to_save(PendingAction::Open, session);
            }
            None => {}
        }
        Next::Stay
    }
}
