//! Changing TOML that a person wrote, and leaving their letter case and comments as they are.

use toml_edit::{Item, TableLike};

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
