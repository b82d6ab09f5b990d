//! A player in their first hour. It decides from a [`Sight`] that is 250 ms old, and never steps a
//! copy of the game. Of the present it knows only its own paddle.
//!
//! The game is tuned with it, so its delay and errors are not for tuning.

use super::seat::Seat;
use super::sight::{Eyes, Landing, Sight, yields_from_below};
use super::{REACTION, error, keys};
use crate::collision::Rect;
use crate::game::units::{FIELD, PADDLE_TOP, millis, px};
use crate::game::{FULL_METER, Heading, Input, Paddle, Phase};
use crate::rng::Rng;

/// How good a player is.
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    /// In steps, from seeing to moving.
    delay: u32,
    /// The standard deviations of where it stands, and of when it presses to smash.
    aim_error: i32,
    timing_error: u32,
    /// The percentage of returns on which it remembers to try a smash.
    smash_tries: i32,
}

impl Reflexes {
    /// It stands within 12 pixels seven times in eight.
    pub const NOVICE: Reflexes =
        Reflexes { delay: REACTION, aim_error: px(8), timing_error: millis(50), smash_tries: 80 };
    /// These two play only in matches.
    pub const PRACTISED: Reflexes = Reflexes {
        delay: millis(180),
        aim_error: px(6),
        timing_error: millis(35),
        smash_tries: 90,
    };
    pub const EXPERT: Reflexes = Reflexes {
        delay: millis(90),
        aim_error: px(3),
        timing_error: millis(15),
        smash_tries: 100,
    };
}

/// The room that it leaves between itself and what it dodges.
const BERTH: i32 = px(8);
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
    pub reflexes: Reflexes,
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
    pub fn new(reflexes: Reflexes, rng: Rng) -> Novice {
        Novice {
            reflexes,
            rng,
            eyes: Eyes::default(),
            intent: None,
            strike_error: 0,
            smash_at: None,
            swerve_to: None,
            waits_until: 0,
        }
    }

    pub fn input(&mut self, game: Seat) -> Input {
        let Some(sight) = self.eyes.look(game, self.reflexes.delay) else {
            return Input::default();
        };
        let (now, paddle) = (game.steps(), &game.me().paddle);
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
        let strike_at = sight
            .rival
            .or_else(|| nearest_target(&sight, here))
            .filter(|_| sight.has_strike && now >= self.waits_until)
            .map(|brick| game.within_zone(brick.centre_x() + self.strike_error));
        self.swerve_to = self.swerve(&sight, now).filter(can_visit);
        let errand = way_out(&sight, game, now)
            .or(self.swerve_to)
            .or(strike_at)
            .or_else(|| bonus_errand(&sight, paddle))
            .filter(can_visit);
        let home = self.hedge(&sight, paddle).or(home.map(|(home, _)| home));
        let stand_at = errand.or(home).unwrap_or_else(|| shadow(&sight, here));

        let strikes =
            self.swerve_to.is_none() && strike_at.is_some_and(|x| (x - here).abs() < px(4));
        let serves = now >= self.waits_until && sight.holds_ball || sight.phase == Phase::Cleared;
        if strikes || serves {
            self.waits_until = now + 2 * REACTION;
            self.strike_error = error(self.reflexes.aim_error, &mut self.rng);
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

    /// In a match, with another ball close behind: where to meet this one and be nearest to that.
    fn hedge(&self, sight: &Sight, paddle: &Paddle) -> Option<i32> {
        let first = self.intent.filter(|_| sight.rival.is_some())?.landing;
        let second = sight
            .next_landing(first.step + 1)
            .filter(|second| second.step < first.step + 2 * MARGIN)?;
        let reach = (paddle.rect.w / 2 - 2 * self.reflexes.aim_error).max(0);
        Some(second.x.clamp(first.x - reach, first.x + reach))
    }

    /// It commits to a press a reaction time before the landing, and makes it whatever then happens.
    fn smashes(&mut self, now: u32) -> bool {
        if let Some(intent) =
            self.intent.as_mut().filter(|intent| intent.landing.step <= now + self.reflexes.delay)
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
        let ball = *sight.balls.iter().find(|ball| ball.motion.dy < 0 && ball.is_own)?;
        if self.swerve_to.is_some() {
            return self.swerve_to.filter(|_| sight.meter > 0);
        }
        if sight.rival.is_some()
            || sight.meter < SWERVE_FROM
            || now < self.waits_until
            || !sight.will_miss(ball)
        {
            return None;
        }
        let at = ball.after(2 * REACTION);
        let ahead = sight
            .targets()
            .filter(|&(rect, brick)| rect.bottom() < at.y && yields_from_below(brick));
        let nearest =
            ahead.map(|(rect, _)| rect.centre_x()).min_by_key(|x| (x - at.centre_x()).abs())?;
        Some(nearest + error(self.reflexes.aim_error, &mut self.rng))
    }

    /// Keeps its intent while the ball comes as expected, and forms a new one when it does not.
    fn expect(&mut self, sight: &Sight, now: u32, game: Seat) {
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
                let aim = game.me().offset_for(lean, px(game.level().scale.ball));
                let smash_error = self
                    .rng
                    .percent(self.reflexes.smash_tries)
                    .then(|| error(self.reflexes.timing_error as i32, &mut self.rng));
                Intent {
                    landing,
                    offset: error(self.reflexes.aim_error, &mut self.rng) - aim,
                    smash_error,
                }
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
fn way_out(sight: &Sight, game: Seat, now: u32) -> Option<i32> {
    let paddle = &game.me().paddle;
    let here = paddle.rect.centre_x();
    sight.hazards.iter().filter(|&&(_, step)| step < now + BONUS_WARNING as u32).find_map(
        |(rect, _)| {
            let (x, berth) = (rect.centre_x(), (paddle.rect.w + rect.w) / 2 + BERTH);
            let sides =
                [x - berth, x + berth].into_iter().filter(|&side| game.within_zone(side) == side);
            sides
                .min_by_key(|side| (side - here).abs())
                .filter(|_| (x - here).abs() <= berth + BERTH)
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
        let (x, berth) = (falling.rect.centre_x(), (paddle.rect.w + falling.rect.w) / 2 + BERTH);
        match falling.bonus.is_bad() {
            true if (x - here).abs() > berth => None,
            true => Some(if here < x { x - berth } else { x + berth }),
            false => Some(x),
        }
    })
}

/// With no ball coming: under the lowest one, and a little toward the middle.
fn shadow(sight: &Sight, here: i32) -> i32 {
    // In a match the next ball may come from anywhere.
    if sight.rival.is_some() {
        return FIELD.centre_x();
    }
    sight.balls.first().map_or(here, |ball| (3 * ball.after(REACTION).centre_x() + FIELD.w / 2) / 4)
}
