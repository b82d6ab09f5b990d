//! Adapts a level for a Versus match, which has a second paddle at the top.

use super::{Brick, Cell, CellScale, Level, Tile, Tiles};

/// The space kept free of bricks at the top, in field pixels. It equals the space at the bottom.
const TOP_MARGIN_PIXELS: i32 = 100;

impl Level {
    /// Returns the level as a Versus arena. It keeps the bricks and patrols that stay clear of the
    /// top paddle, and removes everything that would favour one player.
    pub fn into_arena(self) -> Level {
        let Level { title, author, hint, palette, scale, doors, mut tiles, mut patrols, .. } = self;
        retain_arena_tiles(&mut tiles, &[], scale);
        patrols.retain(|patrol| patrol.phase.is_none());
        for patrol in &mut patrols {
            retain_arena_tiles(&mut patrol.tiles, &patrol.path, scale);
        }
        Level { title, author, hint, palette, scale, doors, tiles, patrols, ..Level::default() }
    }
}

/// Removes the tiles that are unfair in Versus, and the tiles that enter the top margin anywhere
/// along `path`.
fn retain_arena_tiles(tiles: &mut Tiles, path: &[Cell], scale: CellScale) {
    let highest_row_offset = path.iter().map(|corner| corner.row).fold(0, i16::min);
    // A seed could grow into the margin, a loose brick falls towards only one player, and a core
    // needs a guardian.
    let is_fair =
        |tile: &Tile| !matches!(tile.brick, Some(Brick::Seed | Brick::Loose | Brick::Core));
    tiles.retain(|cell, tile| {
        let highest_y = i32::from(cell.row + highest_row_offset) * scale.cell_height;
        highest_y >= TOP_MARGIN_PIXELS && is_fair(tile)
    });
}
