use std::collections::HashSet;

use super::*;
use crate::date::Date;
use crate::replay::Record;

fn upgrades() -> impl Iterator<Item = &'static Upgrade> {
    CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade)
}

fn upgrades_paddles_tiers_and_twists() -> impl Iterator<Item = &'static Upgrade> {
    CATALOGUE.entries().map(|entry| &entry.upgrade).chain(&CATALOGUE.tiers).chain(&CATALOGUE.twists)
}

fn description(upgrade: &Upgrade, copies: u8) -> Vec<(String, bool)> {
    let clauses = clauses(upgrade, Strength { copies, multiplier: copies });
    clauses.into_iter().map(|clause| (clause.text, clause.is_drawback)).collect()
}

#[test]
fn the_catalogue_has_enough_of_each_kind_and_no_two_are_alike() {
    let balls: Vec<_> =
        upgrades().filter(|upgrade| upgrade.is_ball() && !upgrade.is_fusion()).collect();
    let depends_on_side = |ball: &&&Upgrade| {
        ball.rules
            .iter()
            .any(|rule| matches!(rule.on, Trigger::Top | Trigger::Bottom | Trigger::Side))
    };
    assert!(balls.len() >= 10);
    assert!(balls.iter().filter(depends_on_side).count() >= 4);
    assert!(upgrades().filter(|upgrade| upgrade.is_fusion()).count() >= 12);
    for part in upgrades().flat_map(|upgrade| &upgrade.fuses) {
        assert!(balls.iter().any(|ball| ball.id == *part), "{part} is not a ball");
    }
    assert!(CATALOGUE.tiers.iter().filter(|tier| !tier.drawback.is_empty()).count() >= 10);
    let ids: Vec<_> = upgrades_paddles_tiers_and_twists().map(|upgrade| &upgrade.id).collect();
    assert_eq!(HashSet::<_>::from_iter(&ids).len(), ids.len());
    let behaviour = |upgrade: &Upgrade| {
        let rules: Vec<_> = upgrade.rules.iter().map(|rule| (rule.on, rule.does)).collect();
        (rules, Vec::from_iter(upgrade.stats.iter().map(|change| change.0)))
    };
    assert_eq!(HashSet::<_>::from_iter(upgrades().map(behaviour)).len(), upgrades().count());
}

#[test]
fn each_fusion_has_a_rule_that_neither_part_has() {
    for fusion in upgrades().filter(|upgrade| upgrade.is_fusion()) {
        let rules_of_parts =
            || fusion.fuses.iter().flat_map(|part| &CATALOGUE.find(part).unwrap().rules);
        let is_new =
            |rule: &Rule| rules_of_parts().all(|old| (old.on, old.does) != (rule.on, rule.does));
        assert!(fusion.rules.iter().any(is_new), "{}", fusion.id);
    }
}

#[test]
fn every_upgrade_has_a_description_with_its_placeholders_filled() {
    for upgrade in upgrades_paddles_tiers_and_twists().filter(|upgrade| upgrade.id != "calm") {
        assert!(!upgrade.text.is_empty() || !upgrade.drawback.is_empty(), "{}", upgrade.id);
        for (text, _) in description(upgrade, 1) {
            assert!(text.split([' ', '%', '.']).all(|word| word != "0"), "{text}");
        }
    }
    assert_eq!(
        description(CATALOGUE.find("all_in").unwrap(), 2),
        [
            ("One smash in 2 makes the ball cut through everything for 2 s.".into(), false),
            ("The paddle is 16% narrower.".into(), true)
        ]
    );
    let fire = changed_clauses(
        CATALOGUE.find("fire").unwrap(),
        Some(Strength::ONE),
        Strength { copies: 2, multiplier: 2 },
    );
    assert_eq!(fire[0].text, "Each hit sets 1→2 bricks on fire. The fire spreads.");
    assert_eq!(description(CATALOGUE.find("spare").unwrap(), 3), [("Gain 1 life.".into(), false)]);
}

#[test]
fn an_upgrade_from_version_2_is_described_from_its_numbers() {
    let does = UpgradeEffect::Version2(Version2Effect::Column);
    let upgrade = Upgrade {
        rules: vec![Rule { on: Trigger::Bottom, every: 2, does, by: 1 }],
        stats: vec![(Stat::PaddleWidth, -8)],
        ..Upgrade::default()
    };
    assert_eq!(
        description(&upgrade, 3),
        [
            ("Every 2nd hit from below goes on 3 bricks up.".into(), false),
            ("The paddle is 33% narrower.".into(), true)
        ]
    );
}

#[test]
fn every_upgrade_of_version_2_remains_or_has_a_successor_that_needs_no_unlocking() {
    let record =
        Record::from_bytes(include_bytes!("../../../../tests/stored/v2/rules/voyage.carom"))
            .unwrap();
    let old_upgrades = &record.setup.voyage_config.unwrap().upgrades;
    assert!(old_upgrades.len() > 64);
    for old in old_upgrades {
        let retired = CATALOGUE.find_retired(&old.id);
        let id = retired.map_or(&old.id, |retired| &retired.successor);
        let requirement =
            &CATALOGUE.entries().find(|entry| entry.upgrade.id == *id).unwrap().requirement;
        let is_from_version_2 = matches!(
            requirement,
            Some(UnlockRequirement::Voyages(_) | UnlockRequirement::Stars(_))
        );
        let keeps_old_requirement = retired.is_none() && is_from_version_2;
        assert!(requirement.is_none() || keeps_old_requirement, "{}", old.id);
    }
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_generated_voyage_is_valid_and_the_two_routes_of_a_stage_differ() {
    for seed in 0..12 {
        let (set, voyage_config) =
            generate(seed, &VoyageSetup { moves: seed % 2 == 0, ..VoyageSetup::daily(Date(seed)) });
        assert!(voyage_config.is_valid(set.levels.len()));
        assert_eq!(set.levels.len(), ROUTES_PER_STAGE * CATALOGUE.stages().count());
        assert_eq!(
            crate::level::read(&crate::level::write("", &set.levels)).unwrap().levels,
            set.levels
        );
        let waves: Vec<_> = set
            .levels
            .iter()
            .flat_map(|level| &level.patrols)
            .filter(|patrol| patrol.is_still())
            .collect();
        for (index, wave) in waves.iter().enumerate() {
            let is_repeated = waves[..index].iter().any(|earlier| earlier.tiles == wave.tiles);
            assert!(!is_repeated, "seed {seed}, wave {index}");
        }
        assert_eq!(
            HashSet::<_>::from_iter(set.levels.iter().map(|level| &level.title)).len(),
            set.levels.len()
        );
        assert!(set.levels.iter().all(|level| level.warnings().is_empty()));
        assert!(
            voyage_config.routes.chunks(ROUTES_PER_STAGE).all(|pair| pair[0] != pair[1]),
            "seed {seed}"
        );
    }
}

#[test]
fn each_requirement_unlocks_only_its_own_entry_and_the_cheapest_unlock_is_next() {
    for entry in CATALOGUE.entries().filter(|entry| entry.requirement.is_some()) {
        let only = Unlocks::new(0, |other, _| other.upgrade.id == entry.upgrade.id);
        assert!(only.is_unlocked(entry));
        assert!(!Unlocks::default().is_unlocked(entry));
        assert_eq!(only.unlocked().count(), Unlocks::default().unlocked().count() + 1);
    }
    let next = |unlocks: Unlocks| {
        unlocks.next_by_experience().map(|(upgrade, needed)| (upgrade.id.as_str(), needed))
    };
    assert_eq!([Unlocks::default(), Unlocks::ALL].map(next), [Some(("acid", 1)), None]);
}

#[test]
fn only_a_real_date_is_the_seed_of_a_daily() {
    for seed in [20270101, 20270131, 20271231, 20280229, 20000229, 99991231] {
        assert_eq!(daily_date(seed), Some(Date(seed)));
    }
    let days = [20270100, 20270132, 20270431, 20271232, 20270229, 21000229];
    for seed in days.into_iter().chain([0, 7, 270105, 20270001, 20271301, 120270105, u64::MAX]) {
        assert_eq!(daily_date(seed), None, "{seed}");
    }
}
