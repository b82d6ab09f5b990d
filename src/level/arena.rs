//! Making a level fit for a match, which has a paddle at the top too.

use super::{Brick, Cell, Level, Scale, Tile, Tiles};

/// No brick comes nearer to the top than this, in field pixels, as none does to the bottom.
const MARGIN: i32 = 100;

impl Level {
    /// Its bricks and patrols that keep clear of the top paddle, and nothing that takes a side.
    pub fn into_arena(self) -> Level {
        let Level { title, author, hint, palette, scale, doors, mut tiles, mut patrols, .. } = self;
        keep_fit(&mut tiles, &[], scale);
        patrols.retain(|patrol| patrol.phase.is_none());
        patrols.iter_mut().for_each(|patrol| keep_fit(&mut patrol.tiles, &patrol.path, scale));
        Level { title, author, hint, palette, scale, doors, tiles, patrols, ..Level::default() }
    }
}

fn keep_fit(tiles: &mut Tiles, path: &[Cell], scale: Scale) {
    let rise = path.iter().map(|corner| corner.row).fold(0, i16::min);
    // A seed would grow past the margin, a loose brick falls one way, and a core needs a guardian.
    let is_fair =
        |tile: &Tile| !matches!(tile.brick, Some(Brick::Seed | Brick::Loose | Brick::Core));
    tiles.retain(|cell, tile| {
        i32::from(cell.row + rise) * scale.cell_height >= MARGIN && is_fair(tile)
    });
}
