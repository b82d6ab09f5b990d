//! A Versus match: a paddle at each end, two balls, and a goal for each ball that gets past.
//!
//! The match clock never stops, so a match cannot stall.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::bricks::bricks_of;
use super::player::{MAX_PLAYERS, PlayerId};
use super::units::{STEPS_PER_SECOND, seconds};
use super::{End, Event, Game, Phase};
use crate::collision::Rect;
use crate::level::Effect;

/// The time from the start of a match until both balls are served.
pub const COUNTDOWN_STEPS: u32 = seconds(3);

/// In seconds. `assets/rules.toml` says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRules {
    pub length: u32,
    pub sudden_death: u32,
    pub rebuild: u32,
}

impl Game {
    pub fn is_versus(&self) -> bool {
        self.rules.versus.is_some()
    }

    /// Returns each player's goals.
    pub fn goals(&self) -> [u32; MAX_PLAYERS] {
        self.goals
    }

    /// Returns the player with more goals. Points break a tie.
    pub fn leader(&self) -> Option<usize> {
        let standing =
            |seat: usize| (self.goals[seat], self.players.get(seat).map(|player| player.score));
        match standing(0).cmp(&standing(1)) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    pub fn is_sudden_death(&self) -> bool {
        let steps = self.level_totals.play_steps;
        self.rules.versus.is_some_and(|rules| steps > seconds(rules.length))
    }

    /// Returns the steps left in the match, or in its sudden death.
    pub(super) fn match_clock(&self, rules: MatchRules) -> u32 {
        let extra = if self.is_sudden_death() { rules.sudden_death } else { 0 };
        seconds(rules.length + extra).saturating_sub(self.level_totals.play_steps)
    }

    pub(super) fn check_match_end(&mut self, rules: MatchRules) {
        for index in 0..self.events.len() {
            if let Event::BallLost(ball) = self.events[index] {
                self.concede(ball);
            }
        }
        if self.level_totals.play_steps.is_multiple_of(seconds(rules.rebuild)) {
            self.rebuild();
        }
        let is_tied = self.goals[0] == self.goals[1];
        let is_time_up = self.match_clock(rules) == 0;
        let is_decided = if self.is_sudden_death() {
            for player in &mut self.players {
                player.effects.renew(Effect::Shrunk, STEPS_PER_SECOND);
            }
            is_time_up || !is_tied
        } else {
            is_time_up && !is_tied
        };
        if is_decided {
            self.clear_field();
            self.events.push(Event::LevelCleared);
            self.enter(Phase::Won);
        }
    }

    /// Scores a goal for a lost ball. The player who missed it serves the next one, and the balls
    /// slow down.
    fn concede(&mut self, ball: Rect) {
        let loser = u8::from(End::of(ball) == End::Top);
        let scorer = usize::from(1 - loser);
        self.goals[scorer] += 1;
        self.events.push(Event::Scored(scorer));
        self.end_combo(PlayerId(loser));
        self.rally.steps /= 2;
        if self.ball_count() < MAX_PLAYERS {
            self.hold_new_ball(PlayerId(loser));
        }
    }

    /// Grows the broken bricks again, with their bonuses.
    fn rebuild(&mut self) {
        let level = self.level.clone();
        for (id, brick) in bricks_of(0, &level.tiles, level.scale) {
            if brick.must_break() && self.grow(id, brick) {
                let tile = level.tiles[&level.scale.cell(id.cell.into())];
                self.bricks.layers[0].bonuses[usize::from(id.cell)] = tile.bonus;
            }
        }
    }

    /// Freezes an opponent whose paddle is in a strike's column.
    pub(super) fn freeze_opponent(&mut self, column: Rect, player_id: PlayerId) {
        for id in self.player_ids().filter(|&id| id != player_id) {
            let opponent = &mut self.players[id];
            if opponent.paddle.rect.intrudes(column) {
                opponent.effects.renew(Effect::Frozen, opponent.duration(Effect::Frozen));
                self.events.push(Event::PaddleHurt(Effect::Frozen, opponent.paddle.rect));
            }
        }
    }
}
