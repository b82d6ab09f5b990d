//! Classic: the rules of the arcade game of 1976.

use super::hooks::{ModeHooks, STANDARD};
use crate::game::{Game, Player};
use crate::level::{Brick, Colour};

/// The ball speeds up when the rally reaches each of these numbers of returns.
const SPEED_UP_RETURNS: [u32; 2] = [4, 12];

pub(super) const CLASSIC: ModeHooks = ModeHooks {
    has_bonuses: false,
    has_combos: false,
    breaks_one_brick_per_shot: true,
    resets_rally_for_each_level: false,
    speed_progress,
    paddle_width,
    brick_points,
    ..STANDARD
};

/// The speed rises in four jumps: two for returns, and one each for reaching the orange and the red
/// bricks.
fn speed_progress(game: &Game, _: &Player) -> (u32, u32) {
    let rally = game.state.rally;
    let [first, second] = SPEED_UP_RETURNS;
    let jumps =
        [rally.returns >= first, rally.returns >= second, rally.reached_orange, rally.reached_red];
    let mut reached = 0;
    for is_reached in jumps {
        reached += u32::from(is_reached);
    }
    (reached, jumps.len() as u32)
}

fn paddle_width(game: &Game, width: i32) -> i32 {
    if game.state.rally.reached_ceiling { width / 2 } else { width }
}

fn brick_points(brick: Brick) -> u32 {
    match brick {
        Brick::Plain(Colour::Red) => 7,
        Brick::Plain(Colour::Orange) => 5,
        Brick::Plain(Colour::Green) => 3,
        _ => 1,
    }
}
