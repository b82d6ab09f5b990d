//! A voyage's waves of bricks come down. If a brick reaches the danger line, the player loses a life.

use crate::collision::{Motion, Rect};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::units::{FIELD, FLOOR, px, seconds};
use crate::game::{Failure, Game};

pub const DANGER_LINE: i32 = px(370);
/// The wave waits for this long after a serve, so that one lost life does not lead straight to another.
const SERVE_DELAY_STEPS: u32 = seconds(3);
/// How far above the line the bricks break, after they have cost a life.
const CLEARED_DEPTH: i32 = px(120);
/// How many times as fast the wave comes down under the Hurry effect.
const HURRY_FACTOR: i32 = 3;

impl Game {
    /// Returns whether this level's bricks come down toward the [`DANGER_LINE`].
    pub fn has_descent(&self) -> bool {
        self.player().stats.descent > 0 && self.level.goal.is_some()
    }

    /// Returns whether an upgrade has stopped the wave.
    pub fn is_descent_halted(&self) -> bool {
        self.state.steps < self.state.pending.voyage.halted_until
    }

    pub(super) fn lower_wave(&mut self) {
        if !self.has_descent()
            || self.is_descent_halted()
            || self.state.rally.steps < SERVE_DELAY_STEPS
        {
            return;
        }
        let is_hurried = self.state.steps < self.state.pending.voyage.hurried_until;
        let speed = self.player().stats.descent * if is_hurried { HURRY_FACTOR } else { 1 };
        // The first layer is the fixed bricks, and each later one is a wave.
        for layer in 1..self.state.bricks.layers.len() {
            if !self.is_absent_figure(layer) {
                self.displace_patrol(layer, Motion { dx: 0, dy: speed });
            }
        }
        let bricks = &self.state.bricks;
        self.state.enemies.retain(|enemy| !bricks.any_within(enemy.rect));
        self.check_danger_line();
    }

    /// After a wave has cost a life, its lowest bricks break and play goes on. Any other failure
    /// starts the level again.
    pub(super) fn recover_from_failure(&mut self) {
        if self.state.failure != Some(Failure::Overrun) || !self.has_descent() {
            return self.lay_out_level();
        }
        self.state.failure = None;
        let lowest = Rect { y: DANGER_LINE - CLEARED_DEPTH, ..FIELD };
        self.damage_bricks(lowest, FLOOR, Cause::Strike, PlayerId::default());
    }

    /// A brick that need not be broken crumbles at the line. Any other costs a life.
    fn check_danger_line(&mut self) {
        let mut crossing: Vec<BrickId> = Vec::new();
        self.state.bricks.within(Rect { y: DANGER_LINE, ..FIELD }, |id, _| crossing.push(id));
        for id in crossing {
            if self.state.bricks.get(id).is_some_and(|live_brick| live_brick.brick.must_break()) {
                self.state.failure.get_or_insert(Failure::Overrun);
            } else {
                self.state.bricks.set(id, None);
            }
        }
    }
}
