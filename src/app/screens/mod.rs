//! The screens, in a stack. The top one draws itself over the scenery and takes the input.

mod banner;
mod browser;
mod editor;
mod help;
mod keys;
mod modes;
mod pause;
mod play;
mod replace;
mod results;
mod resume;
mod scores;
mod settings;
mod title;
mod viewer;

use std::path::Path;

use macroquad::input::KeyCode;

use super::scenery::Scenery;
use super::session::Session;
use super::stage::{Show, Tempo};
use super::{Context, Launch, Order};
use crate::draw::{Rgba, View, ease};
use crate::file::FileError;
use crate::game::Mode;
use crate::level;
use crate::replay::Record;
use crate::store::Action;

/// How long a new screen takes to ease in. It takes input from the start.
const TRANSITION: f32 = 0.22;

trait Screen {
    fn scenery(&self) -> Scenery;

    fn frame(&mut self, cx: &mut Context) -> Next;

    /// Whether it needs more frames though nothing on the stage moves.
    fn is_busy(&self) -> bool {
        false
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

    fn pop_if(back: bool) -> Next {
        if back { Next::Pop } else { Next::Stay }
    }

    /// Starts a game, after asking if that would replace a saved one.
    fn new_game(cx: &mut Context, order: Order) -> Next {
        if cx.store.saved_game().is_empty() {
            Next::play(cx, order)
        } else {
            Next::push(replace::Replace::new(order))
        }
    }

    fn play(cx: &mut Context, order: Order) -> Next {
        cx.show(Show::Session(Session::new(order, &cx.store)));
        Next::FromTitle(vec![Box::new(play::Play::default())])
    }
}

pub struct Screens {
    stack: Vec<Box<dyn Screen>>,
    /// Seconds since the top one came up.
    age: f32,
}

impl Screens {
    pub fn new(launch: Launch, cx: &mut Context) -> Screens {
        let mut screens =
            Screens { stack: vec![Box::new(title::Title::default())], age: TRANSITION };
        screens.apply(match launch {
            Launch::Title => Next::Stay,
            Launch::Play(order) => Next::play(cx, order),
            Launch::Replay(record) => Next::push(viewer::Viewer::new(cx, record)),
            Launch::Edit(editor) => Next::push(editor::EditorScreen::new(cx, *editor)),
        });
        screens
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn scenery(&self) -> Scenery {
        self.stack.last().map_or(Scenery::Sky(None), |top| top.scenery())
    }

    pub fn is_busy(&self) -> bool {
        self.age < TRANSITION || self.stack.last().is_none_or(|top| top.is_busy())
    }

    pub fn frame(&mut self, cx: &mut Context) {
        let Some(top) = self.stack.last_mut() else { return };
        let anywhere = keys_of_every_screen(cx, top.takes_letters());

        // The demo runs wherever it shows. Any other game runs only if a screen says so.
        let demo_shows = cx.stage.is_demo() && top.scenery() == Scenery::Beside && cx.inbox.focused;
        cx.stage.tempo = if demo_shows {
            Tempo::Forward(cx.settings().game_speed.fraction())
        } else {
            Tempo::Still
        };
        if cx.stage.renew_demo() {
            cx.vfx = crate::draw::Vfx::new(cx.look());
        }

        self.age += cx.seconds;
        let arrived = if cx.canvas.look.reduced_motion { 1.0 } else { ease(self.age / TRANSITION) };
        let page = cx.canvas.view;
        cx.canvas.tint = Rgba::WHITE.faded(arrived);
        cx.canvas.view = View {
            origin: page.origin
                + macroquad::math::Vec2::Y * (14.0 * page.scale * (1.0 - arrived)).round(),
            ..page
        };
        let next = top.frame(cx);
        (cx.canvas.tint, cx.canvas.view) = (Rgba::WHITE, page);

        self.apply(next);
        self.apply(anywhere);
        if let Some(path) = cx.inbox.dropped() {
            match open_dropped(cx, &path) {
                Ok(next) => self.apply(next),
                Err(error) => cx.notices.add(error.to_string()),
            }
        }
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
        self.age = 0.0;
    }
}

fn keys_of_every_screen(cx: &mut Context, letters_taken: bool) -> Next {
    let is_function_key = cx
        .inbox
        .key()
        .is_some_and(|code| (KeyCode::F1 as u16..=KeyCode::F12 as u16).contains(&(code as u16)));
    // A key that the menus need keeps only that meaning there.
    let steers_menu =
        cx.inbox.menu_nav().is_some() && (cx.stage.is_demo() || cx.stage.tempo == Tempo::Still);
    if is_function_key || !letters_taken && !steers_menu {
        let (mute, fullscreen) = (cx.inbox.is(Action::Mute), cx.inbox.is(Action::Fullscreen));
        if mute || fullscreen {
            cx.store.change_settings(|settings| {
                settings.muted ^= mute;
                settings.fullscreen ^= fullscreen;
            });
        }
    }
    if cx.inbox.shortcut() == Some(KeyCode::Q) { Next::Quit } else { Next::Stay }
}

/// A replay is shown and a set is played.
fn open_dropped(cx: &mut Context, path: &Path) -> Result<Next, FileError> {
    if Record::is_in(path) {
        let record = Record::load(path)?;
        return Ok(Next::FromTitle(vec![Box::new(viewer::Viewer::new(cx, record))]));
    }
    let set = level::load(path)?.set;
    Ok(Next::new_game(cx, Order::new(Mode::Campaign, &set, 0, Some(path))))
}
