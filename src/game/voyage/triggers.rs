//! Finding what a step's events trigger.
//!
//! Only the events from before the first deed are read, so no deed can trigger another in its step.

use super::{Held, Trigger};
use crate::collision::{Rect, Sides};
use crate::game::units::{FIELD, STEPS_PER_SECOND, millis, px};
use crate::game::{Event, Game, Harm, Surface, Trick};

/// Without `Version::unlimited_triggers`, a step reads only so many events and does so many deeds.
const OLD_EVENT_LIMIT: usize = 48;
const OLD_DEED_LIMIT: usize = 12;
/// A rule acts no more often than this, or its strength would be multiplied by the number of balls.
const REST: u32 = millis(250);

/// Something that has happened.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub trigger: Trigger,
    /// What was hit, if that is a brick or an enemy, and else where it happened.
    pub place: Rect,
    /// Where the hit came from.
    pub source: Rect,
}

impl Held {
    /// Tells whether the rule at `index` acts on this one.
    fn count_trigger(&mut self, index: usize, every: u16, now: u32) -> bool {
        self.counts[index] = self.counts[index].saturating_add(1).min(every);
        let acts = self.counts[index] == every && now >= self.ready_at[index];
        if acts {
            (self.counts[index], self.ready_at[index]) = (0, now + REST);
        }
        acts
    }
}

impl Game {
    pub(in crate::game) fn use_upgrades(&mut self) {
        let Some(voyage) = &self.voyage else { return };
        let cues = self.cues();
        if cues.is_empty() {
            return;
        }
        let (charter, slots, now) = (voyage.charter.clone(), voyage.build.held.len(), self.steps);
        let deed_limit = self.trigger_limit(OLD_DEED_LIMIT);
        let mut deeds = 0;
        for slot in 0..slots {
            let Some(&mut Held { upgrade, copies, .. }) = self.held_at(slot) else { break };
            let upgrade = &charter.upgrades[usize::from(upgrade)];
            for (index, rule) in upgrade.rules.iter().enumerate() {
                for &cue in cues.iter().filter(|cue| cue.trigger == rule.on) {
                    let Some(held) = self.held_at(slot).filter(|_| deeds < deed_limit) else {
                        return;
                    };
                    if !held.count_trigger(index, rule.every, now) {
                        continue;
                    }
                    let times = self.voyage().map_or(1, |it| it.strength(upgrade, copies).times);
                    let amount = u32::from(rule.by) * u32::from(times);
                    let done = self.act(rule.does, amount, cue, slot as u8);
                    if let Some(held) = self.held_at(slot) {
                        held.done[index] = held.done[index].saturating_add(done);
                    }
                    deeds += 1;
                }
            }
        }
    }

    /// A step's work is bounded with no limit too, since [`REST`] lets each rule act only once in it.
    fn trigger_limit(&self, old_limit: usize) -> usize {
        if self.rules.version.unlimited_triggers { usize::MAX } else { old_limit }
    }

    fn held_at(&mut self, slot: usize) -> Option<&mut Held> {
        self.voyage.as_mut()?.build.held.get_mut(slot)
    }

    fn cues(&self) -> Vec<Cue> {
        let paddle_near = |place| self.players[self.seat_near(place)].paddle.rect;
        let paddle = paddle_near(self.balls.first().map_or(FIELD, |ball| ball.rect));
        let mut cues = Vec::new();
        let mut cue = |trigger, place, source| cues.push(Cue { trigger, place, source });
        if self.level_totals.play_steps.is_multiple_of(STEPS_PER_SECOND) {
            cue(Trigger::Second, paddle, paddle);
        }
        // A serve comes in the step before the first of play, whose events are gone.
        if self.phase_steps == 1 {
            cue(Trigger::Serve, paddle, paddle);
        }
        let ball = px(self.level.scale.ball);
        for &event in self.events.iter().take(self.trigger_limit(OLD_EVENT_LIMIT)) {
            match event {
                Event::Hit { mover, sides, target, surface }
                    if (mover.w, mover.h) == (ball, ball) =>
                {
                    let place = if matches!(surface, Surface::Wall | Surface::Paddle) {
                        mover
                    } else {
                        target
                    };
                    for trigger in of_hit(mover, sides, target, surface).into_iter().flatten() {
                        cue(trigger, place, mover);
                    }
                }
                Event::Trick(trick, brick) => {
                    for &trigger in of_trick(trick) {
                        cue(trigger, brick, brick);
                    }
                }
                Event::Smashed(ball) => cue(Trigger::Smash, ball, ball),
                Event::Struck(at) => cue(Trigger::Strike, paddle_near(at), paddle_near(at)),
                Event::Caught { rect, .. } => {
                    cue(Trigger::Catch, paddle_near(rect), paddle_near(rect))
                }
                Event::Blast(rect) => cue(Trigger::Blast, rect, rect),
                Event::Broke { rect, .. } => cue(Trigger::Break, rect, rect),
                Event::BallLost(rect) => cue(Trigger::BallLost, rect, rect),
                _ => {}
            }
        }
        cues
    }
}

fn of_trick(trick: Trick) -> &'static [Trigger] {
    match trick {
        Trick::Smash => &[Trigger::SmashHit],
        Trick::BankSmash => &[Trigger::SmashHit, Trigger::BankHit],
        Trick::Bank => &[Trigger::BankHit],
        Trick::Swerve => &[Trigger::SwerveHit],
        Trick::Corner | Trick::FromAbove | Trick::FromTheSide | Trick::Aftershock => &[],
    }
}

/// `sides` are the ball's.
fn of_hit(ball: Rect, sides: Sides, target: Rect, surface: Surface) -> [Option<Trigger>; 2] {
    let (across, down) = (ball.centre_x() - target.centre_x(), ball.centre_y() - target.centre_y());
    match surface {
        Surface::Wall if sides.top => [Some(Trigger::Ceiling), None],
        Surface::Wall => [sides.stop_x().then_some(Trigger::Wall), None],
        Surface::Paddle if sides.bottom => [
            Some(Trigger::Return),
            Some(if across.abs() <= target.w / 6 { Trigger::Middle } else { Trigger::End }),
        ],
        Surface::Paddle | Surface::Brick(_, Harm::None) | Surface::Enemy(_, Harm::None) => {
            [None, None]
        }
        Surface::Brick(..) | Surface::Enemy(..) => {
            let side = match sides {
                Sides { bottom: true, .. } => Trigger::Top,
                Sides { top: true, .. } => Trigger::Bottom,
                _ => Trigger::Side,
            };
            let is_clipped = across.abs() > target.w / 2 && down.abs() > target.h / 2;
            [Some(side), is_clipped.then_some(Trigger::Corner)]
        }
    }
}
