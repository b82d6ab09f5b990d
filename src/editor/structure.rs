//! Edits the structure of a set: its levels, and their patrols, spawners and phases.

use std::sync::Arc;

use super::{Area, EditError, Editor, LevelEntry, layer_mut};
use crate::language::tr;
use crate::level::{
    Attack, Brick, Cell, CellScale, Goal, GoalKind, Guardian, Level, MAX_LEVELS, MAX_PATROLS,
    MAX_PHASES, Patrol, Spawner, Tile, Tiles, bounds,
};

/// The cell sizes that the editor offers. A file may use others.
pub const CELL_SIZE_CHOICES: [(i32, i32); 6] =
    [(40, 20), (28, 14), (20, 20), (20, 10), (14, 14), (8, 8)];
/// The health of a new guardian, and the target of a new goal. Each starts with one phase.
const DEFAULT_COUNT_PER_PHASE: u16 = 10;
/// How far a new patrol moves, in cells, if there is room.
const DEFAULT_TRAVEL_CELLS: i16 = 3;

impl Editor {
    pub fn rename_set(&mut self, title: String) {
        self.change(|document| document.title = title);
    }

    /// Adds a level after the current one. The new level is a copy of the current one if `copy` is
    /// true. Otherwise it is empty, with the same author and palette.
    pub fn add_level(&mut self, copy: bool) -> Result<(), EditError> {
        if self.document.entries.len() >= MAX_LEVELS {
            return Err(tr!("A level set can have at most {0} levels.", MAX_LEVELS));
        }
        let empty = Level {
            author: self.level().author.clone(),
            palette: self.level().palette,
            ..Level::default()
        };
        let level = if copy { self.level().clone() } else { empty.into() };
        self.selection = None;
        self.change(|document| {
            document.current += 1;
            document.entries.insert(document.current, LevelEntry { level, origin: None });
        });
        Ok(())
    }

    pub fn delete_level(&mut self) -> Result<(), EditError> {
        if self.document.entries.len() == 1 {
            return Err(tr("A level set needs at least one level.").into());
        }
        self.change(|document| {
            document.entries.remove(document.current);
            document.current = document.current.min(document.entries.len() - 1);
        });
        Ok(())
    }

    /// Moves the current level by `offset` positions in the set.
    pub fn move_level(&mut self, offset: isize) {
        self.change(|document| {
            let entry = document.entries.remove(document.current);
            document.current =
                document.current.saturating_add_signed(offset).min(document.entries.len());
            document.entries.insert(document.current, entry);
        });
    }

    pub fn set_grid(&mut self, (width, height): (i32, i32)) -> Result<(), EditError> {
        self.edit(|level| change_scale(level, CellScale::for_cell(width, height)))
    }

    /// Makes a patrol from the selected bricks, or an empty patrol, and switches to its layer.
    pub fn add_patrol(&mut self) -> Result<(), EditError> {
        let selection = self.selection;
        let layer = self.layer;
        self.edit(|level| {
            let tiles =
                selection.map(|area| area.take_from(layer_mut(level, layer))).unwrap_or_default();
            // The patrol moves toward the side that has more room.
            let travel = bounds(&tiles).map_or(0, |(first, last)| {
                let room_on_right = level.scale.columns() - 1 - last.column;
                if room_on_right >= first.column {
                    room_on_right.min(DEFAULT_TRAVEL_CELLS)
                } else {
                    -first.column.min(DEFAULT_TRAVEL_CELLS)
                }
            });
            let phase = layer.checked_sub(1).and_then(|patrol| level.patrols[patrol].phase);
            level
                .patrols
                .push(Patrol { path: vec![Cell::at(travel, 0)], ..Patrol::still(tiles, phase) });
        })?;
        self.layer = self.level().patrols.len();
        self.selection = None;
        Ok(())
    }

    /// Returns the patrol being edited, or `None` on the layer of fixed bricks.
    pub fn patrol(&self) -> Option<&Patrol> {
        self.level().patrols.get(self.layer.checked_sub(1)?)
    }

    pub fn delete_patrol(&mut self) -> Result<(), EditError> {
        let patrol =
            self.layer.checked_sub(1).ok_or(tr("Choose a group of moving bricks first."))?;
        self.edit(|level| {
            level.patrols.remove(patrol);
        })
    }

    pub fn remove_guardian(&mut self) -> Result<(), EditError> {
        self.edit(remove_guardian)
    }

    /// Gives the guardian or the goal another phase, which starts as a copy of the last.
    pub fn add_phase(&mut self) -> Result<(), EditError> {
        let mut level = Level::clone(self.level());
        let phase_count = level.phases().len();
        if phase_count == 1 {
            assign_cores_to_first_phase(&mut level);
        }
        let last_phase = phase_count as u8;
        let new_phase = last_phase + 1;
        copy_phase(&mut level.patrols, last_phase, new_phase, |patrol| &mut patrol.phase);
        copy_phase(&mut level.spawners, last_phase, new_phase, |spawner| &mut spawner.phase);
        copy_phase(&mut level.attacks, last_phase, new_phase, |attack| &mut attack.phase);
        // Each `extend_from_within` repeats the list's last entry.
        if let Some(guardian) = &mut level.guardian {
            if guardian.armour.len() == phase_count {
                guardian.armour.extend_from_within(phase_count - 1..);
            }
            if guardian.tempo.len() == phase_count {
                guardian.tempo.extend_from_within(phase_count - 1..);
            }
        }
        for part in level.parts.iter_mut().filter(|part| part.phases.contains(&last_phase)) {
            part.phases.push(new_phase);
        }
        if let Some(phases) = level.phases_mut() {
            phases.extend_from_within(phase_count - 1..);
        }
        self.edit(|edited| *edited = level)
    }

    /// Removes the last phase, with all that belongs to it.
    pub fn remove_phase(&mut self) -> Result<(), EditError> {
        self.edit(|level| {
            let phases_left = level.phases().len().saturating_sub(1).max(1);
            let stays =
                |phase: Option<u8>| phase.is_none_or(|phase| usize::from(phase) <= phases_left);
            level.patrols.retain(|patrol| stays(patrol.phase));
            level.spawners.retain(|spawner| stays(spawner.phase));
            level.attacks.retain(|attack| stays(attack.phase));
            if let Some(guardian) = &mut level.guardian {
                guardian.armour.truncate(phases_left);
                guardian.tempo.truncate(phases_left);
            }
            level.limit_parts_to_phases(phases_left as u8);
            if let Some(phases) = level.phases_mut() {
                phases.truncate(phases_left);
            }
        })
    }

    /// Sets a spawner's rectangle to the selection, or to the cursor's cell. An `index` one past
    /// the last spawner adds a new one.
    pub fn place_spawner(&mut self, index: usize) -> Result<(), EditError> {
        let Area { first, last } = self.target_area();
        self.edit(|level| {
            level.spawners.resize(level.spawners.len().max(index + 1), Spawner::DEFAULT);
            let spawner = &mut level.spawners[index];
            spawner.at = first;
            spawner.size = last - first + Cell::at(1, 1);
        })
    }

    pub fn levels(&self) -> impl ExactSizeIterator<Item = &Arc<Level>> {
        self.document.entries.iter().map(|entry| &entry.level)
    }
}

/// Removes the guardian's body and attacks, and every patrol and spawner that is assigned to a
/// phase.
pub(super) fn remove_guardian(level: &mut Level) {
    let is_core = |tile: &Tile| tile.brick == Some(Brick::Core);
    level.tiles.retain(|_, tile| !is_core(tile));
    level.patrols.retain(|patrol| patrol.phase.is_none() && !patrol.tiles.values().any(is_core));
    level.spawners.retain(|spawner| spawner.phase.is_none());
    level.parts.clear();
    level.attacks.clear();
}

/// Changes the size of the cells. Bricks and spawners shift sideways, so that each stays the same
/// number of cells from the field's centre line.
fn change_scale(level: &mut Level, scale: CellScale) {
    let shift = Cell::at((scale.columns() - level.scale.columns()) / 2, 0);
    level.scale = scale;
    for layer in 0..=level.patrols.len() {
        let tiles = layer_mut(level, layer);
        *tiles = tiles.iter().map(|(&cell, &tile)| (cell + shift, tile)).collect();
    }
    for spawner in &mut level.spawners {
        spawner.at = spawner.at + shift;
    }
}

/// Appends a copy of each item in phase `old`, assigned to phase `new`.
fn copy_phase<T: Clone>(
    items: &mut Vec<T>,
    old: u8,
    new: u8,
    phase: fn(&mut T) -> &mut Option<u8>,
) {
    for mut copy in items.clone() {
        if *phase(&mut copy) == Some(old) {
            *phase(&mut copy) = Some(new);
            items.push(copy);
        }
    }
}

/// Assigns the cores of a one-phase guardian to phase 1, so that the next phase can have its own
/// arrangement of cores.
fn assign_cores_to_first_phase(level: &mut Level) {
    let is_core = |tile: &Tile| tile.brick == Some(Brick::Core);
    let tiles: Tiles = level.tiles.extract_if(.., |_, tile| is_core(tile)).collect();
    if !tiles.is_empty() {
        level.patrols.push(Patrol::still(tiles, None));
    }
    for patrol in level.patrols.iter_mut().filter(|patrol| patrol.tiles.values().any(is_core)) {
        patrol.phase = Some(1);
    }
}

pub(super) fn new_guardian() -> Guardian {
    Guardian {
        name: "Guardian".into(),
        phases: vec![DEFAULT_COUNT_PER_PHASE],
        ..Guardian::default()
    }
}

pub fn new_goal(counts: GoalKind) -> Goal {
    Goal { counts, phases: vec![DEFAULT_COUNT_PER_PHASE], crowd: None }
}

/// Adds a guardian when the first core is drawn, and removes it when the last core is erased. If
/// the level then has no phases, clears every assignment to a phase.
pub(super) fn sync_guardian_with_cores(level: &mut Level) {
    if level.bricks().any(|brick| brick == Brick::Core) {
        level.guardian.get_or_insert_with(new_guardian);
    } else if level.parts.is_empty() {
        level.guardian = None;
    }
    if level.phases().is_empty() {
        for patrol in &mut level.patrols {
            patrol.phase = None;
        }
        for spawner in &mut level.spawners {
            spawner.phase = None;
        }
        for attack in &mut level.attacks {
            attack.phase = None;
        }
    }
}

pub(super) fn check_limits(level: &Level) -> Result<(), EditError> {
    let corners = level.patrols.iter().map(|patrol| patrol.path.len()).max().unwrap_or(0);
    let counts = [
        (level.phases().len(), MAX_PHASES, tr("phases")),
        (level.patrols.len(), MAX_PATROLS, tr("groups of moving bricks")),
        (corners, Patrol::MAX_CORNERS, tr("corners in one path")),
        (level.spawners.len(), Spawner::MAX, tr("enemies and spawners")),
        (level.attacks.len(), Attack::MAX, tr("attacks")),
    ];
    for (count, limit, item_name) in counts {
        if count > limit {
            return Err(tr!("A level can have at most {1} {0}.", item_name, limit));
        }
    }
    Ok(())
}
