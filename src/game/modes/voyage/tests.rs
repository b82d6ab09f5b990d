use std::collections::HashSet;

use strum::VariantArray;

use super::ROUTES_PER_STAGE;
use super::Strength;
use super::Trigger;
use super::UpgradeEffect;
use super::UpgradeFamily;
use super::*;
use crate::date::Date;

fn upgrades() -> impl Iterator<Item = &'static Upgrade> {
    CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade)
}

fn description(id: &str, copies: u8) -> Vec<(String, bool)> {
    let upgrade = CATALOGUE.find(id).unwrap();
    clauses(upgrade, Strength { copies, times: copies })
        .into_iter()
        .map(|clause| (clause.text, clause.is_price))
        .collect()
}

#[test]
fn the_catalogue_has_enough_upgrades_of_each_kind() {
    let plain: Vec<_> = upgrades().filter(|upgrade| !upgrade.is_fusion()).collect();
    assert!(plain.len() >= 48 && upgrades().count() - plain.len() >= 8);
    for &family in UpgradeFamily::VARIANTS {
        assert!(plain.iter().filter(|upgrade| upgrade.family == family).count() >= 6, "{family}");
    }
    assert!(
        upgrades()
            .flat_map(|upgrade| &upgrade.fuses)
            .all(|part| plain.iter().any(|upgrade| upgrade.id == *part))
    );
    let ids = CATALOGUE
        .upgrades
        .iter()
        .chain(&CATALOGUE.paddles)
        .map(|entry| &entry.upgrade)
        .chain(&CATALOGUE.tiers)
        .chain(&CATALOGUE.twists);
    let ids: Vec<_> = ids.map(|upgrade| &upgrade.id).collect();
    assert_eq!(HashSet::<_>::from_iter(&ids).len(), ids.len());
    use Trigger::*;
    let depends_on_side = |upgrade: &&Upgrade| {
        upgrade
            .rules
            .iter()
            .any(|rule| matches!(rule.on, Top | Bottom | Side | Corner | Wall | Ceiling | BankHit))
    };
    let sided_count = upgrades().filter(depends_on_side).count();
    assert!(3 * sided_count >= upgrades().count(), "{sided_count}");
    let has_price =
        |upgrade: &&Upgrade| clauses(upgrade, Strength::ONE).iter().any(|clause| clause.is_price);
    assert!(upgrades().filter(has_price).count() >= 6);
}

#[test]
fn a_description_scales_with_the_copies_owned_and_marks_a_price() {
    let upgrade = Upgrade {
        rules: vec![super::Rule {
            on: Trigger::Bottom,
            every: 2,
            does: UpgradeEffect::Column,
            by: 1,
        }],
        stats: vec![(Stat::PaddleWidth, -8)],
        ..Upgrade::default()
    };
    let describe = |copies| {
        let clauses = clauses(&upgrade, Strength { copies, times: copies });
        clauses.into_iter().map(|clause| (clause.text, clause.is_price)).collect::<Vec<_>>()
    };
    assert_eq!(
        describe(1),
        [
            ("Every 2nd hit from below goes on 1 brick up.".into(), false),
            ("The paddle is 11% narrower.".into(), true)
        ]
    );
    assert_eq!(
        describe(3),
        [
            ("Every 2nd hit from below goes on 3 bricks up.".into(), false),
            ("The paddle is 33% narrower.".into(), true)
        ]
    );
    assert_eq!(description("spare", 3), [("Gain 1 life.".into(), false)]);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_generated_voyage_is_valid_and_the_two_routes_of_a_stage_differ() {
    for seed in 0..12 {
        let (set, voyage_config) =
            generate(seed, &Choices { moves: seed % 2 == 0, ..Choices::daily(Date(seed)) });
        assert!(
            voyage_config.is_valid(set.levels.len())
                && set.levels.len() == ROUTES_PER_STAGE * CATALOGUE.stages().count()
        );
        assert_eq!(
            crate::level::read(&crate::level::write("", &set.levels)).unwrap().levels,
            set.levels
        );
        assert!(set.levels.iter().all(|level| level.warnings().is_empty()));
        assert!(
            voyage_config.routes.chunks(ROUTES_PER_STAGE).all(|pair| pair[0] != pair[1]),
            "seed {seed}"
        );
    }
}

#[test]
fn each_of_the_first_voyages_unlocks_something_and_so_do_stars_and_wins() {
    let unlocked = |voyages, stars, tiers| Unlocks { voyages, stars, tiers }.unlocked().count();
    assert!([0, 1, 2, 3, 4].map(|voyages| unlocked(voyages, 0, 0)).is_sorted_by(|a, b| a < b));
    assert!(unlocked(0, 10, 0) > unlocked(0, 0, 0) && unlocked(0, 0, 1) > unlocked(0, 0, 0));
    assert_eq!(unlocked(4, 60, 4), Unlocks::ALL.unlocked().count());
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
