//! The rules: [`Game::step`] takes an [`Input`] for each player, changes the state and
//! reports [`Event`]s.
//!
//! A game is a pure function of its levels, rules, seed and inputs. Nothing here
//! knows of a window, a clock or a file, and every number is an integer.

mod ball;
mod bounce;
mod bricks;
mod enemies;
mod event;
mod input;
mod lives;
mod lookahead;
mod modes;
mod objectives;
mod paddle;
mod pickups;
mod rules;
mod score;
mod state;
#[cfg(test)]
mod tests;
mod totals;
pub mod units;
mod version;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use ball::Ball;
pub use ball::heading::Heading;
pub use bricks::grid::Grid;
pub use bricks::{Bricks, LiveBrick};
pub use enemies::hazards::{Hazard, warning_steps};
pub use enemies::{Enemy, SpeciesStats};
pub use event::{Damage, Event, HitSource, Surface};
pub use input::{Aids, Input, Steer};
pub use lives::{LevelStart, RESULTS_SKIP_DELAY_STEPS};
pub use lookahead::Lookahead;
pub use modes::versus::{COUNTDOWN_STEPS, MatchRules};
pub use modes::{Mode, voyage};
pub use objectives::Objective;
pub use objectives::body::LivePart;
pub use objectives::goal::{CLOCK_WARNING_STEPS, Failure};
pub use objectives::guardian::{GUARDIAN_DEATH_STEPS, GUARDIAN_WAKE_STEPS, GuardianState};
pub use paddle::end::End;
pub use paddle::moves::{FULL_METER, Miss, Moves, Swing};
pub use paddle::player::{MAX_PLAYERS, Player};
pub use paddle::weapons::Bullet;
pub use paddle::{Paddle, Presence, key_speed};
pub use pickups::timers::Timers;
pub use pickups::{MAX_BALLS, Pickup};
pub use rules::{Difficulty, Rules, Style};
pub use score::{ScoreCategory, Tally, Trick};
pub use totals::{EventCounts, Totals};
pub use version::{Scoring, Version};

use self::objectives::body::Body;
use crate::collision::{Contact, Rect};
use crate::level::{Level, Playlist, Spawner};
use crate::rng::Rng;
use ball::rally::Rally;
use bounce::Obstacle;
use bricks::BrickId;
use bricks::damage::Pending;
use modes::{ModeHooks, ModeState};
use paddle::player::PlayerId;
use paddle::stats::Stats;
use pickups::stall_assist::StallAssist;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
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

/// A game in progress. Other modules read it through the methods in `view.rs`.
#[derive(Clone, Debug)]
pub struct Game {
    // The configuration, which play never changes.
    rules: Rules,
    mode: &'static ModeHooks,
    levels: Playlist,

    /// The level that is being played, as the mode has adapted it.
    level: Arc<Level>,
    state: State,
    /// What happened in the last step.
    events: Vec<Event>,
    scratch: Scratch,
}

/// Everything that play changes, including the paddle, ball and brick rectangles. A snapshot is
/// derived from this, but `state/hash.rs` lists its fields by hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct State {
    /// Each player's paddle is the rectangle `paddle.rect`.
    players: Vec<Player>,
    /// Each ball is the rectangle `rect`.
    balls: Vec<Ball>,
    /// Each brick is the rectangle of its cell in a grid. A snapshot stores the bricks separately,
    /// as changes to the level's own.
    #[serde(skip)]
    bricks: Bricks,
    pickups: Vec<Pickup>,
    bullets: Vec<Bullet>,
    enemies: Vec<Enemy>,
    hazards: Vec<Hazard>,
    /// The guardian's parts, if it has any.
    body: Body,

    phase: Phase,
    phase_steps: u32,
    steps: u32,
    lives: u32,
    run_totals: Totals,
    mode: ModeState,
    rng: Rng,

    level_index: usize,
    start: LevelStart,
    level_totals: Totals,
    level_counts: EventCounts,
    objective: Option<Objective>,
    /// Steps left on the level's clock, if it has one.
    clock: u32,
    failure: Option<Failure>,
    /// How many enemies or bricks each spawner has made.
    spawned: [u16; Spawner::MAX],
    /// For each switch channel, the steps left until its doors close.
    doors_open_for: [u32; 2],
    rally: Rally,
    stall_assist: StallAssist,
    pending: Pending,
}

/// Buffers that are reused, so that a step does not allocate. Their contents do not matter between
/// steps.
#[derive(Clone, Debug, Default)]
struct Scratch {
    contacts: Vec<(Obstacle, Contact)>,
    solids: Vec<Rect>,
    bricks: Vec<BrickId>,
}

impl Game {
    /// Creates a game that is waiting for the serve on the first of `levels`.
    pub fn new(levels: Playlist, rules: Rules, seed: u64) -> Game {
        Game::with_mode_state(levels, rules, seed, ModeState::default())
    }

    fn with_mode_state(levels: Playlist, rules: Rules, seed: u64, mode_state: ModeState) -> Game {
        let mode = ModeHooks::of(&rules, mode_state.voyage.is_some());
        let new_player = |id| Player::new(PlayerId(id), &rules, mode, Stats::new(&rules));
        let state = State {
            players: (0..rules.players).map(new_player).collect(),
            lives: rules.lives,
            mode: mode_state,
            rng: Rng::new(seed),
            ..State::default()
        };
        let level = (mode.adapt_level)(levels.level(0), &state.mode).into();
        let mut game = Game {
            rules,
            mode,
            levels,
            level,
            state,
            events: Vec::new(),
            scratch: Scratch::default(),
        };
        (mode.start)(&mut game);
        game.start_level(seed);
        (mode.after_start)(&mut game);
        game.events.push(Event::LevelStarted);
        game
    }

    /// Advances the game by a 120th of a second. A player with no input stays still.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        if !self.accepts_input(inputs) {
            return;
        }
        self.state.steps += 1;
        if self.is_retry(inputs) {
            return self.retry();
        }
        self.state.phase_steps += 1;
        for (id, input) in self.player_inputs(inputs) {
            self.move_paddle(id, input);
        }
        match self.state.phase {
            Phase::Serve => self.wait_for_serve(inputs),
            Phase::Play => self.play(inputs),
            Phase::Dying => self.update_guardian_death(),
            Phase::Choosing => self.choose(inputs),
            Phase::LifeLost if self.life_lost_delay_is_over(inputs) => self.next_life(),
            Phase::Cleared if self.cleared_delay_is_over(inputs) => (self.mode.next_level)(self),
            Phase::LifeLost | Phase::Cleared | Phase::Over | Phase::Won => {}
        }
        self.state.level_counts.add(&self.events);
    }

    /// Returns whether a step with these inputs would do anything. A finished game accepts only a
    /// retry.
    pub fn accepts_input(&self, inputs: &[Input]) -> bool {
        match self.state.phase {
            Phase::Choosing => self.choice(inputs).is_some(),
            _ => !self.is_finished() || self.is_retry(inputs),
        }
    }

    fn wait_for_serve(&mut self, inputs: &[Input]) {
        self.move_patrols();
        self.move_body();
        self.run_spawners();
        self.ensure_lit_brick();
        if self.is_level_done() {
            return self.clear_level();
        }
        for (id, input) in self.player_inputs(inputs) {
            if self.is_aiming_serve() {
                self.aim_serve(id);
            }
            let serve_input = (self.mode.serve_input)(self, input);
            let served = self.serve_held_balls(id, serve_input);
            if served {
                self.enter(Phase::Play);
            }
        }
    }

    /// Runs one step while the ball is in play. Records depend on the order of these calls.
    fn play(&mut self, inputs: &[Input]) {
        let balls = self.state.balls.len() as u32;
        self.update_totals(|totals| {
            totals.play_steps += 1;
            totals.most_balls = totals.most_balls.max(balls);
        });
        self.state.rally.tick();
        for (id, input) in self.player_inputs(inputs) {
            self.state.players[id].effects.tick();
            let served = self.serve_held_balls(id, input);
            let wants_strike = self.update_moves(id, input, input.fire && !served);
            self.use_weapons(id, wants_strike);
        }
        self.move_bullets();
        self.move_patrols();
        self.move_body();
        self.move_enemies();
        self.move_balls();
        self.move_hazards();
        self.apply_pending_hits();
        self.run_spawners();
        self.run_attacks();
        self.check_goal();
        self.advance_objective();
        self.move_pickups();
        (self.mode.after_hits)(self);
        self.state.enemies.retain(|enemy| enemy.hits > 0);
        self.update_stall_assist(inputs);
        (self.mode.check_end)(self);
    }

    fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.rules.players).map(PlayerId)
    }

    fn player_inputs<'a>(
        &self,
        inputs: &'a [Input],
    ) -> impl Iterator<Item = (PlayerId, Input)> + use<'a> {
        self.player_ids().map(|id| (id, inputs.get(id.seat()).copied().unwrap_or_default()))
    }

    fn is_level_done(&self) -> bool {
        self.state.bricks.left() == 0
            && self.state.objective.is_none()
            && self.mode.is_cleared_by_breaking_bricks
    }

    fn enter(&mut self, phase: Phase) {
        self.state.phase = phase;
        self.state.phase_steps = 0;
    }

    /// Applies a change to both the run's totals and the level's.
    fn update_totals(&mut self, change: impl Fn(&mut Totals)) {
        change(&mut self.state.run_totals);
        change(&mut self.state.level_totals);
    }
}
