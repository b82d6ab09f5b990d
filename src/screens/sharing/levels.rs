//! The card for a level or a set that someone has shared. The player can play, save or edit it.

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
    Save,
    Edit,
}

pub struct LevelsCard {
    set: LevelSet,
    /// The set's file, once the player has saved it.
    file: Option<PathBuf>,
    menu: Menu,
}

impl LevelsCard {
    pub fn new(set: LevelSet) -> LevelsCard {
        LevelsCard { set: with_title(set), file: None, menu: Menu::default() }
    }
}

/// Makes sure that a set has a title. An untitled set takes its first level's title, or a default.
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
pub(super) fn save_set(set: &LevelSet, ui: &mut Ui, session: &Session) -> Option<PathBuf> {
    match session.profile.keep_set(set) {
        Ok(file) => {
            ui.notify(tr!("{0} has been saved. You will find it under Create.", set.title));
            Some(file)
        }
        Err(error) => {
            ui.warn(error);
            None
        }
    }
}

/// Saves the set that is being played, if it was pasted.
pub fn save_pasted_set(ui: &mut Ui, session: &Session) {
    if let Some(set) = session.live().and_then(LiveGame::pasted_set) {
        save_set(set, ui, session);
    }
}

impl Screen for LevelsCard {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.set.levels[0].palette)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let first_level = &self.set.levels[0];
        let count = self.set.levels.len();
        let (wants_back, below_picture, menu_area) = show_card(
            ui,
            if count == 1 { tr("A shared level") } else { &self.set.title },
            first_level,
        );
        let mut sentences = Vec::new();
        if !first_level.author.is_empty() {
            sentences.push(tr!("By {0}.", first_level.author));
        }
        if count > 1 {
            sentences.push(tr!("The first of {0} {0:level|levels}.", count));
        }
        sentences.push(first_level.translate(&first_level.hint).into());
        let style = ui.muted_style(15.0);
        ui.canvas.paragraph(&sentences.join(" "), below_picture, style);
        let saved_label = if self.file.is_some() { tr("Saved") } else { "" };
        let rows = [
            Row::new(Item::Play, tr("Play")),
            Row::new(Item::Save, tr("Save to my levels")).detail(saved_label),
            Row::new(Item::Edit, tr("Edit a copy")),
        ];
        match self.menu.show(ui, &rows, menu_area).map(|(item, _)| item) {
            Some(Item::Play) => {
                let game = match self.file.as_deref() {
                    Some(file) => NewGame::new(Mode::Campaign, &self.set, 0, Some(file)),
                    None => NewGame::pasted(&self.set),
                };
                return Next::new_game(session, game);
            }
            Some(Item::Save) => self.file = save_set(&self.set, ui, session),
            Some(Item::Edit) => {
                let editor = Editor::copy_of(self.set.clone());
                return Next::back_to_title_then(ScreenId::Editor(editor.into()));
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
