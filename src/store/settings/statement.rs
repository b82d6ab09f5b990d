//! Splits a settings file into statements that are parsed separately. So a mistake in one statement
//! affects no other, and changing one statement leaves the others as they were typed.

use std::str::FromStr;

use toml::{Table, Value};

/// The name of the file's only section, which holds the key bindings.
pub const KEYS_SECTION: &str = "keys";
/// If a statement has not ended after this many lines, its first line is treated as a mistake.
const MAX_LINES: usize = 30;

/// A heading, a key with its value, a comment, a blank line, or a line that is not TOML.
#[derive(Clone, Debug)]
pub struct Statement {
    pub text: String,
    /// The number of the statement's first line, from 1.
    pub line: usize,
    /// The section that the statement opens or belongs to, in lower case.
    pub section: Option<String>,
    /// The parsed statement, or `None` if it is not valid TOML.
    pub table: Option<Table>,
}

/// Identifies a setting.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingName {
    /// Whether the setting is a key binding, in the [`KEYS_SECTION`] section.
    pub is_binding: bool,
    /// The TOML key, in lower case.
    pub key: String,
}

/// Splits `text` into statements. Joining their texts gives `text` again.
pub fn split(text: &str) -> Vec<Statement> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut statements = Vec::new();
    let mut section = None;
    let mut start = 0;
    while start < lines.len() {
        // Only an array or an inline table can span several lines.
        let max_lines = if lines[start].contains(['[', '{']) { MAX_LINES } else { 1 };
        let mut ends = start + 1..=lines.len().min(start + max_lines);
        // Take the fewest lines that parse.
        let parsed = ends.find_map(|end| Some((end, parse(&lines[start..end].concat())?)));
        let end = parsed.as_ref().map_or(start + 1, |&(end, _)| end);
        let text = lines[start..end].concat();
        let table = parsed.map(|(_, table)| table);
        section = opened_section(&text, table.as_ref()).or(section);
        statements.push(Statement { text, line: start + 1, section: section.clone(), table });
        start = end;
    }
    statements
}

/// Parses TOML, and tolerates no-break spaces. Text that was copied from a web page may have them,
/// and TOML allows them only in quotes.
pub fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().or_else(|_| text.replace('\u{a0}', " ").parse()).ok()
}

/// Returns the section that a statement opens, if any. A mistyped `[keys]` still counts.
fn opened_section(text: &str, table: Option<&Table>) -> Option<String> {
    match table {
        Some(table) if text.trim_start().starts_with('[') => {
            Some(table.keys().next()?.to_lowercase())
        }
        Some(_) => None,
        None => {
            let word = text.trim_matches(|c: char| !c.is_alphanumeric());
            word.eq_ignore_ascii_case(KEYS_SECTION).then(|| KEYS_SECTION.into())
        }
    }
}

impl Statement {
    pub fn is_heading(&self) -> bool {
        opened_section(&self.text, self.table.as_ref()).is_some()
    }

    /// Returns the values that the statement sets. An unknown heading counts as one value, and the
    /// statements under it count as none, so the mistake is reported once.
    pub fn values(&self) -> Vec<(SettingName, Value)> {
        let Some(table) = &self.table else { return Vec::new() };
        match self.section.as_deref() {
            None => values_of(table),
            Some(_) if self.is_heading() => values_of(table),
            Some(KEYS_SECTION) => named_values(table, true).collect(),
            Some(_) => Vec::new(),
        }
    }

    /// Guesses what an invalid line such as `difficulty: hard` was meant to set.
    pub fn guess_intended_value(&self) -> Option<(SettingName, Value)> {
        if self.table.is_some() || self.is_heading() {
            return None;
        }
        let text = self.text.trim();
        let key_length = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (key, rest) = text.split_at(key_length.unwrap_or(text.len()));
        let rest = rest.trim_start_matches([' ', '\t', '=', ':']);
        let written = rest.split('#').next().unwrap_or_default().trim();
        let unquoted = || written.trim_matches(['"', '\'', '“', '”', '„', '‘', '’']).into();
        let name = SettingName {
            is_binding: self.section.as_deref() == Some(KEYS_SECTION),
            key: key.to_lowercase(),
        };
        (!key.is_empty()).then(|| (name, written.parse().unwrap_or_else(|_| unquoted())))
    }
}

/// Returns every value of a document, with the table of keys flattened into separate bindings.
pub fn values_of(document: &Table) -> Vec<(SettingName, Value)> {
    let mut values = Vec::new();
    for (name, value) in named_values(document, false) {
        match value.as_table() {
            Some(bindings) if name.key == KEYS_SECTION => {
                values.extend(named_values(bindings, true))
            }
            _ => values.push((name, value)),
        }
    }
    values
}

fn named_values(table: &Table, is_binding: bool) -> impl Iterator<Item = (SettingName, Value)> {
    table.iter().map(move |(key, value)| {
        (SettingName { is_binding, key: key.to_lowercase() }, value.clone())
    })
}
