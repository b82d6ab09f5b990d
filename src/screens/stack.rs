//! The stack of open screens. The top one draws itself over the scene, and takes the input.

use macroquad::input::KeyCode;

use super::open::open;
use super::{Background, Next, Screen, ScreenId, opening};
use crate::draw::ease_out;
use crate::editor::Editor;
use crate::input::REACTION_SECONDS;
use crate::language::tr;
use crate::replay::{Opened, Record};
use crate::session::{NewGame, Session, Tempo};
use crate::store::Action;
use crate::ui::{Scroll, Ui};

/// A new screen fades in for this long, and rises by this many units meanwhile.
const TRANSITION_SECONDS: f32 = 0.22;
const TRANSITION_RISE: f32 = 14.0;

/// What the window opens on.
pub enum Launch {
    Title,
    Play(NewGame),
    Replay(Record),
    Edit(Box<Editor>),
}

pub struct Screens {
    stack: Vec<Box<dyn Screen>>,
    /// Seconds since the top one came up.
    age: f32,
    scroll: Scroll,
}

impl Screens {
    pub fn new(launch: Launch, session: &mut Session) -> Screens {
        let over_title = match launch {
            Launch::Title => None,
            Launch::Play(game) => {
                session.start(game);
                Some(ScreenId::Play)
            }
            Launch::Replay(record) => Some(ScreenId::Viewer(record.into())),
            Launch::Edit(editor) => Some(ScreenId::Editor(editor)),
        };
        // The title appears at once, with no transition.
        let age = if over_title.is_some() { 0.0 } else { REACTION_SECONDS };
        let ids = [ScreenId::Title].into_iter().chain(over_title);
        Screens { stack: ids.map(|id| open(id, session)).collect(), age, scroll: Scroll::default() }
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
        self.age < REACTION_SECONDS
            || self.is_gliding()
            || self.is_working()
            || self.stack.last().is_some_and(|top| top.is_moving())
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(top) = self.stack.last_mut() else { return };
        let took_letters = top.takes_letters();
        handle_global_keys(ui, session, took_letters);

        // The demo runs wherever it shows. Any other game runs only if a screen says so.
        let demo_shows =
            session.is_demo() && top.background() == Background::Beside && !ui.is_narrow();
        session.tempo = if demo_shows && ui.input.focused {
            Tempo::Forward(session.settings().game_speed.fraction())
        } else {
            Tempo::Paused
        };

        self.age += ui.seconds;
        let arrived = if ui.canvas.look.reduced_motion {
            1.0
        } else {
            ease_out(self.age / TRANSITION_SECONDS)
        };

        // A code opens wherever it is pasted, and is not typed there.
        let pasted = ui.input.pasted().map(Opened::from_text);
        if matches!(pasted, Some(None)) && !top.takes_letters() {
            ui.notify(tr("There is no code on the clipboard."));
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
            ui.canvas.view.origin.y +=
                (TRANSITION_RISE * ui.canvas.view.scale * (1.0 - arrived)).round();
            top.frame(ui, session)
        });
        ui.canvas.view = ui.canvas.page_view();

        // A text prompt has opened or closed.
        if top.takes_letters() != took_letters {
            ui.begin_page();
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
        let is_return = matches!(next, Next::Pop(_));
        self.apply(next, session);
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

    fn apply(&mut self, next: Next, session: &mut Session) {
        match next {
            Next::Stay => {}
            Next::Push(id) => self.stack.push(open(id, session)),
            Next::PushOwn(screen) => self.stack.push(screen),
            Next::Pop(count) => self.stack.truncate(self.stack.len().saturating_sub(count)),
            Next::Replace(id) => {
                self.stack.pop();
                self.stack.push(open(id, session));
            }
            Next::FromTitle(ids) => {
                let base = self.stack.iter().rposition(|screen| screen.holds_work()).unwrap_or(0);
                self.stack.truncate(base + 1);
                self.stack.extend(ids.into_iter().map(|id| open(id, session)));
            }
            Next::Quit => self.stack.clear(),
        }
        self.age = 0.0;
        self.scroll = Scroll::default();
    }
}

/// Handles mute and fullscreen, which work on every screen.
fn handle_global_keys(ui: &Ui, session: &mut Session, letters_taken: bool) {
    let function_keys = KeyCode::F1 as u16..=KeyCode::F12 as u16;
    let is_function_key = ui.input.key().is_some_and(|key| function_keys.contains(&(key as u16)));
    // A key that the menus need keeps only that meaning there.
    let steers_menu =
        ui.input.menu_nav().is_some() && (session.is_demo() || session.speed() == 0.0);
    let counts = is_function_key || !letters_taken && !steers_menu;
    let mute = counts && ui.input.is_action(Action::Mute);
    let fullscreen =
        counts && ui.input.is_action(Action::Fullscreen) || ui.input.toggles_fullscreen();
    if mute || fullscreen {
        session.change_settings(|settings| {
            settings.muted ^= mute;
            settings.fullscreen ^= fullscreen;
        });
    }
}
