//! The numbers that one player plays with.

use super::units::{millis, px, px_per_second, seconds};
use super::{MAX_BALLS, Rules};

/// Lengths are in units and times in steps. Records do not carry what is spelt out in
/// [`Stats::new`], so a change there needs a field in [`Version`](super::Version).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stats {
    pub paddle_width: i32,
    /// What a Wider or Narrower bonus changes, and the limits of it.
    pub paddle_growth: i32,
    pub narrowest_paddle: i32,
    pub widest_paddle: i32,
    /// The lean, in degrees, of a ball returned from the paddle's very end.
    pub edge_lean: i32,
    /// At the serve and at most, in field pixels a second.
    pub ball_speed: (i32, i32),
    /// The percentage of a weak ball's hits that do nothing.
    pub weak_misses: i32,
    pub max_multiplier: u32,
    /// In field pixels a second.
    pub bonus_speed: i32,
    pub magnet_pull: i32,
    /// What the More time bonus adds.
    pub extension: u32,
    /// From a bomb's breaking to its blast.
    pub fuse: u32,
    pub fire_every: u32,
    pub strike_width: i32,
    /// The hits that a strike costs a guardian.
    pub strike_damage: u16,
    /// The same for a smashed ball.
    pub smash_damage: u16,
    /// How many times its usual duration an effect lasts.
    pub effect_time: u32,
    /// The hits that a plain ball deals, and that a shot or a spark does.
    pub weight: u8,
    pub force: u8,
    /// In cells.
    pub blast_reach: i32,
    /// In percent of what things are worth.
    pub points: u32,
    /// The hits that a plain brick takes, when it grows. It is the same for every player.
    pub hardness: u8,
    /// On the field at once, of all players.
    pub most_balls: usize,
}

impl Stats {
    pub fn new(rules: &Rules) -> Stats {
        Stats {
            paddle_width: px(rules.paddle_width),
            paddle_growth: px(18),
            narrowest_paddle: px(36),
            widest_paddle: px(180),
            edge_lean: 66,
            ball_speed: rules.ball_speed,
            weak_misses: 40,
            max_multiplier: 10,
            bonus_speed: rules.bonus_speed,
            magnet_pull: px_per_second(120),
            extension: seconds(7),
            fuse: millis(150),
            fire_every: millis(150),
            strike_width: px(24),
            strike_damage: 3,
            smash_damage: 2,
            weight: 1,
            force: 1,
            blast_reach: 1,
            points: 100,
            hardness: 1,
            most_balls: MAX_BALLS,
            effect_time: if rules.kind_bonuses { 2 } else { 1 },
        }
    }
}
