//! Edits TOML that a person wrote, while preserving its letter case and comments.

use std::collections::HashMap;

use toml_edit::{Item, TableLike};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Returns `key` in the letter case that the table uses, or unchanged if the table lacks it.
pub fn key_as_written(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| written.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

/// Returns the item for `key` in any letter case. Inserts an empty item if the key is missing.
pub fn item_mut<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Item {
    table.entry(&key_as_written(table, key)).or_insert(Item::None)
}

/// Sets a value, keeping the comments before and after the old one.
pub fn set_keeping_comments(table: &mut dyn TableLike, key: &str, mut item: Item) {
    let existing = item_mut(table, key);
    if let (Some(old), Some(new)) = (existing.as_value(), item.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *existing = item;
}

/// Returns the comments that are in `old` but not in `new`, one on each line.
pub fn missing_comments(old: &str, new: &str) -> String {
    let mut counts_in_new: HashMap<&str, usize> = HashMap::new();
    for comment in comments(new) {
        *counts_in_new.entry(comment).or_default() += 1;
    }
    let mut missing = String::new();
    for comment in comments(old) {
        match counts_in_new.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => missing = missing + comment + "\n",
        }
    }
    missing
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}
