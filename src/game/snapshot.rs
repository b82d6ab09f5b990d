//! The whole state as bytes, so that a saved game need not be played again from its start.
//!
//! A snapshot is only a cache, so its layout may change freely. It is accepted only if the
//! restored game has the hash that is stored in the snapshot.

use serde::{Deserialize, Serialize};

use super::bricks::Layer;
use super::damage::Pending;
use super::patrol::PatrolProgress;
use super::rally::Rally;
use super::stall_assist::StallAssist;
use super::stats::Stats;
use super::units::FIELD;
use super::voyage::Build;
use super::{
    Ball, Bricks, Bullet, Enemy, EventCounts, Failure, Fight, Game, Hazard, LevelStart, LiveBrick,
    MAX_PLAYERS, Phase, Pickup, Player, Totals,
};
use crate::collision::{Motion, Rect};
use crate::file::crc32;
use crate::level::{Bonus, Spawner};
use crate::rng::Rng;

/// The fields of [`Game`] that change.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    hash: u64,
    level_index: usize,
    start: LevelStart,
    phase: Phase,
    phase_steps: u32,
    steps: u32,
    lives: u32,
    run_totals: Totals,
    level_totals: Totals,
    level_counts: EventCounts,
    players: Vec<Player>,
    balls: Vec<Ball>,
    layers: Vec<LayerSnapshot>,
    pickups: Vec<Pickup>,
    bullets: Vec<Bullet>,
    enemies: Vec<Enemy>,
    hazards: Vec<Hazard>,
    fight: Option<Fight>,
    clock: u32,
    failure: Option<Failure>,
    spawned: [u16; Spawner::MAX],
    doors_open_for: [u32; 2],
    rally: Rally,
    stall_assist: StallAssist,
    pending: Pending,
    rng: Rng,
    build: Option<Build>,
    goals: [u32; MAX_PLAYERS],
}

#[derive(Serialize, Deserialize)]
struct LayerSnapshot {
    /// For each cell, its brick and the bonus that waits there.
    cells: Vec<(Option<LiveBrick>, Option<Bonus>)>,
    progress: Option<PatrolProgress>,
    #[serde(with = "MotionFields")]
    moved: Motion,
}

// The collision crate does not depend on serde, so its types are described here.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rect")]
pub(super) struct RectFields {
    x: i32,
    y: i32,
    w: i32,
    h: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Motion")]
pub(super) struct MotionFields {
    dx: i32,
    dy: i32,
}

impl Game {
    pub fn snapshot(&self) -> Vec<u8> {
        let game = self.clone();
        let snapshot = Snapshot {
            hash: self.snapshot_hash(),
            level_index: game.level_index,
            start: game.start,
            phase: game.phase,
            phase_steps: game.phase_steps,
            steps: game.steps,
            lives: game.lives,
            run_totals: game.run_totals,
            level_totals: game.level_totals,
            level_counts: game.level_counts,
            players: game.players,
            balls: game.balls,
            layers: game.bricks.layers.iter().map(LayerSnapshot::of).collect(),
            pickups: game.pickups,
            bullets: game.bullets,
            fight: game.fight,
            enemies: game.enemies,
            hazards: game.hazards,
            clock: game.clock,
            failure: game.failure,
            spawned: game.spawned,
            doors_open_for: game.doors_open_for,
            rally: game.rally,
            stall_assist: game.stall_assist,
            pending: game.pending,
            rng: game.rng,
            goals: game.goals,
            build: game.voyage.map(|voyage| voyage.build),
        };
        postcard::to_allocvec(&snapshot).expect("a snapshot is plain data")
    }

    /// Restores a snapshot into a newly created game. Returns `None` if the snapshot is damaged, or
    /// comes from another release or another game.
    pub fn restore(self, snapshot: &[u8]) -> Option<Game> {
        let Game { levels, rules, mut voyage, .. } = self;
        let mut saved: Snapshot = postcard::from_bytes(snapshot).ok()?;
        if saved.level_index >= levels.len() || saved.players.len() != usize::from(rules.players) {
            return None;
        }
        let level = rules.level(&levels, saved.level_index);
        let mut bricks = Bricks::new(&level);
        if saved.layers.len() != bricks.layers.len() {
            return None;
        }
        for (saved, layer) in saved.layers.into_iter().zip(&mut bricks.layers) {
            saved.restore(layer)?;
        }
        bricks.recount();
        for player in &mut saved.players {
            player.stats = Stats::new(&rules);
        }
        if let Some(voyage) = &mut voyage {
            voyage.build = saved.build.filter(|build| voyage.is_valid_build(build))?;
        }
        let mut game = Game {
            rules,
            levels,
            voyage,
            goals: saved.goals,
            level_index: saved.level_index,
            start: saved.start,
            level: level.into(),
            phase: saved.phase,
            phase_steps: saved.phase_steps,
            steps: saved.steps,
            lives: saved.lives,
            run_totals: saved.run_totals,
            level_totals: saved.level_totals,
            level_counts: saved.level_counts,
            players: saved.players,
            balls: saved.balls,
            bricks,
            pickups: saved.pickups,
            bullets: saved.bullets,
            fight: saved.fight,
            enemies: saved.enemies,
            hazards: saved.hazards,
            clock: saved.clock,
            failure: saved.failure,
            spawned: saved.spawned,
            doors_open_for: saved.doors_open_for,
            events: Vec::new(),
            rally: saved.rally,
            stall_assist: saved.stall_assist,
            pending: saved.pending,
            rng: saved.rng,
            contacts: Vec::new(),
            solids: Vec::new(),
        };
        game.recompute_stats();
        (game.snapshot_hash() == saved.hash).then_some(game)
    }

    /// The event counts are not in the hash that records store, so they are added here.
    fn snapshot_hash(&self) -> u64 {
        let counts = postcard::to_allocvec(&self.level_counts).expect("counts are plain data");
        self.whole_hash() ^ u64::from(crc32(&counts))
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
