//! Which keys do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::language::tr;
use crate::platform::keyboard::{KeyboardLayout, MINIQUAD_NAMES_PLACES};

/// The keys that are the same in every layout, by the names that the window gives them.
const NAMES: &str = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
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
const SPARES: [&str; 5] = ["Down", "LeftShift", "RightShift", "Delete", "Tab"];
/// In a file, this marks a key that goes by its place.
const AT: &str = "at ";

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

/// [`keyboard`](crate::platform::keyboard) explains places and symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Key {
    Named(&'static str),
    Place(char),
    /// Wherever the layout has it.
    Symbol(char),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Action {
    /// Whether each of two players has their own.
    pub fn is_of_paddle(self) -> bool {
        matches!(self, Action::Left | Action::Right | Action::Serve | Action::Swerve)
    }
}

impl Key {
    pub fn parse(text: &str) -> Option<Key> {
        let text = text.trim().to_lowercase();
        let (name, kind): (_, fn(char) -> Key) = match text.strip_prefix(AT) {
            Some(name) => (name, Key::Place),
            None => (&text, Key::Symbol),
        };
        if let Some(name) = NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)) {
            return Some(Key::Named(name));
        }
        let mark = PUNCTUATION.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let character =
            name.trim_start_matches("key").parse().ok().filter(char::is_ascii_alphanumeric);
        mark.map(|(_, mark)| mark).or(character).map(kind)
    }

    /// The key on the player's keyboard that it means, which is never a `Symbol`.
    pub fn physical(self, layout: &KeyboardLayout) -> Key {
        match self {
            Key::Symbol(symbol) => Key::Place(layout.place_of(symbol).unwrap_or(symbol)),
            Key::Named(_) | Key::Place(_) => self,
        }
    }

    /// What is printed on it.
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
            Key::Place(place) => format!("{AT}{}", name(place)),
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

impl Bindings {
    pub fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// All that have a physical key. Only the first works: a key that the player chose comes
    /// before a usual one, and a place before a symbol.
    pub fn actions(&self, key: Key, layout: &KeyboardLayout) -> Vec<Action> {
        let rank = |(&action, keys): (&Action, &Vec<Key>)| {
            let bound = keys.iter().find(|bound| bound.physical(layout) == key)?;
            Some((
                super::settings::usual_keys().keys(action).contains(bound),
                matches!(bound, Key::Symbol(_)),
                action,
            ))
        };
        let mut ranked: Vec<_> = self.0.iter().filter_map(rank).collect();
        ranked.sort();
        ranked.into_iter().map(|(.., action)| action).collect()
    }

    /// One of an action's keys that another action has too, and that other.
    pub fn clash(&self, action: Action, layout: &KeyboardLayout) -> Option<(Key, Action)> {
        self.keys(action)
            .iter()
            .find_map(|&key| Some((key, self.rival(action, key.physical(layout), layout)?)))
    }

    /// The action, other than this one, that has a physical key.
    pub fn rival(&self, action: Action, key: Key, layout: &KeyboardLayout) -> Option<Action> {
        self.actions(key, layout).into_iter().find(|&other| other != action)
    }

    /// Makes a physical key an action's first, and takes it from any other. Returns the key that it replaces.
    pub fn bind(&mut self, action: Action, key: Key, layout: &KeyboardLayout) -> Option<Key> {
        let had_it = self.keys(action).iter().any(|own| own.physical(layout) == key);
        self.0.values_mut().for_each(|keys| keys.retain(|other| other.physical(layout) != key));
        let own = self.0.entry(action).or_default();
        let replaced = (!had_it && !own.is_empty()).then(|| own.remove(0));
        own.insert(0, key);
        replaced
    }

    /// As [`bind`](Self::bind), and the action that had the key gets the one that it replaces.
    pub fn swap(&mut self, action: Action, key: Key, layout: &KeyboardLayout) {
        let rival = self.rival(action, key, layout);
        if let Some((rival, replaced)) = rival.zip(self.bind(action, key, layout)) {
            self.0.entry(rival).or_default().insert(0, replaced);
        }
    }

    /// Keeps the usual keys of an action that a file does not name from clashing with those that
    /// it does, since the file may be older than the action. One left with none gets a spare.
    pub(super) fn give_way(&mut self, action: Action) {
        let layout = KeyboardLayout::default();
        let is_free = |key: &Key| self.rival(action, key.physical(&layout), &layout).is_none();
        let mut keys: Vec<Key> = self.keys(action).iter().copied().filter(is_free).collect();
        if keys.is_empty() {
            keys.extend(SPARES.into_iter().map(Key::Named).find(is_free));
        }
        self.0.insert(action, keys);
    }

    /// Gives plain names the meaning that keeps each on its physical key. The first release
    /// wrote only those, as miniquad gave them. One that is still the usual key is taken for that.
    pub(super) fn resolve_plain_names(&mut self) {
        for (&action, keys) in &mut self.0 {
            for (index, key) in keys.iter_mut().enumerate() {
                let Key::Symbol(name) = *key else { continue };
                *key = match super::settings::usual_keys().keys(action).get(index) {
                    Some(&usual @ (Key::Place(same) | Key::Symbol(same))) if same == name => usual,
                    _ if MINIQUAD_NAMES_PLACES => Key::Place(name),
                    _ => Key::Symbol(name),
                };
            }
        }
    }
}
