//! A guardian's body of solid parts: how they appear, move, take hits and break off.
//!
//! In each step, every part slides toward its [`pose`](crate::level::Level::pose). A solid object
//! in the way stops the part, which catches up later. So a part never ends up inside something.

use std::cmp::Reverse;
use std::mem;

use serde::{Deserialize, Serialize};

use super::guardian::is_blocked_by;
use crate::collision::{Motion, Rect, Sides, slide};
use crate::game::bounce::Obstacle;
use crate::game::bricks::damage::{Cause, facing};
use crate::game::enemies::ENEMY_FLOOR;
use crate::game::paddle::player::PlayerId;
use crate::game::units::{FIELD, STEPS_PER_SECOND, UNITS_PER_PIXEL, px, px_per_second, seconds};
use crate::game::{Damage, Event, Game};
use crate::level::{Part, PartMotion};

/// The furthest that a part moves along each axis in a step.
const MAX_PART_STEP: i32 = px_per_second(420);
/// The most that the tempo changes in a step, in percent.
const TEMPO_CHANGE: i32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    /// One for each of the level's parts.
    pub parts: Vec<LivePart>,
    /// The animation time that the poses depend on. Each step adds the tempo to it.
    pub clock: i64,
    /// How fast the parts move now, in percent.
    pub tempo: i32,
}

/// A part in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LivePart {
    pub status: PartStatus,
    pub rect: Rect,
    /// How far the part moved in the last step.
    pub moved: Motion,
    /// The damage that the part has taken since it appeared.
    pub wear: u8,
    /// How many damaging hits the part has taken. Each one changes its armour to the next pattern.
    pub(crate) hits: u16,
    /// The steps at which the part appeared, and was last damaged.
    pub appeared_at: u32,
    pub hit_at: Option<u32>,
    /// Steps left until the part's announced attack is launched.
    pub windup: u32,
    /// For a part with `PartMotion::Guard`, how far it has moved sideways from its pose.
    pub(crate) shift: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartStatus {
    /// Broken off for the rest of the phase, or not in this phase.
    #[default]
    Gone,
    /// Appears after this many steps, as soon as there is room.
    Waiting(u32),
    Solid,
}

impl Game {
    /// Returns each of the guardian's parts that is on the field, with its index in the level.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (usize, &LivePart)> {
        self.state
            .body
            .parts
            .iter()
            .enumerate()
            .filter(|(_, part)| part.status == PartStatus::Solid)
    }

    /// Visits each solid part that overlaps `area`. Every ball calls this in every step, so it uses a
    /// plain loop, which is faster than [`parts`](Self::parts) in the dev profile.
    #[inline(always)]
    pub(crate) fn parts_within(&self, area: Rect, mut visit: impl FnMut(Obstacle, Rect)) {
        for (index, part) in self.state.body.parts.iter().enumerate() {
            if part.status == PartStatus::Solid && part.rect.intrudes(area) {
                visit(Obstacle::Part(index as u8), part.rect);
            }
        }
    }

    #[inline]
    pub(crate) fn part_rects(&self) -> impl Iterator<Item = Rect> {
        self.parts().map(|(_, part)| part.rect)
    }

    /// Returns the sides of a part that are armoured now.
    pub fn armour_of_part(&self, index: usize) -> Sides {
        let part = &self.level.parts[index];
        let is_cracked = self.guardian().is_some_and(|guardian| guardian.armour_off_steps > 0);
        if is_cracked && part.damage > 0 {
            return Sides::NONE;
        }
        part.armour_after(self.state.body.parts[index].hits, self.phase_number())
    }

    /// Removes the parts that are not in the new phase, and schedules its missing parts to appear
    /// after `delay` steps.
    pub(crate) fn change_body_for_phase(&mut self, delay: u32) {
        self.state.body.parts.resize(self.level.parts.len(), LivePart::default());
        for index in 0..self.level.parts.len() {
            let is_wanted = self.objective().is_some()
                && self.level.parts[index].is_in_phase(self.phase_number());
            if !is_wanted {
                self.remove_part(index, PartStatus::Gone);
            } else if self.state.body.parts[index].status != PartStatus::Solid {
                self.state.body.parts[index].status = PartStatus::Waiting(delay);
            }
        }
    }

    pub(crate) fn move_body(&mut self) {
        if self.level.parts.is_empty() {
            return;
        }
        self.advance_body_clock();
        for index in 0..self.level.parts.len() {
            let parent = self.level.parts[index].parent;
            let is_parent_present = parent
                .is_none_or(|parent| self.state.body.parts[parent].status == PartStatus::Solid);
            match &mut self.state.body.parts[index].status {
                PartStatus::Solid => self.move_part(index),
                PartStatus::Waiting(0) if is_parent_present => self.place_part(index),
                PartStatus::Waiting(steps) if is_parent_present => *steps -= 1,
                PartStatus::Waiting(_) | PartStatus::Gone => {}
            }
        }
    }

    /// Advances the animation time. The guardian slows to a stop before each attack, which warns
    /// the player.
    fn advance_body_clock(&mut self) {
        let is_winding_up = self.parts().any(|(_, part)| part.windup > 0);
        let tempos = self.level.guardian.as_ref().map_or(&[][..], |guardian| &guardian.tempo);
        let phase_tempo =
            tempos.get(usize::from(self.phase_number()) - 1).map_or(100, |&tempo| tempo.into());
        let wanted = if is_winding_up { 0 } else { phase_tempo };
        let body = &mut self.state.body;
        body.tempo += (wanted - body.tempo).clamp(-TEMPO_CHANGE, TEMPO_CHANGE);
        body.clock += i64::from(body.tempo);
    }

    /// Returns the rectangle that a part is moving toward: its current pose, clamped to the area
    /// that parts may use.
    fn target_rect(&self, index: usize) -> Rect {
        // The clock counts hundredths of a step, and a second has 1000 ms, which gives the factor
        // of 10.
        let millis = self.state.body.clock * 10 / i64::from(STEPS_PER_SECOND);
        let rect = self.level.part_rect_at(index, millis, UNITS_PER_PIXEL);
        let ancestors = std::iter::successors(Some(index), |&index| self.level.parts[index].parent);
        let shift: i32 = ancestors.map(|index| self.state.body.parts[index].shift).sum();
        let x = (rect.x + shift).clamp(0, FIELD.w - rect.w);
        let y = rect.y.clamp(0, ENEMY_FLOOR.y - rect.h);
        Rect { x, y, ..rect }
    }

    /// Puts a waiting part on the field, unless something solid is in its place. It crushes bricks
    /// and enemies there.
    fn place_part(&mut self, index: usize) {
        let rect = self.target_rect(index);
        self.gather_solids_for_part(index, rect);
        if !self.scratch.solids.iter().any(|solid| solid.intrudes(rect)) {
            self.crush_bricks(rect);
            self.state.enemies.retain(|enemy| !enemy.rect.intrudes(rect));
            self.state.body.parts[index] = LivePart {
                status: PartStatus::Solid,
                rect,
                appeared_at: self.state.steps,
                ..LivePart::default()
            };
        }
    }

    fn move_part(&mut self, index: usize) {
        let rect = self.state.body.parts[index].rect;
        if let PartMotion::Guard { reach, speed } = self.level.parts[index].motion {
            let step =
                self.gap_to_rising_ball(rect).clamp(-px_per_second(speed), px_per_second(speed));
            let shift = &mut self.state.body.parts[index].shift;
            *shift = (*shift + step).clamp(-px(reach), px(reach));
        }
        let Motion { dx, dy } = rect.motion_to(self.target_rect(index));
        let [dx, dy] = [dx, dy].map(|distance| distance.clamp(-MAX_PART_STEP, MAX_PART_STEP));
        let wanted = Motion { dx, dy };

        self.gather_solids_for_part(index, rect.swept(wanted));
        self.scratch.solids.extend(self.state.enemies.iter().map(|enemy| enemy.rect));
        let new_rect = slide(rect, wanted, &self.scratch.solids).rect;
        self.crush_bricks(new_rect);

        let part = &mut self.state.body.parts[index];
        part.rect = new_rect;
        part.moved = rect.motion_to(new_rect);
        part.windup = part.windup.saturating_sub(1);
    }

    /// Fills the scratch list with the balls, other parts and indestructible bricks in `area`.
    fn gather_solids_for_part(&mut self, index: usize, area: Rect) {
        let mut solids = mem::take(&mut self.scratch.solids);
        solids.clear();
        let others = self.parts().filter(|&(other, _)| other != index).map(|(_, other)| other.rect);
        let balls = self.state.balls.iter().map(|ball| ball.rect);
        solids.extend(others.chain(balls).filter(|other| other.intrudes(area)));
        self.state.bricks.within(area, |id, rect| {
            let brick = self.state.bricks.get(id);
            if brick.is_some_and(|live_brick| live_brick.brick.is_indestructible()) {
                solids.push(rect);
            }
        });
        self.scratch.solids = solids;
    }

    fn crush_bricks(&mut self, area: Rect) {
        let mut crushed = mem::take(&mut self.scratch.bricks);
        self.state.bricks.within(area, |id, _| crushed.push(id));
        for id in crushed.drain(..) {
            self.remove_and_score(id, Sides::NONE, Cause::Blast, PlayerId::default());
        }
        self.scratch.bricks = crushed;
    }

    /// Damages a part, and through it the guardian. `sides` are the sides of the part that were hit.
    pub(crate) fn damage_part(
        &mut self,
        index: usize,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let LivePart { status, rect, .. } = self.state.body.parts[index];
        let Part { damage, health, drops, .. } = self.level.parts[index];
        if status != PartStatus::Solid
            || !self.level.parts[index].is_target()
            || cause == Cause::SpentBall
        {
            return Damage::None;
        }
        if is_blocked_by(self.armour_of_part(index), sides, cause) {
            return if damage > 0 { self.dent_armour(rect, cause) } else { Damage::None };
        }

        let strength = self.damage_to_guardian(cause, player_id);
        if damage > 0 && self.claim_guardian_hit() {
            self.hurt_guardian(rect, strength * u16::from(damage), player_id);
            self.state.stall_assist.note_progress();
        }
        self.state.rally.damaged_at = self.state.steps;
        let part = &mut self.state.body.parts[index];
        part.wear = part.wear.saturating_add(strength as u8);
        part.hits = part.hits.wrapping_add(1);
        part.hit_at = Some(self.state.steps);
        if health.is_none_or(|health| part.wear < health) {
            return Damage::Damaged;
        }
        self.break_part(index);
        if let Some(bonus) = drops.filter(|&bonus| self.allows_bonus(bonus)) {
            self.drop_bonus(bonus, rect, player_id);
        }
        Damage::Destroyed
    }

    /// Damages every part in `area`. The guardian takes one hit, through the part that hurts it most.
    pub(crate) fn damage_parts(
        &mut self,
        area: Rect,
        source: Rect,
        cause: Cause,
        player_id: PlayerId,
    ) {
        let parts_in_area = self.parts().filter(|(_, part)| part.rect.intrudes(area));
        let mut parts_in_area: Vec<_> =
            parts_in_area.map(|(index, part)| (index, part.rect)).collect();
        parts_in_area.sort_by_key(|&(index, _)| Reverse(self.level.parts[index].damage));
        if cause == Cause::Strike && !parts_in_area.is_empty() {
            self.allow_another_guardian_hit();
        }
        for (index, rect) in parts_in_area {
            self.damage_part(index, facing(rect, source), cause, player_id);
        }
    }

    /// Breaks off a part, and everything that is attached to it.
    pub(crate) fn break_part(&mut self, index: usize) {
        let regrow = self.level.parts[index].regrow;
        self.remove_part(
            index,
            regrow.map_or(PartStatus::Gone, |time| PartStatus::Waiting(seconds(time))),
        );
        for child in index + 1..self.level.parts.len() {
            let is_attached = self.level.parts[child].parent == Some(index);
            if is_attached && self.state.body.parts[child].status == PartStatus::Solid {
                self.break_part(child);
            }
        }
    }

    fn remove_part(&mut self, index: usize, status: PartStatus) {
        let part = &mut self.state.body.parts[index];
        if mem::replace(&mut part.status, status) == PartStatus::Solid {
            self.events.push(Event::PartBroke { index: index as u8, rect: part.rect });
        }
    }
}
