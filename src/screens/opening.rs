//! Opening what is pasted, and a file that is dropped on the window. Both work on every screen.

use std::path::Path;

use super::{Next, ScreenId, backup};
use crate::file::Fault;
use crate::game::Mode;
use crate::language::tr;
use crate::platform::HAS_FILE_PATHS;
use crate::replay::{Opened, Shared};
use crate::session::{NewGame, Session};
use crate::store::Backup;
use crate::ui::Ui;

pub(super) fn pasted(pasted: Result<Opened, Fault>, ui: &mut Ui, session: &mut Session) -> Next {
    match pasted.map(|opened| show_warnings(opened, ui)) {
        Ok(shared) => offer(shared, ui, session),
        Err(fault) => {
            ui.warn(tr!("Could not open what was pasted: {0}.", fault));
            Next::Stay
        }
    }
}

/// A replay is shown and a set is played at once. They open on a card instead if that would lose
/// the game in play, or in a browser, where the card is the only way to keep them.
pub(super) fn file(path: &Path, ui: &mut Ui, session: &mut Session) -> Next {
    if Backup::is_in(session.store().disk(), path)
        || path.extension() == Some(Backup::EXTENSION.as_ref())
    {
        return backup::open(path, ui, session);
    }
    match Opened::load(session.store().disk(), path).map(|opened| show_warnings(opened, ui)) {
        Ok(Shared::Replay(record)) if HAS_FILE_PATHS && session.secure_game() => {
            Next::from_title(ScreenId::Viewer(record))
        }
        Ok(Shared::Levels(set)) if HAS_FILE_PATHS && session.secure_game() => {
            Next::new_game(session, NewGame::new(Mode::Campaign, &set, 0, Some(path)))
        }
        Ok(shared) => offer(shared, ui, session),
        Err(error) => {
            ui.warn(error);
            Next::Stay
        }
    }
}

/// Levels and replays open on a card. A voyage starts at once, unless that would lose a game.
fn offer(shared: Shared, ui: &mut Ui, session: &mut Session) -> Next {
    match shared {
        Shared::Levels(set) => Next::Push(ScreenId::LevelsCard(set)),
        Shared::Replay(record) => Next::Push(ScreenId::ReplayCard(record)),
        Shared::Voyage(_) if !session.secure_game() => {
            ui.notify(tr("The game in play cannot be saved. Finish or leave it, and then open the voyage again."));
            Next::Stay
        }
        Shared::Voyage(code) => {
            let game = NewGame::of_code(&code, session.settings());
            Next::new_game(session, game)
        }
    }
}

fn show_warnings(opened: Opened, ui: &mut Ui) -> Shared {
    if let Some(notice) = opened.notice() {
        ui.notify(notice);
    }
    opened.shared
}
