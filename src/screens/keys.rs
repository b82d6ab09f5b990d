//! Choosing which key does what.

use strum::VariantArray;

use super::{Background, Next, Screen};
use crate::draw::Keycap;
use crate::input::{
    Button, Controller, Device, Nav, gesture_for, mouse_label_for, pad_button_for, physical_key,
};
use crate::language::{key_name, tr};
use crate::platform::window::UsedKey;
use crate::session::Session;
use crate::store::{Action, Key, Settings};
use crate::ui::{Answer, Menu, Question, Row, Ui};

#[derive(Default)]
pub struct Keys {
    menu: Menu,
    /// The action whose new key is awaited.
    asking: Option<Action>,
}

/// Asks what to do about a key that another action has.
struct Clash {
    action: Action,
    key: Key,
    question: Question<Choice>,
}

#[derive(Clone, Copy)]
enum Choice {
    Swap,
    Take,
}

pub fn action_name(action: Action) -> &'static str {
    match action {
        Action::Left => tr("Move left"),
        Action::Right => tr("Move right"),
        Action::Serve => tr("Serve and smash"),
        Action::Swerve => tr("Swerve and strike"),
        Action::Retry => tr("Retry the level"),
        Action::Pause => tr("Pause"),
        Action::Rewind => tr("Rewind"),
        Action::Lens => tr("Collision lens"),
        Action::Step => tr("One step, when paused"),
        Action::Mute => tr("Mute"),
        Action::Fullscreen => tr("Fullscreen"),
    }
}

/// All that does an action, on the device in hand.
pub fn caps_for(action: Action, ui: &Ui, session: &Session) -> Vec<Keycap> {
    let for_mouse = mouse_label_for(action, session.game().rules().moves.is_some());
    match (ui.input.device, for_mouse) {
        (Device::Pad, _) => return Vec::from_iter(pad_button_for(action).map(Keycap::Pad)),
        (Device::Touch, _) => return Vec::from_iter(gesture_for(action).map(Keycap::Gesture)),
        (Device::Mouse, Some(label)) => return vec![label.into()],
        (Device::Mouse | Device::Keys, _) => {}
    }
    let keys = session.settings().keys.keys(action).iter();
    keys.map(|key| Keycap::Key(key.label(&ui.input.keyboard))).collect()
}

/// What one of two players presses. Left stands for both ways.
pub fn cap_on(controller: Controller, action: Action, ui: &Ui) -> Keycap {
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

/// What the player at a seat presses. It is blank for the computer, and in a replay.
pub fn cap_at(seat: usize, action: Action, ui: &Ui, session: &Session) -> Keycap {
    if session.is_pair() {
        cap_on(ui.input.pair[seat], action, ui)
    } else if session.live().is_none() || !session.setup().human_seats().contains(&seat) {
        "".into()
    } else {
        match (action, cap_for(action, ui, session), cap_for(Action::Right, ui, session)) {
            (Action::Left, Keycap::Key(left), Keycap::Key(right)) if left != right => {
                Keycap::Key(format!("{left} {right}"))
            }
            (_, cap, _) => cap,
        }
    }
}

/// The first of [`caps_for`], or a blank. Two players' keys share one cap.
pub fn cap_for(action: Action, ui: &Ui, session: &Session) -> Keycap {
    if session.is_pair() && action.is_of_paddle() {
        return match ui.input.pair.map(|controller| cap_on(controller, action, ui)) {
            [Keycap::Key(first), Keycap::Key(second)] => {
                Keycap::Key(format!("{first}  ·  {second}"))
            }
            [key @ Keycap::Key(_), _] | [_, key] => key,
        };
    }
    caps_for(action, ui, session).into_iter().next().unwrap_or("".into())
}

impl Keys {
    fn take_key(action: Action, key: Key, ui: &Ui, session: &mut Session) -> Next {
        let (bindings, layout) = (&session.settings().keys, &ui.input.keyboard);
        let Some(rival) = bindings.rival(action, key, layout) else {
            session.change_settings(|settings| _ = settings.keys.bind(action, key, layout));
            return Next::Stay;
        };
        let (label, rival_name) = (key_name(&key.label(layout)), action_name(rival));
        let mut after = bindings.clone();
        let swap = after.bind(action, key, layout).map(|freed| {
            (Choice::Swap, tr!("Swap: {0} gets {1}", rival_name, key_name(&freed.label(layout))))
        });
        let left = after
            .keys(rival)
            .first()
            .map_or(tr("no key").into(), |key| key_name(&key.label(layout)));
        let take = (Choice::Take, tr!("Take it: {0} has {1}", rival_name, left));
        let answers: Vec<_> =
            swap.iter().chain([&take]).map(|(choice, text)| (*choice, text.as_str())).collect();
        let note = tr!(
            "{0} is the key for {1}. You chose it for {2}.",
            label,
            rival_name,
            action_name(action)
        );
        Next::push_own(Clash {
            action,
            key,
            question: Question::new(tr("That key is in use"), note, &answers),
        })
    }

    fn note(&self, action: Option<Action>, ui: &Ui, session: &Session) -> String {
        let (bindings, layout) = (&session.settings().keys, &ui.input.keyboard);
        match action.and_then(|action| bindings.clash(action, layout)) {
            _ if self.asking.is_some() => {
                tr("Press the new key, or Esc to keep the old one.").into()
            }
            Some((key, rival)) => {
                let winner = bindings.actions(key.physical(layout), layout)[0];
                tr!(
                    "{0} is also the key for {1}, and does only {2}. Choose another for one of them.",
                    key.label(layout),
                    action_name(rival),
                    action_name(winner)
                )
            }
            None => tr!(
                "Esc always goes back, and Ctrl+{0} always quits.",
                Key::Symbol('q').label(layout)
            ),
        }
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
        let mut next = Next::Stay;
        if let Some(press) = ui.input.press().filter(|press| !press.repeat)
            && let Some(action) = self.asking.take()
        {
            ui.input.consume_press();
            if let Button::Key(code) = press.button
                && press.nav != Some(Nav::Back)
            {
                match physical_key(code) {
                    Some(key) => next = Keys::take_key(action, key, ui, session),
                    None => ui.notify(tr("That key cannot be used.")),
                }
            }
        }
        ui.used_keys.extend(self.asking.map(|_| UsedKey::Any));
        let (bindings, layout) = (&session.settings().keys, &ui.input.keyboard);
        let row = |&action: &Action| {
            let keys: Vec<_> =
                bindings.keys(action).iter().map(|key| key_name(&key.label(layout))).collect();
            let keys = keys.join(&format!("  {}  ", tr("or")));
            Row::new(Some(action), action_name(action)).detail(
                match bindings.clash(action, layout) {
                    _ if self.asking == Some(action) => tr("Press a key…").into(),
                    _ if keys.is_empty() => tr("No key").into(),
                    Some(_) => tr!("Clash: {0}", keys),
                    None => keys,
                },
            )
        };
        let restore = Row::new(None, tr("Restore the usual keys"));
        let rows: Vec<_> = Action::VARIANTS.iter().map(row).chain([restore]).collect();
        let (back, list) = ui
            .column_screen(tr("Keys"), &self.note(self.menu.focused(&rows).flatten(), ui, session));
        match self.menu.show(ui, &rows, list) {
            Some((Some(action), _)) => self.asking = Some(action),
            Some((None, _)) => {
                session.change_settings(|settings| settings.keys = Settings::default().keys)
            }
            None => {}
        }
        if back { Next::BACK } else { next }
    }
}

impl Screen for Clash {
    fn background(&self) -> Background {
        Background::Sky(None)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Clash { action, key, .. } = *self;
        match self.question.show(ui) {
            Answer::Waiting => return Next::Stay,
            Answer::Cancelled => {}
            Answer::Given(choice) => session.change_settings(|settings| match choice {
                Choice::Swap => settings.keys.swap(action, key, &ui.input.keyboard),
                Choice::Take => _ = settings.keys.bind(action, key, &ui.input.keyboard),
            }),
        }
        Next::BACK
    }
}
