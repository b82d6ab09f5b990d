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
/// After a wave has cost a life, the bricks within this distance of the danger line are broken.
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
        let was_just_served = self.state.rally.steps < SERVE_DELAY_STEPS;
        if !self.has_descent() || self.is_descent_halted() || was_just_served {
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
        // The wave crushes the enemies that it has moved onto.
        let bricks = &self.state.bricks;
        self.state.enemies.retain(|enemy| !bricks.any_within(enemy.rect));
        self.check_danger_line();
    }

    /// Prepares the level after a failure has cost a life. If a wave reached the danger line, only
    /// its lowest bricks break. Any other failure resets the level.
    pub(super) fn recover_from_failure(&mut self) {
        if self.state.failure != Some(Failure::Overrun) || !self.has_descent() {
            return self.lay_out_level();
        }
        self.state.failure = None;
        let lowest = Rect { y: DANGER_LINE - CLEARED_DEPTH, ..FIELD };
        self.damage_bricks(lowest, FLOOR, Cause::Strike, PlayerId::default());
    }

    /// Fails the level if a brick that must be broken has reached the danger line. Other bricks,
    /// such as steel, are removed there.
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
