//! Hazards: missiles and rocks that fall toward the paddle. Each is announced first, and hinders
//! the paddle but never costs a life.
//!
//! A ball destroys a hazard that it touches, and a swing of the paddle parries one. Neither stops a
//! beam.

use std::mem;

use serde::{Deserialize, Serialize};

use crate::collision::{Motion, Rect};
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::{FIELD, PADDLE_TOP, millis, px, px_per_second};
use crate::game::{Event, Game, Presence, Swing};
use crate::level::{Bonus, Effect, Missile};

const MAX_HAZARDS: usize = 64;
/// The time from a hazard's announcement to its launch.
const HAZARD_WARNING_STEPS: u32 = millis(900);
/// A beam hits as soon as it is launched, so its warning is longer.
const BEAM_WARNING_STEPS: u32 = millis(1500);
/// The time before a rock starts to fall.
const ROCK_WARNING_STEPS: u32 = HAZARD_WARNING_STEPS / 3;
const HAZARD_SIZE: i32 = px(20);
const BEAM_WIDTH: i32 = px(44);
const FALL_SPEED: i32 = px_per_second(150);
/// How much a parry with the paddle adds to the meter, in percent.
const PARRY_METER_PERCENT: u32 = 15;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hazard {
    pub missile: Missile,
    pub rect: Rect,
    pub motion: Motion,
    /// Steps left until the hazard is launched.
    pub wait: u32,
    /// The player who scores for what a rock breaks.
    pub(crate) owner: PlayerId,
}

impl Hazard {
    /// Returns where the hazard will be when it reaches the paddle's height, and in how many steps.
    pub fn landing(&self) -> (Rect, u32) {
        let steps = (PADDLE_TOP - self.rect.bottom()).max(0) / self.motion.dy.max(1);
        let travel = Motion { dx: self.motion.dx * steps, dy: self.motion.dy * steps };
        (self.rect.moved(travel), self.wait + steps as u32)
    }

    pub fn effect(&self) -> Effect {
        match self.missile {
            Missile::Bubble | Missile::Beam => Effect::Frozen,
            Missile::Cinder | Missile::Rock => Effect::Shrunk,
            Missile::Web => Effect::Webbed,
        }
    }
}

/// Returns the time from the announcement of an attack to its launch.
pub fn warning_steps(missile: Missile) -> u32 {
    if missile == Missile::Beam { BEAM_WARNING_STEPS } else { HAZARD_WARNING_STEPS }
}

impl Game {
    /// Announces a missile that starts below `source` and will land at `x`.
    pub(crate) fn announce_hazard(&mut self, missile: Missile, source: Rect, x: i32) {
        let top = source.bottom();
        let owner = PlayerId::default();
        let hazard = if missile == Missile::Beam {
            let rect = Rect { x: x - BEAM_WIDTH / 2, y: top, w: BEAM_WIDTH, h: FIELD.h - top };
            Hazard { missile, rect, motion: Motion::default(), wait: warning_steps(missile), owner }
        } else {
            let rect = Rect {
                x: source.centre_x() - HAZARD_SIZE / 2,
                y: top,
                w: HAZARD_SIZE,
                h: HAZARD_SIZE,
            };
            let steps = ((PADDLE_TOP - rect.bottom()) / FALL_SPEED).max(1);
            Hazard {
                missile,
                rect,
                motion: Motion { dx: (x - rect.centre_x()) / steps, dy: FALL_SPEED },
                wait: warning_steps(missile),
                owner,
            }
        };
        self.events.push(Event::HazardAnnounced(hazard.rect));
        self.add_hazard(hazard);
    }

    pub(crate) fn drop_rock(&mut self, rect: Rect, owner: PlayerId) {
        self.add_hazard(Hazard {
            missile: Missile::Rock,
            rect,
            motion: Motion { dx: 0, dy: FALL_SPEED },
            wait: ROCK_WARNING_STEPS,
            owner,
        });
    }

    fn add_hazard(&mut self, hazard: Hazard) {
        if self.state.hazards.len() < MAX_HAZARDS {
            self.state.hazards.push(hazard);
        }
    }

    pub(crate) fn move_hazards(&mut self) {
        if self.state.hazards.is_empty() {
            return;
        }
        let mut hazards = mem::take(&mut self.state.hazards);
        hazards.retain_mut(|hazard| self.move_hazard(hazard));
        self.state.hazards = hazards;
    }

    /// Moves one hazard. Returns whether it still exists.
    fn move_hazard(&mut self, hazard: &mut Hazard) -> bool {
        if hazard.wait > 0 {
            hazard.wait -= 1;
            if hazard.wait == 0 {
                self.events.push(Event::HazardLaunched(hazard.missile, hazard.rect));
            }
            return true;
        }
        let before = hazard.rect;
        hazard.rect = before.moved(hazard.motion);
        let Hazard { missile, rect, motion, owner, .. } = *hazard;
        let is_beam = missile == Missile::Beam;

        let touched_player = self.player_ids().find(|&id| {
            self.state.players[id].paddle.presence == Presence::Solid
                && self.state.players[id].paddle.rect.intrudes(rect)
        });
        let swinging_player = touched_player.filter(|&id| {
            matches!(self.state.players[id].moves.swing, Swing::Open(_) | Swing::Landed(_))
        });
        let touching_ball_owner =
            || self.state.balls.iter().find(|ball| ball.rect.intrudes(rect)).map(|ball| ball.owner);
        let parrying_player =
            if is_beam { None } else { swinging_player.or_else(touching_ball_owner) };
        if let Some(player_id) = parrying_player {
            self.parry(player_id, rect, swinging_player.is_some());
        } else if let Some(id) = touched_player {
            self.events.push(Event::PaddleHurt(hazard.effect(), rect));
            if self.allows_bonus(Bonus::Timed(hazard.effect())) {
                let steps = self.state.players[id].duration(hazard.effect());
                self.state.players[id].effects.renew(hazard.effect(), steps);
            }
        } else if missile == Missile::Rock && self.crush_under_rock(before, rect, motion, owner) {
            self.events.push(Event::HazardDestroyed(rect));
        } else {
            return !is_beam && rect.y < FIELD.h;
        }
        false
    }

    fn parry(&mut self, player_id: PlayerId, rect: Rect, with_paddle: bool) {
        self.award(player_id, Award::Parry);
        self.events.push(Event::HazardDestroyed(rect));
        if let Swing::Open(left) = self.state.players[player_id].moves.swing
            && with_paddle
        {
            self.state.players[player_id].moves.swing = Swing::Landed(left);
            self.events.push(Event::Parried(rect));
            self.fill_meter(player_id, PARRY_METER_PERCENT);
        }
    }

    /// Damages whatever a rock has fallen onto. Returns whether a brick or a part survived, which stops
    /// the rock.
    fn crush_under_rock(
        &mut self,
        before: Rect,
        rock: Rect,
        motion: Motion,
        player_id: PlayerId,
    ) -> bool {
        self.damage_bricks(rock, before, Cause::Rock, player_id);
        self.damage_enemies(rock, before, Cause::Rock, player_id);
        let mut is_blocked = false;
        // A guardian that throws rocks is not hit by them, or they might never get past its body.
        if !self.level.throws_rocks() {
            self.damage_parts(rock, before, Cause::Rock, player_id);
            is_blocked = self.part_rects().any(|part| part.intrudes(rock));
        }
        self.state
            .bricks
            .within(rock, |id, _| is_blocked |= self.state.bricks.is_solid(id, motion, false));
        is_blocked
    }
}
