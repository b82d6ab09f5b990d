//! The screens for two simultaneous players: choosing a game, joining it, and the result of a
//! match.

mod join;
mod result;
mod versus;

pub use join::Join;
pub use result::MatchResult;
pub use versus::Versus;

use super::{Background, Next, Screen, ScreenId, cycle_difficulty, difficulty_row};
use crate::game::Mode;
use crate::language::tr;
use crate::session::Session;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Campaign,
    Voyage,
    Levels,
    Versus,
    TakeTurns,
    Difficulty,
}

#[derive(Default)]
pub struct MultiplayerMenu(Menu);

impl Screen for MultiplayerMenu {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let rows = [
            Row::new(Item::Campaign, tr("Co-op campaign"))
                .note(tr("You have a paddle each, side by side, and you share the lives.")),
            Row::new(Item::Voyage, tr("Co-op voyage"))
                .note(tr("You share one run and its upgrades.")),
            Row::new(Item::Levels, tr("Co-op on any level")).submenu(),
            Row::new(Item::Versus, tr("Versus"))
                .submenu()
                .note(tr("Play a three-minute match against a friend or the computer.")),
            Row::new(Item::TakeTurns, tr("Take turns"))
                .submenu()
                .note(tr("Up to four people share one paddle, and compete for points.")),
            difficulty_row(Item::Difficulty, session),
        ];
        let (wants_back, choice) = self.0.show_screen(ui, tr("Two players"), "", &rows);
        match choice {
            Some((Item::Campaign, _)) => {
                let game = session.profile.new_game_of_mode(Mode::Coop);
                return Next::Push(ScreenId::Join(Some(game.into())));
            }
            Some((Item::Voyage, _)) => {
                let options = session.profile.default_voyage_options();
                let game = session.profile.new_voyage(&options, session.settings().moves);
                return Next::Push(ScreenId::Join(Some(game.into())));
            }
            Some((Item::Levels, _)) => return Next::Push(ScreenId::LevelsForTwo),
            Some((Item::Versus, _)) => return Next::Push(ScreenId::VersusSetup(None)),
            Some((Item::TakeTurns, _)) => return Next::Push(ScreenId::TakeTurns),
            Some((Item::Difficulty, action)) => cycle_difficulty(session, action),
            None => {}
        }
        Next::back_if(wants_back)
    }
}
