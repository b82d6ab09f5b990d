//! A player that looks ahead with the real simulation.

use super::plan::{self, Plan};
use super::seat::PlayerView;
use super::{REACTION_STEPS, Skill, keys, positioning};
use crate::game::{Event, Input, Phase, Surface};
use crate::rng::Rng;

/// The minimum time between two plans, even if many events ask for a new one.
const MIN_REPLAN_STEPS: u32 = 8;

#[derive(Clone, Debug)]
pub struct Planner {
    skill: Skill,
    rng: Rng,
    plan: Option<Plan>,
    planned_at: u32,
    /// The step of a late smash press, which comes after its ball has landed.
    smash_at: Option<u32>,
    /// Whether something has happened that the plan did not predict.
    needs_new_plan: bool,
}

impl Planner {
    pub fn new(skill: Skill, rng: Rng) -> Planner {
        Planner { skill, rng, plan: None, planned_at: 0, smash_at: None, needs_new_plan: true }
    }

    pub fn input(&mut self, game: PlayerView) -> Input {
        if game.phase() != Phase::Play {
            self.plan = None;
            self.needs_new_plan = true;
            let fire = game.phase() != Phase::LifeLost && game.phase_steps() >= REACTION_STEPS;
            return Input { fire, ..Input::default() };
        }
        self.update_plan(game);
        let target = positioning::choose(game, self.plan.as_ref());
        // Remember a late press here, because by then the plan will have been replaced by one for
        // the next landing.
        if self.smash_at.is_none() {
            let landing_now =
                self.plan.as_ref().filter(|plan| plan.arrival.step == game.steps() + 1);
            self.smash_at =
                landing_now.and_then(|plan| plan.smash_at).filter(|&step| step > game.steps() + 1);
        }
        let is_planned =
            self.plan.as_ref().is_some_and(|plan| plan.smash_at == Some(game.steps() + 1));
        let is_late_press_due = self.smash_at.is_some_and(|step| step <= game.steps() + 1);
        if is_late_press_due {
            self.smash_at = None;
        }
        let smashes = is_late_press_due || is_planned;
        let fire = smashes || !game.me().held.is_empty();
        let input = Input { steer: keys::steer(game, target.target_x), fire, ..Input::default() };
        if target.strikes { keys::strike(game, input) } else { input }
    }

    fn update_plan(&mut self, game: PlayerView) {
        self.needs_new_plan |= game.events().iter().any(|event| match event {
            Event::HazardAnnounced(_) | Event::PaddleHurt(..) | Event::Parried(_) => true,
            Event::Served | Event::Caught { .. } | Event::Struck(_) | Event::Recalled(_) => true,
            Event::Hit { surface: Surface::Paddle, .. } | Event::Smashed(_) => true,
            // The gun moves with the paddle, whose path the plan did not simulate.
            Event::Broke { .. } | Event::EnemyDestroyed { .. } => !game.bullets().is_empty(),
            _ => false,
        });
        let is_expired = self.plan.as_ref().is_none_or(|plan| game.steps() > plan.arrival.step);
        if (self.needs_new_plan || is_expired) && game.steps() >= self.planned_at + MIN_REPLAN_STEPS
        {
            self.plan = plan::make_plan(game, self.plan.take(), self.skill, &mut self.rng);
            self.planned_at = game.steps();
            self.needs_new_plan = false;
        }
    }
}
