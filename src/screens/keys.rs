//! The key bindings screen, and the functions that find the keycap to show for an action.

use strum::VariantArray;

use super::{Background, Next, Screen};
use crate::autoplay::Technique;
use crate::draw::Keycap;
use crate::input::{
    Action, Button, Controller, Device, Key, Nav, gesture_for, mouse_label_for, pad_button_for,
    physical_key,
};
use crate::language::{key_name, tr};
use crate::platform::CAN_QUIT;
use crate::platform::window::UsedKey;
use crate::session::Session;
use crate::store::Settings;
use crate::ui::{Answer, Menu, Question, Row, Ui};

#[derive(Default)]
pub struct Keys {
    menu: Menu,
    /// The action that is waiting for the player to press its new key.
    rebinding: Option<Action>,
}

/// Asks what to do when the chosen key is already bound to another action.
struct KeyConflict {
    action: Action,
    key: Key,
    question: Question<ConflictResolution>,
}

#[derive(Clone, Copy)]
enum ConflictResolution {
    /// The two actions exchange keys.
    Swap,
    /// The other action loses the key, and gets nothing in return.
    Take,
}

pub fn action_name(action: Action) -> &'static str {
    match action {
        Action::Left => tr("Move left"),
        Action::Right => tr("Move right"),
        Action::Serve => tr("Serve and smash"),
        Action::Swerve => tr("Swerve and strike"),
        Action::Retry => tr("Retry this level"),
        Action::Pause => tr("Pause"),
        Action::Rewind => tr("Rewind"),
        Action::Lens => tr("Collision lens"),
        Action::Step => tr("Advance, while paused"),
        Action::Mute => tr("Mute"),
        Action::Fullscreen => tr("Fullscreen"),
    }
}

/// Returns a keycap for each key, button or gesture that does an action on the current device.
pub fn keycaps_for(action: Action, ui: &Ui, session: &Session) -> Vec<Keycap> {
    let mouse_label = mouse_label_for(action, session.game().rules().moves.is_some());
    match (ui.input.device, mouse_label) {
        (Device::Pad, _) => return pad_button_for(action).map(Keycap::Pad).into_iter().collect(),
        (Device::Touch, _) => {
            return gesture_for(action).map(Keycap::Gesture).into_iter().collect();
        }
        (Device::Mouse, Some(label)) => return vec![label.into()],
        (Device::Mouse | Device::Keys, _) => {}
    }
    let keys = session.settings().keys.keys(action).iter();
    keys.map(|key| Keycap::Key(key.label(&ui.input.keyboard))).collect()
}

/// Returns the keycap for an action on one controller of a two-player game. The keycap for
/// `Action::Left` shows the keys for both directions.
pub fn keycap_for_controller(controller: Controller, action: Action, ui: &Ui) -> Keycap {
    let label = |action| {
        controller
            .key_for(action)
            .and_then(physical_key)
            .map_or(String::new(), |key| key.label(&ui.input.keyboard))
    };
    match controller {
        Controller::Pad(_) => pad_button_for(action).map_or("".into(), Keycap::Pad),
        Controller::Fingers(_) => gesture_for(action).map_or("".into(), Keycap::Gesture),
        Controller::Mouse => mouse_label_for(action, true).unwrap_or_default().into(),
        _ if action == Action::Left => {
            Keycap::Key(format!("{} {}", label(Action::Left), label(Action::Right)))
        }
        _ => Keycap::Key(label(action)),
    }
}

/// Returns the keycap for an action of the player at `seat`. It is blank for a computer player, and
/// in a replay.
pub fn keycap_for_seat(seat: usize, action: Action, ui: &Ui, session: &Session) -> Keycap {
    if session.has_two_human_players() {
        keycap_for_controller(ui.input.pair[seat], action, ui)
    } else if session.live().is_none() || !session.setup().human_seats().contains(&seat) {
        "".into()
    } else {
        match (action, keycap_for(action, ui, session), keycap_for(Action::Right, ui, session)) {
            (Action::Left, Keycap::Key(left), Keycap::Key(right)) if left != right => {
                Keycap::Key(format!("{left} {right}"))
            }
            (_, keycap, _) => keycap,
        }
    }
}

/// Returns the first of [`keycaps_for`], or a blank keycap. In a two-player game, both players'
/// keys share one keycap.
pub fn keycap_for(action: Action, ui: &Ui, session: &Session) -> Keycap {
    if session.has_two_human_players() && action.is_paddle_action() {
        return match ui.input.pair.map(|controller| keycap_for_controller(controller, action, ui)) {
            [Keycap::Key(first), Keycap::Key(second)] => {
                Keycap::Key(format!("{first}  ·  {second}"))
            }
            [key @ Keycap::Key(_), _] | [_, key] => key,
        };
    }
    keycaps_for(action, ui, session).into_iter().next().unwrap_or("".into())
}

/// Returns the keycap for a move. A touch screen has a button for the strike.
pub fn keycap_for_technique(technique: Technique, ui: &Ui, session: &Session) -> Keycap {
    match technique {
        Technique::Return => "".into(),
        Technique::Smash => keycap_for(Action::Serve, ui, session),
        Technique::Strike if ui.input.device == Device::Touch => Keycap::Gesture(tr("Strike")),
        Technique::Swerve | Technique::Strike => keycap_for(Action::Swerve, ui, session),
    }
}

impl Keys {
    /// Binds `key` to `action`. If another action uses the key, opens a dialog to resolve that.
    fn bind_key(action: Action, key: Key, ui: &Ui, session: &mut Session) -> Next {
        let bindings = &session.settings().keys;
        let layout = &ui.input.keyboard;
        let Some(other_action) = bindings.conflicting_action(action, key, layout) else {
            session.change_settings(|settings| _ = settings.keys.bind(action, key, layout));
            return Next::Stay;
        };
        let label = key_name(&key.label(layout));
        let other_name = action_name(other_action);
        let mut new_bindings = bindings.clone();
        let replaced_key = new_bindings.bind(action, key, layout);
        let swap = replaced_key.map(|replaced_key| {
            (
                ConflictResolution::Swap,
                tr!("Swap: {0} gets {1}", other_name, key_name(&replaced_key.label(layout))),
            )
        });
        let remaining_key = new_bindings
            .keys(other_action)
            .first()
            .map_or(tr("no key").into(), |key| key_name(&key.label(layout)));
        let take =
            (ConflictResolution::Take, tr!("Take it: {0} has {1}", other_name, remaining_key));
        let answers: Vec<_> =
            swap.iter().chain([&take]).map(|(choice, text)| (*choice, text.as_str())).collect();
        let note = tr!(
            "{0} is the key for {1}. You chose it for {2}.",
            label,
            other_name,
            action_name(action)
        );
        Next::push_private(KeyConflict {
            action,
            key,
            question: Question::new(tr("That key is in use"), note, &answers),
        })
    }

    /// Returns the text below the list, given the action whose row has the focus.
    fn note(&self, action: Option<Action>, ui: &Ui, session: &Session) -> String {
        let bindings = &session.settings().keys;
        let layout = &ui.input.keyboard;
        if self.rebinding.is_some() {
            return tr("Press the new key, or Esc to keep the old one.").into();
        }
        match action.and_then(|action| bindings.find_conflict(action, layout)) {
            Some((key, other_action)) => {
                let active_action = bindings.actions(key.physical(layout), layout)[0];
                tr!(
                    "{0} is also the key for {1}, and does only {2}. Choose another for one of them.",
                    key.label(layout),
                    action_name(other_action),
                    action_name(active_action)
                )
            }
            None if !CAN_QUIT => tr("Esc always goes back.").into(),
            None => tr!(
                "Esc always goes back, and Ctrl+{0} always quits.",
                Key::Symbol('q').label(layout)
            ),
        }
    }
}

impl Screen for Keys {
    fn background(&self) -> Background {
        Background::BesideMenu
    }

    fn uses_letter_keys(&self) -> bool {
        self.rebinding.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let mut next = Next::Stay;
        if let Some(press) = ui.input.press().filter(|press| !press.repeat)
            && let Some(action) = self.rebinding.take()
        {
            ui.input.consume_press();
            if let Button::Key(code) = press.button
                && press.nav != Some(Nav::Back)
            {
                match physical_key(code) {
                    Some(key) => next = Keys::bind_key(action, key, ui, session),
                    None => ui.notify(tr("That key cannot be used.")),
                }
            }
        }
        if self.rebinding.is_some() {
            ui.used_keys.push(UsedKey::Any);
        }
        let bindings = &session.settings().keys;
        let layout = &ui.input.keyboard;
        let row = |&action: &Action| {
            let keys: Vec<_> =
                bindings.keys(action).iter().map(|key| key_name(&key.label(layout))).collect();
            let keys = keys.join(&format!("  {}  ", tr("or")));
            let detail = if self.rebinding == Some(action) {
                tr("Press a key…").into()
            } else if keys.is_empty() {
                tr("No key").into()
            } else if bindings.find_conflict(action, layout).is_some() {
                tr!("Conflict: {0}", keys)
            } else {
                keys
            };
            Row::new(Some(action), action_name(action)).detail(detail)
        };
        let restore = Row::new(None, tr("Restore the default keys"));
        let rows: Vec<_> = Action::VARIANTS.iter().map(row).chain([restore]).collect();
        let note = self.note(self.menu.focused(&rows).flatten(), ui, session);
        let (wants_back, choice) = self.menu.show_screen(ui, tr("Keys"), &note, &rows);
        match choice {
            Some((Some(action), _)) => self.rebinding = Some(action),
            Some((None, _)) => {
                session.change_settings(|settings| settings.keys = Settings::default().keys)
            }
            None => {}
        }
        if wants_back { Next::BACK } else { next }
    }
}

impl Screen for KeyConflict {
    fn background(&self) -> Background {
        Background::DimBackdrop(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let KeyConflict { action, key, .. } = *self;
        match self.question.show(ui) {
            Answer::Waiting => return Next::Stay,
            Answer::Cancelled => {}
            Answer::Given(choice) => session.change_settings(|settings| match choice {
                ConflictResolution::Swap => settings.keys.swap(action, key, &ui.input.keyboard),
                ConflictResolution::Take => _ = settings.keys.bind(action, key, &ui.input.keyboard),
            }),
        }
        Next::BACK
    }
}
