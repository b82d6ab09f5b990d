//! Computer players: a planner that simulates the future, and a novice that cannot.
//!
//! Both are limited to a person's keys and paddle speed, so a record of their play proves that a
//! level can be cleared.

mod attempt;
pub mod demonstration;
mod keys;
mod novice;
mod observation;
mod pacing;
mod picks;
mod plan;
mod planner;
mod positioning;
mod seat;
#[cfg(test)]
mod tests;
mod upgrade_demonstration;

pub use attempt::{Attempt, GIVE_UP_STEPS};
pub use demonstration::{Demonstration, Subject, Technique};
pub use pacing::{PacingStats, StageStats};
pub use picks::PickPolicy;

use crate::game::units::millis;
use crate::game::voyage::Choice;
use crate::game::{Aids, Game, Input, Phase};
use crate::replay::{Computer, Setup};
use crate::rng::Rng;
use novice::{Novice, Reflexes};
use planner::Planner;
use seat::PlayerView;

/// A person's reaction time, from seeing to moving.
const REACTION_STEPS: u32 = millis(250);

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::VariantArray,
    strum::EnumMessage,
)]
pub enum Skill {
    /// No delay and no error
    #[default]
    Full,
    /// Looks ahead, but with a reaction delay and aiming error
    Human,
    /// Cannot look ahead, and has a beginner's delay and errors. Levels are tuned with it
    Novice,
}

#[derive(Clone, Debug)]
pub struct Autoplayer {
    strategy: Strategy,
    seat: usize,
    aids: Aids,
    pub pick_policy: PickPolicy,
    /// The random generator for the choices on a voyage. The strategy has its own.
    rng: Rng,
}

#[derive(Clone, Debug)]
enum Strategy {
    Planner(Planner),
    Novice(Novice),
}

impl From<Computer> for Skill {
    fn from(computer: Computer) -> Skill {
        match computer {
            Computer::Rookie => Skill::Novice,
            Computer::Regular => Skill::Human,
            Computer::Ace => Skill::Full,
        }
    }
}

impl Autoplayer {
    pub fn new(skill: Skill, aids: Aids, seed: u64) -> Autoplayer {
        let rng = Rng::new(!seed);
        let strategy = match skill {
            Skill::Full | Skill::Human => Strategy::Planner(Planner::new(skill, rng)),
            Skill::Novice => Strategy::Novice(Novice::new(Reflexes::NOVICE, rng)),
        };
        let pick_policy =
            if skill == Skill::Novice { PickPolicy::Random } else { PickPolicy::Synergy };
        Autoplayer { strategy, seat: 0, aids, pick_policy, rng: Rng::new(seed.rotate_left(32) ^ 1) }
    }

    /// Creates the player for one of a run's paddles.
    ///
    /// In a versus match no player looks ahead. `skill` then sets the reflexes and the paddle's
    /// speed.
    pub fn at_seat(seat: usize, skill: Skill, aids: Aids, setup: &Setup) -> Autoplayer {
        // Each seat gets a different seed, so that the players do not make the same errors.
        let seed = setup.seed ^ ((seat as u64) << 63);
        let player = Autoplayer { seat, ..Autoplayer::new(skill, aids, seed) };
        if setup.rules.versus.is_none() {
            return player;
        }
        let (reflexes, paddle_speed) = match skill {
            Skill::Novice => (Reflexes::NOVICE, 50),
            Skill::Human => (Reflexes::PRACTISED, 70),
            Skill::Full => (Reflexes::EXPERT, 100),
        };
        let strategy = Strategy::Novice(Novice::new(reflexes, Rng::new(!seed)));
        Autoplayer { strategy, aids: Aids { paddle_speed, ..aids }, ..player }
    }

    /// Clears what the novice has observed and planned. Call it when the game restarts.
    pub fn reset(&mut self) {
        if let Strategy::Novice(novice) = &mut self.strategy {
            *novice = Novice::new(novice.reflexes, self.rng.clone());
        }
    }

    /// Returns the input for the next step. Call it before every step.
    pub fn input(&mut self, game: &Game) -> Input {
        let view = PlayerView { game, index: self.seat };
        let input = if game.phase() == Phase::Choosing {
            Input {
                choice: picks::choose(game, self.pick_policy, &mut self.rng).map(Choice::code),
                ..Input::default()
            }
        } else {
            match &mut self.strategy {
                Strategy::Planner(planner) => planner.input(view),
                Strategy::Novice(novice) => novice.input(view),
            }
        };
        Input { aids: self.aids, ..input }
    }
}

/// Returns a roughly normally distributed error with this standard deviation.
fn random_error(deviation: i32, rng: &mut Rng) -> i32 {
    // The sum of three uniform values in `-d..=d` has a standard deviation of about `d`.
    (0..3).map(|_| rng.range(-deviation..=deviation)).sum()
}
