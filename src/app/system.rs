//! Handles the system's events, such as focus, resizing and clipboard results, and tells a browser
//! page what is on the screen.

use macroquad::math::Vec2;

use super::{App, Frame, SETTLE_SECONDS};
use crate::file::{Diagnostic, Problem};
use crate::input::{InputEvent, physical_key};
use crate::language::{Language, tr};
use crate::platform::window::{
    CopyError, PlatformCommand, SystemEvent, UsedKey, WindowEvent, known_keys,
};
use crate::platform::{HAS_PAGE_CONTROLS, SHARES_KEYBOARD, SUPPORTS_SCREEN_READERS};
use crate::store::WindowSize;

const SECONDS_BETWEEN_DESCRIPTIONS: f32 = 0.1;
const SECONDS_BETWEEN_THEME_CHECKS: f32 = 0.5;

/// A size that the player has given the window, and that is not stored yet.
pub(super) struct PendingResize {
    size: WindowSize,
    seconds_ago: f32,
}

impl App {
    /// Handles the system's own events, and returns the rest, which are the player's input.
    pub(super) fn take_system_events(&mut self, events: &[WindowEvent]) -> Vec<WindowEvent> {
        let mut input = Vec::new();
        for event in events.iter().cloned() {
            match event {
                WindowEvent::System(event) => self.handle_system_event(event),
                event => input.push(event),
            }
        }
        input
    }

    fn handle_system_event(&mut self, event: SystemEvent) {
        match event {
            SystemEvent::Copied(Ok(notice)) => self.ui.notify(notice),
            SystemEvent::Copied(Err(error)) => {
                let cause = match error {
                    CopyError::Busy => tr("another program is using the clipboard"),
                    CopyError::Unavailable => tr("the clipboard is not available"),
                    CopyError::RefusedByBrowser => {
                        tr("the browser refuses access to the clipboard")
                    }
                };
                self.ui.warn(Problem::with_context(
                    tr("It could not be copied."),
                    Diagnostic::new(cause),
                ));
            }
            SystemEvent::Fullscreen(on) => {
                self.session.change_settings(|settings| settings.fullscreen = on);
            }
            SystemEvent::StorageChanged => self.reload_store(),
        }
    }

    /// Responds to changes of the window's size and focus, and of the theme files.
    pub(super) fn handle_window_changes(&mut self, frame: &Frame, was_focused: bool) {
        let is_focused = self.ui.input.focused;
        let is_portrait = |size: Vec2| size.x < size.y;
        let has_rotated = is_portrait(frame.viewport.size) != is_portrait(self.ui.canvas.screen);
        if frame.viewport.has_touch && has_rotated {
            // Interrupt play, because the player cannot steer while they rotate the phone.
            self.ui.input.receive(InputEvent::Interrupted, None);
        }
        self.track_window_size(frame);
        self.poll_themes(frame.seconds, is_focused && !was_focused);
        match (was_focused, is_focused) {
            // Pause, which also saves the game, because a hidden tab may be closed with no further
            // event.
            (true, false) => self.session.pause(),
            (false, true) => self.reload_store(),
            _ => {}
        }
    }

    /// Stores the window's new size in the settings once it has stopped changing.
    fn track_window_size(&mut self, frame: &Frame) {
        let viewport = frame.viewport;
        if viewport.size != self.ui.canvas.screen && !self.session.settings().fullscreen {
            let points = (viewport.size / viewport.pixels_per_point).round();
            let size = WindowSize::try_from([points.x as u16, points.y as u16]).ok();
            self.pending_resize = size.map(|size| PendingResize { size, seconds_ago: 0.0 });
        }
        if let Some(resize) = &mut self.pending_resize {
            resize.seconds_ago += frame.seconds;
            if resize.seconds_ago >= SETTLE_SECONDS {
                self.store_window_size();
            }
        }
    }

    pub(super) fn store_window_size(&mut self) {
        if let Some(resize) = self.pending_resize.take() {
            self.session.change_settings(|settings| settings.window = resize.size);
        }
    }

    /// Polls the theme files only if their folder exists, but always checks on regaining the focus.
    fn poll_themes(&mut self, seconds: f32, has_regained_focus: bool) {
        self.seconds_since_theme_check += seconds;
        // An idle loop wakes rarely, and reports each frame as a short one, so the timer would run
        // far too slowly. Check on every idle frame instead.
        let is_idle = self.session.speed() == 0.0 && self.ui.input.idle_seconds >= SETTLE_SECONDS;
        let is_due = self.seconds_since_theme_check >= SECONDS_BETWEEN_THEME_CHECKS || is_idle;
        let has_folder = self.session.profile.store().themes().has_folder();
        if has_regained_focus || (is_due && has_folder) {
            self.seconds_since_theme_check = 0.0;
            self.session.profile.reload_themes();
        }
    }

    /// Loads what another instance of the game has stored, and updates the screens to show it.
    fn reload_store(&mut self) {
        self.session.profile.refresh();
        self.screens.reload(&mut self.session);
    }

    /// Tells the browser page which keys the game is using, which text field is open, whether Back
    /// is possible, and the text on the screen for screen readers.
    pub(super) fn describe_screen(&mut self, seconds: f32) {
        self.seconds_since_description += seconds;
        if self.seconds_since_description < SECONDS_BETWEEN_DESCRIPTIONS {
            return;
        }
        self.seconds_since_description = 0.0;
        if SHARES_KEYBOARD {
            self.ui.send_command(PlatformCommand::ReserveKeys(self.used_keys()));
        }
        if HAS_PAGE_CONTROLS {
            self.ui.send_command(PlatformCommand::ShowTextField(self.ui.text_field.clone()));
            self.ui.send_command(PlatformCommand::InterceptBackButton(self.screens.can_go_back()));
        }
        if SUPPORTS_SCREEN_READERS {
            let lines = self.ui.canvas.lines.iter().filter(|(text, _)| !text.is_empty());
            self.ui.send_command(PlatformCommand::SetScreenReaderText {
                language: Language::current().code(),
                lines: lines.cloned().collect(),
            });
        }
    }

    /// Returns the keys that the player has bound, and the shortcuts that the current screen uses.
    pub(super) fn used_keys(&self) -> Vec<UsedKey> {
        let bindings = &self.session.settings().keys;
        let layout = &self.ui.input.keyboard;
        let bound = known_keys().filter(|&key| {
            physical_key(key).is_some_and(|key| !bindings.actions(key, layout).is_empty())
        });
        bound.map(UsedKey::Plain).chain(self.ui.used_keys.iter().copied()).collect()
    }
}
