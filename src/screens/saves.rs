//! The list of saved games, from which the player can continue any of them.

use super::{Background, Next, Screen, ScreenId};
use crate::language::{format_thousands, tr, variant_name};
use crate::session::Session;
use crate::store::{SaveInfo, clock};
use crate::ui::{Menu, Row, Ui};

#[derive(Default)]
pub struct SavedGames {
    menu: Menu,
    /// A cache of the list, which is cleared whenever the player returns to this screen.
    saves: Option<Vec<SaveInfo>>,
}

/// Returns a save's name, such as "Classic" or "My set · Swarm".
pub fn name(save: &SaveInfo, session: &Session) -> String {
    super::set_and_mode(session, &save.set, save.mode)
}

/// Returns a save's details, such as "level 3, 12,400 points, Normal, played 2027-01-31".
pub fn describe(save: &SaveInfo) -> String {
    let mut parts = Vec::new();
    if let Some((level, score)) = save.level_and_score {
        parts.push(tr!("level {0}, {1} {1:point|points}", level, format_thousands(score)));
    }
    if save.people > 1 {
        parts.push(tr!("{0} {0:player|players}", save.people));
    }
    parts.push(variant_name(save.difficulty));
    parts.push(tr!("played {0} // a date", clock::local_date(save.played.at).localized()));
    parts.join(", ")
}

impl Screen for SavedGames {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn reload(&mut self, _: &mut Session) {
        self.saves = None;
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let saves = self.saves.get_or_insert_with(|| session.profile.saves());
        let row = |(index, save): (usize, &SaveInfo)| {
            let level = save.level_and_score.map(|(level, _)| {
                if save.is_over { tr("Over").into() } else { tr!("Level {0}", level) }
            });
            let name = name(save, session);
            let label = if save.is_replaced { tr!("{0} (earlier)", name) } else { name };
            Row::new(index, label).detail(level.unwrap_or_default())
        };
        let rows: Vec<_> = saves.iter().enumerate().map(row).collect();
        let focused = self.menu.focused(&rows).map(|index| &saves[index]);
        let note = focused.map(|save| format!("{}: {}.", name(save, session), describe(save)));
        let (back, list) =
            ui.column_screen(tr("Saved games"), note.as_deref().unwrap_or(tr("No game is saved.")));
        match self.menu.show(ui, &rows, list) {
            Some((index, _)) => {
                let save = saves[index].clone();
                self.saves = None;
                Next::Push(ScreenId::Loading(save))
            }
            None => Next::back_if(back),
        }
    }
}
