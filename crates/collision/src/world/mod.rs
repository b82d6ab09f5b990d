//! A collection of rectangles with a spatial index.

mod actor;
mod escape;
mod index;
mod query;
#[cfg(feature = "serde")]
mod serialise;
mod small_list;
mod solid;
mod surroundings;
mod travel;

use alloc::vec::Vec;

pub use actor::{ActorMove, ActorOptions};
pub use solid::SolidMove;
pub use surroundings::Role;
pub use travel::{Hit, Response};

use crate::Rect;
use index::{Bounds, Index};

/// Identifies an item of a [`World`]. A key is never reused, even after its item is removed.
///
/// Keys sort in the order of insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Key {
    serial: u64,
    slot: u32,
}

/// A collection of rectangles that things can move among. Each rectangle holds a value of your own
/// type.
///
/// Move a character with [`move_actor`](World::move_actor), a platform with
/// [`move_solid`](World::move_solid), and a ball or an arrow with [`travel`](World::travel).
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Item<T> {
    key: Key,
    rect: Rect,
    value: T,
}

impl<T> World<T> {
    /// Creates an empty world. `cell` should be about the size of a typical item. It affects speed,
    /// but never results.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let world: World<&str> = World::new(16);
    /// assert!(world.is_empty());
    /// ```
    pub fn new(cell: i32) -> World<T> {
        World { slots: Vec::new(), free_slots: Vec::new(), next_serial: 0, index: Index::new(cell) }
    }

    /// Adds an item, even if it overlaps others.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// assert_eq!(world.get(key), Some((Rect::new(0, 0, 16, 16), &"crate")));
    /// ```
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
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// assert_eq!(world.remove(key), Some("crate"));
    /// assert_eq!(world.remove(key), None);
    /// ```
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let item = self.slots.get_mut(key.slot as usize)?.take_if(|item| item.key == key)?;
        self.index.remove(key.slot, Bounds::of(item.rect));
        self.free_slots.push(key.slot);
        Some(item.value)
    }

    /// Returns an item's rectangle and value.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// let (rect, value) = world.get(key).unwrap();
    /// assert_eq!((rect.w, *value), (16, "crate"));
    /// ```
    pub fn get(&self, key: Key) -> Option<(Rect, &T)> {
        let item = self.item_in(key.slot).filter(|item| item.key == key)?;
        Some((item.rect, &item.value))
    }

    /// Returns an item's rectangle, and a mutable reference to its value.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// let (_, value) = world.get_mut(key).unwrap();
    /// *value = "broken crate";
    /// ```
    pub fn get_mut(&mut self, key: Key) -> Option<(Rect, &mut T)> {
        self.item_mut(key).map(|item| (item.rect, &mut item.value))
    }

    /// Sets an item's rectangle, without checking for collisions. Returns false if the item was removed.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// world.place(key, Rect::new(500, 0, 16, 8));
    /// assert_eq!(world.at(500, 0).next(), Some(key));
    /// ```
    pub fn place(&mut self, key: Key, rect: Rect) -> bool {
        let Some(item) = self.item_mut(key) else { return false };
        let before = core::mem::replace(&mut item.rect, rect);
        self.index.update(key.slot, Bounds::of(before), Bounds::of(rect));
        true
    }

    /// Returns the number of items.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// assert_eq!(world.len(), 1);
    /// ```
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Returns whether the world has no items.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// assert!(!world.is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Iterates over every item. A new item may take the position in this order of one that was removed.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// for (_key, rect, value) in world.iter() {
    ///     println!("Draw a {value} at {}, {}", rect.x, rect.y);
    /// }
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Key, Rect, &T)> {
        self.slots.iter().flatten().map(|item| (item.key, item.rect, &item.value))
    }

    /// Like [`iter`](World::iter), but the values can be changed.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let key = world.insert(Rect::new(0, 0, 16, 16), 3);
    /// for (_, _, health) in world.iter_mut() {
    ///     *health -= 1;
    /// }
    /// assert_eq!(world.get(key).unwrap().1, &2);
    /// ```
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, Rect, &mut T)> {
        self.slots.iter_mut().flatten().map(|item| (item.key, item.rect, &mut item.value))
    }

    /// Removes the items for which `keep` returns false.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// world.retain(|_, rect, _| rect.y > 100);
    /// assert!(world.is_empty());
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(Key, Rect, &mut T) -> bool) {
        for slot in 0..self.slots.len() {
            if let Some(Item { key, rect, value }) = &mut self.slots[slot]
                && !keep(*key, *rect, value)
            {
                let key = *key;
                self.remove(key);
            }
        }
    }

    /// Removes every item. Their keys stay invalid, even after new items are inserted.
    ///
    /// ```
    /// # use carom_collision::*;
    /// # let mut world = World::new(16);
    /// # let key = world.insert(Rect::new(0, 0, 16, 16), "crate");
    /// world.clear();
    /// assert_eq!(world.get(key), None);
    /// ```
    pub fn clear(&mut self) {
        self.slots.clear();
        self.free_slots.clear();
        self.index.clear();
    }

    /// Visits the items whose bounds meet `area`, in no particular order.
    #[inline]
    fn items_near<'a>(&'a self, area: Bounds, mut visit: impl FnMut(&'a Item<T>)) {
        self.index.near(area, |slot| {
            if let Some(item) = self.item_in(slot) {
                visit(item);
            }
        });
    }

    fn item_in(&self, slot: u32) -> Option<&Item<T>> {
        self.slots.get(slot as usize)?.as_ref()
    }

    fn item_mut(&mut self, key: Key) -> Option<&mut Item<T>> {
        self.slots.get_mut(key.slot as usize)?.as_mut().filter(|item| item.key == key)
    }
}
