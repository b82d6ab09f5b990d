//! The level editor's model, with undo. It does not depend on the window.
//!
//! Every change to a level goes through [`Editor::edit`], which refuses any change that would make
//! the level invalid. So the level on screen can always be saved. A change that would delete more
//! than the author can see stays pending until the author confirms it.

mod files;
mod loss;
mod proof;
mod stamps;
mod structure;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;

pub use files::SaveSetError;
pub use loss::DataLoss;
pub use proof::{Proof, prove};
pub use stamps::GUARDIAN_TEMPLATES;
pub use structure::{CELL_SIZE_CHOICES, new_goal};
pub use tools::{Area, Brush, Tool};

use crate::file::Diagnostic;
use crate::language::tr;
use crate::level::{Brick, Cell, Colour, Level, LevelSet, Tiles};

const MAX_UNDO_STEPS: usize = 500;

/// A translated message that tells the author why a change was refused.
pub type EditError = String;

/// The state that undo restores. Copies share their levels through `Arc`, so copying is cheap.
#[derive(Clone, Debug, PartialEq)]
struct Document {
    title: String,
    entries: Vec<LevelEntry>,
    /// The index of the level being edited.
    current: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct LevelEntry {
    level: Arc<Level>,
    /// The level's index in the opened file, which is used to keep its comments.
    origin: Option<usize>,
}

pub struct Editor {
    document: Document,
    redo_stack: Vec<Document>,
    undo_stack: Vec<Document>,
    /// The document as it is on disk, or as it was opened. `None` for recovered work.
    saved: Option<Document>,
    source: files::SourceFile,
    /// Increases with every change to the set, so that callers know when to refresh.
    revision: u64,
    /// The document as it would be after a change that has yet to be confirmed.
    pending_change: Option<(DataLoss, Document)>,
    /// Warnings from opening the file, about parts that may not mean what their author intended.
    load_warnings: Vec<Diagnostic>,

    /// The layer being edited: 0 for the fixed bricks, or a patrol's number counted from 1.
    layer: usize,
    /// The phase that is shown, counted from 1.
    phase: u8,
    pub tool: Tool,
    pub brush: Brush,
    /// Whether drawing is mirrored onto the other half of the level.
    pub mirror: bool,
    pub cursor: Cell,
    pub selection: Option<Area>,
    stroke: Option<tools::Stroke>,
    clipboard: Tiles,
}

impl Editor {
    fn new(set: LevelSet, source: files::SourceFile) -> Editor {
        let entries = set
            .levels
            .into_iter()
            .zip(0..)
            .map(|(level, index)| LevelEntry { level: level.into(), origin: Some(index) });
        let document = Document { title: set.title, entries: entries.collect(), current: 0 };
        Editor {
            saved: Some(document.clone()),
            document,
            redo_stack: Vec::new(),
            undo_stack: Vec::new(),
            source,
            revision: 0,
            pending_change: None,
            load_warnings: Vec::new(),
            layer: 0,
            phase: 1,
            tool: Tool::Paint,
            brush: Brush::Brick(Brick::Plain(Colour::Red)),
            mirror: false,
            cursor: Cell::at(3, 4),
            selection: None,
            stroke: None,
            clipboard: Tiles::new(),
        }
    }

    pub fn title(&self) -> &str {
        &self.document.title
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.document.entries[self.document.current].level
    }

    /// Returns the index of the level being edited, and the number of levels.
    pub fn level_position(&self) -> (usize, usize) {
        (self.document.current, self.document.entries.len())
    }

    pub fn layer(&self) -> usize {
        self.layer
    }

    /// Returns the phase that is shown. While a patrol is edited, this is its phase, if it has one.
    pub fn phase(&self) -> u8 {
        self.patrol().and_then(|patrol| patrol.phase).unwrap_or(self.phase)
    }

    /// Returns whether something that belongs to `phase` is shown. `None` means every phase.
    pub fn shows_phase(&self, phase: Option<u8>) -> bool {
        phase.is_none_or(|phase| phase == self.phase())
    }

    /// Shows a phase. If the layer being edited belongs to a different phase, switches to the layer
    /// of fixed bricks.
    pub fn show_phase(&mut self, phase: u8) {
        let layer_phase = self.patrol().and_then(|patrol| patrol.phase);
        if layer_phase.is_some_and(|layer_phase| layer_phase != phase) {
            self.layer = 0;
        }
        self.phase = phase;
    }

    /// Returns a copy of the set, including any unsaved changes.
    pub fn to_set(&self) -> LevelSet {
        LevelSet {
            title: self.title().into(),
            levels: self.levels().map(|level| Level::clone(level)).collect(),
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| {
            saved.title != self.document.title || saved.entries != self.document.entries
        })
    }

    /// Changes the level being edited, as one step of undo.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), EditError> {
        let mut level = Level::clone(self.level());
        change(&mut level);
        self.replace_level(level)
    }

    /// Makes an edited copy the current level, unless it is invalid.
    fn replace_level(&mut self, mut level: Level) -> Result<(), EditError> {
        // Remove the tiles that have become empty.
        for layer in 0..=level.patrols.len() {
            layer_mut(&mut level, layer).retain(|_, tile| *tile != Default::default());
        }
        structure::sync_guardian_with_cores(&mut level);
        structure::check_limits(&level)?;
        if level.layers().flat_map(Tiles::keys).any(|&cell| !level.scale.contains(cell)) {
            return Err(tr("Some bricks would fall outside the grid.").into());
        }
        level.validate().map_err(|error| tr!("Not possible: {0}.", error.cause))?;
        self.change(|document| document.entries[document.current].level = level.into());
        Ok(())
    }

    /// Applies a change to the document, or keeps it pending if the author must confirm it.
    fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let mut changed = self.document.clone();
        change(&mut changed);
        self.pending_change = None;
        match DataLoss::between(&self.document, &changed) {
            Some(loss) => self.pending_change = Some((loss, changed)),
            None => self.commit(changed),
        }
    }

    /// Returns what the pending change would delete, if a change is waiting for confirmation.
    pub fn pending_data_loss(&self) -> Option<DataLoss> {
        self.pending_change.as_ref().map(|&(loss, _)| loss)
    }

    /// Applies the pending change if it is confirmed, and otherwise discards it.
    pub fn resolve_data_loss(&mut self, is_confirmed: bool) {
        if let Some((_, changed)) = self.pending_change.take()
            && is_confirmed
        {
            self.commit(changed);
        }
    }

    /// Makes `changed` the current document, and records an undo step if anything differs.
    fn commit(&mut self, changed: Document) {
        if self.document != changed {
            let excess_steps = (self.undo_stack.len() + 1).saturating_sub(MAX_UNDO_STEPS);
            self.undo_stack.drain(..excess_steps);
            let previous = std::mem::replace(&mut self.document, changed);
            self.undo_stack.push(previous);
            self.redo_stack.clear();
            self.revision += 1;
            self.clamp_tools_to_level();
        }
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo_stack.pop() {
            let undone = std::mem::replace(&mut self.document, earlier);
            self.redo_stack.push(undone);
            self.revision += 1;
            self.clamp_tools_to_level();
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo_stack.pop() {
            let previous = std::mem::replace(&mut self.document, later);
            self.undo_stack.push(previous);
            self.revision += 1;
            self.clamp_tools_to_level();
        }
    }

    /// Switches to the level that is `offset` positions from the current one, stopping at either
    /// end.
    pub fn switch_level(&mut self, offset: isize) {
        self.document.current = self
            .document
            .current
            .saturating_add_signed(offset)
            .min(self.document.entries.len() - 1);
        self.layer = 0;
        self.selection = None;
        self.clamp_tools_to_level();
    }

    /// Switches to the layer that is `offset` positions from the current one, wrapping around.
    pub fn cycle_layer(&mut self, offset: i32) {
        let layer_count = self.level().patrols.len() as i32 + 1;
        self.layer = (self.layer as i32 + offset).rem_euclid(layer_count) as usize;
    }

    /// Cancels any stroke, and keeps the layer, selection and cursor valid for the current level.
    fn clamp_tools_to_level(&mut self) {
        let scale = self.level().scale;
        self.stroke = None;
        self.phase = self.phase.min(self.level().phases().len().max(1) as u8);
        self.layer = self.layer.min(self.level().patrols.len());
        self.selection =
            self.selection.filter(|area| scale.contains(area.first) && scale.contains(area.last));
        self.move_cursor_to(self.cursor);
    }
}

fn layer_mut(level: &mut Level, layer: usize) -> &mut Tiles {
    match layer.checked_sub(1) {
        Some(patrol) => &mut level.patrols[patrol].tiles,
        None => &mut level.tiles,
    }
}
