//! What makes events felt: flashes, sparks, trails, ripples and shakes.
//!
//! All of it is on a budget. When much happens at once, each event gets less.

mod deeds;
mod foes;
mod moves;
mod particle;
mod reactions;

use macroquad::math::{Vec2, vec2};

use super::{Canvas, FIELD_SIZE, Look, Rgba, ease};
use crate::game::units::STEPS_PER_SECOND;
use crate::game::{self, MAX_PLAYERS};
use crate::rng::Rng;
use crate::store::Quality;
use particle::{Particle, Shape};

const MAX_RIPPLES: usize = 6;
const RIPPLE_LIFE: f32 = 0.4;
/// Field pixels a second.
const RIPPLE_SPEED: f32 = 300.0;
const SQUASH_LIFE: f32 = 0.11;
/// How long the bricks take to fly in.
const ENTRANCE: f32 = 0.9;
/// And how long a guardian takes to wake.
const WAKING: f32 = game::WAKING as f32 / STEPS_PER_SECOND as f32;

/// The kinds of particle, each with a budget of its own so that none crowds out another.
#[derive(Clone, Copy)]
enum Pool {
    Trails,
    /// Large and soft, and so the costliest to draw.
    Lights,
    Debris,
    Flashes,
    Numbers,
    Names,
    Tricks,
    /// What became of a press.
    Verdict,
}

impl Pool {
    const COUNT: usize = 8;

    fn budget(self, quality: Quality) -> usize {
        let most = match self {
            Pool::Trails | Pool::Debris => 600,
            Pool::Lights => 24,
            Pool::Flashes => 96,
            Pool::Numbers => return 10,
            Pool::Names => return 4,
            Pool::Tricks => return 3,
            Pool::Verdict => return 1,
        };
        match quality {
            Quality::High => most,
            Quality::Medium => most * 2 / 3,
            Quality::Low => most / 3,
        }
    }
}

/// Something that happened at a place, and how long ago.
#[derive(Clone, Copy)]
struct Mark<T> {
    at: Vec2,
    age: f32,
    what: T,
}

pub struct Vfx {
    look: Look,
    rng: Rng,
    pools: [Vec<Particle>; Pool::COUNT],
    /// With how far each pushes a brick.
    ripples: Vec<Mark<f32>>,
    /// With the shape that the ball was squashed to.
    squashes: Vec<Mark<Vec2>>,
    /// Seconds in all, and since each of these things.
    time: f32,
    since_level: f32,
    since_guardian_hit: f32,
    since_life_lost: f32,
    since_lives_changed: f32,
    since_combo_grew: f32,
    since_combo_ended: f32,
    /// For each paddle.
    since_return: [f32; MAX_PLAYERS],
    since_swing: [f32; MAX_PLAYERS],
    /// As they were at the last step.
    combo: u32,
    is_finale: bool,
    has_roared: bool,
    /// The time at which each upgrade that is held last acted.
    acted_at: Vec<f32>,
    tremor: f32,
    steps_this_frame: u32,
    /// The score as shown, which rolls up to the real one.
    shown_score: f64,
}

impl Vfx {
    /// Effects for a game whose bricks are about to fly in.
    pub fn new(look: Look) -> Vfx {
        let long_ago = 1000.0;
        Vfx {
            look,
            rng: Rng::new(0),
            pools: Default::default(),
            ripples: Vec::new(),
            squashes: Vec::new(),
            time: 0.0,
            since_level: 0.0,
            since_return: [long_ago; MAX_PLAYERS],
            since_guardian_hit: long_ago,
            since_life_lost: long_ago,
            since_lives_changed: long_ago,
            since_swing: [long_ago; MAX_PLAYERS],
            since_combo_grew: long_ago,
            since_combo_ended: long_ago,
            combo: 0,
            is_finale: false,
            has_roared: false,
            acted_at: Vec::new(),
            tremor: 0.0,
            steps_this_frame: 0,
            shown_score: f64::MAX,
        }
    }

    /// Puts the bricks in their places at once.
    pub fn skip_entrance(&mut self) {
        self.since_level = self.since_level.max(WAKING);
    }

    /// How far a guardian's entrance has got, from 0 to 1.
    pub(super) fn arrival(&self) -> f32 {
        (self.since_level / WAKING).min(1.0)
    }

    pub(super) fn is_guardian_waking(&self) -> bool {
        self.since_level < WAKING
    }

    /// Whether nothing is left in the air.
    pub fn are_over(&self) -> bool {
        self.pools.iter().all(Vec::is_empty)
    }

    pub fn advance(&mut self, seconds: f32, score: u64, look: Look) {
        self.look = look;
        self.steps_this_frame = 0;
        self.pools
            .iter_mut()
            .for_each(|pool| pool.retain_mut(|particle| particle.advance(seconds)));
        age(&mut self.ripples, seconds, RIPPLE_LIFE);
        age(&mut self.squashes, seconds, SQUASH_LIFE);
        for clock in [
            &mut self.time,
            &mut self.since_level,
            &mut self.since_guardian_hit,
            &mut self.since_life_lost,
            &mut self.since_lives_changed,
            &mut self.since_combo_grew,
            &mut self.since_combo_ended,
        ]
        .into_iter()
        .chain(&mut self.since_return)
        .chain(&mut self.since_swing)
        {
            *clock += seconds;
        }
        self.tremor *= (-9.0 * seconds).exp();
        let gap = (score as f64 - self.shown_score).max(0.0);
        self.shown_score =
            score as f64 - if seconds > 0.0 { gap * f64::from(-14.0 * seconds).exp() } else { 0.0 };
    }

    pub(super) fn draw_under(&self, canvas: &mut Canvas) {
        self.pools[Pool::Trails as usize].iter().for_each(|particle| particle.draw(canvas));
    }

    pub(super) fn draw_over(&self, canvas: &mut Canvas) {
        self.pools[Pool::Lights as usize..]
            .iter()
            .flatten()
            .for_each(|particle| particle.draw(canvas));
    }

    /// How far the brick at `centre` is from its place, and how opaque it is.
    #[inline]
    pub(super) fn displacement(&self, centre: Vec2) -> (Vec2, f32) {
        if self.since_level < ENTRANCE {
            let from_middle = (centre.x / FIELD_SIZE.x - 0.5).abs();
            let arrived = ease(
                (self.since_level / ENTRANCE - 0.5 * from_middle - 0.3 * centre.y / FIELD_SIZE.y)
                    * 2.0,
            );
            let away =
                vec2((0.5 - centre.x / FIELD_SIZE.x) * 60.0, -centre.y.min(70.0)) * self.motion();
            return (away * (1.0 - arrived), arrived);
        }
        let pushes = self.ripples.iter().map(|ripple| {
            let way = centre - ripple.at;
            let off_crest = (way.length() - ripple.age * RIPPLE_SPEED) / 26.0;
            if off_crest.abs() >= 1.0 {
                Vec2::ZERO
            } else {
                way.normalize_or_zero()
                    * ripple.what
                    * (1.0 - off_crest * off_crest)
                    * (1.0 - ripple.age / RIPPLE_LIFE)
            }
        });
        (pushes.sum::<Vec2>().clamp_length_max(4.0), 1.0)
    }

    /// How much wider and taller than usual the ball at `centre` is.
    pub(super) fn squash(&self, centre: Vec2) -> Vec2 {
        let own = self
            .squashes
            .iter()
            .rev()
            .find(|squash| squash.at.distance(centre) < 8.0 + squash.age * 480.0);
        own.map_or(Vec2::ONE, |squash| squash.what.lerp(Vec2::ONE, squash.age / SQUASH_LIFE))
    }

    pub(super) fn shake(&self) -> Vec2 {
        vec2((self.time * 71.0).sin(), (self.time * 93.0).cos()) * self.tremor * self.motion()
    }

    /// How far the paddle has been pushed down by a ball, or has kicked up in a swing.
    pub(super) fn recoil(&self, seat: usize) -> f32 {
        let kick = 1.0 - ease((self.since_swing[seat] - 0.08) / 0.2);
        (4.5 * (1.0 - ease(self.since_return[seat] / 0.28)) * (1.0 - kick) - 5.0 * kick)
            * self.motion()
    }

    pub(super) fn time(&self) -> f32 {
        self.time * self.motion()
    }

    /// Each of these is 1 just after its event, and dies away to 0.
    pub(super) fn guardian_pain(&self) -> f32 {
        if self.look.flashes { 1.0 - ease(self.since_guardian_hit / 0.35) } else { 0.0 }
    }

    pub(super) fn paddle_flash(&self, seat: usize) -> f32 {
        (1.0 - self.since_return[seat] / 0.3).max(0.0) * self.flash_strength()
    }

    pub(super) fn grief(&self) -> f32 {
        1.0 - ease(self.since_life_lost / 1.6)
    }

    pub(super) fn lives_stir(&self) -> f32 {
        1.0 - ease(self.since_lives_changed / 1.6)
    }

    pub(super) fn combo_stir(&self) -> f32 {
        (1.0 - ease(self.since_combo_grew / 0.3)) * self.motion()
    }

    pub(super) fn combo_grief(&self) -> f32 {
        1.0 - ease(self.since_combo_ended / 1.2)
    }

    pub(super) fn shown_score(&self) -> u64 {
        self.shown_score.round() as u64
    }

    fn motion(&self) -> f32 {
        if self.look.reduced_motion { 0.0 } else { 1.0 }
    }

    fn flash_strength(&self) -> f32 {
        if self.look.flashes { 1.0 } else { 0.3 }
    }

    /// How much of a pool's budget is free, from 0 to 1.
    fn room(&self, pool: Pool) -> f32 {
        1.0 - (self.pools[pool as usize].len() as f32 / pool.budget(self.look.quality) as f32)
            .min(1.0)
    }

    /// Adds a particle that stays where it is.
    fn show(&mut self, pool: Pool, shape: Shape, at: Vec2, colour: Rgba, life: f32) {
        self.add(pool, Particle::new(shape, at, colour, life));
    }

    fn add(&mut self, pool: Pool, particle: Particle) {
        let glares = matches!(particle.shape, Shape::Bloom(_) | Shape::Ghost(_));
        if self.room(pool) > 0.0 && (self.look.flashes || !glares) {
            self.pools[pool as usize].push(particle);
        }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.range(0..=1000) as f32 / 1000.0
    }
}

fn age<T>(marks: &mut Vec<Mark<T>>, seconds: f32, life: f32) {
    marks.iter_mut().for_each(|mark| mark.age += seconds);
    marks.retain(|mark| mark.age < life);
}
