//! Changes to what a set is made of: its levels, their patrols and their guardians.

use super::{Editor, Page, Refusal, layer_mut};
use crate::level::{Brick, Cell, Guardian, Level, MAX_LEVELS, MAX_PATROLS, Patrol, Scale, bounds};

/// The cell sizes on offer. A file may have others.
pub const GRIDS: [(i32, i32); 6] = [(40, 20), (28, 14), (20, 20), (20, 10), (14, 14), (8, 8)];
const PHASE_HITS: u16 = 10;
/// How far a new patrol goes, in cells, if there is room.
const FIRST_TRAVEL: i16 = 3;

impl Editor {
    pub fn rename_set(&mut self, title: String) {
        self.change(|document| document.title = title);
    }

    /// Adds a level after this one: a copy of it, or an empty one by the same author.
    pub fn add_level(&mut self, copy: bool) -> Result<(), Refusal> {
        if self.document.pages.len() >= MAX_LEVELS {
            return Err(format!("A set has at most {MAX_LEVELS} levels."));
        }
        let empty = Level {
            author: self.level().author.clone(),
            palette: self.level().palette,
            ..Level::default()
        };
        let level = if copy { self.level().clone() } else { empty.into() };
        self.change(|document| {
            document.current += 1;
            document.pages.insert(document.current, Page { level, origin: None });
        });
        Ok(())
    }

    pub fn delete_level(&mut self) -> Result<(), Refusal> {
        if self.document.pages.len() == 1 {
            return Err("A set needs at least one level.".into());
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
        if self.level().patrols.len() >= MAX_PATROLS {
            return Err(format!("A level has at most {MAX_PATROLS} patrols."));
        }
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
            level.patrols.push(Patrol {
                tiles,
                travel: Cell::at(across, 0),
                speed: Patrol::DEFAULT_SPEED,
                phase,
            });
        })?;
        (self.layer, self.selection) = (self.level().patrols.len(), None);
        Ok(())
    }

    /// The patrol being edited, if a patrol is.
    pub fn patrol(&self) -> Option<&Patrol> {
        self.level().patrols.get(self.layer.checked_sub(1)?)
    }

    fn patrol_index(&self) -> Result<usize, Refusal> {
        Ok(self.layer.checked_sub(1).ok_or("Turn to a patrol first.")?)
    }

    pub fn edit_patrol(&mut self, change: impl FnOnce(&mut Patrol)) -> Result<(), Refusal> {
        let patrol = self.patrol_index()?;
        self.edit(|level| change(&mut level.patrols[patrol]))
    }

    pub fn delete_patrol(&mut self) -> Result<(), Refusal> {
        let patrol = self.patrol_index()?;
        self.edit(|level| _ = level.patrols.remove(patrol))
    }

    /// Gives the guardian another phase, whose figure starts as a copy of the last one's.
    pub fn add_phase(&mut self) -> Result<(), Refusal> {
        let last = self.level().guardian.as_ref().map_or(0, |guardian| guardian.phases.len());
        let figure = self.level().patrols.iter().filter(|patrol| patrol.phase == Some(last as u8));
        let copies: Vec<Patrol> =
            figure.map(|patrol| Patrol { phase: Some(last as u8 + 1), ..patrol.clone() }).collect();
        if last == Guardian::MAX_PHASES || self.level().patrols.len() + copies.len() > MAX_PATROLS {
            return Err(format!(
                "A level has at most {} phases and {MAX_PATROLS} patrols.",
                Guardian::MAX_PHASES
            ));
        }
        self.edit(|level| {
            level.guardian.iter_mut().for_each(|guardian| guardian.phases.push(PHASE_HITS));
            level.patrols.extend(copies);
        })
    }

    /// Removes the guardian's last phase, with its figure.
    pub fn remove_phase(&mut self) -> Result<(), Refusal> {
        self.edit(|level| {
            if let Some(guardian) =
                level.guardian.as_mut().filter(|guardian| guardian.phases.len() > 1)
            {
                level
                    .patrols
                    .retain(|patrol| patrol.phase.map(usize::from) != Some(guardian.phases.len()));
                guardian.phases.pop();
            }
        })
    }
}

/// The first core drawn brings a guardian, and the last one erased takes it away.
pub(super) fn suit_guardian_to_cores(level: &mut Level) {
    if level.bricks().any(|brick| brick == Brick::Core) {
        level
            .guardian
            .get_or_insert_with(|| Guardian { name: "Guardian".into(), phases: vec![PHASE_HITS] });
    } else {
        level.guardian = None;
        level.patrols.iter_mut().for_each(|patrol| patrol.phase = None);
    }
}
