//! The Create menu, which opens the editor, the player's own level sets, and shared files and
//! codes.

use super::file_list::FileList;
use super::item_options::{ItemOptions, restore, restore_rows};
use super::{Background, Next, Screen, ScreenId, paste_and_drop};
use crate::editor::Editor;
use crate::language::tr;
use crate::platform::window::PlatformCommand;
use crate::replay::Record;
use crate::session::{Library, LibrarySet, SavedItem, Session};
use crate::store::{Backup, DeletedItem, ItemKind};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    New,
    Paste,
    OpenFile,
    Set(usize),
    Deleted(usize),
}

pub struct Create {
    menu: Menu,
    own_sets: Library,
    deleted: Vec<DeletedItem>,
}

impl Create {
    pub fn new(session: &Session) -> Create {
        Create {
            menu: Menu::default(),
            own_sets: Library::of_player(&session.profile),
            deleted: session.profile.store().deleted(ItemKind::Set),
        }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let mut rows = vec![
            Row::new(Item::New, tr("Make a new level")).note(tr("This opens the level editor.")),
            Row::new(Item::Paste, tr("Paste a code"))
                .note(tr("First copy the code or the link that a friend has sent you.")),
            Row::new(Item::OpenFile, tr("Open a file…"))
                .note(tr("It can hold levels, a replay or a backup.")),
        ];
        for (index, set) in self.own_sets.sets.iter().enumerate() {
            rows.push(Row::new(Item::Set(index), set.name()).detail(level_count(set)));
        }
        rows.extend(restore_rows(&self.deleted, Item::Deleted));
        rows
    }
}

fn level_count(set: &LibrarySet) -> String {
    tr!("{0} {0:level|levels}", set.set.levels.len())
}

impl Screen for Create {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn is_working(&self) -> bool {
        self.own_sets.is_loading()
    }

    fn reload(&mut self, session: &mut Session) {
        *self = Create { menu: Menu::focused_on(self.menu.focus), ..Create::new(session) };
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        session.show_demo();
        self.own_sets.poll(&mut session.profile);
        let intro = tr("The levels that you save are listed here, to edit, play and share.");
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Create"), intro, &self.rows());
        match choice.map(|(item, _)| item) {
            Some(Item::New) => return Next::Push(ScreenId::Editor(Editor::blank(None).into())),
            Some(Item::Paste) => {
                ui.send_command(PlatformCommand::AskToPaste(tr("Paste a code").into()))
            }
            Some(Item::OpenFile) => {
                let extensions = ["toml", Record::EXTENSION, Backup::EXTENSION];
                return FileList::choose(
                    tr("Open a file"),
                    &extensions,
                    paste_and_drop::open_chosen_file,
                    ui,
                    session,
                );
            }
            Some(Item::Set(index)) => {
                let set = &self.own_sets.sets[index];
                let Some(path) = set.file.clone() else { return Next::Stay };
                return Next::push_private(ItemOptions::new(
                    SavedItem::Set(path),
                    set.name(),
                    level_count(set),
                ));
            }
            Some(Item::Deleted(index)) => {
                restore(&self.deleted[index], ui, session);
                self.reload(session);
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
