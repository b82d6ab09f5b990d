//! Equal boxes in rows and columns, so that a mover looks only along its way.

use super::{Motion, Obstacles, Rect};

/// A grid whose cells are empty or wholly filled. A cell's index counts along the rows.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// The top left cell. Moving it moves them all.
    first: Rect,
    columns: usize,
    cells: Vec<Option<T>>,
    /// A bit for each filled cell: one test dismisses a whole empty stretch.
    rows: Vec<u128>,
    /// Reciprocals of a cell's width and height, since division is slow.
    per_unit: (u64, u64),
}

/// Enough fractional bits for exact quotients in a grid up to 2²⁰ units across.
const RECIPROCAL_BITS: u32 = 40;

impl<T: Copy> Grid<T> {
    /// An empty grid of at most 128 columns, whose top left cell is `first`.
    pub fn new(first: Rect, columns: usize, rows: usize) -> Self {
        assert!(columns <= u128::BITS as usize, "a row is one u128");
        let reciprocal = |size: i32| (1 << RECIPROCAL_BITS) / size as u64 + 1;
        Grid {
            first,
            columns,
            cells: vec![None; columns * rows],
            rows: vec![0; rows],
            per_unit: (reciprocal(first.w), reciprocal(first.h)),
        }
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, index: usize, value: Option<T>) {
        let (row, bit) = (&mut self.rows[index / self.columns], 1 << (index % self.columns));
        *row = if value.is_some() { *row | bit } else { *row & !bit };
        self.cells[index] = value;
    }

    pub(crate) fn get(&self, index: usize) -> Option<T> {
        self.cells[index]
    }

    pub(crate) fn rect(&self, index: usize) -> Rect {
        self.rect_at(index % self.columns, index / self.columns)
    }

    #[inline]
    fn rect_at(&self, column: usize, row: usize) -> Rect {
        let Rect { x, y, w, h } = self.first;
        Rect { x: x + column as i32 * w, y: y + row as i32 * h, w, h }
    }

    pub(crate) fn shift(&mut self, by: Motion) {
        self.first = self.first.moved(by);
    }

    /// Each filled cell's index, place and contents.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Rect, T)> {
        self.rows.iter().enumerate().flat_map(move |(row, &filled)| {
            ones(filled).filter_map(move |column| {
                let index = row * self.columns + column;
                Some((index, self.rect_at(column, row), self.cells[index]?))
            })
        })
    }

    /// Visits the filled cells whose insides overlap `area`.
    #[inline(always)]
    pub(crate) fn within(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let (x, y) = (area.x - self.first.x, area.y - self.first.y);
        let rows = cells_under(y, area.h, self.per_unit.1, self.rows.len());
        if rows.is_empty() {
            return;
        }
        let columns = cells_under(x, area.w, self.per_unit.0, self.columns);
        if columns.is_empty() {
            return;
        }
        let wanted = (u128::MAX >> (u128::BITS as usize - columns.len())) << columns.start;
        for row in rows {
            for column in ones(self.rows[row] & wanted) {
                visit(row * self.columns + column, self.rect_at(column, row));
            }
        }
    }
}

impl<T: Copy> Obstacles for Grid<T> {
    type Id = usize;

    #[inline(always)]
    fn near(&self, mover: Rect, motion: Motion, visit: impl FnMut(usize, Rect)) {
        self.within(mover.swept(motion), visit);
    }
}

/// Which of `count` cells in a line lie under a stretch of it.
#[inline(always)]
fn cells_under(start: i32, length: i32, per_unit: u64, count: usize) -> std::ops::Range<usize> {
    let cell = |at: i32| ((i64::from(at) * per_unit as i64) >> RECIPROCAL_BITS).min(count as i64);
    let end = (cell(start + length - 1) + 1).clamp(0, count as i64);
    cell(start.max(0)) as usize..end as usize
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            lowest as usize
        })
    })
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
                let (index, fill) = (rng.index(columns * 9), rng.percent(50));
                grid.set(index, fill.then_some(()));
                _ = if fill { filled.insert(index) } else { filled.remove(&index) };
            }
            assert!(grid.iter().map(|(index, ..)| index).eq(filled.iter().copied()));
            assert!(
                (0..columns * 9).all(|index| grid.get(index).is_some() == filled.contains(&index))
            );

            for _ in 0..2000 {
                // On and beside the lines between cells, where rounding would show.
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
            }
        }
    }
}
