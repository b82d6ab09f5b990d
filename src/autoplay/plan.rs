//! Chooses where to meet the next ball, by simulating each paddle position in a copy of the game.

use super::seat::PlayerView;
use super::{REACTION_STEPS, Skill, keys, random_error};
use crate::game::units::{PADDLE_TOP, millis, px, px_per_second, seconds};
use crate::game::{Damage, Event, Game, HitSource, Lookahead, Phase, Surface};
use crate::level::{Bonus, Brick, Effect};
use crate::rng::Rng;

/// How many balls are simulated. With more balls than this, losing one matters little.
const MAX_SIMULATED_BALLS: usize = 6;
/// How far ahead the planner looks for a ball, and then for the result of a return.
const HORIZON_STEPS: u32 = seconds(5);
/// The spacings of the paddle positions to try: coarse, then fine. The fine search runs only if the
/// coarse one finds no useful return.
const SEARCH_SPACINGS: [i32; 2] = [px(6), px(1)];
/// How much of the ball must be over the paddle.
const MIN_OVERLAP: i32 = px(4);
/// Only a ball that is this close above the paddle is checked for a landing in the next step.
const LANDING_RANGE: i32 = px(60);

/// The standard deviation of a smash's timing at `Skill::Human`.
const TIMING_ERROR_STEPS: i32 = millis(35) as i32;
/// The scores of outcomes. For scale, a useful return loses one point for every two steps that it
/// takes.
const HIT_VALUE: i32 = 300;
const CLEAR_VALUE: i32 = 100_000;
const MISS_COST: i32 = 1_000_000;

/// The moment when a ball comes down to the paddle's height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub step: u32,
    /// The x of the ball's centre.
    pub x: i32,
    /// The step of the ball's last bounce off a brick. A person could not predict the arrival
    /// before it.
    predictable_from: u32,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub arrival: Arrival,
    /// Where the paddle's centre should be.
    pub target_x: i32,
    /// The step from which the player may act on `target_x`, which models reaction time.
    pub known_from: u32,
    /// The step at which to press the smash key, if the player will.
    pub smash_at: Option<u32>,
}

/// Plans for the next ball, or returns the `old` plan if it is still valid.
pub fn make_plan(game: PlayerView, old: Option<Plan>, skill: Skill, rng: &mut Rng) -> Option<Plan> {
    let (arrival, before_landing) = next_arrival(game)?;
    let is_still_valid = |old: &Plan| {
        old.arrival.step.abs_diff(arrival.step) <= 1
            && old.arrival.x == arrival.x
            && (old.target_x - arrival.x).abs() < reach(game)
    };
    if let Some(old) = old.filter(is_still_valid) {
        return Some(old);
    }
    let current_x = game.me().paddle.rect.centre_x();
    let steps_available = arrival.step - game.steps();
    // Try only positions that are a whole number of key taps away, because those can be reached
    // exactly.
    let positions = |reach: i32, spacing: i32| {
        let middle = current_x + (arrival.x - current_x) / px(1) * px(1);
        let all = (-reach / spacing..=reach / spacing)
            .map(move |index| game.clamp_to_zone(middle + index * spacing));
        all.filter(move |&x| keys::steps_for(x - current_x) <= steps_available)
    };
    // At `Skill::Human`, smash only on a voyage, where a smash also strengthens the ball's
    // upgrades.
    let needs_smashes = game.voyage().is_some_and(|voyage| voyage.rules().is_some());
    let smashes = (skill == Skill::Full || needs_smashes) && game.rules().moves.is_some();
    // Returns the best (value, random tie-breaker, position).
    let mut best_of = |reach, spacing| {
        positions(reach, spacing)
            .map(|x| (evaluate_return(&before_landing, game.index, x, smashes), rng.bits(), x))
            .max()
    };
    let has_too_many_balls = game.has_more_main_balls_than(MAX_SIMULATED_BALLS);

    if skill == Skill::Human {
        // A person tries only a few positions, and keeps away from the paddle's ends.
        let aim = if has_too_many_balls {
            None
        } else {
            best_of(reach(game) * 3 / 5, reach(game) * 3 / 10)
        };
        let warning_steps = arrival.step - arrival.predictable_from;
        let target_x = aim.map_or(arrival.x, |(.., x)| x) + aiming_error(game, warning_steps, rng);
        let smash_at = smashes
            .then(|| arrival.step.saturating_add_signed(random_error(TIMING_ERROR_STEPS, rng)));
        return Some(Plan {
            arrival,
            target_x,
            known_from: arrival.predictable_from + REACTION_STEPS,
            smash_at,
        });
    }
    let mut best = None;
    if !has_too_many_balls {
        for spacing in SEARCH_SPACINGS {
            best = best_of(reach(game), spacing);
            if best.is_some_and(|(value, ..)| value > 0) {
                break;
            }
        }
    }
    let smash_at = smashes.then_some(arrival.step);
    Some(Plan { arrival, target_x: best.map_or(arrival.x, |(.., x)| x), known_from: 0, smash_at })
}

/// Returns how far the paddle's centre can safely be from the ball's centre.
fn reach(game: PlayerView) -> i32 {
    (game.me().paddle.rect.w + px(game.level().scale.ball)) / 2 - MIN_OVERLAP
}

/// Returns a random aiming error, which is larger for a faster ball and for a shorter warning.
fn aiming_error(game: PlayerView, warning_steps: u32, rng: &mut Rng) -> i32 {
    let speed_deviation = px(game.ball_speed(game.me()) / px_per_second(45));
    let warning_deviation = px(350) / warning_steps.max(REACTION_STEPS) as i32;
    random_error(speed_deviation + warning_deviation, rng)
}

/// Finds the first ball that the paddle can reach, or else the first that lands in its zone. Also
/// returns the game one step before that ball lands.
fn next_arrival(game: PlayerView) -> Option<(Arrival, Lookahead)> {
    let mut future = game.lookahead(MAX_SIMULATED_BALLS);
    future.remove_paddle(game.index);
    let mut predictable_from = game.steps();
    let mut first_unreachable = None;
    while future.phase() == Phase::Play && future.steps() < game.steps() + HORIZON_STEPS {
        for x in landings(&future).filter(|x| game.zone().contains(x)) {
            let arrival = Arrival { step: future.steps() + 1, x, predictable_from };
            let distance = ((x - game.me().paddle.rect.centre_x()).abs() - reach(game)).max(0);
            if keys::steps_for(distance) <= arrival.step - game.steps() {
                return Some((arrival, future.clone()));
            }
            if first_unreachable.is_none() {
                first_unreachable = Some((arrival, future.clone()));
            }
        }
        future.step();
        let hits_brick = |event: &Event| {
            matches!(
                event,
                Event::Hit {
                    source: HitSource::Ball | HitSource::Bullet,
                    surface: Surface::Brick(..) | Surface::Part(_),
                    ..
                }
            )
        };
        if future.main_balls().count() == 1 && future.events().iter().any(hits_brick) {
            predictable_from = future.steps();
        }
    }
    first_unreachable
}

/// The centre of each ball that reaches the paddle's height in the next step.
fn landings(game: &Game) -> impl Iterator<Item = i32> {
    let near = game.main_balls().filter(|ball| {
        ball.heading.is_downward()
            && (PADDLE_TOP - LANDING_RANGE..=PADDLE_TOP).contains(&ball.rect.bottom())
    });
    near.filter(|ball| ball.rect.bottom() + game.motion_of(ball).dy > PADDLE_TOP)
        .map(|ball| ball.rect.centre_x())
}

/// Simulates a return with the paddle at `x`, and scores the result. A return that achieves nothing
/// scores zero.
fn evaluate_return(before_landing: &Lookahead, seat: usize, x: i32, smash: bool) -> i32 {
    let mut future = before_landing.clone();
    future.place_paddle(seat, x);
    if smash {
        future.step_smashing()
    } else {
        future.step()
    }
    let is_return = |event: &Event| match event {
        Event::Hit { surface: Surface::Paddle, sides, .. } => sides.bottom,
        _ => false,
    };
    if !future.events().iter().any(is_return) {
        return -MISS_COST;
    }
    let mut score = future.events().iter().map(event_value).sum::<i32>();
    future.remove_paddle(seat);
    while future.phase() == Phase::Play
        && future.steps() < before_landing.steps() + HORIZON_STEPS
        && (future.has_more_main_balls_than(1) || landings(&future).next().is_none())
    {
        future.step_serving();
        score += future.events().iter().map(event_value).sum::<i32>();
        if future.has_more_main_balls_than(1)
            && future.steps() > before_landing.steps() + HORIZON_STEPS / 2
        {
            break;
        }
    }
    if future.guardian().is_some() {
        let (done_before, _) = before_landing.objective_progress();
        let (done_after, _) = future.objective_progress();
        let guardian_damage = done_after as i32 - done_before as i32;
        score += 3 * HIT_VALUE * guardian_damage;
    }
    if future.failure().is_some() {
        score -= CLEAR_VALUE;
    }
    // A bonus that has only been dropped may still be missed, so it counts for a third.
    let new_bonuses = future.pickups().iter().skip(before_landing.pickups().len());
    score += new_bonuses.map(|pickup| bonus_value(pickup.bonus).max(-HIT_VALUE) / 3).sum::<i32>();
    if score > 0 {
        // Prefer a quicker return, but keep any useful return above a useless one.
        let steps_taken = (future.steps() - before_landing.steps()) as i32;
        (score - steps_taken / 2).max(1)
    } else {
        score
    }
}

fn event_value(event: &Event) -> i32 {
    match *event {
        Event::Broke { .. } => HIT_VALUE,
        Event::Hit { surface: Surface::Brick(brick, damage @ Damage::Damaged), .. } => {
            match brick {
                Brick::Core => HIT_VALUE,
                _ if damage.is_lasting(brick) => HIT_VALUE * 3 / 4,
                _ => HIT_VALUE / 2,
            }
        }
        Event::EnemyDestroyed { .. } | Event::Loosened(_) | Event::Shock { .. } => HIT_VALUE / 2,
        Event::Switched(_) => 2 * HIT_VALUE,
        Event::GuardianHurt(_) => HIT_VALUE,
        Event::ArmourCracked(_) => 4 * HIT_VALUE,
        Event::GoalCounted(_) => 8 * HIT_VALUE,
        Event::Caught { bonus, .. } => bonus_value(bonus),
        Event::LevelCleared | Event::GuardianBeaten => CLEAR_VALUE,
        _ => 0,
    }
}

pub fn bonus_value(bonus: Bonus) -> i32 {
    let value_in_hits = match bonus {
        Bonus::Timed(Effect::Frozen) => -12,
        _ if bonus.is_bad() => -4,
        Bonus::Reset => 0,
        Bonus::Timed(Effect::Energy | Effect::Explosive)
        | Bonus::Strike
        | Bonus::Triple
        | Bonus::Double => 6,
        Bonus::Timed(Effect::Gun)
        | Bonus::Life
        | Bonus::ExtraBall
        | Bonus::Joker
        | Bonus::Wider => 3,
        _ => 1,
    };
    HIT_VALUE * value_in_hits
}
