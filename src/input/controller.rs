//! The device that each player uses in a two-player game.

use macroquad::input::KeyCode;

use super::{Action, Button, Controls, InputEvent};
use crate::game::MAX_PLAYERS;
use crate::platform::gamepad::PadId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    LeftKeys,
    RightKeys,
    Mouse,
    Pad(PadId),
    /// The touches that start on the first player's side of the screen (0) or the second's (1).
    Fingers(usize),
}

/// The keys for two players on one keyboard, by physical position. Hints show the first key that is
/// listed for an action.
const SPLIT_KEYBOARD: [(KeyCode, Controller, Action); 11] = [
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
    /// The players use these controllers until they join with others.
    pub const DEFAULT_PAIR: [Controller; MAX_PLAYERS] =
        [Controller::LeftKeys, Controller::RightKeys];

    /// Returns the half of the keyboard that `key` belongs to, and its action there.
    pub(super) fn from_key(key: KeyCode) -> Option<(Controller, Action)> {
        let (_, half, action) = SPLIT_KEYBOARD.into_iter().find(|&(code, ..)| code == key)?;
        Some((half, action))
    }

    pub fn key_for(self, action: Action) -> Option<KeyCode> {
        let (key, ..) = SPLIT_KEYBOARD
            .into_iter()
            .find(|&(_, half, key_action)| half == self && key_action == action)?;
        Some(key)
    }
}

/// The [`Controls`] of each player.
#[derive(Default)]
pub struct PlayerControls(pub [Controls; MAX_PLAYERS]);

impl PlayerControls {
    /// Passes `event` to the player whose controller it came from. `pair` holds each player's
    /// controller. If it is `None`, every device belongs to the first player.
    pub fn receive(
        &mut self,
        event: &InputEvent,
        source: Option<Controller>,
        pair: Option<[Controller; MAX_PLAYERS]>,
        mouse_gain: f32,
    ) {
        for (player, controls) in self.0.iter_mut().enumerate() {
            let is_own_event = match pair {
                Some(pair) => source.is_none_or(|source| source == pair[player]),
                None => player == 0,
            };
            // A release goes to both players, because a device can change owner while a button is
            // held. The exception is a player who uses a gamepad: they must not get a release of
            // the same button from another gamepad.
            let is_release = match event {
                InputEvent::Up(Button::Pad(_)) => {
                    pair.is_none_or(|pair| !matches!(pair[player], Controller::Pad(_)))
                }
                event => matches!(event, InputEvent::Up(_) | InputEvent::Interrupted),
            };
            if is_own_event || is_release {
                controls.receive(event, mouse_gain);
            }
        }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.0.iter().any(|controls| controls.is_held(action))
    }

    pub fn forget_presses(&mut self) {
        for controls in &mut self.0 {
            controls.forget_presses();
        }
    }
}
