//! Maps each game event to its visual effects.

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::{Particle, Shape};
use super::{Distortion, Pool, Vfx};
use crate::collision::Sides;
use crate::draw::balls::{glow_colour, offset_to_previous};
use crate::draw::colours::{
    BAD, ENERGY, GOLD, PLAYER_COLOURS, SMASH, TEXT, bonus_colour, brick_colour, enemy_colour,
};
use crate::draw::voyage::status_icon;
use crate::draw::{FIELD_SIZE, Rgba, in_pixels, inward, normals};
use crate::game::units::STEPS_PER_SECOND;
use crate::game::{Damage, Event, Game, HitSource, Phase, Style, Surface};
use crate::language::{format_thousands, tr};
use crate::level::{Bonus, Brick, Colour};

/// With more balls than this, balls have no trails, and only hits on a paddle or hits that damage a
/// brick get an effect.
const FEW_BALLS: usize = 16;
/// How far a wall's flash extends on each side of the ball, in field pixels.
const WALL_FLASH_HALF_LENGTH: f32 = 34.0;
const FIREWORK_COLOURS: [Colour; 6] =
    [Colour::Cyan, Colour::Magenta, Colour::Yellow, Colour::Green, Colour::Orange, Colour::Blue];

impl Vfx {
    /// Starts the effects for the latest events. Call this after each step of `game`.
    pub fn react(&mut self, game: &Game) {
        let has_few_balls = !game.has_more_main_balls_than(FEW_BALLS);
        if self.style.game_style == Style::Modern
            && has_few_balls
            && !self.style.options.reduced_motion
        {
            self.add_trails(game);
        }
        let combo = game.combo_leader().combo;
        let is_finale = game.is_finale();
        if combo > self.combo {
            self.since_combo_grew = 0.0;
        }
        if is_finale && !self.is_finale && game.phase() == Phase::Play {
            self.announce_finale();
        }
        self.combo = combo;
        self.is_finale = is_finale;
        self.update_guardian(game);
        for &event in game.events() {
            self.react_to(event, game, has_few_balls);
        }
    }

    fn react_to(&mut self, event: Event, game: &Game, has_few_balls: bool) {
        let paddle = |seat: usize| in_pixels(game.players()[seat].paddle.rect);
        let centre = |rect| in_pixels(rect).center();
        match event {
            Event::LevelStarted | Event::Retried => *self = Vfx::new(self.style),
            Event::Served => self.skip_entrance(),
            Event::LifeLost => self.show_life_lost(),
            Event::LevelCleared if game.failure().is_some() => {}
            Event::LevelCleared => self.show_fireworks(),
            _ if self.style.game_style != Style::Modern => {}
            Event::Hit { source: HitSource::Helper, surface, .. } if !surface.is_damaged() => {}
            Event::HelperFaded(rect) => self.ring(centre(rect), 10.0, self.style.accent()),
            Event::StatusEnded(status, rect) => self.spray(
                Shape::Spark,
                centre(rect),
                Vec2::ZERO,
                0.0,
                5,
                status_icon(status).colour(),
            ),
            Event::Hit { mover, sides, target, surface, .. } => {
                if has_few_balls && surface == Surface::Paddle {
                    self.since_paddle_hit[game.seat_near(target)] = 0.0;
                }
                if has_few_balls || surface == Surface::Paddle || is_damaged_brick(surface) {
                    self.hit(
                        in_pixels(mover),
                        sides.opposite(),
                        in_pixels(target),
                        surface,
                        has_few_balls,
                    );
                }
            }
            Event::Broke { rect, brick, sides, points } => {
                self.shatter(in_pixels(rect), brick, sides, points, has_few_balls)
            }
            Event::Blast(rect) => {
                self.blast(centre(rect), in_pixels(rect).w * 1.7, brick_colour(Brick::Bomb))
            }
            Event::Grew(rect) => self.add_static(
                Pool::Flashes,
                Shape::Afterimage(in_pixels(rect).size()),
                centre(rect),
                TEXT,
                0.4,
            ),
            Event::Caught { bonus, rect } => self.announce_bonus(bonus, centre(rect)),
            Event::Struck(column) => {
                self.add_static(
                    Pool::Flashes,
                    Shape::Beam(in_pixels(column).size()),
                    centre(column),
                    GOLD,
                    0.45,
                );
                self.start_shake(2.5);
            }
            Event::Swung(seat) => self.since_swing[seat] = 0.0,
            Event::Smashed(ball) => {
                self.since_swing[game.seat_near(ball)] = 0.0;
                self.smash(in_pixels(ball));
            }
            Event::Scored(seat) => self.show_goal(seat),
            Event::Shock { from, to } => self.shock(centre(from), centre(to)),
            Event::Missed(seat, miss) => self.miss(miss, paddle(seat)),
            Event::Trick { trick, points, .. } if has_few_balls => {
                self.label_trick(trick, points, in_pixels(game.player().paddle.rect))
            }
            Event::PartBroke { index, rect } => {
                let look = game.level().parts[usize::from(index)].look;
                self.show_broken_part(game, look, in_pixels(rect))
            }
            Event::ComboEnded(_) => self.since_combo_ended = 0.0,
            Event::MeterFilled(seat) => self.ring(paddle(seat).center(), 70.0, GOLD),
            Event::Recalled(ball) if has_few_balls => self.ring(centre(ball), 30.0, TEXT),
            Event::BallLost(ball) if has_few_balls => {
                let at = centre(ball);
                let direction = inward(at);
                let at = vec2(at.x, FIELD_SIZE.y * (1.0 - direction.y) / 2.0);
                let sparks = if game.balls().is_empty() || game.is_versus() { 36 } else { 6 };
                self.spray(Shape::Spark, at, direction, 0.8, sparks, BAD.paler(0.2));
            }
            Event::GuardianHurt(_) => self.show_guardian_hit(),
            Event::ArmourCracked(core) => self.show_armour_break(in_pixels(core)),
            Event::GuardianFell(cores) => self.show_guardian_defeat(game, in_pixels(cores)),
            Event::EnemyDestroyed { rect, species, points } => {
                self.show_enemy_death(in_pixels(rect), species, points)
            }
            Event::HazardLaunched(missile, rect) => {
                self.show_missile_launch(missile, in_pixels(rect))
            }
            Event::PaddleHurt(effect, at) => {
                self.show_paddle_hit(effect, paddle(game.seat_near(at)))
            }
            Event::HazardDestroyed(rect) => {
                self.spray(Shape::Spark, centre(rect), Vec2::ZERO, 0.0, 12, TEXT)
            }
            Event::Parried(rect) => self.add_rising_text(
                Pool::TimingFeedback,
                Shape::Text(tr("Blocked").into(), 15.0),
                in_pixels(rect).point(),
                GOLD,
                0.8,
            ),
            Event::UpgradeActivated { slot, upgrade_effect, from, area } => self
                .show_upgrade_effect(
                    game,
                    slot.into(),
                    upgrade_effect,
                    in_pixels(from),
                    in_pixels(area),
                ),
            Event::EnemySpawned(rect) => self.ring(centre(rect), 36.0, TEXT),
            Event::GoalCounted(rect) if game.level().is_bonus => self.confetti(centre(rect)),
            Event::Switched(rect) | Event::GoalCounted(rect) => self.ring(centre(rect), 60.0, GOLD),
            Event::Warped { from, to } if has_few_balls => {
                for portal in [from, to] {
                    self.ring(centre(portal), 40.0, ENERGY);
                }
            }
            Event::Warped { .. }
            | Event::HazardAnnounced(_)
            | Event::Loosened(_)
            | Event::PhaseWon
            | Event::GuardianBeaten
            | Event::ChoiceMade
            | Event::Recalled(_)
            | Event::Trick { .. }
            | Event::BallLost(_)
            | Event::Fired
            | Event::StrikeOffered
            | Event::GameOver => {}
        }
    }

    fn add_trails(&mut self, game: &Game) {
        // All the steps of a frame are aged together, so a later step's trail starts with a lower
        // age.
        let age = -(self.steps_this_frame as f32) / STEPS_PER_SECOND as f32;
        self.steps_this_frame += 1;
        for ball in game.main_balls() {
            let rect = in_pixels(ball.rect);
            let colour = glow_colour(game, ball, self.style.accent());
            let width = if ball.is_smashed() { 1.5 * rect.w } else { rect.w };
            let trail = Particle::new(
                Shape::Trail(offset_to_previous(ball), width),
                rect.center(),
                colour,
                0.22,
            );
            self.add(Pool::Trails, Particle { age, ..trail });
        }
    }

    /// Shows the game's signature effect: the side that was hit flashes, and sparks fly from it.
    fn hit(
        &mut self,
        mover: Rect,
        sides: Sides,
        target: Rect,
        surface: Surface,
        has_few_balls: bool,
    ) {
        let (colour, sparks) = match surface {
            Surface::Wall => (self.style.accent(), 3),
            Surface::Paddle => (self.style.accent(), 6),
            Surface::Brick(Brick::Bumper, _) => (SMASH, 14),
            Surface::Brick(_, Damage::None)
            | Surface::Enemy(_, Damage::None)
            | Surface::Part(Damage::None) => (Rgba::hex(0xc8d6ff), 4),
            Surface::Part(_) => (GOLD, 10),
            Surface::Enemy(species, _) => (enemy_colour(species), 8),
            Surface::Brick(brick, _) => (brick_colour(brick).paler(0.25), 8),
        };
        let point = mover.center().clamp(target.point(), target.point() + target.size());
        for normal in normals(sides) {
            let along = normal.perp().abs();
            let (middle, reach) = match surface {
                Surface::Wall => (
                    point.clamp(
                        along * WALL_FLASH_HALF_LENGTH,
                        FIELD_SIZE - along * WALL_FLASH_HALF_LENGTH,
                    ),
                    along * WALL_FLASH_HALF_LENGTH,
                ),
                _ => (
                    target.center() + normal * target.size() / 2.0,
                    along * (target.size() / 2.0 - 1.5),
                ),
            };
            let (colour, lifetime) =
                if self.style.options.flashes { (colour, 0.3) } else { (colour.faded(0.3), 0.5) };
            // The paddle moves, so it draws the flash on its own top edge.
            if surface != Surface::Paddle || has_few_balls && sides.stop_x() {
                self.add_static(Pool::Flashes, Shape::Flash(reach), middle, colour, lifetime);
            }
        }
        let outward: Vec2 = normals(sides).sum();
        self.spray(
            Shape::Spark,
            point,
            outward,
            1.1,
            if has_few_balls { sparks } else { 1 },
            colour,
        );
        if has_few_balls && !self.style.options.reduced_motion {
            self.squashes.push(Distortion {
                at: mover.center(),
                age: 0.0,
                amount: Vec2::ONE + 0.32 * (outward.perp().abs() - outward.abs()),
            });
        }
        if has_few_balls && is_damaged_brick(surface) {
            self.ripple(point, 2.2);
        }
    }

    fn shatter(
        &mut self,
        rect: Rect,
        brick: Brick,
        sides: Sides,
        points: u32,
        has_few_balls: bool,
    ) {
        let colour = brick_colour(brick);
        let outward = normals(sides).sum::<Vec2>();
        self.add_static(Pool::Flashes, Shape::Afterimage(rect.size()), rect.center(), colour, 0.22);
        let size = rect.size().min_element();
        let shards = if has_few_balls && size >= 10.0 { 7 } else { 1 };
        for _ in 0..shards {
            let anywhere = vec2(self.random_between(-0.45, 0.45), self.random_between(-0.45, 0.45))
                * (Vec2::ONE - outward.abs());
            let shape = Shape::Shard((self.random_between(0.25, 0.5) * size).clamp(3.0, 10.0));
            let at = rect.center() + (anywhere + outward * 0.35) * rect.size();
            self.spray(shape, at, outward, 1.2, 1, colour);
        }
        // Bricks destroyed by an explosion give fewer points, which are not worth the clutter.
        if has_few_balls && points >= brick.points().max(1) {
            let colour = if points > brick.points() { GOLD } else { TEXT };
            self.show_points(points, 11.0, rect.center(), colour);
        }
    }

    pub(super) fn announce_bonus(&mut self, bonus: Bonus, at: Vec2) {
        let name = if let Bonus::Points(points) = bonus {
            format!("+{}", format_thousands(points.into()))
        } else {
            bonus.describe().0.to_owned()
        };
        if bonus == Bonus::Life {
            self.since_lives_changed = 0.0;
        }
        self.ring(at, 34.0, bonus_colour(bonus));
        // Start above any nearby name that is still rising.
        let lowest = self.pools[Pool::Names as usize]
            .iter()
            .filter(|name| (name.at.x - at.x).abs() < 90.0)
            .map(|name| name.at.y - 18.0)
            .fold(if inward(at).y > 0.0 { 110.0 } else { 392.0 }, f32::min);
        self.add_rising_text(
            Pool::Names,
            Shape::Text(name, 15.0),
            vec2(at.x, lowest),
            bonus_colour(bonus).paler(0.3),
            1.2,
        );
    }

    fn show_life_lost(&mut self) {
        self.since_life_lost = 0.0;
        self.since_lives_changed = 0.0;
        if self.style.game_style == Style::Modern {
            self.add_static(
                Pool::Lights,
                Shape::Bloom(vec2(FIELD_SIZE.x * 1.2, 110.0)),
                vec2(FIELD_SIZE.x / 2.0, FIELD_SIZE.y - 6.0),
                BAD.faded(0.7),
                1.1,
            );
            self.start_shake(3.5);
        }
    }

    /// Shows a goal by the player in `seat`, at the end where the ball went in.
    fn show_goal(&mut self, seat: usize) {
        let colour = PLAYER_COLOURS[seat];
        let y = if seat == 0 { 6.0 } else { FIELD_SIZE.y - 6.0 };
        let at = vec2(FIELD_SIZE.x / 2.0, y);
        self.add_static(
            Pool::Lights,
            Shape::Bloom(vec2(FIELD_SIZE.x * 1.2, 110.0)),
            at,
            colour.faded(0.8),
            0.9,
        );
        // The name of a bonus may be in the same place.
        self.pools[Pool::Names as usize].clear();
        self.add_static(
            Pool::Names,
            Shape::Text(tr("Goal").into(), 30.0),
            at + inward(at) * 84.0,
            colour,
            1.0,
        );
        self.start_shake(2.5);
    }

    fn confetti(&mut self, at: Vec2) {
        self.ring(at, 60.0, GOLD);
        for colour in FIREWORK_COLOURS {
            self.spray(
                Shape::Shard(7.0),
                at,
                Vec2::ZERO,
                0.0,
                3,
                brick_colour(Brick::Plain(colour)),
            );
        }
    }

    fn show_fireworks(&mut self) {
        for burst in 0..8 {
            let side = if burst % 2 == 0 { 0.08 } else { 0.62 };
            let at = FIELD_SIZE
                * vec2(side + self.random_between(0.0, 0.3), self.random_between(0.1, 0.75));
            let colour =
                brick_colour(Brick::Plain(FIREWORK_COLOURS[burst % FIREWORK_COLOURS.len()]))
                    .paler(0.15);
            let before = self.pools.each_ref().map(Vec::len);
            self.add_static(
                Pool::Lights,
                Shape::Bloom(Vec2::splat(170.0)),
                at,
                colour.faded(0.7),
                0.6,
            );
            self.spray(Shape::Spark, at, Vec2::ZERO, 0.0, 44, colour);
            self.spray(Shape::Shard(9.0), at, Vec2::ZERO, 0.0, 16, colour);
            let new_particles =
                self.pools.iter_mut().zip(before).flat_map(|(pool, before)| &mut pool[before..]);
            for particle in new_particles {
                particle.age = -0.34 * burst as f32;
                particle.lifetime *= 2.2;
                particle.velocity *= 1.9;
            }
        }
    }
}

fn is_damaged_brick(surface: Surface) -> bool {
    matches!(surface, Surface::Brick(_, Damage::Damaged | Damage::Destroyed))
}
