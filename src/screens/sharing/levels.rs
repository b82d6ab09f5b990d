//! A level or a set that has been pasted.

use std::path::PathBuf;

use super::card;
use crate::editor::Editor;
use crate::game::Mode;
use crate::language::tr;
use crate::level::LevelSet;
use crate::platform::disk::file_name;
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{NewGame, Session};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Play,
    Keep,
    Edit,
}

pub struct LevelsCard {
    set: LevelSet,
    /// Once it has been kept.
    file: Option<PathBuf>,
    menu: Menu,
}

impl LevelsCard {
    pub fn new(set: LevelSet) -> LevelsCard {
        LevelsCard { set: titled(set), file: None, menu: Menu::default() }
    }
}

/// A set with no title takes that of its first level.
pub(super) fn titled(set: LevelSet) -> LevelSet {
    let titles = [&set.title, &set.levels[0].title];
    let title = titles
        .into_iter()
        .find(|title| !title.is_empty())
        .map_or("A shared level".into(), String::clone);
    LevelSet { title, ..set }
}

pub(super) fn keep(set: &LevelSet, ui: &mut Ui, session: &Session) -> Option<PathBuf> {
    let file = session.keep_set(set).map_err(|error| ui.warn(error)).ok()?;
    ui.notify(tr!("Kept as {0}. You will find it under Levels.", file_name(&file)));
    Some(file)
}

impl Screen for LevelsCard {
    fn background(&self) -> Background {
        Background::Sky(self.set.levels[0].palette)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let (first, count) = (&self.set.levels[0], self.set.levels.len());
        let (back, under, right) =
            card(ui, if count == 1 { tr("A shared level") } else { &self.set.title }, first);
        let facts = [
            (!first.author.is_empty()).then(|| tr!("By {0}.", first.author)),
            (count > 1).then(|| tr!("The first of {0} {0:level|levels}.", count)),
            Some(first.translate(&first.hint).into()),
        ];
        let style = ui.quiet_style(15.0);
        ui.canvas.paragraph(&Vec::from_iter(facts.into_iter().flatten()).join(" "), under, style);
        let kept = if self.file.is_some() { tr("Kept") } else { "" };
        let rows = [
            Row::new(Item::Play, tr("Play")),
            Row::new(Item::Keep, tr("Keep it in my levels")).detail(kept),
            Row::new(Item::Edit, tr("Edit a copy")),
        ];
        match self.menu.show(ui, &rows, right).map(|(item, _)| item) {
            Some(Item::Play) => {
                let of_file = |file| NewGame::new(Mode::Campaign, &self.set, 0, Some(file));
                return Next::new_game(
                    session,
                    self.file.as_deref().map_or_else(|| NewGame::guest(&self.set), of_file),
                );
            }
            Some(Item::Keep) => self.file = keep(&self.set, ui, session),
            Some(Item::Edit) => {
                let editor = Editor::copy_of(self.set.clone());
                return Next::from_title(ScreenId::Editor(editor.into()));
            }
            None => {}
        }
        Next::back_if(back)
    }
}
