//! The demonstrations on the cards of a voyage's upgrades.

use super::demonstration::{Demonstration, Technique, stage_level, stage_rules};
use crate::game::voyage::{
    CATALOGUE, ROUTES_PER_STAGE, Route, Rule, Stat, Trigger, Upgrade, UpgradeEffect, VoyageConfig,
    VoyageRules,
};
use crate::game::{Event, Game};
use crate::level::{Brick, Cell, Clock, Goal, GoalKind, Level, Patrol};

/// The lanes at the sides let a ball reach every side of the bricks.
const BRICKS: &str = "........ ..ccbb.. .cbbccb. .bccbbc.";
const BRICKS_WITH_BOMBS: &str = "........ ..ccbb.. .cbbccb. .b*cb*c.";
const BALL_SIZE: i32 = 15;
/// This is faster than in play, so that a pause in the descent can be seen.
const DESCENT: i16 = 14;

impl Demonstration {
    /// Shows the first rule of an upgrade at work, or a plain shot if it has only stats.
    pub fn of_upgrade(upgrade: &Upgrade) -> Option<Demonstration> {
        let first_trigger = upgrade.rules.first().map(|rule| rule.on);
        let technique = technique_for(upgrade);
        let source = upgrade.needed_trigger().and_then(|trigger| {
            CATALOGUE
                .upgrades
                .iter()
                .map(|entry| &entry.upgrade)
                .find(|source| source.causes(trigger))
        });
        let halts = upgrade.rules.first().is_some_and(|rule| rule.does == UpgradeEffect::Halt);
        let chapter_stats = vec![vec![(Stat::Descent, if halts { DESCENT } else { 0 })]];
        let config = VoyageConfig {
            upgrades: [upgrade].into_iter().chain(source).map(owned_and_eager).collect(),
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
            stage_rules(technique),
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

/// Returns an upgrade that is owned from the start, and whose rules wait for at most two triggers.
fn owned_and_eager(upgrade: &Upgrade) -> Upgrade {
    let eager = |&rule: &Rule| {
        // A ball that rebounded every time would never come down.
        let every = if rule.does == UpgradeEffect::Rebound { rule.every } else { 1 };
        Rule { every, ..rule }
    };
    Upgrade { most: 0, rules: upgrade.rules.iter().map(eager).collect(), ..upgrade.clone() }
}

fn technique_for(upgrade: &Upgrade) -> Technique {
    match (upgrade.rules.first().map(|rule| rule.on), upgrade.stats.first().map(|change| change.0))
    {
        (Some(Trigger::Smash | Trigger::SmashHit), _)
        | (_, Some(Stat::SmashPower | Stat::SmashWindow | Stat::Boost)) => Technique::Smash,
        (Some(Trigger::SwerveHit), _) => Technique::Swerve,
        (Some(Trigger::Strike), _) | (_, Some(Stat::StrikeWidth)) => Technique::Strike,
        _ => Technique::Return,
    }
}

/// Returns a stage whose breakable bricks are one wave, with a goal that cannot be reached.
fn level(rows: &str) -> Level {
    let mut level = stage_level(rows);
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
