//! Choosing which key does what.

use strum::VariantArray;

use super::{Background, Next, Screen};
use crate::input::{Button, Nav, key_named};
use crate::session::Session;
use crate::store::{Action, Key, Settings};
use crate::ui::{Menu, Row, Ui};

#[derive(Default)]
pub struct Keys {
    menu: Menu,
    /// The action whose new key is awaited.
    asking: Option<Action>,
}

pub fn action_name(action: Action) -> &'static str {
    match action {
        Action::Left => "Move left",
        Action::Right => "Move right",
        Action::Serve => "Serve or strike",
        Action::Pause => "Pause",
        Action::Rewind => "Rewind",
        Action::Lens => "Collision lens",
        Action::Step => "One step, when paused",
        Action::Mute => "Mute",
        Action::Fullscreen => "Fullscreen",
    }
}

impl Screen for Keys {
    fn background(&self) -> Background {
        Background::Beside
    }

    fn takes_letters(&self) -> bool {
        self.asking.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some((action, press)) =
            self.asking.zip(ui.input.press().filter(|press| !press.repeat))
        {
            match (press.button, press.nav) {
                (Button::Key(code), nav) if nav != Some(Nav::Back) => match key_named(code) {
                    Some(key) => {
                        session.change_settings(|settings| settings.keys.bind(action, key))
                    }
                    None => ui.inform("That key cannot be used."),
                },
                _ => {}
            }
            self.asking = None;
            ui.input.swallow();
        }
        let row = |&action: &Action| {
            let keys: Vec<&str> =
                session.settings().keys.keys(action).iter().map(Key::label).collect();
            Row::new(Some(action), action_name(action)).aside(if self.asking == Some(action) {
                "Press a key…".into()
            } else {
                keys.join("  or  ")
            })
        };
        let rows: Vec<_> = Action::VARIANTS
            .iter()
            .map(row)
            .chain([Row::new(None, "Restore the usual keys")])
            .collect();
        let note = if self.asking.is_some() {
            "Press the new key, or Esc to keep the old one."
        } else {
            "Esc always goes back, and Ctrl+Q always quits."
        };
        let (back, list) = ui.column_screen("Keys", note);
        match self.menu.show(ui, &rows, list) {
            Some((Some(action), _)) => self.asking = Some(action),
            Some((None, _)) => {
                session.change_settings(|settings| settings.keys = Settings::default().keys)
            }
            None => {}
        }
        Next::pop_if(back)
    }
}
