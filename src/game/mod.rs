//! The rules: [`Game::step`] takes an [`Input`] for each player, changes the state and
//! reports [`Event`]s.
//!
//! A game is a pure function of its levels, rules, seed and inputs. Nothing here
//! knows of a window, a clock or a file, and every number is an integer.

mod aftershock;
mod ball;
mod bonuses;
mod bounce;
mod bricks;
mod damage;
mod end;
mod enemies;
mod event;
mod event_counts;
mod flight;
mod goal;
mod grid;
mod guardian;
mod hash;
mod hazards;
mod heading;
mod help;
mod hits;
mod input;
mod invariants;
mod lives;
mod lookahead;
mod moves;
mod paddle;
mod patrol;
mod player;
mod rally;
mod rules;
mod score;
mod serve;
mod snapshot;
mod spawners;
mod stats;
#[cfg(test)]
mod tests;
mod timers;
mod toys;
pub mod units;
mod version;
mod versus;
mod view;
mod voyage;
mod weapons;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use ball::Ball;
pub use bonuses::{Falling, MAX_BALLS};
pub use bricks::{Bricks, LiveBrick};
pub use end::End;
pub use enemies::{Enemy, Traits};
pub use event::{Event, Harm, Surface};
pub use event_counts::EventCounts;
pub use goal::{CLOCK_WARNING, Failure};
pub use grid::Grid;
pub use guardian::{DYING, Fight, WAKING};
pub use hazards::{Hazard, WARNING};
pub use heading::Heading;
pub use input::{Aids, Input, Steer};
pub use lives::{CARD_GUARD, LevelStart};
pub use lookahead::Lookahead;
pub use moves::{FULL_METER, Miss, Moves, Swing};
pub use paddle::{Paddle, Presence, key_speed};
pub use player::{MAX_PLAYERS, Player};
pub use rules::{Difficulty, Mode, Rules, Style};
pub use score::{Earning, Tally, Trick};
pub use timers::Timers;
pub use version::{Scoring, Version};
pub use versus::{COUNTDOWN, MatchRules};
pub use voyage::{
    Charter, Deed, Family, Held, KIN, Reward, Rule, Stat, Strength, Terms, Trigger, Upgrade,
    Voyage, WAYS, Way,
};
pub use weapons::Bullet;

use crate::collision::{Contact, Rect};
use crate::level::{Level, Playlist, Spawner};
use crate::rng::Rng;
use player::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Serve,
    Play,
    LifeLost,
    Cleared,
    Over,
    Won,
    /// A beaten guardian is coming apart. New phases come last, since hashes hold their number.
    Dying,
    /// Between the levels of a voyage. No time passes until a choice is made.
    Choosing,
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
    pub smashes: u32,
}

/// It owns the paddle, ball and brick rectangles. Others read it through `view.rs`.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    levels: Playlist,
    level_index: usize,
    level: Arc<Level>,
    start: LevelStart,
    phase: Phase,
    phase_steps: u32,
    steps: u32,
    lives: u32,
    run_totals: Totals,
    level_totals: Totals,
    level_counts: EventCounts,

    players: Vec<Player>,
    balls: Vec<Ball>,
    bricks: Bricks,
    falling: Vec<Falling>,
    bullets: Vec<Bullet>,
    enemies: Vec<Enemy>,
    hazards: Vec<Hazard>,
    fight: Option<Fight>,
    /// Steps left on the level's clock, if it has one.
    clock: u32,
    failure: Option<Failure>,
    voyage: Option<Voyage>,
    /// In a match.
    goals: [u32; MAX_PLAYERS],
    events: Vec<Event>,

    /// How many each spawner has made.
    spawned: [u16; Spawner::MAX],
    /// In steps, for each channel.
    doors_open_for: [u32; 2],
    rally: rally::Rally,
    help: help::Help,
    pending: damage::Pending,
    rng: Rng,
    /// Scratch space for collision.
    contacts: Vec<(bounce::Obstacle, Contact)>,
    solids: Vec<Rect>,
}

impl Game {
    /// A game at the serve of the first of `levels`.
    pub fn new(levels: Playlist, rules: Rules, seed: u64) -> Game {
        let level = rules.level(&levels, 0);
        let mut game = Game {
            rules,
            levels,
            level_index: 0,
            bricks: Bricks::new(&level),
            level: level.into(),
            start: LevelStart::default(),
            phase: Phase::Serve,
            phase_steps: 0,
            steps: 0,
            lives: rules.lives,
            run_totals: Totals::default(),
            level_totals: Totals::default(),
            level_counts: EventCounts::default(),
            players: (0..rules.players).map(|id| Player::new(PlayerId(id), &rules)).collect(),
            balls: Vec::new(),
            falling: Vec::new(),
            bullets: Vec::new(),
            enemies: Vec::new(),
            hazards: Vec::new(),
            fight: None,
            clock: 0,
            failure: None,
            voyage: None,
            goals: [0; MAX_PLAYERS],
            spawned: Default::default(),
            doors_open_for: [0; 2],
            events: Vec::new(),
            rally: rally::Rally::default(),
            help: help::Help::default(),
            pending: damage::Pending::default(),
            rng: Rng::new(seed),
            contacts: Vec::new(),
            solids: Vec::new(),
        };
        game.start_level(seed);
        game.events.push(Event::LevelStarted);
        game
    }

    /// Advances the game by a 120th of a second. A player with no input stays still.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if !self.takes(inputs) {
            return;
        }
        self.steps += 1;
        if self.is_retry(inputs) {
            return self.retry();
        }
        self.phase_steps += 1;
        for (id, input) in self.each_player(inputs) {
            self.move_paddle(id, input);
        }
        match self.phase {
            Phase::Serve => self.wait_for_serve(inputs),
            Phase::Play => self.play(inputs),
            Phase::Dying => self.come_apart(),
            Phase::Choosing => self.choose(inputs),
            Phase::LifeLost if self.has_mourned(inputs) => self.next_life(),
            Phase::Cleared if self.has_celebrated(inputs) => self.next_level(),
            Phase::LifeLost | Phase::Cleared | Phase::Over | Phase::Won => {}
        }
        self.level_counts.add(&self.events);
    }

    /// Whether a step would do anything. A game that has ended can only be retried.
    pub fn takes(&self, inputs: &[Input]) -> bool {
        match self.phase {
            Phase::Choosing => self.choice(inputs).is_some(),
            _ => !self.is_finished() || self.is_retry(inputs),
        }
    }

    fn wait_for_serve(&mut self, inputs: &[Input]) {
        self.move_patrols();
        self.run_spawners();
        self.light_a_brick();
        if self.is_level_done() {
            return self.clear_level();
        }
        // In a match the countdown serves for both.
        let starter = self
            .is_versus()
            .then(|| Input { fire: self.phase_steps >= COUNTDOWN, ..Input::default() });
        for (id, input) in self.each_player(inputs) {
            if self.is_aiming_serve() {
                self.aim_serve(id);
            }
            if self.release_held(id, starter.unwrap_or(input)) {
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
            let strike = self.make_moves(id, input, input.fire && !served);
            self.use_weapons(id, strike);
        }
        self.move_bullets();
        self.move_patrols();
        self.move_enemies();
        self.move_balls();
        self.move_hazards();
        self.settle_bricks();
        self.run_spawners();
        self.run_attacks();
        self.judge_goal();
        self.advance_fight();
        self.move_bonuses();
        self.use_upgrades();
        self.enemies.retain(|enemy| enemy.hits > 0);
        self.offer_help(inputs);
        match self.rules.versus {
            Some(rules) => self.judge_match(rules),
            None => self.judge_level(),
        }
    }

    fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.rules.players).map(PlayerId)
    }

    fn each_player<'a>(
        &self,
        inputs: &'a [Input],
    ) -> impl Iterator<Item = (PlayerId, Input)> + use<'a> {
        self.player_ids().map(|id| (id, inputs.get(id.seat()).copied().unwrap_or_default()))
    }

    fn is_level_done(&self) -> bool {
        self.bricks.left() == 0 && self.fight.is_none() && !self.is_versus()
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_steps = 0;
    }

    fn count(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.run_totals);
        change(&mut self.level_totals);
    }
}
