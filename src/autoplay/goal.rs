//! What to do until the ball comes: catch good bonuses, dodge bad ones, aim a strike.

use super::keys::steps_for;
use super::plan::{Plan, bonus_worth};
use super::seat::Seat;
use crate::game::units::{PADDLE_TOP, px};
use crate::game::{Falling, Hazard};
use crate::level::Brick;

/// Steps kept in hand for getting to the ball.
const MARGIN: u32 = 8;
/// A bad bonus is dodged from this many steps away.
const DODGE_WARNING: u32 = 50;
/// With this many balls in flight, a bonus is worth more than any one of them.
const PLENTY_OF_BALLS: usize = 4;
const DRIBBLE: i32 = px(6);

pub struct PaddleGoal {
    /// Where the paddle's centre should go.
    pub stand_at: i32,
    pub strikes: bool,
}

pub fn choose(game: Seat, plan: Option<&Plan>) -> PaddleGoal {
    let here = game.me().paddle.rect.centre_x();
    let target = strike_target(game);
    // In a rally too quick to plan or leave, off-centre returns work the ball toward the target.
    let dribble = target.map_or(0, |(x, _)| (here - x).signum() * DRIBBLE);
    let lowest_ball = || {
        let ball = game.balls().iter().max_by_key(|ball| ball.rect.y);
        ball.map_or(here, |ball| ball.rect.centre_x() + dribble)
    };
    let known = plan.filter(|plan| game.steps() >= plan.known_from);
    let home = known.map_or_else(lowest_ball, |plan| plan.stand_at);
    let time = plan
        .filter(|_| game.balls().len() < PLENTY_OF_BALLS)
        .map_or(u32::MAX, |plan| plan.arrival.step.saturating_sub(game.steps()));
    // Whether it can be at `x`, stay until `when`, and still meet the ball.
    let can_visit =
        |x: i32, when: u32| steps_for(x - here).max(when) + steps_for(home - x) + MARGIN < time;

    let strikes = target.is_some_and(|(_, lined_up)| lined_up);
    if !can_visit(here, 0) {
        return PaddleGoal { stand_at: home, strikes };
    }
    // Where to catch a bonus, after a rank by which the sooner and the better comes first.
    let catch = |falling: &Falling| {
        let (worth, centre) = (bonus_worth(falling.bonus), falling.rect.centre_x());
        let (arrives, leaves) = window(game, falling);
        let slack = (game.me().paddle.rect.w + falling.rect.w) / 2 - px(6);
        let x = game.within_zone(home.clamp(centre - slack, centre + slack));
        (steps_for(x - here) < leaves && can_visit(x, arrives))
            .then_some((arrives as i32 - worth / 20, x))
    };
    let catchable =
        game.falling().iter().filter(|falling| bonus_worth(falling.bonus) > 0).filter_map(catch);
    let aim = target.map(|(x, _)| x).filter(|&x| can_visit(x, 0));
    let wanted = aim.or(catchable.min().map(|(_, x)| x)).unwrap_or(home);
    PaddleGoal { stand_at: dodging(game, wanted), strikes }
}

/// In how many steps a bonus reaches the paddle's height, and in how many it is past.
fn window(game: Seat, falling: &Falling) -> (u32, u32) {
    let steps = |distance: i32| (distance.max(0) / falling.motion.dy) as u32;
    (
        steps(PADDLE_TOP - falling.rect.bottom()),
        steps(game.me().paddle.rect.bottom() - falling.rect.y + falling.motion.dy),
    )
}

/// As near to `wanted` as it can go without touching a bad bonus or a hazard.
fn dodging(game: Seat, wanted: i32) -> i32 {
    let here = game.me().paddle.rect.centre_x();
    let bad = game.falling().iter().filter(|falling| falling.bonus.is_bad());
    let bad = bad.map(|falling| (falling.rect, window(game, falling)));
    let hazards = game
        .hazards()
        .iter()
        .map(Hazard::landing)
        .map(|(rect, arrives)| (rect, (arrives, u32::MAX)));
    bad.chain(hazards).fold(wanted, |x, (rect, (arrives, leaves))| {
        if arrives > DODGE_WARNING || leaves == 0 {
            return x;
        }
        let (centre, berth) = (rect.centre_x(), (game.me().paddle.rect.w + rect.w) / 2 + px(2));
        let fits = |side: i32| game.within_zone(centre + side * berth) == centre + side * berth;
        let side_of = |x: i32| if x < centre { -1 } else { 1 };
        // Cross under it while there is time; otherwise keep to this side.
        let can_cross = steps_for(centre + side_of(x) * berth - here) < arrives;
        let side = side_of(if can_cross { x } else { here });
        let side = if fits(side) { side } else { -side };
        if side < 0 { x.min(centre - berth) } else { x.max(centre + berth) }
    })
}

/// With a strike in hand: the nearest brick to aim at, and whether the paddle is under it.
fn strike_target(game: Seat) -> Option<(i32, bool)> {
    if !game.me().can_strike() {
        return None;
    }
    let column = game.me().strike_column();
    let wanted = |brick: Brick| {
        if game.level().guardian.is_some() { brick == Brick::Core } else { brick.must_break() }
    };
    let bricks = game.bricks().iter().filter(|(_, block, _)| wanted(block.brick));
    let nearest = bricks
        .map(|(rect, ..)| rect)
        .filter(|rect| game.zone().contains(&rect.centre_x()))
        .filter(|&rect| game.lit_brick().is_none_or(|lit| lit == rect))
        .min_by_key(|rect| (rect.centre_x() - column.centre_x()).abs())?;
    Some((nearest.centre_x(), nearest.intrudes(column)))
}
