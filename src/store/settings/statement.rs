//! Splitting a settings file into statements that are read one by one, so that a mistake in one
//! costs no other, and a change to one leaves the text of the others as it was typed.

use std::str::FromStr;

use toml::{Table, Value};

/// The one section that the file has.
pub const KEYS: &str = "keys";
/// A statement that has not ended after so many lines is a mistake in its first.
const MAX_LINES: usize = 30;

/// A heading, a key with its value, a comment, a blank line, or a line that is not TOML.
#[derive(Clone, Debug)]
pub struct Statement {
    pub text: String,
    /// The number of its first line.
    pub line: usize,
    /// The heading that it is or stands under, in lower case.
    pub section: Option<String>,
    /// `None` if it is not TOML.
    pub table: Option<Table>,
}

/// Which setting a value is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// Whether it is one of [`KEYS`].
    pub is_binding: bool,
    /// In lower case.
    pub key: String,
}

/// The statements, whose texts together are `text`.
pub fn split(text: &str) -> Vec<Statement> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut statements = Vec::new();
    let mut section = None;
    let mut start = 0;
    while start < lines.len() {
        // Only a list or a table goes on over several lines.
        let longest = if lines[start].contains(['[', '{']) { MAX_LINES } else { 1 };
        let mut ends = start + 1..=lines.len().min(start + longest);
        let parsed = ends.find_map(|end| Some((end, parse(&lines[start..end].concat())?)));
        let end = parsed.as_ref().map_or(start + 1, |&(end, _)| end);
        let text = lines[start..end].concat();
        let table = parsed.map(|(_, table)| table);
        section = heading(&text, table.as_ref()).or(section);
        statements.push(Statement { text, line: start + 1, section: section.clone(), table });
        start = end;
    }
    statements
}

/// Text that was copied from a web page may have no-break spaces, which TOML allows only in quotes.
pub fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().or_else(|_| text.replace('\u{a0}', " ").parse()).ok()
}

/// The section that a statement opens. A mistyped `[keys]` still opens its own.
fn heading(text: &str, table: Option<&Table>) -> Option<String> {
    match table {
        Some(table) if text.trim_start().starts_with('[') => {
            Some(table.keys().next()?.to_lowercase())
        }
        Some(_) => None,
        None => {
            let word = text.trim_matches(|c: char| !c.is_alphanumeric());
            word.eq_ignore_ascii_case(KEYS).then(|| KEYS.into())
        }
    }
}

impl Statement {
    pub fn is_heading(&self) -> bool {
        heading(&self.text, self.table.as_ref()).is_some()
    }

    /// The values that it sets. An unknown heading is one value, and what is under it is none.
    pub fn values(&self) -> Vec<(Name, Value)> {
        let Some(table) = &self.table else { return Vec::new() };
        match self.section.as_deref() {
            None => values_of(table),
            Some(_) if self.is_heading() => values_of(table),
            Some(KEYS) => named(table, true).collect(),
            Some(_) => Vec::new(),
        }
    }

    /// What a line that is not TOML probably means, as in `difficulty: hard`.
    pub fn guess(&self) -> Option<(Name, Value)> {
        if self.table.is_some() || self.is_heading() {
            return None;
        }
        let text = self.text.trim();
        let key_length = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (key, rest) = text.split_at(key_length.unwrap_or(text.len()));
        let rest = rest.trim_start_matches([' ', '\t', '=', ':']);
        let written = rest.split('#').next().unwrap_or_default().trim();
        let unquoted = || written.trim_matches(['"', '\'', '“', '”', '„', '‘', '’']).into();
        let name =
            Name { is_binding: self.section.as_deref() == Some(KEYS), key: key.to_lowercase() };
        (!key.is_empty()).then(|| (name, written.parse().unwrap_or_else(|_| unquoted())))
    }
}

/// Each value of a whole document, with those in its table of keys taken out of that.
pub fn values_of(document: &Table) -> Vec<(Name, Value)> {
    let mut values = Vec::new();
    for (name, value) in named(document, false) {
        match value.as_table() {
            Some(bindings) if name.key == KEYS => values.extend(named(bindings, true)),
            _ => values.push((name, value)),
        }
    }
    values
}

fn named(table: &Table, is_binding: bool) -> impl Iterator<Item = (Name, Value)> {
    table
        .iter()
        .map(move |(key, value)| (Name { is_binding, key: key.to_lowercase() }, value.clone()))
}
