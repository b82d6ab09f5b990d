//! Choosing upgrades and ways on a voyage.

use crate::game::{Deed, Family, Game, Reward, Stat, Upgrade};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Taste {
    Random,
    /// Fusions, what its build lacks, and more of the families that it has.
    Suited,
    /// As `Suited`, but this family before all else.
    Only(Family),
}

pub fn choose(game: &Game, taste: Taste, rng: &mut Rng) -> Option<u8> {
    let voyage = game.voyage()?;
    let favourite = if let Taste::Only(family) = taste { Some(family) } else { None };
    let of_upgrade = |upgrade: &Upgrade| {
        let lacks = |has: fn(&Upgrade) -> bool, enough: usize| {
            has(upgrade) && voyage.picks().filter(|held| has(held)).count() < enough
        };
        let reasons = [
            (favourite == Some(upgrade.family), 100),
            (upgrade.is_fusion(), 20),
            (lacks(keeps_balls, 3), 14),
            (lacks(hits_harder, 3), 12),
            (voyage.fusion_with(upgrade).is_some(), 6),
            (!upgrade.rules.is_empty(), 3),
        ];
        voyage.kin(upgrade.family)
            + reasons.into_iter().filter(|reason| reason.0).map(|reason| reason.1).sum::<usize>()
    };
    let of_way = |level: usize| match voyage.charter().ways[level].reward {
        Some(Reward::Family(family)) if favourite == Some(family) => 3,
        Some(Reward::Life | Reward::SecondPick) => 2,
        None => 1,
        Some(Reward::Family(_)) => 0,
    };
    let worths: Vec<usize> = if voyage.offer().len() > 0 {
        voyage.offer().map(of_upgrade).collect()
    } else {
        game.ways_on().map(of_way).into()
    };
    let best = worths.iter().max().filter(|_| taste != Taste::Random);
    let is_best = |&choice: &u8| best.is_none_or(|&best| worths[usize::from(choice)] == best);
    Some(rng.pick(&Vec::from_iter((0..worths.len() as u8).filter(is_best))))
}

fn keeps_balls(upgrade: &Upgrade) -> bool {
    upgrade.rules.iter().any(|rule| matches!(rule.does, Deed::Floor | Deed::Split))
        || upgrade.stats.iter().any(|stat| stat.0 == Stat::Net)
}

fn hits_harder(upgrade: &Upgrade) -> bool {
    upgrade.stats.iter().any(|stat| matches!(stat.0, Stat::Weight | Stat::Force))
}
