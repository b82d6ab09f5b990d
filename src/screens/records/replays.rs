//! The tab that lists the replays which the player has saved under a name.

use std::path::{Path, PathBuf};

use macroquad::math::Rect;

use crate::language::tr;
use crate::level::printable;
use crate::screens::Next;
use crate::screens::item_options::{ItemOptions, restore, restore_rows};
use crate::screens::tabs::{Tab, draw_empty_message};
use crate::session::{SavedItem, Session};
use crate::store::{DeletedItem, ItemKind};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Replay(usize),
    Deleted(usize),
}

pub struct ReplaysTab {
    menu: Menu,
    files: Vec<PathBuf>,
    deleted: Vec<DeletedItem>,
}

impl ReplaysTab {
    pub fn new(session: &Session) -> ReplaysTab {
        let store = session.profile.store();
        ReplaysTab {
            menu: Menu::default(),
            files: store.kept_replays(),
            deleted: store.deleted(ItemKind::Replay),
        }
    }
}

fn name_of(file: &Path) -> String {
    printable(&file.file_stem().unwrap_or_default().to_string_lossy())
}

impl Tab for ReplaysTab {
    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        vec![("↑ ↓", tr("Choose")), ("Enter", tr("Open"))]
    }

    fn reload(&mut self, session: &mut Session) {
        *self = ReplaysTab { menu: Menu::focused_on(self.menu.focus), ..ReplaysTab::new(session) };
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, body: Rect) -> Next {
        let row = |(index, file): (usize, &PathBuf)| Row::new(Item::Replay(index), name_of(file));
        let mut rows: Vec<_> = self.files.iter().enumerate().map(row).collect();
        rows.extend(restore_rows(&self.deleted, Item::Deleted));
        if rows.is_empty() {
            let text = tr(
                "Every score has a replay, which you can watch under Scores. To list one here, choose Share while you watch it, and then Save the replay.",
            );
            draw_empty_message(ui, text, body);
        }
        match self.menu.show(ui, &rows, body) {
            Some((Item::Replay(index), _)) => {
                let file = &self.files[index];
                return Next::push_private(ItemOptions::new(
                    SavedItem::Replay(file.clone()),
                    name_of(file),
                    String::new(),
                ));
            }
            Some((Item::Deleted(index), _)) => {
                restore(&self.deleted[index], ui, session);
                self.reload(session);
            }
            None => {}
        }
        Next::Stay
    }
}
