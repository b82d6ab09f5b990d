//! A smash that is turned back spends the power that it has left on the nearest bricks.

use std::mem;

use super::bricks::BrickId;
use super::damage::{Cause, facing};
use super::units::{FIELD, between, grown, px, squared_length};
use super::{Ball, Event, Game, Trick};
use crate::collision::{Rect, sweep};
use crate::level::Brick;

/// It looks at no more than this many of the nearest bricks, which bounds its cost in a maze.
const CANDIDATES: usize = 48;
/// With no moves only a bumper charges a ball, and this is its reach in field pixels.
const BUMPER_REACH: i32 = 160;

impl Game {
    pub(super) fn aftershock(&mut self, index: usize) {
        let Ball { rect: ball, owner, mut shot, .. } = self.balls[index];
        let mut power = mem::take(&mut self.balls[index].shot.power);
        if shot.is_spent && self.rules.version.harmless_spent_ball {
            return;
        }
        for id in self.bricks_near(ball) {
            let Some(block) = self.bricks.get(id).filter(|_| power > 0) else { break };
            let brick = self.bricks.rect(id);
            if self.is_in_sight(ball, brick) {
                self.events.push(Event::Shock { from: ball, to: brick });
                self.harm(id, facing(brick, ball), Cause::Smash(power), owner);
                self.reward_hit(owner, shot, Some(Trick::Aftershock), brick);
                (power, shot.has_hit) = (power.saturating_sub(block.hits), true);
                (self.balls[index].shot.has_hit, self.balls[index].useful_at) = (true, self.steps);
            }
        }
    }

    /// Those within reach that an aftershock can harm, the nearest first.
    fn bricks_near(&self, ball: Rect) -> Vec<BrickId> {
        let reach = match self.rules.moves {
            _ if self.is_finale() => FIELD.w + FIELD.h,
            rules => px(rules.map_or(BUMPER_REACH, |rules| rules.smash.reach)),
        };
        let mut near = Vec::new();
        self.bricks.within(grown(ball, reach, reach), |id, brick| {
            let squared = squared_length(between(ball, brick));
            // Armour still holds, and a guardian must be hit by the ball itself.
            let yields = self.bricks.get(id).is_some_and(|block| match block.brick {
                Brick::Shield(armour) => !armour.contains(facing(brick, ball)),
                brick => brick.must_break() && brick != Brick::Core,
            });
            near.extend((yields && squared <= i64::from(reach).pow(2)).then_some((squared, id)));
        });
        near.sort_by_key(|&(squared, _)| squared);
        near.into_iter().take(CANDIDATES).map(|(_, id)| id).collect()
    }

    /// Whether a spark could go from the ball's centre to the brick's and meet no wall.
    fn is_in_sight(&self, ball: Rect, brick: Rect) -> bool {
        let (spark, motion) =
            (Rect { x: ball.centre_x(), y: ball.centre_y(), w: 1, h: 1 }, between(ball, brick));
        let mut is_blocked = false;
        self.bricks.within(spark.swept(motion), |id, other| {
            is_blocked |= self.bricks.get(id).is_some_and(|block| !block.brick.must_break())
                && self.bricks.is_solid(id, motion, false)
                && sweep(spark, motion, other).is_some();
        });
        !is_blocked
    }
}
