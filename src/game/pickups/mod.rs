//! Bonuses: how they fall, and what each does when it is caught.

pub(super) mod stall_assist;
pub(super) mod timers;

use std::mem;

use serde::{Deserialize, Serialize};

use super::ball::heading::FLATTEST_DEGREES;
use super::paddle::player::PlayerId;
use super::score::Award;
use super::units::{FIELD, px, px_per_second, seconds};
use super::{Ball, End, Event, Game, Presence, Timers};
use crate::collision::{Motion, Rect, overlaps};
use crate::level::{Bonus, Effect};

pub const MAX_BALLS: usize = 10_000;
/// How far a split ball veers from its parent, in degrees.
const SPLIT_DEGREES: std::ops::RangeInclusive<i32> = 12..=36;
const PICKUP_SIZE: (i32, i32) = (px(40), px(20));

/// A falling bonus, which a paddle can catch.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub bonus: Bonus,
    pub rect: Rect,
    /// How far the pickup moved in the last step. Its vertical speed never changes.
    pub motion: Motion,
}

impl Pickup {
    /// Creates a pickup centred on `from`, falling at `speed` field pixels a second.
    pub(crate) fn new(bonus: Bonus, from: Rect, speed: i32) -> Pickup {
        let (w, h) = PICKUP_SIZE;
        let rect = Rect {
            x: (from.centre_x() - w / 2).clamp(0, FIELD.w - w),
            y: from.y + (from.h - h) / 2,
            w,
            h,
        };
        Pickup { bonus, rect, motion: Motion { dx: 0, dy: px_per_second(speed) } }
    }
}

impl Game {
    /// Returns whether the mode and the rules let this bonus drop.
    pub(crate) fn allows_bonus(&self, bonus: Bonus) -> bool {
        self.mode.has_bonuses && !(self.rules.kind_bonuses && bonus.is_bad())
    }

    /// Returns the steps left during which no ball can leave through `end`, because of the Floor
    /// bonus or the safety net at a level's start.
    pub fn floor_left(&self, end: End) -> u32 {
        let defenders = self.state.players.iter().filter(|player| player.end() == end);
        defenders
            .map(|player| player.effects.left(Effect::Floor).max(self.net_left()))
            .max()
            .unwrap_or(0)
    }

    /// Returns whether balls bounce off `end` instead of leaving the field.
    pub(crate) fn is_closed(&self, end: End) -> bool {
        let has_ceiling = end == End::Top && !self.mode.has_top_paddle;
        has_ceiling || self.floor_left(end) > 0
    }

    /// Returns the steps left of the safety net that a level starts with.
    pub fn net_left(&self) -> u32 {
        seconds(self.level.net.max(self.player().stats.net_seconds))
            .saturating_sub(self.state.level_totals.play_steps)
    }

    pub(crate) fn drop_bonus(&mut self, bonus: Bonus, from: Rect, player_id: PlayerId) {
        let player = &self.state.players[player_id];
        let speed = player.stats.bonus_speed * player.end().sign();
        // Leave room under the limit for one stall assist strike for each player.
        if self.state.pickups.len() + self.state.players.len() < player.stats.most_pickups {
            self.state.pickups.push(Pickup::new(bonus, from, speed));
        }
    }

    pub(crate) fn move_pickups(&mut self) {
        if self.state.pickups.is_empty() {
            return;
        }
        let matches_lbreakout = self.rules.version.matches_lbreakout;
        for pickup in &mut self.state.pickups {
            let magnet = if pickup.bonus.is_bad() { Effect::Jinx } else { Effect::Magnet };
            let pulling_players =
                self.state.players.iter().filter(|player| player.effects.is_on(magnet));
            let pulls = pulling_players.map(|player| {
                let distance = player.paddle.rect.centre_x() - pickup.rect.centre_x();
                distance.clamp(-player.stats.magnet_pull, player.stats.magnet_pull)
            });
            let ignores_magnets = matches_lbreakout && pickup.bonus == Bonus::Reset;
            pickup.motion.dx = if ignores_magnets { 0 } else { pulls.sum() };
            pickup.rect = pickup.rect.moved(pickup.motion);
        }
        let is_in_field = |Pickup { rect, motion, .. }: &Pickup| {
            if motion.dy > 0 { rect.y < FIELD.h } else { rect.bottom() > 0 }
        };
        self.state.pickups.retain(is_in_field);

        for id in self.player_ids() {
            let paddle = self.state.players[id].paddle;
            let is_caught = |pickup: &Pickup| {
                paddle.presence == Presence::Solid && overlaps(pickup.rect, paddle.rect)
            };
            while let Some(index) = self.state.pickups.iter().position(is_caught) {
                let Pickup { bonus, rect, .. } = self.state.pickups.remove(index);
                self.catch(bonus, rect, id);
            }
        }
    }

    /// Applies a bonus that a player has caught at `rect`.
    pub(crate) fn catch(&mut self, bonus: Bonus, rect: Rect, player_id: PlayerId) {
        if bonus != Bonus::Mystery {
            self.events.push(Event::Caught { bonus, rect });
        }
        let player = &mut self.state.players[player_id];
        match bonus {
            Bonus::Points(points) => {
                self.award(player_id, Award::PointsBonus(points));
            }
            Bonus::Timed(effect) => player.effects.start(effect, player.duration(effect)),
            Bonus::Wider => player.resize_paddle(1),
            Bonus::Narrower => player.resize_paddle(-1),
            Bonus::Life => self.add_lives(1),
            Bonus::ExtraBall => {
                let ball = self.new_ball(player_id);
                self.add_ball(ball);
            }
            Bonus::Double => self.split_balls(1),
            Bonus::Triple => self.split_balls(2),
            Bonus::Strike => player.strikes += 1,
            Bonus::Extend => player.effects.extend(player.stats.more_time_steps),
            Bonus::Reset => player.effects = Timers::default(),
            Bonus::Joker => {
                let all = mem::take(&mut self.state.pickups);
                let matches_lbreakout = self.rules.version.matches_lbreakout;
                let is_left_out = |bonus: Bonus| {
                    bonus.is_bad()
                        || (matches_lbreakout && matches!(bonus, Bonus::Reset | Bonus::Mystery))
                };
                for pickup in all.into_iter().filter(|pickup| !is_left_out(pickup.bonus)) {
                    // A Joker gives each good bonus twice.
                    self.catch(pickup.bonus, pickup.rect, player_id);
                    self.catch(pickup.bonus, pickup.rect, player_id);
                }
            }
            Bonus::Mystery => {
                let symbol = self.state.rng.pick(self.rules.version.mystery_symbols.as_bytes());
                let drawn = Bonus::from_symbol(symbol.into())
                    .filter(|&drawn| !(self.rules.kind_bonuses && drawn.is_bad()));
                // If the drawn bonus is not allowed, catch the Mystery again, which draws another.
                self.catch(drawn.unwrap_or(bonus), rect, player_id);
            }
        }
    }

    /// Adds `copies` new balls (one or two) for each ball. A copy starts where its parent is, so it
    /// overlaps nothing solid.
    fn split_balls(&mut self, copies: usize) {
        let parents: Vec<Ball> =
            self.all_balls().filter(|ball| !ball.is_helper()).copied().collect();
        for parent in parents {
            let first_direction = self.state.rng.sign();
            for direction in [first_direction, -first_direction].into_iter().take(copies) {
                self.add_ball_copy(parent, direction);
            }
        }
    }

    /// Adds a copy of `parent` that veers to the right if `direction` is 1, or to the left if it is
    /// -1.
    pub(crate) fn add_ball_copy(&mut self, parent: Ball, direction: i32) {
        let lean = parent.heading.lean() + direction * self.state.rng.range(SPLIT_DEGREES);
        // Reflect an angle that is past the limit. Clamping would give many copies the same angle.
        let excess = (lean.abs() - FLATTEST_DEGREES).max(0);
        let heading = parent.heading.leaning(lean - lean.signum() * 2 * excess);
        self.add_ball(Ball { heading, last_progress_step: self.state.steps, ..parent });
    }

    pub(crate) fn room_for_balls(&self) -> usize {
        self.player().stats.most_balls.saturating_sub(self.ball_count())
    }

    fn add_ball(&mut self, ball: Ball) {
        if self.room_for_balls() > 0 {
            self.state.balls.push((self.mode.extra_ball)(self, ball));
        } else {
            self.award(ball.owner, Award::SpareBall);
        }
    }
}
