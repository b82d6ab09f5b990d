//! Loose bricks that nothing holds.

use std::collections::BTreeSet;

use crate::language::tr;
use crate::level::{Brick, Cell, Count, Level, Tiles};

/// The loose bricks that no chain of others ties to the ceiling, or to a brick that is not loose.
pub fn unheld(tiles: &Tiles, is_broken: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let standing = |cell: Cell| tiles.get(&cell)?.brick.filter(|_| !is_broken(cell));
    let is_firm = |cell| standing(cell).is_some_and(|brick| brick != Brick::Loose);
    let mut unheld: BTreeSet<Cell> =
        tiles.keys().copied().filter(|&cell| standing(cell) == Some(Brick::Loose)).collect();
    let mut held: Vec<Cell> =
        unheld.extract_if(.., |cell| cell.row == 0 || cell.beside().any(is_firm)).collect();
    while let Some(cell) = held.pop() {
        held.extend(cell.beside().filter(|other| unheld.remove(other)));
    }
    unheld
}

/// How many bricks fall as soon as the ball is served. None are counted where a spawner makes
/// bricks, since those may hold them.
pub fn falling_at_serve(level: &Level) -> usize {
    if level.spawns_bricks() {
        return 0;
    }
    let present = level.layers_with_phases().filter(|(_, phase)| phase.is_none());
    present.map(|(tiles, _)| unheld(tiles, |_| false).len()).sum()
}

/// A warning if the bricks that fall at the serve are all that the level asks for.
pub fn clears_itself(level: &Level) -> Option<String> {
    let needed = match &level.goal {
        Some(goal) if goal.counts == Count::Bricks => goal.total(),
        Some(_) => return None,
        None => level.must_break(),
    };
    (falling_at_serve(level) >= needed).then(|| {
        tr("nothing holds the loose bricks, so they fall at the serve and the level clears itself").into()
    })
}
