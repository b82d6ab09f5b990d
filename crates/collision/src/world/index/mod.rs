//! The broad phase of a `World`: hashed grids, of which coarser ones hold the large items.

mod bounds;
mod grid;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use bounds::Bounds;
use bounds::CellSize;
use grid::{Grid, PART_BITS};

// An item that would lie in too many cells goes in a coarser grid. Every search visits every grid,
// so it pays to keep a few large walls in the finest one. The limit depends on the case:
/// The most cells for an item that has never moved, while there are cells to spare.
const MAX_CELLS_WHEN_STILL: u64 = 1024;
/// The most cells for an item that has moved, since each move must update them all.
const MAX_CELLS_WHEN_MOVING: u64 = 16;
/// The most cells for an item when there are none to spare, so that many large items use little memory.
const MAX_CELLS_WHEN_FULL: u64 = 4;
/// The index is full when its items cover `MAX_CELLS_WHEN_FULL` each, and this many more.
const SPARE_CELLS: u64 = 16_384;
/// Each coarser grid has cells that are longer on one axis, by two to this power.
const COARSER_GRID_SHIFT: u32 = 3;

#[derive(Clone, Debug)]
pub struct Index {
    finest: CellSize,
    /// None of these is empty.
    grids: Vec<Grid>,
    items: u64,
}

impl Index {
    /// The finest cells are the next power of two above `item_size`.
    pub fn new(item_size: i32) -> Index {
        let power = (item_size.clamp(1, 1 << 29).ilog2() + 1).max(PART_BITS);
        Index { finest: CellSize(power, power), grids: Vec::new(), items: 0 }
    }

    /// Returns the side length of the smallest cell.
    #[inline]
    pub fn cell(&self) -> i64 {
        1 << self.finest.0
    }

    pub fn insert(&mut self, slot: u32, bounds: Bounds) {
        self.insert_within(slot, bounds, MAX_CELLS_WHEN_STILL);
    }

    fn insert_within(&mut self, slot: u32, bounds: Bounds, max_cells: u64) {
        let is_full = self.load() > MAX_CELLS_WHEN_FULL * self.items + SPARE_CELLS;
        let cell = self.cell_for(bounds, if is_full { MAX_CELLS_WHEN_FULL } else { max_cells });
        let at = self.grids.iter().position(|grid| grid.cell == cell).unwrap_or_else(|| {
            self.grids.push(Grid::new(cell));
            self.grids.len() - 1
        });
        self.grids[at].insert(slot, bounds);
        self.items += 1;
    }

    pub fn remove(&mut self, slot: u32, bounds: Bounds) {
        for grid in &mut self.grids {
            if grid.remove(slot, bounds) {
                break;
            }
        }
        self.grids.retain(|grid| grid.load() > 0);
        self.items -= 1;
    }

    pub fn update(&mut self, slot: u32, from: Bounds, to: Bounds) {
        if !self.grids.iter_mut().any(|grid| grid.shift(slot, from, to)) {
            self.remove(slot, from);
            self.insert_within(slot, to, MAX_CELLS_WHEN_MOVING);
        }
    }

    pub fn clear(&mut self) {
        self.grids.clear();
        self.items = 0;
    }

    /// Returns false only if no item meets `area`.
    #[inline(always)]
    pub fn may_meet(&self, area: Bounds) -> bool {
        // This is not `any`, which the benchmark shows is not inlined here.
        for grid in &self.grids {
            if grid.may_meet(area) {
                return true;
            }
        }
        false
    }

    /// Visits each item that meets `area`, once.
    #[inline(always)]
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        for grid in &self.grids {
            if grid.may_meet(area) {
                grid.near(area, &mut visit);
            }
        }
    }

    fn load(&self) -> u64 {
        self.grids.iter().map(Grid::load).sum()
    }

    /// Returns the smallest cell size at which `bounds` lies in at most `max_cells` cells. Each axis
    /// is made coarser separately, so that long thin items do not all share one cell.
    fn cell_for(&self, bounds: Bounds, max_cells: u64) -> CellSize {
        let mut cell = self.finest;
        while bounds.in_cells(cell).count() > max_cells {
            let (columns, rows) = bounds.in_cells(cell).size();
            let longer_axis = if columns > rows { &mut cell.0 } else { &mut cell.1 };
            // Two cells of the largest size cover every `i32`.
            *longer_axis = (*longer_axis + COARSER_GRID_SHIFT).min(31);
        }
        cell
    }
}
