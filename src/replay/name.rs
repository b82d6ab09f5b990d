//! Players' names. The default names, such as "Player", are stored in English and translated for
//! display.

use serde::{Deserialize, Serialize};

use crate::language::{msg, tr};
use crate::level::printable;

/// Separates the two names of a pair.
const PAIR_SEPARATOR: &str = " & ";

/// A name that is printable and short enough for a screen, even if it comes from an untrusted file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 16;
    pub const MAX_CHARS_OF_PAIR: usize = 2 * Name::MAX_CHARS + PAIR_SEPARATOR.len();
    /// The default name of the first player.
    pub const PLAYER: &str = msg("Player");
    /// The default name of the second player.
    const GUEST: &str = msg("Guest");

    /// Returns the name for a player who has none, such as "Player 1". `seat` is their seat or
    /// turn, from 0.
    pub fn numbered(seat: usize) -> String {
        format!("{} {}", Name::PLAYER, seat + 1)
    }

    pub fn of_pair(names: [String; 2]) -> String {
        names.join(PAIR_SEPARATOR)
    }

    pub(super) fn or_numbered(&self, seat: usize) -> String {
        if self.0.is_empty() { Name::numbered(seat) } else { self.0.clone() }
    }

    /// Converts a stored name, or a pair of names, to its display form. Only the default names are
    /// translated.
    pub fn shown(stored: &str) -> String {
        let translate = |name: &str| match name.split_once(' ') {
            None if [Name::PLAYER, Name::GUEST].contains(&name) => tr(name).into(),
            Some((Name::PLAYER, number)) if number.parse::<u8>().is_ok() => {
                tr!("Player {0}", number)
            }
            _ => name.to_owned(),
        };
        let names: Vec<String> = stored.split(PAIR_SEPARATOR).map(translate).collect();
        names.join(PAIR_SEPARATOR)
    }

    /// Returns the name to store. `suggestion` is in English, and was shown translated. If the
    /// player accepted it unchanged, the English form is stored.
    pub fn to_store<'a>(typed: &'a str, suggestion: &'a str) -> &'a str {
        if typed == Name::shown(suggestion) { suggestion } else { typed }
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        Name(printable(&text).chars().take(Name::MAX_CHARS).collect())
    }
}
