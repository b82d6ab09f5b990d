//! Editing a set of levels, with undo. It knows nothing of the window.
//!
//! Every change goes through [`Editor::edit`], which refuses one that would make
//! a level that cannot be read back. So whatever is on screen can be saved. A change that
//! would lose more than it shows is held back until the author confirms it.

mod files;
mod loss;
mod parts;
mod proof;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;

pub use files::SaveRefusal;
pub use loss::Loss;
pub use parts::{GRIDS, new_goal};
pub use proof::{Proof, prove};
pub use tools::{Area, Brush, Tool};

use crate::file::Fault;
use crate::language::tr;
use crate::level::{Brick, Cell, Colour, Level, LevelSet, Tiles};

const UNDO_DEPTH: usize = 500;

/// Why a change was not made, in words for its author.
pub type Refusal = String;

/// All that undo restores. Levels are shared between copies, which keeps them cheap.
#[derive(Clone, Debug, PartialEq)]
struct Document {
    title: String,
    pages: Vec<Page>,
    current: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Page {
    level: Arc<Level>,
    /// Which level of the opened file this was, for keeping its comments.
    origin: Option<usize>,
}

pub struct Editor {
    document: Document,
    undone: Vec<Document>,
    done: Vec<Document>,
    /// The document as it is on disk, or as it was opened. `None` for recovered work.
    saved: Option<Document>,
    home: files::Home,
    /// Goes up with every change to the set, so that others can tell when to look again.
    revision: u64,
    /// The document as it would be after a change that has yet to be confirmed.
    held_back: Option<(Loss, Document)>,
    /// Where the opened file was probably not read as its author meant.
    misreadings: Vec<Fault>,

    /// 0 for the fixed bricks, or a patrol's number.
    layer: usize,
    pub tool: Tool,
    pub brush: Brush,
    /// Whatever is drawn is drawn on the other side too.
    pub mirror: bool,
    pub cursor: Cell,
    pub selection: Option<Area>,
    stroke: Option<tools::Stroke>,
    clipboard: Tiles,
}

impl Editor {
    fn new(set: LevelSet, home: files::Home) -> Editor {
        let pages = set
            .levels
            .into_iter()
            .zip(0..)
            .map(|(level, index)| Page { level: level.into(), origin: Some(index) });
        let document = Document { title: set.title, pages: pages.collect(), current: 0 };
        Editor {
            saved: Some(document.clone()),
            document,
            undone: Vec::new(),
            done: Vec::new(),
            home,
            revision: 0,
            held_back: None,
            misreadings: Vec::new(),
            layer: 0,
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
        &self.document.pages[self.document.current].level
    }

    /// The index of the level being edited, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.document.current, self.document.pages.len())
    }

    pub fn layer(&self) -> usize {
        self.layer
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| {
            (&saved.title, &saved.pages) != (&self.document.title, &self.document.pages)
        })
    }

    /// Changes the level being edited, as one step of undo.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), Refusal> {
        let mut level = Level::clone(self.level());
        change(&mut level);
        for layer in 0..=level.patrols.len() {
            layer_mut(&mut level, layer).retain(|_, tile| *tile != Default::default());
        }
        parts::suit_guardian_to_cores(&mut level);
        parts::check_counts(&level)?;
        if level.layers().flat_map(Tiles::keys).any(|&cell| !level.scale.holds(cell)) {
            return Err(tr("Some bricks would fall outside the grid.").into());
        }
        level.validate().map_err(|flaw| tr!("Not possible: {0}.", flaw.cause))?;
        self.change(|document| document.pages[document.current].level = level.into());
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let mut changed = self.document.clone();
        change(&mut changed);
        self.held_back = None;
        match Loss::between(&self.document, &changed) {
            Some(loss) => self.held_back = Some((loss, changed)),
            None => self.commit(changed),
        }
    }

    /// What the last change would lose, if it has been held back for that.
    pub fn pending_loss(&self) -> Option<Loss> {
        self.held_back.as_ref().map(|&(loss, _)| loss)
    }

    /// Makes the change that was held back, or forgets it.
    pub fn resolve_loss(&mut self, is_confirmed: bool) {
        if let Some((_, changed)) = self.held_back.take().filter(|_| is_confirmed) {
            self.commit(changed);
        }
    }

    fn commit(&mut self, changed: Document) {
        if self.document != changed {
            self.done.drain(..(self.done.len() + 1).saturating_sub(UNDO_DEPTH));
            self.done.push(std::mem::replace(&mut self.document, changed));
            self.undone.clear();
            self.revision += 1;
            self.settle();
        }
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.done.pop() {
            self.undone.push(std::mem::replace(&mut self.document, earlier));
            self.revision += 1;
            self.settle();
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.done.push(std::mem::replace(&mut self.document, later));
            self.revision += 1;
            self.settle();
        }
    }

    /// Turns to the level `by` places on.
    pub fn turn(&mut self, by: isize) {
        self.document.current =
            self.document.current.saturating_add_signed(by).min(self.document.pages.len() - 1);
        (self.layer, self.selection) = (0, None);
        self.settle();
    }

    /// Turns to the next layer, or the one before, going round.
    pub fn cycle_layer(&mut self, by: i32) {
        self.layer =
            (self.layer as i32 + by).rem_euclid(self.level().patrols.len() as i32 + 1) as usize;
    }

    /// Keeps the tools within the level as it now is.
    fn settle(&mut self) {
        let scale = self.level().scale;
        self.stroke = None;
        self.layer = self.layer.min(self.level().patrols.len());
        self.selection =
            self.selection.filter(|area| scale.holds(area.first) && scale.holds(area.last));
        self.point_at(self.cursor);
    }
}

fn layer_mut(level: &mut Level, layer: usize) -> &mut Tiles {
    match layer.checked_sub(1) {
        Some(patrol) => &mut level.patrols[patrol].tiles,
        None => &mut level.tiles,
    }
}
