//! Compares the count that a goal needs with the bricks or enemies that the level can supply.

use super::loose;
use super::reach::Reachability;
use crate::language::tr;
use crate::level::{
    Brick, Cell, CellScale, Clock, ENEMY_DEPTH, FIELD_WIDTH, Goal, GoalKind, Level, Spawn, Spawner,
    Species, cells_between,
};

/// A seed counts as itself and the eight bricks that it can grow.
const MAX_BRICKS_PER_SEED: usize = 9;

/// A layer or a spawner, with how much it can add to the goal's count.
struct Source {
    /// The number of bricks in the layer, or the total number that the spawner creates.
    item_count: usize,
    /// The most that each item can add to the goal's count.
    count_per_item: usize,
    /// The seconds between items. 0 means that all are available at once.
    every: u32,
    phase: Option<u8>,
    /// Whether the remaining items can still be counted after the source's phase ends.
    outlasts_phase: bool,
}

impl Source {
    fn total(&self) -> usize {
        self.item_count * self.count_per_item
    }

    fn total_within(&self, seconds: u32) -> usize {
        match self.every {
            0 => self.total(),
            every => self.item_count.min(seconds.div_ceil(every) as usize) * self.count_per_item,
        }
    }
}

/// Returns the reasons why a goal cannot be met. The causes of the shortage come first, and the
/// last message says how large the shortage is.
pub fn shortages(level: &Level, goal: &Goal, reach: &Reachability) -> Vec<String> {
    if goal.counts == GoalKind::Ceiling {
        if reach.touches_ceiling() {
            return Vec::new();
        }
        return vec![tr("no ball can reach the ceiling, which the goal counts").into()];
    }
    let mut sources = layer_sources(level, goal.counts, reach);
    let mut causes = Vec::new();
    // A lit brick that falls is not counted.
    if goal.counts == GoalKind::Lit && loose::falling_at_serve(level) > 0 {
        causes
            .push(tr("nothing holds the loose bricks, so they fall before they can be hit").into());
    }
    for (spawner, number) in level.spawners.iter().zip(1..) {
        let count_per_item = match spawner.makes {
            Spawn::Brick(brick) => max_count_from(brick, goal.counts),
            Spawn::Enemy(_) => usize::from(goal.counts == GoalKind::Enemies),
        };
        if count_per_item == 0 {
            continue;
        }
        if spawner.makes == Spawn::Enemy(Species::Boulder) {
            causes.push(tr!("spawner {0} makes boulders, which cannot be beaten", number));
        } else if !has_room(spawner, level.scale, reach) {
            causes.push(tr!("spawner {0} has no room that a ball can reach", number));
        } else {
            let Spawner { total, every, phase, .. } = *spawner;
            sources.push(Source {
                item_count: total.into(),
                count_per_item,
                every,
                phase,
                outlasts_phase: true,
            });
        }
    }
    let shortage = too_few_warning(level, goal, &sources)
        .or_else(|| too_slow_warning(goal, level.clock?, &sources));
    let Some(shortage) = shortage else { return Vec::new() };
    causes.push(shortage);
    causes
}

fn layer_sources(level: &Level, counts: GoalKind, reach: &Reachability) -> Vec<Source> {
    let mut sources = Vec::new();
    for (layer, (tiles, phase)) in level.layers_with_phases().enumerate() {
        let mut item_count =
            reach.breakable(layer).map(|brick| max_count_from(brick, counts)).sum();
        if counts == GoalKind::Lit && phase.is_none() && !level.spawns_bricks() {
            item_count -= loose::unsupported(tiles, |_| false).len();
        }
        // When a phase ends, its patrols are destroyed without being counted. But a blast can break
        // all their bricks at once, so with blasts they may count towards the next phase.
        sources.push(Source {
            item_count,
            count_per_item: 1,
            every: 0,
            phase,
            outlasts_phase: reach.has_blasts(),
        });
    }
    sources
}

/// The most that breaking one brick can add to the count.
fn max_count_from(brick: Brick, counts: GoalKind) -> usize {
    match counts {
        GoalKind::Enemies | GoalKind::Ceiling => 0,
        GoalKind::Lit if !brick.must_break() => 0,
        _ if brick == Brick::Seed => MAX_BRICKS_PER_SEED,
        _ => 1,
    }
}

/// Returns whether a spawned item fits somewhere in the spawner's rectangle, and can be hit there.
fn has_room(spawner: &Spawner, scale: CellScale, reach: &Reachability) -> bool {
    cells_between(spawner.at, spawner.last()).any(|cell| {
        let (first, last) = match spawner.makes {
            Spawn::Brick(_) => (cell, cell),
            Spawn::Enemy(species) => cells_under(species, cell, scale),
        };
        cells_between(first, last).all(|cell| reach.has_room_at(cell))
    })
}

/// The first and last cells that an enemy covers when it spawns centred on `cell`.
fn cells_under(species: Species, cell: Cell, scale: CellScale) -> (Cell, Cell) {
    // Work in half pixels, because the middle of a cell may lie between two pixels.
    let span = |index: i16, cell_size: i32, size: i32, limit: i32| {
        let middle = (2 * i32::from(index) + 1) * cell_size;
        let start = (middle - size).clamp(0, 2 * (limit - size));
        [start, start + 2 * size - 1].map(|edge| (edge / (2 * cell_size)) as i16)
    };
    let (width, height) = species.size();
    let [left, right] = span(cell.column, scale.cell_width, width, FIELD_WIDTH);
    let [top, bottom] = span(cell.row, scale.cell_height, height, ENEMY_DEPTH);
    (Cell::at(left, top), Cell::at(right, bottom))
}

/// Returns a warning if the whole goal, or one phase, needs more than is available. Each phase is
/// assumed to use its own sources first.
fn too_few_warning(level: &Level, goal: &Goal, sources: &[Source]) -> Option<String> {
    let total_where = |wanted: &dyn Fn(&Source) -> bool| -> usize {
        sources.iter().filter(|source| wanted(source)).map(Source::total).sum()
    };
    let shortage = |needed: usize, available: usize| match goal.counts {
        GoalKind::Enemies => tr!(
            "the goal takes {0} {0:enemy|enemies}, and at most {1} can be beaten",
            needed,
            available
        ),
        _ => tr!(
            "the goal takes {0} {0:brick|bricks}, and at most {1} can be broken",
            needed,
            available
        ),
    };
    let all = total_where(&|_| true);
    if goal.total() > all {
        return Some(shortage(goal.total(), all));
    }
    let mut carried_over = total_where(&|source| source.phase.is_none());
    for (&needed, phase) in goal.phases.iter().zip(1..) {
        let needed = usize::from(needed);
        let this_phase_only =
            total_where(&|source| source.phase == Some(phase) && !source.outlasts_phase);
        carried_over += total_where(&|source| source.phase == Some(phase) && source.outlasts_phase);
        if needed > this_phase_only + carried_over {
            return Some(level.in_phase(phase, shortage(needed, this_phase_only + carried_over)));
        }
        carried_over -= needed.saturating_sub(this_phase_only);
    }
    None
}

/// Returns a warning if the clock runs out before the goal is met, even if each item is counted as
/// soon as it appears.
fn too_slow_warning(goal: &Goal, clock: Clock, sources: &[Source]) -> Option<String> {
    let max_count = (0..goal.total()).find(|&counted| {
        let seconds = clock.start + clock.gain * counted as u32;
        sources.iter().map(|source| source.total_within(seconds)).sum::<usize>() <= counted
    })?;
    Some(tr!(
        "the spawners are too slow: the goal takes {0}, and the clock runs out after at most {1}",
        goal.total(),
        max_count
    ))
}

/// Returns a warning if a phase starts with so many bricks that the goal is failed at once.
pub fn overcrowding(level: &Level) -> Option<String> {
    let goal = level.goal.as_ref()?;
    let crowd = usize::from(goal.crowd?);
    let bricks_of = |phase: Option<u8>| -> usize {
        let layers = level.layers_with_phases().filter(|&(_, own_phase)| own_phase == phase);
        layers.flat_map(|(tiles, _)| tiles.values()).filter(|tile| tile.must_break()).count()
    };
    (1..=goal.phases.len() as u8).find_map(|phase| {
        let mut standing = bricks_of(Some(phase));
        // By a later phase, the bricks that belong to no phase may all have been broken.
        if phase == 1 {
            standing += bricks_of(None) - loose::falling_at_serve(level);
        }
        let message =
            || tr!("{0} bricks fail the goal, and {1} stand at the start", crowd, standing);
        (standing >= crowd).then(|| level.in_phase(phase, message()))
    })
}
