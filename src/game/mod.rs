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
mod hits;
mod input;
mod invariants;
mod lives;
mod lookahead;
mod mode;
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
mod special_bricks;
mod stall_assist;
mod stats;
#[cfg(test)]
mod tests;
mod timers;
pub mod units;
mod version;
mod versus;
mod view;
mod voyage;
mod weapons;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use ball::Ball;
pub use bonuses::{MAX_BALLS, Pickup};
pub use bricks::{Bricks, LiveBrick};
pub use end::End;
pub use enemies::{Enemy, SpeciesStats};
pub use event::{Damage, Event, Surface};
pub use event_counts::EventCounts;
pub use goal::{CLOCK_WARNING_STEPS, Failure};
pub use grid::Grid;
pub use guardian::{Fight, GUARDIAN_DEATH_STEPS, GUARDIAN_WAKE_STEPS};
pub use hazards::{HAZARD_WARNING_STEPS, Hazard};
pub use heading::Heading;
pub use input::{Aids, Input, Steer};
pub use lives::{LevelStart, RESULTS_SKIP_DELAY_STEPS};
pub use lookahead::Lookahead;
pub use mode::Mode;
pub use moves::{FULL_METER, Miss, Moves, Swing};
pub use paddle::{Paddle, Presence, key_speed};
pub use player::{MAX_PLAYERS, Player};
pub use rules::{Difficulty, Rules, Style};
pub use score::{ScoreCategory, Tally, Trick};
pub use timers::Timers;
pub use version::{Scoring, Version};
pub use versus::{COUNTDOWN_STEPS, MatchRules};
pub use voyage::{
    Family, OwnedUpgrade, ROUTES_PER_STAGE, Reward, Route, Rule, SET_BONUS_SIZE, Stat, Strength,
    Trigger, Upgrade, UpgradeEffect, Voyage, VoyageConfig, VoyageOptions,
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
    /// A defeated guardian is breaking apart. Add new phases at the end, because hashes include
    /// each phase's number.
    Dying,
    /// Between the levels of a voyage. No time passes until a choice is made.
    Choosing,
}

/// Statistics for a whole run, or for one level of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Steps with a ball in play.
    pub play_steps: u32,
    pub lives_lost: u32,
    /// How many strikes the stall assist has offered.
    pub assists: u32,
    pub bricks: u32,
    pub best_combo: u32,
    pub most_balls: u32,
    pub smashes: u32,
}

/// The whole state of play. It owns the paddle, ball and brick rectangles. Other modules read it
/// through the methods in `view.rs`.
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
    pickups: Vec<Pickup>,
    bullets: Vec<Bullet>,
    enemies: Vec<Enemy>,
    hazards: Vec<Hazard>,
    fight: Option<Fight>,
    /// Steps left on the level's clock, if it has one.
    clock: u32,
    failure: Option<Failure>,
    voyage: Option<Voyage>,
    /// Each player's goals in a Versus match.
    goals: [u32; MAX_PLAYERS],
    events: Vec<Event>,

    /// How many enemies or bricks each spawner has made.
    spawned: [u16; Spawner::MAX],
    /// For each switch channel, the steps left until its doors close.
    doors_open_for: [u32; 2],
    rally: rally::Rally,
    stall_assist: stall_assist::StallAssist,
    pending: damage::Pending,
    rng: Rng,
    /// Scratch space for collision.
    contacts: Vec<(bounce::Obstacle, Contact)>,
    solids: Vec<Rect>,
}

impl Game {
    /// Creates a game that is waiting for the serve on the first of `levels`.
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
            pickups: Vec::new(),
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
            stall_assist: stall_assist::StallAssist::default(),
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
        if !self.accepts_input(inputs) {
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
            Phase::Dying => self.update_guardian_death(),
            Phase::Choosing => self.choose(inputs),
            Phase::LifeLost if self.life_lost_delay_is_over(inputs) => self.next_life(),
            Phase::Cleared if self.cleared_delay_is_over(inputs) => self.next_level(),
            Phase::LifeLost | Phase::Cleared | Phase::Over | Phase::Won => {}
        }
        self.level_counts.add(&self.events);
    }

    /// Returns whether a step with these inputs would do anything. A finished game accepts only a
    /// retry.
    pub fn accepts_input(&self, inputs: &[Input]) -> bool {
        match self.phase {
            Phase::Choosing => self.choice(inputs).is_some(),
            _ => !self.is_finished() || self.is_retry(inputs),
        }
    }

    fn wait_for_serve(&mut self, inputs: &[Input]) {
        self.move_patrols();
        self.run_spawners();
        self.ensure_lit_brick();
        if self.is_level_done() {
            return self.clear_level();
        }
        // In a Versus match, the countdown serves for both players and their buttons are ignored.
        let countdown_is_over = self.phase_steps >= COUNTDOWN_STEPS;
        let countdown_input =
            self.is_versus().then(|| Input { fire: countdown_is_over, ..Input::default() });
        for (id, input) in self.each_player(inputs) {
            if self.is_aiming_serve() {
                self.aim_serve(id);
            }
            if self.serve_held_balls(id, countdown_input.unwrap_or(input)) {
                self.enter(Phase::Play);
            }
        }
    }

    fn play(&mut self, inputs: &[Input]) {
        let balls = self.balls.len() as u32;
        self.update_totals(|totals| {
            totals.play_steps += 1;
            totals.most_balls = totals.most_balls.max(balls);
        });
        self.rally.tick();
        for (id, input) in self.each_player(inputs) {
            self.players[id].effects.tick();
            let served = self.serve_held_balls(id, input);
            let strike = self.update_moves(id, input, input.fire && !served);
            self.use_weapons(id, strike);
        }
        self.move_bullets();
        self.move_patrols();
        self.move_enemies();
        self.move_balls();
        self.move_hazards();
        self.apply_pending_hits();
        self.run_spawners();
        self.run_attacks();
        self.check_goal();
        self.advance_fight();
        self.move_bonuses();
        self.use_upgrades();
        self.enemies.retain(|enemy| enemy.hits > 0);
        self.update_stall_assist(inputs);
        match self.rules.versus {
            Some(rules) => self.check_match_end(rules),
            None => self.check_level_end(),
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

    /// Applies a change to both the run's totals and the level's.
    fn update_totals(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.run_totals);
        change(&mut self.level_totals);
    }
}
