//! What a screen is, and how it leads to another.

use super::Background;
use crate::draw::GifExporter;
use crate::editor::Editor;
use crate::level::LevelSet;
use crate::replay::Record;
use crate::session::{Epilogue, NewGame, Session};
use crate::store::SaveInfo;
use crate::ui::Ui;

pub trait Screen {
    /// Returns what is drawn behind the screen.
    fn background(&self) -> Background;

    /// Draws the screen, acts on this frame's input, and returns what the stack should do.
    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next;

    /// Returns whether it is waiting for background work, and so needs frames although nothing moves.
    fn is_working(&self) -> bool {
        false
    }

    /// Returns whether it is animated, and so needs frames.
    fn is_moving(&self) -> bool {
        false
    }

    /// Returns whether the player is steering the paddle, or is about to.
    fn is_play(&self) -> bool {
        false
    }

    /// Returns whether, on a phone, it is a page that may be longer than the window.
    fn scrolls(&self) -> bool {
        !self.is_play()
    }

    /// Returns whether it uses letter keys itself, which then do not act as shortcuts.
    fn takes_letters(&self) -> bool {
        false
    }

    /// Returns whether it can come up while the player is still pressing keys for something else.
    /// If so, it takes no choice until they have stopped for a moment.
    fn needs_guard(&self) -> bool {
        false
    }

    /// Returns whether closing it could lose work. Screens that are opened over it come back to it.
    fn holds_work(&self) -> bool {
        false
    }

    /// Reads again whatever it shows of what is stored, which something else may have changed.
    fn reload(&mut self, _session: &mut Session) {}

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// A screen that can be opened, with what it is to show.
pub enum ScreenId {
    // The menus.
    Title,
    NewGame,
    SavedGames,
    Map,
    Levels,
    Scores,
    KeptReplays,
    Logbook,
    Help,
    Backup,
    Settings,
    Keys,
    VoyageMenu,
    DailyMenu,
    TwoPlayers,
    LevelsForTwo,
    VersusSetup,
    /// Two players choose their controls, for a new game or else for the one on the field.
    Join(Option<Box<NewGame>>),

    // The game on the field.
    Loading(SaveInfo),
    Play,
    /// Play, after a countdown.
    ResumedPlay,
    Pause,
    ChooseUpgrade,
    Build,
    Ending(Epilogue),
    /// Opening this ends the game.
    Results,
    /// The table of the game on the field, with the focus on the score that has this replay.
    ScoresOfGame(Option<u64>),

    // What is made or shared.
    Editor(Box<Editor>),
    Viewer(Box<Record>),
    ReplayCard(Box<Record>),
    LevelsCard(LevelSet),
    ExportGif(Box<GifExporter>),
}

/// What the stack should do after a screen's frame.
pub enum Next {
    Stay,
    Push(ScreenId),
    /// Pushes a screen that is private to the file of the screen on top.
    PushOwn(Box<dyn Screen>),
    /// Pops this many screens.
    Pop(usize),
    /// Pops the top screen, and pushes this one.
    Replace(ScreenId),
    /// Goes back to the title, or to an editor if one is open, and then pushes these.
    FromTitle(Vec<ScreenId>),
    Quit,
}

impl Next {
    pub const BACK: Next = Next::Pop(1);
    pub const TITLE: Next = Next::FromTitle(Vec::new());

    pub fn push_own(screen: impl Screen + 'static) -> Next {
        Next::PushOwn(Box::new(screen))
    }

    pub fn from_title(screen: ScreenId) -> Next {
        Next::FromTitle(vec![screen])
    }

    pub fn back_if(wants_back: bool) -> Next {
        if wants_back { Next::BACK } else { Next::Stay }
    }

    pub fn new_game(session: &mut Session, game: NewGame) -> Next {
        session.start(game);
        Next::from_title(ScreenId::Play)
    }

    pub fn play_again(session: &mut Session) -> Next {
        session.game_again().map_or(Next::BACK, |game| Next::new_game(session, game))
    }
}
