//! The screens, in a stack. The top one draws itself over the [`Scene`] and takes the input.
//!
//! A screen shows what the [`Session`] holds, and asks it for what the player wants.

mod banner;
mod browser;
mod cleared;
mod editor;
mod ending;
mod help;
mod keys;
mod logbook;
mod map;
mod modes;
mod pause;
mod play;
mod ready;
mod replace;
mod results;
mod resume;
mod saves;
mod scene;
mod scores;
mod settings;
mod sharing;
mod title;
mod together;
mod viewer;
mod voyage;

use macroquad::input::KeyCode;
use strum::VariantArray;

pub use scene::{Background, Scene};

use crate::draw::ease;
use crate::editor::Editor;
use crate::file::Fault;
use crate::game::{Difficulty, Mode};
use crate::language::{named, tr};
use crate::platform::IS_BROWSER;
use crate::replay::{Marks, Opened, Record, SetId, Shared};
use crate::session::{NewGame, Session, Tempo};
use crate::store::{Action, SaveInfo};
use crate::ui::{Gesture, Scroll, Ui};

/// How long a new screen takes to ease in, and how far it rises meanwhile. It takes input from the start.
const TRANSITION: f32 = 0.22;
const RISE: f32 = 14.0;

/// What the window opens on.
pub enum Launch {
    Title,
    Play(NewGame),
    Replay(Record),
    Edit(Box<Editor>),
}

trait Screen {
    fn background(&self) -> Background;

    /// Draws the screen and answers this frame's input.
    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next;

    /// Whether it waits on some work, and so needs frames though nothing moves.
    fn is_working(&self) -> bool {
        false
    }

    /// Whether it moves by itself, and so needs frames.
    fn is_moving(&self) -> bool {
        false
    }

    /// Whether the player has the paddle, or is about to.
    fn is_play(&self) -> bool {
        false
    }

    /// Whether, on a phone, it is a page that may be longer than the window.
    fn scrolls(&self) -> bool {
        !self.is_play()
    }

    /// Whether it has its own use for letters, which are then no one else's shortcuts.
    fn takes_letters(&self) -> bool {
        false
    }
}

/// What the stack should do.
enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Pop,
    /// Pops this many, then pushes these.
    Swap(usize, Vec<Box<dyn Screen>>),
    /// Goes back to the title, then pushes these.
    FromTitle(Vec<Box<dyn Screen>>),
    Quit,
}

impl Next {
    fn push(screen: impl Screen + 'static) -> Next {
        Next::Push(Box::new(screen))
    }

    fn from_title(screen: impl Screen + 'static) -> Next {
        Next::FromTitle(vec![Box::new(screen)])
    }

    /// Takes the place of the top screen.
    fn replace(screen: impl Screen + 'static) -> Next {
        Next::Swap(1, vec![Box::new(screen)])
    }

    fn pop_if(back: bool) -> Next {
        if back { Next::Pop } else { Next::Stay }
    }

    /// Starts a game, after asking if that would replace a saved one.
    fn new_game(session: &mut Session, game: NewGame) -> Next {
        match session.save_replaced_by(&game) {
            Some(save) => Next::push(replace::Replace::new(game, save, session)),
            None => Next::play(session, game, None),
        }
    }

    fn play_again(session: &mut Session) -> Next {
        session.game_again().map_or(Next::Pop, |game| Next::new_game(session, game))
    }

    fn play(session: &mut Session, game: NewGame, replaces: Option<SaveInfo>) -> Next {
        session.start(game, replaces);
        Next::from_title(play::Play::default())
    }
}

pub struct Screens {
    stack: Vec<Box<dyn Screen>>,
    /// Seconds since the top one came up.
    age: f32,
    scroll: Scroll,
}

impl Screens {
    pub fn new(launch: Launch, session: &mut Session) -> Screens {
        let title = Box::new(title::Title::default());
        let mut screens =
            Screens { stack: vec![title], age: TRANSITION, scroll: Scroll::default() };
        screens.apply(match launch {
            Launch::Title => Next::Stay,
            Launch::Play(game) => {
                session.start_at_once(game);
                Next::push(play::Play::default())
            }
            Launch::Replay(record) => Next::push(viewer::Viewer::new(session, record)),
            Launch::Edit(editor) => Next::push(editor::EditorScreen::new(session, *editor)),
        });
        screens
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn background(&self) -> Background {
        self.stack.last().map_or(Background::Sky(None), |top| top.background())
    }

    pub fn is_play(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_play())
    }

    pub fn is_working(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_working())
    }

    pub fn is_gliding(&self) -> bool {
        self.scroll.is_gliding()
    }

    /// Whether it needs another frame.
    pub fn is_busy(&self) -> bool {
        self.age < TRANSITION
            || self.is_gliding()
            || self.is_working()
            || self.stack.last().is_some_and(|top| top.is_moving())
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(top) = self.stack.last_mut() else { return };
        keys_of_every_screen(ui, session, top.takes_letters());

        // The demo runs wherever it shows. Any other game runs only if a screen says so.
        let demo_shows =
            session.is_demo() && top.background() == Background::Beside && !ui.is_narrow();
        session.tempo = if demo_shows && ui.input.focused {
            Tempo::Forward(session.settings().game_speed.fraction())
        } else {
            Tempo::Paused
        };

        self.age += ui.seconds;
        let arrived = if ui.canvas.look.reduced_motion { 1.0 } else { ease(self.age / TRANSITION) };

        // A code opens wherever it is pasted, and is not typed there.
        let pasted = ui.input.pasted().map(Opened::from_text);
        match pasted {
            Some(Some(_)) => ui.input.interrupt(),
            Some(None) if !top.takes_letters() => {
                ui.inform(tr("There is no code on the clipboard."))
            }
            _ => {}
        }
        let next = ui.faded(arrived, |ui| {
            if ui.is_phone() && top.scrolls() {
                return self.scroll.show(ui, |ui| top.frame(ui, session));
            }
            ui.canvas.view.origin.y += (RISE * ui.canvas.view.scale * (1.0 - arrived)).round();
            top.frame(ui, session)
        });
        ui.canvas.view = ui.canvas.page_view();

        self.apply(next);
        self.apply(wherever_we_are(pasted.flatten(), ui, session));
    }

    fn apply(&mut self, next: Next) {
        let (popped, pushed) = match next {
            Next::Stay => return,
            Next::Push(screen) => (0, vec![screen]),
            Next::Pop => (1, Vec::new()),
            Next::Swap(popped, pushed) => (popped, pushed),
            Next::FromTitle(pushed) => (self.stack.len().saturating_sub(1), pushed),
            Next::Quit => (self.stack.len(), Vec::new()),
        };
        self.stack.truncate(self.stack.len().saturating_sub(popped));
        self.stack.extend(pushed);
        (self.age, self.scroll) = Default::default();
    }
}

fn keys_of_every_screen(ui: &Ui, session: &mut Session, letters_taken: bool) {
    let function_keys = KeyCode::F1 as u16..=KeyCode::F12 as u16;
    let is_function_key = ui.input.key().is_some_and(|key| function_keys.contains(&(key as u16)));
    // A key that the menus need keeps only that meaning there.
    let steers_menu =
        ui.input.menu_nav().is_some() && (session.is_demo() || session.speed() == 0.0);
    let counts = is_function_key || !letters_taken && !steers_menu;
    let mute = counts && ui.input.is(Action::Mute);
    let fullscreen = counts && ui.input.is(Action::Fullscreen) || ui.input.toggles_fullscreen();
    if mute || fullscreen {
        session.change_settings(|settings| {
            settings.muted ^= mute;
            settings.fullscreen ^= fullscreen;
        });
    }
}

/// Quitting, what is pasted, and a dropped file: a replay is shown, and a set is played.
fn wherever_we_are(
    pasted: Option<Result<Opened, Fault>>,
    ui: &mut Ui,
    session: &mut Session,
) -> Next {
    let dropped = ui.input.dropped();
    let mut with_notice = |opened: Opened| {
        opened.notice().into_iter().for_each(|notice| ui.inform(notice));
        opened.shared
    };
    let pasted = pasted.map(|result| result.map(&mut with_notice));
    let dropped = dropped
        .map(|path| (Opened::load(session.store().disk(), &path).map(&mut with_notice), path));
    match (pasted, dropped) {
        // A page has it only for now, so there it is offered to keep, as a code is.
        (_, Some((Ok(Shared::Replay(record)), _))) if !IS_BROWSER => {
            return Next::from_title(viewer::Viewer::new(session, *record));
        }
        (_, Some((Ok(Shared::Levels(set)), path))) if !IS_BROWSER => {
            return Next::new_game(session, NewGame::new(Mode::Campaign, &set, 0, Some(&path)));
        }
        (Some(Ok(shared)), _) | (_, Some((Ok(shared), _))) => {
            return sharing::open(shared, session);
        }
        (Some(Err(fault)), _) => ui.warn(tr!("Could not open what was pasted: {0}.", fault)),
        (_, Some((Err(error), _))) => ui.warn(error),
        (None, None) => {}
    }
    if ui.input.wants_to_quit() { Next::Quit } else { Next::Stay }
}

fn turn_difficulty(session: &mut Session, by: Gesture) {
    session.change_settings(|settings| {
        settings.difficulty = by.cycle(Difficulty::VARIANTS, settings.difficulty)
    });
}

/// The words for the marks that a run has.
fn mark_names(marks: Marks) -> Vec<&'static str> {
    let all = [
        (marks.rewound, tr("rewound")),
        (marks.retried, tr("retried")),
        (marks.aided, tr("aided")),
    ];
    all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect()
}

/// A set's name, with the mode if that does not go without saying.
fn set_and_mode(session: &Session, set: &SetId, mode: Mode) -> String {
    let name = session.store().progress().label(set);
    let is_plain = mode == Mode::Campaign || name.starts_with(&named(mode.name()));
    if is_plain { name } else { format!("{name} · {}", named(mode.name())) }
}
