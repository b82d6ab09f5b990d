//! The rules: [`Game::step`] takes an [`Input`], changes the state and reports [`Event`]s.
//!
//! A game is a pure function of its levels, rules, seed and inputs. Nothing here
//! knows of a window, a clock or a file, and every number is an integer.

mod ball;
mod bonuses;
mod bricks;
mod damage;
mod event;
mod guardian;
mod hash;
mod heading;
mod help;
mod input;
mod invariants;
mod lookahead;
mod paddle;
mod patrol;
mod rally;
mod rules;
#[cfg(test)]
mod tests;
mod timers;
pub mod units;
mod weapons;

use std::sync::Arc;

pub use ball::Ball;
pub use bonuses::{Falling, MAX_BALLS};
pub use bricks::{Block, Bricks};
pub use event::{Event, Harm, Surface};
pub use guardian::Fight;
pub use heading::Heading;
pub use input::{Aids, Input, Steer};
pub use paddle::{Paddle, Presence, key_speed};
pub use rules::{Difficulty, Mode, RULES_VERSION, Rules, Style};
pub use timers::{Timers, duration};

use crate::collision::{Contact, Rect};
use crate::level::Level;
use crate::rng::Rng;
use units::{millis, seconds};

/// How long the game dwells on a lost life and on a cleared level.
const LOST_WAIT: u32 = millis(1200);
const CLEARED_WAIT: u32 = seconds(4);
/// A press this early in a wait was meant for the play before it.
const SKIP_GUARD: u32 = millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Serve,
    Play,
    LifeLost,
    Cleared,
    Over,
    Won,
}

/// The figures of a run, or of one level of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Steps with a ball in play.
    pub play_steps: u32,
    pub lives_lost: u32,
    pub assists: u32,
    pub bricks: u32,
    pub best_combo: u32,
    pub most_balls: u32,
}

/// Everything outside this module reads these fields and never writes them.
#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub levels: Arc<[Level]>,
    /// Which of `levels` is in play.
    pub level_index: usize,
    pub phase: Phase,
    /// Steps since the phase began.
    pub phase_steps: u32,
    pub steps: u32,
    pub score: u64,
    pub lives: u32,
    /// Bricks broken since a ball last touched the paddle.
    pub combo: u32,
    pub run: Totals,
    pub this_level: Totals,

    pub paddle: Paddle,
    /// The balls in flight.
    pub balls: Vec<Ball>,
    /// The balls that ride on the paddle.
    pub held: Vec<Ball>,
    pub bricks: Bricks,
    pub falling: Vec<Falling>,
    pub shots: Vec<Rect>,
    pub effects: Timers,
    /// Strikes caught and not yet fired.
    pub strikes: u32,
    pub fight: Option<Fight>,
    /// What happened in the last step.
    pub events: Vec<Event>,

    rally: rally::Rally,
    help: help::Help,
    pending: damage::Pending,
    rng: Rng,
    /// Scratch space for collision.
    contacts: Vec<(ball::Obstacle, Contact)>,
}

impl Game {
    /// A game at the serve of the first of `levels`, of which there must be one.
    pub fn new(levels: Arc<[Level]>, rules: Rules, seed: u64) -> Game {
        let mut game = Game {
            rules,
            bricks: Bricks::new(&levels[0]),
            levels,
            level_index: 0,
            phase: Phase::Serve,
            phase_steps: 0,
            steps: 0,
            score: 0,
            lives: rules.lives,
            combo: 0,
            run: Totals::default(),
            this_level: Totals::default(),
            paddle: Paddle::new(&rules),
            balls: Vec::new(),
            held: Vec::new(),
            falling: Vec::new(),
            shots: Vec::new(),
            effects: Timers::default(),
            strikes: 0,
            fight: None,
            events: Vec::new(),
            rally: rally::Rally::default(),
            help: help::Help::default(),
            pending: damage::Pending::default(),
            rng: Rng::new(seed),
            contacts: Vec::new(),
        };
        game.start_level();
        game
    }

    /// Advances the game by a 120th of a second.
    pub fn step(&mut self, input: Input) {
        self.events.clear();
        if self.is_finished() {
            return;
        }
        self.steps += 1;
        self.phase_steps += 1;
        self.move_paddle(input);
        match self.phase {
            Phase::Serve => self.wait_for_serve(input),
            Phase::Play => self.play(input),
            Phase::LifeLost if self.has_waited(LOST_WAIT, input) => self.next_life(),
            Phase::Cleared if self.has_waited(CLEARED_WAIT, input) => self.next_level(),
            Phase::LifeLost | Phase::Cleared | Phase::Over | Phase::Won => {}
        }
    }

    pub fn level(&self) -> &Level {
        &self.levels[self.level_index]
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Over | Phase::Won)
    }

    pub fn levels_cleared(&self) -> usize {
        self.level_index + usize::from(matches!(self.phase, Phase::Cleared | Phase::Won))
    }

    fn wait_for_serve(&mut self, input: Input) {
        self.move_patrols();
        if self.is_level_done() {
            self.clear_level();
        } else if self.release_held(input) {
            self.enter(Phase::Play);
        }
    }

    fn play(&mut self, input: Input) {
        let balls = self.balls.len() as u32;
        self.count(|totals| {
            totals.play_steps += 1;
            totals.most_balls = totals.most_balls.max(balls);
        });
        self.effects.tick();
        self.rally.tick();
        let served = self.release_held(input);
        self.use_weapons(input.fire && !served);
        self.move_patrols();
        self.move_balls();
        self.settle_bricks();
        self.advance_fight();
        self.move_bonuses();
        self.offer_help(input.aids);

        if self.is_level_done() {
            self.clear_level();
        } else if self.balls.is_empty() && self.held.is_empty() && !self.pending.has_lit_fuse() {
            self.lose_life();
        }
    }

    fn is_level_done(&self) -> bool {
        self.bricks.left() == 0 && self.fight.is_none()
    }

    fn has_waited(&self, steps: u32, input: Input) -> bool {
        self.phase_steps >= if input.fire { SKIP_GUARD } else { steps }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_steps = 0;
    }

    fn count(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.run);
        change(&mut self.this_level);
    }

    fn start_level(&mut self) {
        self.this_level = Totals::default();
        self.help = help::Help::default();
        self.pending = damage::Pending::default();
        self.start_fight();
        self.events.push(Event::LevelStarted);
        self.start_serve();
    }

    fn next_level(&mut self) {
        self.level_index += 1;
        self.bricks = Bricks::new(self.level());
        self.start_level();
    }

    fn clear_level(&mut self) {
        self.sweep_up();
        self.events.push(Event::LevelCleared);
        self.enter(if self.level_index + 1 == self.levels.len() {
            Phase::Won
        } else {
            Phase::Cleared
        });
    }

    fn lose_life(&mut self) {
        self.lives -= 1;
        self.count(|totals| totals.lives_lost += 1);
        self.rally = rally::Rally::default();
        self.sweep_up();
        self.events.push(Event::LifeLost);
        self.enter(Phase::LifeLost);
    }

    fn next_life(&mut self) {
        if self.lives == 0 {
            self.events.push(Event::GameOver);
            self.enter(Phase::Over);
        } else {
            self.start_serve();
        }
    }

    fn start_serve(&mut self) {
        // In 1976 the second wall met the ball as the first had left it.
        if self.rules.style == Style::Modern {
            self.rally = rally::Rally::default();
        }
        self.hold_new_ball();
        self.enter(Phase::Serve);
    }

    /// Ends all that was in the air or running.
    fn sweep_up(&mut self) {
        self.balls.clear();
        self.held.clear();
        self.falling.clear();
        self.shots.clear();
        self.effects = Timers::default();
        self.paddle.growth = 0;
        self.strikes = 0;
        self.combo = 0;
    }
}
