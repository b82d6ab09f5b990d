//! Choosing where to meet the next ball, by trying each place in a lookahead.

use super::seat::Seat;
use super::{REACTION, Skill, error, keys};
use crate::game::units::{PADDLE_TOP, px, px_per_second, seconds};
use crate::game::{Event, Game, Harm, Lookahead, Phase, Surface};
use crate::level::{Bonus, Brick, Effect};
use crate::rng::Rng;

/// How many balls are followed. With more about, any one of them matters little.
const FOLLOWED: usize = 6;
/// How far ahead it looks for a ball, and then for what a return does.
const HORIZON: u32 = seconds(5);
/// The gaps between places tried: first, and if none of those breaks anything.
const SEARCHES: [i32; 2] = [px(6), px(1)];
/// How much of the ball must be over the paddle.
const SAFETY: i32 = px(4);

/// What outcomes are worth, against a cost of one for each step.
const HIT_WORTH: i32 = 300;
const CLEAR_WORTH: i32 = 100_000;
const MISS_COST: i32 = 1_000_000;

/// A ball's coming down to the paddle's height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub step: u32,
    /// The ball's centre then.
    pub x: i32,
    /// The step of the last bounce off a brick, before which no person could tell.
    clear_from: u32,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub arrival: Arrival,
    /// Where the paddle's centre should be.
    pub stand_at: i32,
    /// The step from which the player knows that.
    pub known_from: u32,
    pub smashes: bool,
}

pub fn make(game: Seat, old: Option<Plan>, skill: Skill, rng: &mut Rng) -> Option<Plan> {
    let (arrival, before_landing) = next_arrival(game)?;
    if let Some(old) = old.filter(|old| {
        old.arrival.step.abs_diff(arrival.step) <= 1
            && old.arrival.x == arrival.x
            && (old.stand_at - arrival.x).abs() < reach(game)
    }) {
        return Some(old);
    }
    let here = game.me().paddle.rect.centre_x();
    let time = arrival.step - game.steps();
    // Places a whole number of key taps away, since those can be reached exactly.
    let places = |reach: i32, gap: i32| {
        let middle = here + (arrival.x - here) / px(1) * px(1);
        let all =
            (-reach / gap..=reach / gap).map(move |place| game.within_zone(middle + place * gap));
        all.filter(move |&x| keys::steps_for(x - here) <= time)
    };
    let smashes = skill == Skill::Full && game.rules().moves.is_some();
    let mut best_of = |reach, gap| {
        places(reach, gap)
            .map(|x| (worth(&before_landing, game.index, x, smashes), rng.bits(), x))
            .max()
    };
    let crowded = game.balls().len() > FOLLOWED;

    if skill == Skill::Human {
        let aim = if crowded { None } else { best_of(reach(game) * 3 / 5, reach(game) * 3 / 10) };
        let warning = arrival.step - arrival.clear_from;
        let stand_at = aim.map_or(arrival.x, |(.., x)| x) + aiming_error(game, warning, rng);
        return Some(Plan {
            arrival,
            stand_at,
            known_from: arrival.clear_from + REACTION,
            smashes,
        });
    }
    let mut best = None;
    for gap in SEARCHES.into_iter().filter(|_| !crowded) {
        best = best_of(reach(game), gap);
        if best.is_some_and(|(worth, ..)| worth > 0) {
            break;
        }
    }
    Some(Plan { arrival, stand_at: best.map_or(arrival.x, |(.., x)| x), known_from: 0, smashes })
}

/// How far from the ball's centre the paddle's may safely be.
fn reach(game: Seat) -> i32 {
    (game.me().paddle.rect.w + px(game.level().scale.ball)) / 2 - SAFETY
}

/// Bell-shaped, and wider for a faster ball and a shorter warning.
fn aiming_error(game: Seat, warning: u32, rng: &mut Rng) -> i32 {
    let for_speed = px(game.ball_speed(game.me()) / px_per_second(45));
    error(for_speed + px(350) / warning.max(REACTION) as i32, rng)
}

/// The first ball that the paddle can get to, and the game a step before it lands.
fn next_arrival(game: Seat) -> Option<(Arrival, Lookahead)> {
    let mut future = game.lookahead(FOLLOWED);
    future.remove_paddle(game.index);
    let mut clear_from = game.steps();
    let mut too_far = None;
    while future.phase() == Phase::Play && future.steps() < game.steps() + HORIZON {
        for x in landings(&future).filter(|x| game.zone().contains(x)) {
            let arrival = Arrival { step: future.steps() + 1, x, clear_from };
            let distance = ((x - game.me().paddle.rect.centre_x()).abs() - reach(game)).max(0);
            if keys::steps_for(distance) <= arrival.step - game.steps() {
                return Some((arrival, future.clone()));
            }
            too_far = too_far.or_else(|| Some((arrival, future.clone())));
        }
        future.step();
        let hits_brick =
            |event: &Event| matches!(event, Event::Hit { surface: Surface::Brick(..), .. });
        if future.balls().len() == 1 && future.events().iter().any(hits_brick) {
            clear_from = future.steps();
        }
    }
    too_far
}

/// The centre of each ball that reaches the paddle's height in the next step.
fn landings(game: &Game) -> impl Iterator<Item = i32> {
    let near = game.balls().iter().filter(|ball| {
        ball.heading.is_downward()
            && (PADDLE_TOP - px(60)..=PADDLE_TOP).contains(&ball.rect.bottom())
    });
    near.filter(|ball| ball.rect.bottom() + game.motion_of(ball).dy > PADDLE_TOP)
        .map(|ball| ball.rect.centre_x())
}

/// What comes of returning the ball with the paddle at `x`. It is zero if nothing does.
fn worth(before_landing: &Lookahead, seat: usize, x: i32, smash: bool) -> i32 {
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
    let mut gain = future.events().iter().map(event_worth).sum::<i32>();
    future.remove_paddle(seat);
    while future.phase() == Phase::Play
        && future.steps() < before_landing.steps() + HORIZON
        && (future.balls().len() > 1 || landings(&future).next().is_none())
    {
        future.step_serving();
        gain += future.events().iter().map(event_worth).sum::<i32>();
        if future.balls().len() > 1 && future.steps() > before_landing.steps() + HORIZON / 2 {
            break;
        }
    }
    if future.failure().is_some() {
        gain -= CLEAR_WORTH;
    }
    let fresh = future.falling().iter().skip(before_landing.falling().len());
    gain += fresh.map(|falling| bonus_worth(falling.bonus).max(-HIT_WORTH) / 3).sum::<i32>();
    if gain > 0 {
        (gain - (future.steps() - before_landing.steps()) as i32 / 2).max(1)
    } else {
        gain
    }
}

fn event_worth(event: &Event) -> i32 {
    match *event {
        Event::Broke { .. } => HIT_WORTH,
        Event::Hit { surface: Surface::Brick(brick, harm @ Harm::Damaged), .. } => match brick {
            Brick::Core => HIT_WORTH,
            _ if harm.is_lasting(brick) => HIT_WORTH * 3 / 4,
            _ => HIT_WORTH / 2,
        },
        Event::Slain { .. } | Event::Loosened(_) | Event::Shock { .. } => HIT_WORTH / 2,
        Event::Switched(_) => 2 * HIT_WORTH,
        Event::GuardianHurt(_) | Event::ArmourCracked(_) => 4 * HIT_WORTH,
        Event::Counted(_) => 8 * HIT_WORTH,
        Event::Caught { bonus, .. } => bonus_worth(bonus),
        Event::LevelCleared | Event::GuardianBeaten => CLEAR_WORTH,
        _ => 0,
    }
}

pub fn bonus_worth(bonus: Bonus) -> i32 {
    HIT_WORTH
        * match bonus {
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
        }
}
