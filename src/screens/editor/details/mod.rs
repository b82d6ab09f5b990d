//! The Properties pane. It edits the settings of a level and its set that cannot be painted on the
//! board. It is in the side panel, so the level stays visible.

mod enemies_and_goals;
mod level;

use std::ops::RangeInclusive;

use macroquad::math::Rect;

use super::dialogs::{PendingAction, PromptField};
use super::{EditorScreen, report_edit_error};
use crate::editor::{EditError, Editor};
use crate::input::Nav;
use crate::language::tr;
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::screens::{Next, sharing};
use crate::session::Session;
use crate::ui::{Menu, Row, RowAction, Ui};

const NOTE_HEIGHT: f32 = 58.0;

/// A page of the properties. The page for a spawner or an attack holds its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Main,
    Files,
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
    /// Changes the level directly, inside [`Editor::edit`].
    EditLevel(fn(&mut Level, usize, RowAction), usize),
    /// Makes a change through the editor's own methods, which may refuse it.
    Change(fn(&mut Editor, usize, RowAction) -> Result<(), EditError>, usize),
    /// Makes a change. If that succeeds, opens the page, or closes the current page if it is
    /// `Page::Main`.
    ChangeThenOpen(fn(&mut Editor, usize) -> Result<(), EditError>, usize, Page),
    OpenPage(Page),
    Prompt(PromptField),
    /// Opens another level set.
    OpenSet,
    Download,
    /// Goes back to the previous page.
    Close,
}

/// Moves `value` up or down by `step`, and keeps it within `range`.
fn adjust<T: Copy + Into<i64> + TryFrom<i64>>(
    value: &mut T,
    action: RowAction,
    step: i32,
    range: RangeInclusive<i32>,
) {
    let adjusted = ((*value).into() + i64::from(step * action.step()))
        .clamp((*range.start()).into(), (*range.end()).into());
    *value = adjusted.try_into().unwrap_or(*value);
}

fn text_or(value: Option<impl ToString>, fallback: &str) -> String {
    value.map_or(fallback.into(), |value| value.to_string())
}

fn seconds_text(count: u32) -> String {
    tr!("{0} s", count)
}

impl Page {
    /// Returns the page's heading, its rows and its note.
    fn contents(self, editor: &Editor) -> (&'static str, Vec<Row<Item>>, &'static str) {
        match self {
            Page::Main => ("", level::main_rows(editor), ""),
            Page::Files => (
                tr("Level set"),
                level::file_rows(editor),
                tr("A level set is one or more levels, saved together under one name."),
            ),
            Page::Texts => (
                tr("Author, hint and story"),
                level::text_rows(editor.level()),
                tr(
                    "A chapter is announced before its first level. The ending is shown after the last level.",
                ),
            ),
            Page::Patrol => (
                tr("Moving bricks"),
                level::patrol_rows(editor),
                tr(
                    "To change where they go, drag with the Path tool. Drag from the path's end to extend it.",
                ),
            ),
            Page::Guardian => (
                tr("Guardian"),
                enemies_and_goals::guardian_rows(editor.level()),
                tr("A guardian's fight has phases. Each ends when its health runs out."),
            ),
            Page::Goal => (
                tr("Goal and time limit"),
                enemies_and_goals::goal_rows(editor.level()),
                tr("Running out of time costs a life, unless the level is a bonus round."),
            ),
            Page::Spawner(index) => (
                tr("Spawner"),
                enemies_and_goals::spawner_rows(editor.level(), index),
                tr("A spawner creates enemies or bricks in its area, wherever there is room."),
            ),
            Page::Attack(index) => (
                tr("Attack"),
                enemies_and_goals::attack_rows(editor.level(), index),
                tr("The guardian makes this attack. If there is none, it comes from the ceiling."),
            ),
        }
    }
}

impl EditorScreen {
    /// Shows the current page of properties. Consumes the arrow keys and Enter, so that they do not
    /// also act on the board.
    pub(super) fn show_properties(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> Next {
        let editor = &mut self.editor;
        let is_main = self.pages.len() == 1;
        let Some((page, menu)) = self.pages.last_mut() else { return Next::Stay };
        let (title, mut rows, note) = page.contents(editor);
        // A page has no rows once the thing that it edits has been deleted.
        let is_deleted = rows.is_empty();
        let mut list = area;
        if !is_main {
            rows.insert(0, Row::new(Item::Close, format!("‹  {title}")));
        }
        if !note.is_empty() && !ui.is_phone() {
            list.h -= NOTE_HEIGHT;
            ui.canvas.paragraph(
                note,
                Rect { y: list.bottom(), h: NOTE_HEIGHT, ..area },
                ui.muted_style(13.5),
            );
        }
        let nav = ui.input.nav();
        let chosen = menu.show_with(ui, nav, &rows, list);
        let should_close = !is_main && (is_deleted || nav == Some(Nav::Back));
        if nav.is_some_and(|nav| nav != Nav::Back) || should_close {
            ui.input.consume_press();
        }
        // A new page starts with the focus on row 1, because row 0 is the Back row.
        let open = |page| (page, Menu::focused_on(1));
        let chosen = if should_close { Some((Item::Close, RowAction::Confirm)) } else { chosen };
        match chosen {
            Some((Item::Close, _)) => _ = self.pages.pop(),
            Some((Item::EditLevel(edit, index), action)) => {
                report_edit_error(ui, editor.edit(|level| edit(level, index, action)))
            }
            Some((Item::Change(change, index), action)) => {
                report_edit_error(ui, change(editor, index, action))
            }
            Some((Item::ChangeThenOpen(change, index, next), _)) => match change(editor, index) {
                Ok(()) if next == Page::Main => self.pages.truncate(1),
                Ok(()) => self.pages.push(open(next)),
                refused => report_edit_error(ui, refused),
            },
            Some((Item::OpenPage(page), _)) => self.pages.push(open(page)),
            Some((Item::Prompt(PromptField::Export), _)) => match editor.as_lbreakout() {
                Err(error) => ui.notify(error),
                Ok(text) if !HAS_FILE_PATHS => {
                    sharing::download(ui, editor.title(), "txt", text.into_bytes())
                }
                Ok(_) => self.ask_for(PromptField::Export, session),
            },
            Some((Item::Prompt(field), _)) => self.ask_for(field, session),
            Some((Item::Download, _)) => {
                let text = crate::level::write(editor.title(), &editor.to_set().levels);
                sharing::download(ui, editor.title(), "toml", text.into_bytes());
            }
            Some((Item::OpenSet, _)) => {
                return self.after_asking_to_save(PendingAction::Open, session);
            }
            None => {}
        }
        Next::Stay
    }
}
