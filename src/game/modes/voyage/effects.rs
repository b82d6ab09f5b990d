//! What upgrades do when they are triggered.

use super::triggers::TriggerEvent;
use super::{Pattern, Status, UpgradeEffect};
use crate::collision::{Rect, Sides};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::{Cause, facing};
use crate::game::paddle::player::PlayerId;
use crate::game::units::{px, seconds};
use crate::game::{Event, FULL_METER, Game, LiveBrick};
use crate::level::{Bonus, Brick, Effect};

/// Upgrades add no bullets or pickups beyond these limits.
const MAX_BULLETS: usize = 200;
const MAX_PICKUPS: usize = 30;
/// One effect creates or targets at most this many things.
const MAX_PER_EFFECT: u32 = 60;
const BULLET_GAP: i32 = px(16);
const GIFT_GAP: i32 = px(24);
const GIFTS: [Bonus; 6] = [
    Bonus::Wider,
    Bonus::ExtraBall,
    Bonus::Double,
    Bonus::Timed(Effect::Gun),
    Bonus::Timed(Effect::Floor),
    Bonus::Timed(Effect::Slow),
];

/// One use of an upgrade's rule.
#[derive(Clone, Copy)]
pub(super) struct Activation {
    /// The upgrade's index among the owned ones.
    pub slot: u8,
    pub effect: UpgradeEffect,
    /// The multiplier from the upgrade's strength and from a move's boost. `amount` already
    /// includes it.
    pub times: u8,
    /// The size of the effect. Its unit depends on the effect: bricks, hits, seconds or percent.
    pub amount: u32,
    pub event: TriggerEvent,
    /// The index of the main ball that is nearest to the event, if any is in flight.
    pub ball: Option<usize>,
    /// The owner of that ball, or else the first player.
    pub player_id: PlayerId,
}

impl Activation {
    /// Returns the amount, limited to [`MAX_PER_EFFECT`].
    pub fn count(self) -> u32 {
        self.amount.min(MAX_PER_EFFECT)
    }
}

impl Game {
    /// Applies an upgrade's effect, and returns the amount to add to the upgrade's contribution.
    /// For a damaging effect, that amount is the bricks broken plus the hits on a guardian. For
    /// other effects, it is how much the effect created or gave.
    pub(super) fn apply_effect(&mut self, activation: Activation) -> u32 {
        let Activation { amount, player_id, .. } = activation;
        // Each effect counts as a separate hit on a guardian, even within one step.
        self.allow_another_guardian_hit();
        match activation.effect {
            UpgradeEffect::Hit(pattern) => self.damage_pattern(pattern, activation),
            UpgradeEffect::Mark(status, pattern) => self.mark_pattern(status, pattern, activation),
            UpgradeEffect::Plant(pattern) => {
                self.replace_bricks(pattern, activation, |_| Brick::Bomb.into())
            }
            UpgradeEffect::Harden(pattern) => {
                self.replace_bricks(pattern, activation, |live_brick| LiveBrick {
                    hits: live_brick.hits.saturating_add(1),
                    ..live_brick
                })
            }
            UpgradeEffect::Armour(pattern) => {
                self.replace_bricks(pattern, activation, |live_brick| LiveBrick {
                    brick: Brick::Shield(Sides { bottom: true, ..Sides::NONE }),
                    ..live_brick
                })
            }
            UpgradeEffect::Tunnel => self.tunnel(activation),
            UpgradeEffect::Rebound => self.turn_ball_upward(activation),
            UpgradeEffect::Seek => self.seek(activation),
            UpgradeEffect::Charge => self.charge_ball(activation),
            UpgradeEffect::Split => self.split_main_ball(activation),
            UpgradeEffect::Shoot => self.shoot_volley(activation),
            UpgradeEffect::Gift => self.drop_gifts(activation),
            UpgradeEffect::Coins => {
                self.add_coins(amount);
                self.report_added(activation, amount)
            }
            UpgradeEffect::Attack(missile) => {
                let x = self.state.players[player_id].paddle.rect.centre_x();
                self.announce_hazard(missile, Rect { x, y: 0, w: 0, h: 0 }, x);
                self.report_added(activation, 1)
            }
            UpgradeEffect::Meter => {
                let before = self.state.players[player_id].moves.meter;
                self.fill_meter(player_id, amount);
                let added = self.state.players[player_id].moves.meter - before;
                self.report_added(activation, divide_rounded(100 * added, FULL_METER))
            }
            UpgradeEffect::Drain => {
                let meter = &mut self.state.players[player_id].moves.meter;
                let drained = (*meter).min(activation.count() * FULL_METER / 100);
                *meter -= drained;
                self.report_added(activation, divide_rounded(100 * drained, FULL_METER))
            }
            UpgradeEffect::Floor => self.renew_effect(Effect::Floor, activation),
            UpgradeEffect::Gun => self.renew_effect(Effect::Gun, activation),
            UpgradeEffect::Energy => self.renew_effect(Effect::Energy, activation),
            UpgradeEffect::Explosive => self.renew_effect(Effect::Explosive, activation),
            UpgradeEffect::Shrink => self.renew_effect(Effect::Shrunk, activation),
            UpgradeEffect::Darkness => self.renew_effect(Effect::Darkness, activation),
            UpgradeEffect::Halt | UpgradeEffect::Hurry => {
                let state = &mut self.state.pending.voyage;
                let is_halt = activation.effect == UpgradeEffect::Halt;
                let until =
                    if is_halt { &mut state.halted_until } else { &mut state.hurried_until };
                let before = self.state.steps.max(*until);
                *until = before.max(self.state.steps + seconds(activation.count()));
                let added = divide_rounded(*until - before, seconds(1));
                self.report_added(activation, added)
            }
            UpgradeEffect::Version2(effect) => self.apply_version_2_effect(effect, activation),
        }
    }

    /// Damages the bricks of a pattern, and a guardian that the pattern reaches.
    fn damage_pattern(&mut self, pattern: Pattern, activation: Activation) -> u32 {
        let Activation { event, player_id, .. } = activation;
        let damage_before = self.damage_counter();
        let cause = Cause::Upgrade(self.state.players[player_id].stats.force);
        let targets = self
            .select_targets(pattern, activation, |_, _, live_brick| live_brick.brick.must_break());
        for id in targets {
            let sides = facing(self.state.bricks.rect(id), event.source);
            self.damage_brick(id, sides, cause, player_id);
        }
        self.hit_guardian(pattern, activation);
        self.damage_counter().saturating_sub(damage_before)
    }

    /// Gives a status to the bricks of a pattern. A guardian cannot have a status, so it is damaged
    /// instead.
    fn mark_pattern(&mut self, status: Status, pattern: Pattern, activation: Activation) -> u32 {
        let targets = self.select_targets(pattern, activation, Game::can_be_marked);
        for &id in &targets {
            self.mark(id, status, activation.player_id);
        }
        self.hit_guardian(pattern, activation);
        targets.len() as u32
    }

    /// Emits the event that says that an effect acted on `area`.
    pub(super) fn report_activation(
        &mut self,
        Activation { slot, effect, event, .. }: Activation,
        area: Rect,
    ) {
        self.events.push(Event::UpgradeActivated {
            slot,
            upgrade_effect: effect,
            from: event.place,
            area,
        });
    }

    /// Emits the event for an effect that `added` something, and returns the amount to credit the
    /// upgrade with.
    pub(super) fn report_added(&mut self, activation: Activation, added: u32) -> u32 {
        self.report_activation(activation, activation.event.place);
        if self.rules.version.exact_credit { added } else { activation.amount }
    }

    /// Returns the bricks that an effect acts on, and emits an event for each.
    fn select_targets(
        &mut self,
        pattern: Pattern,
        activation: Activation,
        is_wanted: fn(&Game, BrickId, LiveBrick) -> bool,
    ) -> Vec<BrickId> {
        let targets =
            self.bricks_in_pattern(pattern, activation.event, activation.count(), is_wanted);
        for &id in &targets {
            self.report_activation(activation, self.state.bricks.rect(id));
        }
        targets
    }

    fn replace_bricks(
        &mut self,
        pattern: Pattern,
        activation: Activation,
        replace: fn(LiveBrick) -> LiveBrick,
    ) -> u32 {
        let targets = self.select_targets(pattern, activation, |_, _, live_brick| {
            is_replaceable(live_brick.brick)
        });
        for &id in &targets {
            self.state.bricks.set(id, self.state.bricks.get(id).map(replace));
        }
        targets.len() as u32
    }

    /// Hits the nearest guardian part that the pattern reaches. A guardian is a single target, so
    /// it takes one hit that is multiplied by the upgrade's strength.
    fn hit_guardian(&mut self, pattern: Pattern, activation: Activation) {
        let Activation { times, event, player_id, .. } = activation;
        let Some(index) = self.part_in_pattern(pattern, event.place) else { return };
        let part = self.state.body.parts[index].rect;
        let cause = Cause::Upgrade(self.state.players[player_id].stats.force.saturating_mul(times));
        self.report_activation(activation, part);
        self.damage_part(index, facing(part, event.source), cause, player_id);
    }

    fn shoot_volley(&mut self, activation: Activation) -> u32 {
        let place = activation.event.place;
        let room = MAX_BULLETS.saturating_sub(self.state.bullets.len()) as u32;
        let count = activation.count().min(room) as i32;
        for shot in 0..count {
            // Space the bullets evenly, centred on the place.
            let x = place.centre_x() + (2 * shot + 1 - count) * BULLET_GAP / 2;
            self.shoot(x, place.y, activation.player_id);
        }
        self.report_activation(activation, place);
        count as u32
    }

    fn drop_gifts(&mut self, activation: Activation) -> u32 {
        let place = activation.event.place;
        let before = self.state.pickups.len();
        let room = MAX_PICKUPS.saturating_sub(before) as u32;
        let count = activation.count().min(room) as i32;
        for gift in 0..count {
            let bonus = self.state.rng.pick(&GIFTS);
            self.drop_bonus(
                bonus,
                Rect { y: place.y - GIFT_GAP * gift, ..place },
                activation.player_id,
            );
        }
        self.report_added(activation, (self.state.pickups.len() - before) as u32)
    }

    /// Makes a timed effect last for at least the activation's seconds.
    fn renew_effect(&mut self, effect: Effect, activation: Activation) -> u32 {
        let effects = &mut self.state.players[activation.player_id].effects;
        let before = effects.left(effect);
        effects.renew(effect, seconds(activation.count()));
        let added = divide_rounded(effects.left(effect) - before, seconds(1));
        self.report_added(activation, added)
    }

    /// Returns a counter that grows by one for each brick broken and each hit on a guardian. Only
    /// differences within one step are meaningful.
    pub(super) fn damage_counter(&self) -> u32 {
        if self.rules.version.exact_credit {
            let hits = self.events.iter().filter(|event| matches!(event, Event::GuardianHurt(_)));
            return self.state.level_totals.bricks + hits.count() as u32;
        }
        // Version 2 also credits what a goal counts, and so counts those bricks twice.
        let left = self.objective().map_or(0, |objective| objective.left());
        self.state.level_totals.bricks + u32::from(u16::MAX - left)
    }
}

/// Returns whether a brick has no special behaviour, so that an effect may replace it.
pub(super) fn is_replaceable(brick: Brick) -> bool {
    matches!(brick, Brick::Plain(_) | Brick::Tough(_))
}

/// Divides, and rounds to the nearest whole number.
fn divide_rounded(dividend: u32, divisor: u32) -> u32 {
    (dividend + divisor / 2) / divisor
}
