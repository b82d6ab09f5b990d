//! An adaptive binary arithmetic coder. Each bit is coded in a *context*, which the caller chooses,
//! and the coder learns the bit's probability separately for each context. A bit that is easy to
//! predict takes far less than one bit of output.
//!
//! Writing and reading use the same calls, so one function defines a format in both directions, and
//! the writer and the reader cannot disagree.

use std::collections::BTreeMap;

/// A context's counts are halved when one reaches this limit, so no probability gets too near zero.
const MAX_COUNT: u64 = 1 << 16;

pub struct Coder<'a, Context> {
    /// The current interval is `low..=high`. It holds the part of the encoded number that comes
    /// after the bytes which have already been shifted out.
    low: u32,
    high: u32,
    /// How many `false` bits and how many `true` bits each context has seen.
    counts: BTreeMap<Context, [u64; 2]>,
    stream: Stream<'a>,
}

enum Stream<'a> {
    Writing(Vec<u8>),
    /// Holds the next four input bytes as a number, and the bytes after them. Reading past the end
    /// gives zeros.
    Reading(u32, &'a [u8]),
}

impl<'a, Context: Ord> Coder<'a, Context> {
    pub fn writer() -> Self {
        Coder {
            low: 0,
            high: u32::MAX,
            counts: BTreeMap::new(),
            stream: Stream::Writing(Vec::new()),
        }
    }

    pub fn reader(bytes: &'a [u8]) -> Self {
        let mut stream = Stream::Reading(0, bytes);
        for _ in 0..4 {
            stream.shift(0);
        }
        Coder { stream, ..Coder::writer() }
    }

    /// A writer encodes `bit` and returns it. A reader ignores `bit` and returns the decoded bit.
    pub fn bit(&mut self, context: Context, bit: bool) -> bool {
        let counts = self.counts.entry(context).or_default();
        // The added 1 keeps a bit that has never been seen from having a probability of zero.
        let [false_weight, true_weight] = counts.map(|count| 3 * count + 1);
        // Split the interval in proportion to the weights. The lower part stands for `true`.
        let width = u64::from(self.high - self.low);
        let true_width = width * true_weight / (false_weight + true_weight);
        let middle = self.low + true_width as u32;
        let bit = match self.stream {
            Stream::Writing(_) => bit,
            Stream::Reading(next, _) => next <= middle,
        };
        if bit {
            self.high = middle
        } else {
            self.low = middle + 1
        }
        counts[usize::from(bit)] += 1;
        if counts[usize::from(bit)] == MAX_COUNT {
            *counts = counts.map(|count| count / 2);
        }
        // When both ends of the interval have the same top byte, that byte is final and can be
        // shifted out.
        while self.low >> 24 == self.high >> 24 {
            self.stream.shift((self.low >> 24) as u8);
            self.low <<= 8;
            self.high = self.high << 8 | 0xff;
        }
        bit
    }

    /// Like [`bit`](Self::bit), for a number that is `bits` bits long, highest bit first.
    /// `context` receives the bits coded so far, with a leading 1 that marks how many there are.
    pub fn number(&mut self, bits: u32, context: impl Fn(u32) -> Context, number: u16) -> u16 {
        let mut prefix: u32 = 1;
        for position in (0..bits).rev() {
            let bit = self.bit(context(prefix), number >> position & 1 == 1);
            prefix = prefix << 1 | u32::from(bit);
        }
        (prefix - (1 << bits)) as u16
    }

    /// Returns the encoded bytes. A reader has none.
    pub fn finish(self) -> Vec<u8> {
        match self.stream {
            Stream::Writing(bytes) => [bytes, self.low.to_be_bytes().into()].concat(),
            Stream::Reading(..) => Vec::new(),
        }
    }
}

impl Stream<'_> {
    /// Advances by one byte: a writer outputs `finished_byte`, and a reader takes in the next one.
    fn shift(&mut self, finished_byte: u8) {
        match self {
            Stream::Writing(bytes) => bytes.push(finished_byte),
            Stream::Reading(next, rest) => {
                let byte = rest.split_off_first().copied().unwrap_or(0);
                *next = *next << 8 | u32::from(byte);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn numbers_round_trip_and_common_ones_take_fewer_bytes() {
        let bytes_for = |percent_unusual| {
            let mut rng = Rng::new(1);
            let numbers: Vec<u16> = (0..100_000)
                .map(|_| if rng.percent(percent_unusual) { rng.bits() as u16 } else { 7 })
                .collect();
            let mut writer = Coder::writer();
            for &number in &numbers {
                writer.number(16, |bits| bits, number);
            }
            let bytes = writer.finish();
            let mut reader = Coder::reader(&bytes);
            for &number in &numbers {
                assert_eq!(reader.number(16, |bits| bits, 0), number);
            }
            bytes.len()
        };
        assert!(bytes_for(0) < 40);
        assert!(20 * bytes_for(1) < bytes_for(100));
    }
}
