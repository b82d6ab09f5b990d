//! The heap memory of a large `World`.

use carom::collision::{Rect, World};

use crate::measure::allocated_bytes;

const ITEMS_PER_ROW: i32 = 1000;

/// Fills a `World` with a million squares of `size`, whose corners are `spacing` apart. Returns the
/// heap bytes per square.
fn bytes_per_item(cell_size: i32, size: i32, spacing: i32) -> usize {
    let before = allocated_bytes();
    let mut world = World::new(cell_size);
    for index in 0..ITEMS_PER_ROW * ITEMS_PER_ROW {
        world.insert(
            Rect::new(index % ITEMS_PER_ROW * spacing, index / ITEMS_PER_ROW * spacing, size, size),
            (),
        );
    }
    (allocated_bytes() - before) / world.len()
}

pub fn table() {
    println!("| A million items | Bytes an item |\n|---|--:|");
    println!("| Tiles, side by side | {} |", bytes_per_item(16, 16, 16));
    println!("| Boxes, apart and off the grid | {} |", bytes_per_item(16, 16, 37));
    println!(
        "| Tiles 256 times the size given to `World::new` | {} |",
        bytes_per_item(16, 4096, 4096)
    );
}
