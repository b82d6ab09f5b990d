//! The balance of Voyage. `docs/voyage.md` has the results.

use std::convert::Infallible;

use strum::VariantArray;

use crate::autoplay::{Autoplayer, GIVE_UP_AFTER, Skill, Taste};
use crate::game::units::{STEPS_PER_SECOND, clock};
use crate::game::{Aids, Difficulty, Family, Game, Mode, Phase, Rules, Upgrade, WAYS};
use crate::level::Playlist;
use crate::platform::jobs::in_order_on_every_core;
use crate::voyage::{self, CATALOGUE, Choices};

/// The novice's voyage, with the steps and the lives that each level took.
fn sail(mut game: Game, taste: Taste, seed: u64) -> (Game, Vec<(u32, u32)>) {
    let (mut novice, mut levels) =
        (Autoplayer::new(Skill::Novice, Aids::default(), seed), Vec::new());
    novice.taste = taste;
    while !game.is_finished() && game.steps() - game.level_start().step < GIVE_UP_AFTER {
        game.step(&[novice.input(&game)]);
        levels.resize(game.stage() + 1, (0, 0));
        levels[game.stage()] = (game.level_totals().play_steps, game.level_totals().lives_lost);
    }
    (game, levels)
}

pub fn for_seeds<T: Send>(seeds: usize, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let mut all = Vec::new();
    let Ok(()) = in_order_on_every_core(
        1..seeds + 1,
        |seed| run(seed as u64),
        |result| {
            all.push(result);
            Ok::<_, Infallible>(())
        },
    );
    all
}

fn rules() -> Rules {
    Rules::new(Mode::Voyage, Difficulty::Normal)
}

/// Prints a row, and returns the share that was won.
fn wins(label: &str, choices: &Choices, taste: Taste, seeds: usize) -> f64 {
    let runs = for_seeds(seeds, |seed| {
        let (set, charter) = voyage::chart(seed, choices);
        sail(
            Game::new(set.levels.into(), rules(), seed).with_charter(Some(charter.into())),
            taste,
            seed,
        )
    });
    let mut won =
        Vec::from_iter(runs.iter().map(|run| &run.0).filter(|game| game.phase() == Phase::Won));
    won.sort_by_key(|game| game.steps());
    let middle = won.get(won.len() / 2).map_or(String::new(), |game| clock(game.steps()));
    let (share, cleared) = (
        won.len() as f64 / seeds as f64,
        runs.iter().map(|run| run.0.levels_cleared()).sum::<usize>(),
    );
    println!(
        "| {label} | {seeds} | {:.0}% | {:.1} | {middle} |",
        100.0 * share,
        cleared as f64 / seeds as f64
    );
    if label == "At random" {
        let each = (0..runs[0].0.stages()).map(|stage| {
            let played = Vec::from_iter(runs.iter().filter_map(|run| run.1.get(stage)));
            let mean = |of: fn(&(u32, u32)) -> u32| {
                played.iter().map(|level| f64::from(of(level))).sum::<f64>() / played.len() as f64
            };
            format!(
                "{:.0} s {:.2}",
                mean(|level| level.0 / STEPS_PER_SECOND),
                mean(|level| level.1)
            )
        });
        eprintln!("Each level's time and lives lost: {}", Vec::from_iter(each).join(", "));
    }
    share
}

fn compare_tastes(seeds: usize, suited_seeds: usize) {
    println!(
        "| The novice picks | Runs | Won | Levels cleared | Median win |\n|---|--:|--:|--:|--:|"
    );
    let random = wins("At random", &Choices::shared(true), Taste::Random, seeds);
    let suited = wins("To suit its build", &Choices::shared(true), Taste::Suited, suited_seeds);
    assert!((0.15..=0.45).contains(&random) && suited > random + 0.1);
}

#[test]
fn some_voyages_are_won_by_chance_and_more_by_choosing_well() {
    compare_tastes(80, 30);
}

#[test]
#[ignore = "prints a table in docs/voyage.md"]
fn tastes_families_paddles_and_tiers() {
    compare_tastes(500, 100);
    for &family in Family::VARIANTS {
        assert!(
            wins(&format!("{family} first"), &Choices::shared(true), Taste::Only(family), 20) > 0.0
        );
    }
    let mut choices = Choices::shared(true);
    for paddle in &CATALOGUE.paddles[1..] {
        choices.terms.paddle.clone_from(&paddle.upgrade.id);
        wins(&format!("At random, with the {}", paddle.upgrade.name), &choices, Taste::Random, 20);
    }
    for (tier, upgrade) in (0..).zip(&CATALOGUE.tiers).skip(1) {
        let mut choices = Choices::shared(true);
        choices.terms.tier = tier;
        wins(&format!("To suit, in a {}", upgrade.name), &choices, Taste::Suited, 20);
    }
}

/// With these held from the start, and nothing on offer.
fn fitted(upgrades: &[&Upgrade], stages: std::ops::Range<usize>, rules: Rules, seed: u64) -> Game {
    let (set, mut charter) = voyage::chart(seed, &Choices::shared(true));
    let levels = WAYS * stages.start..WAYS * stages.end;
    charter.upgrades =
        upgrades.iter().map(|&upgrade| Upgrade { most: 0, ..upgrade.clone() }).collect();
    charter.ways = charter.ways[levels.clone()].into();
    sail(
        Game::new(Playlist::from(&set.levels[levels]), rules, seed)
            .with_charter(Some(charter.into())),
        Taste::Random,
        seed,
    )
    .0
}

/// The mean of some differences, and how many standard errors that is.
fn mean_and_errors(differences: &[f64]) -> (f64, f64) {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let variance = differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>()
        / (count - 1.0);
    (mean, (mean.abs() / (variance / count).sqrt()).clamp(0.0, 99.0))
}

#[test]
#[ignore = "prints a table in docs/voyage.md"]
fn each_upgrade_makes_a_difference_and_none_wins_alone() {
    const SEEDS: usize = 60;
    // The first place's last two levels and its guardian, with lives enough to get through them.
    let trial = |upgrades: &[&Upgrade]| {
        for_seeds(SEEDS, |seed| {
            let game = fitted(upgrades, 3..6, Rules { lives: 50, ..rules() }, seed);
            [f64::from(game.steps() / STEPS_PER_SECOND), f64::from(game.lives())]
        })
    };
    let (without, mut failures) = (trial(&[]), Vec::new());
    println!("| Upgrade | Seconds | Lives left | Won alone, of 5 |\n|---|--:|--:|--:|");
    for upgrade in CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade) {
        let with = trial(&[upgrade]);
        let [time, lives] = [0, 1].map(|figure| {
            mean_and_errors(&Vec::from_iter(
                with.iter().zip(&without).map(|(with, without)| with[figure] - without[figure]),
            ))
        });
        let alone = for_seeds(5, |seed| {
            fitted(&[upgrade], 0..CATALOGUE.stages().count(), rules(), seed).phase()
        })
        .into_iter()
        .filter(|&phase| phase == Phase::Won)
        .count();
        println!(
            "| {} | {:+.0} ({:.1}) | {:+.2} ({:.1}) | {alone} |",
            upgrade.name, time.0, time.1, lives.0, lives.1
        );
        failures.extend((time.1.max(lives.1) < 2.0 || alone > 0).then_some(&upgrade.id));
    }
    assert!(failures.is_empty(), "{failures:?}");
}
