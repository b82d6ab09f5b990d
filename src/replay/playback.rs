//! Playing a record back, and checking its hashes along the way.

use super::{MAX_WORK, Record, RunState};
use crate::file::Diagnostic;
use crate::game::units::seconds;
use crate::game::{Event, Game};
use crate::language::tr;

/// Seeking starts from one of at most this many checkpoints, spread over the record.
const MAX_CHECKPOINTS: u32 = 64;

#[derive(Clone, Debug)]
pub struct Playback {
    record: Record,
    game: Game,
    checkpoints: Vec<Game>,
    /// The furthest step reached so far.
    furthest_step: u32,
    /// The work that it took to reach the furthest step. See [`MAX_WORK`].
    pub(super) work: u64,
}

impl Playback {
    pub fn new(record: Record) -> Playback {
        let game = record.new_game();
        Playback { record, checkpoints: vec![game.clone()], game, furthest_step: 0, work: 0 }
    }

    /// Plays a whole record, and returns the game at its end if every hash matches.
    pub fn verify(record: Record) -> Result<Game, Diagnostic> {
        let mut playback = Playback::new(record);
        while !playback.is_at_end() {
            playback.step()?;
        }
        playback.finish().map(|state| state.game)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_at_end(&self) -> bool {
        self.game.steps() == self.record.steps()
    }

    /// Plays the next step, if there is one, and returns its events.
    pub fn step(&mut self) -> Result<&[Event], Diagnostic> {
        let Some(inputs) = self.record.inputs.get(self.game.steps()) else { return Ok(&[]) };
        if !self.game.accepts_input(&inputs) {
            return Err(self.mismatch_error());
        }
        self.game.step(&inputs);
        let step = self.game.steps();
        let is_wrong = |hash: u64| hash != self.game.hash();
        let fails_periodic_hash = self.record.hash_at(step).is_some_and(is_wrong);
        let fails_final_hash = self.is_at_end() && is_wrong(self.record.final_hash);
        if fails_periodic_hash || fails_final_hash {
            return Err(self.mismatch_error());
        }
        if step > self.furthest_step {
            self.track_new_step()?;
        }
        Ok(self.game.events())
    }

    /// Counts the work of a step that has not been played before, and keeps a checkpoint if one is
    /// due.
    fn track_new_step(&mut self) -> Result<(), Diagnostic> {
        let step = self.game.steps();
        if self.work >= MAX_WORK {
            return Err(Diagnostic::new(tr!(
                "at step {0}, the record is past the limit of {1} moves",
                step,
                MAX_WORK
            )));
        }
        self.furthest_step = step;
        self.work += self.game.step_cost() as u64;
        let checkpoint_interval = (self.record.steps() / MAX_CHECKPOINTS).max(seconds(2));
        if step.is_multiple_of(checkpoint_interval) {
            self.checkpoints.push(self.game.clone());
        }
        Ok(())
    }

    /// Jumps to the last checkpoint at or before `step`. Does nothing if the game is already
    /// between that checkpoint and `step`.
    pub fn jump_toward(&mut self, step: u32) {
        let count_up_to_step =
            self.checkpoints.partition_point(|checkpoint| checkpoint.steps() <= step);
        let nearest = &self.checkpoints[count_up_to_step - 1];
        if step < self.game.steps() || nearest.steps() > self.game.steps() {
            self.game = nearest.clone();
        }
    }

    /// Checks the final hash, and returns the state of the run. Call this only at the end of the
    /// record.
    pub fn finish(self) -> Result<RunState, Diagnostic> {
        if self.game.hash() == self.record.final_hash {
            Ok(RunState { record: self.record, game: self.game, work: self.work })
        } else {
            Err(self.mismatch_error())
        }
    }

    fn mismatch_error(&self) -> Diagnostic {
        Diagnostic::new(tr!("the replay does not match its record at step {0}", self.game.steps()))
    }
}
