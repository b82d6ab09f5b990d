//! The autoplayer's attempt at one level, or at a voyage.

use super::{Autoplayer, PacingStats, Skill};
use crate::game::units::seconds;
use crate::game::{Aids, Game, Phase};
use crate::replay::Run;

/// The autoplayer gives up on a level after this many steps.
pub const GIVE_UP_STEPS: u32 = seconds(15 * 60);

pub struct Attempt {
    pub run: Run,
    /// One player for each paddle.
    pub players: Vec<Autoplayer>,
    pub pacing: PacingStats,
}

impl Attempt {
    pub fn new(run: Run, skill: Skill, aids: Aids) -> Attempt {
        let seats = 0..run.game().players().len();
        let players =
            seats.map(|seat| Autoplayer::at_seat(seat, skill, aids, run.setup())).collect();
        Attempt { run, players, pacing: PacingStats::default() }
    }

    pub fn game(&self) -> &Game {
        self.run.game()
    }

    pub fn is_over(&self) -> bool {
        self.game().is_finished() || self.has_given_up()
    }

    pub fn has_given_up(&self) -> bool {
        self.game().steps() - self.game().level_start().step >= GIVE_UP_STEPS
    }

    pub fn cleared(&self) -> bool {
        self.game().phase() == Phase::Won
    }

    /// Returns whether the level was won. Unlike [`cleared`](Self::cleared), this is false for a
    /// failed bonus round.
    pub fn has_won(&self) -> bool {
        self.cleared() && self.game().failure().is_none()
    }

    pub fn step(&mut self) {
        let game = self.run.game();
        let inputs: Vec<_> = self.players.iter_mut().map(|player| player.input(game)).collect();
        self.run.step(&inputs);
        self.pacing.observe(self.run.game());
    }

    /// Plays to the end, checking the game's invariants after every step.
    pub fn finish(&mut self) -> Result<(), String> {
        while !self.is_over() {
            self.step();
            self.game().check_invariants()?;
        }
        Ok(())
    }
}
