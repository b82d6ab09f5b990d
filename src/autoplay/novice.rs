//! A model of a person in their first hour of play. It decides from an [`Observation`] that is 250
//! ms old, and never simulates the game. The only current state that it knows is its own paddle.
//!
//! The game's difficulty is measured with this player, so do not tune its delay and errors.

use super::observation::{Landing, Observation, ReactionDelay, is_useful_from_below};
use super::seat::PlayerView;
use super::{REACTION_STEPS, keys, random_error};
use crate::collision::Rect;
use crate::game::units::{FIELD, PADDLE_TOP, millis, px};
use crate::game::{FULL_METER, Heading, Input, Paddle, Phase};
use crate::rng::Rng;

/// A player's reaction time and accuracy.
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    /// The reaction time, in steps.
    delay: u32,
    /// The standard deviation of the paddle's position.
    aim_error: i32,
    /// The standard deviation of the time of a smash, in steps.
    timing_error: u32,
    /// The percentage of returns on which the player tries a smash.
    smash_percent: i32,
}

impl Reflexes {
    /// This player is within 12 pixels of the intended position seven times in eight.
    pub const NOVICE: Reflexes = Reflexes {
        delay: REACTION_STEPS,
        aim_error: px(8),
        timing_error: millis(50),
        smash_percent: 80,
    };
    /// `PRACTISED` and `EXPERT` are used only in versus matches.
    pub const PRACTISED: Reflexes = Reflexes {
        delay: millis(180),
        aim_error: px(6),
        timing_error: millis(35),
        smash_percent: 90,
    };
    pub const EXPERT: Reflexes = Reflexes {
        delay: millis(90),
        aim_error: px(3),
        timing_error: millis(15),
        smash_percent: 100,
    };
}

/// The gap that the novice leaves between its paddle and anything that it dodges.
const DODGE_GAP: i32 = px(8);
/// The novice starts a swerve only if the meter holds at least this much.
const MIN_METER_TO_SWERVE: u32 = FULL_METER / 6;
/// A landing counts as a new one if it differs from the expected landing by more than this time.
const LANDING_TOLERANCE_STEPS: u32 = millis(100);
/// A landing also counts as a new one if it differs by more than this distance.
const LANDING_TOLERANCE_X: i32 = px(20);
/// The largest angle from the vertical that the novice aims for. A flatter return would need the
/// very end of the paddle.
const MAX_LEAN_DEGREES: i32 = 33;
/// The novice makes a detour only if it has this much spare time to get back to the ball.
const MARGIN_STEPS: u32 = millis(250);
/// The novice reacts to a bonus or a hazard this many steps before it arrives.
const REACT_AHEAD_STEPS: i32 = millis(700) as i32;
/// The novice fires a strike when its paddle is this close to the position that it aims for.
const STRIKE_TOLERANCE: i32 = px(4);

#[derive(Clone, Debug)]
pub struct Novice {
    pub reflexes: Reflexes,
    rng: Rng,
    reaction_delay: ReactionDelay,
    intent: Option<Intent>,
    /// The aiming error for the next strike.
    strike_error: i32,
    /// The step at which the novice will press the key to smash.
    smash_at: Option<u32>,
    /// The x toward which the novice is swerving a ball.
    swerve_to: Option<i32>,
    /// The novice does not serve, strike or swerve before this step, while it waits to see the
    /// result of its last serve or strike.
    waits_until: u32,
}

/// How the novice intends to meet a ball.
#[derive(Clone, Copy, Debug)]
struct Intent {
    landing: Landing,
    /// The distance from the ball to the paddle's centre, including the aiming error.
    offset: i32,
    /// How many steps after the landing the novice will press the key, or `None` for no smash.
    smash_error: Option<i32>,
}

impl Novice {
    pub fn new(reflexes: Reflexes, rng: Rng) -> Novice {
        Novice {
            reflexes,
            rng,
            reaction_delay: ReactionDelay::default(),
            intent: None,
            strike_error: 0,
            smash_at: None,
            swerve_to: None,
            waits_until: 0,
        }
    }

    pub fn input(&mut self, game: PlayerView) -> Input {
        let Some(observation) = self.reaction_delay.observe(game, self.reflexes.delay) else {
            return Input::default();
        };
        let now = game.steps();
        let paddle = &game.me().paddle;
        self.update_intent(&observation, now, game);

        let current_x = paddle.rect.centre_x();
        // Where to meet the ball, and the steps until it lands.
        let meeting =
            self.intent.map(|intent| (intent.landing.x + intent.offset, intent.landing.step - now));
        // Whether the paddle can go to `x` and still get back in time for the ball.
        let can_visit = |&x: &i32| {
            observation.has_plenty_of_balls
                || meeting.is_none_or(|(return_x, steps_available)| {
                    keys::steps_for(x - current_x) + keys::steps_for(return_x - x) + MARGIN_STEPS
                        < steps_available
                })
        };
        let strike_at = self.strike_position(&observation, game);
        self.swerve_to = self.swerve_position(&observation, now).filter(can_visit);
        // A detour is anywhere to go other than to meet the ball. These are in order of priority.
        let detour = dodge_position(&observation, game, now)
            .or(self.swerve_to)
            .or(strike_at)
            .or_else(|| bonus_position(&observation, paddle))
            .filter(can_visit);
        let return_x = self.two_ball_position(&observation, paddle).or(meeting.map(|(x, _)| x));
        let target_x =
            detour.or(return_x).unwrap_or_else(|| idle_position(&observation, current_x));

        let strikes = self.swerve_to.is_none()
            && strike_at.is_some_and(|x| (x - current_x).abs() < STRIKE_TOLERANCE);
        let is_ready_to_serve = now >= self.waits_until && observation.holds_ball;
        // The serve key also leaves the results of a cleared level.
        let serves = is_ready_to_serve || observation.phase == Phase::Cleared;
        if strikes || serves {
            self.waits_until = now + 2 * REACTION_STEPS;
            self.strike_error = random_error(self.reflexes.aim_error, &mut self.rng);
        }
        let fire = serves || (self.take_smash_press(now) && game.rules().moves.is_some());
        let input = Input {
            steer: keys::steer(game, target_x),
            fire,
            swerve: self.swerve_to.is_some(),
            ..Input::default()
        };
        if strikes { keys::strike(game, input) } else { input }
    }

    /// Returns where to move for a strike, if one is ready. The target is the rival's paddle, or
    /// else a guardian's weakest part, or else the nearest brick.
    fn strike_position(&self, observation: &Observation, game: PlayerView) -> Option<i32> {
        if !observation.has_strike || game.steps() < self.waits_until {
            return None;
        }
        let current_x = game.me().paddle.rect.centre_x();
        let target = observation
            .rival
            .or(observation.weakest_part)
            .or_else(|| nearest_target(observation, current_x))?;
        Some(game.clamp_to_zone(target.centre_x() + self.strike_error))
    }

    /// In a match where a second ball lands soon after the first, returns the x that still reaches
    /// the first ball and is nearest to the second.
    fn two_ball_position(&self, observation: &Observation, paddle: &Paddle) -> Option<i32> {
        let first = self.intent.filter(|_| observation.rival.is_some())?.landing;
        let second = observation
            .next_landing(first.step + 1)
            .filter(|second| second.step < first.step + 2 * MARGIN_STEPS)?;
        let reach = (paddle.rect.w / 2 - 2 * self.reflexes.aim_error).max(0);
        Some(second.x.clamp(first.x - reach, first.x + reach))
    }

    /// Returns whether to press the smash key now. The novice commits to the press one reaction
    /// time before the landing, and makes it whatever happens afterwards.
    fn take_smash_press(&mut self, now: u32) -> bool {
        if self.smash_at.is_none()
            && let Some(intent) = &mut self.intent
            && intent.landing.step <= now + self.reflexes.delay
            && let Some(error) = intent.smash_error.take()
        {
            self.smash_at = Some(intent.landing.step.saturating_add_signed(error));
        }
        self.smash_at.take_if(|step| *step <= now + 1).is_some()
    }

    /// Returns where to move in order to swerve a rising ball that is going to hit nothing.
    fn swerve_position(&mut self, observation: &Observation, now: u32) -> Option<i32> {
        let ball = *observation.balls.iter().find(|ball| ball.motion.dy < 0 && ball.is_own)?;
        if self.swerve_to.is_some() {
            return self.swerve_to.filter(|_| observation.meter > 0);
        }
        if observation.rival.is_some()
            || observation.meter < MIN_METER_TO_SWERVE
            || now < self.waits_until
            || !observation.will_miss(ball)
        {
            return None;
        }
        let predicted = ball.predict(2 * REACTION_STEPS);
        let ahead = observation
            .targets()
            .filter(|&(rect, brick)| rect.bottom() < predicted.y && is_useful_from_below(brick));
        let nearest = ahead
            .map(|(rect, _)| rect.centre_x())
            .min_by_key(|x| (x - predicted.centre_x()).abs())?;
        Some(nearest + random_error(self.reflexes.aim_error, &mut self.rng))
    }

    /// Keeps the intent while the ball arrives as expected, and forms a new one otherwise.
    fn update_intent(&mut self, observation: &Observation, now: u32, game: PlayerView) {
        let Some(landing) = observation.next_landing(now) else {
            self.intent = None;
            return;
        };
        let is_expected = |old: &Intent| {
            old.landing.step.abs_diff(landing.step) <= LANDING_TOLERANCE_STEPS
                && (old.landing.x - landing.x).abs() <= LANDING_TOLERANCE_X
        };
        self.intent = Some(match self.intent.filter(is_expected) {
            Some(old) => Intent { landing, ..old },
            None => self.new_intent(observation, landing, game),
        });
    }

    /// Chooses a target for the return, and draws the errors with which the novice will play it.
    fn new_intent(
        &mut self,
        observation: &Observation,
        landing: Landing,
        game: PlayerView,
    ) -> Intent {
        let targets: Vec<Rect> = observation.targets().map(|(rect, _)| rect).collect();
        let target = match observation.priority_target {
            Some(target) => Some(target),
            None if targets.is_empty() => None,
            None => Some(self.rng.pick(&targets)),
        };
        let lean = target.map_or(0, |target| lean_toward(target, landing.x));
        let aim = game.me().offset_for(lean, px(game.level().scale.ball));
        let tries_smash = self.rng.percent(self.reflexes.smash_percent);
        let smash_error =
            tries_smash.then(|| random_error(self.reflexes.timing_error as i32, &mut self.rng));
        let offset = random_error(self.reflexes.aim_error, &mut self.rng) - aim;
        Intent { landing, offset, smash_error }
    }
}

/// Returns the angle from the vertical that best sends a ball from `x` straight to `brick`.
fn lean_toward(brick: Rect, x: i32) -> i32 {
    let miss_distance = |&lean: &i32| {
        let motion = Heading::up(lean).motion(px(1));
        (x + (brick.bottom() - PADDLE_TOP) * motion.dx / motion.dy - brick.centre_x()).abs()
    };
    (-MAX_LEAN_DEGREES..=MAX_LEAN_DEGREES).min_by_key(miss_distance).unwrap_or(0)
}

fn nearest_target(observation: &Observation, x: i32) -> Option<Rect> {
    observation.targets().map(|(rect, _)| rect).min_by_key(|&rect| {
        (Some(rect) != observation.priority_target, (rect.centre_x() - x).abs())
    })
}

/// Returns where to move to avoid a hazard that is about to land on the paddle.
fn dodge_position(observation: &Observation, game: PlayerView, now: u32) -> Option<i32> {
    let paddle = &game.me().paddle;
    let current_x = paddle.rect.centre_x();
    let mut imminent =
        observation.hazards.iter().filter(|&&(_, step)| step < now + REACT_AHEAD_STEPS as u32);
    imminent.find_map(|(rect, _)| {
        let x = rect.centre_x();
        let clearance = (paddle.rect.w + rect.w) / 2 + DODGE_GAP;
        if (x - current_x).abs() > clearance + DODGE_GAP {
            return None;
        }
        let sides = [x - clearance, x + clearance]
            .into_iter()
            .filter(|&side| game.clamp_to_zone(side) == side);
        sides.min_by_key(|side| (side - current_x).abs())
    })
}

/// Returns where to move for the first bonus that is about to arrive: under a good one, or away
/// from a bad one.
fn bonus_position(observation: &Observation, paddle: &Paddle) -> Option<i32> {
    let current_x = paddle.rect.centre_x();
    let mut near = observation.pickups.iter().filter(|pickup| {
        let steps_left = (PADDLE_TOP - pickup.rect.y) / pickup.motion.dy - REACTION_STEPS as i32;
        (0..REACT_AHEAD_STEPS).contains(&steps_left)
    });
    near.find_map(|pickup| {
        let x = pickup.rect.centre_x();
        let clearance = (paddle.rect.w + pickup.rect.w) / 2 + DODGE_GAP;
        if !pickup.bonus.is_bad() {
            Some(x)
        } else if (x - current_x).abs() > clearance {
            None
        } else if current_x < x {
            Some(x - clearance)
        } else {
            Some(x + clearance)
        }
    })
}

/// Returns where to wait when no ball is coming: under the lowest ball, and a little toward the
/// middle.
fn idle_position(observation: &Observation, current_x: i32) -> i32 {
    // In a match the next ball may come from anywhere.
    if observation.rival.is_some() {
        return FIELD.centre_x();
    }
    let Some(ball) = observation.balls.first() else { return current_x };
    let ball_x = ball.predict(REACTION_STEPS).centre_x();
    // A quarter of the way from the ball to the middle of the field.
    (3 * ball_x + FIELD.w / 2) / 4
}
