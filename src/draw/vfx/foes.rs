//! The effects of guardians, enemies, toys and goals.

use std::f32::consts::TAU;

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::Shape;
use super::{Pool, Vfx};
use crate::draw::colours::{BAD, GOLD, TEXT, enemy_colour, face_colour, missile_colour};
use crate::draw::{FIELD_SIZE, Rgba, in_pixels};
use crate::game::units::millis;
use crate::game::{Game, Phase};
use crate::language::{grouped, tr};
use crate::level::{Bonus, Effect, Missile, Species};

/// A guardian lights up no more often than this, in seconds.
const PAIN_REST: f32 = 0.35;
/// Steps between the blasts of one that is coming apart.
const THROES: u32 = millis(300);

impl Vfx {
    pub(super) fn hurt_guardian(&mut self) {
        if self.since_guardian_hit > PAIN_REST {
            self.since_guardian_hit = 0.0;
            self.tremble(1.5);
        }
    }

    /// Call after each step: it roars when it wakes, and bursts while it dies.
    pub(super) fn follow_guardian(&mut self, game: &Game) {
        let wakes = !self.is_guardian_waking() && !self.has_roared;
        self.has_roared |= wakes;
        let bursts = game.phase() == Phase::Dying && game.phase_steps().is_multiple_of(THROES);
        if !wakes && !bursts {
            return;
        }
        let Some(cores) = game.cores().map(in_pixels) else { return };
        if bursts {
            let at =
                cores.point() + cores.size() * vec2(self.between(0.0, 1.0), self.between(0.0, 1.0));
            self.blast(at, 60.0, colour_of(game));
        } else if game.phase() == Phase::Serve {
            [130.0, 240.0]
                .into_iter()
                .for_each(|reach| self.ring(cores.center(), reach, colour_of(game)));
            self.tremble(5.0);
        }
    }

    pub(super) fn fell_guardian(&mut self, game: &Game, cores: Rect) {
        let (at, colour) = (cores.center(), colour_of(game));
        self.blast(at, 190.0, colour);
        self.spray(Shape::Shard(12.0), at, Vec2::ZERO, 0.0, 40, colour);
        self.tremble(6.0);
        match game.fight() {
            Some(fight) => self.proclaim(&tr!("Phase {0}", fight.phase + 1), colour.paler(0.5)),
            None => {
                [280.0, 400.0].into_iter().for_each(|reach| self.ring(at, reach, TEXT));
                for ray in (0..12).map(|ray| Vec2::from_angle(ray as f32 * TAU / 12.0 + 0.2)) {
                    let colour = colour.faded(self.flash_strength());
                    self.show(
                        Pool::Flashes,
                        Shape::Flash(ray * 90.0),
                        at + ray * 130.0,
                        colour,
                        0.9,
                    );
                }
                self.spray(Shape::Shard(26.0), at, Vec2::ZERO, 0.0, 18, colour);
            }
        }
    }

    pub(super) fn crack_armour(&mut self, core: Rect) {
        self.spray(Shape::Shard(11.0), core.center(), Vec2::ZERO, 0.0, 30, TEXT);
        self.ring(core.center(), 90.0, TEXT);
        self.tremble(4.0);
        self.proclaim(tr("Armour off"), GOLD);
    }

    pub(super) fn slay(&mut self, rect: Rect, species: Species, points: u32) {
        self.ring(rect.center(), 44.0, enemy_colour(species));
        self.spray(Shape::Shard(8.0), rect.center(), Vec2::ZERO, 0.0, 14, enemy_colour(species));
        self.say(
            Pool::Numbers,
            Shape::Words(grouped(points.into()), 14.0),
            rect.center(),
            GOLD,
            0.9,
        );
    }

    pub(super) fn throw(&mut self, missile: Missile, rect: Rect) {
        if missile == Missile::Beam {
            let colour = missile_colour(missile).faded(if self.look.flashes { 1.0 } else { 0.4 });
            self.show(
                Pool::Flashes,
                Shape::Beam(rect.size() * vec2(0.7, 1.0)),
                rect.center(),
                colour,
                0.5,
            );
            self.tremble(3.0);
        }
    }

    pub(super) fn hurt_paddle(&mut self, effect: Effect, paddle: Rect) {
        self.announce(Bonus::Timed(effect), paddle.center());
        self.spray(Shape::Spark, paddle.center(), Vec2::NEG_Y, 1.4, 16, BAD.paler(0.2));
        self.tremble(3.0);
    }

    /// In the open part of the field.
    pub(super) fn proclaim(&mut self, words: &str, colour: Rgba) {
        self.say(
            Pool::Names,
            Shape::Words(words.into(), 32.0),
            FIELD_SIZE * vec2(0.5, 0.68),
            colour,
            1.3,
        );
    }
}

fn colour_of(game: &Game) -> Rgba {
    face_colour(game.level().guardian.as_ref().map(|guardian| guardian.face).unwrap_or_default())
}
