//! Applies a build's changes to a player's stats. Each stat is clamped, so any build is safe to play.

use super::{Stat, Voyage};
use crate::game::modes::ModeState;
use crate::game::paddle::stats::Stats;
use crate::game::units::px;
use crate::game::{Game, Rules};
use crate::level::Level;

/// The starting limit on balls in version 2.
const VERSION_2_BALL_LIMIT: i32 = 6;
/// A move doubles the amounts of a ball's rules.
const BASE_BOOST: i32 = 2;

/// Returns the total change that a list of stat changes makes to `stat`.
pub(crate) fn total_change(stats: &[(Stat, i16)], stat: Stat) -> i32 {
    stats.iter().filter(|&&(changed, _)| changed == stat).map(|&(_, by)| i32::from(by)).sum()
}

impl Voyage {
    /// Returns `base` with the changes that the owned upgrades make to a stat.
    pub(super) fn changed_by_upgrades(&self, stat: Stat, base: i64) -> i64 {
        let mut value = base;
        for (upgrade, owned) in self.owned() {
            let strength = self.strength(upgrade, owned.copies);
            for &(changed_stat, by) in &upgrade.stats {
                if changed_stat == stat {
                    value += i64::from(strength.scale(stat, by));
                }
            }
        }
        value
    }

    /// Returns the change that the current chapter makes to a stat.
    fn chapter_change(&self, stat: Stat) -> i64 {
        let Some(rules) = self.rules() else { return 0 };
        let chapter = self.stage() / self.stages_per_chapter();
        let last = rules.chapter_stats.len() - 1;
        let chapters_past_last = chapter.saturating_sub(last) as i64;
        let endless = i64::from(total_change(&rules.endless_stats, stat)) * chapters_past_last;
        i64::from(total_change(&rules.chapter_stats[chapter.min(last)], stat)) + endless
    }
}

/// Scales the health of a level's guardian for the current chapter.
pub(super) fn with_guardian_health(level: Level, mode: &ModeState) -> Level {
    let change =
        mode.voyage.as_ref().map_or(0, |voyage| voyage.chapter_change(Stat::GuardianHealth));
    scale_guardian(level, 100 + change)
}

pub(super) fn scale_guardian(mut level: Level, percent: i64) -> Level {
    for health in level.guardian.iter_mut().flat_map(|guardian| &mut guardian.phases) {
        *health = (i64::from(*health) * percent / 100).clamp(1, u16::MAX.into()) as u16;
    }
    level
}

impl Game {
    /// Returns the players' stats, with the changes that the upgrades, the route and the chapter
    /// make.
    pub(crate) fn upgraded_stats(&self) -> Stats {
        let base = Stats::new(&self.rules);
        let (Some(voyage), Some(route)) = (self.voyage(), self.route()) else { return base };
        // Applies all the changes to `base`, and clamps the result to `min..=max`.
        let modified = |stat: Stat, base: i32, min: i32, max: i32| {
            let before_upgrades =
                i64::from(base + total_change(&route.stats, stat)) + voyage.chapter_change(stat);
            voyage.changed_by_upgrades(stat, before_upgrades).clamp(min.into(), max.into()) as i32
        };
        let speed_percent = modified(Stat::BallSpeed, 100, 60, 170);
        let scale_speed = |pixels: i32| {
            (pixels * speed_percent / 100).clamp(Rules::MIN_BALL_SPEED, Rules::MAX_BALL_SPEED)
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
        let base_with_limits = voyage.rules().map_or(base, |rules| {
            let spare_lives = modified(Stat::SpareLives, rules.spare_lives.into(), 0, 9) as u32;
            Stats {
                most_lives: self.rules.lives + spare_lives,
                most_pickups: rules.most_pickups.into(),
                ..base
            }
        });
        let most_balls =
            voyage.rules().map_or(VERSION_2_BALL_LIMIT, |rules| rules.most_balls.into());
        Stats {
            drill: modified(Stat::Drill, 0, 0, 30) as u8,
            boost: modified(Stat::Boost, BASE_BOOST, 1, 9) as u8,
            descent: modified(Stat::Descent, 0, 0, 100),
            strike_damage: modified(Stat::StrikeDamage, base.strike_damage.into(), 1, 200) as u16,
            paddle_width: px(modified(Stat::PaddleWidth, self.rules.paddle_width, 36, 180)),
            ball_speed: (scale_speed(base.ball_speed.0), scale_speed(base.ball_speed.1)),
            net_seconds: modified(Stat::Net, base.net_seconds as i32, 0, 600) as u32,
            moves,
            strike_width: px(modified(Stat::StrikeWidth, base.strike_width / px(1), 8, 280)),
            weight: modified(Stat::Weight, base.weight.into(), 1, 9) as u8,
            force: modified(Stat::Force, base.force.into(), 1, 9) as u8,
            blast_reach: modified(Stat::BlastReach, base.blast_reach, 1, 5),
            // Voyage's balls are larger than Swarm's, so more than 300 would hide the field.
            most_balls: modified(Stat::Balls, most_balls, 1, 300) as usize,
            hardness: modified(Stat::Hardness, base.hardness.into(), 1, 99) as u8,
            points: modified(Stat::Points, base.points as i32, 10, 1000) as u32,
            ..base_with_limits
        }
    }
}
