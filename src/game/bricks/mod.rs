//! Brick storage: one grid for the fixed bricks, and one for each patrol (a group of moving
//! bricks).

pub(super) mod damage;
pub(super) mod grid;
pub(super) mod patrol;
mod special;

use serde::{Deserialize, Serialize};

use super::Grid;
use super::bricks::patrol::PatrolProgress;
use super::units::{FIELD, px};
use crate::collision::{Motion, Rect};
use crate::level::{BRICK_DEPTH, Bonus, Brick, Cell, CellScale, Direction, Level, Tiles, bounds};

/// A brick in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LiveBrick {
    pub brick: Brick,
    /// Hits left. This is 0 for an open door, and for the switch that holds it open.
    pub hits: u8,
}

/// Identifies a cell by its layer, and by its index in that layer's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct BrickId {
    pub layer: u16,
    pub cell: u16,
}

/// One grid of bricks. Layer 0 has the fixed bricks, and each later layer is a patrol.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub grid: Grid<LiveBrick>,
    /// For each cell, the bonus that drops when a brick there is broken.
    pub bonuses: Vec<Option<Bonus>>,
    /// The bounding box of every cell that may ever hold a brick.
    pub extent: Rect,
    /// `None` for the layer of fixed bricks.
    pub progress: Option<PatrolProgress>,
    /// How far the layer moved in the last step.
    pub moved: Motion,
}

#[derive(Clone, Debug, Default)]
pub struct Bricks {
    pub(crate) layers: Vec<Layer>,
    pub(crate) scale: CellScale,
    /// Every cell that may hold a portal.
    pub(crate) portals: Vec<BrickId>,
    /// These three fields are cached counts: the bricks that must still be broken, the loose
    /// bricks, and the bricks in patrols.
    left: u32,
    loose: u32,
    patrolling: usize,
}

impl From<Brick> for LiveBrick {
    fn from(brick: Brick) -> LiveBrick {
        LiveBrick { brick, hits: brick.hits() }
    }
}

impl LiveBrick {
    /// Returns whether a ball may overlap this brick.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(
            self,
            LiveBrick { brick: Brick::Gate(_) | Brick::Portal(_), .. }
                | LiveBrick { brick: Brick::Door(_), hits: 0 }
        )
    }
}

impl Bricks {
    /// Lays out the level's bricks, except those that belong to a single phase of an objective.
    pub(crate) fn new(level: &Level) -> Bricks {
        let scale = level.scale;
        let mut bricks = Bricks {
            layers: Vec::new(),
            scale,
            portals: Vec::new(),
            left: 0,
            loose: 0,
            patrolling: 0,
        };
        let patrols = std::iter::once(None).chain(level.patrols.iter().map(Some));
        for (layer, (tiles, patrol)) in (0..).zip(level.layers().zip(patrols)) {
            bricks.layers.push(Layer::new(
                scale,
                tiles,
                patrol.map(|patrol| PatrolProgress::new(patrol, scale)),
            ));
            let portals = bricks_of(layer, tiles, scale)
                .filter(|(_, brick)| matches!(brick, Brick::Portal(_)));
            bricks.portals.extend(portals.map(|(id, _)| id));
            if patrol.is_none_or(|patrol| patrol.phase.is_none()) {
                for (id, brick) in bricks_of(layer, tiles, scale) {
                    bricks.set(id, Some(brick.into()));
                }
            }
        }
        // A spawner can put bricks anywhere in the brick area.
        if !level.spawners.is_empty() {
            bricks.layers[0].extent = Rect { h: px(BRICK_DEPTH), ..FIELD };
        }
        bricks
    }

    /// Returns how many bricks must still be broken.
    pub fn left(&self) -> u32 {
        self.left
    }

    pub(crate) fn has_loose(&self) -> bool {
        self.loose > 0
    }

    /// Returns how many bricks belong to patrols.
    pub(crate) fn patrolling(&self) -> usize {
        self.patrolling
    }

    /// Recomputes the cached counts. Call it after changing a layer's grid without using
    /// [`set`](Self::set).
    pub(crate) fn recount(&mut self) {
        self.left =
            self.ids().filter(|(_, live_brick)| live_brick.brick.must_break()).count() as u32;
        self.loose =
            self.ids().filter(|(_, live_brick)| live_brick.brick == Brick::Loose).count() as u32;
        self.patrolling = self.ids().filter(|(id, _)| id.layer > 0).count();
    }

    /// Returns each brick's rectangle and state, and how far it moved in the last step.
    pub fn iter(&self) -> impl Iterator<Item = (Rect, LiveBrick, Motion)> {
        self.layers.iter().flat_map(|layer| {
            layer.grid.iter().map(|(_, rect, live_brick)| (rect, live_brick, layer.moved))
        })
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = (BrickId, LiveBrick)> {
        (0..).zip(&self.layers).flat_map(|(layer, Layer { grid, .. })| {
            grid.iter().map(move |(cell, _, live_brick)| {
                (BrickId { layer, cell: cell as u16 }, live_brick)
            })
        })
    }

    /// Visits the bricks that overlap `area`. A brick that only touches its edge does not count.
    #[inline(always)]
    pub(crate) fn within(&self, area: Rect, mut visit: impl FnMut(BrickId, Rect)) {
        for (index, layer) in self.layers.iter().enumerate() {
            if layer.extent.intrudes(area) {
                layer.grid.within(area, |cell, rect| {
                    visit(BrickId { layer: index as u16, cell: cell as u16 }, rect)
                });
            }
        }
    }

    pub(crate) fn any_within(&self, area: Rect) -> bool {
        let mut found = false;
        self.within(area, |_, _| found = true);
        found
    }

    /// Returns whether a brick blocks something that moves by `motion`. A gate blocks all but one
    /// direction, and never blocks an energy ball.
    #[inline]
    pub(crate) fn is_solid(&self, id: BrickId, motion: Motion, is_energy_ball: bool) -> bool {
        let direction = match self.get(id) {
            Some(LiveBrick { brick: Brick::Gate(direction), .. }) => direction,
            live_brick => return !live_brick.is_some_and(LiveBrick::is_open),
        };
        let speed_through_gate = match direction {
            Direction::Up => -motion.dy,
            Direction::Down => motion.dy,
            Direction::Left => -motion.dx,
            Direction::Right => motion.dx,
        };
        !is_energy_ball && speed_through_gate <= 0
    }

    #[inline]
    pub(crate) fn get(&self, id: BrickId) -> Option<LiveBrick> {
        self.layers[usize::from(id.layer)].grid.get(id.cell.into())
    }

    pub(crate) fn has_cell(&self, id: BrickId) -> bool {
        self.layers
            .get(usize::from(id.layer))
            .is_some_and(|layer| usize::from(id.cell) < layer.bonuses.len())
    }

    pub(crate) fn is_core(&self, id: BrickId) -> bool {
        self.get(id).is_some_and(|live_brick| live_brick.brick == Brick::Core)
    }

    #[inline]
    pub(crate) fn rect(&self, id: BrickId) -> Rect {
        self.layers[usize::from(id.layer)].grid.rect(id.cell.into())
    }

    pub(crate) fn set(&mut self, id: BrickId, live_brick: Option<LiveBrick>) {
        let must_break = |live_brick: Option<LiveBrick>| {
            u32::from(live_brick.is_some_and(|live_brick| live_brick.brick.must_break()))
        };
        let old = self.get(id);
        self.left = self.left + must_break(live_brick) - must_break(old);
        let is_loose = |live_brick| u32::from(live_brick == Some(Brick::Loose.into()));
        self.loose = self.loose + is_loose(live_brick) - is_loose(old);
        if id.layer > 0 {
            self.patrolling =
                self.patrolling + usize::from(live_brick.is_some()) - usize::from(old.is_some());
        }
        self.layers[usize::from(id.layer)].grid.set(id.cell.into(), live_brick);
    }

    pub(crate) fn take_bonus(&mut self, id: BrickId) -> Option<Bonus> {
        self.layers[usize::from(id.layer)].bonuses[usize::from(id.cell)].take()
    }

    /// Returns the cells around a brick that lie within its layer's extent, where new bricks may
    /// grow.
    pub(crate) fn neighbours(&self, id: BrickId) -> impl Iterator<Item = BrickId> {
        let cells =
            self.scale.cell(id.cell.into()).neighbours().filter(|&cell| self.scale.contains(cell));
        let ids = cells.map(move |cell| BrickId { cell: self.scale.index(cell) as u16, ..id });
        ids.filter(move |&other| {
            self.layers[usize::from(id.layer)].extent.intrudes(self.rect(other))
        })
    }
}

impl Layer {
    pub fn shift(&mut self, motion: Motion) {
        self.grid.shift(motion);
        self.extent = self.extent.moved(motion);
    }

    fn new(scale: CellScale, tiles: &Tiles, progress: Option<PatrolProgress>) -> Layer {
        let (w, h) = (px(scale.cell_width), px(scale.cell_height));
        let columns = scale.columns() as usize;
        let rows = scale.rows() as usize;
        let mut bonuses = vec![None; columns * rows];
        for (&cell, tile) in tiles {
            bonuses[scale.index(cell)] = tile.bonus;
        }
        // A fixed seed brick can grow bricks one cell further out. A patrol never grows past its
        // outline, because its path was checked for that size.
        let margin = if progress.is_none() { Cell::at(1, 1) } else { Cell::default() };
        let (first, last) = bounds(tiles).unwrap_or_default();
        let size = last - first + margin + margin + Cell::at(1, 1);
        let first = first - margin;
        let extent = Rect {
            x: i32::from(first.column) * w,
            y: i32::from(first.row) * h,
            w: i32::from(size.column) * w,
            h: i32::from(size.row) * h,
        };
        Layer {
            grid: Grid::new(Rect { x: 0, y: 0, w, h }, columns, rows),
            bonuses,
            extent,
            progress,
            moved: Motion::default(),
        }
    }
}

/// Returns the bricks that a level defines in one layer.
pub(crate) fn bricks_of(
    layer: u16,
    tiles: &Tiles,
    scale: CellScale,
) -> impl Iterator<Item = (BrickId, Brick)> {
    tiles.iter().filter_map(move |(&cell, tile)| {
        Some((BrickId { layer, cell: scale.index(cell) as u16 }, tile.brick?))
    })
}
