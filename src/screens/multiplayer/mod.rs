//! The screens for two simultaneous players: choosing a game, joining it, and the result of a
//! match.

mod join;
mod result;
mod versus;

pub use join::Join;
pub use result::MatchResult;
pub use versus::Versus;

use super::{Background, Next, Screen, ScreenId, cycle_difficulty};
use crate::game::Mode;
use crate::language::{tr, variant_name};
use crate::session::Session;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Campaign,
    Voyage,
    Levels,
    Versus,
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
            Row::new(Item::Campaign, tr("Co-op campaign")),
            Row::new(Item::Voyage, tr("Co-op voyage")),
            Row::new(Item::Levels, tr("Co-op on any set")).detail("›"),
            Row::new(Item::Versus, tr("Versus")).detail("›"),
            Row::new(Item::Difficulty, tr("Difficulty"))
                .choice(variant_name(session.settings().difficulty)),
        ];
        let note = match self.0.focused(&rows) {
            Some(Item::Campaign | Item::Levels) => {
                tr("Two paddles side by side, each with its own moves. You share the lives.")
            }
            Some(Item::Voyage) => {
                tr("One voyage for both, with the paddle and the tier of your last.")
            }
            Some(Item::Versus) => {
                tr("Top against bottom for three minutes, with a friend or the computer.")
            }
            Some(Item::Difficulty) | None => {
                tr("The harder, the faster the ball and the narrower the paddles.")
            }
        };
        let (back, list) = ui.column_screen(tr("Two players"), note);
        match self.0.show(ui, &rows, list) {
            Some((Item::Campaign, _)) => {
                let game = session.profile.game_of(Mode::Coop);
                return Next::Push(ScreenId::Join(Some(game.into())));
            }
            Some((Item::Voyage, _)) => {
                let options = session.profile.default_voyage_options();
                let game = session.profile.new_voyage(&options, session.settings().moves);
                return Next::Push(ScreenId::Join(Some(game.into())));
            }
            Some((Item::Levels, _)) => return Next::Push(ScreenId::LevelsForTwo),
            Some((Item::Versus, _)) => return Next::Push(ScreenId::VersusSetup),
            Some((Item::Difficulty, by)) => cycle_difficulty(session, by),
            None => {}
        }
        Next::back_if(back)
    }
}
