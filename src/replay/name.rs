//! Players' names. Those that the game gives are stored in English, and shown in the player's language.

use serde::{Deserialize, Serialize};

use crate::language::{msg, tr};
use crate::level::printable;

/// Between the names of a pair.
const AND: &str = " & ";

/// Printable, and short enough for a screen, whoever wrote it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 16;
    pub const MAX_CHARS_OF_PAIR: usize = 2 * Name::MAX_CHARS + AND.len();
    /// The default settings give these to the two paddles.
    pub const PLAYER: &str = msg("Player");
    const GUEST: &str = msg("Guest");

    /// For someone with no name, who is called by their seat or turn, from 0.
    pub fn numbered(seat: usize) -> String {
        format!("{} {}", Name::PLAYER, seat + 1)
    }

    pub fn of_pair(names: [String; 2]) -> String {
        names.join(AND)
    }

    pub(super) fn or_numbered(&self, seat: usize) -> String {
        if self.0.is_empty() { Name::numbered(seat) } else { self.0.clone() }
    }

    /// A stored name, or a pair's, as the window has it. What a player wrote stays as it is.
    pub fn shown(stored: &str) -> String {
        let one = |name: &str| match name.split_once(' ') {
            None if [Name::PLAYER, Name::GUEST].contains(&name) => tr(name).into(),
            Some((Name::PLAYER, number)) if number.parse::<u8>().is_ok() => {
                tr!("Player {0}", number)
            }
            _ => name.to_owned(),
        };
        Vec::from_iter(stored.split(AND).map(one)).join(AND)
    }

    /// What to store for `typed`, where the player was shown `suggestion`.
    pub fn to_store<'a>(typed: &'a str, suggestion: &'a str) -> &'a str {
        if typed == Name::shown(suggestion) { suggestion } else { typed }
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        Name(printable(&text).chars().take(Name::MAX_CHARS).collect())
    }
}
