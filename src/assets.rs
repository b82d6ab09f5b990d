//! Parses the TOML files that are built into the program.

use serde::de::DeserializeOwned;

pub const DEFAULT_SETTINGS_TOML: &str = include_str!("../assets/settings.toml");

/// Parses a built-in TOML file. It is converted to JSON first, because records read many of the same
/// types from JSON, and compiling a second reader for each would slow the build.
pub fn parse_built_in<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_slice(&toml_to_json(text)).expect("the tests read every built-in file")
}

fn toml_to_json(text: &str) -> Vec<u8> {
    let table: toml::Table = text.parse().expect("the tests read every built-in file");
    serde_json::to_vec(&table).expect("JSON can hold any TOML value")
}
