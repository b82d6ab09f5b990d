//! The broad phase of a `World`: hashed grids, of which coarser ones hold the large items.

use alloc::vec;
use alloc::vec::Vec;

use crate::Rect;

/// An item that would lie in more cells than this goes in a coarser grid.
const MAX_CELLS_PER_ITEM: u64 = 64;
/// Each coarser grid has cells that are longer on one axis, by two to this power.
const COARSER_GRID_SHIFT: u32 = 3;

/// A bounding box whose edges are in order, even for a rectangle with a negative size. Touching counts as meeting.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

#[derive(Clone, Debug)]
pub struct Index {
    finest: CellSize,
    grids: Vec<Grid>,
}

/// A cell's width and height, as exponents of two.
#[derive(Clone, Copy, Debug, PartialEq)]
struct CellSize(u32, u32);

#[derive(Clone, Debug)]
struct Grid {
    cell: CellSize,
    /// The number of buckets is a power of two. Different cells may share a bucket.
    buckets: Vec<Vec<Entry>>,
    /// The number of cells that each item covers, summed over all items.
    load: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    slot: u32,
}

impl Bounds {
    #[inline]
    pub fn of(rect: Rect) -> Bounds {
        let (x, y) = (rect.x.saturating_add(rect.w), rect.y.saturating_add(rect.h));
        Bounds {
            left: x.min(rect.x),
            top: y.min(rect.y),
            right: x.max(rect.x),
            bottom: y.max(rect.y),
        }
    }

    #[inline]
    pub fn join(self, other: Bounds) -> Bounds {
        Bounds {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    fn meets(self, other: Bounds) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    /// Converts the box to cell coordinates.
    #[inline]
    fn in_cells(self, CellSize(w, h): CellSize) -> Bounds {
        Bounds {
            left: self.left >> w,
            top: self.top >> h,
            right: self.right >> w,
            bottom: self.bottom >> h,
        }
    }

    /// Returns the number of columns and rows of a box in cell coordinates.
    #[inline]
    fn size(self) -> (u64, u64) {
        (
            u64::from(self.right.abs_diff(self.left)) + 1,
            u64::from(self.bottom.abs_diff(self.top)) + 1,
        )
    }

    #[inline]
    fn count(self) -> u64 {
        self.size().0.saturating_mul(self.size().1)
    }

    fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }
}

impl Index {
    pub fn new(cell: i32) -> Index {
        let power = cell.clamp(1, 1 << 29).ilog2() + 1;
        Index { finest: CellSize(power, power), grids: Vec::new() }
    }

    /// Returns the side length of the smallest cell.
    #[inline]
    pub fn cell(&self) -> i64 {
        1 << self.finest.0
    }

    pub fn insert(&mut self, slot: u32, bounds: Bounds) {
        let grid = self.grid_for(bounds);
        grid.load += bounds.in_cells(grid.cell).count();
        if grid.load > grid.buckets.len() as u64 {
            grid.grow();
        }
        grid.add(Entry { bounds, slot });
    }

    pub fn remove(&mut self, slot: u32, bounds: Bounds) {
        let grid = self.grid_for(bounds);
        let cells = bounds.in_cells(grid.cell);
        grid.load -= cells.count();
        for cell in cells.cells() {
            let bucket = grid.bucket_of(cell);
            grid.buckets[bucket].retain(|entry| entry.slot != slot);
        }
    }

    /// Visits each item that meets `area`, once.
    #[inline(always)]
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        for grid in &self.grids {
            grid.near(area, |entry| visit(entry.slot));
        }
    }

    /// Finds or creates the grid for an item. Each axis is made coarser separately, so that long
    /// thin items do not all share one cell.
    fn grid_for(&mut self, bounds: Bounds) -> &mut Grid {
        let mut cell = self.finest;
        while bounds.in_cells(cell).count() > MAX_CELLS_PER_ITEM {
            let (columns, rows) = bounds.in_cells(cell).size();
            if columns > rows {
                cell.0 += COARSER_GRID_SHIFT;
            } else {
                cell.1 += COARSER_GRID_SHIFT;
            }
        }
        let at = self.grids.iter().position(|grid| grid.cell == cell).unwrap_or_else(|| {
            self.grids.push(Grid { cell, buckets: vec![Vec::new()], load: 0 });
            self.grids.len() - 1
        });
        &mut self.grids[at]
    }
}

impl Grid {
    /// Neighbouring cells in a row get neighbouring buckets, which reduces cache misses.
    #[inline]
    fn bucket_of(&self, (x, y): (i32, i32)) -> usize {
        let row = (y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (row as usize).wrapping_add(x as usize) & (self.buckets.len() - 1)
    }

    fn add(&mut self, entry: Entry) {
        for cell in entry.bounds.in_cells(self.cell).cells() {
            let bucket = self.bucket_of(cell);
            // Add the entry only once, even if two of its cells share the bucket.
            if self.buckets[bucket].last().is_none_or(|last| last.slot != entry.slot) {
                self.buckets[bucket].push(entry);
            }
        }
    }

    fn grow(&mut self) {
        let mut entries = Vec::new();
        self.scan(|entry| entries.push(entry));
        self.buckets = vec![Vec::new(); (self.load as usize).next_power_of_two()];
        for entry in entries {
            self.add(entry);
        }
    }

    #[inline(always)]
    fn near(&self, area: Bounds, mut visit: impl FnMut(Entry)) {
        let cells = area.in_cells(self.cell);
        if cells.count() > self.buckets.len() as u64 {
            return self.scan(|entry| {
                if entry.bounds.meets(area) {
                    visit(entry)
                }
            });
        }
        // This is one loop instead of two nested ones, since the end of each loop costs a branch misprediction.
        let (mut x, mut y) = (cells.left, cells.top);
        for _ in 0..cells.count() {
            for &entry in &self.buckets[self.bucket_of((x, y))] {
                if entry.bounds.meets(area) {
                    // To report an item only once, report it from the first cell that it shares with the area.
                    let own = entry.bounds.in_cells(self.cell);
                    if (own.left.max(cells.left), own.top.max(cells.top)) == (x, y) {
                        visit(entry);
                    }
                }
            }
            (x, y) = if x < cells.right { (x + 1, y) } else { (cells.left, y + 1) };
        }
    }

    /// Visits every item once, from the bucket of its first cell.
    #[inline(never)]
    fn scan(&self, mut visit: impl FnMut(Entry)) {
        for (at, bucket) in self.buckets.iter().enumerate() {
            for &entry in bucket {
                let own = entry.bounds.in_cells(self.cell);
                if self.bucket_of((own.left, own.top)) == at {
                    visit(entry);
                }
            }
        }
    }
}

/// These tests check that the index does little work, which `World`'s results cannot show.
#[cfg(test)]
mod tests {
    use super::*;

    /// Returns an index of 40 rows of 40 items of this size, and the items' bounds.
    fn filled(w: i32, h: i32) -> (Index, Vec<Bounds>) {
        let place = |at: i32| Rect::new(at % 40 * (w + 6) - 300, at / 40 * (h + 6) - 300, w, h);
        let mut index = Index::new(10);
        let all: Vec<_> = (0..1600).map(place).map(Bounds::of).collect();
        for (slot, &bounds) in (0..).zip(&all) {
            index.insert(slot, bounds);
        }
        (index, all)
    }

    #[test]
    fn items_of_any_shape_spread_over_the_buckets() {
        for (w, h) in [(10, 10), (1_000_000, 10), (10, 1_000_000), (1000, 1000)] {
            let (index, all) = filled(w, h);
            assert!(index.grids.len() <= 4);
            for grid in &index.grids {
                assert!(grid.buckets.len() <= 2 * MAX_CELLS_PER_ITEM as usize * all.len());
                assert!(grid.buckets.iter().all(|bucket| bucket.len() <= 16), "{w} by {h}");
            }
        }
    }

    #[test]
    fn only_what_meets_an_area_is_visited() {
        // These items are so small that several share each cell.
        let (index, all) = filled(1, 1);
        for (slot, &bounds) in (0..).zip(&all) {
            let mut found = Vec::new();
            index.near(bounds, |slot| found.push(slot));
            assert_eq!(found, [slot]);
        }
    }

    #[test]
    fn removing_every_item_resets_the_load() {
        let (mut index, all) = filled(10, 10);
        for (slot, bounds) in (0..).zip(all) {
            index.remove(slot, bounds);
        }
        assert_eq!((index.cell(), index.grids[0].load), (16, 0));
    }
}
