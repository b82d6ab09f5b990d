//! Bonuses: how they fall, and what each does when it is caught.

use std::mem;

use serde::{Deserialize, Serialize};

use super::player::PlayerId;
use super::score::Award;
use super::units::{FIELD, px, px_per_second, seconds};
use super::{Ball, End, Event, Game, Presence, Style, Timers};
use crate::collision::{Motion, Rect, overlaps};
use crate::level::{Bonus, Effect};

pub const MAX_BALLS: usize = 10_000;
/// How far a split ball veers from its parent, in degrees.
const SPLIT_DEGREES: std::ops::RangeInclusive<i32> = 12..=36;
const SIZE: (i32, i32) = (px(40), px(20));

/// A bonus in the air.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Falling {
    pub bonus: Bonus,
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    /// How far it went in the last step. It falls as far in every step.
    #[serde(with = "super::snapshot::MotionFields")]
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
    pub(super) fn allows(&self, bonus: Bonus) -> bool {
        self.rules.style == Style::Modern && !(self.rules.kind_bonuses && bonus.is_bad())
    }

    /// The steps for which no ball can leave by an end: by the Floor bonus, or the net at a level's start.
    pub fn floor_left(&self, end: End) -> u32 {
        let guards = self.players.iter().filter(|player| player.end() == end);
        guards
            .map(|player| player.effects.left(Effect::Floor).max(self.net_left()))
            .max()
            .unwrap_or(0)
    }

    pub(super) fn is_closed(&self, end: End) -> bool {
        end == End::Top && !self.is_versus() || self.floor_left(end) > 0
    }

    pub fn net_left(&self) -> u32 {
        seconds(self.level.net.max(self.rules.net)).saturating_sub(self.level_totals.play_steps)
    }

    pub(super) fn drop_bonus(&mut self, bonus: Bonus, from: Rect, by: PlayerId) {
        let player = &self.players[by];
        self.falling.push(Falling::new(
            bonus,
            from,
            player.stats.bonus_speed * player.end().sign(),
        ));
    }

    pub(super) fn move_bonuses(&mut self) {
        if self.falling.is_empty() {
            return;
        }
        let is_true = self.rules.version.true_to_lbreakout;
        for falling in &mut self.falling {
            let magnet = if falling.bonus.is_bad() { Effect::Jinx } else { Effect::Magnet };
            let pulls = self.players.iter().filter(|by| by.effects.is_on(magnet)).map(|by| {
                let way = by.paddle.rect.centre_x() - falling.rect.centre_x();
                way.clamp(-by.stats.magnet_pull, by.stats.magnet_pull)
            });
            falling.motion.dx =
                if is_true && falling.bonus == Bonus::Reset { 0 } else { pulls.sum() };
            falling.rect = falling.rect.moved(falling.motion);
        }
        self.falling.retain(
            |Falling { rect, motion, .. }| {
                if motion.dy > 0 { rect.y < FIELD.h } else { rect.bottom() > 0 }
            },
        );

        for id in self.player_ids() {
            let paddle = self.players[id].paddle;
            let is_caught = |falling: &Falling| {
                paddle.presence == Presence::Solid && overlaps(falling.rect, paddle.rect)
            };
            while let Some(index) = self.falling.iter().position(is_caught) {
                let Falling { bonus, rect, .. } = self.falling.remove(index);
                self.catch(bonus, rect, id);
            }
        }
    }

    pub(super) fn catch(&mut self, bonus: Bonus, rect: Rect, by: PlayerId) {
        if bonus != Bonus::Mystery {
            self.events.push(Event::Caught { bonus, rect });
        }
        let player = &mut self.players[by];
        match bonus {
            Bonus::Points(points) => _ = self.award(by, Award::PointsBonus(points)),
            Bonus::Timed(effect) => player.effects.start(effect, player.duration(effect)),
            Bonus::Wider => player.resize_paddle(1),
            Bonus::Narrower => player.resize_paddle(-1),
            Bonus::Life => self.add_lives(1),
            Bonus::ExtraBall => {
                let ball = self.new_ball(by);
                self.add_ball(ball);
            }
            Bonus::Double => self.split(1),
            Bonus::Triple => self.split(2),
            Bonus::Strike => player.strikes += 1,
            Bonus::Extend => player.effects.extend(player.stats.extension),
            Bonus::Reset => player.effects = Timers::default(),
            Bonus::Joker => {
                let all = mem::take(&mut self.falling);
                let is_true = self.rules.version.true_to_lbreakout;
                let is_left_out = |bonus: Bonus| {
                    bonus.is_bad() || is_true && matches!(bonus, Bonus::Reset | Bonus::Mystery)
                };
                for falling in all.into_iter().filter(|falling| !is_left_out(falling.bonus)) {
                    self.catch(falling.bonus, falling.rect, by);
                    self.catch(falling.bonus, falling.rect, by);
                }
            }
            Bonus::Mystery => {
                let symbol = self.rng.pick(self.rules.version.mystery.as_bytes());
                let drawn = Bonus::from_symbol(symbol.into())
                    .filter(|&drawn| !(self.rules.kind_bonuses && drawn.is_bad()));
                self.catch(drawn.unwrap_or(bonus), rect, by);
            }
        }
    }

    /// Gives each ball `twins`, which start where it is and so overlap nothing.
    fn split(&mut self, twins: usize) {
        for parent in Vec::from_iter(self.all_balls().copied()) {
            let way = self.rng.sign();
            [way, -way].into_iter().take(twins).for_each(|way| self.add_twin(parent, way));
        }
    }

    /// `way` is the sign of its turn from its parent.
    pub(super) fn add_twin(&mut self, parent: Ball, way: i32) {
        let lean = parent.heading.lean() + way * self.rng.range(SPLIT_DEGREES);
        // Folded back at the limit, where a clamp would give many twins one angle.
        let over = (lean.abs() - super::heading::FLATTEST).max(0);
        let heading = parent.heading.leaning(lean - lean.signum() * 2 * over);
        self.add_ball(Ball { heading, useful_at: self.steps, ..parent });
    }

    pub(super) fn room_for_balls(&self) -> usize {
        self.player().stats.most_balls.saturating_sub(self.ball_count())
    }

    fn add_ball(&mut self, ball: Ball) {
        if self.room_for_balls() > 0 {
            self.balls.push(ball);
        } else {
            self.award(ball.owner, Award::SpareBall);
        }
    }
}
