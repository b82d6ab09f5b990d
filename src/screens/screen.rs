//! The `Screen` trait, and the values that a screen returns to open or close screens.

use super::Background;
use crate::draw::GifExporter;
use crate::editor::Editor;
use crate::input::UiInput;
use crate::level::LevelSet;
use crate::replay::{Computer, Record};
use crate::session::{Epilogue, NewGame, Session, TimeFlow};
use crate::store::SaveInfo;
use crate::ui::Ui;

pub trait Screen {
    /// Returns what is drawn behind the screen.
    fn background(&self) -> Background;

    /// Draws the screen, acts on this frame's input, and returns what the stack should do.
    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next;

    /// Returns how time passes in the player's game or replay while this screen is on top.
    fn time_flow(&self, _input: &UiInput, _session: &Session) -> TimeFlow {
        TimeFlow::Paused
    }

    /// Returns whether the screen is waiting for background work. If so, it needs more frames even
    /// though nothing moves.
    fn is_working(&self) -> bool {
        false
    }

    /// Returns whether the screen is animating, and so needs more frames.
    fn is_animating(&self) -> bool {
        false
    }

    /// Returns whether this is the play screen, on which the player steers the paddle.
    fn is_play(&self) -> bool {
        false
    }

    /// Returns whether the screen scrolls on a phone, where it may be taller than the window.
    fn scrolls(&self) -> bool {
        !self.is_play()
    }

    /// Returns whether the screen uses the letter keys itself. If so, they do not act as shortcuts.
    fn uses_letter_keys(&self) -> bool {
        false
    }

    /// Returns whether the screen can open while the player is still pressing keys for something
    /// else. If so, presses that confirm or go back are ignored until the player has stopped
    /// pressing for a moment.
    fn ignores_early_presses(&self) -> bool {
        false
    }

    /// Returns whether closing the screen could lose work. [`Next::BackToTitleThen`] closes screens
    /// down to the title, but stops at one that returns true.
    fn may_have_unsaved_work(&self) -> bool {
        false
    }

    /// Reloads any stored data that the screen shows, because something else may have changed it.
    fn reload(&mut self, _session: &mut Session) {}

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// Identifies a screen to open, and carries the data that it needs.
pub enum ScreenId {
    // The menus.
    Title,
    SavedGames,
    Map,
    Arcade,
    TakeTurns,
    Levels,
    Create,
    Records,
    Logbook,
    Help,
    Backup,
    Settings,
    Keys,
    VoyageMenu,
    TwoPlayers,
    LevelsForTwo,
    /// The setup of a match. The value is the initial computer player for the top paddle, or `None`
    /// for a person.
    VersusSetup(Option<Computer>),
    /// Two players choose their controls for this new game, or for the current game if `None`.
    Join(Option<Box<NewGame>>),

    // The screens of the current game.
    Loading(SaveInfo),
    Play,
    /// The play screen, starting with a countdown.
    ResumedPlay,
    Pause,
    ChooseUpgrade,
    /// The list of the player's upgrades on a voyage.
    Build,
    Ending(Epilogue),
    /// Opening this screen ends the game.
    Results,
    /// The current game's score table, with the focus on the score that has this replay.
    ScoresOfGame(Option<u64>),

    // The screens for editing and sharing.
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
    /// Pushes a screen that has no [`ScreenId`], because it is private to the top screen's file.
    PushPrivate(Box<dyn Screen>),
    /// Pops this many screens.
    Pop(usize),
    /// Pops the top screen, and pushes this one.
    Replace(ScreenId),
    /// Goes back to the title, or to the editor if it is open, and then pushes these screens.
    BackToTitleThen(Vec<ScreenId>),
    Quit,
}

impl Next {
    pub const BACK: Next = Next::Pop(1);
    pub const TITLE: Next = Next::BackToTitleThen(Vec::new());

    pub fn push_private(screen: impl Screen + 'static) -> Next {
        Next::PushPrivate(Box::new(screen))
    }

    pub fn back_to_title_then(screen: ScreenId) -> Next {
        Next::BackToTitleThen(vec![screen])
    }

    pub fn back_if(wants_back: bool) -> Next {
        if wants_back { Next::BACK } else { Next::Stay }
    }

    pub fn new_game(session: &mut Session, game: NewGame) -> Next {
        session.start(game);
        Next::back_to_title_then(ScreenId::Play)
    }

    pub fn play_again(session: &mut Session) -> Next {
        session.same_game_again().map_or(Next::BACK, |game| Next::new_game(session, game))
    }
}
