//! A list that does not allocate while it is short.

use alloc::vec::Vec;

const INLINE_CAPACITY: usize = 16;

pub struct SmallList<T> {
    inline: [Option<T>; INLINE_CAPACITY],
    len: usize,
    /// Holds all the values once there are too many for `inline`.
    heap: Vec<Option<T>>,
}

impl<T: Copy> SmallList<T> {
    #[inline]
    pub fn new() -> SmallList<T> {
        SmallList { inline: [None; INLINE_CAPACITY], len: 0, heap: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        match self.inline.get_mut(self.len) {
            Some(place) => *place = Some(value),
            None if self.heap.is_empty() => {
                self.heap.extend(self.inline.into_iter().chain([Some(value)]))
            }
            None => self.heap.push(Some(value)),
        }
        self.len += 1;
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let all = core::mem::replace(self, SmallList::new());
        for value in all.iter().filter(keep) {
            self.push(value);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.inline.get(..self.len).unwrap_or(&self.heap).iter().flatten().copied()
    }

    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let all = self.inline.get_mut(..self.len).unwrap_or(&mut self.heap);
        all.sort_unstable_by_key(|value| value.as_ref().map(&key));
    }
}
