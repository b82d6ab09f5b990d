//! Creates a screen from its [`ScreenId`]. This is the only file that depends on all the screens.

use super::{
    Screen, ScreenId, arcade, backup, create, editor, ending, help, keys, level_select, loading,
    map, multiplayer, pause, play, records, results, saves, settings, sharing, title, viewer,
    voyage,
};
use crate::session::Session;

pub fn open(id: ScreenId, session: &mut Session) -> Box<dyn Screen> {
    match id {
        ScreenId::Title => Box::new(title::Title::default()),
        ScreenId::Arcade => Box::new(arcade::Arcade::single_player()),
        ScreenId::TakeTurns => Box::new(arcade::Arcade::taking_turns()),
        ScreenId::Create => Box::new(create::Create::new(session)),
        ScreenId::SavedGames => Box::new(saves::SavedGames::new(session)),
        ScreenId::Map => Box::new(map::Map::new(session)),
        ScreenId::Levels => Box::new(level_select::LevelSelect::new(session)),
        ScreenId::Records => {
            Box::new(records::records_screen(session, records::ScoresTab::default()))
        }
        ScreenId::Logbook => Box::new(voyage::logbook_screen(session)),
        ScreenId::Help => Box::new(help::help_screen()),
        ScreenId::Backup => Box::new(backup::BackupMenu::default()),
        ScreenId::Settings => Box::new(settings::SettingsScreen::default()),
        ScreenId::Keys => Box::new(keys::Keys::default()),
        ScreenId::VoyageMenu => Box::new(voyage::VoyageMenu::new(session)),
        ScreenId::TwoPlayers => Box::new(multiplayer::MultiplayerMenu::default()),
        ScreenId::LevelsForTwo => Box::new(level_select::LevelSelect::coop(session)),
        ScreenId::VersusSetup(opponent) => Box::new(multiplayer::Versus::new(opponent)),
        ScreenId::Join(game) => Box::new(multiplayer::Join::new(game.map(|game| *game))),

        ScreenId::Loading(save) => Box::new(loading::LoadingScreen::new(&save, session)),
        ScreenId::Play => Box::new(play::Play::default()),
        ScreenId::ResumedPlay => Box::new(play::Play::resuming()),
        ScreenId::Pause => Box::new(pause::Pause::new(session)),
        ScreenId::ChooseUpgrade if voyage::is_at_ending(session.game()) => {
            Box::new(voyage::VictoryScreen::new(session.game()))
        }
        ScreenId::ChooseUpgrade => Box::new(voyage::ChoiceScreen::new(session.game())),
        ScreenId::Build => Box::new(voyage::BuildScreen::default()),
        ScreenId::Ending(epilogue) => Box::new(ending::Ending::new(epilogue)),
        ScreenId::Results => open_results(session),
        ScreenId::ScoresOfGame(replay) => {
            Box::new(records::records_screen(session, records::ScoresTab::showing(session, replay)))
        }

        ScreenId::Editor(editor) => Box::new(editor::EditorScreen::new(session, *editor)),
        ScreenId::Viewer(record) => Box::new(viewer::Viewer::new(session, *record)),
        ScreenId::ReplayCard(record) => Box::new(sharing::ReplayCard::new(*record)),
        ScreenId::LevelsCard(set) => Box::new(sharing::LevelsCard::new(set)),
        ScreenId::ExportGif(exporter) => Box::new(sharing::GifExport::new(*exporter)),
    }
}

/// Creates the results screen for the current game. Voyage and Versus each have their own.
fn open_results(session: &mut Session) -> Box<dyn Screen> {
    if session.game().voyage().is_some() {
        Box::new(voyage::VoyageSummaryScreen::new(session))
    } else if session.game().is_versus() {
        Box::new(multiplayer::MatchResult::new(session))
    } else {
        Box::new(results::Results::new(session))
    }
}
