//! Which effects each event sets off.

use std::f32::consts::TAU;

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::{Particle, Shape};
use super::{MAX_RIPPLES, Mark, Pool, Vfx};
use crate::collision::Sides;
use crate::draw::balls::{aura, way_back};
use crate::draw::colours::{
    BAD, ENERGY, GOLD, SEATS, SMASH, TEXT, bonus_colour, brick_colour, enemy_colour,
};
use crate::draw::{FIELD_SIZE, Rgba, in_pixels, inward, normals};
use crate::game::units::STEPS_PER_SECOND;
use crate::game::{Event, Game, Harm, Phase, Style, Surface};
use crate::language::{grouped, tr};
use crate::level::{Bonus, Brick, Colour};

/// With more balls than this, none has a trail, and only harmful hits are shown.
const FEW_BALLS: usize = 16;
/// How much of a wall lights up, either way from the ball.
const WALL_FLASH: f32 = 34.0;
const FIREWORKS: [Colour; 6] =
    [Colour::Cyan, Colour::Magenta, Colour::Yellow, Colour::Green, Colour::Orange, Colour::Blue];

impl Vfx {
    /// Call after each step of `game`.
    pub fn react(&mut self, game: &Game) {
        let few = game.balls().len() <= FEW_BALLS;
        if self.look.style == Style::Modern && few && !self.look.reduced_motion {
            self.lay_trails(game);
        }
        let (combo, is_finale) = (game.hottest_player().combo, game.is_finale());
        if combo > self.combo {
            self.since_combo_grew = 0.0;
        }
        if is_finale && !self.is_finale && game.phase() == Phase::Play {
            self.announce_finale();
        }
        (self.combo, self.is_finale) = (combo, is_finale);
        self.follow_guardian(game);
        for &event in game.events() {
            self.react_to(event, game, few);
        }
    }

    fn react_to(&mut self, event: Event, game: &Game, few: bool) {
        let paddle = |seat: usize| in_pixels(game.players()[seat].paddle.rect);
        let centre = |rect| in_pixels(rect).center();
        match event {
            Event::LevelStarted | Event::Retried => *self = Vfx::new(self.look),
            Event::Served => self.skip_entrance(),
            Event::LifeLost => self.mourn(),
            Event::LevelCleared if game.failure().is_some() => {}
            Event::LevelCleared => self.celebrate(),
            _ if self.look.style != Style::Modern => {}
            Event::Hit { mover, sides, target, surface } => {
                if few && surface == Surface::Paddle {
                    self.since_return[game.seat_near(target)] = 0.0;
                }
                if few || surface == Surface::Paddle || is_harmed_brick(surface) {
                    self.hit(in_pixels(mover), sides.opposite(), in_pixels(target), surface, few);
                }
            }
            Event::Broke { rect, brick, sides, points } => {
                self.shatter(in_pixels(rect), brick, sides, points, few)
            }
            Event::Blast(rect) => {
                self.blast(centre(rect), in_pixels(rect).w * 1.7, brick_colour(Brick::Bomb))
            }
            Event::Grew(rect) => self.show(
                Pool::Flashes,
                Shape::Ghost(in_pixels(rect).size()),
                centre(rect),
                TEXT,
                0.4,
            ),
            Event::Caught { bonus, rect } => self.announce(bonus, centre(rect)),
            Event::Struck(column) => {
                self.show(
                    Pool::Flashes,
                    Shape::Beam(in_pixels(column).size()),
                    centre(column),
                    GOLD,
                    0.45,
                );
                self.tremble(2.5);
            }
            Event::Swung(seat) => self.since_swing[seat] = 0.0,
            Event::Smashed(ball) => {
                self.since_swing[game.seat_near(ball)] = 0.0;
                self.smash(in_pixels(ball));
            }
            Event::Scored(seat) => self.cheer(seat),
            Event::Shock { from, to } => self.shock(centre(from), centre(to)),
            Event::Missed(seat, miss) => self.miss(miss, paddle(seat)),
            Event::Trick(trick, brick) if few => self.name_trick(trick, in_pixels(brick)),
            Event::ComboEnded(_) => self.since_combo_ended = 0.0,
            Event::MeterFilled(seat) => self.ring(paddle(seat).center(), 70.0, GOLD),
            Event::Recalled(ball) if few => self.ring(centre(ball), 30.0, TEXT),
            Event::BallLost(ball) if few => {
                let at = centre(ball);
                let way = inward(at);
                let at = vec2(at.x, FIELD_SIZE.y * (1.0 - way.y) / 2.0);
                let sparks = if game.balls().is_empty() || game.is_versus() { 36 } else { 6 };
                self.spray(Shape::Spark, at, way, 0.8, sparks, BAD.paler(0.2));
            }
            Event::GuardianHurt(_) => self.hurt_guardian(),
            Event::ArmourCracked(core) => self.crack_armour(in_pixels(core)),
            Event::GuardianFell(cores) => self.fell_guardian(game, in_pixels(cores)),
            Event::Slain { rect, species, points } => self.slay(in_pixels(rect), species, points),
            Event::Thrown(missile, rect) => self.throw(missile, in_pixels(rect)),
            Event::Hurt(effect, at) => self.hurt_paddle(effect, paddle(game.seat_near(at))),
            Event::Popped(rect) => {
                self.spray(Shape::Spark, centre(rect), Vec2::ZERO, 0.0, 12, TEXT)
            }
            Event::Parried(rect) => self.say(
                Pool::Verdict,
                Shape::Words(tr("Parry").into(), 15.0),
                in_pixels(rect).point(),
                GOLD,
                0.8,
            ),
            Event::Acted { slot, deed, from, area } => {
                self.show_deed(game, slot.into(), deed, in_pixels(from), in_pixels(area))
            }
            Event::Hatched(rect) => self.ring(centre(rect), 36.0, TEXT),
            Event::Switched(rect) | Event::Counted(rect) => self.ring(centre(rect), 60.0, GOLD),
            Event::Warped { from, to } if few => {
                [from, to].into_iter().for_each(|portal| self.ring(centre(portal), 40.0, ENERGY))
            }
            Event::Warped { .. }
            | Event::Warned(_)
            | Event::Loosened(_)
            | Event::PhaseWon
            | Event::GuardianBeaten
            | Event::Picked
            | Event::Recalled(_)
            | Event::Trick(..)
            | Event::BallLost(_)
            | Event::Fired
            | Event::HelpOffered
            | Event::GameOver => {}
        }
    }

    fn lay_trails(&mut self, game: &Game) {
        // The steps of one frame are all aged together, so each starts as much younger as it is.
        let age = -(self.steps_this_frame as f32) / STEPS_PER_SECOND as f32;
        self.steps_this_frame += 1;
        for ball in game.balls() {
            let (rect, colour) = (in_pixels(ball.rect), aura(game, ball, self.look.accent()));
            let width = if ball.is_smashed() { 1.5 * rect.w } else { rect.w };
            let trail =
                Particle::new(Shape::Trail(way_back(ball), width), rect.center(), colour, 0.22);
            self.add(Pool::Trails, Particle { age, ..trail });
        }
    }

    /// The signature: the side that was hit flashes, and sparks fly from it.
    fn hit(&mut self, mover: Rect, sides: Sides, target: Rect, surface: Surface, few: bool) {
        let (colour, sparks) = match surface {
            Surface::Wall => (self.look.accent(), 3),
            Surface::Paddle => (self.look.accent(), 6),
            Surface::Brick(Brick::Bumper, _) => (SMASH, 14),
            Surface::Brick(_, Harm::None) | Surface::Enemy(_, Harm::None) => {
                (Rgba::hex(0xc8d6ff), 4)
            }
            Surface::Enemy(species, _) => (enemy_colour(species), 8),
            Surface::Brick(brick, _) => (brick_colour(brick).paler(0.25), 8),
        };
        let point = mover.center().clamp(target.point(), target.point() + target.size());
        for normal in normals(sides) {
            let along = normal.perp().abs();
            let (middle, reach) = match surface {
                Surface::Wall => (
                    point.clamp(along * WALL_FLASH, FIELD_SIZE - along * WALL_FLASH),
                    along * WALL_FLASH,
                ),
                _ => (
                    target.center() + normal * target.size() / 2.0,
                    along * (target.size() / 2.0 - 1.5),
                ),
            };
            let (colour, life) =
                if self.look.flashes { (colour, 0.3) } else { (colour.faded(0.3), 0.5) };
            // The paddle moves on, so it draws the flash of its top itself.
            if surface != Surface::Paddle || few && sides.stop_x() {
                self.show(Pool::Flashes, Shape::Flash(reach), middle, colour, life);
            }
        }
        let outward: Vec2 = normals(sides).sum();
        self.spray(Shape::Spark, point, outward, 1.1, if few { sparks } else { 1 }, colour);
        if few && !self.look.reduced_motion {
            self.squashes.push(Mark {
                at: mover.center(),
                age: 0.0,
                what: Vec2::ONE + 0.32 * (outward.perp().abs() - outward.abs()),
            });
        }
        if few && is_harmed_brick(surface) {
            self.ripple(point, 2.2);
        }
    }

    fn shatter(&mut self, rect: Rect, brick: Brick, sides: Sides, points: u32, few: bool) {
        let (colour, outward) = (brick_colour(brick), normals(sides).sum::<Vec2>());
        self.show(Pool::Flashes, Shape::Ghost(rect.size()), rect.center(), colour, 0.22);
        let size = rect.size().min_element();
        for _ in 0..if few && size >= 10.0 { 7 } else { 1 } {
            let anywhere = vec2(self.between(-0.45, 0.45), self.between(-0.45, 0.45))
                * (Vec2::ONE - outward.abs());
            let shape = Shape::Shard((self.between(0.25, 0.5) * size).clamp(3.0, 10.0));
            let at = rect.center() + (anywhere + outward * 0.35) * rect.size();
            self.spray(shape, at, outward, 1.2, 1, colour);
        }
        let crowded = self.pools[Pool::Numbers as usize]
            .iter()
            .any(|other| (other.at - rect.center()).abs().cmplt(vec2(34.0, 13.0)).all());
        // What a blast pays is not worth the clutter.
        if few && !crowded && points >= brick.points().max(1) {
            let colour = if points > brick.points() { GOLD } else { TEXT };
            self.say(
                Pool::Numbers,
                Shape::Words(grouped(points.into()), 11.0),
                rect.center(),
                colour,
                0.75,
            );
        }
    }

    pub(super) fn blast(&mut self, at: Vec2, radius: f32, colour: Rgba) {
        // Dimmer as they pile up, so that a chain never whites out the field.
        let colour = colour.faded(0.25 + 0.75 * self.room(Pool::Lights));
        self.show(
            Pool::Lights,
            Shape::Bloom(Vec2::splat(radius * 1.7)),
            at,
            colour.paler(0.15),
            0.35,
        );
        self.ring(at, radius, colour.paler(0.3));
        self.spray(Shape::Spark, at, Vec2::ZERO, 0.0, 14, GOLD);
        if radius > 30.0 {
            self.ripple(at, 4.0);
            self.tremble(2.2);
        }
    }

    pub(super) fn announce(&mut self, bonus: Bonus, at: Vec2) {
        let name = if let Bonus::Points(points) = bonus {
            format!("+{}", grouped(points.into()))
        } else {
            bonus.describe().0.to_owned()
        };
        if bonus == Bonus::Life {
            self.since_lives_changed = 0.0;
        }
        self.ring(at, 34.0, bonus_colour(bonus));
        // Above any name that is still on its way up.
        let lowest = self.pools[Pool::Names as usize]
            .iter()
            .filter(|name| (name.at.x - at.x).abs() < 90.0)
            .map(|name| name.at.y - 18.0)
            .fold(if inward(at).y > 0.0 { 110.0 } else { 392.0 }, f32::min);
        self.say(
            Pool::Names,
            Shape::Words(name, 15.0),
            vec2(at.x, lowest),
            bonus_colour(bonus).paler(0.3),
            1.2,
        );
    }

    fn mourn(&mut self) {
        (self.since_life_lost, self.since_lives_changed) = (0.0, 0.0);
        if self.look.style == Style::Modern {
            self.show(
                Pool::Lights,
                Shape::Bloom(vec2(FIELD_SIZE.x * 1.2, 110.0)),
                vec2(FIELD_SIZE.x / 2.0, FIELD_SIZE.y - 6.0),
                BAD.faded(0.7),
                1.1,
            );
            self.tremble(3.5);
        }
    }

    /// For a goal, at the end that it went in.
    fn cheer(&mut self, seat: usize) {
        let (colour, y) = (SEATS[seat], if seat == 0 { 6.0 } else { FIELD_SIZE.y - 6.0 });
        let at = vec2(FIELD_SIZE.x / 2.0, y);
        self.show(
            Pool::Lights,
            Shape::Bloom(vec2(FIELD_SIZE.x * 1.2, 110.0)),
            at,
            colour.faded(0.8),
            0.9,
        );
        self.show(
            Pool::Names,
            Shape::Words(tr("Goal").into(), 30.0),
            at + inward(at) * 84.0,
            colour,
            1.0,
        );
        self.tremble(2.5);
    }

    fn celebrate(&mut self) {
        for burst in 0..8 {
            let side = if burst % 2 == 0 { 0.08 } else { 0.62 };
            let at = FIELD_SIZE * vec2(side + self.between(0.0, 0.3), self.between(0.1, 0.75));
            let colour = brick_colour(Brick::Plain(FIREWORKS[burst % FIREWORKS.len()])).paler(0.15);
            let before = self.pools.each_ref().map(Vec::len);
            self.show(Pool::Lights, Shape::Bloom(Vec2::splat(170.0)), at, colour.faded(0.7), 0.6);
            self.spray(Shape::Spark, at, Vec2::ZERO, 0.0, 44, colour);
            self.spray(Shape::Shard(9.0), at, Vec2::ZERO, 0.0, 16, colour);
            for particle in
                self.pools.iter_mut().zip(before).flat_map(|(pool, before)| &mut pool[before..])
            {
                particle.age = -0.34 * burst as f32;
                particle.life *= 2.2;
                particle.velocity *= 1.9;
            }
        }
    }

    /// Throws particles within `spread` radians of `way`, or every way if that is zero.
    pub(super) fn spray(
        &mut self,
        shape: Shape,
        at: Vec2,
        way: Vec2,
        spread: f32,
        count: usize,
        colour: Rgba,
    ) {
        let share = self.room(Pool::Debris).sqrt() * self.motion();
        for _ in 0..(count as f32 * share).ceil() as usize {
            let angle = if way == Vec2::ZERO {
                self.between(0.0, TAU)
            } else {
                way.to_angle() + self.between(-spread, spread)
            };
            let (speed, life) = if matches!(shape, Shape::Spark) {
                (self.between(70.0, 280.0), self.between(0.25, 0.5))
            } else {
                (self.between(50.0, 170.0), self.between(0.45, 0.8))
            };
            let particle = Particle::new(shape.clone(), at, colour, life);
            self.add(
                Pool::Debris,
                Particle { velocity: Vec2::from_angle(angle) * speed, ..particle },
            );
        }
    }

    pub(super) fn say(&mut self, pool: Pool, words: Shape, at: Vec2, colour: Rgba, life: f32) {
        let velocity = vec2(0.0, -50.0) * self.motion();
        self.add(pool, Particle { velocity, ..Particle::new(words, at, colour, life) });
    }

    pub(super) fn ring(&mut self, at: Vec2, radius: f32, colour: Rgba) {
        if !self.look.reduced_motion {
            self.show(Pool::Lights, Shape::Ring(radius), at, colour, 0.4);
        }
    }

    fn ripple(&mut self, at: Vec2, push: f32) {
        if self.ripples.len() < MAX_RIPPLES && !self.look.reduced_motion {
            self.ripples.push(Mark { at, age: 0.0, what: push });
        }
    }

    pub(super) fn tremble(&mut self, pixels: f32) {
        self.tremor = self.tremor.max(pixels);
    }
}

fn is_harmed_brick(surface: Surface) -> bool {
    matches!(surface, Surface::Brick(_, Harm::Damaged | Harm::Destroyed))
}
