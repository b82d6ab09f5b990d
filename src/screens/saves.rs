//! The list of saved games, from which the player can continue, rename or delete any of them.

use super::item_options::{ItemOptions, restore, restore_rows};
use super::{Background, Next, Screen};
use crate::language::{format_thousands, tr, variant_name};
use crate::session::{SavedItem, Session};
use crate::store::{DeletedItem, ItemKind, SaveInfo, clock};
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Save(usize),
    Deleted(usize),
}

pub struct SavedGames {
    menu: Menu,
    saves: Vec<SaveInfo>,
    deleted: Vec<DeletedItem>,
}

/// Returns the name that the player gave to a save, or else a default such as "My set · Swarm".
pub fn name(save: &SaveInfo, session: &Session) -> String {
    if save.name.is_empty() {
        super::set_and_mode(session, &save.set, save.mode)
    } else {
        save.name.clone()
    }
}

/// Returns a save's details, such as "Level 3, 12,400 points, Normal, 2027-01-31 at 14:05".
pub fn describe(save: &SaveInfo) -> String {
    let mut parts = Vec::new();
    if let Some((level, score)) = save.level_and_score {
        parts.push(tr!("Level {0}, {1} {1:point|points}", level, format_thousands(score)));
    }
    if save.player_count > 1 {
        parts.push(tr!("{0} {0:player|players}", save.player_count));
    }
    parts.push(variant_name(save.difficulty));
    let date = clock::local_date(save.played.at).localized();
    parts.push(tr!(
        "{0} at {1} // a date and a time",
        date,
        clock::local_time_of_day(save.played.at)
    ));
    parts.join(", ")
}

impl SavedGames {
    pub fn new(session: &mut Session) -> SavedGames {
        let mut screen =
            SavedGames { menu: Menu::with_notes(), saves: Vec::new(), deleted: Vec::new() };
        screen.reload(session);
        screen
    }
}

impl Screen for SavedGames {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn reload(&mut self, session: &mut Session) {
        self.saves = session.profile.saves();
        self.deleted = session.profile.store().deleted(ItemKind::Save);
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let row = |(index, save): (usize, &SaveInfo)| {
            let state = match save {
                SaveInfo { is_over: true, .. } => tr("Game over"),
                SaveInfo { is_replaced: true, .. } => tr("Older game"),
                _ => "",
            };
            Row::new(Item::Save(index), name(save, session)).detail(state).note(describe(save))
        };
        let mut rows: Vec<_> = self.saves.iter().enumerate().map(row).collect();
        rows.extend(restore_rows(&self.deleted, Item::Deleted));
        let intro = tr("Games are saved as you play. Choose one to continue, rename or delete it.");
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Saved games"), intro, &rows);
        match choice {
            Some((Item::Save(index), _)) => {
                let save = &self.saves[index];
                let item = SavedItem::Game(save.clone());
                return Next::push_private(ItemOptions::new(
                    item,
                    name(save, session),
                    describe(save),
                ));
            }
            Some((Item::Deleted(index), _)) => {
                restore(&self.deleted[index], ui, session);
                self.reload(session);
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
