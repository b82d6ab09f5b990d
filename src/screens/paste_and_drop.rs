//! Opens pasted codes, and files that are dropped on the window. Both work on every screen.

use std::path::Path;

use super::{Next, ScreenId, backup};
use crate::file::{Diagnostic, Problem};
use crate::game::Mode;
use crate::language::tr;
use crate::platform::HAS_FILE_PATHS;
use crate::replay::{Opened, Shared};
use crate::session::{NewGame, Session};
use crate::store::Backup;
use crate::ui::Ui;

pub(super) fn open_pasted(
    pasted: Result<Opened, Diagnostic>,
    ui: &mut Ui,
    session: &mut Session,
) -> Next {
    match pasted.map(|opened| show_warnings(opened, ui)) {
        Ok(shared) => open_shared(shared, ui, session),
        Err(diagnostic) => {
            ui.warn(Problem::with_context(tr("What you pasted could not be opened."), diagnostic));
            Next::Stay
        }
    }
}

/// Opens a dropped file. A replay or a level set normally starts at once. Its card is shown instead
/// if starting would lose the current game. A browser also shows the card, because that is the only
/// way to save the file there.
pub(super) fn open_dropped_file(path: &Path, ui: &mut Ui, session: &mut Session) -> Next {
    if is_backup(path, session) {
        return backup::open(path, ui, session);
    }
    match session.profile.store().disk().load_shared(path).map(|opened| show_warnings(opened, ui)) {
        Ok(Shared::Replay(record)) if HAS_FILE_PATHS && session.save_before_leaving() => {
            Next::back_to_title_then(ScreenId::Viewer(record))
        }
        Ok(Shared::Levels(set)) if HAS_FILE_PATHS && session.save_before_leaving() => {
            Next::new_game(session, NewGame::new(Mode::Campaign, &set, 0, Some(path)))
        }
        Ok(shared) => open_shared(shared, ui, session),
        Err(error) => {
            ui.warn(error);
            Next::Stay
        }
    }
}

/// Opens a file that was chosen in a menu. Levels and replays always get a card, from which the
/// player can save them.
pub(super) fn open_chosen_file(path: &Path, ui: &mut Ui, session: &mut Session) -> Next {
    if is_backup(path, session) {
        return backup::open(path, ui, session);
    }
    match session.profile.store().disk().load_shared(path) {
        Ok(opened) => open_shared(show_warnings(opened, ui), ui, session),
        Err(error) => {
            ui.warn(error);
            Next::Stay
        }
    }
}

fn is_backup(path: &Path, session: &Session) -> bool {
    Backup::is_backup_file(session.profile.store().disk(), path)
        || path.extension() == Some(Backup::EXTENSION.as_ref())
}

/// Shows a card for levels or a replay. A voyage starts at once, unless that would lose the current
/// game.
fn open_shared(shared: Shared, ui: &mut Ui, session: &mut Session) -> Next {
    match shared {
        Shared::Levels(set) => Next::Push(ScreenId::LevelsCard(set)),
        Shared::Replay(record) => Next::Push(ScreenId::ReplayCard(record)),
        Shared::Voyage(_) if !session.save_before_leaving() => {
            ui.notify(tr("The game in play cannot be saved. Finish or leave it, and then open the voyage again."));
            Next::Stay
        }
        Shared::Voyage(code) => {
            let game = NewGame::from_voyage_code(&code, session.settings());
            Next::new_game(session, game)
        }
    }
}

/// Shows any warnings from reading a code or a file, and returns its contents.
fn show_warnings(opened: Opened, ui: &mut Ui) -> Shared {
    if let Some(notice) = opened.notice() {
        ui.notify(notice);
    }
    opened.shared
}
