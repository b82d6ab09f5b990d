//! The game's broad phase: a uniform grid, so that a mover is tested only against the cells along
//! its path.

use std::ops::Range;

use crate::collision::{Motion, Rect};

/// A grid in which each cell is either empty or completely filled. Cells are indexed in row-major
/// order.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    columns: Axis,
    rows: Axis,
    cells: Vec<Option<T>>,
    /// A summed-area table: at each crossing of grid lines, how many filled cells lie above
    /// and to the left. Four look-ups show whether an area of any size is empty.
    sums: Vec<u16>,
}

impl<T: Copy> Grid<T> {
    /// Creates an empty grid of fewer than 65,536 cells. `first` is the top left cell.
    pub fn new(first: Rect, columns: usize, rows: usize) -> Self {
        assert!(columns * rows <= u16::MAX.into(), "a sum is one u16");
        Grid {
            columns: Axis::new(first.x, first.w, columns),
            rows: Axis::new(first.y, first.h, rows),
            cells: vec![None; columns * rows],
            sums: vec![0; (columns + 1) * (rows + 1)],
        }
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, index: usize, value: Option<T>) {
        let old = std::mem::replace(&mut self.cells[index], value);
        let change = i16::from(value.is_some()) - i16::from(old.is_some());
        if change != 0 {
            let (column, row) = (index % self.columns.count, index / self.columns.count);
            for line in self.sums.chunks_exact_mut(self.columns.count + 1).skip(row + 1) {
                for sum in &mut line[column + 1..] {
                    *sum = sum.wrapping_add_signed(change);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<T> {
        self.cells[index]
    }

    #[inline]
    pub(crate) fn rect(&self, index: usize) -> Rect {
        self.rect_at(index % self.columns.count, index / self.columns.count)
    }

    #[inline]
    fn rect_at(&self, column: usize, row: usize) -> Rect {
        let (w, h) = (self.columns.size, self.rows.size);
        Rect {
            x: self.columns.start + column as i32 * w,
            y: self.rows.start + row as i32 * h,
            w,
            h,
        }
    }

    pub(crate) fn shift(&mut self, by: Motion) {
        self.columns.start += by.dx;
        self.rows.start += by.dy;
    }

    /// Returns each filled cell's index, rectangle and contents.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Rect, T)> {
        let count = self.columns.count;
        let rows = (0..self.rows.count).filter(move |&row| !self.is_empty(0..count, row..row + 1));
        rows.flat_map(move |row| {
            (0..count).filter_map(move |column| {
                let index = row * count + column;
                self.cells[index].map(|value| (index, self.rect_at(column, row), value))
            })
        })
    }

    /// Visits the filled cells that overlap `area`. A cell that only touches its edge does not
    /// count.
    #[inline(always)]
    pub fn within(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let columns = self.columns.cells_overlapping(area.x, area.w);
        let rows = self.rows.cells_overlapping(area.y, area.h);
        if self.is_empty(columns.clone(), rows.clone()) {
            return;
        }
        for row in rows {
            for column in columns.clone() {
                let index = row * self.columns.count + column;
                if self.cells[index].is_some() {
                    visit(index, self.rect_at(column, row));
                }
            }
        }
    }

    #[inline(always)]
    fn is_empty(&self, columns: Range<usize>, rows: Range<usize>) -> bool {
        self.filled_above(rows.end, &columns) == self.filled_above(rows.start, &columns)
    }

    /// Returns how many cells of `columns` are filled in the rows above `row`.
    #[inline(always)]
    fn filled_above(&self, row: usize, columns: &Range<usize>) -> u16 {
        let line = row * (self.columns.count + 1);
        self.sums[line + columns.end] - self.sums[line + columns.start]
    }
}

/// One axis of the grid: either its columns or its rows.
#[derive(Clone, Debug)]
struct Axis {
    start: i32,
    /// The size of one cell.
    size: i32,
    count: usize,
    /// The reciprocal of `size` in fixed point, which avoids a slow division.
    reciprocal: u64,
}

/// Enough fractional bits for exact quotients in a grid up to 2²⁰ units across.
const RECIPROCAL_BITS: u32 = 40;

impl Axis {
    fn new(start: i32, size: i32, count: usize) -> Axis {
        Axis { start, size, count, reciprocal: (1_u64 << RECIPROCAL_BITS).div_ceil(size as u64) }
    }

    /// Returns the cells that overlap the interval of `length` units from `start`.
    #[inline(always)]
    fn cells_overlapping(&self, start: i32, length: i32) -> Range<usize> {
        let cell = |at: i32| {
            let quotient = ((at - self.start).max(0) as u64 * self.reciprocal) >> RECIPROCAL_BITS;
            self.count.min(quotient as usize)
        };
        cell(start)..cell(start + length + self.size - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn finds_exactly_the_filled_cells_under_an_area() {
        let mut rng = Rng::new(1);
        for (w, h, columns) in [(1, 1, 128), (7, 3, 20), (1280, 1024, 112), (10240, 5120, 14)] {
            let mut grid = Grid::new(Rect { x: 3, y: -2, w, h }, columns, 9);
            grid.shift(Motion { dx: -w, dy: h });
            let mut filled = std::collections::BTreeSet::new();
            for _ in 0..columns * 20 {
                let index = rng.index(columns * 9);
                let fill = rng.percent(50);
                grid.set(index, fill.then_some(()));
                if fill {
                    filled.insert(index);
                } else {
                    filled.remove(&index);
                }
            }
            assert!(grid.iter().map(|(index, ..)| index).eq(filled.iter().copied()));
            assert!(
                (0..columns * 9).all(|index| grid.get(index).is_some() == filled.contains(&index))
            );

            for _ in 0..2000 {
                // Test on and next to the lines between cells, where a rounding error would show.
                let x = 3 + rng.range(-5..=columns as i32 + 2) * w + rng.range(-1..=1);
                let y = -2 + rng.range(-4..=12) * h + rng.range(-1..=1);
                let area = Rect { x, y, w: rng.range(1..=3) * w, h: rng.range(1..=3) * h };
                let mut found = Vec::new();
                grid.within(area, |index, rect| found.push((index, rect)));
                let cell = |index: usize| Rect {
                    x: 3 - w + (index % columns) as i32 * w,
                    y: h - 2 + (index / columns) as i32 * h,
                    w,
                    h,
                };
                let all = filled.iter().map(|&index| (index, cell(index)));
                let expected: Vec<_> = all.filter(|(_, rect)| rect.intrudes(area)).collect();
                assert_eq!(found, expected, "{area:?}");
                assert!(found.iter().all(|&(index, rect)| grid.rect(index) == rect));
                let column_range = grid.columns.cells_overlapping(x, area.w);
                let row_range = grid.rows.cells_overlapping(y, area.h);
                assert_eq!(grid.is_empty(column_range, row_range), found.is_empty(), "{area:?}");
            }
        }
    }

    #[test]
    fn a_mover_is_near_the_cells_under_its_swept_box() {
        let mut grid = Grid::new(Rect { x: 0, y: 0, w: 10, h: 10 }, 3, 3);
        for index in 0..9 {
            grid.set(index, Some(()));
        }
        let near = |dx, dy| {
            let mut found = Vec::new();
            let mover = Rect { x: 12, y: 12, w: 6, h: 6 };
            grid.within(mover.swept(Motion { dx, dy }), |index, _| found.push(index));
            found
        };
        assert_eq!(near(2, -2), [4]);
        assert_eq!(near(3, -3), [1, 2, 4, 5]);
        assert_eq!(near(-3, 3), [3, 4, 6, 7]);
    }
}
