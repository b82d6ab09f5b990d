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
mod seat;
mod sight;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, GIVE_UP_AFTER};
pub use pace::Pace;
pub use picks::Taste;

use crate::game::units::millis;
use crate::game::{Aids, Game, Input, Phase};
use crate::replay::{Computer, Setup};
use crate::rng::Rng;
use novice::{Novice, Reflexes};
use planner::Planner;
use seat::Seat;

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
    seat: usize,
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
        let mind = match skill {
            Skill::Full | Skill::Human => Mind::Planner(Planner::new(skill, rng)),
            Skill::Novice => Mind::Novice(Novice::new(Reflexes::NOVICE, rng)),
        };
        let taste = if skill == Skill::Novice { Taste::Random } else { Taste::Suited };
        Autoplayer { mind, seat: 0, aids, taste, rng: Rng::new(seed.rotate_left(32) ^ 1) }
    }

    /// For one of a run's paddles. In a match none looks ahead, and skill is in reflexes and speed.
    pub fn at_seat(seat: usize, skill: Skill, aids: Aids, setup: &Setup) -> Autoplayer {
        let seed = setup.seed ^ (seat as u64) << 63;
        let player = Autoplayer { seat, ..Autoplayer::new(skill, aids, seed) };
        let (reflexes, paddle_speed) = match skill {
            _ if setup.rules.versus.is_none() => return player,
            Skill::Novice => (Reflexes::NOVICE, 50),
            Skill::Human => (Reflexes::PRACTISED, 70),
            Skill::Full => (Reflexes::EXPERT, 100),
        };
        let mind = Mind::Novice(Novice::new(reflexes, Rng::new(!seed)));
        Autoplayer { mind, aids: Aids { paddle_speed, ..aids }, ..player }
    }

    /// For a game that has started again.
    pub fn forget(&mut self) {
        if let Mind::Novice(novice) = &mut self.mind {
            *novice = Novice::new(novice.reflexes, self.rng.clone());
        }
    }

    /// What to press in the next step. Call it before every one.
    pub fn input(&mut self, game: &Game) -> Input {
        let seat = Seat { game, index: self.seat };
        let input = match &mut self.mind {
            _ if game.phase() == Phase::Choosing => {
                Input { choice: picks::choose(game, self.taste, &mut self.rng), ..Input::default() }
            }
            Mind::Planner(planner) => planner.input(seat),
            Mind::Novice(novice) => novice.input(seat),
        };
        Input { aids: self.aids, ..input }
    }
}

/// A bell-shaped error with this standard deviation.
fn error(deviation: i32, rng: &mut Rng) -> i32 {
    (0..3).map(|_| rng.range(-deviation..=deviation)).sum()
}
