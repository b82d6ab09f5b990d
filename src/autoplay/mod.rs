//! Players that are programs: one that looks ahead, and a novice that cannot.
//!
//! Both have a person's keys and paddle speed and no more, so a record of theirs is a
//! proof that a level can be cleared.

mod attempt;
mod goal;
mod keys;
mod novice;
mod pace;
mod picks;
mod plan;
mod planner;
mod sight;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, GIVE_UP_AFTER};
pub use pace::Pace;
pub use picks::Taste;

use crate::game::units::millis;
use crate::game::{Aids, Game, Input, Phase};
use crate::rng::Rng;
use novice::Novice;
use planner::Planner;

/// A person's delay between seeing and moving.
const REACTION: u32 = millis(250);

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
    /// It looks ahead, but with a reaction delay and aiming error
    Human,
    /// It cannot look ahead, and has a beginner's delay and errors. Levels are tuned with it
    Novice,
}

#[derive(Clone, Debug)]
pub struct Autoplayer {
    mind: Mind,
    aids: Aids,
    pub taste: Taste,
    /// For its choices on a voyage.
    rng: Rng,
}

#[derive(Clone, Debug)]
enum Mind {
    Planner(Planner),
    Novice(Novice),
}

impl Autoplayer {
    pub fn new(skill: Skill, aids: Aids, seed: u64) -> Autoplayer {
        let rng = Rng::new(!seed);
        let mind = match skill {
            Skill::Full | Skill::Human => Mind::Planner(Planner::new(skill, rng)),
            Skill::Novice => Mind::Novice(Novice::new(rng)),
        };
        let taste = if skill == Skill::Novice { Taste::Random } else { Taste::Suited };
        Autoplayer { mind, aids, taste, rng: Rng::new(seed.rotate_left(32) ^ 1) }
    }

    /// What to press in the next step. Call it before every one.
    pub fn input(&mut self, game: &Game) -> Input {
        let input = match &mut self.mind {
            _ if game.phase() == Phase::Choosing => {
                Input { choice: picks::choose(game, self.taste, &mut self.rng), ..Input::default() }
            }
            Mind::Planner(planner) => planner.input(game),
            Mind::Novice(novice) => novice.input(game),
        };
        Input { aids: self.aids, ..input }
    }
}

/// A bell-shaped error with this standard deviation.
fn error(deviation: i32, rng: &mut Rng) -> i32 {
    (0..3).map(|_| rng.range(-deviation..=deviation)).sum()
}
