//! A player that looks ahead with the real simulation.

use super::plan::{self, Plan};
use super::seat::Seat;
use super::{REACTION, Skill, goal, keys};
use crate::game::{Event, Input, Phase, Surface};
use crate::rng::Rng;

/// Plans are remade no more often than this, in steps, however much happens.
const THINKING_TIME: u32 = 8;

#[derive(Clone, Debug)]
pub struct Planner {
    skill: Skill,
    rng: Rng,
    plan: Option<Plan>,
    planned_at: u32,
    /// Something has happened that the plan did not foresee.
    surprised: bool,
}

impl Planner {
    pub fn new(skill: Skill, rng: Rng) -> Planner {
        Planner { skill, rng, plan: None, planned_at: 0, surprised: true }
    }

    pub fn input(&mut self, game: Seat) -> Input {
        if game.phase() != Phase::Play {
            (self.plan, self.surprised) = (None, true);
            let fire = game.phase() != Phase::LifeLost && game.phase_steps() >= REACTION;
            return Input { fire, ..Input::default() };
        }
        self.think(game);
        let goal = goal::choose(game, self.plan.as_ref());
        let smashes = self
            .plan
            .as_ref()
            .is_some_and(|plan| plan.smashes && plan.arrival.step == game.steps() + 1);
        let fire = smashes || !game.me().held.is_empty();
        let input = Input { steer: keys::steer(game, goal.stand_at), fire, ..Input::default() };
        if goal.strikes { keys::strike(game, input) } else { input }
    }

    fn think(&mut self, game: Seat) {
        self.surprised |= game.events().iter().any(|event| match event {
            Event::Warned(_) | Event::Hurt(..) | Event::Parried(_) => true,
            Event::Served | Event::Caught { .. } | Event::Struck(_) | Event::Recalled(_) => true,
            Event::Hit { surface: Surface::Paddle, .. } => true,
            // The gun goes with the paddle, whose way the plan did not know.
            Event::Broke { .. } | Event::Slain { .. } => !game.bullets().is_empty(),
            _ => false,
        });
        let spent = self.plan.as_ref().is_none_or(|plan| game.steps() > plan.arrival.step);
        if (self.surprised || spent) && game.steps() >= self.planned_at + THINKING_TIME {
            self.plan = plan::make(game, self.plan.take(), self.skill, &mut self.rng);
            (self.planned_at, self.surprised) = (game.steps(), false);
        }
    }
}
