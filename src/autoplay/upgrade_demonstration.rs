//! The demonstrations on the cards of a voyage's upgrades.

use super::demonstration::{Demonstration, Technique, demonstration_level, demonstration_rules};
use crate::game::voyage::{
    CATALOGUE, ROUTES_PER_STAGE, Route, Rule, Stat, Trigger, Upgrade, UpgradeEffect, VoyageConfig,
    VoyageRules,
};
use crate::game::{Event, Game};
use crate::level::{Brick, Cell, Clock, Goal, GoalKind, Level, Patrol};

/// The empty columns at the sides let a ball reach every side of the bricks.
const BRICKS: &str = "........ ..ccbb.. .cbbccb. .bccbbc.";
const BRICKS_WITH_BOMBS: &str = "........ ..ccbb.. .cbbccb. .b*cb*c.";
const BALL_SIZE: i32 = 15;
/// The wave's speed. It is faster than in real play, so that a pause in the descent is easy to see.
const DESCENT: i16 = 14;

impl Demonstration {
    /// Finds a demonstration of an upgrade's first rule, or of a plain shot if the upgrade has only
    /// stats.
    pub fn of_upgrade(upgrade: &Upgrade) -> Option<Demonstration> {
        let first_trigger = upgrade.rules.first().map(|rule| rule.on);
        let technique = technique_for(upgrade);
        // Some triggers happen only with the help of another upgrade, so the demonstration owns
        // that one too.
        let enabler = upgrade.needed_trigger().and_then(|trigger| {
            CATALOGUE
                .upgrades
                .iter()
                .map(|entry| &entry.upgrade)
                .find(|enabler| enabler.causes(trigger))
        });
        let halts = upgrade.rules.first().is_some_and(|rule| rule.does == UpgradeEffect::Halt);
        let chapter_stats = vec![vec![(Stat::Descent, if halts { DESCENT } else { 0 })]];
        let config = VoyageConfig {
            upgrades: [upgrade].into_iter().chain(enabler).map(for_demonstration).collect(),
            routes: vec![Route::default(); ROUTES_PER_STAGE],
            rules: Some(VoyageRules {
                chapter_stats,
                helper_seconds: 2,
                ..CATALOGUE.rules.clone()
            }),
            ..VoyageConfig::default()
        };
        let level =
            level(if first_trigger == Some(Trigger::Blast) { BRICKS_WITH_BOMBS } else { BRICKS });
        let game = Game::new_voyage(
            vec![level; ROUTES_PER_STAGE].into(),
            demonstration_rules(technique),
            1,
            config.into(),
        );
        Demonstration::find(&game, technique, |event| match (*event, upgrade.rules.first()) {
            (Event::UpgradeActivated { slot: 0, upgrade_effect, .. }, Some(rule)) => {
                upgrade_effect == rule.does
            }
            (Event::Broke { .. }, None) => true,
            _ => false,
        })
    }
}

/// Returns a copy of the upgrade that is owned from the start, and whose rules activate on every
/// trigger. Rebound rules are the exception.
fn for_demonstration(upgrade: &Upgrade) -> Upgrade {
    let on_every_trigger = |&rule: &Rule| {
        // A ball that rebounded every time would never come down.
        let every = if rule.does == UpgradeEffect::Rebound { rule.every } else { 1 };
        Rule { every, ..rule }
    };
    Upgrade {
        max_copies: 0,
        rules: upgrade.rules.iter().map(on_every_trigger).collect(),
        ..upgrade.clone()
    }
}

fn technique_for(upgrade: &Upgrade) -> Technique {
    let first_trigger = upgrade.rules.first().map(|rule| rule.on);
    let first_stat = upgrade.stats.first().map(|&(stat, _)| stat);
    match (first_trigger, first_stat) {
        (Some(Trigger::Smash | Trigger::SmashHit), _)
        | (_, Some(Stat::SmashPower | Stat::SmashWindow | Stat::Boost)) => Technique::Smash,
        (Some(Trigger::SwerveHit), _) => Technique::Swerve,
        (Some(Trigger::Strike), _) | (_, Some(Stat::StrikeWidth)) => Technique::Strike,
        _ => Technique::Return,
    }
}

/// Returns a demonstration level whose breakable bricks form one wave. Its goal is too high to
/// reach, so the level never ends.
fn level(rows: &str) -> Level {
    let mut level = demonstration_level(rows);
    let is_on_stage = |cell: &Cell| usize::try_from(cell.column).is_ok_and(|column| column < 8);
    let breakable = level.tiles.extract_if(.., |_, tile| tile.brick != Some(Brick::Steel));
    let wave = breakable.filter(|(cell, _)| is_on_stage(cell)).collect();
    level.patrols.push(Patrol::still(wave, Some(1)));
    level.goal = Some(Goal { counts: GoalKind::Bricks, phases: vec![99], crowd: None });
    level.clock = Some(Clock { start: 60, gain: 0 });
    level.scale.ball = BALL_SIZE;
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_upgrade_has_a_demonstration() {
        let upgrades = CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade);
        let missing = upgrades.filter(|upgrade| Demonstration::of_upgrade(upgrade).is_none());
        assert_eq!(Vec::from_iter(missing.map(|upgrade| upgrade.id.as_str())), [""; 0]);
    }
}
