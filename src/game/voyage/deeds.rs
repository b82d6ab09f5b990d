//! What upgrades do when they are triggered.

use super::triggers::Cue;
use super::{Deed, Trigger};
use crate::collision::Rect;
use crate::game::bricks::BrickId;
use crate::game::damage::{Cause, facing};
use crate::game::player::PlayerId;
use crate::game::units::{FIELD, between, grown, px, seconds, squared_length};
use crate::game::{Event, FULL_METER, Game};
use crate::level::{Bonus, Brick, Effect, FIELD_WIDTH};

/// Upgrades add no shots or falling bonuses past these.
const MOST_BULLETS: usize = 200;
const MOST_FALLING: usize = 30;
/// One deed makes, or picks out, no more things than this.
const MOST_AT_ONCE: u32 = 60;
/// How far a burst reaches.
const BURST: i32 = px(60);
const MOST_CHARGE: u32 = 12;
const SHOT_GAP: i32 = px(16);
const GIFT_GAP: i32 = px(24);
const ROCK: i32 = px(20);
const GIFTS: [Bonus; 6] = [
    Bonus::Wider,
    Bonus::ExtraBall,
    Bonus::Double,
    Bonus::Timed(Effect::Gun),
    Bonus::Timed(Effect::Floor),
    Bonus::Timed(Effect::Slow),
];

impl Game {
    /// Returns how much it did: the bricks and hits of a deed that harms, and else what it made or gave.
    pub(super) fn act(&mut self, deed: Deed, amount: u32, cue: Cue, slot: u8) -> u32 {
        let Cue { place, source, .. } = cue;
        let count = amount.min(MOST_AT_ONCE);
        let nearest =
            (0..self.balls.len()).min_by_key(|&index| gap(self.balls[index].rect, source));
        let by = nearest.map_or(PlayerId::default(), |index| self.balls[index].owner);
        let cause = Cause::Spark(self.players[by].stats.force);
        let harm_before = self.harm_done();
        let show = |game: &mut Game, area| {
            game.events.push(Event::Acted { slot, deed, from: place, area })
        };
        // Each deed is a hit of its own on a guardian.
        self.fight.iter_mut().for_each(|fight| fight.hit_at = 0);
        let added = match deed {
            Deed::Column | Deed::Row => {
                for area in self.areas(deed, (amount as i32).min(FIELD_WIDTH), cue) {
                    show(self, area);
                    self.harm_area(area, source, cause, by);
                }
                return self.harm_done().saturating_sub(harm_before);
            }
            Deed::Burst => {
                let centre = Rect { x: place.centre_x(), y: place.centre_y(), w: 0, h: 0 };
                let reach = grown(centre, BURST, BURST);
                show(self, reach);
                for id in self.nearest_bricks(place, reach, count, Brick::must_break) {
                    self.harm(id, facing(self.bricks.rect(id), source), cause, by);
                }
                return self.harm_done().saturating_sub(harm_before);
            }
            Deed::Zap => {
                for id in self.nearest_bricks(place, FIELD, count, Brick::must_break) {
                    let brick = self.bricks.rect(id);
                    show(self, brick);
                    self.harm(id, facing(brick, source), cause, by);
                }
                return self.harm_done().saturating_sub(harm_before);
            }
            Deed::Mine => {
                let mined = self.nearest_bricks(place, FIELD, count, |brick| {
                    matches!(brick, Brick::Plain(_) | Brick::Tough(_))
                });
                for &id in &mined {
                    self.bricks.set(id, Some(Brick::Bomb.into()));
                    show(self, self.bricks.rect(id));
                }
                return mined.len() as u32;
            }
            Deed::Charge => {
                let Some(index) = nearest else { return 0 };
                let power = &mut self.balls[index].shot.power;
                let added = amount.min(MOST_CHARGE.saturating_sub((*power).into()));
                *power += added as u8;
                if self.balls[index].heading.is_downward() {
                    self.aftershock(index);
                }
                added
            }
            Deed::Split => {
                let Some(parent) = nearest.map(|index| self.balls[index]) else { return 0 };
                let (count, way) = (count.min(self.room_for_balls() as u32), self.rng.sign());
                for way in [way, -way].into_iter().cycle().take(count as usize) {
                    self.add_twin(parent, way);
                }
                show(self, parent.rect);
                return count;
            }
            Deed::Shoot => {
                let count =
                    count.min(MOST_BULLETS.saturating_sub(self.bullets.len()) as u32) as i32;
                for shot in 0..count {
                    let x = place.centre_x() + (2 * shot + 1 - count) * SHOT_GAP / 2;
                    self.shoot(x, place.y, by);
                }
                show(self, place);
                return count as u32;
            }
            Deed::Rock => {
                let before = self.hazards.len();
                for _ in 0..count {
                    let x = self.rng.range(0..=FIELD.w - ROCK);
                    self.drop_rock(Rect { x, y: 0, w: ROCK, h: ROCK }, by);
                }
                (self.hazards.len() - before) as u32
            }
            Deed::Gift => {
                let room = MOST_FALLING.saturating_sub(self.falling.len()) as u32;
                for gift in 0..count.min(room) as i32 {
                    let bonus = self.rng.pick(&GIFTS);
                    self.drop_bonus(bonus, Rect { y: place.y - GIFT_GAP * gift, ..place }, by);
                }
                count.min(room)
            }
            Deed::Meter => {
                let before = self.players[by].moves.meter;
                self.fill_meter(by, amount);
                rounded(100 * (self.players[by].moves.meter - before), FULL_METER)
            }
            Deed::Floor => self.renew_effect(by, Effect::Floor, count),
            Deed::Gun => self.renew_effect(by, Effect::Gun, count),
            Deed::Energy => self.renew_effect(by, Effect::Energy, count),
            Deed::Explosive => self.renew_effect(by, Effect::Explosive, count),
        };
        show(self, place);
        if self.rules.version.exact_credit { added } else { amount }
    }

    /// Makes an effect last for at least `time` seconds, and returns how many seconds that added.
    fn renew_effect(&mut self, by: PlayerId, effect: Effect, time: u32) -> u32 {
        let effects = &mut self.players[by].effects;
        let before = effects.left(effect);
        effects.renew(effect, seconds(time));
        rounded(effects.left(effect) - before, seconds(1))
    }

    /// It grows by one for each brick broken and each hit on a guardian, within a step.
    fn harm_done(&self) -> u32 {
        if self.rules.version.exact_credit {
            let hits = self.events.iter().filter(|event| matches!(event, Event::GuardianHurt(_)));
            return self.level_totals.bricks + hits.count() as u32;
        }
        // A goal's count is kept in `health` too, so this counts its bricks twice.
        let health = self.fight.as_ref().map_or(0, |fight| fight.health);
        self.level_totals.bricks + u32::from(u16::MAX - health)
    }

    fn areas(&self, deed: Deed, amount: i32, Cue { trigger, place, .. }: Cue) -> Vec<Rect> {
        let (x, y, scale) = (place.centre_x(), place.centre_y(), self.level.scale);
        let (w, h) = (amount * px(scale.cell_width), amount * px(scale.cell_height));
        let (up, down) =
            (Rect { x, y: place.y - h, w: 1, h }, Rect { x, y: place.bottom(), w: 1, h });
        match (deed, trigger) {
            (Deed::Column, Trigger::Top | Trigger::Ceiling) => vec![down],
            (Deed::Column, Trigger::Bottom) => vec![up],
            (Deed::Column, _) => vec![up, down],
            _ => {
                vec![Rect { x: place.x - w, y, w, h: 1 }, Rect { x: place.right(), y, w, h: 1 }]
            }
        }
    }

    /// A guardian counts as one, since it feels one hit of them all.
    fn nearest_bricks(
        &self,
        place: Rect,
        within: Rect,
        count: u32,
        is_wanted: fn(Brick) -> bool,
    ) -> Vec<BrickId> {
        let mut all = Vec::new();
        self.bricks.within(within, |id, rect| {
            if self.bricks.get(id).is_some_and(|block| is_wanted(block.brick)) {
                all.push((gap(rect, place), id));
            }
        });
        all.sort_unstable();
        let mut has_core = false;
        let ids = all.into_iter().map(|(_, id)| id);
        ids.filter(|&id| !(self.bricks.is_core(id) && std::mem::replace(&mut has_core, true)))
            .take(count as usize)
            .collect()
    }
}

/// The square of the distance between two middles.
fn gap(a: Rect, b: Rect) -> i64 {
    squared_length(between(a, b))
}

/// Divides, and rounds to the nearest whole number.
fn rounded(dividend: u32, divisor: u32) -> u32 {
    (dividend + divisor / 2) / divisor
}
