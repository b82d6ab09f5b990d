//! The New game menu, where the player chooses the mode, the difficulty and the number of players.

use strum::VariantArray;

use super::{Background, Next, Screen, cycle_difficulty};
use crate::game::{Difficulty, Mode, Rules};
use crate::language::{msg, tr, variant_name};
use crate::session::Session;
use crate::store::MAX_TURNS;
use crate::ui::{Menu, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Start(Mode),
    Difficulty,
    Players,
}

/// The modes in the menu, with their descriptions. Voyage and Daily have a screen of their own.
const MODES: [(Mode, &str); 6] = [
    (
        Mode::Campaign,
        msg(
            "Four chapters, each with a guardian. It goes on from the furthest level that you have reached.",
        ),
    ),
    (Mode::Classic, msg("The rules of 1976: two walls, three balls, and 896 points at most.")),
    (Mode::Endless, msg("New levels every time, each harder than the last.")),
    (Mode::Swarm, msg("Mazes of tiny bricks, and up to 10,000 balls at once.")),
    (Mode::Guardians, msg("The campaign's four guardians, one after another.")),
    (Mode::Bonus, msg("The six rounds against the clock. None costs a life.")),
];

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
        let mut rows: Vec<_> = MODES
            .into_iter()
            .map(|(mode, _)| Row::new(Item::Start(mode), variant_name(mode)))
            .collect();
        rows.extend([
            Row::new(Item::Difficulty, tr("Difficulty")).choice(variant_name(difficulty)),
            Row::new(Item::Players, tr("Players")).choice(self.players),
        ]);

        let note = match self.menu.focused(&rows) {
            Some(Item::Start(mode)) => MODES
                .into_iter()
                .filter(|entry| entry.0 == mode)
                .map(|(_, note)| tr(note))
                .collect(),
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
                let mut game = session.game_of(mode);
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
