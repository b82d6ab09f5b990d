//! Parses the TOML files that are built into the program.

use serde::de::DeserializeOwned;

pub const DEFAULT_SETTINGS_TOML: &str = include_str!("../assets/settings.toml");

/// Parses a built-in TOML file. The text goes through a `toml::Table` so that the parser is compiled
/// once, and not once for each `T`.
pub fn parse_built_in<T: DeserializeOwned>(text: &str) -> T {
    text.parse().and_then(toml::Table::try_into).expect("the tests read all that is built in")
}
