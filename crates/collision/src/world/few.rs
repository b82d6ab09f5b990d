//! A list that needs no heap while it is short.

use alloc::vec::Vec;

const ROOM: usize = 16;

pub struct Few<T> {
    short: [Option<T>; ROOM],
    len: usize,
    /// All of them, once they are too many.
    long: Vec<Option<T>>,
}

impl<T: Copy> Few<T> {
    #[inline]
    pub fn new() -> Few<T> {
        Few { short: [None; ROOM], len: 0, long: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        match self.short.get_mut(self.len) {
            Some(place) => *place = Some(value),
            None if self.long.is_empty() => {
                self.long.extend(self.short.into_iter().chain([Some(value)]))
            }
            None => self.long.push(Some(value)),
        }
        self.len += 1;
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        let all = core::mem::replace(self, Few::new());
        all.iter().filter(keep).for_each(|value| self.push(value));
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.short.get(..self.len).unwrap_or(&self.long).iter().flatten().copied()
    }

    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let all = self.short.get_mut(..self.len).unwrap_or(&mut self.long);
        all.sort_unstable_by_key(|value| value.as_ref().map(&key));
    }
}
