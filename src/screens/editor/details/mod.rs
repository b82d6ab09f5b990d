//! The editor's menu: all about a level and its set that is not drawn.

mod foes;
mod level;

use std::ops::RangeInclusive;

use macroquad::math::{Rect, vec2};

use super::dialogs::{Dialog, Field, Then};
use super::{EditorScreen, report};
use crate::editor::{EditError, Editor};
use crate::language::tr;
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::screens::{Next, sharing};
use crate::session::Session;
use crate::ui::{Menu, Row, RowAction, Ui};

const ROWS_SHOWN: usize = 11;

/// One of a list has its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Main,
    Words,
    Patrol,
    Guardian,
    Goal,
    Spawner(usize),
    Attack(usize),
}

/// A change is given the row's index, which says which phase, spawner or attack it is for.
#[derive(Clone, Copy)]
enum Item {
    Edit(fn(&mut Level, usize, RowAction), usize),
    Change(fn(&mut Editor, usize, RowAction) -> Result<(), EditError>, usize),
    /// Makes a change, and if that was possible turns to a page, or for `Main` closes this one.
    Then(fn(&mut Editor, usize) -> Result<(), EditError>, usize, Page),
    Turn(Page),
    Type(Field),
    Open,
    Download,
}

/// Moves `value` by a gesture, in steps of `step` within `range`.
fn nudge<T: Copy + Into<i64> + TryFrom<i64>>(
    value: &mut T,
    by: RowAction,
    step: i32,
    range: RangeInclusive<i32>,
) {
    let nudged = ((*value).into() + i64::from(step * by.step()))
        .clamp((*range.start()).into(), (*range.end()).into());
    *value = nudged.try_into().unwrap_or(*value);
}

fn or_else(value: Option<impl ToString>, otherwise: &str) -> String {
    value.map_or(otherwise.into(), |value| value.to_string())
}

fn seconds(count: u32) -> String {
    tr!("{0} s", count)
}

impl Page {
    /// Its heading, its rows, and a note on it.
    fn contents(self, editor: &Editor) -> (&'static str, Vec<Row<Item>>, &'static str) {
        match self {
            Page::Main => (tr("Level and set"), level::main_rows(editor), ""),
            Page::Words => (
                tr("Words"),
                level::word_rows(editor.level()),
                tr("A chapter has a card at the serve. The last level's ending closes the set."),
            ),
            Page::Patrol => (
                tr("Patrol"),
                level::patrol_rows(editor),
                tr("With the Path tool, a line from its last outline adds a corner."),
            ),
            Page::Guardian => (
                tr("Guardian"),
                foes::guardian_rows(editor.level()),
                tr("Patrols, spawners and attacks can each belong to one phase."),
            ),
            Page::Goal => (
                tr("Goal and clock"),
                foes::goal_rows(editor.level()),
                tr("A failure costs a life, unless the level is a bonus round."),
            ),
            Page::Spawner(index) => (
                tr("Spawner"),
                foes::spawner_rows(editor.level(), index),
                tr("It makes them in any cell of its box that has room."),
            ),
            Page::Attack(index) => (
                tr("Attack"),
                foes::attack_rows(editor.level(), index),
                tr("It comes from the guardian, or else from the ceiling."),
            ),
        }
    }
}

impl EditorScreen {
    /// Shows a page of the menu, and puts it back among the dialogs unless it was closed.
    pub(super) fn details(
        &mut self,
        page: Page,
        mut menu: Menu,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        let editor = &mut self.editor;
        let (title, rows, note) = page.contents(editor);
        let height = ui.menu_height(ROWS_SHOWN);
        let inside = ui.card_or_page(vec2(560.0, 100.0 + height), 18.0);
        let note_at = if ui.is_phone() { 56.0 } else { height + 62.0 };
        let menu_at = if ui.is_phone() && !note.is_empty() { 102.0 } else { 58.0 };
        if ui.heading(title, inside) || rows.is_empty() {
            return Next::Stay;
        }
        let area = Rect::new(inside.x + 16.0, inside.y + note_at, inside.w - 16.0, 46.0);
        ui.canvas.paragraph(note, area, ui.quiet_style(14.0));
        let chosen = menu.show(ui, &rows, Rect { y: inside.y + menu_at, h: height, ..inside });
        self.dialogs.push(Dialog::Details(page, menu));
        match chosen {
            Some((Item::Edit(edit, index), by)) => {
                report(ui, editor.edit(|level| edit(level, index, by)))
            }
            Some((Item::Change(change, index), by)) => report(ui, change(editor, index, by)),
            Some((Item::Then(change, index, next), _)) => match change(editor, index) {
                Ok(()) if next == Page::Main => _ = self.dialogs.pop(),
                Ok(()) => self.dialogs.push(Dialog::Details(next, Menu::default())),
                refused => report(ui, refused),
            },
            Some((Item::Turn(page), _)) => {
                self.dialogs.push(Dialog::Details(page, Menu::default()))
            }
            Some((Item::Type(Field::Export), _)) => match editor.as_lbreakout() {
                Err(refusal) => ui.notify(refusal),
                Ok(text) if !HAS_FILE_PATHS => {
                    sharing::download(ui, editor.title(), "txt", text.into_bytes())
                }
                Ok(_) => self.ask_for(Field::Export, session),
            },
            Some((Item::Type(field), _)) => self.ask_for(field, session),
            Some((Item::Download, _)) => {
                let text = crate::level::write(
                    editor.title(),
                    &Vec::from_iter(editor.levels().map(|level| Level::clone(level))),
                );
                sharing::download(ui, editor.title(), "toml", text.into_bytes());
            }
            Some((Item::Open, _)) => return self.after_asking_to_save(Then::Open, session),
            None => {}
        }
        Next::Stay
    }
}
