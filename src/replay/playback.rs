//! Playing a record back, checking it on the way.

use super::{HASH_EVERY, Record, Run};
use crate::file::Fault;
use crate::game::units::seconds;
use crate::game::{Event, Game};

/// Seeking starts from one of at most this many snapshots, spread over the record.
const MAX_SNAPSHOTS: u32 = 64;
/// The most work that a record may ask for, counted in moving things times steps.
/// It is two hours with every ball in play, and keeps a crafted record from running for days.
const MAX_WORK: u64 = 10_000 * seconds(2 * 60 * 60) as u64;

#[derive(Clone, Debug)]
pub struct Playback {
    record: Record,
    game: Game,
    snapshots: Vec<Game>,
    /// The last step reached so far, and the work that it took to get there.
    furthest: u32,
    work: u64,
}

impl Playback {
    pub fn new(record: Record) -> Playback {
        let game = record.new_game();
        Playback { record, snapshots: vec![game.clone()], game, furthest: 0, work: 0 }
    }

    /// Plays a whole record, and returns the game at its end if it is true.
    pub fn verify(record: Record) -> Result<Game, Fault> {
        let mut playback = Playback::new(record);
        while !playback.is_at_end() {
            playback.step()?;
        }
        playback.into_run().map(|run| run.game().clone())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_at_end(&self) -> bool {
        self.game.steps == self.record.steps()
    }

    /// Plays the next step, if there is one, and returns what happened in it.
    pub fn step(&mut self) -> Result<&[Event], Fault> {
        let Some(input) = self.record.inputs.get(self.game.steps) else { return Ok(&[]) };
        if self.game.is_finished() {
            return Err(self.mismatch());
        }
        self.game.step(input);
        let step = self.game.steps;
        let due = step
            .is_multiple_of(HASH_EVERY)
            .then(|| self.record.hashes[(step / HASH_EVERY - 1) as usize]);
        if due
            .into_iter()
            .chain(self.is_at_end().then_some(self.record.final_hash))
            .any(|hash| hash != self.game.hash())
        {
            return Err(self.mismatch());
        }
        if step > self.furthest {
            self.break_new_ground()?;
        }
        Ok(&self.game.events)
    }

    fn break_new_ground(&mut self) -> Result<(), Fault> {
        let game = &self.game;
        self.furthest = game.steps;
        self.work += (game.balls.len()
            + game.held.len()
            + game.falling.len()
            + game.level().patrols.iter().map(|patrol| patrol.tiles.len()).sum::<usize>())
            as u64;
        if self.work > MAX_WORK {
            return Err(Fault::new(format!(
                "at step {}, the record is past the limit of {MAX_WORK} moves",
                game.steps
            )));
        }
        if game.steps.is_multiple_of((self.record.steps() / MAX_SNAPSHOTS).max(seconds(2))) {
            self.snapshots.push(game.clone());
        }
        Ok(())
    }

    /// Jumps as near to `step` as it can without playing, and never past it.
    pub fn jump_toward(&mut self, step: u32) {
        let nearest =
            &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.steps <= step) - 1];
        if step < self.game.steps || nearest.steps > self.game.steps {
            self.game = nearest.clone();
        }
    }

    /// Carries on from the end of the record, which must have been reached.
    pub fn into_run(self) -> Result<Run, Fault> {
        if self.game.hash() == self.record.final_hash {
            Ok(Run::resumed(self.game, self.record))
        } else {
            Err(self.mismatch())
        }
    }

    fn mismatch(&self) -> Fault {
        Fault::new(format!("the replay does not match its record at step {}", self.game.steps))
    }
}
