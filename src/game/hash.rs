//! A fingerprint of the state, the same on every machine and in every build.
//!
//! It is spelt out by hand because `std::hash::Hash` promises neither.

use strum::VariantArray;

use super::Game;
use crate::collision::Rect;
use crate::level::Effect;

struct Fingerprint(u64);

impl Fingerprint {
    fn add<const N: usize>(&mut self, values: [impl Into<i64>; N]) {
        for value in values {
            self.0 =
                (self.0 ^ value.into() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    fn rect(&mut self, rect: Rect) {
        self.add([rect.x, rect.y, rect.w, rect.h]);
    }
}

impl Game {
    pub fn hash(&self) -> u64 {
        let mut hash = Fingerprint(self.rng.clone().bits());
        hash.add([
            self.steps,
            self.level_index as u32,
            self.phase as u32,
            self.phase_steps,
            self.lives,
            self.combo,
            self.strikes,
        ]);
        hash.add([
            self.score as i64,
            self.ball_speed().into(),
            self.paddle.key_run.into(),
            self.paddle.growth.into(),
            self.paddle.presence as i64,
        ]);
        hash.add([
            self.help.since_progress,
            self.help.on_last_bricks,
            self.help.since_strike,
            self.run.assists,
        ]);
        hash.add(
            [
                self.balls.len(),
                self.held.len(),
                self.falling.len(),
                self.pending.fuses.len(),
                self.pending.healing.len(),
            ]
            .map(|count| count as u32),
        );
        hash.rect(self.paddle.rect);
        for ball in self.balls.iter().chain(&self.held) {
            hash.rect(ball.rect);
            hash.add([
                ball.heading.lean(),
                ball.heading.is_downward().into(),
                ball.idle_bounces.into(),
            ]);
        }
        for (rect, block, _) in self.bricks.iter() {
            hash.rect(rect);
            hash.add([u32::from(block.brick.symbol()), block.hits.into()]);
        }
        for falling in &self.falling {
            hash.rect(falling.rect);
            hash.add([u32::from(falling.bonus.symbol())]);
        }
        self.shots.iter().for_each(|&shot| hash.rect(shot));
        Effect::VARIANTS.iter().for_each(|&effect| hash.add([self.effects.left(effect)]));
        self.fight
            .iter()
            .for_each(|fight| hash.add([fight.phase as u32, fight.health.into(), fight.wait]));
        hash.0
    }
}
