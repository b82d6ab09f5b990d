//! The rules that only voyages from rules version 2 use. Stored voyages need them to continue and
//! to replay.
//!
//! Such a voyage has no slots, coins, helpers or descent. Its fusions keep their parts, and its
//! upgrades come in families.

use serde::{Deserialize, Serialize};

use super::effects::Activation;
use super::triggers::TriggerEvent;
use super::{OFFER_SIZE, Trigger, Upgrade, UpgradeFamily, Voyage};
use crate::collision::Rect;
use crate::game::Game;
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::{Cause, facing};
use crate::game::units::{FIELD, between, grown, px, squared_length};
use crate::level::{Brick, FIELD_WIDTH};
use crate::rng::Rng;

/// Each time that this many upgrades of one family have been picked, the whole family gets stronger.
pub const SET_BONUS_SIZE: usize = 3;
const BURST_REACH: i32 = px(60);
const ROCK_SIZE: i32 = px(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Version2Effect {
    /// Damages a line of cells. A column continues in the ball's direction after a top, bottom or
    /// ceiling hit. Otherwise the line goes both ways.
    Column,
    Row,
    /// Damages the nearest bricks within a short range.
    Burst,
    /// Damages the nearest bricks at any range.
    Zap,
    /// Turns the nearest bricks into bombs.
    Mine,
    /// Drops rocks from the ceiling.
    Rock,
}

impl Voyage {
    /// Returns how many upgrades of a family have been picked, which is 0 under later rules.
    pub fn family_picks(&self, family: UpgradeFamily) -> usize {
        self.picks().filter(|upgrade| self.rules().is_none() && upgrade.family == family).count()
    }

    /// Draws the upgrades to offer. The result depends only on the seed and the picks so far, so
    /// rewinding and playing differently cannot change it.
    ///
    /// The first card prefers a fusion that has become available, and the second an upgrade that
    /// suits the build. Upgrades of `reward_family` come before all others.
    pub(super) fn draw_version_2_offer(&self, reward_family: Option<UpgradeFamily>) -> Vec<u8> {
        let mut rng = Rng::new(self.build.seed ^ ((self.build.picks.len() as u64 + 1) << 48));
        let is_available = |upgrade: &Upgrade| {
            self.copies(&upgrade.id) < upgrade.max_copies
                && upgrade.fuses.iter().all(|part| self.copies(part) > 0)
        };
        let mut available: Vec<_> =
            (0..).zip(&self.config.upgrades).filter(|(_, upgrade)| is_available(upgrade)).collect();
        let preferences: [&dyn Fn(&Upgrade) -> bool; OFFER_SIZE] = [
            &|upgrade| upgrade.is_fusion() && self.copies(&upgrade.id) == 0,
            &|upgrade| {
                self.fusion_with(upgrade).is_some()
                    || self.picks().any(|owned| owned.family == upgrade.family)
            },
            &|_| true,
        ];
        let draw = |is_preferred: &dyn Fn(&Upgrade) -> bool| {
            let rank =
                |upgrade: &Upgrade| (reward_family == Some(upgrade.family), is_preferred(upgrade));
            let best = available.iter().map(|(_, upgrade)| rank(upgrade)).max()?;
            let candidates: Vec<usize> =
                (0..available.len()).filter(|&index| rank(available[index].1) == best).collect();
            let (index, _) = available.remove(rng.pick(&candidates));
            Some(index)
        };
        preferences.into_iter().filter_map(draw).collect()
    }
}

impl Game {
    /// Applies an effect, and returns the amount to credit it with.
    pub(super) fn apply_version_2_effect(
        &mut self,
        effect: Version2Effect,
        activation: Activation,
    ) -> u32 {
        let Activation { amount, event, player_id, .. } = activation;
        let TriggerEvent { place, source, .. } = event;
        let count = activation.count();
        let cause = Cause::Upgrade(self.state.players[player_id].stats.force);
        let damage_before = self.damage_counter();
        match effect {
            Version2Effect::Column | Version2Effect::Row => {
                for area in self.line_areas(effect, (amount as i32).min(FIELD_WIDTH), event) {
                    self.report_activation(activation, area);
                    self.damage_area(area, source, cause, player_id);
                }
            }
            Version2Effect::Burst => {
                let centre = Rect { x: place.centre_x(), y: place.centre_y(), w: 0, h: 0 };
                let reach = grown(centre, BURST_REACH, BURST_REACH);
                self.report_activation(activation, reach);
                for id in self.nearest_bricks(place, reach, count, Brick::must_break) {
                    self.damage_brick(
                        id,
                        facing(self.state.bricks.rect(id), source),
                        cause,
                        player_id,
                    );
                }
            }
            Version2Effect::Zap => {
                for id in self.nearest_bricks(place, FIELD, count, Brick::must_break) {
                    let brick = self.state.bricks.rect(id);
                    self.report_activation(activation, brick);
                    self.damage_brick(id, facing(brick, source), cause, player_id);
                }
            }
            Version2Effect::Mine => {
                let mined =
                    self.nearest_bricks(place, FIELD, count, super::effects::is_replaceable);
                for &id in &mined {
                    self.state.bricks.set(id, Some(Brick::Bomb.into()));
                    self.report_activation(activation, self.state.bricks.rect(id));
                }
                return mined.len() as u32;
            }
            Version2Effect::Rock => {
                let before = self.state.hazards.len();
                for _ in 0..count {
                    let x = self.state.rng.range(0..=FIELD.w - ROCK_SIZE);
                    self.drop_rock(Rect { x, y: 0, w: ROCK_SIZE, h: ROCK_SIZE }, player_id);
                }
                return self.report_added(activation, (self.state.hazards.len() - before) as u32);
            }
        }
        self.damage_counter().saturating_sub(damage_before)
    }

    /// Returns the areas that a Column or Row effect damages. `amount` is their length in cells.
    fn line_areas(
        &self,
        effect: Version2Effect,
        amount: i32,
        TriggerEvent { trigger, place, .. }: TriggerEvent,
    ) -> Vec<Rect> {
        let (x, y) = (place.centre_x(), place.centre_y());
        let scale = self.level.scale;
        let (w, h) = (amount * px(scale.cell_width), amount * px(scale.cell_height));
        let up = Rect { x, y: place.y - h, w: 1, h };
        let down = Rect { x, y: place.bottom(), w: 1, h };
        match (effect, trigger) {
            (Version2Effect::Column, Trigger::Top | Trigger::Ceiling) => vec![down],
            (Version2Effect::Column, Trigger::Bottom) => vec![up],
            (Version2Effect::Column, _) => vec![up, down],
            _ => {
                vec![Rect { x: place.x - w, y, w, h: 1 }, Rect { x: place.right(), y, w, h: 1 }]
            }
        }
    }

    /// Returns up to `count` wanted bricks, nearest first. It includes at most one core, because a
    /// guardian takes only one hit from an effect.
    fn nearest_bricks(
        &self,
        place: Rect,
        within: Rect,
        count: u32,
        is_wanted: fn(Brick) -> bool,
    ) -> Vec<BrickId> {
        let mut by_distance = Vec::new();
        self.state.bricks.within(within, |id, rect| {
            if self.state.bricks.get(id).is_some_and(|live_brick| is_wanted(live_brick.brick)) {
                by_distance.push((squared_length(between(rect, place)), id));
            }
        });
        by_distance.sort_unstable();
        let mut has_core = false;
        let mut nearest = Vec::new();
        for (_, id) in by_distance {
            if nearest.len() == count as usize {
                break;
            }
            if self.state.bricks.is_core(id) {
                if has_core {
                    continue;
                }
                has_core = true;
            }
            nearest.push(id);
        }
        nearest
    }
}
