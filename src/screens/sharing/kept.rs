//! The list of replays that the player has kept under a name.

use std::path::PathBuf;

use crate::language::tr;
use crate::level::printable;
use crate::replay::Record;
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::Session;
use crate::ui::{Menu, Row, Ui};

#[derive(Default)]
pub struct KeptReplays {
    menu: Menu,
    /// A cache of the list, which is cleared whenever a replay is opened.
    files: Option<Vec<PathBuf>>,
}

impl Screen for KeptReplays {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let files = self.files.get_or_insert_with(|| session.profile.store().kept_replays());
        let name =
            |file: &PathBuf| printable(&file.file_stem().unwrap_or_default().to_string_lossy());
        let rows: Vec<_> =
            files.iter().map(name).enumerate().map(|(index, name)| Row::new(index, name)).collect();
        let (back, list) = ui.column_screen(
            tr("Replays"),
            tr("To keep one here, watch it from Scores or Levels, and choose Share."),
        );
        let chosen = self.menu.show(ui, &rows, list);
        match chosen.map(|(index, _)| Record::load(session.profile.store().disk(), &files[index])) {
            Some(Ok(record)) => {
                self.files = None;
                return Next::Push(ScreenId::ReplayCard(record.into()));
            }
            Some(Err(error)) => ui.warn(error),
            None => {}
        }
        Next::back_if(back)
    }
}
