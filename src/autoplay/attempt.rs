//! The autoplayer's attempt at one level, and the figures of it.

use super::{Autoplayer, Skill};
use crate::game::units::seconds;
use crate::game::{Aids, Event, Game, Phase, Surface};
use crate::replay::Run;

/// It gives up on a level after this many steps.
pub const GIVE_UP_AFTER: u32 = seconds(15 * 60);

pub struct Attempt {
    pub run: Run,
    player: Autoplayer,
    /// The most steps of play in a row in which no brick was harmed for good.
    pub longest_lull: u32,
    lull: u32,
    /// Steps of play spent on the last three bricks.
    pub last_bricks_steps: u32,
}

impl Attempt {
    pub fn new(run: Run, skill: Skill, aids: Aids) -> Attempt {
        let player = Autoplayer::new(skill, aids, run.setup().seed);
        Attempt { run, player, longest_lull: 0, lull: 0, last_bricks_steps: 0 }
    }

    pub fn game(&self) -> &Game {
        self.run.game()
    }

    pub fn is_over(&self) -> bool {
        self.game().is_finished() || self.game().steps() >= GIVE_UP_AFTER
    }

    pub fn cleared(&self) -> bool {
        self.game().phase() == Phase::Won
    }

    pub fn step(&mut self) {
        let input = self.player.input(self.run.game());
        self.run.step(&[input]);
        let game = self.run.game();
        if game.phase() == Phase::Play {
            let progress = game.events().iter().any(|event| match *event {
                Event::Hit { surface: Surface::Brick(brick, harm), .. } => harm.is_lasting(brick),
                event => matches!(event, Event::Broke { .. }),
            });
            self.lull = if progress { 0 } else { self.lull + 1 };
            self.longest_lull = self.longest_lull.max(self.lull);
            self.last_bricks_steps += u32::from(game.is_on_last_bricks());
        }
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
