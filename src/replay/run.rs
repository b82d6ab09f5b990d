//! A game being played and recorded, which can be rewound.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{HASH_EVERY, InputLog, MAX_STEPS, Marks, Record, Setup};
use crate::game::units::{millis, seconds};
use crate::game::{Event, Game, Input};
use crate::level::Level;

const REWIND_LIMIT: u32 = seconds(10);
const SNAPSHOT_EVERY: u32 = millis(250);

#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    record: Record,
    /// The game at intervals through the last ten seconds, oldest first.
    snapshots: VecDeque<Game>,
}

impl Run {
    /// Starts a run through `levels`, of which there must be one.
    pub fn new(setup: Setup, levels: Arc<[Level]>) -> Run {
        let record = Record {
            setup,
            levels,
            marks: Marks::default(),
            inputs: InputLog::default(),
            hashes: Vec::new(),
            final_hash: 0,
        };
        Run::resumed(record.new_game(), record)
    }

    /// Goes on from the end of `record`, where `game` is.
    pub(super) fn resumed(game: Game, record: Record) -> Run {
        Run { snapshots: VecDeque::from([game.clone()]), game, record }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub fn marks(&self) -> Marks {
        self.record.marks
    }

    pub fn is_finished(&self) -> bool {
        self.game.is_finished() || self.game.steps >= MAX_STEPS
    }

    /// The record so far, from which the run can go on.
    pub fn record(&self) -> Record {
        Record { final_hash: self.game.hash(), ..self.record.clone() }
    }

    /// The record so far, without the levels that the run never came near.
    pub fn replay(&self) -> Record {
        // One more stays, since clearing the last level of a record wins the game.
        let seen = self.record.levels.iter().take(self.game.level_index + 2);
        Record { levels: seen.cloned().collect(), ..self.record() }
    }

    pub fn mark_aided(&mut self) {
        self.record.marks.aided = true;
    }

    /// Plays and records one step, and returns what happened in it.
    pub fn step(&mut self, input: Input) -> &[Event] {
        if self.is_finished() {
            return &[];
        }
        self.record.inputs.push(input);
        self.game.step(input);
        if self.game.steps.is_multiple_of(HASH_EVERY) {
            self.record.hashes.push(self.game.hash());
        }
        if self.game.events.contains(&Event::LevelCleared)
            || self.game.events.contains(&Event::LevelStarted)
        {
            self.forget_past();
        } else if self.game.steps.is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.push_back(self.game.clone());
            if self.snapshots.len() as u32 > REWIND_LIMIT / SNAPSHOT_EVERY + 1 {
                self.snapshots.pop_front();
            }
        }
        &self.game.events
    }

    /// Makes this the earliest moment that a rewind can reach.
    pub fn forget_past(&mut self) {
        self.snapshots = VecDeque::from([self.game.clone()]);
    }

    /// How much of the rewind is left, from 0 to 1.
    pub fn rewind_left(&self) -> f32 {
        ((self.game.steps - self.snapshots[0].steps) as f32 / REWIND_LIMIT as f32).min(1.0)
    }

    /// Undoes up to `steps` steps, as if they had never been played.
    pub fn rewind(&mut self, steps: u32) {
        let goal = self.game.steps.saturating_sub(steps).max(self.snapshots[0].steps);
        if goal == self.game.steps {
            return;
        }
        self.snapshots.retain(|snapshot| snapshot.steps <= goal);
        self.record.inputs.truncate(goal);
        self.record.hashes.truncate((goal / HASH_EVERY) as usize);
        self.record.marks.rewound = true;
        self.game = self.snapshots[self.snapshots.len() - 1].clone();
        while let Some(input) = self.record.inputs.get(self.game.steps) {
            self.game.step(input);
        }
    }
}
