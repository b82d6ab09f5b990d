//! The drawing tools, the selection and the clipboard.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::stamps::{GUARDIAN_TEMPLATES, add_enemies, add_guardian};
use super::{EditError, Editor, layer_mut};
use crate::language::tr;
use crate::level::{
    Bonus, Brick, Cell, Level, Patrol, Species, Tile, Tiles, bounds, cells_between,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    /// Sets the brush to the brick or bonus under the cursor. The screen calls it Sample.
    Eyedropper,
    Line,
    Box,
    Fill,
    Select,
    /// Draws a new path for a patrol, or extends the path from its end.
    Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Brick(Brick),
    Bonus(Bonus),
    /// Places one enemy. With the Box tool, places an area that spawns enemies repeatedly.
    Enemy(Species),
    /// Adds a copy of the built-in guardian at this index.
    Guardian(usize),
}

/// A rectangle of cells that includes both corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

/// A tool in use, from the press to the release.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    tool: Tool,
    from: Cell,
    /// Every cell that the cursor has crossed.
    trail: BTreeSet<Cell>,
    /// The selection that the stroke is dragging, if the stroke began inside one.
    dragged_selection: Option<Area>,
}

impl Tool {
    /// Returns whether the tool needs a start and an end, and so two presses on the keyboard.
    pub fn has_two_ends(self) -> bool {
        matches!(self, Tool::Line | Tool::Box | Tool::Select | Tool::Path)
    }
}

impl Area {
    fn between(a: Cell, b: Cell) -> Area {
        Area {
            first: Cell::at(a.column.min(b.column), a.row.min(b.row)),
            last: Cell::at(a.column.max(b.column), a.row.max(b.row)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&cell.column)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        cells_between(self.first, self.last)
    }

    /// Removes the tiles in this area from `tiles`, and returns them.
    pub(super) fn take_from(self, tiles: &mut Tiles) -> Tiles {
        self.cells().filter_map(|cell| tiles.remove_entry(&cell)).collect()
    }
}

fn cells_on_line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let offset = to - from;
    let steps = offset.column.abs().max(offset.row.abs()).max(1);
    let interpolate = move |distance: i16, step: i16| {
        (f32::from(distance) * f32::from(step) / f32::from(steps)).round() as i16
    };
    (0..=steps).map(move |step| {
        from + Cell::at(interpolate(offset.column, step), interpolate(offset.row, step))
    })
}

/// Applies a drag of the Path tool from `from` to `to`. If the drag starts inside the patrol's
/// outline at the end of its path, and outside the outline at its start, a corner is added to the
/// path. Any other drag replaces the path.
fn draw_path_segment(Patrol { tiles, path, .. }: &mut Patrol, from: Cell, to: Cell) {
    let starts_in_outline_at = |corner: Cell| {
        bounds(tiles).is_some_and(|(first, last)| Area { first, last }.contains(from - corner))
    };
    let starts_at_path_start = starts_in_outline_at(Cell::default());
    let end_to_extend =
        path.last().copied().filter(|&end| starts_in_outline_at(end) && !starts_at_path_start);
    match end_to_extend {
        Some(_) if to == from => {}
        Some(end) => path.push(end + to - from),
        None => *path = vec![to - from],
    }
}

impl Editor {
    /// Moves the cursor, and with it the end of any stroke.
    pub fn move_cursor_to(&mut self, cell: Cell) {
        let last = self.level().scale.last_cell();
        let cell = Cell::at(cell.column.clamp(0, last.column), cell.row.clamp(0, last.row));
        if let Some(stroke) = &mut self.stroke {
            stroke.trail.extend(cells_on_line(self.cursor, cell));
        }
        self.cursor = cell;
    }

    pub fn begin_stroke(&mut self, tool: Tool) {
        let dragged_selection =
            self.selection.filter(|area| tool == Tool::Select && area.contains(self.cursor));
        self.stroke = Some(Stroke {
            tool,
            from: self.cursor,
            trail: [self.cursor].into(),
            dragged_selection,
        });
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Cancels the stroke, or if there is none, the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.stroke.take().is_some() || self.selection.take().is_some()
    }

    pub fn end_stroke(&mut self) -> Result<(), EditError> {
        let level = self.preview().into_owned();
        let selection = self.preview_selection();
        match self.stroke.take().map(|stroke| stroke.tool) {
            Some(Tool::Eyedropper) => self.sample_under_cursor(),
            Some(Tool::Path) if self.layer == 0 => {
                return Err(tr(
                    "A path is for moving bricks. Select some bricks, and choose Make it move.",
                )
                .into());
            }
            Some(_) => self.edit(|edited| *edited = level)?,
            None => {}
        }
        self.selection = selection;
        Ok(())
    }

    /// Returns the level as it would be if the stroke ended now.
    pub fn preview(&self) -> Cow<'_, Level> {
        let Some(stroke) = &self.stroke else { return Cow::Borrowed(self.level()) };
        let mut level = Level::clone(self.level());
        let cells: Vec<Cell> = match stroke.tool {
            Tool::Paint | Tool::Erase => stroke.trail.iter().copied().collect(),
            Tool::Line => cells_on_line(stroke.from, self.cursor).collect(),
            Tool::Box => Area::between(stroke.from, self.cursor).cells().collect(),
            Tool::Fill => self.fill_region(),
            Tool::Eyedropper | Tool::Select | Tool::Path => Vec::new(),
        };
        match (self.brush, stroke.tool) {
            (Brush::Enemy(species), Tool::Box) => {
                add_enemies(&mut level, species, Area::between(stroke.from, self.cursor))
            }
            (Brush::Enemy(species), Tool::Paint) => {
                add_enemies(&mut level, species, Area::between(self.cursor, self.cursor))
            }
            (Brush::Guardian(index), Tool::Paint) => {
                add_guardian(&mut level, &GUARDIAN_TEMPLATES[index])
            }
            _ => {}
        }
        for cell in cells {
            if self.mirror {
                let mirrored_cell =
                    Cell { column: level.scale.last_cell().column - cell.column, ..cell };
                self.apply_brush(&mut level, mirrored_cell, stroke.tool, Brick::mirrored);
            }
            self.apply_brush(&mut level, cell, stroke.tool, |brick| brick);
        }
        if let Some(from) = stroke.dragged_selection
            && let Some(to) = self.preview_selection()
        {
            let tiles = layer_mut(&mut level, self.layer);
            let moved = from.take_from(tiles);
            tiles
                .extend(moved.into_iter().map(|(cell, tile)| (cell - from.first + to.first, tile)));
        }
        if stroke.tool == Tool::Path
            && let Some(patrol) = self.layer.checked_sub(1)
        {
            draw_path_segment(&mut level.patrols[patrol], stroke.from, self.cursor);
        }
        Cow::Owned(level)
    }

    /// Returns the selection as it would be if the stroke ended now.
    pub fn preview_selection(&self) -> Option<Area> {
        let Some(stroke) = self.stroke.as_ref().filter(|stroke| stroke.tool == Tool::Select) else {
            return self.selection;
        };
        let Some(Area { first, last }) = stroke.dragged_selection else {
            return Some(Area::between(stroke.from, self.cursor));
        };
        let room = self.level().scale.last_cell() - last;
        let offset = self.cursor - stroke.from;
        let offset = Cell::at(
            offset.column.clamp(-first.column, room.column),
            offset.row.clamp(-first.row, room.row),
        );
        Some(Area { first: first + offset, last: last + offset })
    }

    fn apply_brush(
        &self,
        level: &mut Level,
        cell: Cell,
        tool: Tool,
        transform: fn(Brick) -> Brick,
    ) {
        if tool == Tool::Erase {
            // A spawner that covers several cells is erased only with an enemy brush, so that
            // erasing bricks does not delete it by accident.
            let erases_areas = matches!(self.brush, Brush::Enemy(_));
            level.spawners.retain(|spawner| {
                let area = Area { first: spawner.at, last: spawner.last() };
                let is_touched = area.contains(cell) && self.shows_phase(spawner.phase);
                let is_erasable = erases_areas || area.first == area.last;
                !(is_touched && is_erasable)
            });
        }
        let tile = layer_mut(level, self.layer).entry(cell).or_default();
        match (tool, self.brush) {
            (Tool::Erase, Brush::Bonus(_)) => tile.bonus = None,
            (Tool::Erase, _) => *tile = Tile::default(),
            (_, Brush::Enemy(_) | Brush::Guardian(_)) => {}
            (_, Brush::Brick(brick)) => tile.brick = Some(transform(brick)),
            (_, Brush::Bonus(bonus)) => tile.bonus = Some(bonus),
        }
    }

    fn tiles(&self) -> &Tiles {
        self.level().layers().nth(self.layer).unwrap_or(&self.level().tiles)
    }

    /// Returns the cells that a flood fill from the cursor reaches. The fill spreads through cells
    /// with the same brick as the cursor's cell, or through empty cells if that cell is empty.
    fn fill_region(&self) -> Vec<Cell> {
        let brick_at = |cell| self.tiles().get(&cell).and_then(|tile| tile.brick);
        let mut found = BTreeSet::new();
        let mut frontier = vec![self.cursor];
        while let Some(cell) = frontier.pop() {
            let is_fillable =
                self.level().scale.contains(cell) && brick_at(cell) == brick_at(self.cursor);
            if is_fillable && !found.contains(&cell) {
                found.insert(cell);
                frontier.extend(cell.side_neighbours());
            }
        }
        found.into_iter().collect()
    }

    /// Sets the brush to the brick or bonus under the cursor, and switches to its layer.
    fn sample_under_cursor(&mut self) {
        // If several layers have a tile at the cursor, prefer the layer being edited.
        let layers = self.level().layers().enumerate();
        let tile_under_cursor = layers
            .filter_map(|(layer, tiles)| Some((layer, *tiles.get(&self.cursor)?)))
            .max_by_key(|&(layer, _)| layer == self.layer);
        if let Some((layer, tile)) = tile_under_cursor {
            let brick = tile.brick.map(Brush::Brick);
            let bonus = tile.bonus.map(Brush::Bonus);
            let wants_bonus = matches!(self.brush, Brush::Bonus(_));
            let picked = if wants_bonus { bonus.or(brick) } else { brick.or(bonus) };
            self.brush = picked.unwrap_or(self.brush);
            self.layer = layer;
            self.tool = Tool::Paint;
        }
    }

    /// Returns the selection, or the cursor's cell if nothing is selected.
    pub(super) fn target_area(&self) -> Area {
        self.selection.unwrap_or(Area { first: self.cursor, last: self.cursor })
    }

    pub fn select_all(&mut self) {
        self.selection = Some(Area::between(Cell::default(), self.level().scale.last_cell()));
        self.tool = Tool::Select;
    }

    /// Copies the selection, or the cursor's cell. Refuses an empty area, so that the clipboard
    /// keeps its contents.
    pub fn copy(&mut self) -> Result<(), EditError> {
        let area = self.target_area();
        let copied = area.take_from(&mut self.tiles().clone());
        if copied.is_empty() {
            return Err(tr("There is nothing to copy.").into());
        }
        self.clipboard = copied.into_iter().map(|(cell, tile)| (cell - area.first, tile)).collect();
        Ok(())
    }

    pub fn delete(&mut self) -> Result<(), EditError> {
        let area = self.target_area();
        let layer = self.layer;
        self.edit(|level| {
            area.take_from(layer_mut(level, layer));
        })
    }

    /// Pastes at the cursor, or as near as it fits, and selects the result so that it can be moved.
    pub fn paste(&mut self) -> Result<(), EditError> {
        let (first, last) = bounds(&self.clipboard).ok_or(tr("There is nothing to paste."))?;
        let size = last - first;
        let layer = self.layer;
        let room = self.level().scale.last_cell() - size;
        let corner = Cell::at(self.cursor.column.min(room.column), self.cursor.row.min(room.row));
        let pasted: Tiles =
            self.clipboard.iter().map(|(&cell, &tile)| (cell - first + corner, tile)).collect();
        self.edit(|level| layer_mut(level, layer).extend(pasted))?;
        self.selection = Some(Area { first: corner, last: corner + size });
        self.tool = Tool::Select;
        Ok(())
    }

    /// Flips the selection horizontally.
    pub fn flip(&mut self) -> Result<(), EditError> {
        let area = self.target_area();
        let layer = self.layer;
        self.edit(|level| {
            let tiles = layer_mut(level, layer);
            for (cell, tile) in area.take_from(tiles) {
                let column = area.first.column + area.last.column - cell.column;
                let brick = tile.brick.map(Brick::mirrored);
                tiles.insert(Cell { column, ..cell }, Tile { brick, ..tile });
            }
        })
    }
}
