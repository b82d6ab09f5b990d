//! What must be true after every step. The tests, the soak test and `carom autoplay` check it.

use crate::collision::Rect;
use crate::game::enemies::ENEMY_FLOOR;
use crate::game::units::{FIELD, px_per_second, squared_length};
use crate::game::{Game, LiveBrick, MAX_BALLS, Paddle, Presence};

impl Game {
    /// Checks that nothing overlaps, nothing has left the field, and speeds are within bounds.
    pub fn check_invariants(&self) -> Result<(), String> {
        self.check_paddles()?;
        self.check_balls()?;
        self.check_enemies()?;
        self.check_patrols()
    }

    fn fail(&self, what: &str, rect: Rect) -> Result<(), String> {
        Err(format!("step {}: {what}: {rect:?}", self.state.steps))
    }

    fn paddles(&self) -> impl Iterator<Item = &Paddle> {
        self.state.players.iter().map(|player| &player.paddle)
    }

    fn check_paddles(&self) -> Result<(), String> {
        for &Paddle { rect, .. } in self.paddles() {
            // The count includes this paddle itself.
            let overlapping = self.paddles().filter(|other| other.rect.intrudes(rect)).count();
            if !in_field(rect) || overlapping > 1 {
                return self.fail("a paddle is in a wall, or in another", rect);
            }
        }
        Ok(())
    }

    fn check_balls(&self) -> Result<(), String> {
        let (slowest, fastest) = self.player().stats.ball_speed;
        let fastest =
            px_per_second(fastest) * self.rules.moves.map_or(100, |moves| moves.smash.speed) / 100;
        // Allow one unit either way, because each axis is rounded to a whole unit.
        let squared_speeds =
            i64::from(px_per_second(slowest) - 1).pow(2)..=i64::from(fastest + 1).pow(2);
        let base_speeds: Vec<i32> =
            self.state.players.iter().map(|player| self.ball_speed(player)).collect();

        if self.ball_count() > MAX_BALLS {
            return self.fail("there are too many balls", FIELD);
        }
        for ball in self.all_balls() {
            let mut in_brick = false;
            // A ball may overlap gates, portals and open doors.
            self.state.bricks.within(ball.rect, |id, _| {
                in_brick |= !self.state.bricks.get(id).is_some_and(LiveBrick::is_open)
            });
            let motion = ball.heading.motion(self.speed_of(ball, base_speeds[ball.owner()]));
            let in_paddle = self.paddles().any(|paddle| {
                paddle.presence == Presence::Solid && ball.rect.intrudes(paddle.rect)
            });
            if in_brick {
                return self.fail("a ball is inside a brick", ball.rect);
            } else if !in_field(ball.rect) {
                return self.fail("a ball has left the field", ball.rect);
            } else if in_paddle {
                return self.fail("a ball is inside the paddle", ball.rect);
            } else if motion.dx == 0
                || motion.dy == 0
                || !squared_speeds.contains(&squared_length(motion))
            {
                return self.fail("a ball's speed or angle is out of bounds", ball.rect);
            }
        }
        Ok(())
    }

    /// Checks the enemies and the guardian's parts.
    fn check_enemies(&self) -> Result<(), String> {
        let bodies = || self.state.enemies.iter().map(|enemy| enemy.rect).chain(self.part_rects());
        for rect in bodies() {
            let others = bodies().chain(self.all_balls().map(|ball| ball.rect));
            let is_alone = others.filter(|other| other.intrudes(rect)).count() == 1
                && !self.state.bricks.any_within(rect);
            if !is_alone || !in_field(rect) || rect.intrudes(ENEMY_FLOOR) {
                return self.fail("an enemy or a part is inside something", rect);
            }
        }
        Ok(())
    }

    fn check_patrols(&self) -> Result<(), String> {
        let patrol_layers = self.state.bricks.layers.iter().skip(1);
        for (_, rect, _) in patrol_layers.flat_map(|layer| layer.grid.iter()) {
            // The count includes this brick itself.
            let mut overlapping = 0;
            self.state.bricks.within(rect, |_, _| overlapping += 1);
            if overlapping != 1 || !in_field(rect) {
                return self.fail("a moving brick is inside another, or a wall", rect);
            }
        }
        Ok(())
    }
}

fn in_field(rect: Rect) -> bool {
    rect.x >= 0 && rect.y >= 0 && rect.right() <= FIELD.w && rect.bottom() <= FIELD.h
}
