//! What upgrades do when they are triggered.

use super::triggers::TriggerEvent;
use super::{Trigger, UpgradeEffect};
use crate::collision::Rect;
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::{Cause, facing};
use crate::game::paddle::player::PlayerId;
use crate::game::units::{FIELD, between, grown, px, seconds, squared_length};
use crate::game::{Event, FULL_METER, Game};
use crate::level::{Bonus, Brick, Effect, FIELD_WIDTH};

/// Upgrades add no bullets or pickups beyond these limits.
const MAX_BULLETS: usize = 200;
const MAX_PICKUPS: usize = 30;
/// One effect creates or targets at most this many things.
const MAX_PER_EFFECT: u32 = 60;
/// How far a burst reaches.
const BURST_REACH: i32 = px(60);
const MAX_CHARGE_HITS: u32 = 12;
const BULLET_GAP: i32 = px(16);
const GIFT_GAP: i32 = px(24);
const ROCK_SIZE: i32 = px(20);
const GIFTS: [Bonus; 6] = [
    Bonus::Wider,
    Bonus::ExtraBall,
    Bonus::Double,
    Bonus::Timed(Effect::Gun),
    Bonus::Timed(Effect::Floor),
    Bonus::Timed(Effect::Slow),
];

impl Game {
    /// Applies an upgrade's effect, and returns the amount to credit it with. That is the bricks
    /// broken and guardian hits for a damaging effect, and otherwise what it created or gave.
    /// The unit of `strength` depends on the effect, and may be cells, hits, seconds or percent.
    pub(crate) fn apply_upgrade_effect(
        &mut self,
        upgrade_effect: UpgradeEffect,
        strength: u32,
        trigger_event: TriggerEvent,
        slot: u8,
    ) -> u32 {
        let TriggerEvent { place, source, .. } = trigger_event;
        let count = strength.min(MAX_PER_EFFECT);
        let nearest = (0..self.state.balls.len())
            .min_by_key(|&index| squared_distance(self.state.balls[index].rect, source));
        let player_id = nearest.map_or(PlayerId::default(), |index| self.state.balls[index].owner);
        let cause = Cause::Spark(self.state.players[player_id].stats.force);
        let damage_before = self.damage_done();
        let report_event = |game: &mut Game, area| {
            game.events.push(Event::UpgradeActivated { slot, upgrade_effect, from: place, area })
        };
        // Each effect counts as a separate hit on a guardian, even within one step.
        self.allow_another_guardian_hit();
        let added = match upgrade_effect {
            UpgradeEffect::Column | UpgradeEffect::Row => {
                for area in
                    self.areas(upgrade_effect, (strength as i32).min(FIELD_WIDTH), trigger_event)
                {
                    report_event(self, area);
                    self.damage_area(area, source, cause, player_id);
                }
                return self.damage_done().saturating_sub(damage_before);
            }
            UpgradeEffect::Burst => {
                let centre = Rect { x: place.centre_x(), y: place.centre_y(), w: 0, h: 0 };
                let reach = grown(centre, BURST_REACH, BURST_REACH);
                report_event(self, reach);
                self.damage_parts(reach, source, cause, player_id);
                for id in self.nearest_bricks(place, reach, count, Brick::must_break) {
                    self.damage_brick(
                        id,
                        facing(self.state.bricks.rect(id), source),
                        cause,
                        player_id,
                    );
                }
                return self.damage_done().saturating_sub(damage_before);
            }
            UpgradeEffect::Zap => {
                if let Some(part) = self.nearest_weak_part(place) {
                    report_event(self, part);
                    self.damage_parts(part, source, cause, player_id);
                }
                for id in self.nearest_bricks(place, FIELD, count, Brick::must_break) {
                    let brick = self.state.bricks.rect(id);
                    report_event(self, brick);
                    self.damage_brick(id, facing(brick, source), cause, player_id);
                }
                return self.damage_done().saturating_sub(damage_before);
            }
            UpgradeEffect::Mine => {
                let mined = self.nearest_bricks(place, FIELD, count, |brick| {
                    matches!(brick, Brick::Plain(_) | Brick::Tough(_))
                });
                for &id in &mined {
                    self.state.bricks.set(id, Some(Brick::Bomb.into()));
                    report_event(self, self.state.bricks.rect(id));
                }
                return mined.len() as u32;
            }
            UpgradeEffect::Charge => {
                let Some(index) = nearest else { return 0 };
                let power = &mut self.state.balls[index].shot.power;
                let added = strength.min(MAX_CHARGE_HITS.saturating_sub((*power).into()));
                *power += added as u8;
                if self.state.balls[index].heading.is_downward() {
                    self.aftershock(index);
                }
                added
            }
            UpgradeEffect::Split => {
                let Some(parent) = nearest.map(|index| self.state.balls[index]) else { return 0 };
                let count = count.min(self.room_for_balls() as u32);
                let first_direction = self.state.rng.sign();
                let directions = [first_direction, -first_direction].into_iter().cycle();
                for direction in directions.take(count as usize) {
                    self.add_ball_copy(parent, direction);
                }
                report_event(self, parent.rect);
                return count;
            }
            UpgradeEffect::Shoot => {
                let count =
                    count.min(MAX_BULLETS.saturating_sub(self.state.bullets.len()) as u32) as i32;
                for shot in 0..count {
                    let x = place.centre_x() + (2 * shot + 1 - count) * BULLET_GAP / 2;
                    self.shoot(x, place.y, player_id);
                }
                report_event(self, place);
                return count as u32;
            }
            UpgradeEffect::Rock => {
                let before = self.state.hazards.len();
                for _ in 0..count {
                    let x = self.state.rng.range(0..=FIELD.w - ROCK_SIZE);
                    self.drop_rock(Rect { x, y: 0, w: ROCK_SIZE, h: ROCK_SIZE }, player_id);
                }
                (self.state.hazards.len() - before) as u32
            }
            UpgradeEffect::Gift => {
                let room = MAX_PICKUPS.saturating_sub(self.state.pickups.len()) as u32;
                for gift in 0..count.min(room) as i32 {
                    let bonus = self.state.rng.pick(&GIFTS);
                    self.drop_bonus(
                        bonus,
                        Rect { y: place.y - GIFT_GAP * gift, ..place },
                        player_id,
                    );
                }
                count.min(room)
            }
            UpgradeEffect::Meter => {
                let before = self.state.players[player_id].moves.meter;
                self.fill_meter(player_id, strength);
                rounded(100 * (self.state.players[player_id].moves.meter - before), FULL_METER)
            }
            UpgradeEffect::Floor => self.renew_effect(player_id, Effect::Floor, count),
            UpgradeEffect::Gun => self.renew_effect(player_id, Effect::Gun, count),
            UpgradeEffect::Energy => self.renew_effect(player_id, Effect::Energy, count),
            UpgradeEffect::Explosive => self.renew_effect(player_id, Effect::Explosive, count),
        };
        report_event(self, place);
        if self.rules.version.exact_credit { added } else { strength }
    }

    /// Makes an effect last for at least `time` seconds, and returns how many seconds that added.
    fn renew_effect(&mut self, player_id: PlayerId, effect: Effect, time: u32) -> u32 {
        let effects = &mut self.state.players[player_id].effects;
        let before = effects.left(effect);
        effects.renew(effect, seconds(time));
        rounded(effects.left(effect) - before, seconds(1))
    }

    /// Returns a counter that grows by one for each brick broken and each hit on a guardian. Only
    /// differences within one step are meaningful.
    fn damage_done(&self) -> u32 {
        if self.rules.version.exact_credit {
            let hits = self.events.iter().filter(|event| matches!(event, Event::GuardianHurt(_)));
            return self.state.level_totals.bricks + hits.count() as u32;
        }
        // Version 2 also credits what a goal counts, and so counts those bricks twice.
        let left = self.objective().map_or(0, |objective| objective.left());
        self.state.level_totals.bricks + u32::from(u16::MAX - left)
    }

    /// Returns the areas that a Column or Row effect damages. `amount` is their length in cells.
    fn areas(
        &self,
        upgrade_effect: UpgradeEffect,
        amount: i32,
        TriggerEvent { trigger, place, .. }: TriggerEvent,
    ) -> Vec<Rect> {
        let (x, y) = (place.centre_x(), place.centre_y());
        let scale = self.level.scale;
        let (w, h) = (amount * px(scale.cell_width), amount * px(scale.cell_height));
        let up = Rect { x, y: place.y - h, w: 1, h };
        let down = Rect { x, y: place.bottom(), w: 1, h };
        match (upgrade_effect, trigger) {
            (UpgradeEffect::Column, Trigger::Top | Trigger::Ceiling) => vec![down],
            (UpgradeEffect::Column, Trigger::Bottom) => vec![up],
            (UpgradeEffect::Column, _) => vec![up, down],
            _ => {
                vec![Rect { x: place.x - w, y, w, h: 1 }, Rect { x: place.right(), y, w, h: 1 }]
            }
        }
    }

    /// Returns the nearest part through which the guardian can be damaged.
    fn nearest_weak_part(&self, place: Rect) -> Option<Rect> {
        let weak = self.parts().filter(|&(index, _)| self.level.parts[index].damage > 0);
        weak.map(|(_, part)| part.rect).min_by_key(|&rect| squared_distance(rect, place))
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
        let mut all = Vec::new();
        self.state.bricks.within(within, |id, rect| {
            if self.state.bricks.get(id).is_some_and(|live_brick| is_wanted(live_brick.brick)) {
                all.push((squared_distance(rect, place), id));
            }
        });
        all.sort_unstable();
        let mut has_core = false;
        let ids = all.into_iter().map(|(_, id)| id);
        ids.filter(|&id| !(self.state.bricks.is_core(id) && std::mem::replace(&mut has_core, true)))
            .take(count as usize)
            .collect()
    }
}

/// Returns the squared distance between the centres of two rectangles.
fn squared_distance(a: Rect, b: Rect) -> i64 {
    squared_length(between(a, b))
}

/// Divides, and rounds to the nearest whole number.
fn rounded(dividend: u32, divisor: u32) -> u32 {
    (dividend + divisor / 2) / divisor
}
