//! The dialog that opens, renames or deletes a saved game, a level set or a replay.

use super::{Background, Next, Screen, ScreenId, sharing};
use crate::editor::Editor;
use crate::file::FileError;
use crate::game::Mode;
use crate::language::tr;
use crate::replay::{Record, Shared};
use crate::session::{NewGame, SavedItem, Session};
use crate::store::DeletedItem;
use crate::ui::{Answer, Prompt, Question, Row, Ui};

#[derive(Clone, Copy)]
enum ItemAction {
    Open,
    Play,
    Share,
    Rename,
    Delete,
}

pub struct ItemOptions {
    item: SavedItem,
    name: String,
    question: Question<ItemAction>,
    name_prompt: Option<Prompt>,
}

impl ItemOptions {
    pub fn new(item: SavedItem, name: String, details: String) -> ItemOptions {
        let mut choices = match item {
            SavedItem::Game(_) => vec![(ItemAction::Open, tr("Continue"))],
            SavedItem::Replay(_) => vec![(ItemAction::Open, tr("Watch or share"))],
            SavedItem::Set(_) => vec![
                (ItemAction::Open, tr("Edit")),
                (ItemAction::Play, tr("Play")),
                (ItemAction::Share, tr("Share")),
            ],
        };
        if item.can_be_renamed() {
            choices.push((ItemAction::Rename, tr("Rename…")));
        }
        choices.push((ItemAction::Delete, tr("Delete")));
        ItemOptions {
            question: Question::new(&name, details, &choices),
            item,
            name,
            name_prompt: None,
        }
    }

    fn apply(
        &mut self,
        choice: ItemAction,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Result<Next, FileError> {
        let disk = session.profile.store().disk();
        Ok(match (choice, &self.item) {
            (ItemAction::Rename, _) => {
                self.name_prompt = Some(Prompt::for_name(tr("New name"), &self.name));
                Next::Stay
            }
            (ItemAction::Delete, item) => {
                session.profile.delete(item, &self.name)?;
                ui.notify(tr!(
                    "{0} has been deleted. You can restore it at the end of this list.",
                    self.name
                ));
                Next::BACK
            }
            (_, SavedItem::Game(save)) => Next::Replace(ScreenId::Loading(save.clone())),
            (_, SavedItem::Replay(path)) => {
                Next::Replace(ScreenId::ReplayCard(Record::load(disk, path)?.into()))
            }
            (ItemAction::Open, SavedItem::Set(path)) => {
                Next::Replace(ScreenId::Editor(Editor::open(disk, path)?.into()))
            }
            (ItemAction::Play, SavedItem::Set(path)) => {
                let game =
                    NewGame::new(Mode::Campaign, &disk.load_levels(path)?.set, 0, Some(path));
                Next::new_game(session, game)
            }
            (ItemAction::Share, SavedItem::Set(path)) => {
                sharing::copy(ui, Shared::Levels(disk.load_levels(path)?.set));
                Next::BACK
            }
        })
    }
}

impl Screen for ItemOptions {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn uses_letter_keys(&self) -> bool {
        self.name_prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let result = match &mut self.name_prompt {
            Some(prompt) => match prompt.show(ui) {
                Answer::Waiting => Ok(Next::Stay),
                Answer::Given(name) if !name.is_empty() && name != self.name => {
                    session.profile.rename(&self.item, &name).map(|()| Next::BACK)
                }
                Answer::Given(_) | Answer::Cancelled => Ok(Next::BACK),
            },
            None => match self.question.show(ui) {
                Answer::Waiting => Ok(Next::Stay),
                Answer::Given(choice) => self.apply(choice, ui, session),
                Answer::Cancelled => Ok(Next::BACK),
            },
        };
        result.unwrap_or_else(|error| {
            ui.warn(error);
            Next::Stay
        })
    }
}

/// Returns a "Restore" row for each deleted item. `id` makes a row's id from the item's index.
pub fn restore_rows<T>(deleted: &[DeletedItem], id: fn(usize) -> T) -> Vec<Row<T>> {
    let row = |(index, item): (usize, &DeletedItem)| {
        Row::new(id(index), tr!("Restore {0}", item.name)).detail(tr("Deleted"))
    };
    deleted.iter().enumerate().map(row).collect()
}

pub fn restore(item: &DeletedItem, ui: &mut Ui, session: &mut Session) {
    match session.profile.restore(item) {
        Ok(()) => ui.notify(tr!("{0} has been restored.", item.name)),
        Err(error) => ui.warn(error),
    }
    // Restoring an item moves the rows. Start a new page, so that the second click of a
    // double-click does not pick a different row.
    ui.begin_page();
}
