//! A game being played and recorded, which can be rewound.

use std::collections::VecDeque;

use super::{HASH_EVERY, InputLog, MAX_STEPS, MAX_WORK, Marks, Record, Setup};
use crate::game::units::{millis, seconds};
use crate::game::{Event, Game, Input, Mode, Rules};
use crate::level::Playlist;

const REWIND_LIMIT: u32 = seconds(10);
/// A rewind starts by playing up to this many steps again.
const CHECKPOINT_EVERY: u32 = millis(125);

#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    record: Record,
    /// See [`MAX_WORK`]. A rewind does not give it back.
    work: u64,
    /// The game at intervals through the last ten seconds, oldest first.
    checkpoints: VecDeque<Game>,
    /// During a rewind, the game at every step between the last checkpoint and now.
    between: Vec<Game>,
    /// The same for the interval before that. It is filled while this one is gone back through,
    /// so that every frame of a rewind costs about the same.
    earlier: Vec<Game>,
}

/// All that a save keeps of a run.
#[derive(Clone, Debug)]
pub struct RunState {
    pub record: Record,
    /// The game at the record's end.
    pub game: Game,
    pub work: u64,
}

impl Record {
    /// Whether each of its levels can be played again by itself.
    pub fn has_separate_levels(&self) -> bool {
        self.setup.rules.version.fresh_levels && self.setup.charter.is_none()
    }

    /// The level that `game` is on as a run of its own, which is made by playing it again.
    pub fn of_level(&self, game: &Game) -> Record {
        let (index, start) = (game.level_index(), game.level_start());
        let is_generated = matches!(self.setup.mode, Mode::Endless | Mode::Daily);
        let setup = Setup {
            rounds: Vec::new(),
            rules: Rules { lives: start.lives, ..self.setup.rules },
            seed: start.seed,
            generator_seed: Some(self.setup.levels_seed())
                .filter(|&seed| is_generated && seed != start.seed),
            ..self.setup.skipping(index)
        };
        let mut run = Run::new(setup, self.levels.slice(index..index + 1));
        while let Some(inputs) = self
            .inputs
            .get(start.step + run.game.steps())
            .filter(|inputs| !run.is_finished() && run.takes(inputs))
        {
            run.step(&inputs);
        }
        Record { marks: Marks { retried: false, ..self.marks }, ..run.record() }
    }
}

impl Run {
    pub fn new(setup: Setup, levels: Playlist) -> Run {
        let record = Record {
            inputs: InputLog::new(setup.rules.players),
            setup,
            levels,
            marks: Marks::default(),
            hashes: Vec::new(),
            final_hash: 0,
        };
        Run::resumed(RunState { game: record.new_game(), record, work: 0 })
    }

    pub fn resumed(RunState { record, game, work }: RunState) -> Run {
        Run {
            checkpoints: [game.clone()].into(),
            between: Vec::new(),
            earlier: Vec::new(),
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

    pub fn marks(&self) -> Marks {
        self.record.marks
    }

    /// A run also ends at the limits of a record, so that whatever is played can be read again.
    pub fn is_finished(&self) -> bool {
        self.game.is_finished() || self.is_at_limit()
    }

    fn is_at_limit(&self) -> bool {
        self.game.steps() >= MAX_STEPS || self.work >= MAX_WORK
    }

    /// Whether a step with these inputs would do anything.
    pub fn takes(&self, inputs: &[Input]) -> bool {
        self.game.takes(inputs) && !self.is_at_limit()
    }

    /// The record so far, from which the run can go on.
    pub fn record(&self) -> Record {
        Record { final_hash: self.game.hash(), ..self.record.clone() }
    }

    /// The record so far, without the levels that the run never came near.
    pub fn trimmed_record(&self) -> Record {
        // One more stays, since clearing the last level of a record wins the game. A charter needs them all.
        let kept =
            if self.game.voyage().is_some() { usize::MAX } else { self.game.level_index() + 2 };
        Record { levels: self.record.levels.slice(0..kept), ..self.record() }
    }

    pub fn mark_aided(&mut self) {
        self.record.marks.aided = true;
    }

    /// Plays and records one step, and returns what happened in it.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        if !self.takes(inputs) {
            return &[];
        }
        self.between.clear();
        self.earlier.clear();
        self.record.inputs.push(inputs);
        self.game.step(inputs);
        self.record.marks.retried |= self.game.events().last() == Some(&Event::Retried);
        self.work += self.game.moving_things() as u64;
        if self.game.steps().is_multiple_of(HASH_EVERY) {
            self.record.hashes.push(self.game.hash());
        }
        let is_border = |event: &Event| {
            matches!(event, Event::LevelCleared | Event::Picked | Event::LevelStarted)
        };
        if self.game.events().iter().any(is_border) {
            self.forget_past();
        } else if self.game.steps().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push_back(self.game.clone());
            if self.checkpoints.len() as u32 > REWIND_LIMIT / CHECKPOINT_EVERY + 1 {
                self.checkpoints.pop_front();
            }
        }
        self.game.events()
    }

    /// Makes this the earliest moment that a rewind can reach.
    pub fn forget_past(&mut self) {
        self.checkpoints = [self.game.clone()].into();
        self.between.clear();
        self.earlier.clear();
    }

    /// How much of the rewind is left, from 0 to 1.
    pub fn rewind_left(&self) -> f32 {
        ((self.game.steps() - self.checkpoints[0].steps()) as f32 / REWIND_LIMIT as f32).min(1.0)
    }

    /// Undoes up to `steps` steps, as if they had never been played.
    pub fn rewind(&mut self, steps: u32) {
        let goal = self.game.steps().saturating_sub(steps).max(self.checkpoints[0].steps());
        if goal == self.game.steps() {
            return;
        }
        self.record.inputs.truncate(goal);
        self.record.hashes.truncate((goal / HASH_EVERY) as usize);
        self.record.marks.rewound = true;
        while self.checkpoints.pop_back_if(|game| game.steps() > goal).is_some() {
            self.between = std::mem::take(&mut self.earlier);
        }
        self.between.retain(|game| game.steps() <= goal);
        let checkpoint = &self.checkpoints[self.checkpoints.len() - 1];
        self.game = self.between.pop().unwrap_or_else(|| checkpoint.clone());
        while let Some(inputs) = self.record.inputs.get(self.game.steps()) {
            self.between.push(self.game.clone());
            self.game.step(&inputs);
        }
        (0..steps).for_each(|_| self.fill_earlier());
    }

    /// Adds one step to `earlier`, if it lacks any.
    fn fill_earlier(&mut self) {
        let mut newest = self.checkpoints.iter().rev();
        let (Some(end), Some(start)) = (newest.next(), newest.next()) else { return };
        let from = self.earlier.last().unwrap_or(start);
        if from.steps() + 1 < end.steps()
            && let Some(inputs) = self.record.inputs.get(from.steps())
        {
            let mut next = from.clone();
            next.step(&inputs);
            self.earlier.push(next);
        }
    }
}
