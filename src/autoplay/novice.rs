//! A player in their first hour. It decides from a [`Sight`] that is 250 ms old, and never steps a
//! copy of the game. Of the present it knows only its own paddle.
//!
//! The game is tuned with it, so its delay and errors are not for tuning.

use super::sight::{Eyes, Landing, Sight, yields_from_below};
use super::{REACTION, error, keys};
use crate::collision::Rect;
use crate::game::units::{FIELD, PADDLE_TOP, millis, px};
use crate::game::{FULL_METER, Game, Heading, Input, Paddle, Phase};
use crate::rng::Rng;

/// The standard deviation of where it stands, which puts it within 12 pixels seven times in eight.
const AIM_ERROR: i32 = px(8);
/// The standard deviation of when it presses to smash.
const TIMING_ERROR: i32 = millis(50) as i32;
/// The percentage of returns on which it remembers to try a smash.
const SMASH_TRIES: i32 = 80;
/// It starts a swerve only with this much in the meter.
const SWERVE_FROM: u32 = FULL_METER / 6;
/// A landing that is further than this from the one expected is a new one.
const SURPRISE: (u32, i32) = (millis(100), px(20));
/// It dares no flatter return than this, in degrees, since that would take the paddle's end.
const BOLDEST_LEAN: i32 = 33;
/// It leaves the ball for other business only with this much time in hand.
const MARGIN: u32 = millis(250);
/// It attends to a bonus from this many steps before it arrives.
const BONUS_WARNING: i32 = millis(700) as i32;

#[derive(Clone, Debug)]
pub struct Novice {
    rng: Rng,
    eyes: Eyes,
    intent: Option<Intent>,
    /// Its error in lining up the next strike.
    strike_error: i32,
    /// The step at which it will press to smash.
    smash_at: Option<u32>,
    /// Where it is bending a ball to.
    swerve_to: Option<i32>,
    /// It cannot have seen what its last serve or strike did until this step.
    waits_until: u32,
}

/// How it means to meet a ball.
#[derive(Clone, Copy, Debug)]
struct Intent {
    landing: Landing,
    /// From the ball to the paddle's centre, with its error.
    offset: i32,
    /// How many steps after the landing it will press to smash, if it will.
    smash_error: Option<i32>,
}

impl Novice {
    pub fn new(rng: Rng) -> Novice {
        Novice {
            rng,
            eyes: Eyes::default(),
            intent: None,
            strike_error: 0,
            smash_at: None,
            swerve_to: None,
            waits_until: 0,
        }
    }

    pub fn input(&mut self, game: &Game) -> Input {
        let Some(sight) = self.eyes.look(game) else { return Input::default() };
        let (now, paddle) = (game.steps(), &game.player().paddle);
        self.expect(&sight, now, game);

        let here = paddle.rect.centre_x();
        let home =
            self.intent.map(|intent| (intent.landing.x + intent.offset, intent.landing.step - now));
        let can_visit = |&x: &i32| {
            sight.has_plenty_of_balls
                || home.is_none_or(|(home, time)| {
                    keys::steps_for(x - here) + keys::steps_for(home - x) + MARGIN < time
                })
        };
        let strike_at = nearest_target(&sight, here)
            .filter(|_| sight.has_strike && now >= self.waits_until)
            .map(|brick| keys::within_walls(paddle, brick.centre_x() + self.strike_error));
        self.swerve_to = self.swerve(&sight, now).filter(can_visit);
        let errand = way_out(&sight, paddle, now)
            .or(self.swerve_to)
            .or(strike_at)
            .or_else(|| bonus_errand(&sight, paddle))
            .filter(can_visit);
        let stand_at =
            errand.or(home.map(|(home, _)| home)).unwrap_or_else(|| shadow(&sight, here));

        let strikes =
            self.swerve_to.is_none() && strike_at.is_some_and(|x| (x - here).abs() < px(4));
        let serves = now >= self.waits_until && sight.holds_ball || sight.phase == Phase::Cleared;
        if strikes || serves {
            self.waits_until = now + 2 * REACTION;
            self.strike_error = error(AIM_ERROR, &mut self.rng);
        }
        let fire = serves || self.smashes(now) && game.rules().moves.is_some();
        let input = Input {
            steer: keys::steer(game, stand_at),
            fire,
            swerve: self.swerve_to.is_some(),
            ..Input::default()
        };
        if strikes { keys::strike(game, input) } else { input }
    }

    /// It commits to a press a reaction time before the landing, and makes it whatever then happens.
    fn smashes(&mut self, now: u32) -> bool {
        if let Some(intent) =
            self.intent.as_mut().filter(|intent| intent.landing.step <= now + REACTION)
            && self.smash_at.is_none()
        {
            self.smash_at = intent
                .smash_error
                .take()
                .map(|error| intent.landing.step.saturating_add_signed(error));
        }
        self.smash_at.take_if(|at| *at <= now + 1).is_some()
    }

    /// Where to stand to bend a rising ball that looks set to hit nothing.
    fn swerve(&mut self, sight: &Sight, now: u32) -> Option<i32> {
        let ball = *sight.balls.iter().find(|ball| ball.motion.dy < 0)?;
        if self.swerve_to.is_some() {
            return self.swerve_to.filter(|_| sight.meter > 0);
        }
        if sight.meter < SWERVE_FROM || now < self.waits_until || !sight.will_miss(ball) {
            return None;
        }
        let at = ball.after(2 * REACTION);
        let ahead = sight
            .targets()
            .filter(|&(rect, brick)| rect.bottom() < at.y && yields_from_below(brick));
        let nearest =
            ahead.map(|(rect, _)| rect.centre_x()).min_by_key(|x| (x - at.centre_x()).abs())?;
        Some(nearest + error(AIM_ERROR, &mut self.rng))
    }

    /// Keeps its intent while the ball comes as expected, and forms a new one when it does not.
    fn expect(&mut self, sight: &Sight, now: u32, game: &Game) {
        self.intent = sight.next_landing(now).map(|landing| match self.intent {
            Some(old)
                if old.landing.step.abs_diff(landing.step) <= SURPRISE.0
                    && (old.landing.x - landing.x).abs() <= SURPRISE.1 =>
            {
                Intent { landing, ..old }
            }
            _ => {
                let targets: Vec<Rect> = sight.targets().map(|(rect, _)| rect).collect();
                let target =
                    sight.mark.or_else(|| (!targets.is_empty()).then(|| self.rng.pick(&targets)));
                let lean = target.map_or(0, |target| lean_toward(target, landing.x));
                let aim = game.player().offset_for(lean, px(game.level().scale.ball));
                let smash_error =
                    self.rng.percent(SMASH_TRIES).then(|| error(TIMING_ERROR, &mut self.rng));
                Intent { landing, offset: error(AIM_ERROR, &mut self.rng) - aim, smash_error }
            }
        });
    }
}

/// The lean that comes nearest to sending a ball from `x` straight at `brick`.
fn lean_toward(brick: Rect, x: i32) -> i32 {
    let miss = |&lean: &i32| {
        let motion = Heading::up(lean).motion(px(1));
        (x + (brick.bottom() - PADDLE_TOP) * motion.dx / motion.dy - brick.centre_x()).abs()
    };
    (-BOLDEST_LEAN..=BOLDEST_LEAN).min_by_key(miss).unwrap_or(0)
}

fn nearest_target(sight: &Sight, x: i32) -> Option<Rect> {
    sight
        .targets()
        .map(|(rect, _)| rect)
        .min_by_key(|&rect| (Some(rect) != sight.mark, (rect.centre_x() - x).abs()))
}

/// Where to stand clear of a hazard that is about to land on it.
fn way_out(sight: &Sight, paddle: &Paddle, now: u32) -> Option<i32> {
    let here = paddle.rect.centre_x();
    sight.hazards.iter().filter(|&&(_, step)| step < now + BONUS_WARNING as u32).find_map(
        |(rect, _)| {
            let (x, berth) = (rect.centre_x(), (paddle.rect.w + rect.w) / 2 + AIM_ERROR);
            let sides = [x - berth, x + berth]
                .into_iter()
                .filter(|&side| keys::within_walls(paddle, side) == side);
            sides
                .min_by_key(|side| (side - here).abs())
                .filter(|_| (x - here).abs() <= berth + AIM_ERROR)
        },
    )
}

/// Where to stand for the first bonus that is about to arrive: under it, or clear of it.
fn bonus_errand(sight: &Sight, paddle: &Paddle) -> Option<i32> {
    let here = paddle.rect.centre_x();
    let mut near = sight.falling.iter().filter(|falling| {
        (0..BONUS_WARNING)
            .contains(&((PADDLE_TOP - falling.rect.y) / falling.motion.dy - REACTION as i32))
    });
    near.find_map(|falling| {
        let (x, berth) =
            (falling.rect.centre_x(), (paddle.rect.w + falling.rect.w) / 2 + AIM_ERROR);
        match falling.bonus.is_bad() {
            true if (x - here).abs() > berth => None,
            true => Some(if here < x { x - berth } else { x + berth }),
            false => Some(x),
        }
    })
}

/// With no ball coming: under the lowest one, and a little toward the middle.
fn shadow(sight: &Sight, here: i32) -> i32 {
    sight.balls.first().map_or(here, |ball| (3 * ball.after(REACTION).centre_x() + FIELD.w / 2) / 4)
}
