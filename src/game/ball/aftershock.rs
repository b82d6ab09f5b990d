//! Aftershocks: when a smashed ball turns back, it spends its remaining power on the nearest
//! bricks.

use std::mem;

use crate::collision::{Rect, sweep};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::{Cause, facing};
use crate::game::units::{FIELD, between, grown, px, squared_length};
use crate::game::{Ball, Event, Game, Trick};
use crate::level::Brick;

/// An aftershock considers at most this many of the nearest bricks, which limits its cost in a
/// maze.
const MAX_CANDIDATES: usize = 48;
/// An aftershock's reach when the moves are turned off. Only a bumper can then charge a ball.
const BUMPER_REACH_PIXELS: i32 = 160;

impl Game {
    /// Spends the smash power of the ball at `index` on the nearest bricks in its line of sight.
    pub(crate) fn aftershock(&mut self, index: usize) {
        let Ball { rect: ball, owner, mut shot, .. } = self.state.balls[index];
        let mut power = mem::take(&mut self.state.balls[index].shot.power);
        if shot.is_spent && self.rules.version.harmless_spent_ball {
            return;
        }
        for id in self.bricks_near(ball) {
            if power == 0 {
                break;
            }
            let Some(live_brick) = self.state.bricks.get(id) else { break };
            let brick = self.state.bricks.rect(id);
            if self.has_line_of_sight(ball, brick) {
                self.events.push(Event::Shock { from: ball, to: brick });
                self.damage_brick(id, facing(brick, ball), Cause::Smash(power), owner);
                self.reward_hit(owner, shot, Some(Trick::Aftershock), brick);
                power = power.saturating_sub(live_brick.hits);
                shot.has_hit = true;
                self.state.balls[index].shot.has_hit = true;
                self.state.balls[index].last_progress_step = self.state.steps;
            }
        }
    }

    /// Returns the bricks within reach that an aftershock can damage, nearest first.
    fn bricks_near(&self, ball: Rect) -> Vec<BrickId> {
        let reach = if self.is_finale() {
            FIELD.w + FIELD.h
        } else {
            px(self.rules.moves.map_or(BUMPER_REACH_PIXELS, |rules| rules.smash.reach))
        };
        let mut near = Vec::new();
        self.state.bricks.within(grown(ball, reach, reach), |id, brick| {
            let squared_distance = squared_length(between(ball, brick));
            // Armour blocks an aftershock, and only the ball itself can hit a guardian.
            let can_be_damaged =
                self.state.bricks.get(id).is_some_and(|live_brick| match live_brick.brick {
                    Brick::Shield(armour) => !armour.contains(facing(brick, ball)),
                    brick => brick.must_break() && brick != Brick::Core,
                });
            if can_be_damaged && squared_distance <= i64::from(reach).pow(2) {
                near.push((squared_distance, id));
            }
        });
        near.sort_by_key(|&(squared_distance, _)| squared_distance);
        near.into_iter().take(MAX_CANDIDATES).map(|(_, id)| id).collect()
    }

    /// Returns whether the line from the ball's centre to the brick's is free of solid bricks that
    /// need not break, such as steel.
    fn has_line_of_sight(&self, ball: Rect, brick: Rect) -> bool {
        let ray = Rect { x: ball.centre_x(), y: ball.centre_y(), w: 1, h: 1 };
        let motion = between(ball, brick);
        let mut is_blocked = false;
        self.state.bricks.within(ray.swept(motion), |id, other| {
            let is_obstacle =
                self.state.bricks.get(id).is_some_and(|live_brick| !live_brick.brick.must_break());
            is_blocked |= is_obstacle
                && self.state.bricks.is_solid(id, motion, false)
                && sweep(ray, motion, other).is_some();
        });
        !is_blocked
    }
}
