//! The visual effects of guardians, enemies and their missiles.

use std::f32::consts::TAU;

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::{Particle, SHARD_GRAVITY, Shape};
use super::{Pool, Vfx};
use crate::draw::art::Figure;
use crate::draw::colours::{BAD, GOLD, TEXT, enemy_colour, missile_colour};
use crate::draw::figure::figure_of_look;
use crate::draw::guardian::animation::Animation;
use crate::draw::guardian::guardian_colour;
use crate::draw::{FIELD_SIZE, Rgba, in_pixels, point_in};
use crate::game::units::millis;
use crate::game::{Game, Phase};
use crate::language::tr;
use crate::level::{Bonus, Effect, Look, Missile, Species};

/// The minimum time between two flashes of a guardian that is being hit.
const HIT_FLASH_INTERVAL_SECONDS: f32 = 0.35;
/// The time between the explosions of a dying guardian.
const DEATH_BLAST_INTERVAL_STEPS: u32 = millis(200);
/// How long a piece of a dying guardian lasts.
const DEATH_WRECK_SECONDS: f32 = 1.4;
const SCATTERED_SIZE: Vec2 = Vec2::splat(20.0);

impl Vfx {
    pub(super) fn show_guardian_hit(&mut self) {
        if self.since_guardian_hit > HIT_FLASH_INTERVAL_SECONDS {
            self.since_guardian_hit = 0.0;
            self.start_shake(1.5);
        }
    }

    /// Shows a guardian's roar when it wakes, and its explosions while it dies. Call this after
    /// each step.
    pub(super) fn update_guardian(&mut self, game: &Game) {
        let has_just_woken = !self.is_guardian_waking() && !self.has_roared;
        self.has_roared |= has_just_woken;
        let is_blast_due = game.phase() == Phase::Dying
            && game.phase_steps().is_multiple_of(DEATH_BLAST_INTERVAL_STEPS);
        if !has_just_woken && !is_blast_due {
            return;
        }
        let Some(body) = game.guardian_bounds().map(in_pixels) else { return };
        if is_blast_due {
            let at = body.point()
                + body.size() * vec2(self.random_between(0.0, 1.0), self.random_between(0.0, 1.0));
            self.blast(at, 60.0, guardian_colour(game.level()));
            self.scatter_pieces(game, at, 3, 170.0);
        } else if game.phase() == Phase::Serve {
            for radius in [130.0, 240.0] {
                self.ring(body.center(), radius, guardian_colour(game.level()));
            }
            self.start_shake(5.0);
        }
    }

    pub(super) fn show_guardian_defeat(&mut self, game: &Game, body: Rect) {
        let at = body.center();
        let colour = guardian_colour(game.level());
        self.blast(at, 190.0, colour);
        self.spray(Shape::Shard(12.0), at, Vec2::ZERO, 0.0, 40, colour);
        self.start_shake(6.0);
        match game.objective() {
            Some(objective) => {
                self.show_headline(&tr!("Phase {0}", objective.phase + 1), colour.paler(0.5))
            }
            None => {
                for radius in [280.0, 400.0] {
                    self.ring(at, radius, TEXT);
                }
                self.scatter_pieces(game, at, 20, 330.0);
                self.spray(Shape::Shard(26.0), at, Vec2::ZERO, 0.0, 18, colour);
            }
        }
    }

    /// Throws small pieces of a dying guardian in all directions, at up to `speed`.
    fn scatter_pieces(&mut self, game: &Game, at: Vec2, count: usize, speed: f32) {
        if self.style.options.reduced_motion {
            return;
        }
        let death = &Animation::of(game.level()).death;
        for _ in 0..count {
            let direction = Vec2::from_angle(self.random_between(0.0, TAU));
            let velocity = direction * speed * self.random_between(0.5, 1.0);
            let shape = Shape::Wreck {
                figure: &death.scatters,
                size: SCATTERED_SIZE,
                gravity: death.gravity,
            };
            let piece = Particle::new(shape, at, Rgba::WHITE, DEATH_WRECK_SECONDS);
            self.add(Pool::Debris, Particle { velocity, ..piece });
        }
    }

    pub(super) fn show_broken_part(&mut self, game: &Game, look: Look, rect: Rect) {
        let name = figure_of_look(look);
        let is_dying = game.phase() == Phase::Dying;
        let wreck = match game.parts().next() {
            Some((_, first_part)) if is_dying => {
                let death = &Animation::of(game.level()).death;
                let outward = rect.center() - in_pixels(first_part.rect).center();
                let gravity = death.gravity * self.motion_scale();
                let shape = Shape::Wreck { figure: name, size: rect.size(), gravity };
                let wreck = Particle::new(shape, rect.center(), Rgba::WHITE, DEATH_WRECK_SECONDS);
                Particle { velocity: death.velocity(outward.normalize_or_zero()), ..wreck }
            }
            // During the fight, a wreck is dark and brief, so that it does not look solid.
            _ => {
                let shape =
                    Shape::Wreck { figure: name, size: rect.size(), gravity: SHARD_GRAVITY };
                let wreck =
                    Particle::new(shape, rect.center(), Rgba::WHITE.with_brightness(0.6), 0.5);
                Particle { velocity: vec2(self.random_between(-90.0, 90.0), -70.0), ..wreck }
            }
        };
        self.add(
            Pool::Flashes,
            Particle { velocity: wreck.velocity * self.motion_scale(), ..wreck },
        );
        self.spray(
            Shape::Shard(9.0),
            rect.center(),
            Vec2::ZERO,
            0.0,
            10,
            Figure::named(name).colour(),
        );
    }

    pub(super) fn show_armour_break(&mut self, core: Rect) {
        self.spray(Shape::Shard(11.0), core.center(), Vec2::ZERO, 0.0, 30, TEXT);
        self.ring(core.center(), 90.0, TEXT);
        self.start_shake(4.0);
        self.show_headline(tr("Armour off"), GOLD);
    }

    pub(super) fn show_enemy_death(&mut self, rect: Rect, species: Species, points: u32) {
        self.ring(rect.center(), 44.0, enemy_colour(species));
        self.spray(Shape::Shard(8.0), rect.center(), Vec2::ZERO, 0.0, 14, enemy_colour(species));
        self.show_points(points, 14.0, rect.center(), GOLD);
    }

    pub(super) fn show_missile_launch(&mut self, missile: Missile, rect: Rect) {
        if missile == Missile::Beam {
            let opacity = if self.style.options.flashes { 1.0 } else { 0.4 };
            let colour = missile_colour(missile).paler(0.4).faded(opacity);
            let muzzle = point_in(rect, (0.5, 0.0));
            self.add_static(
                Pool::Lights,
                Shape::Bloom(Vec2::splat(3.0 * rect.w)),
                muzzle,
                colour,
                0.6,
            );
            self.add_static(
                Pool::Flashes,
                Shape::Beam(rect.size() * vec2(0.7, 1.0)),
                rect.center(),
                colour,
                0.5,
            );
            self.start_shake(3.0);
        }
    }

    pub(super) fn show_paddle_hit(&mut self, effect: Effect, paddle: Rect) {
        self.announce_bonus(Bonus::Timed(effect), paddle.center());
        self.spray(Shape::Spark, paddle.center(), Vec2::NEG_Y, 1.4, 16, BAD.paler(0.2));
        self.start_shake(3.0);
    }

    /// Shows large text in the open part of the field, below the bricks.
    pub(super) fn show_headline(&mut self, text: &str, colour: Rgba) {
        self.add_rising_text(
            Pool::Names,
            Shape::Text(text.into(), 32.0),
            FIELD_SIZE * vec2(0.5, 0.68),
            colour,
            1.3,
        );
    }
}
