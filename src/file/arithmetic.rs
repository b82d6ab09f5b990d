//! An adaptive arithmetic coder, which spends far less than a bit on what is usual in its context.
//!
//! Writing and reading are the same calls, so a format is one function and the two cannot disagree.

use std::collections::BTreeMap;

/// Counts are halved at this, which keeps every chance well above none.
const MOST_COUNTED: u64 = 1 << 16;

pub struct Coder<'a, Context> {
    /// The bytes so far are the start of a number in this range.
    low: u32,
    high: u32,
    /// How often each context has had `false`, and `true`.
    counts: BTreeMap<Context, [u64; 2]>,
    side: Side<'a>,
}

enum Side<'a> {
    Writing(Vec<u8>),
    /// The next four bytes, and those after. Past its end, all input is zeros.
    Reading(u32, &'a [u8]),
}

impl<'a, Context: Ord> Coder<'a, Context> {
    pub fn writer() -> Self {
        Coder { low: 0, high: u32::MAX, counts: BTreeMap::new(), side: Side::Writing(Vec::new()) }
    }

    pub fn reader(bytes: &'a [u8]) -> Self {
        let mut side = Side::Reading(0, bytes);
        (0..4).for_each(|_| side.shift(0));
        Coder { side, ..Coder::writer() }
    }

    /// Writes `bit` and returns it, or else ignores it and returns the one read.
    pub fn bit(&mut self, context: Context, bit: bool) -> bool {
        let counts = self.counts.entry(context).or_default();
        let [no, yes] = counts.map(|count| 3 * count + 1);
        let middle = self.low + (u64::from(self.high - self.low) * yes / (no + yes)) as u32;
        let bit = match self.side {
            Side::Writing(_) => bit,
            Side::Reading(next, _) => next <= middle,
        };
        if bit {
            self.high = middle
        } else {
            self.low = middle + 1
        }
        counts[usize::from(bit)] += 1;
        if counts[usize::from(bit)] == MOST_COUNTED {
            *counts = counts.map(|count| count / 2);
        }
        while self.low >> 24 == self.high >> 24 {
            self.side.shift((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
        bit
    }

    /// As [`bit`](Self::bit), for a number of so many. `context` is given the bits so far, after a 1.
    pub fn number(&mut self, bits: u32, context: impl Fn(u32) -> Context, number: u16) -> u16 {
        let take = |so_far: u32, place: u32| {
            so_far << 1 | u32::from(self.bit(context(so_far), number >> place & 1 == 1))
        };
        ((0..bits).rev().fold(1, take) - (1 << bits)) as u16
    }

    /// What has been written.
    pub fn finish(self) -> Vec<u8> {
        match self.side {
            Side::Writing(bytes) => [bytes, self.low.to_be_bytes().into()].concat(),
            Side::Reading(..) => Vec::new(),
        }
    }
}

impl Side<'_> {
    fn shift(&mut self, settled: u8) {
        match self {
            Side::Writing(bytes) => bytes.push(settled),
            Side::Reading(next, rest) => {
                *next = *next << 8 | u32::from(rest.split_off_first().copied().unwrap_or(0))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn numbers_come_back_and_cost_less_the_more_usual_they_are() {
        let bytes_for = |percent_unusual| {
            let mut rng = Rng::new(1);
            let numbers = Vec::from_iter(
                (0..100_000)
                    .map(|_| if rng.percent(percent_unusual) { rng.bits() as u16 } else { 7 }),
            );
            let mut writer = Coder::writer();
            numbers.iter().for_each(|&number| _ = writer.number(16, |bits| bits, number));
            let bytes = writer.finish();
            let mut reader = Coder::reader(&bytes);
            assert!(numbers.iter().all(|&number| reader.number(16, |bits| bits, 0) == number));
            bytes.len()
        };
        assert!(bytes_for(0) < 40 && 20 * bytes_for(1) < bytes_for(100));
    }
}
