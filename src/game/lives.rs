//! How levels and lives begin and end.

use serde::{Deserialize, Serialize};

use super::player::PlayerId;
use super::units::{millis, seconds};
use super::{Bricks, Event, Game, Input, Phase, Player, Style, Tally, Totals, damage, help, rally};
use crate::rng::Rng;

pub(super) const MAX_LIVES: u32 = 99;
/// How long the game dwells on a lost life, and on a cleared level if it does not wait there.
const LOST_WAIT: u32 = millis(1200);
const CLEARED_WAIT: u32 = seconds(4);
/// A press this early in a wait was meant for the play before it.
const SKIP_GUARD: u32 = millis(400);
/// The same where a cleared level waits, which leaves time to read its card.
pub const CARD_GUARD: u32 = millis(1600);

/// What a level began with, which is enough to play it again.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LevelStart {
    pub step: u32,
    pub seed: u64,
    pub lives: u32,
    /// How many there were to break.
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
        self.refit();
        self.lay_out_level();
        self.start.bricks = self.bricks.left();
        self.start_serve();
    }

    /// Puts all that belongs to the level as it is at its start.
    fn lay_out_level(&mut self) {
        self.bricks = Bricks::new(&self.level);
        self.help = help::Help::default();
        self.pending = damage::Pending::default();
        self.pending.shaken_by = self.bricks.has_loose().then_some(PlayerId::default());
        self.enemies.clear();
        (self.spawned, self.doors_open_for, self.failure) = Default::default();
        self.clock = self.allowed(self.level.clock.map_or(0, |clock| clock.start));
        if self.rules.version.true_to_lbreakout {
            self.start_healing();
        }
        self.start_fight();
    }

    /// Ends the level or the life, if this step has done that.
    pub(super) fn judge_level(&mut self) {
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
        self.players.iter_mut().for_each(|player| player.score -= player.tally.total());
        self.rally = rally::Rally::default();
        self.start_level(self.start.seed);
        self.events.push(Event::Retried);
    }

    pub(super) fn has_mourned(&self, inputs: &[Input]) -> bool {
        self.phase_steps >= LOST_WAIT || self.is_skipped(SKIP_GUARD, inputs)
    }

    pub(super) fn has_celebrated(&self, inputs: &[Input]) -> bool {
        let has_card = self.rules.version.waits_when_cleared && !self.level.is_empty();
        let waits = has_card && !inputs.iter().any(|input| input.aids.auto_serve);
        self.phase_steps >= CLEARED_WAIT && !waits
            || self.is_skipped(if has_card { CARD_GUARD } else { SKIP_GUARD }, inputs)
    }

    fn is_skipped(&self, guard: u32, inputs: &[Input]) -> bool {
        self.phase_steps >= guard && inputs.iter().any(|input| input.fire)
    }

    pub(super) fn clear_level(&mut self) {
        self.reward_clear();
        self.enemies.clear();
        self.clear_field();
        self.events.push(Event::LevelCleared);
        let was_last = self.stage() + 1 == self.stages();
        self.enter(if was_last { Phase::Won } else { Phase::Cleared });
    }

    /// It never takes the last.
    pub(super) fn add_lives(&mut self, lives: i32) {
        self.lives = self.lives.saturating_add_signed(lives).clamp(1, MAX_LIVES);
    }

    fn lose_life(&mut self) {
        self.lives -= 1;
        self.count(|totals| totals.lives_lost += 1);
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
        // In 1976 the second wall met the ball as the first had left it.
        if self.rules.style == Style::Modern {
            self.rally = rally::Rally::default();
        }
        self.player_ids().for_each(|id| self.hold_new_ball(id));
        self.enter(Phase::Serve);
    }

    /// Ends all that was in the air or running.
    pub(super) fn clear_field(&mut self) {
        self.balls.clear();
        self.falling.clear();
        self.bullets.clear();
        self.hazards.clear();
        self.players.iter_mut().for_each(Player::reset);
    }
}
