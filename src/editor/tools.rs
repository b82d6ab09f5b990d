//! The drawing tools, the selection and the clipboard.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Editor, Refusal, layer_mut};
use crate::language::tr;
use crate::level::{Bonus, Brick, Cell, Level, Patrol, Tile, Tiles, bounds, cells_between};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Pick,
    Line,
    Box,
    Fill,
    Select,
    /// Draws a patrol's path anew, or on from its end.
    Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Brick(Brick),
    Bonus(Bonus),
}

/// A box of cells, with both corners in it.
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
    /// The selection, if the stroke began in it and so moves it.
    carried: Option<Area>,
}

impl Tool {
    /// Whether it needs a second place, and so a second press from the keyboard.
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

    pub fn holds(self, cell: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&cell.column)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        cells_between(self.first, self.last)
    }

    /// Takes what is in it out of `tiles`.
    pub(super) fn lift(self, tiles: &mut Tiles) -> Tiles {
        self.cells().filter_map(|cell| tiles.remove_entry(&cell)).collect()
    }
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let way = to - from;
    let steps = way.column.abs().max(way.row.abs()).max(1);
    let part = move |distance: i16, step: i16| {
        (f32::from(distance) * f32::from(step) / f32::from(steps)).round() as i16
    };
    (0..=steps).map(move |step| from + Cell::at(part(way.column, step), part(way.row, step)))
}

/// Adds to a patrol's path if `from` is on the patrol at the path's end, and else starts the path anew.
fn draw_leg(Patrol { tiles, path, .. }: &mut Patrol, from: Cell, to: Cell) {
    let is_on = |corner: Cell| {
        bounds(tiles).is_some_and(|(first, last)| Area { first, last }.holds(from - corner))
    };
    match path.last().copied().filter(|&end| is_on(end) && !is_on(Cell::default())) {
        Some(_) if to == from => {}
        Some(end) => path.push(end + to - from),
        None => *path = vec![to - from],
    }
}

impl Editor {
    /// Moves the cursor, and with it the end of any stroke.
    pub fn point_at(&mut self, cell: Cell) {
        let last = self.level().scale.last_cell();
        let cell = Cell::at(cell.column.clamp(0, last.column), cell.row.clamp(0, last.row));
        if let Some(stroke) = &mut self.stroke {
            stroke.trail.extend(line(self.cursor, cell));
        }
        self.cursor = cell;
    }

    pub fn begin_stroke(&mut self, tool: Tool) {
        let carried = self.selection.filter(|area| tool == Tool::Select && area.holds(self.cursor));
        self.stroke =
            Some(Stroke { tool, from: self.cursor, trail: [self.cursor].into(), carried });
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Drops the stroke, or else the selection. Tells whether there was either.
    pub fn let_go(&mut self) -> bool {
        self.stroke.take().is_some() || self.selection.take().is_some()
    }

    pub fn end_stroke(&mut self) -> Result<(), Refusal> {
        let (level, selection) = (self.preview().into_owned(), self.shown_selection());
        match self.stroke.take().map(|stroke| stroke.tool) {
            Some(Tool::Pick) => self.pick(),
            Some(Tool::Path) if self.layer == 0 => {
                return Err(
                    tr("A path is for a patrol. Select some bricks and make one first.").into()
                );
            }
            Some(_) => self.edit(|edited| *edited = level)?,
            None => {}
        }
        self.selection = selection;
        Ok(())
    }

    /// The level as it would be if the stroke ended now.
    pub fn preview(&self) -> Cow<'_, Level> {
        let Some(stroke) = &self.stroke else { return Cow::Borrowed(self.level()) };
        let mut level = Level::clone(self.level());
        let cells: Vec<Cell> = match stroke.tool {
            Tool::Paint | Tool::Erase => stroke.trail.iter().copied().collect(),
            Tool::Line => line(stroke.from, self.cursor).collect(),
            Tool::Box => Area::between(stroke.from, self.cursor).cells().collect(),
            Tool::Fill => self.region(),
            Tool::Pick | Tool::Select | Tool::Path => Vec::new(),
        };
        for cell in cells {
            if self.mirror {
                let twin = Cell { column: level.scale.last_cell().column - cell.column, ..cell };
                self.daub(&mut level, twin, stroke.tool, Brick::mirrored);
            }
            self.daub(&mut level, cell, stroke.tool, |brick| brick);
        }
        if let Some((from, to)) = stroke.carried.zip(self.shown_selection()) {
            let tiles = layer_mut(&mut level, self.layer);
            let lifted = from.lift(tiles);
            tiles.extend(
                lifted.into_iter().map(|(cell, tile)| (cell - from.first + to.first, tile)),
            );
        }
        if let Some(patrol) = self.layer.checked_sub(1).filter(|_| stroke.tool == Tool::Path) {
            draw_leg(&mut level.patrols[patrol], stroke.from, self.cursor);
        }
        Cow::Owned(level)
    }

    /// The selection as it would be if the stroke ended now.
    pub fn shown_selection(&self) -> Option<Area> {
        let Some(stroke) = self.stroke.as_ref().filter(|stroke| stroke.tool == Tool::Select) else {
            return self.selection;
        };
        let Some(Area { first, last }) = stroke.carried else {
            return Some(Area::between(stroke.from, self.cursor));
        };
        let (room, way) = (self.level().scale.last_cell() - last, self.cursor - stroke.from);
        let way = Cell::at(
            way.column.clamp(-first.column, room.column),
            way.row.clamp(-first.row, room.row),
        );
        Some(Area { first: first + way, last: last + way })
    }

    fn daub(&self, level: &mut Level, cell: Cell, tool: Tool, turn: fn(Brick) -> Brick) {
        let tile = layer_mut(level, self.layer).entry(cell).or_default();
        match (tool, self.brush) {
            (Tool::Erase, Brush::Brick(_)) => *tile = Tile::default(),
            (Tool::Erase, Brush::Bonus(_)) => tile.bonus = None,
            (_, Brush::Brick(brick)) => tile.brick = Some(turn(brick)),
            (_, Brush::Bonus(bonus)) => tile.bonus = Some(bonus),
        }
    }

    fn tiles(&self) -> &Tiles {
        self.level().layers().nth(self.layer).unwrap_or(&self.level().tiles)
    }

    /// The cells joined to the cursor's that have the same brick as it, or none as it has none.
    fn region(&self) -> Vec<Cell> {
        let brick_at = |cell| self.tiles().get(&cell).and_then(|tile| tile.brick);
        let (mut found, mut open) = (BTreeSet::new(), vec![self.cursor]);
        while let Some(cell) = open.pop() {
            if self.level().scale.holds(cell)
                && brick_at(cell) == brick_at(self.cursor)
                && found.insert(cell)
            {
                open.extend(cell.beside());
            }
        }
        found.into_iter().collect()
    }

    /// Takes what is under the cursor as the brush, and turns to its layer.
    fn pick(&mut self) {
        let layers = self.level().layers().enumerate();
        let under = layers
            .filter_map(|(layer, tiles)| Some((layer, *tiles.get(&self.cursor)?)))
            .max_by_key(|&(layer, _)| layer == self.layer);
        if let Some((layer, tile)) = under {
            let (brick, bonus) = (tile.brick.map(Brush::Brick), tile.bonus.map(Brush::Bonus));
            let wants_bonus = matches!(self.brush, Brush::Bonus(_));
            let picked = if wants_bonus { bonus.or(brick) } else { brick.or(bonus) };
            self.brush = picked.unwrap_or(self.brush);
            (self.layer, self.tool) = (layer, Tool::Paint);
        }
    }

    /// The selection, or else the cursor's cell.
    pub(super) fn target(&self) -> Area {
        self.selection.unwrap_or(Area { first: self.cursor, last: self.cursor })
    }

    pub fn select_all(&mut self) {
        self.selection = Some(Area::between(Cell::default(), self.level().scale.last_cell()));
        self.tool = Tool::Select;
    }

    /// Copying an empty area is refused, since it would lose what was cut or copied before.
    pub fn copy(&mut self) -> Result<(), Refusal> {
        let area = self.target();
        let copied = area.lift(&mut self.tiles().clone());
        if copied.is_empty() {
            return Err(tr("There is nothing to copy.").into());
        }
        self.clipboard = copied.into_iter().map(|(cell, tile)| (cell - area.first, tile)).collect();
        Ok(())
    }

    pub fn delete(&mut self) -> Result<(), Refusal> {
        let (area, layer) = (self.target(), self.layer);
        self.edit(|level| _ = area.lift(layer_mut(level, layer)))
    }

    /// Pastes at the cursor, or as near as it fits, and selects the result so that it can be moved.
    pub fn paste(&mut self) -> Result<(), Refusal> {
        let (first, last) = bounds(&self.clipboard).ok_or(tr("There is nothing to paste."))?;
        let (size, layer) = (last - first, self.layer);
        let room = self.level().scale.last_cell() - size;
        let corner = Cell::at(self.cursor.column.min(room.column), self.cursor.row.min(room.row));
        let pasted: Tiles =
            self.clipboard.iter().map(|(&cell, &tile)| (cell - first + corner, tile)).collect();
        self.edit(|level| layer_mut(level, layer).extend(pasted))?;
        (self.selection, self.tool) =
            (Some(Area { first: corner, last: corner + size }), Tool::Select);
        Ok(())
    }

    /// Turns the selection left for right.
    pub fn flip(&mut self) -> Result<(), Refusal> {
        let (area, layer) = (self.target(), self.layer);
        self.edit(|level| {
            let tiles = layer_mut(level, layer);
            let lifted = area.lift(tiles);
            let flipped = |(cell, tile): (Cell, Tile)| {
                (
                    Cell { column: area.first.column + area.last.column - cell.column, ..cell },
                    Tile { brick: tile.brick.map(Brick::mirrored), ..tile },
                )
            };
            tiles.extend(lifted.into_iter().map(flipped));
        })
    }
}
