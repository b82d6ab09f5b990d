//! The screens, in a stack. The top one draws itself over the [`Scene`] and takes the input.
//!
//! A screen shows what the [`Session`] holds, and asks it for what the player wants.

mod backup;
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
mod opening;
mod pause;
mod play;
mod ready;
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
use crate::game::{Difficulty, Mode};
use crate::input::REACTION_TIME;
use crate::language::{named, tr};
use crate::replay::{Marks, Opened, Record, SetId};
use crate::session::{NewGame, Session, Tempo};
use crate::store::Action;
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

    /// Whether it comes up while the player may still be pressing keys for something else, so
    /// that it should wait for a pause before it takes a choice.
    fn needs_guard(&self) -> bool {
        false
    }

    /// Whether closing it could lose work. Screens that are opened over it come back to it.
    fn holds_work(&self) -> bool {
        false
    }

    /// Call when what is stored may have been changed from outside the screen.
    fn reload(&mut self, _session: &mut Session) {}

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// What the stack should do.
enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Pop,
    /// Pops this many, then pushes these.
    Swap(usize, Vec<Box<dyn Screen>>),
    /// Goes back to the title, or to an editor if one is open, and then pushes these.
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

    fn new_game(session: &mut Session, game: NewGame) -> Next {
        session.start(game);
        Next::from_title(play::Play::default())
    }

    fn play_again(session: &mut Session) -> Next {
        session.game_again().map_or(Next::Pop, |game| Next::new_game(session, game))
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
            Screens { stack: vec![title], age: REACTION_TIME, scroll: Scroll::default() };
        screens.apply(match launch {
            Launch::Title => Next::Stay,
            Launch::Play(game) => {
                session.start(game);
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

    #[cfg(test)]
    pub fn top_type_name(&self) -> Option<&'static str> {
        self.stack.last().map(|top| top.type_name())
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
        self.age < REACTION_TIME
            || self.is_gliding()
            || self.is_working()
            || self.stack.last().is_some_and(|top| top.is_moving())
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(top) = self.stack.last_mut() else { return };
        let took_letters = top.takes_letters();
        keys_of_every_screen(ui, session, took_letters);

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
        if matches!(pasted, Some(None)) && !top.takes_letters() {
            ui.inform(tr("There is no code on the clipboard."));
        }
        let pasted = pasted.flatten();
        let dropped = ui.input.dropped();
        if pasted.is_some() || dropped.is_some() {
            ui.input.interrupt();
        }
        let next = ui.faded(arrived, |ui| {
            if ui.is_phone() && top.scrolls() {
                return self.scroll.show(ui, |ui| top.frame(ui, session));
            }
            ui.canvas.view.origin.y += (RISE * ui.canvas.view.scale * (1.0 - arrived)).round();
            top.frame(ui, session)
        });
        ui.canvas.view = ui.canvas.page_view();

        // A text prompt has opened or closed.
        if top.takes_letters() != took_letters {
            ui.turn_page();
        }

        self.change_screen(next, ui, session);
        let next = match (pasted, dropped) {
            (Some(pasted), _) => opening::pasted(pasted, ui, session),
            (None, Some(path)) => opening::file(&path, ui, session),
            (None, None) if ui.input.wants_to_quit() => Next::Quit,
            (None, None) => Next::Stay,
        };
        self.change_screen(next, ui, session);
    }

    /// Has the top screen read again whatever it shows of what is stored.
    pub fn reload(&mut self, session: &mut Session) {
        if let Some(top) = self.stack.last_mut() {
            top.reload(session);
        }
    }

    fn change_screen(&mut self, next: Next, ui: &mut Ui, session: &mut Session) {
        if matches!(next, Next::Stay) {
            return;
        }
        let was_play = self.is_play();
        let is_return = matches!(next, Next::Pop);
        self.apply(next);
        // What was done on the screen above, such as an import, may have changed what is stored.
        if is_return {
            self.reload(session);
        }
        ui.input.begin_screen();
        if !is_return && self.stack.last().is_some_and(|top| top.needs_guard()) {
            ui.input.filter.guard_choices();
            // Letters steer and serve too.
            if was_play {
                ui.input.filter.guard_typing();
            }
        }
    }

    fn apply(&mut self, next: Next) {
        let (popped, pushed) = match next {
            Next::Stay => return,
            Next::Push(screen) => (0, vec![screen]),
            Next::Pop => (1, Vec::new()),
            Next::Swap(popped, pushed) => (popped, pushed),
            Next::FromTitle(pushed) => {
                let above_title = self.stack.iter().skip(1).rev();
                (above_title.take_while(|screen| !screen.holds_work()).count(), pushed)
            }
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
