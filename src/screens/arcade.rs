//! The Arcade menu, which starts the modes that have no screen of their own. It also starts a game
//! in which several people take turns.

use strum::VariantArray;

use super::common::mode_name;
use super::{Background, Next, Screen, ScreenId, cycle_difficulty, difficulty_row};
use crate::game::Mode;
use crate::language::tr;
use crate::replay::Computer;
use crate::session::Session;
use crate::store::MAX_TURN_PLAYERS;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start(Mode),
    Versus,
    Levels,
    Difficulty,
    Players,
}

pub struct Arcade {
    menu: Menu,
    /// How many people take turns.
    players: usize,
}

impl Arcade {
    pub fn single_player() -> Arcade {
        Arcade { menu: Menu::default(), players: 1 }
    }

    pub fn taking_turns() -> Arcade {
        Arcade { menu: Menu::default(), players: 2 }
    }

    fn rows(&self, session: &Session) -> Vec<Row<Item>> {
        let takes_turns = self.players > 1;
        // A single player starts the campaign from the campaign map, so it is not listed here.
        let modes = Mode::VARIANTS.iter().filter(|&&mode| takes_turns || mode != Mode::Campaign);
        let mode_row = |&mode: &Mode| {
            let name =
                if mode == Mode::Bonus { tr("Bonus rounds").into() } else { mode_name(mode) };
            // A mode that has no menu description is not listed.
            let description = mode.traits().menu_description?;
            Some(Row::new(Item::Start(mode), name).note(tr(description)))
        };
        let mut rows: Vec<_> = modes.filter_map(mode_row).collect();
        if takes_turns {
            rows.push(Row::new(Item::Players, tr("Players")).choice(self.players));
        } else {
            rows.extend([
                Row::new(Item::Versus, tr("Versus the computer"))
                    .submenu()
                    .note(tr("Get the ball past the computer's paddle.")),
                Row::new(Item::Levels, tr("Level sets")).submenu().note(tr(
                    "Choose any level, including your own and those that you have installed.",
                )),
            ]);
        }
        rows.push(difficulty_row(Item::Difficulty, session));
        rows
    }
}

impl Screen for Arcade {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        // Bring the demo back, in case the player has returned from a replay or the editor.
        session.show_demo();
        let (title, intro) = match self.players {
            1 => (tr("Arcade"), ""),
            _ => (tr("Take turns"), tr("Each player has a turn until they lose a life.")),
        };
        let (wants_back, choice) = self.menu.show_screen(ui, title, intro, &self.rows(session));
        match choice {
            Some((Item::Start(mode), _)) => {
                let mut game = session.profile.new_game_of_mode(mode);
                game.turns = self.players;
                return Next::new_game(session, game);
            }
            Some((Item::Versus, _)) => {
                return Next::Push(ScreenId::VersusSetup(Some(Computer::Rookie)));
            }
            Some((Item::Levels, _)) => return Next::Push(ScreenId::Levels),
            Some((Item::Difficulty, action)) => cycle_difficulty(session, action),
            Some((Item::Players, action)) => {
                let counts: Vec<_> = (2..=MAX_TURN_PLAYERS).collect();
                self.players = action.cycle(&counts, self.players);
            }
            None => {}
        }
        Next::back_if(wants_back)
    }
}
