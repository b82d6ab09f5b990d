//! Serialising a `World`. The index is not stored, because no result depends on it.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::index::{Bounds, Index};
use super::{Item, World};

/// The stored form. It borrows its lists for writing, and owns them for reading.
#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct Stored<Slots, FreeSlots> {
    item_size: i32,
    slots: Slots,
    free_slots: FreeSlots,
    next_serial: u64,
}

impl<T: Serialize> Serialize for World<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let World { slots, free_slots, next_serial, index } = self;
        // `Index::new` doubles a power of two, so half the cell size gives the same index again.
        let item_size = (index.cell() / 2) as i32;
        Stored { item_size, slots, free_slots, next_serial: *next_serial }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for World<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<World<T>, D::Error> {
        let Stored { item_size, slots, free_slots, next_serial } =
            Stored::<Vec<Option<Item<T>>>, Vec<u32>>::deserialize(deserializer)?;
        // Each insert adds one to the serial, so reject a value that could overflow.
        if next_serial > u64::MAX / 2 {
            return Err(D::Error::custom("the world's count of keys is too large"));
        }
        let mut index = Index::new(item_size);
        let mut empty_slots = Vec::new();
        for (slot, item) in (0..).zip(&slots) {
            match item {
                Some(item) if item.key.slot == slot && item.key.serial < next_serial => {
                    index.insert(slot, Bounds::of(item.rect));
                }
                Some(_) => {
                    return Err(D::Error::custom("an item's key does not belong to this world"));
                }
                None => empty_slots.push(slot),
            }
        }
        let mut listed = free_slots.clone();
        listed.sort_unstable();
        if listed != empty_slots {
            return Err(D::Error::custom(
                "the world's list of free slots does not match its items",
            ));
        }
        Ok(World { slots, free_slots, next_serial, index })
    }
}
