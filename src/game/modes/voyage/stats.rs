//! Applies a build's changes to a player's stats. Each stat is clamped, so any build is safe to play.

use super::Stat;
use crate::game::paddle::stats::Stats;
use crate::game::units::px;
use crate::game::{Game, Rules};

/// The starting limit on balls. It is low because many balls would outdo any build, so only
/// upgrades raise it.
const BASE_BALL_LIMIT: i32 = 6;

pub(crate) fn sum(stats: &[(Stat, i16)], stat: Stat) -> i32 {
    stats.iter().filter(|entry| entry.0 == stat).map(|entry| i32::from(entry.1)).sum()
}

impl Game {
    /// Returns each player's stats, with the changes that the upgrades and the route make.
    pub(crate) fn upgraded_stats(&self) -> Stats {
        let base = Stats::new(&self.rules);
        let (Some(voyage), Some(route)) = (self.voyage(), self.route()) else { return base };
        let modified = |stat: Stat, base: i32, min: i32, max: i32| {
            let from_upgrades = voyage.owned().flat_map(|(upgrade, owned)| {
                let changes = upgrade.stats.iter().filter(move |entry| entry.0 == stat);
                changes.map(move |&(_, by)| {
                    i64::from(voyage.strength(upgrade, owned.copies).of(stat, by))
                })
            });
            let total = i64::from(base + sum(&route.stats, stat)) + from_upgrades.sum::<i64>();
            total.clamp(min.into(), max.into()) as i32
        };
        let speed = modified(Stat::BallSpeed, 100, 60, 170);
        let scaled = |pixels: i32| {
            (pixels * speed / 100).clamp(Rules::MIN_BALL_SPEED, Rules::MAX_BALL_SPEED)
        };
        let mut moves = base.moves;
        if let Some(moves) = &mut moves {
            let smash = &mut moves.smash;
            let swerve = &mut moves.swerve;
            [smash.power, smash.finale] = [smash.power, smash.finale]
                .map(|hits| modified(Stat::SmashPower, hits.into(), 1, 30) as u8);
            [smash.early, smash.late] = [smash.early, smash.late]
                .map(|time| modified(Stat::SmashWindow, time as i32, 10, 400) as u32);
            swerve.turn = modified(Stat::SwerveTurn, swerve.turn, 1, 10);
            swerve.drain = modified(Stat::SwerveDrain, swerve.drain as i32, 2, 100) as u32;
        }
        Stats {
            paddle_width: px(modified(Stat::PaddleWidth, self.rules.paddle_width, 36, 180)),
            ball_speed: (scaled(base.ball_speed.0), scaled(base.ball_speed.1)),
            net_seconds: modified(Stat::Net, base.net_seconds as i32, 0, 600) as u32,
            moves,
            strike_width: px(modified(Stat::StrikeWidth, base.strike_width / px(1), 8, 280)),
            weight: modified(Stat::Weight, base.weight.into(), 1, 9) as u8,
            force: modified(Stat::Force, base.force.into(), 1, 9) as u8,
            blast_reach: modified(Stat::BlastReach, base.blast_reach, 1, 5),
            // Voyage's balls are larger than Swarm's, so more than 300 would hide the field.
            most_balls: modified(Stat::Balls, BASE_BALL_LIMIT, 1, 300) as usize,
            hardness: modified(Stat::Hardness, base.hardness.into(), 1, 9) as u8,
            points: modified(Stat::Points, base.points as i32, 10, 1000) as u32,
            ..base
        }
    }
}
