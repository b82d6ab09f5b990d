//! Descriptions of upgrades. The numbers in a text come from the upgrade's data, so the two always agree.

use std::fmt::Display;

use super::config::MAX_RULES;
use super::{OwnedUpgrade, Rule, Stat, Strength, Trigger, Upgrade, UpgradeEffect, Version2Effect};
use crate::game::paddle::stats::Stats;
use crate::game::units::px;
use crate::game::{Difficulty, Mode, Rules};
use crate::language::{fill, format_thousands, ordinal, tr};

/// One sentence of an upgrade's description.
pub struct Clause {
    pub text: String,
    /// Whether the sentence describes a drawback, which the screens call a price.
    pub is_drawback: bool,
}

/// Describes an upgrade at the given strength.
pub fn clauses(upgrade: &Upgrade, strength: Strength) -> Vec<Clause> {
    changed_clauses(upgrade, None, strength)
}

/// Like [`clauses`], but shows a number as "old→new" if it differs between the `current` strength
/// and `strength`.
pub fn changed_clauses(
    upgrade: &Upgrade,
    current: Option<Strength>,
    strength: Strength,
) -> Vec<Clause> {
    // An upgrade from version 2 has no text, so it is described from its rules and stats.
    if upgrade.text.is_empty() && upgrade.drawback.is_empty() {
        let rules =
            upgrade.rules.iter().filter_map(|rule| version_2_text(rule, strength.multiplier));
        let stats = upgrade
            .stats
            .iter()
            .map(|&(stat, by)| stat_clause(stat, scaled_change(strength, stat, by)));
        return rules.map(|text| Clause { text, is_drawback: false }).chain(stats).collect();
    }
    let old_numbers = placeholder_values(upgrade, current.unwrap_or(strength));
    let new_numbers = placeholder_values(upgrade, strength);
    let mut shown = Vec::new();
    for (old, new) in old_numbers.into_iter().zip(new_numbers) {
        shown.push(if old == new { new.to_string() } else { format!("{old}→{new}") });
    }
    let values: Vec<_> = shown.iter().map(|number| number as &dyn Display).collect();
    let mut clauses = Vec::new();
    for (text, is_drawback) in [(&upgrade.text, false), (&upgrade.drawback, true)] {
        if !text.is_empty() {
            clauses.push(Clause { text: fill(tr(text), &values), is_drawback });
        }
    }
    clauses
}

/// Returns the values for the placeholders in an upgrade's text: the rules' amounts, then the
/// rules' `every`, and then the stat changes.
fn placeholder_values(upgrade: &Upgrade, strength: Strength) -> [u32; 3 * MAX_RULES] {
    let mut values = [0; _];
    for (index, rule) in upgrade.rules.iter().enumerate() {
        values[index] = u32::from(rule.by) * u32::from(strength.multiplier);
        values[MAX_RULES + index] = rule.every.into();
    }
    for (index, &(stat, by)) in upgrade.stats.iter().enumerate() {
        values[2 * MAX_RULES + index] = displayed_amount(stat, scaled_change(strength, stat, by));
    }
    values
}

/// Returns a stat change at the given strength. Lives are given only once, so strength does not
/// multiply them.
fn scaled_change(strength: Strength, stat: Stat, by: i16) -> i32 {
    if stat == Stat::Lives { by.into() } else { strength.scale(stat, by) }
}

pub fn stat_clause(stat: Stat, by: i32) -> Clause {
    let (more, less) = match stat {
        Stat::Lives => (tr("Gain {0} {0:life|lives}."), tr("Lose {0} {0:life|lives}.")),
        Stat::PaddleWidth => (tr("The paddle is {0}% wider."), tr("The paddle is {0}% narrower.")),
        Stat::StrikeWidth => (tr("A strike is {0}% wider."), tr("A strike is {0}% narrower.")),
        Stat::BallSpeed => (tr("Balls are {0}% faster."), tr("Balls are {0}% slower.")),
        Stat::Points => (tr("{0}% more points."), tr("{0}% fewer points.")),
        Stat::Net => (
            tr("Each level starts with a safety net for {0} s."),
            tr("The safety net lasts {0} s less."),
        ),
        Stat::SmashPower => (
            tr("A smash deals {0} more {0:hit|hits}."),
            tr("A smash deals {0} fewer {0:hit|hits}."),
        ),
        Stat::Weight => (
            tr("Every ball deals {0} more {0:hit|hits}."),
            tr("Every ball deals {0} fewer {0:hit|hits}."),
        ),
        Stat::Force => (
            tr("Upgrades, shots and blasts deal {0} more {0:hit|hits}."),
            tr("Upgrades, shots and blasts deal {0} fewer {0:hit|hits}."),
        ),
        Stat::SmashWindow => {
            (tr("You have {0}% more time to smash."), tr("You have {0}% less time to smash."))
        }
        Stat::SwerveTurn => (tr("A swerve turns {0}% faster."), tr("A swerve turns {0}% slower.")),
        Stat::SwerveDrain => {
            (tr("A swerve uses {0}% more charge."), tr("A swerve uses {0}% less charge."))
        }
        Stat::Hardness => (
            tr("Plain bricks take {0} more {0:hit|hits}."),
            tr("Plain bricks take {0} fewer {0:hit|hits}."),
        ),
        Stat::Balls => {
            (tr("Room for {0} more {0:ball|balls}."), tr("Room for {0} fewer {0:ball|balls}."))
        }
        Stat::BlastReach => (
            tr("Blasts reach {0} {0:brick|bricks} further."),
            tr("Blasts reach {0} {0:brick|bricks} less far."),
        ),
        // Only upgrades with a text of their own change these.
        Stat::Drill
        | Stat::Boost
        | Stat::Descent
        | Stat::GuardianHealth
        | Stat::StrikeDamage
        | Stat::SpareLives
        | Stat::Slots
        | Stat::Cards => ("", ""),
    };
    Clause {
        text: fill(if by > 0 { more } else { less }, &[&displayed_amount(stat, by)]),
        is_drawback: stat.is_drawback(by),
    }
}

/// Returns the size of a stat change as the player sees it. Pixels, milliseconds and degrees mean
/// nothing to a player, so they become a percentage of the value on Normal difficulty.
fn displayed_amount(stat: Stat, by: i32) -> u32 {
    let normal = Stats::new(&Rules::new(Mode::Voyage, Difficulty::Normal));
    let normal_value = match (stat, normal.moves) {
        (Stat::PaddleWidth, _) => normal.paddle_width / px(1),
        (Stat::StrikeWidth, _) => normal.strike_width / px(1),
        (Stat::SmashWindow, Some(moves)) => (moves.smash.early + moves.smash.late) as i32 / 2,
        (Stat::SwerveTurn, Some(moves)) => moves.swerve.turn,
        (Stat::SwerveDrain, Some(moves)) => moves.swerve.drain as i32,
        _ => return by.unsigned_abs(),
    };
    (by.saturating_mul(100) / normal_value).unsigned_abs()
}

/// Describes one rule of an upgrade from version 2, which has no text of its own.
fn version_2_text(&Rule { on, every, does, by }: &Rule, times: u8) -> Option<String> {
    let amount = u32::from(by) * u32::from(times);

    let (each, every_nth) = match on {
        Trigger::Top => (tr("Each hit from above"), tr("Every {0} hit from above")),
        Trigger::Bottom => (tr("Each hit from below"), tr("Every {0} hit from below")),
        Trigger::Side => (tr("Each side hit"), tr("Every {0} side hit")),
        Trigger::Corner => (tr("Each hit near a corner"), tr("Every {0} hit near a corner")),
        Trigger::Wall => {
            (tr("Each bounce off a side wall"), tr("Every {0} bounce off a side wall"))
        }
        Trigger::Ceiling => {
            (tr("Each bounce off the ceiling"), tr("Every {0} bounce off the ceiling"))
        }
        Trigger::Return => (tr("Each return"), tr("Every {0} return")),
        Trigger::Middle => (
            tr("Each return off the paddle's middle"),
            tr("Every {0} return off the paddle's middle"),
        ),
        Trigger::End => {
            (tr("Each return off the paddle's ends"), tr("Every {0} return off the paddle's ends"))
        }
        Trigger::Smash => (tr("Each smash"), tr("Every {0} smash")),
        Trigger::SmashHit => (tr("Each hit of a smash"), tr("Every {0} hit of a smash")),
        Trigger::BankHit => (tr("Each bank shot"), tr("Every {0} bank shot")),
        Trigger::SwerveHit => (tr("Each swerved hit"), tr("Every {0} swerved hit")),
        Trigger::Strike => (tr("Each strike"), tr("Every {0} strike")),
        Trigger::Blast => (tr("Each blast"), tr("Every {0} blast")),
        Trigger::Break => (tr("Each brick broken"), tr("Every {0} brick broken")),
        Trigger::Catch => (tr("Each bonus caught"), tr("Every {0} bonus caught")),
        Trigger::Serve => (tr("Each serve"), tr("Every {0} serve")),
        Trigger::BallLost => (tr("Each ball lost"), tr("Every {0} ball lost")),
        Trigger::Second => (tr("Each second"), tr("Every {0} {0:second|seconds}")),
        Trigger::Hit
        | Trigger::Fall
        | Trigger::HelperHit
        | Trigger::HelperFaded
        | Trigger::Ended(_) => return None,
    };
    let effect = match (does, on) {
        (UpgradeEffect::Version2(Version2Effect::Column), Trigger::Top | Trigger::Ceiling) => {
            tr("goes on {0} {0:brick|bricks} down")
        }
        (UpgradeEffect::Version2(Version2Effect::Column), Trigger::Bottom) => {
            tr("goes on {0} {0:brick|bricks} up")
        }
        (UpgradeEffect::Version2(Version2Effect::Column), _) => {
            tr("hits {0} {0:brick|bricks} up and down")
        }
        (UpgradeEffect::Version2(Version2Effect::Row), _) => {
            tr("hits {0} {0:brick|bricks} along its row")
        }
        (UpgradeEffect::Version2(Version2Effect::Burst), _) => {
            tr("hits {0} {0:brick|bricks} round it")
        }
        (UpgradeEffect::Version2(Version2Effect::Zap), _) if amount == 1 => {
            tr("zaps the nearest brick")
        }
        (UpgradeEffect::Version2(Version2Effect::Zap), _) => {
            tr("zaps the {0} nearest {0:brick|bricks}")
        }
        (UpgradeEffect::Version2(Version2Effect::Mine), _) => {
            tr("turns {0} {0:brick into a bomb|bricks into bombs}")
        }
        (UpgradeEffect::Charge, _) => tr("lets the ball deal {0} extra {0:hit|hits}"),
        (UpgradeEffect::Split, _) => tr("adds {0} {0:ball|balls}"),
        (UpgradeEffect::Shoot, _) => tr("fires {0} {0:shot|shots}"),
        (UpgradeEffect::Version2(Version2Effect::Rock), _) => {
            tr("drops {0} {0:rock|rocks}. Mind your paddle")
        }
        (UpgradeEffect::Gift, _) => tr("drops {0} {0:gift|gifts}"),
        (UpgradeEffect::Meter, _) => tr("fills {0}% of your charge"),
        (UpgradeEffect::Floor, _) => tr("gives a safety net for {0} s"),
        (UpgradeEffect::Gun, _) => tr("gives a gun for {0} s"),
        (UpgradeEffect::Energy, _) => tr("gives energy balls for {0} s"),
        (UpgradeEffect::Explosive, _) => tr("makes balls explosive for {0} s"),
        _ => return None,
    };
    let effect = fill(effect, &[&amount]);
    let text = match (on, every) {
        (Trigger::Second, 1) => tr!("{0}, it {1}. // how often, and a deed", each, effect),
        (_, 1) => tr!("{0} {1}. // each trigger, and its deed", each, effect),
        (Trigger::Second, _) => {
            tr!("{0}, it {1}. // how often, and a deed", fill(every_nth, &[&every]), effect)
        }
        _ => tr!(
            "{0} {1}. // every so many triggers, and their deed",
            fill(every_nth, &[&ordinal(every)]),
            effect
        ),
    };
    Some(text)
}

/// Describes how much an upgrade has contributed so far, such as "12 bricks, 3 coins".
pub fn contribution_text(upgrade: &Upgrade, owned: &OwnedUpgrade) -> String {
    let mut sums: Vec<(&str, u32)> = Vec::new();
    for (rule, done) in upgrade.rules.iter().zip(owned.contributions) {
        let Some(unit) = total_template(rule.does) else { continue };
        // Meter is credited in percent, but shown in full meters.
        let done = if rule.does == UpgradeEffect::Meter { done / 100 } else { done };
        match sums.iter_mut().find(|(other_unit, _)| *other_unit == unit) {
            Some((_, sum)) => *sum = sum.saturating_add(done),
            None => sums.push((unit, done)),
        }
    }
    if sums.is_empty() {
        return tr("always on").into();
    }
    if sums.iter().any(|&(_, sum)| sum > 0) {
        sums.retain(|&(_, sum)| sum > 0);
    }
    let texts: Vec<_> =
        sums.into_iter().map(|(unit, sum)| fill(unit, &[&format_thousands(sum.into())])).collect();
    texts.join(", ")
}

/// Returns the message template for an effect's total, such as "{0} bricks". Returns `None` if the
/// effect harms the player.
fn total_template(effect: UpgradeEffect) -> Option<&'static str> {
    use UpgradeEffect::*;
    Some(match effect {
        Plant(_) | Version2(Version2Effect::Mine) => tr("{0} {0:bomb|bombs}"),
        Version2(Version2Effect::Rock) => tr("{0} {0:rock|rocks}"),
        Hit(_) | Mark(..) | Version2(_) => tr("{0} {0:brick|bricks}"),
        Charge | Rebound => tr("{0} {0:hit|hits}"),
        Split => tr("{0} {0:ball|balls}"),
        Shoot => tr("{0} {0:shot|shots}"),
        Gift => tr("{0} {0:gift|gifts}"),
        Meter => tr("{0} full {0:charge|charges}"),
        Coins => tr("{0} {0:coin|coins}"),
        Tunnel | Seek => tr("{0} {0:time|times}"),
        Floor | Gun | Energy | Explosive | Halt => tr("{0} {0:second|seconds}"),
        Harden(_) | Armour(_) | Attack(_) | Drain | Shrink | Darkness | Hurry => return None,
    })
}
