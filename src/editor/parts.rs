//! Changes to what a set is made of: its levels, their patrols, spawners and phases.

use std::sync::Arc;

use super::{Area, Editor, Page, Refusal, layer_mut};
use crate::language::tr;
use crate::level::{
    Attack, Brick, Cell, Count, Goal, Guardian, Level, MAX_LEVELS, MAX_PATROLS, MAX_PHASES, Patrol,
    Scale, Spawner, Tile, Tiles, bounds,
};

/// The cell sizes on offer. A file may have others.
pub const GRIDS: [(i32, i32); 6] = [(40, 20), (28, 14), (20, 20), (20, 10), (14, 14), (8, 8)];
/// What the one phase of a new guardian or goal takes.
const FIRST_PHASE: u16 = 10;
/// How far a new patrol goes, in cells, if there is room.
const FIRST_TRAVEL: i16 = 3;

impl Editor {
    pub fn rename_set(&mut self, title: String) {
        self.change(|document| document.title = title);
    }

    /// Adds a level after this one: a copy of it, or an empty one by the same author.
    pub fn add_level(&mut self, copy: bool) -> Result<(), Refusal> {
        if self.document.pages.len() >= MAX_LEVELS {
            return Err(tr!("A set has at most {0} levels.", MAX_LEVELS));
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
            document.pages.insert(document.current, Page { level, origin: None });
        });
        Ok(())
    }

    pub fn delete_level(&mut self) -> Result<(), Refusal> {
        if self.document.pages.len() == 1 {
            return Err(tr("A set needs at least one level.").into());
        }
        self.change(|document| {
            document.pages.remove(document.current);
            document.current = document.current.min(document.pages.len() - 1);
        });
        Ok(())
    }

    /// Moves this level `by` places in the set.
    pub fn move_level(&mut self, by: isize) {
        self.change(|document| {
            let page = document.pages.remove(document.current);
            document.current = document.current.saturating_add_signed(by).min(document.pages.len());
            document.pages.insert(document.current, page);
        });
    }

    pub fn set_grid(&mut self, (width, height): (i32, i32)) -> Result<(), Refusal> {
        self.edit(|level| level.scale = Scale::for_cell(width, height))
    }

    /// Makes a patrol of the selected bricks, or an empty one, and turns to it.
    pub fn add_patrol(&mut self) -> Result<(), Refusal> {
        let (selection, layer) = (self.selection, self.layer);
        self.edit(|level| {
            let tiles =
                selection.map(|area| area.lift(layer_mut(level, layer))).unwrap_or_default();
            let across = bounds(&tiles).map_or(0, |(first, last)| {
                let room = level.scale.columns() - 1 - last.column;
                if room >= first.column {
                    room.min(FIRST_TRAVEL)
                } else {
                    -first.column.min(FIRST_TRAVEL)
                }
            });
            let phase = layer.checked_sub(1).and_then(|patrol| level.patrols[patrol].phase);
            level
                .patrols
                .push(Patrol { path: vec![Cell::at(across, 0)], ..Patrol::still(tiles, phase) });
        })?;
        (self.layer, self.selection) = (self.level().patrols.len(), None);
        Ok(())
    }

    /// The patrol being edited, if a patrol is.
    pub fn patrol(&self) -> Option<&Patrol> {
        self.level().patrols.get(self.layer.checked_sub(1)?)
    }

    pub fn delete_patrol(&mut self) -> Result<(), Refusal> {
        let patrol = self.layer.checked_sub(1).ok_or(tr("Turn to a patrol first."))?;
        self.edit(|level| _ = level.patrols.remove(patrol))
    }

    /// Gives the guardian or the goal another phase, which starts as a copy of the last.
    pub fn add_phase(&mut self) -> Result<(), Refusal> {
        let mut level = Level::clone(self.level());
        let last = level.phases().len();
        if last == 1 {
            make_figure(&mut level);
        }
        let (old, new) = (Some(last as u8), Some(last as u8 + 1));
        copy_phase(&mut level.patrols, old, new, |patrol| &mut patrol.phase);
        copy_phase(&mut level.spawners, old, new, |spawner| &mut spawner.phase);
        copy_phase(&mut level.attacks, old, new, |attack| &mut attack.phase);
        if let Some(guardian) =
            level.guardian.as_mut().filter(|guardian| guardian.armour.len() == last)
        {
            guardian.armour.extend_from_within(last - 1..);
        }
        level.phases_mut().into_iter().for_each(|phases| phases.extend_from_within(last - 1..));
        self.edit(|edited| *edited = level)
    }

    /// Removes the last phase, with all that belongs to it.
    pub fn remove_phase(&mut self) -> Result<(), Refusal> {
        self.edit(|level| {
            let left = level.phases().len().saturating_sub(1).max(1);
            let stays = |phase: Option<u8>| phase.is_none_or(|phase| usize::from(phase) <= left);
            level.patrols.retain(|patrol| stays(patrol.phase));
            level.spawners.retain(|spawner| stays(spawner.phase));
            level.attacks.retain(|attack| stays(attack.phase));
            level.guardian.iter_mut().for_each(|guardian| guardian.armour.truncate(left));
            level.phases_mut().into_iter().for_each(|phases| phases.truncate(left));
        })
    }

    /// Puts a spawner's box on the selection, or on the cursor. One past the last is a new spawner.
    pub fn place_spawner(&mut self, index: usize) -> Result<(), Refusal> {
        let Area { first, last } = self.target();
        self.edit(|level| {
            level.spawners.resize(level.spawners.len().max(index + 1), Spawner::USUAL);
            (level.spawners[index].at, level.spawners[index].size) =
                (first, last - first + Cell::at(1, 1));
        })
    }

    pub fn levels(&self) -> impl ExactSizeIterator<Item = &Arc<Level>> {
        self.document.pages.iter().map(|page| &page.level)
    }
}

fn copy_phase<T: Clone>(
    all: &mut Vec<T>,
    old: Option<u8>,
    new: Option<u8>,
    phase: fn(&mut T) -> &mut Option<u8>,
) {
    let mut copies = all.clone();
    copies.retain_mut(|copy| std::mem::replace(phase(copy), new) == old);
    all.extend(copies);
}

/// Ties the cores of a guardian with one phase to that phase, so that the next can have a figure of its own.
fn make_figure(level: &mut Level) {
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
    Guardian { name: "Guardian".into(), phases: vec![FIRST_PHASE], ..Guardian::default() }
}

pub fn new_goal(counts: Count) -> Goal {
    Goal { counts, phases: vec![FIRST_PHASE], crowd: None }
}

/// The first core drawn brings a guardian, and the last one erased takes it away.
pub(super) fn suit_guardian_to_cores(level: &mut Level) {
    if level.bricks().any(|brick| brick == Brick::Core) {
        level.guardian.get_or_insert_with(new_guardian);
    } else {
        level.guardian = None;
    }
    if level.phases().is_empty() {
        level.patrols.iter_mut().for_each(|patrol| patrol.phase = None);
        level.spawners.iter_mut().for_each(|spawner| spawner.phase = None);
        level.attacks.iter_mut().for_each(|attack| attack.phase = None);
    }
}

pub(super) fn check_counts(level: &Level) -> Result<(), Refusal> {
    let corners = level.patrols.iter().map(|patrol| patrol.path.len()).max().unwrap_or(0);
    let counts = [
        (level.phases().len(), MAX_PHASES, tr("phases")),
        (level.patrols.len(), MAX_PATROLS, tr("patrols")),
        (corners, Patrol::MAX_CORNERS, tr("corners to a patrol")),
        (level.spawners.len(), Spawner::MAX, tr("spawners")),
        (level.attacks.len(), Attack::MAX, tr("attacks")),
    ];
    let excess = counts.into_iter().find(|(count, most, _)| count > most);
    excess.map_or(Ok(()), |(_, most, things)| {
        Err(tr!("The most {0} that a level can have is {1}.", things, most))
    })
}
