//! How levels and lives begin and end.

use serde::{Deserialize, Serialize};

use super::ball::rally::Rally;
use super::bricks::damage::Pending;
use super::paddle::player::PlayerId;
use super::pickups::stall_assist::StallAssist;
use super::units::{millis, seconds};
use super::{Bricks, Event, Game, Input, Phase, Player, Tally, Totals};
use crate::rng::Rng;

pub(crate) const MAX_LIVES: u32 = 99;
/// The pause after a lost life, and after a cleared level that does not wait for the player.
const LIFE_LOST_DELAY_STEPS: u32 = millis(1200);
const CLEARED_DELAY_STEPS: u32 = seconds(4);
/// A press this early in a pause is ignored, because the player meant it for the ball.
const SKIP_DELAY_STEPS: u32 = millis(400);
/// Like `SKIP_DELAY_STEPS`, for a cleared level that shows its results. It is longer, so that there
/// is time to read them.
pub const RESULTS_SKIP_DELAY_STEPS: u32 = millis(1600);

/// The state at the start of a level, which is enough to restart it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LevelStart {
    pub step: u32,
    pub seed: u64,
    pub lives: u32,
    /// How many bricks there were to break.
    pub bricks: u32,
}

impl Game {
    pub(crate) fn start_level(&mut self, seed: u64) {
        self.state.start =
            LevelStart { step: self.state.steps, seed, lives: self.state.lives, bricks: 0 };
        self.state.level_totals = Totals::default();
        self.state.level_counts = Default::default();
        for id in self.player_ids() {
            self.state.players[id].tally = Tally::default();
            if self.rules.version.has_independent_levels {
                let Player { score, stats, .. } = self.state.players[id];
                self.state.players[id] =
                    Player { score, ..Player::new(id, &self.rules, self.mode, stats) };
                self.state.rng = Rng::new(seed);
            }
        }
        self.recompute_stats();
        self.lay_out_level();
        self.state.start.bricks = self.state.bricks.left();
        self.start_serve();
    }

    /// Call this when anything that the mode's stats depend on has changed.
    pub(crate) fn recompute_stats(&mut self) {
        let stats = (self.mode.stats)(self);
        for player in &mut self.state.players {
            player.stats = stats;
        }
    }

    /// Resets the bricks, enemies, clock and objective to their state at the start of the level.
    pub(crate) fn lay_out_level(&mut self) {
        self.state.bricks = Bricks::new(&self.level);
        self.state.stall_assist = StallAssist::default();
        self.state.pending = Pending::default();
        self.state.pending.loose_check_by =
            self.state.bricks.has_loose().then_some(PlayerId::default());
        self.state.enemies.clear();
        self.state.spawned = Default::default();
        self.state.doors_open_for = [0; 2];
        self.state.failure = None;
        self.state.clock =
            self.steps_with_allowance(self.level.clock.map_or(0, |clock| clock.start));
        if self.rules.version.matches_lbreakout {
            self.start_healing();
        }
        self.start_objective();
    }

    /// Clears the level if it is complete. Takes a life if no ball is left or the level was failed,
    /// except in a bonus round.
    pub(crate) fn check_level_end(&mut self) {
        // A pending explosion can still clear the level, so wait for it before taking a life.
        let has_no_ball = self.ball_count() == 0 && !self.state.pending.has_lit_fuse();
        if self.state.phase == Phase::Dying {
            return;
        }
        if self.is_level_done() {
            self.state.failure = None;
            self.clear_level();
        } else if self.level.is_bonus && self.state.failure.is_some() {
            self.clear_level();
        } else if self.level.is_bonus && has_no_ball {
            for id in self.player_ids() {
                self.end_combo(id);
                self.hold_new_ball(id);
            }
        } else if has_no_ball || self.state.failure.is_some() {
            self.lose_life();
        }
    }

    pub(crate) fn go_to_level(&mut self, index: usize) {
        self.state.level_index = index;
        self.level = (self.mode.adapt_level)(self.levels.level(index), &self.state.mode).into();
        self.start_level(self.state.rng.clone().bits());
        self.events.push(Event::LevelStarted);
    }

    pub(crate) fn is_retry(&self, inputs: &[Input]) -> bool {
        self.rules.retry && self.mode.can_restart_level && inputs.iter().any(|input| input.retry)
    }

    /// Starts the level again, with the lives and score that it began with.
    pub(crate) fn retry(&mut self) {
        self.clear_field();
        self.state.lives = self.state.start.lives;
        for player in &mut self.state.players {
            player.score -= player.tally.total();
        }
        self.state.rally = Rally::default();
        self.start_level(self.state.start.seed);
        self.events.push(Event::Retried);
    }

    pub(crate) fn life_lost_delay_is_over(&self, inputs: &[Input]) -> bool {
        self.state.phase_steps >= LIFE_LOST_DELAY_STEPS || self.is_skipped(SKIP_DELAY_STEPS, inputs)
    }

    pub(crate) fn cleared_delay_is_over(&self, inputs: &[Input]) -> bool {
        let shows_results = self.rules.version.waits_when_cleared && !self.level.is_empty();
        let waits_for_player = shows_results && !inputs.iter().any(|input| input.aids.auto_serve);
        let has_timed_out = self.state.phase_steps >= CLEARED_DELAY_STEPS && !waits_for_player;
        let skip_delay = if shows_results { RESULTS_SKIP_DELAY_STEPS } else { SKIP_DELAY_STEPS };
        has_timed_out || self.is_skipped(skip_delay, inputs)
    }

    fn is_skipped(&self, skip_delay: u32, inputs: &[Input]) -> bool {
        self.state.phase_steps >= skip_delay && inputs.iter().any(|input| input.fire)
    }

    pub(crate) fn clear_level(&mut self) {
        self.reward_clear();
        self.state.enemies.clear();
        self.clear_field();
        self.events.push(Event::LevelCleared);
        let was_last = self.stage() + 1 == self.stages() && (self.mode.ends_after_last_level)(self);
        self.enter(if was_last { Phase::Won } else { Phase::Cleared });
    }

    /// Adds lives, or removes them if `lives` is negative. It never removes the last life.
    pub(crate) fn add_lives(&mut self, lives: i32) {
        self.state.lives =
            self.state.lives.saturating_add_signed(lives).clamp(1, self.player().stats.most_lives);
    }

    fn lose_life(&mut self) {
        self.state.lives -= 1;
        self.update_totals(|totals| totals.lives_lost += 1);
        self.state.rally = Rally::default();
        self.clear_field();
        self.events.push(Event::LifeLost);
        self.enter(Phase::LifeLost);
    }

    pub(crate) fn next_life(&mut self) {
        if self.state.lives == 0 {
            self.events.push(Event::GameOver);
            self.enter(Phase::Over);
        } else {
            if self.state.failure.is_some() {
                (self.mode.after_failure)(self);
            }
            self.start_serve();
        }
    }

    fn start_serve(&mut self) {
        if self.mode.resets_rally_for_each_level {
            self.state.rally = Rally::default();
        }
        for id in self.player_ids() {
            self.hold_new_ball(id);
        }
        self.enter(Phase::Serve);
    }

    /// Removes the balls, pickups, bullets and hazards, and ends each player's effects.
    pub(crate) fn clear_field(&mut self) {
        self.state.balls.clear();
        self.state.pickups.clear();
        self.state.bullets.clear();
        self.state.hazards.clear();
        for player in &mut self.state.players {
            player.reset();
        }
    }
}
