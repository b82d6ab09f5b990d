//! Where the planner moves while it waits for the ball: it catches good bonuses, dodges bad ones
//! and lines up strikes.

use super::keys::steps_for;
use super::plan::{Plan, bonus_value};
use super::seat::PlayerView;
use crate::game::units::{PADDLE_TOP, px};
use crate::game::{Hazard, Pickup};
use crate::level::Brick;

/// Spare time that is reserved for getting back to the ball.
const MARGIN_STEPS: u32 = 8;
/// The planner starts to dodge a bad bonus this many steps before it arrives.
const DODGE_STEPS: u32 = 50;
/// With this many balls in flight, a bonus is worth more than any one of them.
const PLENTY_OF_BALLS: usize = 4;
/// How far off centre the paddle meets the ball, in order to move it toward a strike's target.
const NUDGE_OFFSET: i32 = px(6);
/// How much of a bonus must be over the paddle, for a safe catch.
const CATCH_OVERLAP: i32 = px(6);
/// The gap to leave between the paddle and anything that it dodges.
const DODGE_GAP: i32 = px(2);
/// When bonuses are ranked, this much value is worth the same as arriving one step sooner.
const VALUE_PER_STEP: i32 = 20;

pub struct PaddleTarget {
    /// Where the paddle's centre should go.
    pub target_x: i32,
    /// Whether to fire a strike now.
    pub strikes: bool,
}

pub fn choose(game: PlayerView, plan: Option<&Plan>) -> PaddleTarget {
    let current_x = game.me().paddle.rect.centre_x();
    let target = strike_target(game);
    // In a rally that is too fast to plan for or to step away from, off-centre returns move the
    // ball toward the strike target.
    let nudge = target.map_or(0, |(x, _)| (current_x - x).signum() * NUDGE_OFFSET);
    let lowest_ball = || {
        let ball = game.main_balls().max_by_key(|ball| ball.rect.y);
        ball.map_or(current_x, |ball| ball.rect.centre_x() + nudge)
    };
    let known_plan = plan.filter(|plan| game.steps() >= plan.known_from);
    let return_x = known_plan.map_or_else(lowest_ball, |plan| plan.target_x);
    let steps_available = plan
        .filter(|_| game.main_balls().count() < PLENTY_OF_BALLS)
        .map_or(u32::MAX, |plan| plan.arrival.step.saturating_sub(game.steps()));
    // Whether the paddle can reach `x`, stay there until `stay_steps` from now, and still get back
    // to the ball.
    let can_visit = |x: i32, stay_steps: u32| {
        steps_for(x - current_x).max(stay_steps) + steps_for(return_x - x) + MARGIN_STEPS
            < steps_available
    };

    let strikes = target.is_some_and(|(_, lined_up)| lined_up);
    if !can_visit(current_x, 0) {
        return PaddleTarget { target_x: return_x, strikes };
    }
    // Returns a rank and the x at which to catch a bonus. A sooner or better bonus has a lower
    // rank.
    let catch = |pickup: &Pickup| {
        let value = bonus_value(pickup.bonus);
        let centre = pickup.rect.centre_x();
        let (arrives, leaves) = catch_window(game, pickup);
        let slack = (game.me().paddle.rect.w + pickup.rect.w) / 2 - CATCH_OVERLAP;
        let x = game.clamp_to_zone(return_x.clamp(centre - slack, centre + slack));
        let is_catchable = steps_for(x - current_x) < leaves && can_visit(x, arrives);
        let rank = arrives as i32 - value / VALUE_PER_STEP;
        is_catchable.then_some((rank, x))
    };
    let catchable =
        game.pickups().iter().filter(|pickup| bonus_value(pickup.bonus) > 0).filter_map(catch);
    let aim = target.map(|(x, _)| x).filter(|&x| can_visit(x, 0));
    let wanted = aim.or(catchable.min().map(|(_, x)| x)).unwrap_or(return_x);
    PaddleTarget { target_x: avoid_dangers(game, wanted), strikes }
}

/// Returns the steps until a bonus reaches the paddle's height, and the steps until it has passed.
fn catch_window(game: PlayerView, pickup: &Pickup) -> (u32, u32) {
    let steps = |distance: i32| (distance.max(0) / pickup.motion.dy) as u32;
    (
        steps(PADDLE_TOP - pickup.rect.bottom()),
        steps(game.me().paddle.rect.bottom() - pickup.rect.y + pickup.motion.dy),
    )
}

/// Returns the x nearest to `wanted` at which the paddle touches no bad bonus or hazard.
fn avoid_dangers(game: PlayerView, wanted: i32) -> i32 {
    let current_x = game.me().paddle.rect.centre_x();
    let bad = game.pickups().iter().filter(|pickup| pickup.bonus.is_bad());
    let bad = bad.map(|pickup| (pickup.rect, catch_window(game, pickup)));
    let hazards = game
        .hazards()
        .iter()
        .map(Hazard::landing)
        .map(|(rect, arrives)| (rect, (arrives, u32::MAX)));
    bad.chain(hazards).fold(wanted, |x, (rect, (arrives, leaves))| {
        if arrives > DODGE_STEPS || leaves == 0 {
            return x;
        }
        let centre = rect.centre_x();
        let clearance = (game.me().paddle.rect.w + rect.w) / 2 + DODGE_GAP;
        let fits =
            |side: i32| game.clamp_to_zone(centre + side * clearance) == centre + side * clearance;
        let side_of = |x: i32| if x < centre { -1 } else { 1 };
        // Cross under the object if there is time. Otherwise stay on this side.
        let can_cross = steps_for(centre + side_of(x) * clearance - current_x) < arrives;
        let side = side_of(if can_cross { x } else { current_x });
        let side = if fits(side) { side } else { -side };
        if side < 0 { x.min(centre - clearance) } else { x.max(centre + clearance) }
    })
}

/// If the player can strike, returns the x of the nearest brick to aim at, and whether the paddle
/// is under it.
fn strike_target(game: PlayerView) -> Option<(i32, bool)> {
    if !game.me().can_strike() {
        return None;
    }
    let column = game.me().strike_column();
    if let Some((_, part)) = game.weakest_part() {
        return Some((part.centre_x(), part.intrudes(column)));
    }
    let wanted = |brick: Brick| {
        if game.level().guardian.is_some() { brick == Brick::Core } else { brick.must_break() }
    };
    let bricks = game.bricks().iter().filter(|(_, live_brick, _)| wanted(live_brick.brick));
    let nearest = bricks
        .map(|(rect, ..)| rect)
        .filter(|rect| game.zone().contains(&rect.centre_x()))
        .filter(|&rect| game.lit_brick().is_none_or(|lit| lit == rect))
        .min_by_key(|rect| (rect.centre_x() - column.centre_x()).abs())?;
    Some((nearest.centre_x(), nearest.intrudes(column)))
}
