//! What the game and the system tell each other, apart from input and pictures.

use super::App;
use crate::input::physical_key;
use crate::language::tr;
use crate::platform::window::{Errand, SystemEvent, UsedKey, WindowEvent, known_keys};
use crate::platform::{SHARES_KEYBOARD, SUPPORTS_SCREEN_READERS};

/// Seconds between descriptions of the screen.
const DESCRIBE_EVERY: f32 = 0.1;

impl App {
    /// Handles the system's own events, and returns the rest, which are the player's input.
    pub(super) fn take_system_events(&mut self, events: Vec<WindowEvent>) -> Vec<WindowEvent> {
        let mut input = Vec::new();
        for event in events {
            match event {
                WindowEvent::System(event) => self.handle_system_event(event),
                event => input.push(event),
            }
        }
        input
    }

    fn handle_system_event(&mut self, event: SystemEvent) {
        match event {
            SystemEvent::Copied(Ok(notice)) => self.ui.inform(notice),
            SystemEvent::Copied(Err(cause)) => self.ui.warn(tr!("Could not copy it: {0}.", cause)),
            SystemEvent::Fullscreen(on) => {
                self.session.change_settings(|settings| settings.fullscreen = on);
            }
            SystemEvent::StorageChanged => self.reload_store(),
        }
    }

    /// Shows what another copy of the game has stored.
    pub(super) fn reload_store(&mut self) {
        self.session.refresh();
        self.screens.reload(&mut self.session);
    }

    /// Gives a page the words on the screen, for screen readers, and the keys that are in use.
    pub(super) fn describe_screen(&mut self, seconds: f32) {
        self.since_described += seconds;
        if self.since_described < DESCRIBE_EVERY {
            return;
        }
        self.since_described = 0.0;
        if SHARES_KEYBOARD {
            self.ui.ask(Errand::ReserveKeys(self.used_keys()));
        }
        if SUPPORTS_SCREEN_READERS {
            let lines = self.ui.canvas.lines.iter().filter(|(text, _)| !text.is_empty());
            self.ui.ask(Errand::Describe(lines.cloned().collect()));
        }
    }

    /// The keys that the player has bound, and those that the screen has declared.
    pub(super) fn used_keys(&self) -> Vec<UsedKey> {
        let bindings = &self.session.settings().keys;
        let layout = &self.ui.input.keyboard;
        let bound = known_keys().filter(|&key| {
            physical_key(key).is_some_and(|key| !bindings.actions(key, layout).is_empty())
        });
        bound.map(UsedKey::Plain).chain(self.ui.used_keys.iter().copied()).collect()
    }
}
