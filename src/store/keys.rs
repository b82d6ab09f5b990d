//! Which keys do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The keys that can be bound, by the names that the window gives them.
const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z \
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
    Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Pause \
    Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket RightBracket Backslash GraveAccent \
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt \
    Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter";

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Serve,
    Pause,
    Rewind,
    Lens,
    Step,
    Mute,
    Fullscreen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(String);

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Key, String> {
        let is_it = |known: &&str| {
            [known, known.trim_start_matches("Key")]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        NAMES
            .split(' ')
            .find(is_it)
            .map(|known| Key(known.to_owned()))
            .ok_or(format!("there is no key named \"{name}\""))
    }
}

impl Key {
    /// What is written on its cap.
    pub fn label(&self) -> &str {
        match self.0.as_str() {
            "Left" => "←",
            "Right" => "→",
            "Up" => "↑",
            "Down" => "↓",
            "Escape" => "Esc",
            name => name.trim_start_matches("Key"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    pub fn action(&self, key: &Key) -> Option<Action> {
        self.0.iter().find(|(_, keys)| keys.contains(key)).map(|(&action, _)| action)
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// A key that more than one action has, if there is one.
    pub fn clash(&self) -> Option<&Key> {
        self.0
            .values()
            .flatten()
            .find(|key| self.0.values().filter(|keys| keys.contains(key)).count() > 1)
    }

    /// The label of an action's first key.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or("none", Key::label).to_owned()
    }

    /// Makes `key` an action's first. An action that this leaves with none gets the key that it replaces.
    pub fn bind(&mut self, action: Action, key: Key) {
        let mut own = self.0.remove(&action).unwrap_or_default();
        let replaced = (!own.is_empty() && !own.contains(&key)).then(|| own.remove(0));
        for keys in self.0.values_mut().filter(|keys| keys.contains(&key)) {
            keys.retain(|other| *other != key);
            if keys.is_empty() {
                keys.extend(replaced.clone());
            }
        }
        own.retain(|other| *other != key);
        own.insert(0, key);
        self.0.insert(action, own);
    }
}
