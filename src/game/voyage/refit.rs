//! What the stats of a build make of the rules. Each is held within limits, so any build is safe.

use super::Stat;
use crate::game::stats::Stats;
use crate::game::units::px;
use crate::game::{Game, Rules};

/// Many balls do the work of any build, so only one that is made for them has room for more.
const FIRST_BALLS: i32 = 6;

pub(super) fn sum(stats: &[(Stat, i16)], stat: Stat) -> i32 {
    stats.iter().filter(|entry| entry.0 == stat).map(|entry| i32::from(entry.1)).sum()
}

impl Game {
    /// Call when the upgrades or the way have changed.
    pub(in crate::game) fn refit(&mut self) {
        let (Some(voyage), Some(way)) = (&self.voyage, self.way()) else { return };
        let with = |stat: Stat, usual: i32, least: i32, most: i32| {
            let held = voyage.held().flat_map(|(upgrade, held)| {
                let own = upgrade.stats.iter().filter(move |entry| entry.0 == stat);
                own.map(move |&(_, by)| {
                    i64::from(voyage.strength(upgrade, held.copies).of(stat, by))
                })
            });
            (i64::from(usual + sum(&way.stats, stat)) + held.sum::<i64>())
                .clamp(least.into(), most.into()) as i32
        };
        let (usual, speed) = (voyage.rules, with(Stat::BallSpeed, 100, 60, 170));
        let scaled = |pixels: i32| (pixels * speed / 100).clamp(Rules::SLOWEST, Rules::FASTEST);
        let mut rules = Rules {
            paddle_width: with(Stat::PaddleWidth, usual.paddle_width, 36, 180),
            ball_speed: (scaled(usual.ball_speed.0), scaled(usual.ball_speed.1)),
            net: with(Stat::Net, usual.net as i32, 0, 600) as u32,
            ..usual
        };
        if let Some(moves) = &mut rules.moves {
            let (smash, swerve) = (&mut moves.smash, &mut moves.swerve);
            [smash.power, smash.finale] = [smash.power, smash.finale]
                .map(|hits| with(Stat::SmashPower, hits.into(), 1, 30) as u8);
            [smash.early, smash.late] = [smash.early, smash.late]
                .map(|time| with(Stat::SmashWindow, time as i32, 10, 400) as u32);
            swerve.turn = with(Stat::SwerveTurn, swerve.turn, 1, 10);
            swerve.drain = with(Stat::SwerveDrain, swerve.drain as i32, 2, 100) as u32;
        }
        let usual = Stats::new(&rules);
        let stats = Stats {
            strike_width: px(with(Stat::StrikeWidth, usual.strike_width / px(1), 8, 280)),
            weight: with(Stat::Weight, usual.weight.into(), 1, 9) as u8,
            force: with(Stat::Force, usual.force.into(), 1, 9) as u8,
            blast_reach: with(Stat::BlastReach, usual.blast_reach, 1, 5),
            // Its balls are larger than Swarm's, and more would hide the field.
            most_balls: with(Stat::Balls, FIRST_BALLS, 1, 300) as usize,
            hardness: with(Stat::Hardness, usual.hardness.into(), 1, 9) as u8,
            points: with(Stat::Points, usual.points as i32, 10, 1000) as u32,
            ..usual
        };
        self.rules = rules;
        self.players.iter_mut().for_each(|player| player.stats = stats);
    }
}
