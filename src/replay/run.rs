//! A game being played and recorded, which can be rewound.

use std::collections::VecDeque;

use super::{HASH_INTERVAL_STEPS, InputLog, MAX_STEPS, MAX_WORK, Record, RunFlags, Setup};
use crate::game::units::{millis, seconds};
use crate::game::{Event, Game, Input, Rules};
use crate::level::Playlist;

const MAX_REWIND_STEPS: u32 = seconds(10);
/// A rewind starts from a checkpoint, and so simulates up to this many steps again.
const CHECKPOINT_INTERVAL_STEPS: u32 = millis(125);
const MAX_CHECKPOINTS: u32 = MAX_REWIND_STEPS / CHECKPOINT_INTERVAL_STEPS + 1;

#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    record: Record,
    /// The work done so far, as counted for [`MAX_WORK`]. A rewind does not reduce it.
    work: u64,
    /// Copies of the game at regular intervals through the last ten seconds, oldest first.
    checkpoints: VecDeque<Game>,
    /// During a rewind, a copy of the game at every step between the last checkpoint and now.
    current_interval: Vec<Game>,
    /// Like `current_interval`, for the steps between the two newest checkpoints. It is filled a
    /// little at a time while the rewind passes through the current interval, so that every frame
    /// costs about the same.
    previous_interval: Vec<Game>,
}

/// Everything that a save stores about a run.
#[derive(Clone, Debug)]
pub struct RunState {
    pub record: Record,
    /// The game at the record's end.
    pub game: Game,
    pub work: u64,
}

impl Record {
    /// Returns whether each of the record's levels can be replayed by itself.
    pub fn has_separate_levels(&self) -> bool {
        self.setup.rules.version.has_independent_levels && self.setup.voyage_config.is_none()
    }

    /// Returns a record of only the level that `game` is on, made by simulating that level again.
    pub fn extract_level(&self, game: &Game) -> Record {
        let index = game.level_index();
        let start = game.level_start();
        let is_generated = self.setup.mode.traits().generates_endless_levels;
        let levels_seed = self.setup.levels_seed();
        let needs_generator_seed = is_generated && levels_seed != start.seed;
        let setup = Setup {
            rounds: Vec::new(),
            rules: Rules { lives: start.lives, ..self.setup.rules },
            seed: start.seed,
            generator_seed: needs_generator_seed.then_some(levels_seed),
            ..self.setup.starting_at(index)
        };
        let mut run = Run::new(setup, self.levels.slice(index..index + 1));
        while let Some(inputs) = self.inputs.get(start.step + run.game.steps()) {
            if run.is_finished() || !run.accepts_input(&inputs) {
                break;
            }
            run.step(&inputs);
        }
        Record { flags: RunFlags { retried: false, ..self.flags }, ..run.record() }
    }
}

impl Run {
    pub fn new(setup: Setup, levels: Playlist) -> Run {
        let record = Record {
            inputs: InputLog::new(setup.rules.players),
            setup,
            levels,
            flags: RunFlags::default(),
            hashes: Vec::new(),
            final_hash: 0,
        };
        Run::resumed(RunState { game: record.new_game(), record, work: 0 })
    }

    pub fn resumed(RunState { record, game, work }: RunState) -> Run {
        Run {
            checkpoints: [game.clone()].into(),
            current_interval: Vec::new(),
            previous_interval: Vec::new(),
            game,
            record,
            work,
        }
    }

    pub fn state(&self) -> RunState {
        RunState { record: self.record(), game: self.game.clone(), work: self.work }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub fn flags(&self) -> RunFlags {
        self.record.flags
    }

    /// Returns whether the game has finished, or the run has reached a record's limits. Stopping
    /// there ensures that every record can be loaded again.
    pub fn is_finished(&self) -> bool {
        self.game.is_finished() || self.is_at_limit()
    }

    fn is_at_limit(&self) -> bool {
        self.game.steps() >= MAX_STEPS || self.work >= MAX_WORK
    }

    /// Returns whether a step with these inputs would do anything.
    pub fn accepts_input(&self, inputs: &[Input]) -> bool {
        self.game.accepts_input(inputs) && !self.is_at_limit()
    }

    /// Returns the record so far, with all its levels, so that the run can be continued from it.
    pub fn record(&self) -> Record {
        Record { final_hash: self.game.hash(), ..self.record.clone() }
    }

    /// Returns the record so far, without the later levels that the run did not reach.
    pub fn trimmed_record(&self) -> Record {
        // Keep one extra level, because clearing a record's last level would win the game. A voyage
        // needs all its levels.
        let levels_to_keep =
            if self.game.voyage().is_some() { usize::MAX } else { self.game.level_index() + 2 };
        Record { levels: self.record.levels.slice(0..levels_to_keep), ..self.record() }
    }

    pub fn mark_aided(&mut self) {
        self.record.flags.aided = true;
    }

    /// Plays and records one step, and returns its events.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        if !self.accepts_input(inputs) {
            return &[];
        }
        self.current_interval.clear();
        self.previous_interval.clear();
        self.record.inputs.push(inputs);
        self.game.step(inputs);
        if self.game.events().last() == Some(&Event::Retried) {
            self.record.flags.retried = true;
        }
        self.work += self.game.step_cost() as u64;
        if self.game.steps().is_multiple_of(HASH_INTERVAL_STEPS) {
            self.record.hashes.push(self.game.hash());
        }
        let blocks_rewind = |event: &Event| {
            matches!(event, Event::LevelCleared | Event::ChoiceMade | Event::LevelStarted)
        };
        if self.game.events().iter().any(blocks_rewind) {
            self.clear_rewind_history();
        } else if self.game.steps().is_multiple_of(CHECKPOINT_INTERVAL_STEPS) {
            self.checkpoints.push_back(self.game.clone());
            if self.checkpoints.len() as u32 > MAX_CHECKPOINTS {
                self.checkpoints.pop_front();
            }
        }
        self.game.events()
    }

    /// Makes this the earliest moment that a rewind can reach.
    pub fn clear_rewind_history(&mut self) {
        self.checkpoints = [self.game.clone()].into();
        self.current_interval.clear();
        self.previous_interval.clear();
    }

    /// Returns how far the run can still be rewound, as a fraction of the limit.
    pub fn rewind_left(&self) -> f32 {
        let steps_left = self.game.steps() - self.checkpoints[0].steps();
        (steps_left as f32 / MAX_REWIND_STEPS as f32).min(1.0)
    }

    /// Undoes up to `steps` steps, as if they had never been played.
    pub fn rewind(&mut self, steps: u32) {
        let target_step = self.game.steps().saturating_sub(steps).max(self.checkpoints[0].steps());
        if target_step == self.game.steps() {
            return;
        }
        self.record.inputs.truncate(target_step);
        self.record.hashes.truncate((target_step / HASH_INTERVAL_STEPS) as usize);
        self.record.flags.rewound = true;
        // Drop the checkpoints after the target. Each time, the previous interval becomes the
        // current one.
        while self.checkpoints.pop_back_if(|game| game.steps() > target_step).is_some() {
            self.current_interval = std::mem::take(&mut self.previous_interval);
        }
        self.current_interval.retain(|game| game.steps() <= target_step);
        // Start from the latest copy of the game, and simulate forward to the target.
        let checkpoint = &self.checkpoints[self.checkpoints.len() - 1];
        self.game = self.current_interval.pop().unwrap_or_else(|| checkpoint.clone());
        while let Some(inputs) = self.record.inputs.get(self.game.steps()) {
            self.current_interval.push(self.game.clone());
            self.game.step(&inputs);
        }
        for _ in 0..steps {
            self.extend_previous_interval();
        }
    }

    /// Simulates one more step into `previous_interval`, unless it is complete.
    fn extend_previous_interval(&mut self) {
        let mut newest = self.checkpoints.iter().rev();
        let (Some(end), Some(start)) = (newest.next(), newest.next()) else { return };
        let from = self.previous_interval.last().unwrap_or(start);
        if from.steps() + 1 < end.steps()
            && let Some(inputs) = self.record.inputs.get(from.steps())
        {
            let mut next = from.clone();
            next.step(&inputs);
            self.previous_interval.push(next);
        }
    }
}
