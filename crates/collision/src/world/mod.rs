//! A collection of rectangles with a spatial index.

mod index;
mod small_list;
mod travel;

use alloc::vec::Vec;

pub use travel::{Hit, Response};

use super::{Motion, Rect, overlaps};
use index::{Bounds, Index};

/// Identifies an item of a [`World`]. A key is never reused, even after its item is removed.
///
/// Keys sort in the order of insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    serial: u64,
    slot: u32,
}

/// Rectangles, each with a value of yours, that movers can [`travel`](World::travel) among.
///
/// Items may have any size, be anywhere, and overlap each other.
#[derive(Clone, Debug)]
pub struct World<T> {
    slots: Vec<Option<Item<T>>>,
    free_slots: Vec<u32>,
    next_serial: u64,
    index: Index,
}

#[derive(Clone, Debug)]
struct Item<T> {
    key: Key,
    rect: Rect,
    value: T,
}

impl<T> World<T> {
    /// Creates an empty world. `cell` should be about the size of a typical item. It affects speed, but never results.
    pub fn new(cell: i32) -> World<T> {
        World { slots: Vec::new(), free_slots: Vec::new(), next_serial: 0, index: Index::new(cell) }
    }

    /// Adds an item, even if it overlaps others.
    pub fn insert(&mut self, rect: Rect, value: T) -> Key {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let key = Key { serial: self.next_serial, slot };
        self.next_serial += 1;
        self.slots[slot as usize] = Some(Item { key, rect, value });
        self.index.insert(slot, Bounds::of(rect));
        key
    }

    /// Removes an item and returns its value, or `None` if it was already removed.
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let item = self.slots.get_mut(key.slot as usize)?.take_if(|item| item.key == key)?;
        self.index.remove(key.slot, Bounds::of(item.rect));
        self.free_slots.push(key.slot);
        Some(item.value)
    }

    /// Returns an item's rectangle and value.
    pub fn get(&self, key: Key) -> Option<(Rect, &T)> {
        let item = self.item_in(key.slot).filter(|item| item.key == key)?;
        Some((item.rect, &item.value))
    }

    /// Returns an item's rectangle, and a mutable reference to its value.
    pub fn get_mut(&mut self, key: Key) -> Option<(Rect, &mut T)> {
        self.item_mut(key).map(|item| (item.rect, &mut item.value))
    }

    /// Sets an item's rectangle, without checking for collisions. Returns false if the item was removed.
    pub fn place(&mut self, key: Key, rect: Rect) -> bool {
        let Some(item) = self.item_mut(key) else { return false };
        let before = core::mem::replace(&mut item.rect, rect);
        self.index.remove(key.slot, Bounds::of(before));
        self.index.insert(key.slot, Bounds::of(rect));
        true
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Returns whether the world has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Iterates over every item. A new item may take the position in this order of one that was removed.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Rect, &T)> {
        self.slots.iter().flatten().map(|item| (item.key, item.rect, &item.value))
    }

    /// Returns the items that meet `area`, in the order of insertion. As in [`overlaps`], touching counts.
    ///
    /// Like the other queries, the result does not borrow the world, so you may remove items while iterating.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Key> + use<T> {
        self.keys_where(area, |rect| overlaps(area, rect)).into_iter()
    }

    /// Returns the items that cover the unit square at a point, in the order of insertion.
    /// A point on a seam belongs to the item to the right of it, or below it.
    pub fn at(&self, x: i32, y: i32) -> impl Iterator<Item = Key> + use<T> {
        let point = Rect::new(x, y, 1, 1);
        self.keys_where(point, |rect| point.intrudes(rect)).into_iter()
    }

    /// Returns the items that a segment enters, nearest first. [`at`](World::at) gives those that it starts in.
    ///
    /// The segment is one unit thick, so it cannot see through a seam.
    pub fn along(&self, x: i32, y: i32, motion: Motion) -> impl Iterator<Item = Hit> + use<T> {
        let mut hits = Vec::new();
        self.travel(Rect::new(x, y, 1, 1), motion, |hit, _| {
            hits.push(hit);
            Response::Cross
        });
        hits.into_iter()
    }

    fn keys_where(&self, area: Rect, is_found: impl Fn(Rect) -> bool) -> Vec<Key> {
        let mut keys = Vec::new();
        self.index.near(Bounds::of(area), |slot| {
            if let Some(item) = self.item_in(slot).filter(|item| is_found(item.rect)) {
                keys.push(item.key);
            }
        });
        keys.sort_unstable();
        keys
    }

    fn item_in(&self, slot: u32) -> Option<&Item<T>> {
        self.slots.get(slot as usize)?.as_ref()
    }

    fn item_mut(&mut self, key: Key) -> Option<&mut Item<T>> {
        self.slots.get_mut(key.slot as usize)?.as_mut().filter(|item| item.key == key)
    }
}
