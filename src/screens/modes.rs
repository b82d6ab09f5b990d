//! The New game menu, where the player chooses the mode, the difficulty and the number of players.

use strum::VariantArray;

use super::{Background, Next, Screen, cycle_difficulty};
use crate::game::{Difficulty, Mode, Rules};
use crate::language::{tr, variant_name};
use crate::session::Session;
use crate::store::MAX_TURNS;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start(Mode),
    Difficulty,
    Players,
}

pub struct NewGameMenu {
    menu: Menu,
    players: usize,
    /// The number of lives at each difficulty. This is cached because finding it means reading the
    /// rules.
    lives: Vec<u32>,
}

impl Default for NewGameMenu {
    fn default() -> NewGameMenu {
        let lives = |&difficulty| Rules::new(Mode::Campaign, difficulty).lives;
        NewGameMenu {
            menu: Menu::default(),
            players: 1,
            lives: Difficulty::VARIANTS.iter().map(lives).collect(),
        }
    }
}

impl Screen for NewGameMenu {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let difficulty = session.settings().difficulty;
        let mut rows: Vec<_> = Mode::VARIANTS
            .iter()
            .filter(|mode| mode.traits().menu_description.is_some())
            .map(|&mode| Row::new(Item::Start(mode), variant_name(mode)))
            .collect();
        rows.extend([
            Row::new(Item::Difficulty, tr("Difficulty")).choice(variant_name(difficulty)),
            Row::new(Item::Players, tr("Players")).choice(self.players),
        ]);

        let note = match self.menu.focused(&rows) {
            Some(Item::Start(mode)) => mode.traits().menu_description.map_or("", tr).to_owned(),
            Some(Item::Difficulty) if difficulty == Difficulty::Kids => tr(
                "For a young child: a slow ball, a wide paddle, a safety net, and no bad bonuses.",
            )
            .into(),
            Some(Item::Difficulty) => {
                let lives = self.lives[difficulty as usize];
                tr!(
                    "{0} {0:life|lives}. The harder, the faster the ball and the narrower the paddle.",
                    lives
                )
            }
            Some(Item::Players) | None => {
                tr("Up to four take turns at one keyboard, a life at a time.").into()
            }
        };
        let (back, list) = ui.column_screen(tr("New game"), &note);
        match self.menu.show(ui, &rows, list) {
            Some((Item::Start(mode), _)) => {
                let mut game = session.profile.game_of(mode);
                game.turns = self.players;
                return Next::new_game(session, game);
            }
            Some((Item::Difficulty, action)) => cycle_difficulty(session, action),
            Some((Item::Players, action)) => {
                let counts: Vec<_> = (1..=MAX_TURNS).collect();
                self.players = action.cycle(&counts, self.players);
            }
            None => {}
        }
        Next::back_if(back)
    }
}
