//! What hits and blasts do to bricks, and what broken bricks leave behind.

use std::collections::VecDeque;
use std::mem;

use serde::{Deserialize, Serialize};

use super::BrickId;
use crate::collision::{Rect, Sides, hit_side};
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::{grown, seconds};
use crate::game::{Damage, Event, Game, HitSource, LiveBrick, Surface, voyage};
use crate::level::{Bonus, Brick, Colour, Effect};

const HEAL_INTERVAL_STEPS: u32 = seconds(4);
const MAX_HEALED_HITS: u8 = 3;
const GOLD_RUSH_BONUS: Bonus = Bonus::Points(1000);
const GROWN_BRICK_COLOURS: [Colour; 6] =
    [Colour::Green, Colour::Blue, Colour::Yellow, Colour::Magenta, Colour::White, Colour::Grey];

/// The source of some damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Ball,
    /// A voyage's ball that deals this many hits without being smashed.
    HeavyBall(u8),
    /// A smashed ball with this many hits to deal.
    Smash(u8),
    /// In Classic, a ball that has already broken its one brick.
    SpentBall,
    Energy,
    /// A bullet that deals this many hits.
    Bullet(u8),
    /// An upgrade's effect that deals this many hits.
    Upgrade(u8),
    /// A voyage's helper that deals this many hits.
    Helper(u8),
    Blast,
    /// A falling rock.
    Rock,
    Strike,
}

impl Cause {
    /// Returns whether this damage ignores armour and breaks stone.
    pub fn pierces(self) -> bool {
        matches!(self, Cause::Energy | Cause::Strike)
    }

    /// Returns how many hits this deals at once.
    pub fn hits(self) -> u8 {
        match self {
            Cause::SpentBall => 0,
            Cause::Ball => 1,
            Cause::HeavyBall(power)
            | Cause::Smash(power)
            | Cause::Bullet(power)
            | Cause::Upgrade(power)
            | Cause::Helper(power) => power,
            Cause::Energy | Cause::Blast | Cause::Rock | Cause::Strike => u8::MAX,
        }
    }
}

/// An explosion that has been scheduled.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fuse {
    /// The step of play at which the explosion happens.
    pub due: u32,
    pub rect: Rect,
    pub lit_by: PlayerId,
}

/// The delayed results of hits. They are applied after all the balls have moved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pending {
    /// Sorted with the soonest first.
    pub fuses: VecDeque<Fuse>,
    /// Each damaged healing brick, with the step of play at which it next heals.
    pub healing: Vec<(u32, BrickId)>,
    /// The first player to break a brick since the loose bricks were last checked for support.
    pub loose_check_by: Option<PlayerId>,
    pub voyage: voyage::LevelState,
    /// Seeds broken in this step.
    #[serde(skip)]
    seeds: Vec<BrickId>,
}

impl Pending {
    pub fn has_lit_fuse(&self) -> bool {
        !self.fuses.is_empty()
    }
}

impl Damage {
    /// Returns whether this damage is permanent, and so counts as progress in the level.
    #[inline]
    pub fn is_lasting(self, brick: Brick) -> bool {
        match self {
            Damage::None => false,
            Damage::Damaged => !matches!(brick, Brick::Healing(_)),
            Damage::Destroyed => true,
        }
    }
}

impl Game {
    /// Applies a ball's or a bullet's hit to a brick. `sides` are the sides of `mover` that hit.
    pub(crate) fn hit_brick(
        &mut self,
        id: BrickId,
        mover: Rect,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let Some(LiveBrick { brick, .. }) = self.state.bricks.get(id) else { return Damage::None };
        let target = self.state.bricks.rect(id);
        let player = &self.state.players[player_id];
        let is_ball = matches!(cause, Cause::Ball | Cause::HeavyBall(_) | Cause::Smash(_));
        let is_weak = is_ball && player.effects.is_on(Effect::Weak);
        let is_explosive = is_ball && player.effects.is_on(Effect::Explosive);
        let damage = if is_weak && self.state.rng.percent(player.stats.weak_miss_percent) {
            Damage::None
        } else {
            self.damage_brick(id, sides.opposite(), cause, player_id)
        };
        if is_explosive && damage != Damage::None {
            self.state.pending.fuses.push_front(Fuse {
                due: self.state.run_totals.play_steps,
                rect: target,
                lit_by: player_id,
            });
        }
        let source = match cause {
            Cause::Bullet(_) => HitSource::Bullet,
            Cause::Helper(_) => HitSource::Helper,
            _ => HitSource::Ball,
        };
        self.events.push(Event::Hit {
            source,
            mover,
            sides,
            target,
            surface: Surface::Brick(brick, damage),
        });
        damage
    }

    /// Damages a brick. `sides` are the sides of the brick that were hit.
    pub(crate) fn damage_brick(
        &mut self,
        id: BrickId,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Damage {
        let Some(live_brick) = self.state.bricks.get(id) else { return Damage::None };
        let hits = match (live_brick.brick, cause) {
            // Only Voyage gives plain bricks extra hits, and a blast or a rock must not bypass
            // them.
            (Brick::Plain(_), Cause::Blast | Cause::Rock) => {
                self.state.players[player_id].stats.force
            }
            _ => cause.hits(),
        };
        let damage = match live_brick.brick {
            Brick::Switch(channel) => {
                self.press_switch(channel, self.state.bricks.rect(id));
                Damage::None
            }
            brick if brick.is_indestructible() || cause == Cause::SpentBall => Damage::None,
            Brick::Core => self.damage_core(self.state.bricks.rect(id), sides, cause, player_id),
            _ if cause.pierces() => Damage::Destroyed,
            Brick::Stone | Brick::Prism => Damage::None,
            Brick::Shield(armour) if armour.contains(sides) => Damage::None,
            _ if live_brick.hits <= hits => Damage::Destroyed,
            _ => {
                self.crack(id, LiveBrick { hits: live_brick.hits - hits, ..live_brick });
                Damage::Damaged
            }
        };
        if damage == Damage::Destroyed {
            self.destroy(id, sides, cause, player_id);
        }
        if damage != Damage::None {
            self.state.rally.damaged_at = self.state.steps;
        }
        // A strike does not count as progress, so the stall assist continues until a ball does
        // damage. A strike on a guardian does count, or the assist could win a whole fight.
        let is_guardian = live_brick.brick == Brick::Core && self.rules.version.slow_guardians;
        if damage.is_lasting(live_brick.brick) && (cause != Cause::Strike || is_guardian) {
            self.state.stall_assist.note_progress();
        }
        damage
    }

    /// Damages every brick, enemy and part in `area`, on the sides that face `source`.
    pub(crate) fn damage_area(
        &mut self,
        area: Rect,
        source: Rect,
        cause: Cause,
        player_id: PlayerId,
    ) {
        self.damage_bricks(area, source, cause, player_id);
        self.damage_enemies(area, source, cause, player_id);
        self.damage_parts(area, source, cause, player_id);
    }

    /// Damages every brick in `area`. A guardian takes one hit, however many of its cores are
    /// there.
    pub(crate) fn damage_bricks(
        &mut self,
        area: Rect,
        source: Rect,
        cause: Cause,
        player_id: PlayerId,
    ) {
        let mut bricks_in_area = mem::take(&mut self.scratch.bricks);
        self.state.bricks.within(area, |id, _| bricks_in_area.push(id));
        let mut core_was_hit = false;
        for id in bricks_in_area.drain(..) {
            if self.state.bricks.is_core(id) {
                if core_was_hit {
                    continue;
                }
                core_was_hit = true;
            }
            self.damage_brick(id, facing(self.state.bricks.rect(id), source), cause, player_id);
        }
        self.scratch.bricks = bricks_in_area;
    }

    /// Stores a brick that was damaged but not broken, and schedules its healing if it heals.
    fn crack(&mut self, id: BrickId, cracked: LiveBrick) {
        self.state.bricks.set(id, Some(cracked));
        if matches!(cracked.brick, Brick::Healing(_)) {
            let due = self.state.run_totals.play_steps + HEAL_INTERVAL_STEPS;
            match self.state.pending.healing.iter_mut().find(|(_, other)| *other == id) {
                Some((old_due, _)) if self.rules.version.matches_lbreakout => *old_due = due,
                Some(_) => {}
                None => self.state.pending.healing.push((due, id)),
            }
        }
    }

    /// Schedules healing for the healing bricks that start the level below full strength.
    pub(crate) fn start_healing(&mut self) {
        let is_hurt =
            |live_brick: LiveBrick| matches!(live_brick.brick, Brick::Healing(..MAX_HEALED_HITS));
        let hurt = self.state.bricks.ids().filter(|&(_, live_brick)| is_hurt(live_brick));
        let due = self.state.run_totals.play_steps + HEAL_INTERVAL_STEPS;
        self.state.pending.healing.extend(hurt.map(|(id, _)| (due, id)));
    }

    /// Breaks a brick, triggers it if it is a bomb or a seed, counts it for the goal and drops its
    /// bonus.
    fn destroy(&mut self, id: BrickId, sides: Sides, cause: Cause, player_id: PlayerId) {
        let Some(brick) = self.remove_and_score(id, sides, cause, player_id) else { return };
        let rect = self.state.bricks.rect(id);
        match brick {
            Brick::Bomb => {
                let due = self.state.run_totals.play_steps
                    + self.state.players[player_id].stats.fuse_steps;
                self.state.pending.fuses.push_back(Fuse { due, rect, lit_by: player_id });
            }
            Brick::Seed => self.state.pending.seeds.push(id),
            _ => {}
        }
        self.count_broken(id, player_id);
        self.release_bonus(id, player_id);
    }

    /// Drops the bonus in a brick's cell, if the rules allow it. During Gold rush, an empty cell
    /// drops points.
    pub(crate) fn release_bonus(&mut self, id: BrickId, player_id: PlayerId) {
        let rect = self.state.bricks.rect(id);
        let gold_rush_bonus = self.state.players[player_id]
            .effects
            .is_on(Effect::GoldRush)
            .then_some(GOLD_RUSH_BONUS);
        let bonus = self.state.bricks.take_bonus(id).or(gold_rush_bonus);
        if let Some(bonus) = bonus.filter(|&bonus| self.allows_bonus(bonus)) {
            self.drop_bonus(bonus, rect, player_id);
        }
    }

    /// Removes a brick and scores it, without the side effects of `destroy`.
    pub(crate) fn remove_and_score(
        &mut self,
        id: BrickId,
        sides: Sides,
        cause: Cause,
        player_id: PlayerId,
    ) -> Option<Brick> {
        let brick = self.state.bricks.get(id)?.brick;
        self.state.bricks.set(id, None);
        if self.state.pending.loose_check_by.is_none() && self.state.bricks.has_loose() {
            self.state.pending.loose_check_by = Some(player_id);
        }
        let points = self.award(player_id, Award::BrokenBrick(brick, cause));
        self.update_totals(|totals| totals.bricks += 1);
        self.state.rally.note_broken(brick);
        self.events.push(Event::Broke { rect: self.state.bricks.rect(id), brick, sides, points });
        Some(brick)
    }

    /// Sets off the explosions that are due. Then grows seeds, drops loose bricks, closes doors and
    /// heals bricks.
    pub(crate) fn apply_pending_hits(&mut self) {
        let now = self.state.run_totals.play_steps;
        while let Some(&Fuse { due, rect, lit_by }) = self.state.pending.fuses.front()
            && due <= now
        {
            self.state.pending.fuses.pop_front();
            self.events.push(Event::Blast(rect));
            let reach = self.state.players[lit_by].stats.blast_reach;
            let area = grown(rect, reach * rect.w, reach * rect.h);
            self.damage_area(area, rect, Cause::Blast, lit_by);
        }
        while let Some(seed) = self.state.pending.seeds.pop() {
            // Look up each of the eight neighbours separately, because `grow` changes the bricks
            // while an iterator would still borrow them.
            for neighbour in 0..8 {
                let Some(id) = self.state.bricks.neighbours(seed).nth(neighbour) else { break };
                let colour = self.state.rng.pick(&GROWN_BRICK_COLOURS);
                self.grow(id, Brick::Plain(colour));
            }
        }
        if let Some(player_id) = self.state.pending.loose_check_by.take() {
            self.drop_loose(player_id);
        }
        self.close_doors();
        self.heal(now);
    }

    /// Puts a brick in a cell if nothing is in the way. Returns whether it did.
    pub(crate) fn grow(&mut self, id: BrickId, brick: Brick) -> bool {
        let rect = self.state.bricks.rect(id);
        let has_room = self.is_free(rect);
        if has_room {
            let hits = if matches!(brick, Brick::Plain(_)) {
                self.player().stats.hardness
            } else {
                brick.hits()
            };
            self.state.bricks.set(id, Some(LiveBrick { brick, hits }));
            self.events.push(Event::Grew(rect));
        }
        has_room
    }

    /// Returns whether no brick, ball, enemy or part overlaps `rect`.
    pub(crate) fn is_free(&self, rect: Rect) -> bool {
        !self.state.bricks.any_within(rect)
            && !self.state.balls.iter().any(|ball| ball.rect.intrudes(rect))
            && !self.state.enemies.iter().any(|enemy| enemy.rect.intrudes(rect))
            && !self.part_rects().any(|part| part.intrudes(rect))
    }

    fn heal(&mut self, now: u32) {
        self.state.pending.healing.retain_mut(|(due, id)| {
            if *due > now {
                return true;
            }
            let Some(live_brick @ LiveBrick { brick: Brick::Healing(_), hits }) =
                self.state.bricks.get(*id)
            else {
                return false;
            };
            self.state.bricks.set(*id, Some(LiveBrick { hits: hits + 1, ..live_brick }));
            self.events.push(Event::Grew(self.state.bricks.rect(*id)));
            *due += HEAL_INTERVAL_STEPS;
            hits + 1 < MAX_HEALED_HITS
        });
    }
}

/// Returns the sides of `brick` that face `source`, even if the two do not touch.
pub(crate) fn facing(brick: Rect, source: Rect) -> Sides {
    hit_side(brick, source).unwrap_or(Sides {
        top: source.bottom() < brick.y,
        bottom: source.y > brick.bottom(),
        left: source.right() < brick.x,
        right: source.x > brick.right(),
    })
}
