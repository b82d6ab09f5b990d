//! What must be true after every step. Tests, the soak and `carom autoplay` check it.

use super::units::{FIELD, px_per_second};
use super::{Game, LiveBrick, MAX_BALLS, Paddle, Presence};
use crate::collision::Rect;

impl Game {
    /// Checks that nothing overlaps, nothing has left the field, and speeds are within bounds.
    pub fn check_invariants(&self) -> Result<(), String> {
        let fail = |what: &str, rect: Rect| Err(format!("step {}: {what}: {rect:?}", self.steps));
        let in_field = |rect: Rect| {
            rect.x >= 0 && rect.y >= 0 && rect.right() <= FIELD.w && rect.bottom() <= FIELD.h
        };
        let (slowest, fastest) = self.rules.ball_speed;
        // Each axis is rounded to a whole unit.
        let fastest =
            px_per_second(fastest) * self.rules.moves.map_or(100, |moves| moves.smash.speed) / 100;
        let speeds = i64::from(px_per_second(slowest) - 1).pow(2)..=i64::from(fastest + 1).pow(2);
        let paddles = || self.players.iter().map(|player| &player.paddle);
        let usual: Vec<i32> = self.players.iter().map(|player| self.ball_speed(player)).collect();

        for &Paddle { rect, .. } in paddles() {
            if !in_field(rect) || paddles().filter(|other| other.rect.intrudes(rect)).count() > 1 {
                return fail("a paddle is in a wall, or in another", rect);
            }
        }
        if self.ball_count() > MAX_BALLS {
            return fail("there are too many balls", FIELD);
        }
        for ball in self.all_balls() {
            let mut in_brick = false;
            // Passing through is what gates, portals and open doors are for.
            self.bricks.within(ball.rect, |id, _| {
                in_brick |= !self.bricks.get(id).is_some_and(LiveBrick::is_open)
            });
            let motion = ball.heading.motion(self.speed_of(ball, usual[usize::from(ball.owner.0)]));
            if in_brick {
                return fail("a ball is inside a brick", ball.rect);
            } else if !in_field(ball.rect) {
                return fail("a ball has left the field", ball.rect);
            } else if paddles()
                .any(|paddle| paddle.presence == Presence::Solid && ball.rect.intrudes(paddle.rect))
            {
                return fail("a ball is inside the paddle", ball.rect);
            } else if motion.dx == 0
                || motion.dy == 0
                || !speeds.contains(&(i64::from(motion.dx).pow(2) + i64::from(motion.dy).pow(2)))
            {
                return fail("a ball's speed or angle is out of bounds", ball.rect);
            }
        }
        for rect in self.enemies.iter().map(|enemy| enemy.rect) {
            let others = self
                .enemies
                .iter()
                .map(|enemy| enemy.rect)
                .chain(self.all_balls().map(|ball| ball.rect));
            let is_alone = others.filter(|other| other.intrudes(rect)).count() == 1
                && !self.bricks.any_within(rect);
            if !is_alone || !in_field(rect) || rect.intrudes(super::enemies::LOWEST) {
                return fail("an enemy is inside something", rect);
            }
        }
        for (_, rect, _) in self.bricks.layers.iter().skip(1).flat_map(|layer| layer.grid.iter()) {
            let mut here = 0;
            self.bricks.within(rect, |_, _| here += 1);
            if here != 1 || !in_field(rect) {
                return fail("a moving brick is inside another, or a wall", rect);
            }
        }
        Ok(())
    }
}
