//! Key bindings: which keys trigger which actions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::assets::{DEFAULT_SETTINGS_TOML, parse_built_in};
use crate::language::tr;
use crate::platform::keyboard::{KeyboardLayout, MINIQUAD_NAMES_POSITIONS};

/// The keys that are the same in every layout. The names are those of the `KeyCode` variants.
const NAMED_KEYS: &str = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
    Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Pause \
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt \
    Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter";
const PUNCTUATION: [(&str, char); 11] = [
    ("Apostrophe", '\''),
    ("Comma", ','),
    ("Minus", '-'),
    ("Period", '.'),
    ("Slash", '/'),
    ("Semicolon", ';'),
    ("Equal", '='),
    ("LeftBracket", '['),
    ("RightBracket", ']'),
    ("Backslash", '\\'),
    ("GraveAccent", '`'),
];
/// The keys to try for an action whose default keys are all bound to other actions.
const FALLBACK_KEYS: [&str; 5] = ["Down", "LeftShift", "RightShift", "Delete", "Tab"];
/// In the settings file, this prefix marks a key that is named by its physical position.
const PLACE_PREFIX: &str = "at ";

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Serve,
    Swerve,
    Pause,
    Retry,
    Rewind,
    Lens,
    Step,
    Mute,
    Fullscreen,
}

/// A key in a binding. [`keyboard`](crate::platform::keyboard) explains places and symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Key {
    /// A key that is the same in every layout, such as Space.
    Named(&'static str),
    /// The key at the physical position where a US keyboard has this character.
    Place(char),
    /// The key that has this symbol in the player's layout.
    Symbol(char),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Action {
    /// Returns whether the action controls a paddle. In a two-player game, each player has their
    /// own key for such an action.
    pub fn is_paddle_action(self) -> bool {
        matches!(self, Action::Left | Action::Right | Action::Serve | Action::Swerve)
    }
}

impl Key {
    pub fn parse(text: &str) -> Option<Key> {
        let text = text.trim().to_lowercase();
        let (name, make_key): (_, fn(char) -> Key) = match text.strip_prefix(PLACE_PREFIX) {
            Some(name) => (name, Key::Place),
            None => (&text, Key::Symbol),
        };
        if let Some(name) = NAMED_KEYS.split(' ').find(|known| known.eq_ignore_ascii_case(name)) {
            return Some(Key::Named(name));
        }
        let punctuation =
            PUNCTUATION.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        if let Some((_, character)) = punctuation {
            return Some(make_key(character));
        }
        // The name of a digit may have the prefix "Key", as in "Key1".
        let character: char = name.trim_start_matches("key").parse().ok()?;
        character.is_ascii_alphanumeric().then(|| make_key(character))
    }

    /// Returns the physical key on the player's keyboard. The result is never a `Symbol`.
    pub fn physical(self, layout: &KeyboardLayout) -> Key {
        match self {
            Key::Symbol(symbol) => Key::Place(layout.position_of(symbol).unwrap_or(symbol)),
            Key::Named(_) | Key::Place(_) => self,
        }
    }

    /// Returns the text that is printed on the key.
    pub fn label(self, layout: &KeyboardLayout) -> String {
        match self.physical(layout) {
            Key::Named("Left") => "←".into(),
            Key::Named("Right") => "→".into(),
            Key::Named("Up") => "↑".into(),
            Key::Named("Down") => "↓".into(),
            Key::Named("Escape") => "Esc".into(),
            Key::Named(name) => name.into(),
            Key::Place(place) | Key::Symbol(place) => layout.label(place),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> String {
        let name = |character: char| match PUNCTUATION.iter().find(|(_, mark)| *mark == character) {
            Some((name, _)) => (*name).to_owned(),
            None => character.to_uppercase().to_string(),
        };
        match key {
            Key::Named(name) => name.into(),
            Key::Place(place) => format!("{PLACE_PREFIX}{}", name(place)),
            Key::Symbol(symbol) => name(symbol),
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        let name = String::deserialize(deserializer)?;
        Key::parse(&name)
            .ok_or_else(|| serde::de::Error::custom(tr!("there is no key named \"{0}\"", name)))
    }
}

/// Returns the bindings in the default settings.
fn default_keys() -> &'static Bindings {
    #[derive(Deserialize)]
    struct Defaults {
        keys: Bindings,
    }
    static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| parse_built_in(DEFAULT_SETTINGS_TOML));
    &DEFAULTS.keys
}

impl Bindings {
    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Returns every action that is bound to a physical key, in order of priority. Pressing the key
    /// triggers only the first. A binding that the player chose comes before a default one, and a
    /// place comes before a symbol.
    pub fn actions(&self, key: Key, layout: &KeyboardLayout) -> Vec<Action> {
        let rank = |(&action, keys): (&Action, &Vec<Key>)| {
            let bound = keys.iter().find(|bound| bound.physical(layout) == key)?;
            let is_default = default_keys().keys(action).contains(bound);
            let is_symbol = matches!(bound, Key::Symbol(_));
            Some((is_default, is_symbol, action))
        };
        let mut ranked: Vec<_> = self.0.iter().filter_map(rank).collect();
        ranked.sort();
        ranked.into_iter().map(|(.., action)| action).collect()
    }

    /// Returns a key of `action` that is also bound to another action, and that other action.
    pub fn find_conflict(&self, action: Action, layout: &KeyboardLayout) -> Option<(Key, Action)> {
        self.keys(action).iter().find_map(|&key| {
            Some((key, self.conflicting_action(action, key.physical(layout), layout)?))
        })
    }

    /// Returns an action other than `action` that is bound to a physical key.
    pub fn conflicting_action(
        &self,
        action: Action,
        key: Key,
        layout: &KeyboardLayout,
    ) -> Option<Action> {
        self.actions(key, layout).into_iter().find(|&other| other != action)
    }

    /// Makes a physical key the first key of `action`, and unbinds it from every other action.
    /// Returns the key that it replaces.
    pub fn bind(&mut self, action: Action, key: Key, layout: &KeyboardLayout) -> Option<Key> {
        let was_bound = self.keys(action).iter().any(|own| own.physical(layout) == key);
        for keys in self.0.values_mut() {
            keys.retain(|other| other.physical(layout) != key);
        }
        let action_keys = self.0.entry(action).or_default();
        let replaced =
            if was_bound || action_keys.is_empty() { None } else { Some(action_keys.remove(0)) };
        action_keys.insert(0, key);
        replaced
    }

    /// Like [`bind`](Self::bind), but the action that loses `key` gets the replaced key in return.
    pub fn swap(&mut self, action: Action, key: Key, layout: &KeyboardLayout) {
        let previous_owner = self.conflicting_action(action, key, layout);
        let replaced = self.bind(action, key, layout);
        if let Some((previous_owner, replaced)) = previous_owner.zip(replaced) {
            self.0.entry(previous_owner).or_default().insert(0, replaced);
        }
    }

    /// Removes the keys of `action` that other actions use, and gives it a fallback key if none is
    /// left. This is for an action that the settings file does not mention: the file may be older
    /// than the action, and may use its default keys for something else.
    pub fn resolve_default_conflicts(&mut self, action: Action) {
        let layout = KeyboardLayout::default();
        let is_free =
            |key: &Key| self.conflicting_action(action, key.physical(&layout), &layout).is_none();
        let mut keys: Vec<Key> = self.keys(action).iter().copied().filter(is_free).collect();
        if keys.is_empty() {
            keys.extend(FALLBACK_KEYS.into_iter().map(Key::Named).find(is_free));
        }
        self.0.insert(action, keys);
    }

    /// Decides whether each key name without the "at" prefix means a place or a symbol, so that the
    /// binding stays on the same physical key.
    ///
    /// Settings files from the first release contain only such names, as miniquad reported them. A
    /// name that matches the action's default key becomes that default. Any other name follows
    /// miniquad's convention on this system.
    pub fn resolve_plain_names(&mut self) {
        for (&action, keys) in &mut self.0 {
            for (index, key) in keys.iter_mut().enumerate() {
                let Key::Symbol(name) = *key else { continue };
                *key = match default_keys().keys(action).get(index) {
                    Some(&default @ (Key::Place(same) | Key::Symbol(same))) if same == name => {
                        default
                    }
                    _ if MINIQUAD_NAMES_POSITIONS => Key::Place(name),
                    _ => Key::Symbol(name),
                };
            }
        }
    }
}
