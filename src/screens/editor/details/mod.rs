//! The editor's menu: all about a level and its set that is not drawn.

mod foes;
mod level;

use std::ops::RangeInclusive;

use macroquad::math::{Rect, vec2};

use super::dialogs::{Dialog, Field, Then};
use super::{EditorScreen, report};
use crate::draw::{TextStyle, centred, grown};
use crate::editor::{Editor, Refusal};
use crate::level::Level;
use crate::screens::Next;
use crate::session::Session;
use crate::ui::{Gesture, Menu, Row, Ui};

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
    Edit(fn(&mut Level, usize, Gesture), usize),
    Change(fn(&mut Editor, usize, Gesture) -> Result<(), Refusal>, usize),
    /// Makes a change, and if that was possible turns to a page, or for `Main` closes this one.
    Then(fn(&mut Editor, usize) -> Result<(), Refusal>, usize, Page),
    Turn(Page),
    Type(Field),
    Open,
}

/// `value` after a gesture, in steps of `step` within `range`.
fn nudge<T: Copy + Into<i64> + TryFrom<i64>>(
    value: &mut T,
    by: Gesture,
    step: i32,
    range: RangeInclusive<i32>,
) {
    let nudged = ((*value).into() + i64::from(step * by.step()))
        .clamp((*range.start()).into(), (*range.end()).into());
    *value = nudged.try_into().unwrap_or(*value);
}

/// The next of `all`, or none of them.
fn cycle_some<T: Copy + PartialEq>(
    value: &mut Option<T>,
    by: Gesture,
    all: impl IntoIterator<Item = T>,
) {
    *value = by.cycle(&Vec::from_iter([None].into_iter().chain(all.into_iter().map(Some))), *value);
}

fn or_else(value: Option<impl ToString>, otherwise: &str) -> String {
    value.map_or(otherwise.into(), |value| value.to_string())
}

fn seconds(count: u32) -> String {
    format!("{count} s")
}

impl Page {
    /// Its heading, its rows, and a note on it.
    fn contents(self, editor: &Editor) -> (&'static str, Vec<Row<Item>>, &'static str) {
        match self {
            Page::Main => ("Level and set", level::main_rows(editor), ""),
            Page::Words => (
                "Words",
                level::word_rows(editor.level()),
                "A chapter has a card at the serve. The last level's ending closes the set.",
            ),
            Page::Patrol => (
                "Patrol",
                level::patrol_rows(editor),
                "With the Path tool, a line from its last outline adds a corner.",
            ),
            Page::Guardian => (
                "Guardian",
                foes::guardian_rows(editor.level()),
                "Patrols, spawners and attacks can each belong to one phase.",
            ),
            Page::Goal => (
                "Goal and clock",
                foes::goal_rows(editor.level()),
                "A failure costs a life, unless the level is a bonus round.",
            ),
            Page::Spawner(index) => (
                "Spawner",
                foes::spawner_rows(editor.level(), index),
                "It makes them in any cell of its box that has room.",
            ),
            Page::Attack(index) => (
                "Attack",
                foes::attack_rows(editor.level(), index),
                "It comes from the guardian, or else from the ceiling.",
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
        let height = Menu::height(ROWS_SHOWN);
        let inside = centred(ui.canvas.page().center(), vec2(500.0, 84.0 + height));
        ui.card(grown(inside, 18.0));
        if ui.heading(title, inside) || rows.is_empty() {
            return Next::Stay;
        }
        let style = TextStyle::plain(14.0).colour(ui.canvas.look.quiet()).within(inside.w - 16.0);
        ui.canvas.text(note, vec2(inside.x + 16.0, inside.bottom() - 8.0), style);
        let chosen = menu.show(ui, &rows, Rect { y: inside.y + 58.0, h: height, ..inside });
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
            Some((Item::Type(Field::Export), _)) if editor.as_lbreakout().is_err() => {
                report(ui, editor.as_lbreakout().map(drop))
            }
            Some((Item::Type(field), _)) => self.ask_for(field, session),
            Some((Item::Open, _)) => return self.after_asking_to_save(Then::Open, session),
            None => {}
        }
        Next::Stay
    }
}
