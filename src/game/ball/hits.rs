//! What happens when a ball hits a wall, a paddle, a brick, an enemy or a guardian.

use super::Shot;
use crate::collision::{Contact, Motion, Rect, Sides};
use crate::game::bounce::Obstacle;
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::units::{CEILING, FLOOR, LEFT_WALL, RIGHT_WALL};
use crate::game::{Damage, Enemy, Event, Game, HitSource, LiveBrick, Surface, Timers, Trick};
use crate::level::{Brick, Effect, GoalKind, Species};

/// The smash power, in hits, that a bumper gives a ball.
const BUMPER_POWER: u8 = 2;

/// The smash power, in hits, that a ball spends on a guardian's part.
const PART_POWER_COST: u8 = 2;

/// What a ball does after a hit.
#[derive(PartialEq)]
pub(crate) enum HitResponse {
    Bounce,
    /// The obstacle is gone, and the ball goes straight on.
    PassThrough,
}

/// One ball's flight during one step, with what its hits have changed so far.
pub(crate) struct Flight<'a> {
    pub game: &'a mut Game,
    pub owner: PlayerId,
    pub is_helper: bool,
    /// The ball's motion at the start of the step.
    pub motion: Motion,
    pub shot: Shot,
    /// The paddle whose face the ball has landed on, and the ball's rectangle at that moment.
    pub landed: Option<(PlayerId, Rect)>,
    /// The sides of the ball that hit something that causes a random rebound, such as a prism.
    pub scattered: Sides,
    /// Whether the ball did damage that will not heal. That counts as progress, so the ball is not
    /// nudged or recalled.
    pub did_lasting_damage: bool,
}

impl Flight<'_> {
    /// Applies one hit to the game, and returns what the ball should do.
    #[inline(never)]
    pub fn hit(&mut self, obstacle: Obstacle, contact: Contact) -> HitResponse {
        let game = &mut *self.game;
        let (target, surface) = match obstacle {
            Obstacle::LeftWall | Obstacle::RightWall => {
                self.shot.is_banked = true;
                let wall = if obstacle == Obstacle::LeftWall { LEFT_WALL } else { RIGHT_WALL };
                (wall, Surface::Wall)
            }
            Obstacle::Floor => {
                game.check_empty_return(self.owner, self.shot);
                self.shot = Shot::default();
                (FLOOR, Surface::Wall)
            }
            Obstacle::Ceiling if game.mode.has_top_paddle => {
                self.shot = Shot::default();
                (CEILING, Surface::Wall)
            }
            Obstacle::Ceiling => {
                game.state.rally.reached_ceiling = true;
                self.shot.is_spent = false;
                game.count_toward(GoalKind::Ceiling, contact.rect, self.owner);
                (CEILING, Surface::Wall)
            }
            Obstacle::Paddle(id) => {
                if !game.has_skill_scoring() {
                    game.end_combo(id);
                }
                if game.state.players[id].end().is_landing(contact.sides) {
                    self.landed = Some((id, contact.rect));
                }
                (game.state.players[id].paddle.rect, Surface::Paddle)
            }
            Obstacle::Brick(id) => return self.hit_brick(id, contact),
            Obstacle::Enemy(index) => return self.hit_enemy(index.into(), contact),
            Obstacle::Part(index) => return self.hit_part(index.into(), contact),
        };
        self.report_hit(contact, target, surface);
        if surface == Surface::Wall && self.effects().is_on(Effect::Chaos) {
            self.scattered = contact.sides;
        }
        HitResponse::Bounce
    }

    /// Returns the timed effects of the ball's owner.
    #[inline]
    pub fn effects(&self) -> &Timers {
        &self.game.state.players[self.owner].effects
    }

    /// Returns the kind of damage that the ball deals.
    fn cause(&self) -> Cause {
        if self.is_helper {
            return Cause::Helper(self.game.state.players[self.owner].stats.force);
        } else if self.effects().is_on(Effect::Energy) {
            return Cause::Energy;
        }
        let weight = self.game.state.players[self.owner].stats.weight;
        let weight_always_counts = self.game.rules.version.weight_always_counts;
        match self.shot {
            Shot { is_spent: true, .. } => Cause::SpentBall,
            Shot { power: 0, .. } if weight == 1 => Cause::Ball,
            Shot { power: 0, .. } if weight_always_counts => Cause::HeavyBall(weight),
            Shot { power: 0, .. } => Cause::Smash(weight),
            Shot { power, .. } if weight_always_counts => {
                Cause::Smash(power.saturating_add(weight - 1))
            }
            Shot { power, .. } => Cause::Smash(power),
        }
    }

    fn can_drill(&self) -> bool {
        let stats = &self.game.state.players[self.owner].stats;
        let boost = if self.shot.is_boosted { stats.boost } else { 1 };
        !self.is_helper && self.shot.drilled < stats.drill.saturating_mul(boost)
    }

    /// Damages the brick, and decides whether the ball bounces or passes through.
    fn hit_brick(&mut self, id: BrickId, contact: Contact) -> HitResponse {
        let Some(LiveBrick { brick, hits }) = self.game.state.bricks.get(id) else {
            return HitResponse::PassThrough;
        };
        let drills = contact.sides.top && self.can_drill();
        let cause = if drills { Cause::Smash(u8::MAX) } else { self.cause() };
        let damage = self.game.hit_brick(id, contact.rect, contact.sides, cause, self.owner);
        self.did_lasting_damage |= damage.is_lasting(brick);
        if drills && damage == Damage::Destroyed {
            self.score_hit(damage, 0, self.game.state.bricks.rect(id), contact);
            self.shot.drilled += 1;
            return HitResponse::PassThrough;
        }
        let response = self.score_hit(damage, hits, self.game.state.bricks.rect(id), contact);
        if brick == Brick::Bumper && !self.is_helper {
            self.shot.power = self.shot.power.max(BUMPER_POWER);
        }
        let scatters =
            matches!(brick, Brick::Prism | Brick::Bumper) || self.effects().is_on(Effect::Chaos);
        if response == HitResponse::Bounce && scatters {
            self.scattered = contact.sides;
        }
        response
    }

    fn hit_enemy(&mut self, index: usize, contact: Contact) -> HitResponse {
        let Enemy { species, rect: target, hits, .. } = self.game.state.enemies[index];
        let damage =
            self.game.damage_enemy(index, contact.sides.opposite(), self.cause(), self.owner);
        if species == Species::Boulder {
            self.game.state.enemies[index].motion = self.motion;
        }
        self.report_hit(contact, target, Surface::Enemy(species, damage));
        self.did_lasting_damage |= damage != Damage::None;
        self.score_hit(damage, hits, target, contact)
    }

    fn hit_part(&mut self, index: usize, contact: Contact) -> HitResponse {
        let target = self.game.state.body.parts[index].rect;
        let damage =
            self.game.damage_part(index, contact.sides.opposite(), self.cause(), self.owner);
        self.report_hit(contact, target, Surface::Part(damage));
        self.did_lasting_damage |= damage != Damage::None;
        self.score_hit(damage, PART_POWER_COST, target, contact)
    }

    /// Scores a hit on a target that had `hits` left, and updates the shot. A smashed ball passes
    /// through what it breaks if it still has power.
    fn score_hit(
        &mut self,
        damage: Damage,
        hits: u8,
        target: Rect,
        contact: Contact,
    ) -> HitResponse {
        if damage == Damage::None {
            return HitResponse::Bounce;
        }
        let is_spent = self.game.mode.breaks_one_brick_per_shot
            && self.game.rules.version.classic_breaks_one_brick;
        let trick = Trick::of(self.shot, contact.sides.opposite());
        self.game.reward_hit(self.owner, self.shot, trick, target);
        let power = self.shot.power.saturating_sub(hits);
        self.shot = Shot {
            power,
            has_hit: true,
            swerved_degrees: 0,
            is_swerved: false,
            is_spent,
            ..self.shot
        };
        let goes_through =
            damage == Damage::Destroyed && (power > 0 || self.cause() == Cause::Energy);
        if goes_through { HitResponse::PassThrough } else { HitResponse::Bounce }
    }

    fn report_hit(&mut self, contact: Contact, target: Rect, surface: Surface) {
        let source = if self.is_helper { HitSource::Helper } else { HitSource::Ball };
        self.game.events.push(Event::Hit {
            source,
            mover: contact.rect,
            sides: contact.sides,
            target,
            surface,
        });
    }
}
