//! Chooses upgrades and routes on a voyage.

use crate::game::Game;
use crate::game::voyage::{Reward, Stat, Upgrade, UpgradeEffect, UpgradeFamily};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PickPolicy {
    Random,
    /// Prefers fusions, the abilities that the build lacks, and more of the families that it has.
    Synergy,
    /// Like `Synergy`, but prefers this family to everything else.
    Favour(UpgradeFamily),
}

/// Returns the index of the upgrade or the route to take. Ties are broken at random.
pub fn choose(game: &Game, pick_policy: PickPolicy, rng: &mut Rng) -> Option<u8> {
    let voyage = game.voyage()?;
    let favourite = if let PickPolicy::Favour(family) = pick_policy { Some(family) } else { None };
    let score_upgrade = |upgrade: &Upgrade| {
        let lacks = |has_property: fn(&Upgrade) -> bool, enough: usize| {
            has_property(upgrade)
                && voyage.picks().filter(|held| has_property(held)).count() < enough
        };
        let reasons = [
            (favourite == Some(upgrade.family), 100),
            (upgrade.is_fusion(), 20),
            (lacks(is_defensive, 3), 14),
            (lacks(is_offensive, 3), 12),
            (voyage.fusion_with(upgrade).is_some(), 6),
            (!upgrade.rules.is_empty(), 3),
        ];
        let applicable = reasons.into_iter().filter(|&(applies, _)| applies);
        let points: usize = applicable.map(|(_, points)| points).sum();
        voyage.family_picks(upgrade.family) + points
    };
    let score_route = |level: usize| match voyage.config().routes[level].reward {
        Some(Reward::Family(family)) if favourite == Some(family) => 3,
        Some(Reward::Life | Reward::SecondPick) => 2,
        None => 1,
        Some(Reward::Family(_)) => 0,
    };
    let scores: Vec<usize> = if voyage.offer().len() > 0 {
        voyage.offer().map(score_upgrade).collect()
    } else {
        game.next_route_levels().map(score_route).into()
    };
    let best = scores.iter().max().filter(|_| pick_policy != PickPolicy::Random);
    let is_best = |&choice: &u8| best.is_none_or(|&best| scores[usize::from(choice)] == best);
    let candidates: Vec<u8> = (0..scores.len() as u8).filter(is_best).collect();
    Some(rng.pick(&candidates))
}

fn is_defensive(upgrade: &Upgrade) -> bool {
    upgrade
        .rules
        .iter()
        .any(|rule| matches!(rule.does, UpgradeEffect::Floor | UpgradeEffect::Split))
        || upgrade.stats.iter().any(|stat| stat.0 == Stat::Net)
}

fn is_offensive(upgrade: &Upgrade) -> bool {
    upgrade.stats.iter().any(|stat| matches!(stat.0, Stat::Weight | Stat::Force))
}
