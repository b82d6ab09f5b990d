//! One player's stats: the numbers that the rules and upgrades set.

use crate::game::lives::MAX_LIVES;
use crate::game::rules::MoveRules;
use crate::game::units::{millis, px, px_per_second, seconds};
use crate::game::{MAX_BALLS, Rules};

/// Lengths are in units and times in steps. Records do not store the constants in
/// [`Stats::new`], so changing one needs a new field in [`Version`](crate::game::Version).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub paddle_width: i32,
    /// How much a Wider or Narrower bonus changes the width.
    pub paddle_growth: i32,
    pub narrowest_paddle: i32,
    pub widest_paddle: i32,
    /// The lean, in degrees, of a ball returned from the paddle's very end.
    pub edge_lean: i32,
    /// The speed at the serve and the top speed, in field pixels a second.
    pub ball_speed: (i32, i32),
    /// The percentage of a weak ball's hits that do nothing.
    pub weak_miss_percent: i32,
    pub max_multiplier: u32,
    /// In field pixels a second.
    pub bonus_speed: i32,
    /// How far a magnet pulls a pickup sideways in a step.
    pub magnet_pull: i32,
    /// The steps that the More time bonus adds to each running effect.
    pub more_time_steps: u32,
    /// The delay between a bomb breaking and exploding.
    pub fuse_steps: u32,
    pub fire_interval_steps: u32,
    pub strike_width: i32,
    /// The damage that a strike does to a guardian.
    pub strike_damage: u16,
    /// The damage that a smashed ball does to a guardian.
    pub smash_damage: u16,
    /// The multiplier for the duration of timed effects.
    pub effect_duration_factor: u32,
    /// The hits that a normal ball deals.
    pub weight: u8,
    /// The hits that a bullet or an upgrade's effect deals.
    pub force: u8,
    /// How far a blast reaches, in cells.
    pub blast_reach: i32,
    /// The multiplier for all points, in percent.
    pub points: u32,
    /// The hits needed to break a plain brick that grows during play. It is the same for every
    /// player.
    pub hardness: u8,
    /// The limit on balls in the field, for all players together.
    pub most_balls: usize,
    /// The minimum time, in seconds, for which a level has a safety net. It is the same for every
    /// player.
    pub net_seconds: u32,
    pub most_lives: u32,
    /// The limit on falling bonuses.
    pub most_pickups: usize,
    /// How many bricks a ball goes through from below on each shot.
    pub drill: u8,
    /// On a voyage, the multiplier for a ball upgrade's effects when the player smashes, swerves or
    /// strikes.
    pub boost: u8,
    /// How fast a voyage's wave comes down, in units a step.
    pub descent: i32,
    pub moves: Option<MoveRules>,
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
            weak_miss_percent: 40,
            max_multiplier: 10,
            bonus_speed: rules.bonus_speed,
            magnet_pull: px_per_second(120),
            more_time_steps: seconds(7),
            fuse_steps: millis(150),
            fire_interval_steps: millis(150),
            strike_width: px(24),
            strike_damage: 3,
            smash_damage: 2,
            weight: 1,
            force: 1,
            blast_reach: 1,
            points: 100,
            hardness: 1,
            most_balls: MAX_BALLS,
            net_seconds: rules.net,
            most_lives: MAX_LIVES,
            most_pickups: usize::MAX,
            drill: 0,
            boost: 1,
            descent: 0,
            moves: rules.moves,
            effect_duration_factor: if rules.kind_bonuses { 2 } else { 1 },
        }
    }
}
