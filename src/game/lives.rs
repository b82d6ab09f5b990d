//! How levels and lives begin and end.

use serde::{Deserialize, Serialize};

use super::player::PlayerId;
use super::units::{millis, seconds};
use super::{
    Bricks, Event, Game, Input, Phase, Player, Style, Tally, Totals, damage, rally, stall_assist,
};
use crate::rng::Rng;

pub(super) const MAX_LIVES: u32 = 99;
/// The pause after a lost life, and after a cleared level that does not wait for the player.
const LIFE_LOST_DELAY_STEPS: u32 = millis(1200);
const CLEARED_DELAY_STEPS: u32 = seconds(4);
/// A press this early in a pause is ignored, because the player meant it for the ball.
const SKIP_DELAY_STEPS: u32 = millis(400);
/// The same delay for a cleared level that shows its results, so that there is time to read them.
pub const RESULTS_SKIP_DELAY_STEPS: u32 = millis(1600);

/// What a level began with, which is enough to play it again.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LevelStart {
    pub step: u32,
    pub seed: u64,
    pub lives: u32,
    /// How many bricks there were to break.
    pub bricks: u32,
}

impl Game {
    pub(super) fn start_level(&mut self, seed: u64) {
        self.start = LevelStart { step: self.steps, seed, lives: self.lives, bricks: 0 };
        self.level_totals = Totals::default();
        self.level_counts = Default::default();
        for id in self.player_ids() {
            self.players[id].tally = Tally::default();
            if self.rules.version.fresh_levels {
                self.players[id] =
                    Player { score: self.players[id].score, ..Player::new(id, &self.rules) };
                self.rng = Rng::new(seed);
            }
        }
        self.recompute_stats();
        self.lay_out_level();
        self.start.bricks = self.bricks.left();
        self.start_serve();
    }

    /// Resets the bricks, enemies, clock and fight to their state at the start of the level.
    fn lay_out_level(&mut self) {
        self.bricks = Bricks::new(&self.level);
        self.stall_assist = stall_assist::StallAssist::default();
        self.pending = damage::Pending::default();
        self.pending.loose_check_by = self.bricks.has_loose().then_some(PlayerId::default());
        self.enemies.clear();
        self.spawned = Default::default();
        self.doors_open_for = [0; 2];
        self.failure = None;
        self.clock = self.steps_with_allowance(self.level.clock.map_or(0, |clock| clock.start));
        if self.rules.version.matches_lbreakout {
            self.start_healing();
        }
        self.start_fight();
    }

    /// Clears the level or takes a life, if this step calls for either.
    pub(super) fn check_level_end(&mut self) {
        let has_no_ball = self.ball_count() == 0 && !self.pending.has_lit_fuse();
        if self.phase == Phase::Dying {
            return;
        }
        if self.is_level_done() {
            self.failure = None;
            self.clear_level();
        } else if self.level.is_bonus && self.failure.is_some() {
            self.clear_level();
        } else if self.level.is_bonus && has_no_ball {
            for id in self.player_ids() {
                self.end_combo(id);
                self.hold_new_ball(id);
            }
        } else if has_no_ball || self.failure.is_some() {
            self.lose_life();
        }
    }

    pub(super) fn next_level(&mut self) {
        if self.voyage.is_some() {
            self.begin_choosing()
        } else {
            self.go_to_level(self.level_index + 1)
        }
    }

    pub(super) fn go_to_level(&mut self, index: usize) {
        self.level_index = index;
        self.level = self.rules.level(&self.levels, index).into();
        self.start_level(self.rng.clone().bits());
        self.events.push(Event::LevelStarted);
    }

    pub(super) fn is_retry(&self, inputs: &[Input]) -> bool {
        self.rules.retry
            && self.voyage.is_none()
            && !self.is_versus()
            && inputs.iter().any(|input| input.retry)
    }

    /// Starts the level again, with the lives and score that it began with.
    pub(super) fn retry(&mut self) {
        self.clear_field();
        self.lives = self.start.lives;
        for player in &mut self.players {
            player.score -= player.tally.total();
        }
        self.rally = rally::Rally::default();
        self.start_level(self.start.seed);
        self.events.push(Event::Retried);
    }

    pub(super) fn life_lost_delay_is_over(&self, inputs: &[Input]) -> bool {
        self.phase_steps >= LIFE_LOST_DELAY_STEPS || self.is_skipped(SKIP_DELAY_STEPS, inputs)
    }

    pub(super) fn cleared_delay_is_over(&self, inputs: &[Input]) -> bool {
        let shows_results = self.rules.version.waits_when_cleared && !self.level.is_empty();
        let waits_for_player = shows_results && !inputs.iter().any(|input| input.aids.auto_serve);
        let has_timed_out = self.phase_steps >= CLEARED_DELAY_STEPS && !waits_for_player;
        let skip_delay = if shows_results { RESULTS_SKIP_DELAY_STEPS } else { SKIP_DELAY_STEPS };
        has_timed_out || self.is_skipped(skip_delay, inputs)
    }

    fn is_skipped(&self, skip_delay: u32, inputs: &[Input]) -> bool {
        self.phase_steps >= skip_delay && inputs.iter().any(|input| input.fire)
    }

    pub(super) fn clear_level(&mut self) {
        self.reward_clear();
        self.enemies.clear();
        self.clear_field();
        self.events.push(Event::LevelCleared);
        let was_last = self.stage() + 1 == self.stages();
        self.enter(if was_last { Phase::Won } else { Phase::Cleared });
    }

    /// Adds lives, or removes them if `lives` is negative. It never removes the last life.
    pub(super) fn add_lives(&mut self, lives: i32) {
        self.lives = self.lives.saturating_add_signed(lives).clamp(1, MAX_LIVES);
    }

    fn lose_life(&mut self) {
        self.lives -= 1;
        self.update_totals(|totals| totals.lives_lost += 1);
        self.rally = rally::Rally::default();
        self.clear_field();
        self.events.push(Event::LifeLost);
        self.enter(Phase::LifeLost);
    }

    pub(super) fn next_life(&mut self) {
        if self.lives == 0 {
            self.events.push(Event::GameOver);
            self.enter(Phase::Over);
        } else {
            // A level that was failed is played again from its start.
            if self.failure.is_some() {
                self.lay_out_level();
            }
            self.start_serve();
        }
    }

    fn start_serve(&mut self) {
        // Classic keeps the ball's speed for the second wall, as the game of 1976 did.
        if self.rules.style == Style::Modern {
            self.rally = rally::Rally::default();
        }
        for id in self.player_ids() {
            self.hold_new_ball(id);
        }
        self.enter(Phase::Serve);
    }

    /// Removes the balls, pickups, bullets and hazards, and ends each player's effects.
    pub(super) fn clear_field(&mut self) {
        self.balls.clear();
        self.pickups.clear();
        self.bullets.clear();
        self.hazards.clear();
        for player in &mut self.players {
            player.reset();
        }
    }
}
