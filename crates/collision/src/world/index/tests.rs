//! These tests check that the index does little work, which `World`'s results cannot show.

use super::*;
use crate::Rect;

/// Returns an index of `side` rows of `side` items of this size, and the items' bounds.
fn filled_index(side: i32, w: i32, h: i32) -> (Index, Vec<Bounds>) {
    let place = |at: i32| Rect::new(at % side * (w + 6) - 300, at / side * (h + 6) - 300, w, h);
    let mut index = Index::new(10);
    let all: Vec<_> = (0..side * side).map(place).map(Bounds::of).collect();
    for (slot, &bounds) in (0..).zip(&all) {
        index.insert(slot, bounds);
    }
    (index, all)
}

fn entry_count(index: &Index) -> usize {
    index.grids.iter().flat_map(Grid::bucket_sizes).sum()
}

fn bucket_count(index: &Index) -> usize {
    index.grids.iter().map(|grid| grid.bucket_sizes().len()).sum()
}

#[test]
fn items_of_any_shape_spread_over_the_buckets() {
    for (w, h) in [(10, 10), (1_000_000, 10), (10, 1_000_000), (1000, 1000)] {
        let (index, _) = filled_index(40, w, h);
        assert!(index.grids.len() <= 4, "{w} by {h}");
        for grid in &index.grids {
            assert!(grid.bucket_sizes().all(|size| size <= 16), "{w} by {h}");
        }
    }
}

#[test]
fn only_what_meets_an_area_is_visited() {
    // These items are so small that several share each cell.
    let (index, all) = filled_index(40, 1, 1);
    for (slot, &bounds) in (0..).zip(&all) {
        let mut found = Vec::new();
        index.near(bounds, |slot| found.push(slot));
        assert_eq!(found, [slot]);
    }
}

#[test]
fn a_cell_size_that_is_too_small_costs_few_cells_for_each_item() {
    let (index, all) = filled_index(200, 100, 100);
    assert!((all.len()..5 * all.len()).contains(&entry_count(&index)));
}

#[test]
fn a_wall_shares_the_grid_of_the_small_items_until_it_moves() {
    let (mut index, _) = filled_index(10, 10, 10);
    index.insert(100, Bounds::of(Rect::new(0, 0, 1024, 16)));
    assert_eq!(index.grids.len(), 1);
    index.update(
        100,
        Bounds::of(Rect::new(0, 0, 1024, 16)),
        Bounds::of(Rect::new(99, 0, 1024, 16)),
    );
    assert_eq!(index.grids.len(), 2);
}

#[test]
fn the_index_shrinks_as_items_are_removed() {
    let (mut index, all) = filled_index(200, 10, 10);
    assert!((8192..all.len()).contains(&bucket_count(&index)));
    for (slot, &bounds) in (0..).zip(&all).skip(1) {
        index.remove(slot, bounds);
    }
    assert!(bucket_count(&index) <= 128);
    index.remove(0, all[0]);
    assert_eq!(index.cell(), 16);
    assert_eq!(index.grids.len(), 0);
    assert_eq!(index.items, 0);
}

#[test]
fn the_masks_rule_out_exactly_the_empty_parts() {
    // A part is two units wide here.
    let item = Bounds::of(Rect::new(12, -4, 8, 10));
    let removed = Bounds::of(Rect::new(0, 0, 30, 12));
    let (mut index, _) = filled_index(0, 1, 1);
    // Distant items give the grid enough buckets that the cells near the origin have their own.
    for slot in 2..900 {
        index.insert(slot, Bounds::of(Rect::new(16_000, 16_000, 1, 1)));
    }
    index.insert(0, item);
    index.insert(1, removed);
    index.remove(1, removed);
    for (x, y) in Bounds::of(Rect::new(-20, -20, 60, 60)).cells() {
        let area = Bounds::of(Rect::new(x, y, 5, 17));
        assert_eq!(index.may_meet(area), area.meets(item), "{area:?}");
    }
}

#[test]
fn an_item_whose_cells_share_a_bucket_is_visited_once() {
    let mut shapes_that_share = 0;
    for (columns, rows) in (2..32).flat_map(|columns| [(columns, 7), (columns, 30)]) {
        let mut index = Index::new(10);
        index.insert(0, Bounds::of(Rect::new(0, 0, 16 * columns, 16 * rows)));
        shapes_that_share += usize::from(entry_count(&index) < (columns * rows) as usize);
        for (x, y) in Bounds::of(Rect::new(0, 0, columns, rows)).cells() {
            let mut visits = 0;
            index.near(Bounds::of(Rect::new(16 * x, 16 * y, 1, 1)), |_| visits += 1);
            assert_eq!(visits, 1);
        }
    }
    assert!(shapes_that_share > 0);
}

#[test]
fn an_item_is_shifted_in_place_only_while_it_stays_in_its_cells() {
    let at = |x| Bounds::of(Rect::new(x, 0, 4, 4));
    let mut grid = Grid::new(CellSize(4, 4));
    grid.insert(0, at(0));
    assert!(grid.shift(0, at(0), at(12)));
    assert!(grid.may_meet(at(12)));
    assert!(!grid.shift(0, at(12), at(13)));
}

#[test]
fn items_in_the_same_part_of_neighbouring_cells_are_both_seen() {
    let mut grid = Grid::new(CellSize(4, 4));
    for slot in 0..2 {
        grid.insert(slot, Bounds::of(Rect::new(4 + 16 * slot as i32, 0, 1, 1)));
    }
    assert!(grid.may_meet(Bounds::of(Rect::new(4, 0, 17, 1))));
}
