//! A player that looks ahead with the real simulation, and plays with the keys.
//!
//! It has a person's inputs and paddle speed and no more, so its record is a
//! proof that a level can be cleared.

mod attempt;
mod goal;
mod keys;
mod plan;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, GIVE_UP_AFTER};

use crate::game::{Aids, Event, Game, Input, Phase, Presence, Steer, Surface};
use crate::level::Effect;
use crate::rng::Rng;
use plan::Plan;

/// Plans are remade no more often than this, in steps, however much happens.
const THINKING_TIME: u32 = 8;
/// A ghost paddle is kept solid by a twitch this often, in steps.
const TWITCH_EVERY: u32 = 12;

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
    /// With a reaction delay and aiming error, for tuning levels
    Human,
}

#[derive(Clone, Debug)]
pub struct Autoplayer {
    skill: Skill,
    aids: Aids,
    rng: Rng,
    plan: Option<Plan>,
    planned_at: u32,
    /// Something has happened that the plan did not foresee.
    surprised: bool,
}

impl Autoplayer {
    pub fn new(skill: Skill, aids: Aids, seed: u64) -> Autoplayer {
        Autoplayer { skill, aids, rng: Rng::new(!seed), plan: None, planned_at: 0, surprised: true }
    }

    /// What to press in the next step. Call it before every one.
    pub fn input(&mut self, game: &Game) -> Input {
        let idle = Input { aids: self.aids, ..Input::default() };
        if game.phase() != Phase::Play {
            (self.plan, self.surprised) = (None, true);
            return Input {
                fire: game.phase() == Phase::Serve && game.phase_steps() >= plan::REACTION,
                ..idle
            };
        }
        self.think(game);
        let goal = goal::choose(game, self.plan.as_ref());
        let mut steer = keys::toward(&game.player().paddle, goal.stand_at);
        let fading = game.player().paddle.presence == Presence::Vanished
            || game.steps().is_multiple_of(TWITCH_EVERY);
        if steer == Steer::Still && game.player().effects.is_on(Effect::Ghost) && fading {
            steer = keys::twitch(&game.player().paddle);
        }
        Input { steer, fire: goal.fire || !game.player().held.is_empty(), ..idle }
    }

    fn think(&mut self, game: &Game) {
        self.surprised |= game.events().iter().any(|event| match event {
            Event::Served | Event::Caught { .. } | Event::Struck(_) | Event::Recalled(_) => true,
            Event::Hit { surface: Surface::Paddle, .. } => true,
            // The gun goes with the paddle, whose way the plan did not know.
            Event::Broke { .. } => !game.shots().is_empty(),
            _ => false,
        });
        let spent = self.plan.as_ref().is_none_or(|plan| game.steps() > plan.arrival.step);
        if (self.surprised || spent) && game.steps() >= self.planned_at + THINKING_TIME {
            self.plan = plan::make(game, self.plan.take(), self.skill, &mut self.rng);
            (self.planned_at, self.surprised) = (game.steps(), false);
        }
    }
}
