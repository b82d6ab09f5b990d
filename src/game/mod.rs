//! The rules: [`Game::step`] takes an [`Input`] for each player, changes the state and
//! reports [`Event`]s.
//!
//! A game is a pure function of its levels, rules, seed and inputs. Nothing here
//! knows of a window, a clock or a file, and every number is an integer.

mod ball;
mod bonuses;
mod bricks;
mod damage;
mod event;
mod grid;
mod guardian;
mod hash;
mod heading;
mod help;
mod input;
mod invariants;
mod lookahead;
mod paddle;
mod patrol;
mod player;
mod rally;
mod rules;
mod score;
mod serve;
mod snapshot;
mod stats;
#[cfg(test)]
mod tests;
mod timers;
pub mod units;
mod version;
mod view;
mod weapons;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use ball::Ball;
pub use bonuses::{Falling, MAX_BALLS};
pub use bricks::{Bricks, LiveBrick};
pub use event::{Event, Harm, Surface};
pub use grid::Grid;
pub use guardian::Fight;
pub use heading::Heading;
pub use input::{Aids, Input, Steer};
pub use lookahead::Lookahead;
pub use paddle::{Paddle, Presence, key_speed};
pub use player::{MAX_PLAYERS, Player};
pub use rules::{Difficulty, Mode, Rules, Style};
pub use timers::{Timers, duration};
pub use version::Version;
pub use weapons::Shot;

use crate::collision::Contact;
use crate::level::{Level, Playlist};
use crate::rng::Rng;
use player::PlayerId;
use units::{millis, seconds};

/// How long the game dwells on a lost life and on a cleared level.
const LOST_WAIT: u32 = millis(1200);
const CLEARED_WAIT: u32 = seconds(4);
/// A press this early in a wait was meant for the play before it.
const SKIP_GUARD: u32 = millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Serve,
    Play,
    LifeLost,
    Cleared,
    Over,
    Won,
}

/// The figures of a run, or of one level of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Steps with a ball in play.
    pub play_steps: u32,
    pub lives_lost: u32,
    pub assists: u32,
    pub bricks: u32,
    pub best_combo: u32,
    pub most_balls: u32,
}

/// It owns the paddle, ball and brick rectangles. Others read it through `view.rs`.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    levels: Playlist,
    level_index: usize,
    level: Arc<Level>,
    phase: Phase,
    phase_steps: u32,
    steps: u32,
    lives: u32,
    run_totals: Totals,
    level_totals: Totals,

    players: Vec<Player>,
    balls: Vec<Ball>,
    bricks: Bricks,
    falling: Vec<Falling>,
    shots: Vec<Shot>,
    fight: Option<Fight>,
    events: Vec<Event>,

    rally: rally::Rally,
    help: help::Help,
    pending: damage::Pending,
    rng: Rng,
    /// Scratch space for collision.
    contacts: Vec<(ball::Obstacle, Contact)>,
}

impl Game {
    /// A game at the serve of the first of `levels`.
    pub fn new(levels: Playlist, rules: Rules, seed: u64) -> Game {
        let level = levels.level(0);
        let mut game = Game {
            rules,
            levels,
            level_index: 0,
            bricks: Bricks::new(&level),
            level: level.into(),
            phase: Phase::Serve,
            phase_steps: 0,
            steps: 0,
            lives: rules.lives,
            run_totals: Totals::default(),
            level_totals: Totals::default(),
            players: (0..rules.players).map(|id| Player::new(PlayerId(id), &rules)).collect(),
            balls: Vec::new(),
            falling: Vec::new(),
            shots: Vec::new(),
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

    /// Advances the game by a 120th of a second. A player with no input stays still.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if self.is_finished() {
            return;
        }
        self.steps += 1;
        self.phase_steps += 1;
        for (id, input) in self.each_player(inputs) {
            self.move_paddle(id, input);
        }
        match self.phase {
            Phase::Serve => self.wait_for_serve(inputs),
            Phase::Play => self.play(inputs),
            Phase::LifeLost if self.has_waited(LOST_WAIT, inputs) => self.next_life(),
            Phase::Cleared if self.has_waited(CLEARED_WAIT, inputs) => self.next_level(),
            Phase::LifeLost | Phase::Cleared | Phase::Over | Phase::Won => {}
        }
    }

    fn wait_for_serve(&mut self, inputs: &[Input]) {
        self.move_patrols();
        if self.is_level_done() {
            return self.clear_level();
        }
        for (id, input) in self.each_player(inputs) {
            if self.release_held(id, input) {
                self.enter(Phase::Play);
            }
        }
    }

    fn play(&mut self, inputs: &[Input]) {
        let balls = self.balls.len() as u32;
        self.count(|totals| {
            totals.play_steps += 1;
            totals.most_balls = totals.most_balls.max(balls);
        });
        self.rally.tick();
        for (id, input) in self.each_player(inputs) {
            self.players[id].effects.tick();
            let served = self.release_held(id, input);
            self.use_weapons(id, input.fire && !served);
        }
        self.move_shots();
        self.move_patrols();
        self.move_balls();
        self.settle_bricks();
        self.advance_fight();
        self.move_bonuses();
        self.offer_help(inputs);

        if self.is_level_done() {
            self.clear_level();
        } else if self.ball_count() == 0 && !self.pending.has_lit_fuse() {
            self.lose_life();
        }
    }

    fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.rules.players).map(PlayerId)
    }

    fn each_player<'a>(
        &self,
        inputs: &'a [Input],
    ) -> impl Iterator<Item = (PlayerId, Input)> + use<'a> {
        self.player_ids().map(|id| (id, inputs.get(usize::from(id.0)).copied().unwrap_or_default()))
    }

    fn is_level_done(&self) -> bool {
        self.bricks.left() == 0 && self.fight.is_none()
    }

    fn has_waited(&self, steps: u32, inputs: &[Input]) -> bool {
        self.phase_steps >= if inputs.iter().any(|input| input.fire) { SKIP_GUARD } else { steps }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_steps = 0;
    }

    fn count(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.run_totals);
        change(&mut self.level_totals);
    }

    fn start_level(&mut self) {
        self.level_totals = Totals::default();
        self.help = help::Help::default();
        self.pending = damage::Pending::default();
        self.start_fight();
        self.events.push(Event::LevelStarted);
        self.start_serve();
    }

    fn next_level(&mut self) {
        self.level_index += 1;
        self.level = self.levels.level(self.level_index).into();
        self.bricks = Bricks::new(&self.level);
        self.start_level();
    }

    fn clear_level(&mut self) {
        self.clear_field();
        self.events.push(Event::LevelCleared);
        let was_last = self.level_index + 1 == self.levels.len();
        self.enter(if was_last { Phase::Won } else { Phase::Cleared });
    }

    fn lose_life(&mut self) {
        self.lives -= 1;
        self.count(|totals| totals.lives_lost += 1);
        self.rally = rally::Rally::default();
        self.clear_field();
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
        self.player_ids().for_each(|id| self.hold_new_ball(id));
        self.enter(Phase::Serve);
    }

    /// Ends all that was in the air or running.
    fn clear_field(&mut self) {
        self.balls.clear();
        self.falling.clear();
        self.shots.clear();
        self.players.iter_mut().for_each(Player::reset);
    }
}
