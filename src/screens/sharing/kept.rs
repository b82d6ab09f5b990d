//! The replays that the player has kept by name.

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
    /// Listed again whenever the screen comes back.
    files: Option<Vec<PathBuf>>,
}

impl Screen for KeptReplays {
    fn background(&self) -> Background {
        Background::Beside
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let files = self.files.get_or_insert_with(|| session.store().kept_replays());
        let name =
            |file: &PathBuf| printable(&file.file_stem().unwrap_or_default().to_string_lossy());
        let rows = Vec::from_iter(
            files.iter().map(name).enumerate().map(|(index, name)| Row::new(index, name)),
        );
        let (back, list) = ui.column_screen(
            tr("Replays"),
            tr("To keep one here, watch it from Scores or Levels, and choose Share."),
        );
        match self
            .menu
            .show(ui, &rows, list)
            .map(|(index, _)| Record::load(session.store().disk(), &files[index]))
        {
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
