//! Visual effects for game events: flashes, sparks, trails, ripples and screen shake.
//!
//! The number of particles is limited. When a lot happens at once, each event gets fewer.

mod combat;
mod emitters;
mod moves;
mod particle;
mod reactions;
mod upgrades;

use macroquad::math::{Vec2, vec2};

use super::balls::heading_vector;
use super::crowd::Flow;
use super::{
    Canvas, FIELD_SIZE, Quality, RenderStyle, Rgba, ease_out, in_pixels, point_in, random_fraction,
};
use crate::game;
use crate::game::units::STEPS_PER_SECOND;
use crate::game::{Ball, Game, MAX_PLAYERS};
use crate::rng::Rng;
use particle::{Particle, Shape};

const MAX_RIPPLES: usize = 6;
const RIPPLE_SECONDS: f32 = 0.4;
/// In field pixels per second.
const RIPPLE_SPEED: f32 = 300.0;
/// Text fades out near the points that are this far ahead of a ball, in field pixels.
const CLEAR_DISTANCES: [f32; 8] = [0.0, 30.0, 60.0, 90.0, 120.0, 150.0, 180.0, 210.0];
const MAX_BALLS_KEPT_CLEAR: usize = 4;
const SQUASH_SECONDS: f32 = 0.11;
/// How long the bricks take to fly in.
const ENTRANCE_SECONDS: f32 = 0.9;
/// How long a guardian takes to wake.
const WAKING_SECONDS: f32 = game::GUARDIAN_WAKE_STEPS as f32 / STEPS_PER_SECOND as f32;

/// The groups of particles. Each has its own budget, so that no group can crowd out another.
#[derive(Clone, Copy)]
enum Pool {
    Trails,
    /// Large, soft lights, which are the most expensive particles to draw.
    Lights,
    Debris,
    Flashes,
    /// The points that a brick or an enemy gave.
    Numbers,
    /// The names of bonuses, and headlines such as "Goal".
    Names,
    /// Feedback on the player's timing, such as "Early" or "Parry".
    TimingFeedback,
    Tricks,
}

impl Pool {
    const COUNT: usize = 8;

    fn budget(self, quality: Quality) -> usize {
        let maximum = match self {
            Pool::Trails | Pool::Debris => 600,
            Pool::Lights => 24,
            Pool::Flashes => 96,
            Pool::Numbers => return 10,
            Pool::Names => return 4,
            Pool::Tricks => return 1,
            Pool::TimingFeedback => return 1,
        };
        match quality {
            Quality::High => maximum,
            Quality::Medium => maximum * 2 / 3,
            Quality::Low => maximum / 3,
        }
    }
}

/// A short-lived distortion: where it started, its age in seconds, and its amount.
#[derive(Clone, Copy)]
struct Distortion<T> {
    at: Vec2,
    age: f32,
    amount: T,
}

pub struct Vfx {
    style: RenderStyle,
    rng: Rng,
    pools: [Vec<Particle>; Pool::COUNT],
    /// A ripple's amount is how far it pushes a brick, in field pixels.
    ripples: Vec<Distortion<f32>>,
    /// A squash's amount is the ball's scale on each axis at the moment of the hit.
    squashes: Vec<Distortion<Vec2>>,
    flow: Flow,
    /// The total time in seconds.
    time: f32,
    // Each `since_` field is the time in seconds since that event last happened.
    since_level: f32,
    since_guardian_hit: f32,
    since_life_lost: f32,
    since_lives_changed: f32,
    since_combo_grew: f32,
    since_combo_ended: f32,
    /// One timer for each paddle.
    since_paddle_hit: [f32; MAX_PLAYERS],
    since_swing: [f32; MAX_PLAYERS],
    /// The combo at the previous step.
    combo: u32,
    /// Whether the finale had started at the previous step.
    is_finale: bool,
    /// Whether the effect of the guardian waking has been shown.
    has_roared: bool,
    /// The time at which each owned upgrade last fired.
    upgrade_fired_at: Vec<f32>,
    shake_amplitude: f32,
    steps_this_frame: u32,
    /// The displayed score, which counts up toward the real score.
    shown_score: f64,
}

impl Vfx {
    /// Creates the effects for a game whose bricks are about to fly in.
    pub fn new(style: RenderStyle) -> Vfx {
        let long_ago = 1000.0;
        Vfx {
            style,
            rng: Rng::new(0),
            pools: Default::default(),
            ripples: Vec::new(),
            squashes: Vec::new(),
            flow: Flow::default(),
            time: 0.0,
            since_level: 0.0,
            since_paddle_hit: [long_ago; MAX_PLAYERS],
            since_guardian_hit: long_ago,
            since_life_lost: long_ago,
            since_lives_changed: long_ago,
            since_swing: [long_ago; MAX_PLAYERS],
            since_combo_grew: long_ago,
            since_combo_ended: long_ago,
            combo: 0,
            is_finale: false,
            has_roared: false,
            upgrade_fired_at: Vec::new(),
            shake_amplitude: 0.0,
            steps_this_frame: 0,
            shown_score: f64::MAX,
        }
    }

    /// Ends the entrance animation, which puts the bricks in place at once.
    pub fn skip_entrance(&mut self) {
        self.since_level = self.since_level.max(WAKING_SECONDS);
    }

    /// Returns the progress of a guardian's entrance, from 0 to 1.
    pub(super) fn entrance_progress(&self) -> f32 {
        (self.since_level / WAKING_SECONDS).min(1.0)
    }

    pub(super) fn is_guardian_waking(&self) -> bool {
        self.since_level < WAKING_SECONDS
    }

    /// Returns whether no particles are left.
    pub fn is_idle(&self) -> bool {
        self.pools.iter().all(Vec::is_empty)
    }

    pub fn advance(&mut self, seconds: f32, game: &Game, style: RenderStyle) {
        self.style = style;
        self.flow.update(game, seconds);
        self.steps_this_frame = 0;
        for pool in &mut self.pools {
            pool.retain_mut(|particle| particle.advance(seconds));
        }
        age_distortions(&mut self.ripples, seconds, RIPPLE_SECONDS);
        age_distortions(&mut self.squashes, seconds, SQUASH_SECONDS);
        let timers = [
            &mut self.time,
            &mut self.since_level,
            &mut self.since_guardian_hit,
            &mut self.since_life_lost,
            &mut self.since_lives_changed,
            &mut self.since_combo_grew,
            &mut self.since_combo_ended,
        ];
        for timer in
            timers.into_iter().chain(&mut self.since_paddle_hit).chain(&mut self.since_swing)
        {
            *timer += seconds;
        }
        self.shake_amplitude *= (-9.0 * seconds).exp();
        // The shown score eases toward the real one, and jumps to it while the game is paused.
        let score = game.score() as f64;
        let gap = (score - self.shown_score).max(0.0);
        let fraction_left = if seconds > 0.0 { f64::from(-14.0 * seconds).exp() } else { 0.0 };
        self.shown_score = score - gap * fraction_left;
    }

    pub(super) fn draw_under(&self, canvas: &mut Canvas) {
        for particle in &self.pools[Pool::Trails as usize] {
            particle.draw(canvas, &[]);
        }
    }

    pub(super) fn draw_over(&self, canvas: &mut Canvas, game: &Game) {
        let ahead_of = |ball: &Ball| {
            let centre = in_pixels(ball.rect).center();
            let direction = heading_vector(ball);
            CLEAR_DISTANCES.map(|distance| centre + direction * distance)
        };
        let mut keep_clear: Vec<Vec2> =
            game.main_balls().take(MAX_BALLS_KEPT_CLEAR).flat_map(ahead_of).collect();
        let others = &self.pools[Pool::Lights as usize..Pool::Tricks as usize];
        for particle in others.iter().flatten() {
            particle.draw(canvas, &keep_clear);
        }
        // A trick's name is at the height of the paddle's jets, so it also fades near a paddle.
        for player in game.players() {
            let paddle = in_pixels(player.paddle.rect);
            let jets = [0.0, 0.25, 0.5, 0.75, 1.0].map(|across| point_in(paddle, (across, 1.5)));
            keep_clear.extend(jets);
        }
        for particle in &self.pools[Pool::Tricks as usize] {
            particle.draw(canvas, &keep_clear);
        }
    }

    /// Returns the offset and the opacity that the entrance or the ripples give the brick at
    /// `centre`.
    #[inline]
    pub(super) fn displacement(&self, centre: Vec2) -> (Vec2, f32) {
        if self.since_level < ENTRANCE_SECONDS {
            let from_middle = (centre.x / FIELD_SIZE.x - 0.5).abs();
            // Bricks that are lower or nearer to a wall arrive later.
            let delay = 0.5 * from_middle + 0.3 * centre.y / FIELD_SIZE.y;
            let arrived = ease_out(2.0 * (self.since_level / ENTRANCE_SECONDS - delay));
            let away = vec2((0.5 - centre.x / FIELD_SIZE.x) * 60.0, -centre.y.min(70.0))
                * self.motion_scale();
            return (away * (1.0 - arrived), arrived);
        }
        let pushes = self.ripples.iter().map(|ripple| {
            let direction = centre - ripple.at;
            let off_crest = (direction.length() - ripple.age * RIPPLE_SPEED) / 26.0;
            if off_crest.abs() >= 1.0 {
                Vec2::ZERO
            } else {
                direction.normalize_or_zero()
                    * ripple.amount
                    * (1.0 - off_crest * off_crest)
                    * (1.0 - ripple.age / RIPPLE_SECONDS)
            }
        });
        (pushes.sum::<Vec2>().clamp_length_max(4.0), 1.0)
    }

    /// Returns the horizontal and vertical scale of the ball at `centre`.
    pub(super) fn squash(&self, centre: Vec2) -> Vec2 {
        // A squash belongs to a ball that could have flown from it to here in the time since.
        let is_of_this_ball =
            |squash: &&Distortion<Vec2>| squash.at.distance(centre) < 8.0 + squash.age * 480.0;
        let latest = self.squashes.iter().rfind(is_of_this_ball);
        latest
            .map_or(Vec2::ONE, |squash| squash.amount.lerp(Vec2::ONE, squash.age / SQUASH_SECONDS))
    }

    pub(super) fn shake(&self) -> Vec2 {
        vec2((self.time * 71.0).sin(), (self.time * 93.0).cos())
            * self.shake_amplitude
            * self.motion_scale()
    }

    /// Returns how far a ball has pushed the paddle back. It is negative while the paddle swings
    /// forward.
    pub(super) fn recoil(&self, seat: usize) -> f32 {
        let swing = 1.0 - ease_out((self.since_swing[seat] - 0.08) / 0.2);
        let impact = 1.0 - ease_out(self.since_paddle_hit[seat] / 0.28);
        let pixels = 4.5 * impact * (1.0 - swing) - 5.0 * swing;
        pixels * self.motion_scale()
    }

    /// Returns the time for animations, in seconds. It is always 0 with reduced motion.
    pub(super) fn time(&self) -> f32 {
        self.time * self.motion_scale()
    }

    // A pulse is up to 1 just after its event, and then fades to 0.

    pub(super) fn swing_pulse(&self, seat: usize) -> f32 {
        (1.0 - ease_out(self.since_swing[seat] / 0.45)) * self.motion_scale()
    }

    pub(super) fn guardian_hit_pulse(&self) -> f32 {
        if self.style.options.flashes {
            1.0 - ease_out(self.since_guardian_hit / 0.35)
        } else {
            0.0
        }
    }

    pub(super) fn paddle_hit_pulse(&self, seat: usize) -> f32 {
        (1.0 - self.since_paddle_hit[seat] / 0.3).max(0.0) * self.flash_strength()
    }

    pub(super) fn life_lost_pulse(&self) -> f32 {
        1.0 - ease_out(self.since_life_lost / 1.6)
    }

    pub(super) fn lives_changed_pulse(&self) -> f32 {
        1.0 - ease_out(self.since_lives_changed / 1.6)
    }

    pub(super) fn combo_grew_pulse(&self) -> f32 {
        (1.0 - ease_out(self.since_combo_grew / 0.3)) * self.motion_scale()
    }

    pub(super) fn combo_ended_pulse(&self) -> f32 {
        1.0 - ease_out(self.since_combo_ended / 1.2)
    }

    pub(super) fn flow(&self) -> &Flow {
        &self.flow
    }

    pub(super) fn shown_score(&self) -> u64 {
        self.shown_score.round() as u64
    }

    pub(super) fn motion_scale(&self) -> f32 {
        if self.style.options.reduced_motion { 0.0 } else { 1.0 }
    }

    pub(super) fn flash_strength(&self) -> f32 {
        if self.style.options.flashes { 1.0 } else { 0.3 }
    }

    /// Returns the fraction of a pool's budget that is free, from 0 to 1.
    fn free_fraction(&self, pool: Pool) -> f32 {
        1.0 - (self.pools[pool as usize].len() as f32 / pool.budget(self.style.quality) as f32)
            .min(1.0)
    }

    /// Adds a particle that does not move.
    fn add_static(&mut self, pool: Pool, shape: Shape, at: Vec2, colour: Rgba, lifetime: f32) {
        self.add(pool, Particle::new(shape, at, colour, lifetime));
    }

    fn add(&mut self, pool: Pool, particle: Particle) {
        let is_bright_flash = matches!(particle.shape, Shape::Bloom(_) | Shape::Afterimage(_));
        if self.free_fraction(pool) > 0.0 && (self.style.options.flashes || !is_bright_flash) {
            self.pools[pool as usize].push(particle);
        }
    }

    fn random_between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * random_fraction(&mut self.rng)
    }
}

fn age_distortions<T>(distortions: &mut Vec<Distortion<T>>, seconds: f32, lifetime: f32) {
    for distortion in distortions.iter_mut() {
        distortion.age += seconds;
    }
    distortions.retain(|distortion| distortion.age < lifetime);
}
