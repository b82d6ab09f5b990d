//! Changing TOML that a person wrote, and leaving their letter case and comments as they are.

use std::collections::HashMap;

use toml_edit::{Item, TableLike};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// `key` in the letter case that the table has it in.
pub fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| written.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

/// The item for `key`, which is empty if the table had none.
pub fn slot<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Item {
    table.entry(&spelling(table, key)).or_insert(Item::None)
}

/// Sets a value, keeping the comments before and after the old one.
pub fn put(table: &mut dyn TableLike, key: &str, mut item: Item) {
    let slot = slot(table, key);
    if let (Some(old), Some(new)) = (slot.as_value(), item.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *slot = item;
}

/// The comments that `old` has and `new` has not, as lines.
pub fn comments_missing(old: &str, new: &str) -> String {
    let mut kept: HashMap<&str, usize> = HashMap::new();
    comments(new).for_each(|comment| *kept.entry(comment).or_default() += 1);
    let mut missing = String::new();
    for comment in comments(old) {
        match kept.get_mut(comment) {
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
