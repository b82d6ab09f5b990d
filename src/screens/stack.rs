//! The stack of open screens. The top screen is drawn over the scene, and receives the input.

use macroquad::input::KeyCode;

use super::open::open;
use super::{Background, Next, Screen, ScreenId, paste_and_drop};
use crate::draw::ease_out;
use crate::editor::Editor;
use crate::input::{Action, REACTION_SECONDS};
use crate::language::tr;
use crate::replay::{Opened, Record};
use crate::session::{NewGame, Session, TimeFlow};
use crate::ui::{Scroll, Ui};

/// How long a new screen takes to fade in.
const TRANSITION_SECONDS: f32 = 0.22;
/// How far a new screen slides up while it fades in, in page units.
const TRANSITION_SLIDE_DISTANCE: f32 = 14.0;

/// The screen to show when the window opens.
pub enum Launch {
    Title,
    Play(NewGame),
    Replay(Record),
    Edit(Box<Editor>),
}

pub struct Screens {
    stack: Vec<Box<dyn Screen>>,
    /// Seconds since the top screen last changed.
    age: f32,
    scroll: Scroll,
}

impl Screens {
    pub fn new(launch: Launch, session: &mut Session) -> Screens {
        let first_screen = match launch {
            Launch::Title => None,
            Launch::Play(game) => {
                session.start(game);
                Some(ScreenId::Play)
            }
            Launch::Replay(record) => Some(ScreenId::Viewer(record.into())),
            Launch::Edit(editor) => Some(ScreenId::Editor(editor)),
        };
        // If the title is the only screen, start with its transition already finished.
        let age = if first_screen.is_some() { 0.0 } else { REACTION_SECONDS };
        let ids = [ScreenId::Title].into_iter().chain(first_screen);
        Screens { stack: ids.map(|id| open(id, session)).collect(), age, scroll: Scroll::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn background(&self) -> Background {
        self.stack.last().map_or(Background::DimBackdrop(None), |top| top.background())
    }

    #[cfg(test)]
    pub fn top_type_name(&self) -> Option<&'static str> {
        self.stack.last().map(|top| top.type_name())
    }

    /// Returns whether there is a screen below the top one. This is false only on the title screen.
    pub fn can_go_back(&self) -> bool {
        self.stack.len() > 1
    }

    pub fn is_play(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_play())
    }

    pub fn is_working(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_working())
    }

    /// Returns whether the page is still scrolling after a swipe.
    pub fn has_scroll_momentum(&self) -> bool {
        self.scroll.has_scroll_momentum()
    }

    /// Returns whether the top screen is still appearing, scrolling or waiting.
    pub fn is_busy(&self) -> bool {
        self.age < REACTION_SECONDS || self.has_scroll_momentum() || self.is_working()
    }

    /// Returns whether the top screen is playing an animation, which may loop forever.
    pub fn is_animating(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_animating())
    }

    /// Returns how time should pass. The demo runs whenever it is visible, and the top screen
    /// decides for any other game.
    pub fn time_flow(&self, ui: &Ui, session: &Session) -> TimeFlow {
        let Some(top) = self.stack.last() else { return TimeFlow::Paused };
        let is_demo_visible = top.background() == Background::BesideMenu && !ui.is_phone();
        if !session.is_demo() {
            top.time_flow(&ui.input, session)
        } else if is_demo_visible && ui.input.focused {
            TimeFlow::Forward(session.settings().game_speed.fraction())
        } else {
            TimeFlow::Paused
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(top) = self.stack.last_mut() else { return };
        let was_using_letters = top.uses_letter_keys();
        handle_global_keys(ui, session, was_using_letters);

        self.age += ui.seconds;
        let fade_in = if ui.canvas.style.options.reduced_motion {
            1.0
        } else {
            ease_out(self.age / TRANSITION_SECONDS)
        };

        // A pasted code is opened on any screen. Interrupt the input so that the screen does not
        // also receive the code as typed text.
        // `Some(None)` means that text was pasted, but it is not a code.
        let pasted = ui.input.pasted().map(Opened::from_text);
        if matches!(pasted, Some(None)) && !top.uses_letter_keys() {
            ui.notify(tr("What you pasted is not a Carom code or link."));
        }
        let pasted = pasted.flatten();
        let dropped = ui.input.dropped();
        if pasted.is_some() || dropped.is_some() {
            ui.input.interrupt();
        }
        ui.page_scrolls = ui.is_phone() && top.scrolls();
        let next = ui.faded(fade_in, |ui| {
            if ui.page_scrolls {
                return self.scroll.show(ui, |ui| top.frame(ui, session));
            }
            ui.canvas.view.origin.y +=
                (TRANSITION_SLIDE_DISTANCE * ui.canvas.view.scale * (1.0 - fade_in)).round();
            top.frame(ui, session)
        });
        ui.canvas.view = ui.canvas.page_view();

        // A change here means that a text prompt has opened or closed.
        if top.uses_letter_keys() != was_using_letters {
            ui.begin_page();
        }

        self.change_screen(next, ui, session);
        let next = match (pasted, dropped) {
            (Some(pasted), _) => paste_and_drop::open_pasted(pasted, ui, session),
            (None, Some(path)) => paste_and_drop::open_dropped_file(&path, ui, session),
            (None, None) if ui.input.wants_to_quit() => Next::Quit,
            (None, None) => Next::Stay,
        };
        self.change_screen(next, ui, session);
    }

    /// Makes the top screen reload any stored data that it shows.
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
        let is_going_back = matches!(next, Next::Pop(_));
        self.apply(next, session);
        // The screen that closed may have changed the stored data, for example by an import.
        if is_going_back {
            self.reload(session);
        }
        ui.input.begin_screen();
        ui.drop_seen_notices();
        if !is_going_back && self.stack.last().is_some_and(|top| top.ignores_early_presses()) {
            ui.input.filter.guard_choices();
            // Letter keys also steer and serve, so they must not end up in a text field.
            if was_play {
                ui.input.filter.guard_typing();
            }
        }
    }

    fn apply(&mut self, next: Next, session: &mut Session) {
        match next {
            Next::Stay => {}
            Next::Push(id) => self.stack.push(open(id, session)),
            Next::PushPrivate(screen) => self.stack.push(screen),
            Next::Pop(count) => self.stack.truncate(self.stack.len().saturating_sub(count)),
            Next::Replace(id) => {
                self.stack.pop();
                self.stack.push(open(id, session));
            }
            Next::BackToTitleThen(ids) => {
                // Keep the title, at index 0, and everything up to the last screen with unsaved
                // work.
                let last_kept = self
                    .stack
                    .iter()
                    .rposition(|screen| screen.may_have_unsaved_work())
                    .unwrap_or(0);
                self.stack.truncate(last_kept + 1);
                self.stack.extend(ids.into_iter().map(|id| open(id, session)));
            }
            Next::Quit => self.stack.clear(),
        }
        self.age = 0.0;
        self.scroll = Scroll::default();
    }
}

/// Handles mute and fullscreen, which work on every screen.
fn handle_global_keys(ui: &Ui, session: &mut Session, screen_uses_letters: bool) {
    let function_keys = KeyCode::F1 as u16..=KeyCode::F12 as u16;
    let is_function_key = ui.input.key().is_some_and(|key| function_keys.contains(&(key as u16)));
    // While a menu is in use, a navigation key only navigates, even if it is also bound to one of
    // these actions.
    let navigates_menu =
        ui.input.menu_nav().is_some() && (session.is_demo() || session.speed() == 0.0);
    let is_shortcut = is_function_key || (!screen_uses_letters && !navigates_menu);
    let toggles_mute = is_shortcut && ui.input.is_action(Action::Mute);
    let is_fullscreen_key = is_shortcut && ui.input.is_action(Action::Fullscreen);
    let toggles_fullscreen = is_fullscreen_key || ui.input.toggles_fullscreen();
    if toggles_mute || toggles_fullscreen {
        session.change_settings(|settings| {
            settings.muted ^= toggles_mute;
            settings.fullscreen ^= toggles_fullscreen;
        });
    }
}
