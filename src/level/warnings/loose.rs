//! Finds loose bricks that nothing supports.

use std::collections::BTreeSet;

use crate::language::tr;
use crate::level::{Brick, Cell, GoalKind, Level, Tiles};

/// Returns the loose bricks that no chain of bricks connects to the ceiling or to a brick that is
/// not loose.
pub fn unsupported(tiles: &Tiles, is_broken: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let unbroken_brick = |cell: Cell| tiles.get(&cell)?.brick.filter(|_| !is_broken(cell));
    let is_anchor = |cell| unbroken_brick(cell).is_some_and(|brick| brick != Brick::Loose);
    let mut unsupported: BTreeSet<Cell> =
        tiles.keys().copied().filter(|&cell| unbroken_brick(cell) == Some(Brick::Loose)).collect();
    // Flood fill from the loose bricks that are held directly. Each one that is reached leaves
    // `unsupported`.
    let mut supported: Vec<Cell> = unsupported
        .extract_if(.., |cell| cell.row == 0 || cell.side_neighbours().any(is_anchor))
        .collect();
    while let Some(cell) = supported.pop() {
        for neighbour in cell.side_neighbours() {
            if unsupported.remove(&neighbour) {
                supported.push(neighbour);
            }
        }
    }
    unsupported
}

/// Counts the bricks that fall as soon as the ball is served. Returns 0 if a spawner creates
/// bricks, because those could support them.
pub fn falling_at_serve(level: &Level) -> usize {
    if level.spawns_bricks() {
        return 0;
    }
    let in_every_phase = level.layers_with_phases().filter(|(_, phase)| phase.is_none());
    in_every_phase.map(|(tiles, _)| unsupported(tiles, |_| false).len()).sum()
}

/// Returns a warning if the bricks that fall at the serve are enough to clear the level.
pub fn clears_itself(level: &Level) -> Option<String> {
    let needed = match &level.goal {
        Some(goal) if goal.counts == GoalKind::Bricks => goal.total(),
        Some(_) => return None,
        None if level.guardian.is_some() => return None,
        None => level.bricks_to_break(),
    };
    (falling_at_serve(level) >= needed).then(|| {
        tr("nothing holds the loose bricks, so they fall at the serve and the level clears itself").into()
    })
}
