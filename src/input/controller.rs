//! What each of two players has in hand.

use macroquad::input::KeyCode;

use super::{Button, Controls, InputEvent};
use crate::game::MAX_PLAYERS;
use crate::platform::gamepad::PadId;
use crate::store::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    LeftKeys,
    RightKeys,
    Mouse,
    Pad(PadId),
    /// Those that land on the first side of the screen, or on the second.
    Fingers(usize),
}

/// By their places. The first key of each action is the one that is shown.
const HALVES: [(KeyCode, Controller, Action); 11] = [
    (KeyCode::A, Controller::LeftKeys, Action::Left),
    (KeyCode::D, Controller::LeftKeys, Action::Right),
    (KeyCode::W, Controller::LeftKeys, Action::Swerve),
    (KeyCode::S, Controller::LeftKeys, Action::Serve),
    (KeyCode::Space, Controller::LeftKeys, Action::Serve),
    (KeyCode::Left, Controller::RightKeys, Action::Left),
    (KeyCode::Right, Controller::RightKeys, Action::Right),
    (KeyCode::Up, Controller::RightKeys, Action::Swerve),
    (KeyCode::Down, Controller::RightKeys, Action::Serve),
    (KeyCode::Enter, Controller::RightKeys, Action::Serve),
    (KeyCode::RightShift, Controller::RightKeys, Action::Serve),
];

impl Controller {
    /// Until the players have joined with others.
    pub const USUAL: [Controller; MAX_PLAYERS] = [Controller::LeftKeys, Controller::RightKeys];

    /// The half that a key is in, and what it does there.
    pub(super) fn of_key(key: KeyCode) -> Option<(Controller, Action)> {
        HALVES.into_iter().find(|entry| entry.0 == key).map(|(_, half, action)| (half, action))
    }

    pub fn key_for(self, action: Action) -> Option<KeyCode> {
        HALVES
            .into_iter()
            .find(|&(_, half, does)| (half, does) == (self, action))
            .map(|(key, ..)| key)
    }
}

/// The [`Controls`] of each person who has a paddle.
#[derive(Default)]
pub struct Hands(pub [Controls; MAX_PLAYERS]);

impl Hands {
    /// With no `pair`, every device is the first person's.
    pub fn receive(
        &mut self,
        event: &InputEvent,
        by: Option<Controller>,
        pair: Option<[Controller; MAX_PLAYERS]>,
        mouse_gain: f32,
    ) {
        for (person, controls) in self.0.iter_mut().enumerate() {
            let is_theirs = pair.map_or(person == 0, |pair| by.is_none_or(|by| by == pair[person]));
            // A button may be let go after it has changed hands. Only two pads have buttons alike.
            let is_release = match event {
                InputEvent::Up(Button::Pad(_)) => {
                    pair.is_none_or(|pair| !matches!(pair[person], Controller::Pad(_)))
                }
                event => matches!(event, InputEvent::Up(_) | InputEvent::Interrupted),
            };
            if is_theirs || is_release {
                controls.receive(event, mouse_gain);
            }
        }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.0.iter().any(|controls| controls.is_held(action))
    }

    pub fn forget_presses(&mut self) {
        self.0.iter_mut().for_each(Controls::forget_presses);
    }
}
