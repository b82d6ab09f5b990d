//! One hashed grid. An item is listed in the bucket of each cell that it covers.
//!
//! Each cell is also divided into 8 × 8 *parts*, and each bucket has a mask with a bit for each part
//! that an item may cover. Most searches are in empty space, and end after reading only the masks.

use alloc::vec;
use alloc::vec::Vec;

use super::bounds::{Bounds, CellSize};

/// A cell is `1 << PART_BITS` parts wide and high.
pub const PART_BITS: u32 = 3;
/// Multiplying a byte by this copies it to every row of a mask.
const EVERY_ROW: u64 = 0x0101_0101_0101_0101;
/// `FIRST_ROWS[n]` is a mask of the top `n` rows of parts, in two cells that are one above the
/// other. The low 64 bits are the upper cell.
const FIRST_ROWS: [u128; 17] = {
    let mut masks = [0; 17];
    let mut count = 1;
    while count <= 16 {
        masks[count] = masks[count - 1] << 8 | 0xff;
        count += 1;
    }
    masks
};
/// Up to this number of buckets, a grid has four for each entry. That keeps its masks sparse, and
/// costs little memory.
const CHEAP_BUCKETS: u64 = 16_384;
/// A grid with more than `CHEAP_BUCKETS` buckets allows this many entries for each bucket on
/// average, to save memory.
const MAX_ENTRIES_PER_BUCKET: u64 = 4;

#[derive(Clone, Debug)]
pub struct Grid {
    pub cell: CellSize,
    /// The number of buckets is a power of two. Different cells may share a bucket.
    buckets: Vec<Vec<Entry>>,
    /// For each bucket, the parts that its items may cover. A mask has a byte for each row of
    /// parts, and in it a bit for each column.
    masks: Vec<u64>,
    /// The number of cells that each item covers, summed over all items.
    load: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    slot: u32,
    /// The parts that the item may cover in this bucket's cell.
    parts: Parts,
}

/// Some parts of a cell, as a bit for each column and a bit for each row.
#[derive(Clone, Copy, Debug, Default)]
struct Parts {
    columns: u8,
    rows: u8,
}

impl Parts {
    fn add(&mut self, other: Parts) {
        self.columns |= other.columns;
        self.rows |= other.rows;
    }

    fn mask(self) -> u64 {
        let row = |row: usize| if self.rows >> row & 1 == 1 { self.columns } else { 0 };
        u64::from_le_bytes(core::array::from_fn(row))
    }
}

impl Grid {
    pub fn new(cell: CellSize) -> Grid {
        Grid { cell, buckets: vec![Vec::new()], masks: vec![0], load: 0 }
    }

    pub fn load(&self) -> u64 {
        self.load
    }

    pub fn insert(&mut self, slot: u32, bounds: Bounds) {
        self.load += bounds.in_cells(self.cell).count();
        if self.wanted_buckets() > self.buckets.len() {
            self.rehash();
        }
        self.add(slot, bounds);
    }

    /// Returns whether the item was in this grid.
    pub fn remove(&mut self, slot: u32, bounds: Bounds) -> bool {
        let cells = bounds.in_cells(self.cell);
        let first_bucket = &self.buckets[self.bucket_of((cells.left, cells.top))];
        if first_bucket.iter().all(|entry| entry.slot != slot) {
            return false;
        }
        for cell in cells.cells() {
            let bucket = self.bucket_of(cell);
            self.buckets[bucket].retain(|entry| entry.slot != slot);
            self.masks[bucket] =
                self.buckets[bucket].iter().fold(0, |mask, entry| mask | entry.parts.mask());
        }
        self.load -= cells.count();
        // Shrink only when there are far too many buckets, so that a load that goes up and down
        // around a threshold does not cause frequent rehashing.
        if self.buckets.len() > 8 * self.wanted_buckets() {
            self.rehash();
        }
        true
    }

    /// Changes an item's bounds, if it is in this grid and stays in the same cells. Returns whether
    /// it did. The parts that the item no longer covers stay set in the masks until it leaves their
    /// cell.
    pub fn shift(&mut self, slot: u32, from: Bounds, to: Bounds) -> bool {
        let cells = to.in_cells(self.cell);
        if cells != from.in_cells(self.cell) {
            return false;
        }
        for cell in cells.cells() {
            let bucket = self.bucket_of(cell);
            let parts = self.parts_in(cell, to);
            let Some(entry) = self.buckets[bucket].iter_mut().find(|entry| entry.slot == slot)
            else {
                return false;
            };
            entry.bounds = to;
            entry.parts.add(parts);
            self.masks[bucket] |= entry.parts.mask();
        }
        true
    }

    /// Returns false only if no item meets `area`. It has no unpredictable branches.
    #[inline(always)]
    pub fn may_meet(&self, area: Bounds) -> bool {
        let parts = self.in_parts(area);
        let (x, y) = (parts.left >> PART_BITS, parts.top >> PART_BITS);
        // Count parts from the corner of the first cell, so that two cells span 0 to 15.
        let right = parts.right.abs_diff(x << PART_BITS);
        let bottom = parts.bottom.abs_diff(y << PART_BITS);
        // The masks are checked only for an area that fits in 2 × 2 cells.
        if right.max(bottom) > 15 {
            return true;
        }
        let columns = (2_u64 << right) - (1 << (parts.left & 7));
        let left_columns = (columns & 0xff) * EVERY_ROW;
        let right_columns = (columns >> 8) * EVERY_ROW;
        let covered_in_row = |y| {
            let left_cell = self.masks[self.bucket_of((x, y))] & left_columns;
            let right_cell = self.masks[self.bucket_of((x + 1, y))] & right_columns;
            u128::from(left_cell | right_cell)
        };
        let rows = FIRST_ROWS[bottom as usize + 1] ^ FIRST_ROWS[(parts.top & 7) as usize];
        (covered_in_row(y) | covered_in_row(y + 1) << 64) & rows != 0
    }

    /// Visits each item that meets `area`, once.
    #[inline(never)]
    pub fn near(&self, area: Bounds, visit: &mut impl FnMut(u32)) {
        let cells = area.in_cells(self.cell);
        if cells.count() > self.buckets.len() as u64 {
            for entry in self.entries().filter(|entry| entry.bounds.meets(area)) {
                visit(entry.slot);
            }
            return;
        }
        // This is one loop instead of two nested ones, since the end of each loop costs a branch
        // misprediction.
        let (mut x, mut y) = (cells.left, cells.top);
        for _ in 0..cells.count() {
            for entry in &self.buckets[self.bucket_of((x, y))] {
                if entry.bounds.meets(area) {
                    // To report an item only once, report it from the first cell that it shares
                    // with the area.
                    let item_cells = entry.bounds.in_cells(self.cell);
                    if (item_cells.left.max(cells.left), item_cells.top.max(cells.top)) == (x, y) {
                        visit(entry.slot);
                    }
                }
            }
            (x, y) = if x < cells.right { (x + 1, y) } else { (cells.left, y + 1) };
        }
    }

    /// Returns a cell's bucket. Neighbouring cells in a row get neighbouring buckets, which reduces
    /// cache misses.
    #[inline]
    fn bucket_of(&self, (x, y): (i32, i32)) -> usize {
        // This is Fibonacci hashing: the constant is 2⁶⁴ divided by the golden ratio.
        let row = (y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (row as usize).wrapping_add(x as usize) & (self.masks.len() - 1)
    }

    #[inline]
    fn in_parts(&self, bounds: Bounds) -> Bounds {
        bounds.in_cells(CellSize(self.cell.0 - PART_BITS, self.cell.1 - PART_BITS))
    }

    /// Returns the parts that `bounds` covers in one of its cells.
    fn parts_in(&self, (x, y): (i32, i32), bounds: Bounds) -> Parts {
        let parts = self.in_parts(bounds);
        let bits = |first: i32, last: i32, cell: i32| {
            let in_cell = |part: i32| part.saturating_sub(cell << PART_BITS).clamp(0, 7);
            (u8::MAX << in_cell(first)) & (u8::MAX >> (7 - in_cell(last)))
        };
        Parts { columns: bits(parts.left, parts.right, x), rows: bits(parts.top, parts.bottom, y) }
    }

    fn add(&mut self, slot: u32, bounds: Bounds) {
        for cell in bounds.in_cells(self.cell).cells() {
            let at = self.bucket_of(cell);
            let parts = self.parts_in(cell, bounds);
            self.masks[at] |= parts.mask();
            let bucket = &mut self.buckets[at];
            match bucket.last_mut() {
                // An item has one entry in a bucket, even if two of its cells share that bucket.
                Some(last) if last.slot == slot => last.parts.add(parts),
                _ => {
                    // Doubling would leave most small buckets half empty.
                    if bucket.len() == bucket.capacity() {
                        bucket.reserve_exact(bucket.len() / 4 + 2);
                    }
                    bucket.push(Entry { bounds, slot, parts });
                }
            }
        }
    }

    fn wanted_buckets(&self) -> usize {
        let sparse = (4 * self.load).min(CHEAP_BUCKETS);
        sparse.max(self.load / MAX_ENTRIES_PER_BUCKET).next_power_of_two() as usize
    }

    fn rehash(&mut self) {
        let entries: Vec<Entry> = self.entries().collect();
        self.buckets = vec![Vec::new(); self.wanted_buckets()];
        self.masks = vec![0; self.buckets.len()];
        for entry in entries {
            self.add(entry.slot, entry.bounds);
        }
    }

    /// Returns every item once, from the bucket of its first cell.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.buckets.iter().enumerate().flat_map(move |(at, bucket)| {
            bucket.iter().copied().filter(move |entry| {
                let item_cells = entry.bounds.in_cells(self.cell);
                self.bucket_of((item_cells.left, item_cells.top)) == at
            })
        })
    }

    #[cfg(test)]
    pub fn bucket_sizes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.buckets.iter().map(Vec::len)
    }
}
