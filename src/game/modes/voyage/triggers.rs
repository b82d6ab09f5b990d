//! Finds the upgrade rules that a step's events trigger.
//!
//! The events are read before any effect is applied, so one effect cannot trigger another in the
//! same step.

use super::effects::Activation;
use super::{OwnedUpgrade, Rule, Trigger, Upgrade};
use crate::collision::{Rect, Sides};
use crate::game::paddle::player::PlayerId;
use crate::game::units::{FIELD, STEPS_PER_SECOND, between, millis, squared_length};
use crate::game::{Damage, Event, Game, HitSource, Surface, Trick};
use crate::level::Brick;

/// Without `Version::unlimited_triggers`, a step is limited to this many events and effects.
const OLD_EVENT_LIMIT: usize = 48;
const OLD_EFFECT_LIMIT: usize = 12;
/// The minimum time between a rule's activations. Without it, a rule's strength would grow with the
/// number of balls.
const COOLDOWN_STEPS: u32 = millis(250);
/// The time from a ball's last hit to [`Trigger::Fall`].
const FALL_STEPS: u32 = millis(150);

/// One occurrence of a trigger.
#[derive(Clone, Copy)]
pub(crate) struct TriggerEvent {
    pub trigger: Trigger,
    /// The brick or enemy that was hit, or otherwise where the trigger happened.
    pub place: Rect,
    /// Where the hit came from.
    pub source: Rect,
    /// The kind of brick that was hit, if it was one.
    pub brick: Option<Brick>,
    /// Whether a smash, a swerve or a strike caused the event. That multiplies the rule amounts of
    /// ball upgrades.
    pub is_boosted: bool,
}

impl TriggerEvent {
    pub fn new(trigger: Trigger, place: Rect, source: Rect) -> TriggerEvent {
        TriggerEvent { trigger, place, source, brick: None, is_boosted: false }
    }
}

impl OwnedUpgrade {
    /// Counts one trigger for the rule at `index`, and returns whether the rule activates.
    fn count_trigger(&mut self, index: usize, every: u16, now: u32) -> bool {
        self.counts[index] = self.counts[index].saturating_add(1).min(every);
        let activates = self.counts[index] == every && now >= self.ready_at[index];
        if activates {
            self.counts[index] = 0;
            self.ready_at[index] = now + COOLDOWN_STEPS;
        }
        activates
    }
}

impl Game {
    /// Counts this step's triggers, and applies each rule that activates.
    pub(crate) fn run_upgrade_rules(&mut self) {
        let Some(voyage) = self.voyage() else { return };
        let trigger_events = self.trigger_events();
        if trigger_events.is_empty() {
            return;
        }
        let config = voyage.config.clone();
        let slots = voyage.build.owned.len();
        let now = self.state.steps;
        let effect_limit = self.trigger_limit(OLD_EFFECT_LIMIT);
        let mut effects_applied = 0;
        for slot in 0..slots {
            let Some(&mut OwnedUpgrade { upgrade, copies, .. }) = self.owned_at(slot) else {
                break;
            };
            let upgrade = &config.upgrades[usize::from(upgrade)];
            for (index, rule) in upgrade.rules.iter().enumerate() {
                for &trigger_event in &trigger_events {
                    if trigger_event.trigger != rule.on {
                        continue;
                    }
                    if effects_applied >= effect_limit {
                        return;
                    }
                    let Some(owned) = self.owned_at(slot) else { return };
                    if !owned.count_trigger(index, rule.every, now) {
                        continue;
                    }
                    let contribution =
                        self.activate(slot as u8, upgrade, copies, *rule, trigger_event);
                    if let Some(owned) = self.owned_at(slot) {
                        owned.contributions[index] =
                            owned.contributions[index].saturating_add(contribution);
                    }
                    effects_applied += 1;
                }
            }
        }
    }

    /// Applies one rule of an upgrade, and returns the amount to credit it with.
    fn activate(
        &mut self,
        slot: u8,
        upgrade: &Upgrade,
        copies: u8,
        rule: Rule,
        event: TriggerEvent,
    ) -> u32 {
        let ball = self.main_ball_near(event.source);
        let player_id = ball.map_or(PlayerId::default(), |index| self.state.balls[index].owner);
        let is_boosted = event.is_boosted && upgrade.is_ball();
        let boost = if is_boosted { self.state.players[player_id].stats.boost } else { 1 };
        let strength =
            self.voyage().map_or(1, |voyage| voyage.strength(upgrade, copies).multiplier);
        let times = strength.saturating_mul(boost);
        let amount = u32::from(rule.by) * u32::from(times);
        self.apply_effect(Activation {
            slot,
            effect: rule.does,
            times,
            amount,
            event,
            ball,
            player_id,
        })
    }

    fn main_ball_near(&self, place: Rect) -> Option<usize> {
        let main_balls = self.state.balls.iter().enumerate().filter(|(_, ball)| !ball.is_helper());
        main_balls
            .min_by_key(|(_, ball)| squared_length(between(ball.rect, place)))
            .map(|(index, _)| index)
    }

    /// Returns `old_limit` under old rules, and no limit otherwise. A step's work is still bounded,
    /// because [`COOLDOWN_STEPS`] lets each rule activate only once per step.
    fn trigger_limit(&self, old_limit: usize) -> usize {
        if self.rules.version.unlimited_triggers { usize::MAX } else { old_limit }
    }

    fn owned_at(&mut self, slot: usize) -> Option<&mut OwnedUpgrade> {
        self.state.mode.voyage.as_mut()?.build.owned.get_mut(slot)
    }

    fn trigger_events(&self) -> Vec<TriggerEvent> {
        let paddle_near = |place| self.state.players[self.seat_near(place)].paddle.rect;
        let paddle = paddle_near(self.main_balls().next().map_or(FIELD, |ball| ball.rect));
        let mut trigger_events = Vec::new();
        let mut add = |trigger, place, source| {
            trigger_events.push(TriggerEvent::new(trigger, place, source));
        };
        if self.state.level_totals.play_steps.is_multiple_of(STEPS_PER_SECOND) {
            add(Trigger::Second, paddle, paddle);
        }
        // The `Served` event belongs to the previous step and has been cleared, so detect the first
        // step of play instead.
        if self.state.phase_steps == 1 {
            add(Trigger::Serve, paddle, paddle);
        }
        for &event in self.events.iter().take(self.trigger_limit(OLD_EVENT_LIMIT)) {
            match event {
                Event::Hit { source: HitSource::Helper, mover, target, surface, .. }
                    if surface.is_damaged() =>
                {
                    add(Trigger::HelperHit, target, mover)
                }
                Event::HelperFaded(rect) => add(Trigger::HelperFaded, rect, rect),
                Event::StatusEnded(status, rect) => add(Trigger::Ended(status), rect, rect),
                Event::Trick { trick, rect: brick, .. } => {
                    for &trigger in triggers_of_trick(trick) {
                        add(trigger, brick, brick);
                    }
                }
                Event::Smashed(ball) => add(Trigger::Smash, ball, ball),
                Event::Struck(at) => add(Trigger::Strike, paddle_near(at), paddle_near(at)),
                Event::Caught { rect, .. } => {
                    add(Trigger::Catch, paddle_near(rect), paddle_near(rect))
                }
                Event::Blast(rect) => add(Trigger::Blast, rect, rect),
                Event::Broke { rect, .. } => add(Trigger::Break, rect, rect),
                Event::BallLost(rect) => add(Trigger::BallLost, rect, rect),
                _ => {}
            }
        }
        trigger_events.extend(self.main_ball_triggers());
        trigger_events.extend(self.strike_triggers());
        trigger_events
    }

    fn main_ball_triggers(&self) -> Vec<TriggerEvent> {
        let mut trigger_events = Vec::new();
        for &event in self.events.iter().take(self.trigger_limit(OLD_EVENT_LIMIT)) {
            let Event::Hit { source: HitSource::Ball, mover, sides, target, surface } = event
            else {
                continue;
            };
            let place =
                if matches!(surface, Surface::Wall | Surface::Paddle) { mover } else { target };
            let brick = if let Surface::Brick(brick, _) = surface { Some(brick) } else { None };
            let is_boosted = self
                .main_ball_near(mover)
                .is_some_and(|index| self.state.balls[index].shot.is_boosted);
            let any_side = surface.is_damaged().then_some(Trigger::Hit);
            let [first, second] = triggers_of_hit(mover, sides, target, surface);
            for trigger in [first, second, any_side].into_iter().flatten() {
                trigger_events.push(TriggerEvent {
                    trigger,
                    place,
                    source: mover,
                    brick,
                    is_boosted,
                });
            }
        }
        for ball in self.main_balls() {
            if ball.heading.is_downward()
                && self.state.steps == ball.last_progress_step + FALL_STEPS
            {
                let event = TriggerEvent::new(Trigger::Fall, ball.rect, ball.rect);
                trigger_events.push(TriggerEvent { is_boosted: ball.shot.is_boosted, ..event });
            }
        }
        trigger_events
    }

    /// Returns the triggers for a strike. It counts as a boosted hit on every side of the lowest
    /// brick that it broke, or of the guardian that it hurt.
    fn strike_triggers(&self) -> Vec<TriggerEvent> {
        if self.voyage_rules().is_none() {
            return Vec::new();
        }
        let mut since_strike =
            self.events.iter().skip_while(|event| !matches!(event, Event::Struck(_)));
        let Some(&Event::Struck(column)) = since_strike.next() else { return Vec::new() };
        let damaged = since_strike.filter_map(|event| match *event {
            Event::Broke { rect, .. } | Event::GuardianHurt(rect) => Some(rect),
            _ => None,
        });
        let Some(place) = damaged.filter(|rect| rect.intrudes(column)).max_by_key(|rect| rect.y)
        else {
            return Vec::new();
        };
        let source = Rect { y: column.bottom(), h: 0, ..column };
        let boosted = |trigger| TriggerEvent {
            is_boosted: true,
            ..TriggerEvent::new(trigger, place, source)
        };
        [Trigger::Hit, Trigger::Top, Trigger::Bottom, Trigger::Side].map(boosted).into()
    }
}

fn triggers_of_trick(trick: Trick) -> &'static [Trigger] {
    match trick {
        Trick::Smash => &[Trigger::SmashHit],
        Trick::BankSmash => &[Trigger::SmashHit, Trigger::BankHit],
        Trick::Bank => &[Trigger::BankHit],
        Trick::Swerve => &[Trigger::SwerveHit],
        Trick::Corner | Trick::FromAbove | Trick::FromTheSide | Trick::Aftershock => &[],
    }
}

/// Returns the triggers for a ball's hit. `sides` are the sides of the ball.
fn triggers_of_hit(
    ball: Rect,
    sides: Sides,
    target: Rect,
    surface: Surface,
) -> [Option<Trigger>; 2] {
    let offset_x = ball.centre_x() - target.centre_x();
    let offset_y = ball.centre_y() - target.centre_y();
    match surface {
        Surface::Wall if sides.top => [Some(Trigger::Ceiling), None],
        Surface::Wall => [sides.stop_x().then_some(Trigger::Wall), None],
        // The middle third of the paddle reaches a sixth of its width from the centre.
        Surface::Paddle if sides.bottom => [
            Some(Trigger::Return),
            Some(if offset_x.abs() <= target.w / 6 { Trigger::Middle } else { Trigger::End }),
        ],
        Surface::Paddle
        | Surface::Brick(_, Damage::None)
        | Surface::Enemy(_, Damage::None)
        | Surface::Part(Damage::None) => [None, None],
        Surface::Brick(..) | Surface::Enemy(..) | Surface::Part(_) => {
            let side = match sides {
                Sides { bottom: true, .. } => Trigger::Top,
                Sides { top: true, .. } => Trigger::Bottom,
                _ => Trigger::Side,
            };
            let is_past_corner = offset_x.abs() > target.w / 2 && offset_y.abs() > target.h / 2;
            [Some(side), is_past_corner.then_some(Trigger::Corner)]
        }
    }
}
