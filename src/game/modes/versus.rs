//! A Versus match: a paddle at each end, two balls, and a goal for each ball that gets past.
//!
//! The match clock never stops, so a match cannot stall.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::hooks::{ModeHooks, STANDARD};
use crate::collision::Rect;
use crate::game::bricks::bricks_of;
use crate::game::paddle::player::{MAX_PLAYERS, PlayerId};
use crate::game::units::{STEPS_PER_SECOND, seconds};
use crate::game::{End, Event, Game, Input, Phase, Rules};
use crate::level::Effect;

/// The time from the start of a match until both balls are served.
pub const COUNTDOWN_STEPS: u32 = seconds(3);

/// How often an arena is refilled if a fifth or less of its bricks are left.
const REFILL_INTERVAL_STEPS: u32 = seconds(3);

/// The times of a match, in seconds. `assets/rules.toml` says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRules {
    pub length: u32,
    pub sudden_death: u32,
    pub rebuild: u32,
}

/// How a match changes the standard rules. `assets/rules.toml` says what each number means.
#[derive(Deserialize)]
pub(crate) struct VersusTuning {
    wider: i32,
    ball_speed: i32,
    speed_rise: u32,
    bonus_speed: i32,
    #[serde(flatten)]
    times: MatchRules,
}

impl VersusTuning {
    pub fn apply(&self, standard: Rules) -> Rules {
        let scaled = |speed: i32| speed * self.ball_speed / 100;
        Rules {
            players: 2,
            versus: Some(self.times),
            paddle_width: standard.paddle_width + self.wider,
            ball_speed: (scaled(standard.ball_speed.0), scaled(standard.ball_speed.1)),
            speed_rise: self.speed_rise,
            bonus_speed: self.bonus_speed,
            stall_assist: None,
            net: 0,
            ..standard
        }
    }
}

pub(crate) const VERSUS: ModeHooks = ModeHooks {
    has_top_paddle: true,
    is_cleared_by_breaking_bricks: false,
    can_restart_level: false,
    adapt_level: |level, _| level.into_arena(),
    serve_input: Game::countdown_input,
    clock: Game::match_clock,
    check_end: Game::check_match_end,
    ..STANDARD
};

impl Game {
    pub fn is_versus(&self) -> bool {
        self.rules.versus.is_some()
    }

    /// Returns the goals that each player has scored in a match.
    pub fn match_goals(&self) -> [u32; MAX_PLAYERS] {
        self.state.mode.match_goals
    }

    /// Returns the player with more goals. Points break a tie.
    pub fn leader(&self) -> Option<usize> {
        let standing = |seat: usize| {
            let goals = self.state.mode.match_goals[seat];
            let score = self.state.players.get(seat).map(|player| player.score);
            (goals, score)
        };
        match standing(0).cmp(&standing(1)) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    pub fn is_sudden_death(&self) -> bool {
        let steps = self.state.level_totals.play_steps;
        self.rules.versus.is_some_and(|rules| steps > seconds(rules.length))
    }

    /// Returns the steps left in the match, or in its sudden death.
    fn match_clock(&self) -> Option<u32> {
        let rules = self.rules.versus?;
        let extra = if self.is_sudden_death() { rules.sudden_death } else { 0 };
        Some(seconds(rules.length + extra).saturating_sub(self.state.level_totals.play_steps))
    }

    /// The countdown serves for both players, and their buttons are ignored.
    fn countdown_input(&self, _: Input) -> Input {
        Input { fire: self.state.phase_steps >= COUNTDOWN_STEPS, ..Input::default() }
    }

    /// Scores this step's goals, regrows the bricks when that is due, and ends a match that is
    /// decided.
    fn check_match_end(&mut self) {
        let Some(rules) = self.rules.versus else { return };
        for index in 0..self.events.len() {
            if let Event::BallLost(ball) = self.events[index] {
                self.score_goal(ball);
            }
        }
        let steps = self.state.level_totals.play_steps;
        let is_nearly_empty = self.rules.version.refills_arena
            && 5 * self.state.bricks.left() <= self.state.start.bricks;
        let is_rebuild_due = steps.is_multiple_of(seconds(rules.rebuild));
        let is_refill_due = is_nearly_empty && steps.is_multiple_of(REFILL_INTERVAL_STEPS);
        if is_rebuild_due || is_refill_due {
            self.regrow_bricks();
        }
        let is_tied = self.state.mode.match_goals[0] == self.state.mode.match_goals[1];
        let is_time_up = self.match_clock() == Some(0);
        let is_sudden_death = self.is_sudden_death();
        if is_sudden_death {
            for player in &mut self.state.players {
                player.effects.renew(Effect::Shrunk, STEPS_PER_SECOND);
            }
        }
        let is_decided =
            if is_sudden_death { is_time_up || !is_tied } else { is_time_up && !is_tied };
        if is_decided {
            self.clear_field();
            self.events.push(Event::LevelCleared);
            self.enter(Phase::Won);
        }
    }

    /// Scores a goal for a lost ball. The player who missed it serves the next one, and the balls
    /// slow down.
    fn score_goal(&mut self, ball: Rect) {
        let loser = u8::from(End::of(ball) == End::Top);
        let scorer = usize::from(1 - loser);
        self.state.mode.match_goals[scorer] += 1;
        self.events.push(Event::Scored(scorer));
        self.end_combo(PlayerId(loser));
        self.state.rally.steps /= 2;
        if self.ball_count() < MAX_PLAYERS {
            self.hold_new_ball(PlayerId(loser));
        }
    }

    /// Grows the broken bricks again, with their bonuses.
    fn regrow_bricks(&mut self) {
        let level = self.level.clone();
        for (id, brick) in bricks_of(0, &level.tiles, level.scale) {
            if !brick.must_break() {
                continue;
            }
            let has_grown = self.grow(id, brick);
            if has_grown {
                let tile = level.tiles[&level.scale.cell(id.cell.into())];
                self.state.bricks.layers[0].bonuses[usize::from(id.cell)] = tile.bonus;
            }
        }
    }

    /// Freezes an opponent whose paddle is in a strike's column.
    pub(crate) fn freeze_opponent(&mut self, column: Rect, player_id: PlayerId) {
        for id in self.player_ids().filter(|&id| id != player_id) {
            let opponent = &mut self.state.players[id];
            if opponent.paddle.rect.intrudes(column) {
                opponent.effects.renew(Effect::Frozen, opponent.duration(Effect::Frozen));
                self.events.push(Event::PaddleHurt(Effect::Frozen, opponent.paddle.rect));
            }
        }
    }
}
