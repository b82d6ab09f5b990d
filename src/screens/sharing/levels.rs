//! The card for a level or a set that someone has shared. The player can play, keep or edit it.

use std::path::PathBuf;

use super::show_card;
use crate::editor::Editor;
use crate::game::Mode;
use crate::language::tr;
use crate::level::LevelSet;
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{LiveGame, NewGame, Session};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Play,
    Keep,
    Edit,
}

pub struct LevelsCard {
    set: LevelSet,
    /// The set's file, once the player has kept it.
    file: Option<PathBuf>,
    menu: Menu,
}

impl LevelsCard {
    pub fn new(set: LevelSet) -> LevelsCard {
        LevelsCard { set: with_title(set), file: None, menu: Menu::default() }
    }
}

/// Gives a set that has no title the title of its first level, or else a default.
pub(super) fn with_title(set: LevelSet) -> LevelSet {
    let titles = [&set.title, &set.levels[0].title];
    let title = titles
        .into_iter()
        .find(|title| !title.is_empty())
        .map_or("A shared level".into(), String::clone);
    LevelSet { title, ..set }
}

/// Saves a set among the player's levels, and reports the result. Returns the file, if it was
/// saved.
pub(super) fn keep(set: &LevelSet, ui: &mut Ui, session: &Session) -> Option<PathBuf> {
    let file = session.profile.keep_set(set).map_err(|error| ui.warn(error)).ok()?;
    ui.notify(tr!("{0} has been saved. You will find it under Create.", set.title));
    Some(file)
}

/// Saves the set that is being played, if it was pasted.
pub fn keep_pasted_set(ui: &mut Ui, session: &Session) {
    if let Some(set) = session.live().and_then(LiveGame::pasted_set) {
        keep(set, ui, session);
    }
}

impl Screen for LevelsCard {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.set.levels[0].palette)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let first = &self.set.levels[0];
        let count = self.set.levels.len();
        let (back, below_picture, right) =
            show_card(ui, if count == 1 { tr("A shared level") } else { &self.set.title }, first);
        let mut sentences = Vec::new();
        if !first.author.is_empty() {
            sentences.push(tr!("By {0}.", first.author));
        }
        if count > 1 {
            sentences.push(tr!("The first of {0} {0:level|levels}.", count));
        }
        sentences.push(first.translate(&first.hint).into());
        let style = ui.quiet_style(15.0);
        ui.canvas.paragraph(&sentences.join(" "), below_picture, style);
        let kept = if self.file.is_some() { tr("Saved") } else { "" };
        let rows = [
            Row::new(Item::Play, tr("Play")),
            Row::new(Item::Keep, tr("Save to my levels")).detail(kept),
            Row::new(Item::Edit, tr("Edit a copy")),
        ];
        match self.menu.show(ui, &rows, right).map(|(item, _)| item) {
            Some(Item::Play) => {
                let game = match self.file.as_deref() {
                    Some(file) => NewGame::new(Mode::Campaign, &self.set, 0, Some(file)),
                    None => NewGame::pasted(&self.set),
                };
                return Next::new_game(session, game);
            }
            Some(Item::Keep) => self.file = keep(&self.set, ui, session),
            Some(Item::Edit) => {
                let editor = Editor::copy_of(self.set.clone());
                return Next::back_to_title_then(ScreenId::Editor(editor.into()));
            }
            None => {}
        }
        Next::back_if(back)
    }
}
