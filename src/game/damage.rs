//! What hits and blasts do to bricks, and what broken bricks leave behind.

use std::collections::VecDeque;
use std::mem;

use serde::{Deserialize, Serialize};

use super::bricks::BrickId;
use super::player::PlayerId;
use super::score::Award;
use super::units::{grown, seconds};
use super::{Event, Game, Harm, LiveBrick, Surface};
use crate::collision::{Rect, Sides, hit_side};
use crate::level::{Bonus, Brick, Colour, Effect};

const HEAL_EVERY: u32 = seconds(4);
const HEALS_UP_TO: u8 = 3;
const GOLD: Bonus = Bonus::Points(1000);
const GROWN: [Colour; 6] =
    [Colour::Green, Colour::Blue, Colour::Yellow, Colour::Magenta, Colour::White, Colour::Grey];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Ball,
    /// A ball with this many hits to deal.
    Smash(u8),
    /// A ball of Classic that has had its brick.
    SpentBall,
    Energy,
    /// These two have so many hits to deal as well. A spark is what an upgrade does.
    Bullet(u8),
    Spark(u8),
    Blast,
    /// One that has fallen.
    Rock,
    Strike,
}

impl Cause {
    /// Whether it ignores armour, and breaks stone.
    pub fn pierces(self) -> bool {
        matches!(self, Cause::Energy | Cause::Strike)
    }

    /// How many hits it deals at once.
    pub fn hits(self) -> u8 {
        match self {
            Cause::SpentBall => 0,
            Cause::Ball => 1,
            Cause::Smash(power) | Cause::Bullet(power) | Cause::Spark(power) => power,
            Cause::Energy | Cause::Blast | Cause::Rock | Cause::Strike => u8::MAX,
        }
    }
}

/// A blast to come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fuse {
    /// The step of play at which it goes off.
    pub due: u32,
    #[serde(with = "super::snapshot::RectFields")]
    pub rect: Rect,
    pub lit_by: PlayerId,
}

/// What hits have set in motion. It waits here until all the balls have moved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Pending {
    /// Soonest first.
    pub fuses: VecDeque<Fuse>,
    /// Each healing brick that is not whole, with the step of play at which it next heals.
    pub healing: Vec<(u32, BrickId)>,
    /// Who has broken a brick since the loose ones were last looked at.
    pub shaken_by: Option<PlayerId>,
    /// Seeds broken in this step.
    #[serde(skip)]
    seeds: Vec<BrickId>,
    /// Scratch space.
    #[serde(skip)]
    caught: Vec<BrickId>,
}

impl Pending {
    pub fn has_lit_fuse(&self) -> bool {
        !self.fuses.is_empty()
    }
}

impl Harm {
    /// Whether it brings the level's end nearer.
    pub fn is_lasting(self, brick: Brick) -> bool {
        match self {
            Harm::None => false,
            Harm::Damaged => !matches!(brick, Brick::Healing(_)),
            Harm::Destroyed => true,
        }
    }
}

impl Game {
    /// A ball or a bullet meets a brick with these of its own sides.
    pub(super) fn hit_brick(
        &mut self,
        id: BrickId,
        mover: Rect,
        sides: Sides,
        cause: Cause,
        by: PlayerId,
    ) -> Harm {
        let Some(LiveBrick { brick, .. }) = self.bricks.get(id) else { return Harm::None };
        let (target, player) = (self.bricks.rect(id), &self.players[by]);
        let is_ball =
            |effect| matches!(cause, Cause::Ball | Cause::Smash(_)) && player.effects.is_on(effect);
        let (weak, explosive) = (is_ball(Effect::Weak), is_ball(Effect::Explosive));
        let harm = if weak && self.rng.percent(player.stats.weak_misses) {
            Harm::None
        } else {
            self.harm(id, sides.opposite(), cause, by)
        };
        if explosive && harm != Harm::None {
            self.pending.fuses.push_front(Fuse {
                due: self.run_totals.play_steps,
                rect: target,
                lit_by: by,
            });
        }
        self.events.push(Event::Hit { mover, sides, target, surface: Surface::Brick(brick, harm) });
        harm
    }

    /// Does to a brick what `cause` does on these of its sides.
    pub(super) fn harm(&mut self, id: BrickId, sides: Sides, cause: Cause, by: PlayerId) -> Harm {
        let Some(block) = self.bricks.get(id) else { return Harm::None };
        let hits = match (block.brick, cause) {
            // Only a voyage hardens plain bricks, and that must hold against its bombs and rocks too.
            (Brick::Plain(_), Cause::Blast | Cause::Rock) => self.players[by].stats.force,
            _ => cause.hits(),
        };
        let harm = match block.brick {
            Brick::Switch(channel) => {
                self.press_switch(channel, self.bricks.rect(id));
                Harm::None
            }
            brick if brick.is_indestructible() || cause == Cause::SpentBall => Harm::None,
            Brick::Core => self.hurt_guardian(self.bricks.rect(id), sides, cause, by),
            _ if cause.pierces() => Harm::Destroyed,
            Brick::Stone | Brick::Prism => Harm::None,
            Brick::Shield(armour) if armour.contains(sides) => Harm::None,
            _ if block.hits <= hits => Harm::Destroyed,
            _ => {
                self.crack(id, LiveBrick { hits: block.hits - hits, ..block });
                Harm::Damaged
            }
        };
        if harm == Harm::Destroyed {
            self.destroy(id, sides, cause, by);
        }
        if harm != Harm::None {
            self.rally.harmed_at = self.steps;
        }
        // Help goes on until the ball does something, but must not win a whole fight.
        let is_fight = block.brick == Brick::Core && self.rules.version.slow_guardians;
        if harm.is_lasting(block.brick) && (cause != Cause::Strike || is_fight) {
            self.help.note_progress();
        }
        harm
    }

    /// Harms all that is in `area` as if from `source`.
    pub(super) fn harm_area(&mut self, area: Rect, source: Rect, cause: Cause, by: PlayerId) {
        self.harm_bricks(area, source, cause, by);
        self.harm_enemies(area, source, cause, by);
    }

    /// A guardian feels it once, however many cores are there.
    pub(super) fn harm_bricks(&mut self, area: Rect, source: Rect, cause: Cause, by: PlayerId) {
        let mut caught = mem::take(&mut self.pending.caught);
        self.bricks.within(area, |id, _| caught.push(id));
        let mut core_was_hit = false;
        for id in caught.drain(..) {
            if !(self.bricks.is_core(id) && mem::replace(&mut core_was_hit, true)) {
                self.harm(id, facing(self.bricks.rect(id), source), cause, by);
            }
        }
        self.pending.caught = caught;
    }

    fn crack(&mut self, id: BrickId, cracked: LiveBrick) {
        self.bricks.set(id, Some(cracked));
        if matches!(cracked.brick, Brick::Healing(_)) {
            let due = self.run_totals.play_steps + HEAL_EVERY;
            match self.pending.healing.iter_mut().find(|(_, other)| *other == id) {
                Some(healing) if self.rules.version.true_to_lbreakout => healing.0 = due,
                Some(_) => {}
                None => self.pending.healing.push((due, id)),
            }
        }
    }

    /// Sets healing the bricks that a level starts with less than whole.
    pub(super) fn start_healing(&mut self) {
        let is_hurt = |block: LiveBrick| matches!(block.brick, Brick::Healing(..HEALS_UP_TO));
        let hurt = self.bricks.ids().filter(|&(_, block)| is_hurt(block));
        self.pending
            .healing
            .extend(hurt.map(|(id, _)| (self.run_totals.play_steps + HEAL_EVERY, id)));
    }

    /// Breaks a brick, with all that follows.
    fn destroy(&mut self, id: BrickId, sides: Sides, cause: Cause, by: PlayerId) {
        let Some(brick) = self.shatter(id, sides, cause, by) else { return };
        let rect = self.bricks.rect(id);
        match brick {
            Brick::Bomb => {
                let due = self.run_totals.play_steps + self.players[by].stats.fuse;
                self.pending.fuses.push_back(Fuse { due, rect, lit_by: by });
            }
            Brick::Seed => self.pending.seeds.push(id),
            _ => {}
        }
        self.count_broken(id, by);
        self.release_bonus(id, by);
    }

    /// Drops the bonus that waits in a brick's cell.
    pub(super) fn release_bonus(&mut self, id: BrickId, by: PlayerId) {
        let rect = self.bricks.rect(id);
        let gold = self.players[by].effects.is_on(Effect::GoldRush).then_some(GOLD);
        if let Some(bonus) = self.bricks.take_bonus(id).or(gold).filter(|&bonus| self.allows(bonus))
        {
            self.drop_bonus(bonus, rect, by);
        }
    }

    /// Takes a brick away and scores it, and no more.
    pub(super) fn shatter(
        &mut self,
        id: BrickId,
        sides: Sides,
        cause: Cause,
        by: PlayerId,
    ) -> Option<Brick> {
        let brick = self.bricks.get(id)?.brick;
        self.bricks.set(id, None);
        self.pending.shaken_by = self.pending.shaken_by.or(self.bricks.has_loose().then_some(by));
        let points = self.award(by, Award::BrokenBrick(brick, cause));
        self.count(|totals| totals.bricks += 1);
        self.rally.note_broken(brick);
        self.events.push(Event::Broke { rect: self.bricks.rect(id), brick, sides, points });
        Some(brick)
    }

    /// Sets off the blasts that are due, then grows, drops, closes and heals.
    pub(super) fn settle_bricks(&mut self) {
        let now = self.run_totals.play_steps;
        while let Some(&Fuse { due, rect, lit_by }) = self.pending.fuses.front()
            && due <= now
        {
            self.pending.fuses.pop_front();
            self.events.push(Event::Blast(rect));
            let reach = self.players[lit_by].stats.blast_reach;
            let area = grown(rect, reach * rect.w, reach * rect.h);
            self.harm_area(area, rect, Cause::Blast, lit_by);
        }
        while let Some(seed) = self.pending.seeds.pop() {
            for place in 0..8 {
                let Some(id) = self.bricks.neighbours(seed).nth(place) else { break };
                let colour = self.rng.pick(&GROWN);
                self.grow(id, Brick::Plain(colour));
            }
        }
        if let Some(by) = self.pending.shaken_by.take() {
            self.drop_loose(by);
        }
        self.close_doors();
        self.heal(now);
    }

    /// Puts a brick in a cell, unless anything is there. Tells whether it did.
    pub(super) fn grow(&mut self, id: BrickId, brick: Brick) -> bool {
        let rect = self.bricks.rect(id);
        let free = self.is_free(rect);
        if free {
            let hits = if matches!(brick, Brick::Plain(_)) {
                self.player().stats.hardness
            } else {
                brick.hits()
            };
            self.bricks.set(id, Some(LiveBrick { brick, hits }));
            self.events.push(Event::Grew(rect));
        }
        free
    }

    /// Whether nothing solid is there.
    pub(super) fn is_free(&self, rect: Rect) -> bool {
        !self.bricks.any_within(rect)
            && !self.balls.iter().any(|ball| ball.rect.intrudes(rect))
            && !self.enemies.iter().any(|enemy| enemy.rect.intrudes(rect))
    }

    fn heal(&mut self, now: u32) {
        self.pending.healing.retain_mut(|(due, id)| {
            if *due > now {
                return true;
            }
            let Some(block @ LiveBrick { brick: Brick::Healing(_), hits }) = self.bricks.get(*id)
            else {
                return false;
            };
            self.bricks.set(*id, Some(LiveBrick { hits: hits + 1, ..block }));
            self.events.push(Event::Grew(self.bricks.rect(*id)));
            *due += HEAL_EVERY;
            hits + 1 < HEALS_UP_TO
        });
    }
}

/// The sides of `brick` that face `source`, even across a gap.
pub(super) fn facing(brick: Rect, source: Rect) -> Sides {
    hit_side(brick, source).unwrap_or(Sides {
        top: source.bottom() < brick.y,
        bottom: source.y > brick.bottom(),
        left: source.right() < brick.x,
        right: source.x > brick.right(),
    })
}
