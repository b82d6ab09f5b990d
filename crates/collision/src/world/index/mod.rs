//! The broad phase of a `World`. It is a set of hashed grids, and large items go in the coarser
//! ones.

mod bounds;
mod grid;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use bounds::Bounds;
use bounds::CellSize;
use grid::{Grid, PART_BITS};

// An item that would cover too many cells goes in a coarser grid. Every search visits every grid,
// so it is faster to keep a few large walls in the finest grid. The limit depends on the case:
/// The most cells that an item may cover if it has never moved, and the index is not full.
const MAX_CELLS_WHEN_STILL: u64 = 1024;
/// The most cells that an item may cover once it has moved, since each move must update them all.
const MAX_CELLS_WHEN_MOVING: u64 = 16;
/// The most cells that an item may cover when the index is full, so that many large items use
/// little memory.
const MAX_CELLS_WHEN_FULL: u64 = 4;
/// The index is full when its items cover more than `MAX_CELLS_WHEN_FULL` cells each, plus this
/// many in total.
const SPARE_CELLS: u64 = 16_384;
/// Each coarser grid has cells that are `1 << COARSER_GRID_SHIFT` times as long on one axis.
const COARSER_GRID_SHIFT: u32 = 3;

#[derive(Clone, Debug)]
pub struct Index {
    finest: CellSize,
    /// A grid for each cell size in use. A grid is removed when it becomes empty.
    grids: Vec<Grid>,
    items: u64,
}

impl Index {
    /// Creates an index whose finest cell size is the next power of two above `item_size`.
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
        let grid_index = match self.grids.iter().position(|grid| grid.cell == cell) {
            Some(index) => index,
            None => {
                self.grids.push(Grid::new(cell));
                self.grids.len() - 1
            }
        };
        self.grids[grid_index].insert(slot, bounds);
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
        let was_shifted_in_place = self.grids.iter_mut().any(|grid| grid.shift(slot, from, to));
        if !was_shifted_in_place {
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
        // This is a loop because the benchmark shows that `Iterator::any` is not inlined here.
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
