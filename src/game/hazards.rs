//! What is thrown or falls at the paddle. Each is announced, and hinders it but takes no life.
//!
//! A ball pops one that it touches, and a swing of the paddle bats it away. Neither stops a beam.

use std::mem;

use serde::{Deserialize, Serialize};

use super::damage::Cause;
use super::player::PlayerId;
use super::score::Award;
use super::units::{FIELD, PADDLE_TOP, millis, px, px_per_second};
use super::{Event, Game, Presence, Swing};
use crate::collision::{Motion, Rect};
use crate::level::{Bonus, Effect, Missile};

const MAX_HAZARDS: usize = 64;
/// From the announcement to the throw. A beam has no flight, and so gives longer.
pub const WARNING: u32 = millis(900);
const BEAM_WARNING: u32 = millis(1500);
const SIZE: i32 = px(20);
const BEAM_WIDTH: i32 = px(44);
const SPEED: i32 = px_per_second(150);
/// What batting one away adds to the meter, in percent.
const PARRY_METER: u32 = 15;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hazard {
    pub missile: Missile,
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    #[serde(with = "super::snapshot::MotionFields")]
    pub motion: Motion,
    /// Steps until it sets off.
    pub wait: u32,
    /// Who scores for what a rock breaks.
    pub(super) owner: PlayerId,
}

impl Hazard {
    /// Where it will be when it reaches the paddle's height, and in how many steps.
    pub fn landing(&self) -> (Rect, u32) {
        let steps = (PADDLE_TOP - self.rect.bottom()).max(0) / self.motion.dy.max(1);
        let way = Motion { dx: self.motion.dx * steps, dy: self.motion.dy * steps };
        (self.rect.moved(way), self.wait + steps as u32)
    }

    pub fn effect(&self) -> Effect {
        match self.missile {
            Missile::Bubble | Missile::Beam => Effect::Frozen,
            Missile::Cinder | Missile::Rock => Effect::Shrunk,
            Missile::Web => Effect::Webbed,
        }
    }
}

impl Game {
    /// Announces a missile from under `source`, which will land at `x`.
    pub(super) fn announce(&mut self, missile: Missile, source: Rect, x: i32) {
        let (top, owner) = (source.bottom(), PlayerId::default());
        let hazard = if missile == Missile::Beam {
            let rect = Rect { x: x - BEAM_WIDTH / 2, y: top, w: BEAM_WIDTH, h: FIELD.h - top };
            Hazard { missile, rect, motion: Motion::default(), wait: BEAM_WARNING, owner }
        } else {
            let rect = Rect { x: source.centre_x() - SIZE / 2, y: top, w: SIZE, h: SIZE };
            let steps = ((PADDLE_TOP - rect.bottom()) / SPEED).max(1);
            Hazard {
                missile,
                rect,
                motion: Motion { dx: (x - rect.centre_x()) / steps, dy: SPEED },
                wait: WARNING,
                owner,
            }
        };
        self.events.push(Event::Warned(hazard.rect));
        self.add_hazard(hazard);
    }

    pub(super) fn drop_rock(&mut self, rect: Rect, owner: PlayerId) {
        self.add_hazard(Hazard {
            missile: Missile::Rock,
            rect,
            motion: Motion { dx: 0, dy: SPEED },
            wait: WARNING / 3,
            owner,
        });
    }

    fn add_hazard(&mut self, hazard: Hazard) {
        if self.hazards.len() < MAX_HAZARDS {
            self.hazards.push(hazard);
        }
    }

    pub(super) fn move_hazards(&mut self) {
        let mut hazards = mem::take(&mut self.hazards);
        hazards.retain_mut(|hazard| self.move_hazard(hazard));
        self.hazards = hazards;
    }

    /// Tells whether it goes on.
    fn move_hazard(&mut self, hazard: &mut Hazard) -> bool {
        if hazard.wait > 0 {
            hazard.wait -= 1;
            self.events
                .extend((hazard.wait == 0).then_some(Event::Thrown(hazard.missile, hazard.rect)));
            return true;
        }
        let before = hazard.rect;
        hazard.rect = before.moved(hazard.motion);
        let Hazard { missile, rect, motion, owner, .. } = *hazard;
        let is_beam = missile == Missile::Beam;

        let under = self.player_ids().find(|&id| {
            self.players[id].paddle.presence == Presence::Solid
                && self.players[id].paddle.rect.intrudes(rect)
        });
        let batter = under.filter(|&id| {
            matches!(self.players[id].moves.swing, Swing::Open(_) | Swing::Landed(_))
        });
        let popper =
            || self.balls.iter().find(|ball| ball.rect.intrudes(rect)).map(|ball| ball.owner);
        if let Some(by) = batter.or_else(popper).filter(|_| !is_beam) {
            self.parry(by, rect, batter.is_some());
        } else if let Some(id) = under {
            self.events.push(Event::Hurt(hazard.effect(), rect));
            if self.allows(Bonus::Timed(hazard.effect())) {
                let steps = self.players[id].duration(hazard.effect());
                self.players[id].effects.renew(hazard.effect(), steps);
            }
        } else if missile == Missile::Rock && self.crush(before, rect, motion, owner) {
            self.events.push(Event::Popped(rect));
        } else {
            return !is_beam && rect.y < FIELD.h;
        }
        false
    }

    fn parry(&mut self, by: PlayerId, rect: Rect, with_paddle: bool) {
        self.award(by, Award::Parry);
        self.events.push(Event::Popped(rect));
        if let Swing::Open(left) = self.players[by].moves.swing
            && with_paddle
        {
            self.players[by].moves.swing = Swing::Landed(left);
            self.events.push(Event::Parried(rect));
            self.fill_meter(by, PARRY_METER);
        }
    }

    /// Breaks what a rock has fallen onto. Tells whether any of that has held.
    fn crush(&mut self, before: Rect, rock: Rect, motion: Motion, by: PlayerId) -> bool {
        self.harm_area(rock, before, Cause::Rock, by);
        let mut has_held = false;
        self.bricks.within(rock, |id, _| has_held |= self.bricks.is_solid(id, motion, false));
        has_held
    }
}
