//! Reading the TOML that is built into the program.

use serde::de::DeserializeOwned;

/// By way of a table, so that the parser is compiled once and not for each type.
pub fn built_in<T: DeserializeOwned>(text: &str) -> T {
    text.parse().and_then(toml::Table::try_into).expect("the tests read all that is built in")
}
