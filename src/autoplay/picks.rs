//! Makes the choices between the levels of a voyage.

use crate::game::Game;
use crate::game::voyage::{Choice, Decision, Rarity, Reward, Stat, Upgrade, Voyage};
use crate::rng::Rng;

/// An offer is rerolled if no card scores this much, and there are at least `COINS_TO_REROLL` coins.
const GOOD_SCORE: i32 = 12;
const COINS_TO_REROLL: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PickPolicy {
    /// Takes or buys any card, and never skips or rerolls.
    Random,
    /// Prefers fusions, kinds of ball, upgrades that its other upgrades trigger, and more copies of
    /// what it owns.
    Synergy,
    /// Like `Synergy`, but prefers the kind of ball with this id, and keeps a slot free for it.
    Favour(&'static str),
}

/// Returns the choice to make. Ties are broken at random.
pub fn choose(game: &Game, policy: PickPolicy, rng: &mut Rng) -> Option<Choice> {
    let voyage = game.voyage()?;
    let scores: Vec<i32> = match voyage.decision() {
        Decision::Ending => return Some(Choice::END_VOYAGE),
        Decision::Route => {
            game.next_route_levels().map(|level| route_score(game, voyage, level)).into()
        }
        Decision::Upgrade | Decision::Shop => {
            voyage.offer().map(|upgrade| upgrade_score(game, voyage, upgrade, policy)).collect()
        }
    };
    let mut cards: Vec<_> =
        (0..).map(Choice::Card).zip(scores).filter(|&(card, _)| game.allows_choice(card)).collect();
    let Some(best) = cards.iter().map(|&(_, score)| score).max() else { return Some(Choice::Skip) };
    if policy != PickPolicy::Random {
        let wants_reroll = voyage.decision() == Decision::Upgrade
            && best < GOOD_SCORE
            && voyage.coins() >= COINS_TO_REROLL;
        if wants_reroll && game.allows_choice(Choice::Reroll) {
            return Some(Choice::Reroll);
        } else if best < 0 && game.allows_choice(Choice::Skip) {
            return Some(Choice::Skip);
        }
        cards.retain(|&(_, score)| score == best);
    }
    Some(rng.pick(&cards).0)
}

fn upgrade_score(game: &Game, voyage: &Voyage, upgrade: &Upgrade, policy: PickPolicy) -> i32 {
    let is_new = voyage.copies(&upgrade.id) == 0;
    let (is_favourite, blocks_favourite) = match policy {
        PickPolicy::Favour(id) => {
            let is_missing = !voyage.picks().any(|picked| picked.id == id);
            let fills_last_slot =
                upgrade.is_ball() && is_new && !upgrade.is_fusion() && voyage.balls().count() > 0;
            (upgrade.id == id, upgrade.id != id && is_missing && fills_last_slot)
        }
        PickPolicy::Random | PickPolicy::Synergy => (false, false),
    };
    let weighted_reasons = [
        (is_favourite, 100),
        (blocks_favourite, -100),
        (upgrade.is_fusion(), 20),
        (upgrade.is_ball(), 15),
        (voyage.fusion_with(upgrade).is_some(), 12),
        (stat_change(upgrade, Stat::Lives) > 0, 60 / game.lives() as i32),
        (stat_change(upgrade, Stat::Lives) < 0, -20),
        (upgrade.needed_trigger().is_some(), 6),
        (!is_new, 6),
        (upgrade.rarity > Rarity::Common, 4),
        (!upgrade.rules.is_empty(), 3),
    ];
    weighted_reasons.into_iter().filter(|&(applies, _)| applies).map(|(_, points)| points).sum()
}

fn route_score(game: &Game, voyage: &Voyage, level: usize) -> i32 {
    match voyage.config().routes[level].reward {
        Some(Reward::Life) if !game.has_most_lives() => 3,
        Some(Reward::SecondPick) => 2,
        None | Some(Reward::Coins | Reward::RareOffer) => 1,
        Some(Reward::Life | Reward::Family(_)) => 0,
    }
}

fn stat_change(upgrade: &Upgrade, stat: Stat) -> i16 {
    upgrade.stats.iter().find(|&&(changed, _)| changed == stat).map_or(0, |&(_, by)| by)
}
