//! The whole state as bytes, so that a saved game need not be played again from its start.
//!
//! A snapshot is only a cache, so its layout may change freely. It is accepted only if the
//! restored game has the hash that is stored in the snapshot.

use serde::{Deserialize, Serialize};

use crate::collision::Motion;
use crate::file::crc32;
use crate::game::bricks::Layer;
use crate::game::bricks::patrol::PatrolProgress;
use crate::game::units::FIELD;
use crate::game::{Bricks, Game, LiveBrick, State};
use crate::level::Bonus;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    hash: u64,
    state: State,
    layers: Vec<LayerSnapshot>,
}

#[derive(Serialize, Deserialize)]
struct LayerSnapshot {
    /// For each cell, its brick and its bonus.
    cells: Vec<(Option<LiveBrick>, Option<Bonus>)>,
    progress: Option<PatrolProgress>,
    moved: Motion,
}

impl Game {
    pub fn snapshot(&self) -> Vec<u8> {
        let snapshot = Snapshot {
            hash: self.snapshot_hash(),
            state: self.state.clone(),
            layers: self.state.bricks.layers.iter().map(LayerSnapshot::of).collect(),
        };
        postcard::to_allocvec(&snapshot).expect("a snapshot is plain data")
    }

    /// Restores a snapshot into a newly created game. Returns `None` if the snapshot is damaged, or
    /// comes from another release or another game.
    pub fn restore(self, snapshot: &[u8]) -> Option<Game> {
        let Snapshot { hash, mut state, layers } = postcard::from_bytes(snapshot).ok()?;
        if state.level_index >= self.levels.len() || state.players.len() != self.state.players.len()
        {
            return None;
        }
        state.mode.voyage = match self.state.mode.voyage {
            Some(voyage) => Some(voyage.restore(state.mode.voyage?)?),
            None => None,
        };
        let level = (self.mode.adapt_level)(self.levels.level(state.level_index), &state.mode);
        state.bricks = Bricks::new(&level);
        if layers.len() != state.bricks.layers.len() || state.body.parts.len() != level.parts.len()
        {
            return None;
        }
        for (saved, layer) in layers.into_iter().zip(&mut state.bricks.layers) {
            saved.restore(layer)?;
        }
        state.bricks.recount();
        if !state.pending.voyage.marks.keys().all(|&id| state.bricks.has_cell(id)) {
            return None;
        }
        let mut game = Game { level: level.into(), state, events: Vec::new(), ..self };
        game.recompute_stats();
        (game.snapshot_hash() == hash).then_some(game)
    }

    /// Returns a hash of all the state, including the parts that the hash in records leaves out.
    fn snapshot_hash(&self) -> u64 {
        let counts =
            postcard::to_allocvec(&self.state.level_counts).expect("counts are plain data");
        self.whole_hash() ^ self.voyage_hash().rotate_left(1) ^ u64::from(crc32(&counts))
    }
}

impl LayerSnapshot {
    fn of(layer: &Layer) -> LayerSnapshot {
        let cells = layer.bonuses.iter().enumerate();
        LayerSnapshot {
            cells: cells.map(|(cell, bonus)| (layer.grid.get(cell), *bonus)).collect(),
            progress: layer.progress,
            moved: layer.moved,
        }
    }

    /// Applies this snapshot to a layer that is in its starting state.
    fn restore(self, layer: &mut Layer) -> Option<()> {
        let offset = self.progress.map_or(Motion::default(), |progress| progress.offset);
        let in_field =
            [offset.dx, offset.dy].iter().all(|distance| (-FIELD.w..=FIELD.w).contains(distance));
        if self.cells.len() != layer.bonuses.len() || !in_field {
            return None;
        }
        for (cell, (live_brick, bonus)) in self.cells.into_iter().enumerate() {
            layer.grid.set(cell, live_brick);
            layer.bonuses[cell] = bonus;
        }
        layer.shift(offset);
        layer.progress = self.progress;
        layer.moved = self.moved;
        Some(())
    }
}
