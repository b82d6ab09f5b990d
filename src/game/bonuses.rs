//! Bonuses: how they fall, and what each does when it is caught.

use std::mem;

use super::units::{FIELD, px, px_per_second, seconds};
use super::{Ball, Event, Game, Presence, Timers};
use crate::collision::{Motion, Rect, overlaps};
use crate::level::{Bonus, Effect};

pub const MAX_BALLS: usize = 10_000;
/// What each ball that would be past the cap is worth instead.
const SPARE_BALL_POINTS: u64 = 10;
const MAX_LIVES: u32 = 99;
const EXTENSION: u32 = seconds(7);
const MAGNET_PULL: i32 = px_per_second(120);
/// How far a split ball veers from its parent, in degrees.
const SPLIT_DEGREES: std::ops::RangeInclusive<i32> = 12..=36;
const SIZE: (i32, i32) = (px(40), px(20));

/// A bonus in the air.
#[derive(Clone, Copy, Debug)]
pub struct Falling {
    pub bonus: Bonus,
    pub rect: Rect,
    /// How far it went in the last step. It falls as far in every step.
    pub motion: Motion,
}

impl Falling {
    /// A bonus centred on `from`, falling at `speed` field pixels a second.
    pub(super) fn new(bonus: Bonus, from: Rect, speed: i32) -> Falling {
        let (w, h) = SIZE;
        let rect = Rect {
            x: (from.centre_x() - w / 2).clamp(0, FIELD.w - w),
            y: from.y + (from.h - h) / 2,
            w,
            h,
        };
        Falling { bonus, rect, motion: Motion { dx: 0, dy: px_per_second(speed) } }
    }
}

impl Game {
    pub(super) fn drop_bonus(&mut self, bonus: Bonus, from: Rect) {
        self.falling.push(Falling::new(bonus, from, self.rules.bonus_speed));
    }

    pub(super) fn move_bonuses(&mut self) {
        let paddle = self.paddle.rect;
        for falling in &mut self.falling {
            let pulled = self.effects.is_on(if falling.bonus.is_bad() {
                Effect::Jinx
            } else {
                Effect::Magnet
            });
            let pull = if pulled { paddle.centre_x() - falling.rect.centre_x() } else { 0 };
            falling.motion.dx = pull.clamp(-MAGNET_PULL, MAGNET_PULL);
            falling.rect = falling.rect.moved(falling.motion);
        }
        self.falling.retain(|falling| falling.rect.y < FIELD.h);

        let solid = self.paddle.presence == Presence::Solid;
        while let Some(index) =
            self.falling.iter().position(|falling| solid && overlaps(falling.rect, paddle))
        {
            let Falling { bonus, rect, .. } = self.falling.remove(index);
            self.catch(bonus, rect);
        }
    }

    pub(super) fn catch(&mut self, bonus: Bonus, rect: Rect) {
        if bonus != Bonus::Mystery {
            self.events.push(Event::Caught { bonus, rect });
        }
        match bonus {
            Bonus::Points(points) => self.score += u64::from(points),
            Bonus::Timed(effect) => self.effects.start(effect),
            Bonus::Wider => self.paddle.resize(1, &self.rules),
            Bonus::Narrower => self.paddle.resize(-1, &self.rules),
            Bonus::Life => self.lives = (self.lives + 1).min(MAX_LIVES),
            Bonus::ExtraBall => {
                let ball = self.new_ball();
                self.add_ball(ball);
            }
            Bonus::Double => self.split(1),
            Bonus::Triple => self.split(2),
            Bonus::Strike => self.strikes += 1,
            Bonus::Extend => self.effects.extend(EXTENSION),
            Bonus::Reset => self.effects = Timers::default(),
            Bonus::Joker => {
                for falling in mem::take(&mut self.falling)
                    .into_iter()
                    .filter(|falling| !falling.bonus.is_bad())
                {
                    self.catch(falling.bonus, falling.rect);
                    self.catch(falling.bonus, falling.rect);
                }
            }
            Bonus::Mystery => {
                let revealed = std::iter::repeat_with(|| self.rng.pick(&Bonus::LEGEND).1)
                    .find(|bonus| bonus.in_lbreakout());
                self.catch(revealed.unwrap_or(bonus), rect);
            }
        }
    }

    /// Gives each ball `twins`, which start where it is and so overlap nothing.
    fn split(&mut self, twins: usize) {
        let flying = self.balls.len();
        for index in 0..flying + self.held.len() {
            let parent = if index < flying { self.balls[index] } else { self.held[index - flying] };
            let way = self.rng.sign();
            for way in [way, -way].into_iter().take(twins) {
                let lean = parent.heading.lean() + way * self.rng.range(SPLIT_DEGREES);
                // Folded back at the limit, where a clamp would give many twins one angle.
                let over = (lean.abs() - super::heading::FLATTEST).max(0);
                let heading = parent.heading.leaning(lean - lean.signum() * 2 * over);
                self.add_ball(Ball { heading, useful_at: self.steps, ..parent });
            }
        }
    }

    fn add_ball(&mut self, ball: Ball) {
        if self.balls.len() + self.held.len() < MAX_BALLS {
            self.balls.push(ball);
        } else {
            self.score += SPARE_BALL_POINTS;
        }
    }
}
