//! The heap memory of a large `World`.

use carom::collision::{Rect, World};

use crate::measure::held_bytes;

const SIDE: i32 = 1000;

/// Returns the bytes for each of a million squares of `size`, whose corners are `spacing` apart.
fn bytes_per_item(cell: i32, size: i32, spacing: i32) -> usize {
    let before = held_bytes();
    let mut world = World::new(cell);
    for at in 0..SIDE * SIDE {
        world.insert(Rect::new(at % SIDE * spacing, at / SIDE * spacing, size, size), ());
    }
    (held_bytes() - before) / world.len()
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
